//! The three methods side by side, and the tables of the subsets.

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
