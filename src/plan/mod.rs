//! The one place that chooses a method. It goes by the cards, the rules and counted work, never by
//! the clock, and no method calls it back.
//!
//! | file | chooses |
//! |---|---|
//! | [`question`] | nothing: it simplifies a question |
//! | [`bounds`] | nothing: it refutes what the cards plainly cannot make |
//! | [`cost`] | nothing: it counts what each method would do |
//! | [`target`] | how to solve one target |
//! | [`attempts`] | which quick attempts to make first, on many cards |
//! | [`subsets`] | which subsets to search for it, where cards may stay unused |
//! | [`glyphs`] | how to search for it with unary steps and decimals |
//! | [`fixed_effort`] | nothing: it makes the same attempts on every machine, for generated sets |
//! | [`values`] | how to find all the values, or a selection of them |
//! | [`tabling`] | which tables to fill for them |
//! | [`range`] | how to settle the integers of a range, for `gaps` and narrow selections |
//! | [`gaps`] | how shards share the search for gaps |
//! | [`settled`] | nothing: it notes those gaps in a checkpoint |
//! | [`expression`] | where the expression for a value comes from |
//! | [`nearest`] | how to find the value closest to a target |
//! | [`fewest`] | how to find the fewest cards for some targets |
//! | [`solutions`] | which tables serve all the solutions of a puzzle, and its rating |
//! | [`moves`] | how to find which moves of a game can still win |
//! | [`census`] | how to count the targets of each hand of a deck |
//!
//! Each file starts with its choices, in the order in which they are made. Rules are *symmetric* if
//! they have `+ - * /` and no cap, order or joins. A method's own `suits` says where it is right.

mod attempts;
mod bounds;
pub(crate) mod census;
mod cost;
pub(crate) mod expression;
pub(crate) mod fewest;
pub(crate) mod fixed_effort;
pub(crate) mod gaps;
mod glyphs;
mod method;
pub(crate) mod moves;
pub(crate) mod nearest;
pub(crate) mod question;
mod range;
mod settled;
pub(crate) mod solutions;
mod subsets;
mod tabling;
pub(crate) mod target;
#[cfg(test)]
mod tests;
pub(crate) mod values;

pub use cost::Estimate;
pub use method::Method;
