//! The facade: one method for each question, under limits that the user chooses.

mod baselines;
mod comparison;
mod game;
mod report;
mod tasks;

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

pub use baselines::{Enumerator, Plain};
pub use comparison::{Approach, Comparison, Found};
pub use report::Report;

use crate::answers::{Fewest, FewestTable, Gaps, LazyValues, Values, Ways};
use crate::census::Census;
use crate::error::{Error, Limit};
use crate::game::{Deck, Expr, Hand, Number, Position, Puzzle, Rules, Step};
use crate::limits::platform::Threads;
use crate::limits::{Budget, Limits, Progress};
use crate::plan::target::{Goal, Search};
use crate::plan::{self, Estimate, Method, nearest};
use crate::solutions::hints::{self, Hints};
use crate::solutions::{Distinct, SolutionGraph, Solutions, difficulty};
use crate::values::Selection;

/// Answers questions about puzzles, within limits on time, memory and threads.
///
/// A limit that was reached is an [`Error::Limit`], so it cannot be mistaken for "no solution".
/// Answers never depend on the number of threads. A solver starts its threads when a search first
/// needs them and then keeps them, so reuse one for many hands.
///
/// ```
/// use std::time::Duration;
/// use make24::{Puzzle, Solver};
///
/// let solver = Solver::new().threads(1).time_limit(Duration::from_secs(5));
/// let puzzle = Puzzle::new([3, 7, 11, 13, 17, 19, 23, 29], 1_000_003)?;
/// assert_eq!(solver.solve(&puzzle)?, None);
/// # Ok::<(), make24::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Solver {
    pub(crate) limits: Limits,
}

impl Solver {
    /// A solver with all cores, 60 seconds for a hand, and half of the machine's memory.
    pub fn new() -> Solver {
        Solver::default()
    }

    /// Uses at most so many threads; 0 means one for each core.
    #[must_use]
    pub fn threads(mut self, count: usize) -> Solver {
        self.limits.threads = Arc::new(Threads::new(count));
        self.limits.fit_threads_to_memory();
        self
    }

    /// Stops each call with [`Limit::Time`] after this long. `Duration::MAX` lifts the limit.
    #[must_use]
    pub fn time_limit(mut self, time: Duration) -> Solver {
        self.limits.time = Some(time);
        self
    }

    /// Stops a call with [`Limit::Memory`] if it cannot do with so many bytes.
    #[must_use]
    pub fn memory_limit(mut self, bytes: usize) -> Solver {
        self.limits.memory = Some(bytes);
        self.limits.fit_threads_to_memory();
        self
    }

    /// Stops every call with [`Limit::Cancelled`] while the flag is set, from whichever thread.
    #[must_use]
    pub fn cancel_on(mut self, flag: Arc<AtomicBool>) -> Solver {
        self.limits.cancel = Some(flag);
        self
    }

    /// Calls `report` about ten times a second during a long search, from any of its threads.
    #[must_use]
    pub fn on_progress(mut self, report: impl Fn(Progress) + Send + Sync + 'static) -> Solver {
        self.limits.on_progress = Some(Arc::new(report));
        self
    }

    /// How many threads it uses at most.
    pub fn max_threads(&self) -> usize {
        self.limits.threads.count()
    }

    /// Its time limit for one hand.
    pub fn max_time(&self) -> Duration {
        self.limits.hand_time()
    }

    /// Its memory limit, in bytes.
    pub fn max_memory(&self) -> usize {
        self.limits.memory()
    }

    /// A solution, or `None` as a proof that there is none.
    ///
    /// Under [`Use::Any`](crate::Use::Any) it has the fewest cards; above eleven cards, a shorter
    /// solution may exist.
    ///
    /// The solution depends on the puzzle alone. A later release may give another.
    ///
    /// # Errors
    /// [`Error::Limit`] if the search had to stop. Above eleven cards that is [`Limit::Cards`] if the quick
    /// attempts find nothing and the [`estimate`](Solver::estimate) is far beyond the limits.
    pub fn solve(&self, puzzle: &Puzzle) -> Result<Option<Expr>, Error> {
        self.ask(puzzle, |budget| plan::target::solve(puzzle, budget).answer)
    }

