//! How a subset parts in two, and what the rules let its two parts do.

use smallvec::SmallVec;

use super::{Magnitude, Operations, TunedDp};
use crate::dp::mask::{self, Mask};
use crate::game::{Op, arranged};

#[derive(Clone, Copy)]
pub(crate) struct Split {
    pub few: Mask,
    pub many: Mask,
    /// Where the order is fixed, whether the cards of `few` stand to the right. Beside a part with
    /// the target, that is to the right of the cards that are still to be used.
    few_is_right: bool,
}

impl<M: Magnitude> TunedDp<M> {
    /// Each way to part a subset in two, once.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn splits(&self, mask: Mask) -> SmallVec<[Split; 8]> {
        let mut splits = SmallVec::new();
        if self.rules().is_in_order() {
            return self.cuts(mask);
        }
        for (few, many) in self.runs().splits(mask) {
            splits.push(Split { few, many, few_is_right: false });
        }
        splits
    }

    /// In a fixed order, a subset with the target has some first cards and some last ones. A step
    /// that is undone takes its known operand from the inner end of either.
    #[inline(never)]
    fn cuts(&self, mask: Mask) -> SmallVec<[Split; 8]> {
        let split = |left: Mask, right: Mask| {
            let few_is_right = mask::size(right) < mask::size(left);
            let (few, many) = arranged(left, right, few_is_right);
            Split { few, many, few_is_right }
        };
        if !self.holds_target(mask) {
            return self.runs().cuts(mask).map(|(left, right)| split(left, right)).collect();
        }
        let cards = mask & self.cards();
        let before = cards & !(cards + 1);
        let after = cards ^ before;
        let lefts = mask::places(before).map(|start| before >> start << start);
        let rights = mask::places(after).map(|end| after & mask::first(end + 1));
        let lefts = lefts.map(|known| split(known, mask ^ known));
        lefts.chain(rights.map(|known| split(mask ^ known, known))).collect()
    }

    /// The steps that the rules allow on a split: an operator, and whether `many` comes before it.
    /// A part with the target stands there for the operand that is wanted.
    pub fn steps_on(&self, split: Split) -> impl Iterator<Item = (Op, bool)> + use<M> {
        self.rules().operations().map(move |(op, traded)| (op, traded != split.few_is_right))
    }

    /// What a value of `few` and a value of `many` give: their results or, if one of them is a
    /// wanted value, what is wanted of the other cards.
    #[inline]
    pub fn operations(&self, split: Split) -> Operations {
        if self.is_symmetric() {
            // Under symmetric rules, the six steps undo each other.
            Operations::SIX
        } else if self.holds_target(split.few | split.many) {
            Operations::undoing(self.steps_on(split), self.holds_target(split.few))
        } else {
            Operations::of(self.steps_on(split))
        }
    }
}
