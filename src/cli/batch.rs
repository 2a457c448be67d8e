//! Puts one question to the hand on the command line, or to every hand of a file.

use std::io::IsTerminal;
use std::path::Path;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use super::args::{Format, HandArgs, Target};
use super::exit::{Exit, Failure, tell};
use super::input::{Header, Input, Raw, Row, doubts};
use super::output::{Cell, Cells, Layout, Others, put};
use super::remarks::Remark;
use super::session::Session;
use crate::{Error, Hand, Limit, Puzzle, Solver};

/// What a command asks about each hand, and how it shows the answer.
pub trait Question: Sync {
    type Answer;

    fn target(&self) -> Target<'_>;
    fn ask(&self, solver: &Solver, puzzle: &Puzzle, row: &Row) -> Result<Self::Answer, Error>;
    fn exit(&self, answer: &Self::Answer) -> Exit;
    /// The names of the cells, which follow `cards` and `target`.
    fn columns(&self) -> Vec<&'static str>;
    fn cells(&self, puzzle: &Puzzle, answer: &Self::Answer) -> Cells;
    /// The answer for people, without a final line break.
    fn text(&self, puzzle: &Puzzle, answer: &Self::Answer, out: &mut String);

    /// The answer for people on one line, as a file's rows need it.
    fn line(&self, puzzle: &Puzzle, answer: &Self::Answer, out: &mut String) {
        let start = out.len();
        self.text(puzzle, answer, out);
        if out[start..].contains('\n') {
            let joined = out.split_off(start).replace('\n', "; ");
            out.push_str(&joined);
        }
    }

    /// The cells of a row that got no answer, where they should not be null.
    fn unanswered(&self) -> Cells {
        Cells::new()
    }

    /// What to add to the message of an error.
    fn advice(&self, _solver: &Solver, _puzzle: &Puzzle, _error: &Error) -> Option<String> {
        None
    }

    /// Whether text output repeats a field of the input.
    fn repeats_field(&self, _name: &str) -> bool {
        true
    }

    /// Refuses a row whose other fields suggest that it is misread, or remarks on it.
    fn doubt(&self, _row: &Row, _others: &Others) -> Result<Option<Remark>, Error> {
        Ok(None)
    }

    /// Refuses a file that cannot have what the question needs.
    fn accepts(&self, _input: &Input) -> Result<(), Failure> {
        Ok(())
    }
}

/// The hand on the command line, or `None` if hands come from a file or standard input.
pub fn single_hand(session: &Session, args: &HandArgs) -> Result<Option<Hand>, Failure> {
    if args.cards.is_empty() && (args.input.is_some() || !std::io::stdin().is_terminal()) {
        return Ok(None);
    }
    if args.cards.is_empty() {
        return Err(Failure::bad_input(
            "no cards were given; try `make24 3 3 8 8` or `make24 --help`",
        ));
    }
    let hand = session.rules.parse_hand(&args.cards.join(" ")).map_err(Failure::bad_input)?;
    session.remark(doubts::about_hand(&hand));
    Ok(Some(hand))
}

pub fn run(session: &Session, args: &HandArgs, question: &impl Question) -> Result<Exit, Failure> {
    match single_hand(session, args)? {
        Some(hand) => one(session, Row::of(hand, session.rules), question),
        None => many(session, args, question),
    }
}

fn one<Q: Question>(session: &Session, row: Row, question: &Q) -> Result<Exit, Failure> {
    let printer = Printer::new(session, question, None);
    let puzzle = printer.puzzle(&row).map_err(Failure::bad_input)?;
    let answer = question.ask(&session.solver, &puzzle, &row);
    session.meter.clear();
    let mut out = printer.layout.header();
    match answer {
        Ok(answer) => {
            printer.answer(&puzzle, &answer, &Others::new(), &mut out);
            session.write(&mut out).map(|()| question.exit(&answer))
        }
        Err(error @ Error::Limit(_)) => {
            printer.error(None, Some(&puzzle), &error, &Others::new(), &mut out);
            session.write(&mut out)?;
            let message = Some(printer.explain(Some(&puzzle), &error));
            Err(Failure { exit: Exit::of_error(&error), message })
        }
        Err(error) => Err(session.failure(error)),
    }
}

