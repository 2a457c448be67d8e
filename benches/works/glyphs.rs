//! Unary steps and decimals, and the fewest cards.

use std::ops::RangeInclusive;

use make24::{Hand, Puzzle, Rules, Selection};

use super::{Work, solver};

/// Proves the fewest copies of a digit for some targets. They have so many in all.
fn tchisla(name: impl ToString, digit: usize, targets: RangeInclusive<i64>, copies: usize) -> Work {
    Work::new(name, "tuned", move || {
        let digit = Hand::new([digit]).unwrap();
        move || {
            let answers = solver().fewest(&digit, Rules::TCHISLA, targets.clone()).unwrap();
            assert!(answers.iter().all(|answer| answer.is_proved()));
            assert_eq!(answers.iter().map(|answer| answer.at_least).sum::<usize>(), copies);
        }
    })
}

/// Proves the fewest 1s for each integer up to a top.
fn ones(name: &str, rules: &'static str, top: i64) -> Work {
    Work::new(name, "tuned", move || {
        let one = Hand::new([1]).unwrap();
        let rules = rules.parse().unwrap();
        move || {
            let table = solver().fewest_counts(&one, rules, 1..=top).unwrap();
            assert!(table.counts().all(|count| count.is_some()));
        }
    })
}

pub fn works() -> Vec<Work> {
    let mut works = vec![
        Work::new("four_fours_simplest", "tuned", || {
            let hand = Hand::new([4; 4]).unwrap();
            let wanted = Selection::all().integers().min(0).max(100);
            move || {
                let values = solver().values(&hand, Rules::FOUR_FOURS, &wanted).unwrap();
                assert_eq!(
                    values
                        .iter()
                        .flat_map(|value| values.simplest(value.unwrap()).unwrap())
                        .count(),
                    101
                );
            }
        }),
        Work::new("gaps_in_order_with_negation", "tuned", || {
            let hand = Hand::new(1..=9).unwrap();
            let rules = "in-order join ops=+-*/^ unary=negate".parse().unwrap();
            move || assert!(solver().gaps(&hand, rules, 1..=11_111).unwrap().flatten().eq([10_958]))
        }),
        Work::new("proof_with_glyphs_5", "tuned", || {
            let puzzle = Puzzle::new([3, 5, 7, 8, 9], 1_000_000_000_039i64)
                .unwrap()
                .with_rules(Rules::TCHISLA);
            move || assert_eq!(solver().solve(&puzzle), Ok(None))
        }),
        Work::new("year_game_simplest", "tuned", || {
            let hand = Hand::new([2, 0, 2, 7]).unwrap();
            let wanted = Selection::all().integers().min(1).max(100);
            move || {
                let values = solver().values(&hand, Rules::YEAR_GAME, &wanted).unwrap();
                assert!(
                    values.iter().all(|value| values.simplest(value.unwrap()).unwrap().is_some())
                );
            }
        }),
        ones("fewest_ones_to_a_million", "ops=+*", 1_000_000),
        ones("fewest_ones_with_minus", "ops=+-*", 100_000),
        tchisla("tchisla_1172_from_9s", 9, 1172..=1172, 7),
    ];
    for (digit, copies) in
        (1..).zip([17_784, 13_997, 10_713, 10_377, 12_634, 12_443, 13_545, 12_688, 9_754])
    {
        works
            .push(tchisla(format!("tchisla_table_{digit}"), digit, 1..=2000, copies).long_if(true));
    }
    works
}
