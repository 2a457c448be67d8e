//! CSV and TSV: finding the header, and splitting records into cells.

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::columns::{Header, Role};

const DELIMITERS: [u8; 4] = *b",\t;|";
/// For a file of one column, where a comma is part of the hand.
const NO_DELIMITER: u8 = 0;

/// Gathers one record from the lines that it spans.
pub struct Splitter {
    reader: csv_core::Reader,
    delimiter: u8,
    cell: Vec<u8>,
    cells: Vec<String>,
}

impl Splitter {
    pub fn new(delimiter: u8) -> Splitter {
        let reader = ReaderBuilder::new().delimiter(delimiter).build();
        Splitter { reader, delimiter, cell: Vec::new(), cells: Vec::new() }
    }

    /// The record that this line ends, or `None` if a quoted cell goes on.
    pub fn feed(&mut self, line: &str) -> Option<Vec<String>> {
        let mut output = [0; 256];
        for mut input in [line.as_bytes(), b"\n"] {
            while !input.is_empty() {
                let (result, read, written) = self.reader.read_field(input, &mut output);
                input = &input[read..];
                self.cell.extend_from_slice(&output[..written]);
                if let ReadFieldResult::Field { record_end } = result {
                    self.cells.push(String::from_utf8_lossy(&self.cell).into_owned());
                    self.cell.clear();
                    if record_end {
                        return Some(std::mem::take(&mut self.cells));
                    }
                }
            }
        }
        None
    }

    /// Whether a quoted cell can go on into this line: it must not end in the middle of a cell.
    pub fn may_go_on_with(&self, line: &str) -> bool {
        let line = line.replace("\"\"", "");
        line.split_once('"').is_none_or(|(_, rest)| {
            rest.trim_start_matches(' ').bytes().next().is_none_or(|next| next == self.delimiter)
        })
    }

    /// Forgets a record that never ended.
    pub fn reset(&mut self) {
        self.reader.reset();
        self.cell.clear();
        self.cells.clear();
    }
}

/// The ways to read a line as cells, with the most cells first.
fn readings(line: &str) -> Vec<(u8, Vec<String>)> {
    let used = DELIMITERS.into_iter().filter(|&delimiter| line.as_bytes().contains(&delimiter));
    let split = |delimiter| Some((delimiter, Splitter::new(delimiter).feed(line)?));
    let mut readings: Vec<_> = used.chain([NO_DELIMITER]).filter_map(split).collect();
    readings.sort_by_key(|(_, cells)| std::cmp::Reverse(cells.len()));
    readings
}

/// The header and delimiter, if this line names the cards.
pub fn header(line: &str) -> Option<(Header, u8)> {
    readings(line).into_iter().find_map(|(delimiter, cells)| {
        let mut names: Vec<String> =
            cells.iter().map(|name| name.trim().trim_matches('"').into()).collect();
        while names.last().is_some_and(String::is_empty) {
            names.pop();
        }
        for (name, place) in names.iter_mut().zip(1..).filter(|(name, _)| name.is_empty()) {
            *name = format!("column_{place}");
        }
        let roles = Role::of_all(names.iter());
        let (has_cards, parted_by_commas) =
            (roles.iter().any(|role| role.holds_cards()), matches!(delimiter, b',' | NO_DELIMITER));
        has_cards.then_some((Header { names, roles, parted_by_commas }, delimiter))
    })
}

/// Whether a line is all words, over a row with as many cells: a header that names no cards.
pub fn is_unknown_header(line: &str, next: &str) -> bool {
    readings(line).into_iter().any(|(delimiter, names)| {
        let is_word = |name: &String| {
            name.contains(char::is_alphabetic) && name.parse::<crate::Number>().is_err()
        };
        let matches = |cells: Vec<String>| cells.len() == names.len();
        names.len() > 1
            && names.iter().all(is_word)
            && Splitter::new(delimiter).feed(next).is_some_and(matches)
    })
}
