//! The fields of a request, and what comes back.

use std::fmt::Display;
use std::str::FromStr;

use make24::{Error, Puzzle, Rules};
use serde_json::Value;

pub type Answer = Result<Value, Fault>;

pub fn texts(items: impl IntoIterator<Item = impl Display>) -> Value {
    items.into_iter().map(|item| item.to_string()).collect()
}

/// Adds the rules to an answer: as text, in words, and with the bounds that a proof rests on.
pub fn stated(rules: Rules, mut answer: Value) -> Value {
    answer["rules"] = rules.to_string().into();
    answer["words"] = rules.in_words().into();
    answer["bounds"] = rules.bounds_in_words().unwrap_or_default().into();
    answer["hasGlyphs"] = rules.has_glyphs().into();
    answer
}

pub struct Fault {
    pub field: Option<&'static str>,
    pub message: String,
}

impl Fault {
    pub fn at(field: &'static str, message: impl Display) -> Fault {
        Fault { field: Some(field), message: message.to_string() }
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Fault {
        Fault { field: None, message: error.to_string() }
    }
}

pub struct Request(Value);

impl Request {
    pub fn new(json: &str) -> Request {
        Request(serde_json::from_str(json).unwrap_or_default())
    }

    pub fn text(&self, field: &str) -> &str {
        self.0[field].as_str().unwrap_or_default()
    }

    pub fn items(&self, field: &str) -> impl Iterator<Item = &Value> {
        self.0[field].as_array().into_iter().flatten()
    }

    pub fn number(&self, field: &str) -> f64 {
        self.0[field].as_f64().unwrap_or_default()
    }

    pub fn flag(&self, field: &str) -> bool {
        self.0[field] == true
    }

    pub fn numbers(&self, field: &str) -> impl Iterator<Item = f64> {
        self.items(field).filter_map(Value::as_f64)
    }

    pub fn parsed<T: FromStr<Err = Error>>(&self, field: &'static str) -> Result<T, Fault> {
        self.text(field).parse().map_err(|error| Fault::at(field, error))
    }

    /// The largest step is typed, and so has a field of its own.
    pub fn rules(&self) -> Result<Rules, Fault> {
        let typed = self.text("rules").split(' ').filter_map(|word| word.strip_prefix("max-step="));
        for most in typed {
            Rules::CLASSIC
                .with_option("max-step", most)
                .map_err(|error| Fault::at("max-step", error))?;
        }
        self.parsed("rules")
    }

    pub fn puzzle(&self) -> Result<Puzzle, Fault> {
        let rules = self.rules()?;
        for (field, advice) in
            [("cards", "type some cards, such as 3 3 8 8"), ("target", "type a target, such as 24")]
        {
            if self.text(field).trim().is_empty() {
                return Err(Fault::at(field, advice));
            }
        }
        let hand =
            rules.parse_hand(self.text("cards")).map_err(|error| Fault::at("cards", error))?;
        let target =
            rules.parse_number(self.text("target")).map_err(|error| Fault::at("target", error))?;
        Ok(Puzzle::new(&hand, target)?.with_rules(rules))
    }
}
