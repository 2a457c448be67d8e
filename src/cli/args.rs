//! The command line's grammar.

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use clap::{ArgGroup, Args, Parser, Subcommand, ValueEnum};
use clap_complete::Shell;

use super::exit::Failure;
use super::notation::Notation;
use super::quantities::{
    bytes, counts, difficulties, integers, integers_as_text, number_as_text, seconds, shard, share,
    sizes,
};
use crate::files::evaluation::Style;
use crate::files::{FileOptions, Format, Target};
use crate::{Approach, Deck, Distinct, Error, Rules, Split};

const EXAMPLES: &str = "\
Examples:
  make24 3 3 8 8                        `solve` is the default command
  make24 25 50 75 100 3 6 -t 952 --rules countdown --explain
  make24 1 2 3 4 5 6 7 8 9 -t 100 --in-order --join --ops '+-' --all
  make24 values 1 2 3 4 --integers
  make24 gaps 1 2 3 4 5 6 7 8 --use any --limit 5
  make24 values 4 4 4 4 --rules four-fours --integers --min 0 --max 100 --simplest
  make24 fewest 7 -t 2017 --rules tchisla
  make24 --input hands.txt --format json
  make24 check 3 3 8 8 --answer '8/(3-8/3)'
  make24 score --input replies.jsonl --by size --pass-at 1,8
  make24 generate --deck 1..100 --size 4 -t 10..99 --count 1000 --split test --format json

Exit codes: 0 solved or correct, 1 proved unsolvable or not correct, 2 bad input, 3 limit reached.";

/// An exact engine for the 24 game, Countdown and their relatives
#[derive(Parser)]
#[command(name = "make24", bin_name = "make24", version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Make the target from the cards, or prove that it cannot be done
    Solve(SolveArgs),
    /// List every value that the cards can make
    Values(ValuesArgs),
    /// List the integers that the cards cannot make, each of them proved
    Gaps(GapsArgs),
    /// Make a target from as few cards as will do, each used any number of times, and prove it
    Fewest(FewestArgs),
    /// Run enumeration, the plain DP and the tuned search: answers, work and time
    Compare(CompareArgs),
    /// Grade an answer, or a file of them
    Check(CheckArgs),
    /// Grade a file of replies, and print accuracy, pass@k and the kinds of error
    Score(ScoreArgs),
    /// Say which next steps keep a puzzle solvable, or which step was fatal
    Hint(HintArgs),
    /// Say how hard people find a puzzle
    Rate(PuzzleArgs),
    /// Count the solvable puzzles of a deck
    Census(CensusArgs),
    /// Make distinct puzzles, each with a solution or a proof of none
    Generate(GenerateArgs),
    /// Print a script that makes a shell complete commands and options
    Completions { shell: Shell },
}

#[derive(Args)]
#[command(group = ArgGroup::new("listing").args(["all", "count"]))]
pub struct SolveArgs {
    /// List the distinct solutions, simplest first
    #[arg(long)]
    pub all: bool,
    /// Count the distinct solutions
    #[arg(long)]
    pub count: bool,
    /// What counts as different: `ideas` as people count, or the stricter `formulas`
    #[arg(long, value_name = "ideas|formulas", default_value = "ideas", requires = "listing")]
    pub distinct: Distinct,
    /// List at most so many solutions
    #[arg(long, value_name = "N", requires = "all", conflicts_with = "count")]
    pub limit: Option<usize>,
    /// If the target cannot be made, show the closest value that can
    #[arg(long, conflicts_with = "listing")]
    pub nearest: bool,
    /// Show a step to a line, with the cards that are left
    #[arg(long, conflicts_with = "count")]
    pub explain: bool,
    #[command(flatten)]
    pub puzzle: PuzzleArgs,
    #[command(flatten)]
    pub long: LongArgs,
}

#[derive(Args)]
pub struct LongArgs {
    /// Keep the finished parts of the search in a folder, and go on from there; lifts the default time limit
    #[arg(long, value_name = "DIR", help_heading = "Long searches")]
    pub checkpoint: Option<PathBuf>,
    /// Do only share I of N, where N/N is another name for 0/N; the same command without --shard then gives the answer
    #[arg(long, value_name = "I/N", value_parser = shard, requires = "checkpoint", help_heading = "Long searches")]
    pub shard: Option<(u64, u64)>,
    /// Print the likely time and memory, and search nothing
    #[arg(long, help_heading = "Long searches")]
    pub estimate: bool,
}

