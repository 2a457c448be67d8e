//! `fork` with a count beside each value: how many expressions make it.
//!
//! If `a` is made in 2 ways and `b` in 3, then `a + b` adds 6 ways to its result. Equal cards count
//! as different ones, though their subsets share a table. So a split counts once for each choice of
//! the cards that it stands for.

use std::rc::Rc;

use hashbrown::HashMap;
use ordered_float::OrderedFloat;

use super::Dp;
use super::mask::{self, Mask};
use crate::error::Limited;
use crate::game::{Number, Position, arranged};
use crate::limits::{Budget, Lease, platform};

/// Values, each with its number of ways.
#[derive(Default)]
pub(crate) struct Counts {
    pub entries: Vec<(Number, Number)>,
    _lease: Lease,
}

/// The ways to the wanted values of a hand, ascending by value. The rules have no unary steps.
pub(crate) fn count(
    position: Position,
    is_wanted: &dyn Fn(&Number) -> bool,
    budget: &Budget,
) -> Limited<Counts> {
    let mut counter = Counter { dp: Dp::of(position), memo: HashMap::new(), budget };
    let all = counter.dp.all();
    let runs = counter.dp.runs();
    let mut tally = Tally::new(is_wanted, budget);
    for subset in runs.usable(all, counter.dp.rules().uses())? {
        if subset == all {
            // The last table is the largest, so it takes in only what is wanted.
            counter.add_expressions(all, &mut tally)?;
            continue;
        }
        let choices = Number::from(runs.choices(all, subset));
        for (value, ways) in &counter.fork(subset)?.entries {
            tally.add(value.clone(), ways * &choices);
            tally.settle_if_due()?;
        }
    }

    let mut counts = tally.into_counts()?;
    let _lease = budget.lease(counts.entries.len() * size_of::<(f64, Number, Number)>())?;
    let keyed = counts.entries.drain(..).map(|entry| (OrderedFloat(entry.0.to_f64()), entry));
    let mut keyed: Vec<_> = keyed.collect();
    budget.sort(&mut keyed, &Ord::cmp)?;
    counts.entries.extend(keyed.into_iter().map(|(_, entry)| entry));
    Ok(counts)
}

struct Counter<'c> {
    dp: Dp,
    memo: HashMap<Mask, Rc<Counts>>,
    budget: &'c Budget<'c>,
}

impl Counter<'_> {
    fn fork(&mut self, mask: Mask) -> Limited<Rc<Counts>> {
        if let Some(counts) = self.memo.get(&mask) {
            return Ok(counts.clone());
        }
        let mut tally = Tally::new(&|_| true, self.budget);
        self.add_expressions(mask, &mut tally)?;
        let counts = Rc::new(tally.into_counts()?);
        self.memo.insert(mask, counts.clone());
        Ok(counts)
    }

    /// Adds every expression over all the cards of a subset.
    fn add_expressions(&mut self, mask: Mask, tally: &mut Tally) -> Limited<()> {
        let rules = self.dp.rules();
        let orders = self.orders_of_equal_cards(mask);
        self.dp.without_a_step(mask, |value| {
            tally.add(value, orders.clone());
            tally.settle_if_due()
        })?;

        let operations: Vec<_> = rules.operations().collect();
        for (left, right) in self.dp.splits(mask, self.budget)? {
            let choices = Number::from(self.choices_of_split(mask, left, right));
            let lefts = self.fork(left)?;
            let rights = self.fork(right)?;
            for (a, ways_to_a) in &lefts.entries {
                let ways_to_a = ways_to_a * &choices;
                for (b, ways_to_b) in &rights.entries {
                    let ways = &ways_to_a * ways_to_b;
                    for &(op, traded) in &operations {
                        let (first, second) = arranged(a, b, traded);
                        if let Some(result) = rules.step(first, op, second) {
                            tally.add(result, ways.clone());
                        }
                    }
                    tally.settle_if_due()?;
                }
            }
        }
        Ok(())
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

/// [`Counts`] in the making.
struct Tally<'t> {
    /// The latest results. Looking up many in a row lets their cache misses overlap.
    fresh: Vec<(Number, Number)>,
    ways: HashMap<Number, Number>,
    heap_bytes: usize,
    pairs: usize,
    is_wanted: &'t dyn Fn(&Number) -> bool,
    budget: &'t Budget<'t>,
    lease: Lease,
}

impl<'t> Tally<'t> {
    fn new(is_wanted: &'t dyn Fn(&Number) -> bool, budget: &'t Budget) -> Self {
        Tally {
            fresh: Vec::new(),
            ways: HashMap::new(),
            heap_bytes: 0,
            pairs: 0,
            is_wanted,
            budget,
            lease: Lease::default(),
        }
    }

    #[inline]
    fn add(&mut self, value: Number, ways: Number) {
        if (self.is_wanted)(&value) {
            self.fresh.push((value, ways));
        }
    }

    /// To be called after each pair.
    #[inline]
    fn settle_if_due(&mut self) -> Limited<()> {
        const PAIRS_PER_ROUND: usize = 32;
        self.pairs += 1;
        if self.pairs == PAIRS_PER_ROUND { self.settle() } else { Ok(()) }
    }

    fn settle(&mut self) -> Limited<()> {
        if self.ways.len() + self.fresh.len() > self.ways.capacity() {
            // A growing map holds its old room and twice as much.
            let bytes = 3 * self.ways.allocation_size() + self.heap_bytes;
            self.budget.resize(&mut self.lease, bytes)?;
        }
        for (value, ways) in self.fresh.drain(..) {
            let bytes = value.heap_bytes();
            let known = self.ways.entry(value).and_modify(|known| *known = &*known + &ways);
            known.or_insert_with(|| {
                self.heap_bytes += bytes;
                ways
            });
        }
        self.budget.resize(&mut self.lease, self.ways.allocation_size() + self.heap_bytes)?;
        self.budget.spend(std::mem::take(&mut self.pairs))
    }

    fn into_counts(mut self) -> Limited<Counts> {
        self.settle()?;
        let bytes = self.ways.len() * size_of::<(Number, Number)>() + self.heap_bytes;
        let _lease = self.budget.lease(bytes)?;
        Ok(Counts { entries: self.ways.drain().collect(), _lease })
    }
}

impl Drop for Tally<'_> {
    fn drop(&mut self) {
        platform::free_if_slow(self.ways.len(), &mut self.ways);
    }
}
