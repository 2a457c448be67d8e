//! The tables of a deck's smaller hands, computed once and lent to every hand that holds them.

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::dp::mask::{self, Mask, Runs};
use crate::error::Limited;
use crate::game::{Deck, Places, Position, Rules};
use crate::limits::{Budget, Lease};
use crate::tables::{Magnitude, TunedDp, TunedTable};
use crate::values::{LastSteps, TargetFlags};

/// What is done to each table, once, as it goes on the shelf.
type Prepare<M> = fn(&Arc<TunedTable<M>>, &Budget) -> Limited<Arc<TunedTable<M>>>;

pub(super) struct Shelf<'s, M: Magnitude> {
    deck: &'s Deck,
    rules: Rules,
    prepare: Prepare<M>,
    budget: &'s Budget<'s>,
    /// `levels[k - 1]` has the tables of `k` cards, by the rank of those cards.
    levels: Vec<Vec<Option<Arc<TunedTable<M>>>>>,
    /// A hand's rank is the sum of `ranks[i][place]` over its `i`th cards: the combinatorial
    /// number system, for combinations with repeats.
    ranks: Vec<Vec<usize>>,
    lease: Lease,
}

impl<'s, M: Magnitude> Shelf<'s, M> {
    const MOST_SLOTS: usize = 1 << 20;
    const HANDS_PER_WAVE: usize = 256;
    /// The last level's share of a census's time, as a rule.
    const SHARE: f64 = 0.3;

    /// Shelves the hands up to a size, as far as memory allows. The rest are filled as needed.
    pub fn new(
        deck: &'s Deck,
        size: usize,
        rules: Rules,
        prepare: Prepare<M>,
        budget: &'s Budget,
    ) -> Limited<Self> {
        let running_sums = |row: &Vec<usize>| {
            let add = |sum: &mut usize, count: &usize| {
                *sum = sum.saturating_add(*count);
                Some(*sum)
            };
            Some(row.iter().scan(0, add).collect())
        };
        let ranks = std::iter::successors(Some((0..=deck.width()).collect()), running_sums)
            .take(size + 1)
            .collect();
        let (levels, lease) = Default::default();
        let mut shelf = Shelf { deck, rules, prepare, budget, levels, ranks, lease };
        let mut slots = 0usize;
        for cards in 1..=size {
            slots = slots.saturating_add(shelf.slots(cards));
            let bytes = slots.saturating_mul(size_of::<(Arc<TunedTable<M>>, TunedTable<M>)>());
            if slots > Self::MOST_SLOTS || !budget.has_room_for(bytes) {
                break;
            }
            budget.resize(&mut shelf.lease, bytes)?;
            shelf.add_level(cards, if cards == size { Self::SHARE } else { 0.0 })?;
        }
        Ok(shelf)
    }

    fn add_level(&mut self, cards: usize, share: f64) -> Limited<()> {
        let mut level = vec![None; self.slots(cards)];
        let hands: Vec<Places> = self.deck.hands(cards, false).collect();
        let stage = self.budget.gauge().stage(share, hands.len() as f64);
        // Memory is looked at between waves. Each card past the fifth makes a table about 2^5 times
        // as large, so its waves are that much smaller.
        let wave = (Self::HANDS_PER_WAVE >> (5 * cards.saturating_sub(5))).max(1);
        for wave in hands.chunks(wave).take_while(|_| !self.budget.is_short_of_memory()) {
            let tables = self.budget.threads().try_map(wave.len(), |index| {
                let tables = self.tables(&wave[index])?;
                self.prepared(&tables, tables.all())
            })?;
            for (hand, table) in wave.iter().zip(tables) {
                level[self.rank(hand, mask::first(cards))] = Some(table);
            }
            stage.advance(wave.len() as f64);
        }
        self.levels.push(level);
        Ok(())
    }

    /// How many ranks the hands of a size have, up to one card more than the shelf holds.
    pub fn slots(&self, cards: usize) -> usize {
        self.ranks[cards - 1][self.deck.width()]
    }

    pub fn rank(&self, hand: &[usize], subset: Mask) -> usize {
        mask::places(subset).zip(&self.ranks).map(|(card, ranks)| ranks[hand[card]]).sum()
    }

    fn shelved(&self, hand: &[usize], subset: Mask) -> Option<&Arc<TunedTable<M>>> {
        self.levels.get(mask::size(subset) - 1)?[self.rank(hand, subset)].as_ref()
    }

    /// A hand's tables, with all that the shelf has already in place.
    fn tables(&self, hand: &[usize]) -> Limited<TunedDp<M>> {
        let tables =
            TunedDp::of(&Position::new(&self.deck.hand(hand), self.rules), None, self.budget)?;
        for subset in tables.runs().subsets(tables.all()) {
            if let Some(table) = self.shelved(hand, subset) {
                tables.remember(subset, table.clone());
            }
        }
        Ok(tables)
    }

    /// Visits the tables of each split of a hand whose smaller part has so many cards, after that number.
    pub fn for_each_split(
        &self,
        hand: &[usize],
        sizes: RangeInclusive<usize>,
        mut visit: impl FnMut(usize, &TunedTable<M>, &TunedTable<M>) -> Limited<()>,
    ) -> Limited<()> {
        let mut memo: Option<Box<TunedDp<M>>> = None;
        let splits = Runs::of(hand).splits(mask::first(hand.len()));
        for (few, many) in splits.filter(|&(few, _)| sizes.contains(&mask::size(few))) {
            if let Some(both) = self.shelved(hand, few).zip(self.shelved(hand, many)) {
                visit(mask::size(few), both.0, both.1)?;
                continue;
            }
            let tables = match memo {
                Some(ref tables) => tables,
                None => memo.insert(Box::new(self.tables(hand)?)),
            };
            visit(mask::size(few), &*self.prepared(tables, few)?, &*self.prepared(tables, many)?)?;
        }
        Ok(())
    }

    fn prepared(&self, tables: &TunedDp<M>, subset: Mask) -> Limited<Arc<TunedTable<M>>> {
        (self.prepare)(tables.fork(subset, self.budget)?, self.budget)
    }

    /// Marks the targets that a hand of two or more cards reaches.
    pub fn mark(&self, hand: &[usize], last: &LastSteps<M>, hits: &mut TargetFlags) -> Limited<()> {
        let mut settle = |_, few: &TunedTable<M>, many: &TunedTable<M>| {
            self.budget.spend(hits.settle_split(few, many, last))
        };
        // The small tables of the even splits are in the cache, and leave few targets for the others.
        self.for_each_split(hand, 2..=hand.len(), &mut settle)?;
        self.for_each_split(hand, 1..=1, settle)
    }
}
