//! What can go wrong: bad input, or a search that had to stop.

use std::fmt;

/// Why a question got no answer. "No solution" is an answer, and never an `Error`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The input makes no sense or is past a stated limit. The text names the cause.
    Input(String),
    /// The search stopped early, so the answer is unknown.
    Limit(Limit),
}

/// What kind of [`Error`] it is, in one flat list. It prints as one word, such as `memory`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// [`Error::Input`]
    Input,
    /// [`Limit::Time`]
    Time,
    /// [`Limit::Memory`]
    Memory,
    /// [`Limit::Cancelled`]
    Cancelled,
    /// [`Limit::Cards`]
    Cards,
    /// [`Limit::Disk`]
    Disk,
}

impl Error {
    /// What kind of error this is.
    pub fn kind(&self) -> ErrorKind {
        match self {
            Error::Input(_) => ErrorKind::Input,
            Error::Limit(Limit::Time) => ErrorKind::Time,
            Error::Limit(Limit::Memory) => ErrorKind::Memory,
            Error::Limit(Limit::Cancelled) => ErrorKind::Cancelled,
            Error::Limit(Limit::Cards) => ErrorKind::Cards,
            Error::Limit(Limit::Disk) => ErrorKind::Disk,
        }
    }
}

/// What stopped a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Limit {
    /// See [`Solver::time_limit`](crate::Solver::time_limit).
    Time,
    /// See [`Solver::memory_limit`](crate::Solver::memory_limit).
    Memory,
    /// See [`Solver::cancel_on`](crate::Solver::cancel_on).
    Cancelled,
    /// The hand has more than eleven cards, and a complete search was not begun because it plainly
    /// could not finish: see [`Solver::estimate`](crate::Solver::estimate). Or the question needs
    /// all the solutions, which are never listed above eleven cards.
    Cards,
    /// A checkpoint could not be written. [`Checkpoint::save`](crate::Checkpoint::save) says why.
    Disk,
}

/// The result of a search: its answer, or what stopped it.
pub(crate) type Limited<T> = Result<T, Limit>;

/// Builds an [`Error::Input`] as `format!` builds a string.
macro_rules! bad_input {
    ($($message:tt)*) => { $crate::error::Error::Input(format!($($message)*)) };
}
pub(crate) use bad_input;

/// Users' text as it appears in a message: quoted, short, and without control characters.
pub(crate) fn quoted(text: &str) -> String {
    const SHOWN: usize = 40;
    let visible = |c: char| if c.is_control() { char::REPLACEMENT_CHARACTER } else { c };
    let start: String = text.chars().take(SHOWN).map(visible).collect();
    let more = if text.chars().nth(SHOWN).is_some() { "…" } else { "" };
    format!("'{start}{more}'")
}

impl From<Limit> for Error {
    fn from(limit: Limit) -> Self {
        Error::Limit(limit)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::Input(cause) => f.write_str(cause),
            Error::Limit(limit) => limit.fmt(f),
        }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Limit::Time => "the search reached its time limit",
            Limit::Memory => "the search reached its memory limit",
            Limit::Cancelled => "the search was cancelled",
            Limit::Cards => "the answer is unknown: there are too many cards for a complete search",
            Limit::Disk => "the search stopped because its checkpoint could not be written",
        })
    }
}

impl fmt::Display for ErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            ErrorKind::Input => "input",
            ErrorKind::Time => "time",
            ErrorKind::Memory => "memory",
            ErrorKind::Cancelled => "cancelled",
            ErrorKind::Cards => "cards",
            ErrorKind::Disk => "disk",
        })
    }
}

impl std::error::Error for Error {}
