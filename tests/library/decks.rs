//! The census.

use std::ops::RangeInclusive;

use make24::{Deck, Rules, Solver, Use};
use rstest::rstest;

use crate::common::*;

#[rstest]
#[case("1..13", 4, 1_820, 1_362)]
#[case("cards", 4, 1_820, 1_362)]
#[case("1..10", 4, 715, 566)]
#[case("1..9", 4, 495, 404)]
#[case("1..13", 5, 6_188, 6_104)]
fn known_counts(
    #[case] deck: Deck,
    #[case] size: usize,
    #[case] hands: u64,
    #[case] solvable: u64,
) {
    let census = Solver::new().census(&deck, size, 24..=24, Rules::CLASSIC).unwrap();
    assert_eq!((census.hands(), census.solvable()), (hands, solvable));
}

#[test]
fn countdown() {
    let census = Solver::new()
        .census(&"countdown".parse().unwrap(), 6, 100..=999, Rules::COUNTDOWN)
        .unwrap();
    assert_eq!(
        (census.hands(), census.puzzles(), census.solvable()),
        (13_243, 11_918_700, 10_871_986)
    );
    assert_eq!(census.by_hand().filter(|(_, reached)| *reached == 900).count(), 1_226);
}

#[rstest]
fn a_sweep_agrees_with_the_enumerator(
    #[values("-2..3", "1,1,2,3,7,50,50", "0,2,5,4000000000,9000000000")] deck: Deck,
    #[values(1, 2, 3, 4, 5)] size: usize,
    #[values(-20..=40, 1..=130, 7..=70)] targets: RangeInclusive<i64>,
) {
    let solver = Solver::new();
    for rules in
        all_rules().into_iter().filter(|rules| size < 5 || rules.steps() == make24::Steps::Natural)
    {
        let census = solver.census(&deck, size, targets.clone(), rules).unwrap();
        let mut by_target: Vec<(i64, u64)> = targets.clone().map(|target| (target, 0)).collect();
        for (hand, count) in census.by_hand() {
            let values = solver.enumerator().reachable(&hand, rules).unwrap();
            let reached = by_target
                .iter_mut()
                .filter(|(target, _)| values.binary_search(&(*target).into()).is_ok());
            assert_eq!(
                reached.map(|(_, hands)| *hands += 1).count() as u64,
                count,
                "{hand} {rules:?}"
            );
        }
        assert_eq!(census.by_target().collect::<Vec<_>>(), by_target);
    }
}

#[rstest]
fn the_sweep_over_natural_numbers_agrees_with_the_full_tables(
    #[values(5, 6)] size: usize,
    #[values(1..=130, 40..=300, 3..=20)] targets: RangeInclusive<i64>,
    #[values(Use::All, Use::Any)] uses: Use,
) {
    let solver = Solver::new();
    let rules = Rules::COUNTDOWN.with_use(uses);
    let deck = "1,1,1,1,2,3,7,60,60,149,400".parse().unwrap();
    for (hand, count) in solver.census(&deck, size, targets.clone(), rules).unwrap().by_hand() {
        let values = solver.reachable(&hand, rules).unwrap();
        assert_eq!(
            targets.clone().filter(|target| values.contains(target)).count() as u64,
            count,
            "{hand}"
        );
    }
}

#[test]
fn little_memory_changes_nothing() {
    let count = |solver: Solver| {
        solver.census(&Deck::range(1..=7).unwrap(), 5, 1..=500, Rules::CLASSIC).unwrap().solvable()
    };
    assert_eq!(count(Solver::new().threads(1).memory_limit(3 << 20)), count(Solver::new()));
}
