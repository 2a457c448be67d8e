//! Progress on standard error, once work has taken a second: a bar on a terminal, or lines for a log.

use std::io::IsTerminal;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use super::exit::tell;
use crate::Progress;

const STEPS: f64 = 10_000.0;
const FIRST_SHOWN: Duration = Duration::from_secs(1);
const MOST_BETWEEN_LINES: Duration = Duration::from_secs(60);

pub struct Meter {
    /// `None` if nothing is shown.
    started: Option<Instant>,
    prints_lines: bool,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    bar: Option<ProgressBar>,
    /// Set while a series of rows is shown, and not the search for one of them.
    rows: Option<(u64, Option<f64>)>,
    /// The last fraction that was reported, and what was done before the question that it is of.
    reported: f64,
    before: f64,
    /// When the first fraction was shown, and what it was. A checkpoint's parts take no time.
    first: Option<(Duration, f64)>,
    next_line: Duration,
}

impl Meter {
    pub fn new(prints_lines: bool) -> Meter {
        let started = (prints_lines || std::io::stderr().is_terminal()).then(Instant::now);
        Meter { started, prints_lines, state: Mutex::default() }
    }

    /// Shows how far a search has come.
    pub fn search(&self, progress: Progress) {
        let mut state = self.state();
        let (message, fraction) = match (state.rows, progress.target) {
            (Some((count, fraction)), _) => (format!("{count} rows"), fraction),
            (None, Some(target)) => (format!("settling {target}"), state.whole(progress)),
            (None, None) => ("searching".into(), state.whole(progress)),
        };
        self.show(&mut state, message, fraction);
    }

    /// Shows how many rows are done, and what share of all that is.
    pub fn rows(&self, count: u64, fraction: Option<f64>) {
        let mut state = self.state();
        state.rows = Some((count, fraction));
        self.show(&mut state, format!("{count} rows"), fraction);
    }

    /// Takes the bar off the screen while something else is printed.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        let bar = self.state().bar.clone();
        match bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    pub fn clear(&self) {
        self.state().bar.take().inspect(ProgressBar::finish_and_clear);
    }

    fn show(&self, state: &mut State, message: String, fraction: Option<f64>) {
        let Some(elapsed) =
            self.started.map(|at| at.elapsed()).filter(|&elapsed| elapsed > FIRST_SHOWN)
        else {
            return;
        };
        let figures = state.figures(elapsed, fraction);
        if !self.prints_lines {
            state.draw(message, figures, fraction);
        } else if elapsed >= state.next_line {
            tell(format_args!("make24: {message}: {figures}"));
            state.next_line = elapsed + (elapsed / 2).clamp(FIRST_SHOWN, MOST_BETWEEN_LINES);
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
    }
}

impl State {
    /// A command may put several questions to the library. Each fills what is left of the bar.
    fn whole(&mut self, progress: Progress) -> Option<f64> {
        let fraction = progress.fraction.unwrap_or(0.0);
        if fraction < self.reported {
            self.before += (1.0 - self.before) * self.reported;
        }
        self.reported = fraction;
        Some(self.before + (1.0 - self.before) * fraction).filter(|&whole| whole > 0.0)
    }

    fn figures(&mut self, elapsed: Duration, fraction: Option<f64>) -> String {
        /// Less progress than this shows no pace.
        const LEAST_GAIN: f64 = 0.001;
        let so_far = format!("{} so far", HumanDuration(elapsed));
        let Some(fraction) = fraction else { return so_far };
        let (since, from) = *self.first.get_or_insert((elapsed, fraction));
        let seconds = (elapsed - since).as_secs_f64() * (1.0 - fraction) / (fraction - from);
        let left =
            Duration::try_from_secs_f64(seconds).ok().filter(|_| fraction - from > LEAST_GAIN);
        let left = left
            .filter(|&left| left > FIRST_SHOWN)
            .map(|left| format!(", about {} left", HumanDuration(left)));
        format!("{}%, {so_far}{}", (100.0 * fraction).floor(), left.unwrap_or_default())
    }

    fn draw(&mut self, message: String, figures: String, fraction: Option<f64>) {
        let template = if fraction.is_some() {
            "{prefix} [{bar:30}] {msg}"
        } else {
            "{prefix} {spinner} {msg}"
        };
        let bar = self.bar.get_or_insert_with(|| ProgressBar::new(STEPS as u64));
        if let Ok(style) = ProgressStyle::with_template(template) {
            bar.set_style(style.progress_chars("=> "));
        }
        bar.set_prefix(message);
        bar.set_message(figures);
        bar.set_position((fraction.unwrap_or(0.0) * STEPS) as u64);
        bar.tick();
    }
}
