//! Picks the fastest way to hold values that cannot overflow.

use crate::number::Number;
use crate::rules::Steps;

/// Which `Magnitude` a search uses.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tier {
    Integer,
    Fraction,
    Big,
}

impl Tier {
    /// The tier for values that are made from at most `most` of these numbers.
    ///
    /// A result's height is at most the product of its operands' heights, so one product, taken
    /// up front, proves that nothing will overflow.
    #[inline]
    pub(crate) fn of<'a>(
        numbers: impl Iterator<Item = &'a Number> + Clone,
        most: usize,
        steps: Steps,
    ) -> Tier {
        let mut bound = Number::height_bound(numbers.clone());
        if bound > i64::MAX as u64 {
            let mut heights: Vec<u64> = numbers.clone().map(Number::height).collect();
            heights.sort_unstable();
            bound = heights.into_iter().rev().take(most).fold(1, u64::saturating_mul);
        }
        if bound > i64::MAX as u64 {
            Tier::Big
        } else if steps != Steps::Any && numbers.into_iter().all(Number::is_integer) {
            Tier::Integer
        } else {
            Tier::Fraction
        }
    }
}

/// Evaluates an expression with a type name standing for a tier's `Magnitude`.
macro_rules! with_tier {
    ($tier:expr, $name:ident => $body:expr) => {
        match $tier {
            $crate::search::tier::Tier::Integer => {
                type $name = $crate::search::integer::Integer;
                $body
            }
            $crate::search::tier::Tier::Fraction => {
                type $name = $crate::search::fraction::Fraction;
                $body
            }
            $crate::search::tier::Tier::Big => {
                type $name = $crate::number::Number;
                $body
            }
        }
    };
}
pub(crate) use with_tier;
