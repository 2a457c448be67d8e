//! Which of a hand's values are wanted.

use std::ops::RangeInclusive;

use crate::game::Number;

/// Which values [`Solver::values`](crate::Solver::values) is to find. The narrower, the less work.
///
/// ```
/// let wanted = make24::Selection::all().integers().min(1).max(100);
/// assert!(wanted.contains(&24.into()) && !wanted.contains(&0.into()));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Selection {
    pub(crate) integers: bool,
    pub(crate) min: Option<Number>,
    pub(crate) max: Option<Number>,
}

impl Selection {
    /// Every value.
    pub fn all() -> Selection {
        Selection::default()
    }

    /// Only the integers.
    #[must_use]
    pub fn integers(self) -> Selection {
        Selection { integers: true, ..self }
    }

    /// Only the values from this one up.
    #[must_use]
    pub fn min(self, min: impl Into<Number>) -> Selection {
        Selection { min: Some(min.into()), ..self }
    }

    /// Only the values up to this one.
    #[must_use]
    pub fn max(self, max: impl Into<Number>) -> Selection {
        Selection { max: Some(max.into()), ..self }
    }

    /// Whether a value is among those wanted.
    #[inline]
    pub fn contains(&self, value: &Number) -> bool {
        (!self.integers || value.is_integer())
            && self.min.as_ref().is_none_or(|min| min <= value)
            && self.max.as_ref().is_none_or(|max| value <= max)
    }

    pub(crate) fn of_range(range: &RangeInclusive<i64>) -> Selection {
        Selection::all().integers().min(range.start()).max(range.end())
    }

    /// Makes the selection hold one more value.
    pub(crate) fn widen(&mut self, value: &Number) {
        self.integers &= value.is_integer();
        self.min = self.min.take().map(|min| min.min(value.clone()));
        self.max = self.max.take().map(|max| max.max(value.clone()));
    }

    /// A number itself, or the end of the selection that it lies beyond.
    pub(crate) fn clamped(&self, number: &Number) -> Number {
        let below_max = self.max.iter().fold(number, Ord::min);
        self.min.iter().fold(below_max, Ord::max).clone()
    }

    /// What both selections hold. If that is only integers, so are its ends.
    pub(crate) fn within(&self, other: &Selection) -> Selection {
        let integers = self.integers || other.integers;
        let min = self.min.iter().chain(&other.min).max();
        let max = self.max.iter().chain(&other.max).min();
        let rounded = |end: &Number| if integers { end.floor() } else { end.clone() };
        Selection { integers, min: min.map(|min| -rounded(&-min)), max: max.map(rounded) }
    }

    /// The floats nearest to the ends. Rounding keeps order, so a wanted value's float is between.
    pub(crate) fn floats(&self) -> RangeInclusive<f64> {
        let float = |end: &Option<Number>, open| end.as_ref().map_or(open, Number::to_f64);
        float(&self.min, f64::NEG_INFINITY)..=float(&self.max, f64::INFINITY)
    }
}
