//! The expression for a value that a hand is known to make.
//!
//! It depends on the hand and the rules alone, never on which values were asked for or how they
//! were found. So this choice looks at nothing else, and tables that are at hand only save time.

use std::sync::{Arc, OnceLock};

use super::glyphs::Glyphs;
use super::tabling::Tabling;
use super::target::{Goal, Search};
use super::{question, target, values};
use crate::dp::Dp;
use crate::dp::mask::{Mask, Runs};
use crate::error::Limited;
use crate::game::{Expr, Number, Position, Use};
use crate::limits::Budget;
use crate::search::walk;
use crate::values::{Tables, ValuesIter, Walker, tuned};

/// Finds the expressions of one hand. It does no work until the first is asked for.
pub(crate) struct Explainer {
    pub position: Position,
    tables: Option<Arc<dyn Tables>>,
    by: OnceLock<By>,
}

enum By {
    /// The walk, under symmetric rules for up to eight cards. It needs no large table.
    Walk { walker: Walker, subsets: Vec<Mask> },
    /// Retracing, for up to six cards and where the tables of all the proper subsets take about a second or less.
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
        let position = &self.position;
        let tables = self.tables.clone();
        if position.rules().has_glyphs() {
            return Ok(By::Glyphs(Glyphs::new(position).into()));
        }
        let position = &question::simplified(position);
        let cards = position.numbers().len();
        let rules = position.rules();
        let way = Tabling::for_subsets(position);
        let walks = cards <= walk::MOST_CARDS
            || (cards <= Explainer::MOST_WALKED_CARDS && way == Tabling::Tuned);
        Ok(if rules.is_symmetric() && walks {
            let walker = match tables.and_then(Tables::walker) {
                Some(walker) => Some(walker),
                None => tuned::tables(position, 0, budget)?.walker(),
            };
            let subsets = Runs::of_position(position).usable(position.all(), rules.uses())?;
            By::Walk { walker: walker.expect("the tuned tables can be walked"), subsets }
        } else if cards <= Dp::CHEAP_CARDS {
            By::Retracing(Dp::new(position.clone()).into())
        } else if cards <= walk::MOST_CARDS
            || way.cost(position, 1, budget)?.seconds() <= Explainer::MOST_SECONDS
        {
            let tables = tables.map_or_else(|| values::tables(position, budget), Ok)?;
            let dp = Dp::new(position.clone());
            for part in (1..cards).flat_map(|size| dp.runs().parts_of_size(cards, size, rules)) {
                let sorted = tables.clone().fill_sorted(part, Use::All, budget)?;
                let count = sorted.count();
                budget.spend_on_chores(count)?;
                dp.adopt(part, ValuesIter::all(sorted, count).collect(), budget)?;
            }
            By::Retracing(dp.into())
        } else {
            By::Search
        })
    }

    /// `None` if the cards cannot make the value.
    pub fn expression(&self, value: &Number, budget: &Budget) -> Limited<Option<Expr>> {
        let position = &self.position;
        let rules = self.position.rules();
        let found = match self.by(budget)? {
            By::Walk { walker, subsets } => walker(subsets, value, budget)?,
            By::Retracing(dp) => dp.expression(value, budget)?,
            By::Search => return target::solve_from(position, value, budget),
            By::Glyphs(glyphs) => {
                return Search::new(value, Goal::Show, budget).run_with_glyphs(glyphs);
            }
        };
        Ok(found.map(|found| found.tidied(rules)))
    }

    /// The simplest form of an [`expression`](Explainer::expression) that has glyphs.
    pub fn with_fewest_glyphs(&self, known: Expr, budget: &Budget) -> Limited<Expr> {
        match self.by(budget)? {
            By::Glyphs(glyphs) => glyphs.with_fewest_glyphs(known, budget),
            _ => Ok(known),
        }
    }

    /// Whether the cards make a value.
    pub fn has(&self, value: &Number, budget: &Budget) -> Limited<bool> {
        match self.by(budget)? {
            By::Search => target::is_solvable(&self.position, value, budget),
            By::Glyphs(glyphs) => {
                Ok(Search::new(value, Goal::Decide, budget).run_with_glyphs(glyphs)?.is_some())
            }
            _ => Ok(self.expression(value, budget)?.is_some()),
        }
    }
}
