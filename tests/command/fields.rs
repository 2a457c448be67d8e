//! Files that can mean two things: each is read rightly, refused, or read with a remark.

use rstest::rstest;
use serde_json::json;

use crate::{Run, pipe, run};

fn puzzles(run: &Run) -> String {
    let puzzle = |row: &serde_json::Value| {
        let cards: Vec<String> = serde_json::from_value(row["cards"].clone()).unwrap_or_default();
        format!("{} : {}", cards.join(" "), row["target"].as_str().unwrap_or("?"))
    };
    run.rows().iter().map(puzzle).collect::<Vec<_>>().join(" | ")
}

#[rstest]
#[case("--cards-field input --target-field output", r#"{"input": "3,7,50", "output": "71"}"#)]
#[case("--target-field goal", r#"{"numbers": [3, 7, 50], "target": 1, "Goal": 71}"#)]
#[case(
    "--cards-field m.n --target-field m.t",
    r#"{"cards": [1], "m": {"n": [3, 7, 50], "t": 71}}"#
)]
#[case("--cards-field m.n --target-field m.t", "m.n,m.t\n3 7 50,71\n")]
#[case("--cards-field m.n --target-field m.t.0", "m\n\"{\"\"n\"\": [3,7,50], \"\"t\"\": [71]}\"\n")]
#[case("--cards-field p,q,r --target-field values", "Title\nvalues;p;q;r\n71;3;7;50\n")]
#[case("--cards-field 0 --target-field 1", "[[[3, 7, 50], 71]]\n")]
#[case("--input-format json -t 71", "[3, 7, 50]\n")]
#[case("", ",0,1,2,target\n0,3,7,50,71\n")]
#[case("--input-format csv -t 71", ",1,2,3\n0,3,7,50\n")]
#[case("", "Puzzles\n3 7 50 : 71\n")]
#[case("-t 71", ",0,1,2\n0,3,7,50\n")]
#[case("-t 71", ",0\n0,\"[3, 7, 50]\"\n")]
#[case("--target-field 3", ",0,1,2,3\n0,3,7,50,71\n")]
#[case("--input-format csv -t 71", "0,1,2\n3,7,50\n")]
#[case("", "nums,target\n\"[np.int64(3), np.int32(7), np.float64(50.0)]\",np.int64(71)\n")]
#[case("", "3, 7, 50 : 71\n")]
#[case("", "[3, 7, 50]:71 countdown\n")]
#[case("-t 71", "[3. 7. 50.]\n")]
#[case("-t 71", "3. 7. 50.\n")]
#[case("-t 71", "\"3\",\t\"7\",\t\"50\"\n")]
#[case("-t 71", r#"{"cards": [3, 7, 50], "goal": 1, "score": 2}"#)]
#[case("--input-format text -t 71", "3. 7, 50\n")]
#[case("", r#"{"card2": 7, "card3": 50, "card1": 3, "target": 71}"#)]
#[case("-t 71", r#"{"n_1": 3, "n_10": 50, "n_2": 7}"#)]
#[case("-t 71", r#"{"first": 3, "third": 50, "second": 7}"#)]
#[case("", "C,B,A,target\n50,7,3,71\n")]
#[case("-t 71", "x2,n1,c3\n3,7,50\n")]
#[case("-t 71 --cards-field c3,c2,c1", "c1,c2,c3\n50,7,3\n")]
#[case("", r#"{"target": "a text", "m": {"truth": {"numbers": [3, 7, 50], "target": 71}}}"#)]
#[case("", r#"{"target": 71, "m": "{\"nums\": [3, 7, 50]}", "answer": {"nums": [1]}}"#)]
#[case("-t 71 --cards-field m.nums", r#"{"m": {"nums": [3, 7, 50], "target": 1}}"#)]
#[case("", "card1,card2,card3,card4,target\n3,7,50,,71\n")]
#[case("", r#"{"puzzle": {"cards": [3, 7, 50], "target": 71}}"#)]
#[case("--target-last", "3 7 50 71\n")]
#[case("--target-last", "3 7 50, 71\n")]
#[case("--target-last", "a,b,c,d,target\n3,7,50,71,71\n")]
#[case("--target-last", "[[3, 7, 50, 71]]")]
#[case("3 7 50 71 --target-last", "")]
#[case("--rows-field r", "{\n\"n\": 1e3, \"s\": [{}], \"R\": [\"3 7 50 : 71\"], \"t\": null}")]
#[case(
    "--rows-field a.b -t 71",
    r#"{"b": [[1]], "a": {"b": []}} {"a": {"c": {}, "b": [[3, 7, 50]]}}"#
)]
fn a_clear_file_is_read_in_silence(#[case] options: &str, #[case] file: &str) {
    let run = pipe(&format!("{options} --format json"), file);
    assert_eq!((puzzles(&run).as_str(), run.err.as_str(), run.code), ("3 7 50 : 71", "", 0));
}

