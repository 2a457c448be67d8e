//! A quick search for one solution among many cards, under any rules. Failing proves nothing.
//!
//! It undoes last steps with one card after another, keeping what is wanted modest, until so few
//! cards are left that they can be searched completely. For 1,000 and a card 8, that may leave 125.

use super::{FLAW_BITS, awkwardness};
use crate::dp::mask::{self, Mask};
use crate::dp::{Dp, Retracer};
use crate::error::Limited;
use crate::game::{Expr, Number, Op, Operand, Rules, arranged};
use crate::limits::{Budget, Parts};
use crate::random::Random;

pub(crate) const ALL_ATTEMPTS: u64 = 256;

/// How many cards compete for each step, unless none of them has a legal one.
const SAMPLES: usize = 4;
/// `card - (...)` is harder to read than `... - card`, and costs as much as so many bits off.
const BRACKET_BITS: usize = 3;

/// How many cards can be left for an attempt to search in a few milliseconds.
pub(crate) fn kept_cards(rules: Rules) -> usize {
    match (rules.is_in_order(), rules.allows(Op::Pow), rules.joins()) {
        (true, false, _) => 8,
        (true, true, _) | (false, false, false) => 6,
        (false, ..) => 5,
    }
}

/// A solution that uses all the cards of a mask, if one of so many seeded attempts finds one.
pub(crate) fn solve(
    dp: &Dp,
    mask: Mask,
    target: &Number,
    keep: usize,
    attempts: u64,
    parts: &Parts,
    budget: &Budget,
) -> Limited<Option<Expr>> {
    let mut retracer = Retracer::for_cards(dp, keep, budget);
    parts.first("peels", (0..attempts, attempts as f64), budget, |attempt| {
        let mut random = Random::new(attempt, 0);
        // What the last cards can make best depends on the rules, so each attempt aims elsewhere.
        let ideal_bits = 2 + random.index(target.bits().max(FLAW_BITS));
        let mut rest = mask;
        let mut peeled = Vec::<Peeled>::new();
        while mask::size(rest) > keep {
            budget.check()?;
            let wanted = peeled.last().map_or(target, |last| &last.wanted);
            let Some(step) = best_step(dp, rest, wanted, ideal_bits, &mut random) else { break };
            rest ^= 1 << step.place;
            peeled.push(step);
        }
        let wanted = peeled.last().map_or(target, |last| &last.wanted);
        if mask::size(rest) <= keep
            && let Some(core) = retracer.retrace(dp.runs().canonical(rest), wanted)?
        {
            return Ok(Some(peeled.iter().rev().fold(core, |inner, step| {
                let card = Expr::card(dp.card(1 << step.place).clone());
                let (left, right) = arranged(card, inner, step.traded);
                left.join(step.op, right)
            })));
        }
        Ok(None)
    })
}

/// A step that was undone with one card, and what the other cards must make for it.
struct Peeled {
    place: usize,
    op: Op,
    /// Whether the card comes after the operator.
    traded: bool,
    wanted: Number,
}

fn best_step(
    dp: &Dp,
    rest: Mask,
    wanted: &Number,
    ideal_bits: usize,
    random: &mut Random,
) -> Option<Peeled> {
    let rules = dp.rules();
    let mut places = mask::places(rest).collect::<Vec<_>>();
    let last = places[places.len() - 1];
    if rules.is_in_order() {
        places = vec![places[0], last];
    }
    let mut best = None;
    let mut tried = 0;
    while !places.is_empty() && (tried < SAMPLES || best.is_none()) {
        let place = places.swap_remove(random.index(places.len()));
        let card = dp.card(1 << place);
        for (op, traded) in rules.operations() {
            let traded = traded || (rules.is_in_order() && place == last);
            let Operand::Among(others) = op.undo(card, traded, wanted) else { continue };
            for other in others.into_iter().filter(|other| rules.allows_result(other)) {
                let needs_brackets = !traded && matches!(op, Op::Sub | Op::Div);
                let cost = awkwardness(&other, ideal_bits)
                    + BRACKET_BITS * usize::from(needs_brackets)
                    + random.index(2);
                if rules.makes(card, (op, traded), &other, wanted)
                    && best.as_ref().is_none_or(|(lowest, _)| cost < *lowest)
                {
                    best = Some((cost, Peeled { place, op, traded, wanted: other }));
                }
            }
        }
        tried += 1;
    }
    best.map(|(_, step)| step)
}