pub fn many<Q: Question>(
    session: &Session,
    args: &HandArgs,
    question: &Q,
) -> Result<Exit, Failure> {
    /// Batches grow while they are quick, so that threads stay busy and slow rows appear promptly.
    const QUICK: Duration = Duration::from_millis(100);
    const LARGEST_BATCH: usize = 4096;
    session.finish_rows_on_interrupt();
    let mut input = Input::open(args.input.as_deref().unwrap_or(Path::new("-")), &args.file)?;
    session.remark(input.remark());
    let smallest = session.solver.max_threads();
    let (mut rows, mut size) = (input.batch(smallest)?, smallest);
    let Some((_, first)) = rows.first() else {
        return Err(Failure::bad_input(format!(
            "no cards were given: {} has no hands",
            input.name()
        )));
    };
    question.accepts(&input)?;
    let printer = Printer::new(session, question, Some(input.other_columns(first)));
    let (mut out, mut tally) = (printer.layout.header(), Tally::default());

    while !rows.is_empty() {
        session.meter.rows(tally.rows, input.fraction_read());
        let (started, header) = (Instant::now(), input.header());
        let answers =
            session.solver.each(&rows, |solver, (_, raw)| printer.row(solver, raw, header));
        for ((line, raw), answer) in rows.iter().zip(answers) {
            match answer {
                Ok(text) => out.push_str(&text),
                Err(Error::Limit(Limit::Cancelled)) => break,
                Err(error) => {
                    let (row, others) = raw.parse(header, session.rules);
                    let puzzle = row.and_then(|row| printer.puzzle(&row)).ok();
                    printer.error(Some(*line), puzzle.as_ref(), &error, &others, &mut out);
                    tally.note(*line, &error, || printer.explain(puzzle.as_ref(), &error));
                }
            }
            tally.rows += 1;
        }
        session.write(&mut out)?;
        size = if started.elapsed() < QUICK {
            LARGEST_BATCH.min(2 * size)
        } else {
            smallest.max(size / 4)
        };
        rows = input.batch(size)?;
    }
    session.meter.clear();
    Ok(tally.report())
}

/// The rows of a file that got no answer.
#[derive(Default)]
struct Tally {
    rows: u64,
    /// How many rows were bad and how many hit a limit, each with the first one's message.
    faults: [(u64, String); 2],
}

impl Tally {
    fn note(&mut self, line: u64, error: &Error, message: impl FnOnce() -> String) {
        let (count, first) = &mut self.faults[usize::from(matches!(error, Error::Limit(_)))];
        if *count == 0 {
            *first = format!("line {line}: {}", message());
        }
        *count += 1;
    }

    fn report(&self) -> Exit {
        let kinds = [("bad", Exit::BadInput), ("unknown", Exit::Limit)];
        let mut worst = Exit::Yes;
        for ((count, first), (kind, exit)) in
            self.faults.iter().zip(kinds).filter(|((n, _), _)| *n > 0)
        {
            tell(format_args!(
                "make24: {count} of {} rows {kind}; the first is {first}",
                self.rows
            ));
            worst = worst.max(exit);
        }
        worst
    }
}

struct Printer<'p, Q> {
    session: &'p Session,
    question: &'p Q,
    layout: Layout,
    is_file: bool,
    /// Whether the first row to be answered had a target of its own.
    has_target: OnceLock<bool>,
}

impl<'p, Q: Question> Printer<'p, Q> {
    fn new(session: &'p Session, question: &'p Q, other_columns: Option<Vec<String>>) -> Self {
        let mut columns = vec!["cards"];
        columns.extend((question.target() != Target::Unused).then_some("target"));
        columns.extend(question.columns());
        for column in ["status", "message", "line"] {
            if !columns.contains(&column) && (column != "line" || other_columns.is_some()) {
                columns.push(column);
            }
        }
        let is_file = other_columns.is_some();
        let layout = Layout::new(session.format, columns, other_columns.unwrap_or_default());
        Printer { session, question, layout, is_file, has_target: OnceLock::new() }
    }

