//! Help in the middle of a game.

use hashbrown::HashSet;

use crate::error::{Error, Limited, bad_input};
use crate::game::{Hand, Puzzle, SIX, Step, Use, arranged};
use crate::limits::Budget;
use crate::search;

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
    /// The numbers that are left.
    pub left: Hand,
    /// Whether the target can still be made, or has been.
    pub solvable: bool,
    /// Every step that keeps it so, best first: nearest to the end, then with the plainest result.
    pub next: Vec<Step>,
    /// The step, counted from 1, that made a solvable puzzle unsolvable.
    pub fatal_step: Option<usize>,
}

pub(crate) fn hints(puzzle: &Puzzle, taken: &[Step], budget: &Budget) -> Result<Hints, Error> {
    let rules = puzzle.rules();
    let mut positions = vec![puzzle.hand().clone()];
    for (step, number) in taken.iter().zip(1..) {
        if !rules.steps().allows(step.result()) {
            return Err(bad_input!("step {number}: the rules do not allow {step}"));
        }
        let after = step.applied_to(&positions[number - 1]);
        positions.push(after.map_err(|cause| bad_input!("step {number}: {cause}"))?);
    }
    // How many of these numbers a solution needs, if there is one.
    let needed = |hand: &Hand| -> Limited<Option<usize>> {
        let position = Puzzle::of_valid(hand.clone(), puzzle.target().clone(), rules);
        let found = search::solve(&position, budget).answer?;
        Ok(found.map(|solution| solution.cards().count()))
    };

    let left = positions[taken.len()].clone();
    let Some(needed_now) = needed(&left)? else {
        // The last position that was solvable is the one before the fatal step.
        for (before, position) in positions[..taken.len()].iter().enumerate().rev() {
            if needed(position)?.is_some() {
                return Ok(Hints {
                    left,
                    solvable: false,
                    next: Vec::new(),
                    fatal_step: Some(before + 1),
                });
            }
        }
        return Ok(Hints { left, solvable: false, next: Vec::new(), fatal_step: None });
    };

    let (cards, mut tried, mut next) = (left.sorted(), HashSet::new(), Vec::new());
    let is_won = rules.uses() == Use::Any && needed_now == 1;
    let pairs = (0..cards.len()).filter(|_| !is_won).flat_map(|i| (0..i).map(move |j| (i, j)));
    for ((i, j), (op, traded)) in pairs.flat_map(|pair| SIX.map(|way| (pair, way))) {
        let (a, b) = arranged(cards[i].clone(), cards[j].clone(), traded);
        if let Some(step) = Step::new(a, op, b)
            && rules.steps().allows(step.result())
            && tried.insert(step.clone())
            && let Some(needed) = needed(&step.applied_to(&left)?)?
        {
            next.push((needed, step));
        }
    }
    next.sort_by_key(|(needed, step)| {
        (*needed, !step.result().is_integer(), step.result().is_negative())
    });
    Ok(Hints {
        left,
        solvable: true,
        next: next.into_iter().map(|(_, step)| step).collect(),
        fatal_step: None,
    })
}
