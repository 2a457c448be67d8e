//! A quick solution from an endless supply of cards. It proves nothing.
//!
//! It writes a positive integer as `quotient * factor ± rest`, with a factor and a rest from small
//! tables, and goes on with the quotient. With 9s, 1172 is `(9 + 9) * 65 + 2`, and so on.

use std::collections::BTreeMap;
use std::sync::Mutex;

use hashbrown::HashMap;

use super::Store;
use crate::dp::mask;
use crate::error::Limited;
use crate::game::{Expr, Number, Op};
use crate::limits::{Budget, lock};

pub(crate) struct Descent<'d> {
    store: &'d Store,
    /// The positive integers of the small tables, each with its fewest cards.
    small: BTreeMap<Number, usize>,
    /// Those that give the most bits for each card, with their bits.
    factors: Vec<(Number, f64)>,
    written: Mutex<HashMap<Number, Expr>>,
}

/// A factor, and how the product differs from the target.
struct Division<'d> {
    quotient: Number,
    factor: &'d Number,
    rest: Number,
}

impl<'d> Descent<'d> {
    pub fn new(store: &'d Store, budget: &Budget) -> Limited<Self> {
        const SMALL_TABLE: usize = 10_000;
        const MOST_CARDS: usize = 16;
        const FACTORS: usize = 64;
        let mut small = BTreeMap::new();
        let mut last = 1;
        // With joins, each series of the cards is spelled, however few of the numbers are small.
        let kinds = if store.algebra.rules.joins() { store.supply.cards().len() } else { 1 };
        for cards in (1..=MOST_CARDS).take_while(|&cards| kinds.pow(cards as u32) <= SMALL_TABLE) {
            let table = store.fork(mask::first(cards), budget)?;
            for value in table.entries().iter().filter_map(|entry| entry.value.as_number()) {
                if value.is_integer() && *value > Number::ZERO {
                    small.entry(value.clone()).or_insert(cards);
                }
            }
            // The next table would be too large, if it grew as this one did.
            if table.len().pow(2) / std::mem::replace(&mut last, table.len().max(1)) > SMALL_TABLE {
                break;
            }
        }
        let mut factors: Vec<_> = small
            .keys()
            .filter(|number| **number > Number::ONE)
            .map(|number| (number.clone(), number.logarithms()[0]))
            .collect();
        // Large factors leave rests that the tables lack.
        factors.retain(|(number, _)| *number <= small.len().max(3).into());
        let growth_per_card = |(number, log): &(Number, f64)| log / small[number] as f64;
        factors.sort_by(|a, b| growth_per_card(b).total_cmp(&growth_per_card(a)));
        factors.truncate(FACTORS);
        Ok(Descent { store, small, factors, written: Mutex::default() })
    }

    pub fn solve(&self, target: &Number, budget: &Budget) -> Limited<Option<Expr>> {
        let mut wanted = target.clone();
        let mut divisions = Vec::new();
        while !self.small.contains_key(&wanted) {
            budget.spend(self.factors.len())?;
            let Some(best) = self.best_division(&wanted) else { return Ok(None) };
            wanted = best.quotient.clone();
            divisions.push(best);
        }
        let mut found = self.expression(&wanted, budget)?;
        for Division { factor, rest, .. } in divisions.iter().rev() {
            found = found.join(Op::Mul, self.expression(factor, budget)?);
            if !rest.is_zero() {
                let op = if rest.is_negative() { Op::Sub } else { Op::Add };
                found = found.join(op, self.expression(&rest.abs(), budget)?);
            }
        }
        Ok(found.has_legal_steps(self.store.algebra.rules).then_some(found))
    }

    fn best_division(&self, wanted: &Number) -> Option<Division<'_>> {
        /// A quotient takes about so many times the cards that the best factor would for its bits.
        const WASTE: f64 = 2.0;
        let rules = self.store.algebra.rules;
        let (best, bits) = self.factors.first().filter(|_| wanted.is_integer())?;
        let cards = |number: &Number| self.small.get(number).map(|&cards| cards as f64);
        let guess = |number: &Number| {
            cards(number)
                .unwrap_or(WASTE * number.logarithms()[0] * self.small[best] as f64 / bits + 1.0)
        };
        let divisions = self.factors.iter().flat_map(|(factor, _)| {
            let below = wanted.apply(Op::Div, factor).unwrap_or(Number::ZERO).floor();
            let quotients = [(below.clone(), Op::Add), (below + Number::ONE, Op::Sub)];
            quotients.into_iter().filter_map(move |(quotient, op)| {
                let rest = wanted - &quotient * factor;
                let for_rest = if rest.is_zero() {
                    0.0
                } else {
                    cards(&rest.abs()).filter(|_| rules.allows(op))?
                };
                let cost = (Number::ZERO < quotient && quotient < *wanted)
                    .then(|| guess(&quotient))?
                    + cards(factor)?
                    + for_rest;
                Some((cost, Division { quotient, factor, rest }))
            })
        });
        divisions.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, division)| division)
    }

    fn expression(&self, small: &Number, budget: &Budget) -> Limited<Expr> {
        let mut written = lock(&self.written);
        if !written.contains_key(small) {
            let cards = self.small[small];
            let found = self.store.solve(mask::first(cards), small, cards, budget)?;
            written.insert(small.clone(), found.expect("a table holds only what its cards make"));
        }
        Ok(written[small].clone())
    }
}
