//! The walk for those who want the expressions of very many values.
//!
//! The walk tries the smaller parts' values in turn, hundreds of them for a rare value. So after
//! some hundreds of walks, one pass forwards puts up *signposts*: the first value that works, by the
//! hash of its result. Results that share a hash get the earlier place, so a signpost only saves
//! work, and the expression stays the same.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use hashbrown::HashMap;

use super::tables::Walker;
use crate::error::Limited;
use crate::game::Number;
use crate::limits::{Budget, Lease};
use crate::search::walk;
use crate::tables::{Magnitude, Operations, Signs, TunedDp};

pub(super) fn over<M: Magnitude>(tables: Arc<TunedDp<M>>) -> Walker {
    const FEWEST_ASKED: usize = 512;
    let asked = AtomicUsize::new(0);
    let signposts = OnceLock::new();
    Box::new(move |uses, value, budget| {
        let asked = asked.fetch_add(1, Relaxed);
        let is_due = asked >= FEWEST_ASKED && asked.is_power_of_two() && signposts.get().is_none();
        if is_due && let Some(new) = Signposts::of(&tables, asked, budget) {
            signposts.get_or_init(|| new);
        }
        let skipped =
            signposts.get().map_or(0, |signposts: &Signposts| signposts.skipped::<M>(value));
        walk::expression::<Number, M>(&tables, uses, skipped, value, budget)
    })
}

struct Signposts {
    /// For the positive and for the negative value.
    places: HashMap<u64, [u32; 2]>,
    _lease: Lease,
}

const SIGNS: [Signs; 2] = [Signs::PLUS, Signs::MINUS];

impl Signposts {
    /// `None` until so many expressions were asked for that the pass pays, or if it does not fit.
    fn of<M: Magnitude>(tables: &TunedDp<M>, asked: usize, budget: &Budget) -> Option<Signposts> {
        /// A walk takes about as long as noting the results of so many pairs.
        const PAIRS_PER_WALK: usize = 256;
        /// Five results of 17 bytes, in a map that may be half empty and growing.
        const BYTES_PER_PAIR: usize = 5 * 17 * 3;
        let parts = |(few, many)| tables.recall(few).zip(tables.recall(many));
        let splits: Vec<_> =
            tables.runs().splits(tables.all()).map(parts).collect::<Option<_>>()?;
        let pairs: usize = splits.iter().map(|(few, many)| few.len() * many.len()).sum();
        if pairs / PAIRS_PER_WALK > asked
            || !budget.has_room_for(pairs.saturating_mul(BYTES_PER_PAIR))
        {
            return None;
        }

        let note_all = || -> Limited<Signposts> {
            let mut places = HashMap::new();
            let rows = splits.iter().flat_map(|(few, many)| few.iter().map(move |a| (a, many)));
            for ((a, many), place) in rows.zip(0..) {
                budget.spend(many.len())?;
                for b in many.iter() {
                    Operations::SIX.apply(&a, &b, false, |result| {
                        let firsts = places.entry(result.magnitude.hash()).or_insert([u32::MAX; 2]);
                        for (first, sign) in firsts.iter_mut().zip(SIGNS) {
                            if result.signs.meets(sign) {
                                *first = place.min(*first);
                            }
                        }
                    });
                }
            }
            Ok(Signposts { _lease: budget.lease(places.allocation_size())?, places })
        };
        note_all().ok()
    }

    /// How many values of the smaller parts the walk may skip.
    fn skipped<M: Magnitude>(&self, value: &Number) -> usize {
        let magnitude = M::of(value).filter(|magnitude| !magnitude.is_zero());
        let firsts = magnitude.and_then(|magnitude| self.places.get(&magnitude.hash()));
        firsts.map_or(0, |firsts| firsts[usize::from(Signs::of(value) == Signs::MINUS)] as usize)
    }
}
