//! Each question on a small and a large input. `benches/interfaces.py` asks the same of the command
//! and of Python.

use std::hint::black_box;

use make24::{Distinct, Generator, Hand, Puzzle, Rules, Selection, Solver};

use super::{Work, solver};

const FOUR: &[i64] = &[2, 5, 6, 12];
const SIX: &[i64] = &[4, 9, 10, 14, 22, 35];
const SEVEN: &[i64] = &[2, 3, 5, 6, 8, 11, 12];
const NINE: &[i64] = &[14, 27, 33, 41, 58, 62, 79, 85, 96];

type Ask = fn(&Solver, &Puzzle);

fn solve(solver: &Solver, puzzle: &Puzzle) {
    black_box(solver.solve(puzzle).unwrap().map(|solution| solution.to_string()));
}

fn reachable(solver: &Solver, puzzle: &Puzzle) {
    black_box(Vec::from_iter(solver.reachable(puzzle.hand(), Rules::CLASSIC).unwrap()));
}

/// The values from 0 to the target.
fn values(solver: &Solver, puzzle: &Puzzle) {
    let selection = Selection::all().min(0).max(puzzle.target());
    black_box(Vec::from_iter(solver.values(puzzle.hand(), Rules::CLASSIC, &selection).unwrap()));
}

fn solutions(solver: &Solver, puzzle: &Puzzle) {
    let solutions = solver.solutions(puzzle, Distinct::Ideas).unwrap();
    black_box(Vec::from_iter(solutions.iter().map(|solution| solution.to_string())));
}

fn hints(solver: &Solver, puzzle: &Puzzle) {
    black_box(solver.hints(puzzle, &[]).unwrap());
}

pub fn works() -> Vec<Work> {
    let questions: [(&str, Ask, &[i64], i64); 10] = [
        ("solve_small", solve, FOUR, 24),
        ("solve_large", solve, NINE, 987_654_321),
        ("reachable_small", reachable, FOUR, 0),
        ("reachable_large", reachable, SIX, 0),
        ("values_small", values, FOUR, 1),
        ("values_large", values, SEVEN, 1),
        ("solutions_small", solutions, FOUR, 24),
        ("solutions_large", solutions, SEVEN, 100),
        ("hints_small", hints, FOUR, 24),
        ("hints_large", hints, NINE, 1000),
    ];
    let mut works = Vec::from(questions.map(|(name, ask, cards, target)| {
        Work::new(format!("interface_{name}"), "tuned", move || {
            let solver = solver();
            move || ask(&solver, &Puzzle::new(Hand::new(cards).unwrap(), target).unwrap())
        })
    }));
    for (size, tries) in [("small", 0), ("large", 2000)] {
        works.push(Work::new(format!("interface_check_{size}"), "tuned", move || {
            let puzzle = Puzzle::new(FOUR, 24).unwrap();
            let reply = "Try 12 + 6 + 5 + 2 = 25, no.\n".repeat(tries) + "So 12 / (5 / 2 - 6) = 24";
            move || drop(black_box(make24::check(&puzzle, &reply)))
        }));
    }
    for (size, count) in [("small", 10), ("large", 5000)] {
        works.push(Work::new(format!("interface_generate_{size}"), "tuned", move || {
            let solver = solver();
            let generator = Generator::new("1..30".parse().unwrap(), 5);
            move || assert_eq!(generator.generate(&solver, count).unwrap().count() as u64, count)
        }));
    }
    works
}
