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
fn time_runs_out_among_empty_tables() {
    let solver = Solver::new().time_limit(Duration::from_millis(30));
    let hand = Hand::new(2..=17).unwrap();
    let ops = [make24::Op::Add, make24::Op::Mul];
    let rules = Rules::CLASSIC.with_ops(ops).unwrap().with_max_step(1).unwrap();
    let stopped = Error::Limit(Limit::Time);
    assert_eq!(solver.plain().reachable(&hand, rules).unwrap_err(), stopped);
    assert_eq!(
        solver.reachable(&hand, rules.with_ops([make24::Op::Pow]).unwrap()).unwrap_err(),
        stopped
    );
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
fn the_tables_of_the_subsets_are_merged_without_a_copy_of_them_all() {
    let hand = Hand::new([103, 107, 211, 313, 417, 519]).unwrap();
    let rules = Rules::CLASSIC.with_use(make24::Use::Any).with_steps(make24::Steps::Integer);
    let values = Solver::new().threads(1).memory_limit(6 << 20).reachable(&hand, rules);
    assert_eq!(values.map(|values| values.len()), Ok(77_798));
}

#[test]
fn threads_of_another_pool_may_ask_for_the_first_expression_together() {
    use rayon::prelude::*;

    // The tables of a subset's expressions are filled on the solver's threads, and a thread that
    // waits for those takes on other jobs of its own pool.
    let rules = Rules::COUNTDOWN.with_max_step(500).unwrap();
    let all = Solver::new().reachable(&Hand::new(1..=9).unwrap(), rules).unwrap();
    let values = all.subset(1..=8).unwrap();
    let (sender, answers) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
        let made = |value: i32| values.expression(value).map(|found| found.value());
        sender.send(pool.install(|| (20..24).into_par_iter().map(made).collect::<Vec<_>>()))
    });
    let expected = Vec::from_iter((20..24).map(|value| Some(value.into())));
    assert_eq!(answers.recv_timeout(Duration::from_secs(120)), Ok(expected), "a deadlock");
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
    let flag = Arc::new(AtomicBool::new(false));
    let (sender, reports) = std::sync::mpsc::channel();
    let solver = Solver::new().cancel_on(flag.clone()).on_progress(move |progress| {
        let _ = sender.send(progress);
    });
    let search = std::thread::spawn(move || solver.solve(&hard()));
    assert!(reports.recv().unwrap().work > 0);
    flag.store(true, Ordering::Relaxed);
    assert_eq!(search.join().unwrap(), Err(Error::Limit(Limit::Cancelled)));
}
