//! A table that is never stored: its slabs are cut when they are asked for.

use std::ops::{Range, RangeInclusive};

use super::cutter;
use super::recipe::Recipe;
use super::stream::Stream;
use crate::error::Limited;
use crate::limits::Budget;
use crate::tables::{Magnitude, Memo, Table};

/// The values of a whole hand, as far as their keys lie in a range.
pub(crate) struct Uncut<M: Magnitude> {
    recipe: Recipe<M>,
    keys: RangeInclusive<f64>,
    bounds: Vec<Option<M>>,
}

impl<M: Magnitude> Uncut<M> {
    /// For a hand of two or more cards.
    pub fn new(tables: &Memo<M>, keys: RangeInclusive<f64>, budget: &Budget) -> Limited<Self> {
        let recipe = Recipe::new(tables, tables.all(), tables.rules().uses(), budget)?;
        let mut uncut = Uncut { recipe, keys, bounds: Vec::new() };
        uncut.bounds = cutter::bounds(&uncut.streams(budget)?, budget)?;
        Ok(uncut)
    }

    pub fn slabs(&self) -> usize {
        self.bounds.len()
    }

    /// Whether some slabs may hold a magnitude whose key is in a range.
    pub fn may_hold(&self, slabs: &Range<usize>, keys: &RangeInclusive<f64>) -> bool {
        let ceiling = self.bounds[slabs.end - 1].as_ref();
        !keys.is_empty()
            && cutter::floor(&self.bounds, slabs.start)
                .is_none_or(|floor| floor.key().0 <= *keys.end())
            && ceiling.is_none_or(|ceiling| ceiling.key().0 >= *keys.start())
    }

    /// Appends some slabs to a table, which `after_each` may read and empty.
    pub fn cut(
        &self,
        slabs: Range<usize>,
        budget: &Budget,
        after_each: impl FnMut(&mut Table<M>),
    ) -> Limited<Table<M>> {
        let (streams, mut table) = (self.streams(budget)?, Table::ascending());
        let (results, slabs) = ((&streams[..], self.recipe.filter), (&self.bounds[..], slabs));
        cutter::cut(results, slabs, &mut table, budget, after_each).map(|()| table)
    }

    fn streams(&self, budget: &Budget) -> Limited<Vec<Stream<'_, M>>> {
        let (mut streams, (low, high)) = (self.recipe.streams(), self.keys.clone().into_inner());
        for batch in streams.chunks_mut(M::PAIRS_PER_CHECK) {
            budget.check()?;
            for stream in batch {
                if low > 0.0 {
                    stream.skip_while(|result| result.key().0 < low);
                }
                if high < f64::INFINITY {
                    stream.keep_while(|result| result.key().0 <= high);
                }
            }
        }
        Ok(streams)
    }
}
