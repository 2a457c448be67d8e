//! One target with over eleven cards, for a generated set.
//!
//! The planner decides by the machine's limits how long to try. But a seed must give the same puzzles
//! everywhere, and a puzzle is left out if no solution is found. So these attempts are fixed: to
//! change their number, or to add another kind, changes which puzzles a seed gives.

use crate::dp::mask::{self, Mask, Runs};
use crate::dp::{Dp, Retracer};
use crate::error::Limited;
use crate::game::{Expr, Number, Op, Position, Steps, Use};
use crate::limits::{Budget, Parts};
use crate::search::quick::{fold, peel};
use crate::search::symmetric;
use crate::tables::SymmetricRules;

/// `None` proves nothing.
pub(crate) fn solve(
    position: &Position,
    target: &Number,
    budget: &Budget,
) -> Limited<Option<Expr>> {
    let Some(position) = &position.without_glyphs() else { return Ok(None) };
    let found = match SymmetricRules::of(position.rules()) {
        Some(rules) => schedule(position, &Folding { position, rules, target, budget }, budget)?,
        None => schedule(position, &Peeling::new(position, target, budget), budget)?,
    };
    Ok(found.map(|solution| solution.tidied(position.rules())))
}

/// The two searches for one kind of rules.
trait Searches {
    /// How much work goes into the small subsets, where cards may stay unused.
    const SUBSET_WORK: u64;
    const ALL_ATTEMPTS: u64;
    /// The attempts for each large subset.
    const FEW_ATTEMPTS: u64;
    /// Whether a hand whose cards may stay unused gets all the attempts, at last.
    const ENDS_WITH_ALL: bool;

    /// Up to so many cards are searched completely.
    fn few_cards(&self) -> usize;
    fn search(&self, subset: Mask) -> Limited<Option<Expr>>;
    fn attempt(&self, subset: Mask, attempts: u64) -> Limited<Option<Expr>>;
}

fn schedule<S: Searches>(
    position: &Position,
    searches: &S,
    budget: &Budget,
) -> Limited<Option<Expr>> {
    if position.rules().uses() == Use::All {
        return searches.attempt(position.all(), S::ALL_ATTEMPTS);
    }
    let cards = position.numbers().len();
    let runs = Runs::of_position(position);
    let work_limit = budget.work() + S::SUBSET_WORK;
    let small_subsets =
        (1..=searches.few_cards()).flat_map(|size| runs.subsets_of_size(cards, size));
    for subset in small_subsets.take_while(|_| budget.work() < work_limit) {
        budget.spend_on_chores(1)?;
        if let Some(found) = searches.search(subset)? {
            return Ok(Some(found));
        }
    }
    for size in searches.few_cards()..=cards {
        let attempts =
            if size == cards && S::ENDS_WITH_ALL { S::ALL_ATTEMPTS } else { S::FEW_ATTEMPTS };
        if let Some(found) = searches.attempt(runs.last_cards(cards, size), attempts)? {
            return Ok(Some(found));
        }
    }
    Ok(None)
}

struct Folding<'f> {
    position: &'f Position,
    rules: SymmetricRules,
    target: &'f Number,
    budget: &'f Budget<'f>,
}

impl Searches for Folding<'_> {
    const SUBSET_WORK: u64 = 30_000_000;
    const ALL_ATTEMPTS: u64 = fold::ALL_ATTEMPTS;
    const FEW_ATTEMPTS: u64 = 2;
    const ENDS_WITH_ALL: bool = true;

    fn few_cards(&self) -> usize {
        fold::FOLDED_CARDS
    }

    fn search(&self, subset: Mask) -> Limited<Option<Expr>> {
        symmetric::solve(
            &mask::pick(self.position.numbers(), subset),
            self.target,
            self.rules,
            self.budget,
        )
    }

    fn attempt(&self, subset: Mask, attempts: u64) -> Limited<Option<Expr>> {
        if !self.rules.steps().allows(self.target) {
            return Ok(None);
        }
        let cards = mask::pick(self.position.numbers(), subset);
        fold::solve(&cards, self.target, self.rules, attempts, &Parts::default(), self.budget)
    }
}

struct Peeling<'p> {
    /// The tables under each rule for steps that is tried. The last is the puzzle's own.
    dps: Vec<Dp>,
    kept_cards: usize,
    target: &'p Number,
    budget: &'p Budget<'p>,
}

impl<'p> Peeling<'p> {
    fn new(position: &Position, target: &'p Number, budget: &'p Budget) -> Self {
        let rules = position.rules();
        let numbers = || position.numbers().iter().chain([target]);
        let may_be_stricter = rules.steps() == Steps::Any
            && numbers().all(Number::is_integer)
            && rules.ops().any(|op| !matches!(op, Op::Add | Op::Mul));
        let makes_fractions = rules.allows(Op::Div) || rules.allows(Op::Pow);
        let tried = [
            (may_be_stricter && !numbers().any(Number::is_negative)).then_some(Steps::Whole),
            (may_be_stricter && makes_fractions).then_some(Steps::Integer),
            Some(rules.steps()),
        ];
        let dp = |steps: Steps| Dp::new(position.with_rules(rules.with_steps(steps)));
        let dps = tried.into_iter().flatten().map(dp).collect();
        Peeling { dps, kept_cards: peel::kept_cards(rules), target, budget }
    }

    fn first_of(&self, search: impl Fn(&Dp) -> Limited<Option<Expr>>) -> Limited<Option<Expr>> {
        self.dps.iter().find_map(|dp| search(dp).transpose()).transpose()
    }
}

impl Searches for Peeling<'_> {
    const SUBSET_WORK: u64 = 1_000_000;
    const ALL_ATTEMPTS: u64 = peel::ALL_ATTEMPTS;
    const FEW_ATTEMPTS: u64 = 16;
    const ENDS_WITH_ALL: bool = false;

    fn few_cards(&self) -> usize {
        self.kept_cards + 1
    }

    fn search(&self, subset: Mask) -> Limited<Option<Expr>> {
        self.first_of(|dp| {
            Retracer::for_cards(dp, mask::size(subset), self.budget).retrace(subset, self.target)
        })
    }

    fn attempt(&self, subset: Mask, attempts: u64) -> Limited<Option<Expr>> {
        let Peeling { kept_cards, target, budget, .. } = *self;
        if !self.dps[0].rules().allows_result(target) {
            return self.dps[0].as_it_stands(subset, target, budget);
        }
        self.first_of(|dp| {
            peel::solve(dp, subset, target, kept_cards, attempts, &Parts::default(), budget)
        })
    }
}
