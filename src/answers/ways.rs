//! How many expressions make each value.

use std::fmt;
use std::sync::Arc;

use crate::dp::Table;
use crate::dp::ways::{self, Counted};
use crate::error::{Error, bad_input};
use crate::game::{Hand, Number, Position, Rules};
use crate::limits::Budget;
use crate::values::Selection;

/// The values of a hand, each with the exact number of expressions that make it.
///
/// An expression is a tree over the cards, and equal cards count as different ones. Unless the rules
/// fix an order, `a + b` and `b + a` are one expression, as are `a * b` and `b * a`.
///
/// ```
/// let ways = make24::ways([3, 7, 11, 13])?;
/// assert_eq!((ways.len(), ways.total()), (1056, 3240.into()));
/// assert_eq!(make24::ways([3, 3, 8, 8])?.to(24), 4.into());
/// # Ok::<(), make24::Error>(())
/// ```
#[derive(Clone)]
pub struct Ways(Arc<Table<Counted>>);

impl Ways {
    pub(crate) fn of(
        hand: &Hand,
        rules: Rules,
        selection: &Selection,
        budget: &Budget,
    ) -> Result<Ways, Error> {
        Ways::check(rules)?;
        let is_wanted = |value: &Number| selection.contains(value);
        Ok(Ways(Arc::new(ways::count(Position::new(hand, rules), &is_wanted, budget)?)))
    }

    pub(crate) fn check(rules: Rules) -> Result<(), Error> {
        match rules.unary().next() {
            Some(unary) => Err(bad_input!(
                "ways cannot be counted with a unary step such as {unary}, which gives endlessly many"
            )),
            None => Ok(()),
        }
    }

    /// How many values there are.
    pub fn len(&self) -> usize {
        self.0.values().len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.values().is_empty()
    }

    /// Each value with its number of ways, ascending by value. A count is a [`Number`], as thirty
    /// equal cards have more expressions than any machine word holds.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&Number, &Number)> + ExactSizeIterator {
        self.0.values().iter().map(|Counted { value, ways }| (value, ways))
    }

    /// The number of ways to a value, which is 0 if it is not among these.
    pub fn to(&self, value: impl Into<Number>) -> Number {
        let value = value.into();
        let place = self.0.values().binary_search_by(|held| held.value.cmp(&value));
        place.map_or(Number::ZERO, |place| self.0.values()[place].ways.clone())
    }

    /// The number of expressions for all these values together.
    pub fn total(&self) -> Number {
        self.iter().fold(Number::ZERO, |total, (_, ways)| &total + ways)
    }
}

impl fmt::Debug for Ways {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ways").field("len", &self.len()).finish_non_exhaustive()
    }
}
