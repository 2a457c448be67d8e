//! What the cards cannot make, whatever they do.

use dashu_base::Gcd;

use crate::game::{Decimals, Number, Op, Position, Rules, Steps, Use};
use crate::values::Selection;

/// A bound on the absolute value of all that the cards make, if one fits a word.
pub(super) fn largest_size(position: &Position) -> Option<u64> {
    let height = Number::height_bound(&position.bounding_numbers());
    (position.rules().facts().heights_multiply && height < u64::MAX).then(|| height - 1)
}

/// A far tighter bound where nothing multiplies: the sum of the cards or, where steps only shrink, the
/// largest card.
fn size_without_products(position: &Position) -> Option<Number> {
    let cards = position.numbers();
    let rules = position.rules();
    let facts = rules.facts();
    let shrinks =
        !rules.allows(Op::Add) && facts.keeps_signs && !cards.iter().any(Number::is_negative);
    let combined = |all: Number, card| if shrinks { all.max(card) } else { all + card };
    (facts.sizes_add && cards.iter().all(Number::is_integer))
        .then(|| cards.iter().map(Number::abs).fold(Number::ZERO, combined))
}

/// A selection that holds all that a last step can make. Countdown's rules give the integers from 1.
fn by_a_step(position: &Position) -> Selection {
    let cards = position.numbers();
    let rules = position.rules();
    let facts = rules.facts();
    let all_are = |steps: Steps| cards.iter().all(|card| steps.allows(card));
    let size = [rules.max_step(), largest_size(position)].into_iter().flatten().map(Number::from);
    let size = size.chain(size_without_products(position)).min();
    let least = match rules.steps() {
        _ if rules.uses() == Use::All && position.only_grows() => {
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

/// Whether a bound shows that the cards miss the target, with a step or without one.
pub(super) fn refutes(position: &Position, target: &Number) -> bool {
    let needs_a_step = !position.rules().spells_numbers() && !position.numbers().contains(target);
    !narrowed(&Selection::all(), position).contains(target)
        || (needs_a_step && no_step_makes(position, target))
}

/// Whether a bound shows that no last step makes the target. It may still be a card, or cards joined.
pub(super) fn no_step_makes(position: &Position, target: &Number) -> bool {
    let is_too_high = || {
        // No height is below 1, so the product bounds what only some of the cards make too.
        let height = |number: &Number| number.numerator().abs() + number.denominator();
        let needed = height(target);
        let mut bound = Number::ONE;
        position.bounding_numbers().iter().all(|card| {
            bound = &bound * height(card);
            bound < needed
        })
    };
    let cards = position.numbers();
    let rules = position.rules();
    // Subtracting a card in place of adding it takes twice that card off the sum.
    let has_wrong_parity =
        || is_no_multiple(cards, &cards.iter().fold(-target, |sum, card| sum + card), 2);
    let facts = rules.facts();
    !by_a_step(position).contains(target)
        || (facts.heights_multiply && is_too_high())
        || is_of_another_kind(cards, rules, target)
        || (facts.only_adds && rules.uses() == Use::All && has_wrong_parity())
        || (facts.only_multiplies && is_no_product(position, target))
}

/// Whether a bound shows that the cards miss the target, however often each is used.
pub(super) fn refutes_any_number_of(cards: &[Number], rules: Rules, target: &Number) -> bool {
    let may_be_spelled = match rules.decimals() {
        Decimals::None => {
            rules.joins() && Steps::Natural.allows(target) && !is_no_multiple(cards, target, 1)
        }
        _ => !target.is_negative(),
    };
    // A prime of the target that no card has stays, however often their factors are taken out of it.
    let has_a_foreign_factor = || {
        let all = cards.iter().map(factors).fold(Number::ONE, |all, card| all * card).abs();
        let without = |rest: &Number| {
            Some(rest.apply(Op::Div, &all)?.numerator()).filter(|less| less != rest)
        };
        let rest = std::iter::successors(Some(factors(target).abs()), without).last();
        !all.is_zero() && rest != Some(Number::ONE)
    };
    !may_be_spelled
        && !cards.contains(target)
        && (is_of_another_kind(cards, rules, target)
            || (rules.facts().only_multiplies && has_a_foreign_factor()))
}

/// Whether no step makes such a number of such cards, whatever their count: a fraction of integers, an
/// odd number of even ones, or a negative one of positive ones.
fn is_of_another_kind(cards: &[Number], rules: Rules, target: &Number) -> bool {
    let facts = rules.facts();
    let keeps_positives = rules.with_steps(Steps::Any).facts().keeps_signs;
    !rules.allows_result(target)
        || (facts.keeps_integers && cards.iter().all(Number::is_integer) && !target.is_integer())
        || (facts.keeps_multiples && is_no_multiple(cards, target, 1))
        || (facts.keeps_signs && target.is_negative() && !cards.iter().any(Number::is_negative))
        || (keeps_positives && target.is_zero() && cards.iter().all(|card| *card > Number::ZERO))
}

/// Whether a number is no multiple of so many times the cards' common divisor. That divides joined
/// cards too.
fn is_no_multiple(cards: &[Number], number: &Number, times: u8) -> bool {
    common_divisor(cards)
        .is_some_and(|divisor| !divides(&(Number::from(divisor) * Number::from(times)), number))
}

/// A number with the primes of a fraction's two parts.
fn factors(number: &Number) -> Number {
    number.numerator() * number.denominator()
}

/// Whether the factors of the cards show that `*` and `/` miss the target.
fn is_no_product(position: &Position, target: &Number) -> bool {
    let cards = position.numbers();
    let product = |of: fn(&Number) -> Number| cards.iter().map(of).fold(Number::ONE, |a, b| a * b);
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
pub(super) fn most_cards(position: &Position, target: &Number) -> usize {
    if !position.only_grows() {
        return position.numbers().len();
    }
    let mut sum = Number::ZERO;
    let fits = |card: &&Number| {
        sum = &sum + least_gain(card);
        sum <= *target
    };
    position.hand().sorted().iter().take_while(fits).count()
}

/// The least that a card adds to a value that only grows. Of two numbers from 2 up, the product is
/// at least the sum. A 1 may be multiplied in for nothing.
fn least_gain(card: &Number) -> Number {
    if *card == Number::ONE { Number::ZERO } else { card.clone() }
}

/// A selection without what the cards plainly cannot make, by a step or without one.
pub(super) fn narrowed(selection: &Selection, position: &Position) -> Selection {
    let cards = position.numbers();
    let rules = position.rules();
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
