//! `make24 gaps`

use std::ops::RangeInclusive;

use super::listing::{self, LONGEST_ROW, Rows};
use crate::cli::args::{GapsArgs, Target};
use crate::cli::batch;
use crate::cli::exit::{Exit, Failure};
use crate::cli::input::Row;
use crate::cli::output::{Cell, Cells};
use crate::cli::quantities::integers;
use crate::cli::question::Question;
use crate::cli::session::Session;
use crate::{Error, Hand, Puzzle, Rules, Selection, Solver};

pub fn run(args: GapsArgs) -> Result<Exit, Failure> {
    let (session, rules) = (Session::new(&args.common), args.common.rules());
    let max = args.max.clone().unwrap_or(i64::MAX.to_string());
    let range = integers(&format!("{}..{max}", args.min), rules).map_err(Failure::bad_input)?;
    let limit = args.limit.or(args.max.is_none().then_some(1));
    let query = Query { range, limit, counts: args.count };
    let Some(hand) = batch::single_hand(&session, &args.hands)? else {
        return batch::many(&session, &args.hands, &query);
    };
    let failure = |error| session.failure(error);
    if query.counts {
        return listing::count(
            &session,
            &hand,
            query.count(&session.solver, &hand, rules).map_err(failure)?,
        );
    }
    let gaps = query.gaps(&session.solver, &hand, rules).map_err(failure)?;
    let mut rows = Rows::new(&session, false);
    for gap in gaps {
        rows.add(gap.map(|gap| (gap.into(), None)))?;
        // The next one may take minutes.
        rows.write()?;
    }
    rows.write().map(|()| Exit::Yes)
}

struct Query {
    range: RangeInclusive<i64>,
    limit: Option<usize>,
    counts: bool,
}

impl Query {
    fn gaps(
        &self,
        solver: &Solver,
        hand: &Hand,
        rules: Rules,
    ) -> Result<impl Iterator<Item = Result<i64, Error>>, Error> {
        Ok(solver.gaps(hand, rules, self.range.clone())?.take(self.limit.unwrap_or(usize::MAX)))
    }

    fn count(&self, solver: &Solver, hand: &Hand, rules: Rules) -> Result<u128, Error> {
        if self.limit.is_some() {
            return self.gaps(solver, hand, rules)?.map(|gap| gap.map(|_| 1)).sum();
        }
        let (min, max) = self.range.clone().into_inner();
        let made =
            solver.values(hand, rules, &Selection::all().integers().min(min).max(max))?.count()?;
        Ok(u128::from(max.abs_diff(min)) + 1 - made as u128)
    }
}

/// A file: a row for each hand.
impl Question for Query {
    type Answer = (u128, Vec<i64>);

    fn target(&self) -> Target {
        Target::Unused
    }

    fn ask(&self, solver: &Solver, puzzle: &Puzzle, _: &Row) -> Result<Self::Answer, Error> {
        let (hand, rules) = (puzzle.hand(), puzzle.rules());
        if self.counts {
            return Ok((self.count(solver, hand, rules)?, Vec::new()));
        }
        let gaps: Vec<i64> =
            self.gaps(solver, hand, rules)?.take(LONGEST_ROW + 1).collect::<Result<_, _>>()?;
        match gaps.len() {
            count @ ..=LONGEST_ROW => Ok((count as u128, gaps)),
            _ => Err(listing::too_long(format_args!("over {LONGEST_ROW}"))),
        }
    }

    fn exit(&self, _: &Self::Answer) -> Exit {
        Exit::Yes
    }

    fn columns(&self) -> Vec<&'static str> {
        ["count", "values"][..2 - usize::from(self.counts)].to_vec()
    }

    fn cells(&self, _: &Puzzle, (count, gaps): &Self::Answer) -> Cells {
        let cells = [Cell::plain(count), Cell::List(gaps.iter().map(Cell::text).collect(), " ")];
        self.columns().into_iter().zip(cells).collect()
    }

    fn text(&self, puzzle: &Puzzle, answer: &Self::Answer, out: &mut String) {
        out.extend(self.cells(puzzle, answer).last().map(|(_, cell)| cell.as_text()));
    }
}
