//! Where the slabs of a table end, and how they are cut off its streams.

use std::ops::{Range, RangeInclusive};

use super::piles::Piles;
use super::recipe::Recipe;
use super::stream::Stream;
use crate::dp::mask::Mask;
use crate::error::Limited;
use crate::game::Use;
use crate::limits::{Budget, Lease};
use crate::tables::sorter::Sorter;
use crate::tables::{Batch, Magnitude, RESULTS_PER_PAIR, Signs, TunedDp, Value};

const SAMPLES_PER_SLAB: usize = 32;

/// The values of a subset, as far as their keys lie in a range. Any slab is cut when it is asked for.
pub(crate) struct Cutter<M: Magnitude> {
    recipe: Recipe<M>,
    keys: RangeInclusive<f64>,
    /// Where each slab ends and the next begins.
    bounds: Vec<M>,
    /// The keys of the lowest sample above zero, and of the highest.
    sampled: RangeInclusive<f64>,
    /// How many results the streams have before they are clipped.
    all_results: usize,
}

/// A slab visits every stream, so it should take many results from each, as long as it fits a cache.
fn slab_size<M: Magnitude>(streams: usize) -> usize {
    const RESULTS_PER_VISIT: usize = 24;
    const FEWEST_PER_VISIT: usize = 8;
    const MOST_CACHED_PILES: usize = 32;
    let cached =
        (RESULTS_PER_VISIT * streams).clamp(M::PILE_SIZE, MOST_CACHED_PILES * M::PILE_SIZE);
    cached.max(FEWEST_PER_VISIT * streams)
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
        let mut streams = recipe.streams();
        let all_results = streams.iter().map(Stream::len).sum();
        recipe.clip(&mut streams, &keys, budget)?;
        let results_per_slab = slab_size::<M>(streams.len());
        let stride = (results_per_slab / SAMPLES_PER_SLAB) | 1;
        let mut results = Vec::new();
        let mut skip = 0;
        for stream in &streams {
            while skip < stream.len() {
                results.push(Value { magnitude: stream.at(skip), signs: Signs::PLUS });
                skip += stride;
                if results.len().is_multiple_of(M::PAIRS_PER_CHECK) {
                    budget.check()?;
                }
            }
            skip -= stream.len();
        }
        let mut sample = Batch::new();
        Sorter::default().append_distinct(&results, &mut sample, budget)?;
        let sample = sample.magnitudes;
        let key = |magnitude: Option<&M>| magnitude.map_or(0.0, |magnitude| magnitude.key().0);
        let sampled = key(sample.iter().find(|result| !result.is_zero()))..=key(sample.last());
        let bounds = sample.into_iter().step_by(SAMPLES_PER_SLAB).skip(1).collect();
        Ok(Cutter { recipe, keys, bounds, sampled, all_results })
    }

    /// The keys that nearly all of a slab has.
    fn usual_keys(&self, slab: usize) -> RangeInclusive<f64> {
        let key = |slab: usize| self.floor(slab).map(|floor| floor.key().0);
        key(slab).unwrap_or(*self.sampled.start())..=key(slab + 1).unwrap_or(*self.sampled.end())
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

    /// The share of the recipe's pairs that so many results stand for.
    fn pairs_behind(&self, results: usize) -> usize {
        (self.recipe.pairs as u128 * results as u128 / self.all_results.max(1) as u128) as usize
    }

    pub fn cursor(&self, budget: &Budget) -> Limited<Cursor<'_, M>> {
        let mut streams = self.recipe.streams();
        let _lease = budget.lease(size_of_val(&streams[..]))?;
        self.recipe.clip(&mut streams, &self.keys, budget)?;
        // With streams of one kind next to each other, the processor predicts which loop is next.
        streams.sort_by_cached_key(|stream| stream.kind() as usize);
        let results: usize = streams.iter().map(Stream::len).sum();
        Ok(Cursor {
            cutter: self,
            streams,
            next: 0,
            results: 0,
            piles: Piles::for_slabs_of(results / self.slabs()),
            sorter: Sorter::default(),
            distinct: Batch::new(),
            _lease,
        })
    }
}

/// One thread's place in every stream. It only moves up.
pub(crate) struct Cursor<'c, M: Magnitude> {
    cutter: &'c Cutter<M>,
    streams: Vec<Stream<'c, M>>,
    /// The slab that the streams begin with.
    next: usize,
    /// How many results this cursor has taken.
    results: usize,
    piles: Piles<M>,
    sorter: Sorter,
    distinct: Batch<M>,
    _lease: Lease,
}

impl<M: Magnitude> Cursor<'_, M> {
    /// The values of a slab, ascending.
    pub fn cut(&mut self, slab: usize, budget: &Budget) -> Limited<&mut Batch<M>> {
        let cutter = self.cutter;
        let spent = cutter.pairs_behind(self.results);
        let floor = cutter.floor(slab).filter(|_| slab > self.next);
        let ceiling = cutter.floor(slab + 1);
        self.piles.spread(cutter.usual_keys(slab));
        let mut unchecked = 0;
        for stream in self.streams.iter_mut().filter(|stream| stream.len() > 0) {
            if floor.is_some() {
                stream.split_off_below(floor);
            }
            let taken = stream.split_off_below(ceiling);
            self.results += taken.len();
            unchecked += 1 + taken.len();
            if taken.len() > 0 {
                self.piles.add(taken, cutter.recipe.filter);
            }
            if unchecked >= RESULTS_PER_PAIR * M::PAIRS_PER_CHECK {
                budget.check()?;
                unchecked = 0;
            }
        }
        self.next = slab + 1;
        budget.spend(cutter.pairs_behind(self.results) - spent)?;

        self.distinct.truncate(0);
        for pile in self.piles.each(budget)? {
            self.sorter.append_distinct(pile, &mut self.distinct, budget)?;
        }
        Ok(&mut self.distinct)
    }
}
