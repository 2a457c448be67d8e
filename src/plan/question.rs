//! Puts a question into its plainest form.

use super::bounds::largest_size;
use crate::game::{Number, Position, Steps};

/// The same cards without the rules that cannot bind them. They have the same solutions, and more
/// methods suit them: under a cap that no result can reach, a hand is as good as classic.
pub(crate) fn plainest(position: &Position) -> Position {
    let (cards, mut rules) = (position.numbers(), position.rules());
    if rules.facts().is_symmetric || rules.has_glyphs() {
        return position.clone();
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
    position.with_rules(rules)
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
