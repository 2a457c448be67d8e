//! One row of input: which of its fields are the cards, the target, the rules and the answer.

use std::fmt;

use serde::Deserializer as _;
use serde::de::{MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::cli::exit::bad_row;
use crate::cli::output::{Cell, Others, is_formula};
use crate::{Error, Hand, Number, Rules};

pub const CARD_FIELDS: &str =
    "name a field cards, nums, numbers or puzzles, or several card1, card2 and so on";

/// What a field is for, going by its name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// The whole hand, with the rank of the name: `cards` wins over `numbers`.
    Hand(usize),
    Card,
    Target,
    Answer,
    Expression,
    Rules,
    Other,
}

impl Role {
    fn of(name: &str) -> Role {
        const HANDS: [&str; 6] = ["cards", "nums", "numbers", "puzzles", "puzzle", "hand"];
        const STEMS: [&str; 6] = ["card", "num", "number", "c", "n", "x"];
        const ORDINALS: [&str; 6] = ["first", "second", "third", "fourth", "fifth", "sixth"];
        let name = name.trim().to_ascii_lowercase();
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        let numbered =
            stem.len() < name.len() && STEMS.contains(&stem.trim_end_matches([' ', '_', '-', '#']));
        match name.as_str() {
            "target" => Role::Target,
            "answer" => Role::Answer,
            "rules" => Role::Rules,
            "expression" => Role::Expression,
            name if matches!(name.as_bytes(), [b'a'..=b'l']) => Role::Card,
            name if numbered || ORDINALS.contains(&name) => Role::Card,
            name => HANDS.iter().position(|&known| known == name).map_or(Role::Other, Role::Hand),
        }
    }

    /// The role of each of a row's fields. One field holds the hand, or else several hold a card.
    pub fn of_all<'n>(names: impl Iterator<Item = &'n String>) -> Vec<Role> {
        let mut roles: Vec<Role> = names.map(|name| Role::of(name)).collect();
        let rank = |role: &Role| if let Role::Hand(rank) = role { Some(*rank) } else { None };
        let best = roles.iter().filter_map(rank).min();
        let by_column = best.is_none_or(|rank| rank >= 4)
            && roles.iter().filter(|&&role| role == Role::Card).count() > 1;
        for role in &mut roles {
            match *role {
                Role::Hand(rank) if by_column || Some(rank) != best => *role = Role::Other,
                Role::Card if !by_column => *role = Role::Other,
                _ => {}
            }
        }
        roles
    }

    pub fn holds_cards(self) -> bool {
        matches!(self, Role::Hand(_) | Role::Card)
    }

    /// Whether the field is copied to the output.
    pub fn is_passed_on(self) -> bool {
        matches!(self, Role::Answer | Role::Expression | Role::Rules | Role::Other)
    }
}

/// A row as it was read. The work of parsing it is left to the threads.
pub enum Raw {
    Text(String),
    Json(String),
    Cells(Vec<String>),
    Bad(String),
}

/// The columns of a CSV or TSV file.
#[derive(Default)]
pub struct Header {
    pub names: Vec<String>,
    pub roles: Vec<Role>,
    /// Spreadsheets that write `2,5` and `1.200` part their cells with something else.
    pub parted_by_commas: bool,
}

impl Header {
    /// Refuses `1.200` where it may be 1200.
    fn check_points(&self, cells: &[String]) -> Result<(), Error> {
        let reads_two_ways = |word: &&str| {
            word.split_once('.').is_some_and(|(whole, rest)| {
                (1..=3).contains(&whole.len()) && !whole.starts_with('0') && rest.len() == 3
            })
        };
        let numeric = cells.iter().zip(&self.roles).filter(|(_, role)| !role.is_passed_on());
        let mut words =
            numeric.flat_map(|(cell, _)| cell.split(|c: char| !c.is_ascii_digit() && c != '.'));
        match words.find(reads_two_ways).filter(|_| !self.parted_by_commas) {
            Some(word) => Err(bad_row!(
                "'{word}' reads two ways in a file without commas: write {} for thousands, or {word}0 for decimals",
                word.replace('.', "")
            )),
            None => Ok(()),
        }
    }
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
            Raw::Json(text) => match json_fields(text) {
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

/// The fields of a JSON object in their order. Numbers stay text, so that none is rounded.
fn json_fields(text: &str) -> serde_json::Result<Others> {
    struct Fields;

    impl<'de> Visitor<'de> for Fields {
        type Value = Others;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("an object")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Others, A::Error> {
            let mut fields = Others::new();
            while let Some((name, value)) = map.next_entry::<String, &RawValue>()? {
                let json = value.get();
                let cell = match json.as_bytes() {
                    b"null" => Cell::Null,
                    [b'"', ..] => serde_json::from_str(json)
                        .map_or_else(|_| Cell::Json(value.to_owned()), Cell::Text),
                    _ => Cell::Json(value.to_owned()),
                };
                fields.push((name, cell));
            }
            Ok(fields)
        }
    }

    let mut reader = serde_json::Deserializer::from_str(text);
    let fields = reader.deserialize_map(Fields)?;
    reader.end().map(|()| fields)
}
