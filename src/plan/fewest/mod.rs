//! The fewest cards for some targets, where each card may be used any number of times. In order:
//!
//! 1. Where [`Layers`] suit the rules, they settle all the small positive integers at once.
//! 2. A bound may refute a target for every number of cards.
//! 3. The other targets are tried with 1, 2, 3 and more cards: many of them against the values of that
//!    hand, or else each in the scopes of the [`ladder`].
//! 4. Early on, each open target gets a [`Descent`], which is quick and seldom the shortest.
//!
//! So at any limit, each target has the best solution so far and a proved lower bound.

mod ledger;

use std::ops::Range;

pub(crate) use ledger::{Ledger, Targets};

use super::expression::Explainer;
use super::glyphs::{ladder, light_cards};
use super::{bounds, target, values};
use crate::dp::mask;
use crate::error::{Limit, Limited};
use crate::game::{Cards, Expr, Hand, Number, Position, Rules, Use};
use crate::limits::Budget;
use crate::search::layers::Layers;
use crate::surds::{Descent, Scope, Store, Supply};
use crate::values::{Listed, Selection};

/// So many rungs of the [`ladder`] have small tables, with at most two roots.
const QUICK_RUNGS: usize = 3;

/// Narrows the bounds of each target until they meet. At a limit, they keep what was found.
pub(crate) fn narrow(
    hand: &Hand,
    rules: Rules,
    ledger: &mut Ledger,
    budget: &Budget,
) -> Limited<()> {
    let mut cards = rules.arranged(hand);
    cards.dedup();
    let rules = rules.with_use(Use::All).with_in_order(rules.is_in_order() && cards.len() > 1);
    if Layers::suits(&cards, rules) {
        by_layers(&cards, rules, ledger, budget)?;
    }
    for place in 0..ledger.targets.len() {
        if !ledger.is_settled(place) {
            budget.spend_on_chores(1)?;
            if bounds::refutes_any_number_of(&cards, rules, &ledger.targets.get(place)) {
                ledger.refute(place);
            }
        }
    }

    let supply = Supply::Endless(cards.clone(), rules.with_in_order(false));
    let stores: Vec<_> =
        ladder(rules).map(|scope| (scope, Store::new(supply.clone(), scope))).collect();
    let mut rounds =
        Rounds { cards: &cards, rules, stores: &stores, descent: None, ledger, budget };
    let mut batches = Batch::all(rounds.ledger.targets.len());
    while let Some(batch) =
        batches.iter_mut().filter(|batch| !batch.is_done).min_by_key(|batch| batch.work)
    {
        let before = budget.work();
        batch.is_done = !rounds.play(batch.places.clone())?;
        batch.work += budget.work() - before;
    }
    let is_settled = (0..ledger.targets.len()).all(|place| ledger.is_settled(place));
    if is_settled { Ok(()) } else { Err(Limit::Cards) }
}

fn by_layers(cards: &[Number], rules: Rules, ledger: &mut Ledger, budget: &Budget) -> Limited<()> {
    let places = 0..ledger.targets.len();
    let naturals = places.clone().filter_map(|place| ledger.targets.small_natural(place));
    let Some(top) = naturals.clone().max() else { return Ok(()) };
    let mut layers = Layers::new(cards, rules, top, budget)?;
    let mut naturals = naturals.peekable();
    let outcome = loop {
        while naturals.next_if(|&natural| !layers.is_open(natural)).is_some() {}
        match naturals.peek().map_or(Ok(false), |_| layers.grow(budget)) {
            Ok(true) => {}
            outcome => break outcome,
        }
    };
    for place in places {
        let Some(natural) = ledger.targets.small_natural(place) else { continue };
        match layers.count(natural) {
            Some(count) => ledger.settle(place, count),
            None if layers.is_open(natural) => ledger.miss(place, layers.len()),
            None => ledger.refute(place),
        }
    }
    ledger.layers = Some(layers);
    outcome.map(drop)
}

