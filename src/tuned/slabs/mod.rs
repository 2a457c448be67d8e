//! Fills a large table in ascending slabs, each small enough to stay in the processor's cache.
//!
//! Hashing millions of candidates into one table misses the cache every time. So the
//! candidates come from sorted streams. A slab takes from every stream the results below its upper
//! bound, sorts them and merges the repeats. Slabs are independent, so threads need no locks, and
//! the table comes out sorted.

mod stream;

use std::ops::Range;

use stream::Stream;

use crate::dp::mask::Mask;
use crate::error::Limited;
use crate::game::{SIX, Steps};
use crate::limits::{Budget, Lease};
use crate::tuned::sorter::Sorter;
use crate::tuned::{Held, Magnitude, Memo, Signs, Table};

/// Whether a table from so many pairs is too large for plain hashing.
#[inline]
pub(super) fn are_faster<M: Magnitude>(pairs: usize) -> bool {
    M::HOLDS_FRACTIONS && pairs > M::MOST_HASHED_PAIRS
}

/// On magnitudes, `a - b` and `b - a` are one result.
const RESULTS_PER_PAIR: usize = 5;
/// A slab visits every stream, so it should take several results from each.
const RESULTS_PER_VISIT: usize = 8;
/// What one table adds to the progress of a stage.
pub(crate) const STAGE_UNITS: u64 = 1 << 30;
/// From this many pairs, threads pay for their start.
const PARALLEL_PAIRS: usize = 1 << 18;
/// A thread finds its place in every stream once, and then makes this many slabs in a row.
const SLABS_PER_JOB: usize = 16;

/// The sorted table of a subset whose proper subsets all have theirs.
///
/// The sum `a + b + c` comes out of three splits: as `a + (b + c)`, `b + (a + c)` and `c + (a + b)`.
/// The first is enough. So the part with the lowest card, here `a`, is added to the other part only
/// where it is a single *term* (no sum itself), and multiplied only where it is a single *factor*.
/// That halves the candidates. Rules that restrict the steps may forbid `b + c` and allow `a + b`,
/// so under them every split is kept.
pub(super) fn fill<M: Magnitude>(
    tables: &Memo<M>,
    mask: Mask,
    budget: &Budget,
) -> Limited<Table<M>> {
    let lowest = mask & mask.wrapping_neg();
    let has_lowest =
        |part: Mask, other: Mask| tables.steps() == Steps::Any && part & !other & lowest != 0;
    let table = |part: Mask| tables.recall(part).expect("every part is filled first");
    let mut sides = Vec::new();
    for (few, many) in tables.runs().splits(mask) {
        let sorted = in_order(table(many), budget)?;
        let by_role = match has_lowest(many, few) {
            true => {
                Some([sorted.in_role(Signs::TERM, budget)?, sorted.in_role(Signs::FACTOR, budget)?])
            }
            false => None,
        };
        sides.push((table(few), has_lowest(few, many), sorted, by_role));
    }

    let rows: usize = sides.iter().map(|side| side.0.len()).sum();
    let _lease = budget.lease(SIX.len() * rows * size_of::<Stream<M>>())?;
    let mut streams = Vec::new();
    for (few, few_has_lowest, sorted, by_role) in &sides {
        let [terms, factors] = by_role.as_ref().map_or([&**sorted; 2], <[_; 2]>::each_ref);
        for a in few.iter() {
            if !few_has_lowest || a.signs.plays(Signs::TERM) {
                streams.extend(Stream::sums(&a, terms));
            }
            if !few_has_lowest || a.signs.plays(Signs::FACTOR) {
                streams.extend(Stream::products(&a, factors, tables.holds_target(mask)));
            }
        }
    }
    merge(&streams, tables.steps(), budget)
}

/// The sorted union of some tables.
pub(crate) fn union<M: Magnitude>(tables: &[&Table<M>], budget: &Budget) -> Limited<Table<M>> {
    let tables: Vec<_> =
        tables.iter().map(|table| in_order(table, budget)).collect::<Limited<_>>()?;
    let streams: Vec<_> = tables.iter().map(|table| Stream::of_table(table)).collect();
    merge(&streams, Steps::Any, budget)
}

