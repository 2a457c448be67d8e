//! What a subset is worth without any step: its one card, or its cards written side by side or with a point.

use super::Dp;
use super::mask::{self, Mask};
use crate::error::Limited;
use crate::game::{Decimal, Decimals, Exact, Expr, Joined, Number};
use crate::limits::Budget;

impl<V: Exact> Dp<V> {
    /// Visits each number that the cards of a subset are as they stand.
    #[inline]
    pub fn without_a_step(
        &self,
        mask: Mask,
        mut visit: impl FnMut(Number) -> Limited<()>,
    ) -> Limited<()> {
        if self.rules().decimals() != Decimals::None {
            self.position.spell(mask, |cards| {
                Decimal::all(cards, self.rules()).try_for_each(|decimal| visit(decimal.value))
            })?;
        }
        if mask::size(mask) == 1 {
            return visit(self.card(mask).clone());
        }
        self.position.join(mask, visit)
    }
}

impl Dp {
    /// The expression without a step that a subset has for a number, if it has one.
    pub fn as_it_stands(
        &self,
        mask: Mask,
        wanted: &Number,
        budget: &Budget,
    ) -> Limited<Option<Expr>> {
        if mask::size(mask) == 1 {
            return Ok((self.card(mask) == wanted).then(|| Expr::card(wanted.clone())));
        } else if !self.position.may_join(mask) || !Joined::takes(wanted) {
            return Ok(None);
        }
        let digits = wanted.to_string();
        let mut cards = Vec::new();
        let length: usize = mask::places(mask).map(|place| self.digits[place].len()).sum();
        let found = length == digits.len() && self.spell(mask, 0, &digits, &mut cards, budget)?;
        Ok(found.then(|| Joined::new(cards)).flatten().map(Expr::joined))
    }

    /// Whether the cards that are not yet taken spell some digits. If so, they go into `cards`.
    fn spell(
        &self,
        mask: Mask,
        taken: Mask,
        digits: &str,
        cards: &mut Vec<Number>,
        budget: &Budget,
    ) -> Limited<bool> {
        budget.spend_on_chores(1)?;
        for place in self.position.next_places(taken, mask, false) {
            let Some(rest) = digits.strip_prefix(self.digits[place].as_str()) else { continue };
            if self.spell(mask, taken | 1 << place, rest, cards, budget)? {
                cards.insert(0, self.card(1 << place).clone());
                return Ok(true);
            }
        }
        Ok(digits.is_empty())
    }
}
