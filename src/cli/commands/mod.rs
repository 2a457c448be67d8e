//! One file for each command.

pub mod census;
pub mod check;
pub mod compare;
pub mod completions;
pub mod fewest;
pub mod gaps;
pub mod generate;
mod growth;
pub mod hint;
mod listing;
pub mod rate;
pub mod score;
pub mod solve;
mod subsets;
pub mod values;