#[derive(Args)]
pub struct CompareArgs {
    /// Compare them on all the reachable values, and not on one target
    #[arg(long, conflicts_with = "target")]
    pub values: bool,
    /// Run only some of enumerator, plain and tuned, with commas
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    pub methods: Vec<Approach>,
    /// A row for the first 2 cards, the first 3, and so on
    #[arg(long, conflicts_with = "input")]
    pub growth: bool,
    #[command(flatten)]
    pub puzzle: PuzzleArgs,
}

#[derive(Args)]
pub struct CheckArgs {
    /// An expression, a series of steps, or a whole reply; rows of a file may have their own
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub answer: Option<String>,
    #[command(flatten)]
    pub style: StyleArgs,
    /// Label each step, and say which solution a correct answer counts as
    #[arg(long)]
    pub explain: bool,
    #[command(flatten)]
    pub puzzle: PuzzleArgs,
}

#[derive(Args)]
pub struct StyleArgs {
    /// Allow a minus sign that negates
    #[arg(long)]
    allow_negation: bool,
    /// Only the last answer tag counts, with one expression or "no solution" in it
    #[arg(long)]
    strict: bool,
    /// The prompt opened the thinking, so a reply that never closes it has no answer [default: as the file shows]
    #[arg(long, value_name = "true|false", num_args = 0..=1, require_equals = true, default_missing_value = "true", hide_possible_values = true)]
    starts_thinking: Option<bool>,
}

impl StyleArgs {
    pub fn get(&self) -> Style {
        let StyleArgs { allow_negation, strict, starts_thinking } = *self;
        Style { allow_negation, strict, starts_thinking }
    }
}

#[derive(Args)]
pub struct ScoreArgs {
    /// The replies, in a CSV, TSV or JSON file; `-` is standard input
    #[arg(short, long, value_name = "FILE")]
    pub input: Option<PathBuf>,
    /// Print a row for each value of a field, or of size, solvable or difficulty; repeat it for each
    #[arg(long, value_name = "FIELD")]
    pub by: Vec<String>,
    /// The numbers of tries for pass@k [default: 1, and the fewest replies that a puzzle has]
    #[arg(long, value_name = "K,K", value_delimiter = ',', value_parser = clap::value_parser!(u64).range(1..))]
    pub pass_at: Vec<u64>,
    /// Count the distinct solutions that were found, which takes a search for each correct reply
    #[arg(long)]
    pub solutions: bool,
    #[command(flatten)]
    pub style: StyleArgs,
    #[command(flatten)]
    pub target: TargetArgs,
    #[command(flatten)]
    pub file: FileArgs,
    #[command(flatten)]
    pub common: CommonArgs,
}

#[derive(Args)]
pub struct HintArgs {
    /// A step that was taken, such as "8 / 3", "join 1 and 2" or lines that --explain prints; repeat it for each
    #[arg(long = "after", value_name = "STEP", allow_hyphen_values = true)]
    pub taken: Vec<String>,
    #[command(flatten)]
    pub puzzle: PuzzleArgs,
}

#[derive(Args)]
pub struct DeckArgs {
    /// A range such as 1..13 (with repeats), `cards`, `countdown`, `krypto`, or a list such as 1..9,10,10 (just these cards). After any of them, `up to 50` leaves out the larger cards
    #[arg(long, default_value = "1..13")]
    pub deck: Deck,
    /// An integer, or an inclusive range such as 100..999
    #[arg(short, long, alias = "targets", value_name = "TARGETS", default_value = "24", value_parser = integers_as_text)]
    target: String,
}

impl DeckArgs {
    pub fn targets(&self, rules: Rules) -> Result<RangeInclusive<i64>, Failure> {
        integers(&self.target, rules).map_err(Failure::bad_input)
    }
}

