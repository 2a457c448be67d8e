//! Surds modulo a prime, up to their sign.
//!
//! The prime leaves 3 when divided by 4. So of `x` and `-x` just one has a square root, and up to
//! the sign every residue has exactly one. A surd thus has a residue, and products, quotients and
//! the sums of like terms carry over to residues.

use crate::game::{Domain, Surd};

pub(super) const PRIME: u64 = 3_421_218_658_571_880_443;

/// In Montgomery's form: `x` is held as `x * 2^64`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Residue(u64);

impl Residue {
    pub const ZERO: Residue = Residue(0);
    const ONE: Residue = Residue(((1 << 64) % PRIME as u128) as u64);

    /// The residue of each surd. It is 0 if the prime divides the numerator or the denominator.
    pub fn of_each<'s>(surds: impl Iterator<Item = &'s Surd> + Clone) -> Vec<Residue> {
        // Both parts are off by the same factor of 2^64, which cancels.
        let parts = surds.clone().map(|surd| surd.radicand().wide_remainders(PRIME));
        let (above, below): (Vec<_>, Vec<_>) = parts.map(|(p, q)| (Residue(p), Residue(q))).unzip();
        let mut residues = Residue::inverses(&below);
        residues.iter_mut().zip(above).for_each(|(residue, above)| *residue = residue.times(above));

        let mut by_roots = [const { Vec::new() }; Domain::WIDEST.roots() as usize + 1];
        surds.enumerate().for_each(|(place, surd)| by_roots[usize::from(surd.roots())].push(place));
        let mut exponent = 1;
        for places in &by_roots[1..] {
            exponent = exponent * u128::from(PRIME / 4 + 1) % u128::from(PRIME / 2);
            // Each multiplication waits for the one before, so several powers run side by side.
            for places in places.chunks(8) {
                let bases = std::array::from_fn(|lane| residues[places[lane % places.len()]]);
                let roots = powers::<8>(bases, exponent as u64);
                places.iter().zip(roots).for_each(|(&place, root)| residues[place] = root);
            }
        }
        residues
    }

    /// The inverse of each residue, and 0 for 0. It inverts their product, and peels the factors off.
    pub fn inverses(residues: &[Residue]) -> Vec<Residue> {
        let mut inverses = vec![Residue::ZERO; residues.len()];
        let mut product = Residue::ONE;
        for (before, &residue) in
            inverses.iter_mut().zip(residues).filter(|(_, residue)| residue.0 != 0)
        {
            *before = product;
            product = product.times(residue);
        }
        let [mut inverse] = powers([product], PRIME - 2);
        for (before, &residue) in
            inverses.iter_mut().zip(residues).rev().filter(|(_, residue)| residue.0 != 0)
        {
            *before = inverse.times(*before);
            inverse = inverse.times(residue);
        }
        inverses
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn times(self, other: Residue) -> Residue {
        /// The inverse of the prime modulo 2^64. Each of Newton's steps doubles the right bits.
        const INVERSE: u64 = {
            let mut inverse = PRIME;
            let mut bits = 3;
            while bits < 64 {
                inverse = inverse.wrapping_mul(2u64.wrapping_sub(PRIME.wrapping_mul(inverse)));
                bits = 2 * bits;
            }
            inverse
        };
        let product = u128::from(self.0) * u128::from(other.0);
        let multiple = u128::from((product as u64).wrapping_mul(INVERSE)) * u128::from(PRIME);
        Residue((product >> 64) as u64).minus(Residue((multiple >> 64) as u64))
    }

    #[inline(always)]
    pub fn plus(self, other: Residue) -> Residue {
        self.minus(Residue(PRIME - other.0))
    }

    #[inline(always)]
    pub fn minus(self, other: Residue) -> Residue {
        let difference = self.0.wrapping_sub(other.0);
        Residue(difference.min(difference.wrapping_add(PRIME)))
    }

    /// The one word that stands for both `x` and `-x`.
    #[inline(always)]
    pub fn key(self) -> u64 {
        self.0.min(PRIME - self.0)
    }
}

fn powers<const LANES: usize>(bases: [Residue; LANES], exponent: u64) -> [Residue; LANES] {
    let mut powers = [Residue::ONE; LANES];
    for bit in (0..=exponent.ilog2()).rev() {
        powers.iter_mut().for_each(|power| *power = power.times(*power));
        if exponent >> bit & 1 == 1 {
            powers.iter_mut().zip(bases).for_each(|(power, base)| *power = power.times(base));
        }
    }
    powers
}
