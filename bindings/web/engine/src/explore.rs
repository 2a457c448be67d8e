//! What the view Explore draws.

use std::time::Duration;

use make24::{Puzzle, Report, Solver, Use};
use serde_json::json;
use web_time::Instant;

use crate::request::{Answer, Request, texts};

pub fn reach(puzzle: &Puzzle, request: &Request, solver: &Solver) -> Answer {
    let values = solver.reachable(puzzle.hand(), puzzle.rules())?;
    let targets = request.number("lowest") as i64..=request.number("highest") as i64;
    Ok(targets.filter(|&target| values.contains(target)).collect())
}

/// The table of each different subset. The page asks only about small hands.
pub fn tables(puzzle: &Puzzle, solver: &Solver) -> Answer {
    const SHOWN: usize = 12;
    let values = solver.reachable(puzzle.hand(), puzzle.rules().with_use(Use::All))?;
    let tables = values.tables().map(|table| {
        let table = table?;
        let sample = table.iter().step_by(table.len().div_ceil(SHOWN).max(1));
        Ok(json!({ "cards": texts(table.hand()), "size": table.len(), "sample": texts(sample) }))
    });
    tables.collect()
}

pub fn compare(puzzle: &Puzzle, solver: &Solver) -> Answer {
    let solver = solver.clone().time_limit(Duration::from_secs(5));
    // A browser's clock is coarse, so a quick search is repeated.
    let timed = |search: &dyn Fn() -> Report| {
        let (start, report, mut runs) = (Instant::now(), search(), 1);
        while start.elapsed() < Duration::from_millis(40) {
            std::hint::black_box(search());
            runs += 1;
        }
        let seconds = start.elapsed().as_secs_f64() / runs as f64;
        json!({ "finished": report.answer.is_ok(), "work": report.work, "seconds": seconds })
    };
    let (dp, naive) =
        (timed(&|| solver.report(puzzle)), timed(&|| solver.enumerator().report(puzzle)));
    Ok(json!({ "dp": dp, "enumerator": naive }))
}
