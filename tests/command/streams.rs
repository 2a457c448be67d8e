//! Many hands through a pipe.

use std::io::{BufRead, BufReader, Read, Write};

use make24::{Hand, Puzzle};
use serde_json::json;

use crate::common::*;
use crate::{pipe, start};

fn all_hands() -> String {
    hands(13, 4).iter().map(|hand| format!("{}\n", Hand::new(hand).unwrap())).collect()
}

#[test]
fn every_hand_gets_its_row_in_order() {
    let run = pipe("--format json", all_hands());
    let rows = run.rows();
    let mut solved = 0;
    assert_eq!((run.code, rows.len()), (0, 1820));
    for (row, hand) in rows.iter().zip(hands(13, 4)) {
        if let Some(expression) = row["expression"].as_str() {
            assert_solves(&expression, &Puzzle::new(hand, 24).unwrap());
            solved += 1;
        }
    }
    assert_eq!(solved, 1362);
}

#[test]
fn output_is_the_same_for_any_number_of_threads() {
    let input = all_hands() + "3 7 11 13 17 19 23 29 31 37 41 43\nbad\n1 2 3 4 5 6 7 8 9\n";
    let [one, two, seven] = [1, 2, 7].map(|n| pipe(&format!("--threads {n}"), input.clone()).out);
    assert!(one == two && one == seven);
}

#[test]
fn a_bad_row_does_not_stop_the_rest() {
    let run = pipe("--format json", "1 2 3 4\n\n1 x\n1 1 1 1\n");
    assert_eq!(run.column("status"), json!(["solved", "error", "unsolvable"]));
    assert_eq!((run.code, run.column("line")), (2, json!([null, 3, null])));
    assert!(run.err.contains("line 3: card 2: 'x'"), "{}", run.err);
}

#[test]
fn a_row_that_hits_a_limit_is_unknown() {
    let run = pipe("-t 1000 --all --format json", "1 1 1 1 1 1 1 1 1 1 1 1\n10 100\n");
    assert_eq!((run.code, run.column("status")), (3, json!(["unknown", "solved"])));
}

#[test]
fn values_and_compare_take_files_too() {
    assert_eq!(pipe("values --count", "1 1 1 1\n3 3 8 8\n").out, "1 1 1 1: 11\n3 3 8 8: 269\n");
    assert_eq!(
        pipe("compare --format json", "1 1 1 1\n3 3 8 8\n").column("agree"),
        json!([true, true])
    );
}

#[test]
fn an_answer_comes_while_the_pipe_stays_open() {
    let mut child = start("");
    let mut stdin = child.stdin.take().unwrap();
    let mut stdout = BufReader::new(child.stdout.take().unwrap());
    for (hand, expected) in
        [("x\n", "error"), ("3 3 8 8\r\n\n", "8 / (3 - 8 / 3)"), ("1\n", "no solution")]
    {
        stdin.write_all(hand.as_bytes()).unwrap();
        let mut line = String::new();
        stdout.read_line(&mut line).unwrap();
        assert!(line.contains(expected), "{line}");
    }
    drop(stdin);
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut child = start("values 3 7 11 13 17 19");
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[cfg(unix)]
#[test]
fn an_interrupt_keeps_the_finished_rows() {
    let mut child = start("-t 1000000000039 --threads 1");
    let mut stdin = child.stdin.take().unwrap();
    let mut stdout = BufReader::new(child.stdout.take().unwrap());
    stdin.write_all(b"1 2\n3 7 11 13 17 19 23 29 31 37 41\n").unwrap();
    let mut out = String::new();
    stdout.read_line(&mut out).unwrap();
    let kill = format!("kill -INT {}", child.id());
    assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    stdout.read_to_string(&mut out).unwrap();
    assert_eq!((child.wait().unwrap().code(), out.as_str()), (Some(130), "1 2: no solution\n"));
}
