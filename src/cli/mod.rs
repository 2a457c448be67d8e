//! The `make24` command. It lives in the library so that the Python package can ship it too, but
//! it is no part of the library's interface.

mod args;
mod batch;
mod commands;
mod digits;
mod exit;
#[cfg(test)]
mod fuzz;
mod input;
mod meter;
mod output;
mod quantities;
mod remarks;
mod session;

use std::ffi::OsString;
use std::path::Path;

use args::{Command, FileArgs};
use exit::{Exit, Failure};

use crate::{Hand, Number, Rules};

/// Runs the command, and returns its exit code.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let command = match args::parse(arguments) {
        Ok(command) => command,
        Err(message) => {
            drop(message.print());
            return if message.use_stderr() { Exit::BadInput } else { Exit::Yes }.code();
        }
    };
    let outcome = match command {
        Command::Solve(args) => commands::solve::run(args),
        Command::Values(args) => commands::values::run(args),
        Command::Gaps(args) => commands::gaps::run(args),
        Command::Compare(args) => commands::compare::run(args),
        Command::Check(args) => commands::check::run(args),
        Command::Hint(args) => commands::hint::run(args),
        Command::Rate(args) => commands::rate::run(args),
        Command::Census(args) => commands::census::run(args),
        Command::Generate(args) => commands::generate::run(args),
        Command::Completions { shell } => commands::completions::run(shell),
    };
    outcome.unwrap_or_else(Failure::report).code()
}

/// The hands and targets of a file as `generate --exclude` reads them, or the cause of a failure.
#[allow(dead_code, reason = "the Python package calls it, and the program does not")]
pub fn puzzles_in(
    path: &Path,
    cards_field: Option<String>,
    target_field: Option<String>,
    rules: Rules,
) -> Result<Vec<(Hand, Option<Number>)>, String> {
    let args =
        FileArgs { cards_field: Vec::from_iter(cards_field), target_field, ..FileArgs::default() };
    input::puzzles_in(path, &args, rules, drop)
        .map_err(|failure| failure.message.unwrap_or_default())
}
