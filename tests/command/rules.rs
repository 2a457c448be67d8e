//! The options for rules, and files that carry their own.

use rstest::rstest;
use serde_json::json;

use crate::{pipe, run};

#[rstest]
#[case("3 8 --ops +-", "no solution\n", 1)]
#[case("3 8 --ops -×", "8 * 3 = 24\n", 0)]
#[case("5 2 1 --ops -^", "5 ^ 2 - 1 = 24\n", 0)]
#[case("9 9 9 --ops ** -t 1", "no solution\n", 1)]
#[case("6 8 2 --max-step 23", "no solution\n", 1)]
#[case("1 2 2 --join --in-order", "12 * 2 = 24\n", 0)]
#[case("K Q -t K --faces 10 --use any", "10 = 10\n", 0)]
#[case(
    "9 1 2 4 -t 1 --in-order --join --ops +- --explain",
    "12 - 4 = 8 (left: 9 8)\n9 - 8 = 1 (left: 1)\n9 - (12 - 4) = 1\n",
    0
)]
#[case("1 2 3 4 5 6 7 8 9 -t 100 --in-order --join --ops + --count", "0\n", 1)]
#[case("values 5 6 --faces 10 --min K", "11\n30\n", 0)]
#[case("census --deck 5,5 --size 2 -t K --faces 10 --by target", "10: 1 of 1\n", 0)]
#[case("1 3 2 6 -t 10 --in-order", "1 - 3 + 2 * 6 = 10\n", 0)]
#[case("3 1 8 --in-order --use any --explain", "3 * 8 = 24 (left: 24)\n3 * 8 = 24\n", 0)]
#[case("values 1 2 --join --ops +", "3\n12\n21\n", 0)]
#[case("hint K Q 4 --faces 10 --ops + --after K+Q=20", "20 + 4 = 24\n", 0)]
#[case(
    "census --deck 1..2 --size 2 -t 1 --in-order --ops - --by hand",
    "1 1: 0 of 1\n1 2: 0 of 1\n2 1: 1 of 1\n2 2: 0 of 1\n",
    0
)]
fn prints(#[case] arguments: &str, #[case] out: &str, #[case] code: i32) {
    let run = run(arguments);
    assert_eq!((run.out.as_str(), run.code, run.complaints().as_str()), (out, code, ""));
}

#[rstest]
#[case("1 2 --ops=", "no operators")]
#[case("1 2 --ops +%", "'%' is not one of the operators")]
#[case("1 2 --max-step 0", "at least 1")]
#[case("1 2 --max-step -5", "at least 1")]
#[case("1 2 --max-step 2.5", "must be an integer")]
#[case("1 2 --max-step inf", "must be an integer")]
#[case("generate --count 1 --size 6 --max-step 20", "beyond the largest step")]
#[case("generate --count 1 --deck 1..100 --ops +- -t 401..999", "no value above 400")]
#[case("generate --count 1 --size 6 --deck 1..9 -t 531442", "no value above 531441")]
#[case("generate --count 1 --size 6 --deck 1..9 --steps whole -t 600000", "above 531441")]
#[case("1 2 --faces 11", "one of rank, 10")]
#[case("1e600 1e600 --join", "joined, the cards have 1202 digits")]
#[case("hint 1 2 3 --in-order --after 1+3", "step 1: keep the order")]
#[case("hint 9 9 --ops ^ --after 9^999", "more than 100 digits")]
#[case("census --deck 1..999999,1..999999", "more than 1000000 cards")]
#[case("generate --count 1 --size 4..3", "4..3 is empty")]
#[case("generate --count 1 --solutions 0..1", "must start from 1")]
fn bad_input_names_the_cause(#[case] arguments: &str, #[case] cause: &str) {
    let run = run(arguments);
    assert_eq!((run.code, run.out.as_str()), (2, ""));
    assert!(run.err.contains(cause), "{}", run.err);
}

#[test]
fn a_target_out_of_reach_still_gives_unsolvable_puzzles() {
    let run = run("generate --deck 1..5 --ops +- --unsolvable 0.9 --count 2 --format json");
    assert_eq!((run.code, run.rows().len()), (0, 2));
}

#[test]
fn all_three_methods_obey_the_rules() {
    let row = &run("compare 1 2 3 4 --values --in-order --join --ops +-^ --format json").rows()[0];
    assert_eq!((&row["agree"], &row["count"]), (&json!(true), &row["enumerator_count"]));
}

#[rstest]
fn a_generated_file_carries_its_rules(#[values("text", "csv", "json")] format: &str) {
    let options = "--deck 1..9 --size 3..4 -t 10..99 --join --in-order --ops +-^ --unsolvable 0.5";
    let file = run(&format!("generate {options} --count 40 --format {format}")).out;
    let solved = pipe("--format json", file.clone());
    assert_eq!(solved.column("status"), json!(["unsolvable", "solved"].repeat(20)));
    assert_eq!(solved.column("rules"), json!(vec!["classic ops=+-^ in-order join"; 40]));
    assert_eq!(
        pipe("check --format json", file).column("correct"),
        json!([false, true].repeat(20))
    );
}

#[rstest]
#[case("", "classic ops=+-", "unsolvable", "")]
#[case("--ops +-", "", "unsolvable", "")]
#[case("--ops +-", "classic", "solved", "a row's own rules, such as 'classic', are used")]
#[case("", "use each card once", "solved", "holds no rules that make24 knows")]
#[case("", "target=24", "solved", "holds no rules that make24 knows")]
#[case("", "classic ops=+- inorder", "error", "not 'inorder'")]
#[case("", "classic --ops +-", "error", "line 2: rules: ")]
#[case("", "classic ops = +-", "error", "line 2: rules: ")]
#[case("", "classic opz=+-", "error", "line 2: rules: ")]
fn a_row_has_its_own_rules(
    #[case] options: &str,
    #[case] field: &str,
    #[case] status: &str,
    #[case] remark: &str,
) {
    let run = pipe(
        &format!("{options} --format json"),
        format!("cards,Rules\n3 8,{field}\n4 6,{field}\n"),
    );
    assert_eq!(run.column("status"), json!([status, status]));
    assert!(
        run.err.contains(remark) && run.err.lines().count() == usize::from(!remark.is_empty()),
        "{}",
        run.err
    );
}

#[test]
fn a_rows_faces_hold_for_its_cards() {
    let row = json!({"cards": ["K", "Q", 4], "rules": "faces=10", "answer": "K+Q+4"});
    assert_eq!(pipe("check --format json", row.to_string()).column("correct"), json!([true]));
}

#[test]
fn every_known_game_of_the_manual_is_won() {
    let rows = include_str!("../../docs/rules.md").lines();
    let commands: Vec<&str> =
        rows.filter_map(|row| row.split_once("| `make24 ")?.1.strip_suffix("` |")).collect();
    assert!(commands.len() >= 6);
    for command in commands {
        assert_eq!(run(&command.replace('\'', "")).code, 0, "{command}");
    }
}
