//! The plain `fork` against the enumerator, and each tuned path against the plain `fork`.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use make24::{Deck, Error, Hand, Limit, Method, Number, Puzzle, Rules, Solver, Values};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use rstest::rstest;

use crate::common::*;

fn plain_values(hand: &Hand, rules: Rules) -> Values {
    unhurried().plain().reachable(hand, rules).unwrap()
}

/// Zero, some of the values, and the near misses beside them.
fn targets(values: &Values, picks: &[Index]) -> Vec<Number> {
    let all: Vec<Number> = values.iter().collect();
    let hits = picks.iter().filter(|_| !all.is_empty()).map(|pick| pick.get(&all));
    hits.flat_map(|hit| [hit.clone(), hit + Number::from(1), -hit]).chain([0.into()]).collect()
}

fn assert_search_agrees(cards: Vec<Number>, rules: Rules, picks: &[Index], method: Method) {
    let hand = Hand::new(cards).unwrap();
    let values = plain_values(&hand, rules);
    for target in targets(&values, picks) {
        let puzzle = Puzzle::new(&hand, &target).unwrap().with_rules(rules);
        let report = Solver::new().report(&puzzle);
        let found = report.answer.unwrap();
        assert_eq!(found.is_some(), values.contains(&target), "{puzzle:?}");
        match found {
            Some(solution) => assert_solves(&solution, &puzzle),
            None if rules.steps().allows(&target) => assert_eq!(report.method, method),
            None => {}
        }
    }
}

