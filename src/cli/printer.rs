//! Turns one row of input into its row of output: an answer, or an error.

use std::borrow::Cow;

use super::batches::FirstRow;
use super::question::{FileRow, Question};
use super::session::Session;
use crate::cli::text::put;
use crate::files::{Cell, Cells, Format, Header, Layout, Others, PuzzleReader, Raw, Target};
use crate::{Error, Puzzle, Rules, Solver};

const RULES: &str = "rules";

pub struct Printer<'p, Q> {
    session: &'p Session,
    question: &'p Q,
    pub layout: Layout,
    is_file: bool,
    pub puzzles: PuzzleReader,
    shows_target: bool,
}

impl<'p, Q: Question> Printer<'p, Q> {
    pub fn new(session: &'p Session, question: &'p Q, first_row: Option<FirstRow>) -> Self {
        let mut columns = vec!["cards"];
        let shows_target = question.target() != Target::Unused;
        columns.extend(shows_target.then_some("target"));
        columns.extend(question.columns());
        for column in ["status", "message", "line"] {
            if !columns.contains(&column) && (column != "line" || first_row.is_some()) {
                columns.push(column);
            }
        }
        let is_file = first_row.is_some();
        let FirstRow { mut other_columns, has_rules } = first_row.unwrap_or_default();
        let stores_rules = shows_target && (has_rules || session.rules != Rules::CLASSIC);
        if stores_rules && !other_columns.iter().any(|name| name.eq_ignore_ascii_case(RULES)) {
            other_columns.insert(0, RULES.into());
        }
        let layout = Layout::new(session.format, columns, other_columns);
        let puzzles = PuzzleReader::new(question.target(), session.rules);
        Printer { session, question, layout, is_file, puzzles, shows_target }
    }

    pub fn row(
        &self,
        solver: &Solver,
        line: u64,
        raw: &Raw,
        header: &Header,
    ) -> Result<String, Error> {
        let (row, others) = raw.parse(header, self.session.rules);
        let file_row = FileRow { line, row: &row?, others: &others };
        let remark = |remark| self.session.remark(remark);
        let (puzzle, answer) = self.question.ask_row(solver, &self.puzzles, file_row, &remark)?;
        let mut out = String::with_capacity(64);
        self.answer(&puzzle, &answer, &others, &mut out);
        Ok(out)
    }

    pub fn answer(&self, puzzle: &Puzzle, answer: &Q::Answer, others: &Others, out: &mut String) {
        if self.question.is_a_proof(answer) {
            self.session.name_bounds(puzzle.rules());
        }
        if self.session.format != Format::Text {
            let mut cells = self.first_cells(Some(puzzle));
            cells.extend(self.question.cells(puzzle, answer));
            self.layout.write(&cells, &self.with_rules(Some(puzzle), others), out);
        } else if self.is_file {
            put!(out, "{}: ", puzzle.hand());
            self.question.line(puzzle, answer, out);
            self.end_line(others, out);
        } else {
            self.question.text(puzzle, answer, out);
            out.push('\n');
        }
    }

    pub fn error(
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
        let answer_columns = self
            .question
            .columns()
            .into_iter()
            .filter(|name| !["status", "message"].contains(name));
        let unanswered = self.question.unanswered(status);
        let cell = |name| {
            unanswered
                .iter()
                .find(|(column, _)| *column == name)
                .cloned()
                .unwrap_or((name, Cell::Null))
        };
        cells.extend(answer_columns.map(cell));
        cells.push(("message", Cell::Text(message)));
        cells.extend(line.map(|line| ("line", Cell::literal(line))));
        self.layout.write(&cells, &self.with_rules(puzzle, others), out);
    }

    /// The input's other fields, with the puzzle's rules unless those are the classic ones. Without
    /// them, a solution in the output would be graded under other rules than it was found under.
    fn with_rules<'o>(&self, puzzle: Option<&Puzzle>, others: &'o Others) -> Cow<'o, Others> {
        let rules = puzzle.map(Puzzle::rules).filter(|&rules| rules != Rules::CLASSIC);
        let Some(rules) = rules.filter(|_| self.shows_target) else { return Cow::Borrowed(others) };
        let mut others = others.clone();
        let stored = Cell::text(rules);
        match others.iter_mut().find(|(name, _)| name.eq_ignore_ascii_case(RULES)) {
            None => others.insert(0, (RULES.into(), stored)),
            Some((_, cell)) if cell.as_text().trim().is_empty() => *cell = stored,
            // The row's own rules, or prose that must not be lost.
            Some(_) => {}
        }
        Cow::Owned(others)
    }

    pub fn explain(&self, puzzle: Option<&Puzzle>, error: &Error) -> String {
        let advice = |puzzle| self.question.advice(&self.session.solver, puzzle, error);
        self.session.explain(error) + &puzzle.and_then(advice).unwrap_or_default()
    }

    fn first_cells(&self, puzzle: Option<&Puzzle>) -> Cells {
        let mut cells =
            vec![("cards", puzzle.map_or(Cell::Null, |puzzle| Cell::cards(puzzle.hand())))];
        if self.shows_target {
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