#[derive(Args)]
pub struct CensusArgs {
    #[command(flatten)]
    pub deck: DeckArgs,
    /// The cards in a hand
    #[arg(long, value_name = "N", default_value_t = 4)]
    pub size: usize,
    /// Print a row for each hand or each target
    #[arg(long, value_enum)]
    pub by: Option<By>,
    #[command(flatten)]
    pub common: CommonArgs,
    #[command(flatten)]
    pub long: LongArgs,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum By {
    Hand,
    Target,
}

#[derive(Args)]
pub struct GenerateArgs {
    #[command(flatten)]
    pub deck: DeckArgs,
    /// The cards in a hand, or a range such as 3..4 for each size in turn
    #[arg(long, value_name = "N", default_value = "4", value_parser = sizes)]
    pub size: RangeInclusive<usize>,
    /// How many puzzles to print
    #[arg(long, value_name = "K")]
    pub count: u64,
    /// The same seed gives the same puzzles
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub seed: u64,
    /// Take part I of N parts that never overlap, from 0/N; N/N is another name for 0/N
    #[arg(long, value_name = "I/N", default_value = "0/1", value_parser = shard)]
    pub shard: (u64, u64),
    /// Only the puzzles of one split; `test` has a tenth of all, and shares none with `train` under any options
    #[arg(long, value_name = "train|test")]
    pub split: Option<Split>,
    /// Also the puzzles that need no step, as a card is the target or the cards spell it
    #[arg(long)]
    pub trivial: bool,
    /// The share of puzzles without a solution, such as 0.2 or 20%
    #[arg(long, value_name = "SHARE", default_value = "0", value_parser = share)]
    pub unsolvable: f64,
    /// Only difficulties in a range, such as 5..8 or 10..
    #[arg(long, value_name = "RANGE", value_parser = difficulties)]
    pub difficulty: Option<RangeInclusive<f64>>,
    /// Only puzzles with so many distinct solutions, such as 1..1 or 5..
    #[arg(long, value_name = "RANGE", value_parser = counts)]
    pub solutions: Option<RangeInclusive<usize>>,
    /// Leave out the puzzles of a file; repeat it for each
    #[arg(long, value_name = "FILE")]
    pub exclude: Vec<PathBuf>,
    #[command(flatten)]
    pub file: FileArgs,
    #[command(flatten)]
    pub common: CommonArgs,
}

#[derive(Args)]
pub struct ValuesArgs {
    #[command(flatten)]
    pub hands: HandArgs,
    /// Only the integers
    #[arg(long)]
    pub integers: bool,
    /// Only the values from A up
    #[arg(long, value_name = "A", value_parser = number_as_text)]
    pub min: Option<String>,
    /// Only the values up to B
    #[arg(long, value_name = "B", value_parser = number_as_text)]
    pub max: Option<String>,
    /// Print only how many there are
    #[arg(long, conflicts_with_all = ["expressions", "simplest"])]
    pub count: bool,
    /// Print an expression for each value
    #[arg(long)]
    pub expressions: bool,
    /// Print the simplest expression for each value: the first that `solve --all` lists
    #[arg(long)]
    pub simplest: bool,
    /// Print the size of each subset's table, smallest subsets first
    #[arg(long, conflicts_with_all = ["expressions", "simplest"])]
    pub subsets: bool,
    /// Print how many expressions make each value
    #[arg(long, conflicts_with_all = ["count", "subsets"])]
    pub ways: bool,
    #[command(flatten)]
    pub common: CommonArgs,
}

#[derive(Args)]
pub struct GapsArgs {
    #[command(flatten)]
    pub hands: HandArgs,
    /// From this integer up
    #[arg(long, value_name = "A", default_value = "1", value_parser = number_as_text)]
    pub min: String,
    /// Up to this integer; with neither this nor --limit, only the first gap is printed
    #[arg(long, value_name = "B", value_parser = number_as_text)]
    pub max: Option<String>,
    /// At most so many gaps
    #[arg(long, value_name = "K")]
    pub limit: Option<usize>,
    /// Print only how many there are up to --max
    #[arg(long, requires = "max")]
    pub count: bool,
    #[command(flatten)]
    pub common: CommonArgs,
    #[command(flatten)]
    pub long: LongArgs,
}

#[derive(Args)]
pub struct FewestArgs {
    /// Numbers such as 7, -3, 3/4, 0.25 or A J Q K
    #[arg(value_name = "CARD", required = true)]
    pub cards: Vec<String>,
    /// A number, or an inclusive range of integers such as 1..2000
    #[arg(short, long, alias = "targets", value_name = "TARGETS", default_value = "24")]
    pub target: String,
    /// Leave out the expressions
    #[arg(long)]
    pub count: bool,
    #[command(flatten)]
    pub common: CommonArgs,
}

#[derive(Args)]
pub struct PuzzleArgs {
    #[command(flatten)]
    pub hands: HandArgs,
    #[command(flatten)]
    target: TargetArgs,
    #[command(flatten)]
    pub common: CommonArgs,
}

impl PuzzleArgs {
    pub fn target(&self) -> Target {
        self.target.get()
    }
}

#[derive(Args)]
pub struct TargetArgs {
    /// The number to make, unless a row of the input has its own [default: 24]
    #[arg(short, long, value_parser = number_as_text)]
    target: Option<String>,
}

impl TargetArgs {
    pub fn get(&self) -> Target {
        self.target.clone().map_or(Target::Default, Target::Given)
    }
}

#[derive(Args)]
pub struct HandArgs {
    /// Numbers such as 7, -3, 3/4, 0.25 or A J Q K
    #[arg(value_name = "CARD")]
    pub cards: Vec<String>,
    /// Read many hands from a text, CSV, TSV or JSON file; `-` is standard input
    #[arg(short, long, value_name = "FILE", conflicts_with = "cards")]
    pub input: Option<PathBuf>,
    #[command(flatten)]
    pub file: FileArgs,
}

#[derive(Args, Clone, Default)]
pub struct FileArgs {
    /// The file's format [default: told from its content]
    #[arg(long, value_enum, value_name = "FORMAT", ignore_case = true, help_heading = "Files")]
    pub input_format: Option<Format>,
    /// The field with the hand, or a list such as a,b,c,d with a card each. A dot reaches into an object
    #[arg(long, value_name = "NAME", value_delimiter = ',', help_heading = "Files")]
    pub cards_field: Vec<String>,
    /// The field with the target, such as goal or metadata.target
    #[arg(long, value_name = "NAME", help_heading = "Files")]
    pub target_field: Option<String>,
    /// The field that `check` grades: a text or chat messages
    #[arg(long, value_name = "NAME", help_heading = "Files")]
    pub answer_field: Option<String>,
    /// The field with the rules [default: one named rules, in the row or beside its cards]
    #[arg(long, value_name = "NAME", help_heading = "Files")]
    pub rules_field: Option<String>,
    /// The field of a JSON document that holds the list of rows, such as results
    #[arg(long, value_name = "NAME", help_heading = "Files")]
    pub rows_field: Option<String>,
    /// The last number of the cards is the target
    #[arg(long, conflicts_with = "target_field", help_heading = "Files")]
    pub target_last: bool,
}

impl FileArgs {
    pub fn options(&self) -> FileOptions {
        FileOptions {
            input_format: self.input_format,
            cards_field: self.cards_field.clone(),
            target_field: self.target_field.clone(),
            answer_field: self.answer_field.clone(),
            rules_field: self.rules_field.clone(),
            rows_field: self.rows_field.clone(),
            target_last: self.target_last,
        }
    }
}

#[derive(Args)]
pub struct CommonArgs {
    /// `classic`: every card, any step. `countdown`: any cards, positive whole steps. `tchisla`: also ^, joins, roots, factorials and negation. `four-fours`: also decimals. `year-game`: also !! and 0 ^ 0, but no repeating decimals
    #[arg(long, default_value = "classic", help_heading = "Rules")]
    rules: Rules,
    /// Which cards a solution uses, overriding --rules
    #[arg(long = "use", value_name = "all|any", value_parser = rule("use"), help_heading = "Rules")]
    uses: Option<RuleOption>,
    /// What each step must make, overriding --rules; whole is from 0 up, natural from 1 up
    #[arg(long, value_name = "any|integer|whole|natural", value_parser = rule("steps"), help_heading = "Rules")]
    steps: Option<RuleOption>,
    /// The operators that may be used, among + - * / ^ [default: +-*/]
    #[arg(long, allow_hyphen_values = true, value_parser = rule("ops"), help_heading = "Rules")]
    ops: Option<RuleOption>,
    /// No step's result is above N in absolute value
    #[arg(long, value_name = "N", value_parser = rule("max-step"), help_heading = "Rules")]
    max_step: Option<RuleOption>,
    /// The cards appear from left to right in the order given
    #[arg(long, help_heading = "Rules")]
    in_order: bool,
    /// Cards may be written side by side, so that 1 and 2 make 12
    #[arg(long, help_heading = "Rules")]
    join: bool,
    /// Steps that use no card, with commas between them
    #[arg(long, value_name = "sqrt,factorial,double-factorial,negate|none", value_parser = rule("unary"), help_heading = "Rules")]
    unary: Option<RuleOption>,
    /// A card may have a point in front, as in .4, and may repeat, as in .(4) for 4/9
    #[arg(long, value_name = "point|repeating|none", value_parser = rule("decimals"), help_heading = "Rules")]
    decimals: Option<RuleOption>,
    /// The most digits of a power, a factorial or the number under a root, up to 1000; log2(N) roots [default: 100, and 1000 in tchisla]
    #[arg(long, value_name = "N", value_parser = rule("max-digits"), help_heading = "Rules")]
    max_digits: Option<RuleOption>,
    /// 0 ^ 0 is 1
    #[arg(long, help_heading = "Rules")]
    zero_power: bool,
    /// What J, Q and K count: 10 each, or by `rank` 11, 12 and 13 [default: rank]
    #[arg(long, value_name = "10|rank", value_parser = rule("faces"), help_heading = "Rules")]
    faces: Option<RuleOption>,
    /// How to print the answers; `json` is one object a line
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub format: Format,
    /// How to write expressions
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub notation: Notation,
    /// Results never depend on this [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..), help_heading = "Limits")]
    pub threads: Option<u16>,
    /// For each hand; for all the targets of `fewest` together; for a whole `census`, which has none by default. `inf` lifts it [default: 60]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = "Limits")]
    pub time_limit: Option<Duration>,
    /// Such as 500M or 4G [default: half of the memory, which shards with fewer --threads than cores share]
    #[arg(long, value_name = "SIZE", value_parser = bytes, help_heading = "Limits")]
    pub memory_limit: Option<usize>,
    /// Print a line of progress now and then, also where standard error is no terminal
    #[arg(long, help_heading = "Long searches")]
    pub progress: bool,
}

/// The name and the value of an option, which [`Rules::with_option`] is known to take.
type RuleOption = (&'static str, String);

fn rule(name: &'static str) -> impl Fn(&str) -> Result<RuleOption, Error> + Clone {
    move |value| Rules::CLASSIC.with_option(name, value).map(|_| (name, value.into()))
}

impl CommonArgs {
    pub fn rules(&self) -> Rules {
        let options = [
            &self.uses,
            &self.steps,
            &self.ops,
            &self.max_step,
            &self.faces,
            &self.unary,
            &self.decimals,
            &self.max_digits,
        ]
        .into_iter()
        .flatten();
        let rules = self
            .rules
            .with_in_order(self.in_order || self.rules.is_in_order())
            .with_zero_power(self.zero_power || self.rules.has_zero_power())
            .with_join(self.join || self.rules.joins());
        options.fold(rules, |rules, (name, value)| rules.with_option(name, value).unwrap_or(rules))
    }
}

/// Parses the arguments, with `solve` as the default command and negative cards taken as cards.
pub fn parse(arguments: impl IntoIterator<Item = OsString>) -> Result<Command, clap::Error> {
    const TAKE_TEXT: [&str; 11] = [
        "--checkpoint",
        "-i",
        "--input",
        "--answer",
        "--by",
        "--exclude",
        "--cards-field",
        "--target-field",
        "--answer-field",
        "--rules-field",
        "--rows-field",
    ];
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
