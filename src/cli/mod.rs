//! The `make24` command. It lives in the library so that the Python package can ship it too, but
//! it is no part of the library's interface.

mod args;
mod batch;
mod batches;
mod commands;
mod digits;
mod exit;
mod long;
mod meter;
mod notation;
mod printer;
mod quantities;
mod question;
mod session;
mod text;

use std::ffi::OsString;

use args::Command;
use exit::{Exit, Failure};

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
        Command::Fewest(args) => commands::fewest::run(args),
        Command::Compare(args) => commands::compare::run(args),
        Command::Check(args) => commands::check::run(args),
        Command::Score(args) => commands::score::run(args),
        Command::Hint(args) => commands::hint::run(args),
        Command::Rate(args) => commands::rate::run(args),
        Command::Census(args) => commands::census::run(args),
        Command::Generate(args) => commands::generate::run(args),
        Command::Completions { shell } => commands::completions::run(shell),
    };
    outcome.unwrap_or_else(Failure::report).code()
}
