//! Published counts, and hands that solvers get wrong.

use make24::{Hand, Number, Puzzle, Rules, Solver};
use rstest::rstest;
use serde_json::Value;

use crate::common::*;

#[rstest]
#[case("1 1 1 1", 11)]
#[case("0 1 2 3", 39)]
#[case("1 2 3 4", 230)]
#[case("-1 2 -3 4", 251)]
#[case("3 3 8 8", 269)]
#[case("1/2 1/3 1/4 1/5", 553)]
#[case("1 2 3 4 5", 2_144)]
#[case("1 2 3 4 5 6", 23_422)]
#[case("3 7", 6)]
#[case("3 7 11", 68)]
#[case("3 7 11 13", 1_056)]
#[case("3 7 11 13 17", 19_074)]
#[case("3 7 11 13 17 19", 421_969)]
#[case("3 7 11 13 17 19 23", 11_119_740)]
fn reachable_values(#[case] hand: Hand, #[case] count: usize) {
    let values = make24::reachable(&hand).unwrap();
    assert_eq!(values.len(), count);
    assert_eq!(values.iter().count(), count);
    assert!(values.iter().is_sorted_by(|a, b| a < b));
    for value in values.iter().step_by(count / 200 + 1) {
        assert_solves(&values.expression(&value).unwrap(), &Puzzle::new(&hand, value).unwrap());
    }
}

/// Unrelated cards make one value for each formula, whichever way the values are held.
#[rstest]
#[case("1009 100003 7000003 104729 613")]
#[case("1000000000000000000000007 5000000000000000003 123456789012345678901234567 99991 7777777")]
fn unrelated_cards(#[case] hand: Hand) {
    assert_eq!(make24::reachable(&hand).unwrap().len(), 27_142);
}

#[test]
fn many_equal_cards_share_their_tables() {
    let values = make24::reachable([1; 20]).unwrap();
    assert_eq!(values.iter().next_back(), Some((3i64.pow(6) * 2).into()));
    assert_solves(&values.expression(1000 - 28).unwrap(), &Puzzle::new([1; 20], 972).unwrap());
}

#[rstest]
#[case(13, 4, 1_820, 1_362)]
#[case(10, 4, 715, 566)]
#[case(9, 4, 495, 404)]
#[case(13, 5, 6_188, 6_104)]
fn solvable_hands(
    #[case] top: i64,
    #[case] size: usize,
    #[case] all: usize,
    #[case] solvable: usize,
) {
    let puzzles: Vec<_> =
        hands(top, size).iter().map(|hand| Puzzle::new(hand, 24).unwrap()).collect();
    let answers = Solver::new().each(&puzzles, |solver, puzzle| solver.solve(puzzle));
    let solved =
        puzzles.iter().zip(answers).filter_map(|(puzzle, answer)| Some((puzzle, answer.unwrap()?)));
    let solved = solved.inspect(|(puzzle, solution)| assert_solves(solution, puzzle));
    assert_eq!((puzzles.len(), solved.count()), (all, solvable));
}

#[test]
fn hands_that_solvers_get_wrong() {
    let solver = Solver::new();
    for line in include_str!("../cases/hands.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let cards =
            case["cards"].as_array().unwrap().iter().map(|card| number(card.as_str().unwrap()));
        let puzzle = Puzzle::new(cards, number(case["target"].as_str().unwrap())).unwrap();
        let values = solver.reachable(puzzle.hand(), Rules::CLASSIC).unwrap();
        let answers = [
            solver.solve(&puzzle).unwrap(),
            solver.enumerator().solve(&puzzle).unwrap(),
            values.expression(puzzle.target()),
        ];
        for answer in answers {
            assert_eq!(answer.is_some(), case["solvable"], "{line}");
            answer.inspect(|solution| assert_solves(solution, &puzzle));
        }
    }
}

#[test]
fn a_subset_has_the_values_of_its_cards() {
    let values = make24::reachable([8, 3, 8, 3, 5]).unwrap();
    let subset = values.subset([8, 5, 8]).unwrap();
    assert!(subset.iter().eq(make24::reachable([5, 8, 8]).unwrap().iter()));
    assert_solves(&subset.expression(69).unwrap(), &puzzle("8 8 5", "69"));
    assert_eq!(subset.subset([5]).unwrap().iter().collect::<Vec<_>>(), [Number::from(5)]);
    assert_eq!(subset.subset([3]).unwrap_err().to_string(), "the hand has no 3 left to take");
}

#[test]
fn solutions_avoid_needless_fractions_and_negatives() {
    let mut fractional = 0;
    for hand in hands(13, 4) {
        let steps = make24::solve(&hand, 24).unwrap().map_or(vec![], |solution| solution.steps());
        assert!(steps.iter().all(|step| !step.result().is_negative()), "{hand:?}");
        fractional += usize::from(steps.iter().any(|step| !step.result().is_integer()));
    }
    assert_eq!(fractional, 16);
}
