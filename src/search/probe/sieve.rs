//! The probe's inner loop: which pairs of fingerprints may combine into a value of one table?

use fearless_simd::{Level, dispatch};
use smallvec::SmallVec;

use super::fingerprint::{Fingerprints, Prime};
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
    /// Each fingerprint sets two bits in one word. This turns away 999 lookups in 1,000.
    filter: Vec<u32>,
    /// The fingerprints of the values and then of their inverses, each with the entry before it in
    /// its chain. Few lookups come this far, so chains, which are the quickest to build, will do.
    entries: Vec<(u32, u32)>,
    /// The last entry of each chain.
    chains: Vec<u32>,
    _lease: Lease,
}

/// The low bits of a fingerprint choose a word of the filter, and its high bits these two bits.
#[inline(always)]
fn bits_of(fingerprint: u32) -> u32 {
    1 << (fingerprint >> 27) | 1 << (fingerprint >> 19 & 31)
}

/// Small integers have small residues. A fixed odd factor spreads them over the high bits, and
/// swapping the bytes brings those to where the filter reads.
#[inline(always)]
fn spread(prime: Prime, residue: u32) -> u32 {
    prime.unsigned(residue).wrapping_mul(0x9E37_79B1).swap_bytes()
}

impl Sieve {
    pub fn new(prints: &Fingerprints, prime: Prime, budget: &Budget) -> Limited<Sieve> {
        let count = 2 * prints.residues.len();
        let words = (WORDS_PER_PRINT * count).next_power_of_two().min(MOST_WORDS);
        let chains = (count / 2).next_power_of_two();
        let _lease = budget.lease((words + chains + 2 * count) * size_of::<u32>())?;
        let (mut filter, mut chains) = (vec![0; words], vec![END_OF_CHAIN; chains]);
        let entry = |(&residue, entry): (&u32, u32)| {
            let (print, last) = (spread(prime, residue), chains.len() - 1);
            filter[print as usize & (words - 1)] |= bits_of(print);
            (print, std::mem::replace(&mut chains[print as usize & last], entry))
        };
        let entries = prints.residues.iter().chain(&prints.inverses).zip(0..).map(entry).collect();
        Ok(Sieve { prime, filter, entries, chains, _lease })
    }

    /// The places of the values that have a fingerprint, or whose inverses do.
    fn places_of(&self, print: u32, places: &mut SmallVec<[usize; 8]>) {
        let mut entry = self.chains[print as usize & (self.chains.len() - 1)] as usize;
        while let Some(&(own, before)) = self.entries.get(entry) {
            if own == print {
                places.push(entry % (self.entries.len() / 2));
            }
            entry = before as usize;
        }
    }

    /// Offers `confirm` every `(j, k)` for which value `i` of `a` and value `j` of `b` may make
    /// value `k` of the sieve's table, in ascending order, until it accepts one.
    pub fn sift<T>(
        &self,
        level: Level,
        (a, rows): (&Fingerprints, std::ops::Range<usize>),
        b: &Fingerprints,
        mut confirm: impl FnMut(usize, usize, usize) -> Option<T>,
    ) -> Option<T> {
        let mut lanes = Lanes { prints: [[0; BLOCK]; 4], words: [[0; BLOCK]; 4], hits: [0; BLOCK] };
        for i in rows {
            let row = Row::new(a.residues[i], a.inverses[i], self.prime);
            for (block, start) in b.residues.chunks(BLOCK).zip((0..).step_by(BLOCK)) {
                if !dispatch!(level, _ => self.filter_block(&row, block, &mut lanes)) {
                    continue;
                }
                let groups = lanes.hits[..block.len()].chunks(GROUP).zip((0..).step_by(GROUP));
                let groups =
                    groups.filter(|(hits, _)| hits.iter().fold(0, |any, hit| any | hit) != 0);
                let hits = groups.flat_map(|(hits, first)| hits.iter().zip(first..));
                for (&passed, j) in hits.filter(|(passed, _)| **passed != 0) {
                    // Zero takes part in sums and differences only.
                    let operations = if row.x == 0 || block[j] == 0 { 2 } else { 4 };
                    let mut places = SmallVec::new();
                    for op in (0..operations).filter(|op| passed >> op & 1 == 1) {
                        self.places_of(lanes.prints[op][j], &mut places);
                    }
                    places.sort_unstable();
                    let found = places.iter().find_map(|&k| confirm(i, start + j, k));
                    if found.is_some() {
                        return found;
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
        let (prime, len) = (self.prime, block.len().min(BLOCK));
        let [sums, gaps, products, quotients] = &mut lanes.prints;
        for j in 0..len {
            let y = block[j];
            sums[j] = spread(prime, prime.reduce(row.x.wrapping_add(y)));
            gaps[j] = spread(prime, row.x.abs_diff(y));
            products[j] = spread(prime, row.times_x.apply(y, prime));
            quotients[j] = spread(prime, row.over_x.apply(y, prime));
        }

        let last = self.filter.len() - 1;
        let filter = &self.filter[..=last];
        for j in 0..len {
            for (words, prints) in lanes.words.iter_mut().zip(&lanes.prints) {
                words[j] = filter[prints[j] as usize & last];
            }
        }

        let mut any = 0;
        for j in 0..len {
            let passes =
                |op: usize| u32::from(bits_of(lanes.prints[op][j]) & !lanes.words[op][j] == 0);
            lanes.hits[j] = passes(0) | passes(1) << 1 | passes(2) << 2 | passes(3) << 3;
            any |= lanes.hits[j];
        }
        any != 0
    }
}

/// Scratch space for one block: four results for each value, their filter words, and verdicts.
struct Lanes {
    prints: [[u32; BLOCK]; 4],
    words: [[u32; BLOCK]; 4],
    hits: [u32; BLOCK],
}

/// One value, made ready to be combined with many.
struct Row {
    x: u32,
    times_x: Factor,
    over_x: Factor,
}

impl Row {
    fn new(x: u32, inverse: u32, prime: Prime) -> Row {
        Row { x, times_x: Factor::new(x, prime), over_x: Factor::new(inverse, prime) }
    }
}

/// Shoup's multiplication by a fixed residue, which needs no division and no 64-bit remainder.
struct Factor {
    residue: u32,
    /// `residue * 2^32 / prime`
    scaled: u32,
}

impl Factor {
    fn new(residue: u32, prime: Prime) -> Factor {
        Factor { residue, scaled: ((u64::from(residue) << 32) / u64::from(prime.get())) as u32 }
    }

    #[inline(always)]
    fn apply(&self, y: u32, prime: Prime) -> u32 {
        let quotient = ((u64::from(y) * u64::from(self.scaled)) >> 32) as u32;
        prime.reduce(y.wrapping_mul(self.residue).wrapping_sub(quotient.wrapping_mul(prime.get())))
    }
}
