//! Roots, factorials and decimals as people and models write them.

use make24::Verdict::{self, *};
use make24::{Grader, Puzzle, check};
use rstest::rstest;

#[rstest]
#[case("4 4 4 4 : 13 four-fours", Correct, &[
    "44/4 + sqrt(4)", "44/4 + √4", "44 ÷ 4 + √(4) = 13", r"$\frac{44}{4} + \sqrt{4}$", r"\boxed{\sqrt4 + 44/4}",
    "sqrt 4 + 44/4", "The answer is 44/4 + sqrt(4) = 13!", "(4! + √4) / (4 - √4)", "(factorial(4) + sqrt(4)) / (4 - sqrt(4))",
    "sqrt(4) = 2\n44 / 4 = 11\n11 + 2 = 13", "4! = 24, √4 = 2, 24 + 2 = 26, √4 = 2, 4 - 2 = 2, 26 / 2 = 13",
    "4! - 44/4", "4!-44/4=13", "13 = 4! - 44/4", "-44/4 + 4!", "13 = -(44/4) + 4!",
])]
#[case("4 4 : 9 four-fours", Correct, &["4 / .(4)", "4/0.(4)", r"4 / .\overline{4}", r"\frac{4}{0.\bar{4}}", r"4/.\dot4", "4 / .4̅"])]
#[case("4 4 : 10 decimals=point", Correct, &["4 / .4", "4/0.4 = 10", "It is 4 / .4."])]
#[case("4 4 : 9 decimals=point", IllegalStep, &["4 / .(4)", r"4 / 0.\overline{4}"])]
#[case("4 4 : 22/5 decimals=point", WrongCards, &["4.4"])]
#[case("4 4 : 44 decimals=point", WrongCards, &["44"])]
#[case("4 4 : 10 tchisla", WrongCards, &["4 / .4"])]
#[case("0 5 2 : 1 four-fours", Correct, &["0.5 * 2", ".5 * 2 + 0", "0.5 * 2 + 0", ".50 * 2"])]
#[case("12 3 : 3/25 ops=+ join decimals=point use=any", Correct, &[".12"])]
#[case("12 3 : 6/5 ops=+ join decimals=point use=any", WrongCards, &["1.2"])]
#[case("1 1 : 2 four-fours", WrongCards, &[".(9) + 1"])]
#[case("1 6 : 1/6 four-fours", Correct, &[".1(6)", r"0.1\overline{6}"])]
#[case("4 5 : 5/11 four-fours", Correct, &[".(45)", ".4̅5̅", r".\dot{4}\dot{5}"])]
#[case("2 8 : 4 tchisla", Correct, &["sqrt(2) * sqrt(8)", "√2√8", r"\sqrt{2}\sqrt{8}", "sqrt(2)sqrt(8) = 4"])]
#[case("2 8 2 : 6 tchisla", Correct, &["(sqrt(2) + sqrt(8)) * sqrt(2)", "√2(√2 + √8)"])]
#[case("8 2 3 : 4 tchisla", Correct, &["8 ^ (2/3)", "8 ** (2 / 3)"])]
#[case("8 2 3 : 4 ops=+/^ unary=negate", IllegalStep, &["8 ^ (2/3)"])]
#[case("9 : 6 tchisla", Correct, &["sqrt(9)!", "Sqrt(9)!", "SQRT(9)!", "(√9)!", r"\sqrt{9}!", "The answer is sqrt(9)!"])]
#[case("4 : 24 tchisla", Correct, &["4!", "The answer is 4!", "24 = 4!", "4! = 24!"])]
#[case("3 : 720 tchisla", Correct, &["(3!)!", "3!!"])]
#[case("9 : 6 tchisla", WrongValue, &["√9!", "sqrt(sqrt(9))"])]
#[case("1 2 : 3 four-fours", IllegalStep, &["1 + sqrt(2)", "sqrt(1 - 2)", "(1/2)!", "1 ^ sqrt(2)", "√√√√√√√2 * 1"])]
#[case("70 : 1 four-fours", IllegalStep, &["70!"])]
#[case("9 : 1 tchisla", IllegalStep, &["9!!!!!"])]
#[case("4 1 : 24 unary=factorial max-step=20", IllegalStep, &["4! * 1"])]
#[case("4 1 : 24 unary=sqrt", Unreadable, &["4! * 1"])]
#[case("4 1 : -4 unary=sqrt", IllegalStep, &["-4 * 1"])]
#[case("8 3 : 2 tchisla", Unreadable, &[r"\sqrt[3]{8}"])]
#[case("4 -4 : 16 ops=* in-order unary=negate", Correct, &["-4 * (-4)"])]
#[case("4 4 4 4 : 73 four-fours", WrongClaim, &["no solution"])]
#[case("1 1 : 73 four-fours", Correct, &["no solution"])]
fn replies_get_their_verdicts(
    #[case] puzzle: Puzzle,
    #[case] verdict: Verdict,
    #[case] replies: &[&str],
) {
    for reply in replies {
        let grade = check(&puzzle, reply);
        assert_eq!(grade.verdict(), verdict, "{reply}: {grade}");
    }
}

#[rstest]
#[case(
    "1 2 : 3 tchisla",
    "1 + sqrt(2)",
    "adds or subtracts unlike roots, as 1 + sqrt(2) does; only multiples of one root have a sum"
)]
#[case("70 : 1 four-fours", "70!", "takes the factorial of other than a whole number up to 69")]
#[case("4 : 24 unary=factorial max-step=20", "4!", "has 4! = 24, but no step may go above 20")]
#[case(
    "4 4 : 1 decimals=point",
    "4 * .25",
    "uses .25, which the hand does not have left, as a card or as joined cards"
)]
#[case("4 : 24 unary=sqrt", "4!", "uses a factorial (!); only + - * /, square roots are allowed")]
fn a_message_names_the_cause(#[case] puzzle: Puzzle, #[case] reply: &str, #[case] message: &str) {
    assert_eq!(check(&puzzle, reply).to_string(), message);
}

#[test]
fn allowing_negation_adds_it_to_any_rules() {
    let grader = Grader::new().allow_negation(true);
    let puzzle = "4 : -2 unary=sqrt".parse().unwrap();
    assert!(grader.check(&puzzle, "-sqrt(4)").is_correct());
    assert_eq!(grader.check(&puzzle, "no solution").verdict(), WrongClaim);
    assert!(check(&puzzle, "no solution").is_correct());
}

#[test]
fn endless_glyphs_get_a_verdict() {
    let puzzle = "9 : 3 four-fours".parse().unwrap();
    let roots = "sqrt(".repeat(1000) + "9" + &")".repeat(1000);
    let marks = "9".to_string() + &"!".repeat(100_000);
    for reply in [roots, marks, "√".repeat(100_000) + "9", format!(".({})", "9".repeat(100_000))]
    {
        assert!(!check(&puzzle, &reply).is_correct());
    }
}
