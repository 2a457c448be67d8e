//! What a solution may do.

mod text;

use super::{Number, Op, named};

/// Which cards a solution uses, and which steps it may take.
///
/// Rules print as the name of a game, `classic` or `countdown`, followed by each option that
/// differs from it. They parse from the same.
///
/// ```
/// use make24::{Rules, Steps, Use};
///
/// assert_eq!(Rules::CLASSIC.with_use(Use::Any).with_steps(Steps::Natural), Rules::COUNTDOWN);
/// assert_eq!("countdown".parse(), Ok(Rules::COUNTDOWN));
/// assert_eq!(Rules::CLASSIC.with_steps(Steps::Whole).to_string(), "classic steps=whole");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rules {
    pub(crate) uses: Use,
    pub(crate) steps: Steps,
}

/// Which cards a solution uses. No card is ever used twice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Use {
    /// Every card.
    #[default]
    All,
    /// At least one card.
    Any,
}

/// What the result of each step must be. The cards themselves may be anything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Steps {
    /// Any rational number.
    #[default]
    Any,
    /// An integer.
    Integer,
    /// An integer from 0 up.
    Whole,
    /// An integer from 1 up.
    Natural,
}

impl Rules {
    /// The 24 game: every card, and any rational step. This is the default.
    pub const CLASSIC: Rules = Rules { uses: Use::All, steps: Steps::Any };
    /// The Countdown numbers round: any of the cards, and every step a positive integer.
    pub const COUNTDOWN: Rules = Rules { uses: Use::Any, steps: Steps::Natural };

    /// These rules with another choice of cards.
    #[must_use]
    pub const fn with_use(self, uses: Use) -> Rules {
        Rules { uses, ..self }
    }

    /// These rules with another choice of steps.
    #[must_use]
    pub const fn with_steps(self, steps: Steps) -> Rules {
        Rules { steps, ..self }
    }

    /// Which cards a solution uses.
    pub const fn uses(self) -> Use {
        self.uses
    }

    /// What the result of each step must be.
    pub const fn steps(self) -> Steps {
        self.steps
    }

    /// The result of `left op right`, if there is one and these rules allow the step.
    #[inline(always)]
    pub(crate) fn step(&self, left: &Number, op: Op, right: &Number) -> Option<Number> {
        // Every field is named, so that a new rule cannot be dropped in silence.
        let Rules { uses: _, steps } = self;
        let result = left.apply(op, right)?;
        if steps.allows(&result) { Some(result) } else { None }
    }
}

impl Steps {
    /// Whether a step may have this result.
    #[inline]
    pub fn allows(self, result: &Number) -> bool {
        match self {
            Steps::Any => true,
            Steps::Integer => result.is_integer(),
            Steps::Whole => result.is_integer() && !result.is_negative(),
            Steps::Natural => result.is_integer() && !result.is_negative() && !result.is_zero(),
        }
    }
}

named!(Use, "use": "all" => All, "any" => Any);
named!(Steps, "steps":
    "any" => Any, "integer" => Integer, "whole" => Whole, "natural" => Natural);
