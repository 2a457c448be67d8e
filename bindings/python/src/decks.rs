//! The census and the generator.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use make24::{Deck, Generated, Generator, Hand, Number};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyTuple};

use crate::convert::{self, Object};
use crate::options::{Options, interruptible, parsed};

/// The cards of a deck are machine integers.
fn integers(hand: &Hand) -> Vec<i64> {
    hand.cards().iter().filter_map(Number::to_i64).collect()
}

type Counts<'py> = (u64, u64, u64, Bound<'py, PyDict>, Bound<'py, PyDict>);

#[pyfunction]
pub fn census<'py>(
    deck: Object<'py>,
    size: usize,
    targets: (i64, i64),
    options: Bound<PyDict>,
) -> PyResult<Counts<'py>> {
    /// A small tuple or an integer, and its entry in a dictionary.
    const BYTES_PER_ENTRY: usize = 150;
    let (py, deck, options) = (deck.py(), parsed::<Deck>(&deck)?, Options::of(&options)?);
    let lists = options.long_lists("the command make24 census writes it row by row");
    let census = options
        .run(py, |solver| solver.census(&deck, size, targets.0..=targets.1, options.rules))?;
    lists.make_room(census.hands() as usize + census.by_target().count(), BYTES_PER_ENTRY)?;
    let by_hand = PyDict::new(py);
    let add = |(hand, count)| by_hand.set_item(PyTuple::new(py, integers(&hand))?, count);
    lists.collect(census.by_hand().map(add))?;
    Ok((
        census.hands(),
        census.puzzles(),
        census.solvable(),
        by_hand,
        census.by_target().into_py_dict(py)?,
    ))
}

/// Refuses a list of so many puzzles if it cannot fit.
#[pyfunction]
pub fn make_room_for_puzzles(count: usize, options: Bound<PyDict>) -> PyResult<()> {
    const BYTES_PER_PUZZLE: usize = 300;
    let lists =
        Options::of(&options)?.long_lists("make24.parquet.generate writes a batch at a time");
    lists.make_room(count, BYTES_PER_PUZZLE)
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Request<'py> {
    deck: Object<'py>,
    sizes: (usize, usize),
    targets: (i64, i64),
    count: u64,
    seed: u64,
    shard: (u64, u64),
    unsolvable: f64,
    difficulty: Option<(f64, f64)>,
    solutions: Option<(usize, usize)>,
    rated: bool,
    exclude: Vec<(Object<'py>, Option<Object<'py>>)>,
}

/// A stream of generated puzzles.
#[pyclass(module = "make24._native")]
pub struct Puzzles {
    stream: make24::Puzzles,
    cancel: Arc<AtomicBool>,
    /// The rules, if the puzzles carry them.
    #[pyo3(get)]
    rules: Option<String>,
}

type Row<'py> = (Bound<'py, PyTuple>, Option<i64>, bool, Option<String>, Option<f64>);

#[pymethods]
impl Puzzles {
    #[new]
    fn new(request: Request, options: Bound<PyDict>) -> PyResult<Puzzles> {
        let (py, options) = (options.py(), Options::of(&options)?);
        let mut generator = Generator::new(parsed(&request.deck)?, request.sizes.0)
            .sizes(request.sizes.0..=request.sizes.1)
            .targets(request.targets.0..=request.targets.1)
            .rules(options.rules)
            .seed(request.seed)
            .shard(request.shard.0, request.shard.1)
            .unsolvable(request.unsolvable)
            .rated(request.rated);
        if let Some((low, high)) = request.difficulty {
            generator = generator.difficulty(low..=high);
        }
        if let Some((low, high)) = request.solutions {
            generator = generator.solutions(low..=high);
        }
        for (cards, target) in &request.exclude {
            let target =
                target.as_ref().map(|target| convert::number(target, options.rules)).transpose()?;
            generator = generator.exclude(&convert::hand(cards, options.rules)?, target.as_ref());
        }
        let (cancel, count) = (Arc::<AtomicBool>::default(), request.count);
        let solver = options.solver().cancel_on(cancel.clone());
        let stream = interruptible(py, &cancel, || generator.generate(&solver, count))?;
        Ok(Puzzles {
            stream,
            cancel,
            rules: generator.stored_rules().map(|rules| rules.to_string()),
        })
    }

    /// Up to so many more puzzles. Slow ones come in small batches, so that progress can be shown.
    fn take<'py>(&mut self, py: Python<'py>, most: usize) -> PyResult<Vec<Row<'py>>> {
        const PATIENCE: Duration = Duration::from_millis(500);
        let batch = interruptible(py, &self.cancel, || {
            let (start, mut batch) = (Instant::now(), Vec::new());
            for generated in self.stream.by_ref().take(most) {
                batch.push(generated?);
                if start.elapsed() > PATIENCE {
                    break;
                }
            }
            Ok(batch)
        })?;
        let row = |Generated { puzzle, solution, difficulty, .. }| {
            let cards = PyTuple::new(py, integers(puzzle.hand()))?;
            let expression = solution.map(|solution| solution.to_string());
            Ok((cards, puzzle.target().to_i64(), expression.is_some(), expression, difficulty))
        };
        batch.into_iter().map(row).collect()
    }
}
