//! Enumeration, the plain DP and the tuned search on one question, side by side.

use std::time::Duration;

use web_time::Instant;

use super::{Report, Solver};
use crate::error::{Error, Limit};
use crate::game::{Expr, Hand, Number, Puzzle, Rules, named};
use crate::limits::platform::SHORTEST_TIMED;

/// One of the three that [`Solver::compare`] runs. It prints and parses in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Approach {
    /// [`Solver::enumerator`]
    Enumerator,
    /// [`Solver::plain`]
    Plain,
    /// The solver itself.
    Tuned,
}

named!(Approach, "a method": "enumerator" => Enumerator, "plain" => Plain, "tuned" => Tuned);

impl Approach {
    /// From the most naive to the most tuned.
    pub const ALL: &[Approach] = &[Approach::Enumerator, Approach::Plain, Approach::Tuned];
}

/// What one [`Approach`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Found {
    /// A solution, or `None` as a proof that there is none.
    Solution(Option<Expr>),
    /// How many values the hand has.
    Values(usize),
}

impl Report<Found> {
    /// `solved`, `unsolvable`, `counted`, or `unknown` at a limit.
    pub fn status(&self) -> &'static str {
        match &self.answer {
            Ok(Found::Solution(Some(_))) => "solved",
            Ok(Found::Solution(None)) => "unsolvable",
            Ok(Found::Values(_)) => "counted",
            Err(_) => "unknown",
        }
    }

    /// The solution, if one was found.
    pub fn solution(&self) -> Option<&Expr> {
        if let Ok(Found::Solution(found)) = &self.answer { found.as_ref() } else { None }
    }

    /// The number of values, if they were counted.
    pub fn count(&self) -> Option<usize> {
        if let Ok(Found::Values(count)) = self.answer { Some(count) } else { None }
    }
}

/// What some approaches found for one hand, and what that cost each.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Comparison {
    /// The cards.
    pub hand: Hand,
    /// A report for each approach that ran, in the order of [`Approach::ALL`].
    pub reports: Vec<(Approach, Report<Found>)>,
}

impl Comparison {
    /// The report of an approach, if it ran.
    pub fn of(&self, approach: Approach) -> Option<&Report<Found>> {
        self.reports.iter().find(|(ran, _)| *ran == approach).map(|(_, report)| report)
    }

    /// The approaches that reached no limit, with their reports.
    pub fn finished(&self) -> impl DoubleEndedIterator<Item = (Approach, &Report<Found>)> {
        let reports = self.reports.iter().map(|(approach, report)| (*approach, report));
        reports.filter(|(_, report)| report.answer.is_ok())
    }
}

impl Solver {
    /// Runs some approaches on a target or, without one, on all the values. Each has the whole time
    /// limit, and a quick one is timed as the best of several runs.
    ///
    /// # Errors
    /// [`Error::Input`] if a number is too long, and [`Limit::Cancelled`]. Any other limit is in the report.
    ///
    /// # Examples
    /// ```
    /// use make24::{Approach, Hand, Rules, Solver};
    ///
    /// let comparison = Solver::new().compare(&Hand::new([3, 7])?, Rules::CLASSIC, None, Approach::ALL)?;
    /// for (_, report) in &comparison.reports {
    ///     assert_eq!((report.count(), report.work), (Some(6), 1));
    /// }
    /// # Ok::<(), make24::Error>(())
    /// ```
    pub fn compare(
        &self,
        hand: &Hand,
        rules: Rules,
        target: Option<&Number>,
        approaches: &[Approach],
    ) -> Result<Comparison, Error> {
        let puzzle = target.map(|target| Puzzle::new(hand, target)).transpose()?;
        let puzzle = puzzle.map(|puzzle| puzzle.with_rules(rules));
        let run = |approach: Approach| match &puzzle {
            Some(puzzle) => self.report_by(approach, puzzle).map(Found::Solution),
            None => self.report_values_by(approach, hand, rules).map(Found::Values),
        };
        let mut reports = Vec::new();
        for &approach in Approach::ALL.iter().filter(|approach| approaches.contains(approach)) {
            reports.push((approach, best_of_several(&|| run(approach))?));
        }
        Ok(Comparison { hand: hand.clone(), reports })
    }

    /// [`compare`](Solver::compare) for the first 2 cards, the first 3, and so on. An approach that has
    /// reached a limit sits out the larger hands, and they end when all have.
    pub fn growth(
        &self,
        hand: &Hand,
        rules: Rules,
        target: Option<&Number>,
        approaches: &[Approach],
    ) -> impl Iterator<Item = Result<Comparison, Error>> {
        let cards = hand.cards();
        let mut running = approaches.to_vec();
        (cards.len().min(2)..=cards.len()).map_while(move |size| {
            let approaches = Some(std::mem::take(&mut running)).filter(|left| !left.is_empty())?;
            let first_cards = Hand::of_valid(cards[..size].into());
            let comparison = self.compare(&first_cards, rules, target, &approaches);
            let finished = comparison.iter().flat_map(Comparison::finished);
            running.extend(finished.map(|(approach, _)| approach));
            Some(comparison)
        })
    }

    fn report_by(&self, approach: Approach, puzzle: &Puzzle) -> Report {
        match approach {
            Approach::Enumerator => self.enumerator().report(puzzle),
            Approach::Plain => self.plain().report(puzzle),
            Approach::Tuned => self.report(puzzle),
        }
    }

    fn report_values_by(&self, approach: Approach, hand: &Hand, rules: Rules) -> Report<usize> {
        match approach {
            Approach::Enumerator => self.enumerator().report_values(hand, rules),
            Approach::Plain => self.plain().report_values(hand, rules),
            Approach::Tuned => self.report_values(hand, rules),
        }
    }
}

/// One run of a few microseconds mostly measures cold caches, or in a browser the compiler.
fn best_of_several(search: &dyn Fn() -> Report<Found>) -> Result<Report<Found>, Error> {
    const SPARE_TIME: Duration = Duration::from_millis(5);
    /// For a run that is too short for the clock.
    const FEWEST_BATCHES: u32 = 8;
    const MOST_BATCHES: u128 = 20;
    let first = search();
    if let Err(error @ (Error::Input(_) | Error::Limit(Limit::Cancelled))) = first.answer {
        return Err(error);
    }
    let spare_time = SPARE_TIME.max(FEWEST_BATCHES * SHORTEST_TIMED);
    let batches = spare_time.as_nanos() / first.time.max(SHORTEST_TIMED).as_nanos().max(1);
    let of_first = if first.time >= SHORTEST_TIMED { first.time } else { Duration::MAX };
    let times = (0..batches.min(MOST_BATCHES)).map(|_| mean_of_a_batch(search));
    Ok(Report { time: times.fold(of_first, Duration::min), ..first })
}

/// The time of one run, from as many as the clock needs.
fn mean_of_a_batch(search: &dyn Fn() -> Report<Found>) -> Duration {
    /// A clock may stand still, as under a test's fake timers.
    const MOST_RUNS: u32 = 20_000;
    let start = Instant::now();
    let mut runs = 0;
    loop {
        search();
        runs += 1;
        let time = start.elapsed();
        if time >= SHORTEST_TIMED || runs == MOST_RUNS {
            return time / runs;
        }
    }
}
