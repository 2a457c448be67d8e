//! `score`, against counts that are made by hand.

use rstest::rstest;
use serde_json::{Value, json};

use crate::pipe;

const FILE: &str = "\
model,cards,answer
a,4 6,4*6
a,6 4,4+6
a,4 6,6*4
a,1 1 1,No solution.
a,1 1 1,1+1
a,1 1 1,Hm.
b,4 6,4*6
";

fn close(value: &Value, expected: f64) -> bool {
    (value.as_f64().unwrap() - expected).abs() < 1e-4
}

#[test]
fn rows_with_the_same_puzzle_are_its_samples() {
    let run = pipe("score --by model --pass-at 1,2,4 --format json", FILE);
    assert_eq!((run.code, run.err.as_str()), (0, ""));
    assert_eq!(run.column("group"), json!([{"model": "a"}, {"model": "b"}, {}]));
    assert_eq!(
        (run.column("puzzles"), run.column("replies")),
        (json!([2, 1, 2]), json!([6, 1, 7]))
    );
    let [a, b, all] = &run.rows()[..] else { panic!("{}", run.out) };
    assert!(close(&a["accuracy"], 0.5) && close(&all["accuracy"], (0.75 + 1.0 / 3.0) / 2.0));
    assert!(close(&a["pass_at"]["2"], (1.0 + 2.0 / 3.0) / 2.0));
    assert_eq!(b["pass_at"], json!({"1": 1.0, "2": null, "4": null}));
    let verdicts = json!({"correct": 4, "wrong_value": 1, "wrong_cards": 1, "unreadable": 1});
    assert_eq!(all["verdicts"], verdicts);
}

/// Wilson's intervals for 81 of 263 and 0 of 20, from Newcombe, Statistics in Medicine 17 (1998).
#[rstest]
#[case(81, 263, [0.2553, 0.3662])]
#[case(0, 20, [0.0, 0.1611])]
fn copies_of_a_reply_do_not_narrow_the_interval(
    #[case] correct: u32,
    #[case] puzzles: u32,
    #[case] ends: [f64; 2],
    #[values(1, 5)] copies: usize,
) {
    let row = |n| format!("{n} 1,{},{n} {} 1\n", n + 1, if n < correct { '+' } else { '*' });
    let rows: String = (0..puzzles).map(row).collect();
    let run = pipe("score --format json", format!("cards,target,answer\n{}", rows.repeat(copies)));
    let interval = &run.rows()[0]["interval"];
    assert!(close(&interval[0], ends[0]) && close(&interval[1], ends[1]), "{interval}");
}

#[test]
fn the_table_reads_as_text_and_as_csv() {
    let text = "\
size  solvable  puzzles  replies  accuracy    low   high  pass@1  pass@3  solutions  correct  wrong_value  wrong_cards  unreadable
2     true            1        4     75.0%  30.1%  95.4%   75.0%  100.0%          1        3            1            0           0
3     false           1        3     33.3%   6.1%  79.2%   33.3%  100.0%          0        1            0            1           1
all   all             2        7     54.2%  23.0%  82.4%   54.2%  100.0%          1        4            1            1           1
";
    assert_eq!(pipe("score --by size --by solvable --solutions", FILE).out, text);
    let csv = pipe("score --by who --format csv", "who,cards,answer\n=A1,4 6,4+6\n").out;
    assert!(
        csv.starts_with(
            "who,puzzles,replies,accuracy,low,high,pass@1,wrong_value\n'=A1,1,1,0.0,0.0,0.79"
        ),
        "{csv}"
    );
}

#[rstest]
#[case((0..40).map(|n| f64::from(n) / 100.0).collect(), json!([0, "[0.01, 0.02)", "[0.02, 0.05)", "[0.05, 0.1)", "[0.1, 0.2)", "[0.2, 0.5)"]))]
#[case((1990..2020).map(f64::from).collect(), json!(["[1990, 2000)", "[2000, 2010)", "[2010, 2020)"]))]
#[case((10..40).map(|n| f64::from(-n) / 100.0).collect(), json!(["(-0.4, -0.3]", "(-0.3, -0.2]", "(-0.2, -0.1]"]))]
#[case(vec![10.0, 0.7, 2.0, 1e-5], json!([1e-5, 0.7, 2, 10]))]
fn numbers_with_many_values_go_into_bands(#[case] numbers: Vec<f64>, #[case] groups: Value) {
    let rows: Vec<String> = numbers.iter().map(|n| format!("{n},4 6,4*6\n")).collect();
    let score =
        |rows: String| pipe("score --by x -t 24 --format json", format!("x,cards,answer\n{rows}"));
    let run = score(rows.concat());
    let found = run.rows().into_iter().filter_map(|row| row["group"].get("x").cloned());
    assert_eq!(found.collect::<Value>(), groups);
    assert_eq!(run.rows().last().unwrap()["replies"], numbers.len());
    assert_eq!(score(rows.into_iter().rev().collect()).out, run.out);
}

#[test]
fn texts_that_look_like_numbers_stay_apart() {
    let row = |name| format!("{}\n", json!({"nums": [4, 6], "answer": "", "v": name}));
    let run = pipe("score --by v --format json", ["3.1", "3.10", "007"].map(row).concat());
    assert_eq!(run.column("group"), json!([{"v": 3.1}, {"v": "007"}, {"v": "3.10"}, {}]));
}

#[test]
fn a_field_may_hold_several_replies() {
    let chat = json!([{"role": "user", "content": "4*6"}, {"role": "assistant", "content": "4+6"}]);
    let choices = json!([{"index": 0, "message": chat[1]}, {"index": 1, "text": "4*6"}]);
    let rows =
        [json!(["4*6", null, chat]), json!([]), chat, json!("[\"4*6\", \"x\"] or 4+6"), choices];
    let file =
        rows.map(|replies| format!("{}\n", json!({"nums": [4, 6], "out": replies}))).concat();
    let run = pipe("score --answer-field out --format json", file);
    assert_eq!(run.column("verdicts"), json!([{"correct": 2, "wrong_value": 4, "unreadable": 2}]));
}

#[test]
fn faults_are_told_and_the_table_is_printed() {
    let run = pipe("score --format json", "cards,answer\n4 6,4*6\n4 ?,4*6\n");
    assert!(
        run.code == 2 && run.err.contains("1 of 2 rows bad; the first is line 3"),
        "{}",
        run.err
    );
    assert_eq!(run.column("replies"), json!([1]));

    let run = pipe("score --by modle", FILE);
    assert!(
        run.code == 2 && run.err.contains("'modle'") && run.out.contains("54.2%"),
        "{}",
        run.err
    );

    let file = "cards,target,answer\n3 7 11 13 17 19 23 29 31 37 41,100000000003,impossible\n";
    let run = pipe("score --by solvable --time-limit 0.05 --format json", file);
    assert_eq!((run.code, &run.rows()[0]["group"]), (3, &json!({"solvable": null})));
    assert_eq!(run.rows()[0]["verdicts"], json!({"unknown": 1}));
}
