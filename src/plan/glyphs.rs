//! One target under rules with glyphs, once [`target`](super::target) has tried without them. In order:
//!
//! 1. If cards may stay unused, the subsets come by size, the smallest first.
//! 2. Each is searched in the scopes of the [`ladder`], from small integers up to all that the rules
//!    allow. Only that last search is a proof.
//! 3. For the simplest solution, the search is made again with ever more glyphs allowed: first
//!    among the rationals, and among the surds only if those have none.

use std::sync::{Arc, Mutex};

use hashbrown::HashMap;

use crate::dp::mask::{self, Mask};
use crate::error::Limited;
use crate::game::{Expr, Number, Position, Rules, Steps, Use};
use crate::limits::{Budget, Parts, lock};
use crate::surds::{Scope, Store, Supply};

/// The searches on one hand, which share their tables.
pub(crate) struct Glyphs {
    position: Position,
    stores: Mutex<HashMap<Scope, Arc<Store>>>,
}

/// Ever wider scopes, each many times as costly as the one before. Most solutions lie in the first.
pub(super) fn ladder(rules: Rules) -> impl Iterator<Item = Scope> + Clone {
    let rungs =
        [(Steps::Integer, 0, 24), (Steps::Any, 0, 40), (Steps::Any, 2, 40), (Steps::Any, 4, 64)];
    let rungs = rungs.map(|(steps, roots, bits)| Scope { steps, roots, bits, ..Scope::ALL });
    rungs.into_iter().filter(move |own| own.roots == 0 || rules.allows_roots()).chain([Scope::ALL])
}

/// Up to how many cards the parts get a table, for so many searches of one part.
///
/// Half of them will do. But tables serve every target, and each further size spares each search its
/// largest table of wanted values.
pub(super) fn light_cards(
    store: &Store,
    part: Mask,
    searches: usize,
    budget: &Budget,
) -> Limited<usize> {
    /// A search takes about this share of the time of a table with as many leaves.
    const SHARE: f64 = 0.25;
    const MOST_ENTRIES: f64 = 2e6;
    let cards = mask::size(part);
    let count = |size: usize| -> Limited<f64> {
        let first = mask::places(part).take(size).map(|place| 1 << place).sum();
        Ok(if size == 0 {
            1.0
        } else {
            store.count(store.runs().canonical(first), budget)?.max(1) as f64
        })
    };
    let mut light = cards / 2;
    while light + 2 < cards && SHARE * searches as f64 > 1.0 {
        let next = count(light)?.powi(2) / count(light - 1)?;
        let spared = if cards - light > light { next } else { count(cards - light)? };
        if next > MOST_ENTRIES.min(SHARE * searches as f64 * spared) {
            break;
        }
        light += 1;
    }
    Ok(light.max(1))
}

impl Glyphs {
    /// For so few cards, the narrower scopes save nothing.
    const FEW_CARDS: usize = 3;

    pub fn new(position: &Position) -> Glyphs {
        Glyphs { position: position.clone(), stores: Mutex::default() }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn store(&self, scope: Scope) -> Arc<Store> {
        let mut stores = lock(&self.stores);
        let store = || Arc::new(Store::new(Supply::Hand(self.position.clone()), scope));
        stores.entry(scope).or_insert_with(store).clone()
    }

    /// A solution with the fewest cards, and at most so many. This is one of so many `searches`.
    pub fn solve(
        &self,
        target: &Number,
        most: usize,
        searches: usize,
        parts: &Parts,
        budget: &Budget,
    ) -> Limited<Option<Expr>> {
        let (cards, rules) = (self.position.numbers().len(), self.position.rules());
        for size in if rules.uses() == Use::All { cards } else { 1 }..=most {
            for scope in ladder(rules).filter(|&own| size > Glyphs::FEW_CARDS || own == Scope::ALL)
            {
                let search = || self.in_scope(scope, size, target, searches, budget);
                // Only the proof is long enough to be worth a note, or a shard's turn.
                let found = if scope == Scope::ALL {
                    parts.one(format_args!("glyphs on {size}"), search)
                } else {
                    search()
                }?;
                if found.is_some() {
                    return Ok(found);
                }
            }
        }
        Ok(None)
    }

    /// The simplest solution with as many cards as a known one. There is none without glyphs.
    pub fn simplest(&self, known: Expr, budget: &Budget) -> Limited<Expr> {
        /// Among solutions with equally many glyphs, people prefer whole steps and small numbers.
        const NICEST: [(Steps, usize); 3] =
            [(Steps::Whole, 10), (Steps::Integer, 20), (Steps::Any, 10)];
        let (target, size) = (&known.value(), known.cards().count());
        let search = |scope: Scope| self.in_scope(scope, size, target, 1, budget);
        let first_of = |scopes: &mut dyn Iterator<Item = Scope>| {
            scopes.filter_map(|own| search(own).transpose()).next().transpose()
        };
        let rationals = Scope { roots: 0, ..Scope::ALL };
        let (known, scope) = match known.has_surds() {
            true => search(rationals)?.map_or((known, Scope::ALL), |found| (found, rationals)),
            false => (known, rationals),
        };
        let counted = |glyphs: usize| Scope {
            glyphs: glyphs.min(usize::from(Scope::UNCOUNTED)) as u8,
            ..scope
        };
        let best = first_of(&mut (1..known.glyphs()).map(counted))?.unwrap_or(known);
        let mut nicest =
            NICEST.into_iter().map(|(steps, bits)| Scope { steps, bits, ..counted(best.glyphs()) });
        Ok(first_of(&mut nicest)?.filter(|nicer| nicer.glyphs() <= best.glyphs()).unwrap_or(best))
    }

    fn in_scope(
        &self,
        scope: Scope,
        size: usize,
        target: &Number,
        searches: usize,
        budget: &Budget,
    ) -> Limited<Option<Expr>> {
        let store = self.store(scope);
        let mut subsets = store.runs().subsets_of_size(self.position.numbers().len(), size);
        let search =
            |part| store.solve(part, target, light_cards(&store, part, searches, budget)?, budget);
        subsets.find_map(|part| search(part).transpose()).transpose()
    }
}
