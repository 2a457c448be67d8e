//! The value closest to a target, without the large tables.
//!
//! It walks down as [`walk`](super::walk) does, but with an interval in place of one wanted number. If
//! the best value so far is 3 away from the target 100, only results from 97 to 103 matter. With a last
//! step `x * 8`, the other cards must then make an `x` from 12.1 to 12.9, and so on down to a sorted
//! table. The ends are floats that are rounded outwards, so they only filter: each value of the table
//! that lies between them is taken through the steps exactly.

use std::rc::Rc;
use std::sync::Arc;

use hashbrown::HashMap;

use crate::dp::mask::{self, Mask};
use crate::error::Limited;
use crate::game::{Number, Position};
use crate::limits::{Budget, Lease};
use crate::tables::{
    Filter, Magnitude, Operations, Split, Tier, TunedDp, TunedTable, Value, with_tier,
};

/// Whether the method knows all the steps of the rules.
pub(crate) fn suits(position: &Position) -> bool {
    position.rules().facts().has_basic_ops
}

/// The lower value in a tie, or `None` if the cards make none. Subsets of up to `tabled` cards get a
/// table, and that must be at least half of the cards.
pub(crate) fn value(
    position: &Position,
    target: &Number,
    tabled: usize,
    budget: &Budget,
) -> Limited<Option<Number>> {
    with_tier!(Tier::for_position(position, None, tabled), M => {
        let memo = TunedDp::<M>::of(position, None, budget)?;
        let mut search = Closest {
            memo: &memo,
            sorted: HashMap::new(),
            tabled,
            heights: position.bounding_numbers().iter().map(height).collect(),
            filter: Filter::of(position.rules()),
            target,
            best: None,
            wanted: Interval::ALL,
            path: Vec::new(),
            budget,
        };
        for subset in memo.runs().usable(memo.all(), position.rules().uses())? {
            search.visit(subset)?;
        }
        Ok(search.best)
    })
}

/// An upper bound on `|p| + q`.
fn height(number: &Number) -> f64 {
    above((number.numerator().abs() + number.denominator()).to_f64())
}

struct Closest<'c, M: Magnitude> {
    memo: &'c TunedDp<M>,
    sorted: HashMap<Mask, Rc<Keyed<M>>>,
    tabled: usize,
    heights: Vec<f64>,
    filter: Filter<Number>,
    target: &'c Number,
    best: Option<Number>,
    /// The magnitudes that would be at least as close as the best value.
    wanted: Interval,
    /// The steps that lead from the subset at hand to a result, the last one first.
    path: Vec<Undone<M>>,
    budget: &'c Budget<'c>,
}

/// A sorted table, with the nearest float of each magnitude.
struct Keyed<M: Magnitude> {
    table: Arc<TunedTable<M>>,
    keys: Vec<f64>,
    /// Where its magnitudes lie, apart from 0.
    span: Interval,
    _lease: Lease,
}

impl<M: Magnitude> Keyed<M> {
    fn new(table: &Arc<TunedTable<M>>, budget: &Budget) -> Limited<Self> {
        let table = table.sorted(budget)?;
        let _lease = budget.lease(table.len() * size_of::<f64>())?;
        let keys: Vec<f64> = table.magnitudes().iter().map(|magnitude| *magnitude.key()).collect();
        let zeros = usize::from(table.magnitudes().first().is_some_and(M::is_zero));
        let ends = keys.get(zeros).zip(keys.last());
        let span = ends.map_or(Interval::EMPTY, |(&least, &most)| Interval::around(least, most));
        Ok(Keyed { table, keys, span, _lease })
    }
}

/// A step of which one operand is known.
struct Undone<M> {
    known: Value<M>,
    operations: Operations,
    role: Role,
    /// The magnitudes that the other operand may have.
    wanted: Interval,
}

