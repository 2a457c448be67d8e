//! A search that stops says why, and never claims a proof.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use make24::{Error, Hand, Limit, Puzzle, Rules, Solver};

use crate::common::*;

fn hard() -> Puzzle {
    Puzzle::new(PRIMES, 1_000_000_000_039i64).unwrap()
}

#[test]
fn time_runs_out() {
    let solver = Solver::new().time_limit(Duration::from_millis(30));
    let stopped = Error::Limit(Limit::Time);
    assert_eq!(solver.solve(&hard()).unwrap_err(), stopped);
    assert_eq!(solver.enumerator().solve(&hard()).unwrap_err(), stopped);
    assert_eq!(solver.reachable(hard().hand(), Rules::CLASSIC).unwrap_err(), stopped);
}

#[test]
fn memory_runs_out() {
    let solver = Solver::new().memory_limit(20 << 20);
    for hand in [Hand::new(&PRIMES[..7]), Hand::new(1..=64)] {
        let stopped = solver.reachable(&hand.unwrap(), Rules::CLASSIC).unwrap_err();
        assert_eq!(stopped, Error::Limit(Limit::Memory));
    }
}

#[test]
fn threads_share_memory_without_changing_answers() {
    let hands = vec![Hand::new(&PRIMES[..6]).unwrap(); 8];
    let solver = Solver::new().threads(8).memory_limit(16 << 20);
    let counts =
        solver.each(&hands, |solver, hand| Ok(solver.reachable(hand, Rules::CLASSIC)?.len()));
    assert_eq!(counts, vec![Ok(421_969); 8]);
}

#[test]
fn another_thread_cancels_after_seeing_progress() {
    let (flag, (sender, reports)) = (Arc::new(AtomicBool::new(false)), std::sync::mpsc::channel());
    let solver = Solver::new().cancel_on(flag.clone()).on_progress(move |progress| {
        let _ = sender.send(progress);
    });
    let search = std::thread::spawn(move || solver.solve(&hard()));
    assert!(reports.recv().unwrap().work > 0);
    flag.store(true, Ordering::Relaxed);
    assert_eq!(search.join().unwrap(), Err(Error::Limit(Limit::Cancelled)));
}