    fn puzzle(&self, row: &Row) -> Result<Puzzle, Error> {
        let target = match (&row.target, self.question.target()) {
            (Some(own), _) => own.clone(),
            (None, Target::Given(text)) => row.rules.parse_number(text)?,
            (None, Target::Default | Target::Unused) => Target::DEFAULT.into(),
        };
        Ok(Puzzle::new(&row.hand, target)?.with_rules(row.rules))
    }

    fn row(&self, solver: &Solver, raw: &Raw, header: &Header) -> Result<String, Error> {
        let (row, others) = raw.parse(header, self.session.rules);
        let row = row?;
        self.session.remark(row.remark(self.session.rules));
        self.session.remark(self.question.doubt(&row, &others)?);
        if self.question.target() == Target::Default {
            if row.target.is_none() {
                self.session.remark(doubts::about_target(&others)?);
            }
            let has_target = *self.has_target.get_or_init(|| row.target.is_some());
            self.session
                .remark((has_target != row.target.is_some()).then_some(Remark::MissingTargets));
        }
        let puzzle = self.puzzle(&row)?;
        let mut out = String::with_capacity(64);
        self.answer(&puzzle, &self.question.ask(solver, &puzzle, &row)?, &others, &mut out);
        Ok(out)
    }

    fn answer(&self, puzzle: &Puzzle, answer: &Q::Answer, others: &Others, out: &mut String) {
        if self.session.format != Format::Text {
            let mut cells = self.first_cells(Some(puzzle));
            cells.extend(self.question.cells(puzzle, answer));
            self.layout.write(&cells, others, out);
        } else if self.is_file {
            put!(out, "{}: ", puzzle.hand());
            self.question.line(puzzle, answer, out);
            self.end_line(others, out);
        } else {
            self.question.text(puzzle, answer, out);
            out.push('\n');
        }
    }

    fn error(
        &self,
        line: Option<u64>,
        puzzle: Option<&Puzzle>,
        error: &Error,
        others: &Others,
        out: &mut String,
    ) {
        let status = if matches!(error, Error::Limit(_)) { "unknown" } else { "error" };
        let message = self.explain(puzzle, error);
        if self.session.format == Format::Text {
            match (line, puzzle) {
                (Some(line), Some(puzzle)) => {
                    put!(out, "{}: {status}: line {line}: {message}", puzzle.hand())
                }
                (Some(line), None) => put!(out, "{status}: line {line}: {message}"),
                (None, _) => out.push_str(status),
            }
            return self.end_line(others, out);
        }
        let mut cells = self.first_cells(puzzle);
        cells.push(("status", Cell::text(status)));
        let own = self
            .question
            .columns()
            .into_iter()
            .filter(|name| !["status", "message"].contains(name));
        let unanswered = self.question.unanswered();
        let cell = |name| {
            unanswered.iter().find(|(own, _)| *own == name).cloned().unwrap_or((name, Cell::Null))
        };
        cells.extend(own.map(cell));
        cells.push(("message", Cell::Text(message)));
        cells.extend(line.map(|line| ("line", Cell::plain(line))));
        self.layout.write(&cells, others, out);
    }

    fn explain(&self, puzzle: Option<&Puzzle>, error: &Error) -> String {
        let advice = |puzzle| self.question.advice(&self.session.solver, puzzle, error);
        self.session.explain(error) + &puzzle.and_then(advice).unwrap_or_default()
    }

    fn first_cells(&self, puzzle: Option<&Puzzle>) -> Cells {
        let mut cells =
            vec![("cards", puzzle.map_or(Cell::Null, |puzzle| Cell::cards(puzzle.hand())))];
        if self.question.target() != Target::Unused {
            cells.push(("target", Cell::text_or_null(puzzle.map(Puzzle::target))));
        }
        cells
    }

    /// Ends a row of text with the input's other fields, each after a tab and on the one line.
    fn end_line(&self, others: &Others, out: &mut String) {
        for (name, cell) in others.iter().filter(|(name, _)| self.question.repeats_field(name)) {
            out.push('\t');
            let field = [name, "=", &cell.as_text()].concat();
            out.extend(field.chars().map(|c| if c.is_control() { ' ' } else { c }));
        }
        out.push('\n');
    }
}
