//! `make24 census`

use crate::Task;
use crate::cli::args::{By, CensusArgs};
use crate::cli::exit::{Exit, Failure};
use crate::cli::long;
use crate::cli::session::Session;
use crate::cli::text::put;
use crate::files::{Cell, Cells, Format, Layout};

pub fn run(args: CensusArgs) -> Result<Exit, Failure> {
    let task = |&Session { rules, .. }: &Session| {
        let deck = args.deck.deck.clone();
        let targets = args.deck.targets(rules)?;
        Ok(Task::Census { deck, size: args.size, targets, rules })
    };
    long::with_session(&args.common, &args.long, task, |session| take(session, &args))
}

fn take(
    session: &Session,
    &CensusArgs { ref deck, size, by, .. }: &CensusArgs,
) -> Result<Exit, Failure> {
    let census = session.solver.partial_census(
        &deck.deck,
        size,
        deck.targets(session.rules)?,
        session.rules,
    );
    let census = census.map_err(|error| session.failure(error))?;
    let stop = census.stopped_by().map(|limit| session.failure(limit.into()));
    // Only the row of a hand is finished before all the others are.
    if !matches!(by, Some(By::Hand))
        && let Some(stop) = stop
    {
        return Err(stop);
    }
    session.meter.clear();
    session.name_bounds(session.rules);
    session.finish_rows_on_interrupt();

    let hands = census.hands();
    let puzzles = census.puzzles();
    let solvable = census.solvable();
    let (columns, rows): (_, Box<dyn Iterator<Item = (Cell, u64, u64)>>) = match by {
        None => (
            ["hands", "puzzles", "solvable"],
            Box::new([(Cell::literal(hands), puzzles, solvable)].into_iter()),
        ),
        Some(By::Hand) => {
            let rows =
                census.by_hand().map(|(hand, count)| (Cell::cards(&hand), puzzles / hands, count));
            (["cards", "puzzles", "solvable"], Box::new(rows))
        }
        Some(By::Target) => {
            let rows = census.by_target().map(|(target, count)| (Cell::text(target), hands, count));
            (["target", "puzzles", "solvable"], Box::new(rows))
        }
    };
    let layout = Layout::new(session.format, columns.to_vec(), Vec::new());
    let mut out = layout.header();
    for (key, puzzles, solvable) in rows {
        match (session.format, by) {
            (Format::Text, None) => {
                let share = 100.0 * solvable as f64 / puzzles as f64;
                put!(
                    &mut out,
                    "{hands} hands, {puzzles} puzzles, {solvable} solvable ({share:.1}%)\n"
                );
            }
            (Format::Text, Some(_)) => {
                put!(&mut out, "{}: {solvable} of {puzzles}\n", key.as_text())
            }
            _ => {
                let cells: Cells = columns
                    .into_iter()
                    .zip([key, Cell::literal(puzzles), Cell::literal(solvable)])
                    .collect();
                layout.write(&cells, &[], &mut out);
            }
        }
        session.write_if_full(&mut out)?;
    }
    session.write(&mut out).and(stop.map_or(Ok(Exit::Yes), Err))
}
