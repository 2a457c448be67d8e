//! `gaps`, and the ranges of `values`.

use rstest::rstest;
use serde_json::json;

use crate::{pipe, run};

#[rstest]
#[case("gaps 1 2 3 4 --use any", "29\n")]
#[case("gaps 1 2 3 4 --use any --limit 3", "29\n31\n33\n")]
#[case("gaps 1 2 3 4 --use any --max 28", "")]
#[case("gaps 2 3 --min -2 --max 6", "-2\n0\n2\n3\n4\n")]
#[case("gaps 2 3 --min -2 --max 6 --count", "5\n")]
#[case("gaps 2 3 --max 100 --limit 7 --count", "7\n")]
#[case("gaps 2 3 --max 1e18 --count", "999999999999999997\n")]
#[case("gaps 2 3 --min 9223372036854775807 --limit 2", "9223372036854775807\n")]
#[case("gaps 2 3 --format json", "{\"value\":\"2\"}\n")]
#[case("gaps 2 3 --format csv", "value\n2\n")]
#[case("gaps 1 2 3 4 5 --ops +-*/^ --use any", "178\n")]
#[case("values 1 2 3 4 5 6 7 8 9 --rules countdown --count", "106762\n")]
#[case("values 3 7 11 13 17 19 23 29 --integers --min 1 --max 500 --count", "500\n")]
#[case("values 1 2 3 4 5 6 7 --min 7000", "7560\n")]
#[case(
    "values 101 203 307 409 503 601 --integers --min 9e7 --max 90000100 --count --memory-limit 30M",
    "0\n"
)]
#[case("values 1 2 3 4 5 6 7 --integers --min 0 --max 1e8 --count --memory-limit 100M", "2869\n")]
#[case("gaps 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 --max 100", "")]
#[case("gaps 101 203 307 409 503 601 --min 2e8 --memory-limit 30M", "200000000\n")]
#[case(
    "gaps 5e9 7100000041 9300000077 11700000101 13900000133 17300000171 19100000219 23300000257 29900000311 31700000353 37100000407 --use any --min 12100000041 --max 12100000041",
    ""
)]
fn prints(#[case] arguments: &str, #[case] out: &str) {
    let run = run(arguments);
    assert_eq!((run.out.as_str(), run.code, run.complaints().as_str()), (out, 0, ""));
}

#[rstest]
#[case("gaps 2 3 --count", "--max")]
#[case("gaps 2 3 --min 5 --max 4", "5..4 is empty")]
#[case("gaps 2 3 --max 1/2", "not an integer")]
fn refuses(#[case] arguments: &str, #[case] cause: &str) {
    let run = run(arguments);
    assert!(run.code == 2 && run.err.contains(cause), "{}", run.err);
}

#[test]
fn an_expression_depends_only_on_the_hand_and_the_rules() {
    let list = |more: &str| run(&format!("values 7 4 5 1 2 50 --expressions {more}")).out;
    let integers = list("--integers");
    for selection in
        ["--integers --min 1 --max 1000", "--min 951 --max 951", "--integers --max 9 --threads 1"]
    {
        let some = list(selection);
        assert!(!some.is_empty() && integers.contains(&some), "{selection}");
    }
}

#[test]
fn countless_gaps_are_counted_at_once_and_listed_up_to_the_time_limit() {
    let countless = "gaps 1 2 3 4 --max 9e18 --limit 1000000000000";
    assert_eq!(run(&format!("{countless} --count")).out, "1000000000000\n");
    assert_eq!(run(&format!("{countless} --time-limit 0.001")).code, 3);
}

#[test]
fn a_file_has_a_row_of_gaps_for_each_hand() {
    let run = pipe("gaps --limit 2 --format json", "2 3\n1 1\n");
    assert_eq!(run.column("values"), json!([["2", "3"], ["3", "4"]]));
    assert_eq!(pipe("gaps --max 1e9", "2 3\n").code, 2);
}

#[test]
fn the_first_solutions_come_without_the_rest() {
    let run = run("1 2 3 4 5 6 7 8 9 --all --limit 3");
    assert_eq!(run.out.lines().filter(|line| line.ends_with(" = 24")).count(), 3);
}
