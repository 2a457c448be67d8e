//! Simplifies a question, so that more methods suit it.

use super::bounds::largest_size;
use crate::game::{Decimals, Domain, Number, Op, Position, Puzzle, Rules, Steps, Unary};

/// The same cards without the rules that cannot bind them. They have the same solutions: under a cap
/// that no result can reach, a hand is as good as classic.
pub(crate) fn simplified(position: &Position) -> Position {
    position.with_rules(binding_rules(position))
}

/// The rules of a [`simplified`] puzzle. It spares most puzzles the time that a position takes to set up.
#[inline]
pub(crate) fn simplified_rules(puzzle: &Puzzle) -> Rules {
    if puzzle.rules().is_symmetric() {
        return puzzle.rules();
    }
    binding_rules(&Position::new(puzzle.hand(), puzzle.rules()))
}

fn binding_rules(position: &Position) -> Rules {
    let cards = position.numbers();
    let mut rules = position.rules();
    if rules.is_symmetric() || rules.has_glyphs() {
        return rules;
    }
    if !rules.allows(Op::Pow) {
        rules.domain = Domain::USUAL;
    }
    if position.joinable().count_ones() < 2 {
        rules.join = false;
    }
    if (1..cards.len()).all(|place| position.repeats(place)) {
        rules.in_order = false;
    }
    if rules.max_step().is_some_and(|cap| largest_size(position).is_some_and(|size| size <= cap)) {
        rules.max_step = None;
    }
    let free = rules.with_steps(Steps::Any).facts();
    let keeps_the_rule = match rules.steps() {
        Steps::Any | Steps::Integer => free.keeps_integers,
        Steps::Whole => free.keeps_integers && free.keeps_signs,
        Steps::Natural => free.only_grows,
    };
    if keeps_the_rule && cards.iter().all(|card| rules.steps().allows(card)) {
        rules.steps = Steps::Any;
    }
    rules
}

/// The rules without a limit on what a step makes, and with `+` beside `-` and `*` beside `/`.
pub(super) fn loosened(rules: Rules) -> Rules {
    let undone = rules.ops().filter(|op| matches!(op, Op::Sub | Op::Div)).filter_map(Op::inverse);
    let free = Rules { steps: Steps::Any, max_step: None, ..rules };
    free.with_ops(rules.ops().chain(undone)).unwrap_or(free)
}

/// Whether negation is the only glyph, and is of use only as the very last step.
pub(super) fn negates_only_last(position: &Position) -> bool {
    let rules = position.rules();
    if rules.decimals() != Decimals::None || rules.unary().ne([Unary::Negate]) {
        return false;
    }
    match rules.steps() {
        // No step makes a negative number, so there is nothing to negate but a card.
        Steps::Whole | Steps::Natural => !position.numbers().iter().any(Number::is_negative),
        // Every sign can be moved to the front, as `-a + b` is `-(a - b)`.
        Steps::Any | Steps::Integer => {
            rules.allows(Op::Add) == rules.allows(Op::Sub) && !rules.allows(Op::Pow)
        }
    }
}

/// Where steps only grow, no step on the way to a value is above it. So `most` becomes a cap.
/// Such steps are natural anyway, and saying so lets the methods for natural steps serve them.
pub(crate) fn up_to(position: Position, most: Option<&Number>) -> Position {
    let rules = position.rules();
    let cap =
        most.filter(|_| position.only_grows()).and_then(|most| u64::try_from(most.floor()).ok());
    let binds = |cap: &u64| {
        [rules.max_step(), largest_size(&position)].iter().flatten().all(|most| cap < most)
    };
    match cap.filter(binds).and_then(|cap| rules.with_max_step(cap).ok()) {
        Some(capped) => position.with_rules(capped.with_steps(Steps::Natural)),
        None => position,
    }
}
