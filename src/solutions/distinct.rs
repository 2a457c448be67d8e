//! The distinct solutions of a puzzle, as a person counts them.

use std::borrow::Borrow;
use std::fmt;
use std::ops::Range;

use super::formula::{Formulas, Part};
use super::ideas::Ideas;
use super::ways::{Extent, Ways};
use crate::error::Limited;
use crate::game::{Expr, Number, Op, Puzzle, Rules, Token, named};
use crate::limits::{Budget, Lease};

/// When two solutions count as one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Distinct {
    /// They are the same formula once parts that do nothing, such as `* 1` and `+ 5 - 5`, are
    /// deleted. This is how people count.
    #[default]
    Ideas,
    /// They differ only in the order and grouping of their sums and products.
    Formulas,
}

named!(Distinct, "distinct": "ideas" => Ideas, "formulas" => Formulas);

/// The distinct solutions of a puzzle, simplest first: by fewer cards, then by fewer fractions
/// and negative numbers, then by smaller numbers.
pub struct Solutions {
    ways: Ways,
    trees: Vec<Tree>,
    chosen: Vec<usize>,
    rules: Rules,
}

/// The most readable way found to write one formula.
struct Tree {
    node: usize,
    formula: Part,
    awkwardness: u32,
    /// The last step, from two other trees. A card has none, nor have joined cards.
    step: Option<(usize, Op, usize)>,
}

/// Above so many cards, there are often too many solutions to find them all.
const MOST_CARDS_IN_FULL: usize = 8;

/// How many trees are tried between two looks at the limits.
const TREES_PER_CHECK: usize = 4096;

/// A fraction weighs more than a few negative numbers, and either more than any usual length.
fn awkwardness(result: &Number) -> u32 {
    const FRACTION: u32 = 4000;
    const NEGATIVE: u32 = 1000;
    FRACTION * u32::from(!result.is_integer())
        + NEGATIVE * u32::from(result.is_negative())
        + result.bits() as u32
}

impl Solutions {
    pub(crate) fn of(
        ways: Ways,
        rules: Rules,
        distinct: Distinct,
        budget: &Budget,
    ) -> Limited<Solutions> {
        if ways.roots.is_empty() {
            return Ok(Solutions { ways, trees: Vec::new(), chosen: Vec::new(), rules });
        }
        let (mut formulas, mut lease) = (Formulas::new(), Lease::default());
        let (trees, of_node) = trees(&ways, &mut formulas, &mut lease, budget)?;
        let mut chosen: Vec<usize> =
            ways.roots.iter().flat_map(|&root| of_node[root].clone()).collect();
        chosen.sort_by_cached_key(|&tree| trees[tree].awkwardness as usize);
        chosen.sort_by_cached_key(|&tree| ways.nodes[trees[tree].node].cards);

        if distinct == Distinct::Ideas && chosen.len() > 1 {
            let mut ideas = Ideas::new(&mut formulas, budget);
            chosen
                .iter()
                .try_for_each(|&tree| ideas.visit(trees[tree].formula.formula()).map(drop))?;
            let mut seen = hashbrown::HashSet::with_capacity(chosen.len());
            chosen.retain(|&tree| seen.insert(ideas.idea_of(trees[tree].formula.formula())));
        } else if ways.roots.len() > 1 {
            // In order or with joins, different subsets can be written alike.
            let mut seen = hashbrown::HashSet::with_capacity(chosen.len());
            chosen.retain(|&tree| seen.insert(trees[tree].formula.formula()));
        }
        Ok(Solutions { ways, trees, chosen, rules })
    }

    /// The first of all the solutions, given how few cards one can have.
    pub(crate) fn simplest(
        puzzle: &Puzzle,
        fewest: usize,
        budget: &Budget,
    ) -> Limited<Option<Expr>> {
        // Larger subsets have no part in it. But between equal halves, as in `(2 + 3) * (2 * 3)`,
        // the one that any subset met first comes first.
        let cards = puzzle.hand().sorted();
        let may_have_equal_halves = cards.windows(2).filter(|pair| pair[0] == pair[1]).count() > 1;
        let most = if may_have_equal_halves && cards.len() <= MOST_CARDS_IN_FULL {
            cards.len()
        } else {
            fewest
        };
        let ways = Ways::within(puzzle, Extent { most_cards: most, ..Extent::ALL }, budget)?;
        Ok(Solutions::of(ways, puzzle.rules(), Distinct::Formulas, budget)?.iter().next())
    }

    /// At most so many. Up to eight cards they are the simplest of all. Above, there may be too
    /// many to find, so the graph of ways grows only until it has enough.
    pub(crate) fn first(
        puzzle: &Puzzle,
        distinct: Distinct,
        limit: usize,
        budget: &Budget,
    ) -> Limited<Solutions> {
        let mut enough =
            if puzzle.hand().cards().len() > MOST_CARDS_IN_FULL { 2 } else { usize::MAX };
        loop {
            let mut found = Solutions::of(
                Ways::within(puzzle, Extent { enough, ..Extent::ALL }, budget)?,
                puzzle.rules(),
                distinct,
                budget,
            )?;
            if found.len() >= limit || !found.ways.is_partial {
                found.chosen.truncate(limit);
                return Ok(found);
            }
            // The solutions grow as a high power of this.
            enough += enough / 2;
        }
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.chosen.len()
    }

