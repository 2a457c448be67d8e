//! Help in the middle of a game.

use hashbrown::HashSet;

use super::prospects;
use crate::dp::Dp;
use crate::dp::mask::{self, Mask};
use crate::error::{Error, Limit, Limited, bad_input};
use crate::game::{
    Allowance, Game, Hand, Move, Number, Position, Puzzle, Rules, Step, Use, arranged,
};
use crate::limits::Budget;
use crate::plan;

/// The allowance for the readings of one step, which bounds their memory.
const MOST_READINGS: usize = 2_000_000;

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
    /// The numbers that are left. Where the steps can be read in several ways, it is one that can win.
    /// A surd stands here as the number under its roots, and only [`Game::numbers`] shows those.
    pub left: Hand,
    /// Whether the target can still be made, or has been.
    pub solvable: bool,
    /// Every step that keeps it so, best first: nearest to the end, then with the plainest result.
    pub next: Vec<Step>,
    /// The step, counted from 1, that made a solvable puzzle unsolvable.
    pub fatal_step: Option<usize>,
    /// The moves on `left` that keep it solvable, in the order of `next` and with joins last. Their
    /// places say which of two equal numbers is meant. Under rules with glyphs, they include the moves
    /// that are no [`Step`], and the first is one of a simplest solution.
    #[cfg_attr(feature = "serde", serde(default))]
    pub moves: Vec<Move>,
}

pub(crate) fn hints(puzzle: &Puzzle, taken: &[Step], budget: &Budget) -> Result<Hints, Error> {
    let (rules, target) = (puzzle.rules(), puzzle.target());
    if rules.has_glyphs() {
        let mut game = Game::new(puzzle.clone());
        for (step, number) in taken.iter().zip(1..) {
            game.play_text(&step.to_string())
                .map_err(|cause| bad_input!("step {number}: {cause}"))?;
        }
        return of_game(&game, budget);
    }
    // A step may have several readings, so after each there is a set of positions.
    let mut history = vec![vec![Position::new(puzzle.hand(), rules)]];
    for (step, number) in taken.iter().zip(1..) {
        let before = &history[number - 1];
        let left = if number == 1 { puzzle.hand().clone() } else { before[0].hand() };
        let fault = |cause: String| bad_input!("step {number}: {cause}");
        if !rules.allows_step(step) {
            return Err(fault(format!("the rules do not allow {step}")));
        }
        match after(before, step)? {
            none if none.is_empty() => return Err(fault(why_not(step, &left, rules))),
            positions => history.push(positions),
        }
    }
    let now = &history[taken.len()];
    let winning = best_of(now, target, budget)?.map(|(_, position)| position);
    // Before the first step, the cards stay as they were given.
    let game = match taken {
        [] => Game::new(puzzle.clone()),
        _ => Game::from_position(winning.unwrap_or(&now[0]), target),
    };
    after_history(&game, &history, winning.is_some(), budget)
}

pub(crate) fn of_game(game: &Game, budget: &Budget) -> Result<Hints, Error> {
    let history: Vec<_> = game.positions().map(|position| vec![position]).collect();
    after_history(game, &history, prospects::is_solvable(game, budget)?, budget)
}

/// `history` has the positions that the game may have had before each step, and last those that it
/// may have now. The `game` shows one of these, which is solvable if any is.
fn after_history(
    game: &Game,
    history: &[Vec<Position>],
    solvable: bool,
    budget: &Budget,
) -> Result<Hints, Error> {
    let (target, left) = (
        game.puzzle().target(),
        Hand::of_valid(game.numbers().iter().map(|own| own.radicand().clone()).collect()),
    );
    let (earlier, now) = (&history[..history.len() - 1], &history[history.len() - 1]);
    if !solvable {
        // The last position that was solvable is the one before the fatal step.
        let fatal_step = earlier.iter().enumerate().rev().find_map(|(step, positions)| {
            Some(best_of(positions, target, budget).transpose()?.map(|_| step + 1))
        });
        let (next, moves) = (Vec::new(), Vec::new());
        return Ok(Hints { left, solvable, next, fatal_step: fatal_step.transpose()?, moves });
    }
    if game.puzzle().rules().has_glyphs() {
        let (moves, mut said) = (nearest_first(game, budget)?, HashSet::new());
        let next =
            moves.iter().filter_map(Move::step).filter(|step| said.insert(step.clone())).collect();
        return Ok(Hints { left, solvable, next, fatal_step: None, moves });
    }
    let next = next_steps(now, target, budget)?;
    let moves = if game.is_won() { Vec::new() } else { moves_for(game, &next, budget)? };
    Ok(Hints { left, solvable, next, fatal_step: None, moves })
}

/// The good moves under rules with glyphs. Many only lead round in a circle, as negating twice does.
/// So they go by what the simplest solution after each still needs: numbers, surds and glyphs.
fn nearest_first(game: &Game, budget: &Budget) -> Limited<Vec<Move>> {
    let mut ranked = Vec::new();
    for legal in game.moves().into_iter().filter(|_| !game.is_won()) {
        let after = game.position_after(&legal);
        if let Some(rest) = plan::glyphs::simplest(&after, game.puzzle().target(), budget)? {
            // The solution writes a surd of the table with its roots and its sign, which are played already.
            let surds = (0..after.numbers().len())
                .map(|place| after.surd(place))
                .filter(|own| own.roots() > 0);
            let played: usize =
                surds.map(|own| usize::from(own.roots()) + usize::from(own.is_negative())).sum();
            let glyphs = rest.glyphs().saturating_sub(played);
            ranked.push((
                rest.cards().count() << 17 | usize::from(rest.has_surds()) << 16 | glyphs,
                legal,
            ));
        }
    }
    ranked.sort_by_cached_key(|(rank, _)| *rank);
    Ok(ranked.into_iter().map(|(_, good)| good).collect())
}

