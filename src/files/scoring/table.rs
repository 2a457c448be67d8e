//! The table of a score, as text, JSON or CSV.

use crate::files::cell::json_object;
use crate::files::layout::write_csv;
use crate::files::{Cell, Format};
use crate::{Score, Verdict};

pub struct ScoreTable {
    pub(super) by: Vec<String>,
    pub(super) ks: Vec<u64>,
    pub(super) shows_solutions: bool,
    /// The last is that of all the replies.
    pub(super) rows: Vec<Figures>,
}

pub(super) struct Figures {
    /// The value of each field to group by, or none for all the replies.
    group: Vec<Cell>,
    puzzles: u64,
    replies: u64,
    accuracy: Option<f64>,
    interval: Option<(f64, f64)>,
    pass_at: Vec<Option<f64>>,
    solutions: Option<usize>,
    verdicts: Vec<(Verdict, u64)>,
}

impl Figures {
    pub fn of(group: Vec<Cell>, score: &Score, ks: &[u64], solutions: Option<usize>) -> Figures {
        Figures {
            group,
            puzzles: score.puzzles(),
            replies: score.replies(),
            accuracy: score.accuracy(),
            interval: score.interval(),
            pass_at: ks.iter().map(|&k| score.pass_at(k)).collect(),
            solutions,
            verdicts: score.verdicts().collect(),
        }
    }

    fn count(&self, verdict: Verdict) -> u64 {
        self.verdicts.iter().find(|counted| counted.0 == verdict).map_or(0, |counted| counted.1)
    }
}

impl ScoreTable {
    pub fn written(&self, format: Format) -> String {
        let mut out = String::new();
        match format {
            Format::Json => self.rows.iter().for_each(|row| out += &(self.json(row) + "\n")),
            Format::Csv => {
                let lines = self.lines("", |share| exact(share).as_text().into());
                lines.iter().for_each(|line| write_csv(line.iter().map(Into::into), &mut out));
            }
            Format::Text => {
                let percent = |share: f64| format!("{:.1}%", 100.0 * share);
                out = aligned(
                    &self.lines("-", |share| share.map_or("-".into(), percent)),
                    self.by.len(),
                );
            }
        }
        out
    }

    fn json(&self, row: &Figures) -> String {
        let ks = self.ks.iter().map(u64::to_string);
        let verdicts =
            row.verdicts.iter().map(|(name, count)| (name.to_string(), Cell::literal(count)));
        let ends = |(low, high)| Cell::List(vec![exact(Some(low)), exact(Some(high))], " ");
        let mut fields = vec![
            ("group", Cell::object(self.by.iter().cloned().zip(row.group.iter().cloned()))),
            ("puzzles", Cell::literal(row.puzzles)),
            ("replies", Cell::literal(row.replies)),
            ("accuracy", exact(row.accuracy)),
            ("interval", row.interval.map_or(Cell::Null, ends)),
            ("pass_at", Cell::object(ks.zip(row.pass_at.iter().copied().map(exact)))),
            ("verdicts", Cell::object(verdicts)),
        ];
        if self.shows_solutions {
            fields.push(("solutions", row.solutions.map_or(Cell::Null, Cell::literal)));
        }
        json_object(fields.iter().map(|(name, cell)| ((*name).into(), cell)))
    }

    /// The header and the rows as flat cells, with a column for each verdict that occurs.
    fn lines(&self, missing: &str, share: impl Fn(Option<f64>) -> String) -> Vec<Vec<String>> {
        let verdicts = self.rows.last().map_or(&[][..], |all| &all.verdicts);
        let mut header = self.by.clone();
        header.extend(["puzzles", "replies", "accuracy", "low", "high"].map(String::from));
        header.extend(self.ks.iter().map(|k| format!("pass@{k}")));
        header.extend(self.shows_solutions.then(|| "solutions".into()));
        header.extend(verdicts.iter().map(|(verdict, _)| verdict.to_string()));

        let line = |row: &Figures| {
            let key = |place: usize| match row.group.get(place) {
                Some(Cell::Null) => missing.into(),
                Some(cell) => cell.as_text().into(),
                None => "all".into(),
            };
            let mut line: Vec<String> = (0..self.by.len()).map(key).collect();
            line.extend([row.puzzles, row.replies].map(|count| count.to_string()));
            let (low, high) = row.interval.unzip();
            line.extend([row.accuracy, low, high].iter().chain(&row.pass_at).copied().map(&share));
            let solutions = || row.solutions.map_or(missing.into(), |count| count.to_string());
            line.extend(self.shows_solutions.then(solutions));
            line.extend(verdicts.iter().map(|&(verdict, _)| row.count(verdict).to_string()));
            line
        };
        [header].into_iter().chain(self.rows.iter().map(line)).collect()
    }
}

/// Always with a fraction, so that tools which infer types see a float.
fn exact(share: Option<f64>) -> Cell {
    share.map_or(Cell::Null, |share| Cell::literal(format_args!("{share:?}")))
}

/// The first columns, which name the groups, are set left and the figures right.
fn aligned(lines: &[Vec<String>], names: usize) -> String {
    /// A longer name, such as a whole prompt, only pushes its own line aside.
    const WIDEST: usize = 40;
    let width =
        |column: usize| lines.iter().map(|line| line[column].chars().count().min(WIDEST)).max();
    let widths: Vec<usize> = (0..lines[0].len()).filter_map(width).collect();
    let cell = |(column, (text, &width)): (usize, (&String, &usize))| match column < names {
        true => format!("{:<width$}", text.replace(char::is_control, " ")),
        false => format!("{text:>width$}"),
    };
    let line =
        |line: &Vec<String>| line.iter().zip(&widths).enumerate().map(cell).collect::<Vec<_>>();
    lines.iter().map(|cells| line(cells).join("  ") + "\n").collect()
}
