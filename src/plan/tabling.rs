//! The ways to all the values of a hand, and which of them suits it best.

use std::sync::Arc;

use super::{Estimate, Method};
use crate::dp::Dp;
use crate::error::Limited;
use crate::game::Position;
use crate::limits::Budget;
use crate::surds::{Scope, Store, Supply};
use crate::tables::MOST_CARDS_IN_ORDER;
use crate::tables::whole::{Coverage, Whole};
use crate::values::chain::Chain;
use crate::values::{Selected, Selection, Tables, streamed, sweep, tuned};

/// The ways to all the values of a hand, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tabling {
    /// The tables of surds, which alone serve the rules with glyphs.
    Surds,
    /// One table for each card, where the operators are of one kind.
    Chain,
    /// One bit for each integer, where every step is a whole number and the values lie close.
    Whole,
    /// The plain `fork`, whose memo alone has room for so many cards in order.
    Plain,
    /// Only the integers, without the tables of the two largest sizes. It needs symmetric rules, any
    /// steps, and cards that are integers other than 0.
    Sweep,
    /// The tuned tables, with the last one cut into slabs as it is read and never stored.
    Stream,
    /// The tuned tables.
    Tuned,
}

impl Tabling {
    pub const ALL: [Tabling; 7] = [
        Tabling::Surds,
        Tabling::Chain,
        Tabling::Whole,
        Tabling::Plain,
        Tabling::Sweep,
        Tabling::Stream,
        Tabling::Tuned,
    ];
    /// Smaller hands are too quick for any way but the last to pay.
    const FEWEST_CARDS: usize = 7;

    /// Whether this way finds exactly the right values.
    pub fn is_right(self, position: &Position, selection: &Selection) -> bool {
        match self {
            Tabling::Surds => true,
            _ if position.rules().has_glyphs() => false,
            Tabling::Chain => Chain::suits(position),
            Tabling::Whole => {
                let is_all = |whole: Whole| whole.coverage() == Coverage::All;
                !position.rules().is_in_order()
                    && Whole::new(position, u32::MAX).is_some_and(is_all)
            }
            Tabling::Sweep => selection.integers && sweep::suits(position),
            Tabling::Stream => position.numbers().len() > 1,
            Tabling::Plain | Tabling::Tuned => true,
        }
    }

    fn pays(self, position: &Position) -> bool {
        let cards = position.numbers().len();
        match self {
            Tabling::Tuned => true,
            Tabling::Surds => position.rules().has_glyphs(),
            _ if cards < Tabling::FEWEST_CARDS => false,
            Tabling::Whole => Whole::new(position, u32::MAX).is_some_and(|whole| whole.is_dense()),
            Tabling::Plain => position.rules().is_in_order() && cards > MOST_CARDS_IN_ORDER,
            Tabling::Chain | Tabling::Sweep | Tabling::Stream => true,
        }
    }

    fn best(ways: &[Tabling], position: &Position, selection: &Selection) -> Tabling {
        let suits = |way: &&Tabling| way.pays(position) && way.is_right(position, selection);
        *ways.iter().find(suits).unwrap_or(&Tabling::Tuned)
    }

    pub fn for_selection(position: &Position, selection: &Selection) -> Tabling {
        Tabling::best(&Tabling::ALL, position, selection)
    }

    /// The best of the ways that keep a table for every subset.
    pub fn for_subsets(position: &Position) -> Tabling {
        Tabling::best(
            &[Tabling::Surds, Tabling::Whole, Tabling::Plain, Tabling::Tuned],
            position,
            &Selection::all(),
        )
    }

    pub fn method(self) -> Method {
        match self {
            Tabling::Surds => Method::Surds,
            Tabling::Chain => Method::Chain,
            Tabling::Whole => Method::Bits,
            Tabling::Plain => Method::Plain,
            Tabling::Sweep | Tabling::Stream | Tabling::Tuned => Method::Tables,
        }
    }

    /// What this way would cost, if it left out the tables of the `spared` largest sizes.
    pub fn cost(self, position: &Position, spared: usize, budget: &Budget) -> Limited<Estimate> {
        /// The shares of the tuned tables' time that the bits and the sweep take for a pair.
        const WHOLE: f64 = 0.02;
        const SWEPT: f64 = 0.08;
        let up_to = |spared: usize| {
            Estimate::of_tables(position, position.numbers().len() - spared, budget)
        };
        let adding = |stored: Estimate, share: f64, passed: Estimate| {
            stored.lasting(stored.seconds() + share * passed.seconds())
        };
        Ok(match self {
            Tabling::Chain => Estimate::FREE,
            Tabling::Whole => adding(Estimate::FREE, WHOLE, up_to(spared)?),
            Tabling::Sweep => adding(up_to(2)?, SWEPT, up_to(0)?),
            Tabling::Stream => adding(up_to(1)?, 1.0, up_to(0)?),
            Tabling::Surds | Tabling::Plain | Tabling::Tuned => up_to(spared)?,
        })
    }

    /// The table of every proper subset, and what it takes to fill that of the whole hand.
    pub fn tables(self, position: &Position, budget: &Budget) -> Limited<Arc<dyn Tables>> {
        let whole = || Whole::new(position, u32::MAX).expect("this way is right for the hand");
        Ok(match self {
            Tabling::Whole => Arc::new(whole().filled(budget)?),
            Tabling::Surds => Arc::new(Store::new(Supply::Hand(position.clone()), Scope::ALL)),
            Tabling::Plain => Arc::new(Dp::new(position.clone())),
            _ => tuned::tables(position, position.numbers().len() - 1, budget)?,
        })
    }

    pub fn select(
        self,
        position: &Position,
        selection: &Selection,
        budget: &Budget,
    ) -> Limited<Selected> {
        match self {
            Tabling::Sweep => sweep::select(position, selection, budget),
            Tabling::Stream => streamed::select(position, selection, budget),
            Tabling::Chain => Ok(Selected::stored(
                Arc::new(Chain::new(position, budget)?.into_values()),
                selection,
            )),
            Tabling::Surds | Tabling::Whole | Tabling::Plain | Tabling::Tuned => {
                let tables = self.tables(position, budget)?;
                let sorted =
                    tables.clone().fill_sorted(position.all(), position.rules().uses(), budget)?;
                Ok(Selected { tables: Some(tables), ..Selected::stored(sorted, selection) })
            }
        }
    }
}
