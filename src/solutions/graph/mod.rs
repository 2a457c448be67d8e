//! Every way to make a target, as a graph that shares its common parts. It is built from the
//! target down, so it has only what leads there.

mod plain;
mod tuned;

use std::ops::Range;
use std::sync::Arc;

use smallvec::SmallVec;

use crate::error::{Limit, Limited};
use crate::game::{Joined, Number, Op, Puzzle, Token};
use crate::limits::{Budget, Lease};
use crate::plan;
use crate::plan::solutions::Source;
use crate::search::ALWAYS_SEARCHED_CARDS;

const NODES_PER_CHECK: usize = 256;

/// How much of the graph is wanted.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    /// The search for a node's last steps stops once it has so many, as does that for the roots.
    pub enough: usize,
    /// Solutions with more cards are left out.
    pub most_cards: usize,
}

impl Extent {
    pub const ALL: Extent = Extent { enough: usize::MAX, most_cards: usize::MAX };
}

#[derive(Default)]
pub(crate) struct SolutionGraph {
    /// Each node comes after all that it is made from.
    pub nodes: Vec<Node>,
    /// The nodes that make the target: one for each subset that does.
    pub roots: SmallVec<[usize; 2]>,
    /// Whether a search stopped because it had enough, so that some ways may be missing.
    pub is_partial: bool,
    edges: Vec<Edge>,
    lease: Lease,
}

/// A value that some of the cards make.
pub(crate) struct Node {
    pub value: Number,
    pub cards: usize,
    /// The cards that make it by standing side by side, if they can.
    joined: Option<Arc<Joined>>,
    edges: Range<usize>,
}

/// A last step, from the values of two nodes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Edge {
    pub left: usize,
    pub op: Op,
    pub right: usize,
}

impl Node {
    /// How the value is written without a step, if it can be.
    #[inline]
    pub fn leaf(&self) -> Option<Token> {
        match self.cards {
            1 => Some(Token::Card(self.value.clone())),
            _ => self.joined.clone().map(Token::Joined),
        }
    }

    #[inline]
    pub fn is_leaf(&self) -> bool {
        self.cards == 1 || self.joined.is_some()
    }
}

impl SolutionGraph {
    pub fn of(puzzle: &Puzzle, budget: &Budget) -> Limited<SolutionGraph> {
        SolutionGraph::within(puzzle, Extent::ALL, budget)
    }

    pub(super) fn within(
        puzzle: &Puzzle,
        extent: Extent,
        budget: &Budget,
    ) -> Limited<SolutionGraph> {
        let cards = puzzle.hand().cards().len();
        if cards > ALWAYS_SEARCHED_CARDS {
            return Err(Limit::Cards);
        }
        match plan::solutions::choose(puzzle, budget)? {
            Source::Nothing => Ok(SolutionGraph::default()),
            Source::Tuned(rules) => tuned::build(puzzle, rules, extent, budget),
            Source::Plain(position) => plain::build(position, puzzle.target(), extent, budget),
        }
    }

    /// The last steps that make a node's value. A card has none.
    pub fn edges(&self, node: &Node) -> &[Edge] {
        &self.edges[node.edges.clone()]
    }

    /// Adds a node, and returns its place.
    #[inline(always)]
    fn push(
        &mut self,
        value: Number,
        cards: usize,
        joined: Option<Arc<Joined>>,
        edges: &[Edge],
        budget: &Budget,
    ) -> Limited<usize> {
        let node = self.nodes.len();
        let start = self.edges.len();
        self.edges.extend_from_slice(edges);
        if (node + 1).is_multiple_of(NODES_PER_CHECK) {
            // A node is held twice, here and in its builder's index, and both have spare room.
            let bytes =
                3 * (size_of::<Node>() + value.heap_bytes()) * node + size_of_val(&self.edges[..]);
            budget.resize(&mut self.lease, bytes)?;
        }
        self.nodes.push(Node { value, cards, joined, edges: start..self.edges.len() });
        Ok(node)
    }
}
