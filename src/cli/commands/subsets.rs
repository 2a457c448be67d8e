//! `make24 values --subsets`

use crate::cli::args::ValuesArgs;
use crate::cli::batch;
use crate::cli::exit::{Exit, Failure};
use crate::cli::question::Question;
use crate::cli::session::Session;
use crate::cli::text::put;
use crate::files::{Cell, Cells, Format, Layout, Target};
use crate::{Error, Hand, Puzzle, Rules, Selection, Solver, Values};

pub fn run(session: &Session, args: &ValuesArgs) -> Result<Exit, Failure> {
    let Some(hand) = batch::single_hand(session, &args.hands)? else {
        return batch::many(session, &args.hands, &Subsets(args));
    };
    let sizes = Subsets(args).sizes(&session.solver, &hand, session.rules);
    let sizes = sizes.map_err(|error| session.failure(error))?;
    session.meter.clear();
    session.name_bounds(session.rules);
    let layout = Layout::new(session.format, vec!["cards", "count"], Vec::new());
    let mut out = layout.header();
    for (subset, count) in sizes {
        match session.format {
            Format::Text => put!(&mut out, "{subset}: {count}\n"),
            _ => layout.write(
                &[("cards", Cell::cards(&subset)), ("count", Cell::literal(count))],
                &[],
                &mut out,
            ),
        }
    }
    session.write(&mut out).map(|()| Exit::Yes)
}

struct Subsets<'s>(&'s ValuesArgs);

/// Each subset, with the number of values in its table.
type Sizes = Vec<(Hand, usize)>;

impl Subsets<'_> {
    fn sizes(&self, solver: &Solver, hand: &Hand, rules: Rules) -> Result<Sizes, Error> {
        let values = solver.reachable(hand, rules)?;
        let selection = self.0.selection();
        let count = |table: &Values| match selection == Selection::all() {
            true => table.len(),
            false => table.iter().filter(|value| selection.contains(value)).count(),
        };
        values.tables().map(|table| table.map(|table| (table.hand(), count(&table)))).collect()
    }
}

impl Question for Subsets<'_> {
    type Answer = Sizes;

    fn target(&self) -> Target {
        Target::Unused
    }

    fn ask(&self, solver: &Solver, puzzle: &Puzzle) -> Result<Sizes, Error> {
        self.sizes(solver, puzzle.hand(), puzzle.rules())
    }

    fn exit(&self, _: &Sizes) -> Exit {
        Exit::Yes
    }

    fn is_a_proof(&self, _: &Self::Answer) -> bool {
        true
    }

    fn columns(&self) -> Vec<&'static str> {
        vec!["subsets", "counts"]
    }

    fn cells(&self, _: &Puzzle, sizes: &Sizes) -> Cells {
        let (subsets, counts) =
            sizes.iter().map(|(subset, count)| (Cell::cards(subset), Cell::literal(count))).unzip();
        vec![("subsets", Cell::List(subsets, "; ")), ("counts", Cell::List(counts, "; "))]
    }

    fn text(&self, _: &Puzzle, sizes: &Sizes, out: &mut String) {
        let lines: Vec<String> =
            sizes.iter().map(|(subset, count)| format!("{subset}: {count}")).collect();
        out.push_str(&lines.join("\n"));
    }
}
