//! `generate --split` and `--trivial`.

use rstest::rstest;
use serde_json::{Value, json};

use crate::{pipe, run};

fn puzzles(options: &str) -> Vec<Value> {
    let run = run(&format!("generate {options} --format json"));
    assert_eq!(run.code, 0, "{}", run.err);
    run.rows().iter().map(|row| json!([row["cards"], row["target"]])).collect()
}

#[rstest]
#[case("")]
#[case("--deck 1..100 -t 10..99 --seed 3")]
#[case("--deck -5..9 --size 3 -t -9..9 --in-order --shard 1/2")]
fn the_splits_part_the_puzzles_of_a_seed(#[case] options: &str) {
    let train = puzzles(&format!("{options} --split train --count 300"));
    let test = puzzles(&format!("{options} --split test --count 60"));
    let (of_test, of_train): (Vec<_>, Vec<_>) =
        puzzles(&format!("{options} --count 300")).into_iter().partition(|one| test.contains(one));
    assert!(train.starts_with(&of_train) && test.starts_with(&of_test));
    assert!((15..45).contains(&of_test.len()) && !train.iter().any(|one| test.contains(one)));
}

#[rstest]
#[case("--split test --count 138", "the test split has only 137")]
#[case("--split train --count 5000", "the train split has only 1225")]
#[case("--split test --deck 1..100 --count 5000000", "the test split has about a tenth")]
#[case("--size 1 -t 1..5 --count 1", "apart from the trivial ones, there are only 0")]
fn a_shortage_says_how_many_there_are(#[case] options: &str, #[case] cause: &str) {
    let run = run(&format!("generate {options}"));
    assert!(run.code == 2 && run.out.is_empty() && run.err.contains(cause), "{}", run.err);
}

#[rstest]
#[case("--rules countdown --deck 1..9 -t 1..9")]
#[case("--join --deck 0..9 --size 2 -t 1..99")]
#[case("--join --use any --in-order --deck 0..9 --size 3 -t 1..99")]
#[case("--size 1..2 -t 1..13")]
fn only_the_puzzles_that_their_target_answers_are_skipped(#[case] options: &str) {
    let with_trivial = puzzles(&format!("{options} --trivial --count 60"));
    let echo = |row: &Value| {
        let answer = row["target"].to_string();
        let row = json!({"cards": row["cards"], "target": row["target"], "rules": row["rules"], "answer": answer});
        format!("{row}\n")
    };
    let rows = run(&format!("generate {options} --trivial --count 60 --format json")).rows();
    let echoed = pipe("check --format json", rows.iter().map(echo).collect::<String>()).rows();
    let graded = with_trivial.into_iter().zip(echoed);
    let others: Vec<Value> =
        graded.filter(|(_, echo)| echo["correct"] == false).map(|(puzzle, _)| puzzle).collect();
    assert!(others.len() < 60);
    assert_eq!(puzzles(&format!("{options} --count {}", others.len())), others);
}

#[test]
fn a_test_set_whose_cards_are_in_doubt_excludes_nothing_in_silence() {
    let run = pipe("generate --count 1 --exclude -", "3388\n");
    assert!(run.code == 2 && run.err.contains("put spaces between"), "{}", run.err);
}
