//! The *outline* of a part whose table is too large to fill: a sieve of what it makes before its last
//! unary steps. A wanted value that the part can make has a repeated square in there.

use super::algebra::Algebra;
use super::print::{PRINTS_PER_PAIR, Pairing, exponent_between, height_of, size_as_exponent};
use super::residue::Residue;
use super::sieve::Sieve;
use super::table::{Entry, Table};
use crate::error::Limited;
use crate::game::{Number, Op, SHORT_BITS, Surd, Unary, arranged};
use crate::limits::{Budget, Lease};

pub(super) struct Outline {
    sieve: Sieve,
    /// The greatest height that the part can reach.
    height: f32,
    has_roots: bool,
    _lease: Lease,
}

impl Outline {
    /// From the tables of each split, and the numbers that the part is without a step.
    pub fn new(
        splits: &[[&Table; 2]],
        leaves: &Table,
        height: f32,
        algebra: &Algebra,
        budget: &Budget,
    ) -> Limited<Outline> {
        /// Most results of a pair are repeats, or are no legal step.
        const KEYS_PER_PAIR: usize = 2;
        const KEYS_PER_BATCH: usize = 256;
        let rules = algebra.rules;
        let pairs = splits.iter().map(|[left, right]| left.len().saturating_mul(right.len()));
        let keys = pairs
            .fold(leaves.len() + Unary::MAX_FACTORIAL, usize::saturating_add)
            .saturating_mul(KEYS_PER_PAIR);
        let _lease = budget.lease(keys.saturating_mul(Sieve::BYTES_PER_KEY).min(usize::MAX / 2))?;
        let (mut sieve, pairing) =
            (Sieve::with_room(keys), Pairing { rules, glyphs: algebra.scope.glyphs, height });
        // With every factorial in the sieve, none needs undoing. 0 stands in for multiples of the prime too.
        let factorials = Surd::factorials().iter().take(if rules.allows_unary(Unary::Factorial) {
            usize::MAX
        } else {
            1
        });
        let mut exact: Vec<Surd> =
            factorials.chain([&Number::ZERO]).cloned().map(Surd::from).collect();
        leaves.prints().all.iter().for_each(|leaf| sieve.insert(leaf.residue.key()));
        let mut batch = Vec::with_capacity(KEYS_PER_BATCH);
        for &[left, right] in splits {
            let insert = |residue: Residue, _| {
                batch.push(residue.key());
                if batch.len() == KEYS_PER_BATCH {
                    sieve.absorb(&mut batch);
                }
                false
            };
            pairing.find([left.prints(), right.prints()], budget, insert, |_, _| Ok(None::<()>))?;
            for (_, traded) in rules.moves().filter(|&(op, _)| op == Op::Pow) {
                let (bases, exponents) = arranged(left, right, traded);
                for (exponent, size) in
                    exponents.prints().exponents.iter().filter(|_| bases.len() > 0)
                {
                    budget.spend(1 + bases.len() / PRINTS_PER_PAIR)?;
                    let is_short = |height: f32| f64::from(height) * size <= SHORT_BITS as f64;
                    let short = bases.prints().all.iter().filter(|base| is_short(base.height));
                    let exponent = &exponents.entry_of(exponent).value;
                    exact
                        .extend(short.filter_map(|base| {
                            bases.entry_of(base).value.apply(Op::Pow, exponent)
                        }));
                    // A negative exponent may not be in the table, but stand there as its size.
                    let residues = Residue::of_each(exact.iter());
                    Residue::inverses(&residues)
                        .iter()
                        .chain(&residues)
                        .for_each(|own| sieve.insert(own.key()));
                    exact.clear();
                }
            }
        }
        sieve.absorb(&mut batch);
        Residue::of_each(exact.iter()).iter().for_each(|own| sieve.insert(own.key()));
        if !splits.iter().flatten().all(|table| table.prints().are_faithful) {
            sieve = Sieve::open();
        }
        Ok(Outline { sieve, height, has_roots: rules.allows_unary(Unary::Sqrt), _lease })
    }

    /// Whether the part may make a value with this residue and at least this height.
    #[inline(always)]
    fn may_make(&self, mut residue: Residue, mut height: f32) -> bool {
        let mut is_passed = self.sieve.may_hold(residue.key());
        while self.has_roots && 2.0 * height <= self.height {
            (residue, height) = (residue.times(residue), 2.0 * height);
            is_passed |= self.sieve.may_hold(residue.key());
        }
        is_passed
    }

    /// Undoes the steps that make a `wanted` value of a `known` one and one of the part's. Those that
    /// the sieve passes go to `visit`, with the wanted and the known entry, until it finds something.
    pub fn find<'t, T>(
        &self,
        wanted: &'t Table,
        (known, known_is_left): (&'t Table, bool),
        (algebra, glyphs): (&Algebra, u8),
        budget: &Budget,
        mut visit: impl FnMut(&'t Entry, &'t Entry, Surd) -> Limited<Option<T>>,
    ) -> Limited<Option<T>> {
        let prints = [wanted.prints(), known.prints()];
        let is_blind = !prints.iter().all(|own| own.are_faithful);
        let undo = |result: &'t Entry, known: &'t Entry, powers: bool, into: &mut Vec<_>| {
            let keep = |operand| into.push((result, known, operand));
            algebra.operands(
                (&known.value, known_is_left),
                &result.value,
                self.height,
                |op| (op == Op::Pow) == powers,
                keep,
            )
        };
        let mut sift = |operands: &mut Vec<(&'t Entry, &'t Entry, Surd)>| {
            budget.spend(operands.len())?;
            let residues = Residue::of_each(operands.iter().map(|(_, _, operand)| operand));
            let is_passed = |operand: &Surd, residue| {
                self.may_make(
                    residue,
                    if operand.is_unit() { self.height } else { height_of(operand) },
                )
            };
            let mut passed = operands
                .drain(..)
                .zip(residues)
                .filter(|((_, _, own), residue)| is_passed(own, *residue));
            passed
                .find_map(|((result, known, operand), _)| visit(result, known, operand).transpose())
                .transpose()
        };
        let (pairing, mut operands) =
            (Pairing { rules: algebra.rules, glyphs, height: self.height }, Vec::new());
        let passes = |residue, height| is_blind | self.may_make(residue, height);
        let found = pairing.find(prints, budget, passes, |result, own| {
            undo(wanted.entry_of(result), known.entry_of(own), false, &mut operands);
            sift(&mut operands)
        })?;
        if found.is_some() || !algebra.rules.allows(Op::Pow) {
            return Ok(found);
        }
        let short: Vec<_> = prints[0]
            .all
            .iter()
            .filter(|own| wanted.entry_of(own).value.radicand().is_short())
            .collect();
        for own in &prints[1].all {
            budget.spend(1 + short.len() / PRINTS_PER_PAIR)?;
            let is_exponent = size_as_exponent(&known.entry_of(own).value).is_some();
            for result in
                short.iter().filter(|result| result.glyphs.saturating_add(own.glyphs) <= glyphs)
            {
                if is_exponent
                    || result.log == 0.0
                    || exponent_between(own.log, result.log).is_some()
                {
                    undo(wanted.entry_of(result), known.entry_of(own), true, &mut operands);
                }
            }
            if !operands.is_empty()
                && let Some(found) = sift(&mut operands)?
            {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }
}
