//! Which targets of a range a hand reaches: each result of a last step sets a flag, so the
//! hand's own table is never filled.

use std::hint::select_unpredictable;
use std::ops::RangeInclusive;

use crate::answers::Values;
use crate::error::Limited;
use crate::game::{Hand, Number, Rules, Steps, Use};
use crate::limits::Budget;
use crate::search::walk;
use crate::tables::{
    Magnitude, Memo, Signs, SymmetricRules, Table, Tier, Value, combine, with_tier,
};

/// A flag for each target of a range.
pub(crate) struct Hits {
    low: i64,
    /// One more flag takes all the misses, so that marking needs no branch.
    flags: Vec<bool>,
}

impl Hits {
    pub fn new(targets: &RangeInclusive<i64>) -> Hits {
        let count = targets.end().abs_diff(*targets.start()) as usize + 1;
        Hits { low: *targets.start(), flags: vec![false; count + 1] }
    }

    pub fn flags(&mut self) -> &mut [bool] {
        let count = self.flags.len() - 1;
        &mut self.flags[..count]
    }

    /// The flags, and after them the one for the misses.
    pub fn flags_and_spare(&mut self) -> &mut [bool] {
        &mut self.flags
    }

    /// The targets that a small hand of two or more cards reaches.
    pub fn of(
        hand: &Hand,
        rules: Rules,
        targets: &RangeInclusive<i64>,
        budget: &Budget,
    ) -> Limited<Hits> {
        let mut hits = Hits::new(targets);
        let Some(rules) = SymmetricRules::of(rules) else {
            let values = Values::plain(hand, rules, budget)?;
            for target in values
                .integers()
                .filter_map(|value| value.to_i64())
                .filter(|value| targets.contains(value))
            {
                hits.flags[target.abs_diff(hits.low) as usize] = true;
            }
            return Ok(hits);
        };
        let sorted = &hand.sorted();
        with_tier!(Tier::of(sorted.iter(), sorted.len(), rules.steps()), M => {
            let tables = Memo::<M>::new(sorted, rules, budget)?;
            for (few, many) in tables.runs().splits(tables.all()) {
                hits.mark_split(tables.table(few, budget)?, tables.table(many, budget)?, rules);
            }
        });
        Ok(hits)
    }

    #[inline(always)]
    fn mark<M: Magnitude>(&mut self, value: &Value<M>) {
        // Whether a result is a target is a toss-up, so nothing here branches on it.
        let (magnitude, misses) = (value.magnitude.to_u64(), self.flags.len() - 1);
        let (is_integer, magnitude) = (magnitude.is_some(), i128::from(magnitude.unwrap_or(0)));
        let mut mark = |sign: Signs, number: i128, low: i64| {
            let place = (number - i128::from(low)) as u128;
            let counts = is_integer & value.signs.meets(sign) & (place < misses as u128);
            self.flags[select_unpredictable(counts, place as usize, misses)] = true;
        };
        mark(Signs::PLUS, magnitude, self.low);
        if self.low < 0 {
            mark(Signs::MINUS, -magnitude, self.low);
        }
    }

    /// The same as [`mark_split`](Hits::mark_split), by undoing a step from each target that is
    /// still missing, if those are few. Returns the pairs that it took. `M` must hold what the
    /// targets make with `few`.
    pub fn settle_split<M: Magnitude>(
        &mut self,
        few: &Table<M>,
        many: &Table<M>,
        rules: SymmetricRules,
    ) -> usize {
        let missing = self.flags().iter().filter(|&&flag| !flag).count();
        if missing >= many.len() {
            self.mark_split(few, many, rules);
            return few.len() * many.len();
        }
        let low = self.low;
        for (place, flag) in self.flags().iter_mut().enumerate().filter(|(_, flag)| !**flag) {
            let target = Number::from(low + place as i64);
            let wanted = Value::<M>::of(&target);
            let makes_it = |a: Value<M>| {
                let mut is_made = a.is_zero() && wanted.is_zero();
                walk::undo(&wanted, &a, Some(many), Steps::Any, |_| is_made = true);
                is_made
            };
            let holds_it = |table: &Table<M>| table.signs_of(&wanted.magnitude).meets(wanted.signs);
            *flag = (rules.steps().allows(&target) && few.iter().any(makes_it))
                || (rules.uses() == Use::Any && (holds_it(few) || holds_it(many)));
        }
        missing * few.len()
    }

    /// Marks all that one step makes of two tables, and their own values if cards may stay unused.
    fn mark_split<M: Magnitude>(&mut self, few: &Table<M>, many: &Table<M>, rules: SymmetricRules) {
        for a in few.iter() {
            for b in many.iter() {
                combine!(&a, &b, false, |result| {
                    if let Some(result) = result.allowed(rules.steps()) {
                        self.mark(&result);
                    }
                });
            }
        }
        if rules.uses() == Use::Any {
            few.iter().chain(many.iter()).for_each(|value| self.mark(&value));
        }
    }
}
