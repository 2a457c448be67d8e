//! `make24 values`

use super::listing::{self, Entry, LONGEST_ROW, Rows};
use crate::cli::args::ValuesArgs;
use crate::cli::batch;
use crate::cli::exit::{Exit, Failure};
use crate::cli::question::Question;
use crate::cli::session::Session;
use crate::files::{Cell, Cells, Format, Target};
use crate::{Error, Hand, LazyValues, Number, Puzzle, Rules, Selection, Solver, Ways};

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

    /// The value with its expression, if those are shown. `values` are those of its hand.
    fn explained(&self, entry: Entry, values: Option<&LazyValues>) -> Result<Entry, Error> {
        let expression = match values {
            Some(values) if self.simplest => values.simplest(&entry.value)?,
            Some(values) if self.expressions => values.expression(&entry.value)?,
            _ => None,
        };
        Ok(Entry { expression, ..entry })
    }

    /// Finds the values of a hand, or starts to.
    fn find(&self, solver: &Solver, hand: &Hand, rules: Rules) -> Result<Listing, Error> {
        let selection = self.selection();
        let ways = self.ways.then(|| solver.ways(hand, rules, &selection)).transpose()?;
        let needs_values = !self.ways || self.shows_expressions();
        let values = needs_values.then(|| solver.values(hand, rules, &selection)).transpose()?;
        Ok(Listing { ways, values })
    }

    fn entries(&self, listing: &Listing) -> impl Iterator<Item = Result<Entry, Error>> {
        listing.entries().map(|entry| self.explained(entry?, listing.values.as_ref()))
    }

    /// One hand: a row for each value.
    fn list(&self, session: &Session, hand: &Hand) -> Result<Exit, Failure> {
        let failure = |error| session.failure(error);
        let listing = self.find(&session.solver, hand, session.rules).map_err(failure)?;
        session.name_bounds(session.rules);
        if self.count {
            return listing::count(session, hand, listing.count().map_err(failure)?);
        }
        let mut columns = vec!["value"];
        columns.extend(self.shows_expressions().then_some("expression"));
        columns.extend(self.ways.then_some("ways"));
        if let (Some(values), Format::Text, 1) = (&listing.values, session.format, columns.len()) {
            return listing::lines(session, values.iter());
        }
        let mut rows = Rows::new(session, columns);
        self.entries(&listing).try_for_each(|entry| rows.add(entry))?;
        rows.write().map(|()| Exit::Yes)
    }
}

/// The values of one hand: counted with their ways, lazy, or both.
struct Listing {
    ways: Option<Ways>,
    values: Option<LazyValues>,
}

impl Listing {
    fn count(&self) -> Result<usize, Error> {
        match &self.ways {
            Some(ways) => Ok(ways.len()),
            None => self.values.as_ref().map_or(Ok(0), LazyValues::count),
        }
    }

    fn entries(&self) -> Box<dyn Iterator<Item = Result<Entry, Error>> + '_> {
        let counted = |(value, ways): (&Number, &Number)| {
            Ok(Entry { ways: Some(ways.clone()), ..value.clone().into() })
        };
        match &self.ways {
            Some(ways) => Box::new(ways.iter().map(counted)),
            None => Box::new(self.values.iter().flatten().map(|value| value.map(Entry::from))),
        }
    }
}

/// A file: a row for each hand.
impl Question for ValuesArgs {
    type Answer = (usize, Vec<Entry>);

    fn target(&self) -> Target {
        Target::Unused
    }

    fn ask(&self, solver: &Solver, puzzle: &Puzzle) -> Result<Self::Answer, Error> {
        let listing = self.find(solver, puzzle.hand(), puzzle.rules())?;
        match listing.count()? {
            count if self.count => Ok((count, Vec::new())),
            count if count > LONGEST_ROW => Err(listing::too_long(count)),
            count => Ok((count, self.entries(&listing).collect::<Result<_, _>>()?)),
        }
    }

    fn exit(&self, _: &Self::Answer) -> Exit {
        Exit::Yes
    }

    fn is_a_proof(&self, _: &Self::Answer) -> bool {
        true
    }

    fn columns(&self) -> Vec<&'static str> {
        let mut columns = vec!["count"];
        columns.extend((!self.count).then_some("values"));
        columns.extend(self.shows_expressions().then_some("expressions"));
        columns.extend(self.ways.then_some("ways"));
        columns
    }

    fn cells(&self, _: &Puzzle, (count, entries): &Self::Answer) -> Cells {
        let values = entries.iter().map(|entry| Cell::text(&entry.value));
        let ways = entries.iter().flat_map(|entry| &entry.ways).map(Cell::literal);
        let expressions = entries.iter().flat_map(|entry| &entry.expression);
        let expressions = expressions.map(|expression| self.common.notation.of(expression));
        let mut cells = vec![
            ("count", Cell::literal(count)),
            ("values", Cell::List(values.collect(), " ")),
            ("expressions", Cell::texts(expressions)),
            ("ways", Cell::List(ways.collect(), " ")),
        ];
        let columns = self.columns();
        cells.retain(|(name, _)| columns.contains(name));
        cells
    }

    fn text(&self, puzzle: &Puzzle, answer: &Self::Answer, out: &mut String) {
        if self.ways {
            for (place, entry) in answer.1.iter().enumerate() {
                out.extend((place > 0).then_some("; "));
                entry.put(self.common.notation, out);
            }
        } else {
            out.extend(self.cells(puzzle, answer).last().map(|(_, cell)| cell.as_text()));
        }
    }
}
