//! One target under rules with glyphs. In order:
//!
//! 1. A bound may refute it.
//! 2. It is searched without the glyphs, as none is shown that a solution can do without. If negation
//!    is of use only as the last step, the same search for the target's negative settles the rest.
//! 3. If cards may stay unused, the subsets come by size, the smallest first.
//! 4. Each is searched in the scopes of the [`ladder`], from small integers up to all that the rules
//!    allow. Only that last search is a proof.
//! 5. For the simplest solution, the search is made again with ever more glyphs allowed: first
//!    among the rationals, and among the surds only if those have none. A limit during this is an
//!    error, so that the clock never chooses what is shown.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use hashbrown::HashMap;

use super::target::{Goal, Search};
use super::{Estimate, Method, bounds, question};
use crate::dp::mask::{self, Mask};
use crate::error::{Limit, Limited};
use crate::game::{Domain, Expr, Number, Position, Rules, Steps, Unary, Use};
use crate::limits::{Budget, Parts, lock};
use crate::search::ALWAYS_SEARCHED_CARDS;
use crate::surds::{Scope, Store, Supply};

/// Up to so many cards, the solution that is shown has the fewest glyphs.
const SIMPLEST_CARDS: usize = 5;

/// The searches on one hand, which share their tables.
pub(crate) struct Glyphs {
    position: Position,
    /// How many targets have been decided. The more there are, the larger the tables that pay.
    decided: AtomicUsize,
    stores: Mutex<HashMap<Scope, Arc<Store>>>,
}

impl Search<'_> {
    /// A solution or a proof of none.
    pub(super) fn run_with_glyphs(&mut self, glyphs: &Glyphs) -> Limited<Option<Expr>> {
        let position = &glyphs.position;
        let cards = position.numbers().len();
        if self.goal == Goal::Decide {
            glyphs.decided.fetch_add(1, Ordering::Relaxed);
        }
        if bounds::refutes(position, self.target) {
            return Ok(None);
        }
        let bare = position.without_glyphs();
        let without_glyphs = match bare.as_ref().map_or(Ok(None), |bare| self.run(bare)) {
            Ok(Some(found)) if self.goal == Goal::Decide || cards > ALWAYS_SEARCHED_CARDS => {
                return Ok(Some(found));
            }
            Ok(Some(found)) => Some(found),
            missed @ (Ok(None) | Err(Limit::Cards)) => match bare {
                Some(bare) if question::negates_only_last(position) => {
                    return self
                        .by_negating(&bare, position.rules())?
                        .map_or(missed, |found| Ok(Some(found)));
                }
                _ => None,
            },
            Err(limit) => return Err(limit),
        };
        let method_without_glyphs = std::mem::replace(&mut self.method, Method::Surds);
        let most_cards = without_glyphs.as_ref().map_or(cards, |found| found.cards().count() - 1);
        match self.among_surds(glyphs, most_cards)? {
            Some(found) if self.goal == Goal::Show && found.cards().count() <= SIMPLEST_CARDS => {
                glyphs.simplest(found, self.budget).map(Some)
            }
            None if without_glyphs.is_some() => {
                self.method = method_without_glyphs;
                Ok(without_glyphs)
            }
            found => Ok(found),
        }
    }

    /// A solution whose only glyph is a minus sign in front of it all.
    fn by_negating(&mut self, bare: &Position, rules: Rules) -> Limited<Option<Expr>> {
        if self.target.is_zero() || !rules.allows_result(self.target) {
            return Ok(None);
        }
        let negative = -self.target;
        let mut search = Search::new(&negative, self.goal, self.budget).with_checkpoint(self.shard);
        let found = search.run(bare);
        if search.method != Method::Bound {
            self.method = search.method;
        }
        Ok(found?.map(|solution| solution.then(Unary::Negate).tidied(rules)))
    }

    fn among_surds(&self, glyphs: &Glyphs, most_cards: usize) -> Limited<Option<Expr>> {
        /// Even the largest hand has few subsets of up to so many cards.
        const FEW_OF_MANY: usize = 2;
        let Search { target, budget, .. } = *self;
        let parts = self.parts(&glyphs.position);
        let searches = match self.goal {
            Goal::Decide => glyphs.decided.load(Ordering::Relaxed),
            // Which solution is shown must not depend on earlier questions.
            Goal::Show => 1,
        };
        if most_cards > ALWAYS_SEARCHED_CARDS
            && let Err(refusal) =
                Estimate::of_proof(&glyphs.position, target, budget)?.refuse_if_hopeless(budget)
        {
            return glyphs
                .solve(target, FEW_OF_MANY, searches, &parts, budget)?
                .ok_or(refusal)
                .map(Some);
        }
        glyphs.solve(target, most_cards, searches, &parts, budget)
    }
}

/// Ever wider scopes, each many times as costly as the one before. Most solutions lie in the first.
pub(super) fn ladder(rules: Rules) -> impl Iterator<Item = Scope> + Clone {
    let usual = Domain::USUAL;
    let rungs = [
        (Steps::Integer, 0, 24),
        (Steps::Any, 0, 40),
        (Steps::Any, 2, 40),
        (Steps::Any, 4, 64),
        (Steps::Any, usual.roots(), usual.bits()),
    ];
    let rungs = rungs.map(|(steps, roots, bits)| Scope { steps, roots, bits, ..Scope::ALL });
    rungs
        .into_iter()
        .filter(move |rung| rung.roots == 0 || rules.allows_roots())
        .filter(move |rung| rung.bits < rules.domain.bits())
        .chain([Scope::ALL])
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
        Glyphs {
            position: position.clone(),
            decided: AtomicUsize::new(0),
            stores: Mutex::default(),
        }
    }

    pub fn store(&self, scope: Scope) -> Arc<Store> {
        let mut stores = lock(&self.stores);
        let store = || Arc::new(Store::new(Supply::Hand(self.position.clone()), scope));
        stores.entry(scope).or_insert_with(store).clone()
    }

    /// A solution with the fewest cards, and at most so many. This is one of so many `searches`.
    fn solve(
        &self,
        target: &Number,
        most: usize,
        searches: usize,
        parts: &Parts,
        budget: &Budget,
    ) -> Limited<Option<Expr>> {
        let cards = self.position.numbers().len();
        let rules = self.position.rules();
        for size in if rules.uses() == Use::All { cards } else { 1 }..=most {
            for scope in
                ladder(rules).filter(|&scope| size > Glyphs::FEW_CARDS || scope == Scope::ALL)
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

    /// The simplest form of a solution that was found to be shown.
    pub fn with_fewest_glyphs(&self, found: Expr, budget: &Budget) -> Limited<Expr> {
        let is_simplest = found.glyphs() == 0 || found.cards().count() <= SIMPLEST_CARDS;
        if is_simplest { Ok(found) } else { self.simplest(found, budget) }
    }

    /// The simplest solution with as many cards as a known one. There is none without glyphs.
    fn simplest(&self, known: Expr, budget: &Budget) -> Limited<Expr> {
        /// Among solutions with equally many glyphs, people prefer whole steps and small numbers.
        const NICEST: [(Steps, usize); 3] =
            [(Steps::Whole, 10), (Steps::Integer, 20), (Steps::Any, 10)];
        let target = &known.value();
        let size = known.cards().count();
        let search = |scope: Scope| self.in_scope(scope, size, target, 1, budget);
        let first_of = |scopes: &mut dyn Iterator<Item = Scope>| {
            scopes.filter_map(|scope| search(scope).transpose()).next().transpose()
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
