//! The feature `serde`. Values are written as they print, so numbers stay exact in any format.

use std::fmt;

use serde::de::{self, Deserializer, Visitor};
use serde::{Deserialize, Serialize, Serializer};

use crate::{
    Deck, Distinct, Expr, Faces, Hand, Label, Number, Op, Puzzle, Rules, Step, Steps, Use, Verdict,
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

written_as_text!(Deck, Distinct, Expr, Faces, Label, Number, Op, Rules, Step, Steps, Use, Verdict);
read_from_text!(Deck, Distinct, Expr, Faces, Label, Op, Rules, Step, Steps, Use, Verdict);

/// Generated files have plain integers, so those are read too. A float is not: by the time that it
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
        let (cards, target) = (self.hand().clone(), self.target().clone());
        PuzzleFields { cards, target, rules: self.rules() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Puzzle {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Puzzle, D::Error> {
        let PuzzleFields { cards, target, rules } = PuzzleFields::deserialize(deserializer)?;
        Ok(Puzzle::new(cards, target).map_err(de::Error::custom)?.with_rules(rules))
    }
}
