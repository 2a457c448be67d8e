//! What [`Values`](crate::Values) asks of a DP's tables, whether they are plain or tuned.

use std::ops::Range;
use std::sync::Arc;

use crate::dp::mask::Mask;
use crate::error::Limited;
use crate::game::{Expr, Number, Use};
use crate::limits::Budget;

/// What the subsets of a hand can make. Masks are canonical.
pub(crate) trait Tables: Send + Sync {
    /// The values of a subset, ascending.
    fn sorted(self: Arc<Self>, mask: Mask, uses: Use, budget: &Budget) -> Limited<Arc<dyn Sorted>>;
    /// The walk over these tables, if they are tuned ones under symmetric rules.
    fn walker(self: Arc<Self>) -> Option<Box<dyn Walker>> {
        None
    }
}

pub(crate) trait Walker: Send + Sync {
    /// An expression for a value from all the cards, or from as few of them as will do.
    fn expression(&self, uses: Use, value: &Number, budget: &Budget) -> Limited<Option<Expr>>;
}

/// A set of numbers in ascending order.
pub(crate) trait Sorted: Send + Sync {
    fn count(&self) -> usize;
    fn contains(&self, number: &Number) -> bool;
    /// A few numbers, among which are the closest to a target on either side.
    fn neighbours(&self, target: &Number) -> Vec<Number>;
    /// How many slots the numbers lie in. Some slots may be empty.
    fn slots(&self) -> usize;
    /// Takes slots off one end of a range, up to the first that has a number.
    fn next(
        &self,
        slots: &mut Range<usize>,
        integers_only: bool,
        from_back: bool,
    ) -> Option<Number>;
}
