//! The distinct solutions of a puzzle, as a person counts them.

use std::borrow::Borrow;
use std::fmt;
use std::ops::Range;
use std::sync::OnceLock;

use hashbrown::{HashMap, HashSet};

use super::formula::{Formulas, SignedFormula};
use super::graph::{Extent, SolutionGraph};
use super::ideas::Ideas;
use crate::error::Limited;
use crate::game::{Expr, Op, Puzzle, Rank, Rules, Token, named};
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

/// The distinct solutions of a puzzle, simplest first.
///
/// That is by fewer cards, fractions, negative numbers and brackets, in this order. Then `+` comes before
/// `-`, `*`, `/` and `^`, and at last smaller numbers come first.
pub struct Solutions {
    graph: SolutionGraph,
    trees: Vec<Tree>,
    /// Each formula that makes the target.
    formulas: Vec<Solution>,
    len: usize,
    /// A mere count never needs the order.
    ranked: OnceLock<Vec<usize>>,
    rules: Rules,
}

struct Solution {
    tree: usize,
    /// The solutions of one class count as one.
    class: usize,
}

/// The most readable way found to write one formula.
struct Tree {
    node: usize,
    formula: SignedFormula,
    /// No way to write the formula has a lower rank.
    least_rank: Rank,
    /// The last step, from two other trees. A card has none, nor have joined cards.
    step: Option<(usize, Op, usize)>,
}

/// Above so many cards, there are often too many solutions to find them all.
const MOST_CARDS_IN_FULL: usize = 8;

/// How many trees are tried between two looks at the limits.
const TREES_PER_CHECK: usize = 4096;

impl Tree {
    fn last_op(&self) -> Option<Op> {
        self.step.map(|(_, op, _)| op)
    }
}

impl Solutions {
    pub(crate) fn of(
        graph: SolutionGraph,
        rules: Rules,
        distinct: Distinct,
        budget: &Budget,
    ) -> Limited<Solutions> {
        let mut solutions = Solutions {
            graph,
            trees: Vec::new(),
            formulas: Vec::new(),
            len: 0,
            ranked: OnceLock::new(),
            rules,
        };
        if !solutions.graph.roots.is_empty() {
            solutions.classify(distinct, budget)?;
        }
        Ok(solutions)
    }

    fn classify(&mut self, distinct: Distinct, budget: &Budget) -> Limited<()> {
        let mut formulas = Formulas::new();
        let mut lease = Lease::default();
        let (trees, of_node) = trees(&self.graph, &mut formulas, &mut lease, budget)?;
        // In order or with joins, different subsets can be written alike, and so share a formula.
        let solution = |tree: usize| Solution { tree, class: trees[tree].formula.formula() };
        let of_roots = self.graph.roots.iter().flat_map(|&root| of_node[root].clone());
        self.formulas = of_roots.map(solution).collect();
        self.trees = trees;

        if distinct == Distinct::Ideas && self.formulas.len() > 1 {
            let mut ideas = Ideas::new(&mut formulas, budget);
            for solution in &self.formulas {
                ideas.visit(solution.class)?;
            }
            for solution in &mut self.formulas {
                solution.class = ideas.idea_of(solution.class);
            }
        }
        let classes: HashSet<usize> = self.formulas.iter().map(|solution| solution.class).collect();
        self.len = classes.len();
        Ok(())
    }

    /// The simplest tree of each class, in order.
    fn ranked(&self) -> Vec<usize> {
        if let [only] = &self.formulas[..] {
            return vec![only.tree];
        }
        // A true rank needs the tidied expression. Most formulas are spared that by their lower bound.
        let mut formulas: Vec<&Solution> = self.formulas.iter().collect();
        formulas.sort_unstable_by_key(|solution| self.trees[solution.tree].least_rank);
        let mut simplest = HashMap::<usize, (Rank, usize)>::with_capacity(self.len);
        for &Solution { tree, class } in formulas {
            let known = simplest.get(&class).copied();
            if known.is_none_or(|(rank, _)| self.trees[tree].least_rank <= rank) {
                let ranked = (self.expression(tree).rank(), tree);
                simplest.insert(class, known.map_or(ranked, |known| known.min(ranked)));
            }
        }
        let mut ranked: Vec<(Rank, usize)> = simplest.into_values().collect();
        ranked.sort_unstable();
        ranked.into_iter().map(|(_, tree)| tree).collect()
    }

