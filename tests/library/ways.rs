//! How many expressions make each value, against the enumerator and against formulas.

use make24::{Decimals, Hand, Number, Rules, Selection, Solver, Ways};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use rstest::rstest;

use crate::any_rules::any_rules;
use crate::common::*;

fn ways(cards: &str, rules: &str) -> Ways {
    Solver::new().ways(&cards.parse().unwrap(), rules.parse().unwrap(), &Selection::all()).unwrap()
}

fn assert_agrees(hand: &Hand, rules: Rules, selection: &Selection) {
    let solver = unhurried();
    let mut expected = solver.enumerator().ways(hand, rules).unwrap();
    expected.retain(|(value, _)| selection.contains(value));
    let ways = solver.ways(hand, rules, selection).unwrap();
    let counted: Vec<_> = ways.iter().map(|(value, ways)| (value.clone(), ways.clone())).collect();
    assert_eq!(counted, expected, "{hand} under {rules}");
    let values = solver.values(hand, rules, selection).unwrap();
    assert!(values.iter().flatten().eq(counted.into_iter().map(|(value, _)| value)));
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_enumerator_counts_the_same(cards in vec(card(), 1..=4), rules in any_rules(), narrow in any::<bool>()) {
        let selection = if narrow { Selection::all().integers().min(-2).max(30) } else { Selection::all() };
        assert_agrees(&Hand::new(cards).unwrap(), rules, &selection);
    }

    #[test]
    fn decimals_count_too(cards in vec(0..4, 1..=3), rules in any_rules(), decimals in select(vec![Decimals::Point, Decimals::Repeating])) {
        assert_agrees(&Hand::new(cards).unwrap(), rules.with_decimals(decimals), &Selection::all());
    }
}

#[rstest]
#[case("2 2 2 2 2")]
#[case("1 1 2 2 3")]
fn equal_cards_count_as_different_ones(#[case] cards: &str) {
    assert_agrees(&cards.parse().unwrap(), Rules::CLASSIC, &Selection::all());
}

#[test]
fn every_tree_is_counted_once() {
    // Six cards have 9 * 7 * 5 * 3 trees, and each of their five steps is one of six.
    assert_eq!(ways("1 10 100 1000 10000 100000", "classic ops=+*").total(), (945 * 32).into());
    assert_eq!(ways("3 7 11 13", "classic").total(), (15 * 216).into());
    let odd_numbers = (1..64).map(|card| Number::from(2 * card - 1));
    let trees = odd_numbers.fold(Number::from(1), |trees, odd| trees * odd);
    assert_eq!(ways(&["1"; 64].join(" "), "classic ops=+").to(64), trees);
}

#[test]
fn unary_steps_are_refused() {
    let refusal = Solver::new().ways(&"4 4".parse().unwrap(), Rules::FOUR_FOURS, &Selection::all());
    assert!(refusal.unwrap_err().to_string().contains("endlessly many"));
}
