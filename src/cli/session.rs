//! What every command needs: a solver under the user's limits, the output, and Ctrl-C.

use std::collections::HashSet;
use std::io::{self, Write};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::args::CommonArgs;
use super::exit::{Exit, Failure, tell};
use super::meter::Meter;
use super::notation::Notation;
use crate::files::{Format, Remark, Said};
use crate::{Error, Limit, Op, Rules, Solver};

/// Rows are written when they take so many bytes.
const FULL_BUFFER: usize = 1 << 16;

pub struct Session {
    pub solver: Solver,
    pub rules: Rules,
    pub format: Format,
    pub notation: Notation,
    pub meter: Arc<Meter>,
    interrupted: Arc<AtomicBool>,
    said: Said,
    named_bounds: Mutex<HashSet<Rules>>,
}

impl Session {
    pub fn new(args: &CommonArgs) -> Session {
        let meter = Arc::new(Meter::new(args.progress));
        let interrupted = Arc::<AtomicBool>::default();
        let shown = meter.clone();
        let mut solver = Solver::new()
            .threads(args.threads.map_or(0, usize::from))
            .cancel_on(interrupted.clone())
            .on_progress(move |progress| shown.search(progress));
        if let Some(time) = args.time_limit {
            solver = solver.time_limit(time);
        }
        if let Some(bytes) = args.memory_limit {
            solver = solver.memory_limit(bytes);
        }
        Session {
            solver,
            rules: args.rules(),
            format: args.format,
            notation: args.notation,
            meter,
            interrupted,
            said: Said::default(),
            named_bounds: Mutex::default(),
        }
    }

    /// Makes Ctrl-C stop between rows. A command that prints one row can simply be killed.
    pub fn finish_rows_on_interrupt(&self) {
        let interrupted = self.interrupted.clone();
        let exit_after = |millis, whole_rows: bool| {
            std::thread::sleep(Duration::from_millis(millis));
            let _no_row_is_half_written = whole_rows.then(|| io::stdout().lock());
            std::process::exit(Exit::Interrupted.code().into())
        };
        // The main thread normally ends first, unless it is waiting for its input or its reader.
        drop(ctrlc::set_handler(move || {
            interrupted.store(true, Relaxed);
            drop(std::thread::Builder::new().spawn(move || exit_after(2000, false)));
            exit_after(400, true)
        }));
    }

    /// Writes and empties a buffer of whole rows. Fails after that if Ctrl-C was pressed.
    pub fn write(&self, rows: &mut String) -> Result<(), Failure> {
        let written = self.write_bytes(rows.as_bytes());
        rows.clear();
        written
    }

    pub fn write_bytes(&self, rows: &[u8]) -> Result<(), Failure> {
        let written = self.meter.suspend(|| {
            let mut out = io::stdout().lock();
            out.write_all(rows).and_then(|()| out.flush())
        });
        written.map_err(Failure::of_output)?;
        match self.interrupted.load(Relaxed) {
            true => Err(self.failure(Limit::Cancelled.into())),
            false => Ok(()),
        }
    }

    /// Writes the buffer if it has grown large.
    #[inline]
    pub fn write_if_full(&self, rows: &mut String) -> Result<(), Failure> {
        if rows.len() >= FULL_BUFFER { self.write(rows) } else { Ok(()) }
    }

    /// Makes a remark, unless one of its kind was made before.
    pub fn remark(&self, remark: Remark) {
        if self.said.is_new(&remark) {
            self.meter.suspend(|| tell(format_args!("make24: {remark}")));
        }
    }

    /// Says once what a proof under some rules rests on. Standard output stays as scripts expect it.
    pub fn name_bounds(&self, rules: Rules) {
        let may_have_bounds = rules.has_glyphs() || rules.ops().any(|op| op == Op::Pow);
        let is_new = || self.named_bounds.lock().is_ok_and(|mut named| named.insert(rules));
        if may_have_bounds
            && is_new()
            && let Some(bounds) = rules.bounds_in_words()
        {
            let digits = rules.max_digits();
            let within = format!("this holds within --max-digits {digits}");
            self.meter.suspend(|| tell(format_args!("make24: {within}. {bounds}")));
        }
    }

    /// The error's message, with the way to raise a limit.
    pub fn explain(&self, error: &Error) -> String {
        match error {
            Error::Limit(Limit::Time) => {
                let seconds = self.solver.max_time().as_secs_f64();
                format!("{error} of {seconds} s; raise it with --time-limit SECONDS")
            }
            Error::Limit(Limit::Memory) => {
                let size = indicatif::HumanBytes(self.solver.max_memory() as u64);
                format!("{error} of {size}; raise it with --memory-limit SIZE")
            }
            Error::Limit(Limit::Cancelled) => "interrupted".into(),
            _ => error.to_string(),
        }
    }

    pub fn failure(&self, error: Error) -> Failure {
        Failure { exit: Exit::of_error(&error), message: Some(self.explain(&error)) }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.meter.clear();
    }
}
