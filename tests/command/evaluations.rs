//! `check` and `score` give no verdict and no figure that rests on a guess.

use rstest::rstest;
use serde_json::{Value, json};

use crate::{pipe, run};

const THINKING: &str = "Okay, 4 + 6 is too small. 4 * 6 = 24. But wait, let me";
const FINISHED: &str = "Okay, 4 * 6 works.</think><answer>4 * 6</answer>";

/// Each row gets the cards 4 and 6.
fn file(rows: Value) -> String {
    let line = |row: &Value| {
        let mut row = row.clone();
        row["nums"] = json!([4, 6]);
        format!("{row}\n")
    };
    rows.as_array().unwrap().iter().map(line).collect()
}

fn accuracy(options: &str, file: &str) -> f64 {
    let run = pipe(&format!("score {options} --format json"), file);
    assert_eq!(run.code, 0, "{}", run.err);
    run.rows().last().unwrap()["accuracy"].as_f64().unwrap()
}

#[rstest]
#[case("--rules countdown --deck countdown --size 6 -t 100..999")]
#[case("--use any --size 5")]
#[case("--steps integer --use any --faces 10 --deck cards")]
fn a_file_carries_its_rules(#[case] options: &str, #[values("text", "csv", "json")] format: &str) {
    let generated = run(&format!("generate {options} --count 30 --format {format}"));
    assert_eq!(accuracy("", &generated.out), 1.0);
}

#[rstest]
#[case("--rules countdown", "4 6 9\n3 8 5\n")]
#[case("--rules countdown", "cards,rules\n4 6 9,\n")]
#[case("--rules countdown 4 6 9", "")]
#[case("", "4 6 9 : 24 countdown\n4 6 : 24\n")]
#[case("--rules-field game", "cards,game\n4 6,classic\n4 6 9,countdown\n")]
#[case("", r#"{"truth": {"nums": [4, 6, 9], "rules": "countdown"}}"#)]
fn solutions_carry_their_rules(
    #[case] options: &str,
    #[case] hands: &str,
    #[values("csv", "json")] format: &str,
) {
    assert_eq!(accuracy("", &pipe(&format!("{options} --format {format}"), hands).out), 1.0);
}

#[rstest]
#[case("", json!([{"answer": THINKING, "finish_reason": "length"}]), 0.0)]
#[case("", json!([{"answer": THINKING, "finish_reason": "stop"}]), 1.0)]
#[case("", json!([{"answer": "So <answer>4*6</answer>, or", "stop_reason": "max_tokens"}]), 0.0)]
#[case("", json!([{"answer": format!("{FINISHED} Or 4 + 6"), "finish_reason": "length"}]), 1.0)]
#[case("", json!([{"answer": "Hm.</think> Try 4 * 6", "finish_reason": "length"}]), 0.0)]
#[case("", json!([{"answer": THINKING, "meta_info": {"finish_reason": {"type": "length"}}}]), 0.0)]
#[case("", json!([{"answer": [THINKING, FINISHED], "finish_reasons": ["length", "stop"]}]), 0.5)]
#[case("", json!([{"answer": [{"text": THINKING, "finish_reason": "length"}, {"text": "4*6"}]}]), 0.5)]
#[case(
    "--answer-field r.choices.0.message.content",
    json!([{"r": {"choices": [{"message": {"content": THINKING}, "finish_reason": "length"}]}}]),
    0.0
)]
#[case("", json!([{"prompt": "Make 24.\n<think>\n", "answer": THINKING}]), 0.0)]
#[case("", json!([{"answer": FINISHED}, {"answer": THINKING, "finish_reason": "length"}]), 0.5)]
#[case("", json!([{"answer": FINISHED}, {"answer": null}]), 0.5)]
#[case("", json!([{"arguments": {"a": {"arg_0": "Go.<think>"}}, "answer": THINKING}]), 0.0)]
#[case("", json!([{"answer": THINKING, "response.finish_reason": "abort"}]), 0.0)]
#[case("", json!([{"answer": THINKING, "incomplete_details": {"reason": "max_output_tokens"}}]), 0.0)]
#[case("--starts-thinking", json!([{"answer": [{"role": "assistant", "content": THINKING, "reasoning": ""}]}]), 0.0)]
#[case("--starts-thinking --answer-field content", json!([{"content": "4*6", "reasoning": "Hm."}]), 1.0)]
#[case("", json!([{"answer": FINISHED, "model": "a"}, {"answer": "4*6", "model": "b"}]), 1.0)]
#[case("--starts-thinking", json!([{"answer": FINISHED}, {"answer": THINKING}]), 0.5)]
#[case("--starts-thinking=false", json!([{"answer": FINISHED}, {"answer": THINKING}]), 1.0)]
#[case("--starts-thinking", json!([{"answer": "4*6", "reasoning_content": "Hm."}]), 1.0)]
#[case("--starts-thinking", json!([{"answer": "4*6", "reasoning_content": null}]), 0.0)]
#[case(
    "--starts-thinking",
    json!([{"answer": [{"role": "assistant", "content": "4*6", "reasoning_content": "Hm."}]}]),
    1.0
)]
fn a_reply_that_was_cut_off_is_not_credited(
    #[case] options: &str,
    #[case] rows: Value,
    #[case] expected: f64,
) {
    assert_eq!(accuracy(options, &file(rows)), expected);
}

