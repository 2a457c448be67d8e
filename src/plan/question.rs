//! Puts a question into its plainest form, and says what the cards cannot make whatever they do.

use crate::game::{Number, Position, Steps, Use};
use crate::values::Selection;

/// The same cards without the rules that cannot bind them. They have the same solutions, and more
/// methods suit them: under a cap that no result can reach, a hand is as good as classic.
pub(crate) fn plainest(position: &Position) -> Position {
    let (cards, mut rules) = (position.numbers(), position.rules());
    if rules.facts().is_symmetric {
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
pub(crate) fn up_to(position: Position, most: Option<&Number>) -> Position {
    let rules = position.rules();
    let grows = rules.facts().only_grows
        && position.numbers().iter().all(|card| Steps::Natural.allows(card));
    let cap = most.filter(|_| grows).and_then(|most| u64::try_from(most.floor()).ok());
    let binds = |cap: &u64| {
        [rules.max_step(), largest_size(&position)].iter().flatten().all(|most| cap < most)
    };
    match cap.filter(binds).and_then(|cap| rules.with_max_step(cap).ok()) {
        Some(capped) => position.with_rules(capped.with_steps(Steps::Natural)),
        None => position,
    }
}

/// A bound on the absolute value of all that the cards make, if one fits a word.
fn largest_size(position: &Position) -> Option<u64> {
    let height = Number::height_bound(&position.bounding_numbers());
    (position.rules().facts().heights_multiply && height < u64::MAX).then(|| height - 1)
}

/// A selection that holds all that a last step can make. Countdown's rules give the integers from 1.
fn by_a_step(position: &Position) -> Selection {
    let (cards, rules) = (position.numbers(), position.rules());
    let (facts, all_are) =
        (rules.facts(), |steps: Steps| cards.iter().all(|card| steps.allows(card)));
    let size =
        [rules.max_step(), largest_size(position)].into_iter().flatten().min().map(Number::from);
    let least = match rules.steps() {
        // Of two numbers from 2 up, the product is at least the sum.
        _ if facts.only_grows && rules.uses() == Use::All && all_are(Steps::Natural) => Some(
            cards
                .iter()
                .filter(|&card| *card != Number::ONE)
                .fold(Number::ZERO, |sum, card| sum + card),
        ),
        Steps::Natural => Some(Number::ONE),
        Steps::Whole => Some(Number::ZERO),
        _ if facts.keeps_signs && !cards.iter().any(Number::is_negative) => Some(Number::ZERO),
        _ => size.as_ref().map(|size| -size),
    };
    let integers = rules.steps() != Steps::Any || (facts.keeps_integers && all_are(Steps::Integer));
    Selection { integers, min: least, max: size }
}

/// Whether a bound shows that no last step makes the target. It may still be a card, or cards joined.
pub(crate) fn no_step_makes(position: &Position, target: &Number) -> bool {
    let is_too_high = || {
        // No height is below 1, so the product bounds what only some of the cards make too.
        let height = |number: &Number| number.numerator().abs() + number.denominator();
        let (needed, mut bound) = (height(target), Number::ONE);
        position.bounding_numbers().iter().all(|card| {
            bound = &bound * height(card);
            bound < needed
        })
    };
    !by_a_step(position).contains(target)
        || (position.rules().facts().heights_multiply && is_too_high())
}

/// A selection without what the cards plainly cannot make, by a step or without one.
pub(crate) fn narrowed(selection: &Selection, position: &Position) -> Selection {
    let (cards, rules) = (position.numbers(), position.rules());
    let mut possible = by_a_step(position);
    if rules.uses() == Use::Any || cards.len() == 1 {
        cards.iter().for_each(|card| possible.widen(card));
    }
    if rules.joins() {
        let longest = position
            .bounding_numbers()
            .iter()
            .fold(Number::ONE, |all, card| all * (card.abs() + Number::ONE));
        [Number::ONE, longest.floor()].iter().for_each(|end| possible.widen(end));
    }
    selection.within(&possible)
}
