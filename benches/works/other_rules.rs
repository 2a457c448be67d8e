//! Rules that the plain tables serve. The baselines to compare with are those of the classic rules.

use make24::{Hand, Puzzle, Rules};

use super::{PRIMES, Work, four_card_puzzles, solver};

fn rules(text: &str) -> Rules {
    text.parse().unwrap()
}

fn proof(name: &str, cards: usize, target: i64, text: &'static str) -> Work {
    Work::new(name, "tuned", move || {
        let puzzle = Puzzle::new(&PRIMES[..cards], target).unwrap().with_rules(rules(text));
        move || assert_eq!(solver().solve(&puzzle), Ok(None))
    })
}

pub fn works() -> Vec<Work> {
    vec![
        Work::new("1820_hands_without_division", "tuned", || {
            let (solver, rules) = (solver(), rules("ops=+-*"));
            let puzzles: Vec<_> =
                four_card_puzzles().into_iter().map(|puzzle| puzzle.with_rules(rules)).collect();
            move || {
                assert_eq!(
                    puzzles.iter().filter_map(|puzzle| solver.solve(puzzle).unwrap()).count(),
                    1_163
                )
            }
        }),
        Work::new("all_values_in_order_joined", "tuned", || {
            let (solver, hand, rules) =
                (solver(), Hand::new(1..=9).unwrap(), rules("in-order join"));
            move || assert_eq!(solver.report_values(&hand, rules).answer, Ok(3_244_635))
        }),
        proof("proof_with_powers_and_joins_6", 6, 1_234_567_891, "ops=+-*/^ join"),
        proof("proof_with_a_cap_8", 8, 1_000_003, "max-step=1000000000").long_if(true),
    ]
}
