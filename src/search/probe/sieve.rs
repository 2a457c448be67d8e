//! The probe's inner loop: which pairs of fingerprints may combine into a value of one table?

use std::ops::Range;

use fearless_simd::{Level, dispatch};
use smallvec::SmallVec;

use super::fingerprint::Fingerprints;
use super::prime::{Factor, Prime};
use super::relation::Relation;
use crate::error::Limited;
use crate::limits::{Budget, Lease};

/// How many values of a row are combined before their results are looked up.
const BLOCK: usize = 256;
/// The few that pass are looked for so many at a time.
const GROUP: usize = 16;
/// Enough room in the filter that nearly all of its bits stay clear.
const WORDS_PER_PRINT: usize = 4;
/// A filter of over 2 MB loses more to cache misses than it gains by turning lookups away.
const MOST_WORDS: usize = 1 << 19;

const END_OF_CHAIN: u32 = u32::MAX;

/// The fingerprints of one table, arranged for lookups.
///
/// It holds the inverses too, so that looking up `b / a` finds `a / b` as well, and the six
/// operations cost four lookups.
pub(super) struct Sieve {
    prime: Prime,
    /// Each fingerprint sets up to three bits in one word. This turns away nearly all lookups.
    filter: Vec<u32>,
    /// The fingerprints of the values and then of their inverses, each with the entry before it in
    /// its chain. Few lookups come this far, so chains, which are the quickest to build, will do.
    entries: Vec<(u32, u32)>,
    /// The last entry of each chain.
    chains: Vec<u32>,
    lease: Lease,
}

impl Default for Sieve {
    fn default() -> Sieve {
        let (filter, entries, chains, lease) = Default::default();
        Sieve { prime: Prime::FIRST, filter, entries, chains, lease }
    }
}

/// The low bits of a fingerprint choose a word of the filter, and its high bits these three bits.
#[inline(always)]
fn bits_of(fingerprint: u32) -> u32 {
    1 << (fingerprint >> 27) | 1 << (fingerprint >> 23 & 31) | 1 << (fingerprint >> 19 & 31)
}

/// Small integers have small residues. A fixed odd factor spreads them over the high bits, and
/// swapping the bytes brings those to where the filter reads.
#[inline(always)]
fn spread(prime: Prime, residue: u32) -> u32 {
    prime.unsigned(residue).wrapping_mul(0x9E37_79B1).swap_bytes()
}

impl Sieve {
    /// Entries are numbered in 32 bits.
    pub const MOST_VALUES: usize = (END_OF_CHAIN / 2) as usize;

    /// Makes it the sieve of other values.
    pub fn fill(
        &mut self,
        residues: &[u32],
        inverses: &[u32],
        prime: Prime,
        budget: &Budget,
    ) -> Limited<()> {
        let Sieve { filter, entries, chains, lease, .. } = self;
        let count = 2 * residues.len();
        let words = (WORDS_PER_PRINT * count).next_power_of_two().min(MOST_WORDS);
        let ends = (count / 2).next_power_of_two();
        let room = words.max(filter.capacity())
            + ends.max(chains.capacity())
            + 2 * count.max(entries.capacity());
        budget.resize(lease, room * size_of::<u32>())?;
        empty(filter, words).resize(words, 0);
        empty(chains, ends).resize(ends, END_OF_CHAIN);
        let filter = filter.as_mut_slice();
        let chains = chains.as_mut_slice();
        let entry = |(&residue, entry): (&u32, u32)| {
            let print = spread(prime, residue);
            let last = chains.len() - 1;
            filter[print as usize & (words - 1)] |= bits_of(print);
            (print, std::mem::replace(&mut chains[print as usize & last], entry))
        };
        empty(entries, count).extend(residues.iter().chain(inverses).zip(0..).map(entry));
        self.prime = prime;
        Ok(())
    }

    /// The places of the values that have a fingerprint, or whose inverses do.
    fn places_of(&self, print: u32, places: &mut SmallVec<[usize; 8]>) {
        let mut entry = self.chains[print as usize & (self.chains.len() - 1)] as usize;
        while let Some(&(held, before)) = self.entries.get(entry) {
            if held == print {
                places.push(entry % (self.entries.len() / 2));
            }
            entry = before as usize;
        }
    }

