//! The fewest cards, against published counts and against trying every hand.

use std::time::Duration;

use make24::{Fewest, Hand, Limit, Number, Puzzle, Rules, Solver, Use, check};
use proptest::collection::vec;
use proptest::prelude::*;
use rstest::rstest;

use crate::any_rules::any_rules;
use crate::common::*;
use crate::glyphs::glyph_rules;

fn assert_is_a_solution(answer: &Fewest, rules: Rules) {
    let found = answer.expression.as_ref().unwrap();
    let puzzle = Puzzle::new(found.cards(), &answer.target).unwrap().with_rules(rules);
    assert!(check(&puzzle, &found.to_string()).is_correct(), "{found} for {puzzle}");
}

fn counts(cards: &str, rules: &str, targets: impl IntoIterator<Item = i64>) -> Vec<usize> {
    let rules = rules.parse().unwrap();
    let answers = unhurried().fewest(&cards.parse().unwrap(), rules, targets).unwrap();
    answers.iter().for_each(|answer| assert_is_a_solution(answer, rules));
    assert!(
        answers.iter().all(|answer| answer.is_proved() && answer.count() == Some(answer.at_least))
    );
    answers.iter().map(|answer| answer.at_least).collect()
}

#[test]
fn ones_give_oeis_a091333() {
    let published = [
        1, 2, 3, 4, 5, 5, 6, 6, 6, 7, 8, 7, 8, 8, 8, 8, 9, 8, 9, 9, 9, 10, 10, 9, 10, 10, 9, 10,
        11, 10,
    ];
    assert_eq!(counts("1", "ops=+-*", 1..=30), published);
}

#[test]
fn digits_give_oeis_a181898() {
    let counts = counts("1 2 3 4 5 6 7 8 9", "classic", 1..=4237);
    let firsts: Vec<_> =
        (1..=6).map(|most| counts.iter().position(|&count| count > most).unwrap() + 1).collect();
    assert_eq!(firsts, [10, 19, 92, 417, 851, 4237]);
}

/// Records of the players of Tchisla. The last needs `98! / 96!`.
#[rstest]
#[case("4", 1401, 6)]
#[case("9", 1172, 7)]
#[case("6", 1515, 7)]
#[case("4", 9506, 5)]
fn tchisla_is_proved(#[case] digit: &str, #[case] target: i64, #[case] count: usize) {
    assert_eq!(counts(digit, "tchisla", [target]), [count]);
}

#[test]
fn a_limit_keeps_the_best_so_far_and_a_lower_bound() {
    let cards = "7".parse().unwrap();
    let target = number("1000000000000000000000000000057");
    let solver = Solver::new().time_limit(Duration::MAX).memory_limit(30 << 20);
    let [easy, hard] = &solver.fewest(&cards, Rules::TCHISLA, [14.into(), target]).unwrap()[..]
    else {
        panic!()
    };
    assert_eq!((easy.count(), easy.stopped_by), (Some(2), None));
    assert_eq!(hard.stopped_by, Some(Limit::Memory));
    assert!(hard.at_least > 4 && hard.count().unwrap() > hard.at_least);
    assert_eq!(hard.expression.as_ref().unwrap().value(), hard.target);
}

#[test]
fn a_target_out_of_reach_ends_with_the_largest_hand() {
    let answer =
        &Solver::new().fewest(&"2".parse().unwrap(), "ops=+".parse().unwrap(), [700]).unwrap()[0];
    assert_eq!(
        (answer.count(), answer.at_least, answer.stopped_by),
        (None, 65, Some(Limit::Cards))
    );
    assert!(Solver::new().fewest(&"2".parse().unwrap(), Rules::CLASSIC, 0..i64::MAX).is_err());
}

#[rstest]
#[case("2", "ops=+-*", "3")]
#[case("2", "ops=+-* join", "1/2")]
#[case("9", "ops=+-* join", "10")]
#[case("5 7", "ops=+*", "11")]
#[case("5 7", "ops=+* max-step=100", "101")]
#[case("3", "ops=+*/", "-3")]
#[case("6 4", "ops=*/", "10")]
#[case("3", "ops=* max-step=1000", "6")]
fn a_bound_refutes_every_number_of_cards(
    #[case] cards: &str,
    #[case] rules: &str,
    #[case] target: &str,
) {
    let answers =
        Solver::new().fewest(&cards.parse().unwrap(), rules.parse().unwrap(), [number(target)]);
    assert!(answers.unwrap()[0].is_unsolvable());
}

