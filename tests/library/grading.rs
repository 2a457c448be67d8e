//! The grader.

use make24::Verdict::*;
use make24::{Expr, Grader, Op, Puzzle, Rules, Solver, Step, Verdict, check};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use rstest::rstest;
use serde_json::Value;

use crate::common::*;

#[rstest]
#[case::answers(include_str!("../cases/answers.jsonl"))]
#[case::replies(include_str!("../cases/replies.jsonl"))]
#[case::signs(include_str!("../cases/signs.jsonl"))]
#[case::working(include_str!("../cases/working.jsonl"))]
fn what_graders_get_wrong(#[case] cases: &str) {
    for line in cases.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let read = |json: &Value| number(json.to_string().trim_matches('"'));
        let cards = case["cards"].as_array().unwrap().iter().map(read);
        let args: Vec<String> = serde_json::from_value(case["args"].clone()).unwrap_or_default();
        let place = |option: &str| args.iter().position(|argument| argument == option);
        let value =
            |option: &str, default| place(option).map_or(default, |place| &args[place + 1][..]);
        let mut rules: make24::Rules = value("--rules", "classic").parse().unwrap();
        if place("--decimals").is_some() {
            rules = rules.with_option("decimals", value("--decimals", "none")).unwrap();
        }
        let puzzle = Puzzle::new(cards, read(&case["target"])).unwrap().with_rules(rules);
        let grader = Grader::new()
            .strict(place("--strict").is_some())
            .starts_thinking(place("--starts-thinking").is_some());
        let answer = case["answer"].as_str().unwrap();
        let grade = grader.check(&puzzle, answer);
        match case.get("expected") {
            Some(verdict) => assert_eq!(grade.verdict().to_string(), *verdict, "{line}: {grade}"),
            None => assert_eq!(grade.is_correct(), case["correct"], "{line}: {grade}"),
        }
        if let Some(labels) = case.get("labels") {
            let steps = grader.label(&Solver::new(), &puzzle, answer).unwrap();
            assert_eq!(steps.iter().map(|step| step.label.to_string()).collect::<Value>(), *labels);
        }
    }
}

#[rstest]
#[case("The solution is (1+2+3)*4 = 24.", Correct)]
#[case("(1+2+3)*4 = 24!", Correct)]
#[case("(1+2+3)4", Correct)]
#[case("(1+3)(2+4)", Correct)]
#[case("**1 * 2 * 3 * 4** (all four cards)", Correct)]
#[case("*1*2*3*4*", Correct)]
#[case("1 \\* 2 \\* 3 \\* 4 = **24** ✅", Correct)]
#[case("It is a (1+2+3) x 4 thing", Correct)]
#[case("x = 1·2·3·4", Correct)]
#[case("答案是（1＋2＋3）×4＝24。", Correct)]
#[case("\\[\n(1+2+3) \\cdot 4\n= 6 \\cdot 4\n= 24\n\\]", Correct)]
#[case("\\boxed{\\text{(1+2+3)*4}}", Correct)]
#[case("\\dfrac{2 \\times 3}{\\frac14}", Correct)]
#[case("**Final Answer:**\n\n```\n1*2*3*4\n```\n\nNot 1+2.", Correct)]
#[case("<think>1+2+3+4</think><ANSWER> $1*2*3*4$ </ANSWER> 5+5", Correct)]
#[case("1+2+3+4 = 10, no.\n1*2*3*4 = 24\nI hope that this helps!", Correct)]
#[case("Step 1: 1+2=3\nStep 2: 3+3=6\nStep 3: 6*4=24", Correct)]
#[case("1. 1+2=3\n2. 3+3=6\n3. 6*4=24", Correct)]
#[case("- 1+2=3, 3+3=6; 6*4=24", Correct)]
#[case("Try 4+3=7. That fails.\nFirst, 1+2=3.\nThen we have 3+3=6, and so 6*4=24.", Correct)]
#[case("1*2*3*4 = 24\n\nThat makes 24!", Correct)]
#[case("1*2*3*4 = 24, which is 100% correct. Each number(s) is used once.", Correct)]
#[case("1*2*3*4 = 24 (a valid solution) (✓)（正确）", Correct)]
#[case("Solution - 1*2*3*4 = 24 — done", Correct)]
#[case("1*2*3*4 = 24<br /><|im_end|>", Correct)]
#[case("---\n• 1 • 2 • 3 • 4\n---\n- Every card is used", Correct)]
#[case("(1 + 2 +\n3)\n× 4", Correct)]
#[case("2*3/(1/4) = 2*3*(4/4)/(1/4) = 24", Correct)]
#[case("(A x 2) x 3 x 4", Correct)]
#[case("<answer>\n1*2*3*4\n+ 7\n</answer>", WrongCards)]
#[case("1*2*3*4\n- 7", WrongCards)]
#[case("100 -\n1*2*3*4", WrongCards)]
#[case("\\boxed{1*2*3*4 \\quad + 1}", WrongCards)]
#[case("1 — 1*2*3*4", WrongCards)]
#[case("<answer>- (1*2*3*4)</answer>", IllegalStep)]
#[case("\\operatorname{sqrt}(1*2*3*4)", Unreadable)]
#[case("sqrt (1*2*3*4)", Unreadable)]
#[case("1*2*3*4 (mod 5)", Unreadable)]
#[case("1*2*3*4 or 1+2+3+4", WrongValue)]
#[case("\\boxed{1*2*3*4} or \\boxed{1+2+3+4}", WrongValue)]
#[case("1+2+3+4 = 1*2*3*4 = 24", WrongValue)]
#[case("1*2*3*4 = 24 = 25", WrongValue)]
#[case("1*2*3*4\n\\boxed{24}", Correct)]
#[case("1+1=2\n1+2=3\n3+3=6\n6*4=24", WrongCards)]
#[case("1*2*3*4\nAnswer: there is no way to make 24", WrongClaim)]
#[case("<answer></answer> 1*2*3*4", Correct)]
#[case("1*2*3*4 +", Unreadable)]
#[case("1*2*3*4 ≈ 24", Correct)]
#[case("1*2*3*4 plus 5", Unreadable)]
#[case("1*2*3*4e0", Unreadable)]
#[case("abs(1*2*3*4)", Unreadable)]
#[case("0,1*2*3*4", Unreadable)]
fn replies_for_1_2_3_4(#[case] reply: &str, #[case] verdict: Verdict) {
    let grade = check(&puzzle("1 2 3 4", "24"), reply);
    assert_eq!(grade.verdict(), verdict, "{grade}");
}

