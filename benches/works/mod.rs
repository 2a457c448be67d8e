//! What the benchmarks time: each work, by each method that can do it, on one core.

mod baselines;
mod glyphs;
mod interfaces;
mod other_rules;
mod questions;
mod ranges;
mod scaling;
mod values;

use std::time::{Duration, Instant};

use make24::{Deck, Puzzle, Rules, Solver};

const PRIMES: [i64; 12] = [3, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43];

type Run = Box<dyn Fn()>;

pub struct Work {
    pub name: String,
    pub method: &'static str,
    /// Does what is not timed, and returns what is.
    pub prepare: Box<dyn FnOnce() -> Run>,
    /// The time of a run is divided by this.
    pub items: u32,
    pub is_long: bool,
}

impl Work {
    fn new<R: Fn() + 'static>(
        name: impl ToString,
        method: &'static str,
        prepare: impl FnOnce() -> R + 'static,
    ) -> Work {
        let prepare = Box::new(|| Box::new(prepare()) as Run);
        Work { name: name.to_string(), method, prepare, items: 1, is_long: false }
    }

    fn per(self, items: usize) -> Work {
        Work { items: items as u32, ..self }
    }

    fn long_if(self, is_long: bool) -> Work {
        Work { is_long, ..self }
    }
}

pub fn all() -> Vec<Work> {
    [
        scaling::works(),
        values::works(),
        baselines::works(),
        other_rules::works(),
        glyphs::works(),
        ranges::works(),
        questions::works(),
        interfaces::works(),
    ]
    .into_iter()
    .flatten()
    .collect()
}

pub fn time(run: &Run, repeats: u64) -> Duration {
    let start = Instant::now();
    (0..repeats).for_each(|_| run());
    start.elapsed()
}

fn solver() -> Solver {
    Solver::new().threads(1).time_limit(Duration::MAX)
}

/// The 1,820 hands of four cards from 1 to 13, for 24.
fn four_card_puzzles() -> Vec<Puzzle> {
    let census = solver().census(&Deck::default(), 4, 24..=24, Rules::CLASSIC).unwrap();
    census.by_hand().map(|(hand, _)| Puzzle::new(hand, 24).unwrap()).collect()
}