    /// Offers `confirm` the places of every value in some rows of `a`, value of `b` and value of
    /// the sieve's table that may meet in a relation, in ascending order, until it accepts some.
    pub fn sift<T>(
        &self,
        level: Level,
        relation: Relation,
        (a, rows): (&Fingerprints, Range<usize>),
        b: &Fingerprints,
        mut confirm: impl FnMut([usize; 3]) -> Option<T>,
    ) -> Option<T> {
        let mut lanes = Lanes { prints: [[0; BLOCK]; 2], words: [[0; BLOCK]; 2], hits: [0; BLOCK] };
        for i in rows {
            let row = match relation {
                Relation::Sum => Row::Term(a.residues[i]),
                Relation::Product => Row::Factor(a.factors(i, self.prime)),
            };
            for (block, start) in b.residues.chunks(BLOCK).zip((0..).step_by(BLOCK)) {
                if !dispatch!(level, _ => self.filter_block(&row, block, &mut lanes)) {
                    continue;
                }
                let groups = lanes.hits[..block.len()].chunks(GROUP).zip((0..).step_by(GROUP));
                let groups =
                    groups.filter(|(hits, _)| hits.iter().fold(0, |any, hit| any | hit) != 0);
                let hits = groups.flat_map(|(hits, first)| hits.iter().zip(first..));
                for (&passed, j) in hits.filter(|(passed, _)| **passed != 0) {
                    let mut places = SmallVec::new();
                    for op in (0..2).filter(|op| passed >> op & 1 == 1) {
                        self.places_of(lanes.prints[op][j], &mut places);
                    }
                    places.sort_unstable();
                    let offer = |&k: &usize| confirm([a.place(i), b.place(start + j), k]);
                    if let Some(found) = places.iter().find_map(offer) {
                        return Some(found);
                    }
                }
            }
        }
        None
    }

    /// Marks the values of a block that pass the filter, and says whether there are any.
    ///
    /// These plain loops are compiled once for each instruction set, and become vector code.
    #[inline(always)]
    fn filter_block(&self, row: &Row, block: &[u32], lanes: &mut Lanes) -> bool {
        let prime = self.prime;
        let len = block.len().min(BLOCK);
        let [first, second] = &mut lanes.prints;
        match row {
            Row::Term(x) => {
                for j in 0..len {
                    first[j] = spread(prime, prime.reduce(x.wrapping_add(block[j])));
                    second[j] = spread(prime, x.abs_diff(block[j]));
                }
            }
            Row::Factor([times_x, over_x]) => {
                for j in 0..len {
                    first[j] = spread(prime, times_x.apply(block[j], prime));
                    second[j] = spread(prime, over_x.apply(block[j], prime));
                }
            }
        }

        let last = self.filter.len() - 1;
        let filter = &self.filter[..=last];
        for j in 0..len {
            lanes.words[0][j] = filter[lanes.prints[0][j] as usize & last];
            lanes.words[1][j] = filter[lanes.prints[1][j] as usize & last];
        }

        let mut any = 0;
        for j in 0..len {
            let passes =
                |op: usize| u32::from(bits_of(lanes.prints[op][j]) & !lanes.words[op][j] == 0);
            lanes.hits[j] = passes(0) | passes(1) << 1;
            any |= lanes.hits[j];
        }
        any != 0
    }
}

/// Empties a vector, and gives it room for so many items but no more than it needs.
fn empty<T>(items: &mut Vec<T>, room: usize) -> &mut Vec<T> {
    items.clear();
    items.reserve_exact(room);
    items
}

/// Scratch space for one block: two results for each value, their filter words, and verdicts.
struct Lanes {
    prints: [[u32; BLOCK]; 2],
    words: [[u32; BLOCK]; 2],
    hits: [u32; BLOCK],
}

/// One value, made ready to be combined with many.
enum Row {
    Term(u32),
    /// The value and its inverse.
    Factor([Factor; 2]),
}
