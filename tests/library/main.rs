//! The library, through its public interface.

#[path = "../common/mod.rs"]
mod common;
mod input;
mod known;
mod large;
mod limits;
mod oracle;
