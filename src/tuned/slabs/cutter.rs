//! Where the slabs end, and how one is cut off the streams.

use super::stream::{Kind, Stream};
use crate::error::Limited;
use crate::game::Steps;
use crate::limits::{Budget, Lease};
use crate::tuned::sorter::Sorter;
use crate::tuned::{Magnitude, Table, Value};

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

/// Cuts one slab after another off the low end of the streams.
pub(super) struct Cutter<'c, M> {
    rests: Vec<Stream<'c, M>>,
    floor: Option<M>,
    /// Many streams make a slab too large for the cache, so it is dealt into these by key first.
    piles: Vec<Vec<Value<M>>>,
    piles_lease: Lease,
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
        rests.sort_by_cached_key(|stream| stream.kind() as usize);
        if let Some(floor) = floor {
            for batch in rests.chunks_mut(M::PAIRS_PER_CHECK) {
                budget.check()?;
                batch.iter_mut().for_each(|stream| stream.skip_while(|result| result < floor));
            }
        }
        /// The cache holds a slab of up to so many times the ideal size.
        const FEWEST_PILES: usize = 4;
        let piles = slab_size(streams) / M::SLAB_SIZE;
        // Dealing takes one more key for each result, which is dear for big numbers.
        let deals = piles >= FEWEST_PILES && !std::mem::needs_drop::<M>();
        let piles = vec![Vec::new(); if deals { piles } else { 1 }];
        let (floor, sorter, piles_lease) = (floor.cloned(), Sorter::new(), Lease::default());
        Ok(Cutter { rests, floor, piles, piles_lease, sorter, steps, budget, _lease })
    }

    /// Appends the next slab to a table.
    pub fn cut_below(&mut self, bound: Option<&M>, table: &mut Table<M>) -> Limited<()> {
        let (steps, budget) = (self.steps, self.budget);
        if self.piles.len() == 1 {
            let sorter = &mut self.sorter;
            sorter.clear();
            take_below(
                &mut self.rests,
                bound,
                steps,
                budget,
                #[inline(always)]
                |result| sorter.push(result),
            )?;
            return table.append(sorter.distinct(budget)?, budget);
        }
        self.deal_below(bound)?;
        for pile in &mut self.piles {
            self.sorter.refill(pile);
            table.append(self.sorter.distinct(budget)?, budget)?;
        }
        Ok(())
    }

    /// The bits of a key ascend with it, so the piles do too. A slab with an open end has one pile.
    fn deal_below(&mut self, bound: Option<&M>) -> Limited<()> {
        let Cutter { rests, floor, piles, piles_lease, steps, budget, .. } = self;
        let bits = |magnitude: &M| magnitude.key().to_bits();
        let ends = std::mem::replace(floor, bound.cloned()).as_ref().map(bits).zip(bound.map(bits));
        let share = |span: u64| (u64::MAX / (span + 1)).saturating_mul(piles.len() as u64);
        let (low, scale) = ends.map_or((0, 0), |(low, high)| (low, share(high - low)));
        take_below(
            rests,
            bound,
            *steps,
            budget,
            #[inline(always)]
            |result| {
                let pile =
                    (u128::from(bits(&result.magnitude) - low) * u128::from(scale)) >> u64::BITS;
                piles[pile as usize].push(result);
            },
        )?;
        let room: usize = piles.iter().map(Vec::capacity).sum();
        budget.resize(piles_lease, room * size_of::<Value<M>>())
    }
}

/// Takes the results below a bound off every stream, and emits those that a step may make.
#[inline(always)]
fn take_below<M: Magnitude>(
    streams: &mut [Stream<M>],
    bound: Option<&M>,
    steps: Steps,
    budget: &Budget,
    mut emit: impl FnMut(Value<M>),
) -> Limited<()> {
    let mut results = 0;
    for stream in streams {
        let steps = if stream.kind() == Kind::Unchanged { Steps::Any } else { steps };
        results += stream.take_below(
            bound,
            #[inline(always)]
            |result| {
                if let Some(result) = result.allowed(steps) {
                    emit(result);
                }
            },
        );
        if results >= RESULTS_PER_PAIR * M::PAIRS_PER_CHECK {
            budget.spend(results / RESULTS_PER_PAIR)?;
            results %= RESULTS_PER_PAIR;
        }
    }
    budget.spend(results / RESULTS_PER_PAIR)
}
