//! A set of surds, each with the fewest glyphs that it takes.

use std::hash::BuildHasher;
use std::sync::OnceLock;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::algebra::Algebra;
use super::fingerprint::{Fingerprint, Fingerprints};
use crate::error::Limited;
use crate::game::{Domain, Number, Surd};
use crate::limits::{Budget, Lease, platform};

pub(super) struct Entry {
    pub value: Surd,
    pub glyphs: u8,
}

/// Its entries are in the order in which they came, so that no answer depends on a hash.
pub(super) struct SurdTable {
    domain: Domain,
    entries: Vec<Entry>,
    /// The place of each entry, and a part of its hash for when the index grows.
    index: HashTable<(u32, u32)>,
    fingerprints: OnceLock<Fingerprints>,
    lease: Lease,
}

impl SurdTable {
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn get(&self, value: &Surd) -> Option<&Entry> {
        self.place_of(value, hash_of(value)).map(|place| &self.entries[place])
    }

    pub fn entry_of(&self, fingerprint: &Fingerprint) -> &Entry {
        &self.entries[fingerprint.place as usize]
    }

    /// Its entries for 0, 1 and -1.
    pub fn units(&self) -> impl Iterator<Item = &Entry> {
        Number::UNITS.into_iter().filter_map(|unit| self.get(&unit.into()))
    }

    pub fn fingerprints(&self) -> &Fingerprints {
        self.fingerprints.get_or_init(|| {
            Fingerprints::of(
                self.entries.iter().map(|entry| (&entry.value, entry.glyphs)),
                self.domain,
            )
        })
    }

    fn place_of(&self, value: &Surd, hash: u32) -> Option<usize> {
        let is_it = |&(place, known_hash): &(u32, u32)| {
            known_hash == hash && self.entries[place as usize].value == *value
        };
        self.index.find(spread(hash), is_it).map(|&(place, _)| place as usize)
    }
}

impl Drop for SurdTable {
    fn drop(&mut self) {
        platform::free_if_slow(self.entries.len(), &mut self.entries);
    }
}

fn hash_of(value: &Surd) -> u32 {
    FixedState::default().hash_one(value) as u32
}

fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

/// Which way unary steps lead on from the values of a table.
#[derive(Clone, Copy)]
pub(super) enum Closure {
    /// Nowhere, in a table of leaves.
    None,
    /// To their results, in a table of what some cards make.
    Forwards,
    /// To their operands, in a table of what is wanted of some cards. They can reach this height.
    Backwards(f32),
}

/// A table in the making, which stays closed under the unary steps.
pub(super) struct Filler<'f> {
    table: SurdTable,
    algebra: &'f Algebra,
    closure: Closure,
    heap_bytes: usize,
    pairs: usize,
    budget: &'f Budget<'f>,
}

impl<'f> Filler<'f> {
    pub fn new(algebra: &'f Algebra, closure: Closure, budget: &'f Budget) -> Self {
        let table = SurdTable {
            domain: algebra.rules.domain,
            entries: Vec::new(),
            index: HashTable::new(),
            fingerprints: OnceLock::new(),
            lease: Lease::default(),
        };
        Filler { table, algebra, closure, heap_bytes: 0, pairs: 0, budget }
    }

    /// The table of one value and where unary steps lead from it.
    pub fn closed(
        value: Surd,
        algebra: &'f Algebra,
        closure: Closure,
        budget: &'f Budget,
    ) -> Limited<SurdTable> {
        let mut filler = Filler::new(algebra, closure, budget);
        filler.add(value, 0);
        filler.finish()
    }

    /// Goes on only from a value that is new or has fewer glyphs than before. So cycles such as
    /// `--4` and `2!` end.
    pub fn add(&mut self, value: Surd, glyphs: u8) {
        let algebra = self.algebra;
        let table = &mut self.table;
        let is_too_high = matches!(self.closure, Closure::Backwards(most)
            if (value.radicand().longer_bits() - 1) as f32 > most * f32::from(1u16 << value.roots()));
        if glyphs > algebra.scope.glyphs || is_too_high || !algebra.scope.holds(&value) {
            return;
        }
        let hash = hash_of(&value);
        match table.place_of(&value, hash) {
            Some(place) if table.entries[place].glyphs <= glyphs => return,
            Some(place) => table.entries[place].glyphs = glyphs,
            None => {
                let place = table.entries.len() as u32;
                table.index.insert_unique(spread(hash), (place, hash), |&(_, hash)| spread(hash));
                table.entries.push(Entry { value: value.clone(), glyphs });
                self.heap_bytes += value.radicand().heap_bytes();
            }
        }
        let closure = self.closure;
        let mut add = |next| self.add(next, glyphs.saturating_add(1));
        match closure {
            Closure::None => {}
            Closure::Forwards => algebra.unary_results(&value, &mut add),
            Closure::Backwards(_) => algebra.unary_operands(&value, &mut add),
        }
    }

    /// Counts the work on one pair of values, and now and then checks the limits.
    pub fn end_pair(&mut self) -> Limited<()> {
        const PAIRS_PER_CHECK: usize = 64;
        self.pairs += 1;
        if self.pairs.is_multiple_of(PAIRS_PER_CHECK) {
            self.charge(PAIRS_PER_CHECK)
        } else {
            Ok(())
        }
    }

    pub fn finish(mut self) -> Limited<SurdTable> {
        self.charge(1)?;
        Ok(self.table)
    }

    fn charge(&mut self, pairs: usize) -> Limited<()> {
        /// The entry, its fingerprint, and its room in the index and the filters, each with some to spare.
        const BYTES_PER_ENTRY: usize = 150;
        self.budget.spend(pairs)?;
        let bytes = BYTES_PER_ENTRY * self.table.len() + self.heap_bytes;
        self.budget.resize(&mut self.table.lease, bytes)
    }
}
