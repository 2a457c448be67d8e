//! A validated question.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use super::{Allowance, Expr, Hand, Number, Numbers, Position, Rules, Step, Surd, Use};
use crate::error::{Error, bad_input, quoted};

/// Cards, a target and rules.
///
/// It prints and parses as `3 3 8 8 : 24`, with the rules after the target unless they are classic.
///
/// ```
/// use make24::{Puzzle, Rules};
///
/// let puzzle = Puzzle::new([25, 50, 75, 100, 3, 6], 952)?.with_rules(Rules::COUNTDOWN);
/// assert_eq!(puzzle.hand().cards().len(), 6);
/// assert_eq!("25 50 75 100 3 6 : 952 countdown".parse(), Ok(puzzle));
/// # Ok::<(), make24::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    hand: Hand,
    target: Number,
    rules: Rules,
}

impl Puzzle {
    /// A puzzle under the classic rules. The cards may be a `&Hand`.
    ///
    /// # Errors
    /// [`Error::Input`] if there are no cards or too many, or if a number is too long.
    pub fn new(
        cards: impl IntoIterator<Item = impl Into<Number>>,
        target: impl Into<Number>,
    ) -> Result<Puzzle, Error> {
        let hand = Hand::new(cards)?;
        let target = target.into();
        target.check_length()?;
        Ok(Puzzle { hand, target, rules: Rules::CLASSIC })
    }

    /// The same cards and target under other rules.
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Puzzle {
        Puzzle { rules, ..self }
    }

    /// For callers that have checked the numbers already, or made them from checked ones.
    pub(crate) fn of_valid(hand: Hand, target: Number, rules: Rules) -> Puzzle {
        Puzzle { hand, target, rules }
    }

    /// The cards.
    pub fn hand(&self) -> &Hand {
        &self.hand
    }

    /// The number to make.
    pub fn target(&self) -> &Number {
        &self.target
    }

    /// The rules.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Whether the target by itself is a right answer, as a card is the target or the cards spell it.
    ///
    /// ```
    /// let is_trivial = |text: &str| text.parse().map(|puzzle: make24::Puzzle| puzzle.is_trivial());
    /// assert!(is_trivial("3 7 24 : 24 countdown")? && is_trivial("4 2 : 24 classic join")?);
    /// assert!(!is_trivial("1 1 24 : 24")?); // every card must be used
    /// # Ok::<(), make24::Error>(())
    /// ```
    pub fn is_trivial(&self) -> bool {
        /// More than the 2^19 ways to cut a target of machine size into cards.
        const MOST_READINGS: usize = 1 << 20;
        let answer = [self.target.clone().into()];
        let position = Position::new(&self.hand, self.rules);
        position.is_used_up_by(&answer, &Allowance::new(MOST_READINGS)).unwrap_or(false)
    }

    /// Where the target lies among the numbers that are left, if that wins the game.
    pub(crate) fn place_of_target(&self, left: &[Surd]) -> Option<usize> {
        let may_end = self.rules.uses() == Use::Any || left.len() == 1;
        left.iter().position(|number| may_end && *number == self.target)
    }

    /// The same puzzle with its cards in ascending order, unless the rules fix their order. Two
    /// puzzles are one if these are equal.
    #[must_use]
    pub fn arranged(&self) -> Puzzle {
        Puzzle { hand: Hand::of_valid(self.rules.arranged(&self.hand)), ..self.clone() }
    }

    /// Each step of an expression, with the numbers that are left after it: ascending, or in their
    /// order if the rules keep it.
    ///
    /// # Errors
    /// [`Error::Input`] if the hand lacks one of the expression's cards.
    ///
    /// # Examples
    /// ```
    /// let puzzle: make24::Puzzle = "3 3 8 8 : 24".parse()?;
    /// let (step, left) = &puzzle.explain(&"8 / (3 - 8 / 3)".parse()?)?[0];
    /// assert_eq!(format!("{step} leaves {left}"), "8 / 3 = 8/3 leaves 8/3 3 8");
    /// # Ok::<(), make24::Error>(())
    /// ```
    pub fn explain(&self, expression: &Expr) -> Result<Vec<(Step, Numbers)>, Error> {
        let mut left = Leftovers::new(self, expression)?;
        let steps = expression.steps().into_iter().zip(expression.spans());
        Ok(steps.map(|(step, span)| (step.clone(), left.after(span, step.result))).collect())
    }

