//! CSV and TSV: finding the header, and splitting records into cells.

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::columns::{Header, Role};
use super::{FileOptions, Format, json};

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
pub fn header(line: &str, args: &FileOptions) -> Option<(Header, u8)> {
    readings(line).into_iter().find_map(|(delimiter, cells)| {
        let mut names: Vec<String> =
            cells.iter().map(|name| name.trim().trim_matches('"').into()).collect();
        while names.last().is_some_and(String::is_empty) {
            names.pop();
        }
        // pandas numbers the columns that have no names, and writes its index before them.
        let index = usize::from(names.first().is_some_and(String::is_empty));
        let numbered = match args.input_format {
            Some(Format::Csv) => numbering(&names[index..], 0).max(numbering(&names[index..], 1)),
            _ if index == 1 => numbering(&names[index..], 0),
            _ => 0,
        };
        for (name, place) in names.iter_mut().zip(1..).filter(|(name, _)| name.is_empty()) {
            *name = format!("column_{place}");
        }
        let mut roles = Role::of_all(names.iter(), args);
        if !roles.iter().any(|role| role.holds_cards()) && args.cards_field.is_empty() {
            let free: Vec<_> = roles[index..index + numbered]
                .iter_mut()
                .filter(|role| **role == Role::Other)
                .collect();
            let role = if free.len() == 1 { Role::Hand(0) } else { Role::Card };
            free.into_iter().for_each(|slot| *slot = role);
        }
        let has_cards = match args.cards_field.first() {
            Some(path) => names.iter().any(|name| json::rest_of_path(path, name).is_some()),
            None => roles.iter().any(|role| role.holds_cards()),
        };
        let args = args.clone();
        let parted_by_commas = matches!(delimiter, b',' | NO_DELIMITER);
        has_cards.then_some((Header { args, names, roles, parted_by_commas }, delimiter))
    })
}

/// How many names at the start count up from a number, or 0 if other numbers follow, as in a hand.
fn numbering(names: &[String], first: usize) -> usize {
    let count =
        names.iter().zip(first..).take_while(|(name, place)| name.parse() == Ok(*place)).count();
    if names[count..].iter().any(|name| name.parse::<crate::Number>().is_ok()) { 0 } else { count }
}

/// Whether a line such as `0,1,2,3` or `,1,2,3,4` may be a header as well as a hand.
pub fn is_counting(line: &str) -> bool {
    readings(line).iter().any(|(_, cells)| match cells.split_first() {
        Some((index, names)) if index.is_empty() => numbering(names, 1) == names.len(),
        _ => numbering(cells, 0) == cells.len(),
    })
}

/// Whether a line is all words, over a row with as many cells: a header that names no cards.
pub fn is_unknown_header(line: &str, next: &str) -> bool {
    readings(line).into_iter().any(|(delimiter, names)| {
        let is_word = |name: &String| {
            name.contains(char::is_alphabetic) && name.parse::<crate::Number>().is_err()
        };
        let matches = |cells: Vec<String>| cells.len() == names.len();
        let index = usize::from(names.first().is_some_and(String::is_empty));
        names.len() > 1
            && names[index..].iter().all(is_word)
            && Splitter::new(delimiter).feed(next).is_some_and(matches)
    })
}
