//! An expression's steps, its tree and its other texts, and how a solution is written.

use make24::{Distinct, Expr, Game, Node, Number, Part, Puzzle, Rules, Solver, Step, Unary, check};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use rstest::rstest;

use crate::any_rules::puzzle_and_values;
use crate::common::*;
use crate::glyphs::hand_and_rules;

/// A puzzle under any rules, with or without glyphs, and its solution.
fn solved() -> impl Strategy<Value = (Puzzle, Expr)> {
    let with_glyphs = (hand_and_rules(4), any::<Index>()).prop_map(|((hand, rules), pick)| {
        let values = unhurried().reachable(&hand, rules).unwrap();
        let short: Vec<Number> =
            values.iter().filter(|value| value.to_string().len() < 50).collect();
        let target = if short.is_empty() { 0.into() } else { pick.get(&short).clone() };
        Puzzle::new(hand, target).unwrap().with_rules(rules)
    });
    let puzzles = prop_oneof![with_glyphs, puzzle_and_values(4).prop_map(|(puzzle, _)| puzzle)];
    puzzles.prop_filter_map("it has a solution", |puzzle| {
        unhurried().solve(&puzzle).unwrap().map(|solution| (puzzle, solution))
    })
}

/// A text that is made from the nodes alone, with every bracket and brace.
fn from_nodes(part: Part) -> String {
    let list = |cards: &[Number]| cards.iter().map(Number::to_string).collect::<Vec<_>>().join(",");
    match part.node() {
        Node::Card(card) => format!("({card})"),
        Node::Joined(cards) => format!("{{{}}}", list(cards)),
        Node::Decimal { whole, fixed, repeating } => {
            format!("{{{}.{}({})}}", list(whole), list(fixed), list(repeating))
        }
        Node::Unary(Unary::Negate, operand) => format!("(-{})", from_nodes(operand)),
        Node::Unary(Unary::Sqrt, operand) => format!("(sqrt({}))", from_nodes(operand)),
        Node::Unary(Unary::DoubleFactorial, operand) => format!("({}!!)", from_nodes(operand)),
        Node::Unary(_, operand) => format!("({}!)", from_nodes(operand)),
        Node::Binary(left, op, right) => {
            format!("({} {op} {})", from_nodes(left), from_nodes(right))
        }
        other => panic!("{other:?}"),
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn the_tree_and_each_text_give_back_the_expression((puzzle, solution) in solved()) {
        prop_assert_eq!(&from_nodes(solution.as_part()).parse::<Expr>().unwrap(), &solution);
        prop_assert_eq!(&format!("{solution:#}").parse::<Expr>().unwrap(), &solution);
        #[cfg(feature = "serde")]
        prop_assert_eq!(&serde_json::from_value::<Expr>(serde_json::json!(solution)).unwrap(), &solution);
        let grade = check(&puzzle, &format!("\\boxed{{{}}}", solution.latex()));
        prop_assert!(grade.is_correct(), "{} for {}: {}", solution.latex(), puzzle, grade);
    }

    #[test]
    fn the_steps_end_at_the_target((puzzle, solution) in solved()) {
        let steps = solution.steps();
        let has_steps = matches!(solution.node(), Node::Unary(..) | Node::Binary(..));
        prop_assert_eq!(steps.last().is_some_and(|last| last.result() == puzzle.target()), has_steps);
        for (step, left) in puzzle.explain(&solution).unwrap() {
            prop_assert!(left.contains(step.result()));
            prop_assert_eq!(step.to_string().parse::<Step>(), Ok(step));
        }
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn no_step_is_negative_without_need(cards in vec(0..14, 3..=5), pick: Index, cap in 5..300u64) {
        let rules = Rules::CLASSIC.with_max_step(cap).unwrap();
        let hand = make24::Hand::new(cards).unwrap();
        let values: Vec<Number> = unhurried().reachable(&hand, rules).unwrap().iter().filter(|value| !value.is_negative()).collect();
        let puzzle = Puzzle::new(hand, pick.get(&values)).unwrap().with_rules(rules);
        let listed = unhurried().first_solutions(&puzzle, Distinct::Formulas, 30).unwrap();
        for solution in listed.iter().chain(unhurried().solve(&puzzle).unwrap()) {
            prop_assert!(solution.steps().iter().all(|step| !step.result().is_negative()), "{}", solution);
        }
    }

    #[test]
    fn the_simplest_solution_is_the_first_of_all((puzzle, values) in puzzle_and_values(4)) {
        prop_assume!(values.contains(puzzle.target()));
        let solver = unhurried();
        let lazy = solver.values(puzzle.hand(), puzzle.rules(), &make24::Selection::all()).unwrap();
        let first = solver.solutions(&puzzle, Distinct::Ideas).unwrap().iter().next();
        prop_assert_eq!(lazy.simplest(puzzle.target()).unwrap(), first);
    }
}

#[rstest]
#[case("1 3 7 13 : 24", "13 + 7 + 3 + 1")]
#[case("1 2 3 9 : 24", "9 * 3 - 2 - 1")]
#[case("6 6 6 6 : 24", "6 + 6 + 6 + 6")]
#[case("1 3 3 3 : 7/3 classic max-step=1000", "(3 + 3 + 1) / 3")]
#[case("6 8 2 : 24 classic max-step=30", "8 / 2 * 6")]
#[case("1 2 5 4 : 2 classic ops=+- in-order", "1 + 2 - (5 - 4)")]
#[case("9 2 1 : 8 classic ops=-", "9 - (2 - 1)")]
#[case("1 3 2 : 4 classic ops=-^ steps=integer use=all", "(3 - 1) ^ 2")]
fn the_first_solution_is_as_a_person_writes_it(#[case] puzzle: Puzzle, #[case] text: &str) {
    let solutions = Solver::new().solutions(&puzzle, Distinct::Ideas).unwrap();
    assert_eq!(solutions.iter().next().unwrap().to_string(), text);
}

#[rstest]
#[case("(1 + 2) * 3 / (4 / 5) - 6", r"\frac{\left(1 + 2\right) \times 3}{\frac{4}{5}} - 6")]
#[case("sqrt(2) ^ (1 + 1) * 3!", r"\left(\sqrt{2}\right)^{1 + 1} \times 3!")]
#[case(
    "{4,4} + {.1(6)} * (-{4}) - (1/2)",
    r"44 + .1\overline{6} \times \left(-4\right) - \left(1/2\right)"
)]
fn latex(#[case] expression: Expr, #[case] text: &str) {
    assert_eq!(expression.latex(), text);
}

