//! The deduplicated values of one subset of the cards.

use std::sync::{Arc, OnceLock};

use hashbrown::HashTable;
use smallvec::SmallVec;

use super::batch::bytes_of;
use super::sorter::Sorter;
use super::{Batch, Chosen, Magnitude, Signs, Value};
use crate::error::{Limit, Limited};
use crate::game::{Domain, Number};
use crate::limits::{Budget, Lease, platform};

/// Two cards make at most this many magnitudes, and their table needs no heap.
const INLINE: usize = 5;

/// A set of values. They keep the order in which they came, so no answer depends on a hash.
pub(crate) struct TunedTable<M: Magnitude> {
    magnitudes: SmallVec<[M; INLINE]>,
    signs: SmallVec<[Signs; 16]>,
    index: Index,
    powers: OnceLock<Box<[(Number, Number)]>>,
    lease: Lease,
}

/// Whether fractions are in lowest terms. Only a table that a user is to read needs that.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Terms {
    Any,
    Lowest,
}

impl Terms {
    pub fn apply<M: Magnitude>(self, batch: &mut Batch<M>) {
        if self == Terms::Lowest {
            M::reduce_all(&mut batch.magnitudes);
        }
    }
}

enum Index {
    /// A bit for the hash of each magnitude, which spares most scans of a tiny table.
    Sketch([u64; 4]),
    /// The place of each magnitude.
    Hashed(HashTable<u32>),
    /// The magnitudes ascend, and take so many bytes.
    Sorted { bytes: usize, terms: Terms },
}

#[inline(always)]
fn sketch_bit(hash: u64) -> (usize, u64) {
    ((hash >> 62) as usize, 1 << (hash >> 56 & 63))
}

