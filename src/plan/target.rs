//! One target. In order:
//!
//! 1. Up to six cards, the solution that is shown is frozen, so it comes from `pinned/`. Where that
//!    is slow to give up, the steps below first decide whether there is one. A mere yes or no for
//!    seven to eleven cards starts with [`is_plainly_solvable`].
//! 2. The question is put into its plainest form, and a bound may refute it.
//! 3. If cards may stay unused, each subset goes through these steps with all of its cards (`subsets.rs`).
//!    For a mere yes or no, the whole hand comes early. If that fails, a proof is likely, so the
//!    subsets of up to eleven cards go straight to the last step.
//! 4. A large hand gets the quick attempts: a few at once, and more if the estimate of the complete
//!    search is high. Under symmetric rules they start above eight cards, with folds. Under others
//!    they start above six, with peels. Nine cards under symmetric rules get only the first few,
//!    as their proof is quick.
//! 5. If it has over eight cards and its operators are of one kind, a [`Chain`] settles it.
//! 6. Above eleven cards, a complete search that is plainly hopeless is refused.
//! 7. The complete search: see [`Search::complete`].
//!
//! Under rules with glyphs, these steps run without the glyphs, and [`glyphs`](super::glyphs) goes on from there.
//!
//! With a checkpoint, all but the first quick attempts run in [`Parts`].

use std::sync::Arc;
use std::time::Duration;

use super::glyphs::Glyphs;
use super::{Estimate, Method, bounds, cost, question};
use crate::dp::Dp;
use crate::error::{Limit, Limited};
use crate::game::{Expr, Number, Position, Puzzle, Rules, Steps, Use};
use crate::limits::{Budget, Parts, Shard};
use crate::pinned;
use crate::search::quick::{descent, fold, peel, triples, zeros};
use crate::search::{ALWAYS_SEARCHED_CARDS, symmetric};
use crate::search::{asymmetric, walk};
use crate::tables::{MOST_CARDS_IN_ORDER, SymmetricRules};
use crate::values::Selection;
use crate::values::chain::Chain;

/// Up to so many cards, every release shows the same solution.
pub(super) const PINNED_CARDS: usize = 6;
/// Up to so many cards, a solution in whole steps is looked for even at the cost of a proof.
pub(super) const POLISHED_CARDS: usize = 9;
/// Up to so many cards, the solution with glyphs that is shown is the simplest.
const SIMPLEST_CARDS: usize = 5;
/// A complete search below this is quicker than all the quick attempts together.
pub(super) const CHEAP: Duration = Duration::from_secs(3);

/// What a search found, and the method that found it or was at work when a limit was reached.
pub(crate) struct Outcome {
    pub answer: Limited<Option<Expr>>,
    pub method: Method,
}

/// A solution or a proof of none.
#[inline]
pub(crate) fn solve(puzzle: &Puzzle, budget: &Budget) -> Outcome {
    match SymmetricRules::of(puzzle.rules()) {
        // The same as below, without the time that a position takes to set up.
        Some(rules) if puzzle.hand().cards().len() <= PINNED_CARDS => {
            let answer =
                pinned::solve_sorted(&puzzle.hand().sorted(), puzzle.target(), rules, budget);
            Outcome { answer, method: Method::Walk }
        }
        _ => {
            let position = Position::new(puzzle.hand(), puzzle.rules());
            solve_in_parts(&position, puzzle.target(), budget.shard(), budget)
        }
    }
}

/// [`solve`] in the middle of a game.
pub(crate) fn solve_from(position: &Position, target: &Number, budget: &Budget) -> Outcome {
    solve_in_parts(position, target, None, budget)
}

fn solve_in_parts(
    position: &Position,
    target: &Number,
    shard: Option<&Arc<Shard>>,
    budget: &Budget,
) -> Outcome {
    if position.rules().has_glyphs() {
        return solve_with_glyphs(&Glyphs::new(position), target, shard, budget);
    } else if position.numbers().len() <= PINNED_CARDS {
        return Outcome { answer: as_pinned(position, target, budget), method: Method::Walk };
    }
    let mut search = Search { is_shown: true, ..Search::new(target, shard, budget) };
    let found = search.run(position);
    let answer = found.map(|found| found.map(|solution| solution.tidied(position.rules())));
    Outcome { answer, method: search.method }
}