/// The good moves of a game, in the order of its good steps.
fn moves_for(game: &Game, steps: &[Step], budget: &Budget) -> Limited<Vec<Move>> {
    let rules = game.puzzle().rules();
    let rank = |legal: &Move| {
        let Some(step) = legal.step() else { return Some(usize::MAX) };
        let mirrored = Step::new(step.right().clone(), step.op(), step.left().clone());
        let mirrored = mirrored.filter(|own| own.result() == step.result() && !rules.is_in_order());
        steps.iter().position(|own| *own == step || Some(own) == mirrored.as_ref())
    };
    // Under other rules, a good step is good at whichever places it is taken.
    let places_matter = rules.is_in_order() || rules.joins();
    let mut moves = Vec::new();
    for legal in game.moves() {
        if let Some(rank) = rank(&legal)
            && (!places_matter || prospects::can_win(game, game.position_after(&legal), budget)?)
        {
            moves.push((rank, legal));
        }
    }
    moves.sort_by_cached_key(|(rank, _)| *rank);
    Ok(moves.into_iter().map(|(_, good)| good).collect())
}

/// The steps that keep one of some positions solvable, best first. There are none once one is won.
fn next_steps(now: &[Position], target: &Number, budget: &Budget) -> Result<Vec<Step>, Error> {
    let (mut tried, mut next) = (HashSet::new(), Vec::new());
    let (mut is_won, readings) = (false, Allowance::new(MOST_READINGS));
    for position in now {
        let last = &[target.clone().into()];
        is_won = is_won || position.is_used_up_by(last, &readings).map_err(|_| Limit::Cards)?;
    }
    for position in now.iter().filter(|_| !is_won) {
        for_each_step(position, budget, |step| {
            if tried.insert(step.clone())
                && let Some((steps, _)) = best_of(&after(now, &step)?, target, budget)?
            {
                next.push((steps, step));
            }
            Ok(())
        })?;
    }
    next.sort_by_cached_key(|(steps, step)| {
        let result = step.result();
        4 * steps + 2 * usize::from(!result.is_integer()) + usize::from(result.is_negative())
    });
    Ok(next.into_iter().map(|(_, step)| step).collect())
}

fn after(positions: &[Position], step: &Step) -> Limited<Vec<Position>> {
    let operands = [step.left(), step.right()].map(|own| own.clone().into());
    Position::after(positions, &operands, step.result(), &Allowance::new(MOST_READINGS))
        .map_err(|_| Limit::Cards)
}

fn why_not(step: &Step, left: &Hand, rules: Rules) -> String {
    match step.applied_to(left) {
        Err(missing) if !rules.joins() => missing.to_string(),
        _ if rules.is_in_order() => {
            format!("{} is not followed by {} in {left}", step.left(), step.right())
        }
        _ => format!("{} and {} cannot both be taken from {left}", step.left(), step.right()),
    }
}

/// The position that is nearest to a solution, and the steps that it needs. `None` if none has one.
fn best_of<'p>(
    positions: &'p [Position],
    target: &Number,
    budget: &Budget,
) -> Limited<Option<(usize, &'p Position)>> {
    let mut solved = Vec::new();
    for position in positions {
        let found = plan::target::solve_from(position, target, budget)?;
        solved.extend(found.map(|solution| (solution.steps().len(), position)));
        let rules = position.rules();
        let all_are_as_near = rules.uses() == Use::All && !rules.joins();
        if all_are_as_near && !solved.is_empty() {
            break;
        }
    }
    Ok(solved.into_iter().min_by_key(|(steps, _)| *steps))
}

/// Visits each legal step on two numbers, or joined cards. Under `in_order` that includes steps on
/// numbers that are not neighbours, which then have no reading.
fn for_each_step(
    position: &Position,
    budget: &Budget,
    mut visit: impl FnMut(Step) -> Result<(), Error>,
) -> Result<(), Error> {
    let (dp, rules) = (Dp::new(position.clone()), position.rules());
    let mut masks: Vec<Mask> = mask::places(position.all()).map(|place| 1 << place).collect();
    let mut operands: Vec<(Mask, Number)> = Vec::new();
    // Each card that can be joined doubles the sets of them.
    let mut sets = vec![0];
    for place in mask::places(position.joinable()) {
        let _lease = budget.lease(4 * size_of_val(&sets[..]))?;
        let is_adjacent = |set: &&Mask| **set == 0 || **set >> (place - 1) == 1;
        let may_skip = !rules.is_in_order() || rules.uses() == Use::Any;
        let longer: Vec<Mask> = sets
            .iter()
            .filter(|set| may_skip || is_adjacent(set))
            .map(|set| set | 1 << place)
            .collect();
        budget.spend(longer.len())?;
        masks.extend(longer.iter().filter(|&&set| mask::size(set) > 1 && set != position.all()));
        sets.extend(longer);
    }
    for mask in masks {
        dp.without_a_step(mask, |value| {
            operands.push((mask, value));
            budget.spend(1)
        })?;
        for (i, (own, a)) in operands.iter().enumerate().filter(|(_, (own, _))| *own == mask) {
            budget.spend(i)?;
            for (other, b) in operands[..i].iter().filter(|(other, _)| other & own == 0) {
                for (op, traded) in rules.moves() {
                    let (left, right) =
                        arranged(a, b, traded || (rules.is_in_order() && other < own));
                    let step = Step::new(left.clone(), op, right.clone());
                    step.filter(|step| rules.allows_step(step)).map_or(Ok(()), &mut visit)?;
                }
            }
        }
    }
    Ok(())
}
