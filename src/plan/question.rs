//! Puts a question into its plainest form, and says what the cards cannot make whatever they do.

use dashu_base::Gcd;

use crate::dp::mask::{self, Mask};
use crate::game::{Decimals, Number, Op, Position, Steps, Use, arranged};
use crate::values::Selection;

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
        most.filter(|_| only_grows(&position)).and_then(|most| u64::try_from(most.floor()).ok());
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

/// A far lower bound where nothing multiplies: the sum of the cards or, where steps only shrink, the
/// largest card.
fn size_without_products(position: &Position) -> Option<Number> {
    let (cards, rules) = (position.numbers(), position.rules());
    let facts = rules.facts();
    let shrinks =
        !rules.allows(Op::Add) && facts.keeps_signs && !cards.iter().any(Number::is_negative);
    let combined = |all: Number, card| if shrinks { all.max(card) } else { all + card };
    (facts.sizes_add && cards.iter().all(Number::is_integer))
        .then(|| cards.iter().map(Number::abs).fold(Number::ZERO, combined))
}

/// A selection that holds all that a last step can make. Countdown's rules give the integers from 1.
fn by_a_step(position: &Position) -> Selection {
    let (cards, rules) = (position.numbers(), position.rules());
    let (facts, all_are) =
        (rules.facts(), |steps: Steps| cards.iter().all(|card| steps.allows(card)));
    let size = [rules.max_step(), largest_size(position)].into_iter().flatten().map(Number::from);
    let size = size.chain(size_without_products(position)).min();
    let least = match rules.steps() {
        _ if rules.uses() == Use::All && only_grows(position) => {
            Some(cards.iter().fold(Number::ZERO, |sum, card| sum + least_gain(card)))
        }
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
    let (cards, rules) = (position.numbers(), position.rules());
    let is_no_multiple = |number: &Number, times: u8| match common_divisor(cards) {
        Some(divisor) if !rules.joins() => {
            !divides(&(Number::from(divisor) * Number::from(times)), number)
        }
        _ => false,
    };
    // Subtracting a card in place of adding it takes twice that card off the sum.
    let has_wrong_parity =
        || is_no_multiple(&cards.iter().fold(-target, |sum, card| sum + card), 2);
    let keeps_positives = rules.with_steps(Steps::Any).facts().keeps_signs;
    let facts = rules.facts();
    !by_a_step(position).contains(target)
        || (facts.heights_multiply && is_too_high())
        || (facts.keeps_multiples && is_no_multiple(target, 1))
        || (facts.only_adds && rules.uses() == Use::All && has_wrong_parity())
        || (facts.only_multiplies && is_no_product(position, target))
        || (keeps_positives && target.is_zero() && cards.iter().all(|card| *card > Number::ZERO))
}

/// Whether the factors of the cards show that `*` and `/` miss the target.
fn is_no_product(position: &Position, target: &Number) -> bool {
    let cards = position.numbers();
    let product = |of: fn(&Number) -> Number| cards.iter().map(of).fold(Number::ONE, |a, b| a * b);
    let factors = |number: &Number| number.numerator() * number.denominator();
    // Dividing by a card in place of multiplying takes its square out of the product.
    let leaves_a_square = || {
        let left = product(Number::clone) * target;
        !left.is_negative() && left.exact_root(2).is_some()
    };
    !cards.iter().any(Number::is_zero)
        && (!divides(&factors(target), &product(factors))
            || (position.rules().uses() == Use::All && !leaves_a_square()))
}

/// 0 divides nothing.
fn divides(divisor: &Number, number: &Number) -> bool {
    number.apply(Op::Div, divisor).is_some_and(|times| times.is_integer())
}

/// The greatest common divisor of the cards, if they are integers that fit a word.
fn common_divisor(cards: &[Number]) -> Option<u64> {
    let sizes: Option<Vec<u64>> =
        cards.iter().map(|card| Some(card.to_i64()?.unsigned_abs())).collect();
    sizes?.into_iter().filter(|&size| size > 0).reduce(Gcd::gcd)
}

/// The most cards that a solution can have. Where steps only grow, that is as many as fit the target.
pub(crate) fn most_cards(position: &Position, target: &Number) -> usize {
    if !only_grows(position) {
        return position.numbers().len();
    }
    let mut sum = Number::ZERO;
    let fits = |card: &&Number| {
        sum = &sum + least_gain(card);
        sum <= *target
    };
    position.hand().sorted().iter().take_while(fits).count()
}

/// The cards that a solution can take in without changing its value. A subset that leaves one out
/// need not be searched for a yes or no, as a larger one has a solution too.
pub(super) struct Spares(Vec<(Mask, Mask)>);

impl Spares {
    /// For a target that a step may make. The whole solution can be multiplied by a 1. And a card
    /// that is not joined can be replaced by a step that makes it again: 3 by `6 - 3` or `9 / 3`.
    pub fn of(position: &Position) -> Spares {
        let (cards, rules) = (position.numbers(), position.rules());
        let takes_in = |kept: &Number, spare: &Number| {
            let is_kept = |(op, traded)| {
                let (left, right) = arranged(kept, spare, traded);
                rules.step(left, op, right).as_ref() == Some(kept)
            };
            (*spare == Number::ONE && rules.facts().absorbs_ones)
                || (rules.facts().replaces_cards && rules.moves().any(is_kept))
        };
        let hosts = |spare: usize| {
            let hosts =
                mask::places(position.all()).filter(|&kept| takes_in(&cards[kept], &cards[spare]));
            (1 << spare, hosts.map(|kept| 1 << kept).sum())
        };
        Spares(mask::places(position.all()).map(hosts).filter(|&(_, hosts)| hosts != 0).collect())
    }

    pub fn can_take_one_in(&self, subset: Mask) -> bool {
        self.0.iter().any(|&(spare, hosts)| subset & spare == 0 && subset & hosts != 0)
    }
}

/// Whether no step on these cards makes less than either operand.
fn only_grows(position: &Position) -> bool {
    position.rules().facts().only_grows
        && position.numbers().iter().all(|card| Steps::Natural.allows(card))
}

/// The least that a card adds to a value that only grows. Of two numbers from 2 up, the product is
/// at least the sum. A 1 may be multiplied in for nothing.
fn least_gain(card: &Number) -> Number {
    if *card == Number::ONE { Number::ZERO } else { card.clone() }
}

/// A selection without what the cards plainly cannot make, by a step or without one.
pub(crate) fn narrowed(selection: &Selection, position: &Position) -> Selection {
    let (cards, rules) = (position.numbers(), position.rules());
    let mut possible = by_a_step(position);
    if rules.uses() == Use::Any || cards.len() == 1 {
        cards.iter().for_each(|card| possible.widen(card));
    }
    if rules.decimals() != Decimals::None {
        possible.integers = false;
        possible.widen(&Number::ZERO);
    }
    if rules.spells_numbers() {
        let longest = position
            .bounding_numbers()
            .iter()
            .fold(Number::ONE, |all, card| all * (card.abs() + Number::ONE));
        [Number::ONE, longest.floor()].iter().for_each(|end| possible.widen(end));
    }
    selection.within(&possible)
}
