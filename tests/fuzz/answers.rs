//! Any text as an answer, a step, an expression and a puzzle.
#![no_main]

use make24::{Expr, Puzzle, Step};

const PUZZLES: [&str; 4] = [
    "1 2 3 4 : 24",
    "1/2 -3 0 4 1 2 : 24 countdown",
    "1 2 3 4 : 24 ops=+-*/^ join max-step=1000",
    "1 1 2 4 -3 1/2 K : 24 ops=+-*^ use=any in-order join faces=10",
];

libfuzzer_sys::fuzz_target!(|text: &str| {
    for puzzle in PUZZLES {
        assert!(!make24::check(&puzzle.parse().unwrap(), text).to_string().is_empty());
    }
    drop((text.parse::<Step>(), text.parse::<Expr>(), text.parse::<Puzzle>()));
});