/// Where the unknown operand `x` stands beside the known one `a`.
#[derive(Clone, Copy)]
enum Role {
    /// `a + x`
    Term,
    /// `x - a`
    Larger,
    /// `a - x`
    Smaller,
    /// `a * x`
    Factor,
    /// `a / x`
    Divisor,
    /// `x / a`
    Dividend,
}

impl Role {
    const ALL: [Role; 6] =
        [Role::Factor, Role::Term, Role::Larger, Role::Divisor, Role::Dividend, Role::Smaller];

    /// Which of the five results of [`Operations`] it gives.
    fn result(self) -> usize {
        match self {
            Role::Term => 0,
            Role::Larger | Role::Smaller => 1,
            Role::Factor => 2,
            Role::Divisor => 3,
            Role::Dividend => 4,
        }
    }
}

impl<M: Magnitude> Closest<'_, M> {
    /// Tries each value of a subset that the path may turn into a closer result.
    fn visit(&mut self, subset: Mask) -> Limited<()> {
        if mask::size(subset) <= self.tabled {
            let table = self.sorted(subset)?;
            return self.scan(&table);
        }
        let Closest { memo, budget, .. } = *self;
        memo.joined(subset, budget, |joined| {
            self.offer(Value::of(&joined));
            Ok(())
        })?;
        let mut splits = memo.splits(subset);
        // The even splits are cheap, and what they find narrows the others.
        splits.sort_by_cached_key(|split| mask::size(split.many));
        splits.into_iter().try_for_each(|split| self.visit_split(split))
    }

    fn visit_split(&mut self, split: Split) -> Limited<()> {
        let operations = self.memo.operations(split);
        let few = self.sorted(split.few)?;
        let many =
            (mask::size(split.many) <= self.tabled).then(|| self.sorted(split.many)).transpose()?;
        let possible =
            many.as_deref().map_or_else(|| self.bounded_by_heights(split.many), |many| many.span);
        self.budget.spend(few.keys.len() + 1)?;
        for known in few.table.iter().rev() {
            for role in Role::ALL.into_iter().filter(|role| operations.has_result(role.result())) {
                let wanted = self.wanted_beside(&known, role, self.path.len());
                if !wanted.holds_zero() && !wanted.meets(possible) {
                    continue;
                }
                self.path.push(Undone { known: known.clone(), operations, role, wanted });
                match &many {
                    Some(table) => self.scan(table)?,
                    None => self.visit(split.many)?,
                }
                self.path.pop();
            }
        }
        Ok(())
    }

    /// Where the values of a subset lie, apart from 0. Neither `p` nor `q` is above the product of its
    /// cards' heights.
    fn bounded_by_heights(&self, subset: Mask) -> Interval {
        let heights = mask::places(subset).map(|place| self.heights[place]);
        let product = heights.fold(1.0, |product, height| above(product * height));
        Interval::around(1.0 / product, product)
    }

    fn scan(&mut self, Keyed { table, keys, .. }: &Keyed<M>) -> Limited<()> {
        // From the top down, so that a target above all the values soon has a close one.
        let high = self.wanted_at(self.path.len()).high;
        for place in (0..keys.partition_point(|&key| key <= high)).rev() {
            if keys[place] < self.wanted_at(self.path.len()).low {
                break;
            }
            self.budget.spend(1)?;
            self.offer(exact(&table.get(place)));
        }
        Ok(())
    }

    fn sorted(&mut self, subset: Mask) -> Limited<Rc<Keyed<M>>> {
        if let Some(keyed) = self.sorted.get(&subset) {
            return Ok(keyed.clone());
        }
        let keyed = Rc::new(Keyed::new(self.memo.fork(subset, self.budget)?, self.budget)?);
        self.sorted.insert(subset, keyed.clone());
        Ok(keyed)
    }

    /// Takes a value through the path, and keeps the result if it is the best so far.
    fn offer(&mut self, value: Value<Number>) {
        let Some(best) = self.closer_result(value, self.path.len()) else { return };
        self.wanted = Interval::as_close_as(&best, self.target);
        self.best = Some(best);
        for depth in 0..self.path.len() {
            let Undone { known, role, .. } = &self.path[depth];
            self.path[depth].wanted = self.wanted_beside(known, *role, depth);
        }
    }

    /// What the first steps of the path make of a value, if that beats the best so far.
    fn closer_result(&self, mut value: Value<Number>, depth: usize) -> Option<Number> {
        for step in self.path[..depth].iter().rev() {
            value = self.filter.apply(step.operations.result(
                step.role.result(),
                &exact(&step.known),
                &value,
            )?)?;
        }
        let rank = |number: &Number| (number.distance(self.target), number.clone());
        let result = value.numbers().min_by_key(rank)?;
        self.best.as_ref().is_none_or(|best| rank(&result) < rank(best)).then_some(result)
    }

    fn wanted_at(&self, depth: usize) -> Interval {
        depth.checked_sub(1).map_or(self.wanted, |last| self.path[last].wanted)
    }

    /// The operands that may make, together with a known one, what is wanted at a depth of the path.
    fn wanted_beside(&self, known: &Value<M>, role: Role, depth: usize) -> Interval {
        match role {
            // `0 * x` and `0 / x` are 0 for any `x`, so the first `x` settles it.
            Role::Factor | Role::Divisor if known.is_zero() => {
                let zero = self.filter.apply(Value::of(&Number::ZERO));
                let is_closer = zero.is_some_and(|zero| self.closer_result(zero, depth).is_some());
                if is_closer { Interval::ALL } else { Interval::EMPTY }
            }
            Role::Dividend if known.is_zero() => Interval::EMPTY,
            _ => self.wanted_at(depth).undone(*known.magnitude.key(), role),
        }
    }
}

