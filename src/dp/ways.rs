//! `fork` with a count beside each value: how many expressions make it.
//!
//! If `a` is made in 2 ways and `b` in 3, then `a + b` adds 6 ways to its result. Equal cards count
//! as different ones, though their subsets share a table. So a split counts once for each choice of
//! the cards that it stands for.

use std::rc::Rc;

use hashbrown::HashMap;

use super::mask::{self, Mask};
use super::table::Entry;
use super::{Dp, Table, ValueSet};
use crate::error::Limited;
use crate::game::{Number, Position, arranged};
use crate::limits::Budget;

#[derive(Clone)]
pub(crate) struct Counted {
    pub value: Number,
    pub ways: Number,
}

impl Entry for Counted {
    #[inline]
    fn value(&self) -> (&Number, u8) {
        (&self.value, 0)
    }

    fn absorb(&mut self, repeat: Counted) {
        self.ways = &self.ways + &repeat.ways;
    }
}

type IsWanted<'w> = &'w dyn Fn(&Number) -> bool;

/// The ways to the wanted values of a hand. The rules have no unary steps.
pub(crate) fn count(
    position: Position,
    is_wanted: IsWanted,
    budget: &Budget,
) -> Limited<Table<Counted>> {
    let mut counter = Counter { dp: Dp::of(position), memo: HashMap::new(), budget };
    let all = counter.dp.all();
    let runs = counter.dp.runs();
    let subsets = runs.usable(all, counter.dp.rules().uses())?;
    // The last table is the largest, so it takes in only what is wanted.
    let mut values = counter.expressions(all, is_wanted)?;
    for subset in subsets.into_iter().filter(|&subset| subset != all) {
        let choices = Number::from(runs.choices(all, subset));
        for known in counter.fork(subset)?.iter().filter(|known| is_wanted(&known.value)) {
            values.add(Counted { value: known.value.clone(), ways: &known.ways * &choices })?;
        }
    }
    values.into_table()
}

struct Counter<'c> {
    dp: Dp,
    memo: HashMap<Mask, Rc<Table<Counted>>>,
    budget: &'c Budget<'c>,
}

impl<'c> Counter<'c> {
    fn fork(&mut self, mask: Mask) -> Limited<Rc<Table<Counted>>> {
        if let Some(table) = self.memo.get(&mask) {
            return Ok(table.clone());
        }
        let table = Rc::new(self.expressions(mask, &|_| true)?.into_table()?);
        self.memo.insert(mask, table.clone());
        Ok(table)
    }

    /// Every expression over all the cards of a subset, as far as its value is wanted.
    fn expressions(&mut self, mask: Mask, is_wanted: IsWanted) -> Limited<ValueSet<'c, Counted>> {
        let rules = self.dp.rules();
        let mut values = ValueSet::new(self.budget);
        let orders = self.orders_of_equal_cards(mask);
        self.dp.without_a_step(mask, |value| match is_wanted(&value) {
            true => values.add(Counted { value, ways: orders.clone() }),
            false => Ok(()),
        })?;

        let operations: Vec<_> = rules.operations().collect();
        for (left, right) in self.dp.splits(mask, self.budget)? {
            let choices = Number::from(self.choices_of_split(mask, left, right));
            let lefts = self.fork(left)?;
            let rights = self.fork(right)?;
            for a in lefts.iter() {
                let ways_to_a = &a.ways * &choices;
                for b in rights.iter() {
                    let ways = &ways_to_a * &b.ways;
                    for &(op, traded) in &operations {
                        let (first, second) = arranged(&a.value, &b.value, traded);
                        let result = rules.step(first, op, second).filter(is_wanted);
                        values.insert(result.map(|value| Counted { value, ways: ways.clone() }));
                    }
                    values.end_pair()?;
                }
            }
        }
        Ok(values)
    }

    /// In how many orders the cards of a subset spell the same digits.
    fn orders_of_equal_cards(&self, mask: Mask) -> Number {
        let may_trade = !self.dp.rules().is_in_order();
        let runs = self.dp.runs().each(mask).filter(|_| may_trade);
        let factors = runs.flat_map(|run| 1..=mask::size(run));
        factors.fold(Number::ONE, |orders, factor| orders * Number::from(factor))
    }

    fn choices_of_split(&self, mask: Mask, left: Mask, right: Mask) -> u64 {
        let choices = self.dp.runs().choices(mask, left);
        match self.dp.rules().is_in_order() {
            true => 1,
            // Choosing either of two equal halves gives the same split.
            false if left == right => choices / 2,
            false => choices,
        }
    }
}
