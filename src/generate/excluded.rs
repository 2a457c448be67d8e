//! The puzzles that a set leaves out.

use hashbrown::HashMap;

use crate::game::{Cards, Hand, Number, Puzzle};

/// Ascending cards, with one target or with `None` for every target.
type Key = (Cards, Option<Number>);

/// Each hand is kept in the order in which it was given, as the rules may tell orders apart.
#[derive(Clone, Debug, Default)]
pub(super) struct Excluded(HashMap<Key, Vec<Hand>>);

impl Excluded {
    pub fn insert(&mut self, hand: &Hand, target: Option<&Number>) {
        self.0.entry((hand.sorted(), target.cloned())).or_default().push(hand.clone());
    }

    pub fn contains(&self, puzzle: &Puzzle) -> bool {
        let has_hand = |target: Option<Number>| {
            let orders = self.0.get(&(puzzle.hand().sorted(), target));
            orders.is_some_and(|orders| {
                !puzzle.rules().is_in_order() || orders.contains(puzzle.hand())
            })
        };
        !self.0.is_empty() && (has_hand(None) || has_hand(Some(puzzle.target().clone())))
    }
}
