//! What the rows of an evaluation show only when they are taken together.

use std::collections::BTreeMap;

use super::sightings::{Sightings, keep_earliest};
use super::thinking::{ThinkingSign, ThinkingSigns};
use crate::files::names::as_argument;
use crate::files::{Others, Target, bad_row, doubts};
use crate::{Error, Number, Rules};

#[derive(Default)]
pub struct Record {
    unit: &'static str,
    misread: Option<(u64, String)>,
    /// The first row that got the default target, and the first with another of its own.
    default_target: Option<u64>,
    other_target: Option<(u64, Number)>,
    /// Of the replies that were graded against the default target: how many were correct, and those
    /// that made another number of their row.
    correct_by_default: u64,
    other_numbers: BTreeMap<OtherNumber, Sightings>,
    thinking_by_model: BTreeMap<String, ThinkingSigns>,
    /// Whether some row was graded under the rules of the options.
    pub has_given_rules: bool,
}

/// A number of a row that may be its target.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum OtherNumber {
    LastCard,
    Field(String),
}

impl Record {
    pub fn new(unit: &'static str) -> Record {
        Record { unit, ..Record::default() }
    }

    pub fn note_misread(&mut self, place: u64, doubt: &Error) {
        keep_earliest(&mut self.misread, (place, doubt.to_string()));
    }

    pub fn note_default_target(&mut self, place: u64) {
        keep_earliest(&mut self.default_target, place);
    }

    pub fn note_own_target(&mut self, place: u64, target: &Number) {
        if *target != Target::DEFAULT.into() {
            keep_earliest(&mut self.other_target, (place, target.clone()));
        }
    }

    pub fn note_correct_by_default(&mut self) {
        self.correct_by_default += 1;
    }

    pub fn note_other_number(&mut self, place: u64, number: OtherNumber) {
        self.other_numbers.entry(number).or_default().add(place);
    }

    pub fn note_thinking(&mut self, place: u64, model: &str, sign: ThinkingSign) {
        self.thinking_by_model.entry(model.into()).or_default().add(place, sign);
    }

    pub fn first_misread(&self) -> Option<Error> {
        self.misread.as_ref().map(|(place, doubt)| bad_row!("{} {place}: {doubt}", self.unit))
    }

    pub fn verify(&self, beside: &Others, given: Rules) -> Result<(), Error> {
        self.verify_targets(beside)?;
        self.verify_rules(beside, given)?;
        self.verify_thinking()
    }

    fn verify_targets(&self, beside: &Others) -> Result<(), Error> {
        let Some(without) = self.default_target else { return Ok(()) };
        let unit = self.unit;
        if let Some((with, target)) = &self.other_target {
            return Err(bad_row!(
                "{unit} {with} has the target {target}, but {unit} {without} has none; \
                 fill it in, or give -t for all such rows"
            ));
        }
        if let Some((field, target)) = doubts::target_elsewhere(beside) {
            return Err(bad_row!(
                "{unit} {without} has no target, but the field {field:?} beside the rows holds \
                 {target}; give -t {target}"
            ));
        }
        // A wrong reply makes such a number by chance, but far less often than a reply is right.
        let most_made = self.other_numbers.iter().max_by_key(|(_, made)| made.count);
        let most_made = most_made.filter(|(_, made)| made.count > self.correct_by_default);
        let Some((number, Sightings { first: Some(place), .. })) = most_made else { return Ok(()) };
        let (what, option) = match number {
            OtherNumber::LastCard => {
                ("the last card from the others".into(), "--target-last".into())
            }
            OtherNumber::Field(name) => {
                (format!("the number in {name:?}"), format!("--target-field {}", as_argument(name)))
            }
        };
        Err(bad_row!(
            "the rows have no target, and the answer in {unit} {place} makes {what}; give {option}, or -t {}",
            Target::DEFAULT
        ))
    }

    fn verify_rules(&self, beside: &Others, given: Rules) -> Result<(), Error> {
        let mut stated =
            beside.iter().filter_map(|(_, cell)| Rules::from_field(&cell.as_text()).ok()?);
        match stated.find(|&rules| rules != given) {
            Some(rules) if self.has_given_rules && given == Rules::CLASSIC => Err(bad_row!(
                "the rules '{rules}' stand beside the rows, and not in them; give --rules '{rules}'"
            )),
            _ => Ok(()),
        }
    }

    fn verify_thinking(&self) -> Result<(), Error> {
        match self.thinking_by_model.values().find_map(|signs| signs.doubt(self.unit)) {
            Some(doubt) => Err(bad_row!(
                "{doubt}; give --starts-thinking, or --starts-thinking=false to grade it as an answer"
            )),
            None => Ok(()),
        }
    }
}
