//! A seeded permutation of `0..size`, computed one element at a time.
//!
//! Puzzles are numbered, and taken in this order. So they are distinct, and shards disjoint,
//! without remembering any. Generated files depend on every detail here: it must never change.

use dashu_base::BitTest;
use dashu_int::UBig;

use crate::random::scramble;

/// A Feistel network over the next power of two, repeated until it lands below the size.
pub(super) struct Shuffle {
    size: UBig,
    widths: [usize; 2],
    seed: u64,
}

fn low_bits(number: &UBig, count: usize) -> UBig {
    number.clone().split_bits(count).0
}

impl Shuffle {
    const ROUNDS: u64 = 6;

    pub fn new(size: UBig, seed: u64) -> Shuffle {
        let bits = size.bit_len().max(2);
        Shuffle { size, widths: [bits / 2, bits - bits / 2], seed: scramble(seed) }
    }

    pub fn at(&self, place: u64) -> UBig {
        let (low, high) = UBig::from(place).split_bits(self.widths[0]);
        let mut halves = [low, high];
        loop {
            for round in 0..Shuffle::ROUNDS {
                let changed = (round % 2) as usize;
                halves[changed] ^= self.noise(round, &halves[1 - changed], self.widths[changed]);
            }
            let number = (&halves[1] << self.widths[0]) | &halves[0];
            if number < self.size {
                return number;
            }
        }
    }

    /// So many bits that depend on the seed, the round and all of `source`.
    fn noise(&self, round: u64, source: &UBig, bits: usize) -> UBig {
        let mut state = self.seed.wrapping_add(round << 56);
        if let Ok(word) = u64::try_from(source)
            && bits < 64
        {
            return (scramble(state ^ word) >> (64 - bits)).into();
        }
        for start in (0..source.bit_len()).step_by(64) {
            state = scramble(state ^ u64::try_from(low_bits(&(source >> start), 64)).unwrap_or(0));
        }
        let words = (0..bits.div_ceil(64) as u64).map(|index| scramble(state.wrapping_add(index)));
        low_bits(&words.fold(UBig::ZERO, |noise, word| (noise << 64) | word), bits)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_a_permutation() {
        for size in [1u64, 2, 3, 4, 5, 64, 1820] {
            let shuffle = Shuffle::new(size.into(), size);
            let mut all: Vec<UBig> = (0..size).map(|place| shuffle.at(place)).collect();
            all.sort();
            assert!(all.into_iter().eq((0..size).map(UBig::from)));
        }
    }
}
