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

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

pub(crate) use cutter::Cutter;

use crate::dp::mask::Mask;
use crate::error::Limited;
use crate::game::Use;
use crate::limits::{Budget, Lease, lock};
use crate::tables::{Batch, Magnitude, Terms, TunedDp, TunedTable};

/// Whether a table from so many pairs is too large for plain hashing.
#[inline]
pub(super) fn are_faster<M: Magnitude>(pairs: usize) -> bool {
    const MOST_HASHED_PAIRS: usize = 2048;
    M::HOLDS_FRACTIONS && pairs > MOST_HASHED_PAIRS
}

/// The sorted table of a subset. Under [`Use::Any`] it has the values of its own subsets too.
pub(crate) fn fill<M: Magnitude>(
    tables: &TunedDp<M>,
    mask: Mask,
    uses: Use,
    terms: Terms,
    budget: &Budget,
) -> Limited<TunedTable<M>> {
    let cutter = Cutter::new(tables, mask, uses, 0.0..=f64::INFINITY, budget)?;
    let assembly =
        Assembly { table: TunedTable::ascending(terms), next: 0, early: BTreeMap::new() };
    let assembly = Mutex::new(assembly);
    for_each_slab(&cutter, budget, &|slab, values| {
        terms.apply(values);
        budget.gauge().advance_table(1.0 / cutter.slabs() as f64);
        lock(&assembly).add(slab, values, budget)
    })?;
    Ok(std::mem::replace(&mut lock(&assembly).table, TunedTable::ascending(terms)))
}

/// What is done with a slab, given its number and its values.
type Visit<'v, M> = dyn Fn(usize, &mut Batch<M>) -> Limited<()> + Sync + 'v;

/// Cuts all the slabs. Each thread takes the lowest one that is left.
pub(crate) fn for_each_slab<M: Magnitude>(
    cutter: &Cutter<M>,
    budget: &Budget,
    visit: &Visit<M>,
) -> Limited<()> {
    /// A thread pays for its start from so many slabs.
    const FEWEST_PER_THREAD: usize = 3;
    let slabs = cutter.slabs();
    let next = AtomicUsize::new(0);
    let work = || {
        let mut cursor = cutter.cursor(budget)?;
        let mine = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        let mut mine = mine.take_while(|&slab| slab < slabs);
        mine.try_for_each(|slab| visit(slab, cursor.cut(slab, budget)?))
    };
    let threads = match slabs / FEWEST_PER_THREAD {
        0 | 1 => 1,
        most => budget.threads().count().min(most),
    };
    let stop_all = |_: &_| _ = next.fetch_max(slabs, Relaxed);
    let job = |_| if next.load(Relaxed) < slabs { work().inspect_err(stop_all) } else { Ok(()) };
    budget.threads().try_map(threads, job).map(drop)
}

/// A table whose slabs arrive in any order.
struct Assembly<M: Magnitude> {
    table: TunedTable<M>,
    /// The slab that the table needs next.
    next: usize,
    early: BTreeMap<usize, (Batch<M>, Lease)>,
}

impl<M: Magnitude> Assembly<M> {
    fn add(&mut self, slab: usize, values: &Batch<M>, budget: &Budget) -> Limited<()> {
        if slab > self.next {
            let lease = budget.lease(values.bytes())?;
            self.early.insert(slab, (values.clone(), lease));
            return Ok(());
        }
        self.table.append(values, budget)?;
        self.next += 1;
        while let Some((values, _lease)) = self.early.remove(&self.next) {
            self.table.append(&values, budget)?;
            self.next += 1;
        }
        Ok(())
    }
}
