//! Other rules, and the commands beyond `solve`.

use rstest::rstest;
use serde_json::json;

use crate::{Run, pipe, run};

#[rstest]
#[case("2 4 8 10 --count", "11\n", 0)]
#[case("1 2 3 4 --count --distinct formulas", "4\n", 0)]
#[case("1 1 1 1 --count", "0\n", 1)]
#[case("3 3 8 8 --all", "8 / (3 - 8 / 3) = 24\n", 0)]
#[case("3 3 8 8 --steps integer", "no solution\n", 1)]
#[case("3 3 8 8 --use any", "8 * 3 = 24\n", 0)]
#[case("1 3 -t 5/2 --nearest", "no solution; the nearest value is 2, off by 1/2\n3 - 1 = 2\n", 1)]
#[case("check 3 3 8 8 --answer 8/(3-8/3)", "correct: makes 24\n", 0)]
#[case(
    "check 6 30 --answer -6+30",
    "illegal_step: uses a minus sign to negate; it may only subtract\n",
    1
)]
#[case("check 6 30 --answer -6+30 --allow-negation", "correct: makes 24\n", 0)]
#[case("hint 3 3 8 8 --after 8/3", "3 - (8/3) = 1/3\n", 0)]
#[case(
    "hint 2 2 2 8 --in-order --ops +* --after 2+2_(places_1_and_2)",
    "no solution since step 1: 2 + 2 = 4\n",
    1
)]
#[case("hint 2 2 2 --in-order -t 8 --ops +* --after 2+2_(places_2_and_3)", "2 * 4 = 8\n", 0)]
#[case("hint 3 3 3 --in-order -t 6 --ops *-", "3 * 3 = 9 (places 1 and 2)\n", 0)]
#[case("hint 1 2 3 4 --join -t 408 --ops * --after join_1_2", "join 3 and 4 = 34\n", 0)]
#[case("hint 3 3 8 8 --after 8*3", "no solution since step 1: 8 * 3 = 24\n", 1)]
#[case("rate 1 1 1 1", "no solution\n", 1)]
#[case("census", "1820 hands, 1820 puzzles, 1362 solvable (74.8%)\n", 0)]
#[case(
    "census --deck 1..2 --size 2 -t 2..4 --by hand --format csv",
    "cards,puzzles,solvable\n1 1,3,1\n1 2,3,2\n2 2,3,1\n",
    0
)]
#[case("census --deck -1..1 --size 1 -t -2..-1 --by target", "-2: 0 of 3\n-1: 1 of 3\n", 0)]
fn prints(#[case] arguments: &str, #[case] out: &str, #[case] code: i32) {
    let run = run(arguments);
    assert_eq!((run.out.as_str(), run.code, run.err.as_str()), (out, code, ""));
}

#[rstest]
#[case("1 2 --all --count", "cannot be used with")]
#[case("1 2 --all --nearest", "cannot be used with")]
#[case("1 2 --limit 3", "--all")]
#[case("check 1 2", "no answer")]
#[case("census -t 9..1", "the range 9..1 is empty")]
#[case("census --deck countdown --size 25", "larger than the deck")]
#[case("census --deck 1..100 --size 8", "325949656825 hands")]
#[case("generate --count 2000", "only 1362")]
#[case("generate --count 1 --shard 3/2", "such as 0/4")]
fn bad_requests_name_the_cause(#[case] arguments: &str, #[case] cause: &str) {
    let run = run(arguments);
    assert_eq!((run.code, run.out.as_str()), (2, ""));
    assert!(run.err.contains(cause), "{}", run.err);
}

#[test]
fn json_has_the_fields_that_options_add() {
    let all = &run("2 4 8 10 --all --limit 2 --format json").rows()[0];
    assert_eq!((all["solutions"].as_array().unwrap().len(), &all["count"]), (2, &json!(11)));
    let nearest = &run("1 1 1 1 --nearest --format json").rows()[0];
    assert_eq!(
        [&nearest["status"], &nearest["value"], &nearest["distance"]],
        ["unsolvable", "4", "20"]
    );
}

#[test]
fn an_explanation_is_itself_a_correct_answer() {
    let puzzle = "25 50 75 100 3 6 -t 952 --rules countdown";
    let explained = run(&format!("{puzzle} --explain")).out;
    let (steps, _) = explained.trim_end().rsplit_once('\n').unwrap();
    assert!(steps.ends_with("= 952 (left: 952)"), "{explained}");
    for answer in [&explained, steps] {
        let row = json!({"cards": "25 50 75 100 3 6", "target": 952, "answer": answer});
        assert_eq!(
            pipe("check --rules countdown --format json", row.to_string()).column("correct"),
            json!([true])
        );
    }
}

#[rstest]
fn generated_files_are_read_back(#[values("text", "csv", "json")] format: &str) {
    let request = format!("generate --deck -9..9 -t -5..5 --count 50 --format {format}");
    let file = run(&request).out;
    assert_eq!(pipe("--format json", file.clone()).column("status"), json!(vec!["solved"; 50]));
    let graded = pipe("check --format json", file.clone());
    assert_eq!(graded.column("correct"), json!(vec![true; 50]));
    assert!(graded.err.starts_with("50 graded\n  correct"), "{}", graded.err);
    let rated = pipe("rate --format csv", file.clone()).out;
    assert!(rated.lines().next().unwrap().contains("input_difficulty"), "{rated}");
    let others = pipe(&format!("{request} --exclude -"), file.clone()).out;
    assert_eq!(
        others.lines().filter(|line| file.contains(line)).count(),
        usize::from(format != "json")
    );
}

/// These files were stored by a release. Never update them.
#[rstest]
#[case("--deck 1..100 --size 4 -t 10..99 --seed 7 --unsolvable 0.2 --count 25", include_str!("../cases/generated-4.jsonl"))]
#[case("--deck countdown --size 6 -t 100..999 --rules countdown --shard 1/3 --count 10", include_str!("../cases/generated-6.jsonl"))]
#[case("--deck 1..300 --size 30 -t 1..10000 --seed 1 --count 5", include_str!("../cases/generated-30.jsonl"))]
fn a_seed_gives_the_puzzles_of_a_stored_file(#[case] arguments: &str, #[case] file: &str) {
    let generated = run(&format!("generate --trivial {arguments} --format json"));
    let stored = Run { code: 0, out: file.into(), err: String::new() };
    for field in ["cards", "target", "solvable", "difficulty"] {
        assert_eq!(generated.column(field), stored.column(field));
    }
}
