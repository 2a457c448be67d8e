//! The values of a subset that the five results of a pair leave out: joined cards and powers
//! and, where steps are undone from a target, the operands of powers and of steps on zero.
//!
//! They are few beside the others, so they are listed one by one, on exact numbers.

use super::{Magnitude, Split, TunedDp, TunedTable};
use crate::dp::mask::Mask;
use crate::error::Limited;
use crate::game::{Domain, Number, Op, Operand, arranged};
use crate::limits::Budget;

impl<M: Magnitude> TunedDp<M> {
    /// Visits the numbers that the cards of a subset make by standing side by side.
    pub fn joined(
        &self,
        mask: Mask,
        budget: &Budget,
        mut visit: impl FnMut(Number) -> Limited<()>,
    ) -> Limited<()> {
        let Some(position) = self.position() else { return Ok(()) };
        position.join(mask, |number| budget.spend_on_chores(1).and_then(|()| visit(number)))
    }

    /// Visits what a split gives beyond its [`operations`](TunedDp::operations), whether a step may make it or not.
    pub(super) fn extra_results(
        &self,
        split: Split,
        budget: &Budget,
        visit: &mut dyn FnMut(Number) -> Limited<()>,
    ) -> Limited<()> {
        if self.is_symmetric() {
            return Ok(());
        }
        let few = self.fork(split.few, budget)?;
        let many = self.fork(split.many, budget)?;
        let domain = self.rules().domain;
        let few_is_wanted = self.holds_target(split.few);
        for (op, traded) in self.steps_on(split) {
            if self.holds_target(split.few | split.many) {
                let (known, wanted) = arranged(few, many, few_is_wanted);
                undo(op, traded != few_is_wanted, known, wanted, domain, budget, visit)?;
            } else if op == Op::Pow {
                let (bases, exponents) = arranged(few, many, traded);
                powers(bases, exponents, domain, budget, visit)?;
            }
        }
        Ok(())
    }
}

fn powers<M: Magnitude>(
    bases: &TunedTable<M>,
    exponents: &TunedTable<M>,
    domain: Domain,
    budget: &Budget,
    visit: &mut dyn FnMut(Number) -> Limited<()>,
) -> Limited<()> {
    let all: Vec<_> = bases.numbers().collect();
    let units: Vec<_> = Number::UNITS.into_iter().filter(|unit| bases.contains(unit)).collect();
    for exponent in exponents.numbers().filter(Number::is_integer) {
        let bases = if exponent.is_small_exponent(domain) { &all } else { &units };
        budget.spend_on_chores(bases.len() + 1)?;
        bases.iter().filter_map(|base| base.power(&exponent, domain)).try_for_each(&mut *visit)?;
    }
    Ok(())
}

/// Visits each `x` with `known op x = wanted`, or if `traded` with `x op known = wanted`, that
/// [`Operations::apply`](super::Operations::apply) leaves out. Where any `x` would do, it visits none.
fn undo<M: Magnitude>(
    op: Op,
    traded: bool,
    known: &TunedTable<M>,
    wanted: &TunedTable<M>,
    domain: Domain,
    budget: &Budget,
    visit: &mut dyn FnMut(Number) -> Limited<()>,
) -> Limited<()> {
    let is_special = |unit: &Number| op == Op::Pow || (!op.is_additive() && unit.is_zero());
    for result in Number::UNITS.iter().filter(|unit| is_special(unit) && wanted.contains(unit)) {
        budget.spend_on_chores(known.len())?;
        for known in known.numbers() {
            let Operand::Among(others) = op.undo(&known, traded, result) else { continue };
            let fits = |other: &Number| {
                let (left, right) = arranged(&known, other, traded);
                left.makes(op, right, result, domain)
            };
            others.into_iter().filter(fits).try_for_each(&mut *visit)?;
        }
    }
    if op != Op::Pow {
        return Ok(());
    }
    budget.spend_on_chores(wanted.len())?;
    for (base, exponent) in wanted.powers(domain).iter().cloned() {
        let (operand, other) = arranged(base, exponent, traded);
        if known.contains(&operand) {
            visit(other)?;
        }
    }
    // `x ^ 1` and `x ^ -1` make nearly any number, so no table lists them among its powers.
    for exponent in [Number::ONE, -Number::ONE] {
        let raised =
            |table| TunedTable::<M>::numbers(table).filter_map(|n| n.power(&exponent, domain));
        if traded && known.contains(&exponent) {
            raised(wanted).try_for_each(&mut *visit)?;
        } else if !traded && raised(known).any(|result| wanted.contains(&result)) {
            visit(exponent.clone())?;
        }
    }
    Ok(())
}
