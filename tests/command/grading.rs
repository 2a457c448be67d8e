//! `check` with claims, `--strict` and `--explain`.

use std::process::Command;

use serde_json::json;

use crate::{pipe, run};

#[test]
fn steps_and_the_solution_are_fields() {
    let file = "cards,answer\n4 6 1 1,6/1*4*1\n3 3 8 8,3+3\n";
    let run = pipe("check --explain --format json", file);
    assert_eq!(run.column("solution"), json!(["6 * 4 + 1 - 1", null]));
    assert_eq!(run.column("steps")[1], json!([{"step": "3 + 3 = 6", "label": "fatal"}]));
    assert!(pipe("check --format json", file).rows()[0].get("steps").is_none());
}

#[test]
fn hint_reads_what_explain_prints() {
    for explained in ["3 3 8 8 --explain", "check 3 3 8 8 --explain --answer 8/(3-8/3)"] {
        let lines = run(explained).out.replace(' ', "_");
        let after: String = lines.lines().take(2).map(|line| format!(" --after {line}")).collect();
        assert_eq!(run(&format!("hint 3 3 8 8{after}")).out, "8 / (1/3) = 24\n");
        let mut hint = Command::new(env!("CARGO_BIN_EXE_make24"));
        hint.args(["hint", "3 3 8 8", "--after", &run(explained).out]);
        assert_eq!(hint.output().unwrap().stdout, b"solved\n");
    }
}

#[test]
fn claims_are_counted_and_a_limit_leaves_one_unknown() {
    let file = "1 1 1 1\n3 3 8 8\n3 7 11 13 17 19 23 29 31 37 41 : 100000000003\n";
    let run =
        pipe("check --strict --answer <answer>none</answer> --time-limit 0.1 --format json", file);
    assert_eq!(
        (run.column("verdict"), run.code),
        (json!(["correct", "wrong_claim", "unknown"]), 3)
    );
    assert!(run.err.contains("wrong_claim"), "{}", run.err);
}

#[test]
fn every_hint_can_be_taken() {
    for start in
        ["4 4 2 2 1 -t 3 --rules countdown --after 4-2", "2 2 2 8", "2 2 1 2 -t 6 --after 2*1"]
    {
        for line in run(&format!("hint {start} --in-order")).out.lines() {
            let next = run(&format!("hint {start} --in-order --after {}", line.replace(' ', "_")));
            assert_eq!(next.code, 0, "{start}, {line}: {}", next.err);
        }
    }
}
