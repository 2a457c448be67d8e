//! Cards written side by side as one number: 1 and 2 make 12.

use super::{Number, Steps};

/// Two or more cards as one number. Joining is no step, so no rule for steps binds it.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Joined {
    pub cards: Vec<Number>,
    pub value: Number,
}

impl Joined {
    /// `None` unless the cards are whole numbers, and the first is not 0.
    pub fn new(cards: Vec<Number>) -> Option<Joined> {
        let (first, rest) = cards.split_first().filter(|(first, _)| !first.is_zero())?;
        let value = cards
            .iter()
            .all(Joined::takes)
            .then(|| rest.iter().fold(first.clone(), |start, card| Joined::append(&start, card)))?;
        Some(Joined { cards, value })
    }

    /// Whether a card can be joined to others.
    pub fn takes(card: &Number) -> bool {
        Steps::Whole.allows(card)
    }

    /// The digits of `start`, followed by those of `card`.
    pub fn append(start: &Number, card: &Number) -> Number {
        let ten = Number::from(10);
        let mut shift = ten.clone();
        while shift <= *card {
            shift = shift * &ten;
        }
        start * shift + card
    }
}
