//! Roots, factorials and decimals, and `fewest`.

use rstest::rstest;
use serde_json::json;

use crate::{pipe, run};

#[rstest]
#[case("4 4 4 4 -t 13 --rules four-fours", "44 / 4 + sqrt(4) = 13\n", 0)]
#[case("4 4 -t 10 --decimals point", "4 / .4 = 10\n", 0)]
#[case("4 4 -t 9 --rules four-fours --decimals none", "no solution\n", 1)]
#[case("-3 8 --unary negate,sqrt", "-(8 * (-3)) = 24\n", 0)]
#[case("gaps 4 4 4 4 --rules four-fours --min 0", "113\n", 0)]
#[case("hint 3 4 -t 10 --unary factorial --after 3!", "6 + 4 = 10\n", 0)]
#[case(
    "hint 0 0 0 0 0 0 1 --in-order --join --decimals point --ops + -t 1/10000000",
    "write .0000001 = 1/10000000 (places 1, 2, 3, 4, 5, 6 and 7)\n",
    0
)]
#[case(
    "fewest 1000 2000 3000 5000 --join --ops + -t 11000",
    "11000 = 5000 + 5000 + 1000 (3 cards)\n",
    0
)]
#[case("fewest 4 -t 24 --rules tchisla", "24 = 4! (1 card)\n", 0)]
#[case("fewest 3 -t -1/3 --unary negate --ops /", "-1/3 = -(3 / 3 / 3) (3 cards)\n", 0)]
#[case("fewest 2 -t 200 --ops +", "200: unknown; it takes at least 65 cards\n", 3)]
fn the_options_reach_each_command(#[case] arguments: &str, #[case] out: &str, #[case] code: i32) {
    let run = run(arguments);
    assert_eq!((run.out.as_str(), run.code), (out, code), "{}", run.err);
}

#[rstest]
#[case("4 6 --all --rules tchisla", "distinct solutions are not defined")]
#[case("rate 4 6 --decimals point", "difficulty is not defined")]
#[case("check 4 6 --answer 4*6 --explain --unary sqrt", "the labels of steps are not defined")]
#[case("4 6 --unary cbrt", "one of sqrt, factorial, double-factorial, negate")]
#[case("fewest 4 -t 9..1", "empty")]
#[case("fewest 4 -t 1..2000000", "at most 1000000 targets")]
#[case("fewest x", "card 1")]
fn a_refusal_names_its_cause(#[case] arguments: &str, #[case] cause: &str) {
    let run = run(arguments);
    assert!(run.code == 2 && run.err.contains(cause), "{}", run.err);
}

#[test]
fn fewest_has_its_fields() {
    let row =
        json!({"target": "24", "status": "solved", "count": 1, "expression": "4!", "at_least": 1});
    assert_eq!(run("fewest 4 -t 24..24 --rules tchisla --format json").rows(), [row]);
    let stopped = run(
        "fewest 7 -t 1000000000000000000000000000057 --rules tchisla --memory-limit 30M --format json",
    );
    let row = &stopped.rows()[0];
    assert_eq!((&row["status"], stopped.code), (&json!("unknown"), 3));
    assert!(row["count"].as_u64() > row["at_least"].as_u64());
}

/// A seed fixes the puzzles of every release, though not their expressions.
#[test]
fn a_generated_file_keeps_its_puzzles_and_is_read_back() {
    let file = run(
        "generate --count 6 --rules four-fours -t 1..200 --size 2..3 --unsolvable 0.3 --seed 5 --format json",
    );
    assert_eq!(
        file.column("cards"),
        json!([[7, 8], [3, 13], [3, 7, 13], [8, 13], [7, 12, 12], [3, 3, 3]])
    );
    assert_eq!(file.column("target"), json!([7, 35, 99, 13, 40, 121]));
    let statuses = ["solved", "unsolvable", "solved", "solved", "unsolvable", "solved"];
    assert_eq!(pipe("--format json", file.out).column("status"), json!(statuses));
}

#[test]
fn a_hint_follows_roots_that_only_cancel() {
    let run = run("hint 5 0 2 0 2 --in-order --unary sqrt --ops - -t 5 --after sqrt(2)");
    assert!(run.code == 0 && run.out.contains("sqrt(2)"), "{}", run.err);
}

#[rstest]
#[case("98 96 -t 9506 --rules four-fours", Some(100))]
#[case("2 3 -t 10 --ops ^ --max-digits 7", Some(7))]
#[case("values 4 --rules tchisla", Some(1000))]
#[case("gaps 2 0 --rules year-game", Some(100))]
#[case("fewest 4 -t 24 --rules tchisla", Some(1000))]
#[case("census --size 1 --unary factorial", Some(100))]
#[case("4 --rules tchisla", None)]
#[case("1 1 --unary negate", None)]
fn a_proof_names_the_bound_that_it_rests_on(#[case] arguments: &str, #[case] digits: Option<u32>) {
    let err = run(arguments).err;
    match digits {
        Some(digits) => {
            assert_eq!(err.matches(&format!("--max-digits {digits}.")).count(), 1, "{err}")
        }
        None => assert_eq!(err, ""),
    }
}

#[rstest]
#[case("fewest 2 -t 3 --ops +-*", "3: no solution\n", 1)]
#[case("fewest 2 -t 3..4 --ops +-* --count", "3: no solution\n4: 2 cards\n", 0)]
#[case(
    "fewest 2 -t 3..4 --ops +* --count --format csv",
    "target,status,count,at_least\n3,unsolvable,,\n4,solved,2,2\n",
    0
)]
#[case("0 0 -t 1 --ops ^ --zero-power", "0 ^ 0 = 1\n", 0)]
fn the_digit_games_have_their_options(
    #[case] arguments: &str,
    #[case] out: &str,
    #[case] code: i32,
) {
    let run = run(arguments);
    assert_eq!((run.out.as_str(), run.code), (out, code));
}
