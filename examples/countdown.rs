//! Other rules: the distinct solutions, the nearest value, and a census of the deck.

use make24::{Distinct, Puzzle, Rules, Solver};

fn main() -> Result<(), make24::Error> {
    let solver = Solver::new();
    let puzzle = Puzzle::new([25, 50, 75, 100, 3, 6], 952)?.with_rules(Rules::COUNTDOWN);
    for solution in solver.solutions(&puzzle, Distinct::Ideas)?.iter() {
        println!("952 = {solution}");
    }

    let hopeless = Puzzle::new([1, 2, 3, 4, 5, 6], 999)?.with_rules(Rules::COUNTDOWN);
    if let Some(nearest) = solver.nearest(&hopeless)? {
        println!("{} = {nearest}", nearest.value());
    }

    let census = solver.census(&"countdown".parse()?, 6, 100..=999, Rules::COUNTDOWN)?;
    println!("{} of {} puzzles can be solved", census.solvable(), census.puzzles());
    Ok(())
}
