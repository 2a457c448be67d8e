//! How far a question has come, as one fraction that never goes back.
//!
//! Each piece of work takes a share of what is *left*. So work that ends early, or that nobody
//! foresaw, only changes the pace of the rest.

use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

/// How far a long search has come. See [`Solver::on_progress`](crate::Solver::on_progress).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The time since the search began.
    pub elapsed: Duration,
    /// The pairs of values combined so far.
    pub work: u64,
    /// How much of the whole question is done, from 0 to 1, where that is known. It never goes
    /// back. A search that finds a solution ends before 1.
    pub fraction: Option<f64>,
    /// For [`Gaps`](crate::Gaps), the integer that is being settled. All before it are.
    pub target: Option<i64>,
}

/// `None` if nobody watches.
pub(crate) struct Gauge(Option<Mutex<Reading>>);

#[derive(Clone, Copy)]
struct Reading {
    done: f64,
    /// Where the innermost span ends.
    end: f64,
    /// What one unit of the running stage adds, and whether its units are tables.
    stage: Option<(f64, bool)>,
    target: Option<i64>,
}

/// While this lives, the work stays within a share of what was left.
pub(crate) struct Span<'g> {
    gauge: Option<&'g Gauge>,
    outer_end: f64,
}

/// A span of so many equal units. The spans and stages of the work inside it are not shown.
pub(crate) struct Stage<'g>(Span<'g>);

impl Gauge {
    #[inline]
    pub fn new(is_watched: bool) -> Gauge {
        let start = Reading { done: 0.0, end: 1.0, stage: None, target: None };
        Gauge(is_watched.then(|| Mutex::new(start)))
    }

    pub fn span(&self, share: f64) -> Span<'_> {
        self.open(share, None)
    }

    pub fn stage(&self, share: f64, units: f64) -> Stage<'_> {
        Stage(self.open(share, Some((units, false))))
    }

    /// A stage whose units are tables, which report by [`advance_table`](Gauge::advance_table).
    pub fn stage_of_tables(&self, share: f64, tables: usize) -> Stage<'_> {
        Stage(self.open(share, Some((tables as f64, true))))
    }

    /// Notes that a share of one table is filled.
    pub fn advance_table(&self, share: f64) {
        if let Some(mut reading) = self.reading()
            && let Some((unit, true)) = reading.stage
        {
            reading.advance(unit * share);
        }
    }

    /// Goes on from where an earlier part of the question ended.
    pub fn resume(&self, fraction: f64) {
        self.reading().into_iter().for_each(|mut reading| reading.advance(fraction));
    }

    pub fn show_target(&self, target: i64) {
        self.reading().into_iter().for_each(|mut reading| reading.target = Some(target));
    }

    pub fn fraction(&self) -> Option<f64> {
        self.reading().map(|reading| reading.done).filter(|&done| done > 0.0)
    }

    pub fn progress(&self, elapsed: Duration, work: u64) -> Progress {
        let target = self.reading().and_then(|reading| reading.target);
        Progress { elapsed, work, fraction: self.fraction(), target }
    }

    fn open(&self, share: f64, units: Option<(f64, bool)>) -> Span<'_> {
        let Some(mut reading) = self.reading().filter(|reading| reading.stage.is_none()) else {
            return Span { gauge: None, outer_end: 1.0 };
        };
        // Unlike `clamp`, `min` turns the NaN of `0 / 0` into a number.
        let outer_end = reading.end;
        let width = share.min(1.0) * (reading.end - reading.done);
        reading.end = outer_end.min(reading.done + width);
        reading.stage = units.map(|(units, are_tables)| (width / units.max(1.0), are_tables));
        Span { gauge: Some(self), outer_end }
    }

    fn reading(&self) -> Option<MutexGuard<'_, Reading>> {
        self.0.as_ref().map(super::lock)
    }
}

impl Reading {
    fn advance(&mut self, by: f64) {
        self.done = self.end.min(self.done + by);
    }
}

impl Span<'_> {
    /// Ends the span with all of its share done.
    pub fn finish(self) {
        self.reading().into_iter().for_each(|mut reading| reading.done = reading.end);
    }

    fn reading(&self) -> Option<MutexGuard<'_, Reading>> {
        self.gauge?.reading()
    }
}

impl Stage<'_> {
    pub fn advance(&self, units: f64) {
        if let Some(mut reading) = self.0.reading()
            && let Some((unit, _)) = reading.stage
        {
            reading.advance(unit * units);
        }
    }
}

impl Drop for Span<'_> {
    #[inline]
    fn drop(&mut self) {
        if let Some(mut reading) = self.reading() {
            reading.end = self.outer_end;
            reading.stage = None;
        }
    }
}

/// The share of a size of table or subset, if each further size costs `growth` times as much.
pub(crate) fn share_of_size(growth: f64, sizes_to_come: usize) -> f64 {
    1.0 / (0..sizes_to_come).fold(1.0, |all, _| all * growth + 1.0)
}
