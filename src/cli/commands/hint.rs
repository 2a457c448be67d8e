//! `make24 hint`

use hashbrown::HashSet;

use crate::cli::args::HintArgs;
use crate::cli::batch;
use crate::cli::exit::{Exit, Failure};
use crate::cli::question::Question;
use crate::cli::session::Session;
use crate::cli::text::put;
use crate::files::{Cell, Cells, Format, Target};
use crate::{Error, Game, Hints, Move, Puzzle, Rules, Solver, Step, Surd, Verdict};

pub fn run(args: HintArgs) -> Result<Exit, Failure> {
    let session = Session::new(&args.puzzle.common);
    if !args.are_moves(session.rules) {
        args.steps(session.rules)
            .map_err(|cause| Failure::bad_input(format!("--after: {cause}")))?;
    }
    batch::run(&session, &args.puzzle.hands, &args)
}

impl HintArgs {
    fn lines(&self) -> impl Iterator<Item = &str> {
        self.taken.iter().flat_map(|text| {
            let mut lines: Vec<&str> = text.trim().split('\n').map(str::trim).collect();
            if matches!(lines[..], [.., step, last] if is_summary(last, step)) {
                lines.pop();
            }
            lines
        })
    }

    fn steps(&self, rules: Rules) -> Result<Vec<Step>, Error> {
        self.lines().map(|line| rules.parse_step(line)).collect()
    }

    /// Whether the steps are the moves of one game, and not to be read in every possible way.
    fn are_moves(&self, rules: Rules) -> bool {
        rules.has_glyphs()
            || self.lines().any(|line| line.contains("(places") || line.contains("join"))
    }
}

/// `--explain` ends with the verdict, or with the whole expression for its last step's result.
fn is_summary(line: &str, last_step: &str) -> bool {
    let repeats = |(_, result): (&str, &str)| last_step.contains(&format!(" = {result} (left: "));
    line.split_once(':').is_some_and(|(start, _)| start.parse::<Verdict>().is_ok())
        || line.split_once(" = ").is_some_and(repeats)
}

/// What `hint` prints.
pub struct Advice {
    hints: Hints,
    left: Vec<Surd>,
    is_won: bool,
    taken: Vec<String>,
    /// The next steps or moves, each as `--after` reads it.
    lines: Vec<String>,
}

impl Question for HintArgs {
    type Answer = Advice;

    fn target(&self) -> Target {
        self.puzzle.target()
    }

    fn ask(&self, solver: &Solver, puzzle: &Puzzle) -> Result<Advice, Error> {
        let mut game = Game::new(puzzle.clone());
        let played = self.lines().zip(1..).try_for_each(|(line, number)| {
            game.play_text(line)
                .map(drop)
                .map_err(|cause| Error::Input(format!("step {number}: {cause}")))
        });
        if self.are_moves(puzzle.rules()) {
            let hints = played.and_then(|()| game.hints(solver))?;
            return Ok(Advice {
                left: game.numbers().to_vec(),
                is_won: game.is_won(),
                taken: texts(game.played()),
                lines: distinct(&hints.moves),
                hints,
            });
        }
        let taken = self.steps(puzzle.rules())?;
        let hints = solver.hints(puzzle, &taken)?;
        // Places are of use only if the same steps, played as one game, lead to the same table.
        let is_same_table = played.is_ok() && game.numbers() == hints.left.cards();
        let moves = if is_same_table { &hints.moves[..] } else { &[] };
        let lines = hints.next.iter().map(|step| with_places(step, moves)).collect();
        let left = hints.left.cards().iter().cloned().map(Surd::from).collect();
        Ok(Advice { left, is_won: hints.next.is_empty(), taken: texts(&taken), lines, hints })
    }

    fn exit(&self, advice: &Advice) -> Exit {
        Exit::of(advice.hints.solvable)
    }

    /// In CSV, a further column would move those that follow it.
    fn columns(&self) -> Vec<&'static str> {
        let moves = (self.puzzle.common.format != Format::Csv).then_some("moves");
        ["left", "solvable", "next", "fatal_step"].into_iter().chain(moves).collect()
    }

    fn cells(&self, _: &Puzzle, Advice { hints, left, .. }: &Advice) -> Cells {
        vec![
            ("left", Cell::cards(left)),
            ("solvable", Cell::literal(hints.solvable)),
            ("next", Cell::texts(&hints.next)),
            ("fatal_step", hints.fatal_step.map_or(Cell::Null, Cell::literal)),
            ("moves", Cell::texts(distinct(&hints.moves))),
        ]
    }

    fn text(
        &self,
        _: &Puzzle,
        Advice { hints, is_won, taken, lines, .. }: &Advice,
        out: &mut String,
    ) {
        match (hints.solvable, hints.fatal_step) {
            (true, _) if *is_won => out.push_str("solved"),
            (true, _) if lines.is_empty() => {
                out.push_str("solvable, by one of too many decimals to list")
            }
            (true, _) => out.push_str(&lines.join("\n")),
            (false, Some(step)) => put!(out, "no solution since step {step}: {}", taken[step - 1]),
            (false, None) => out.push_str("no solution"),
        }
    }
}

fn texts(items: &[impl ToString]) -> Vec<String> {
    items.iter().map(ToString::to_string).collect()
}

/// Equal cards give moves that read the same.
fn distinct(moves: &[Move]) -> Vec<String> {
    let mut said = HashSet::new();
    texts(moves).into_iter().filter(|text| said.insert(text.clone())).collect()
}

/// A step, with the places of a good move for it where they matter.
fn with_places(step: &Step, moves: &[Move]) -> String {
    let good = moves.iter().find(|good| good.step().as_ref() == Some(step));
    good.map_or_else(|| step.to_string(), Move::to_string)
}
