//! One row of input: which of its fields are the cards, the target, the rules and the answer.

use serde_json::value::RawValue;

use super::columns::{CARD_FIELDS, Header, Role};
use super::json;
use crate::cli::exit::bad_row;
use crate::cli::output::{Cell, Others, is_formula};
use crate::{Error, Hand, Number, Rules};

/// A row as it was read. The work of parsing it is left to the threads.
pub enum Raw {
    Text(String),
    Json(String),
    Cells(Vec<String>),
    Bad(String),
}

/// One hand to work on.
pub struct Row {
    pub hand: Hand,
    pub target: Option<Number>,
    pub answer: Option<String>,
    /// The row's own rules, or else those of the command line.
    pub rules: Rules,
    pub own_rules: OwnRules,
}

/// What a row's field named `rules` held.
#[derive(Clone, Copy)]
pub enum OwnRules {
    None,
    Read,
    /// Other text, which is only passed on.
    Unknown,
}

impl Row {
    pub fn of(hand: Hand, rules: Rules) -> Row {
        Row { hand, target: None, answer: None, rules, own_rules: OwnRules::None }
    }
}

impl Raw {
    pub fn size(&self) -> usize {
        match self {
            Raw::Text(text) | Raw::Json(text) | Raw::Bad(text) => text.len(),
            Raw::Cells(cells) => cells.iter().map(|cell| cell.len() + size_of::<String>()).sum(),
        }
    }

    /// The row, and its other fields, which are kept even if the row is bad.
    pub fn parse(&self, header: &Header, rules: Rules) -> (Result<Row, Error>, Others) {
        let alone = |row| (row, Others::new());
        match self {
            Raw::Text(text) => alone(rules.parse_hand(text).map(|hand| Row::of(hand, rules))),
            Raw::Bad(cause) => alone(Err(bad_row!("{cause}"))),
            Raw::Json(text) => match json::fields(text) {
                Ok(fields) => {
                    let roles = Role::of_all(fields.iter().map(|(name, _)| name));
                    row_of(fields, &roles, rules)
                }
                Err(cause) => {
                    let cause = cause.to_string().replace("line 1 ", "");
                    alone(Err(bad_row!("not a JSON object on one line: {cause}")))
                }
            },
            Raw::Cells(cells) => {
                let unguarded = |cell: &String| {
                    Cell::text(
                        cell.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(cell),
                    )
                };
                let padded = cells.iter().map(unguarded).chain(std::iter::repeat(Cell::text("")));
                let (row, others) = row_of(
                    header.names.iter().cloned().zip(padded).collect(),
                    &header.roles,
                    rules,
                );
                let (row, columns) = (header.check_points(cells).and(row), header.names.len());
                match cells.iter().skip(columns).any(|cell| !cell.trim().is_empty()) {
                    true => (
                        Err(bad_row!(
                            "the row has {} fields and the header {columns}; put quotes around a field that holds the separator",
                            cells.len()
                        )),
                        others,
                    ),
                    false => (row, others),
                }
            }
        }
    }
}

fn row_of(fields: Others, roles: &[Role], rules: Rules) -> (Result<Row, Error>, Others) {
    let row = interpret(&fields, roles, rules);
    let others = fields.into_iter().zip(roles).filter(|(_, role)| role.is_passed_on());
    (row, others.map(|(field, _)| field).collect())
}

fn interpret(fields: &Others, roles: &[Role], rules: Rules) -> Result<Row, Error> {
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
        let number = (!text.trim().is_empty()).then(|| rules.parse_number(&text));
        number.transpose().map_err(|cause| bad_row!("{name}: {cause}"))
    };

    let hand = match single(|role| matches!(role, Role::Hand(_)))? {
        Some(Cell::Json(list)) if list.get().starts_with('[') => hand_of_json(list.get(), rules)?,
        Some(cell) => rules.parse_hand(&cell.as_text())?,
        None if roles.contains(&Role::Card) => {
            let cards = with(|role| role == Role::Card)
                .filter_map(|(name, cell)| number(name, cell).transpose());
            Hand::new(cards.collect::<Result<Vec<_>, _>>()?)?
        }
        None => return Err(bad_row!("the row has no cards: {CARD_FIELDS}")),
    };
    let target =
        single(|role| role == Role::Target)?.map_or(Ok(None), |cell| number("target", cell))?;
    // What `solve` and `generate` write is graded by its expressions.
    let answer = single(|role| role == Role::Answer)?;
    let answer =
        answer.or_else(|| with(|role| role == Role::Expression).next().map(|(_, cell)| cell));
    let answer = answer.map(|cell| cell.as_text().into_owned());
    Ok(Row { hand, target, answer, rules, own_rules })
}

fn hand_of_json(list: &str, rules: Rules) -> Result<Hand, Error> {
    let items: Vec<&RawValue> = serde_json::from_str(list).map_err(|cause| bad_row!("{cause}"))?;
    let cards = items.iter().take(Hand::MAX_CARDS + 1).zip(1..).map(|(item, place)| {
        let card = rules.parse_number(item.get().trim_matches('"'));
        card.map_err(|cause| bad_row!("card {place}: {cause}"))
    });
    Hand::new(cards.collect::<Result<Vec<_>, _>>()?)
}
