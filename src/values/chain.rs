//! The values of a hand whose operators are all of one kind: `+` and `-`, or `*` and `/`.
//!
//! Regrouping turns each such expression into a *chain* that takes the cards one by one, so thirty
//! cards need thirty tables and not a billion. Where operands may trade places, the order of the
//! cards loses nothing: `c - (a + b)` is a chain on `a`, `b` and `c`.

use crate::dp::{Table, ValueSet};
use crate::error::{Limit, Limited};
use crate::game::{Domain, Expr, Number, Position, Steps, Use, arranged};
use crate::limits::Budget;

pub(crate) struct Chain {
    position: Position,
    /// Table `i` has what the cards up to card `i` make. Only the last obeys the rule for steps.
    tables: Vec<Table>,
}

impl Chain {
    /// Whether a chain has every value of the hand.
    pub fn suits(position: &Position) -> bool {
        let cards = position.numbers();
        let rules = position.rules();
        let facts = position.rules().facts();
        // A sum that adds before it subtracts has no step below its result, or below its cards.
        let may_add_first = !rules.is_in_order()
            && rules.with_steps(Steps::Any).facts().regroups_sums
            && cards.iter().all(|card| rules.steps().allows(card));
        // Where steps only grow, none is above the result, however they are grouped.
        let grows = position.only_grows();
        (facts.only_adds && (facts.regroups_sums || may_add_first || grows))
            || (facts.only_multiplies && (facts.regroups_products || grows))
    }

    pub fn new(position: &Position, budget: &Budget) -> Limited<Chain> {
        Chain::within(position, usize::MAX, budget)?.ok_or(Limit::Memory)
    }

    /// `None` if a table before the last has more than so many values.
    pub fn within(
        position: &Position,
        most_values: usize,
        budget: &Budget,
    ) -> Limited<Option<Chain>> {
        let rules = position.rules();
        let mut tables = Vec::<Table>::new();
        let may_skip = rules.uses() == Use::Any;
        let obeys_cap = |result: &Number| rules.max_step().is_none_or(|cap| result.is_within(cap));
        for card in position.numbers() {
            if tables.last().is_some_and(|table| table.iter().len() > most_values) {
                return Ok(None);
            }
            let mut values = ValueSet::new(budget);
            let is_last = tables.len() + 1 == position.numbers().len();
            let is_kept = |value: &Number| !is_last || rules.steps().allows(value);
            values.insert((may_skip || tables.is_empty()).then(|| card.clone()));
            for value in tables.last().into_iter().flat_map(Table::iter) {
                values.insert(may_skip.then(|| value.clone()).filter(is_kept));
                for (op, traded) in rules.operations() {
                    let (left, right) = arranged(value, card, traded);
                    values.insert(left.apply(op, right).filter(is_kept).filter(obeys_cap));
                }
                values.end_pair()?;
            }
            tables.push(values.into_table()?);
        }
        Ok(Some(Chain { position: position.clone(), tables }))
    }

    pub fn into_values(mut self) -> Table {
        self.tables.pop().expect("a hand has a card")
    }

    /// A step on the way may break the rule for steps, until the expression is tidied.
    pub fn expression(&self, value: &Number) -> Option<Expr> {
        self.tables.last().filter(|values| values.contains(value))?;
        self.retrace(self.tables.len(), value)
    }

    /// An expression for a value from the first `count` cards.
    fn retrace(&self, count: usize, wanted: &Number) -> Option<Expr> {
        let card = &self.position.numbers()[count - 1];
        let rules = self.position.rules();
        let may_skip = rules.uses() == Use::Any;
        if card == wanted && (may_skip || count == 1) {
            return Some(Expr::card(card.clone()));
        }
        let before = self.tables[..count - 1].last()?;
        if may_skip && before.contains(wanted) {
            return self.retrace(count - 1, wanted);
        }
        let mut steps = before
            .positive_first()
            .flat_map(|value| rules.operations().map(move |step| (value, step)));
        let (value, (op, traded)) = steps.find(|&(value, (op, traded))| {
            let (left, right) = arranged(value, card, traded);
            left.makes(op, right, wanted, Domain::USUAL)
        })?;
        let (left, right) =
            arranged(self.retrace(count - 1, value)?, Expr::card(card.clone()), traded);
        Some(left.join(op, right))
    }
}
