//! Sets of distinct puzzles, each with a solution or a proof that it has none.

mod candidates;
mod excluded;
mod puzzles;
mod queue;
mod shuffle;
mod split;

use std::ops::RangeInclusive;
use std::sync::Arc;

use excluded::Excluded;
pub use puzzles::Puzzles;
pub use split::Split;

use crate::error::Error;
use crate::game::{Deck, Expr, Hand, Number, Puzzle, Rules};
use crate::solver::Solver;

/// Describes a set of puzzles. The same description gives the same puzzles in the same order, on
/// every machine, with any number of threads and in every release.
///
/// ```
/// use make24::{Deck, Generator, Solver};
///
/// let generator = Generator::new(Deck::range(1..=100)?, 4).targets(10..=99).seed(7);
/// for generated in generator.generate(&Solver::new(), 100)? {
///     let generated = generated?;
///     assert_eq!(generated.solution.unwrap().value(), *generated.puzzle.target());
/// }
/// # Ok::<(), make24::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    deck: Deck,
    sizes: RangeInclusive<usize>,
    targets: RangeInclusive<i64>,
    rules: Rules,
    seed: u64,
    shard: (u64, u64),
    split: Option<Split>,
    keeps_trivial: bool,
    unsolvable: f64,
    difficulty: Option<RangeInclusive<f64>>,
    solutions: Option<RangeInclusive<usize>>,
    rated: bool,
    excluded: Arc<Excluded>,
}

/// One puzzle of a set.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Generated {
    /// The puzzle, with its cards in ascending order unless the rules fix their order.
    pub puzzle: Puzzle,
    /// A solution, or `None` as a proof that there is none.
    pub solution: Option<Expr>,
    /// What [`Solver::rate`] says, for solvable puzzles of up to six cards, and for those of seven
    /// that were chosen by difficulty. There is none under rules with [glyphs](Rules::has_glyphs).
    pub difficulty: Option<f64>,
}

impl Generator {
    /// Solvable puzzles for 24 under the classic rules, with hands of `size` cards and seed 0.
    pub fn new(deck: Deck, size: usize) -> Generator {
        Generator {
            deck,
            sizes: size..=size,
            targets: 24..=24,
            rules: Rules::CLASSIC,
            seed: 0,
            shard: (0, 1),
            split: None,
            keeps_trivial: false,
            unsolvable: 0.0,
            difficulty: None,
            solutions: None,
            rated: true,
            excluded: Arc::default(),
        }
    }

    /// Gives hands of each of these sizes in turn, for as long as that size has puzzles.
    #[must_use]
    pub fn sizes(self, sizes: RangeInclusive<usize>) -> Generator {
        Generator { sizes, ..self }
    }

    /// Draws the targets from this range.
    #[must_use]
    pub fn targets(self, targets: RangeInclusive<i64>) -> Generator {
        Generator { targets, ..self }
    }

    /// Solves under these rules.
    #[must_use]
    pub fn rules(self, rules: Rules) -> Generator {
        Generator { rules, ..self }
    }

    /// Chooses the order in which the deck's puzzles come.
    #[must_use]
    pub fn seed(self, seed: u64) -> Generator {
        Generator { seed, ..self }
    }

    /// Takes only part `index` of `count`, counted from 0. With one seed, parts never overlap.
    #[must_use]
    pub fn shard(self, index: u64, count: u64) -> Generator {
        Generator { shard: (index, count), ..self }
    }

    /// Takes only the puzzles of one split, in the order that the seed gives to all.
    #[must_use]
    pub fn split(self, split: Split) -> Generator {
        Generator { split: Some(split), ..self }
    }

    /// Whether to take the puzzles that are [trivial](Puzzle::is_trivial) too. By default they are
    /// skipped.
    #[must_use]
    pub fn trivial(self, keeps_trivial: bool) -> Generator {
        Generator { keeps_trivial, ..self }
    }

    /// Makes this share of the puzzles, from 0 to 1, unsolvable. They are spread evenly.
    #[must_use]
    pub fn unsolvable(self, share: f64) -> Generator {
        Generator { unsolvable: share, ..self }
    }

    /// Takes only the solvable puzzles whose difficulty is in this range, for up to seven cards.
    #[must_use]
    pub fn difficulty(self, range: RangeInclusive<f64>) -> Generator {
        Generator { difficulty: Some(range), ..self }
    }

    /// Takes only the solvable puzzles that have so many distinct solutions, as people count them.
    #[must_use]
    pub fn solutions(self, range: RangeInclusive<usize>) -> Generator {
        Generator { solutions: Some(range), ..self }
    }

    /// Whether to fill in [`Generated::difficulty`], which is the default and takes extra time.
    #[must_use]
    pub fn rated(self, rated: bool) -> Generator {
        Generator { rated, ..self }
    }

    /// Leaves out a hand, with this target or with every target. That covers any order of its
    /// cards, unless the rules fix the order.
    #[must_use]
    pub fn exclude(mut self, hand: &Hand, target: Option<&Number>) -> Generator {
        Arc::make_mut(&mut self.excluded).insert(hand, target);
        self
    }

    /// The rules that a file of these puzzles carries in a field named `rules`: any but the classic.
    pub fn stored_rules(&self) -> Option<Rules> {
        Some(self.rules).filter(|&rules| rules != Rules::CLASSIC)
    }

    /// The first `count` puzzles, made in batches as they are asked for.
    ///
    /// Asking for more than exist is an error that says how many there are. It comes at once if
    /// the deck is small or the count hopeless, and else as the last item.
    ///
    /// # Errors
    /// [`Error::Input`] if the options contradict each other, or if the deck has too few such puzzles.
    /// [`Error::Limit`] if the search had to stop.
    pub fn generate(&self, solver: &Solver, count: u64) -> Result<Puzzles, Error> {
        Puzzles::new(self.clone(), solver.clone(), count)
    }

    /// One puzzle for each seed, for a source without an end: the first that the seed gives from the
    /// whole deck. It is `None` if that puzzle is trivial, or of another split or shard, and then
    /// another seed must be drawn.
    ///
    /// Here the puzzle alone decides its shard, so two shards share no puzzle under any seeds.
    ///
    /// # Errors
    /// Those of [`generate`](Generator::generate).
    pub fn draw(&self, solver: &Solver) -> Result<Option<Generated>, Error> {
        let (shard, shards) = self.shard;
        let whole_deck =
            Generator { shard: (0, 1), split: None, keeps_trivial: true, ..self.clone() };
        let first = whole_deck.generate(solver, 1)?.next().transpose()?;
        Ok(first.filter(|Generated { puzzle, .. }| {
            let is_in_shard = shards <= 1 || split::shard_of(puzzle, shards) == shard;
            is_in_shard && self.is_in_split(puzzle) && !self.skips_as_trivial(puzzle)
        }))
    }

    fn is_in_split(&self, puzzle: &Puzzle) -> bool {
        self.split.is_none_or(|split| split == Split::of(puzzle))
    }

    fn skips_as_trivial(&self, puzzle: &Puzzle) -> bool {
        !self.keeps_trivial && puzzle.is_trivial()
    }
}