    /// Whether there is a solution. `false` is a proof. It is quicker than [`solve`](Solver::solve)
    /// where that looks for the fewest cards or for whole steps.
    ///
    /// # Errors
    /// [`Error::Limit`] if the search had to stop.
    ///
    /// # Examples
    /// ```
    /// use make24::{Puzzle, Solver};
    ///
    /// assert!(Solver::new().is_solvable(&Puzzle::new([3, 3, 8, 8], 24)?)?);
    /// # Ok::<(), make24::Error>(())
    /// ```
    pub fn is_solvable(&self, puzzle: &Puzzle) -> Result<bool, Error> {
        let position = Position::new(puzzle.hand(), puzzle.rules());
        self.ask(puzzle, |budget| {
            Search::new(puzzle.target(), Goal::Decide, budget)
                .with_checkpoint(budget.shard())
                .succeeds(&position)
        })
    }

    /// What it would cost to prove that a puzzle has no solution. This takes milliseconds.
    ///
    /// # Errors
    /// [`Error::Limit`] if the search had to stop.
    ///
    /// # Examples
    /// ```
    /// use make24::{Puzzle, Solver};
    ///
    /// let time = |puzzle| Solver::new().estimate(&puzzle).map(|cost| cost.time().as_secs());
    /// assert!(time(Puzzle::new([7; 16], 1000)?)? < 2);
    /// assert!(time(Puzzle::new(1..=16, 1000)?)? > 3600);
    /// # Ok::<(), make24::Error>(())
    /// ```
    pub fn estimate(&self, puzzle: &Puzzle) -> Result<Estimate, Error> {
        let budget = self.budget_for(puzzle)?;
        let position = Position::new(puzzle.hand(), puzzle.rules());
        Ok(Estimate::of_proof(&plan::question::simplified(&position), puzzle.target(), &budget)?)
    }

    /// Every value that a hand can make.
    ///
    /// # Errors
    /// [`Error::Limit`] if the search had to stop.
    pub fn reachable(&self, hand: &Hand, rules: Rules) -> Result<Values, Error> {
        let budget = self.budget(hand, None, rules)?;
        Ok(budget.or_on_one_thread(|budget| Values::of(hand, rules, budget))?)
    }

    /// Some or all of the values, at the cost of only what is asked. Unlike
    /// [`reachable`](Solver::reachable), it never stores a large last table.
    ///
    /// # Errors
    /// [`Error::Limit`] if the search had to stop.
    ///
    /// # Examples
    /// ```
    /// use make24::{Hand, Rules, Selection, Solver};
    ///
    /// let hand = Hand::new([3, 7, 11, 13, 17, 19, 23, 29])?;
    /// let wanted = Selection::all().integers().min(1).max(1000);
    /// let values = Solver::new().values(&hand, Rules::CLASSIC, &wanted)?;
    /// assert_eq!(values.count()?, 1000);
    /// assert_eq!(values.iter().next(), Some(Ok(1.into())));
    /// assert_eq!(values.expression(952)?.unwrap().value(), 952.into());
    /// # Ok::<(), make24::Error>(())
    /// ```
    pub fn values(
        &self,
        hand: &Hand,
        rules: Rules,
        selection: &Selection,
    ) -> Result<LazyValues, Error> {
        let budget = self.budget(hand, None, rules)?;
        Ok(budget.or_on_one_thread(|budget| LazyValues::of(hand, rules, selection, budget))?)
    }

    /// How many expressions make each of the selected values. It runs on one thread, and takes
    /// about as long as the [`plain`](Solver::plain) DP.
    ///
    /// # Errors
    /// [`Error::Input`] if the rules have unary steps. [`Error::Limit`] if the search had to stop.
    pub fn ways(&self, hand: &Hand, rules: Rules, selection: &Selection) -> Result<Ways, Error> {
        Ways::of(hand, rules, selection, &self.budget(hand, None, rules)?)
    }