#[rstest]
#[case("5*5-6+4", "uses 5 twice; the hand has one")]
#[case("4*6+7", "uses 7, which is not in the hand")]
#[case("4*6", "does not use 5, 10; every card must be used")]
#[case("4+5+6+10", "makes 25, not 24")]
#[case("4*5+10-6 = 25", "makes 24, not the stated 25")]
#[case("-6+4*5+10", "uses a minus sign to negate; it may only subtract")]
#[case("10/(4+6-10)*5", "uses 10 twice; the hand has one")]
#[case("5/(4+6-10)", "divides by zero")]
#[case("10-6=4\n4*5=21\n21+3=24", "step 2 makes 20, not the stated 21")]
#[case("10-6=4 (left: 4 4 5)\n6*4=24", "step 2 uses 6, which is not in what is left")]
#[case("4^5", "uses a power (** or ^); only + - * / are allowed")]
#[case("4!", "uses a factorial (!); only + - * / are allowed")]
#[case("10 mod 6", "uses a remainder (% or mod); only + - * / are allowed")]
#[case("10//4", "uses floor division (//); only + - * / are allowed")]
#[case("\\sqrt{4}*6", "uses a square root; only + - * / are allowed")]
#[case("(4+5", "has a bracket that is never closed")]
fn messages_for_4_5_6_10(#[case] reply: &str, #[case] message: &str) {
    assert_eq!(check(&puzzle("4 5 6 10", "24"), reply).to_string(), message);
}

#[rstest]
#[case("91 58 7", "33", Rules::COUNTDOWN, "91-58=33", Correct)]
#[case("91 58 100", "133", Rules::COUNTDOWN, "91-58=33,100+33=133", Correct)]
#[case("25 40 2", "2000", Rules::COUNTDOWN, "25*40=1,000\n1,000*2=2,000", Correct)]
#[case("3 8 5 6", "1", Rules::COUNTDOWN, "3-8+6", IllegalStep)]
#[case("3 8 6", "16", Rules::COUNTDOWN, "8/3*6", IllegalStep)]
#[case("3 8 6", "8", Rules::COUNTDOWN, "8", Correct)]
#[case("3 24", "24", Rules::COUNTDOWN, "No solution exists for target: 24", WrongClaim)]
#[case("3 100", "100", Rules::COUNTDOWN, "100 + 3 - 3 = 100", WrongCards)]
#[case("1/2 48", "24", Rules::CLASSIC, "48 * 1/2", Correct)]
#[case("1/2 48", "24", Rules::CLASSIC, "0.5 * 48", Correct)]
#[case("1/2 12", "24", Rules::CLASSIC, "12 / 1/2", WrongCards)]
#[case("-1/2 -48", "24", Rules::CLASSIC, "-\\frac{1}{2} \\times -48", Correct)]
#[case("-3 -8", "24", Rules::CLASSIC, "3 * 8", WrongCards)]
fn other_cards_and_rules(
    #[case] cards: &str,
    #[case] target: &str,
    #[case] rules: Rules,
    #[case] reply: &str,
    #[case] verdict: Verdict,
) {
    let grade = check(&puzzle(cards, target).with_rules(rules), reply);
    assert_eq!(grade.verdict(), verdict, "{grade}");
}

