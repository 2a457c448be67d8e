//! Exact steps on the entries of tables, forwards and backwards.

use smallvec::SmallVec;

use super::Scope;
use super::fingerprint::{exponent_between, log_of};
use crate::game::{Exact, Number, Op, Rules, Steps, Surd, Unary, arranged};

/// The steps of some rules, as far as they stay within a scope.
pub(super) struct Algebra {
    pub rules: Rules,
    pub scope: Scope,
    /// Where any number may be negated and that is not counted, `x` stands for `-x` too. Tables then
    /// hold no negative number, which leaves a quarter of the pairs.
    pub is_signless: bool,
    moves: SmallVec<[SignedOp; 10]>,
}

#[derive(Clone, Copy)]
struct SignedOp {
    op: Op,
    traded: bool,
    /// Whether the operand after the operator is negated first. Only signless tables need that.
    negates: bool,
}

impl Algebra {
    pub fn new(rules: Rules, scope: Scope) -> Algebra {
        let is_signless = rules.allows_unary(Unary::Negate)
            && (rules.steps(), rules.max_step(), scope.glyphs)
                == (Steps::Any, None, Scope::UNCOUNTED);
        // Without signs, `a + b` and `a + (-b)` are all the sums and differences.
        let additive = rules.operations().find(|(op, _)| op.is_additive());
        let mut moves = SmallVec::new();
        for (op, traded) in rules.operations() {
            let negations: &[bool] = match op {
                _ if !is_signless => &[false],
                Op::Add | Op::Sub if Some((op, traded)) != additive => &[],
                Op::Add | Op::Sub | Op::Pow => &[false, true],
                Op::Mul | Op::Div => &[false],
            };
            moves.extend(negations.iter().map(|&negates| SignedOp { op, traded, negates }));
        }
        let scope = Scope { roots: scope.roots.min(rules.domain.roots()), ..scope };
        Algebra { rules, scope, is_signless, moves }
    }

    /// A number as tables hold it.
    #[inline]
    pub fn held(&self, number: Surd) -> Surd {
        if self.is_signless { number.abs() } else { number }
    }

    /// Visits what each step on two numbers makes. In order, `a` is the left one.
    #[inline]
    pub fn results(&self, a: &Surd, b: &Surd, mut visit: impl FnMut(Surd)) {
        // Such a product keeps the greater number of roots.
        let has_many_roots = a.roots() != b.roots()
            && a.roots().max(b.roots()) > self.scope.roots
            && !(a.is_zero() || b.is_zero());
        for step in self.moves.iter().filter(|step| !has_many_roots || step.op == Op::Pow) {
            let (left, right) = arranged(a, b, step.traded);
            let result = match step.negates {
                true => self.rules.step(left, step.op, &right.negated()),
                false => self.rules.step(left, step.op, right),
            };
            result.into_iter().for_each(|result| visit(self.held(result)));
        }
    }

    pub fn makes(&self, a: &Surd, b: &Surd, wanted: &Surd) -> bool {
        let mut is_made = false;
        self.results(a, b, |result| is_made |= result == *wanted);
        is_made
    }

    /// Whether a step with a known number makes a result of many operands, as `0 * x` and `1 ^ x` do.
    pub fn swallows(&self, known: &Surd, known_is_left: bool, result: &Surd) -> bool {
        // Only such a step makes a unit of a unit and 4 or 5. `(-1) ^ x` needs both, as one is odd.
        let is_swallowed = |sample: i32| {
            let sample = Number::from(sample).into();
            let (left, right) = arranged(&sample, known, known_is_left);
            self.makes(left, right, result)
        };
        known.is_unit() && result.is_unit() && (is_swallowed(4) || is_swallowed(5))
    }

    /// Visits each number that a step with a known one turns into a result, unless that step
    /// [`swallows`](Algebra::swallows). Only the steps whose operator `is_undone` count, and a
    /// number above the `height` may be left out.
    pub fn operands(
        &self,
        (known, known_is_left): (&Surd, bool),
        result: &Surd,
        height: f32,
        is_undone: impl Fn(Op) -> bool,
        mut visit: impl FnMut(Surd),
    ) {
        if !result.is_allowed(self.rules) {
            return;
        }
        let negated = &known.negated();
        for step in self.moves.iter().filter(|step| is_undone(step.op)) {
            let known = if step.negates { negated } else { known };
            // In any order, every step is among the moves with `known` on the left.
            let leads = step.traded != (known_is_left || !self.rules.is_in_order());
            let operand = match step.op.undoing(!leads) {
                Some(_) if step.op == Op::Div && known.is_zero() => None,
                Some((op, known_first)) => {
                    let (left, right) = arranged(result, known, known_first);
                    left.apply(op, right, self.rules.domain)
                }
                None if leads && step.negates => None,
                None => {
                    self.undo_power(known, leads, result, height).for_each(&mut visit);
                    None
                }
            };
            operand.into_iter().for_each(|operand| visit(self.held(operand)));
        }
    }

    /// The exponents for a known base, or the bases for a known exponent.
    fn undo_power(
        &self,
        known: &Surd,
        is_base: bool,
        result: &Surd,
        height: f32,
    ) -> impl Iterator<Item = Surd> {
        let size = match is_base {
            _ if !self.rules.domain.holds(result.radicand()) => None,
            // Some rules have `0 ^ 0 = 1`.
            true if known.is_zero() => (*result == Number::ONE).then(|| known.clone()),
            true => {
                let most = result.radicand().longer_bits() << known.roots();
                exponent_between(log_of(known), log_of(result), most as f64).map(Surd::from)
            }
            false if result.is_unit() => Some(result.clone().abs()),
            false => known.as_number().and_then(|exponent| {
                result.base_for(exponent, height as usize + 1, self.rules.domain)
            }),
        };
        let signed = size.into_iter().flat_map(|size| [size.negated(), size]);
        let fits = move |operand: &Surd| {
            let (base, exponent) = arranged(operand, known, is_base);
            (is_base || !(self.is_signless && operand.is_negative()))
                && self
                    .rules
                    .step(base, Op::Pow, exponent)
                    .is_some_and(|power| self.held(power) == *result)
        };
        signed.filter(fits).map(|operand| self.held(operand))
    }

    /// Visits what one unary step makes of a number.
    pub fn unary_results(&self, operand: &Surd, visit: &mut dyn FnMut(Surd)) {
        self.unary().filter_map(|unary| self.rules.unary_step(unary, operand)).for_each(visit);
    }

    /// Visits each number of which one unary step makes a result.
    pub fn unary_operands(&self, result: &Surd, visit: &mut dyn FnMut(Surd)) {
        if !result.is_allowed(self.rules) {
            return;
        }
        for unary in self.unary() {
            match unary {
                Unary::Sqrt if result.is_negative() => {}
                Unary::Sqrt => visit(result.squared()),
                Unary::Factorial | Unary::DoubleFactorial => {
                    result.inverse_factorials(unary, self.rules.domain).for_each(&mut *visit)
                }
                Unary::Negate => visit(result.negated()),
            }
        }
    }

    fn unary(&self) -> impl Iterator<Item = Unary> {
        self.rules.unary().filter(|&unary| !self.is_signless || unary != Unary::Negate)
    }
}
