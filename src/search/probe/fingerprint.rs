//! Residues modulo a 31-bit prime, which stand in for values of any size in the probe.
//!
//! Equal values have equal residues, and the residue of a sum or a product follows from those of
//! its operands. Unequal values may share one, so a residue filters and never decides.

use crate::error::Limited;
use crate::limits::{Budget, Lease};
use crate::tuned::{Magnitude, Table};

/// A prime below 2^31, so that the sum of two residues fits 32 bits.
#[derive(Clone, Copy)]
pub(crate) struct Prime {
    value: u32,
    /// `2^64 / value`, which turns a remainder into two multiplications.
    reciprocal: u64,
}

/// The residues of a table's magnitudes, and their inverses. Both are 0 for zero.
pub(super) struct Fingerprints {
    pub residues: Vec<u32>,
    pub inverses: Vec<u32>,
    _lease: Lease,
}

impl Prime {
    pub const FIRST: Prime = Prime::new(2_147_483_629);

    pub const fn new(value: u32) -> Prime {
        Prime { value, reciprocal: u64::MAX / value as u64 }
    }

    pub fn get(self) -> u32 {
        self.value
    }

    /// The prime to try when this one divides a value: the next one down, and round again.
    pub fn next(self) -> Prime {
        let is_prime = |&n: &u32| (2..=n.isqrt()).all(|divisor| !n.is_multiple_of(divisor));
        (3..self.value).rev().find(is_prime).map_or(Prime::FIRST, Prime::new)
    }

    #[inline(always)]
    pub fn times(self, a: u32, b: u32) -> u32 {
        let product = u64::from(a) * u64::from(b);
        let quotient = ((u128::from(product) * u128::from(self.reciprocal)) >> 64) as u64;
        self.reduce((product - quotient * u64::from(self.value)) as u32)
    }

    /// The residue of a number below twice the prime.
    #[inline(always)]
    pub fn reduce(self, n: u32) -> u32 {
        n.min(n.wrapping_sub(self.value))
    }

    /// The one residue that stands for both `r` and `-r`.
    #[inline(always)]
    pub fn unsigned(self, residue: u32) -> u32 {
        residue.min(self.value.wrapping_sub(residue))
    }

    /// By Fermat's little theorem.
    fn inverse(self, residue: u32) -> u32 {
        (0..u32::BITS).rev().fold(1, |power, bit| {
            let factor = if (self.value - 2) >> bit & 1 == 1 { residue } else { 1 };
            self.times(self.times(power, power), factor)
        })
    }
}

impl Fingerprints {
    /// `None` if the prime divides the numerator or denominator of a value other than zero.
    pub fn of<M: Magnitude>(
        table: &Table<M>,
        prime: Prime,
        budget: &Budget,
    ) -> Limited<Option<Fingerprints>> {
        let lease = budget.lease(2 * size_of::<u32>() * table.len())?;
        let remainders = |m: &M| if m.is_zero() { (1, 1) } else { m.remainders(prime.value) };
        let (mut residues, mut inverses): (Vec<u32>, Vec<u32>) =
            table.magnitudes().iter().map(remainders).unzip();

        // One inversion serves the whole table: invert the product of every `p * q`, and peel
        // the factors off again. Then `p / q = p² / pq` and `q / p = q² / pq`.
        let mut before = Vec::with_capacity(table.len());
        let mut product = 1;
        for (&p, &q) in residues.iter().zip(&inverses) {
            before.push(product);
            product = prime.times(product, prime.times(p, q));
        }
        if product == 0 {
            return Ok(None);
        }
        let mut inverse = prime.inverse(product);
        for ((p, q), before) in residues.iter_mut().zip(&mut inverses).zip(before).rev() {
            let own = prime.times(inverse, before);
            inverse = prime.times(inverse, prime.times(*p, *q));
            *p = prime.times(prime.times(*p, *p), own);
            *q = prime.times(prime.times(*q, *q), own);
        }
        if let Some(zero) = table.magnitudes().iter().position(M::is_zero) {
            (residues[zero], inverses[zero]) = (0, 0);
        }
        Ok(Some(Fingerprints { residues, inverses, _lease: lease }))
    }
}
