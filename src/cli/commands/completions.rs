//! `make24 completions`

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;

use crate::cli::args::Cli;
use crate::cli::exit::{Exit, Failure};

pub fn run(shell: Shell) -> Result<Exit, Failure> {
    // `generate` panics if a write fails, as it would on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "make24", &mut script);
    io::stdout().write_all(&script).map(|()| Exit::Yes).map_err(Failure::of_output)
}
