//! Counts the expressions for each value by meeting every one of them.
//!
//! Enumeration meets an expression once for each order in which its steps can be taken. With `n`
//! steps that is `n!` over the product of the numbers of steps in its parts, which is the hook length
//! formula for trees. So each meeting counts for that product over `n!`.

use std::collections::BTreeMap;

use super::{Arithmetic, enumerate, layouts};
use crate::error::Limited;
use crate::game::{Expr, Hand, Number, Op, Rules, Surd, Use};
use crate::limits::Budget;

/// The ways to each value. The rules have no unary steps.
pub(crate) fn ways(hand: &Hand, rules: Rules, budget: &Budget) -> Limited<Vec<(Number, Number)>> {
    let mut ways = BTreeMap::new();
    let mut lease = budget.lease(0)?;
    let mut bytes = 0;
    layouts::find(hand.cards(), rules, budget, |parts| {
        let numbers: Vec<Surd> = parts.iter().map(Expr::surd).collect();
        enumerate(&numbers, rules.with_use(Use::All), budget, |met: &Met| {
            let known = ways.entry(met.value.clone()).or_insert_with(|| {
                // A node of the map may be half empty.
                bytes += 2 * size_of::<(Number, Number)>() + met.value.heap_bytes();
                Number::ZERO
            });
            *known = &*known + &met.share();
            budget.resize(&mut lease, bytes).map(|()| false)
        })
    })?;
    Ok(ways.into_iter().collect())
}

/// An expression, as far as the count needs it.
#[derive(Clone)]
struct Met {
    value: Number,
    steps: usize,
    /// The product of the numbers of steps in the expression and in each of its parts.
    hooks: Number,
}

impl Met {
    fn share(&self) -> Number {
        let divided = |share: Number, factor: usize| share.apply(Op::Div, &factor.into());
        (1..=self.steps).try_fold(self.hooks.clone(), divided).expect("no factor is zero")
    }
}

impl Arithmetic for Met {
    const PAIRS_PER_CHECK: usize = 16;
    const TAKES_ANY_RULES: bool = true;

    fn of(card: &Surd) -> Met {
        Met { value: card.radicand().clone(), steps: 0, hooks: Number::ONE }
    }

    fn step(left: &Met, op: Op, right: &Met, rules: Rules) -> Option<Met> {
        let value = Number::step(&left.value, op, &right.value, rules)?;
        let steps = left.steps + right.steps + 1;
        Some(Met { value, steps, hooks: &left.hooks * &right.hooks * Number::from(steps) })
    }
}
