//! The only way into the tuned paths: rules that they are known to be right for.

use crate::game::{Rules, Steps, Use};

/// Rules that suit the tuned paths, none of which can be called without this.
#[derive(Clone, Copy)]
pub(crate) struct SymmetricRules {
    uses: Use,
    steps: Steps,
    is_pinned: bool,
}

impl SymmetricRules {
    /// `None` if the plain DP must do the work.
    ///
    /// This names every field of `Rules`, so a new rule does not compile until it is decided here.
    /// A path is right only under rules that keep what it takes for granted:
    ///
    /// | path | takes for granted |
    /// |---|---|
    /// | every tuned table | the cards may be sorted, and a table starts from single cards |
    /// | magnitudes, tiers | `a - b` comes with `b - a`; heights at most multiply |
    /// | slabs | each operation is monotone; where any step is legal, sums may be regrouped |
    /// | walk, four cards, ways | undoing a step is again a legal step |
    /// | probe, fold | the same, and that any two cards may be combined; it regroups as slabs do |
    /// | descent, making steps positive | `a - b` comes with `b - a`, and no step is capped |
    /// | census, sweeps | hands that differ only in order are one; `c / (a * b)` may be regrouped |
    #[inline]
    pub fn of(rules: Rules) -> Option<SymmetricRules> {
        // What J, Q and K count matters only while text is read.
        let Rules { uses, steps, ops, max_step, in_order, join, faces: _ } = rules;
        let suits = ops == Rules::CLASSIC.ops && max_step.is_none() && !in_order && !join;
        suits.then_some(SymmetricRules { uses, steps, is_pinned: false })
    }

    /// These as rules again.
    #[inline]
    pub fn get(self) -> Rules {
        Rules::CLASSIC.with_use(self.uses).with_steps(self.steps)
    }

    #[inline]
    pub fn uses(self) -> Use {
        self.uses
    }

    #[inline]
    pub fn steps(self) -> Steps {
        self.steps
    }

    /// Asks for the very solution that every release finds, at whatever cost.
    #[inline]
    pub fn pinned(self) -> SymmetricRules {
        SymmetricRules { is_pinned: true, ..self }
    }

    #[inline]
    pub fn is_pinned(self) -> bool {
        self.is_pinned
    }

    #[inline]
    pub fn with_use(self, uses: Use) -> SymmetricRules {
        SymmetricRules { uses, ..self }
    }

    #[inline]
    pub fn with_steps(self, steps: Steps) -> SymmetricRules {
        SymmetricRules { steps, ..self }
    }
}
