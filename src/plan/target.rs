//! One target. In order:
//!
//! 1. The question is simplified. Up to six cards under symmetric rules, the walk then answers it
//!    sooner than anything could be planned.
//! 2. A bound may refute it, or the cards may be the target as they stand.
//! 3. If cards may stay unused, each subset goes through these steps with all of its cards
//!    ([`subsets`](super::subsets)).
//! 4. A large hand gets the quick [`attempts`](super::attempts): a few at once, and more if the
//!    estimate of the complete search is high.
//! 5. If it has over eight cards and its operators are of one kind, a [`Chain`] settles it.
//! 6. Above eleven cards, a complete search that is plainly hopeless is refused.
//! 7. The complete search: see [`Search::complete`].
//!
//! Under rules with glyphs, these steps run without the glyphs, and [`glyphs`](super::glyphs) goes on from there.
//!
//! With a checkpoint, all but the first quick attempts run in [`Parts`].

use std::sync::Arc;

use super::attempts::Attempts;
use super::glyphs::Glyphs;
use super::{Estimate, Method, bounds, question};
use crate::dp::Dp;
use crate::dp::mask::Mask;
use crate::error::Limited;
use crate::game::{Expr, Number, Position, Puzzle, Rules, Steps, Use};
use crate::limits::{Budget, Parts, Shard};
use crate::search::quick::{fold, triples};
use crate::search::{ALWAYS_SEARCHED_CARDS, asymmetric, symmetric, walk};
use crate::tables::{MOST_CARDS_IN_ORDER, SymmetricRules};
use crate::values::chain::Chain;

/// Up to so many cards, a solution in whole steps is looked for even at the cost of a proof.
pub(super) const POLISHED_CARDS: usize = 9;

/// What a search found, and the method that found it or was at work when a limit was reached.
pub(crate) struct Outcome {
    pub answer: Limited<Option<Expr>>,
    pub method: Method,
}

/// A solution or a proof of none.
#[inline]
pub(crate) fn solve(puzzle: &Puzzle, budget: &Budget) -> Outcome {
    let target = puzzle.target();
    let rules = question::simplified_rules(puzzle);
    if let Some(symmetric) = walkable(puzzle.hand().cards(), rules) {
        let found = by_walking(&puzzle.hand().sorted(), target, symmetric, budget);
        let answer = found.map(|found| found.map(|solution| solution.tidied(rules)));
        return Outcome { answer, method: Method::Walk };
    }
    let mut search = Search::new(target, Goal::Show, budget).with_checkpoint(budget.shard());
    let answer = search.run(&Position::new(puzzle.hand(), puzzle.rules()));
    Outcome { answer, method: search.method }
}

/// [`solve`] in the middle of a game.
pub(crate) fn solve_from(
    position: &Position,
    target: &Number,
    budget: &Budget,
) -> Limited<Option<Expr>> {
    Search::new(target, Goal::Show, budget).run(position)
}

/// [`solve_from`] with the fewest glyphs, for any number of cards.
pub(crate) fn simplest_from(
    position: &Position,
    target: &Number,
    budget: &Budget,
) -> Limited<Option<Expr>> {
    if !position.rules().has_glyphs() {
        return solve_from(position, target, budget);
    }
    let glyphs = Glyphs::new(position);
    let found = Search::new(target, Goal::Show, budget).run_with_glyphs(&glyphs)?;
    found.map(|found| glyphs.with_fewest_glyphs(found, budget)).transpose()
}

/// Whether there is a solution.
#[inline]
pub(crate) fn is_solvable(position: &Position, target: &Number, budget: &Budget) -> Limited<bool> {
    Search::new(target, Goal::Decide, budget).succeeds(position)
}

/// The rules, if the walk alone is the best method. Where cards may stay unused and a step may make
/// a fraction, each subset is searched by itself, so that it is tried in whole steps first.
#[inline]
fn walkable(cards: &[Number], rules: Rules) -> Option<SymmetricRules> {
    let suits = cards.len() <= walk::MOST_CARDS
        && (rules.uses() == Use::All || rules.steps() != Steps::Any);
    SymmetricRules::of(rules).filter(|_| suits)
}

#[inline]
fn by_walking(
    sorted: &[Number],
    target: &Number,
    rules: SymmetricRules,
    budget: &Budget,
) -> Limited<Option<Expr>> {
    match rules.uses() {
        Use::All => symmetric::solve(sorted, target, rules, budget),
        // All the subsets share one set of tables.
        Use::Any => walk::solve(sorted, target, rules, budget),
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    /// Any solution will do, as nobody will read it.
    Decide,
    /// A solution for people: with the fewest cards, in whole steps if that can be, and tidied.
    Show,
}

/// What came of a method that does not suit every question.
pub(super) enum Finding {
    Solution(Expr),
    Refuted,
    Unsuited,
}

/// One question, and the last method that worked on it.
pub(crate) struct Search<'s> {
    pub(super) target: &'s Number,
    pub(super) goal: Goal,
    /// Whether the answer is likely to be a proof, so that attempts at a solution would be wasted.
    pub(super) expects_none: bool,
    /// Where cards may stay unused, and they and the target are positive, no step need make zero:
    /// leave out the cards that make it.
    needs_no_zero: bool,
    pub(super) method: Method,
    /// `None` without a checkpoint, and within a part.
    pub(super) shard: Option<&'s Arc<Shard>>,
    pub(super) budget: &'s Budget<'s>,
}

