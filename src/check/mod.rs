//! Grading: an answer is parsed, never executed, and evaluated exactly.

mod attempt;
mod claim;
mod ending;
mod find;
mod grade;
mod labels;
mod layouts;
mod lexer;
mod markers;
mod negation;
mod reader;
mod rejection;
mod running;
mod statement;
mod style;
mod tags;
mod thinking;
mod token;
mod tries;
mod working;

use std::borrow::Cow;

use find::Answer;
use grade::Fault;
pub use grade::{Grade, Verdict};
pub use labels::{Label, LabelledStep};
use style::Style;
pub use thinking::Thinking;

use crate::error::Error;
use crate::game::{Expr, Position, Puzzle};
use crate::solutions::entry::entry_for;
use crate::solver::Solver;

const MAX_REPLY_BYTES: usize = 4 << 20;
/// Markers may overlap, and each has its text read anew. One marker has at most two texts.
const MAX_MARKED_BYTES: usize = 2 * MAX_REPLY_BYTES;
const MAX_NESTING: usize = 200;
const MAX_NUMBERS: usize = 5000;
const MAX_READINGS: usize = 1_000_000;

/// Grades answers as people and language models write them.
///
/// It reads plain text, Unicode, LaTeX and Markdown, finds the final answer in a long reply, and
/// follows answers that are given as steps. A reply may have 4 MB and nest 200 brackets.
///
/// ```
/// use make24::{Grader, Puzzle, Verdict};
///
/// let (grader, puzzle) = (Grader::new(), Puzzle::new([3, 3, 8, 8], 24)?);
/// assert!(grader.check(&puzzle, r"So it is $\boxed{\frac{8}{3 - 8/3}}$.").is_correct());
///
/// let grade = grader.check(&puzzle, "8 × 3 × 3 ÷ 3");
/// assert_eq!(grade.verdict(), Verdict::WrongCards);
/// assert_eq!(grade.to_string(), "uses 3 three times; the hand has two");
/// # Ok::<(), make24::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Grader {
    style: Style,
}

impl Grader {
    /// A grader under which a minus sign may only subtract, or start a negative card.
    pub fn new() -> Grader {
        Grader::default()
    }

    /// Whether unary minus is a legal step, even if the puzzle's rules lack [`Unary::Negate`](crate::Unary::Negate).
    #[must_use]
    pub fn allow_negation(self, allow_negation: bool) -> Grader {
        Grader { style: Style { allow_negation, ..self.style } }
    }

    /// Whether the answer must be the last complete `<answer>` tag outside the thinking, and hold
    /// one expression or a claim of no solution, and nothing else.
    #[must_use]
    pub fn strict(self, strict: bool) -> Grader {
        Grader { style: Style { strict, ..self.style } }
    }

    /// Whether the prompt opened the thinking, as many chat templates do. A reply that never closes
    /// it then has no answer.
    ///
    /// ```
    /// use make24::{Grader, Puzzle};
    ///
    /// let (grader, puzzle) = (Grader::new().starts_thinking(true), Puzzle::new([4, 6], 24)?);
    /// assert!(!grader.check(&puzzle, "Maybe <answer>4 * 6</answer>, or").is_correct());
    /// assert!(grader.check(&puzzle, "Easy.</think><answer>4 * 6</answer>").is_correct());
    /// # Ok::<(), make24::Error>(())
    /// ```
    #[must_use]
    pub fn starts_thinking(self, starts_thinking: bool) -> Grader {
        Grader { style: Style { starts_thinking, ..self.style } }
    }

    /// Whether the prompt may have opened the thinking, for all that the caller knows. A reply
    /// that closes no thinking then has an answer only if it ends in a marked one, such as a tag, a
    /// `\boxed{}` or `Answer:`, or if it has no prose at all. Choose this for a reward.
    ///
    /// ```
    /// use make24::{Grader, Puzzle};
    ///
    /// let (grader, puzzle) = (Grader::new().may_start_thinking(true), Puzzle::new([4, 6], 24)?);
    /// assert!(!grader.check(&puzzle, "Maybe 4 * 6 = 24. But wait, let me").is_correct());
    /// assert!(grader.check(&puzzle, r"So it is $\boxed{4 * 6}$.").is_correct());
    /// # Ok::<(), make24::Error>(())
    /// ```
    #[must_use]
    pub fn may_start_thinking(self, may_start_thinking: bool) -> Grader {
        Grader { style: Style { may_start_thinking, ..self.style } }
    }

    /// Whether the reply is known to have been cut off. What follows its last complete tag or
    /// `\boxed{}` is then no answer, and nor is anything that may be thinking.
    #[must_use]
    pub fn cut_off(self, is_cut_off: bool) -> Grader {
        Grader { style: Style { is_cut_off, ..self.style } }
    }

