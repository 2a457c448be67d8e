//! Files of puzzles and replies: their rows and fields, read and written.
//!
//! The command and the Python package share this module. It is no part of the library's interface.
//!
//! [`Input`] cuts a file into [`Raw`] rows, and a [`Header`] says how to parse each into a [`Row`].
//! [`evaluation`] and [`scoring`] grade the replies in the rows, and a [`Layout`] writes results.

#![allow(missing_docs, reason = "the module is hidden from the library's users")]

mod by_line;
mod card_doubts;
mod cell;
mod columns;
mod delimited;
mod detect;
mod document;
mod doubts;
pub mod evaluation;
mod fields;
mod input;
pub mod json;
mod layout;
mod lines;
mod names;
mod nested;
mod options;
mod origin;
mod puzzles;
mod raw;
pub mod reading;
mod remarks;
pub mod reply;
mod row;
pub mod rows;
pub mod scoring;
mod source;
mod text_row;

pub use cell::{Cell, Cells, Others};
pub use columns::{Header, Role};
pub use fields::row_of;
pub use input::{Input, puzzles_in};
pub use layout::Layout;
pub use options::{FileOptions, Format, Target};
pub use puzzles::PuzzleReader;
pub use raw::Raw;
pub use remarks::{Remark, Said};
pub use row::Row;

/// Builds an [`Error::Input`] as `format!` builds a string.
macro_rules! bad_row {
    ($($message:tt)*) => { $crate::Error::Input(format!($($message)*)) };
}
use bad_row;
