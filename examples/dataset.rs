//! Generate puzzles, and grade answers to them.

use make24::{Deck, Generator, Solver};

fn main() -> Result<(), make24::Error> {
    let generator = Generator::new(Deck::range(1..=13)?, 4).difficulty(10.0..=20.0).seed(7);
    for generated in generator.generate(&Solver::new(), 3)? {
        let puzzle = generated?.puzzle;
        let guess = puzzle.hand().to_string().replace(' ', " + ");
        let grade = make24::check(&puzzle, &format!("I think <answer>{guess}</answer>"));
        println!("{guess}: {} ({grade})", grade.verdict());
    }
    Ok(())
}
