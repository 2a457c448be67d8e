//! Hints and difficulty.

use make24::{Hints, Puzzle, Rules, Solver, Step};
use proptest::collection::vec;
use proptest::prelude::*;
use rstest::rstest;

use crate::common::*;

fn hints(puzzle: &Puzzle, steps: &[&str]) -> Result<Hints, make24::Error> {
    let steps: Vec<Step> = steps.iter().map(|step| step.parse().unwrap()).collect();
    Solver::new().hints(puzzle, &steps)
}

#[rstest]
#[case("3 3 8 8", &[], &["8 / 3 = 8/3"], true, None)]
#[case("3 3 8 8", &["8/3", "3 - 8/3", "8 / 1/3 = 24"], &[], true, None)]
#[case("3 3 8 8", &["3*8", "3+8"], &[], false, Some(1))]
#[case("1 2 3 4", &["1*2", "3+4", "7*2"], &[], false, Some(2))]
#[case("1 1 1 1", &["1+1"], &[], false, None)]
fn positions(
    #[case] cards: &str,
    #[case] steps: &[&str],
    #[case] next: &[&str],
    #[case] solvable: bool,
    #[case] fatal: Option<usize>,
) {
    let hints = hints(&puzzle(cards, "24"), steps).unwrap();
    assert_eq!(hints.next.iter().map(Step::to_string).collect::<Vec<_>>(), next);
    assert_eq!((hints.solvable, hints.fatal_step), (solvable, fatal));
}

#[test]
fn an_impossible_step_is_named() {
    let message = |rules, steps| {
        hints(&puzzle("3 3 8 8", "24").with_rules(rules), steps).unwrap_err().to_string()
    };
    assert_eq!(message(Rules::CLASSIC, &["8*8", "8+3"]), "step 2: there is no 8 among 3 3 64");
    assert_eq!(
        message(Rules::COUNTDOWN, &["3-8"]),
        "step 1: that has 3 - 8 = -5, but every step must make an integer from 1 up"
    );
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn following_the_first_hint_wins(cards in vec(card(), 2..=5), target in 0..25, rules in rules()) {
        let solver = Solver::new();
        let puzzle = Puzzle::new(cards, target).unwrap().with_rules(rules);
        let mut steps = Vec::new();
        let end = loop {
            let hints = solver.hints(&puzzle, &steps).unwrap();
            match hints.next.first() {
                Some(step) => steps.push(step.to_string().parse().unwrap()),
                None => break hints,
            }
        };
        prop_assert_eq!(end.solvable, solver.enumerator().solve(&puzzle).unwrap().is_some());
        prop_assert!(!end.solvable || end.is_won(&puzzle));
    }
}

#[test]
fn famous_hands_rank_as_players_rank_them() {
    let rate = |cards| Solver::new().rate(&puzzle(cards, "24")).unwrap();
    let ratings = ["1 1 4 6", "4 5 6 10", "1 3 4 6"].map(|cards| rate(cards).unwrap());
    assert!(ratings.is_sorted() && ratings[0] < 6.0 && ratings[2] > 60.0, "{ratings:?}");
    assert_eq!(rate("1 1 1 1"), None);
}
