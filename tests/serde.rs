//! The feature `serde`.

use make24::{Deck, Expr, Game, Generated, Generator, Number, Puzzle, Rules, Solver, Verdict};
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

#[test]
fn a_saved_game_of_version_1_is_read_back_whole() {
    let saved = json!({
        "version": 1,
        "puzzle": {"cards": ["1", "2", "12", "3"], "target": "3", "rules": "classic join"},
        "moves": [{"op": "join", "places": [0, 1]}, {"op": "/", "places": [1, 0]}],
    });
    let mut game: Game = from_value(saved.clone()).unwrap();
    assert_eq!((to_value(&game).unwrap(), game.to_string()), (saved, "1 3".into()));
    assert!(game.play_text("join 1 3").is_err());
    game.undo();
    assert_eq!(game.play_text("join 12 3").unwrap().result(), &Number::from(123));
}

#[rstest]
#[case(2, json!([]), "version 2")]
#[case(1, json!([{"op": "+", "places": [0, 2]}]), "move 1: no number")]
#[case(1, json!([{"op": "join", "places": [0]}]), "move 1: join is no move on 1 of the places")]
#[case(1, json!([{"op": "._", "places": [0]}]), "move 1: these rules do not allow decimals")]
fn a_faulty_saved_game_is_refused(
    #[case] version: u32,
    #[case] moves: serde_json::Value,
    #[case] cause: &str,
) {
    let saved =
        json!({"version": version, "puzzle": {"cards": [4, 6], "target": 24}, "moves": moves});
    assert!(from_value::<Game>(saved).unwrap_err().to_string().contains(cause));
}
