//! The *summary* of a part whose table is too large to fill: a filter of what it makes before its last
//! unary steps. A wanted value that the part can make has a repeated square in there.

use super::algebra::Algebra;
use super::bloom::BloomFilter;
use super::fingerprint::{FINGERPRINTS_PER_PAIR, Pairing};
use super::residue::Residue;
use super::table::SurdTable;
use crate::error::Limited;
use crate::game::{Domain, Number, Op, Surd, Unary, arranged};
use crate::limits::{Budget, Lease};

pub(super) struct Summary {
    filter: BloomFilter,
    /// The greatest height that the part can reach.
    pub height: f32,
    has_roots: bool,
    _lease: Lease,
}

impl Summary {
    /// From the tables of each split, and the numbers that the part is without a step.
    pub fn new(
        splits: &[[&SurdTable; 2]],
        leaves: &SurdTable,
        height: f32,
        algebra: &Algebra,
        budget: &Budget,
    ) -> Limited<Summary> {
        /// Most results of a pair are repeats, or are no legal step.
        const KEYS_PER_PAIR: usize = 2;
        let rules = algebra.rules;
        let has_roots = algebra.rules.allows_unary(Unary::Sqrt);
        if !splits.iter().flatten().all(|table| table.fingerprints().are_faithful) {
            return Ok(Summary {
                filter: BloomFilter::open(),
                height,
                has_roots,
                _lease: Lease::default(),
            });
        }
        // Powers of 0, 1 and -1 are not listed, and 0 stands in for the multiples of the prime too.
        // With every factorial in the filter, none needs undoing.
        let factorials = rules.unary().flat_map(|unary| unary.products(rules.domain));
        let fixed: Vec<Surd> =
            Number::UNITS.iter().chain(factorials).cloned().map(Surd::from).collect();
        let pairs = splits.iter().map(|[left, right]| left.len().saturating_mul(right.len()));
        let keys = pairs
            .fold(leaves.len() + fixed.len(), usize::saturating_add)
            .saturating_mul(KEYS_PER_PAIR);
        let _lease =
            budget.lease(keys.saturating_mul(BloomFilter::BYTES_PER_KEY).min(usize::MAX / 2))?;
        let mut summary =
            Summary { filter: BloomFilter::with_room(keys), height, has_roots, _lease };

        let residues = Residue::of_each(fixed.iter())
            .into_iter()
            .chain(leaves.fingerprints().all.iter().map(|leaf| leaf.residue));
        residues.for_each(|residue| summary.filter.insert(residue.key()));
        for &[left, right] in splits {
            summary.add_basic_steps(
                [left, right],
                Pairing { rules, glyphs: algebra.scope.glyphs, height },
                budget,
            )?;
            for (_, traded) in rules.operations().filter(|&(op, _)| op == Op::Pow) {
                let (bases, exponents) = arranged(left, right, traded);
                summary.add_powers(bases, exponents, rules.domain, budget)?;
            }
        }
        Ok(summary)
    }

    fn add_basic_steps(
        &mut self,
        tables: [&SurdTable; 2],
        pairing: Pairing,
        budget: &Budget,
    ) -> Limited<()> {
        const KEYS_PER_BATCH: usize = 256;
        let mut batch = Vec::with_capacity(KEYS_PER_BATCH);
        let add = |residue: Residue, _| {
            batch.push(residue.key());
            if batch.len() == KEYS_PER_BATCH {
                self.filter.absorb(&mut batch);
            }
            false
        };
        pairing.find(tables.map(|table| &table.fingerprints().all[..]), budget, add, |_, _| {
            Ok(None::<()>)
        })?;
        self.filter.absorb(&mut batch);
        Ok(())
    }

    fn add_powers(
        &mut self,
        bases: &SurdTable,
        exponents: &SurdTable,
        domain: Domain,
        budget: &Budget,
    ) -> Limited<()> {
        for (exponent, size) in &exponents.fingerprints().exponents {
            budget.spend(1 + bases.len() / FINGERPRINTS_PER_PAIR)?;
            let exponent = &exponents.entry_of(exponent).value;
            let short = bases
                .fingerprints()
                .all
                .iter()
                .filter(|base| f64::from(base.height) * size <= domain.bits() as f64);
            let powers: Vec<Surd> = short
                .filter_map(|base| bases.entry_of(base).value.apply(Op::Pow, exponent, domain))
                .collect();
            // In a signless table, an exponent stands for its negative too.
            let residues = Residue::of_each(powers.iter());
            Residue::inverses(&residues)
                .iter()
                .chain(&residues)
                .for_each(|residue| self.filter.insert(residue.key()));
        }
        Ok(())
    }

    /// Whether the part may make a value with this residue and at least this height, which is above 0.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn may_make(&self, mut residue: Residue, mut height: f32) -> bool {
        let mut is_passed = self.filter.may_hold(residue.key());
        while self.has_roots && 2.0 * height <= self.height {
            residue = residue.times(residue);
            height *= 2.0;
            is_passed |= self.filter.may_hold(residue.key());
        }
        is_passed
    }
}
