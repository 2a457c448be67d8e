//! The `make24` command.

// The library holds a copy of this module for the Python package. Compiling it here too, outside
// the library, keeps it to the public API.
mod cli;

use make24::*;

fn main() -> std::process::ExitCode {
    cli::run(std::env::args_os()).into()
}