fn in_order<'t, M: Magnitude>(table: &'t Table<M>, budget: &Budget) -> Limited<Held<'t, Table<M>>> {
    Ok(if table.is_sorted() { Held::Lent(table) } else { Held::Own(table.sorted(budget)?) })
}

fn merge<M: Magnitude>(streams: &[Stream<M>], steps: Steps, budget: &Budget) -> Limited<Table<M>> {
    let pairs = streams.iter().map(Stream::len).sum::<usize>() / RESULTS_PER_PAIR;
    let bounds = bounds(streams, M::SLAB_SIZE.max(RESULTS_PER_VISIT * streams.len()), budget)?;
    let mut table = Table::ascending();
    let is_long = pairs >= PARALLEL_PAIRS;
    let threads = if is_long { budget.threads().count() } else { 1 };
    let share = if is_long { STAGE_UNITS / bounds.len() as u64 } else { 0 };
    let cut = |slabs: Range<usize>, table: &mut Table<M>| {
        let floor = slabs.start.checked_sub(1).and_then(|below| bounds[below].as_ref());
        let mut cutter = Cutter::new(streams, floor, steps, budget)?;
        for bound in &bounds[slabs] {
            cutter.cut_below(bound.as_ref(), table)?;
            budget.advance_stage(share);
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

/// The upper bound of each slab, from a sample of the streams. The last slab has none.
fn bounds<M: Magnitude>(
    streams: &[Stream<M>],
    slab_size: usize,
    budget: &Budget,
) -> Limited<Vec<Option<M>>> {
    const SAMPLES_PER_SLAB: usize = 32;
    let stride = (slab_size / SAMPLES_PER_SLAB) | 1;
    let (mut sample, mut skip) = (Sorter::new(), 0);
    for stream in streams {
        while skip < stream.len() {
            sample.push(stream.at(skip));
            skip += stride;
            if sample.len().is_multiple_of(M::PAIRS_PER_CHECK) {
                budget.check()?;
            }
        }
        skip -= stream.len();
    }
    let bounds = sample.distinct(budget)?.0.step_by(SAMPLES_PER_SLAB).skip(1);
    Ok(bounds.cloned().map(Some).chain([None]).collect())
}

/// Cuts one slab after another off the low end of the streams.
struct Cutter<'c, M> {
    rests: Vec<Stream<'c, M>>,
    sorter: Sorter<M>,
    steps: Steps,
    budget: &'c Budget<'c>,
    _lease: Lease,
}

impl<'c, M: Magnitude> Cutter<'c, M> {
    fn new(
        streams: &[Stream<'c, M>],
        floor: Option<&M>,
        steps: Steps,
        budget: &'c Budget,
    ) -> Limited<Self> {
        let _lease = budget.lease(size_of_val(streams))?;
        let mut rests = streams.to_vec();
        rests.retain(|stream| stream.len() > 0);
        // With streams of one kind next to each other, the processor predicts which loop is next.
        rests.sort_by_key(Stream::kind);
        if let Some(floor) = floor {
            for batch in rests.chunks_mut(M::PAIRS_PER_CHECK) {
                budget.check()?;
                batch.iter_mut().for_each(|stream| stream.skip_below(floor));
            }
        }
        Ok(Cutter { rests, sorter: Sorter::new(), steps, budget, _lease })
    }

    fn cut_below(&mut self, bound: Option<&M>, table: &mut Table<M>) -> Limited<()> {
        self.sorter.clear();
        let (sorter, steps, mut results) = (&mut self.sorter, self.steps, 0);
        for stream in &mut self.rests {
            results += stream.take_below(
                bound,
                #[inline(always)]
                |result| {
                    if let Some(result) = result.allowed(steps) {
                        sorter.push(result);
                    }
                },
            );
            if results >= RESULTS_PER_PAIR * M::PAIRS_PER_CHECK {
                self.budget.spend(results / RESULTS_PER_PAIR)?;
                results %= RESULTS_PER_PAIR;
            }
        }
        self.budget.spend(results / RESULTS_PER_PAIR)?;
        table.append(sorter.distinct(self.budget)?, self.budget)
    }
}