impl<'s> Search<'s> {
    #[inline]
    pub fn new(target: &'s Number, goal: Goal, budget: &'s Budget) -> Self {
        Search {
            target,
            goal,
            expects_none: false,
            needs_no_zero: false,
            method: Method::Bound,
            shard: None,
            budget,
        }
    }

    /// If the shard leaves parts to others, finding no solution proves nothing.
    pub fn with_checkpoint(self, shard: Option<&'s Arc<Shard>>) -> Self {
        Search { shard, ..self }
    }

    /// Whether there is a solution.
    pub fn succeeds(&mut self, position: &Position) -> Limited<bool> {
        let cards = position.numbers();
        if let Some(rules) = SymmetricRules::of(position.rules()) {
            if cards.len() <= walk::MOST_CARDS {
                return Ok(by_walking(cards, self.target, rules, self.budget)?.is_some());
            }
            if cards.len() <= ALWAYS_SEARCHED_CARDS && triples::finds(cards, self.target, rules) {
                return Ok(true);
            }
        }
        Ok(self.run(position)?.is_some())
    }

    /// A solution or a proof of none.
    pub(super) fn run(&mut self, position: &Position) -> Limited<Option<Expr>> {
        if position.rules().has_glyphs() {
            return self.run_with_glyphs(&Glyphs::new(position));
        }
        let position = question::simplified(position);
        let rules = position.rules();
        let found = match walkable(position.numbers(), rules) {
            Some(symmetric) => {
                self.method = Method::Walk;
                by_walking(position.numbers(), self.target, symmetric, self.budget)?
            }
            None => self.plan(&question::up_to(position, Some(self.target)))?,
        };
        Ok(match self.goal {
            Goal::Decide => found,
            Goal::Show => found.map(|solution| solution.tidied(rules)),
        })
    }

    fn plan(&mut self, position: &Position) -> Limited<Option<Expr>> {
        if position.rules().uses() == Use::All {
            return self.using_all(position);
        }
        if bounds::no_step_makes(position, self.target) {
            return self.without_a_step(position);
        }
        let cards = position.numbers();
        self.needs_no_zero = cards.iter().chain([self.target]).all(|number| *number > Number::ZERO);
        // Where more cards soon make too much, the small subsets are the likely ones.
        if self.goal == Goal::Show || bounds::most_cards(position, self.target) < cards.len() {
            self.using_fewest(position)
        } else {
            self.using_any(position)
        }
    }

    pub(super) fn using_all(&mut self, position: &Position) -> Limited<Option<Expr>> {
        let cards = position.numbers().len();
        if let Some(found) = self.as_it_stands(position, position.all())? {
            return Ok(Some(found));
        }
        if cards == 1 || bounds::no_step_makes(position, self.target) {
            return Ok(None);
        }
        if self.expects_none && cards <= ALWAYS_SEARCHED_CARDS {
            return self.complete(position);
        }
        let is_symmetric = position.rules().is_symmetric();
        // Up to here, the complete search finds an ordinary solution as soon as an attempt would.
        let few_cards = if is_symmetric { fold::FOLDED_CARDS } else { walk::MOST_CARDS };
        if cards > few_cards
            && let Some(found) = self.attempt(position, Attempts::First)?
        {
            return Ok(Some(found));
        }
        // Under symmetric rules, the proof for one more card is too quick to be worth estimating.
        if cards <= few_cards + usize::from(is_symmetric) {
            return self.complete(position);
        }
        let estimate = Estimate::of_proof(position, self.target, self.budget)?;
        if let Some(found) = self.attempt(position, Attempts::Before(estimate))? {
            return Ok(Some(found));
        }
        if cards > fold::FOLDED_CARDS {
            match self.as_a_chain(position)? {
                Finding::Solution(found) => return Ok(Some(found)),
                Finding::Refuted => return Ok(None),
                Finding::Unsuited => {}
            }
        }
        if cards > ALWAYS_SEARCHED_CARDS {
            estimate.refuse_if_hopeless(self.budget)?;
        }
        self.complete(position)
    }

    /// The target as some cards are without a step: one card, or several joined.
    pub(super) fn as_it_stands(
        &mut self,
        position: &Position,
        subset: Mask,
    ) -> Limited<Option<Expr>> {
        if !subset.is_power_of_two() && !position.rules().joins() {
            return Ok(None);
        }
        let found = Dp::new(position.clone()).as_it_stands(subset, self.target, self.budget)?;
        if found.is_some() {
            self.method = Method::Spelling;
        }
        Ok(found)
    }

