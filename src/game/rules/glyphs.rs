//! The rules that add *glyphs* to an expression: unary signs and decimal points.

use smallvec::SmallVec;

use super::{Rules, Steps};
use crate::error::{Error, bad_input};
use crate::game::{Exact, Number, Unary, named};

/// Where a decimal point may stand. Like joining, it is no step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Decimals {
    /// Nowhere.
    #[default]
    None,
    /// In front of a card that is a whole number: `.4`, and with joins also `4.4`, `.44` and `0.5`.
    Point,
    /// The same, and the last cards after the point may repeat for ever: `.(4)` is 4/9.
    Repeating,
}

named!(Decimals, "decimals": "none" => None, "point" => Point, "repeating" => Repeating);

/// Unary steps, in the order in which they are taken.
pub(crate) type Unaries = SmallVec<[Unary; 16]>;

pub(super) const fn bit(unary: Unary) -> u8 {
    1 << unary as u8
}

impl Rules {
    /// These rules with just these unary steps. Each uses no card, may be repeated, and obeys the
    /// rule for steps and the cap.
    #[must_use]
    pub fn with_unary(self, steps: impl IntoIterator<Item = Unary>) -> Rules {
        Rules { unary: steps.into_iter().fold(0, |all, unary| all | bit(unary)), ..self }
    }

    /// These rules with another choice of decimals.
    #[must_use]
    pub const fn with_decimals(self, decimals: Decimals) -> Rules {
        Rules { decimals, ..self }
    }

    /// The unary steps that may be used.
    pub fn unary(self) -> impl Iterator<Item = Unary> + Clone {
        Unary::ALL.into_iter().filter(move |&unary| self.allows_unary(unary))
    }

    /// Where a decimal point may stand.
    pub const fn decimals(self) -> Decimals {
        self.decimals
    }

    /// Whether there is any unary step or decimal point. Distinct solutions, difficulty and the
    /// labels of steps are not defined then.
    #[inline]
    pub fn has_glyphs(self) -> bool {
        self.unary != 0 || self.decimals != Decimals::None
    }

    /// Fails under rules with glyphs. The `subject` has its verb, as in "difficulty is".
    pub(crate) fn refuse_glyphs(self, subject: &str) -> Result<(), Error> {
        match self.has_glyphs() {
            true => {
                Err(bad_input!("{subject} not defined under rules with unary steps or decimals"))
            }
            false => Ok(()),
        }
    }

    pub(crate) fn without_glyphs(self) -> Rules {
        Rules { unary: 0, decimals: Decimals::None, ..self }
    }

    #[inline]
    pub(crate) fn allows_unary(self, unary: Unary) -> bool {
        self.unary & bit(unary) != 0
    }

    /// Whether a step may make a number that is not rational.
    pub(crate) fn allows_roots(self) -> bool {
        self.allows_unary(Unary::Sqrt) && self.steps == Steps::Any
    }

    /// Whether a step may make this negative number of a positive one.
    pub(crate) fn negates(self, result: &Number) -> bool {
        self.allows_unary(Unary::Negate) && result.is_negative() && self.allows_result(result)
    }

    /// Whether one written number may be other than one card as it was dealt.
    #[inline]
    pub(crate) fn spells_numbers(self) -> bool {
        self.join || self.decimals != Decimals::None
    }

    /// The result of a unary step, if there is one and these rules allow the step.
    pub(crate) fn unary_step<V: Exact>(self, unary: Unary, operand: &V) -> Option<V> {
        let result = self.allows_unary(unary).then(|| operand.unary(unary, self))?;
        result.filter(|result| result.is_allowed(self))
    }

    /// A number itself, and all that unary steps make of it, each with the fewest such steps. The
    /// list ends, as roots and factorials are bounded and no result is taken twice.
    pub(crate) fn unary_results<V: Exact>(self, start: V) -> Vec<(V, Unaries)> {
        let mut results = vec![(start, Unaries::new())];
        let mut next = 0;
        while let Some((operand, steps)) = results.get(next).cloned() {
            for unary in self.unary() {
                let is_new = |result: &V| results.iter().all(|(known, _)| known != result);
                if let Some(result) = self.unary_step(unary, &operand).filter(is_new) {
                    results.push((result, steps.iter().copied().chain([unary]).collect()));
                }
            }
            next += 1;
        }
        results
    }
}
