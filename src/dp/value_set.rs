//! Collects the results of a subset, drops the repeats, and sorts what is left.
//!
//! One hash set of millions would miss the processor's cache on every insertion. So results wait
//! in *bins* by their rough size, such as from 24 to 25, and one small hash set drops the repeats
//! of one bin after another. Floats choose the bin and do most of the sorting. Exact comparisons
//! decide what is a repeat, and the order of values that share a float.

use std::hash::BuildHasher;
use std::mem::take;

use hashbrown::hash_table::Entry::{Occupied, Vacant};
use hashbrown::{DefaultHashBuilder, HashTable};
use ordered_float::OrderedFloat;

use super::table::{BYTES_WHEN_EMPTY, Entry, Table};
use crate::error::Limited;
use crate::game::Number;
use crate::limits::{Budget, Lease, platform};

/// A bin is chosen by the sign, the exponent and the first four binary digits of an `f32`.
const BIN_BITS: u32 = 13;
/// Fewer results than this fit the cache together, and need no bins.
const FEW: usize = 1 << 14;
/// From this many results, repeats are dropped on the way and not only at the end.
const MANY: usize = 1 << 24;
/// The results of at most this many pairs go to their bins together.
const PAIRS_PER_ROUND: usize = 256;

/// A table in the making, which counts its work and its memory against a budget.
pub(crate) struct ValueSet<'b, V: Entry = Number> {
    /// The latest results, which are in no bin yet.
    fresh: Vec<V>,
    bins: Vec<Vec<V>>,
    /// What is in the bins, repeats included.
    binned: Amount,
    /// How many values there were when the repeats were last dropped.
    distinct: usize,
    pairs: usize,
    budget: &'b Budget<'b>,
    lease: Lease,
}

#[derive(Default)]
struct Amount {
    values: usize,
    bytes: usize,
}

impl Amount {
    fn add(&mut self, values: &[impl Entry]) {
        self.values += values.len();
        self.bytes += size_of_val(values)
            + values.iter().map(|value| value.value().0.heap_bytes()).sum::<usize>();
    }
}

impl<'b, V: Entry> ValueSet<'b, V> {
    pub fn new(budget: &'b Budget) -> Self {
        let (fresh, bins, lease) = Default::default();
        ValueSet { fresh, bins, binned: Amount::default(), distinct: 0, pairs: 0, budget, lease }
    }

    /// Adds a value that no pair has made.
    pub fn add(&mut self, value: V) -> Limited<()> {
        self.fresh.push(value);
        self.budget.spend_on_chores(1)?;
        if self.fresh.len() >= FEW { self.end_round() } else { Ok(()) }
    }

    /// Adds the result of a step, if it has one.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn insert(&mut self, result: Option<V>) {
        if let Some(value) = result {
            self.fresh.push(value);
        }
    }

    /// Counts one pair of values as work. Now and then it bins the results and checks the limits.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn end_pair(&mut self) -> Limited<()> {
        self.pairs += 1;
        let is_due = self.pairs >= PAIRS_PER_ROUND.min(self.budget.pairs_per_check());
        if is_due { self.end_round() } else { Ok(()) }
    }

    pub fn into_table(mut self) -> Limited<Table<V>> {
        self.budget.spend(self.pairs)?;
        if self.bins.is_empty() {
            self.bins = vec![take(&mut self.fresh)];
        } else {
            self.fill_bins();
        }
        self.drop_repeats()?;

        // The bins are freed one by one, but the allocator may not hand their memory on.
        let copy = self.binned.values * size_of::<V>();
        self.budget.resize(&mut self.lease, self.binned.bytes + copy)?;
        let mut values = Vec::with_capacity(self.binned.values);
        for bin in self.bins.iter_mut().filter(|bin| !bin.is_empty()) {
            values.extend(ascending(take(bin), self.budget)?);
        }
        self.budget.resize(&mut self.lease, self.binned.bytes + BYTES_WHEN_EMPTY)?;
        Ok(Table::new(values, take(&mut self.lease)))
    }

    #[inline(never)]
    fn end_round(&mut self) -> Limited<()> {
        self.budget.spend(take(&mut self.pairs))?;
        if self.bins.is_empty() && self.fresh.len() < FEW {
            return Ok(());
        }
        self.fill_bins();
        let has_doubled = self.binned.values >= 2 * self.distinct;
        if has_doubled && (self.binned.values >= MANY || self.budget.is_short_of_memory()) {
            self.drop_repeats()?;
        }
        // A growing vector is a third empty, on average.
        self.budget.resize(&mut self.lease, self.binned.bytes * 3 / 2)
    }

    fn fill_bins(&mut self) {
        self.bins.resize(1 << BIN_BITS, Vec::new());
        self.binned.add(&self.fresh);
        // Each float costs a division. In a loop of their own, the processor does several at once.
        let places: Vec<usize> = self.fresh.iter().map(|value| bin_of(value.value().0)).collect();
        for (value, place) in self.fresh.drain(..).zip(places) {
            self.bins[place].push(value);
        }
    }

    fn drop_repeats(&mut self) -> Limited<()> {
        let is_large = self.bins.len() > 1;
        let hasher = DefaultHashBuilder::default();
        let hash = |entry: &V| hasher.hash_one(entry.value().0);
        let mut kept = Amount::default();
        let mut lease = Lease::default();
        for bin in self.bins.iter_mut().filter(|bin| !bin.is_empty()) {
            // A set that had grown for a large bin would spread a small one beyond the cache.
            let mut seen = HashTable::with_capacity(bin.len().min(4 * FEW));
            let mut values = take(bin).into_iter();
            while values.len() > 0 {
                for new in values.by_ref().take(FEW) {
                    match seen.entry(hash(&new), |known: &V| known.value() == new.value(), hash) {
                        Occupied(known) => known.into_mut().absorb(new),
                        Vacant(room) => _ = room.insert(new),
                    }
                }
                if is_large {
                    // The set may double before the next look.
                    self.budget.resize(&mut lease, 3 * seen.allocation_size())?;
                    self.budget.check()?;
                }
            }
            bin.extend(seen);
            kept.add(bin);
        }
        self.distinct = kept.values;
        self.binned = kept;
        Ok(())
    }
}

impl<V: Entry> Drop for ValueSet<'_, V> {
    fn drop(&mut self) {
        platform::free_if_slow(self.bins.iter().map(Vec::len).sum(), &mut self.bins);
    }
}

/// A larger value never gets an earlier bin, so sorting each bin sorts them all.
#[inline(always)]
fn bin_of(value: &Number) -> usize {
    let bits = (value.to_f64() as f32).abs().to_bits();
    let middle = 1 << (BIN_BITS - 1);
    let from_middle = (bits >> (u32::BITS - BIN_BITS)) as usize;
    if value.is_negative() { middle - 1 - from_middle } else { middle + from_middle }
}

fn ascending<V: Entry>(values: Vec<V>, budget: &Budget) -> Limited<impl Iterator<Item = V>> {
    let _lease = budget.lease(values.len() * size_of::<(f64, V)>())?;
    let keyed = values.into_iter().map(|value| (OrderedFloat(value.value().0.to_f64()), value));
    let mut keyed: Vec<_> = keyed.collect();
    budget.sort(&mut keyed, &|a, b| a.0.cmp(&b.0))?;
    for tie in keyed.chunk_by_mut(|a, b| a.0 == b.0).filter(|tie| tie.len() > 1) {
        budget.sort(tie, &|a, b| a.1.value().cmp(&b.1.value()))?;
    }
    Ok(keyed.into_iter().map(|(_, value)| value))
}