#[rstest]
fn a_target_is_shown_as_it_was_written(
    #[values("10.333333333333334", "-0.001", "2.67", "1/4", "22/7")] target: &str,
) {
    let grade = check(&puzzle("31 3", target), "31 / 3");
    assert_eq!(grade.to_string(), format!("makes 31/3, not {target}"));
}

#[test]
fn negation_can_be_allowed() {
    let lenient = Grader::new().allow_negation(true);
    assert!(lenient.check(&puzzle("4 5 6 10", "24"), "-6+4*5+10").is_correct());
    assert_eq!(
        lenient.check(&puzzle("6 30", "24").with_rules(Rules::COUNTDOWN), "-6+30").verdict(),
        IllegalStep
    );
}

#[rstest]
#[case("I wonder. ".repeat(300_000) + "1*2*3*4", Correct)]
#[case(" ".repeat(5 << 20) + "1*2*3*4", Unreadable)]
#[case(format!("1*2*3*4 {}{}", r"\boxed{".repeat(2), " ".repeat(3 << 20)), Correct)]
#[case(format!("1*2*3*4 {}{}", r"\boxed{".repeat(3), " ".repeat(3 << 20)), Unreadable)]
#[case("(".repeat(150) + "1*2*3*4" + &")".repeat(150), Correct)]
#[case("(".repeat(500_000) + "1*2*3*4" + &")".repeat(500_000), Unreadable)]
#[case("-".repeat(1 << 20) + "1*2", Unreadable)]
#[case("9".repeat(1 << 20) + "*2", Unreadable)]
#[case("9*".repeat(1 << 19) + "9", WrongCards)]
fn long_and_deep_replies(#[case] reply: String, #[case] verdict: Verdict) {
    assert_eq!(check(&puzzle("1 2 3 4", "24"), &reply).verdict(), verdict);
}

/// Writes an expression with full brackets, in a notation that `choose` picks from at every turn.
fn written(expression: &Expr, choose: &mut impl FnMut(usize) -> usize) -> String {
    let card = |card: &make24::Number| match card.to_i64() {
        Some(0..) => card.to_string(),
        _ => format!("({card})"),
    };
    let mut parts: Vec<_> = expression.cards().map(|value| (value.clone(), card(value))).collect();
    for step in expression.steps() {
        let [left, right] = [0, 1].map(|place| {
            let operand = rational(&step.operands()[place]);
            parts.remove(parts.iter().rposition(|(value, _)| value == operand).unwrap()).1
        });
        let signs: &[&str] = match step.op().unwrap() {
            Op::Add => &["+", " + ", "＋"],
            Op::Sub => &["-", " − ", " - "],
            Op::Mul => &["*", " × ", " x ", "·", " \\times ", "\\cdot "],
            _ => &[" / ", " ÷ ", " \\div "],
        };
        let (open, close) =
            [("(", ")"), ("[", "]"), ("{", "}"), ("（", "）"), ("\\left(", "\\right)")][choose(5)];
        let text = match step.op() == Some(Op::Div) && choose(2) == 0 {
            true => format!("\\frac{{({left})}}{{{right}}}"),
            false => format!("{open}{left}{}{right}{close}", signs[choose(signs.len())]),
        };
        parts.push((rational(step.result()).clone(), text));
    }
    let frames = [
        "@",
        "$@$",
        "**@**",
        "`@`",
        "So: \\boxed{@}",
        "1+1\n<answer>@</answer>",
        "Answer: @\n2*2",
        "@ = #",
        "# = @",
    ];
    frames[choose(frames.len())]
        .replace('#', &expression.value().to_string())
        .replace('@', &parts[0].1)
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn whatever_is_solved_is_accepted_in_every_notation(
        cards in vec(card(), 1..=4),
        rules in rules(),
        pick: Index,
        choices in vec(any::<Index>(), 16),
    ) {
        let hand = make24::Hand::new(cards).unwrap();
        let values: Vec<_> = Solver::new().reachable(&hand, rules).unwrap().iter().collect();
        prop_assume!(!values.is_empty());
        let puzzle = Puzzle::new(&hand, pick.get(&values)).unwrap().with_rules(rules);
        let solution = Solver::new().solve(&puzzle).unwrap().unwrap();
        let target = puzzle.target();

        let mut choices = choices.iter();
        let mut replies = vec![solution.to_string(), format!("{solution} = {target}"), format!("{target} = {solution}")];
        replies.push(written(&solution, &mut |count| choices.next().unwrap().index(count)));
        let steps: Vec<String> = solution.steps().iter().map(Step::to_string).collect();
        replies.extend((!steps.is_empty()).then(|| steps.join("\n")));
        let other = Puzzle::new(&hand, target.apply(Op::Add, &1.into()).unwrap()).unwrap().with_rules(rules);
        for reply in replies {
            let grade = check(&puzzle, &reply);
            prop_assert!(grade.is_correct(), "{}: {}", reply, grade);
            prop_assert!(!check(&other, &reply).is_correct(), "{}", reply);
        }
    }
}