    /// The integers of a range that a hand cannot make, ascending and each proved unreachable.
    ///
    /// # Errors
    /// [`Error::Input`] if the cards could be joined past the limit on digits. A limit comes as an item.
    ///
    /// # Examples
    /// ```
    /// use make24::{Hand, Rules, Solver, Use};
    ///
    /// let mut gaps = Solver::new().gaps(&Hand::new(1..=7)?, Rules::CLASSIC.with_use(Use::Any), 1..=i64::MAX)?;
    /// assert_eq!(gaps.next(), Some(Ok(1413)));
    /// # Ok::<(), make24::Error>(())
    /// ```
    pub fn gaps(
        &self,
        hand: &Hand,
        rules: Rules,
        range: RangeInclusive<i64>,
    ) -> Result<Gaps, Error> {
        Ok(Gaps::new(hand, rules, range, &self.budget(hand, None, rules)?))
    }

    /// A solution, or else an expression for the reachable value closest to the target: the lower
    /// one in a tie. `None` only if the rules let the cards make no value at all.
    ///
    /// # Errors
    /// [`Error::Limit`] if the search had to stop.
    ///
    /// # Examples
    /// ```
    /// use make24::{Puzzle, Solver};
    ///
    /// let nearest = Solver::new().nearest(&Puzzle::new([1, 1, 1, 1], 24)?)?;
    /// assert_eq!(nearest.unwrap().value(), 4.into());
    /// # Ok::<(), make24::Error>(())
    /// ```
    pub fn nearest(&self, puzzle: &Puzzle) -> Result<Option<Expr>, Error> {
        self.ask(puzzle, |budget| nearest::solve(puzzle, budget))
    }

    /// For each target, how few of the cards make it, if each may be used any number of times. In a
    /// fixed order, the copies of a card stand together.
    ///
    /// The time limit holds for all the targets together. A limit is no error here: each answer
    /// keeps the best expression so far, and a proved lower bound.
    ///
    /// # Errors
    /// [`Error::Input`] for too many targets, or one that is too long.
    ///
    /// # Examples
    /// ```
    /// use make24::{Hand, Rules, Solver};
    ///
    /// let answers = Solver::new().fewest(&Hand::new([4])?, Rules::TCHISLA, [24, 100])?;
    /// assert_eq!(answers[0].expression.as_ref().unwrap().to_string(), "4!");
    /// assert!(answers[1].is_proved() && answers[1].count() == Some(3));
    /// # Ok::<(), make24::Error>(())
    /// ```
    pub fn fewest(
        &self,
        cards: &Hand,
        rules: Rules,
        targets: impl IntoIterator<Item = impl Into<Number>>,
    ) -> Result<Vec<Fewest>, Error> {
        let budget = self.budget(cards, None, rules)?;
        FewestTable::listed(cards, rules, targets.into_iter().map(Into::into), &budget)
    }

    /// [`fewest`](Solver::fewest) for a range of integers, in far less memory.
    ///
    /// # Errors
    /// [`Error::Input`] for too many targets.
    pub fn fewest_in(
        &self,
        cards: &Hand,
        rules: Rules,
        range: RangeInclusive<i64>,
    ) -> Result<FewestTable, Error> {
        FewestTable::of_range(cards, rules, range, true, &self.budget(cards, None, rules)?)
    }

    /// [`fewest_in`](Solver::fewest_in) without the expressions, which may take far less time.
    ///
    /// # Errors
    /// [`Error::Input`] for too many targets.
    ///
    /// # Examples
    /// ```
    /// use make24::{Hand, Solver};
    ///
    /// let table = Solver::new().fewest_counts(&Hand::new([1])?, "ops=+*".parse()?, 1..=8)?;
    /// assert!(table.counts().flatten().eq([1, 2, 3, 4, 5, 5, 6, 6]));
    /// # Ok::<(), make24::Error>(())
    /// ```
    pub fn fewest_counts(
        &self,
        cards: &Hand,
        rules: Rules,
        range: RangeInclusive<i64>,
    ) -> Result<FewestTable, Error> {
        FewestTable::of_range(cards, rules, range, false, &self.budget(cards, None, rules)?)
    }

