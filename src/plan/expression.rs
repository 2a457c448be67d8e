//! The expression for a value that a hand is known to make.
//!
//! It depends on the hand and the rules alone, never on which values were asked for or how they
//! were found. So this choice looks at nothing else, and tables that are at hand only save time.

use std::sync::{Arc, OnceLock};

use super::glyphs::Glyphs;
use super::way::Way;
use super::{question, target, values};
use crate::dp::Dp;
use crate::error::Limited;
use crate::game::{Expr, Number, Position, Use};
use crate::limits::Budget;
use crate::search::walk;
use crate::values::{Selection, Tables, ValuesIter, Walker, tuned};

/// Finds the expressions of one hand. It does no work until the first is asked for.
pub(crate) struct Explainer {
    pub position: Position,
    tables: Option<Arc<dyn Tables>>,
    by: OnceLock<By>,
}

enum By {
    /// The walk, under symmetric rules for up to eight cards. It needs no large table.
    Walk(Walker),
    /// Retracing, for up to six cards, and where the tables of all the proper subsets take about a second or less.
    Retracing(Box<Dp>),
    /// A search for each value, as `solve` makes it.
    Search,
    /// The same under rules with glyphs, where the searches share their tables.
    Glyphs(Box<Glyphs>),
}

impl Explainer {
    const MOST_WALKED_CARDS: usize = 8;
    const MOST_SECONDS: f64 = 1.0;

    /// Any `tables` are those of this hand.
    pub fn new(position: Position, tables: Option<Arc<dyn Tables>>) -> Explainer {
        Explainer { position, tables, by: OnceLock::new() }
    }

    fn by(&self, budget: &Budget) -> Limited<&By> {
        // Choosing may run on threads, which must not wait for the lock of `get_or_init`.
        match self.by.get() {
            Some(by) => Ok(by),
            None => self.choose(budget).map(|by| self.by.get_or_init(|| by)),
        }
    }

    fn choose(&self, budget: &Budget) -> Limited<By> {
        let (position, tables) = (&self.position, self.tables.clone());
        if position.rules().has_glyphs() {
            return Ok(By::Glyphs(Glyphs::new(position).into()));
        }
        // A small hand's expressions are frozen, and plainer rules would lead to others.
        let is_pinned = position.numbers().len() <= target::PINNED_CARDS;
        let plain = &if is_pinned { position.clone() } else { question::plainest(position) };
        let (cards, rules, way) = (plain.numbers().len(), plain.rules(), Way::for_subsets(plain));
        let walks = cards <= walk::MOST_CARDS
            || (cards <= Explainer::MOST_WALKED_CARDS && way == Way::Tuned);
        Ok(if rules.facts().is_symmetric && walks {
            let walker = match tables.and_then(Tables::walker) {
                Some(walker) => Some(walker),
                None => tuned::tables(plain, 0, budget)?.walker(),
            };
            By::Walk(walker.expect("the tuned tables can be walked"))
        } else if cards <= Dp::CHEAP_CARDS {
            By::Retracing(Dp::new(plain.clone()).into())
        } else if is_pinned || way.cost(plain, 1, budget)?.seconds() <= Explainer::MOST_SECONDS {
            let tables = tables.map_or_else(|| values::tables(plain, budget), Ok)?;
            let dp = Dp::new(plain.clone());
            for part in (1..cards).flat_map(|size| dp.runs().parts_of_size(cards, size, rules)) {
                let sorted = tables.clone().sorted(part, Use::All, budget)?;
                let count = sorted.count();
                budget.spend(count)?;
                dp.adopt(
                    part,
                    ValuesIter::new(sorted, count, &Selection::all()).collect(),
                    budget,
                )?;
            }
            By::Retracing(dp.into())
        } else {
            By::Search
        })
    }

    /// `None` if the cards cannot make the value.
    pub fn expression(&self, value: &Number, budget: &Budget) -> Limited<Option<Expr>> {
        let (position, rules) = (&self.position, self.position.rules());
        let found = match self.by(budget)? {
            By::Walk(walker) => walker(rules.uses(), value, budget)?,
            By::Retracing(dp) => dp.expression(value, budget)?,
            By::Search => return target::solve_from(position, value, budget).answer,
            By::Glyphs(glyphs) => {
                return target::solve_with_glyphs(glyphs, value, None, budget).answer;
            }
        };
        Ok(found.map(|found| found.tidied(rules)))
    }

    /// The simplest form of an [`expression`](Explainer::expression) that has glyphs.
    pub fn with_fewest_glyphs(&self, known: Expr, budget: &Budget) -> Limited<Expr> {
        match self.by(budget)? {
            By::Glyphs(glyphs) => target::with_fewest_glyphs(glyphs, known, budget),
            _ => Ok(known),
        }
    }

    /// Whether the cards make a value.
    pub fn has(&self, value: &Number, budget: &Budget) -> Limited<bool> {
        match self.by(budget)? {
            By::Search => target::is_solvable(&self.position, value, budget),
            By::Glyphs(glyphs) => target::is_solvable_with_glyphs(glyphs, value, 1, None, budget),
            _ => Ok(self.expression(value, budget)?.is_some()),
        }
    }
}