#[test]
fn a_stray_end_of_thinking_shows_nothing() {
    let plain = file(json!([{"answer": "4*6"}])).repeat(20);
    assert_eq!(accuracy("", &(file(json!([{"answer": FINISHED}])) + &plain)), 1.0);
}

#[rstest]
#[case(json!({"answer": THINKING}), 30)]
#[case(json!({"answer": "<answer>4*6</answer>\nUser: Next", "finish_reason": "length"}), 3)]
fn many_replies_that_may_be_thinking_need_an_option(#[case] row: Value, #[case] count: usize) {
    let closed = if row["finish_reason"].is_null() {
        file(json!([{"answer": FINISHED}]))
    } else {
        String::new()
    };
    let rows = closed + &file(json!([row])).repeat(count);
    let run = pipe("score", rows.clone());
    assert!(run.code == 2 && run.err.contains("--starts-thinking=false"), "{}", run.err);
    assert_eq!(accuracy("--starts-thinking=false", &rows), 1.0);
}

#[test]
fn check_obeys_the_reason_too() {
    let rows = format!("cards,answer,finish_reason\n4 6,\"{THINKING}\",length\n4 6,4*6,\n");
    let run = pipe("check --format json", rows);
    assert_eq!(run.column("verdict"), json!(["unreadable", "correct"]));
}

#[rstest]
#[case("", json!([{"answer": THINKING}, {"answer": FINISHED}]), "--starts-thinking")]
#[case("", json!([{"answer": FINISHED}, {"answer": THINKING}]), "line 2 may be thinking")]
#[case("", json!([{"answer": "4*6", "response": "4+6"}]), "--answer-field response")]
#[case("", json!([{"answer": "4*6", "response": null}]), "--answer-field response")]
#[case("", json!([{"answer": "4*6", "model_outputs": ["Hm."]}]), "--answer-field model_outputs")]
#[case("", json!([{"answer": "4*6", "samples": ["Hm.", "4+6"]}]), "--answer-field samples")]
#[case("", json!([{"answer": "4*6", "result": "So <answer>4+6</answer>"}]), "--answer-field result")]
#[case("", json!([{"answer": "4*6", "cot_response": "Hm."}]), "--answer-field cot_response")]
#[case("", json!([{"answer": "4*6", "log": {"n": 1, "said": "4+6"}}]), "--answer-field log.said")]
#[case("", json!([{"answer": "4*6", "target_num": 10}]), "--target-field target_num")]
#[case("", json!([{"answer": "4*6", "info": "{'target': 10}"}]), "info.target")]
#[case("--answer-field r", json!([{"r": "4*6", "answer": "5/2"}]), "--target-field answer")]
#[case("", json!([{"expression": "4*6", "gpt": "4+6"}]), "--answer-field gpt")]
#[case("", json!([{"expression": "4*6", "solution": "4+6"}]), "--answer-field solution")]
#[case("--answer-field r", json!([{"r": "4*6", "answer": 10}]), "--target-field answer")]
#[case("--answer-field r", json!([{"r": "4*6", "answer": [10]}]), "--target-field answer")]
#[case("", json!([{"answer": "4*6", "result": "10"}]), "--target-field result")]
#[case("", json!([{"answer": "4*6", "label": 10}]), "--target-field label")]
#[case("", json!([{"answer": "4*6", "targets": [10]}]), "--target-field targets")]
#[case("", json!([{"answer": "4*6", "a": {"b": {"c": {"target": 10}}}}]), "a.b.c.target")]
#[case("", json!([{"answer": "4*6"}, {"answer": "4*6", "target": 10}]), "line 1 has none")]
#[case("", json!([{"answer": "4*6", "target": 10}, {"answer": "4*6"}]), "line 2 has none")]
fn a_file_in_doubt_gets_no_figure(#[case] options: &str, #[case] rows: Value, #[case] cure: &str) {
    let rows = file(rows);
    let score = pipe(&format!("score {options}"), rows.clone());
    assert!(score.code == 2 && score.out.is_empty() && score.err.contains(cure), "{}", score.err);
    let check = pipe(&format!("check {options}"), rows);
    assert!(
        check.code == 2 && check.err.contains(cure) && !check.err.contains('%'),
        "{}",
        check.err
    );
}