#[test]
fn roots_and_factorials_are_steps_and_parts() {
    let expression: Expr = "sqrt(2) * sqrt(8) * 3!".parse().unwrap();
    let (left, _, right) = expression.split().unwrap();
    let (root, _, _) = left.split().unwrap();
    assert_eq!((root.value().to_string(), root.to_expr()), ("sqrt(2)".into(), None));
    assert_eq!(right.to_expr(), "3!".parse().ok());

    let puzzle: Puzzle = "2 3 8 : 24 tchisla".parse().unwrap();
    let lines = puzzle.explain(&expression).unwrap();
    let lines: Vec<String> =
        lines.iter().map(|(step, left)| format!("{step} leaves {left}")).collect();
    assert_eq!(
        lines[1..4],
        [
            "sqrt(8) = sqrt(8) leaves sqrt(2) sqrt(8) 3",
            "sqrt(2) * sqrt(8) = 4 leaves 3 4",
            "3! = 6 leaves 4 6"
        ]
    );
    let mut game = Game::new(puzzle.clone());
    expression.steps().iter().for_each(|step| drop(game.play_text(&step.to_string()).unwrap()));
    assert!(game.is_won());
    let hints = Solver::new().hints(&puzzle, &expression.steps()[..1]).unwrap();
    assert_eq!(hints.left.to_string(), "sqrt(2) 3 8");
}

#[test]
fn hints_obey_places() {
    let puzzle: Puzzle = "2 2 2 8 : 24 classic in-order".parse().unwrap();
    let solvable = |line: &str| Solver::new().hints_after(&puzzle, &[line]).unwrap().solvable;
    assert_eq!(
        ["2 + 2", "2 + 2 (places 1 and 2)", "2 + 2 (places 2 and 3)"].map(solvable),
        [true, false, true]
    );
}
