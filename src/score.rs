//! The figures of an evaluation: accuracy with its interval, pass@k, and the kinds of error.

use std::collections::BTreeMap;

use hashbrown::HashMap;

use crate::check::Verdict;
use crate::game::Puzzle;

/// The verdicts of many replies. Replies to the same puzzle are samples of it, and every puzzle
/// weighs the same. Its memory grows with the puzzles, and not with the replies.
///
/// ```
/// use make24::{Puzzle, Score, check};
///
/// let (easy, hard) = (Puzzle::new([4, 6], 24)?, Puzzle::new([3, 3, 8, 8], 24)?);
/// let mut score = Score::new();
/// for (puzzle, reply) in [(&easy, "4*6"), (&easy, "4+6"), (&hard, "8*3"), (&hard, "None")] {
///     score.add(puzzle, check(puzzle, reply).verdict());
/// }
/// assert_eq!((score.puzzles(), score.replies()), (2, 4));
/// assert_eq!((score.accuracy(), score.pass_at(2), score.pass_at(3)), (Some(0.25), Some(0.5), None));
/// # Ok::<(), make24::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Score {
    /// By the text of the puzzle, which is far smaller than the puzzle.
    puzzles: HashMap<Box<str>, Samples>,
    verdicts: BTreeMap<Verdict, u64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Samples {
    replies: u64,
    correct: u64,
}

impl Score {
    /// A score without replies.
    pub fn new() -> Score {
        Score::default()
    }

    /// Counts one reply. The order of a puzzle's cards matters only if its rules fix that order.
    pub fn add(&mut self, puzzle: &Puzzle, verdict: Verdict) {
        let samples = self.puzzles.entry(puzzle.arranged().to_string().into()).or_default();
        samples.replies += 1;
        samples.correct += u64::from(verdict == Verdict::Correct);
        *self.verdicts.entry(verdict).or_default() += 1;
    }

    /// Counts the replies of another score too.
    pub fn merge(&mut self, other: Score) {
        for (puzzle, more) in other.puzzles {
            let samples = self.puzzles.entry(puzzle).or_default();
            samples.replies += more.replies;
            samples.correct += more.correct;
        }
        for (verdict, count) in other.verdicts {
            *self.verdicts.entry(verdict).or_default() += count;
        }
    }

    /// How many different puzzles have a reply.
    pub fn puzzles(&self) -> u64 {
        self.puzzles.len() as u64
    }

    /// How many replies there are.
    pub fn replies(&self) -> u64 {
        self.verdicts.values().sum()
    }

    /// The fewest replies that any puzzle has, which is the largest `k` for [`pass_at`](Score::pass_at).
    pub fn fewest_samples(&self) -> u64 {
        self.puzzles.values().map(|samples| samples.replies).min().unwrap_or(0)
    }

    /// How many replies got each verdict that occurs.
    pub fn verdicts(&self) -> impl Iterator<Item = (Verdict, u64)> + '_ {
        self.verdicts.iter().map(|(&verdict, &count)| (verdict, count))
    }

    /// A puzzle's share of correct replies, averaged over the puzzles. `None` without replies.
    pub fn accuracy(&self) -> Option<f64> {
        self.mean(Samples::share)
    }

    /// The 95% interval of the accuracy, for puzzles that are drawn at random.
    ///
    /// It is Wilson's interval. Samples of one puzzle are not independent, so the number of trials is
    /// the one that explains how much the puzzles' shares vary. It lies between the number of
    /// puzzles and the number of replies.
    pub fn interval(&self) -> Option<(f64, f64)> {
        /// The normal distribution has 95% of its weight within so many standard deviations.
        const Z: f64 = 1.959_963_984_540_054;
        let accuracy = self.accuracy()?;
        let puzzles = self.puzzles() as f64;
        let variance = self.mean(|samples| (samples.share() - accuracy).powi(2))?;
        let of_one_trial = accuracy * (1.0 - accuracy);
        let trials = if of_one_trial > 0.0 { puzzles * of_one_trial / variance } else { puzzles };
        let trials = trials.clamp(puzzles, self.replies() as f64);

        let spread = Z * (of_one_trial * trials + Z * Z / 4.0).sqrt();
        let end = |spread: f64| (accuracy * trials + Z * Z / 2.0 + spread) / (trials + Z * Z);
        Some((end(-spread).clamp(0.0, accuracy), end(spread).clamp(accuracy, 1.0)))
    }

    /// The chance that one of `k` replies to a puzzle is correct, by the unbiased estimator and
    /// averaged over the puzzles. `None` if a puzzle has fewer replies.
    pub fn pass_at(&self, k: u64) -> Option<f64> {
        (k <= self.fewest_samples()).then(|| self.mean(|samples| samples.pass_at(k)))?
    }

    /// It sums in a fixed order, so that the last digits are the same in every run.
    fn mean(&self, of: impl Fn(Samples) -> f64) -> Option<f64> {
        let mut alike = BTreeMap::<Samples, u64>::new();
        self.puzzles.values().for_each(|&samples| *alike.entry(samples).or_default() += 1);
        let sum: f64 = alike.into_iter().map(|(samples, count)| of(samples) * count as f64).sum();
        (!self.puzzles.is_empty()).then(|| sum / self.puzzles() as f64)
    }
}

impl Samples {
    fn share(self) -> f64 {
        self.correct as f64 / self.replies as f64
    }

    /// One less the chance that `k` replies, drawn without putting any back, are all wrong.
    fn pass_at(self, k: u64) -> f64 {
        let wrong = self.replies - self.correct;
        let is_wrong =
            |drawn: u64| wrong.saturating_sub(drawn) as f64 / (self.replies - drawn) as f64;
        if k == 1 { self.share() } else { 1.0 - (0..k).map(is_wrong).product::<f64>() }
    }
}
