//! The fewest cards for some targets, where each card may be used any number of times. In order:
//!
//! 1. For 1, 2, 3 and more cards, each target without so short a solution is searched in the scopes
//!    of the [`ladder`]. A target that the last scope misses needs more cards.
//! 2. Early on, each open target gets a [`Descent`], which is quick and seldom the shortest.
//!
//! So at any limit, each target has the best solution so far and a proved lower bound.

use super::glyphs::{ladder, light_cards};
use super::target;
use crate::dp::mask;
use crate::error::{Limit, Limited};
use crate::game::{Cards, Expr, Hand, Number, Position, Rules, Use};
use crate::limits::Budget;
use crate::surds::{Descent, Scope, Store, Supply};

/// What is known of one target.
pub(crate) struct Bounds {
    pub target: Number,
    pub best: Option<Expr>,
    pub at_least: usize,
}

impl Bounds {
    fn may_take(&self, cards: usize) -> bool {
        self.best.as_ref().is_none_or(|best| best.cards().count() > cards)
    }
}

/// Narrows the bounds of each target until they meet. At a limit, they keep what was found.
pub(crate) fn narrow(
    hand: &Hand,
    rules: Rules,
    bounds: &mut [Bounds],
    budget: &Budget,
) -> Limited<()> {
    /// Searching so few cards is quicker than the descent.
    const FEW_CARDS: usize = 2;
    /// Its bounds, and an expression of some ten cards.
    const BYTES_PER_TARGET: usize = 600;
    let _lease = budget.lease(BYTES_PER_TARGET * bounds.len())?;
    let mut cards = rules.arranged(hand);
    let rules = rules.with_use(Use::All);
    cards.dedup();
    if rules.is_in_order() && cards.len() > 1 {
        return by_size(bounds, |size, bounds| {
            search_open(bounds, size, true, budget, |target| {
                hand_by_hand(&cards, &mut Cards::new(), size, target, rules, budget)
            })
        });
    }
    let supply = Supply::Endless(cards, rules.with_in_order(false));
    let stores: Vec<_> =
        ladder(rules).map(|scope| (scope, Store::new(supply.clone(), scope))).collect();
    by_size(bounds, |size, bounds| {
        if size == FEW_CARDS + 1 {
            let descent = Descent::new(&stores[0].1, budget)?;
            for goal in bounds.iter_mut().filter(|goal| goal.best.is_none()) {
                goal.best = descent.solve(&goal.target, budget)?;
            }
        }
        stores.iter().try_for_each(|(scope, store)| {
            let part = mask::first(size);
            let open = bounds.iter().filter(|goal| goal.may_take(size)).count();
            let light = if open > 0 { light_cards(store, part, open, budget)? } else { size };
            search_open(bounds, size, *scope == Scope::ALL, budget, |target| {
                store.solve(part, target, light, budget)
            })
        })
    })
}

fn by_size(
    bounds: &mut [Bounds],
    mut search: impl FnMut(usize, &mut [Bounds]) -> Limited<()>,
) -> Limited<()> {
    for size in 1..=Hand::MAX_CARDS {
        if !bounds.iter().any(|goal| goal.may_take(size)) {
            return Ok(());
        }
        search(size, bounds)?;
    }
    if bounds.iter().any(|goal| goal.may_take(goal.at_least)) { Err(Limit::Cards) } else { Ok(()) }
}

/// Searches the targets that have no solution with so few cards. A miss may be a proof.
fn search_open(
    bounds: &mut [Bounds],
    size: usize,
    is_a_proof: bool,
    budget: &Budget,
    search: impl Fn(&Number) -> Limited<Option<Expr>> + Sync,
) -> Limited<()> {
    /// Enough to keep the threads busy.
    const TARGETS_PER_WAVE: usize = 256;
    let mut open: Vec<&mut Bounds> = bounds.iter_mut().filter(|goal| goal.may_take(size)).collect();
    for wave in open.chunks_mut(TARGETS_PER_WAVE) {
        budget.check()?;
        let answers = budget
            .threads()
            .map(wave.len(), |job| budget.check().and_then(|()| search(&wave[job].target)));
        let stop = answers.iter().find_map(|answer| answer.as_ref().err().copied());
        for (goal, answer) in wave.iter_mut().zip(answers) {
            match answer {
                Ok(Some(found)) => goal.best = Some(found),
                Ok(None) if is_a_proof => goal.at_least = size + 1,
                _ => {}
            }
        }
        stop.map_or(Ok(()), Err)?;
    }
    Ok(())
}

/// In a fixed order, parts of one size differ. So each hand that keeps the order is a puzzle of its own.
fn hand_by_hand(
    cards: &[Number],
    start: &mut Cards,
    size: usize,
    target: &Number,
    rules: Rules,
    budget: &Budget,
) -> Limited<Option<Expr>> {
    if start.len() == size {
        budget.check()?;
        let position = Position::new(&Hand::of_valid(start.clone()), rules);
        return target::solve_from(&position, target, budget);
    }
    for (place, card) in cards.iter().enumerate() {
        start.push(card.clone());
        if let Some(found) = hand_by_hand(&cards[place..], start, size, target, rules, budget)? {
            return Ok(Some(found));
        }
        start.pop();
    }
    Ok(None)
}
