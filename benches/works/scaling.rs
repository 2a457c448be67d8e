//! Enumeration, the plain DP and the tuned search, from three cards to seven.

use make24::{Error, Expr, Hand, Puzzle, Report, Rules, Solver};

use super::{PRIMES, Work, solver};

type Solve = fn(&Solver, &Puzzle) -> Result<Option<Expr>, Error>;
type Produce = fn(&Solver, &Hand, Rules) -> Report<usize>;

pub const METHODS: [(&str, Solve, Produce); 3] = [
    ("tuned", Solver::solve, Solver::report_values),
    (
        "plain",
        |solver, puzzle| solver.plain().solve(puzzle),
        |solver, hand, rules| solver.plain().report_values(hand, rules),
    ),
    (
        "enumerator",
        |solver, puzzle| solver.enumerator().solve(puzzle),
        |solver, hand, rules| solver.enumerator().report_values(hand, rules),
    ),
];

/// One target may be lucky for any method, so a first solution is timed for several.
const TARGETS: usize = 5;

/// Targets spread evenly over the integers from 1 to 1,000 that a hand makes.
fn solvable(cards: &[i64]) -> Vec<Puzzle> {
    let values = make24::reachable(cards).unwrap();
    let made: Vec<i64> = (1..=1000).filter(|target| values.contains(target)).collect();
    let middle_of = |part| made[(2 * part + 1) * made.len() / (2 * TARGETS)];
    (0..TARGETS).map(|part| Puzzle::new(cards, middle_of(part)).unwrap()).collect()
}

pub fn works() -> Vec<Work> {
    let mut works = Vec::new();
    for (size, count) in (3..).zip([68, 1_056, 19_074, 421_969, 11_119_740]) {
        let cards = &PRIMES[..size];
        for (method, solve, produce) in METHODS {
            let first_solution = Work::new(format!("first_solution_{size}"), method, move || {
                let solver = solver();
                let puzzles = solvable(cards);
                move || {
                    assert!(puzzles.iter().all(|puzzle| solve(&solver, puzzle).unwrap().is_some()))
                }
            });
            let proof = Work::new(format!("proof_of_none_{size}"), method, move || {
                let solver = solver();
                let puzzle = Puzzle::new(cards, 1_000_003).unwrap();
                move || assert_eq!(solve(&solver, &puzzle), Ok(None))
            });
            let values = Work::new(format!("all_values_{size}"), method, move || {
                let solver = solver();
                let hand = Hand::new(cards).unwrap();
                move || assert_eq!(produce(&solver, &hand, Rules::CLASSIC).answer, Ok(count))
            });
            works.extend([
                first_solution.per(TARGETS),
                proof.long_if(size == 7 && method == "enumerator"),
                values.long_if(size == 7 && method != "tuned"),
            ]);
        }
    }
    works.sort_by(|a, b| a.name.cmp(&b.name));
    works
}
