//! `solve`, `values` and `compare` on one hand.

use rstest::rstest;
use serde_json::json;

use crate::common::*;
use crate::run;

#[rstest]
#[case("3 3 8 8", "8 / (3 - 8 / 3) = 24\n", 0)]
#[case("solve 8,3,8,3", "8 / (3 - 8 / 3) = 24\n", 0)]
#[case("[8,_3,_8,_3]", "8 / (3 - 8 / 3) = 24\n", 0)]
#[case("1 1 1 1", "no solution\n", 1)]
#[case("24 1 100003 170009", "no solution\n", 1)]
#[case("-3 -1/2 -t -7/2", "(-3) + (-1/2) = -7/2\n", 0)]
#[case("values 1 2", "-1\n1/2\n1\n2\n3\n", 0)]
#[case("values 1 2 --integers --min 0 --max 2", "1\n2\n", 0)]
#[case("values 1 2 --max -1 --expressions", "-1 = 1 - 2\n", 0)]
#[case("values 3 3 8 8 --count", "269\n", 0)]
#[case("--format csv values 1 1", "value\n0\n1\n2\n", 0)]
#[case(
    "3 3 8 8 --format csv",
    "cards,target,status,expression,message\n3 3 8 8,24,solved,8 / (3 - 8 / 3),\n",
    0
)]
fn prints(#[case] arguments: &str, #[case] out: &str, #[case] code: i32) {
    let run = run(arguments);
    assert_eq!((run.out.as_str(), run.code, run.err.as_str()), (out, code, ""));
}

#[rstest]
#[case("", "no cards")]
#[case("1/0 2", "'1/0' divides by zero")]
#[case("1 abc", "card 2: 'abc' is not a number")]
#[case("nan", "'nan' is not a number")]
#[case("1e999999999", "more than 1000 digits")]
#[case(&"1 ".repeat(1000), "at most 64")]
#[case("1,5 2,5 3 4", "reads two ways")]
#[case("1 2 -t x", "'x' is not a number")]
#[case("1 2 --rules chess", "classic, countdown")]
#[case("1 2 --memory-limit lots", "such as 500M")]
#[case("1 2 --time-limit -1", "positive number")]
#[case("values 1 2 --min 3 --max 2", "range is empty")]
#[case("--input no-such-file", "cannot read no-such-file")]
fn bad_input_names_the_cause(#[case] arguments: &str, #[case] cause: &str) {
    let run = run(arguments);
    assert_eq!((run.code, run.out.as_str()), (2, ""));
    assert!(run.err.contains(cause), "{}", run.err);
}

#[test]
fn json_keeps_numbers_exact() {
    assert_eq!(
        run("0.5 K -t 1e30 --format json").rows(),
        [
            json!({"cards": ["1/2", "13"], "target": format!("1{:030}", 0), "status": "unsolvable", "expression": null})
        ]
    );
}

#[test]
fn every_listed_expression_makes_its_value() {
    let rows = run("values 1/2 -3 0 7 --expressions --format json").rows();
    assert!(rows.len() > 50);
    for row in rows {
        assert_solves(
            &row["expression"].as_str().unwrap(),
            &puzzle("1/2 -3 0 7", row["value"].as_str().unwrap()),
        );
    }
}

#[test]
fn compare_reports_both_methods() {
    let run = run("compare 3 7 11 13 17 -t 9973 --format json");
    let row = &run.rows()[0];
    assert_eq!((run.code, &row["method"], &row["agree"]), (1, &json!("walk"), &json!(true)));
    assert!(row["work"].as_u64().unwrap() * 5 < row["enumerator_work"].as_u64().unwrap());
}

#[rstest]
#[case("values 3 7 11 13 17 19 23 29 31 --memory-limit 30M", "", "--memory-limit")]
#[case(
    "3 7 11 13 17 19 23 29 31 37 41 -t 1000000000039 --time-limit 0.05",
    "unknown\n",
    "--time-limit"
)]
#[case("1 2 3 4 5 6 7 8 9 10 11 12 13 14 -t 1000000007 --ops +-*", "unknown\n", "of one core and")]
#[case("1 1 1 1 1 1 1 1 1 1 1 1 --all", "unknown\n", "11 cards")]
fn a_limit_is_named(#[case] arguments: &str, #[case] out: &str, #[case] advice: &str) {
    let run = run(arguments);
    assert_eq!((run.code, run.out.as_str()), (3, out));
    assert!(run.err.contains(advice), "{}", run.err);
}

#[rstest]
fn completions_know_the_commands_and_options(#[values("bash", "zsh", "fish")] shell: &str) {
    let script = run(&format!("completions {shell}"));
    assert!(script.code == 0 && script.out.contains("census") && script.out.contains("max-step"));
}

#[test]
fn an_explained_solution_has_its_tree() {
    let row =
        &run("1 2 -t 6 --join --decimals point --ops + --unary factorial --explain --format json")
            .rows()[0];
    let card = |text: &str| serde_json::json!({"kind": "card", "value": text, "cards": [text]});
    let sum = serde_json::json!({"kind": "binary", "value": "3", "op": "+", "parts": [card("2"), card("1")]});
    assert_eq!(
        row["tree"],
        serde_json::json!({"kind": "unary", "value": "6", "op": "factorial", "parts": [sum]})
    );
}

#[rstest]
#[case("8 2 -t 4")]
#[case("8 2 -t 4 --all --format csv")]
#[case("values 8 2 --expressions")]
#[case("values 8 2 --simplest --format json")]
#[case("fewest 8 2 -t 4 --ops /")]
#[case("generate --deck 2,8 --size 2 -t 4 --count 1")]
#[case("compare 8 2 -t 4")]
#[case("check 8 2 -t 4 --answer 8/2 --explain")]
fn expressions_come_in_latex(#[case] arguments: &str) {
    let run = run(&format!("{arguments} --notation latex"));
    assert!(run.out.contains(r"\frac{8}{2}"), "{}{}", run.out, run.err);
}
