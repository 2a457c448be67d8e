//! Hands too large for the enumerator.

use make24::{Error, Hand, Limit, Method, Number, Op, Puzzle, Rules, Solver, Steps, Use};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use rstest::rstest;

use crate::common::*;

/// The value of a random expression over all the cards.
fn plant(cards: &[Number], choices: &[(Index, Index, Index)]) -> Number {
    let mut values = cards.to_vec();
    for (left, right, op) in &choices[..cards.len() - 1] {
        let left = values.swap_remove(left.index(values.len()));
        let right = values.swap_remove(right.index(values.len()));
        let result = left.apply(*op.get(&[Op::Add, Op::Sub, Op::Mul, Op::Div]), &right);
        values.push(result.unwrap_or(left));
    }
    values.remove(0)
}

fn assert_planted_is_solved(cards: &[Number], choices: &[(Index, Index, Index)]) {
    let puzzle = Puzzle::new(cards, plant(cards, choices)).unwrap();
    assert_solves(&Solver::new().solve(&puzzle).unwrap().expect("a planted solution"), &puzzle);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn planted_puzzles_are_solved(cards in vec(card(), 7..=10), choices in vec(any::<(Index, Index, Index)>(), 9)) {
        assert_planted_is_solved(&cards, &choices);
    }

    #[test]
    fn the_probe_agrees_with_the_full_tables(
        cards in vec(prop_oneof![3 => (-1..4).prop_map(Number::from), 1 => card()], 6..=8),
        rules in rules(),
        picks in vec(any::<Index>(), 8),
    ) {
        let (solver, hand) = (Solver::new(), Hand::new(cards).unwrap());
        let values = solver.reachable(&hand, rules).unwrap();
        let known: Vec<Number> = values.iter().collect();
        // A value's neighbour and its negative are the near misses.
        let hits = picks.iter().filter(|_| !known.is_empty()).map(|pick| pick.get(&known));
        let near = |hit: &Number| [(Op::Add, 0), (Op::Add, 1), (Op::Mul, -1)].map(|(op, by)| hit.apply(op, &by.into()).unwrap());
        for target in hits.flat_map(near).chain([0.into()]) {
            let puzzle = Puzzle::new(&hand, &target).unwrap().with_rules(rules);
            let found = solver.solve(&puzzle).unwrap();
            prop_assert_eq!(found.is_some(), values.contains(&target), "{:?}", puzzle);
            found.inspect(|solution| assert_solves(solution, &puzzle));
        }
    }

    #[test]
    fn many_cards_are_solved(cards in vec(1..=300, 8..=64), target in 1..=10_000, rules in rules()) {
        let puzzle = Puzzle::new(cards, target).unwrap().with_rules(rules);
        assert_solves(&Solver::new().solve(&puzzle).unwrap().unwrap(), &puzzle);
    }
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn planted_puzzles_with_large_targets_are_solved(
        cards in vec((100..100_000i64).prop_map(Number::from), 7..=10),
        choices in vec(any::<(Index, Index, Index)>(), 9),
    ) {
        assert_planted_is_solved(&cards, &choices);
    }
}

#[rstest]
#[case(7, 1_000_003)]
#[case(8, 1_000_003)]
#[case(9, 100_000_007)]
fn primes_miss_their_target(#[case] cards: usize, #[case] target: i64) {
    let report = Solver::new().report(&Puzzle::new(&PRIMES[..cards], target).unwrap());
    assert_eq!((report.answer, report.method), (Ok(None), Method::Probe));
}

#[rstest]
#[case::only_zero_absorbs("1000003 1000003 99991 7919 104729 1299709 15485863", "0")]
#[case::away_from_the_root("1000003 1000003 99991 7919 104729 1299709 15485863 1/7", "1/7")]
#[case::all_ones(&["1"; 64].join(" "), "1000")]
#[case::all_zeros(&["0"; 30].join(" "), "0")]
#[case::a_huge_target(&(101..165).map(|card| card.to_string()).collect::<Vec<_>>().join(" "), "1000000000000000000000007")]
#[case::a_fraction(&(1..=20).map(|card| card.to_string()).collect::<Vec<_>>().join(" "), "355/113")]
fn awkward_hands_are_solved(#[case] cards: &str, #[case] target: &str) {
    let puzzle = puzzle(cards, target);
    assert_solves(&Solver::new().solve(&puzzle).unwrap().unwrap(), &puzzle);
}

#[rstest]
#[case(Rules::CLASSIC)]
#[case(Rules::CLASSIC.with_use(Use::Any).with_steps(Steps::Whole))]
fn failing_with_many_cards_is_unknown(#[case] rules: Rules) {
    let puzzle = Puzzle::new([1; 12], 1000).unwrap().with_rules(rules);
    assert_eq!(Solver::new().solve(&puzzle), Err(Error::Limit(Limit::Cards)));
}

#[test]
fn threads_change_nothing() {
    let [one, five] = [1, 5].map(|threads| Solver::new().threads(threads));
    for target in [100_000_009, 31_415_926, 27_182_818, 123_456_791] {
        let puzzle = Puzzle::new(&PRIMES[..9], target).unwrap();
        assert_eq!(one.solve(&puzzle), five.solve(&puzzle));
    }
    let hand = Hand::new([2, 3, 7, 11, 13, 17, 19]).unwrap();
    let [one, five] = [one, five].map(|solver| solver.reachable(&hand, Rules::CLASSIC).unwrap());
    assert!(one.iter().eq(five.iter()));
}