/// Mostly small, so that the tables of seven stay quick to fill.
fn small_card() -> impl Strategy<Value = Number> {
    prop_oneof![3 => (-1..5).prop_map(Number::from), 1 => card()]
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn the_plain_fork_agrees_with_the_enumerator(cards in vec(card(), 1..=5), rules in rules(), pick: Index) {
        let solver = Solver::new();
        let hand = Hand::new(cards).unwrap();
        let values = plain_values(&hand, rules);
        prop_assert_eq!(values.iter().collect::<Vec<_>>(), solver.enumerator().reachable(&hand, rules).unwrap());
        for target in targets(&values, &[pick]) {
            let puzzle = Puzzle::new(&hand, &target).unwrap().with_rules(rules);
            let cards_used = solver.enumerator().solve(&puzzle).unwrap().map(|found| found.cards().count());
            for found in [solver.plain().solve(&puzzle).unwrap(), values.expression(&target)] {
                prop_assert_eq!(found.as_ref().map(|found| found.cards().count()), cards_used);
                found.inspect(|solution| assert_solves(solution, &puzzle));
            }
        }
    }

    #[test]
    fn four_cards_agree(cards in vec(card(), 4), rules in rules(), picks in vec(any::<Index>(), 10)) {
        assert_search_agrees(cards, rules, &picks, Method::Walk);
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_walk_agrees(cards in vec(card(), 5..=6), rules in rules(), picks in vec(any::<Index>(), 10)) {
        assert_search_agrees(cards, rules, &picks, Method::Walk);
    }

    #[test]
    fn the_probe_agrees(cards in vec(small_card(), 7), rules in rules(), picks in vec(any::<Index>(), 6)) {
        assert_search_agrees(cards, rules, &picks, Method::Probe);
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn slabs_agree(cards in prop_oneof![vec(card(), 6), vec(small_card(), 7)], rules in rules()) {
        // A huge card among seven would take longer than all the other cases together.
        prop_assume!(cards.len() < 7 || cards.iter().all(|card| *card < Number::from(100)));
        let hand = Hand::new(cards).unwrap();
        let tuned = Solver::new().reachable(&hand, rules).unwrap();
        let plain = plain_values(&hand, rules);
        prop_assert!(tuned.iter().eq(&plain));
        for (tuned, plain) in tuned.tables().zip(plain.tables()) {
            prop_assert!(tuned.unwrap().iter().rev().eq(plain.unwrap().iter().rev()));
        }
    }

    #[test]
    fn a_census_agrees(
        deck in prop_oneof![vec(1..30i64, 7), vec(-3..9i64, 7)],
        size in 2..=6usize,
        (low, width) in (-20..60i64, prop_oneof![0..2i64, 50..300i64]),
        rules in prop_oneof![rules(), Just(Rules::COUNTDOWN)],
    ) {
        let deck: Deck = deck.iter().map(i64::to_string).collect::<Vec<_>>().join(",").parse().unwrap();
        for (hand, count) in Solver::new().census(&deck, size, low..=low + width, rules).unwrap().by_hand() {
            let values = plain_values(&hand, rules);
            prop_assert_eq!((low..=low + width).filter(|target| values.contains(target)).count() as u64, count);
        }
    }
}

#[test]
fn values_that_share_a_float_stay_apart() {
    let hand: Hand = "1e400 1e30 2 3 7".parse().unwrap();
    let values = plain_values(&hand, Rules::CLASSIC);
    assert!(values.iter().eq(make24::reachable(&hand).unwrap()));
}

#[rstest]
#[case(Solver::new().time_limit(Duration::from_millis(20)), Limit::Time)]
#[case(Solver::new().memory_limit(8 << 20), Limit::Memory)]
#[case(Solver::new().cancel_on(Arc::new(true.into())), Limit::Cancelled)]
fn the_plain_fork_honours_limits(#[case] solver: Solver, #[case] limit: Limit) {
    let puzzle = Puzzle::new(&PRIMES[..9], 100_000_007).unwrap();
    assert_eq!(solver.plain().solve(&puzzle), Err(Error::Limit(limit)));
    assert_eq!(
        solver.plain().reachable(puzzle.hand(), Rules::CLASSIC).unwrap_err(),
        Error::Limit(limit)
    );
}

#[test]
fn too_many_subsets_are_refused_at_once() {
    let puzzle = Puzzle::new(1..=64, 24).unwrap();
    assert_eq!(Solver::new().plain().solve(&puzzle), Err(Error::Limit(Limit::Memory)));
}

#[test]
fn little_memory_drops_repeats_early() {
    let hand = Hand::new(1..=7).unwrap();
    let values =
        Solver::new().memory_limit(32 << 20).plain().reachable(&hand, Rules::CLASSIC).unwrap();
    assert!(values.iter().eq(make24::reachable(&hand).unwrap()));
}

#[test]
fn subsets_and_reports_obey_cancellation() {
    let flag = Arc::new(AtomicBool::new(false));
    let solver = Solver::new().cancel_on(flag.clone());
    let puzzle = puzzle("3 3 8 8", "24");
    let values = solver.reachable(puzzle.hand(), Rules::CLASSIC).unwrap();
    flag.store(true, Ordering::Relaxed);
    let cancelled = Error::Limit(Limit::Cancelled);
    assert_eq!(values.subset([3, 8]).unwrap_err(), cancelled);
    for report in [
        solver.report(&puzzle),
        solver.plain().report(&puzzle),
        solver.enumerator().report(&puzzle),
    ] {
        assert_eq!(report.answer.unwrap_err(), cancelled);
    }
}

#[test]
fn values_do_not_keep_the_progress_callback_alive() {
    let (sender, reports) = std::sync::mpsc::channel();
    let solver = Solver::new().on_progress(move |progress| sender.send(progress).unwrap());
    let values = solver.reachable(&Hand::new([3, 8]).unwrap(), Rules::CLASSIC).unwrap();
    drop(solver);
    assert_eq!(
        (reports.try_recv(), values.len()),
        (Err(std::sync::mpsc::TryRecvError::Disconnected), 6)
    );
}

#[test]
fn subsets_count_against_the_memory_limit() {
    let solver = Solver::new().memory_limit(24 << 20);
    let rules = Rules::CLASSIC.with_use(make24::Use::Any);
    let values = solver.reachable(&Hand::new(&PRIMES[..6]).unwrap(), rules).unwrap();
    let kept: Result<Vec<Values>, Error> = (0..1000).map(|_| values.subset(&PRIMES[..5])).collect();
    assert_eq!(kept.unwrap_err(), Error::Limit(Limit::Memory));
    assert!(values.subset(&PRIMES[..5]).is_ok());
}
