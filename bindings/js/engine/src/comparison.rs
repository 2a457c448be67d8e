//! The three methods side by side.

use std::hint::black_box;
use std::time::Duration;

use make24::{Approach, Hand, Puzzle};
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;
use web_time::Instant;

use crate::asker::Asker;
use crate::expression::written;
use crate::fault::Answer;

/// A browser's clock is coarse, so a shorter run is timed in batches of this length.
const BATCH: Duration = Duration::from_millis(8);
const BATCHES: usize = 8;

#[wasm_bindgen]
impl Asker {
    /// One method on a target or, without one, on all the values.
    pub fn run(&self, method: &str, cards: &str, target: Option<String>) -> Answer {
        let approach: Approach = method.parse()?;
        let hand = self.hand(cards)?;
        let puzzle = target.map(|target| self.puzzle(cards, &target)).transpose()?;
        let target = puzzle.as_ref().map(Puzzle::target);
        let comparison = self.solver.compare(&hand, self.rules, target, &[approach])?;
        let (_, report) = &comparison.reports[0];
        let seconds = match report.time < BATCH {
            true => seconds_in_batches(&|| self.run_once(approach, &hand, puzzle.as_ref())),
            false => report.time.as_secs_f64(),
        };
        let run = json!({
            "method": approach.to_string(),
            "status": report.status(),
            "expression": report.solution().map(written),
            "count": report.count(),
            "work": report.work,
            "seconds": seconds,
        });
        Ok(run.to_string())
    }
}

impl Asker {
    fn run_once(&self, approach: Approach, hand: &Hand, puzzle: Option<&Puzzle>) {
        let solver = &self.solver;
        let work = match (approach, puzzle) {
            (Approach::Enumerator, Some(puzzle)) => solver.enumerator().report(puzzle).work,
            (Approach::Plain, Some(puzzle)) => solver.plain().report(puzzle).work,
            (Approach::Tuned, Some(puzzle)) => solver.report(puzzle).work,
            (Approach::Enumerator, None) => {
                solver.enumerator().report_values(hand, self.rules).work
            }
            (Approach::Plain, None) => solver.plain().report_values(hand, self.rules).work,
            (Approach::Tuned, None) => solver.report_values(hand, self.rules).work,
        };
        black_box(work);
    }
}

/// The first batches are slow, while the browser compiles, so this takes the best.
fn seconds_in_batches(run: &dyn Fn()) -> f64 {
    let batch = |_| {
        let start = Instant::now();
        let mut runs = 0.0;
        while runs == 0.0 || start.elapsed() < BATCH {
            run();
            runs += 1.0;
        }
        start.elapsed().as_secs_f64() / runs
    };
    (0..BATCHES).map(batch).fold(f64::MAX, f64::min)
}
