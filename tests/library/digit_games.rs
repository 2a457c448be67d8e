//! The rules that the year game and Tchisla add: a wider bound, the double factorial and `0 ^ 0`.

use make24::{Checkpoint, Expr, Game, Puzzle, Rules, Solver, Step, Task, Verdict, check};
use rstest::rstest;

use crate::common::*;

fn under(cards: &str, target: &str, rules: &str) -> Puzzle {
    puzzle(cards, target).with_rules(rules.parse().unwrap())
}

#[rstest]
#[case("6!! + 2 + 2 + 0", "2 0 2 6", "52", "year-game", true)]
#[case("6 + 0 ^ (2 - 2)", "2 0 2 6", "7", "year-game", true)]
#[case("(3!)! - 3!!", "3 3", "717", "year-game", true)]
#[case("So (2 + 2)!! + 0!! + 6 = 15!", "2 0 2 6", "15", "year-game", true)]
#[case(r"\boxed{\frac{6!!}{2} + 2 \times 0}", "2 0 2 6", "24", "year-game", true)]
#[case("6 / .(2) + 2 * 0", "2 0 2 6", "27", "year-game", false)]
#[case("6!! + 2 + 2 + 0", "2 0 2 6", "52", "four-fours", false)]
#[case("6 + 0 ^ (2 - 2)", "2 0 2 6", "7", "four-fours", false)]
#[case("3!! + 0", "3 0", "720", "four-fours", true)]
#[case("3! + 5!!", "3 5", "21", "unary=double-factorial", false)]
#[case("98! / 96!", "98 96", "9506", "tchisla", true)]
#[case("98! / 96!", "98 96", "9506", "tchisla max-digits=100", false)]
#[case("2 ^ 400 / 2 ^ 399", "2 2 399 400", "2", "ops=/^ max-digits=121", true)]
#[case("2 ^ 400 / 2 ^ 399", "2 2 399 400", "2", "ops=/^ max-digits=120", false)]
fn a_reply_is_graded_and_a_solution_found(
    #[case] reply: &str,
    #[case] cards: &str,
    #[case] target: &str,
    #[case] rules: &str,
    #[case] is_correct: bool,
) {
    let puzzle = under(cards, target, rules);
    let grade = check(&puzzle, reply);
    assert_eq!(grade.verdict() == Verdict::Correct, is_correct, "{grade}");
    if is_correct {
        let solution = Solver::new().solve(&puzzle).unwrap().unwrap();
        assert!(check(&puzzle, &solution.to_string()).is_correct(), "{solution}");
    }
}

#[rstest]
#[case("classic", 69, 120, 6)]
#[case("max-digits=1", 3, 4, 0)]
#[case("max-digits=1000", 449, 807, 9)]
fn one_bound_gives_the_others(
    #[case] rules: &str,
    #[case] single: u32,
    #[case] double: u32,
    #[case] roots: u32,
) {
    let rules: Rules = format!("{rules} unary=sqrt,factorial,double-factorial").parse().unwrap();
    let words = rules.bounds_in_words().unwrap();
    for part in [
        format!("{single} have a factorial"),
        format!("{double} have a double"),
        format!("most {roots} roots"),
    ] {
        assert!(words.contains(&part), "{words}");
    }
}

#[rstest]
#[case("year-game")]
#[case("year-game zero-power=false")]
#[case("tchisla")]
#[case("tchisla max-digits=100")]
#[case("classic ops=+^ max-digits=7 zero-power")]
fn rules_print_as_they_parse(#[case] text: &str) {
    assert_eq!(text.parse::<Rules>().unwrap().to_string(), text);
}

#[test]
fn a_bound_beyond_the_limit_is_refused() {
    for digits in ["0", "1001", "-1", "many", "65636"] {
        assert!(
            Rules::CLASSIC
                .with_option("max-digits", digits)
                .unwrap_err()
                .to_string()
                .contains("1000")
        );
    }
}

#[test]
fn the_double_factorial_is_written_apart_from_a_repeated_one() {
    for (text, value) in [("3!!", 3), ("(3!)!", 720), ("(3!)!!", 48), ("(3!!)!", 6), ("0 ^ 0", 1)] {
        let expression: Expr = text.parse().unwrap();
        assert_eq!((expression.to_string().as_str(), expression.value()), (text, value.into()));
    }
    assert_eq!("6!!".parse::<Step>().unwrap().to_string(), "6!! = 48");
    let mut game = Game::new(under("6", "48", "year-game"));
    game.play_text("6!!").unwrap();
    assert!(game.is_won());
}

#[test]
fn a_proof_under_the_narrower_tchisla_is_none_under_the_wider() {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("narrower-tchisla");
    drop(std::fs::remove_dir_all(&folder));
    let narrow = under("98 96", "9506", "tchisla max-digits=100");
    assert_eq!(Task::Solve(narrow.clone()).to_string(), "solve 96 98 : 9506 tchisla");
    let checkpoint = Checkpoint::open(&folder, Task::Solve(narrow.clone())).unwrap();
    assert_eq!(Solver::new().checkpoint(&checkpoint).solve(&narrow), Ok(None));
    checkpoint.save().unwrap();
    assert!(Checkpoint::open(&folder, Task::Solve(narrow.with_rules(Rules::TCHISLA))).is_err());
}
