//! The walk for those who want the expressions of very many values.
//!
//! The walk tries the smaller parts' values in turn, hundreds of them for a rare value. Two things
//! spare it most of that, each made once enough walks have been asked for. The tables of all the
//! smaller subsets tell at once where a walk leads nowhere. And one pass forwards puts up *signposts*:
//! the first value that works, by the hash of its result. Results that share a hash get the earlier
//! place. So both only save work, and the expression stays the same.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use hashbrown::HashMap;

use super::tables::Walker;
use crate::dp::mask::Mask;
use crate::error::Limited;
use crate::game::Number;
use crate::limits::{Budget, Lease};
use crate::search::walk;
use crate::tables::{Fraction, Magnitude, Operations, Signs, Tier, TunedDp};

pub(super) fn over<M: Magnitude>(tables: Arc<TunedDp<M>>) -> Walker {
    const FEWEST_ASKED: usize = 16;
    let asked = AtomicUsize::new(0);
    let signposts = OnceLock::new();
    Box::new(move |subsets, value, budget| {
        let asked = asked.fetch_add(1, Relaxed);
        let is_due = asked >= FEWEST_ASKED && asked.is_power_of_two() && signposts.get().is_none();
        if is_due && let Some(new) = prepared(&tables, asked * PAIRS_PER_WALK, budget) {
            signposts.get_or_init(|| new);
        }
        let skipped =
            signposts.get().map_or(0, |signposts: &Signposts| signposts.skipped::<M>(value));
        let cards = tables.leaves();
        let walk = match Tier::for_walk(cards, value, cards.len() / 2, tables.steps()) {
            Tier::Big => walk::expression::<Number, M>,
            Tier::Integer if !M::HOLDS_FRACTIONS => walk::expression::<M, M>,
            Tier::Integer | Tier::Fraction => walk::expression::<Fraction, M>,
        };
        walk(&tables, subsets, skipped, value, budget)
    })
}

/// A walk takes about as long as noting the results of so many pairs.
const PAIRS_PER_WALK: usize = 256;

/// Fills the tables of each size, and then puts up the signposts, as far as so many pairs pay for that.
fn prepared<M: Magnitude>(tables: &TunedDp<M>, pairs: usize, budget: &Budget) -> Option<Signposts> {
    /// Five results of 17 bytes, in a map that may be half empty and growing.
    const BYTES_PER_PAIR: usize = 5 * 17 * 3;
    let cards = tables.leaves().len();
    let pays = |needed: usize| needed <= pairs && budget.has_room_for(needed * BYTES_PER_PAIR);
    let pairs_of = |mask: Mask| -> Option<usize> {
        let splits = tables.splits(mask).into_iter();
        splits.map(|split| tables.pairs_of(split, budget).ok()).sum()
    };
    for size in 2..cards {
        let subsets = tables.runs().subsets_of_size(cards, size);
        let missing: Vec<Mask> = subsets.filter(|&mask| tables.recall(mask).is_none()).collect();
        if !pays(missing.iter().map(|&mask| pairs_of(mask)).sum::<Option<usize>>()?) {
            return None;
        }
        missing.into_iter().try_for_each(|mask| tables.fork(mask, budget).map(drop)).ok()?;
    }
    pays(pairs_of(tables.all())?).then(|| Signposts::of(tables, budget).ok()).flatten()
}

struct Signposts {
    /// For the positive and for the negative value.
    places: HashMap<u64, [u32; 2]>,
    _lease: Lease,
}

const SIGNS: [Signs; 2] = [Signs::PLUS, Signs::MINUS];

impl Signposts {
    fn of<M: Magnitude>(tables: &TunedDp<M>, budget: &Budget) -> Limited<Signposts> {
        let mut places = HashMap::new();
        let mut place = 0;
        for (few, many) in tables.runs().splits(tables.all()) {
            let many = tables.fork(many, budget)?;
            for a in tables.fork(few, budget)?.iter() {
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
                place += 1;
            }
        }
        Ok(Signposts { _lease: budget.lease(places.allocation_size())?, places })
    }

    /// How many values of the smaller parts the walk may skip.
    fn skipped<M: Magnitude>(&self, value: &Number) -> usize {
        let magnitude = M::of(value).filter(|magnitude| !magnitude.is_zero());
        let firsts = magnitude.and_then(|magnitude| self.places.get(&magnitude.hash()));
        firsts.map_or(0, |firsts| firsts[usize::from(Signs::of(value) == Signs::MINUS)] as usize)
    }
}
