//! Distinct solutions, and the nearest value.

use std::collections::HashSet;

use make24::{Distinct, Number, Op, Puzzle, Rules, Solver};
use proptest::collection::vec;
use proptest::prelude::*;
use rstest::rstest;

use crate::common::*;

fn count(puzzle: &Puzzle, distinct: Distinct) -> usize {
    let solutions = Solver::new().solutions(puzzle, distinct).unwrap();
    let texts: HashSet<String> = solutions.iter().map(|solution| solution.to_string()).collect();
    texts.iter().for_each(|text| assert_solves(text, puzzle));
    assert_eq!(texts.len(), solutions.len());
    solutions.len()
}

#[rstest]
#[case(Distinct::Ideas, 3017)]
#[case(Distinct::Formulas, 4078)]
fn all_four_card_hands(#[case] distinct: Distinct, #[case] total: usize) {
    let counts =
        hands(13, 4).into_iter().map(|hand| count(&Puzzle::new(hand, 24).unwrap(), distinct));
    assert_eq!(counts.sum::<usize>(), total);
}

#[rstest]
#[case("2 4 8 10", "24", 11, 11)]
#[case("1 2 3 4", "24", 3, 4)]
#[case("1 1 1 1", "24", 0, 0)]
#[case("5 5 24", "24", 1, 2)]
#[case("24", "24", 1, 1)]
#[case("-3 -8", "24", 1, 1)]
#[case("0 5 7", "0", 8, 8)]
fn counts(
    #[case] cards: &str,
    #[case] target: &str,
    #[case] ideas: usize,
    #[case] formulas: usize,
) {
    let puzzle = puzzle(cards, target);
    assert_eq!(
        (count(&puzzle, Distinct::Ideas), count(&puzzle, Distinct::Formulas)),
        (ideas, formulas)
    );
}

#[test]
fn unrelated_cards_have_one_formula_for_each_value() {
    let cards = [1009, 100_003, 7_000_003, 613];
    let values = make24::reachable(cards).unwrap();
    assert_eq!(values.len(), 1170);
    assert!(
        values
            .iter()
            .all(|value| count(&Puzzle::new(cards, value).unwrap(), Distinct::Formulas) == 1)
    );
}

#[test]
fn the_simplest_comes_first() {
    let puzzle = puzzle("1 2 3 4 6 24", "24").with_rules(Rules::COUNTDOWN);
    let solutions = Solver::new().solutions(&puzzle, Distinct::Ideas).unwrap();
    assert!(solutions.iter().map(|solution| solution.cards().count()).is_sorted());
    assert_eq!(solutions.iter().next().unwrap().to_string(), "24");
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn listing_and_nearest_agree_with_the_enumerator(
        cards in vec(card(), 1..=4),
        target in prop_oneof![card(), (-30..100).prop_map(Number::from)],
        rules in rules(),
    ) {
        let solver = Solver::new();
        let puzzle = Puzzle::new(cards, &target).unwrap().with_rules(rules);
        let values = solver.enumerator().reachable(puzzle.hand(), rules).unwrap();
        let ideas = count(&puzzle, Distinct::Ideas);
        let formulas = count(&puzzle, Distinct::Formulas);
        prop_assert!(ideas <= formulas);
        prop_assert_eq!(ideas > 0, values.contains(&target));
        prop_assert_eq!(solver.rate(&puzzle).unwrap().is_some(), ideas > 0);

        let distance = |value: &&Number| value.apply(Op::Sub, &target).max(target.apply(Op::Sub, value));
        let nearest = solver.nearest(&puzzle).unwrap();
        prop_assert_eq!(nearest.as_ref().map(|found| found.value()), values.iter().min_by_key(distance).cloned());
        if let Some(found) = nearest {
            assert_solves(&found, &Puzzle::new(puzzle.hand(), found.value()).unwrap().with_rules(rules));
        }
    }
}
