//! The fields of a request.

use std::str::FromStr;

use make24::{Error, Puzzle, Rules};
use serde_json::Value;

pub struct Fault {
    pub field: Option<&'static str>,
    pub message: String,
}

impl Fault {
    fn at(field: &'static str, error: Error) -> Fault {
        Fault { field: Some(field), message: error.to_string() }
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

    pub fn texts(&self, field: &str) -> impl Iterator<Item = &str> {
        self.0[field].as_array().into_iter().flatten().filter_map(Value::as_str)
    }

    pub fn number(&self, field: &str) -> f64 {
        self.0[field].as_f64().unwrap_or_default()
    }

    pub fn parsed<T: FromStr<Err = Error>>(&self, field: &'static str) -> Result<T, Fault> {
        self.text(field).parse().map_err(|error| Fault::at(field, error))
    }

    pub fn rules(&self) -> Result<Rules, Fault> {
        let mut options = ["use", "steps"].into_iter().filter(|name| !self.text(name).is_empty());
        options.try_fold(self.parsed("rules")?, |rules: Rules, name| {
            rules.with_option(name, self.text(name)).map_err(|error| Fault::at(name, error))
        })
    }

    pub fn puzzle(&self) -> Result<Puzzle, Fault> {
        let rules = self.rules()?;
        let hand =
            rules.parse_hand(self.text("cards")).map_err(|error| Fault::at("cards", error))?;
        let target =
            rules.parse_number(self.text("target")).map_err(|error| Fault::at("target", error))?;
        Ok(Puzzle::new(&hand, target)?.with_rules(rules))
    }
}
