//! The labels of steps, and which solution an answer is.

use make24::{Distinct, Grader, Hand, Label, Op, Puzzle, Solver, Step};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use rstest::rstest;

use crate::any_rules::puzzle_and_values;
use crate::common::*;

#[rstest]
#[case("4 5 6 10 : 24", "4*5 + (10-6)", "4 * 5 = 20 (good); 10 - 6 = 4 (good); 20 + 4 = 24 (good)")]
#[case("3 3 8 8 : 24", "3+3+8+8", "3 + 3 = 6 (fatal); 6 + 8 = 14 (lost); 14 + 8 = 22 (lost)")]
#[case("1 1 1 1 : 24", "1+1", "1 + 1 = 2 (lost)")]
#[case(
    "4 5 6 10 : 24",
    "First 10-6=4. Then we have 4*5=20.",
    "10 - 6 = 4 (good); 4 * 5 = 20 (good)"
)]
#[case("3 4 5 : 24", "4*5=21\n21+3=24", "4 * 5 = 21 (miscalculated); 21 + 3 = 24 (lost)")]
#[case("4 5 6 : 24", "4*7=28\n28-6=22", "4 * 7 = 28 (wrong_cards); 28 - 6 = 22 (lost)")]
#[case("3 3 8 : 8", "8/(3-3)", "3 - 3 = 0 (good); 8 / 0 (illegal)")]
#[case("6 30 : 24", "-6+30", "-(6) = -6 (illegal); (-6) + 30 = 24 (lost)")]
#[case("3 8 6 : 16 countdown", "8/3*6", "8 / 3 = 8/3 (illegal); (8/3) * 6 = 16 (lost)")]
#[case("25 4 7 3 : 110 countdown", "25*4=100\n7+3=10", "25 * 4 = 100 (good); 7 + 3 = 10 (good)")]
#[case("1 2 3 : 9 in-order", "3*(1+2)", "1 + 2 = 3 (good); 3 * 3 = 9 (good)")]
#[case("1 2 4 : 6 in-order", "1*4+2", "1 * 4 = 4 (illegal); 4 + 2 = 6 (lost)")]
#[case("1 2 2 : 24 join", "12*2", "12 * 2 = 24 (good)")]
#[case("3 3 8 8 : 24", "No solution.", "")]
fn steps_are_labelled(#[case] puzzle: Puzzle, #[case] answer: &str, #[case] expected: &str) {
    let steps = Grader::new().label(&Solver::new(), &puzzle, answer).unwrap();
    assert_eq!(steps.iter().map(ToString::to_string).collect::<Vec<_>>().join("; "), expected);
}

#[test]
fn a_negation_that_is_allowed_is_a_step() {
    let grader = Grader::new().allow_negation(true);
    let solver = Solver::new();
    let steps = grader.label(&solver, &puzzle("4 6", "-24"), "-(4*6)").unwrap();
    assert_eq!(steps.iter().map(|step| step.label).collect::<Vec<_>>(), [Label::Good; 2]);
    let solution = grader.solution(&solver, &puzzle("6 30", "24"), "-6+30").unwrap();
    assert_eq!(solution.unwrap().to_string(), "30 - 6");
}

/// Legal steps in turn, as far as the choices give any.
fn play(puzzle: &Puzzle, choices: &[[Index; 3]]) -> Vec<(Step, Hand)> {
    let mut hand = puzzle.hand().clone();
    let mut played = Vec::new();
    for [left, op, right] in choices {
        let mut cards = hand.cards().to_vec();
        let left = cards.remove(left.index(cards.len()));
        let op = *op.get(&[Op::Add, Op::Sub, Op::Mul, Op::Div]);
        let step = (!cards.is_empty()).then(|| Step::new(left, op, right.get(&cards).clone()));
        if let Some(step) =
            step.flatten().filter(|step| puzzle.rules().steps().allows(rational(step.result())))
        {
            hand = step.applied_to(&hand).unwrap();
            played.push((step, hand.clone()));
        }
    }
    played
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn labels_agree_with_the_enumerator(
        cards in vec(0..14, 2..=4),
        rules in rules(),
        choices in vec(any::<[Index; 3]>(), 1..5),
        target in 0..25,
    ) {
        let solver = Solver::new();
        let puzzle = Puzzle::new(cards, target).unwrap().with_rules(rules);
        let is_solvable = |hand: &Hand| {
            let rest = Puzzle::new(hand, target).unwrap().with_rules(rules);
            solver.enumerator().solve(&rest).unwrap().is_some()
        };
        let mut could = is_solvable(puzzle.hand());
        let mut answer = String::new();
        let mut expected = Vec::new();
        for (step, left) in play(&puzzle, &choices) {
            let can = is_solvable(&left);
            let label = if can { "good" } else if could { "fatal" } else { "lost" };
            expected.push(format!("{step} ({label})"));
            could = can;
            answer = format!("{answer}{step}\n");
        }
        let labelled = Grader::new().label(&solver, &puzzle, &answer).unwrap();
        prop_assert_eq!(labelled.iter().map(ToString::to_string).collect::<Vec<_>>(), expected);
    }

    #[test]
    fn every_solution_is_good_and_counts_as_one_that_is_listed((puzzle, _) in puzzle_and_values(4)) {
        let grader = Grader::new();
        let solver = Solver::new();
        let listed: Vec<_> = solver.solutions(&puzzle, Distinct::Ideas).unwrap().into_iter().collect();
        let which = |answer: &make24::Expr| grader.solution(&solver, &puzzle, &answer.to_string()).unwrap();
        for entry in listed.iter().take(4) {
            prop_assert_eq!(which(entry), Some(entry.clone()));
        }
        let formulas = solver.solutions(&puzzle, Distinct::Formulas).unwrap();
        for answer in formulas.iter().rev().take(4).chain(solver.enumerator().solve(&puzzle).unwrap()) {
            prop_assert!(which(&answer).is_some_and(|entry| listed.contains(&entry)), "{}", answer);
            let steps = grader.label(&solver, &puzzle, &answer.to_string()).unwrap();
            prop_assert!(steps.iter().all(|step| step.label == Label::Good), "{:?}", steps);
        }
    }
}
