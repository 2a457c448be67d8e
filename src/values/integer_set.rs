//! A set of integers that threads share: the signs of each small magnitude, and a map for the rest.

use std::sync::Mutex;
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use hashbrown::HashMap;

use super::Listed;
use crate::error::Limited;
use crate::limits::{Budget, Lease, lock};
use crate::tables::{Magnitude, Signs, Value};

pub(super) struct IntegerSet {
    small: Vec<AtomicU8>,
    large: Mutex<Large>,
}

#[derive(Default)]
struct Large {
    signs: HashMap<u64, u8>,
    lease: Lease,
}

impl IntegerSet {
    /// For the integers up to `height` that so many cards make.
    pub fn new(height: u64, cards: usize, budget: &Budget) -> Limited<IntegerSet> {
        /// Each card multiplies the number of integers by about two to this power.
        const BITS_PER_CARD: usize = 3;
        const MOST_BITS: usize = 25;
        let len = height.min(1 << (BITS_PER_CARD * (cards - 1)).min(MOST_BITS)) as usize;
        let large = Large { lease: budget.lease(len)?, ..Large::default() };
        Ok(IntegerSet {
            small: std::iter::repeat_with(AtomicU8::default).take(len).collect(),
            large: large.into(),
        })
    }

    /// Whether a magnitude is known to be there with all these signs.
    #[inline(always)]
    pub fn has(&self, magnitude: u64, signs: Signs) -> bool {
        self.small(magnitude).is_some_and(|held| signs.bits() & !held.load(Relaxed) == 0)
    }

    /// Adds a value if it is an integer.
    pub fn add<M: Magnitude>(&self, value: &Value<M>) {
        if let Some(magnitude) = value.magnitude.to_u64() {
            self.insert(magnitude, value.signs);
        }
    }

    pub fn add_integer(&self, integer: i64) {
        self.insert(integer.unsigned_abs(), if integer < 0 { Signs::MINUS } else { Signs::PLUS });
    }

    /// Counts what was added against the budget, with room for the map to double or be sorted.
    pub fn charge(&self, budget: &Budget) -> Limited<()> {
        let Large { signs, lease } = &mut *lock(&self.large);
        budget.resize(lease, self.small.len() + 2 * signs.allocation_size())
    }

    pub fn into_sorted(self, budget: &Budget) -> Limited<Listed> {
        self.charge(budget)?;
        let mut large = Vec::from_iter(std::mem::take(&mut lock(&self.large).signs));
        budget.sort(&mut large, &Ord::cmp)?;
        let small =
            self.small.iter().enumerate().map(|(size, signs)| (size as u64, signs.load(Relaxed)));
        let with = |sign: Signs| {
            let held = small.clone().chain(large.iter().copied());
            held.filter(move |(_, signs)| signs & sign.bits() != 0).map(|(size, _)| size as i64)
        };
        let negatives = with(Signs::MINUS).rev().filter(|&size| size != 0).map(|size| -size);
        Listed::collect(negatives.chain(with(Signs::PLUS)), budget)
    }

    fn insert(&self, magnitude: u64, signs: Signs) {
        let signs = if magnitude == 0 { Signs::BOTH } else { signs };
        match self.small(magnitude) {
            Some(_) if self.has(magnitude, signs) => {}
            Some(held) => drop(held.fetch_or(signs.bits(), Relaxed)),
            None => *lock(&self.large).signs.entry(magnitude).or_default() |= signs.bits(),
        }
    }

    #[inline(always)]
    fn small(&self, magnitude: u64) -> Option<&AtomicU8> {
        self.small.get(usize::try_from(magnitude).ok()?)
    }
}
