//! The feature `serde`. Values are written as they print, so numbers stay exact in any format.

use std::fmt;

use serde::de::{self, Deserializer, Visitor};
use serde::{Deserialize, Serialize, Serializer};

use crate::error::Error;
use crate::game::{Action, Operands};
use crate::{
    Decimals, Deck, Distinct, Expr, Faces, Game, Hand, Label, Move, Number, Op, Puzzle, Rules,
    Step, Steps, Surd, Unary, Use, Verdict,
};

macro_rules! written_as_text {
    ($($type:ty),*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }
    )*};
}

macro_rules! read_from_text {
    ($($type:ty),*) => {$(
        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
            }
        }
    )*};
}

written_as_text!(Deck, Distinct, Faces, Label, Number, Op, Rules, Step, Steps, Use, Verdict);
written_as_text!(Action, Decimals, Surd, Unary);
read_from_text!(Action, Decimals, Surd, Unary);
read_from_text!(Deck, Distinct, Expr, Faces, Label, Op, Rules, Step, Steps, Use, Verdict);

/// Braces keep joined cards and decimals apart from single cards.
impl Serialize for Expr {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{self:#}"))
    }
}

/// A step within a [`Move`], where it is stored part by part.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Step", rename = "Operation")]
pub(crate) struct StepFields {
    action: Action,
    operands: Operands,
    result: Surd,
}

/// Generated files have bare integers, so those are read too. A float is not: by the time that it
/// arrives here, it may have been rounded.
impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Number, D::Error> {
        match deserializer.is_human_readable() {
            true => deserializer.deserialize_any(NumberVisitor),
            false => deserializer.deserialize_str(NumberVisitor),
        }
    }
}

struct NumberVisitor;

impl Visitor<'_> for NumberVisitor {
    type Value = Number;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an integer, or a string such as \"3/4\" or \"0.25\"")
    }

    fn visit_i64<E>(self, integer: i64) -> Result<Number, E> {
        Ok(integer.into())
    }

    fn visit_u64<E>(self, integer: u64) -> Result<Number, E> {
        Ok(integer.into())
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Number, E> {
        text.parse().map_err(E::custom)
    }
}

impl Serialize for Hand {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self)
    }
}

impl<'de> Deserialize<'de> for Hand {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Hand, D::Error> {
        Hand::new(Vec::<Number>::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

/// The names are those of generated files.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Puzzle")]
struct PuzzleFields {
    cards: Hand,
    target: Number,
    #[serde(default)]
    rules: Rules,
}

impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let cards = self.hand().clone();
        let target = self.target().clone();
        PuzzleFields { cards, target, rules: self.rules() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Puzzle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Puzzle, D::Error> {
        let PuzzleFields { cards, target, rules } = PuzzleFields::deserialize(deserializer)?;
        Ok(Puzzle::new(cards, target).map_err(de::Error::custom)?.with_rules(rules))
    }
}

/// A saved game. A later format needs a new version, and must still read this one.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Game")]
struct SavedGame {
    version: u32,
    puzzle: Puzzle,
    moves: Vec<SavedMove>,
}

#[derive(Serialize, Deserialize)]
struct SavedMove {
    op: Action,
    places: Vec<usize>,
}

const SAVED_GAME_VERSION: u32 = 1;

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let saved =
            |played: &Move| SavedMove { op: played.step().action, places: played.places().into() };
        let puzzle = self.puzzle().clone();
        let moves = self.played().iter().map(saved).collect();
        SavedGame { version: SAVED_GAME_VERSION, puzzle, moves }.serialize(serializer)
    }
}

/// The moves are played again, so a game that is read back is a legal one.
impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Game, D::Error> {
        let SavedGame { version, puzzle, moves } = SavedGame::deserialize(deserializer)?;
        if version != SAVED_GAME_VERSION {
            let cause = format_args!(
                "the saved game has version {version}, and only {SAVED_GAME_VERSION} is known"
            );
            return Err(de::Error::custom(cause));
        }
        let mut game = Game::new(puzzle);
        for (saved, number) in moves.iter().zip(1..) {
            replay(&mut game, saved)
                .map_err(|cause| de::Error::custom(format_args!("move {number}: {cause}")))?;
        }
        Ok(game)
    }
}

fn replay(game: &mut Game, SavedMove { op, places }: &SavedMove) -> Result<(), Error> {
    Ok(game.play(&game.move_at(places, *op)?)?)
}
