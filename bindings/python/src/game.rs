//! A game and its moves. They are native classes, because an environment plays millions of turns.

use make24::{Error, MoveError, Op, Solver};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};

use crate::convert::{self, Object, error};
use crate::options::Options;

pyo3::import_exception!(make24._types, IllegalMove);

fn illegal(cause: MoveError) -> PyErr {
    IllegalMove::new_err((cause.to_string(), cause.kind().to_string()))
}

fn bad_json(cause: serde_json::Error) -> PyErr {
    error(Error::Input(cause.to_string()))
}

/// A step, a join or a decimal on the numbers at some places. `str` gives a text that `Game.play` reads.
#[pyclass(frozen, eq, hash, str = "{0}", module = "make24")]
#[derive(PartialEq, Hash)]
pub struct Move(make24::Move);

#[pymethods]
impl Move {
    /// From what `__getnewargs__` gives. Moves come from a `Game`.
    #[new]
    fn new(state: &str) -> PyResult<Move> {
        serde_json::from_str(state).map(Move).map_err(bad_json)
    }

    /// Where its numbers are in `Game.numbers`, in the order in which they are written.
    #[getter]
    fn places<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.places())
    }

    /// The numbers at those places.
    #[getter]
    fn operands<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, convert::surds(py, self.0.operands())?)
    }

    /// An operator such as "+", a unary step such as "sqrt", or else "join" or "decimal".
    #[getter]
    fn op(&self) -> String {
        convert::op_of(self.0.step())
    }

    /// The number that it puts on the table.
    #[getter]
    fn result<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        convert::surd(py, self.0.result())
    }

    fn __repr__(&self) -> String {
        format!("<Move {}>", self.0)
    }

    fn __getnewargs__(&self) -> PyResult<(String,)> {
        Ok((serde_json::to_string(&self.0).map_err(bad_json)?,))
    }
}

pub fn moves(moves: impl IntoIterator<Item = make24::Move>) -> Vec<Move> {
    moves.into_iter().map(Move).collect()
}

/// The native half of `make24.Game`.
#[pyclass(eq, str = "{game}", module = "make24._native")]
pub struct Game {
    game: make24::Game,
    options: Options,
}

impl PartialEq for Game {
    fn eq(&self, other: &Game) -> bool {
        self.game == other.game
    }
}

#[pymethods]
impl Game {
    #[new]
    fn new(cards: Object, target: Object, options: Bound<PyDict>) -> PyResult<Game> {
        let options = Options::of(&options)?;
        Ok(Game { game: make24::Game::new(options.puzzle(&cards, &target)?), options })
    }

    #[staticmethod]
    fn from_json(json: &str, limits: Bound<PyDict>) -> PyResult<Game> {
        let (game, mut options): (make24::Game, _) =
            (serde_json::from_str(json).map_err(bad_json)?, Options::of(&limits)?);
        options.rules = game.puzzle().rules();
        Ok(Game { game, options })
    }

    fn to_json(&self) -> PyResult<String> {
        serde_json::to_string(&self.game).map_err(bad_json)
    }

    fn copy(&self) -> Game {
        Game { game: self.game.clone(), options: self.options.clone() }
    }

    fn cards<'py>(&self, py: Python<'py>) -> PyResult<Vec<Object<'py>>> {
        convert::fractions(py, self.game.puzzle().hand().cards().to_vec())
    }

    fn target<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        convert::fraction(py, self.game.puzzle().target())
    }

    fn rules(&self) -> String {
        self.game.puzzle().rules().to_string()
    }

    fn numbers<'py>(&self, py: Python<'py>) -> PyResult<Vec<Object<'py>>> {
        convert::surds(py, self.game.numbers())
    }

    fn played(&self) -> Vec<Move> {
        moves(self.game.played().to_vec())
    }

    fn moves(&self) -> Vec<Move> {
        moves(self.game.moves())
    }

    fn move_at(&self, left: usize, op: &str, right: usize) -> PyResult<Move> {
        let legal = match op {
            "join" => self.game.join_at(left, right),
            op => self.game.step_at(left, op.parse::<Op>().map_err(error)?, right),
        };
        legal.map(Move).map_err(illegal)
    }

    fn play(&mut self, chosen: Object) -> PyResult<Move> {
        let played = match chosen.cast::<Move>() {
            Ok(legal) => self.game.play(&legal.get().0).map(|()| legal.get().0.clone()),
            Err(_) => self.game.play_text(&chosen.cast::<PyString>()?.to_string_lossy()),
        };
        played.map(Move).map_err(illegal)
    }

    fn undo(&mut self) -> Option<Move> {
        self.game.undo().map(Move)
    }

    fn is_won(&self) -> bool {
        self.game.is_won()
    }

    fn solution<'py>(&self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        crate::found(py, self.game.solution())
    }

    fn is_solvable(&self, py: Python) -> PyResult<bool> {
        self.ask(py, make24::Game::is_solvable)
    }

    fn numbers_needed(&self, py: Python) -> PyResult<Option<usize>> {
        self.ask(py, make24::Game::numbers_needed)
    }

    fn good_moves(&self, py: Python) -> PyResult<Vec<Move>> {
        self.ask(py, make24::Game::good_moves).map(moves)
    }

    fn hints<'py>(&self, py: Python<'py>) -> PyResult<crate::RawHints<'py>> {
        crate::raw_hints(py, self.ask(py, make24::Game::hints)?)
    }
}

impl Game {
    fn ask<T: Send>(
        &self,
        py: Python,
        question: fn(&make24::Game, &Solver) -> Result<T, Error>,
    ) -> PyResult<T> {
        self.options.ask_about(py, self.game.numbers().len(), |solver| question(&self.game, solver))
    }
}
