//! Answers that are given as working: steps that are repeated, crossed out or taken back.

use make24::Verdict::*;
use make24::{Grader, Hand, Number, Op, Puzzle, Rules, Solver, Step, check};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::common::*;
use crate::replies::assert_verdicts;

#[test]
fn the_working_is_followed_to_where_it_ends() {
    let correct = [
        "9 - 5 = 4\n9 - 5 = 4\n4 * 3 = 12\n4 * 3 = 12\n12 * 2 = 24",
        "9 + 2 = 11\n3 * 2 = 6\n9 - 5 = 4\n6 * 4 = 24",
        "9 - 5 = 3\n9 - 5 = 4\n4 * 3 = 12\n12 * 2 = 24",
        "9 - 5 = 4\n~~4 + 3 = 7~~\n4 * 3 = 12\n12 * 2 = 24 ~~12 + 2 = 14~~",
        "9 - 5 = 4\n4 * ~~2~~ 3 = 12\n12 * 2 = 24",
        "9 - 5 = 4\n4 * 3 = 12\n12 * 2 = 24\n12 + 2 = 14 ❌",
        "9 - 5 = 4\n4 * 3 = 12\n12 * 2 = 24\n4 + 2 = 6, no good\n6 * 3 = 18, no",
        "9 - 5 = 4\nWe aim for 6 * 4 = 24.\n3 * 2 = 6\n6 * 4 = 24",
        "3 * 3 = 9 (wrong, there is one 3)\n9 - 5 = 4 ❌\n9 - 5 = 4\n4 * 6 = 24, as 3 * 2 = 6.\n4 * 6 = 24",
    ];
    let wrong_value = [
        "9 - 5 = 4\n4 * 3 = 12\n12 * 2 = 24\nBack one step.\n12 + 2 = 14",
        "9 - 5 = 4\n2 + 3 + 5 + 9 = 19\n4 * 3 * 2 = 24",
        "9 - 5 = 4\n4 + 3 = 7\n4 + 3 = 12\n12 * 2 = 24",
        "9 - 5 = 4\n4 * 3 = 12\n4 + 3 = 12\n12 * 2 = 24",
    ];
    let wrong_cards = [
        "9 - 5 = 4\n4 * 3 = 12\n12 * 2 = 24\n9 + 5 = 14",
        "3 * 3 = 9\n9 - 5 = 4\n4 * 3 = 12\n12 * 2 = 24",
        "9 - 5 = 4\n4 * 1 = 4\n4 * 3 = 12\n12 * 2 = 24",
        "(9 - 5) * 3 * 2 is not valid, but (9 - 5) * 3 * 2 * 1 is.",
        "9 - 5 = 4\n9 - 3 = 6\n6 * 4 = 24",
        "~~9 - 5 = 4\n4 * 3 = 12~~\n12 * 2 = 24",
        "Attempt 1: 9 - 5 = 4, 4 + 3 = 7, no.\nAttempt 2: 3 * 2 = 6, 6 * 4 = 24.",
        "~~9 - 5 = 4~~\n4 * 3 = 12\n12 * 2 = 24",
    ];
    let cases = [(Correct, &correct[..]), (WrongValue, &wrong_value), (WrongCards, &wrong_cards)];
    assert_verdicts(Grader::new(), "2 3 5 9 : 24", &cases);
}

#[test]
fn a_rejected_try_gives_way_only_to_one_that_states_the_target() {
    let correct = [
        "1*2*3*4 = 24, while 1+2+3+4 = 10 doesn't work and 1+2+3*4 ≠ 24.",
        "1*2*3*4 = 24\n1+2+3+4 = 10 ✗",
        "I tried 1+2+3+4.\nIt is (1+2+3)*4, which gives 24, not 10.\nCheck: 6*4 = 24",
        "Try 1+2+3+4 = 10.\nSo (1+2+3)*4 works, doesn't it?\nCheck: 6*4 = 24",
        "1+2+3+4=10。(1+2+3)*4，是不是很简单？6*4=24",
        "1×2×3×4=24，而1+2+3+4=10，不对。",
        "1+2+3+4 = 24. Or rather 1*2*3*4, as it needs no brackets.",
        "1+2+3+4 = 24. Or rather 1*2*3*4, which does not give 10 as 1+2 did.",
    ];
    let wrong = [
        "1*2*3*4, or 1+2+3+4, which does not give 24.",
        "1+2+3+4 = 24. But 1*2*3*4 does not give 24.",
        "1*2*3*4 = 24. Or 1+2+3+4 = 24, wrong as it may look.",
    ];
    assert_verdicts(Grader::new(), "1 2 3 4 : 24", &[(Correct, &correct), (WrongValue, &wrong)]);
}

