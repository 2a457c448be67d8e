//! The two slow and obvious methods, which the tuned search is tested and timed against.

use super::{Report, Solver};
use crate::answers::{Values, Ways};
use crate::dp::Dp;
use crate::enumerator;
use crate::error::{Error, Limited};
use crate::game::{Expr, Hand, Number, Position, Puzzle, Rules, Surd};
use crate::limits::Budget;
use crate::plan::Method;

/// The naive method: pick two numbers, combine them, and go on with what is left.
///
/// It is exact and shares no search code with the DP, which makes it an oracle for tests and a
/// baseline for benchmarks. It runs on one thread, and is too slow beyond seven cards.
///
/// ```
/// use make24::{Puzzle, Solver};
///
/// let puzzle = Puzzle::new([3, 3, 8, 8], 24)?;
/// assert!(Solver::new().enumerator().solve(&puzzle)?.is_some());
/// # Ok::<(), make24::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Enumerator<'a>(pub(super) &'a Solver);

impl Enumerator<'_> {
    /// A solution, or `None` as a proof that there is none.
    ///
    /// # Errors
    /// [`Error::Limit`] if the search had to stop.
    pub fn solve(&self, puzzle: &Puzzle) -> Result<Option<Expr>, Error> {
        Ok(enumerator::solve(puzzle, &self.0.budget_for(puzzle)?)?)
    }

    /// Every value that a hand can make, ascending.
    ///
    /// # Errors
    /// [`Error::Limit`] if the search had to stop.
    pub fn reachable(&self, hand: &Hand, rules: Rules) -> Result<Vec<Number>, Error> {
        Ok(enumerator::reachable(hand, rules, &self.0.budget(hand, None, rules)?)?)
    }

    /// Every value with the number of expressions that make it, as [`Solver::ways`] counts them.
    ///
    /// # Errors
    /// [`Error::Input`] if the rules have unary steps. [`Error::Limit`] if the search had to stop.
    pub fn ways(&self, hand: &Hand, rules: Rules) -> Result<Vec<(Number, Number)>, Error> {
        Ways::check(rules)?;
        Ok(enumerator::ways(hand, rules, &self.0.budget(hand, None, rules)?)?)
    }

    /// [`solve`](Enumerator::solve), with its work and its time.
    pub fn report(&self, puzzle: &Puzzle) -> Report {
        Report::of(self.0.budget_for(puzzle), Method::Enumeration, |budget, _| {
            enumerator::solve(puzzle, budget)
        })
    }

    /// How many values [`reachable`](Enumerator::reachable) gives, with its work and its time.
    pub fn report_values(&self, hand: &Hand, rules: Rules) -> Report<usize> {
        Report::of_values(self.0.budget(hand, None, rules), Method::Enumeration, |budget| {
            enumerator::reachable(hand, rules, budget)
        })
    }
}

/// The plain subset DP: `fork` as it is defined, on exact numbers and one thread.
///
/// It shows what memoizing alone gains over the [`Enumerator`], and it is a second oracle where
/// that one is too slow.
///
/// ```
/// use make24::{Hand, Rules, Solver};
///
/// let values = Solver::new().plain().reachable(&Hand::new([3, 3, 8, 8])?, Rules::CLASSIC)?;
/// assert_eq!(values.len(), 269);
/// # Ok::<(), make24::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Plain<'a>(pub(super) &'a Solver);

impl Plain<'_> {
    /// A solution, or `None` as a proof that there is none. It fills every table but the last.
    ///
    /// # Errors
    /// [`Error::Limit`] if the search had to stop.
    pub fn solve(&self, puzzle: &Puzzle) -> Result<Option<Expr>, Error> {
        Ok(solve_plainly(puzzle, &self.0.budget_for(puzzle)?)?)
    }

    /// Every value that a hand can make.
    ///
    /// # Errors
    /// [`Error::Limit`] if the search had to stop.
    pub fn reachable(&self, hand: &Hand, rules: Rules) -> Result<Values, Error> {
        Ok(Values::plain(hand, rules, &self.0.budget(hand, None, rules)?)?)
    }

    /// [`solve`](Plain::solve), with its work and its time.
    pub fn report(&self, puzzle: &Puzzle) -> Report {
        Report::of(self.0.budget_for(puzzle), Method::Plain, |budget, _| {
            solve_plainly(puzzle, budget)
        })
    }

    /// How many values [`reachable`](Plain::reachable) gives, with its work and its time.
    pub fn report_values(&self, hand: &Hand, rules: Rules) -> Report<usize> {
        Report::of_values(self.0.budget(hand, None, rules), Method::Plain, |budget| {
            Values::plain(hand, rules, budget)
        })
    }
}

fn solve_plainly(puzzle: &Puzzle, budget: &Budget) -> Limited<Option<Expr>> {
    let position = Position::new(puzzle.hand(), puzzle.rules());
    let target = puzzle.target();
    let found = match puzzle.rules().has_glyphs() {
        true => Dp::<Surd>::of(position).expression(&target.clone().into(), budget)?,
        false => Dp::new(position).expression(target, budget)?,
    };
    Ok(found.map(|found| found.tidied(puzzle.rules())))
}
