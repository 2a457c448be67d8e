//! Where the slabs end, and how one is cut off the streams.

use super::stream::{Kind, Stream};
use crate::error::Limited;
use crate::game::Steps;
use crate::limits::{Budget, Lease};
use crate::tuned::sorter::Sorter;
use crate::tuned::{Magnitude, Table};

/// On magnitudes, `a - b` and `b - a` are one result.
pub(super) const RESULTS_PER_PAIR: usize = 5;
/// A slab visits every stream, so it should take several results from each.
const RESULTS_PER_VISIT: usize = 8;

/// The upper bound of each slab, from a sample of the streams. The last slab has none.
pub(super) fn bounds<M: Magnitude>(
    streams: &[Stream<M>],
    budget: &Budget,
) -> Limited<Vec<Option<M>>> {
    const SAMPLES_PER_SLAB: usize = 32;
    let slab_size = M::SLAB_SIZE.max(RESULTS_PER_VISIT * streams.len());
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
pub(super) struct Cutter<'c, M> {
    rests: Vec<Stream<'c, M>>,
    sorter: Sorter<M>,
    steps: Steps,
    budget: &'c Budget<'c>,
    _lease: Lease,
}

impl<'c, M: Magnitude> Cutter<'c, M> {
    pub fn new(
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
                batch.iter_mut().for_each(|stream| stream.skip_while(|result| result < floor));
            }
        }
        Ok(Cutter { rests, sorter: Sorter::new(), steps, budget, _lease })
    }

    pub fn cut_below(&mut self, bound: Option<&M>, table: &mut Table<M>) -> Limited<()> {
        self.sorter.clear();
        let (sorter, mut results) = (&mut self.sorter, 0);
        for stream in &mut self.rests {
            let steps = if stream.kind() == Kind::Unchanged { Steps::Any } else { self.steps };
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