#[rstest]
#[case("", r#"{"numbers": [3, 7, 50], "goal": 71}"#, "--target-field goal")]
#[case("", "cards,Target value\n3 7 50,71\n", "\"Target value\" holds 71")]
#[case("", r#"{"nums": [3], "a": {"b": {"target": 71}}}"#, "--target-field a.b.target")]
#[case("", "\"1 2 3 4\",10\n", "--input-format text")]
#[case("", "\"1,2,3,4\",10\n", "--input-format text")]
#[case("", "[1, 2, 3, 4]; 10\n", "card 1")]
#[case("", "Puzzles\n3 7 50, 71\n", "--input-format text")]
#[case("", "\"cards\"\n\"1\" \"3 3 8 8\"\n", "--input-format text")]
#[case(
    "check",
    r#"{"cards": [4, 6], "expression": "4*6", "my output": 24}"#,
    "field \"my output\""
)]
#[case("check", r#"{"cards": [4, 6], "answer": {"id": 7, "content": "4*6"}}"#, "is an object")]
#[case("check", "cards,answer\n4 6,\"['4+6', '4*6']\"\n", "as JSON")]
#[case("", "7\t3 3 8 8\n", "--input-format text")]
#[case("", "1: 3 3 8 8\n", "target: '3 3 8 8'")]
#[case("", "\"\",\"V1\",\"V2\"\n\"1\",4,6\n", "--cards-field")]
#[case("--target-field gaol", r#"{"cards": [3], "goal": 3}"#, "no field named 'gaol'")]
#[case("--cards-field hand", "3 3 8 8\n", "no header with a field named 'hand'")]
#[case("--input-format csv", "3,3,8,8\n", "no header")]
#[case("--target-field t", r#"{"cards": [3], "t": 3, "T": 4}"#, "two fields are named 't'")]
#[case(
    "check",
    r#"{"cards": [4, 6], "expression": "4*6", "completion": "4+6"}"#,
    "--answer-field completion"
)]
#[case("check", r#"{"cards": [4, 6], "answer": ["4*6", "4+6"]}"#, "--answer-field answer.0")]
#[case("", r#"{"cards": [4, 6], "score": NaN}"#, "write null")]
#[case(
    "check",
    r#"{"cards": [4, 6], "answer": [{"role": "user", "content": "4*6"}]}"#,
    "assistant"
)]
#[case("check", "cards,answer\n4 6,\"[{'role': 'user', 'content': '4*6'}]\"\n", "as JSON")]
#[case("", r#"{"cards": [4, 6], "Targets": 10}"#, "--target-field Targets")]
#[case("", r#"{"a": {"nums": [1]}, "b": {"c": {"cards": [2]}}}"#, r#""a.nums" and "b.c.cards""#)]
#[case("", r#"{"model": "m", "results": [{"nums": [4, 6]}]}"#, "--rows-field results")]
#[case("--rows-field rows", r#"{"results": [[4, 6]], "rows": 1}"#, "no list of rows")]
#[case("", r#"{"m": {"nums": [4, 6], "target": 24}, "target": 10}"#, "targets 10 and 24")]
#[case("", r#"{"puzzle": {"nums": [4, 6], "goal": 10}}"#, "--target-field puzzle.goal")]
#[case("--rows-field rows", "cards\n4 6\n", "no list of rows")]
#[case("--rows-field rows", r#"{"rows": [[4, 6]], "#, "never closed")]
#[case("--rules-field game", r#"{"cards": [4, 6], "game": "any"}"#, "rules: ")]
#[case("--rules-field game", r#"{"cards": [4, 6]}"#, "no field named 'game'")]
#[case("--target-last", "cards,target\n4 6 24,10\n", "target is 10, but --target-last makes it 24")]
#[case("24 --target-last", "", "needs a card before")]
fn a_doubtful_file_is_refused(#[case] options: &str, #[case] file: &str, #[case] cause: &str) {
    let run = pipe(options, file);
    assert!(run.code == 2 && run.err.contains(cause), "{}", run.err);
}

#[rstest]
#[case("1. 3 3 8 8\n2) 1 1 1 1\n", "3 3 8 8 : 24 | 1 1 1 1 : 24", "--input-format text")]
#[case(",1,2,3\n,4,6,1\n", "1 2 3 : 24 | 4 6 1 : 24", "--input-format csv")]
#[case("0,1,2\n0,1,2\n", "0 1 2 : 24 | 0 1 2 : 24", "--input-format csv")]
#[case("cards,out\n4 6,10\n3 8,11\n", "4 6 : 24 | 3 8 : 24", "[\"out\"] are not read")]
#[case("nums,answer\n3 7 50,71\n", "3 7 50 : 24", "[\"answer\"] are not read")]
#[case("nums,target\n3 7,21\n4 6,\n", "3 7 : 21 | 4 6 : 24", "missing get 24")]
#[case("nums,target\n4 6,\n", "4 6 : 24", "missing get 24")]
#[case(r#"{"cards": [4, 6], "targets": [10]}"#, "4 6 : 24", "[\"targets\"] are not read")]
#[case("Puzzles\n1. 4 6\n", "4 6 : 24", "--input-format text")]
#[case("4878\n3388\n", "4878 : 24 | 3388 : 24", "spaces between cards")]
#[case("0019\n0020\n", "19 : 24 | 20 : 24", "0019 is read as one card")]
#[case("a,b,c\n4,,6\n3,,8\n", "4 6 : 24 | 3 8 : 24", "\"b\" is empty")]
fn a_choice_is_told_once(#[case] file: &str, #[case] read: &str, #[case] remark: &str) {
    let run = pipe("--format json", file);
    assert_eq!((puzzles(&run).as_str(), run.code, run.err.lines().count()), (read, 0, 1));
    assert!(run.err.contains(remark), "{}", run.err);
}

