//! What the fields of a file are for.

use super::{FileOptions, bad_row};
use crate::Error;

pub const CARD_FIELDS: &str = "name a field cards, nums, numbers or puzzles, or several card1, card2 and so on, or give --cards-field";

const ORDINALS: [&str; 6] = ["first", "second", "third", "fourth", "fifth", "sixth"];

/// Puts the fields with a card each into the order that their names give, such as `card2` before
/// `card10`. Writers of JSON often sort the keys, or shuffle them. Names of mixed kinds stay as they are.
pub fn sort_by_place<T>(cards: &mut [&(String, T)]) {
    let kind_and_place = |name: &str| {
        let name = name.trim().to_ascii_lowercase();
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        match (ORDINALS.iter().position(|&ordinal| ordinal == name), name.as_bytes()) {
            (Some(place), _) => Some((ORDINALS[0].to_string(), place)),
            (_, &[letter @ b'a'..=b'z']) => Some(("a to z".to_string(), letter.into())),
            _ => Some((stem.to_string(), name[stem.len()..].parse().ok()?)),
        }
    };
    let kind = |(name, _): &(String, T)| kind_and_place(name).map(|(kind, _)| kind);
    if cards.windows(2).all(|pair| kind(pair[0]) == kind(pair[1])) {
        cards.sort_by_cached_key(|(name, _)| kind_and_place(name));
    }
}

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

    /// The role of each of a row's fields. The options overrule the names.
    pub fn of_all<'n>(
        names: impl Iterator<Item = &'n String> + Clone,
        args: &FileOptions,
    ) -> Vec<Role> {
        let mut roles = Role::by_name(names.clone());
        for (role, name) in roles.iter_mut().zip(names) {
            let is_named = |field: &String| field.eq_ignore_ascii_case(name.trim());
            *role = match *role {
                _ if args.cards_field.iter().any(is_named) => Role::Card,
                _ if args.target_field.iter().any(is_named) => Role::Target,
                _ if args.answer_field.iter().any(is_named) => Role::Answer,
                _ if args.rules_field.iter().any(is_named) => Role::Rules,
                Role::Rules if args.rules_field.is_some() => Role::Other,
                Role::Hand(_) | Role::Card if !args.cards_field.is_empty() => Role::Other,
                Role::Target if args.target_field.is_some() => Role::Other,
                role => role,
            };
        }
        roles
    }

    /// One field holds the hand, or else several hold a card.
    pub fn by_name<'n>(names: impl Iterator<Item = &'n String>) -> Vec<Role> {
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

/// How the rows of a file are read. Only CSV and TSV have names and roles in common.
#[derive(Default)]
pub struct Header {
    pub args: FileOptions,
    pub names: Vec<String>,
    pub roles: Vec<Role>,
    /// Spreadsheets that write `2,5` and `1.200` part their cells with something else.
    pub parted_by_commas: bool,
}

impl Header {
    pub fn without_columns(args: &FileOptions) -> Header {
        Header { args: args.clone(), ..Header::default() }
    }

    /// Whether the hand is all that a row holds.
    pub fn is_one_hand(&self) -> bool {
        let is_named = self.args.named_fields().next().is_some();
        matches!(self.roles[..], [Role::Hand(_)]) && self.parted_by_commas && !is_named
    }

    /// Refuses `1.200` where it may be 1200.
    pub fn check_points(&self, cells: &[String]) -> Result<(), Error> {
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