#[test]
fn equations_in_brackets_count_where_the_text_around_them_has_no_answer() {
    let correct = [
        "Add (1 + 2 = 3), add again [3 + 3 = 6] and multiply (so 6 * 4 = 24).",
        "1*2*3*4 (not 1+2+3+4 = 10)",
        "1*2*3*4 (= 24)",
        "1 + 2 = 3 (we want 6 * 4 = 24)\n3 + 3 = 6\n6 * 4 = 24",
    ];
    let wrong = [
        "1*2*3*4 (= 25)",
        "1+2+3+4 = 10 (I could not get 1*2*3*4 = 24)",
        "1+2+3+4 (compare 1*2*3*4 = 24)",
        "1+2+3+4 = 24 (as 1*2*3*4 = 24)",
    ];
    assert_verdicts(Grader::new(), "1 2 3 4 : 24", &[(Correct, &correct), (WrongValue, &wrong)]);
    let parts = ["(100 + 25 = 125) * 3", "3 * (100 + 25 = 125)"];
    assert_verdicts(Grader::new(), "100 25 3 : 125 countdown", &[(Unreadable, &parts)]);
}

#[test]
fn a_running_sum_is_told_from_a_simplification() {
    let correct = ["1+2=3+3=6*4=24", "1+2+3=6x4", "3*4=12*2=24*1=24", "2*3=6/1=6*4=24"];
    let wrong_value = ["1+2+3=6+4=24", "1+2+3+4=10+14=24"];
    let wrong_cards = ["1+2+3=6*4=24*1=24+5=29", "2*3*4=24*5=120"];
    let cases = [(Correct, &correct[..]), (WrongValue, &wrong_value), (WrongCards, &wrong_cards)];
    assert_verdicts(Grader::new(), "1 2 3 4 : 24", &cases);
    let cases = [(Correct, &["4*6=24*1=24*1=24"][..]), (WrongCards, &["4*6*1=24*1=24"])];
    assert_verdicts(Grader::new(), "1 1 4 6 : 24", &cases);
    assert_verdicts(
        Grader::new(),
        "1 4 5 2 : -1/2",
        &[(Correct, &["1-2=-1/4=-1/4+5=19/4, no. 4-5=-1/2=-1/2*1=-1/2"])],
    );
}

#[test]
fn an_expression_and_the_working_that_it_leads_to_must_both_hold() {
    let correct = ["(1+2+3)*4 = 1+2 = 3+3 = 6*4 = 24", "(1+2+3)*4：1+2=3，3+3=6，6×4=24"];
    let wrong = [
        "1+2+3*4 = 1+2 = 3+3 = 6*4 = 24",
        "1+2+3*4：1+2=3，3+3=6，6×4=24",
        "(1+2+3)*4 = 1+2 = 4, 4+3 = 6, 6*4 = 24",
        "(1+2+3)*4 = 1+2+3 = 24 = 24",
    ];
    assert_verdicts(Grader::new(), "1 2 3 4 : 24", &[(Correct, &correct), (WrongValue, &wrong)]);
}

#[test]
fn more_marks_of_an_answer() {
    let correct = [
        "<<<1*2*3*4>>> and not 1+2+3+4",
        "Final expression: 1*2*3*4\nA miss was 1+2+3+4.",
        "\\boxed{1*2*3*4}\nEvaluating the final expression: 6 * 4 = 24",
        "$1+2=3,~~3+3=6,~~6\\times4=24$",
        "$1*2*3*4 ~~=~~ 24$",
        "1*2*3*4 = 24 *done*",
        "1*2*3*4 **it is**",
    ];
    let wrong_cards = ["1*2*3*4, so my final expression is 6 * 4.", "1*2*3*4, so <<<6 * 4>>>"];
    assert_verdicts(
        Grader::new(),
        "1 2 3 4 : 24",
        &[(Correct, &correct), (WrongCards, &wrong_cards)],
    );
}

#[test]
fn a_stated_fraction_is_no_step() {
    for (puzzle, reply, step) in [
        ("1 3 5 9 : 24", "2 / 6 = 1/3", "2 / 6 = 1/3 (wrong_cards)"),
        ("1 3 5 9 : 24", "5 + 9 = 1/3", "5 + 9 = 1/3 (miscalculated)"),
        ("1 3 5 6 : 1/3", "6 - 5 = 1\n1 * 1 = 1\n2 / 6 = 1/3", "2 / 6 = 1/3 (wrong_cards)"),
        (
            "2 1 5 2 6 1 : 3/2",
            "5 - 6 = -1\n2 * 1 = 2 ❌\n1 * 2 = 2\n1 / 2 = 1/2\n(-1) * (1/2) = -1/2\n5 - 6 = -1\n(-1/2) + 2 = 3/2",
            "(-1) * (1/2) = -1/2 (good)",
        ),
        ("2 6 : 1/3", "1/3 = 2/6", "2 / 6 = 1/3 (good)"),
        ("1 3 : 1/3", "1/3 = 1 / 3", "1 / 3 = 1/3 (good)"),
    ] {
        let labels = Grader::new().label(&Solver::new(), &puzzle.parse().unwrap(), reply).unwrap();
        assert!(labels.iter().any(|label| label.to_string() == step), "{reply}: {labels:?}");
    }
}