    /// The first of all the solutions, given how few cards one can have.
    pub(crate) fn simplest(
        puzzle: &Puzzle,
        fewest: usize,
        budget: &Budget,
    ) -> Limited<Option<Expr>> {
        let graph =
            SolutionGraph::within(puzzle, Extent { most_cards: fewest, ..Extent::ALL }, budget)?;
        Ok(Solutions::of(graph, puzzle.rules(), Distinct::Formulas, budget)?.iter().next())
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
                SolutionGraph::within(puzzle, Extent { enough, ..Extent::ALL }, budget)?,
                puzzle.rules(),
                distinct,
                budget,
            )?;
            if found.len() >= limit || !found.graph.is_partial {
                found.len = found.len.min(limit);
                return Ok(found);
            }
            // The solutions grow as a high power of this.
            enough += enough / 2;
        }
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are none, which is a proof.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The solutions, simplest first. Each is built when it is asked for.
    pub fn iter(&self) -> SolutionsIter<&Solutions> {
        self.into_iter()
    }

    fn at(&self, place: usize) -> Expr {
        self.expression(self.ranked.get_or_init(|| self.ranked())[place])
    }

    fn expression(&self, tree: usize) -> Expr {
        let mut postfix = Vec::with_capacity(2 * self.graph.nodes[self.trees[tree].node].cards);
        self.write(tree, &mut postfix);
        Expr::from_postfix(postfix).tidied(self.rules)
    }

    fn write(&self, tree: usize, postfix: &mut Vec<Token>) {
        let Tree { node, step, .. } = self.trees[tree];
        let Some((left, op, right)) = step else {
            return postfix.extend(self.graph.nodes[node].leaf());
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
        self.places.nth(skipped).map(|place| self.solutions.borrow().at(place))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.places.size_hint()
    }
}

impl<S: Borrow<Solutions>> DoubleEndedIterator for SolutionsIter<S> {
    fn next_back(&mut self) -> Option<Expr> {
        self.places.next_back().map(|place| self.solutions.borrow().at(place))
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
    graph: &SolutionGraph,
    formulas: &mut Formulas,
    lease: &mut Lease,
    budget: &Budget,
) -> Limited<(Vec<Tree>, Vec<Range<usize>>)> {
    let mut trees = Vec::<Tree>::with_capacity(2 * graph.nodes.len());
    let mut of_node = Vec::<Range<usize>>::with_capacity(graph.nodes.len());
    // The latest tree of each formula, which shows whether the present node has it already.
    let mut latest = Vec::<Option<usize>>::new();
    let mut tried = 0usize;
    for (node, made) in graph.nodes.iter().enumerate() {
        let start = trees.len();
        if made.is_leaf() {
            trees.push(Tree {
                node,
                formula: formulas.card(&made.value),
                least_rank: Rank::of_cards(made.cards),
                step: None,
            });
        }
        for edge in graph.edges(made) {
            for left in of_node[edge.left].clone() {
                for right in of_node[edge.right].clone() {
                    let formula = formulas.step(
                        trees[left].formula,
                        edge.op,
                        trees[right].formula,
                        &made.value,
                    );
                    let ranked = |tree: usize| (trees[tree].least_rank, trees[tree].last_op());
                    let least_rank =
                        Rank::at_least(ranked(left), edge.op, ranked(right), &made.value);
                    let tree =
                        Tree { node, formula, least_rank, step: Some((left, edge.op, right)) };
                    if latest.len() <= formula.formula() {
                        latest.resize(formula.formula() + 32, None);
                    }
                    match latest[formula.formula()].filter(|&twin| twin >= start) {
                        Some(twin) if least_rank < trees[twin].least_rank => trees[twin] = tree,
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
