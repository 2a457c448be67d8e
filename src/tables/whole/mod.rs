//! The subset DP for steps that are whole numbers, with one bit for each integer in place of a hash.
//!
//! Under Countdown's rules these tables are the answer. Under looser rules, or with a cap on the
//! values, they are a cheap part of it: they miss few of the small integers that can be made.

mod marks;
mod retrace;

use hashbrown::HashMap;
use marks::Marks;

use crate::dp::mask::{self, Mask, Runs};
use crate::error::Limited;
use crate::game::{Number, Op, Rules, Steps, Use};
use crate::limits::{Budget, Lease};

/// The whole numbers that some cards make.
pub(crate) struct WholeTable {
    pub has_zero: bool,
    /// Ascending.
    pub positives: Vec<u32>,
    _lease: Lease,
}

impl WholeTable {
    pub fn contains(&self, value: u32) -> bool {
        if value == 0 { self.has_zero } else { self.positives.binary_search(&value).is_ok() }
    }

    fn largest(&self) -> u64 {
        self.positives.last().map_or(0, |&largest| largest.into())
    }
}

/// A hand of whole numbers, with the tables of its subsets.
pub(crate) struct Whole {
    /// Ascending. Card `i` is bit `i` of a mask.
    cards: Vec<u32>,
    runs: Runs,
    rules: Rules,
    /// Larger results are left out.
    cap: u32,
    tables: HashMap<Mask, WholeTable>,
}

/// How much of what the rules allow is in the tables.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Coverage {
    Part,
    UpToCap,
    All,
}

impl Whole {
    /// For the sorted cards, with no table yet. `None` if the cards are not whole numbers of 32
    /// bits, or the tables might hold what the rules forbid.
    pub fn new(sorted: &[Number], rules: Rules, cap: u32) -> Option<Whole> {
        // This names every field, so a new rule does not compile until it is decided here.
        let Rules { uses: _, steps: _, ops: _, max_step, in_order, join: _, faces: _ } = rules;
        let cards: Option<Vec<u32>> =
            sorted.iter().map(|card| card.to_i64()?.try_into().ok()).collect();
        let cap = max_step.map_or(cap, |most| most.get().min(cap.into()) as u32);
        let (runs, tables) = (Runs::of(sorted), HashMap::new());
        let is_possible =
            !in_order && runs.refuse_too_many_subsets(mask::first(sorted.len())).is_ok();
        Some(Whole { cards: cards?, runs, rules, cap, tables }).filter(|_| is_possible)
    }

    pub fn coverage(&self) -> Coverage {
        let rules = self.rules;
        let only_grows = rules.ops().all(|op| matches!(op, Op::Add | Op::Mul));
        let steps_are_whole = only_grows || matches!(rules.steps(), Steps::Whole | Steps::Natural);
        if !steps_are_whole || rules.allows(Op::Pow) || rules.joins() {
            Coverage::Part
        } else if self.largest_result() <= self.cap.into() {
            Coverage::All
        } else if only_grows && self.cards[0] > 0 {
            Coverage::UpToCap
        } else {
            Coverage::Part
        }
    }

    /// A bound on the results. Of two numbers from 2 up, the sum is at most the product.
    fn largest_result(&self) -> u64 {
        let product = self
            .cards
            .iter()
            .fold(1, |product: u64, &card| product.saturating_mul(card.max(2).into()));
        product.min(self.rules.max_step().unwrap_or(u64::MAX))
    }

    /// Whether the values lie so close together that their bits cost less than sorting them.
    pub fn is_dense(&self, budget: &Budget) -> bool {
        /// The pairs grow about as the cube of the subsets, and one costs as much as reading a word.
        const BITS_PER_CUBE: u64 = 64;
        let bits = self.largest_result().min(self.cap.into());
        let subsets = self.runs.subsets(self.all()).count() as u64 + 1;
        bits <= subsets.pow(3).saturating_mul(BITS_PER_CUBE)
            && budget.has_room_for((bits / 8) as usize)
    }

    pub fn all(&self) -> Mask {
        mask::first(self.cards.len())
    }

    /// Fills every table, one size at a time. Each size is a stage of the progress reports.
    pub fn filled(mut self, budget: &Budget) -> Limited<Whole> {
        /// From this many cards in a table, threads pay for their start.
        const PARALLEL_CARDS: usize = 7;
        for size in 1..=self.cards.len() {
            let masks: Vec<Mask> = self.runs.subsets_of_size(self.cards.len(), size).collect();
            budget.begin_stage(masks.len() as u64);
            let fill =
                |job: usize| self.fill(masks[job], budget).inspect(|_| budget.advance_stage(1));
            let tables: Limited<Vec<_>> = match size {
                PARALLEL_CARDS.. => budget.threads().try_map(masks.len(), fill),
                _ => (0..masks.len()).map(fill).collect(),
            };
            self.tables.extend(masks.into_iter().zip(tables?));
        }
        Ok(self)
    }

    fn fill(&self, mask: Mask, budget: &Budget) -> Limited<WholeTable> {
        if mask::size(mask) == 1 {
            let card = self.cards[mask.trailing_zeros() as usize];
            let positives = Vec::from_iter((card > 0).then_some(card));
            return Ok(WholeTable { has_zero: card == 0, positives, _lease: Lease::default() });
        }
        // Uneven splits mark the small values soonest, and then the others can skip those.
        let mut splits: Vec<_> = self.runs.splits(mask).collect();
        splits.sort_by_key(|&(few, _)| mask::size(few));
        let splits: Vec<_> =
            splits.iter().map(|(few, many)| (&self.tables[few], &self.tables[many])).collect();
        let top = |&(a, b): &(&WholeTable, &WholeTable)| {
            (a.largest() * b.largest()).max(a.largest() + b.largest())
        };
        let mut marks =
            Marks::new(splits.iter().map(top).max().unwrap_or(0).min(self.cap.into()), budget)?;
        for (few, many) in splits {
            marks.mark_steps(few, many, self.rules, budget)?;
        }
        marks.into_table(budget)
    }

    pub fn table(&self, mask: Mask) -> &WholeTable {
        &self.tables[&mask]
    }

    /// What some cards make from all of them or, under [`Use::Any`], from any, up to `top`.
    pub fn values(&self, mask: Mask, uses: Use, top: u32, budget: &Budget) -> Limited<WholeTable> {
        let parts = self.runs.subsets(mask).filter(|&part| uses == Use::Any || part == mask);
        let mut tables: Vec<_> = parts.map(|part| self.table(part)).collect();
        tables.sort_by_key(|table| std::cmp::Reverse(table.positives.len()));
        let largest = tables.iter().map(|table| table.largest()).max().unwrap_or(0);
        let mut marks = Marks::new(largest.min(top.into()), budget)?;
        for table in tables {
            budget.spend(table.positives.len())?;
            marks.mark_table(table);
        }
        marks.into_table(budget)
    }
}
