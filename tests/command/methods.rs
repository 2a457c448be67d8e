//! The three methods side by side, the tables of the subsets, and the ways to each value.

use rstest::rstest;
use serde_json::json;

use crate::{pipe, run};

#[test]
fn three_methods_count_the_same_values() {
    let row = &run("compare 3 7 11 13 17 --values --format json").rows()[0];
    assert_eq!([&row["enumerator_count"], &row["plain_count"], &row["count"]], [&json!(19_074); 3]);
    assert_eq!(row["agree"], json!(true));
    let work = ["work", "plain_work", "enumerator_work"].map(|name| row[name].as_u64().unwrap());
    assert!(work.is_sorted_by(|a, b| a < b), "{work:?}");
}

#[rstest]
#[case("3 3 8 8", "8 / (3 - 8 / 3) = 24", 0)]
#[case("1 1 1 1", "no solution", 1)]
#[case("3 3 8 8 --values", "269 values", 0)]
fn each_method_has_a_row(#[case] arguments: &str, #[case] answer: &str, #[case] code: i32) {
    let run = run(&format!("compare {arguments}"));
    for (line, name) in run.out.lines().skip(1).zip(["enumeration", "plain DP", "tuned"]) {
        assert!(line.starts_with(name) && line.ends_with(answer), "{}", run.out);
    }
    assert_eq!((run.out.lines().count(), run.code), (5, code));
}

#[test]
fn a_method_that_hits_a_limit_is_unknown() {
    let run = run(
        "compare 3 7 11 13 17 19 23 29 -t 1000003 --time-limit 2 --memory-limit 20M --format json",
    );
    let row = &run.rows()[0];
    assert_eq!(
        [&row["status"], &row["plain_status"], &row["enumerator_status"]],
        ["unsolvable", "unknown", "unknown"]
    );
    assert_eq!((run.code, &row["agree"]), (1, &json!(null)));
}

#[rstest]
#[case("8 3 3", "3: 1\n8: 1\n3 3: 4\n3 8: 6\n3 3 8: 37\n")]
#[case("3 8 --integers --use any --format csv", "cards,count\n3,1\n8,1\n3 8,4\n")]
#[case("5 --format json", "{\"cards\":[\"5\"],\"count\":1}\n")]
fn subsets_come_smallest_first(#[case] arguments: &str, #[case] out: &str) {
    assert_eq!(run(&format!("values --subsets {arguments}")).out, out);
}

#[test]
fn a_file_has_the_subsets_of_each_hand_in_its_row() {
    assert_eq!(pipe("values --subsets", "3 8\n").out, "3 8: 3: 1; 8: 1; 3 8: 6\n");
    let row = &pipe("values --subsets --format json", "3 8\n").rows()[0];
    assert_eq!(
        (&row["subsets"], &row["counts"]),
        (&json!([["3"], ["8"], ["3", "8"]]), &json!([1, 1, 6]))
    );
}

#[rstest]
#[case("--values")]
#[case("-t 21")]
#[case("-t 5")]
#[case("--values --join --use any")]
#[case("--values --in-order --ops +^")]
#[case("--values --rules four-fours --unary none --decimals none")]
fn two_cards_are_one_pair(#[case] question: &str) {
    let row = &run(&format!("compare 3 7 {question} --format json")).rows()[0];
    assert_eq!([&row["enumerator_work"], &row["plain_work"], &row["work"]], [&json!(1); 3]);
}

#[test]
fn only_the_chosen_methods_run() {
    let out = run("compare 3 3 8 8 --methods plain,enumerator").out;
    assert!(!out.contains("tuned") && out.contains("The plain DP was"), "{out}");
    let row = &run("compare 3 3 8 8 --methods tuned --format json").rows()[0];
    assert_eq!((&row["status"], row.get("plain_status")), (&json!("solved"), None));
    assert_eq!(run("compare 1 1 --methods plain").code, 1);
    assert!(run("compare 1 1 --methods quick").err.contains("enumerator, plain, tuned"));
}

#[test]
fn growth_has_a_row_for_each_size_until_a_method_reaches_its_limit() {
    let cards = "3 7 11 13 17 19 23 29 -t 1000003 --methods plain,tuned --memory-limit 12M";
    let rows = run(&format!("compare {cards} --growth --format json")).rows();
    let sizes: Vec<_> = rows.iter().map(|row| row["cards"].as_array().unwrap().len()).collect();
    assert_eq!(sizes, [2, 3, 4, 5, 6, 7, 8]);
    let statuses = ["plain_status", "status"].map(|name| [&rows[5][name], &rows[6][name]]);
    assert_eq!(statuses, [["unknown", "skipped"], ["unsolvable", "unsolvable"]]);

    let out = run("compare 3 7 11 --values --growth").out;
    assert_eq!(out.lines().filter(|line| line.ends_with('#')).count(), 6, "{out}");
}

#[rstest]
#[case("2 2 --ways", "0: 2\n1: 2\n4: 2\n")]
#[case("3 3 8 8 --ways --min 24 --max 24 --simplest", "24 = 8 / (3 - 8 / 3): 4\n")]
#[case("2 2 --ways --min 4 --format json", "{\"value\":\"4\",\"ways\":2}\n")]
#[case("2 2 --ways --max 0 --format csv", "value,ways\n0,2\n")]
fn each_value_has_its_ways(#[case] arguments: &str, #[case] out: &str) {
    assert_eq!(run(&format!("values {arguments}")).out, out);
}

#[test]
fn a_file_has_the_ways_of_each_hand_in_its_row() {
    assert_eq!(pipe("values --ways", "2 2\n").out, "2 2: 0: 2; 1: 2; 4: 2\n");
    assert_eq!(pipe("values --ways --format json", "2 2\n").rows()[0]["ways"], json!([2, 2, 2]));
    assert_eq!(run("values 4 4 --ways --unary negate").code, 2);
}