/// [`solve`] under rules with glyphs. It shows none that it can do without. A limit while it looks for
/// the simplest solution is an error, so that the clock never chooses what is shown.
pub(super) fn solve_with_glyphs(
    glyphs: &Glyphs,
    target: &Number,
    shard: Option<&Arc<Shard>>,
    budget: &Budget,
) -> Outcome {
    let (position, mut method) = (glyphs.position(), Method::Probe);
    let mut search = || {
        let plain =
            position.without_glyphs().map(|plain| solve_in_parts(&plain, target, shard, budget));
        let plain = match plain {
            Some(Outcome { answer: Ok(Some(found)), method: own }) => {
                method = own;
                Some(found)
            }
            Some(Outcome { answer: Err(limit), .. }) if limit != Limit::Cards => return Err(limit),
            _ => None,
        };
        let most = match &plain {
            Some(_) if position.numbers().len() > ALWAYS_SEARCHED_CARDS => 0,
            Some(found) => found.cards().count() - 1,
            None => position.numbers().len(),
        };
        let Some(found) = search_with_glyphs(glyphs, target, (most, 1), shard, budget)? else {
            return Ok(plain);
        };
        method = Method::Probe;
        Ok(Some(if found.cards().count() <= SIMPLEST_CARDS {
            glyphs.simplest(found, budget)?
        } else {
            found
        }))
    };
    Outcome { answer: search(), method }
}

/// The solution with the fewest glyphs, for any number of cards.
pub(crate) fn simplest_with_glyphs(
    position: &Position,
    target: &Number,
    budget: &Budget,
) -> Limited<Option<Expr>> {
    let glyphs = Glyphs::new(position);
    let found = solve_with_glyphs(&glyphs, target, None, budget).answer?;
    found.map(|found| with_fewest_glyphs(&glyphs, found, budget)).transpose()
}

/// The simplest form of what [`solve_with_glyphs`] has found.
pub(super) fn with_fewest_glyphs(glyphs: &Glyphs, found: Expr, budget: &Budget) -> Limited<Expr> {
    let is_simplest = found.glyphs() == 0 || found.cards().count() <= SIMPLEST_CARDS;
    if is_simplest { Ok(found) } else { glyphs.simplest(found, budget) }
}

/// [`is_solvable_in_parts`] under rules with glyphs, as one of so many searches on a hand.
pub(super) fn is_solvable_with_glyphs(
    glyphs: &Glyphs,
    target: &Number,
    searches: usize,
    shard: Option<&Arc<Shard>>,
    budget: &Budget,
) -> Limited<bool> {
    let (plain, cards) = (glyphs.position().without_glyphs(), glyphs.position().numbers().len());
    match plain.map_or(Ok(false), |plain| is_solvable_in_parts(&plain, target, shard, budget)) {
        Ok(false) | Err(Limit::Cards) => {
            Ok(search_with_glyphs(glyphs, target, (cards, searches), shard, budget)?.is_some())
        }
        answer => answer,
    }
}

fn search_with_glyphs(
    glyphs: &Glyphs,
    target: &Number,
    (most, searches): (usize, usize),
    shard: Option<&Arc<Shard>>,
    budget: &Budget,
) -> Limited<Option<Expr>> {
    /// Even the largest hand has few subsets of up to so many cards.
    const FEW_OF_MANY: usize = 2;
    let (position, parts) = (glyphs.position(), Parts::new(shard, glyphs.position(), target));
    if !bounds::narrowed(&Selection::all(), position).contains(target) {
        return Ok(None);
    } else if most > ALWAYS_SEARCHED_CARDS
        && let Err(refusal) =
            Estimate::of_proof(position, target, budget)?.refuse_if_hopeless(budget)
    {
        return glyphs
            .solve(target, FEW_OF_MANY, searches, &parts, budget)?
            .ok_or(refusal)
            .map(Some);
    }
    glyphs.solve(target, most, searches, &parts, budget)
}

/// The solution that every release finds. Above eleven cards, giving up is frozen too. Under rules
/// with glyphs, only giving up is frozen, and not the solution.
pub(crate) fn as_pinned(
    position: &Position,
    target: &Number,
    budget: &Budget,
) -> Limited<Option<Expr>> {
    if let Some(plain) = position.rules().has_glyphs().then(|| position.without_glyphs()).flatten()
    {
        return match position.numbers().len() > ALWAYS_SEARCHED_CARDS {
            true => pinned::solve(&plain, target, budget)?.ok_or(Limit::Cards).map(Some),
            false => solve_from(position, target, budget).answer,
        };
    }
    let is_slow_to_give_up = (asymmetric::MOST_RETRACED_CARDS + 1..=ALWAYS_SEARCHED_CARDS)
        .contains(&position.numbers().len());
    let may_be_solvable = || match position.rules().facts().is_symmetric {
        true => Ok(bounds::narrowed(&Selection::all(), position).contains(target)),
        false => is_solvable(position, target, budget),
    };
    if is_slow_to_give_up && !may_be_solvable()? {
        return Ok(None);
    }
    pinned::solve(position, target, budget)
}

