//! Which tables the graph of all the solutions comes from. Distinct solutions and ratings rest on it.

use super::{question, target};
use crate::dp::Dp;
use crate::error::Limited;
use crate::game::{Position, Puzzle};
use crate::limits::Budget;
use crate::search::walk;
use crate::tables::SymmetricRules;

pub(crate) enum Source {
    /// There is no solution.
    Nothing,
    Tuned(SymmetricRules),
    Plain(Position),
}

pub(crate) fn choose(puzzle: &Puzzle, budget: &Budget) -> Limited<Source> {
    let position = || Position::new(puzzle.hand(), puzzle.rules());
    // The order stays even among equal cards, as it decides whether `a + b` and `b + a` count twice.
    let rules = question::simplified_rules(puzzle).with_in_order(puzzle.rules().is_in_order());
    let symmetric = SymmetricRules::of(rules);
    // The planner proves far sooner that there is no solution, unless the graph is as quick as a walk.
    let is_quick = puzzle.hand().cards().len()
        <= if symmetric.is_some() { walk::MOST_CARDS } else { Dp::CHEAP_CARDS };
    if !is_quick && !target::is_solvable(&position(), puzzle.target(), budget)? {
        return Ok(Source::Nothing);
    }
    Ok(symmetric.map_or_else(|| Source::Plain(position().with_rules(rules)), Source::Tuned))
}
