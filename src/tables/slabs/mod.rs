//! Fills a large table in ascending slabs, each small enough to stay in the processor's cache.
//!
//! Hashing millions of candidates into one table misses the cache every time. So the
//! candidates come from sorted streams. A slab takes from every stream the results below its upper
//! bound, sorts them and merges the repeats. Slabs are independent, so threads need no locks, and
//! the table comes out sorted.

mod cutter;
mod piles;
mod recipe;
mod stream;

pub(crate) use cutter::Cutter;

use crate::dp::mask::Mask;
use crate::error::Limited;
use crate::game::Use;
use crate::limits::Budget;
use crate::tables::{Magnitude, TunedDp, TunedTable};

/// Whether a table from so many pairs is too large for plain hashing.
#[inline]
pub(super) fn are_faster<M: Magnitude>(pairs: usize) -> bool {
    const MOST_HASHED_PAIRS: usize = 2048;
    M::HOLDS_FRACTIONS && pairs > MOST_HASHED_PAIRS
}

/// From this many pairs, threads pay for their start.
const PARALLEL_PAIRS: usize = 1 << 18;
/// A thread finds its place in every stream once, and then makes this many slabs in a row.
pub(crate) const SLABS_PER_JOB: usize = 16;

/// The sorted table of a subset. Under [`Use::Any`] it has the values of its own subsets too.
pub(crate) fn fill<M: Magnitude>(
    tables: &TunedDp<M>,
    mask: Mask,
    uses: Use,
    budget: &Budget,
) -> Limited<TunedTable<M>> {
    let cutter = Cutter::new(tables, mask, uses, 0.0..=f64::INFINITY, budget)?;
    let slabs = cutter.slabs();
    let threads = budget.threads().count();
    let advance = |_: &mut _| budget.gauge().advance_table(1.0 / slabs as f64);
    let cut =
        |start: usize, count: usize| cutter.cut(start..slabs.min(start + count), budget, &advance);
    if cutter.pairs < PARALLEL_PAIRS || threads == 1 {
        return cut(0, slabs);
    }
    let mut table = TunedTable::ascending();
    for wave in Vec::from_iter((0..slabs).step_by(SLABS_PER_JOB)).chunks(threads) {
        for part in budget.threads().try_map(wave.len(), |job| cut(wave[job], SLABS_PER_JOB))? {
            table.append((part.magnitudes().iter(), part.signs()), budget)?;
        }
    }
    Ok(table)
}
