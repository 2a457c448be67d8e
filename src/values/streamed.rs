//! The values of a large hand, cut from the slabs of its last table as they are needed.
//!
//! The slabs ascend by magnitude. So they are gone through twice: downwards for the negative
//! values, and then upwards for the others.

use std::ops::{Range, RangeInclusive};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use hashbrown::HashMap;

use super::pieces::{Pieces, Selected};
use super::tuned::{self, ShortFraction};
use super::{Selection, Sorted, ValuesIter};
use crate::error::Limited;
use crate::game::{Number, Position};
use crate::limits::{Budget, lock};
use crate::tables::slabs::{self, Cutter};
use crate::tables::{Fraction, Magnitude, Signs, Terms, Tier, TunedDp, TunedTable};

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

/// A piece finds its place in every stream once, and then has this many slabs in a row.
const SLABS_PER_PIECE: usize = 8;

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
        let mut table = TunedTable::ascending(Terms::Lowest);
        let mut cursor = self.cutter.cursor(budget)?;
        for slab in slabs.clone() {
            let values = cursor.cut(slab, budget)?;
            Terms::Lowest.apply(values);
            table.append(values, budget)?;
        }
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
        2 * self.cutter.slabs().div_ceil(SLABS_PER_PIECE)
    }

    fn piece(self: Arc<Self>, index: usize, budget: &Budget) -> Limited<ValuesIter> {
        let (job, sign) = tuned::place_of(index, self.pieces() / 2);
        let slabs = job * SLABS_PER_PIECE..self.cutter.slabs().min((job + 1) * SLABS_PER_PIECE);
        if !self.cutter.may_hold(&slabs, &keys(&self.selection, sign)) {
            let empty = TunedTable::<M>::ascending(Terms::Lowest);
            return Ok(ValuesIter::all(Arc::new(empty), 0));
        }
        let table = self.reduced(slabs, sign, budget)?;
        let Range { start, end } = table.between(&self.selection);
        let len = table.len();
        let slots = if sign == Signs::MINUS { start..end.min(len) } else { start.max(len)..end };
        Ok(ValuesIter::of_slots(table, slots, self.selection.integers))
    }

    fn count(&self, budget: &Budget) -> Limited<usize> {
        let stage = budget.gauge().stage(1.0, self.cutter.slabs() as f64);
        let count = AtomicUsize::new(0);
        slabs::for_each_slab(&self.cutter, budget, &|_, values| {
            let mut slab = TunedTable::ascending(Terms::Any);
            slab.append(values, budget)?;
            count.fetch_add(slab.count_of(&self.selection), Relaxed);
            stage.advance(1.0);
            Ok(())
        })?;
        Ok(count.into_inner())
    }

    fn reselect(&self, selection: &Selection, budget: &Budget) -> Limited<Arc<dyn Pieces>> {
        Streamed::pieces_of(&self.tables, selection, budget)
    }
}
