//! Arithmetic modulo a prime.

/// A prime below 2^31, so that the sum of two residues fits 32 bits.
#[derive(Clone, Copy)]
pub(super) struct Prime {
    value: u32,
    /// `2^64 / value`, which turns a remainder into two multiplications.
    reciprocal: u64,
}

impl Prime {
    pub const FIRST: Prime = Prime::new(2_147_483_629);

    pub const fn new(value: u32) -> Prime {
        Prime { value, reciprocal: u64::MAX / value as u64 }
    }

    #[inline(always)]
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

    /// The inverse of each residue, and 0 for 0.
    ///
    /// One inversion serves many: invert their product, and peel the factors off again. Several
    /// such chains run side by side, as each multiplication must wait for the one before.
    pub fn inverses(self, residues: &[u32]) -> Vec<u32> {
        const CHAINS: usize = 8;
        let mut inverses = vec![0; residues.len()];
        let mut products = [1; CHAINS];
        for (before, chunk) in inverses.chunks_mut(CHAINS).zip(residues.chunks(CHAINS)) {
            for ((before, &residue), product) in before.iter_mut().zip(chunk).zip(&mut products) {
                *before = *product;
                *product = self.times(*product, residue.max(1));
            }
        }
        products.iter_mut().take(residues.len()).for_each(|all| *all = self.inverse(*all));
        for (before, chunk) in inverses.chunks_mut(CHAINS).zip(residues.chunks(CHAINS)).rev() {
            for ((before, &residue), inverse) in before.iter_mut().zip(chunk).zip(&mut products) {
                *before = self.times(*inverse, *before) * u32::from(residue != 0);
                *inverse = self.times(*inverse, residue.max(1));
            }
        }
        inverses
    }

    /// By Fermat's little theorem.
    fn inverse(self, residue: u32) -> u32 {
        (0..u32::BITS).rev().fold(1, |power, bit| {
            let factor = if (self.value - 2) >> bit & 1 == 1 { residue } else { 1 };
            self.times(self.times(power, power), factor)
        })
    }
}

/// Shoup's multiplication by a fixed residue, which needs no division and no 64-bit remainder.
pub(super) struct Factor {
    residue: u32,
    /// `residue * 2^32 / prime`
    scaled: u32,
}

impl Factor {
    #[inline]
    pub fn new(residue: u32, prime: Prime) -> Factor {
        Factor { residue, scaled: ((u64::from(residue) << 32) / u64::from(prime.get())) as u32 }
    }

    #[inline(always)]
    pub fn apply(&self, y: u32, prime: Prime) -> u32 {
        let quotient = ((u64::from(y) * u64::from(self.scaled)) >> 32) as u32;
        prime.reduce(y.wrapping_mul(self.residue).wrapping_sub(quotient.wrapping_mul(prime.get())))
    }
}
