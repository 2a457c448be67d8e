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

use cutter::{Cutter, RESULTS_PER_PAIR};
use recipe::Recipe;
use stream::Stream;
pub(crate) use uncut::Uncut;

use crate::dp::mask::Mask;
use crate::error::Limited;
use crate::game::{Steps, Use};
use crate::limits::Budget;
use crate::tables::{Held, Magnitude, Memo, Table};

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

/// The sorted table of a subset whose proper subsets all have theirs.
pub(super) fn fill<M: Magnitude>(
    tables: &Memo<M>,
    mask: Mask,
    budget: &Budget,
) -> Limited<Table<M>> {
    let recipe = Recipe::new(tables, mask, Use::All, budget)?;
    merge(&recipe.streams(tables), recipe.filter, budget)
}

/// The sorted union of some tables.
pub(crate) fn union<M: Magnitude>(tables: &[&Table<M>], budget: &Budget) -> Limited<Table<M>> {
    let tables: Vec<_> =
        tables.iter().map(|table| ascending(table, budget)).collect::<Limited<_>>()?;
    let streams: Vec<_> = tables.iter().map(|table| Stream::of_table(table)).collect();
    merge(&streams, None, budget)
}

fn ascending<'t, M: Magnitude>(
    table: &'t Table<M>,
    budget: &Budget,
) -> Limited<Held<'t, Table<M>>> {
    Ok(if table.is_sorted() { Held::Lent(table) } else { Held::Own(table.sorted(budget)?) })
}

fn merge<M: Magnitude>(
    streams: &[Stream<M>],
    filter: Option<Steps>,
    budget: &Budget,
) -> Limited<Table<M>> {
    let pairs = streams.iter().map(Stream::len).sum::<usize>() / RESULTS_PER_PAIR;
    let bounds = cutter::bounds(streams, budget)?;
    let mut table = Table::ascending();
    let is_long = pairs >= PARALLEL_PAIRS;
    let threads = if is_long { budget.threads().count() } else { 1 };
    let cut = |slabs: Range<usize>, table: &mut Table<M>| {
        let floor = slabs.start.checked_sub(1).and_then(|below| bounds[below].as_ref());
        let mut cutter = Cutter::new(streams, floor, filter, budget)?;
        for bound in &bounds[slabs] {
            cutter.cut_below(bound.as_ref(), table)?;
            budget.gauge().advance_table(1.0 / bounds.len() as f64);
        }
        Ok(())
    };
    if threads == 1 {
        return cut(0..bounds.len(), &mut table).map(|()| table);
    }
    let jobs: Vec<usize> = (0..bounds.len()).step_by(SLABS_PER_JOB).collect();
    for wave in jobs.chunks(threads) {
        let parts = budget.threads().map(wave.len(), |job| {
            let mut part = Table::ascending();
            cut(wave[job]..bounds.len().min(wave[job] + SLABS_PER_JOB), &mut part).map(|()| part)
        });
        for part in parts {
            let part = part?;
            table.append((part.magnitudes().iter(), part.signs()), budget)?;
        }
    }
    Ok(table)
}
