//! Help in the middle of a game.

use hashbrown::{HashMap, HashSet};

use super::prospects;
use crate::error::{Error, Limited, bad_input};
use crate::game::{Board, Game, Move, Numbers, Position, Puzzle, Step, Use, Written};
use crate::limits::{Budget, Lease};
use crate::plan;

/// Where a game stands after some steps.
///
/// ```
/// use make24::{Puzzle, Solver};
///
/// let puzzle = Puzzle::new([3, 3, 8, 8], 24)?;
/// let hints = Solver::new().hints(&puzzle, &["8 / 3".parse()?])?;
/// assert_eq!(hints.next[0].to_string(), "3 - (8/3) = 1/3");
///
/// let hints = Solver::new().hints(&puzzle, &["8 / 3".parse()?, "8 + 3".parse()?])?;
/// assert_eq!((hints.solvable, hints.fatal_step), (false, Some(2)));
/// # Ok::<(), make24::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Hints {
    /// The numbers that are left, as a [`Game`] has them. Where the steps can be read in several ways,
    /// it is a reading that can win.
    pub left: Numbers,
    /// Whether the target can still be made, or has been.
    pub solvable: bool,
    /// Every step that keeps it so, best first: nearest to the end, then with the simplest result.
    pub next: Vec<Step>,
    /// The step, counted from 1, that made a solvable puzzle unsolvable.
    pub fatal_step: Option<usize>,
    /// The same steps as moves on `left`, whose places say which of two equal numbers is meant.
    #[cfg_attr(feature = "serde", serde(default))]
    pub moves: Vec<Move>,
}

impl Hints {
    /// Whether the steps have made the target of their puzzle already.
    pub fn is_won(&self, puzzle: &Puzzle) -> bool {
        puzzle.place_of_target(&self.left).is_some()
    }
}

/// The boards that a game may have had before each step, and last those that it may have now.
type History = Vec<Vec<Board>>;

pub(crate) fn after_lines(
    puzzle: &Puzzle,
    lines: &[&str],
    budget: &Budget,
) -> Result<Hints, Error> {
    let game = Game::new(puzzle.clone());
    let mut history: History = vec![vec![game.board().clone()]];
    let mut lease = Lease::default();
    for (line, number) in lines.iter().zip(1..) {
        let boards = Written::read(line, puzzle.rules())
            .and_then(|written| next_boards(&history, &written, &mut lease, budget))
            .map_err(|error| match error {
                Error::Input(cause) => bad_input!("step {number}: {cause}"),
                limit => limit,
            })?;
        history.push(boards);
    }
    Ok(of_history(&game, &history, budget)?)
}

pub(crate) fn of_game(game: &Game, budget: &Budget) -> Limited<Hints> {
    of_history(game, &game.boards().map(|board| vec![board.clone()]).collect(), budget)
}

/// Of boards that differ only in where their numbers lie, the likeliest is kept.
fn next_boards(
    history: &History,
    written: &Written,
    lease: &mut Lease,
    budget: &Budget,
) -> Result<Vec<Board>, Error> {
    let earlier: usize = history.iter().map(Vec::len).sum();
    let mut seen = HashSet::new();
    let mut boards = Vec::new();
    let mut first_fault = None;
    for board in &history[history.len() - 1] {
        match board.after_each_reading(written) {
            Ok(readings) => {
                boards.extend(readings.into_iter().filter(|next| seen.insert(next.position())))
            }
            Err(limit @ Error::Limit(_)) => return Err(limit),
            Err(fault) => first_fault = first_fault.or(Some(fault)),
        }
        budget.spend_on_chores(board.numbers().len().pow(2))?;
        // A board is held again as a position, and both lists have spare room.
        budget.resize(
            lease,
            3 * (size_of::<Board>() + size_of_val(board.numbers())) * (earlier + boards.len()),
        )?;
    }
    first_fault.filter(|_| boards.is_empty()).map_or(Ok(boards), Err)
}

