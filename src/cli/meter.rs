//! The progress bar, which appears on a terminal once work has taken a second.

use std::io::IsTerminal;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

const STEPS: f64 = 10_000.0;

pub struct Meter {
    /// `None` if standard error is no terminal.
    started: Option<Instant>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    bar: Option<ProgressBar>,
    /// Set while a series of rows is shown, and not the search for one of them.
    rows: Option<(u64, Option<f64>)>,
}

impl Meter {
    pub fn new() -> Meter {
        let started = std::io::stderr().is_terminal().then(Instant::now);
        Meter { started, state: Mutex::default() }
    }

    /// Shows how far a search has come.
    pub fn search(&self, fraction: Option<f64>) {
        self.draw(&mut self.state(), fraction);
    }

    /// Shows how many rows are done, and what share of all that is.
    pub fn rows(&self, count: u64, fraction: Option<f64>) {
        let mut state = self.state();
        state.rows = Some((count, fraction));
        self.draw(&mut state, fraction);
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

    fn draw(&self, state: &mut State, fraction: Option<f64>) {
        let Some(started) = self.started.filter(|at| at.elapsed() > Duration::from_secs(1)) else {
            return;
        };
        let (message, fraction) = match state.rows {
            Some((count, fraction)) => (format!("{count} rows"), fraction),
            None => ("searching".into(), fraction),
        };
        let template = match fraction {
            Some(_) => "{msg} [{bar:30}] {percent}%, {elapsed} so far, about {eta} left",
            None => "{msg} {spinner} {elapsed} so far",
        };
        let position = (fraction.unwrap_or(0.0) * STEPS) as u64;
        let bar = state.bar.get_or_insert_with(|| {
            ProgressBar::new(STEPS as u64).with_elapsed(started.elapsed()).with_position(position)
        });
        if let Ok(style) = ProgressStyle::with_template(template) {
            bar.set_style(style.progress_chars("=> "));
        }
        // A new stage, or a new bar, has no rate yet.
        let restarts = position < bar.position() || bar.message().is_empty();
        bar.set_position(position);
        if restarts {
            bar.reset_eta();
        }
        bar.set_message(message);
        bar.tick();
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
    }
}
