//! One file for each command.

pub mod compare;
pub mod solve;
pub mod values;