    /// Whether there are none, which is a proof.
    pub fn is_empty(&self) -> bool {
        self.chosen.is_empty()
    }

    /// The solutions, simplest first. Each is built when it is asked for.
    pub fn iter(&self) -> SolutionsIter<&Solutions> {
        self.into_iter()
    }

    fn expression(&self, place: usize) -> Expr {
        let tree = self.chosen[place];
        let mut postfix = Vec::with_capacity(2 * self.ways.nodes[self.trees[tree].node].cards);
        self.write(tree, &mut postfix);
        Expr::from_postfix(postfix).tidied(self.rules)
    }

    fn write(&self, tree: usize, postfix: &mut Vec<Token>) {
        let Tree { node, step, .. } = self.trees[tree];
        let Some((left, op, right)) = step else {
            return postfix.extend(self.ways.nodes[node].leaf());
        };
        self.write(left, postfix);
        self.write(right, postfix);
        postfix.push(Token::Op(op));
    }
}

impl fmt::Debug for Solutions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

/// An iterator over [`Solutions`], which `S` owns or borrows.
#[derive(Clone, Debug)]
pub struct SolutionsIter<S> {
    solutions: S,
    places: Range<usize>,
}

impl<S: Borrow<Solutions>> Iterator for SolutionsIter<S> {
    type Item = Expr;

    fn next(&mut self) -> Option<Expr> {
        self.nth(0)
    }

    fn nth(&mut self, skipped: usize) -> Option<Expr> {
        self.places.nth(skipped).map(|place| self.solutions.borrow().expression(place))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.places.size_hint()
    }
}

impl<S: Borrow<Solutions>> DoubleEndedIterator for SolutionsIter<S> {
    fn next_back(&mut self) -> Option<Expr> {
        self.places.next_back().map(|place| self.solutions.borrow().expression(place))
    }
}

impl<S: Borrow<Solutions>> ExactSizeIterator for SolutionsIter<S> {}

impl IntoIterator for Solutions {
    type Item = Expr;
    type IntoIter = SolutionsIter<Self>;

    fn into_iter(self) -> Self::IntoIter {
        SolutionsIter { places: 0..self.len(), solutions: self }
    }
}

impl IntoIterator for &Solutions {
    type Item = Expr;
    type IntoIter = SolutionsIter<Self>;

    fn into_iter(self) -> Self::IntoIter {
        SolutionsIter { places: 0..self.len(), solutions: self }
    }
}

/// A tree for each formula of each node, and which trees belong to which node.
fn trees(
    ways: &Ways,
    formulas: &mut Formulas,
    lease: &mut Lease,
    budget: &Budget,
) -> Limited<(Vec<Tree>, Vec<Range<usize>>)> {
    let mut trees = Vec::<Tree>::with_capacity(2 * ways.nodes.len());
    let mut of_node = Vec::<Range<usize>>::with_capacity(ways.nodes.len());
    // The latest tree of each formula, which shows whether the present node has it already.
    let (mut latest, mut tried) = (Vec::<Option<usize>>::new(), 0usize);
    for (node, made) in ways.nodes.iter().enumerate() {
        let (start, own) = (trees.len(), awkwardness(&made.value));
        if made.is_leaf() {
            trees.push(Tree {
                node,
                formula: formulas.card(&made.value),
                awkwardness: 0,
                step: None,
            });
        }
        for edge in ways.edges(made) {
            for left in of_node[edge.left].clone() {
                for right in of_node[edge.right].clone() {
                    let formula = formulas.step(
                        trees[left].formula,
                        edge.op,
                        trees[right].formula,
                        &made.value,
                    );
                    let awkwardness = own + trees[left].awkwardness + trees[right].awkwardness;
                    let tree =
                        Tree { node, formula, awkwardness, step: Some((left, edge.op, right)) };
                    if latest.len() <= formula.formula() {
                        latest.resize(formula.formula() + 32, None);
                    }
                    match latest[formula.formula()].filter(|&twin| twin >= start) {
                        Some(twin) if awkwardness < trees[twin].awkwardness => trees[twin] = tree,
                        Some(_) => {}
                        None => {
                            latest[formula.formula()] = Some(trees.len());
                            trees.push(tree);
                        }
                    }
                    tried += 1;
                    if tried.is_multiple_of(TREES_PER_CHECK) {
                        budget.check()?;
                        budget.resize(
                            lease,
                            (size_of::<Tree>() + Formulas::BYTES_EACH) * trees.len(),
                        )?;
                    }
                }
            }
        }
        of_node.push(start..trees.len());
    }
    Ok((trees, of_node))
}
