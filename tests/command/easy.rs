//! Questions that look large and are easy. The limits would stop a search that went the long way.

use rstest::rstest;

use crate::run;

/// `A..B` stands for the cards from A to B.
fn with_cards(arguments: &str) -> String {
    let cards = |word: &str| {
        let (first, last) = word.split_once("..")?;
        let cards = first.parse::<i64>().ok()?..=last.parse().ok()?;
        Some(cards.map(|card| card.to_string()).collect::<Vec<_>>().join(" "))
    };
    let words = arguments.split(' ').map(|word| cards(word).unwrap_or(word.into()));
    words.collect::<Vec<_>>().join(" ")
}

#[rstest]
#[case("values 25 50 75 100 3 6 7 8 9 --rules countdown --min 100 --max 999 --count", "900")]
#[case("values 1..9 --min 24 --max 24", "24")]
#[case("values 1..13 --min 1e30 --count", "0")]
#[case("values 1..20 --ops +* --use any --max 100 --count", "100")]
#[case("values 1..22 --ops +* --use any --max 2 --count", "2")]
#[case("values 1..30 --ops +- --count", "465")]
#[case("values 1..30 --ops +- --steps whole --count", "233")]
#[case("gaps 2..12 --ops +* --max 100 --count", "76")]
#[case("gaps 1..13 --rules countdown --max-step 100", "101")]
#[case("gaps 1..13 --ops +* --max 10 --count", "10")]
#[case("gaps 1..30 --ops +- --rules countdown", "466")]
#[case("gaps 1..30 --ops + --use any", "466")]
#[case("values 1..30 --ops + --use any --max 400 --count", "400")]
#[case("gaps 1..40 --ops * --use any --max 1000", "41")]
#[case("gaps 1..40 --in-order --max 100 --count", "0")]
#[case("gaps 2 4 6 8 10 12 14 16 18 20 22 24 26 --ops +-*", "1")]
#[case("1..13 --rules countdown --ops +-* -t 0", "no solution")]
#[case("1..30 --ops +- -t 2", "no solution")]
#[case("1..30 --ops - -t 2", "no solution")]
#[case("100001..100030 --ops +- -t 2", "no solution")]
#[case("1..30 --ops */ -t 24", "no solution")]
#[case("1..30 --ops */ --use any -t 31", "no solution")]
#[case("1..30 --ops */ --use any -t 0", "no solution")]
#[case("1..30 --ops +*/^ -t 0", "no solution")]
#[case("1..14 --ops -/ --rules countdown -t 24", "no solution")]
#[case("1..24 --ops +-/ --rules countdown -t 301", "no solution")]
#[case("2..40 --ops +* --use any -t 1", "no solution")]
#[case("60..99 --ops +* --use any -t 100", "no solution")]
#[case("values 1..21 --ops */ --count", "43744")]
#[case("1..13 --ops +- --unary negate", "no solution")]
#[case("1..13 --ops + --unary negate", "no solution")]
#[case("1..9 --ops +* --unary sqrt,factorial -t -1", "no solution")]
#[case("1..12 --join -t 123456789101112", "123456789101112 = 123456789101112")]
#[case("1..20 --join --use any -t 123456789101112", "123456789101112 = 123456789101112")]
#[case("1..8 -t 1e9 --nearest", "no solution; the nearest value is 60480, off by 999939520")]
#[case("1..11 -t 1e30 --count", "0")]
#[case("rate 1..9 -t 1e30", "no solution")]
#[case("1..10 --ops +-* -t 1/2 --nearest", "no solution; the nearest value is 0, off by 1/2")]
#[case("1..13 --rules countdown -t -5 --nearest", "no solution; the nearest value is 1, off by 6")]
#[case(
    "census --deck 1,1,1,1,1,1,1,1,1,1,1,1,2 --size 12 -t 108",
    "2 hands, 2 puzzles, 1 solvable (50.0%)"
)]
fn is_answered(#[case] arguments: &str, #[case] first_line: &str) {
    let run = run(&format!("{} --memory-limit 50M", with_cards(arguments)));
    assert_eq!((run.out.lines().next(), run.complaints().as_str()), (Some(first_line), ""));
}

#[test]
fn hints_with_joins_are_moves() {
    let run = run(&with_cards("hint 1..8 --join --memory-limit 50M"));
    assert_eq!((run.code, run.out.lines().last()), (0, Some("join 8 and 7 = 87")));
}

#[rstest]
#[case("7 7 7 7 7 7 7 7 7 7 7 7 7 7 7 7 7 7 7 7 -t 11398895185373150", "descent")]
#[case("1..20 --ops=-", "chain")]
#[case("1..13 --ops * --unary negate -t -6227020800", "peel")]
#[case("1..12 --join -t 123456789101112", "spelling")]
#[case("1..4 --max-step 1000", "walk")]
#[case("1..4 --max-step 24", "retrace")]
#[case("1..6 --max-step 24", "probe")]
#[case("1 1 1 1 --unary factorial", "surds")]
fn compare_names_the_method_that_solved_it(#[case] arguments: &str, #[case] method: &str) {
    let run = run(&format!("compare {} --format json --time-limit 0.5", with_cards(arguments)));
    let first = &run.rows()[0];
    assert_eq!(
        (first["method"].as_str(), first["status"].as_str()),
        (Some(method), Some("solved")),
        "{first}"
    );
}