/// The `game` has the target, and remembers which positions can win.
fn of_history(game: &Game, history: &History, budget: &Budget) -> Limited<Hints> {
    let now = &history[history.len() - 1];
    let mut hints = Hints {
        left: Numbers(now[0].numbers().to_vec()),
        solvable: true,
        next: Vec::new(),
        fatal_step: None,
        moves: Vec::new(),
    };
    if let Some(won) =
        now.iter().find(|board| game.puzzle().place_of_target(board.numbers()).is_some())
    {
        return Ok(Hints { left: Numbers(won.numbers().to_vec()), ..hints });
    }
    let Some(shown) = first_solvable(game, now, budget)? else {
        return Ok(Hints {
            solvable: false,
            fatal_step: fatal_step(game, history, budget)?,
            ..hints
        });
    };
    hints.left = Numbers(now[shown].numbers().to_vec());

    let rules = game.puzzle().rules();
    let mut ranker = Ranker { game, distances: HashMap::new(), budget };
    let mut listed = HashSet::new();
    let mut next = Vec::new();
    for (place, board) in now.iter().enumerate().skip(shown) {
        let mut moves = board.moves();
        moves.retain(|legal| !listed.contains(&legal.step().up_to_order(rules)));
        let ranked =
            ranker.best_first(board, prospects::good_among(game, board, moves, budget)?)?;
        let new_steps =
            ranked.iter().filter(|(_, good)| listed.insert(good.step().up_to_order(rules)));
        next.extend(new_steps.map(|(rank, good)| (*rank, good.step().clone())));
        if place == shown {
            hints.moves = ranked.into_iter().map(|(_, good)| good).collect();
        }
    }
    next.sort_by_cached_key(|(rank, _)| *rank);
    hints.next = next.into_iter().map(|(_, step)| step).collect();
    Ok(hints)
}

fn first_solvable(game: &Game, boards: &[Board], budget: &Budget) -> Limited<Option<usize>> {
    for (place, board) in boards.iter().enumerate() {
        if prospects::can_win(game, board.position(), budget)? {
            return Ok(Some(place));
        }
    }
    Ok(None)
}

/// The step after the last boards of which one was solvable.
fn fatal_step(game: &Game, history: &History, budget: &Budget) -> Limited<Option<usize>> {
    for step in (1..history.len()).rev() {
        if first_solvable(game, &history[step - 1], budget)?.is_some() {
            return Ok(Some(step));
        }
    }
    Ok(None)
}

/// A lower rank is a better hint. The fields count in their order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct MoveRank {
    distance: Distance,
    is_join: bool,
    makes_fraction: bool,
    makes_negative: bool,
}

/// What the simplest solution from a position still needs. Under rules with glyphs, many good moves
/// only lead round in a circle, as negating twice does.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Distance {
    numbers: usize,
    has_surds: bool,
    glyphs: usize,
}

struct Ranker<'r> {
    game: &'r Game,
    distances: HashMap<Position, Distance>,
    budget: &'r Budget<'r>,
}

impl Ranker<'_> {
    fn best_first(
        &mut self,
        board: &Board,
        good_moves: Vec<Move>,
    ) -> Limited<Vec<(MoveRank, Move)>> {
        let mut ranked = Vec::new();
        for good in good_moves {
            let rank = MoveRank {
                distance: self.distance(board.after(&good).position())?,
                is_join: good.is_join(),
                makes_fraction: !good.result().radicand().is_integer(),
                makes_negative: good.result().is_negative(),
            };
            ranked.push((rank, good));
        }
        ranked.sort_by_cached_key(|(rank, _)| *rank);
        Ok(ranked)
    }

    /// For a position that can win.
    fn distance(&mut self, position: Position) -> Limited<Distance> {
        let rules = position.rules();
        let target = self.game.puzzle().target();
        if rules.uses() == Use::All && !rules.has_glyphs() {
            return Ok(Distance { numbers: position.numbers().len(), ..Distance::default() });
        }
        if let Some(&known) = self.distances.get(&position) {
            return Ok(known);
        }
        let simplest = plan::target::simplest_from(&position, target, self.budget)?;
        // The solution writes a surd of the position with its roots and its sign, which are played already.
        let surds = (0..position.numbers().len())
            .map(|place| position.surd(place))
            .filter(|surd| surd.roots() > 0);
        let played: usize =
            surds.map(|surd| usize::from(surd.roots()) + usize::from(surd.is_negative())).sum();
        let distance = match simplest {
            Some(rest) => Distance {
                numbers: rest.cards().count(),
                has_surds: rest.has_surds(),
                glyphs: rest.glyphs().saturating_sub(played),
            },
            None => Distance { numbers: usize::MAX, ..Distance::default() },
        };
        self.distances.insert(position, distance);
        Ok(distance)
    }
}
