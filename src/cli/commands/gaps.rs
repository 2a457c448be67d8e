//! `make24 gaps`

use std::ops::RangeInclusive;

use super::listing::{self, LONGEST_ROW, Rows};
use crate::cli::args::GapsArgs;
use crate::cli::exit::{Exit, Failure};
use crate::cli::quantities::integers;
use crate::cli::question::Question;
use crate::cli::session::Session;
use crate::cli::{batch, long};
use crate::files::{Cell, Cells, Target};
use crate::{Error, Gaps, Hand, Number, Puzzle, Rules, Selection, Solver, Task};

pub fn run(args: GapsArgs) -> Result<Exit, Failure> {
    let rules = args.common.rules();
    let max = args.max.clone().unwrap_or(i64::MAX.to_string());
    let range = integers(&format!("{}..{max}", args.min), rules).map_err(Failure::bad_input)?;
    let limit = args.limit.or(args.max.is_none().then_some(1));
    let is_kept = args.long.checkpoint.is_some();
    let query = Query { range: range.clone(), limit, counts: args.count, is_kept };
    let task = |session: &Session| {
        let hand = batch::single_hand(session, &args.hands)?.ok_or_else(long::needs_one_hand)?;
        Ok(Task::Gaps { hand, rules, range, limit })
    };
    long::with_session(&args.common, &args.long, task, |session| {
        match batch::single_hand(session, &args.hands)? {
            Some(hand) => query.print(session, &hand),
            None => batch::many(session, &args.hands, &query),
        }
    })
}

struct Query {
    range: RangeInclusive<i64>,
    limit: Option<usize>,
    counts: bool,
    /// Whether there is a checkpoint.
    is_kept: bool,
}

impl Query {
    fn print(&self, session: &Session, hand: &Hand) -> Result<Exit, Failure> {
        let solver = &session.solver;
        let rules = session.rules;
        let failure = |error| session.failure(error);
        session.name_bounds(rules);
        if self.counts_the_others() {
            return listing::count(
                session,
                hand,
                self.count(solver, hand, rules).map_err(failure)?,
            );
        }
        let mut gaps = self.gaps(solver, hand, rules).map_err(failure)?;
        let mut rows = Rows::new(session, vec!["value"]);
        let mut count = 0u128;
        let printed = match self.counts {
            true => add_up(&mut gaps, &mut count).map_err(failure),
            false => gaps.try_for_each(|gap| {
                rows.add(gap.map(|gap| Number::from(gap).into()))?;
                count += 1;
                // The next one may take minutes.
                rows.write()
            }),
        };
        match printed {
            Ok(()) if self.counts => listing::count(session, hand, count),
            Ok(()) => rows.write().map(|()| Exit::Yes),
            Err(stop) => Err(self.with_what_is_settled(stop, &gaps, count)),
        }
    }

    fn with_what_is_settled(&self, stop: Failure, gaps: &Gaps, count: u128) -> Failure {
        let first = *self.range.start();
        let settled = match gaps.unsettled() {
            _ if !matches!(stop.exit, Exit::Limit | Exit::Interrupted) => return stop,
            Some(next) if next == first => "no integer is settled yet".into(),
            next => {
                let last = next.map_or(*self.range.end(), |next| next - 1);
                let noun = if count == 1 { "gap" } else { "gaps" };
                format!("the integers from {first} to {last} are settled, with {count} {noun}")
            }
        };
        Failure { message: stop.message.map(|message| format!("{message}; {settled}")), ..stop }
    }

    fn gaps(&self, solver: &Solver, hand: &Hand, rules: Rules) -> Result<Gaps, Error> {
        Ok(solver.gaps(hand, rules, self.range.clone())?.at_most(self.limit.unwrap_or(usize::MAX)))
    }

    /// Counting the integers that can be made is quicker, but keeps no checkpoint.
    fn counts_the_others(&self) -> bool {
        self.counts && self.limit.is_none() && !self.is_kept
    }

    fn count(&self, solver: &Solver, hand: &Hand, rules: Rules) -> Result<u128, Error> {
        if !self.counts_the_others() {
            let mut count = 0;
            return add_up(&mut self.gaps(solver, hand, rules)?, &mut count).map(|()| count);
        }
        let (min, max) = self.range.clone().into_inner();
        let made =
            solver.values(hand, rules, &Selection::all().integers().min(min).max(max))?.count()?;
        Ok(u128::from(max.abs_diff(min)) + 1 - made as u128)
    }
}

fn add_up(gaps: &mut Gaps, count: &mut u128) -> Result<(), Error> {
    while let Some(stretch) = gaps.next_stretch().transpose()? {
        *count += u128::from(stretch.end().abs_diff(*stretch.start())) + 1;
    }
    Ok(())
}

/// A file: a row for each hand.
impl Question for Query {
    type Answer = (u128, Vec<i64>);

    fn target(&self) -> Target {
        Target::Unused
    }

    fn ask(&self, solver: &Solver, puzzle: &Puzzle) -> Result<Self::Answer, Error> {
        let hand = puzzle.hand();
        let rules = puzzle.rules();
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

    fn is_a_proof(&self, _: &Self::Answer) -> bool {
        true
    }

    fn columns(&self) -> Vec<&'static str> {
        ["count", "values"][..2 - usize::from(self.counts)].to_vec()
    }

    fn cells(&self, _: &Puzzle, (count, gaps): &Self::Answer) -> Cells {
        let cells = [Cell::literal(count), Cell::List(gaps.iter().map(Cell::text).collect(), " ")];
        self.columns().into_iter().zip(cells).collect()
    }

    fn text(&self, puzzle: &Puzzle, answer: &Self::Answer, out: &mut String) {
        out.extend(self.cells(puzzle, answer).last().map(|(_, cell)| cell.as_text()));
    }
}