    /// | rules | up to 4 cards | up to 6 | more |
    /// |---|---|---|---|
    /// | symmetric | the walk | the walk | the probe |
    /// | other | retracing | the probe | the probe; retracing for over 16 in order |
    fn complete(&mut self, position: &Position) -> Limited<Option<Expr>> {
        match SymmetricRules::of(position.rules()) {
            Some(rules) => self.complete_if_symmetric(position, rules),
            None => self.complete_otherwise(position),
        }
    }

    fn complete_if_symmetric(
        &mut self,
        position: &Position,
        rules: SymmetricRules,
    ) -> Limited<Option<Expr>> {
        let Search { target, budget, .. } = *self;
        let cards = position.numbers();
        let parts = self.parts(position);
        self.method = if cards.len() <= walk::MOST_CARDS { Method::Walk } else { Method::Probe };
        // Whole steps come first for their speed too, unless a proof is likely by now.
        if cards.len() <= POLISHED_CARDS {
            let search = if self.expects_none { symmetric::in_one_pass } else { symmetric::solve };
            parts.one("search", || search(cards, target, rules, budget))
        } else if self.needs_no_zero {
            symmetric::in_parts_without_zeros(cards, target, rules, &parts, budget)
        } else {
            symmetric::in_parts(cards, target, rules, &parts, budget)
        }
    }

    fn complete_otherwise(&mut self, position: &Position) -> Limited<Option<Expr>> {
        let Search { target, budget, .. } = *self;
        let cards = position.numbers().len();
        let rules = position.rules();
        let parts = self.parts(position);
        let retraces = cards <= asymmetric::MOST_RETRACED_CARDS
            || (rules.is_in_order() && cards > MOST_CARDS_IN_ORDER);
        let found = if retraces {
            self.method = Method::Retrace;
            parts.one("search", || asymmetric::by_retracing(position, target, budget))?
        } else {
            self.method = Method::Probe;
            asymmetric::solve(position, target, &parts, budget)?
        };
        match found {
            Some(found) if self.goal == Goal::Show && cards <= POLISHED_CARDS => {
                self.in_nicer_steps(position, found).map(Some)
            }
            _ => Ok(found),
        }
    }

    /// A solution in whole steps, or else in integer steps, or else the known one.
    fn in_nicer_steps(&self, position: &Position, known: Expr) -> Limited<Expr> {
        for steps in self.nicer_steps(position) {
            let stricter = position.rules().with_steps(steps);
            if let Some(rewritten) = known.rewritten_for(stricter) {
                return Ok(rewritten);
            }
            let position = position.with_rules(stricter);
            if let Some(nicer) =
                asymmetric::solve(&position, self.target, &Parts::default(), self.budget)?
            {
                return Ok(nicer);
            }
        }
        Ok(known)
    }

    /// The stricter rules for steps that people would like a solution to keep, best first.
    pub(super) fn nicer_steps(&self, position: &Position) -> impl Iterator<Item = Steps> + use<> {
        let is_nicer = |steps: Steps| {
            let is_stricter = matches!(
                (position.rules().steps(), steps),
                (Steps::Any, _) | (Steps::Integer, Steps::Whole)
            );
            let mut numbers = position.numbers().iter().chain([self.target]);
            (is_stricter && numbers.all(|number| steps.allows(number))).then_some(steps)
        };
        [Steps::Whole, Steps::Integer].map(is_nicer).into_iter().flatten()
    }

    /// For operators of one kind. A chain under looser rules that misses the target is a proof for the
    /// stricter ones too, and what it finds can often be regrouped so that it keeps them.
    pub(super) fn as_a_chain(&mut self, position: &Position) -> Limited<Finding> {
        /// A longer table takes over a second, and is likely to double with each further card.
        const MOST_VALUES: usize = 1 << 20;
        let loosened = position.with_rules(question::loosened(position.rules()));
        let Some(chained) =
            [position, &loosened].into_iter().find(|position| Chain::suits(position))
        else {
            return Ok(Finding::Unsuited);
        };
        self.method = Method::Chain;
        let Some(chain) = Chain::within(chained, MOST_VALUES, self.budget)? else {
            return Ok(Finding::Unsuited);
        };
        Ok(match chain.expression(self.target) {
            Some(found) => {
                found.rewritten_for(position.rules()).map_or(Finding::Unsuited, Finding::Solution)
            }
            None => Finding::Refuted,
        })
    }

    pub(super) fn parts(&self, position: &Position) -> Parts {
        Parts::new(self.shard, position, self.target)
    }

    /// Runs a search that is one part, and so has no parts of its own.
    pub(super) fn undivided<T>(&mut self, search: impl FnOnce(&mut Self) -> T) -> T {
        let shard = self.shard.take();
        let found = search(self);
        self.shard = shard;
        found
    }
}
