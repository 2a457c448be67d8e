//! The memo of the tuned tables: a slot for the table of each subset, indexed by its bitmask.

use std::sync::{Arc, OnceLock};

use smallvec::SmallVec;

use super::{Filter, Magnitude, SymmetricRules, TunedTable};
use crate::dp::mask::{self, Mask, Runs};
use crate::error::{Limit, Limited};
use crate::game::{Cards, Number, Position, Rules, Steps};
use crate::limits::{Budget, Lease, platform};

/// The memo has a slot for every subset, though a fixed order needs few. Above so many cards, the
/// empty slots would cost more than the plain tables do.
pub(crate) const MOST_CARDS_IN_ORDER: usize = 16;

/// The tables of one hand. All masks given to it are canonical. Threads may share it.
pub(crate) struct TunedDp<M: Magnitude> {
    /// The cards, and after them the target if it counts as one more leaf.
    leaves: Cards,
    target: Mask,
    runs: Runs,
    rules: Rules,
    filter: Filter<M>,
    /// The cards again, with which of them may be joined. `None` under symmetric rules.
    position: Option<Box<Position>>,
    /// What each card adds to a slot's index. Empty when the index is the mask itself.
    strides: Vec<usize>,
    slots: SmallVec<[OnceLock<Arc<TunedTable<M>>>; 16]>,
    _lease: Lease,
}

impl<M: Magnitude> TunedDp<M> {
    /// Up to here, there is a slot for every mask.
    const DENSE_LEAVES: usize = 12;
    /// Up to this many slots take too little memory to be worth counting.
    const UNCOUNTED_SLOTS: usize = 64;

    #[inline(always)]
    pub fn new(sorted: &[Number], rules: SymmetricRules, budget: &Budget) -> Limited<Self> {
        TunedDp::of_leaves(sorted, None, Runs::of(sorted), rules.get(), budget)
    }

    /// Under any rules, and with the target as one more leaf if it is given. The table of a subset
    /// that includes the target holds what is *wanted*: the values that the other cards would have
    /// to make.
    pub fn of(position: &Position, target: Option<&Number>, budget: &Budget) -> Limited<Self> {
        let cards = position.numbers();
        let rules = position.rules();
        // In order, what is wanted depends on where a card stands, even among equal cards.
        let is_placed = rules.is_in_order() && target.is_some();
        let runs = Runs::new(cards.len(), |place| !is_placed && position.repeats(place));
        let mut tables = TunedDp::of_leaves(cards, target, runs, rules, budget)?;
        tables.position = (!rules.is_symmetric()).then(|| Box::new(position.clone()));
        Ok(tables)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn of_leaves(
        cards: &[Number],
        target: Option<&Number>,
        runs: Runs,
        rules: Rules,
        budget: &Budget,
    ) -> Limited<Self> {
        let leaves: Cards = cards.iter().chain(target).cloned().collect();
        if leaves.len() > Mask::BITS as usize {
            return Err(Limit::Cards);
        }
        let (strides, slots) = match leaves.len() {
            dense if dense <= Self::DENSE_LEAVES => (Vec::new(), 1 << dense),
            many => Self::strides(runs, many).ok_or(Limit::Memory)?,
        };
        let bytes = slots * size_of::<(OnceLock<Arc<TunedTable<M>>>, TunedTable<M>)>();
        let mut tables = TunedDp {
            target: target.map_or(0, |_| 1 << cards.len()),
            _lease: if slots > Self::UNCOUNTED_SLOTS {
                budget.lease(bytes)?
            } else {
                Lease::default()
            },
            slots: SmallVec::new(),
            leaves,
            runs,
            rules,
            filter: Filter::of(rules),
            position: None,
            strides,
        };
        tables.slots.resize_with(slots, OnceLock::new);
        Ok(tables)
    }

    /// Numbers the subsets by how many cards they take from each run, so that thirty equal cards
    /// need thirty slots and not a billion.
    fn strides(runs: Runs, leaves: usize) -> Option<(Vec<usize>, usize)> {
        let mut strides = Vec::new();
        let mut stride = 1;
        let mut slots = 1;
        for place in 0..leaves {
            if runs.starts_run(place) {
                stride = slots;
            }
            strides.push(stride);
            slots = Some(slots + stride).filter(|&slots| slots <= mask::MOST_SUBSETS)?;
        }
        Some((strides, slots))
    }

    /// A number for each subset, up to that of all the leaves.
    #[inline(always)]
    pub fn index(&self, mask: Mask) -> usize {
        match self.strides.is_empty() {
            true => mask as usize,
            false => mask::places(mask).map(|place| self.strides[place]).sum(),
        }
    }

    #[inline(always)]
    pub fn recall(&self, mask: Mask) -> Option<&Arc<TunedTable<M>>> {
        self.slots[self.index(mask)].get()
    }

    /// Keeps a table, which may be that of the same cards in another hand. If another thread was
    /// quicker, its table is the same, and stays.
    #[inline]
    pub fn remember(&self, mask: Mask, table: Arc<TunedTable<M>>) -> &Arc<TunedTable<M>> {
        self.slots[self.index(mask)].get_or_init(|| table)
    }

    /// The card that a mask of one bit stands for.
    #[inline]
    pub fn leaf(&self, mask: Mask) -> &Number {
        &self.leaves[mask.trailing_zeros() as usize]
    }

    pub fn leaves(&self) -> &[Number] {
        &self.leaves
    }

    /// The mask of all the leaves.
    #[inline]
    pub fn all(&self) -> Mask {
        mask::first(self.leaves.len())
    }

    /// The mask of all the leaves but the target.
    pub fn cards(&self) -> Mask {
        self.all() & !self.target
    }

    #[inline]
    pub fn holds_target(&self, mask: Mask) -> bool {
        mask & self.target != 0
    }

    #[inline]
    pub fn runs(&self) -> Runs {
        self.runs
    }

    #[inline]
    pub fn steps(&self) -> Steps {
        self.rules.steps()
    }

    #[inline]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    #[inline]
    pub fn filter(&self) -> &Filter<M> {
        &self.filter
    }

    #[inline]
    pub fn is_symmetric(&self) -> bool {
        self.position.is_none()
    }

    #[inline]
    pub fn position(&self) -> Option<&Position> {
        self.position.as_deref()
    }
}

impl<M: Magnitude> Drop for TunedDp<M> {
    /// Many middling tables of big numbers are as slow to free as one large table.
    #[inline]
    fn drop(&mut self) {
        if std::mem::needs_drop::<M>() {
            let numbers = self.slots.iter().flat_map(OnceLock::get).map(|table| table.len()).sum();
            platform::free_if_slow(numbers, &mut self.slots);
        }
    }
}
