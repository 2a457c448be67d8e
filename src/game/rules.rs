//! What a solution may do.

use super::{Number, Op};

/// Which cards a solution uses, and which steps it may take.
///
/// ```
/// use make24::{Rules, Steps, Use};
///
/// assert_eq!(Rules::CLASSIC.with_use(Use::Any).with_steps(Steps::Natural), Rules::COUNTDOWN);
/// assert_eq!("countdown".parse(), Ok(Rules::COUNTDOWN));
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

/// Parses and prints a type by the names of its values.
macro_rules! named {
    ($type:ident, $what:literal: $($name:literal => $value:ident),+) => {
        impl std::str::FromStr for $type {
            type Err = $crate::error::Error;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                match text.trim().to_ascii_lowercase().as_str() {
                    $($name => Ok($type::$value),)+
                    _ => {
                        let names = [$($name),+].join(", ");
                        let text = $crate::error::quoted(text);
                        Err($crate::error::bad_input!("{} must be one of {names}, not {text}", $what))
                    }
                }
            }
        }
    };
    (printed $type:ident, $what:literal: $($name:literal => $value:ident),+) => {
        named!($type, $what: $($name => $value),+);

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(match self { $($type::$value => $name,)+ })
            }
        }
    };
}

pub(crate) use named;

named!(Rules, "rules": "classic" => CLASSIC, "countdown" => COUNTDOWN);
named!(printed Use, "use": "all" => All, "any" => Any);
named!(printed Steps, "steps":
    "any" => Any, "integer" => Integer, "whole" => Whole, "natural" => Natural);
