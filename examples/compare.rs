//! Enumeration, the plain DP and the tuned search, side by side.

use make24::{Puzzle, Solver};

fn main() -> Result<(), make24::Error> {
    let solver = Solver::new();
    let puzzle = Puzzle::new([3, 7, 11, 13, 17, 19], 1_000_003)?;
    for report in [
        solver.enumerator().report(&puzzle),
        solver.plain().report(&puzzle),
        solver.report(&puzzle),
    ] {
        println!(
            "{}: {:?} after {} pairs, {:?}",
            report.method, report.answer?, report.work, report.time
        );
    }
    Ok(())
}
