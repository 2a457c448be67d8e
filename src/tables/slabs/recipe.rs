//! Which streams make up the table of a subset.
//!
//! The sum `a + b + c` comes out of three splits: as `a + (b + c)`, `b + (a + c)` and `c + (a + b)`.
//! The first is enough. So a value of the part with the lowest card, here `a`, is added to the other
//! part only if no sum makes it, and multiplied only if no product makes it. That spares half of the
//! candidates, and more for small cards, whose values are often both. It rests on
//! `Facts::regroups_sums` and its twin for products: a cap may forbid `b + c` and allow `a + b`.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::stream::{Kind, Stream};
use crate::dp::mask::Mask;
use crate::error::Limited;
use crate::game::{Op, SIX, Steps, Use};
use crate::limits::{Budget, Lease};
use crate::tables::{Magnitude, Operations, Signs, Split, TunedDp, TunedTable};

/// The sorted tables that the streams read.
pub(super) struct Recipe<M: Magnitude> {
    pairings: Vec<Pairing<M>>,
    /// How many pairs of values those stand for.
    pub pairs: usize,
    /// The tables whose values count as they are: the subsets', and the joined cards and powers.
    unchanged: Vec<Arc<TunedTable<M>>>,
    is_undoing: bool,
    cap: Option<M>,
    /// The rule for steps, or `None` if every result of the streams is legal.
    pub filter: Option<Steps>,
    _lease: Lease,
}

/// One split.
struct Pairing<M: Magnitude> {
    few: Arc<TunedTable<M>>,
    /// What the values of `few` are spared.
    few_skips: Skips,
    /// The values of the larger part that enter sums, and those that enter products.
    terms: Arc<TunedTable<M>>,
    factors: Arc<TunedTable<M>>,
    /// The signs that occur among them.
    signs: Signs,
    operations: Operations,
}

/// Whether the sums of a part stay out of further sums, and its products out of further products.
#[derive(Clone, Copy)]
struct Skips {
    sums: bool,
    products: bool,
}

/// Undoing the steps of other rules than symmetric ones gives moves that no fact covers.
fn may_regroup<M: Magnitude>(tables: &TunedDp<M>, mask: Mask) -> bool {
    tables.is_symmetric() || !tables.holds_target(mask)
}

/// With both `+` and `-`, every sum and gap has a sign.
fn all_have_signs<M: Magnitude>(tables: &TunedDp<M>, mask: Mask) -> bool {
    may_regroup(tables, mask) && tables.rules().allows(Op::Add) && tables.rules().allows(Op::Sub)
}

impl<M: Magnitude> Pairing<M> {
    fn new(tables: &TunedDp<M>, mask: Mask, split: Split, budget: &Budget) -> Limited<Self> {
        let facts = tables.rules().facts();
        let lowest = mask & mask.wrapping_neg();
        let skips = |part: Mask, other: Mask| {
            let regroups = may_regroup(tables, mask) && part & !other & lowest != 0;
            let sums = regroups && facts.regroups_sums;
            Skips { sums, products: regroups && facts.regroups_products }
        };
        let many = tables.fork(split.many, budget)?.sorted(budget)?;
        let many_skips = skips(split.many, split.few);
        Ok(Pairing {
            few: tables.fork(split.few, budget)?.clone(),
            few_skips: skips(split.few, split.many),
            terms: match many_skips.sums {
                true => many.those(|signs| !signs.are_of_sums(), budget)?.into(),
                false => many.clone(),
            },
            factors: match many_skips.products {
                true => many.those(|signs| !signs.are_of_products(), budget)?.into(),
                false => many.clone(),
            },
            signs: match all_have_signs(tables, mask) {
                true => Signs::BOTH,
                false => many.signs().iter().fold(Signs::NONE, |all, &signs| all | signs),
            },
            operations: tables.operations(split),
        })
    }

    fn add_streams<'p>(&'p self, is_undoing: bool, streams: &mut Vec<Stream<'p, M>>) {
        let is_useful = |stream: &Stream<M>| stream.len() > 0 && stream.has_signs(self.signs);
        for a in self.few.iter() {
            if !(self.few_skips.sums && a.signs.are_of_sums()) {
                let sums = Stream::sums(&self.operations, &a, &self.terms);
                streams.extend(sums.into_iter().filter(is_useful));
            }
            if !(self.few_skips.products && a.signs.are_of_products()) {
                let products = Stream::products(&self.operations, &a, &self.factors, is_undoing);
                streams.extend(products.into_iter().filter(is_useful));
            }
        }
    }
}

impl<M: Magnitude> Recipe<M> {
    pub fn new(tables: &TunedDp<M>, mask: Mask, uses: Use, budget: &Budget) -> Limited<Self> {
        let rules = tables.rules();
        // A table that the memo has is taken as it is, and needs no pairs.
        let is_filled = tables.recall(mask).is_some();
        let mut pairings = Vec::new();
        let mut pairs = 0;
        let mut extras = TunedTable::for_pairs(2);
        for split in tables.splits(mask).into_iter().filter(|_| !is_filled) {
            pairings.push(Pairing::new(tables, mask, split, budget)?);
            pairs += tables.pairs_of(split, budget)?;
            let mut insert = |extra| match rules.allows_result(&extra) {
                true => extras.insert_number(&extra, budget),
                false => Ok(()),
            };
            tables.extra_results(split, budget, &mut insert)?;
        }
        tables.joined(mask, budget, |joined| extras.insert_number(&joined, budget))?;

        let subsets =
            tables.runs().subsets(mask).take_while(|&part| uses == Use::Any && part != mask);
        let subsets = subsets.chain(is_filled.then_some(mask));
        let subsets = subsets.map(|part| tables.fork(part, budget)?.sorted(budget));
        let extras = (extras.len() > 0).then(|| Arc::new(extras).sorted(budget));
        let unchanged = subsets.chain(extras).collect::<Limited<_>>()?;
        let rows: usize = pairings.iter().map(|pairing| pairing.few.len()).sum();
        let needs_filter = rules.steps() != Steps::Any || !all_have_signs(tables, mask);
        Ok(Recipe {
            pairings,
            pairs,
            unchanged,
            is_undoing: tables.holds_target(mask),
            cap: tables.filter().cap.clone(),
            filter: needs_filter.then_some(rules.steps()),
            _lease: budget.lease(SIX.len() * rows * size_of::<Stream<M>>())?,
        })
    }

    /// The streams of all the results.
    pub fn streams(&self) -> Vec<Stream<'_, M>> {
        let mut streams =
            Vec::from_iter(self.unchanged.iter().map(|table| Stream::of_table(table)));
        for pairing in &self.pairings {
            pairing.add_streams(self.is_undoing, &mut streams);
        }
        streams
    }

    /// Leaves in the streams the results that are within the cap, and whose keys lie in a range.
    pub fn clip(
        &self,
        streams: &mut [Stream<M>],
        keys: &RangeInclusive<f64>,
        budget: &Budget,
    ) -> Limited<()> {
        for batch in streams.chunks_mut(M::PAIRS_PER_CHECK) {
            budget.check()?;
            for stream in batch {
                if let Some(cap) = self.cap.as_ref().filter(|_| stream.kind() != Kind::Unchanged) {
                    *stream = stream.split_off_up_to(cap);
                }
                if *keys.start() > 0.0 {
                    stream.split_off_below_key(*keys.start());
                }
                if *keys.end() < f64::INFINITY {
                    *stream = stream.split_off_below_key(keys.end().next_up());
                }
            }
        }
        Ok(())
    }
}
