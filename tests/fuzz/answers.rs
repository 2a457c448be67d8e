//! Any text as an answer, a step, a move, an expression and a puzzle.
#![no_main]

use make24::{Expr, Game, Grader, Puzzle, Solver, Step, Surd};

const PUZZLES: [&str; 6] = [
    "1 2 3 4 : 24",
    "1/2 -3 0 4 1 2 : 24 countdown",
    "1 2 3 4 : 24 ops=+-*/^ join max-step=1000",
    "1 1 2 -3 K : 24 ops=+-*^ use=any in-order join faces=10",
    "0 4 4 9 : 24 four-fours",
    "1/2 -4 4 1 : 24 use=any in-order unary=sqrt,negate decimals=point max-step=1000",
];

libfuzzer_sys::fuzz_target!(|text: &str| {
    let solver = Solver::new().threads(1);
    for puzzle in PUZZLES.map(|puzzle| puzzle.parse::<Puzzle>().unwrap()) {
        let mut game = Game::new(puzzle.clone());
        text.lines().for_each(|line| drop(game.play_text(line)));
        for grader in [Grader::new(), Grader::new().strict(true).allow_negation(true)] {
            assert!(!grader.check(&puzzle, text).to_string().is_empty());
            drop(grader.label(&solver, &puzzle, text));
            drop(grader.solution(&solver, &puzzle, text));
        }
    }
    drop((
        text.parse::<Step>(),
        text.parse::<Expr>(),
        text.parse::<Surd>(),
        text.parse::<Puzzle>(),
    ));
});
