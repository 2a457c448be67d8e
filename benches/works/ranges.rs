//! Ranges of targets, gaps and streams.

use std::hint::black_box;

use make24::{Deck, Hand, Rules, Selection, Use};

use super::{PRIMES, Work, solver};

fn count(name: &str, cards: Vec<i64>, selection: Selection, expected: usize) -> Work {
    Work::new(name, "tuned", move || {
        let hand = Hand::new(cards).unwrap();
        move || {
            assert_eq!(
                solver().values(&hand, Rules::CLASSIC, &selection).unwrap().count(),
                Ok(expected)
            )
        }
    })
}

fn first_gap(top: i64, expected: i64) -> Work {
    Work::new(format!("first_gap_{top}"), "tuned", move || {
        let hand = Hand::new(1..=top).unwrap();
        let rules = Rules::CLASSIC.with_use(Use::Any);
        move || {
            assert_eq!(
                solver().gaps(&hand, rules, 1..=i64::MAX).unwrap().next(),
                Some(Ok(expected))
            )
        }
    })
}

pub fn works() -> Vec<Work> {
    let integers = || Selection::all().integers();
    vec![
        count("integers_to_10000_of_8", PRIMES[..8].into(), integers().min(1).max(10_000), 10_000),
        count("integers_of_1_to_9", (1..=9).collect(), integers(), 205_905).long_if(true),
        count("count_values_8", PRIMES[..8].into(), Selection::all(), 350_444_096).long_if(true),
        Work::new("stream_values_7", "tuned", || {
            let hand = Hand::new(&PRIMES[..7]).unwrap();
            move || {
                let values = solver().values(&hand, Rules::CLASSIC, &Selection::all()).unwrap();
                assert_eq!(values.iter().flat_map(black_box).count(), 11_119_740)
            }
        })
        .long_if(true),
        Work::new("gaps_of_a_countdown_hand", "tuned", || {
            let census = solver().census(&"countdown".parse().unwrap(), 6, 0..=0, Rules::COUNTDOWN);
            let hands: Vec<_> =
                census.unwrap().by_hand().step_by(13).map(|(hand, _)| hand).collect();
            let solver = solver();
            move || {
                for hand in &hands {
                    black_box(solver.gaps(hand, Rules::COUNTDOWN, 100..=999).unwrap().count());
                }
            }
        })
        .per(13_243_usize.div_ceil(13)),
        first_gap(8, 7_187),
        first_gap(11, 1_765_186).long_if(true),
        Work::new("census_of_five_to_25", "tuned", || {
            let deck = Deck::range(1..=25).unwrap();
            move || {
                assert_eq!(
                    solver().census(&deck, 5, 1..=25, Rules::CLASSIC).unwrap().solvable(),
                    2_914_011
                )
            }
        })
        .long_if(true),
    ]
}
