//! `make24 values`

use super::listing::{self, LONGEST_ROW, Rows};
use crate::cli::args::ValuesArgs;
use crate::cli::batch;
use crate::cli::exit::{Exit, Failure};
use crate::cli::question::Question;
use crate::cli::session::Session;
use crate::files::{Cell, Cells, Format, Target};
use crate::{Error, Expr, Hand, LazyValues, Number, Puzzle, Rules, Selection, Solver};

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
    match batch::single_hand(&session, &args.hands)? {
        Some(hand) => args.list(&session, &hand),
        None => batch::many(&session, &args.hands, &args),
    }
}

impl ValuesArgs {
    fn bounds(&self, rules: Rules) -> [Option<Number>; 2] {
        [&self.min, &self.max].map(|bound| rules.parse_number(bound.as_ref()?).ok())
    }

    pub(super) fn selection(&self) -> Selection {
        let [min, max] = self.bounds(self.common.rules());
        let all = if self.integers { Selection::all().integers() } else { Selection::all() };
        max.into_iter().fold(min.into_iter().fold(all, Selection::min), Selection::max)
    }

    fn shows_expressions(&self) -> bool {
        self.expressions || self.simplest
    }

    fn with_expression(
        &self,
        values: &LazyValues,
        value: Result<Number, Error>,
    ) -> Result<(Number, Option<Expr>), Error> {
        let value = value?;
        let expression = match (self.simplest, self.expressions) {
            (true, _) => values.simplest(&value)?,
            (false, true) => values.expression(&value)?,
            (false, false) => None,
        };
        Ok((value, expression))
    }

    /// One hand: a row for each value.
    fn list(&self, session: &Session, hand: &Hand) -> Result<Exit, Failure> {
        let failure = |error| session.failure(error);
        let values =
            session.solver.values(hand, session.rules, &self.selection()).map_err(failure)?;
        if self.count {
            return listing::count(session, hand, values.count().map_err(failure)?);
        }
        if session.format == Format::Text && !self.shows_expressions() {
            return listing::lines(session, values.iter());
        }
        let mut rows = Rows::new(session, self.shows_expressions());
        values.iter().try_for_each(|value| rows.add(self.with_expression(&values, value)))?;
        rows.write().map(|()| Exit::Yes)
    }
}

/// A file: a row for each hand.
impl Question for ValuesArgs {
    type Answer = (usize, Vec<(Number, Option<Expr>)>);

    fn target(&self) -> Target {
        Target::Unused
    }

    fn ask(&self, solver: &Solver, puzzle: &Puzzle) -> Result<Self::Answer, Error> {
        let values = solver.values(puzzle.hand(), puzzle.rules(), &self.selection())?;
        match values.count()? {
            count if self.count => Ok((count, Vec::new())),
            count if count > LONGEST_ROW => Err(listing::too_long(count)),
            count => {
                let listed = values.iter().map(|value| self.with_expression(&values, value));
                Ok((count, listed.collect::<Result<_, _>>()?))
            }
        }
    }

    fn exit(&self, _: &Self::Answer) -> Exit {
        Exit::Yes
    }

    fn columns(&self) -> Vec<&'static str> {
        let shown = 1 + usize::from(!self.count) + usize::from(self.shows_expressions());
        ["count", "values", "expressions"][..shown].to_vec()
    }

    fn cells(&self, _: &Puzzle, (count, values): &Self::Answer) -> Cells {
        let cells = [
            Cell::literal(count),
            Cell::List(values.iter().map(|(value, _)| Cell::text(value)).collect(), " "),
            Cell::texts(
                values
                    .iter()
                    .filter_map(|(_, expression)| expression.as_ref())
                    .map(|expression| self.common.notation.of(expression)),
            ),
        ];
        self.columns().into_iter().zip(cells).collect()
    }

    fn text(&self, puzzle: &Puzzle, answer: &Self::Answer, out: &mut String) {
        out.extend(self.cells(puzzle, answer).last().map(|(_, cell)| cell.as_text()));
    }
}
