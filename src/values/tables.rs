//! What [`Values`](crate::Values) asks of a DP's tables, whether they are plain or tuned.

use std::sync::Arc;

use super::Sorted;
use crate::dp::mask::Mask;
use crate::error::Limited;
use crate::game::{Expr, Number, Use};
use crate::limits::Budget;

/// What the subsets of a hand can make. Masks are canonical.
pub(crate) trait Tables: Send + Sync {
    /// The values of a subset, ascending. For the whole hand, filling them is most of the work.
    fn fill_sorted(
        self: Arc<Self>,
        mask: Mask,
        uses: Use,
        budget: &Budget,
    ) -> Limited<Arc<dyn Sorted>>;
    /// The walk over these tables, if they are tuned ones under symmetric rules.
    fn walker(self: Arc<Self>) -> Option<Walker> {
        None
    }
}

/// Finds an expression for a value from the first of some subsets that makes it.
pub(crate) type Walker =
    Box<dyn Fn(&[Mask], &Number, &Budget) -> Limited<Option<Expr>> + Send + Sync>;
