//! Where the slabs of a table end, and how they are cut off its streams.

use std::ops::{Range, RangeInclusive};

use super::piles::Piles;
use super::recipe::Recipe;
use super::stream::{Kind, Stream};
use crate::dp::mask::Mask;
use crate::error::Limited;
use crate::game::{Steps, Use};
use crate::limits::Budget;
use crate::tables::sorter::Sorter;
use crate::tables::{Magnitude, Signs, TunedDp, TunedTable, Value};

/// On magnitudes, `a - b` and `b - a` are one result.
const RESULTS_PER_PAIR: usize = 5;
/// A slab visits every stream, so it should take several results from each.
const RESULTS_PER_VISIT: usize = 8;
const SAMPLES_PER_SLAB: usize = 32;

/// The values of a subset, as far as their keys lie in a range. Any slab is cut when it is asked for.
pub(crate) struct Cutter<M: Magnitude> {
    recipe: Recipe<M>,
    keys: RangeInclusive<f64>,
    /// Where each slab ends and the next begins.
    bounds: Vec<M>,
    /// About how many pairs the values come from.
    pub(super) pairs: usize,
}

fn slab_size<M: Magnitude>(streams: &[Stream<M>]) -> usize {
    M::SLAB_SIZE.max(RESULTS_PER_VISIT * streams.len())
}

impl<M: Magnitude> Cutter<M> {
    /// Takes the bounds from a sample of the streams. Under [`Use::Any`], the subset's own subsets count too.
    pub fn new(
        tables: &TunedDp<M>,
        mask: Mask,
        uses: Use,
        keys: RangeInclusive<f64>,
        budget: &Budget,
    ) -> Limited<Self> {
        let recipe = Recipe::new(tables, mask, uses, budget)?;
        let streams = recipe.streams(&keys, budget)?;
        let stride = (slab_size(&streams) / SAMPLES_PER_SLAB) | 1;
        let mut sample = Sorter::new();
        let mut skip = 0;
        for stream in &streams {
            while skip < stream.len() {
                sample.push(stream.at(skip));
                skip += stride;
                if sample.len().is_multiple_of(M::PAIRS_PER_CHECK) {
                    budget.check()?;
                }
            }
            skip -= stream.len();
        }
        let bounds =
            sample.distinct(budget)?.0.step_by(SAMPLES_PER_SLAB).skip(1).cloned().collect();
        let pairs = streams.iter().map(Stream::len).sum::<usize>() / RESULTS_PER_PAIR;
        Ok(Cutter { recipe, keys, bounds, pairs })
    }

    pub fn slabs(&self) -> usize {
        self.bounds.len() + 1
    }

    /// The first slab has no floor, and the last no ceiling.
    fn floor(&self, slab: usize) -> Option<&M> {
        self.bounds.get(slab.checked_sub(1)?)
    }

    /// Whether some slabs may hold a magnitude whose key is in a range.
    pub fn may_hold(&self, slabs: &Range<usize>, keys: &RangeInclusive<f64>) -> bool {
        !keys.is_empty()
            && self.floor(slabs.start).is_none_or(|floor| floor.key().0 <= *keys.end())
            && self.floor(slabs.end).is_none_or(|ceiling| ceiling.key().0 >= *keys.start())
    }

    /// Appends some slabs to a table, which `after_each` may read and empty.
    pub fn cut(
        &self,
        slabs: Range<usize>,
        budget: &Budget,
        after_each: &dyn Fn(&mut TunedTable<M>),
    ) -> Limited<TunedTable<M>> {
        let mut streams = self.recipe.streams(&self.keys, budget)?;
        let mut piles = Piles::for_slabs_of(slab_size(&streams));
        let _lease = budget.lease(size_of_val(&streams[..]))?;
        streams.retain(|stream| stream.len() > 0);
        // With streams of one kind next to each other, the processor predicts which loop is next.
        streams.sort_by_cached_key(|stream| stream.kind() as usize);
        if let Some(floor) = self.floor(slabs.start) {
            for batch in streams.chunks_mut(M::PAIRS_PER_CHECK) {
                budget.check()?;
                batch.iter_mut().for_each(|stream| stream.skip_while(|result| result < floor));
            }
        }

        let mut table = TunedTable::ascending();
        let mut taken = Vec::new();
        let mut sorter = Sorter::new();
        for slab in slabs {
            let ceiling = self.floor(slab + 1);
            let mut results = 0;
            piles.spread(self.floor(slab).zip(ceiling));
            for stream in &mut streams {
                results += take_below(stream, ceiling, self.recipe.filter, &mut taken);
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
            after_each(&mut table);
        }
        Ok(table)
    }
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
                taken[kept] = result;
                kept += 1;
            }
        }
        taken.truncate(kept);
    }
    count
}
