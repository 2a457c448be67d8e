//! The only way into the methods that need symmetric rules.

use crate::game::{Rules, Steps, Use};

/// Rules of which `Rules::is_symmetric` holds. The walk, the fold, the descent,
/// `times_zero` and the sweep all take that for granted, and cannot be called without this.
#[derive(Clone, Copy)]
pub(crate) struct SymmetricRules {
    uses: Use,
    steps: Steps,
}

impl SymmetricRules {
    #[inline]
    pub fn of(rules: Rules) -> Option<SymmetricRules> {
        let uses = rules.uses();
        let steps = rules.steps();
        rules.is_symmetric().then_some(SymmetricRules { uses, steps })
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

    #[inline]
    pub fn with_use(self, uses: Use) -> SymmetricRules {
        SymmetricRules { uses, ..self }
    }

    #[inline]
    pub fn with_steps(self, steps: Steps) -> SymmetricRules {
        SymmetricRules { steps, ..self }
    }
}
