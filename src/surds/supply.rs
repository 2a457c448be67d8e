//! The cards that a search draws on. A *part* of them is a canonical mask, as in `dp/`.

use crate::dp::mask::{self, Mask, Runs};
use crate::error::Limited;
use crate::game::{Cards, Expr, Hand, Number, Position, Rules, Surd, Unary};
use crate::limits::Budget;

#[derive(Clone)]
pub(crate) enum Supply {
    /// Each number once.
    Hand(Position),
    /// Each of some different cards any number of times, in any order. Parts differ only in size.
    Endless(Cards, Rules),
}

impl Supply {
    pub(super) fn rules(&self) -> Rules {
        match self {
            Supply::Hand(position) => position.rules(),
            Supply::Endless(_, rules) => *rules,
        }
    }

    /// How many cards the largest part has.
    pub(super) fn size(&self) -> usize {
        match self {
            Supply::Hand(position) => position.numbers().len(),
            Supply::Endless(..) => Hand::MAX_CARDS,
        }
    }

    pub(super) fn runs(&self) -> Runs {
        match self {
            Supply::Hand(position) => Runs::of_position(position),
            Supply::Endless(..) => Runs::new(Hand::MAX_CARDS, |_| true),
        }
    }

    pub(super) fn cards(&self) -> &[Number] {
        match self {
            Supply::Hand(position) => position.numbers(),
            Supply::Endless(cards, _) => cards,
        }
    }

    /// Visits each way to write a part as one number.
    pub(super) fn leaves(
        &self,
        part: Mask,
        budget: &Budget,
        mut visit: impl FnMut(Expr) -> Limited<()>,
    ) -> Limited<()> {
        let rules = self.rules();
        let size = mask::size(part);
        let mut spell = |cards: &[Number]| {
            budget.spend_on_chores(1)?;
            Expr::without_a_step(cards, rules).try_for_each(&mut visit)
        };
        match self {
            Supply::Hand(position) if position.may_join(part) => position.spell(part, spell),
            Supply::Hand(position) if size == 1 => {
                visit(written(&position.surd(part.trailing_zeros() as usize)))
            }
            Supply::Endless(cards, _) if size == 1 || rules.joins() => {
                sequences(cards, size, &mut Vec::new(), &mut spell)
            }
            _ => Ok(()),
        }
    }
}

/// A number on the table of a game, which may stand under roots.
fn written(number: &Surd) -> Expr {
    if let Some(card) = number.as_number() {
        return Expr::card(card.clone());
    }
    let roots = (0..number.roots()).map(|_| Unary::Sqrt);
    let signs = roots.chain(number.is_negative().then_some(Unary::Negate));
    signs.fold(Expr::card(number.radicand().abs()), Expr::then)
}

fn sequences(
    cards: &[Number],
    size: usize,
    start: &mut Vec<Number>,
    visit: &mut dyn FnMut(&[Number]) -> Limited<()>,
) -> Limited<()> {
    if start.len() == size {
        return visit(start);
    }
    for card in cards {
        start.push(card.clone());
        sequences(cards, size, start, visit)?;
        start.pop();
    }
    Ok(())
}