    /// A reply without its thinking and its tools' text, which are never its answer.
    ///
    /// ```
    /// assert_eq!(make24::Grader::new().spoken("<think>8 + 3?</think>8 / 3"), "8 / 3");
    /// ```
    pub fn spoken<'r>(&self, reply: &'r str) -> Cow<'r, str> {
        thinking::spoken(reply, self.style.starts_thinking)
    }

    /// Grades a reply. This never fails: what cannot be read is [`Verdict::Unreadable`], and a claim
    /// of no solution that a default [`Solver`] cannot settle is [`Verdict::Unknown`].
    pub fn check(&self, puzzle: &Puzzle, reply: &str) -> Grade {
        self.grade(puzzle, reply, || self.grade_claim(&Solver::new(), puzzle))
            .unwrap_or_else(|error| Grade::of(Some(Fault::Stopped(error)), None, None))
    }

    /// As [`check`](Grader::check), with your own solver for a claim of no solution. Only that
    /// solver can make it fail.
    ///
    /// # Errors
    /// [`Error::Limit`] if the solver had to stop while it settled a claim.
    ///
    /// # Examples
    /// ```
    /// use make24::{Grader, Puzzle, Solver, Verdict};
    ///
    /// let (solver, puzzle) = (Solver::new().threads(1), Puzzle::new([3, 3, 8, 8], 24)?);
    /// let grade = Grader::new().check_with(&solver, &puzzle, "It cannot be done.")?;
    /// assert_eq!(grade.verdict(), Verdict::WrongClaim);
    /// # Ok::<(), make24::Error>(())
    /// ```
    pub fn check_with(
        &self,
        solver: &Solver,
        puzzle: &Puzzle,
        reply: &str,
    ) -> Result<Grade, Error> {
        self.grade(puzzle, reply, || self.grade_claim(solver, puzzle))
    }

    /// Whether a text tries to solve the puzzle with its cards, rightly or not. It searches nothing.
    pub fn is_a_try(&self, puzzle: &Puzzle, text: &str) -> bool {
        match find::final_answer(puzzle, text, self.style, false) {
            Answer::Given(grade, _) => grade.is_miss() || (grade.is_correct() && grade.has_step),
            Answer::NoSolution => false,
        }
    }

    /// A label for each operation of a whole or partial answer, proved by the solver. A reply that
    /// is a claim or has no answer has no steps.
    ///
    /// # Errors
    /// [`Error::Input`] under rules with [glyphs](crate::Rules::has_glyphs).
    /// [`Error::Limit`] if the search had to stop.
    ///
    /// # Examples
    /// ```
    /// use make24::{Grader, Label, Puzzle, Solver};
    ///
    /// let puzzle = Puzzle::new([3, 3, 8, 8], 24)?;
    /// let steps = Grader::new().label(&Solver::new(), &puzzle, "8 / 3 = 8/3, 8 + 3 = 11")?;
    /// assert_eq!(steps[0].label, Label::Good);
    /// assert_eq!(steps[1].to_string(), "8 + 3 = 11 (fatal)");
    /// # Ok::<(), make24::Error>(())
    /// ```
    pub fn label(
        &self,
        solver: &Solver,
        puzzle: &Puzzle,
        reply: &str,
    ) -> Result<Vec<LabelledStep>, Error> {
        puzzle.rules().refuse_glyphs("the labels of steps are")?;
        let Answer::Given(_, sides) = find::final_answer(puzzle, reply, self.style, true) else {
            return Ok(Vec::new());
        };
        solver
            .ask(puzzle, |budget| labels::labels(puzzle, &sides, self.style.allow_negation, budget))
    }

    /// The entry of [`Solver::solutions`], by [ideas](crate::Distinct::Ideas), that a correct answer
    /// counts as. `None` for any other reply, and for an answer that cannot do without negation.
    ///
    /// # Errors
    /// [`Error::Input`] under rules with [glyphs](crate::Rules::has_glyphs).
    /// [`Error::Limit`] if the search had to stop.
    ///
    /// # Examples
    /// ```
    /// use make24::{Grader, Puzzle, Solver};
    ///
    /// let (solver, puzzle) = (Solver::new(), Puzzle::new([1, 1, 4, 6], 24)?);
    /// let which = |reply| Grader::new().solution(&solver, &puzzle, reply);
    /// assert_eq!(which("6 / 1 * 4 * 1")?, which("4 * 6 + 1 - 1")?);
    /// assert_eq!(which("4 * 6")?, None);
    /// # Ok::<(), make24::Error>(())
    /// ```
    pub fn solution(
        &self,
        solver: &Solver,
        puzzle: &Puzzle,
        reply: &str,
    ) -> Result<Option<Expr>, Error> {
        puzzle.rules().refuse_glyphs("distinct solutions are")?;
        match find::final_answer(puzzle, reply, self.style, true) {
            Answer::Given(grade, sides) if grade.is_correct() => {
                let answer = attempt::as_one(sides);
                solver.ask(puzzle, |budget| entry_for(puzzle, &answer, budget))
            }
            _ => Ok(None),
        }
    }

    #[inline]
    fn grade(
        &self,
        puzzle: &Puzzle,
        reply: &str,
        grade_claim: impl FnOnce() -> Result<Grade, Error>,
    ) -> Result<Grade, Error> {
        match find::final_answer(puzzle, reply, self.style, false) {
            Answer::Given(grade, _) => Ok(Grade { rules: puzzle.rules(), ..grade }),
            Answer::NoSolution => grade_claim(),
        }
    }

    fn grade_claim(&self, solver: &Solver, puzzle: &Puzzle) -> Result<Grade, Error> {
        let start = Position::new(puzzle.hand(), puzzle.rules());
        let target = puzzle.target();
        let is_solvable = solver.ask(puzzle, |budget| {
            negation::is_solvable(&start, target, self.style.allow_negation, budget)
        })?;
        Ok(Grade::of(is_solvable.then_some(Fault::WrongClaim), None, None))
    }
}
