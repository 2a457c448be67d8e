//! The tables and summaries of the parts of a supply, within one scope. Each is filled when it is
//! first needed, and serves every later target.

use std::sync::{Arc, Mutex, OnceLock};

use hashbrown::HashMap;

use super::algebra::Algebra;
use super::fingerprint::height_of;
use super::summary::Summary;
use super::table::{Closure, Filler, SurdTable};
use super::{Scope, Supply};
use crate::dp::mask::{self, Mask, Runs};
use crate::error::Limited;
use crate::game::{Joined, Number, Op};
use crate::limits::{Budget, lock};

pub(crate) struct Store {
    pub(super) supply: Supply,
    pub(super) algebra: Algebra,
    runs: Runs,
    leaves: Cache<SurdTable>,
    tables: Cache<SurdTable>,
    summaries: Cache<Summary>,
    heights: OnceLock<Vec<f32>>,
}

/// Something for each part. A thread that needs what another is filling waits for it.
struct Cache<T>(Mutex<HashMap<Mask, Arc<Slot<T>>>>);
type Slot<T> = Mutex<Option<Arc<T>>>;

impl<T> Cache<T> {
    fn new() -> Self {
        Cache(Mutex::default())
    }

    fn get(&self, part: Mask, fill: impl FnOnce() -> Limited<T>) -> Limited<Arc<T>> {
        let slot = lock(&self.0).entry(part).or_default().clone();
        let mut slot = lock(&slot);
        match &*slot {
            Some(filled) => Ok(filled.clone()),
            None => Ok(slot.insert(Arc::new(fill()?)).clone()),
        }
    }

    fn clear(&self) {
        lock(&self.0).clear();
    }
}

impl Store {
    pub fn new(supply: Supply, scope: Scope) -> Store {
        Store {
            algebra: Algebra::new(supply.rules(), scope),
            runs: supply.runs(),
            supply,
            leaves: Cache::new(),
            tables: Cache::new(),
            summaries: Cache::new(),
            heights: OnceLock::new(),
        }
    }

    pub fn runs(&self) -> Runs {
        self.runs
    }

    /// How many values a part has.
    pub fn count(&self, part: Mask, budget: &Budget) -> Limited<usize> {
        Ok(self.fork(part, budget)?.len())
    }

    /// Visits the rational values of a part, in no order. The part's own surds are never made.
    pub fn rationals(
        &self,
        part: Mask,
        budget: &Budget,
        mut visit: impl FnMut(Number) -> Limited<()>,
    ) -> Limited<()> {
        let algebra = Algebra::new(self.algebra.rules, Scope { roots: 0, ..self.algebra.scope });
        for entry in self.fill(part, &algebra, budget)?.entries() {
            if algebra.is_signless && !entry.value.is_zero() {
                visit(-entry.value.radicand())?;
            }
            visit(entry.value.radicand().clone())?;
        }
        Ok(())
    }

    pub(super) fn fork(&self, part: Mask, budget: &Budget) -> Limited<Arc<SurdTable>> {
        self.tables.get(part, || self.fill(part, &self.algebra, budget))
    }

    /// The recurrence of `fork`.
    fn fill(&self, part: Mask, algebra: &Algebra, budget: &Budget) -> Limited<SurdTable> {
        let mut filler = Filler::new(algebra, Closure::Forwards, budget);
        for leaf in self.leaves(part, budget)?.entries() {
            filler.add(leaf.value.clone(), leaf.glyphs);
            filler.end_pair()?;
        }
        for (left, right) in self.splits(part)? {
            let lefts = self.fork(left, budget)?;
            let rights = self.fork(right, budget)?;
            for (place, a) in lefts.entries().iter().enumerate() {
                // Two equal parts have each pair twice.
                let start = if left == right && !algebra.rules.is_in_order() { place } else { 0 };
                for b in &rights.entries()[start..] {
                    let glyphs = a.glyphs.saturating_add(b.glyphs);
                    if glyphs <= algebra.scope.glyphs {
                        algebra.results(&a.value, &b.value, |result| filler.add(result, glyphs));
                    }
                    filler.end_pair()?;
                }
            }
        }
        filler.finish()
    }

    /// What a part is without a step.
    pub(super) fn leaves(&self, part: Mask, budget: &Budget) -> Limited<Arc<SurdTable>> {
        self.leaves.get(part, || {
            let mut filler = Filler::new(&self.algebra, Closure::None, budget);
            self.supply.leaves(part, budget, |leaf| {
                filler.add(self.algebra.held(leaf.surd()), leaf.glyphs() as u8);
                filler.end_pair()
            })?;
            filler.finish()
        })
    }

    pub(super) fn summary(&self, part: Mask, budget: &Budget) -> Limited<Arc<Summary>> {
        if budget.is_short_of_memory() {
            self.summaries.clear();
        }
        self.summaries.get(part, || {
            let tables = |(left, right)| Ok([self.fork(left, budget)?, self.fork(right, budget)?]);
            let splits = self.splits(part)?.into_iter().map(tables).collect::<Limited<Vec<_>>>()?;
            let splits: Vec<_> = splits.iter().map(|[left, right]| [&**left, &**right]).collect();
            let leaves = self.leaves(part, budget)?;
            let height = self.height(part, budget)?;
            Summary::new(&splits, &leaves, height, &self.algebra, budget)
        })
    }

    /// Each way to part some cards in two: from left to right if the rules keep the order.
    pub(super) fn splits(&self, part: Mask) -> Limited<mask::Splits> {
        self.runs.splits_under(self.algebra.rules, part)
    }

    /// A bound on the height of all that a part makes. It ends the squaring of what is wanted.
    pub(super) fn height(&self, part: Mask, budget: &Budget) -> Limited<f32> {
        let heights = match self.heights.get() {
            Some(heights) => heights,
            None => {
                let heights = self.heights_by_size(budget)?;
                self.heights.get_or_init(|| heights)
            }
        };
        Ok(heights[mask::size(part)].min(self.algebra.scope.bits as f32))
    }

    fn heights_by_size(&self, budget: &Budget) -> Limited<Vec<f32>> {
        /// The bits of a digit, rounded up.
        const DIGIT: f32 = 3.33;
        let rules = self.algebra.rules;
        let size = self.supply.size();
        let mut of_a_card = 0f32;
        for card in self.runs.subsets_of_size(size, 1) {
            let table = self.fork(card, budget)?;
            of_a_card = table
                .entries()
                .iter()
                .map(|entry| height_of(&entry.value))
                .fold(of_a_card, f32::max);
        }
        let joinable =
            self.supply.cards().iter().filter(|card| rules.joins() && Joined::takes(card));
        let digits = joinable.map(|card| card.to_string().len()).max().unwrap_or(0);
        let may_leap =
            rules.allows(Op::Pow) || rules.unary().any(|unary| unary.postfix().is_some());
        let mut heights = vec![0.0, of_a_card.ceil() + 1.0];
        for size in 2..=size {
            let of_a_step = (1..size).map(|few| heights[few] + heights[size - few] + 1.0);
            let others = [
                DIGIT * (size * digits) as f32,
                if may_leap { rules.domain.bits() as f32 } else { 0.0 },
            ];
            heights.push(of_a_step.chain(others).fold(0.0, f32::max));
        }
        Ok(heights)
    }
}