/// Whether there is a solution. Any will do, not only one with whole steps or the fewest cards.
#[inline]
pub(crate) fn is_solvable(position: &Position, target: &Number, budget: &Budget) -> Limited<bool> {
    is_solvable_in_parts(position, target, None, budget)
}

/// [`is_solvable`] with a checkpoint. If the shard leaves parts to others, `false` proves nothing.
pub(crate) fn is_solvable_in_parts(
    position: &Position,
    target: &Number,
    shard: Option<&Arc<Shard>>,
    budget: &Budget,
) -> Limited<bool> {
    let cards = position.numbers();
    let found = match SymmetricRules::of(position.rules()) {
        _ if is_plainly_solvable(position, target) => return Ok(true),
        Some(rules) if cards.len() <= walk::MOST_CARDS => match rules.uses() {
            Use::All => symmetric::solve(cards, target, rules, budget),
            Use::Any => walk::solve(cards, target, rules, budget),
        },
        None if position.rules().has_glyphs() => {
            return is_solvable_with_glyphs(&Glyphs::new(position), target, 1, shard, budget);
        }
        _ => Search::new(target, shard, budget).run(position),
    };
    Ok(found?.is_some())
}

/// A quick yes for most puzzles that the walk is too small for. `false` proves nothing.
pub(crate) fn is_plainly_solvable(position: &Position, target: &Number) -> bool {
    let cards = position.numbers();
    (walk::MOST_CARDS + 1..=ALWAYS_SEARCHED_CARDS).contains(&cards.len())
        && SymmetricRules::of(position.rules())
            .is_some_and(|rules| triples::finds(cards, target, rules))
}

/// One question, and the last method that worked on it.
pub(super) struct Search<'s> {
    pub target: &'s Number,
    /// Whether anyone will read the solution.
    is_shown: bool,
    /// Whether the answer is likely to be a proof, so that attempts at a solution would be wasted.
    pub expects_none: bool,
    /// Where cards may stay unused, and they and the target are positive, no step need make zero:
    /// leave out the cards that make it.
    needs_no_zero: bool,
    method: Method,
    /// `None` without a checkpoint, and within a part.
    pub shard: Option<&'s Arc<Shard>>,
    pub budget: &'s Budget<'s>,
}

/// How hard the quick attempts try.
#[derive(Clone, Copy)]
pub(super) enum Attempts {
    /// Enough for nearly every ordinary puzzle.
    First,
    /// Up to a tenth of what this complete search would take.
    Before(Estimate),
}

impl<'s> Search<'s> {
    fn new(target: &'s Number, shard: Option<&'s Arc<Shard>>, budget: &'s Budget) -> Self {
        Search {
            target,
            is_shown: false,
            expects_none: false,
            needs_no_zero: false,
            method: Method::Bound,
            shard,
            budget,
        }
    }

    pub fn parts(&self, position: &Position) -> Parts {
        Parts::new(self.shard, position, self.target)
    }

    /// Runs a search that is one part, and so has no parts of its own.
    pub fn undivided<T>(&mut self, search: impl FnOnce(&mut Self) -> T) -> T {
        let shard = self.shard.take();
        let found = search(self);
        self.shard = shard;
        found
    }

    fn run(&mut self, position: &Position) -> Limited<Option<Expr>> {
        let position = &question::up_to(question::plainest(position), Some(self.target));
        let are_positive =
            position.numbers().iter().chain([self.target]).all(|own| *own > Number::ZERO);
        self.needs_no_zero = position.rules().uses() == Use::Any && are_positive;
        match position.rules().uses() {
            Use::All => self.using_all(position),
            Use::Any if bounds::no_step_makes(position, self.target) => {
                self.without_a_step(position)
            }
            // Where more cards soon make too much, the small subsets are the likely ones.
            Use::Any
                if self.is_shown
                    || bounds::most_cards(position, self.target) < position.numbers().len() =>
            {
                self.using_fewest(position)
            }
            Use::Any => self.using_any(position),
        }
    }

