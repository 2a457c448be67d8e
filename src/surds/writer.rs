//! Puts the expression of a solution together. Signless tables leave the signs open until here.

use super::Store;
use super::algebra::Algebra;
use super::table::Entry;
use crate::dp::mask::Mask;
use crate::error::Limited;
use crate::game::{Expr, Surd, Unary, arranged};
use crate::limits::Budget;

/// An expression and its value. That may be negative where a table holds only its size.
#[derive(Clone)]
pub(super) struct Subexpression {
    expr: Expr,
    pub value: Surd,
}

impl Subexpression {
    /// The way to write a part as one number that an entry of its leaves stands for.
    pub fn leaf(
        store: &Store,
        part: Mask,
        entry: &Entry,
        budget: &Budget,
    ) -> Limited<Subexpression> {
        let mut found = None;
        store.supply.leaves(part, budget, |expr| {
            let value = expr.surd();
            if found.is_none()
                && expr.glyphs() == usize::from(entry.glyphs)
                && store.algebra.held(value.clone()) == entry.value
            {
                found = Some(Subexpression { expr, value });
            }
            Ok(())
        })?;
        Ok(found.expect("the entry is a leaf"))
    }

    /// The step that makes an entry's value of these two, with as few negations as will do.
    pub fn joined(self, right: Subexpression, result: &Surd, algebra: &Algebra) -> Subexpression {
        let negations = [[false, false], [false, true], [true, false], [true, true]];
        let steps = negations[..if algebra.is_signless { 4 } else { 1 }].iter().flat_map(
            |&[negates_left, other]| {
                let a = self.clone().negated_if(negates_left);
                let b = right.clone().negated_if(other);
                algebra.rules.operations().filter_map(move |(op, traded)| {
                    let (left, right) = arranged(&a, &b, traded);
                    let value = algebra.rules.step(&left.value, op, &right.value)?;
                    let is_result = algebra.held(value.clone()) == *result;
                    is_result.then(|| Subexpression {
                        expr: left.expr.clone().join(op, right.expr.clone()),
                        value,
                    })
                })
            },
        );
        let flaws = |candidate: &Subexpression| {
            candidate.expr.glyphs() + usize::from(candidate.value != *result)
        };
        steps.min_by_key(flaws).expect("a step makes the result")
    }

    /// After the unary steps that lead to an entry's value.
    pub fn led_to(self, wanted: &Surd, algebra: &Algebra) -> Subexpression {
        if algebra.held(self.value.clone()) == *wanted {
            return self;
        }
        let mut results = algebra.rules.unary_results(self.value).into_iter();
        let (value, steps) = results
            .find(|(result, _)| algebra.held(result.clone()) == *wanted)
            .expect("unary steps lead there");
        Subexpression { expr: steps.into_iter().fold(self.expr, Expr::then), value }
    }

    /// The expression for a target, which may differ from this in its sign.
    pub fn into_expr(self, target: &Surd, algebra: &Algebra) -> Expr {
        let differs = self.value != *target;
        self.negated_if(differs).expr.tidied(algebra.rules)
    }

    fn negated_if(self, negates: bool) -> Subexpression {
        if negates {
            Subexpression { expr: self.expr.then(Unary::Negate), value: self.value.negated() }
        } else {
            self
        }
    }
}