    /// All the distinct solutions, for up to eleven cards. Beyond eight there may be too many.
    ///
    /// # Errors
    /// [`Error::Input`] under rules with [glyphs](Rules::has_glyphs).
    /// [`Error::Limit`] if the search had to stop.
    ///
    /// # Examples
    /// ```
    /// use make24::{Distinct, Puzzle, Solver};
    ///
    /// let solutions = Solver::new().solutions(&Puzzle::new([2, 4, 8, 10], 24)?, Distinct::Ideas)?;
    /// assert_eq!(solutions.len(), 11);
    /// # Ok::<(), make24::Error>(())
    /// ```
    pub fn solutions(&self, puzzle: &Puzzle, distinct: Distinct) -> Result<Solutions, Error> {
        puzzle.rules().refuse_glyphs("distinct solutions are")?;
        self.ask(puzzle, |budget| {
            Solutions::of(SolutionGraph::of(puzzle, budget)?, puzzle.rules(), distinct, budget)
        })
    }

    /// At most `limit` distinct solutions. Up to eight cards they are the first of
    /// [`solutions`](Solver::solutions). Above, they are the simplest of the first ones found, and
    /// two of them may be one idea by way of a solution that was not looked at.
    ///
    /// # Errors
    /// [`Error::Input`] under rules with [glyphs](Rules::has_glyphs).
    /// [`Error::Limit`] if the search had to stop.
    pub fn first_solutions(
        &self,
        puzzle: &Puzzle,
        distinct: Distinct,
        limit: usize,
    ) -> Result<Solutions, Error> {
        puzzle.rules().refuse_glyphs("distinct solutions are")?;
        self.ask(puzzle, |budget| Solutions::first(puzzle, distinct, limit, budget))
    }

    /// Which next steps keep a puzzle solvable after these, and which of these was fatal.
    /// A step that may mean several pairs of equal numbers is followed in every reading.
    ///
    /// # Errors
    /// [`Error::Input`] if a step uses a number that is not there, or breaks the rules.
    /// [`Error::Limit`] if a search had to stop.
    pub fn hints(&self, puzzle: &Puzzle, taken: &[Step]) -> Result<Hints, Error> {
        self.hints_after(puzzle, &taken.iter().map(Step::to_string).collect::<Vec<_>>())
    }

    /// [`hints`](Solver::hints) after steps as a player writes them. A remark such as `(places 4 and 5)`
    /// says which numbers a step took, as it does for [`Game::play_text`](crate::Game::play_text).
    ///
    /// # Errors
    /// As for [`hints`](Solver::hints), and [`Error::Input`] for a line that is no step.
    pub fn hints_after(&self, puzzle: &Puzzle, lines: &[impl AsRef<str>]) -> Result<Hints, Error> {
        let lines: Vec<&str> = lines.iter().map(AsRef::as_ref).collect();
        self.ask(puzzle, |budget| hints::after_lines(puzzle, &lines, budget))
    }

    /// How hard people find a puzzle, or `None` if it has no solution.
    ///
    /// For four cards and the target 24 this predicts a practised player's seconds, from about 3
    /// to 180. For other puzzles it is an extrapolation, best used to compare those of one kind.
    ///
    /// # Errors
    /// [`Error::Input`] under rules with [glyphs](Rules::has_glyphs).
    /// [`Error::Limit`] if the search had to stop.
    pub fn rate(&self, puzzle: &Puzzle) -> Result<Option<f64>, Error> {
        puzzle.rules().refuse_glyphs("difficulty is")?;
        Ok(difficulty::difficulty(
            puzzle,
            &self.ask(puzzle, |budget| SolutionGraph::of(puzzle, budget))?,
        ))
    }

    /// Tries every hand of `size` cards from a deck against every target of a range.
    ///
    /// A census has no time limit unless one was set. One that would take over an hour of one
    /// core is refused with its size, unless the time limit allows for it or there is a checkpoint.
    ///
    /// # Errors
    /// [`Error::Input`] if the deck has no such hand, or if the census is refused for its size.
    /// [`Error::Limit`] if the search had to stop.
    pub fn census(
        &self,
        deck: &Deck,
        size: usize,
        targets: RangeInclusive<i64>,
        rules: Rules,
    ) -> Result<Census, Error> {
        let census = self.partial_census(deck, size, targets, rules)?;
        census.stopped_by().map_or(Ok(census), |limit| Err(limit.into()))
    }

