//! Bounds that a search sets itself, beyond those of the rules.

use crate::game::{Domain, Steps, Surd};

/// The numbers that a search may pass through. Only within [`Scope::ALL`] does failing prove that
/// there is no solution.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Scope {
    /// What the rational numbers must be.
    pub steps: Steps,
    pub roots: u8,
    /// The most bits above or below the line, under the roots.
    pub bits: usize,
    /// The most unary signs and points in a whole solution, or [`Scope::UNCOUNTED`].
    pub glyphs: u8,
}

impl Scope {
    /// Counts of glyphs stop at this, so it bounds nothing.
    pub const UNCOUNTED: u8 = u8::MAX;
    pub const ALL: Scope = Scope {
        steps: Steps::Any,
        roots: Domain::WIDEST.roots(),
        bits: usize::MAX,
        glyphs: Scope::UNCOUNTED,
    };

    #[inline]
    pub(super) fn holds(&self, value: &Surd) -> bool {
        value.roots() <= self.roots
            && self.steps.allows(value.radicand())
            && value.radicand().longer_bits() <= self.bits
    }
}
