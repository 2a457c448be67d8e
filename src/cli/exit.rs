//! Exit codes, and the failures that end the command.

use std::fmt::Display;
use std::io::{self, Write};

use crate::Error;

/// Ascending by precedence: a file ends with the highest code among its rows.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Yes,
    No,
    Limit,
    BadInput,
    Interrupted,
}

impl Exit {
    pub fn code(self) -> u8 {
        match self {
            Exit::Yes => 0,
            Exit::No => 1,
            Exit::BadInput => 2,
            Exit::Limit => 3,
            Exit::Interrupted => 130,
        }
    }

    pub fn of(yes: bool) -> Exit {
        if yes { Exit::Yes } else { Exit::No }
    }

    pub fn of_error(error: &Error) -> Exit {
        match error {
            Error::Limit(crate::Limit::Cancelled) => Exit::Interrupted,
            Error::Limit(_) => Exit::Limit,
            _ => Exit::BadInput,
        }
    }
}

pub struct Failure {
    pub exit: Exit,
    /// `None` ends the command quietly.
    pub message: Option<String>,
}

impl Failure {
    pub fn bad_input(message: impl Display) -> Failure {
        Failure { exit: Exit::BadInput, message: Some(message.to_string()) }
    }

    pub fn of_output(error: io::Error) -> Failure {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Failure { exit: Exit::Yes, message: None },
            _ => Failure::bad_input(format!("cannot write the output: {error}")),
        }
    }

    pub fn report(self) -> Exit {
        if let Some(message) = self.message {
            tell(format_args!("make24: {message}"));
        }
        self.exit
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it survives a closed stream.
pub fn tell(line: impl Display) {
    drop(writeln!(io::stderr(), "{line}"));
}
