//! The fields of a request.

use std::str::FromStr;

use make24::{Error, Hand, Number, Puzzle, Rules};
use serde_json::Value;

pub struct Fault {
    pub field: Option<&'static str>,
    pub message: String,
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
        self.text(field).parse().map_err(|error| Fault { field: Some(field), ..Fault::from(error) })
    }

    pub fn rules(&self) -> Result<Rules, Fault> {
        let mut rules: Rules = self.parsed("rules")?;
        if !self.text("use").is_empty() {
            rules = rules.with_use(self.parsed("use")?);
        }
        if !self.text("steps").is_empty() {
            rules = rules.with_steps(self.parsed("steps")?);
        }
        Ok(rules)
    }

    pub fn puzzle(&self) -> Result<Puzzle, Fault> {
        let (hand, target): (Hand, Number) = (self.parsed("cards")?, self.parsed("target")?);
        Ok(Puzzle::new(&hand, target)?.with_rules(self.rules()?))
    }
}
