//! The further rules. Most of these works have a twin under the classic rules to compare with.

use make24::{Deck, Hand, Puzzle, Rules, Selection};

use super::{PRIMES, Work, four_card_puzzles, solver};

fn rules(text: &str) -> Rules {
    text.parse().unwrap()
}

fn proof(name: &str, cards: &[i64], target: i64, text: &str) -> Work {
    let puzzle = Puzzle::new(cards, target).unwrap().with_rules(rules(text));
    Work::new(name, "tuned", move || move || assert_eq!(solver().solve(&puzzle), Ok(None)))
}

fn countdown_census(name: &str, text: &str, solvable: u64) -> Work {
    let (deck, rules): (Deck, _) = ("countdown".parse().unwrap(), rules(text));
    let count = move || solver().census(&deck, 6, 100..=999, rules).unwrap().solvable();
    Work::new(name, "tuned", move || move || assert_eq!(count(), solvable))
}

pub fn works() -> Vec<Work> {
    vec![
        Work::new("1820_hands_without_division", "tuned", || {
            let solver = solver();
            let rules = rules("ops=+-*");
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
            let solver = solver();
            let hand = Hand::new(1..=9).unwrap();
            let rules = rules("in-order join");
            move || assert_eq!(solver.report_values(&hand, rules).answer, Ok(3_244_635))
        }),
        Work::new("count_values_with_a_cap_7", "tuned", || {
            let hand = Hand::new(&PRIMES[..7]).unwrap();
            let rules = rules("max-step=1000000");
            move || {
                assert_eq!(
                    solver().values(&hand, rules, &Selection::all()).unwrap().count(),
                    Ok(11_115_369)
                )
            }
        }),
        Work::new("gaps_in_order_joined_with_powers", "tuned", || {
            let hand = Hand::new(1..=9).unwrap();
            let rules = rules("in-order join ops=+-*/^");
            move || {
                assert_eq!(solver().gaps(&hand, rules, 1..=11_111).unwrap().flatten().count(), 7)
            }
        }),
        proof("proof_with_a_cap_9", &PRIMES[..9], 100_000_007, "max-step=1000000000"),
        proof("proof_without_division_9", &PRIMES[..9], 100_000_007, "ops=+-*"),
        proof("proof_in_order_12", &PRIMES, 1_000_000_007, "in-order"),
        proof("proof_with_joins_8", &PRIMES[..8], 1_000_000_000_039, "join"),
        proof("proof_with_powers_7", &[1, 2, 3, 4, 5, 6, 7], 9434, "use=any ops=+-*/^"),
        proof("proof_with_powers_and_joins_6", &PRIMES[..6], 1_234_567_891, "ops=+-*/^ join"),
        countdown_census("countdown_census_with_a_cap", "countdown max-step=1000", 10_815_540),
        countdown_census("countdown_census_without_division", "countdown ops=+-*", 10_369_563),
    ]
}
