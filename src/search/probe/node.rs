//! The exact test of a match.

use crate::dp::mask::Mask;
use crate::game::{Number, Op, Rules, arranged};

/// Where the three branches of a solution meet: `left op right` makes `joint`, and from there the
/// `others` make the target. Their mask has the target's bit too.
pub(crate) struct Node {
    pub left: (Mask, Number),
    pub op: Op,
    pub right: (Mask, Number),
    pub joint: Number,
    pub others: Mask,
}

impl Node {
    /// The exact test of a fingerprint match. The part that holds the target comes last.
    pub(super) fn joining<I>(
        [(x_mask, xs), (y_mask, ys), (others, wanted)]: [(Mask, I); 3],
        rules: Rules,
    ) -> Option<Node>
    where
        I: Iterator<Item = Number> + Clone,
    {
        let x_is_right = rules.is_in_order() && x_mask > y_mask;
        for joint in wanted {
            for (x, y) in xs.clone().flat_map(|x| ys.clone().map(move |y| (x.clone(), y))) {
                for (op, traded) in rules.operations() {
                    let (left, right) =
                        arranged((x_mask, x.clone()), (y_mask, y.clone()), traded != x_is_right);
                    if left.1.makes(op, &right.1, &joint, rules.domain) {
                        return Some(Node { left, op, right, joint, others });
                    }
                }
            }
        }
        None
    }
}