/// A legal step on two of some numbers, if the choices give one.
fn step_on(hand: &Hand, rules: Rules, [left, op, right]: &[Index; 3]) -> Option<Step> {
    let mut cards = hand.cards().to_vec();
    let left = cards.remove(left.index(cards.len()));
    let op = *op.get(&[Op::Add, Op::Sub, Op::Mul, Op::Div]);
    let step = Step::new(left, op, cards.get(right.index(cards.len().max(1)))?.clone());
    step.filter(|step| rules.steps().allows(rational(step.result())))
}

/// What a writer does before the next step of the solution.
#[derive(Clone, Debug)]
enum Detour {
    /// Says an earlier step again.
    Repeat(Index),
    /// Goes some steps astray, from an earlier position or from this one.
    Branch(Index, Vec<[Index; 3]>, &'static str),
}

fn detours() -> impl Strategy<Value = Vec<Detour>> {
    let remarks = select(vec!["", " ❌", ", no. Back.", " (a dead end)", "\n"]);
    let branch = (any::<Index>(), vec(any::<[Index; 3]>(), 1..4), remarks);
    let branch = branch.prop_map(|(from, steps, remark)| Detour::Branch(from, steps, remark));
    vec(prop_oneof![any::<Index>().prop_map(Detour::Repeat), branch], 0..3)
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn working_with_detours_is_followed(
        cards in vec(1..14, 3..=7),
        rules in select(vec![Rules::CLASSIC, Rules::COUNTDOWN]),
        choices in vec((any::<[Index; 3]>(), detours()), 12),
        bullet in select(vec!["", "- ", "Then "]),
    ) {
        let mut hands = vec![Hand::new(cards).unwrap()];
        let mut steps = Vec::<Step>::new();
        let mut lines: Vec<(Step, &str)> = Vec::new();
        for (choice, detours) in &choices {
            let Some(step) = step_on(&hands[steps.len()], rules, choice) else { continue };
            for detour in detours {
                match detour {
                    Detour::Repeat(_) if steps.is_empty() => {}
                    Detour::Repeat(which) => lines.push((which.get(&steps).clone(), "")),
                    Detour::Branch(from, astray, remark) => {
                        let mut hand = from.get(&hands).clone();
                        for choice in astray {
                            let Some(step) = step_on(&hand, rules, choice) else { continue };
                            hand = step.applied_to(&hand).unwrap();
                            // Nothing but a remark can show that `4 * 1 = 4` or `4 * (1/4) = 1` was given up.
                            let parts = |number: &Number| [number.abs(), number.numerator().abs(), number.denominator()];
                            let is_part = |number: &Number| parts(number)[..if number.is_integer() { 1 } else { 3 }].contains(&rational(step.result()).abs());
                            let is_idle = step.operands().iter().map(rational).any(is_part);
                            let remark = if is_idle { &" ❌" } else { remark };
                            lines.push((step, remark));
                        }
                    }
                }
            }
            hands.push(step.applied_to(&hands[steps.len()]).unwrap());
            lines.push((step.clone(), ""));
            steps.push(step);
        }
        let [target] = hands[steps.len()].cards() else { return Ok(()) };
        let puzzle = Puzzle::new(&hands[0], target).unwrap().with_rules(rules);
        let reply: String = lines.iter().map(|(step, remark)| format!("{bullet}{step}{remark}\n")).collect();

        // `(1/2) + 1 = 3/2` may be read as a whole try for 3/2, and what follows it as a check.
        let has_fraction = |step: &Step| step.operands().iter().any(|operand| !operand.is_integer());
        let is_tried = |value: &Number| {
            lines[..lines.len() - 1].iter().any(|(step, _)| step.result() == value && has_fraction(step))
        };
        prop_assume!(!is_tried(target));

        let grade = check(&puzzle, &reply);
        prop_assert!(grade.is_correct(), "{}\n{}: {}", reply, puzzle, grade);
        let written: Vec<String> = lines.iter().map(|(step, _)| step.to_string()).collect();
        for labelled in Grader::new().label(&Solver::new(), &puzzle, &reply).unwrap() {
            prop_assert!(written.contains(&labelled.step), "{}\n{}: {}", reply, puzzle, labelled);
        }
        // Only the end counts, whichever values the detours reached.
        for (step, _) in lines.iter().filter(|(step, _)| step.result() != target && !is_tried(rational(step.result()))) {
            let other = Puzzle::new(&hands[0], rational(step.result())).unwrap().with_rules(rules);
            prop_assert!(!check(&other, &reply).is_correct(), "{}\n{}", reply, other);
        }
    }
}
