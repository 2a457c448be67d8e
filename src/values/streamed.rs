//! The values of a large hand, cut from the slabs of its last table as they are needed.
//!
//! The slabs ascend by magnitude. So they are gone through twice: downwards for the negative
//! values, and then upwards for the others.

use std::ops::{Range, RangeInclusive};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use hashbrown::HashMap;

use super::pieces::{Piece, Pieces, Selected};
use super::tuned::{self, ShortFraction};
use super::{Selection, Sorted};
use crate::error::Limited;
use crate::game::{Number, Position};
use crate::limits::{Budget, lock};
use crate::tables::slabs::{Cutter, SLABS_PER_JOB};
use crate::tables::{Fraction, Magnitude, Signs, Tier, TunedDp, TunedTable, places_where};

/// Some values of two or more cards.
pub(crate) fn select(
    position: &Position,
    selection: &Selection,
    budget: &Budget,
) -> Limited<Selected> {
    let select = match Tier::for_position(position, None, position.numbers().len()) {
        Tier::Big => Streamed::<Number>::select,
        _ if tuned::fits_half_words(position) => Streamed::<ShortFraction>::select,
        _ => Streamed::<Fraction>::select,
    };
    select(position, selection, budget)
}

struct Streamed<M: Magnitude> {
    tables: Arc<TunedDp<M>>,
    cutter: Cutter<M>,
    selection: Selection,
    /// Slabs that were cut for the negative values, kept so that the positive values need not cut
    /// them again. The key is the first slab of each run.
    kept: Mutex<HashMap<usize, Arc<TunedTable<M>>>>,
}

/// The keys of the wanted magnitudes with one sign.
fn keys(selection: &Selection, sign: Signs) -> RangeInclusive<f64> {
    let (min, max) = selection.floats().into_inner();
    if sign == Signs::PLUS { min.max(0.0)..=max } else { (-max).max(0.0)..=-min }
}

impl<M: Magnitude> Streamed<M> {
    /// Enough for all the values of seven cards.
    const MOST_KEPT_BYTES: usize = 64 << 20;

    fn select(position: &Position, selection: &Selection, budget: &Budget) -> Limited<Selected> {
        let tables = tuned::filled::<M>(position, position.numbers().len() - 1, budget)?;
        let pieces = Streamed::pieces_of(&tables, selection, budget)?;
        Ok(Selected { pieces, tables: Some(tables) })
    }

    fn pieces_of(
        tables: &Arc<TunedDp<M>>,
        selection: &Selection,
        budget: &Budget,
    ) -> Limited<Arc<dyn Pieces>> {
        let [negative, positive] = [Signs::MINUS, Signs::PLUS].map(|sign| keys(selection, sign));
        let both = negative.start().max(*positive.start())..=negative.end().max(*positive.end());
        let cutter = Cutter::new(tables, tables.all(), tables.rules().uses(), both, budget)?;
        let tables = tables.clone();
        let selection = selection.clone();
        Ok(Arc::new(Streamed { tables, cutter, selection, kept: Mutex::default() }))
    }

    fn reduced(
        &self,
        slabs: Range<usize>,
        sign: Signs,
        budget: &Budget,
    ) -> Limited<Arc<TunedTable<M>>> {
        if let Some(table) = lock(&self.kept).remove(&slabs.start) {
            return Ok(table);
        }
        let mut table = self.cutter.cut(slabs.clone(), budget, &|_| {})?;
        table.reduce();
        let table = Arc::new(table);
        let mut kept = lock(&self.kept);
        let bytes = table.bytes() + kept.values().map(|table| table.bytes()).sum::<usize>();
        if sign == Signs::MINUS
            && self.cutter.may_hold(&slabs, &keys(&self.selection, Signs::PLUS))
            && bytes <= Self::MOST_KEPT_BYTES
            && !budget.is_short_of_memory()
        {
            kept.insert(slabs.start, table.clone());
        }
        Ok(table)
    }
}

impl<M: Magnitude> Pieces for Streamed<M> {
    fn pieces(&self) -> usize {
        2 * self.cutter.slabs().div_ceil(SLABS_PER_JOB)
    }

    fn piece(self: Arc<Self>, index: usize, budget: &Budget) -> Limited<Piece> {
        let (job, sign) = tuned::place_of(index, self.pieces() / 2);
        let slabs = job * SLABS_PER_JOB..self.cutter.slabs().min((job + 1) * SLABS_PER_JOB);
        if !self.cutter.may_hold(&slabs, &keys(&self.selection, sign)) {
            return Ok(Box::new(std::iter::empty()));
        }
        let table = self.reduced(slabs, sign, budget)?;
        let Range { start, end } = table.between(&self.selection);
        let len = table.len();
        let slots = if sign == Signs::MINUS { start..end.min(len) } else { start.max(len)..end };
        let slots = places_where(slots, |slot| table.holds(slot, self.selection.integers));
        let value = move |slot: u32| {
            table.magnitudes()[tuned::place_of(slot as usize, len).0].as_reduced(sign)
        };
        Ok(Box::new(slots.into_iter().map(value)))
    }

    fn count(&self, budget: &Budget) -> Limited<usize> {
        let slabs = self.cutter.slabs();
        let threads = budget.threads().count();
        let jobs = threads.min(slabs.div_ceil(SLABS_PER_JOB));
        let stage = budget.gauge().stage(1.0, slabs as f64);
        let count = AtomicUsize::new(0);
        let count_in = |slab: &mut TunedTable<M>| {
            count.fetch_add(slab.count_of(&self.selection), Relaxed);
            slab.clear();
            stage.advance(1.0);
        };
        let start = |job: usize| job * slabs / jobs;
        let cut = |job: usize| self.cutter.cut(start(job)..start(job + 1), budget, &count_in);
        budget.threads().try_map(jobs, cut)?;
        Ok(count.into_inner())
    }

    fn reselect(&self, selection: &Selection, budget: &Budget) -> Limited<Arc<dyn Pieces>> {
        Streamed::pieces_of(&self.tables, selection, budget)
    }
}
