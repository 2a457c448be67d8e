//! Residues modulo a 31-bit prime, which stand in for values of any size in the probe.
//!
//! Equal values have equal residues, and the residue of a sum or a product follows from those of
//! its operands. Unequal values may share one, so a residue filters and never decides.

use std::ops::Range;

use super::prime::{Factor, Prime};
use crate::error::{Limit, Limited};
use crate::limits::{Budget, Lease};
use crate::tables::{Magnitude, TunedTable, places_where};

/// Why a search with one prime ends early.
pub(super) enum Stop {
    Limit(Limit),
    /// The prime divides the numerator or denominator of a table's value other than zero.
    PrimeDivides,
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Stop {
        Stop::Limit(limit)
    }
}

/// The residues of some magnitudes.
pub(super) struct Fingerprints {
    pub residues: Vec<u32>,
    /// Those of a table have inverses, with 0 for zero.
    pub inverses: Vec<u32>,
    /// Where the values stand among those that they were selected from.
    places: Option<Vec<u32>>,
    _lease: Lease,
}

impl Fingerprints {
    pub fn of<M: Magnitude>(
        table: &TunedTable<M>,
        prime: Prime,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let _lease = budget.lease(2 * size_of::<u32>() * table.len())?;
        let remainders = |m: &M| if m.is_zero() { (1, 1) } else { m.remainders(prime.get()) };
        let (mut residues, mut inverses): (Vec<u32>, Vec<u32>) =
            table.magnitudes().iter().map(remainders).unzip();

        // `p / q = p² / pq` and `q / p = q² / pq`
        let products: Vec<u32> =
            residues.iter().zip(&inverses).map(|(&p, &q)| prime.times(p, q)).collect();
        if products.contains(&0) {
            return Err(Stop::PrimeDivides);
        }
        for ((p, q), over_pq) in
            residues.iter_mut().zip(&mut inverses).zip(prime.inverses(&products))
        {
            *p = prime.times(prime.times(*p, *p), over_pq);
            *q = prime.times(prime.times(*q, *q), over_pq);
        }
        if let Some(zero) = table.magnitudes().iter().position(M::is_zero) {
            residues[zero] = 0;
            inverses[zero] = 0;
        }
        Ok(Fingerprints { residues, inverses, places: None, _lease })
    }

    pub fn without_inverses(residues: Vec<u32>, _lease: Lease) -> Self {
        Fingerprints { residues, inverses: Vec::new(), places: None, _lease }
    }

    pub fn select(&self, keeps: impl Fn(usize) -> bool, budget: &Budget) -> Limited<Self> {
        let mut places = places_where(0..self.len(), keeps);
        places.shrink_to_fit();
        let _lease = budget.lease(3 * size_of::<u32>() * places.len())?;
        let pick = |all: &[u32]| match all {
            [] => Vec::new(),
            _ => places.iter().map(|&place| all[place as usize]).collect(),
        };
        let residues = pick(&self.residues);
        let inverses = pick(&self.inverses);
        Ok(Fingerprints { residues, inverses, places: Some(places), _lease })
    }

    pub fn len(&self) -> usize {
        self.residues.len()
    }

    pub fn place(&self, index: usize) -> usize {
        self.places.as_ref().map_or(index, |places| places[index] as usize)
    }

    /// The indices of the values that stand at some places.
    pub fn at_places(&self, wanted: &Range<usize>) -> Range<usize> {
        let Some(places) = &self.places else { return wanted.clone() };
        let index = |end: usize| places.partition_point(|&place| (place as usize) < end);
        index(wanted.start)..index(wanted.end)
    }

    /// Multiplication by a value, and by its inverse.
    #[inline]
    pub fn factors(&self, index: usize, prime: Prime) -> [Factor; 2] {
        [self.residues[index], self.inverses[index]].map(|residue| Factor::new(residue, prime))
    }
}

/// A numerator and a denominator modulo another prime. Large tables share residues by chance
/// millions of times, and this turns those matches away at a fraction of the exact test's cost.
#[derive(Clone, Copy)]
pub(super) struct SecondPrint(u32, u32);

impl SecondPrint {
    const PRIME: Prime = Prime::new(2_147_483_647);

    pub fn of(magnitude: &impl Magnitude) -> SecondPrint {
        let (p, q) = magnitude.remainders(SecondPrint::PRIME.get());
        SecondPrint(p, q)
    }

    /// The five results of two magnitudes, in the order of `Operations::result`.
    pub fn results(self, other: SecondPrint) -> [SecondPrint; 5] {
        let SecondPrint(p, q) = self;
        let SecondPrint(r, s) = other;
        let prime = SecondPrint::PRIME;
        let [ps, rq, pr, qs] = [(p, s), (r, q), (p, r), (q, s)].map(|(x, y)| prime.times(x, y));
        [(prime.reduce(ps + rq), qs), (ps.abs_diff(rq), qs), (pr, qs), (ps, rq), (rq, ps)]
            .map(|(p, q)| SecondPrint(p, q))
    }

    /// True for all numbers that are equal up to their signs, even if the prime divides them.
    pub fn may_equal(self, other: SecondPrint) -> bool {
        let cross = |p, q| SecondPrint::PRIME.unsigned(SecondPrint::PRIME.times(p, q));
        cross(self.0, other.1) == cross(other.0, self.1)
    }
}
