//! Which fields of a row are the cards, the target, the rules and the answer.

use std::borrow::Cow;

use serde_json::value::RawValue;

use super::columns::{CARD_FIELDS, Role, sort_by_place};
use super::nested::{self, Nested};
use super::row::{OwnRules, Row};
use super::{Cell, FileOptions, Others, Remark, bad_row, json};
use crate::{Error, Hand, Number, Rules};

/// The row, and the fields that are passed on.
pub fn row_of(
    fields: Others,
    roles: &[Role],
    args: &FileOptions,
    rules: Rules,
) -> (Result<Row, Error>, Others) {
    let row = Fields { fields: &fields, roles }.row(args, rules);
    let others = fields
        .into_iter()
        .zip(roles)
        .filter(|((_, cell), role)| role.is_passed_on() || cell.is_object());
    (row, others.map(|(field, _)| field).collect())
}

/// The fields of a row, or of an object within it.
#[derive(Clone, Copy)]
struct Fields<'f> {
    fields: &'f Others,
    roles: &'f [Role],
}

impl<'f> Fields<'f> {
    fn within(Nested { fields, roles }: &'f Nested) -> Fields<'f> {
        Fields { fields, roles }
    }

    fn row(self, args: &FileOptions, given: Rules) -> Result<Row, Error> {
        // A field `puzzle` may as well be an object with the cards and the target.
        let mut cells = self.fields.iter().zip(self.roles);
        let has_cards = cells.any(|((_, cell), role)| role.holds_cards() && !cell.is_object());
        let nested = match args.cards_field.first() {
            Some(path) => nested::around(self.fields, path)?,
            None if has_cards => None,
            None => nested::with_cards(self.fields, self.roles)?,
        };
        let beside_cards = nested.as_ref().map(Fields::within);
        let (rules, own_rules) = self.rules(beside_cards, args, given)?;

        // Beside cards that were named, a target must be named too, so that -t can stand in for it.
        let found = beside_cards.filter(|_| args.cards_field.is_empty());
        let row = found.unwrap_or(self).cards(&args.cards_field, rules)?;
        let target = self.target(found, args, rules)?;
        let answer = match &args.answer_field {
            Some(path) => Some(self.at(path)?.into_owned()),
            None => self.only(Role::Answer)?.cloned(),
        };
        let reference = self.with(Role::Expression).next().filter(|_| answer.is_none());
        Ok(Row {
            has_target_field: target.is_some(),
            target: target.flatten(),
            answer: answer.or_else(|| reference.map(|(_, cell)| cell.clone())),
            is_reference: reference.is_some(),
            own_rules,
            ..row
        })
    }

    /// `None` without a field for the target, and `Some(None)` if that is empty.
    fn target(
        self,
        beside_cards: Option<Fields>,
        args: &FileOptions,
        rules: Rules,
    ) -> Result<Option<Option<Number>>, Error> {
        if let Some(path) = &args.target_field {
            return number(path, &*self.at(path)?, rules).map(Some);
        }
        let read = |fields: Fields| {
            fields.only(Role::Target)?.map(|cell| number("target", cell, rules)).transpose()
        };
        match (read(self), beside_cards.map_or(Ok(None), read)?) {
            (Ok(Some(Some(outer))), Some(Some(inner))) if outer != inner => {
                Err(bad_row!("the row has the targets {outer} and {inner}; give --target-field"))
            }
            (outer, None) => outer,
            (_, inner) => Ok(inner),
        }
    }

    /// The rules in the named field, or else in the row, or else beside its cards.
    fn rules(
        self,
        beside_cards: Option<Fields>,
        args: &FileOptions,
        given: Rules,
    ) -> Result<(Rules, OwnRules), Error> {
        let cells = match &args.rules_field {
            Some(path) => [Some(self.at(path)?), None],
            None => {
                let nested = beside_cards.map_or(Ok(None), |fields| fields.only(Role::Rules))?;
                [self.only(Role::Rules)?, nested].map(|cell| cell.map(Cow::Borrowed))
            }
        };
        let mut own_rules = OwnRules::None;
        for text in cells.iter().flatten().map(|cell| cell.as_text()) {
            let read = match () {
                () if text.trim().is_empty() => continue,
                () if args.rules_field.is_some() => text.parse().map(Some),
                () => Rules::from_field(&text),
            };
            match read.map_err(|cause| bad_row!("rules: {cause}"))? {
                Some(rules) => return Ok((rules, OwnRules::Read)),
                None => own_rules = OwnRules::Unknown,
            }
        }
        Ok((given, own_rules))
    }

    fn cards(self, paths: &[String], rules: Rules) -> Result<Row, Error> {
        let hand = self.roles.iter().find(|role| matches!(role, Role::Hand(_)));
        match (paths, hand.map_or(Ok(None), |&role| self.only(role))?) {
            ([], Some(cell)) => row_of_cell(cell, rules),
            ([], None) if self.roles.contains(&Role::Card) => {
                let mut cards: Vec<_> = self.with(Role::Card).collect();
                sort_by_place(&mut cards);
                row_of_cards(
                    cards.iter().map(|(name, cell)| Ok((name, Cow::Borrowed(cell)))),
                    rules,
                )
            }
            ([], None) => Err(match nested::list_of_rows(self.fields) {
                Some(name) => bad_row!(
                    "the row has no cards; if {name:?} holds the rows, give --rows-field {name}"
                ),
                None => bad_row!("the row has no cards: {CARD_FIELDS}"),
            }),
            ([path], _) => row_of_cell(&*self.at(path)?, rules),
            (paths, _) => row_of_cards(paths.iter().map(|path| Ok((path, self.at(path)?))), rules),
        }
    }

    fn with(self, wanted: Role) -> impl Iterator<Item = &'f (String, Cell)> {
        let fields = self.fields.iter().zip(self.roles);
        fields.filter(move |(_, role)| **role == wanted).map(|(field, _)| field)
    }