    /// The same as a teacher would write it. Each line is an expression over the numbers that are left,
    /// and has a rational value. So a surd shares a line with the step that uses it.
    ///
    /// # Errors
    /// [`Error::Input`] if the hand lacks one of the expression's cards.
    ///
    /// # Examples
    /// ```
    /// let puzzle: make24::Puzzle = "2 3 8 : 24 tchisla".parse()?;
    /// let lines = puzzle.working(&"sqrt(2) * sqrt(8) * 3!".parse()?)?;
    /// let lines: Vec<_> = lines.iter().map(|(line, left)| format!("{line} leaves {left}")).collect();
    /// assert_eq!(lines, ["sqrt(2) * sqrt(8) leaves 3 4", "3! leaves 4 6", "4 * 6 leaves 24"]);
    /// # Ok::<(), make24::Error>(())
    /// ```
    pub fn working(&self, expression: &Expr) -> Result<Vec<(Expr, Hand)>, Error> {
        let mut left = Leftovers::new(self, expression)?;
        let with_hand = |(line, span): (Expr, _)| {
            let numbers = left.after(span, line.value().into());
            (line, Hand::of_valid(numbers.iter().map(|number| number.radicand().clone()).collect()))
        };
        Ok(expression.lines().into_iter().map(with_hand).collect())
    }
}

/// The numbers that are left while an expression is worked out.
struct Leftovers {
    /// One for each card of the hand. A result takes the slot of its first card.
    slots: Vec<Option<Surd>>,
    /// The slot of each card of the expression, from left to right.
    taken: Vec<usize>,
    is_in_order: bool,
}

impl Leftovers {
    fn new(Puzzle { hand, rules, .. }: &Puzzle, expression: &Expr) -> Result<Leftovers, Error> {
        let cards = hand.cards();
        let is_in_order = rules.is_in_order();
        let mut taken: Vec<usize> = Vec::new();
        for card in expression.cards() {
            let first = taken.last().filter(|_| is_in_order).map_or(0, |last| last + 1);
            let slot =
                (first..cards.len()).find(|slot| !taken.contains(slot) && cards[*slot] == *card);
            taken.push(slot.ok_or_else(|| bad_input!("no {card} is left to use in {hand}"))?);
        }
        let slots = cards.iter().map(|card| Some(card.clone().into())).collect();
        Ok(Leftovers { slots, taken, is_in_order })
    }

    /// What is left once a span of the expression's cards has made a result.
    fn after(&mut self, span: Range<usize>, result: Surd) -> Numbers {
        let used = &self.taken[span];
        used.iter().for_each(|&slot| self.slots[slot] = None);
        if self.is_in_order {
            // Cards that were passed over can no longer be used.
            self.slots[used[0]..used[used.len() - 1]].fill(None);
        }
        self.slots[used[0]] = Some(result);
        let mut left: Vec<Surd> = self.slots.iter().flatten().cloned().collect();
        if !self.is_in_order {
            left.sort_unstable();
        }
        Numbers(left)
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Puzzle { hand, target, rules } = self;
        f.pad(&match *rules {
            Rules::CLASSIC => format!("{hand} : {target}"),
            _ => format!("{hand} : {target} {rules}"),
        })
    }
}

impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Puzzle, Error> {
        let no_target = || bad_input!("{} is not a puzzle such as 3 3 8 8 : 24", quoted(text));
        let (cards, rest) = text.split_once(':').ok_or_else(no_target)?;
        let (target, rules) =
            rest.trim().split_once(char::is_whitespace).unwrap_or((rest, "classic"));
        let rules: Rules = rules.parse()?;
        let target = rules.parse_number(target).map_err(|cause| bad_input!("target: {cause}"))?;
        Ok(Puzzle::new(rules.parse_hand(cards)?, target)?.with_rules(rules))
    }
}
