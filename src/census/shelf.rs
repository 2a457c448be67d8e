//! The tables of a deck's smaller hands, computed once and lent to every hand that holds them.

use smallvec::SmallVec;

use crate::budget::{Budget, Lease};
use crate::deck::{Deck, Places};
use crate::error::Limited;
use crate::rules::{Rules, Use};
use crate::search::mask::{self, Mask};
use crate::search::sweep::{Hits, Sweep};
use crate::search::table::Table;
use crate::search::tables::Tables;

pub(super) struct Shelf<'s, M: Sweep> {
    deck: &'s Deck,
    rules: Rules,
    budget: &'s Budget<'s>,
    /// `levels[k - 1]` has the tables of `k` cards, by the rank of those cards.
    levels: Vec<Vec<Option<Table<M>>>>,
    /// A hand's rank is the sum of `ranks[i][place]` over its `i`th cards: the combinatorial
    /// number system, for combinations with repeats.
    ranks: Vec<Vec<usize>>,
    lease: Lease,
}

impl<'s, M: Sweep> Shelf<'s, M> {
    const MOST_SLOTS: usize = 1 << 20;
    const HANDS_PER_WAVE: usize = 256;

    /// Shelves the hands below a size, as far as memory allows. `fork` makes the rest as needed.
    pub fn new(deck: &'s Deck, size: usize, rules: Rules, budget: &'s Budget) -> Limited<Self> {
        let (levels, ranks, lease) = (Vec::new(), Vec::new(), Lease::default());
        let mut shelf = Shelf { deck, rules, budget, levels, ranks, lease };
        let (mut row, mut slots): (Vec<usize>, usize) = ((0..=deck.width()).collect(), 0);
        for cards in 1..size {
            slots += row[deck.width()];
            let bytes = slots * size_of::<Option<Table<M>>>();
            if slots > Self::MOST_SLOTS || !budget.has_room_for(bytes) {
                break;
            }
            budget.resize(&mut shelf.lease, bytes)?;
            shelf.ranks.push(row.clone());
            shelf.add_level(cards)?;
            row.iter_mut().fold(0, |sum, count| {
                *count += sum;
                *count
            });
        }
        Ok(shelf)
    }

    fn add_level(&mut self, cards: usize) -> Limited<()> {
        let mut level = Vec::new();
        level.resize_with(self.ranks[cards - 1][self.deck.width()], || None);
        let hands: Vec<Places> = self.deck.hands(cards).collect();
        // Large tables go in small waves, so that the last wave cannot overrun the memory.
        let wave = (Self::HANDS_PER_WAVE >> (5 * cards.saturating_sub(5))).max(1);
        for wave in hands.chunks(wave).take_while(|_| self.budget.has_room_for(0)) {
            let tables = self.budget.threads().map(wave.len(), |index| {
                let tables = self.tables(&wave[index])?;
                tables.fill(tables.all(), self.budget)
            });
            for (hand, table) in wave.iter().zip(tables) {
                level[self.rank(hand, mask::first(cards))] = Some(table?);
            }
        }
        self.levels.push(level);
        Ok(())
    }

    fn rank(&self, hand: &[usize], subset: Mask) -> usize {
        mask::places(subset).zip(&self.ranks).map(|(card, ranks)| ranks[hand[card]]).sum()
    }

    /// A hand's tables, with all that the shelf has already in place.
    fn tables(&self, hand: &[usize]) -> Limited<Tables<'_, M>> {
        let tables = Tables::new(self.deck.hand(hand).cards(), self.rules.steps(), self.budget)?;
        for subset in tables.runs().subsets(tables.all()) {
            let level = self.levels.get(mask::size(subset) - 1);
            if let Some(table) = level.and_then(|level| level[self.rank(hand, subset)].as_ref()) {
                tables.borrow(subset, table);
            }
        }
        Ok(tables)
    }

    /// Marks the targets that a hand reaches.
    pub fn sweep(&self, hand: &[usize], hits: &mut Hits) -> Limited<()> {
        let (tables, budget) = (self.tables(hand)?, self.budget);
        let mut parts = SmallVec::<[&Table<M>; 64]>::new();
        for (few, many) in tables.runs().splits(tables.all()) {
            let (few, many) = (tables.fork(few, budget)?, tables.fork(many, budget)?);
            budget.spend(few.len() * many.len())?;
            M::sweep(hits, few, many, self.rules.steps());
            parts.extend([few, many]);
        }
        if hand.len() == 1 {
            hits.mark_table(tables.fork(1, budget)?);
        } else if self.rules.uses() == Use::Any {
            parts.into_iter().for_each(|part| hits.mark_table(part));
        }
        Ok(())
    }
}