    fn only(self, wanted: Role) -> Result<Option<&'f Cell>, Error> {
        match self.with(wanted).nth(1) {
            Some((name, _)) => Err(bad_row!("two fields are named '{}'", name.trim())),
            None => Ok(self.with(wanted).next().map(|(_, cell)| cell)),
        }
    }

    fn at(self, path: &str) -> Result<Cow<'f, Cell>, Error> {
        json::at_path(self.fields, path)?.ok_or_else(|| no_field(path))
    }
}

pub fn no_field(path: &str) -> Error {
    bad_row!("the row has no field named '{path}'")
}

/// `None` for an empty cell.
fn number(name: &str, cell: &Cell, rules: Rules) -> Result<Option<Number>, Error> {
    let text = cell.as_text();
    let number = (!text.trim().is_empty()).then(|| rules.parse_number(&without_numpy(&text)));
    number.transpose().map_err(|cause| bad_row!("{name}: {cause}"))
}

/// From fields with a card each. Empty ones at the end make room for larger hands, but one before a
/// card may be a slip.
fn row_of_cards<'c>(
    fields: impl Iterator<Item = Result<(&'c String, Cow<'c, Cell>), Error>>,
    rules: Rules,
) -> Result<Row, Error> {
    let mut cards = Vec::new();
    let mut empty = None;
    let mut skipped = None;
    for field in fields {
        let (name, cell) = field?;
        match number(name, &cell, rules)? {
            Some(card) => {
                cards.push(card);
                skipped = skipped.or(empty);
            }
            None => empty = empty.or(Some(name)),
        }
    }
    let row = Row::of(Hand::new(cards)?, rules);
    let remark = skipped.map(|field| Remark::EmptyCard { field: field.clone() });
    Ok(Row { about_cards: remark.or(row.about_cards), ..row })
}

fn row_of_cell(cell: &Cell, rules: Rules) -> Result<Row, Error> {
    match cell {
        Cell::Json(list) if list.get().starts_with('[') => {
            Ok(Row::of(hand_of_json(list.get(), rules)?, rules))
        }
        _ => Row::of_cards(&without_numpy(&cell.as_text()), rules),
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