    pub fn using_all(&mut self, position: &Position) -> Limited<Option<Expr>> {
        let (cards, is_symmetric) =
            (position.numbers().len(), position.rules().facts().is_symmetric);
        if cards == 1 || bounds::no_step_makes(position, self.target) {
            let dp = Dp::new(position.clone());
            return dp.as_it_stands(dp.all(), self.target, self.budget);
        }
        if self.expects_none && cards <= ALWAYS_SEARCHED_CARDS {
            return self.complete(position);
        }
        // Up to here, the complete search finds an ordinary solution as soon as an attempt would.
        let few = if is_symmetric { fold::FOLDED_CARDS } else { PINNED_CARDS };
        if cards > few
            && let Some(found) = self.attempt(position, Attempts::First)?
        {
            return Ok(Some(found));
        }
        // Under symmetric rules, the proof for one more card is too quick to be worth estimating.
        if cards > few + usize::from(is_symmetric) {
            let estimate = Estimate::of_proof(position, self.target, self.budget)?;
            if let Some(found) = self.attempt(position, Attempts::Before(estimate))? {
                return Ok(Some(found));
            } else if cards > fold::FOLDED_CARDS
                && let Some(answer) = self.as_a_chain(position)?
            {
                return Ok(answer);
            } else if cards > ALWAYS_SEARCHED_CARDS {
                estimate.refuse_if_hopeless(self.budget)?;
            }
        }
        self.complete(position)
    }

    /// | rules | up to 4 cards | up to 6 | more |
    /// |---|---|---|---|
    /// | symmetric | the walk | the walk | the probe |
    /// | other | retracing | the probe | the probe; retracing for over 16 in order |
    ///
    /// `search/` switches at those sizes, as it also solves the smaller puzzles that come up. Up to
    /// six cards, the method is always reported as the walk.
    fn complete(&mut self, position: &Position) -> Limited<Option<Expr>> {
        let Search { target, budget, .. } = *self;
        let (cards, rules) = (position.numbers(), position.rules());
        self.method = if cards.len() > walk::MOST_CARDS { Method::Probe } else { Method::Walk };
        let (is_polished, parts) = (cards.len() <= POLISHED_CARDS, self.parts(position));
        if let Some(rules) = SymmetricRules::of(rules) {
            // Whole steps come first for their speed too. Above nine cards a proof is likely by
            // now, which gains nothing from them.
            let search = if self.expects_none { symmetric::in_one_pass } else { symmetric::solve };
            let found = match is_polished {
                true => parts.one("search", || search(cards, target, rules, budget))?,
                false if self.needs_no_zero => {
                    symmetric::in_parts_without_zeros(cards, target, rules, &parts, budget)?
                }
                false => symmetric::in_parts(cards, target, rules, &parts, budget)?,
            };
            return Ok(found.map(|found| self.polished(found, cards)));
        }
        let found = match rules.is_in_order() && cards.len() > MOST_CARDS_IN_ORDER {
            true => parts.one("search", || asymmetric::by_retracing(position, target, budget))?,
            false => asymmetric::solve(position, target, &parts, budget)?,
        };
        let Some(found) = found else { return Ok(None) };
        for steps in self.nicer_steps(position).filter(|_| self.is_shown && is_polished) {
            if found.steps().iter().all(|step| steps.allows(step.result())) {
                break;
            }
            let stricter = position.with_rules(rules.with_steps(steps));
            if let Some(nicer) = asymmetric::solve(&stricter, target, &Parts::default(), budget)? {
                return Ok(Some(nicer));
            }
        }
        Ok(Some(found))
    }

    /// The stricter rules for steps that people would like a solution to keep, best first.
    fn nicer_steps(&self, position: &Position) -> impl Iterator<Item = Steps> + use<> {
        let is_nicer = |steps: Steps| {
            let is_stricter = position.rules().steps() == Steps::Any
                || (position.rules().steps(), steps) == (Steps::Integer, Steps::Whole);
            (is_stricter && position.numbers().iter().chain([self.target]).all(|n| steps.allows(n)))
                .then_some(steps)
        };
        [Steps::Whole, Steps::Integer].map(is_nicer).into_iter().flatten()
    }

    /// Under symmetric rules, a puzzle without negative numbers needs no negative step.
    fn polished(&self, solution: Expr, cards: &[Number]) -> Expr {
        let has_negatives = cards.iter().chain([self.target]).any(Number::is_negative);
        if has_negatives || !self.is_shown { solution } else { solution.without_negative_steps() }
    }

