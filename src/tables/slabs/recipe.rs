//! Which streams make up the table of a subset.
//!
//! The sum `a + b + c` comes out of three splits: as `a + (b + c)`, `b + (a + c)` and `c + (a + b)`.
//! The first is enough. So the part with the lowest card, here `a`, is added to the other part only
//! where it is a single *term* (no sum itself), and multiplied only where it is a single *factor*.
//! That halves the candidates. It rests on `Facts::regroups_sums` and its twin for products:
//! a cap, for one, may forbid `b + c` and allow `a + b`.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::stream::Stream;
use crate::dp::mask::Mask;
use crate::error::Limited;
use crate::game::{Op, SIX, Steps, Use};
use crate::limits::{Budget, Lease};
use crate::tables::{Magnitude, Operations, Signs, TunedDp, TunedTable};

/// The sorted tables that the streams read.
pub(super) struct Recipe<M: Magnitude> {
    pairings: Vec<Pairing<M>>,
    /// The tables whose values count as they are: the subsets', and the joined cards and powers.
    unchanged: Vec<Arc<TunedTable<M>>>,
    is_undoing: bool,
    cap: Option<M>,
    /// The rule for steps, or `None` if every result of the streams is legal.
    pub filter: Option<Steps>,
    _lease: Lease,
}

/// One split. Each array has an entry for its sums and one for its products.
struct Pairing<M: Magnitude> {
    few: Arc<TunedTable<M>>,
    /// Whether only the terms, and only the factors, of `few` take part.
    few_is_single: [bool; 2],
    /// The values of the larger part that take part.
    many: [Arc<TunedTable<M>>; 2],
    /// The signs that occur among them.
    signs: Signs,
    operations: Operations,
}

const ROLES: [Signs; 2] = [Signs::TERM, Signs::FACTOR];

impl<M: Magnitude> Recipe<M> {
    pub fn new(tables: &TunedDp<M>, mask: Mask, uses: Use, budget: &Budget) -> Limited<Self> {
        let lowest = mask & mask.wrapping_neg();
        let rules = tables.rules();
        let facts = rules.facts();
        let is_undoing = tables.holds_target(mask);
        // Undoing the steps of other rules gives moves that the facts say nothing about.
        let may_regroup = tables.rules().is_symmetric() || !is_undoing;
        let is_single = |part: Mask, other: Mask| {
            let has_lowest = may_regroup && part & !other & lowest != 0;
            [facts.regroups_sums && has_lowest, facts.regroups_products && has_lowest]
        };
        // With both `+` and `-`, every sum and gap has a sign.
        let all_have_signs = may_regroup && rules.allows(Op::Add) && rules.allows(Op::Sub);
        let sorted = |part: Mask| tables.fork(part, budget)?.sorted(budget);

        // A table that the memo has is taken as it is, and needs no pairs.
        let is_filled = tables.recall(mask).is_some();
        let mut pairings = Vec::new();
        let mut extras = TunedTable::for_pairs(2);
        for split in tables.splits(mask).into_iter().filter(|_| !is_filled) {
            let few = tables.fork(split.few, budget)?.clone();
            let all = sorted(split.many)?;
            let mut many = [all.clone(), all.clone()];
            for kind in (0..2).filter(|&kind| is_single(split.many, split.few)[kind]) {
                many[kind] = all.in_role(ROLES[kind], budget)?.into();
            }
            let signs = match all_have_signs {
                true => Signs::BOTH,
                false => all.signs().iter().fold(Signs::NONE, |all, &signs| all | signs),
            };
            let operations = tables.operations(split);
            let few_is_single = is_single(split.few, split.many);
            pairings.push(Pairing { few, few_is_single, many, signs, operations });
            tables.extra_results(
                split,
                budget,
                &mut |extra| match rules.allows_result(&extra) {
                    true => extras.insert_number(&extra, budget),
                    false => Ok(()),
                },
            )?;
        }
        tables.joined(mask, budget, |joined| extras.insert_number(&joined, budget))?;

        let subsets =
            tables.runs().subsets(mask).take_while(|&part| uses == Use::Any && part != mask);
        let subsets = subsets.chain(is_filled.then_some(mask));
        let extras = (extras.len() > 0).then(|| Arc::new(extras).sorted(budget));
        let unchanged = subsets.map(sorted).chain(extras).collect::<Limited<_>>()?;
        let rows: usize = pairings.iter().map(|pairing| pairing.few.len()).sum();
        let _lease = budget.lease(SIX.len() * rows * size_of::<Stream<M>>())?;
        let filter = Some(rules.steps()).filter(|&steps| steps != Steps::Any || !all_have_signs);
        Ok(Recipe {
            pairings,
            unchanged,
            is_undoing,
            cap: tables.filter().cap.clone(),
            filter,
            _lease,
        })
    }

    /// The streams of the results whose keys lie in a range.
    pub fn streams(
        &self,
        keys: &RangeInclusive<f64>,
        budget: &Budget,
    ) -> Limited<Vec<Stream<'_, M>>> {
        let mut streams = Vec::new();
        for Pairing { few, few_is_single, many: [terms, factors], signs, operations } in
            &self.pairings
        {
            let is_useful = |stream: &Stream<M>| stream.has_signs(*signs);
            for a in few.iter() {
                if !few_is_single[0] || a.signs.plays(Signs::TERM) {
                    streams
                        .extend(Stream::sums(operations, &a, terms).into_iter().filter(is_useful));
                }
                if !few_is_single[1] || a.signs.plays(Signs::FACTOR) {
                    let products = Stream::products(operations, &a, factors, self.is_undoing);
                    streams.extend(products.into_iter().filter(is_useful));
                }
            }
        }
        if let Some(cap) = &self.cap {
            streams.iter_mut().for_each(|stream| stream.keep_while(|result| result <= cap));
        }
        streams.splice(0..0, self.unchanged.iter().map(|table| Stream::of_table(table)));
        for batch in streams.chunks_mut(M::PAIRS_PER_CHECK) {
            budget.check()?;
            for stream in batch {
                if *keys.start() > 0.0 {
                    stream.skip_while(|result| result.key().0 < *keys.start());
                }
                if *keys.end() < f64::INFINITY {
                    stream.keep_while(|result| result.key().0 <= *keys.end());
                }
            }
        }
        Ok(streams)
    }
}
