//! Picks the fastest way to hold values that cannot overflow.

use crate::game::{Number, Position, Steps};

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
        if !fits_word(numbers.clone(), most, 1) {
            Tier::Big
        } else if steps != Steps::Any && numbers.into_iter().all(Number::is_integer) {
            Tier::Integer
        } else {
            Tier::Fraction
        }
    }

    /// [`Tier::of`] under any rules, with the target as one of the numbers if it is given.
    pub(crate) fn for_position(position: &Position, target: Option<&Number>, most: usize) -> Tier {
        let facts = position.rules().facts();
        let steps = if facts.keeps_integers { Steps::Integer } else { Steps::Any };
        match facts.heights_multiply {
            true => Tier::of(position.bounding_numbers().iter().chain(target), most, steps),
            false => Tier::Big,
        }
    }

    /// The tier for a walk down from a target, which also walks down from values of tables of up
    /// to `revisited` cards.
    ///
    /// That counts some heights twice. Say that the cards 7, 11 and 13 make their target from 13
    /// and `7/11`. To find how `7/11` was made, the walk undoes it with the 7 again, and one of
    /// the results is `(7/11) * 7 = 49/11`, which has the 7 in it twice.
    #[inline]
    pub(crate) fn for_walk(
        cards: &[Number],
        target: &Number,
        revisited: usize,
        steps: Steps,
    ) -> Tier {
        match fits_word(cards.iter(), revisited, 2) {
            true => Tier::of(cards.iter().chain([target]), cards.len() + 1, steps),
            false => Tier::Big,
        }
    }
}

/// Whether a power of the product of the `most` largest heights fits a signed word.
#[inline]
fn fits_word<'a>(
    numbers: impl Iterator<Item = &'a Number> + Clone,
    most: usize,
    power: u32,
) -> bool {
    let fits = |bound: u64| bound.saturating_pow(power) <= i64::MAX as u64;
    fits(Number::height_bound(numbers.clone())) || {
        let mut heights: Vec<u64> = numbers.map(Number::height).collect();
        heights.sort_unstable();
        fits(heights.into_iter().rev().take(most).fold(1, u64::saturating_mul))
    }
}

/// Evaluates an expression with a type name standing for a tier's `Magnitude`.
macro_rules! with_tier {
    ($tier:expr, $name:ident => $body:expr) => {
        match $tier {
            $crate::tables::Tier::Integer => {
                type $name = $crate::tables::Integer;
                $body
            }
            $crate::tables::Tier::Fraction => {
                type $name = $crate::tables::Fraction;
                $body
            }
            $crate::tables::Tier::Big => {
                type $name = $crate::game::Number;
                $body
            }
        }
    };
}
pub(crate) use with_tier;