#[rstest]
#[case("", r#""m": {"numbers": [4, 6, 9], "rules": "countdown"}"#)]
#[case("", r#""rules": "Do your best.", "m": {"numbers": [4, 6, 9], "rules": "countdown"}"#)]
#[case("--cards-field m.n", r#""rules": "use=any", "m": {"n": [4, 6, 9], "rules": "classic"}"#)]
#[case(
    "--rules-field m.game",
    r#""rules": "classic", "nums": [4, 6, 9], "m": {"game": "countdown"}"#
)]
fn the_rules_of_a_row_are_found(#[case] options: &str, #[case] fields: &str) {
    let run = pipe(
        &format!("check {options} --format json"),
        format!(r#"{{{fields}, "answer": "4*6"}}"#),
    );
    assert_eq!((run.column("verdict"), run.err.contains("make24:")), (json!(["correct"]), false));
}

#[test]
fn a_target_beside_the_rows_is_not_passed_over_in_silence() {
    let run = pipe("--rows-field rows", r#"{"rows": [[4, 6]], "target": 10}"#);
    assert!(run.code == 0 && run.err.contains("\"target\" stands beside"), "{}", run.err);
}

#[test]
fn what_make24_writes_is_read_without_a_remark() {
    let generated = run("generate --count 5 --format json").out;
    let solved = pipe("--explain --format csv", generated.clone()).out;
    for file in [generated, solved] {
        assert!(!pipe("check", file).err.contains("make24:"));
    }
    assert_eq!(pipe("", "id,cards,goal,target_length\n7,4 6,24,5\n").err, "");
}

#[rstest]
fn an_empty_first_column_is_no_index(#[values("1 1 4", "0 1 5")] hand: &str) {
    let run = pipe("--format json", format!("\t{}\n", hand.replace(' ', "\t")));
    assert_eq!((puzzles(&run), run.err), (format!("{hand} : 24"), String::new()));
}

#[test]
fn a_lone_card_gets_a_hint() {
    let run = run("4878");
    assert!(run.code == 1 && run.err.contains("spaces between cards"), "{}", run.err);
}

#[rstest]
#[case(json!([{"role": "user", "content": "like 1+2"}, {"role": "assistant", "content": "4*6"}]))]
#[case(json!([{"role": "assistant", "content": "4*6"}, {"role": "user", "content": "or 4+6"}]))]
#[case(json!({"role": "assistant", "content": [{"type": "text", "text": "4*6"}]}))]
#[case(json!(json!([{"role": "assistant", "content": "4*6"}, {"role": "user"}]).to_string()))]
#[case(json!([["4*6"]]))]
#[case(json!({"messages": [{"from": "gpt", "value": "4*6"}, {"from": "human", "value": "4+6"}]}))]
#[case(json!([{"role": "model", "parts": [{"text": "Take 4 and 6"}, {"text": "4*6"}]}]))]
#[case(json!([{"role": "assistant", "content": "4*6"}, {"role": "assistant", "content": null}]))]
fn only_the_reply_of_a_chat_is_graded(#[case] chat: serde_json::Value) {
    let row = json!({"nums": [4, 6], "expression": "4 + 6", "chat": chat}).to_string();
    let run = pipe("check --answer-field chat --format json", row);
    assert_eq!(run.column("verdict"), json!(["correct"]));
}

#[rstest]
#[case::files(include_str!("../cases/files.jsonl"))]
#[case::fields(include_str!("../cases/fields.jsonl"))]
fn published_files_are_read_or_refused(#[case] cases: &str) {
    for line in cases.lines() {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let text = |field: &str| case[field].as_str().unwrap();
        let texts = |json: &serde_json::Value| serde_json::from_value::<Vec<String>>(json.clone());
        let options = texts(&case["args"]).unwrap().join(" ").replace('_', "__");
        let run = pipe(&format!("{} {options} --format json", text("command")), text("content"));
        if run.code == 2 && case["may_refuse"] == true {
            assert!(run.err.contains("give --"), "{line}: {}", run.err);
            continue;
        }
        let read = match text("command") {
            "check" => texts(&run.column("verdict")).unwrap().join(" | "),
            _ => puzzles(&run),
        };
        assert_eq!((read, run.code), (texts(&case["expect"]).unwrap().join(" | "), 0), "{line}");
        if let Some(has_remark) = case["remark"].as_bool() {
            assert_eq!(run.err.contains("make24:"), has_remark, "{line}: {}", run.err);
        }
    }
}
