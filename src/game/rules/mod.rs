//! What a solution may do.

mod faces;
mod facts;
mod glyphs;
mod text;

use std::num::NonZeroU64;

pub use faces::Faces;
pub use glyphs::Decimals;

use super::{Cards, Domain, Exact, Hand, Joined, Number, OPERATIONS, Op, Surd, Unary, named};
use crate::error::{Error, bad_input};

/// Which cards a solution uses, and which steps it may take.
///
/// Rules print as the name of a game, `classic`, `countdown`, `tchisla`, `four-fours` or `year-game`, followed by
/// each option that differs from it. They parse from the same.
///
/// ```
/// use make24::{Op, Rules, Steps, Use};
///
/// assert_eq!(Rules::CLASSIC.with_use(Use::Any).with_steps(Steps::Natural), Rules::COUNTDOWN);
/// assert_eq!("countdown".parse(), Ok(Rules::COUNTDOWN));
/// assert_eq!(Rules::CLASSIC.with_steps(Steps::Whole).to_string(), "classic steps=whole");
///
/// let century = Rules::CLASSIC.with_in_order(true).with_join(true).with_ops([Op::Add, Op::Sub])?;
/// assert_eq!("ops=+- in-order join".parse(), Ok(century));
/// # Ok::<(), make24::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rules {
    pub(crate) uses: Use,
    pub(crate) steps: Steps,
    /// A bit for each operator.
    pub(crate) ops: u8,
    pub(crate) max_step: Option<NonZeroU64>,
    pub(crate) in_order: bool,
    pub(crate) join: bool,
    pub(crate) faces: Faces,
    /// A bit for each unary step.
    pub(crate) unary: u8,
    pub(crate) decimals: Decimals,
    pub(crate) domain: Domain,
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
    /// The 24 game: every card, `+ - * /`, and any rational step. This is the default.
    pub const CLASSIC: Rules = Rules {
        uses: Use::All,
        steps: Steps::Any,
        ops: bit(Op::Add) | bit(Op::Sub) | bit(Op::Mul) | bit(Op::Div),
        max_step: None,
        in_order: false,
        join: false,
        faces: Faces::Rank,
        unary: 0,
        decimals: Decimals::None,
        domain: Domain::USUAL,
    };
    /// The Countdown numbers round: any of the cards, and every step a positive integer.
    pub const COUNTDOWN: Rules = Rules { uses: Use::Any, steps: Steps::Natural, ..Rules::CLASSIC };
    /// The four fours: every card, `+ - * / ^`, joins, square roots, factorials, negation, and decimals
    /// that may repeat.
    pub const FOUR_FOURS: Rules = Rules {
        ops: Rules::CLASSIC.ops | bit(Op::Pow),
        join: true,
        unary: glyphs::bit(Unary::Sqrt)
            | glyphs::bit(Unary::Factorial)
            | glyphs::bit(Unary::Negate),
        decimals: Decimals::Repeating,
        ..Rules::CLASSIC
    };
    /// Tchisla: the same without decimals, and with up to 1,000 digits.
    pub const TCHISLA: Rules = Rules {
        decimals: Decimals::None,
        domain: Domain { digits: Domain::WIDEST.digits, ..Domain::USUAL },
        ..Rules::FOUR_FOURS
    };
    /// The schools' year game: as the four fours, with the double factorial and `0 ^ 0 = 1`, but no
    /// decimal may repeat.
    pub const YEAR_GAME: Rules = Rules {
        unary: Rules::FOUR_FOURS.unary | glyphs::bit(Unary::DoubleFactorial),
        decimals: Decimals::Point,
        ..Rules::FOUR_FOURS.with_zero_power(true)
    };
    /// For text that comes without rules. They have every step that any rules have.
    pub(crate) const WIDEST: Rules =
        Rules { decimals: Decimals::Repeating, domain: Domain::WIDEST, ..Rules::YEAR_GAME };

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

    /// These rules with just these operators.
    ///
    /// # Errors
    /// [`Error::Input`] if there are none.
    pub fn with_ops(self, ops: impl IntoIterator<Item = Op>) -> Result<Rules, Error> {
        match ops.into_iter().fold(0, |ops, op| ops | bit(op)) {
            0 => Err(bad_input!("no operators were given: choose among + - * / ^")),
            ops => Ok(Rules { ops, ..self }),
        }
    }

    /// These rules with no step's result above `most` in absolute value.
    ///
    /// # Errors
    /// [`Error::Input`] for 0.
    pub fn with_max_step(self, most: u64) -> Result<Rules, Error> {
        let most = NonZeroU64::new(most)
            .ok_or_else(|| bad_input!("the largest step must be at least 1, not 0"))?;
        Ok(Rules { max_step: Some(most), ..self })
    }

    /// These rules with another bound on powers, factorials and the number under a root: each has at
    /// most so many digits above and below the line. A [`Surd`] has at most log2 of that many roots.
    /// It is 100 unless a game says otherwise, which allows 69! and six roots.
    ///
    /// # Errors
    /// [`Error::Input`] unless it is from 1 to 1,000.
    pub fn with_max_digits(self, digits: usize) -> Result<Rules, Error> {
        let most = Domain::WIDEST.digits;
        let held = u16::try_from(digits).ok().filter(|digits| (1..=most).contains(digits));
        let digits =
            held.ok_or_else(|| bad_input!("max-digits must be from 1 to {most}, not {digits}"))?;
        Ok(Rules { domain: Domain { digits, ..self.domain }, ..self })
    }

    /// Whether `0 ^ 0` is 1. Otherwise it is undefined.
    #[must_use]
    pub const fn with_zero_power(self, has_zero_power: bool) -> Rules {
        Rules { domain: Domain { has_zero_power, ..self.domain }, ..self }
    }

    /// Whether the cards must appear from left to right in the order of the hand.
    #[must_use]
    pub const fn with_in_order(self, in_order: bool) -> Rules {
        Rules { in_order, ..self }
    }

    /// Whether cards that are whole numbers may be written side by side, as 1 and 2 make 12. The
    /// number may not start with 0. Results are never joined, and joining is not a step.
    #[must_use]
    pub const fn with_join(self, join: bool) -> Rules {
        Rules { join, ..self }
    }

    /// These rules with another value for J, Q and K: in answers, in decks, and in text that is
    /// read by [`parse_hand`](Rules::parse_hand) and its like.
    #[must_use]
    pub const fn with_faces(self, faces: Faces) -> Rules {
        Rules { faces, ..self }
    }

    /// Which cards a solution uses.
    pub const fn uses(self) -> Use {
        self.uses
    }

    /// What the result of each step must be.
    pub const fn steps(self) -> Steps {
        self.steps
    }

    /// The operators that may be used.
    pub fn ops(self) -> impl Iterator<Item = Op> + Clone {
        Op::ALL.into_iter().filter(move |&op| self.allows(op))
    }

    /// The most that a step's result may be in absolute value, if there is a cap.
    pub fn max_step(self) -> Option<u64> {
        self.max_step.map(NonZeroU64::get)
    }

    /// The most digits of a power, a factorial or the number under a root.
    pub const fn max_digits(self) -> usize {
        self.domain.digits as usize
    }

    /// Whether `0 ^ 0` is 1.
    pub const fn has_zero_power(self) -> bool {
        self.domain.has_zero_power
    }

    /// Whether the cards keep their order.
    pub const fn is_in_order(self) -> bool {
        self.in_order
    }

    /// Whether cards may be joined.
    pub const fn joins(self) -> bool {
        self.join
    }

    /// What J, Q and K count.
    pub const fn faces(self) -> Faces {
        self.faces
    }

    #[inline(always)]
    pub(crate) fn allows(self, op: Op) -> bool {
        self.ops & bit(op) != 0
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn allows_result(self, result: &Number) -> bool {
        self.steps.allows(result) && self.max_step.is_none_or(|most| result.is_within(most.get()))
    }

    /// The rule that an illegal step breaks, in words for a player. A unary step has no operator.
    pub(crate) fn broken_by(self, op: Option<Op>, result: &Surd) -> String {
        let keeps_the_steps = result.is_allowed(Rules { max_step: None, ..self });
        if op.is_some_and(|op| !self.allows(op)) {
            return format!("may use only {}", self.symbols(" "));
        } else if let Some(most) = self.max_step().filter(|_| keeps_the_steps) {
            let bound = if result.is_negative() { "below -" } else { "above " };
            return format!("no step may go {bound}{most}");
        }
        let allowed = match self.steps {
            Steps::Natural => "an integer from 1 up",
            Steps::Whole => "an integer from 0 up",
            Steps::Any | Steps::Integer => "an integer",
        };
        format!("every step must make {allowed}")
    }

    /// The result of `left op right`, if there is one and these rules allow the step.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn step<V: Exact>(self, left: &V, op: Op, right: &V) -> Option<V> {
        if !self.allows(op) {
            return None;
        }
        let result = left.combined(op, right, self)?;
        if result.is_allowed(self) { Some(result) } else { None }
    }

    /// The ways to combine a pair: an operator, and whether the operands trade places.
    pub(crate) fn operations(self) -> impl Iterator<Item = (Op, bool)> + Clone {
        OPERATIONS
            .into_iter()
            .filter(move |&(op, traded)| self.allows(op) && !(traded && self.in_order))
    }

    /// A hand's cards as every search starts from them: ascending, unless their order is fixed.
    pub(crate) fn arranged(self, hand: &Hand) -> Cards {
        if self.in_order { hand.cards().into() } else { hand.sorted() }
    }

    /// Refuses a hand whose cards could be joined into a number past the limit on digits.
    #[inline]
    pub(crate) fn check_joins(self, hand: &Hand) -> Result<(), Error> {
        if !self.join {
            return Ok(());
        }
        let joinable = hand.cards().iter().filter(|card| Joined::takes(card));
        match joinable.map(|card| card.to_string().len()).sum::<usize>() {
            ..=Number::MAX_DIGITS => Ok(()),
            digits => Err(bad_input!(
                "joined, the cards have {digits} digits, and a number may have at most {}",
                Number::MAX_DIGITS
            )),
        }
    }
}

const fn bit(op: Op) -> u8 {
    1 << op as u8
}

impl Default for Rules {
    fn default() -> Rules {
        Rules::CLASSIC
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
