//! The command line's grammar.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::{Number, Rules, Steps, Use};

const EXAMPLES: &str = "\
Examples:
  make24 3 3 8 8                        `solve` is the default command
  make24 25 50 75 100 3 6 -t 952 --rules countdown
  make24 values 1 2 3 4 --integers
  make24 --input hands.txt --format json

Exit codes: 0 solved or correct, 1 proved unsolvable or not correct, 2 bad input, 3 limit reached.";

/// An exact engine for the 24 game, Countdown and their relatives
#[derive(Parser)]
#[command(name = "make24", bin_name = "make24", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Make the target from the cards, or prove that it cannot be done
    Solve(SolveArgs),
    /// List every value that the cards can make
    Values(ValuesArgs),
    /// Run the DP beside the naive enumerator: answers, work and time
    Compare(PuzzleArgs),
}

#[derive(Args)]
pub struct SolveArgs {
    #[command(flatten)]
    pub puzzle: PuzzleArgs,
}

#[derive(Args)]
pub struct ValuesArgs {
    #[command(flatten)]
    pub hands: HandArgs,
    /// Only the integers
    #[arg(long)]
    pub integers: bool,
    /// Only the values from A up
    #[arg(long, value_name = "A")]
    pub min: Option<Number>,
    /// Only the values up to B
    #[arg(long, value_name = "B")]
    pub max: Option<Number>,
    /// Print only how many there are
    #[arg(long, conflicts_with = "expressions")]
    pub count: bool,
    /// Print an expression for each value
    #[arg(long)]
    pub expressions: bool,
    #[command(flatten)]
    pub common: CommonArgs,
}

#[derive(Args)]
pub struct PuzzleArgs {
    #[command(flatten)]
    pub hands: HandArgs,
    /// The number to make, unless a row of the input has its own
    #[arg(short, long, default_value = "24")]
    pub target: Number,
    #[command(flatten)]
    pub common: CommonArgs,
}

#[derive(Args)]
pub struct HandArgs {
    /// Numbers such as 7, -3, 3/4, 0.25 or A J Q K
    #[arg(value_name = "CARD")]
    pub cards: Vec<String>,
    /// Read many hands from a text, CSV, TSV or JSON Lines file; `-` is standard input
    #[arg(short, long, value_name = "FILE", conflicts_with = "cards")]
    pub input: Option<PathBuf>,
}

#[derive(Args)]
pub struct CommonArgs {
    /// `classic`: every card, any step. `countdown`: any cards, positive whole steps
    #[arg(long, default_value = "classic", help_heading = "Rules")]
    rules: Rules,
    /// Which cards a solution uses, overriding --rules
    #[arg(long = "use", value_name = "all|any", help_heading = "Rules")]
    uses: Option<Use>,
    /// What each step must make, overriding --rules; whole is from 0 up, natural from 1 up
    #[arg(long, value_name = "any|integer|whole|natural", help_heading = "Rules")]
    steps: Option<Steps>,
    /// How to print the answers; `json` is one object a line
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub format: Format,
    /// Results never depend on this [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..), help_heading = "Limits")]
    pub threads: Option<u16>,
    /// For each hand; `inf` lifts it [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = "Limits")]
    pub time_limit: Option<Duration>,
    /// Such as 500M or 4G [default: half of the memory]
    #[arg(long, value_name = "SIZE", value_parser = bytes, help_heading = "Limits")]
    pub memory_limit: Option<usize>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    #[value(alias = "jsonl")]
    Json,
    Csv,
}

impl CommonArgs {
    pub fn rules(&self) -> Rules {
        let (uses, steps) = (self.rules.uses(), self.rules.steps());
        self.rules.with_use(self.uses.unwrap_or(uses)).with_steps(self.steps.unwrap_or(steps))
    }
}

fn seconds(text: &str) -> Result<Duration, String> {
    match text.trim_end_matches('s').parse::<f64>() {
        Ok(seconds) if seconds > 0.0 => {
            Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        }
        _ => Err("expected a positive number of seconds, such as 0.5 or 600".into()),
    }
}

fn bytes(text: &str) -> Result<usize, String> {
    let lower = text.trim().to_ascii_lowercase();
    let digits = lower.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let unit = lower[digits.len()..].trim_end_matches('b').trim_end_matches('i');
    let power = ["", "k", "m", "g", "t"].iter().position(|&known| known == unit);
    match digits.trim().parse::<f64>().ok().zip(power) {
        Some((size, power)) if size > 0.0 => Ok((size * 1024f64.powi(power as i32)) as usize),
        _ => Err("expected a size such as 500M or 4G".into()),
    }
}

/// Parses the arguments, with `solve` as the default command and negative cards taken as cards.
pub fn parse(arguments: impl IntoIterator<Item = OsString>) -> Result<Command, clap::Error> {
    const TAKE_TEXT: [&str; 4] = ["-i", "--input", "--answer", "--exclude"];
    let mut arguments: Vec<OsString> = arguments.into_iter().collect();
    let mut command = None;
    for place in 1..arguments.len() {
        let is_value = TAKE_TEXT.iter().any(|option| arguments[place - 1] == *option);
        let Some(word) = arguments[place].to_str().filter(|_| !is_value) else { continue };
        if command.is_none() && (Command::has_subcommand(word) || word == "help") {
            command = Some(place);
        } else if let [b'-', b'0'..=b'9' | b'.' | b'A' | b'J' | b'Q' | b'K', ..] = word.as_bytes() {
            // Numbers may start with a true minus sign, which no option does.
            arguments[place] = word.replacen('-', "−", 1).into();
        }
    }
    let asks_about_program =
        |word: &OsString| ["-h", "--help", "-V", "--version"].iter().any(|flag| word == flag);
    match command {
        Some(place) => arguments[1..=place].rotate_right(1),
        None if arguments.get(1).is_some_and(asks_about_program) => {}
        None => arguments.insert(arguments.len().min(1), "solve".into()),
    }
    Cli::try_parse_from(arguments).map(|cli| cli.command)
}