impl<M: Magnitude> TunedTable<M> {
    /// An empty table for the results of so many pairs of values.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn for_pairs(pairs: usize) -> Self {
        if pairs <= 1 {
            return TunedTable::empty(Index::Sketch([0; 4]));
        }
        /// Of the five results of a pair, up to three are new, as a rule.
        const NEW_PER_PAIR: usize = 3;
        /// More room for the smallest tables, where nearly every result is new.
        const SPARE: usize = 20;
        /// Under a cap, countless pairs may make few values.
        const MOST_ROOM: usize = 1 << 16;
        let room = (NEW_PER_PAIR * pairs + SPARE).min(MOST_ROOM);
        let mut table = TunedTable::empty(Index::Hashed(HashTable::with_capacity(room)));
        table.magnitudes.reserve_exact(room);
        table.signs.reserve_exact(room);
        table
    }

    /// An empty table that is filled by [`TunedTable::append`].
    pub fn ascending(terms: Terms) -> Self {
        TunedTable::empty(Index::Sorted { bytes: 0, terms })
    }

    #[inline(always)]
    fn empty(index: Index) -> Self {
        let magnitudes = SmallVec::new();
        let signs = SmallVec::new();
        TunedTable { magnitudes, signs, index, powers: OnceLock::new(), lease: Lease::default() }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.magnitudes.len()
    }

    pub fn bytes(&self) -> usize {
        bytes_of(&self.magnitudes)
    }

    #[inline]
    pub fn magnitudes(&self) -> &[M] {
        &self.magnitudes
    }

    #[inline]
    pub fn signs(&self) -> &[Signs] {
        &self.signs
    }

    #[inline]
    pub fn get(&self, place: usize) -> Value<M> {
        Value { magnitude: self.magnitudes[place].clone(), signs: self.signs[place] }
    }

    #[inline(always)]
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Value<M>> + ExactSizeIterator + Clone {
        let entries = self.magnitudes.iter().zip(&self.signs);
        entries.map(|(magnitude, &signs)| Value { magnitude: magnitude.clone(), signs })
    }

    /// Each value with each of its signs.
    pub fn numbers(&self) -> impl Iterator<Item = Number> {
        self.iter().flat_map(|value| value.numbers())
    }

    pub fn contains(&self, number: &Number) -> bool {
        self.signs_of(&number.abs()).meets(Signs::of(number))
    }

    /// The base and the exponent of each way in which a value is a power. See [`Number::as_powers`].
    /// A table serves one set of rules, so the domain is always the same.
    pub fn powers(&self, domain: Domain) -> &[(Number, Number)] {
        let as_powers = |number: Number| number.as_powers(domain).collect::<Vec<_>>();
        self.powers.get_or_init(|| self.numbers().flat_map(as_powers).collect())
    }

    /// The signs with which the table holds a magnitude.
    #[inline(always)]
    pub fn signs_of(&self, magnitude: &impl Magnitude) -> Signs {
        let Some(magnitude) = &magnitude.to::<M>() else { return Signs::NONE };
        if let Index::Sketch(bits) = &self.index {
            let (word, bit) = sketch_bit(magnitude.hash());
            if bits[word] & bit == 0 {
                return Signs::NONE;
            }
        }
        self.place_of(magnitude).map_or(Signs::NONE, |place| self.signs[place])
    }

    #[inline]
    fn place_of(&self, magnitude: &M) -> Option<usize> {
        let held = self.magnitudes();
        match &self.index {
            Index::Sketch(_) => held.iter().position(|known| known == magnitude),
            Index::Hashed(places) => places
                .find(magnitude.hash(), |&place| held[place as usize] == *magnitude)
                .map(|&place| place as usize),
            Index::Sorted { .. } => held.binary_search(magnitude).ok(),
        }
    }

    /// Adds a value. The hash only finds candidates; exact equality decides what is a repeat.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn insert(&mut self, Value { magnitude, signs }: Value<M>) {
        let held = self.magnitudes.as_slice();
        let hash = magnitude.hash();
        let known = match &mut self.index {
            Index::Sketch(bits) => {
                let (word, bit) = sketch_bit(hash);
                let suspect = bits[word] & bit != 0;
                bits[word] |= bit;
                suspect.then(|| held.iter().position(|known| *known == magnitude)).flatten()
            }
            Index::Hashed(places) => {
                let is_equal = |&place: &u32| held[place as usize] == magnitude;
                // `entry` would do both at once, but the compiler does not inline it.
                let known = places.find(hash, is_equal).map(|&place| place as usize);
                if known.is_none() {
                    places.insert_unique(hash, held.len() as u32, |&place| {
                        held[place as usize].hash()
                    });
                }
                known
            }
            Index::Sorted { .. } => unreachable!("a sorted table grows by `append`"),
        };
        match known {
            Some(place) => self.signs[place] = self.signs[place] | signs,
            None => {
                self.magnitudes.push(magnitude);
                self.signs.push(signs);
            }
        }
    }

    /// [`insert`](TunedTable::insert) for numbers that may come by the million, whatever the pairs were.
    pub fn insert_number(&mut self, number: &Number, budget: &Budget) -> Limited<()> {
        self.insert(Value::of(number));
        match self.len() {
            // The values and their index may both double.
            len @ 1024.. if len.is_power_of_two() => {
                let bytes = 4 * self.bytes();
                budget.resize(&mut self.lease, bytes)
            }
            _ => Ok(()),
        }
    }

    /// Ends the insertions: gives back spare room, and counts the rest against the budget.
    #[inline]
    pub fn seal(&mut self, budget: &Budget) -> Limited<()> {
        let Index::Hashed(places) = &self.index else { return Ok(()) };
        self.magnitudes.shrink_to_fit();
        self.signs.shrink_to_fit();
        let bytes = places.allocation_size() + bytes_of(&self.magnitudes);
        budget.resize(&mut self.lease, bytes)
    }

    /// Adds ascending magnitudes that are all above those of this sorted table, and in its terms.
    pub fn append(&mut self, batch: &Batch<M>, budget: &Budget) -> Limited<()> {
        let Index::Sorted { bytes, .. } = &mut self.index else { unreachable!("it is sorted") };
        *bytes += batch.bytes();
        // Spare capacity is never touched, so it takes address space but no memory.
        budget.resize(&mut self.lease, *bytes)?;
        self.magnitudes.try_reserve(batch.len()).map_err(|_| Limit::Memory)?;
        self.signs.try_reserve(batch.len()).map_err(|_| Limit::Memory)?;
        self.magnitudes.extend(batch.magnitudes.iter().cloned());
        self.signs.extend_from_slice(&batch.signs);
        Ok(())
    }

    pub fn is_reduced(&self) -> bool {
        matches!(self.index, Index::Sorted { terms: Terms::Lowest, .. })
    }

    /// The values of a sorted table whose signs pass a test.
    pub fn those(&self, passes: impl Fn(Signs) -> bool, budget: &Budget) -> Limited<Self> {
        let mut table = TunedTable::ascending(Terms::Any);
        let mut batch = Batch::new();
        let magnitudes = self.magnitudes.chunks(Chosen::MOST);
        for (magnitudes, signs) in magnitudes.zip(self.signs.chunks(Chosen::MOST)) {
            let chosen = Chosen::among(signs, &passes);
            batch.magnitudes.extend(chosen.ascending().map(|place| magnitudes[place].clone()));
            batch.signs.extend(chosen.ascending().map(|place| signs[place]));
            if batch.len() >= M::PILE_SIZE {
                table.append(&batch, budget)?;
                batch.truncate(0);
            }
        }
        table.append(&batch, budget)?;
        Ok(table)
    }

    /// This table if it is sorted, and otherwise a sorted copy.
    pub fn sorted(self: &Arc<Self>, budget: &Budget) -> Limited<Arc<Self>> {
        self.sorted_in(Terms::Any, budget)
    }

    /// The same, where a copy is in these terms.
    pub fn sorted_in(self: &Arc<Self>, terms: Terms, budget: &Budget) -> Limited<Arc<Self>> {
        if let Index::Sorted { .. } = self.index {
            return Ok(self.clone());
        }
        Ok(TunedTable::sorted_from(&Vec::from_iter(self.iter()), terms, budget)?.into())
    }

    /// The sorted table of some values, which may repeat.
    pub fn sorted_from(values: &[Value<M>], terms: Terms, budget: &Budget) -> Limited<Self> {
        let _lease = budget.lease(2 * size_of_val(values))?;
        let mut batch = Batch::new();
        Sorter::default().append_distinct(values, &mut batch, budget)?;
        terms.apply(&mut batch);
        let mut table = TunedTable::ascending(terms);
        table.append(&batch, budget)?;
        Ok(table)
    }
}

impl<M: Magnitude> Drop for TunedTable<M> {
    #[inline]
    fn drop(&mut self) {
        if std::mem::needs_drop::<M>() {
            platform::free_if_slow(self.len(), &mut self.magnitudes);
        }
    }
}
