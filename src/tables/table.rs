//! The deduplicated values of one subset of the cards.

use std::sync::{Arc, OnceLock};

use hashbrown::HashTable;
use smallvec::SmallVec;

use super::sorter::Sorter;
use super::{Magnitude, Signs, Value, places_where};
use crate::error::{Limit, Limited};
use crate::game::Number;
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

enum Index {
    /// A bit for the hash of each magnitude, which spares most scans of a tiny table.
    Sketch([u64; 4]),
    /// The place of each magnitude.
    Hashed(HashTable<u32>),
    /// The magnitudes ascend; the field counts their bytes on the heap.
    Sorted(usize),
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
    pub fn ascending() -> Self {
        TunedTable::empty(Index::Sorted(0))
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
        bytes_of(self.magnitudes.iter())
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
    pub fn powers(&self) -> &[(Number, Number)] {
        let as_powers = |number: Number| number.as_powers().collect::<Vec<_>>();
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
            Index::Sorted(_) => held.binary_search(magnitude).ok(),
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
            Index::Sorted(_) => unreachable!("a sorted table grows by `append`"),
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
        let bytes = places.allocation_size() + bytes_of(self.magnitudes.iter());
        budget.resize(&mut self.lease, bytes)
    }

    /// Adds ascending magnitudes that are all above those of this sorted table.
    pub fn append<'m>(
        &mut self,
        (magnitudes, signs): (impl ExactSizeIterator<Item = &'m M> + Clone, &[Signs]),
        budget: &Budget,
    ) -> Limited<()> {
        let Index::Sorted(bytes) = &mut self.index else { unreachable!("the table is sorted") };
        *bytes += bytes_of(magnitudes.clone());
        // Spare capacity is never touched, so it takes address space but no memory.
        budget.resize(&mut self.lease, *bytes)?;
        self.magnitudes.try_reserve(magnitudes.len()).map_err(|_| Limit::Memory)?;
        self.signs.try_reserve(signs.len()).map_err(|_| Limit::Memory)?;
        self.magnitudes.extend(magnitudes.cloned());
        self.signs.extend_from_slice(signs);
        Ok(())
    }

    /// Empties a sorted table, and keeps its room for the next values.
    pub fn clear(&mut self) {
        self.magnitudes.clear();
        self.signs.clear();
        self.index = Index::Sorted(0);
    }

    /// Puts every magnitude in lowest terms.
    pub fn reduce(&mut self) {
        M::reduce_all(&mut self.magnitudes);
    }

    /// The values of a sorted table that can play a role.
    pub fn in_role(&self, role: Signs, budget: &Budget) -> Limited<TunedTable<M>> {
        let mut table = TunedTable::ascending();
        let magnitudes = self.magnitudes();
        let signs = self.signs();
        let places = places_where(0..signs.len(), |place| signs[place].plays(role));
        let places = places.iter().map(|&place| place as usize);
        let signs: Vec<_> = places.clone().map(|place| signs[place]).collect();
        table.append((places.map(|place| &magnitudes[place]), &signs), budget)?;
        Ok(table)
    }

    /// This table if it is sorted, and otherwise a sorted copy.
    pub fn sorted(self: &Arc<Self>, budget: &Budget) -> Limited<Arc<Self>> {
        if let Index::Sorted(_) = self.index {
            return Ok(self.clone());
        }
        let mut sorter = Sorter::new();
        let mut table = TunedTable::ascending();
        self.iter().for_each(|value| sorter.push(value));
        table.append(sorter.distinct(budget)?, budget)?;
        Ok(table.into())
    }
}

fn bytes_of<'m, M: Magnitude>(magnitudes: impl ExactSizeIterator<Item = &'m M>) -> usize {
    let inline = magnitudes.len() * (size_of::<M>() + 1);
    if std::mem::needs_drop::<M>() {
        inline + magnitudes.map(M::heap_bytes).sum::<usize>()
    } else {
        inline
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
