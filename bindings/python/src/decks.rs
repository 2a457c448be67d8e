//! The census and the generator.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use make24::{Deck, Generated, Generator, Hand, Number, Rules, Solver};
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
    let py = deck.py();
    let deck = parsed::<Deck>(&deck)?;
    let options = Options::of(&options)?;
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
    split: Option<Object<'py>>,
    trivial: bool,
    unsolvable: f64,
    difficulty: Option<(f64, f64)>,
    solutions: Option<(usize, usize)>,
    rated: bool,
    exclude: Vec<(Object<'py>, Option<Object<'py>>)>,
}

impl Request<'_> {
    fn generator(&self, rules: Rules) -> PyResult<Generator> {
        let mut generator = Generator::new(parsed(&self.deck)?, self.sizes.0)
            .sizes(self.sizes.0..=self.sizes.1)
            .targets(self.targets.0..=self.targets.1)
            .rules(rules)
            .seed(self.seed)
            .shard(self.shard.0, self.shard.1)
            .unsolvable(self.unsolvable)
            .trivial(self.trivial)
            .rated(self.rated);
        if let Some(split) = &self.split {
            generator = generator.split(parsed(split)?);
        }
        if let Some((low, high)) = self.difficulty {
            generator = generator.difficulty(low..=high);
        }
        if let Some((low, high)) = self.solutions {
            generator = generator.solutions(low..=high);
        }
        for (cards, target) in &self.exclude {
            let target =
                target.as_ref().map(|target| convert::number(target, rules)).transpose()?;
            generator = generator.exclude(&convert::hand(cards, rules)?, target.as_ref());
        }
        Ok(generator)
    }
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
        let py = options.py();
        let options = Options::of(&options)?;
        let generator = request.generator(options.rules)?;
        let cancel = Arc::<AtomicBool>::default();
        let count = request.count;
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
            let start = Instant::now();
            let mut batch = Vec::new();
            for generated in self.stream.by_ref().take(most) {
                batch.push(generated?);
                if start.elapsed() > PATIENCE {
                    break;
                }
            }
            Ok(batch)
        })?;
        batch.into_iter().map(|generated| row(py, generated)).collect()
    }
}

fn row(
    py: Python<'_>,
    Generated { puzzle, solution, difficulty, .. }: Generated,
) -> PyResult<Row<'_>> {
    let cards = PyTuple::new(py, integers(puzzle.hand()))?;
    let expression = solution.map(|solution| solution.to_string());
    Ok((cards, puzzle.target().to_i64(), expression.is_some(), expression, difficulty))
}

/// Draws one puzzle for each seed.
#[pyclass(frozen, module = "make24._native")]
pub struct Dealer {
    generator: Generator,
    options: Options,
}

#[pymethods]
impl Dealer {
    #[new]
    fn new(request: Request, options: Bound<PyDict>) -> PyResult<Dealer> {
        let options = Options::of(&options)?;
        Ok(Dealer { generator: request.generator(options.rules)?, options })
    }

    fn deal<'py>(
        &self,
        py: Python<'py>,
        seed: u64,
        size: usize,
        solvable: bool,
    ) -> PyResult<Option<Row<'py>>> {
        /// Most deals take less time than handing them to a thread that Ctrl-C can stop.
        const AT_ONCE: Duration = Duration::from_millis(20);
        let share = if solvable { 0.0 } else { 1.0 };
        let generator = self.generator.clone().seed(seed).sizes(size..=size).unsolvable(share);
        let first = |solver: &Solver| generator.draw(&solver.clone().threads(1));
        let dealt = match first(&self.options.solver().time_limit(AT_ONCE)) {
            Ok(dealt) => dealt,
            Err(_) => self.options.run(py, first)?,
        };
        dealt.map(|generated| row(py, generated)).transpose()
    }
}
