//! The library, through its public interface.

mod any_rules;
mod api;
mod checkpoints;
#[path = "../common/mod.rs"]
mod common;
mod decks;
mod digit_games;
mod expressions;
mod fewest;
mod game;
mod generating;
mod glyph_replies;
mod glyphs;
mod grading;
mod input;
mod known;
mod labels;
mod large;
mod limits;
mod numbers;
mod oracle;
mod plain;
mod playing;
mod ranges;
mod referee;
mod replies;
mod rules;
mod solutions;
mod ways;
mod working;
