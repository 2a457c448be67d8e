//! The native half of the JavaScript package: conversions only. `../src/index.ts` is its facade.
//!
//! Numbers cross as the text that they print, and records as JSON.

mod asker;
mod comparison;
mod expression;
mod fault;
mod game;
mod generate;
mod questions;
mod values;

use std::fmt::Display;

use serde_json::Value;

fn texts(items: impl IntoIterator<Item = impl Display>) -> Value {
    items.into_iter().map(|item| item.to_string()).collect()
}
