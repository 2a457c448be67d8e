//! The native half of the Python package: conversions only. `make24/__init__.py` is its facade.

mod checkpoint;
mod comparison;
mod convert;
mod decks;
mod expression;
mod fewest;
mod game;
mod json;
mod lists;
mod options;
mod ranges;
mod rows;
mod verdict;

use std::ffi::OsString;

use convert::{Object, error};
use lists::CollectorPause;
use make24::{Decimals, Error, Expr, Hints, Limit, Puzzle, Solver};
use options::{Options, parsed};
use pyo3::prelude::*;
use pyo3::types::PyDict;

fn found<'py>(py: Python<'py>, found: Option<Expr>) -> PyResult<Option<Object<'py>>> {
    found.map(|expression| convert::expression(py, &expression)).transpose()
}

#[pyfunction]
fn reachable<'py>(
    cards: Object<'py>,
    integers: bool,
    options: Bound<PyDict>,
) -> PyResult<Vec<Object<'py>>> {
    /// A `Fraction`, its two integers, its place in the list, and its share of the tables.
    const BYTES_PER_FRACTION: usize = 128;
    let py = cards.py();
    let options = Options::of(&options)?;
    let puzzle = Puzzle::new(convert::hand(&cards, options.rules)?, 0).map_err(error)?;
    let lists = options.lists("make24.values gives the values one at a time");
    let values = options
        .ask(py, &puzzle, |solver, puzzle| solver.reachable(puzzle.hand(), options.rules))?;
    let wanted = || if integers { values.integers() } else { values.iter() };
    lists.make_room(if integers { wanted().count() } else { values.len() }, BYTES_PER_FRACTION)?;
    let _pause = CollectorPause::for_objects(py, values.len())?;
    lists.collect(
        wanted().map(|value| py.check_signals().and_then(|()| convert::fraction(py, &value))),
    )
}

#[pyfunction]
fn solve<'py>(
    cards: Object<'py>,
    target: Object,
    nearest: bool,
    options: Bound<PyDict>,
) -> PyResult<Option<Object<'py>>> {
    let search = if nearest { Solver::nearest } else { Solver::solve };
    found(cards.py(), searched(&cards, &target, &options, search)?)
}

#[pyfunction]
fn solvable(cards: Object, target: Object, options: Bound<PyDict>) -> PyResult<bool> {
    searched(&cards, &target, &options, Solver::is_solvable)
}

/// The answer of a search. If it is refused, the error has its estimate.
fn searched<T: Send>(
    cards: &Object,
    target: &Object,
    options: &Bound<PyDict>,
    search: fn(&Solver, &Puzzle) -> Result<T, Error>,
) -> PyResult<T> {
    let options = Options::of(options)?;
    let ask = |solver: &Solver, puzzle: &Puzzle| match search(solver, puzzle) {
        Err(Error::Limit(Limit::Cards)) => solver.estimate(puzzle).map(Err),
        answer => answer.map(Ok),
    };
    options.ask(cards.py(), &options.puzzle(cards, target)?, ask)?.map_err(convert::refusal)
}

#[pyfunction]
fn solve_many<'py>(
    rows: Vec<(Object, Object)>,
    options: Bound<'py, PyDict>,
) -> PyResult<Vec<Option<Object<'py>>>> {
    let py = options.py();
    let options = Options::of(&options)?;
    let puzzles = rows
        .iter()
        .map(|(cards, target)| options.puzzle(cards, target))
        .collect::<PyResult<Vec<_>>>()?;
    let answers: Vec<_> =
        options.run(py, |solver| solver.each(&puzzles, Solver::solve).into_iter().collect())?;
    answers.into_iter().map(|answer| found(py, answer)).collect()
}

