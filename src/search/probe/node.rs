//! The exact test of a match, and the expression that it leads to.

use crate::dp::mask::{self, Mask};
use crate::error::Limited;
use crate::game::{Expr, Number, Op, SIX, arranged};
use crate::limits::Budget;
use crate::search::{exhaustive, walk};
use crate::tables::SymmetricRules;

/// Where the three branches of a solution meet: `left op right` makes `joint`, and from there the
/// `other` cards make the target.
pub(super) struct Node {
    left: (Mask, Number),
    op: Op,
    right: (Mask, Number),
    joint: Number,
    others: Mask,
}

impl Node {
    /// The exact test of a fingerprint match. The part that holds the target comes last.
    pub fn joining<I>(
        [(x_mask, xs), (y_mask, ys), (others, wanted)]: [(Mask, I); 3],
    ) -> Option<Node>
    where
        I: Iterator<Item = Number> + Clone,
    {
        for joint in wanted {
            for (x, y) in xs.clone().flat_map(|x| ys.clone().map(move |y| (x.clone(), y))) {
                for (op, traded) in SIX {
                    let (left, right) = arranged((x_mask, x.clone()), (y_mask, y.clone()), traded);
                    if left.1.apply(op, &right.1).as_ref() == Some(&joint) {
                        return Some(Node { left, op, right, joint, others });
                    }
                }
            }
        }
        None
    }

    /// Each branch is a small puzzle that is known to have a solution.
    pub fn expression(
        self,
        cards: &[Number],
        target: &Number,
        rules: SymmetricRules,
        budget: &Budget,
    ) -> Limited<Expr> {
        let branch = |cards: &[Number], value: &Number| -> Limited<Expr> {
            let found = match cards.len() {
                ..=walk::MOST_CARDS => walk::solve(cards, value, rules, budget)?,
                _ => exhaustive::solve(cards, value, rules, budget)?,
            };
            Ok(found.expect("a table holds only what its cards can make"))
        };
        let left = branch(&mask::pick(cards, self.left.0), &self.left.1)?;
        let right = branch(&mask::pick(cards, self.right.0), &self.right.1)?;
        let mut others = mask::pick(cards, self.others & mask::first(cards.len()));
        others.push(self.joint);
        others.sort_unstable();
        Ok(branch(&others, target)?.graft([left.join(self.op, right)]))
    }
}
