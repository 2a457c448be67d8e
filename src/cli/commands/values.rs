//! `make24 values`

use crate::cli::args::{Format, ValuesArgs};
use crate::cli::batch::{self, Question};
use crate::cli::exit::{Exit, Failure, bad_row};
use crate::cli::input::Row;
use crate::cli::output::{Cell, Cells, Layout, put};
use crate::cli::session::Session;
use crate::{Error, Hand, Number, Puzzle, Rules, Solver, Values};

pub fn run(args: ValuesArgs) -> Result<Exit, Failure> {
    let session = Session::new(&args.common);
    if let [Some(min), Some(max)] = args.bounds(session.rules)
        && min > max
    {
        return Err(Failure::bad_input(format!(
            "the range is empty: --min {min} is above --max {max}"
        )));
    }
    if args.subsets {
        return super::subsets::run(&session, &args);
    }
    match batch::single_hand(&args.hands, session.rules)? {
        Some(hand) => args.list(&session, &hand),
        None => batch::many(&session, &args.hands, &args),
    }
}

impl ValuesArgs {
    /// A file's row is built in memory, so it lists no more values than this.
    const LONGEST_ROW: usize = 30_000;

    fn bounds(&self, rules: Rules) -> [Option<Number>; 2] {
        [&self.min, &self.max].map(|bound| rules.parse_number(bound.as_ref()?).ok())
    }

    fn chosen<'v>(&'v self, values: &'v Values) -> impl Iterator<Item = Number> + 'v {
        let [min, max] = self.bounds(self.common.rules());
        let all = if self.integers { values.integers() } else { values.iter() };
        all.skip_while(move |value| min.as_ref().is_some_and(|min| value < min))
            .take_while(move |value| max.as_ref().is_none_or(|max| value <= max))
    }

    pub(super) fn how_many(&self, values: &Values) -> usize {
        let filters = self.integers || self.min.is_some() || self.max.is_some();
        if filters { self.chosen(values).count() } else { values.len() }
    }

    /// One hand: a row for each value.
    fn list(&self, session: &Session, hand: &Hand) -> Result<Exit, Failure> {
        let values = session
            .solver
            .reachable(hand, session.rules)
            .map_err(|error| session.failure(error))?;
        session.meter.clear();
        let columns = match (self.count, self.expressions) {
            (true, _) => vec!["cards", "count"],
            (_, true) => vec!["value", "expression"],
            _ => vec!["value"],
        };
        let layout = Layout::new(session.format, columns, Vec::new());
        let mut out = layout.header();
        if self.count {
            let count = self.how_many(&values);
            match session.format {
                Format::Text => put!(&mut out, "{count}\n"),
                _ => layout.write(
                    &[("cards", Cell::cards(hand)), ("count", Cell::plain(count))],
                    &[],
                    &mut out,
                ),
            }
            return session.write(&mut out).map(|()| Exit::Yes);
        }
        session.finish_rows_on_interrupt();
        for value in self.chosen(&values) {
            let expression = self.expressions.then(|| values.expression(&value)).flatten();
            match (session.format, expression) {
                (Format::Text, None) => put!(&mut out, "{value}\n"),
                (Format::Text, Some(expression)) => put!(&mut out, "{value} = {expression}\n"),
                (_, expression) => {
                    let mut cells = vec![("value", Cell::text(value))];
                    cells.extend(
                        expression.map(|expression| ("expression", Cell::text(expression))),
                    );
                    layout.write(&cells, &[], &mut out);
                }
            }
            session.write_if_full(&mut out)?;
        }
        session.write(&mut out).map(|()| Exit::Yes)
    }
}

/// A file: a row for each hand.
impl Question for ValuesArgs {
    type Answer = (usize, Values);

    fn target(&self) -> Option<&str> {
        None
    }

    fn ask(&self, solver: &Solver, puzzle: &Puzzle, _: &Row) -> Result<Self::Answer, Error> {
        let values = solver.reachable(puzzle.hand(), puzzle.rules())?;
        match self.how_many(&values) {
            count if count > ValuesArgs::LONGEST_ROW && !self.count => Err(bad_row!(
                "{count} values are too many for one row; use --count, narrow the range, or give the hand on the command line"
            )),
            count => Ok((count, values)),
        }
    }

    fn exit(&self, _: &Self::Answer) -> Exit {
        Exit::Yes
    }

    fn columns(&self) -> Vec<&'static str> {
        let shown = 1 + usize::from(!self.count) + usize::from(self.expressions);
        ["count", "values", "expressions"][..shown].to_vec()
    }

    fn cells(&self, _: &Puzzle, (count, values): &Self::Answer) -> Cells {
        let mut cells = vec![("count", Cell::plain(count))];
        if !self.count {
            cells.push(("values", Cell::List(self.chosen(values).map(Cell::text).collect(), " ")));
        }
        if self.expressions {
            cells.push((
                "expressions",
                Cell::texts(self.chosen(values).filter_map(|value| values.expression(value))),
            ));
        }
        cells
    }

    fn text(&self, puzzle: &Puzzle, answer: &Self::Answer, out: &mut String) {
        out.extend(self.cells(puzzle, answer).last().map(|(_, cell)| cell.as_text()));
    }
}
