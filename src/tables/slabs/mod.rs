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
mod uncut;

use std::ops::Range;

use cutter::RESULTS_PER_PAIR;
use recipe::Recipe;
use stream::Stream;
pub(crate) use uncut::Uncut;

use crate::dp::mask::Mask;
use crate::error::Limited;
use crate::game::Use;
use crate::limits::Budget;
use crate::tables::{Magnitude, Memo, Table};

/// Whether a table from so many pairs is too large for plain hashing.
#[inline]
pub(super) fn are_faster<M: Magnitude>(tables: &Memo<M>, pairs: usize) -> bool {
    /// Generated files fix the figure for symmetric rules, which is too low for big numbers.
    const MOST_HASHED_PAIRS: usize = 2048;
    let most = if tables.position().is_none() { M::MOST_HASHED_PAIRS } else { MOST_HASHED_PAIRS };
    M::HOLDS_FRACTIONS && pairs > most
}

/// From this many pairs, threads pay for their start.
const PARALLEL_PAIRS: usize = 1 << 18;
/// A thread finds its place in every stream once, and then makes this many slabs in a row.
pub(crate) const SLABS_PER_JOB: usize = 16;

/// The sorted table of a subset. Under [`Use::Any`] it has the values of its own subsets too.
pub(crate) fn fill<M: Magnitude>(
    tables: &Memo<M>,
    mask: Mask,
    uses: Use,
    budget: &Budget,
) -> Limited<Table<M>> {
    let recipe = Recipe::new(tables, mask, uses, budget)?;
    let streams = &recipe.streams()[..];
    let pairs = streams.iter().map(Stream::len).sum::<usize>() / RESULTS_PER_PAIR;
    let bounds = &cutter::bounds(streams, budget)?[..];
    let cut = |slabs: Range<usize>| {
        let mut table = Table::ascending();
        let advance = |_: &mut _| budget.gauge().advance_table(1.0 / bounds.len() as f64);
        cutter::cut((streams, recipe.filter), (bounds, slabs), &mut table, budget, advance)?;
        Ok(table)
    };
    if pairs < PARALLEL_PAIRS || budget.threads().count() == 1 {
        return cut(0..bounds.len());
    }
    let (mut table, starts) = (Table::ascending(), (0..bounds.len()).step_by(SLABS_PER_JOB));
    for wave in Vec::from_iter(starts).chunks(budget.threads().count()) {
        let job = |job: usize| cut(wave[job]..bounds.len().min(wave[job] + SLABS_PER_JOB));
        for part in budget.threads().try_map(wave.len(), job)? {
            table.append((part.magnitudes().iter(), part.signs()), budget)?;
        }
    }
    Ok(table)
}
