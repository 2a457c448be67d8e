//! Where the slabs end, and how one is cut off the streams.

use std::ops::Range;

use super::piles::Piles;
use super::stream::{Kind, Stream};
use crate::error::Limited;
use crate::game::Steps;
use crate::limits::Budget;
use crate::tables::sorter::Sorter;
use crate::tables::{Magnitude, Signs, Table, Value};

/// On magnitudes, `a - b` and `b - a` are one result.
pub(super) const RESULTS_PER_PAIR: usize = 5;
/// A slab visits every stream, so it should take several results from each.
const RESULTS_PER_VISIT: usize = 8;

fn slab_size<M: Magnitude>(streams: &[Stream<M>]) -> usize {
    M::SLAB_SIZE.max(RESULTS_PER_VISIT * streams.len())
}

/// The upper bound of each slab, from a sample of the streams. The last slab has none.
pub(super) fn bounds<M: Magnitude>(
    streams: &[Stream<M>],
    budget: &Budget,
) -> Limited<Vec<Option<M>>> {
    const SAMPLES_PER_SLAB: usize = 32;
    let stride = (slab_size(streams) / SAMPLES_PER_SLAB) | 1;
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

/// Appends some slabs to a table, which `after_each` may read and empty. `filter` is the rule for
/// steps, or `None` if every result of the streams is legal.
pub(super) fn cut<M: Magnitude>(
    (streams, filter): (&[Stream<M>], Option<Steps>),
    (bounds, slabs): (&[Option<M>], Range<usize>),
    table: &mut Table<M>,
    budget: &Budget,
    mut after_each: impl FnMut(&mut Table<M>),
) -> Limited<()> {
    let _lease = budget.lease(size_of_val(streams))?;
    let mut rests = streams.to_vec();
    rests.retain(|stream| stream.len() > 0);
    // With streams of one kind next to each other, the processor predicts which loop is next.
    rests.sort_by_cached_key(|stream| stream.kind() as usize);
    if let Some(floor) = floor(bounds, slabs.start) {
        for batch in rests.chunks_mut(M::PAIRS_PER_CHECK) {
            budget.check()?;
            batch.iter_mut().for_each(|stream| stream.skip_while(|result| result < floor));
        }
    }

    let mut piles = Piles::for_slabs_of(slab_size(streams));
    let (mut taken, mut sorter) = (Vec::new(), Sorter::new());
    for slab in slabs {
        let (bound, mut results) = (bounds[slab].as_ref(), 0);
        piles.spread(floor(bounds, slab).zip(bound));
        for stream in &mut rests {
            results += take_below(stream, bound, filter, &mut taken);
            if results >= RESULTS_PER_PAIR * M::PAIRS_PER_CHECK {
                budget.spend(results / RESULTS_PER_PAIR)?;
                results %= RESULTS_PER_PAIR;
                piles.deal(&mut taken);
            }
        }
        budget.spend(results / RESULTS_PER_PAIR)?;
        piles.deal(&mut taken);
        for pile in piles.each(budget)? {
            sorter.refill(pile);
            table.append(sorter.distinct(budget)?, budget)?;
        }
        after_each(table);
    }
    Ok(())
}

/// The lower bound of a slab. The first has none.
pub(super) fn floor<M>(bounds: &[Option<M>], slab: usize) -> Option<&M> {
    bounds[slab.checked_sub(1)?].as_ref()
}

/// Takes the results below a bound off a stream, counts them, and keeps those that a step may make.
#[inline(always)]
fn take_below<M: Magnitude>(
    stream: &mut Stream<M>,
    bound: Option<&M>,
    filter: Option<Steps>,
    taken: &mut Vec<Value<M>>,
) -> usize {
    let start = taken.len();
    stream.take_below(bound, taken);
    let count = taken.len() - start;
    if let Some(steps) = filter.filter(|_| stream.kind() != Kind::Unchanged) {
        let mut kept = start;
        for place in start..taken.len() {
            if taken[place].signs.meets(Signs::BOTH)
                && let Some(result) = taken[place].clone().allowed(steps)
            {
                (taken[kept], kept) = (result, kept + 1);
            }
        }
        taken.truncate(kept);
    }
    count
}
