//! `make24 generate`

use std::time::{Duration, Instant};

use crate::cli::args::GenerateArgs;
use crate::cli::exit::{Exit, Failure};
use crate::cli::notation::Notation;
use crate::cli::session::Session;
use crate::cli::text::put;
use crate::files::puzzles_in;
use crate::files::{Cell, Format, Layout};
use crate::{Generated, Generator};

const COLUMNS: [&str; 5] = ["cards", "target", "solvable", "expression", "difficulty"];

pub fn run(args: GenerateArgs) -> Result<Exit, Failure> {
    let session = Session::new(&args.common);
    let targets = args.deck.targets(session.rules)?;
    let mut generator = Generator::new(args.deck.deck, *args.size.start())
        .sizes(args.size)
        .targets(targets)
        .rules(session.rules)
        .seed(args.seed)
        .shard(args.shard.0, args.shard.1)
        .trivial(args.trivial)
        .unsolvable(args.unsolvable);
    if let Some(split) = args.split {
        generator = generator.split(split);
    }
    if let Some(range) = args.difficulty {
        generator = generator.difficulty(range);
    }
    if let Some(range) = args.solutions {
        generator = generator.solutions(range);
    }
    for path in &args.exclude {
        for (hand, target) in
            puzzles_in(path, &args.file.options(), session.rules, |remark| session.remark(remark))
                .map_err(Failure::bad_input)?
        {
            generator = generator.exclude(&hand, target.as_ref());
        }
    }
    session.finish_rows_on_interrupt();
    let puzzles =
        generator.generate(&session.solver, args.count).map_err(|error| session.failure(error))?;

    let rules = generator.stored_rules().map(|rules| ("rules", Cell::text(rules)));
    let columns: Vec<_> =
        COLUMNS.into_iter().chain(rules.as_ref().map(|(name, _)| *name)).collect();
    let layout = Layout::new(session.format, columns.clone(), Vec::new());
    // Text is tab-separated under a header, so that the other commands can read it back.
    let mut out =
        if session.format == Format::Text { columns.join("\t") + "\n" } else { layout.header() };
    let mut written = Instant::now();
    for (generated, done) in puzzles.zip(1..) {
        let cells: Vec<_> = match generated {
            Ok(generated) => {
                cells(generated, session.notation).into_iter().chain(rules.clone()).collect()
            }
            Err(error) => return session.write(&mut out).and(Err(session.failure(error))),
        };
        match session.format {
            Format::Text => {
                put!(
                    &mut out,
                    "{}\n",
                    cells.iter().map(|(_, cell)| cell.as_text()).collect::<Vec<_>>().join("\t")
                )
            }
            _ => layout.write(&cells, &[], &mut out),
        }
        session.write_if_full(&mut out)?;
        if written.elapsed() > Duration::from_millis(100) {
            session.meter.rows(done, Some(done as f64 / args.count as f64));
            session.write(&mut out)?;
            written = Instant::now();
        }
    }
    session.write(&mut out).map(|()| Exit::Yes)
}

fn cells(
    Generated { puzzle, solution, difficulty, .. }: Generated,
    notation: Notation,
) -> [(&'static str, Cell); 5] {
    let [cards, target, solvable, expression, rating] = COLUMNS;
    [
        (cards, Cell::List(puzzle.hand().cards().iter().map(Cell::literal).collect(), " ")),
        (target, Cell::literal(puzzle.target())),
        (solvable, Cell::literal(solution.is_some())),
        (expression, notation.cell(solution.as_ref())),
        (rating, Cell::difficulty(difficulty)),
    ]
}
