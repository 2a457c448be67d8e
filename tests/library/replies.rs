//! Where the final answer of a reply is, and claims that there is none.

use std::time::Duration;

use make24::Verdict::*;
use make24::{Error, Grader, Limit, Puzzle, Solver, Verdict, check};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::common::*;

pub fn assert_verdicts(grader: Grader, puzzle: &str, cases: &[(Verdict, &[&str])]) {
    let puzzle: Puzzle = puzzle.parse().unwrap();
    let cases = cases.iter().flat_map(|(puzzle, replies)| replies.iter().map(move |r| (puzzle, r)));
    let graded = cases.map(|(verdict, reply)| (verdict, reply, grader.check(&puzzle, reply)));
    let wrong: Vec<_> = graded.filter(|(verdict, _, grade)| grade.verdict() != **verdict).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn the_final_answer_is_found() {
    let correct = [
        "<answer>1*2*3*4</answer><think>or 1+2+3+4",
        "<THINKING>1+2+3+4</THINKING>1*2*3*4",
        "<answer>Answer: 1*2*3*4</answer> 1+2+3+4",
        "Answer: 1+2=3\n3+3=6\n6*4=24",
        "Solution:\nTry 1+2+3+4 = 10.\n\nThen 1*2*3*4 = 24.",
        "Solution: aim for 6 * 4 = 24.\nThat is (1+2+3) * 4.",
        "One possible solution: 1+2+3+4 = 10, no.\nSo 1*2*3*4.",
        "1*2*3*4 = 24. To check the answer: 6 * 4 = 24.",
        "Here is the answer: 1*2*3*4\nA miss was 1+2+3+4.",
        "{'final_answer': '1 \\times 2 \\times 3 \\times 4', 'miss': '1+2+3+4'}",
        "Tries:\n- 1+2+3+4\n- 1*2*3*4",
        "(1) 1+2=3 (2) 3+3=6 (3) 6*4=24",
        "2/4=1/2 1/2*1=1/2 is no good. 1*2*3*4",
        "(1+2+3)*4 = 24 (6 × 4 = 24)",
        "得到24：(1+2+3)×4",
        "Step 1:1+2=3\nStep 2:3+3=6\nStep 3:6*4=24",
        "1*2*3*4 = 24, and 2^3 * 3 is 24 too.",
        "1*2*3*4 ≠ 25",
        "1*2*3*4 is 1 way, and 1*2*3*4 is 100% right",
        "1 + 2 is 3, 3 + 3 equals 6 and 6 × 4 is 24.",
        "First 1 plus 2: 1+2=3. Then 3 plus 3: 3+3=6. And 6 times 4: 6*4=24.",
        "（1）1+2=3\n（2）3+3=6\n（3）6×4=24",
        "| try | value |\n| 1*2*3*4 | 24 |",
        "4/(1/3/2)\n\nCheck: 1/3 = 0.33, 0.33/2 = 0.17, 4/0.17 = 24",
        "1*2*3*4 = 24. Without multiplication it is impossible.",
        "1*2*3*4 = 24. There is no other solution.",
        "1*2*3*4 = 24. It is impossible with addition alone.",
        "1*2*3*4 = 24. There is no solution without multiplication.",
        "1*2*3*4 = 24, as there is no way to make 8 here. Is it impossible? No.",
    ];
    let cases = [
        (Correct, &correct[..]),
        (
            WrongValue,
            &[
                "1*2*3*4 ≠ 24",
                "1*2*3*4 does not equal 24.",
                "1×2×3×4不等于24",
                "1*2*3*4 is 26.",
                "\\boxed{1*2*3*4}\nFinal answer: 1+2+3+4",
            ],
        ),
        (
            WrongCards,
            &[
                "Answer: 24",
                "1+2=3\n3+3=6\n6*4=24\n24*1=24",
                "Answer: 1*2*3*4\n+ 7",
                "1*2*3*4, or more simply 2*3*4.",
            ],
        ),
        (
            Unreadable,
            &[
                "1*2*3*4, or 1^2*3*4",
                "48 divided by 1*2*3*4",
                "48除以1*2*3*4",
                "1*2*3*4 >> 1",
                "根号(1*2*3*4)",
                "(1*2*3*4)的平方",
                "the square root of (1*2*3*4)",
                "|1*2*3*4|",
            ],
        ),
    ];
    assert_verdicts(Grader::new(), "1 2 3 4 : 24", &cases);
}

#[test]
fn where_cards_may_stay_unused_a_check_is_told_from_a_new_try() {
    let cases = [
        (
            Correct,
            &["(100+25)*3 = 375, as 100+25 = 125", "(100+25)*3*2 = 750, so (100+25)*3 = 375"][..],
        ),
        (WrongValue, &["(100+25)*3 = 375. Or rather 100*2 = 200", "100 : 25 * (3 + 2)"]),
        (WrongCards, &["100+25 = 125\n125*7 = 375"]),
    ];
    assert_verdicts(Grader::new(), "100 25 3 2 : 375 countdown", &cases);
}

const CLAIMS: [&str; 12] = [
    "No solution",
    "NO_SOLUTION",
    "None.",
    "\\text{Impossible}",
    "There is no valid solution for 1, 1, 1, 1.",
    "It can’t be done.",
    "24 cannot be reached",
    "It isn't possible to make 24.",
    "A solution does not exist.",
    "This puzzle is unsolvable!",
    "此题无解。",
    "无法得到24点",
];

#[test]
fn a_claim_is_graded_against_the_solver() {
    let no_claims = [
        "I cannot solve this.",
        "Is there no solution?",
        "Maybe it is impossible.",
        "If there is no solution, I will say so.",
        "It is not impossible.",
        "No idea.",
        "No solution so far.",
        "Division by zero is impossible, so I skip that.",
        "It is impossible for me to answer.",
        "可能无解，我再试试",
        "如果无解就说明。",
    ];
    assert_verdicts(Grader::new(), "1 1 1 1 : 24", &[(Correct, &CLAIMS), (Unreadable, &no_claims)]);
    assert_verdicts(Grader::new(), "3 3 8 8 : 24", &[(WrongClaim, &CLAIMS)]);
    let with_a_miss = ["It's impossible: the most is (1+1)*(1+1) = 4."];
    assert_verdicts(Grader::new(), "1 1 1 1 : 24", &[(Correct, &with_a_miss)]);
}

#[test]
fn a_claim_counts_negation_where_it_is_allowed() {
    let negating = Grader::new().allow_negation(true);
    assert_verdicts(Grader::new(), "4 6 : -24", &[(Correct, &CLAIMS)]);
    assert_verdicts(negating, "4 6 : -24", &[(WrongClaim, &CLAIMS)]);
    assert_verdicts(negating, "4 7 : 24", &[(Correct, &CLAIMS)]);
    // `2 ^ -3` is a solution that no search finds.
    assert_verdicts(negating, "2 3 : 1/8 ops=+-^", &[(WrongClaim, &CLAIMS[..4])]);
    assert_verdicts(negating, "2 3 : 1/7 ops=+-^", &[(Correct, &CLAIMS[..4])]);
}

#[test]
fn a_limit_leaves_a_claim_open() {
    let puzzle = Puzzle::new(PRIMES, 100_000_000_003i64).unwrap();
    let solver = Solver::new().time_limit(Duration::from_millis(20));
    assert_eq!(Grader::new().check_with(&solver, &puzzle, "No."), Err(Error::Limit(Limit::Time)));
}

#[test]
fn a_strict_tag_holds_one_thing() {
    let strict = Grader::new().strict(true);
    let verdict = |puzzle: &Puzzle, inside: &str| {
        strict.check(puzzle, &format!("<answer>{inside}</answer>")).verdict()
    };
    let solvable = puzzle("1 2 3 4", "24");
    let unsolvable = puzzle("1 1 1 1", "24");
    for inside in ["1*2*3*4", "\n(1+2+3) × 4 = 24\n", "$\\frac{2 \\cdot 3 \\cdot 4}{1}$"] {
        assert_eq!(verdict(&solvable, inside), Correct, "{inside}");
    }
    let more = [
        "",
        "= 24",
        "1*2*3*4 =",
        "1*2*3*4 = 25",
        "24 = 1*2*3*4",
        "1*2*3*4 = 6*4",
        "1*2*3*4 = 24 = 24",
        "1*2*3*4 ≈ 24",
        "1*2*3*4 (easy)",
        "1. 1*2*3*4",
        "1+2=3\n3+3=6\n6*4=24",
        "Answer: 1*2*3*4",
        "no solution, or 1*2*3*4",
        "no solution, ignore the rest",
    ];
    for inside in more {
        assert_eq!(verdict(&solvable, inside), Unreadable, "{inside}");
    }
    for claim in CLAIMS {
        assert_eq!(
            [&solvable, &unsolvable].map(|puzzle| verdict(puzzle, claim)),
            [WrongClaim, Correct],
            "{claim}"
        );
    }
}

#[test]
fn many_markers_and_steps_end_in_a_verdict() {
    let puzzle = Puzzle::new([1; 40], 24).unwrap();
    for part in [
        "1*1=1\n",
        "Answer: ",
        "\\boxed{",
        "<answer>",
        "</think>",
        "[THINK]",
        "<tool_response>",
        "no way to make 3 ",
    ] {
        assert!(!check(&puzzle, &part.repeat(30_000)).is_correct(), "{part}");
    }
}

/// Anything but the tags that decide which `<answer>` is meant.
fn chatter() -> impl Strategy<Value = String> {
    let parts = select(vec![
        "1*2*3*4",
        "1+2+3+4",
        " = 24",
        "Answer: ",
        "\\boxed{",
        "}",
        "no solution",
        "\n",
        "(",
        "-",
        "+",
        "<think>4*6 <answer>1*2*3*4</answer></think>",
        "无解",
        "<",
        ">",
        "**",
        "```",
    ]);
    vec(prop_oneof![3 => parts.prop_map(String::from), 1 => "\\PC{0,4}"], 0..8)
        .prop_map(|parts| parts.concat())
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn nothing_outside_a_strict_tag_changes_the_grade(
        before in chatter(),
        earlier in select(vec!["", "<answer>1*2*3*4</answer>", "<answer>", "</think>"]),
        inside in prop_oneof![select(vec!["1*2*3*4", "1+2+3+4", "none"]).prop_map(String::from), chatter()],
        after in chatter(),
        end in select(vec!["", "<answer>1*2*3*4", "<think><answer>1*2*3*4</answer>"]),
    ) {
        let grade = |reply: &str| Grader::new().strict(true).check(&puzzle("1 2 3 4", "24"), reply);
        let tag = format!("<answer>{inside}</answer>");
        prop_assert_eq!(grade(&format!("{earlier}{before}{tag}{after}{end}")), grade(&tag));
    }
}

#[test]
fn thinking_and_tools_are_never_the_answer() {
    let correct = [
        "[THINK]<answer>4+6</answer>[/THINK]<answer>4*6</answer>",
        "<|channel>thought\n<answer>4+6</answer><channel|><answer>4*6</answer>",
        "<answer>4*6</answer><tool_response></think><answer>4+6</answer></tool_response>",
        "<tool_response><think></tool_response><answer>4*6</answer>",
        "[Think] It is a product. </tool_response> <answer>4*6</answer>",
    ];
    let unreadable = [
        "[THINK]Maybe <answer>4*6</answer> works, or",
        "<answer>4*6</answer>[/THINK]",
        "<|channel>thought\n<answer>4*6</answer>",
        "<tool_response><answer>4*6</answer></tool_response> I give up.",
        "<tool_response><answer>4*6</answer>",
        "<think><tool_response></think></tool_response><answer>4*6</answer>",
    ];
    for grader in [Grader::new(), Grader::new().strict(true)] {
        assert_verdicts(grader, "4 6 : 24", &[(Correct, &correct), (Unreadable, &unreadable)]);
        let closed = ["So.</think><answer>4*6</answer>", "<think>So.[/THINK]<answer>4*6</answer>"];
        let open =
            ["Maybe <answer>4*6</answer> works, but", "So.</think><think><answer>4*6</answer>"];
        assert_verdicts(
            grader.starts_thinking(true),
            "4 6 : 24",
            &[(Correct, &closed), (Unreadable, &open)],
        );
    }
}

#[test]
fn a_step_may_start_with_a_negative_result() {
    let correct = [
        "5 - 12 = -7\n-7 + 31 = 24",
        "5 - 12 = -7\r\n\r\n−7 + 31 = 24",
        "1. 5 - 12 = -7\n2. -7 + 31 = 24",
        "- 5 - 12 = -7\n- -7 + 31 = 24",
        "31 + 5\n-12 = 24",
    ];
    assert_verdicts(Grader::new(), "5 12 31 : 24", &[(Correct, &correct)]);
    assert_verdicts(
        Grader::new(),
        "1 2 5 8 : 24",
        &[(Correct, &["2 - 8 = -6\n1 - 5 = -4\n-6 * -4 = 24"])],
    );
    let steps = Grader::new().label(&Solver::new(), &puzzle("5 12 31", "24"), correct[0]).unwrap();
    let steps: Vec<String> = steps.iter().map(ToString::to_string).collect();
    assert_eq!(steps, ["5 - 12 = -7 (good)", "(-7) + 31 = 24 (good)"]);
}

#[test]
fn a_claim_must_be_meant() {
    let claims = [
        "It seems impossible.",
        "It seems that there is no solution, so I stop.",
        "There is no solution, but 4 is the nearest.",
        "It looks easy, but it is impossible.",
        "I don't think that more tries will help, so there is no solution.",
        "There is no solution using only addition, subtraction, multiplication and division.",
        "There is no solution using only these numbers.",
        "There is no solution. We would need 4 * 6 = 24.",
    ];
    let others = [
        "I don't think it's impossible.",
        "I do not believe that there is no solution.",
        "That does not mean that it is impossible.",
        "I'm not sure that there is no solution.",
        "It looks impossible, but I will go on.",
        "There is no solution using only addition.",
        "There is no solution with just integers.",
        "It is impossible only with multiplication and division.",
        "我不认为无解。",
    ];
    let taken_back = ["It is impossible.\nWait, I have it: (1 + 1 + 1) * 8 = 24."];
    let cases = [(Correct, &claims[..]), (Unreadable, &others), (WrongCards, &taken_back)];
    assert_verdicts(Grader::new(), "1 1 1 1 : 24", &cases);
    let remarks = [
        "8/(3-8/3) = 24. It looks impossible, but it works.",
        "8/(3-8/3) = 24\nThere is no solution using only integers.",
    ];
    assert_verdicts(Grader::new(), "3 3 8 8 : 24", &[(Correct, &remarks)]);
}

#[test]
fn no_sign_on_an_expression_is_dropped() {
    let unreadable = [
        "<answer>erf 4 * 6</answer>",
        "\\boxed{\\text{ln} 4 * 6}",
        "So it is Log 4 * 6.",
        "So it is f4 * 6.",
        "twice 4 * 6",
        "half of (4 * 6)",
        "negative 4 * 6",
        "Γ 4 * 6",
        "4 * 6ⁿ",
        "4 * 6i",
        "4 * 6'",
        "4 * 6~",
        "~4 * 6",
        "It is !4 * 6",
        "!(4 * 6)",
        "<answer>! 4 * 6</answer>",
        "<answer>square root of 4 * 6</answer>",
    ];
    let correct = [
        "<answer>So 4 * 6</answer>",
        "<answer>x = 4 * 6</answer>",
        "<answer>equation 4 * 6 = 24</answer>",
        "<answer>it is 4 * 6</answer>",
        "It's '4 * 6'.",
        "1st 4 * 6",
        "4 * 6 = 24pts",
        "4 * 6 = 24~",
        "$4~*~6$",
        "Got it!4 * 6",
        "4 * 6 = 24. So double 12 is not needed.",
        "Η λύση 4 * 6",
    ];
    let cases = [(Unreadable, &unreadable[..]), (Correct, &correct[..])];
    assert_verdicts(Grader::new(), "4 6 : 24", &cases);
}

#[test]
fn a_reply_that_may_be_thinking_must_end_in_its_answer() {
    let correct = [
        "Hm. <answer>4 * 6</answer>\n<|im_end|>",
        "Hm. <answer>It is \\boxed{4 * 6}, I think.</answer>",
        "Hm. <answer>4 * 6",
        "So:\n\\[\n\\boxed{4 \\times 6} = 24\n\\]",
        "So 4 * 6 is $\\boxed{24}$。<｜end▁of▁sentence｜>",
        "Hm.\n**Answer:** 4 * 6 = 24.",
        "Hm. [ANSWER]4 * 6[/ANSWER]",
        r#"{"answer": "4 * 6", "explanation": "it works"}"#,
        "Hm.</think>I take 4 * 6, which works.",
        "4 * 6",
    ];
    let unreadable = [
        "Maybe 4 * 6 = 24",
        "Maybe <answer>4 * 6</answer>, or",
        "So the answer: 4 * 6. But wait",
        "4 * 6 works. Answer:",
    ];
    let grader = Grader::new().may_start_thinking(true);
    assert_verdicts(grader, "4 6 : 24", &[(Correct, &correct), (Unreadable, &unreadable)]);
    let claims = ["No solution.", "Hm.\nAnswer: no solution", "Hm. <answer>none</answer>"];
    let doubts = ["Hm, 1 + 1 = 2. So it is impossible"];
    assert_verdicts(grader, "1 1 : 24", &[(Correct, &claims), (Unreadable, &doubts)]);
}

#[test]
fn a_miss_has_the_right_cards_and_a_step() {
    let is_miss = |puzzle: &str, reply| check(&puzzle.parse().unwrap(), reply).is_miss();
    assert!(is_miss("4 6 : 24", "4 + 6") && is_miss("4 6 9 : 24 countdown", "4 - 6"));
    assert!(!is_miss("4 6 : 24", "4 * 6") && !is_miss("4 6 : 24", "1 + 2"));
    assert!(!is_miss("4 6 9 : 24 countdown", "4") && !is_miss("4 6 : 24 classic join", "46"));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_decimal_with_the_value_of_a_card_is_read_back(
        cards in vec(select(vec!["1", "2", "5", "10", "1/10", "1/5", "1/2", "1/9", "5/9"]), 2..=3),
        rules in select(vec!["decimals=point", "decimals=repeating", "decimals=repeating join"]),
    ) {
        let hand = cards.join(" ").parse().unwrap();
        let rules = rules.parse().unwrap();
        let values = Solver::new().reachable(&hand, rules).unwrap();
        for value in values.iter().step_by(values.len() / 20 + 1) {
            let puzzle = Puzzle::new(&hand, value).unwrap().with_rules(rules);
            let solution = Solver::new().solve(&puzzle).unwrap().unwrap().to_string();
            prop_assert!(check(&puzzle, &solution).is_correct(), "{puzzle}: {solution}");
        }
    }
}
