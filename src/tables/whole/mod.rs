//! The subset DP for steps that are whole numbers, with one bit for each integer in place of a hash.
//!
//! Under Countdown's rules these tables are the answer. Under looser rules, or with a cap on the
//! values, they are a cheap part of it: they miss few of the small integers that can be made.

mod marks;
mod packed;

use std::borrow::Cow;
use std::sync::Arc;

use hashbrown::HashMap;
use marks::Marks;
use packed::Packed;

use crate::dp::mask::{self, Mask, Runs};
use crate::error::Limited;
use crate::game::{Position, Use, arranged};
use crate::limits::{Budget, Lease, share_of_size};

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
    position: Position,
    /// Card `i` is bit `i` of a mask.
    cards: Vec<u32>,
    runs: Runs,
    /// Larger results are left out.
    cap: u32,
    /// A table with more values is packed.
    most_listed: usize,
    tables: HashMap<Mask, Kept>,
}

enum Kept {
    Listed(Arc<WholeTable>),
    Packed(Packed),
}

impl Kept {
    #[inline(always)]
    fn table(&self, budget: &Budget) -> Limited<Cow<'_, Arc<WholeTable>>> {
        Ok(match self {
            Kept::Listed(table) => Cow::Borrowed(table),
            Kept::Packed(table) => Cow::Owned(table.unpacked(budget)?.into()),
        })
    }

    fn largest(&self) -> u64 {
        match self {
            Kept::Listed(table) => table.largest(),
            Kept::Packed(table) => table.largest,
        }
    }
}

/// How much of what the rules allow is in the tables.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Coverage {
    Part,
    UpToCap,
    All,
}

impl Whole {
    /// With no table yet. `None` if the cards are not whole numbers of 32 bits, or too many.
    pub fn new(position: &Position, cap: u32) -> Option<Whole> {
        let numbers = position.numbers();
        let rules = position.rules();
        let cards = numbers.iter().map(|card| card.try_into().ok()).collect::<Option<_>>()?;
        let cap = rules.max_step().map_or(cap, |most| most.min(cap.into()) as u32);
        let runs = Runs::of(numbers);
        let tables = HashMap::new();
        let has_few_parts = rules.is_in_order() && rules.uses() == Use::All;
        (has_few_parts || runs.refuse_too_many_subsets(position.all()).is_ok()).then(|| Whole {
            position: position.clone(),
            cards,
            runs,
            cap,
            most_listed: usize::MAX,
            tables,
        })
    }

    /// Keeps the large tables in a third of the memory, which takes a tenth more time.
    pub fn packing(self) -> Whole {
        Whole { most_listed: 1 << 16, ..self }
    }

    pub fn coverage(&self) -> Coverage {
        let rules = self.position.rules();
        let facts = self.position.rules().facts();
        // A joined number may be above the cap and still be an operand.
        if !(facts.keeps_integers && facts.keeps_signs && facts.has_basic_ops) || rules.joins() {
            Coverage::Part
        } else if self.largest_result() <= self.cap.into() {
            Coverage::All
        } else if facts.only_grows && !self.cards.contains(&0) {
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
        product.min(self.position.rules().max_step().unwrap_or(u64::MAX))
    }

    /// Whether the values lie so close together that their bits cost less than sorting them.
    pub fn is_dense(&self) -> bool {
        /// The pairs grow about as the cube of the subsets, and one costs as much as reading a word.
        const BITS_PER_CUBE: u64 = 64;
        let bits = self.largest_result().min(self.cap.into());
        // A hand in order may have far too many subsets to count.
        let subsets = self.runs.subsets(self.position.all()).take(mask::MOST_SUBSETS);
        let subsets = subsets.count() as u64 + 1;
        bits <= subsets.pow(3).saturating_mul(BITS_PER_CUBE)
    }

    /// Fills every table, one size at a time.
    pub fn filled(mut self, budget: &Budget) -> Limited<Whole> {
        /// From this many cards in a table, threads pay for their start.
        const PARALLEL_CARDS: usize = 7;
        /// How many times as long the tables of one more card take together.
        const FILL_TIME_PER_CARD: f64 = 1.5;
        for size in 1..=self.cards.len() {
            let masks = self.runs.parts_of_size(self.cards.len(), size, self.position.rules());
            let share = share_of_size(FILL_TIME_PER_CARD, self.cards.len() - size);
            let stage = budget.gauge().stage(share, masks.len() as f64);
            let fill = |job: usize| {
                let table = self.fill(masks[job], budget)?;
                stage.advance(1.0);
                Ok(match table.positives.len() > self.most_listed {
                    true => Kept::Packed(Packed::of(&table, budget)?),
                    false => Kept::Listed(table.into()),
                })
            };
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
        let rules = self.position.rules();
        let mut splits = self.runs.splits_under(rules, mask)?;
        // Uneven splits mark the small values soonest, and then the others can skip those.
        splits.sort_by_cached_key(|&(left, right)| mask::size(left).min(mask::size(right)));
        let tables = splits.iter().map(|(left, right)| [&self.tables[left], &self.tables[right]]);
        let tables: Vec<[&Kept; 2]> = tables.collect();
        let top = |[left, right]: &[&Kept; 2]| {
            (left.largest() * right.largest()).max(left.largest() + right.largest())
        };
        let top = match rules.facts().has_basic_ops && !rules.joins() {
            true => tables.iter().map(top).max().unwrap_or(0).min(self.cap.into()),
            false => self.cap.into(),
        };
        let mut marks = Marks::new(top, budget)?;
        // Each card adds a digit or more.
        if rules.joins() && mask::size(mask) <= top.max(1).ilog10() as usize + 1 {
            self.position.join(mask, |joined| {
                u32::try_from(joined).into_iter().for_each(|joined| marks.mark_one(joined.into()));
                budget.spend_on_chores(1)
            })?;
        }
        for ((left, right), [lefts, rights]) in splits.into_iter().zip(tables) {
            let few_is_right = mask::size(right) < mask::size(left);
            let (few, many) = arranged(lefts, rights, few_is_right);
            let few = few.table(budget)?;
            let many = many.table(budget)?;
            marks.mark_steps(&few, &many, few_is_right, rules, budget)?;
        }
        marks.into_table(budget)
    }

    pub fn table(&self, mask: Mask, budget: &Budget) -> Limited<Arc<WholeTable>> {
        self.tables[&mask].table(budget).map(Cow::into_owned)
    }

    /// What some cards make from all of them or, under [`Use::Any`], from any, up to `top`.
    pub fn values(&self, mask: Mask, uses: Use, top: u32, budget: &Budget) -> Limited<WholeTable> {
        let mut parts = self.runs.usable(mask, uses)?;
        // The largest tables mark the most, and then the others can skip that.
        parts.reverse();
        let largest = parts.iter().map(|part| self.tables[part].largest()).max().unwrap_or(0);
        let mut marks = Marks::new(largest.min(top.into()), budget)?;
        for part in parts {
            let table = self.table(part, budget)?;
            budget.spend_on_chores(table.positives.len())?;
            marks.mark_table(&table);
        }
        marks.into_table(budget)
    }
}
