//! The graph of ways from the plain tables, under any rules.

use hashbrown::HashMap;

use super::{Edge, Extent, SolutionGraph};
use crate::dp::mask::{self, Mask};
use crate::dp::{Dp, Effort};
use crate::error::Limited;
use crate::game::{Number, Op, Position, Token};
use crate::limits::{Budget, Lease};

pub(super) fn build(
    position: Position,
    target: &Number,
    Extent { enough, most_cards }: Extent,
    budget: &Budget,
) -> Limited<SolutionGraph> {
    let largest_table = Effort::largest_table(position.numbers().len());
    let effort = Effort { largest_table, wants_all: true };
    let dp = &Dp::new(position);
    let (known, graph, lease) = Default::default();
    let mut builder = Builder { dp, effort, enough, budget, known, graph, lease };
    let subsets = dp.runs().usable(dp.all(), dp.rules().uses())?;
    for subset in subsets.into_iter().filter(|&subset| mask::size(subset) <= most_cards) {
        let root = builder.node(subset, target)?;
        builder.graph.roots.extend(root);
        if builder.graph.roots.len() >= enough {
            builder.graph.is_partial = true;
            break;
        }
    }
    Ok(builder.graph)
}

struct Builder<'b> {
    dp: &'b Dp,
    effort: Effort,
    enough: usize,
    budget: &'b Budget<'b>,
    /// `None` for a value that the subset cannot make.
    known: HashMap<(Mask, Number), Option<usize>>,
    graph: SolutionGraph,
    lease: Lease,
}

impl Builder<'_> {
    /// The node for a subset and one number, if the subset makes it.
    fn node(&mut self, mask: Mask, wanted: &Number) -> Limited<Option<usize>> {
        if let Some(&node) = self.known.get(&(mask, wanted.clone())) {
            return Ok(node);
        }
        let dp = self.dp;
        let budget = self.budget;
        let mut edges = Vec::new();
        let stopped = dp.last_steps(mask, wanted, self.effort, budget, |step| {
            if let Some(other) = self.node(step.other.0, step.other.1)?
                && let Some(known) = self.node(step.known.0, step.known.1)?
            {
                let commutes = matches!(step.op, Op::Add | Op::Mul) && !dp.rules().is_in_order();
                let (left, right) = if commutes {
                    (known.max(other), known.min(other))
                } else {
                    step.arranged(known, other)
                };
                edges.push(Edge { left, op: step.op, right });
            }
            Ok((edges.len() >= self.enough).then_some(()))
        })?;
        self.graph.is_partial |= stopped.is_some();
        // Equal subsets meet each pair of their values twice.
        edges.sort_unstable();
        edges.dedup();

        let standing =
            dp.as_it_stands(mask, wanted, budget)?.and_then(|leaf| leaf.into_postfix().pop());
        let is_made = standing.is_some() || !edges.is_empty();
        let joined = if let Some(Token::Joined(joined)) = standing { Some(joined) } else { None };
        let node = is_made
            .then(|| self.graph.push(wanted.clone(), mask::size(mask), joined, &edges, budget))
            .transpose()?;
        self.known.insert((mask, wanted.clone()), node);
        // The map doubles when it grows.
        budget.resize(&mut self.lease, 3 * self.known.allocation_size())?;
        Ok(node)
    }
}
