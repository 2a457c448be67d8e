//! One row of input: which of its fields are the cards, the target, the rules and the answer.

use std::borrow::Cow;

use serde_json::value::RawValue;

use super::columns::{CARD_FIELDS, Role, sort_by_place};
use super::text_row::TextRow;
use super::{doubts, json};
use crate::cli::args::{FileArgs, Format};
use crate::cli::exit::bad_row;
use crate::cli::output::{Cell, Others};
use crate::cli::remarks::Remark;
use crate::{Error, Hand, Number, Rules};

/// One hand to work on.
pub struct Row {
    pub hand: Hand,
    pub target: Option<Number>,
    /// It has a field for the target, which may be empty.
    pub has_target_field: bool,
    pub answer: Option<Cell>,
    /// The answer is the `expression` that `solve` and `generate` write, for want of another.
    pub is_reference: bool,
    /// The row's own rules, or else those of the command line.
    pub rules: Rules,
    own_rules: OwnRules,
    is_numbered: bool,
}

/// What a row's field named `rules` held.
#[derive(Clone, Copy)]
enum OwnRules {
    None,
    Read,
    /// Other text, which is only passed on.
    Unknown,
}

impl Row {
    pub fn of(hand: Hand, rules: Rules) -> Row {
        Row {
            hand,
            target: None,
            has_target_field: false,
            answer: None,
            is_reference: false,
            rules,
            own_rules: OwnRules::None,
            is_numbered: false,
        }
    }

    pub(super) fn of_text(line: &str, args: &FileArgs, given: Rules) -> Result<Row, Error> {
        let TextRow { hand, target, rules, is_numbered } = TextRow::read(
            line,
            given,
            matches!(args.input_format, Some(Format::Text | Format::Csv)),
        )?;
        let own_rules = rules.map_or(OwnRules::None, |_| OwnRules::Read);
        Ok(Row { target, own_rules, is_numbered, ..Row::of(hand, rules.unwrap_or(given)) })
    }

    /// Where the cards or the rules may not be those that the user expects.
    pub fn remark(&self, given: Rules) -> Option<Remark> {
        let used = self.rules;
        match self.own_rules {
            OwnRules::Unknown => Some(Remark::UnknownRules { used }),
            OwnRules::Read if given != Rules::CLASSIC && given != used => {
                Some(Remark::OwnRules { used, given })
            }
            _ if self.is_numbered => Some(Remark::NumberedLines),
            _ => doubts::about_hand(&self.hand),
        }
    }
}

pub(super) fn row_of(
    fields: Others,
    roles: &[Role],
    args: &FileArgs,
    rules: Rules,
) -> (Result<Row, Error>, Others) {
    let row = interpret(&fields, roles, args, rules);
    let others = fields.into_iter().zip(roles).filter(|(_, role)| role.is_passed_on());
    (row, others.map(|(field, _)| field).collect())
}

fn interpret(fields: &Others, roles: &[Role], args: &FileArgs, rules: Rules) -> Result<Row, Error> {
    let with = |wanted: fn(Role) -> bool| {
        fields.iter().zip(roles).filter(move |(_, role)| wanted(**role)).map(|(field, _)| field)
    };
    let single = |wanted: fn(Role) -> bool| match with(wanted).nth(1) {
        Some((name, _)) => Err(bad_row!("two fields are named '{}'", name.trim())),
        None => Ok(with(wanted).next().map(|(_, cell)| cell)),
    };
    let field = single(|role| role == Role::Rules)?.map(Cell::as_text);
    let (rules, own_rules) =
        match field.filter(|text| !text.trim().is_empty()).map(|text| Rules::from_field(&text)) {
            None => (rules, OwnRules::None),
            Some(Ok(Some(own))) => (own, OwnRules::Read),
            Some(Ok(None)) => (rules, OwnRules::Unknown),
            Some(Err(cause)) => return Err(bad_row!("rules: {cause}")),
        };
    let number = |name: &str, cell: &Cell| {
        let text = cell.as_text();
        let number = (!text.trim().is_empty()).then(|| rules.parse_number(&without_numpy(&text)));
        number.transpose().map_err(|cause| bad_row!("{name}: {cause}"))
    };

    let at = |path: &str| json::at_path(fields, path)?.ok_or_else(|| no_field(path));

    let hand = match (args.cards_field.as_slice(), single(|role| matches!(role, Role::Hand(_)))?) {
        ([], Some(cell)) => hand_of_cell(cell, rules)?,
        ([], None) if roles.contains(&Role::Card) => {
            let mut cards: Vec<_> = with(|role| role == Role::Card).collect();
            sort_by_place(&mut cards);
            let cards = cards.into_iter().filter_map(|(name, cell)| number(name, cell).transpose());
            Hand::new(cards.collect::<Result<Vec<_>, _>>()?)?
        }
        ([], None) => return Err(bad_row!("the row has no cards: {CARD_FIELDS}")),
        ([path], _) => hand_of_cell(&*at(path)?, rules)?,
        (paths, _) => {
            let card = |path: &String| at(path).and_then(|cell| number(path, &cell)).transpose();
            Hand::new(paths.iter().filter_map(card).collect::<Result<Vec<_>, _>>()?)?
        }
    };
    let target = match &args.target_field {
        Some(path) => number(path, &*at(path)?)?,
        None => {
            single(|role| role == Role::Target)?.map_or(Ok(None), |cell| number("target", cell))?
        }
    };
    let answer = match &args.answer_field {
        Some(path) => Some(at(path)?.into_owned()),
        None => single(|role| role == Role::Answer)?.cloned(),
    };
    let reference = with(|role| role == Role::Expression).next().filter(|_| answer.is_none());
    let (answer, is_reference) =
        (answer.or_else(|| reference.map(|(_, cell)| cell.clone())), reference.is_some());
    let has_target_field = args.target_field.is_some() || roles.contains(&Role::Target);
    Ok(Row { target, has_target_field, answer, is_reference, own_rules, ..Row::of(hand, rules) })
}

pub(super) fn no_field(path: &str) -> Error {
    bad_row!("the row has no field named '{path}'")
}

fn hand_of_cell(cell: &Cell, rules: Rules) -> Result<Hand, Error> {
    match cell {
        Cell::Json(list) if list.get().starts_with('[') => hand_of_json(list.get(), rules),
        _ => rules.parse_hand(&without_numpy(&cell.as_text())),
    }
}

/// pandas writes a list of NumPy's scalars as `[np.int64(3), np.int64(7)]`.
pub(super) fn without_numpy(text: &str) -> Cow<'_, str> {
    let Some((before, calls)) = text.split_once("np.") else { return text.into() };
    let argument = |call: &str| Some(call.split_once('(')?.1.replacen(')', "", 1));
    let arguments: Option<String> = calls.split("np.").map(argument).collect();
    arguments.map_or(text.into(), |arguments| format!("{before}{arguments}").into())
}

pub(super) fn hand_of_json(list: &str, rules: Rules) -> Result<Hand, Error> {
    let items: Vec<&RawValue> = serde_json::from_str(list).map_err(|cause| bad_row!("{cause}"))?;
    let cards = items.iter().take(Hand::MAX_CARDS + 1).zip(1..).map(|(item, place)| {
        let card = rules.parse_number(item.get().trim_matches('"'));
        card.map_err(|cause| bad_row!("card {place}: {cause}"))
    });
    Hand::new(cards.collect::<Result<Vec<_>, _>>()?)
}