fn exact<M: Magnitude>(value: &Value<M>) -> Value<Number> {
    Value { magnitude: value.magnitude.to_number(), signs: value.signs }
}

/// Some magnitudes, with both ends included.
#[derive(Clone, Copy)]
struct Interval {
    low: f64,
    high: f64,
}

impl Interval {
    const ALL: Interval = Interval { low: 0.0, high: f64::INFINITY };
    const EMPTY: Interval = Interval { low: f64::MAX, high: -1.0 };

    fn as_close_as(best: &Number, target: &Number) -> Interval {
        let distance = best.distance(target);
        Interval::around((target.abs() - &distance).to_f64(), (target.abs() + &distance).to_f64())
    }

    fn around(low: f64, high: f64) -> Interval {
        if high < 0.0 { Interval::EMPTY } else { Interval { low: below(low), high: above(high) } }
    }

    fn holds_zero(self) -> bool {
        self.low == 0.0
    }

    fn meets(self, other: Interval) -> bool {
        self.low.max(other.low) <= self.high.min(other.high)
    }

    /// The operands with which a known one, in its nearest float, gives a result in this interval.
    fn undone(self, known: f64, role: Role) -> Interval {
        if self.low > self.high {
            return Interval::EMPTY;
        }
        let Interval { low, high } = self;
        let known = Interval::around(known, known);
        match role {
            Role::Term => Interval::around(low - known.high, high - known.low),
            Role::Larger => Interval::around(low + known.low, high + known.high),
            Role::Smaller => Interval::around(known.low - high, known.high - low),
            Role::Factor => Interval::around(low / known.high, high / known.low),
            Role::Divisor => Interval::around(known.low / high, known.high / low),
            Role::Dividend => Interval::around(low * known.low, high * known.high),
        }
    }
}

/// Several times the relative error of one rounding.
const SLACK: f64 = 8.0 * f64::EPSILON;

/// A finite float from 0 up that is surely not above the number which was rounded to this one.
fn below(rounded: f64) -> f64 {
    (rounded.min(f64::MAX) * (1.0 - SLACK) - f64::MIN_POSITIVE).max(0.0)
}

/// A positive float that is surely not below it.
fn above(rounded: f64) -> f64 {
    rounded * (1.0 + SLACK) + f64::MIN_POSITIVE
}
