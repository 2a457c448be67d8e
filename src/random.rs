//! Seeded randomness that is the same on every machine and in every release.

use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;

/// PCG's output is fixed by its definition, and the sampling on top of it is our own.
pub(crate) struct Random(Pcg64);

/// SplitMix64's finaliser: close inputs give unrelated outputs.
pub(crate) fn scramble(word: u64) -> u64 {
    let word = word.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let word = (word ^ word >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let word = (word ^ word >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    word ^ word >> 31
}

impl Random {
    pub fn new(seed: u64, stream: u64) -> Random {
        let state = u128::from(scramble(seed)) << 64 | u128::from(scramble(stream));
        Random(Pcg64::new(state, stream.into()))
    }

    /// A number below `bound`, which must be positive. The bias is under `bound / 2^64`.
    pub fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.0.next_u64()) * u128::from(bound)) >> 64) as u64
    }

    pub fn index(&mut self, len: usize) -> usize {
        self.below(len as u64) as usize
    }
}
