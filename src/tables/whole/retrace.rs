//! From a value in the whole tables back to an expression that makes it.

use super::{Whole, WholeTable};
use crate::dp::mask::{self, Mask};
use crate::game::{Expr, Number, Operand, Use, arranged};

impl WholeTable {
    fn iter(&self) -> impl Iterator<Item = u32> {
        self.positives.iter().copied().chain(self.has_zero.then_some(0))
    }
}

impl Whole {
    /// An expression from the cards of a subset, or from as few of them as the rules allow.
    pub fn expression(&self, mask: Mask, uses: Use, value: u32) -> Option<Expr> {
        let subsets = self.runs.subsets(mask).filter(|&subset| uses == Use::Any || subset == mask);
        let fewest = subsets
            .filter(|&own| self.table(own).contains(value))
            .min_by_key(|&own| mask::size(own))?;
        Some(self.retrace(fewest, value)?.tidied(self.rules))
    }

    /// The value must be in the subset's table.
    fn retrace(&self, mask: Mask, value: u32) -> Option<Expr> {
        let wanted = Number::from(value);
        if mask::size(mask) == 1 {
            return Some(Expr::card(wanted));
        }
        for (few, many) in self.runs.splits(mask) {
            let others = self.table(many);
            for a in self.table(few).iter() {
                let known = Number::from(a);
                for (op, traded) in self.rules.moves() {
                    let fits = |&b: &u32| {
                        let (left, right) = arranged(known.clone(), b.into(), traded);
                        others.contains(b) && left.makes(op, &right, &wanted)
                    };
                    let found = match op.undo(&known, traded, &wanted) {
                        Operand::Among(some) => {
                            some.iter().filter_map(|b| b.try_into().ok()).find(fits)
                        }
                        Operand::Any => others.iter().find(fits),
                    };
                    if let Some(b) = found {
                        let (left, right) =
                            arranged(self.retrace(few, a)?, self.retrace(many, b)?, traded);
                        return Some(left.join(op, right));
                    }
                }
            }
        }
        None
    }
}
