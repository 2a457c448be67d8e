//! The `make24` command. It lives in the library, so that the Python package can ship it too.

// The linter checks a second copy from outside the library, which keeps it to the public API.
#[cfg(clippy)]
#[allow(dead_code)]
mod cli;
#[cfg(clippy)]
use make24::*;

fn main() -> std::process::ExitCode {
    make24::cli::run(std::env::args_os()).into()
}
