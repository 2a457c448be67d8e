//! From a value back to an expression that makes it.
//!
//! Tables hold no expressions. To see how 3, 4 and 6 make 18, take a split, such as 6 with 3 and 4,
//! and undo each operation: 3 and 4 would have to make 12, 24, -12, 3, 108 or 1/3. Their table has
//! 12, and that is retraced in the same way. So one target never needs the last, largest table.

use super::Dp;
use super::mask::{self, Mask};
use crate::error::Limited;
use crate::game::{Expr, Number, Operand, SIX, Use, arranged};
use crate::limits::Budget;

impl Dp {
    /// An expression for a value from the cards of a subset, or from as few as the rules allow.
    pub fn expression(
        &self,
        mask: Mask,
        uses: Use,
        wanted: &Number,
        budget: &Budget,
    ) -> Limited<Option<Expr>> {
        for subset in self.usable(mask, uses)? {
            if let Some(found) = self.retrace(subset, wanted, budget)? {
                return Ok(Some(found.tidied(self.rules.steps())));
            }
        }
        Ok(None)
    }

    fn retrace(&self, mask: Mask, wanted: &Number, budget: &Budget) -> Limited<Option<Expr>> {
        if mask::size(mask) == 1 {
            return Ok((self.card(mask) == wanted).then(|| Expr::card(wanted.clone())));
        }
        // A solution may turn up before the largest tables are needed, so those come last.
        let mut splits = self.splits(mask)?;
        splits.sort_by_cached_key(|&(_, many)| {
            self.memo.recall(many).map_or(mask::size(many), |_| 0)
        });
        for (few, many) in splits {
            let (known, others) = (self.fork(few, budget)?, self.fork(many, budget)?);
            for a in known.positive_first() {
                budget.spend(1)?;
                for (op, traded) in SIX {
                    let makes_it = |b: &&Number| {
                        let (left, right) = arranged(a, *b, traded);
                        self.rules.step(left, op, right).as_ref() == Some(wanted)
                    };
                    let b = match op.undo(a, traded, wanted) {
                        Operand::Among(some) => {
                            some.iter().filter(|b| others.contains(b)).find(makes_it).cloned()
                        }
                        Operand::Any => others.positive_first().find(makes_it).cloned(),
                    };
                    if let Some(b) = b {
                        let parts =
                            self.retrace(few, a, budget)?.zip(self.retrace(many, &b, budget)?);
                        return Ok(parts
                            .map(|(a, b)| arranged(a, b, traded))
                            .map(|(left, right)| left.join(op, right)));
                    }
                }
            }
        }
        Ok(None)
    }
}
