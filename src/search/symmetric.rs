//! The complete search under symmetric rules: `None` from here is a proof.

use super::four_cards::Known;
use super::probe::{self, Setup};
use super::{four_cards, times_zero, walk};
use crate::dp::mask;
use crate::error::Limited;
use crate::game::{Expr, Hand, Number, Position, Steps, Use};
use crate::limits::{Budget, Parts};
use crate::tables::{SymmetricRules, Tier, TunedDp, with_tier};

/// From this many cards, regrouping saves the probe more than it costs.
const REGROUPED_CARDS: usize = 8;

/// A solution that uses all of the sorted cards, in whole steps if there is such a one. People
/// like those best, most puzzles have one, and their tables are far smaller.
#[inline]
pub(crate) fn solve(
    cards: &[Number],
    target: &Number,
    rules: SymmetricRules,
    budget: &Budget,
) -> Limited<Option<Expr>> {
    let numbers = || cards.iter().chain([target]);
    if rules.steps() == Steps::Any && numbers().all(Number::is_integer) {
        // Where nothing is negative, a negative step can be turned around. So whole steps miss no
        // solution that integer steps have.
        let whole = if numbers().any(Number::is_negative) { Steps::Integer } else { Steps::Whole };
        if let Some(found) = in_one_pass(cards, target, rules.with_steps(whole), budget)? {
            return Ok(Some(found));
        }
        // Three integers that make an integer can do so without a fraction: `a / b * c` is `a * c / b`.
        if cards.len() <= 3 {
            return Ok(None);
        } else if let Some(cards) = four_cards::suits(cards, target) {
            return four_cards::solve(cards, target, Steps::Any, Known::NeedsAFraction, budget);
        }
    }
    in_one_pass(cards, target, rules, budget)
}

/// [`solve`] with no preference for whole steps, which spares a proof the pass over those.
#[inline(always)]
pub(crate) fn in_one_pass(
    cards: &[Number],
    target: &Number,
    rules: SymmetricRules,
    budget: &Budget,
) -> Limited<Option<Expr>> {
    let rules = rules.with_use(Use::All);
    if cards.len() > 1 && !rules.steps().allows(target) {
        return Ok(None);
    }
    if let Some(cards) = four_cards::suits(cards, target) {
        return four_cards::solve(cards, target, rules.steps(), Known::Nothing, budget);
    }
    if cards.len() <= walk::MOST_CARDS {
        return walk::solve(cards, target, rules, budget);
    }
    in_parts(cards, target, rules, &Parts::default(), budget)
}

/// [`in_one_pass`] for over six cards, all of which are used, and a target that a step may make.
pub(crate) fn in_parts(
    cards: &[Number],
    target: &Number,
    rules: SymmetricRules,
    parts: &Parts,
    budget: &Budget,
) -> Limited<Option<Expr>> {
    let setup = |cards: usize| Setup::new(regroups(rules, cards));
    by_probe(cards, target, rules, setup, parts, budget)
}

/// [`in_parts`] without the solutions in which a zero swallows some cards.
pub(crate) fn in_parts_without_zeros(
    cards: &[Number],
    target: &Number,
    rules: SymmetricRules,
    parts: &Parts,
    budget: &Budget,
) -> Limited<Option<Expr>> {
    let setup = Setup::new(regroups(rules, cards.len()));
    without_times_zero(cards, target, rules, setup, parts, budget)
}

/// Whether the probe regroups sums and products.
pub(crate) fn regroups(rules: SymmetricRules, cards: usize) -> bool {
    let facts = rules.get().facts();
    facts.regroups_sums && facts.regroups_products && cards >= REGROUPED_CARDS
}

/// The probe, and then the solutions that it leaves out. `setup` is given a number of cards.
pub(super) fn by_probe(
    cards: &[Number],
    target: &Number,
    rules: SymmetricRules,
    setup: impl Fn(usize) -> Setup,
    parts: &Parts,
    budget: &Budget,
) -> Limited<Option<Expr>> {
    let probe = |cards: &[Number], wanted: &Number, parts: &Parts| {
        without_times_zero(cards, wanted, rules, setup(cards.len()), parts, budget)
    };
    let smaller = |cards: &[Number], wanted: &Number| match cards.len() {
        ..=walk::MOST_CARDS => walk::solve(cards, wanted, rules, budget),
        _ => probe(cards, wanted, &Parts::default()),
    };
    match probe(cards, target, parts)? {
        None => times_zero::solve(cards, target, rules, parts, budget, smaller),
        found => Ok(found),
    }
}

fn without_times_zero(
    cards: &[Number],
    target: &Number,
    rules: SymmetricRules,
    setup: Setup,
    parts: &Parts,
    budget: &Budget,
) -> Limited<Option<Expr>> {
    let position = Position::new(&Hand::of_valid(cards.into()), rules.get());
    let tier = Tier::for_position(&position, Some(target), setup.largest_table(cards.len()));
    let node = with_tier!(tier, M => {
        probe::find(&TunedDp::<M>::of(&position, Some(target), budget)?, setup, parts, budget)?
    });
    let Some(node) = node else { return Ok(None) };
    // Each branch is a small puzzle that is known to have a solution.
    let branch = |cards: &[Number], value: &Number| -> Limited<Expr> {
        let search = if cards.len() <= walk::MOST_CARDS { walk::solve } else { solve };
        Ok(search(cards, value, rules, budget)?.expect("a table holds only what its cards make"))
    };
    let left = branch(&mask::pick(cards, node.left.0), &node.left.1)?;
    let right = branch(&mask::pick(cards, node.right.0), &node.right.1)?;
    let mut others = mask::pick(cards, node.others & position.all());
    others.push(node.joint);
    others.sort_unstable();
    Ok(Some(branch(&others, target)?.graft([left.join(node.op, right)])))
}
