//! The feature `serde`.

use make24::{Deck, Expr, Generated, Generator, Number, Puzzle, Rules, Solver, Verdict};
use rstest::rstest;
use serde_json::{from_str, from_value, json, to_value};

#[test]
fn a_puzzle_is_written_exactly_and_read_back() {
    let puzzle: Puzzle = "1/3 9007199254740993 : -2 countdown".parse().unwrap();
    let written =
        json!({"cards": ["1/3", "9007199254740993"], "target": "-2", "rules": "countdown"});
    assert_eq!(to_value(&puzzle).unwrap(), written);
    assert_eq!(from_value::<Puzzle>(written).unwrap(), puzzle);
}

#[test]
fn a_row_of_a_generated_file_is_a_puzzle() {
    let row = include_str!("cases/generated-4.jsonl").lines().next().unwrap();
    assert_eq!(from_str::<Puzzle>(row).unwrap().to_string(), "32 41 64 94 : 51");
}

#[test]
fn answers_are_read_back() {
    let generator = Generator::new(Deck::range(-5..=5).unwrap(), 4).unsolvable(0.5);
    for generated in generator.generate(&Solver::new(), 40).unwrap().map(Result::unwrap) {
        assert_eq!(from_value::<Generated>(to_value(&generated).unwrap()).unwrap(), generated);
    }
    let parts = (Verdict::WrongCards, Rules::CLASSIC, "(1/2) * 3".parse::<Expr>().unwrap());
    assert_eq!(to_value(parts).unwrap(), json!(["wrong_cards", "classic", "(1/2) * 3"]));
}

#[rstest]
#[case(r#"{"cards": [], "target": 1}"#, "no cards")]
#[case(r#"{"cards": ["1/0"], "target": 1}"#, "divides by zero")]
#[case(r#"{"cards": [1], "target": 1, "rules": "chess"}"#, "not 'chess'")]
fn bad_input_names_the_cause(#[case] json: &str, #[case] cause: &str) {
    let message = from_str::<Puzzle>(json).unwrap_err().to_string();
    assert!(message.contains(cause), "{message}");
}

#[test]
fn a_float_is_refused_since_it_may_be_rounded() {
    assert!(
        from_str::<Number>("18446744073709551617")
            .unwrap_err()
            .to_string()
            .contains("a string such as")
    );
}
