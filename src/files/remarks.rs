//! What is said on standard error where a choice was made for the user.

use std::fmt;
use std::mem::{Discriminant, discriminant};
use std::sync::{Mutex, PoisonError};

use super::Target;
use crate::{Number, Rules};

#[derive(Clone)]
pub enum Remark {
    UnknownRules {
        used: Rules,
    },
    OwnRules {
        used: Rules,
        given: Rules,
    },
    LoneCard(String),
    EmptyCard {
        field: String,
    },
    LastCardAsTarget(Number),
    BesideTheRows {
        field: String,
    },
    NumberedLines,
    CountingFirstLine,
    UnreadNumbers {
        fields: Vec<String>,
    },
    MissingTargets,
    #[allow(dead_code, reason = "only a reward makes it")]
    NotTheTarget {
        field: String,
    },
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Remark::UnknownRules { used } => write!(
                f,
                "a field named rules holds no rules that make24 knows, so '{used}' is used there"
            ),
            Remark::OwnRules { used, given } => {
                write!(f, "a row's own rules, such as '{used}', are used in place of '{given}'")
            }
            Remark::LoneCard(card) => {
                write!(f, "{card} is read as one card; put spaces between cards, as in 3 3 8 8")
            }
            Remark::EmptyCard { field } => {
                write!(f, "the field {field:?} is empty in a row, whose hand has a card fewer")
            }
            Remark::LastCardAsTarget(card) => write!(
                f,
                "an answer makes the last card, {card}, from the others, but the target is {}; \
                 if the last number is the target, give --target-last",
                Target::DEFAULT
            ),
            Remark::BesideTheRows { field } => write!(
                f,
                "the field {field:?} stands beside the list of rows and is not read; \
                 give it to each row, or as an option"
            ),
            Remark::NumberedLines => f.write_str(
                "a number such as '1.' at the start of a line is not read as a card; \
                 if it is one, give --input-format text",
            ),
            Remark::CountingFirstLine => f.write_str(
                "the first line counts up and is read as a hand; \
                 if it is a header, give --input-format csv",
            ),
            Remark::MissingTargets => write!(
                f,
                "rows whose target is missing get {}; give -t to choose theirs",
                Target::DEFAULT
            ),
            Remark::NotTheTarget { field } => write!(
                f,
                "the rows have no field named target, so it is {}, and not the number in {field:?}",
                Target::DEFAULT
            ),
            Remark::UnreadNumbers { fields } => write!(
                f,
                "the target is {}, and the numbers in the fields {fields:?} are not read; \
                 give --target-field or -t to choose",
                Target::DEFAULT
            ),
        }
    }
}

/// The kinds of remarks that were made.
#[derive(Default)]
pub struct Said(Mutex<Vec<Discriminant<Remark>>>);

impl Said {
    /// True once for each kind.
    pub fn is_new(&self, remark: &Remark) -> bool {
        let kind = discriminant(remark);
        let mut said = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let is_new = !said.contains(&kind);
        said.extend(is_new.then_some(kind));
        is_new
    }
}