/// Some targets that go from size to size together. The batch that has had the least work goes next. So
/// neither a hard target nor very many keep the first ones from being proved.
struct Batch {
    places: Range<usize>,
    work: u64,
    is_done: bool,
}

impl Batch {
    fn all(targets: usize) -> Vec<Batch> {
        /// So many targets pay for large tables.
        const FIRST: usize = 2048;
        const GROWTH: usize = 8;
        let next = |places: &Range<usize>| Some(places.end..targets.min(GROWTH * places.end));
        let stretches = std::iter::successors(Some(0..targets.min(FIRST)), next);
        let stretches = stretches.take_while(|places| !places.is_empty());
        stretches.map(|places| Batch { places, work: 0, is_done: false }).collect()
    }
}

/// A *round* tries one number of cards for the targets of a batch.
struct Rounds<'r> {
    /// One of each kind.
    cards: &'r [Number],
    rules: Rules,
    stores: &'r [(Scope, Store)],
    descent: Option<Descent<'r>>,
    ledger: &'r mut Ledger,
    budget: &'r Budget<'r>,
}

impl Rounds<'_> {
    /// Tries the fewest cards that are not yet ruled out. `false` if nothing was left to try.
    fn play(&mut self, places: Range<usize>) -> Limited<bool> {
        /// Searching so few cards is quicker than the descent.
        const FEW_CARDS: usize = 2;
        let Rounds { cards, rules, budget, .. } = *self;
        let open = places.clone().filter(|&place| !self.ledger.is_settled(place));
        let size = open.filter_map(|place| self.ledger.at_least(place)).min();
        let Some(size) = size.filter(|&size| size <= Hand::MAX_CARDS) else { return Ok(false) };
        let _lease = budget.lease(places.len() * size_of::<usize>())?;
        let mut due: Vec<usize> = places.filter(|&place| self.ledger.is_due(place, size)).collect();
        if rules.is_in_order() {
            let search = |target: &Number| {
                hand_by_hand(cards, &mut Cards::new(), size, target, rules, budget)
            };
            return self.search_each(&due, size, true, search).map(|()| true);
        }
        if size == FEW_CARDS + 1 {
            self.descend(&due)?;
        }
        if let [card] = cards {
            let position = Position::new(&Hand::of_valid(vec![card.clone(); size].into()), rules);
            self.by_bounds(&position, &due)?;
            due.retain(|&place| self.ledger.is_due(place, size));
            self.by_values(&position, &due)?;
        }
        for (rung, (scope, store)) in self.stores.iter().enumerate() {
            due.retain(|&place| self.ledger.is_due(place, size));
            if rung == QUICK_RUNGS && rules.allows_roots() {
                self.look_ahead(&due, size)?;
            }
            self.search_store(store, &due, size, *scope == Scope::ALL)?;
        }
        Ok(true)
    }

    /// With roots, to rule out many cards takes far longer than to find a solution with a few more on
    /// the quick rungs. So that comes first, and a limit leaves a short solution.
    fn look_ahead(&mut self, places: &[usize], size: usize) -> Limited<()> {
        const MANY_CARDS: usize = 7;
        const MORE_CARDS: usize = 2;
        if size < MANY_CARDS {
            return Ok(());
        }
        let mut long = places.to_vec();
        for larger in size + 1..=Hand::MAX_CARDS.min(size + MORE_CARDS) {
            for (_, store) in &self.stores[..QUICK_RUNGS] {
                long.retain(|&place| self.ledger.best(place).is_none_or(|best| best > larger));
                match self.search_store(store, &long, larger, false) {
                    // The proof has fewer cards, and may still fit.
                    Err(Limit::Memory) => return Ok(()),
                    outcome => outcome?,
                }
            }
        }
        Ok(())
    }

    fn search_store(
        &mut self,
        store: &Store,
        places: &[usize],
        size: usize,
        is_a_proof: bool,
    ) -> Limited<()> {
        if places.is_empty() {
            return Ok(());
        }
        let (part, budget) = (mask::first(size), self.budget);
        let light = light_cards(store, part, places.len(), budget)?;
        self.search_each(places, size, is_a_proof, |target| {
            store.solve(part, target, light, budget)
        })
    }

    fn descend(&mut self, places: &[usize]) -> Limited<()> {
        let descent = match &self.descent {
            Some(descent) => descent,
            None => self.descent.insert(Descent::new(&self.stores[0].1, self.budget)?),
        };
        // A quick solution only saves time, and must leave room for the proofs.
        for &place in places.iter().take_while(|_| !self.budget.is_short_of_memory()) {
            if let Some(found) = descent.solve(&self.ledger.targets.get(place), self.budget)? {
                self.ledger.improve(place, found, self.budget)?;
            }
        }
        Ok(())
    }

    fn by_bounds(&mut self, position: &Position, places: &[usize]) -> Limited<()> {
        for &place in places {
            self.budget.spend_on_chores(1)?;
            let target = self.ledger.targets.get(place);
            if bounds::most_cards(position, &target) < position.numbers().len() {
                // Steps only grow, and so many cards are past the target already.
                self.ledger.refute(place);
            } else if bounds::refutes(position, &target) {
                self.ledger.miss(place, position.numbers().len());
            }
        }
        Ok(())
    }

    /// Reads many integers off the values of the one hand of a size.
    fn by_values(&mut self, position: &Position, places: &[usize]) -> Limited<()> {
        const FEWEST_TARGETS: usize = 256;
        let Rounds { rules, budget, .. } = *self;
        let size = position.numbers().len();
        let integers = places.iter().map(|&place| self.ledger.targets.integer(place));
        let (Some(Some(min)), Some(Some(max))) = (integers.clone().min(), integers.max()) else {
            return Ok(());
        };
        if rules.has_glyphs() || places.len() < FEWEST_TARGETS {
            return Ok(());
        }
        let selected = values::select(position, &Selection::of_range(&(min..=max)), budget)?;
        let made = Listed::of(&selected, budget)?;
        let explainer = Explainer::new(position.clone(), selected.tables);
        for &place in places {
            let integer = self.ledger.targets.integer(place);
            if integer.is_none_or(|integer| made.integers().binary_search(&integer).is_err()) {
                self.ledger.miss(place, size);
            } else if !self.ledger.keeps_expressions {
                self.ledger.settle(place, size as u8);
            } else if let Some(found) =
                explainer.expression(&self.ledger.targets.get(place), budget)?
            {
                self.ledger.improve(place, found, budget)?;
            }
        }
        Ok(())
    }

    /// Searches for each of some targets. A miss may be a proof.
    fn search_each(
        &mut self,
        places: &[usize],
        size: usize,
        is_a_proof: bool,
        search: impl Fn(&Number) -> Limited<Option<Expr>> + Sync,
    ) -> Limited<()> {
        /// Enough to keep the threads busy.
        const TARGETS_PER_WAVE: usize = 256;
        let budget = self.budget;
        for wave in places.chunks(TARGETS_PER_WAVE) {
            let targets = &self.ledger.targets;
            let answer = |job: usize| budget.check().and_then(|()| search(&targets.get(wave[job])));
            let answers = budget.threads().map(wave.len(), answer);
            let stop = answers.iter().find_map(|answer| answer.as_ref().err().copied());
            for (&place, answer) in wave.iter().zip(answers) {
                match answer {
                    Ok(Some(found)) => self.ledger.improve(place, found, budget)?,
                    Ok(None) if is_a_proof => self.ledger.miss(place, size),
                    _ => {}
                }
            }
            stop.map_or(Ok(()), Err)?;
        }
        Ok(())
    }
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
