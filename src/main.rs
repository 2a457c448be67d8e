//! The `make24` command.

fn main() -> std::process::ExitCode {
    make24::cli::run(std::env::args_os()).into()
}