    /// As [`Solver::census`], but a limit keeps the hands that were finished. See
    /// [`Census::stopped_by`].
    ///
    /// # Errors
    /// [`Error::Input`] as for [`census`](Solver::census). [`Error::Limit`] if it could not begin.
    pub fn partial_census(
        &self,
        deck: &Deck,
        size: usize,
        targets: RangeInclusive<i64>,
        rules: Rules,
    ) -> Result<Census, Error> {
        Census::take(deck, size, targets, rules, None, &Budget::for_many_hands(&self.limits))
    }

    /// [`solve`](Solver::solve), with the method that it chose, its work and its time.
    pub fn report(&self, puzzle: &Puzzle) -> Report {
        Report::of(self.budget_for(puzzle), Method::Walk, |budget, method| {
            let outcome = plan::target::solve(puzzle, budget);
            *method = outcome.method;
            outcome.answer
        })
    }

    /// How many values [`reachable`](Solver::reachable) gives, with the work and the time that it
    /// takes to produce every one of them, ascending and in lowest terms.
    pub fn report_values(&self, hand: &Hand, rules: Rules) -> Report<usize> {
        let method = plan::values::method(&Position::new(hand, rules));
        Report::of_values(self.budget(hand, None, rules), method, |budget| {
            Values::of(hand, rules, budget)
        })
    }

    /// The plain subset DP, without any of the tuning, under this solver's limits.
    pub fn plain(&self) -> Plain<'_> {
        Plain(self)
    }

    /// The naive enumerator, under this solver's limits.
    pub fn enumerator(&self) -> Enumerator<'_> {
        Enumerator(self)
    }

    /// Asks one question about each item, on all threads, and returns the answers in order.
    ///
    /// The threads share the memory limit. An item for which its share is too little is asked
    /// again, alone, so the answers are those that one thread would give.
    ///
    /// ```
    /// use make24::{Puzzle, Solver};
    ///
    /// let puzzles = [Puzzle::new([1, 2, 3, 4], 24)?, Puzzle::new([1, 1, 1, 1], 24)?];
    /// let answers = Solver::new().each(&puzzles, |solver, puzzle| solver.solve(puzzle));
    /// assert!(matches!(answers[..], [Ok(Some(_)), Ok(None)]));
    /// # Ok::<(), make24::Error>(())
    /// ```
    pub fn each<T: Sync, A: Send>(
        &self,
        items: &[T],
        ask: impl Fn(&Solver, &T) -> Result<A, Error> + Sync,
    ) -> Vec<Result<A, Error>> {
        let ask = |solver: &Solver, item: &T| {
            self.limits.check_cancelled()?;
            ask(solver, item)
        };
        let threads = self.limits.threads.count().min(items.len());
        if threads <= 1 {
            return items.iter().map(|item| ask(self, item)).collect();
        }
        let worker = self.clone().threads(1).memory_limit(self.limits.memory() / threads);
        let mut answers = self.limits.threads.map(items.len(), |index| ask(&worker, &items[index]));
        for (answer, item) in answers.iter_mut().zip(items) {
            if matches!(answer, Err(Error::Limit(Limit::Memory))) {
                *answer = ask(self, item);
            }
        }
        answers
    }

    #[inline]
    pub(crate) fn ask<T, E: From<Limit> + PartialEq + Into<Error>>(
        &self,
        puzzle: &Puzzle,
        question: impl FnMut(&Budget) -> Result<T, E>,
    ) -> Result<T, Error> {
        self.budget_for(puzzle)?.or_on_one_thread(question).map_err(E::into)
    }

    #[inline]
    fn budget(
        &self,
        hand: &Hand,
        target: Option<&Number>,
        rules: Rules,
    ) -> Result<Budget<'_>, Error> {
        rules.check_joins(hand)?;
        self.limits.check_cancelled()?;
        Ok(Budget::new(&self.limits, hand.cards().iter().chain(target), rules))
    }

    #[inline]
    pub(crate) fn budget_for(&self, puzzle: &Puzzle) -> Result<Budget<'_>, Error> {
        self.budget(puzzle.hand(), Some(puzzle.target()), puzzle.rules())
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("threads", &self.limits.threads.count())
            .field("time_limit", &self.limits.time)
            .field("memory_limit", &self.limits.memory)
            .finish_non_exhaustive()
    }
}