#[pyfunction]
fn solutions<'py>(
    cards: Object<'py>,
    target: Object,
    distinct: Object,
    limit: Option<usize>,
    options: Bound<PyDict>,
) -> PyResult<Vec<Object<'py>>> {
    /// A card's share of the text, and of the object that holds it.
    const BYTES_PER_CARD: usize = 64;
    let py = cards.py();
    let options = Options::of(&options)?;
    let distinct = parsed(&distinct)?;
    let puzzle = options.puzzle(&cards, &target)?;
    let lists = options.lists("give a limit");
    let solutions = options.ask(py, &puzzle, |solver, puzzle| match limit {
        Some(limit) => solver.first_solutions(puzzle, distinct, limit),
        None => solver.solutions(puzzle, distinct),
    })?;
    lists.make_room(solutions.len(), BYTES_PER_CARD * puzzle.hand().cards().len())?;
    lists.collect(solutions.iter().map(|solution| convert::expression(py, &solution)))
}

type RawHints<'py> = (Vec<Object<'py>>, bool, Vec<Object<'py>>, Option<usize>, Vec<game::Move>);

#[pyfunction]
fn hints<'py>(
    cards: Object<'py>,
    target: Object,
    after: Vec<String>,
    options: Bound<PyDict>,
) -> PyResult<RawHints<'py>> {
    let py = cards.py();
    let options = Options::of(&options)?;
    let hints = options.ask(py, &options.puzzle(&cards, &target)?, |solver, puzzle| {
        solver.hints_after(puzzle, &after)
    })?;
    raw_hints(py, hints)
}

fn raw_hints(py: Python<'_>, hints: Hints) -> PyResult<RawHints<'_>> {
    let next = hints.next.iter().map(|step| convert::step(py, step)).collect::<PyResult<_>>()?;
    let left = convert::surds(py, &hints.left)?;
    Ok((left, hints.solvable, next, hints.fatal_step, game::moves(hints.moves)))
}

#[pyfunction]
fn rate(cards: Object, target: Object, options: Bound<PyDict>) -> PyResult<Option<f64>> {
    let options = Options::of(&options)?;
    options.ask(cards.py(), &options.puzzle(&cards, &target)?, Solver::rate)
}

/// The rules that some options make: as a field holds them, in words, and as the names of what they
/// add to a move.
#[pyfunction]
fn rules_of(options: Bound<PyDict>) -> PyResult<(String, String, Vec<String>)> {
    let rules = Options::of(&options)?.rules;
    let others = [
        ("join", rules.joins()),
        ("in-order", rules.is_in_order()),
        ("decimals", rules.decimals() != Decimals::None),
    ];
    let others = others.into_iter().filter(|(_, is_there)| *is_there).map(|(name, _)| name.into());
    Ok((
        rules.to_string(),
        rules.in_words(),
        others.chain(rules.unary().map(|unary| unary.to_string())).collect(),
    ))
}

#[pyfunction]
fn bounds(options: Bound<PyDict>) -> PyResult<Option<String>> {
    Ok(Options::of(&options)?.rules.bounds_in_words())
}

/// The bytes that a search may take under some options.
#[pyfunction]
fn memory_limit(options: Bound<PyDict>) -> PyResult<usize> {
    Ok(Options::of(&options)?.solver().max_memory())
}

#[pyfunction]
fn command(py: Python, arguments: Vec<OsString>) -> u8 {
    py.detach(|| make24::cli::run(arguments))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::checkpoint::{Checkpoint, estimate};
    #[pymodule_export]
    use super::comparison::compare;
    #[pymodule_export]
    use super::decks::{Dealer, Puzzles, census, make_room_for_puzzles};
    #[pymodule_export]
    use super::expression::{Parsed, parse_step};
    #[pymodule_export]
    use super::fewest::{fewest, fewest_in};
    #[pymodule_export]
    use super::game::{Game, Move};
    #[pymodule_export]
    use super::ranges::{ValueReader, Values, gaps, ways};
    #[pymodule_export]
    use super::rows::{Reader, may_be_read, reply_text, rest_of_path};
    #[pymodule_export]
    use super::verdict::{Verdict, check, check_many, label, spoken, which_solution};
    #[pymodule_export]
    use super::{
        bounds, command, hints, memory_limit, rate, reachable, rules_of, solutions, solvable,
        solve, solve_many,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
