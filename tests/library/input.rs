//! Numbers and hands from text.

use make24::{Hand, Number};
use proptest::prelude::*;
use rstest::rstest;

use crate::common::*;

#[rstest]
#[case("8 3 8 3", "8 3 8 3")]
#[case("8,3,8,3", "8 3 8 3")]
#[case(" [8, 3, 8, 3] ", "8 3 8 3")]
#[case("8;3\t8; 3", "8 3 8 3")]
#[case("['1/2', \"3\"]", "1/2 3")]
#[case("a J q K", "1 11 12 13")]
#[case("0.25 -.5 +6/4 1e3 25e-2 −7 -0", "1/4 -1/2 3/2 1000 1/4 -7 0")]
#[case("-9223372036854775808 18446744073709551616/2", "-9223372036854775808 9223372036854775808")]
fn hands_are_read(#[case] text: &str, #[case] cards: &str) {
    assert_eq!(text.parse::<Hand>().unwrap().to_string(), cards);
}

#[rstest]
#[case("", "no cards")]
#[case("1 1/0", "card 2: '1/0' divides by zero")]
#[case("abc", "'abc' is not a number")]
#[case("nan", "'nan' is not a number")]
#[case("1e999999999", "more than 1000 digits")]
#[case("1e1000", "more than 1000 digits")]
#[case("1,5 2,5 3 4", "reads two ways")]
#[case("1,000,2", "reads two ways")]
#[case(&"1 ".repeat(1000), "at most 64")]
fn bad_hands_name_the_cause(#[case] text: &str, #[case] cause: &str) {
    let message = text.parse::<Hand>().unwrap_err().to_string();
    assert!(message.contains(cause), "{message}");
}

#[test]
fn the_longest_numbers_are_exact() {
    let big = "9".repeat(999) + "8";
    let bigger = "9".repeat(1000);
    let puzzle = puzzle(&format!("{big} {bigger} 24"), "24");
    assert_solves(&make24::solve(puzzle.hand(), 24).unwrap().unwrap(), &puzzle);
    assert_eq!(make24::solvable(puzzle.hand(), 0), Ok(false));
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn what_parses_prints_and_parses_again(text in "[-+0-9./eEK, \\[\\]−é]{0,14}") {
        if let Ok(hand) = text.parse::<Hand>() {
            prop_assert_eq!(hand.to_string().parse(), Ok(hand));
        }
    }

    #[test]
    fn integers_convert_both_ways(integer: i64) {
        prop_assert_eq!(Number::from(integer).to_i64(), Some(integer));
    }
}