#[rstest]
#[case("", "cards,target,answer\n4 6,,4*6\n", "the target is empty")]
#[case("", "cards,answer\n3388,8/(3-8/3)\n", "put spaces between")]
#[case("", "a,b,c,answer\n4,,6,4*6\n", "\"b\" is empty")]
#[case("", "cards,answer\n4 6 10,4+6\n", "--target-last")]
#[case("", "cards,ziel,answer\n4 6,10,4+6\n", "--target-field ziel")]
#[case("--rows-field r", r#"{"r": [{"nums": [4, 6], "answer": "4*6"}], "target": 10}"#, "-t 10")]
#[case(
    "--rows-field r",
    r#"{"rules": "countdown", "r": [{"nums": [4, 6], "answer": "4*6"}]}"#,
    "--rules 'countdown'"
)]
fn what_solve_remarks_on_is_an_error(
    #[case] options: &str,
    #[case] rows: &str,
    #[case] cure: &str,
) {
    for command in ["check", "score"] {
        let run = pipe(&format!("{command} {options}"), rows);
        assert!(run.code == 2 && run.err.contains(cure), "{}", run.err);
    }
}

#[rstest]
#[case("", json!({"label": 1, "result": true, "score": 0.5, "epoch": 3, "usage": {"total": 9}}))]
#[case("", json!({"solution": "6*4", "reference_answer": "6*4", "expression": "6*4"}))]
#[case("", json!({"reasoning": "Try 4+6.", "note": "see 1 + 2", "model": "gpt-4 (2024-05)"}))]
#[case("", json!({"response_format": "text", "generator": "a-1", "attempt": 2, "response_id": "x"}))]
#[case("", json!({"messages": [{"role": "user", "content": "Is it 4+6?"}], "result": 24}))]
#[case("", json!({"error_message": null, "has_answer": "yes", "puzzle_name": "4-6"}))]
#[case("", json!({"token_usage": {"total": 30}, "solutions": 4, "correct": 3, "label": -1}))]
#[case("", json!({"extra_info": {"expression": "6*4", "index": 3}}))]
#[case("", json!({"verdict": "wrong_value", "value": 10}))]
#[case("--answer-field answer", json!({"response": "4+6"}))]
#[case("-t 24", json!({"label": 10, "target": null}))]
fn other_fields_raise_no_doubt(#[case] options: &str, #[case] mut row: Value) {
    row["answer"] = json!("4*6");
    assert_eq!(accuracy(options, &file(json!([row]))), 1.0);
}

#[test]
fn a_miss_that_makes_the_last_card_is_only_a_miss() {
    assert_eq!(accuracy("", "cards,answer\n1 2 3 6,1*2*3\n4 6,4*6\n"), 0.5);
}

#[test]
fn the_answer_that_is_given_is_graded_and_not_the_solution_of_the_file() {
    let generated = run("generate --count 2 --format json").out;
    let run = pipe("check --answer impossible --format json", generated);
    assert_eq!(run.column("verdict"), json!(["wrong_claim", "wrong_claim"]));
}