#[test]
fn an_impossible_target_does_not_hold_up_a_range() {
    let table = Solver::new()
        .fewest_in(&"3".parse().unwrap(), "ops=+-*".parse().unwrap(), -3..=100)
        .unwrap();
    for (answer, target) in table.iter().zip(-3..) {
        assert_eq!(
            (answer.is_proved(), answer.is_unsolvable()),
            (target % 3 == 0, target % 3 != 0)
        );
    }
}

/// The least integer for each count of 1s, from A005520.
#[test]
fn a_million_targets_give_the_published_records() {
    let ones = Solver::new().fewest_counts(
        &"1".parse().unwrap(),
        "ops=+*".parse().unwrap(),
        1..=1_000_000,
    );
    let counts: Vec<usize> = ones.unwrap().counts().map(Option::unwrap).collect();
    let least = |cards| counts.iter().position(|&count| count == cards).unwrap() + 1;
    assert_eq!([10, 20, 30, 40].map(least), [22, 347, 6299, 163_259]);
}

/// A cap that never binds keeps the layers out, and few targets keep the tables of values out.
#[rstest]
#[case("1", "ops=+*", 400)]
#[case("1", "ops=+-*", 400)]
#[case("2 5", "ops=+-* steps=natural", 300)]
#[case("3 7", "ops=+* join", 200)]
#[case("2 3", "ops=+-* join", 300)]
#[case("4", "ops=+-*/", 300)]
fn a_range_agrees_with_a_search_for_each_target(
    #[case] cards: &str,
    #[case] rules: &str,
    #[case] top: i64,
) {
    let cards: Hand = cards.parse().unwrap();
    let rules: Rules = rules.parse().unwrap();
    let table = unhurried().fewest_in(&cards, rules, 1..=top).unwrap();
    let counts = unhurried().fewest_counts(&cards, rules, 1..=top).unwrap();
    assert!(counts.counts().eq(table.counts()));
    let answers: Vec<Fewest> = table.iter().filter(Fewest::is_proved).collect();
    assert!(answers.len() as i64 > top / 2);
    for answers in answers.chunks(100) {
        let targets = answers.iter().map(|answer| &answer.target);
        let searched =
            unhurried().fewest(&cards, rules.with_max_step(1 << 60).unwrap(), targets).unwrap();
        assert!(searched.iter().map(Fewest::count).eq(answers.iter().map(Fewest::count)));
        for answer in answers {
            assert_eq!(
                answer.expression.as_ref().map(|found| found.cards().count()),
                answer.count()
            );
            assert_is_a_solution(answer, rules);
        }
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn the_fewest_is_the_smallest_hand_that_has_the_target(cards in vec(-1..6, 1..=2), rules in prop_oneof![any_rules(), glyph_rules()]) {
        let solver = unhurried();
        let rules = rules.with_use(Use::All);
        let most = if rules.has_glyphs() { 3 } else { 5 };
        let first = cards[0];
        let last = cards[cards.len() - 1];
        let hands = (1..=most).flat_map(|size| (0..=size).map(move |firsts| Hand::new((0..size).map(|place| if place < firsts { first } else { last })).unwrap()));
        let values: Vec<_> = hands.map(|hand| solver.reachable(&hand, rules).unwrap()).collect();
        let fewest = |target: &Number| values.iter().find(|table| table.contains(target)).map(|table| table.hand().cards().len());
        let targets = (-3..40).map(Number::from).chain([number("1/2"), number("-5/3")]).filter(|target| fewest(target).is_some());
        for answer in solver.fewest(&Hand::new(cards).unwrap(), rules, targets).unwrap() {
            prop_assert_eq!((answer.count(), Some(answer.at_least)), (fewest(&answer.target), fewest(&answer.target)), "{:?}", answer);
            assert_is_a_solution(&answer, rules);
        }
    }
}