    /// The quick attempts, on all the cards.
    pub fn attempt(&mut self, position: &Position, attempts: Attempts) -> Limited<Option<Expr>> {
        /// The share of a proof's time that all the attempts take, as a rule.
        const SHARE: f64 = 0.02;
        self.method = Method::Fold;
        // Every shard makes the first attempts, so that none is slow on an easy puzzle.
        let (shard, share) = match attempts {
            Attempts::First => (None, 0.0),
            Attempts::Before(_) => (self.shard, SHARE),
        };
        let _span = self.budget.gauge().span(share);
        match SymmetricRules::of(position.rules()) {
            Some(rules) => {
                let parts = Parts::new(shard, position, self.target);
                let found = self.attempt_by_folding(position.numbers(), rules, attempts, &parts)?;
                Ok(found.map(|found| self.polished(found, position.numbers())))
            }
            None => self.attempt_by_peeling(position, attempts, shard),
        }
    }

    fn attempt_by_folding(
        &self,
        cards: &[Number],
        rules: SymmetricRules,
        attempts: Attempts,
        parts: &Parts,
    ) -> Limited<Option<Expr>> {
        /// Folding cards of more bits than this is slow, and seldom helps.
        const LONG_BITS: usize = 32;
        const FIRST_FOLDS: u64 = 2;
        let Search { target, budget, .. } = *self;
        let has_long_cards = cards.iter().any(|card| card.bits() > LONG_BITS);
        let (descends, swallows, folds) = match attempts {
            Attempts::First => (false, has_long_cards, fold::attempts(cards).min(FIRST_FOLDS)),
            Attempts::Before(estimate) if estimate.time() <= CHEAP => return Ok(None),
            Attempts::Before(_) => (true, true, fold::attempts(cards)),
        };
        let descent = || descent::solve(cards, target, rules, budget);
        let zeros = || zeros::solve(cards, target, rules, budget);
        if descends && let Some(found) = parts.one("descent", descent)? {
            return Ok(Some(found));
        } else if swallows && let Some(found) = parts.one("quick zeros", zeros)? {
            return Ok(Some(found));
        }
        fold::solve(cards, target, rules, folds, parts, budget)
    }

    fn attempt_by_peeling(
        &self,
        position: &Position,
        attempts: Attempts,
        shard: Option<&Arc<Shard>>,
    ) -> Limited<Option<Expr>> {
        /// An attempt takes about a tenth of this, once for each rule for steps.
        const PER_ATTEMPT: Duration = Duration::from_millis(50);
        let rules = position.rules();
        let (keep, attempts) = match attempts {
            Attempts::First => (peel::kept_cards(rules) - 2, 4),
            Attempts::Before(estimate) => {
                let affordable = estimate.time().div_duration_f64(PER_ATTEMPT) as u64;
                (peel::kept_cards(rules), affordable.min(peel::ALL_ATTEMPTS))
            }
        };
        // For a few cards, the complete search is left to find a solution with less nice steps.
        let is_choosy = self.is_shown && position.numbers().len() <= fold::FOLDED_CARDS;
        let tries = self.nicer_steps(position).take(1).chain([rules.steps()]);
        for steps in tries.take(if is_choosy { 1 } else { 2 }) {
            let position = position.with_rules(rules.with_steps(steps));
            let (parts, dp) = (Parts::new(shard, &position, self.target), Dp::new(position));
            if let Some(found) =
                peel::solve(&dp, dp.all(), self.target, keep, attempts, &parts, self.budget)?
            {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// The answer, if the operators are of one kind and that settles it. A chain under looser rules
    /// that misses the target is a proof for the stricter ones too.
    pub fn as_a_chain(&mut self, position: &Position) -> Limited<Option<Option<Expr>>> {
        let rules = position.rules();
        let loosened = position.with_rules(Rules { steps: Steps::Any, max_step: None, ..rules });
        let Some(chained) = [position, &loosened]
            .into_iter()
            .find(|own| Chain::suits(own) && cost::chain_is_small(own))
        else {
            return Ok(None);
        };
        self.method = Method::Tables;
        let found = Chain::new(chained, self.budget)?.expression(self.target);
        let is_legal = found.iter().flat_map(Expr::steps).all(|step| rules.allows_step(&step));
        Ok(is_legal.then_some(found))
    }
}
