//! A puzzle that is an object within its row, as in verl's `reward_model.ground_truth`.

use super::columns::Role;
use super::{Cell, Others, bad_row, json};
use crate::Error;

/// The object that holds the cards.
pub struct Nested {
    pub fields: Others,
    pub roles: Vec<Role>,
}

impl Nested {
    /// It also reads JSON that is stored as text.
    fn of(cell: &Cell) -> Option<Nested> {
        let fields = cell.is_object().then(|| json::fields(&cell.as_text()))?.ok()?;
        Some(Nested { roles: Role::by_name(fields.iter().map(|(name, _)| name)), fields })
    }
}

/// The object in which a dotted path ends.
pub fn around(fields: &Others, path: &str) -> Result<Option<Nested>, Error> {
    let Some((object, _)) = path.rsplit_once('.') else { return Ok(None) };
    Ok(json::at_path(fields, object)?.and_then(|cell| Nested::of(&cell)))
}

/// The one object within a row that has a field for the hand.
pub fn with_cards(fields: &Others, roles: &[Role]) -> Result<Option<Nested>, Error> {
    let mut found = Vec::new();
    gather(fields, roles, "", json::DEEPEST, &mut found);
    match &found[..] {
        [(first, _), (second, _), ..] => Err(bad_row!(
            "both {first:?} and {second:?} may hold the cards; give --cards-field and --target-field"
        )),
        _ => Ok(found.pop().map(|(_, nested)| nested)),
    }
}

/// Adds each such object, with the path of its cards. A model's reply may be JSON, but is no puzzle.
fn gather(
    fields: &Others,
    roles: &[Role],
    path: &str,
    depth: usize,
    found: &mut Vec<(String, Nested)>,
) {
    let others = fields.iter().zip(roles).filter(|(_, role)| **role != Role::Answer);
    for (name, nested) in others.filter_map(|((name, cell), _)| Some((name, Nested::of(cell)?))) {
        let path = format!("{path}{name}.");
        match nested.roles.iter().position(|role| matches!(role, Role::Hand(_))) {
            Some(place) => found.push((path + &nested.fields[place].0, nested)),
            None if depth > 1 => gather(&nested.fields, &nested.roles, &path, depth - 1, found),
            None => {}
        }
    }
}

/// The name of a field that holds a list of objects with cards.
pub fn list_of_rows(fields: &Others) -> Option<&str> {
    let has_rows = |cell: &Cell| {
        let items = json::fields(&cell.as_text()).ok()?;
        Some(Nested::of(&items.first()?.1)?.roles.iter().any(|role| role.holds_cards()))
    };
    fields.iter().find(|(_, cell)| has_rows(cell) == Some(true)).map(|(name, _)| name.as_str())
}
