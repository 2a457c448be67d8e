//! Plays a game in the terminal: `cargo run --example play -- "3 3 8 8 : 24"`.

use make24::{Error, Game, Solver};

fn main() -> Result<(), Error> {
    let puzzle = std::env::args().nth(1).unwrap_or("3 3 8 8 : 24".into());
    let solver = Solver::new();
    let mut game = Game::new(puzzle.parse()?);
    println!(
        "Make {} from {game}. Type a move such as 8 / 3, undo or hint.",
        game.puzzle().target()
    );
    for line in std::io::stdin().lines().map_while(Result::ok) {
        match line.trim() {
            "undo" => drop(game.undo()),
            "hint" => match game.hints(&solver)?.moves.first() {
                Some(best) => println!("Try {best}."),
                None => println!("This cannot be won."),
            },
            text => game.play_text(text).map(drop).unwrap_or_else(|why| println!("No: {why}.")),
        }
        if let Some(solution) = game.solution() {
            println!("You won with {solution}.");
            break;
        }
        println!("{game}");
    }
    Ok(())
}
