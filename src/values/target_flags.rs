//! Which targets of a range a hand reaches: each result of a last step sets a flag, so the
//! hand's own table is never filled.

use std::hint::select_unpredictable;
use std::ops::RangeInclusive;

use crate::dp::mask::Mask;
use crate::error::Limited;
use crate::game::{Number, Position, Rules, Use};
use crate::limits::Budget;
use crate::tables::{
    Filter, Magnitude, Operations, Signs, Tier, TunedDp, TunedTable, Value, combine, with_tier,
};

/// What the rules let a last step do, where they have no order, joins or powers.
pub(crate) struct LastSteps<M> {
    rules: Rules,
    operations: Operations,
    /// What a known operand and a target want of the other operand.
    undoing: Operations,
    filter: Filter<M>,
}

impl<M: Magnitude> LastSteps<M> {
    pub fn suit(rules: Rules) -> bool {
        rules.facts().has_basic_ops && !rules.is_in_order() && !rules.joins()
    }

    pub fn of(rules: Rules) -> Self {
        let operations = Operations::of(rules.operations());
        let undoing = Operations::undoing(rules.operations(), false);
        LastSteps { rules, operations, undoing, filter: Filter::of(rules) }
    }
}

/// A flag for each target of a range.
pub(crate) struct TargetFlags {
    low: i64,
    /// One more flag takes all the misses, so that marking needs no branch.
    flags: Vec<bool>,
}

impl TargetFlags {
    pub fn new(targets: &RangeInclusive<i64>) -> TargetFlags {
        let count = targets.end().abs_diff(*targets.start()) as usize + 1;
        TargetFlags { low: *targets.start(), flags: vec![false; count + 1] }
    }

    pub fn flags(&mut self) -> &mut [bool] {
        let count = self.flags.len() - 1;
        &mut self.flags[..count]
    }

    /// How many flags are set. Sums that fit a byte are the ones that vectors add quickly.
    pub fn count(&mut self) -> u32 {
        let sum =
            |flags: &[bool]| flags.iter().fold(0u8, |sum, &flag| sum.wrapping_add(flag.into()));
        self.flags().chunks(128).map(|flags| u32::from(sum(flags))).sum()
    }

    /// The flags, and after them the one for the misses.
    pub fn flags_and_spare(&mut self) -> &mut [bool] {
        &mut self.flags
    }

    /// The targets that a small hand reaches.
    pub fn of(
        position: &Position,
        targets: &RangeInclusive<i64>,
        budget: &Budget,
    ) -> Limited<TargetFlags> {
        let mut hits = TargetFlags::new(targets);
        with_tier!(Tier::for_position(position, None, position.numbers().len()), M => {
            let tables = TunedDp::<M>::of(position, None, budget)?;
            hits.mark_hand(&tables, budget)?;
        });
        Ok(hits)
    }

    fn mark_hand<M: Magnitude>(&mut self, tables: &TunedDp<M>, budget: &Budget) -> Limited<()> {
        let all = tables.all();
        if tables.rules().is_symmetric() {
            // The loop of `results`, with moves that the compiler knows.
            for (few, many) in tables.runs().splits(all) {
                let few = tables.fork(few, budget)?;
                let many = tables.fork(many, budget)?;
                budget.spend(few.len() * many.len())?;
                self.mark_pairs(few, many, &Operations::SIX, |result| {
                    result.allowed(tables.steps())
                });
            }
        } else {
            tables.for_each_result(all, budget, |result| {
                tables.filter().apply(result).inspect(|result| self.mark(result));
            })?;
            tables.joined(all, budget, |joined| {
                self.mark(&Value::<M>::of(&joined));
                Ok(())
            })?;
        }
        let needs_no_last_step = |&subset: &Mask| match subset == all {
            true => tables.leaves().len() == 1,
            false => tables.rules().uses() == Use::Any,
        };
        for subset in tables.runs().subsets(all).filter(needs_no_last_step) {
            tables.fork(subset, budget)?.iter().for_each(|value| self.mark(&value));
        }
        Ok(())
    }

    /// Marks the `legal` part of each result of two tables.
    #[inline(always)]
    fn mark_pairs<M: Magnitude>(
        &mut self,
        few: &TunedTable<M>,
        many: &TunedTable<M>,
        operations: &Operations,
        legal: impl Fn(Value<M>) -> Option<Value<M>>,
    ) {
        for a in few.iter() {
            for b in many.iter() {
                combine!(operations => &a, &b, false, |result| {
                    if let Some(result) = legal(result) {
                        self.mark(&result);
                    }
                });
            }
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn mark<M: Magnitude>(&mut self, value: &Value<M>) {
        // Whether a result is a target is a toss-up, so nothing here branches on it.
        let magnitude = value.magnitude.to_u64();
        let misses = self.flags.len() - 1;
        let is_integer = magnitude.is_some();
        let magnitude = i128::from(magnitude.unwrap_or(0));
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

    /// Marks all that one step makes of two tables, and their own values if cards may stay unused.
    /// If few targets are still missing, it undoes a step from each of them instead. Returns the
    /// pairs that it took. `M` must hold what the targets make with `few`.
    pub fn settle_split<M: Magnitude>(
        &mut self,
        few: &TunedTable<M>,
        many: &TunedTable<M>,
        last: &LastSteps<M>,
    ) -> usize {
        let low = self.low;
        let rules = last.rules;
        let missing = self.flags().iter().filter(|&&flag| !flag).count();
        // A product that makes zero cannot be undone.
        let misses_zero = self.flags().get(low.wrapping_neg() as usize) == Some(&false)
            && rules.allows_result(&Number::ZERO);
        if missing >= many.len() || misses_zero {
            self.mark_pairs(few, many, &last.operations, |result| last.filter.apply(result));
            if rules.uses() == Use::Any {
                few.iter().chain(many.iter()).for_each(|value| self.mark(&value));
            }
            return few.len() * many.len();
        }
        for (place, flag) in self.flags().iter_mut().enumerate().filter(|(_, flag)| !**flag) {
            let target = Number::from(low + place as i64);
            let wanted = Value::<M>::of(&target);
            let holds = |table: &TunedTable<M>, value: &Value<M>| {
                table.signs_of(&value.magnitude).meets(value.signs)
            };
            let makes_it = |a: Value<M>| {
                let mut is_made = false;
                combine!(last.undoing => &a, &wanted, true, |b| is_made |= holds(many, &b));
                is_made
            };
            *flag = (rules.allows_result(&target) && few.iter().any(makes_it))
                || (rules.uses() == Use::Any && (holds(few, &wanted) || holds(many, &wanted)));
        }
        missing * few.len()
    }
}
