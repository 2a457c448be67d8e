//! A long search with progress reports and a time limit.

use std::time::Duration;

use make24::{Error, Puzzle, Solver};

fn main() -> Result<(), Error> {
    let solver = Solver::new()
        .time_limit(Duration::from_millis(500))
        .on_progress(|progress| println!("{} pairs so far", progress.work));

    match solver.solve(&Puzzle::new([3, 7, 11, 13, 17, 19, 23, 29, 31, 37], 1_000_000_007)?) {
        Ok(Some(solution)) => println!("{solution}"),
        Ok(None) => println!("proved impossible"),
        Err(Error::Limit(limit)) => println!("unknown: {limit}"),
        Err(error) => return Err(error),
    }
    Ok(())
}
