//! The puzzle in what a trainer passes to a reward function.
//!
//! A trainer cannot name fields, so one that is named like a target is taken for it. And where data
//! sets are mixed, a row has the fields of the others too, as nulls.

use super::{Reply, RowReader};
use crate::files::evaluation::targets;
use crate::files::{Cell, Remark, Role, bad_row, doubts, json, names, row_of};
use crate::{Error, Grader, Puzzle};

impl RowReader {
    /// Of some names of fields, those that may hold a part of the puzzle. It fails if none has a hand.
    pub fn puzzle_fields(&self, names: &[String]) -> Result<Vec<String>, Error> {
        if !names.iter().any(is_hand) {
            return Err(bad_row!(
                "no field is named cards, nums, numbers or puzzles; found {names:?}"
            ));
        }
        // Without a field for the target, any other may hide it.
        let has_target = names.iter().any(|name| role(name) == Role::Target);
        let is_needed = |name: &&String| {
            let is_part =
                is_hand(name) || role(name) == Role::Rules || names::is_like_a_target(name);
            is_part || (!has_target && !names::is_about_tokens(name))
        };
        Ok(names.iter().filter(is_needed).cloned().collect())
    }

    /// A reward sees one reply, so no other row can show it that the prompt opened the thinking.
    pub fn reward_grader(&self, reply: &Reply) -> Grader {
        let style = self.evaluation.style;
        style.grader(reply).may_start_thinking(style.starts_thinking_in(reply).is_none())
    }

    /// `None` if the cards are null, as in a row of another task. `extra` gives the JSON of what else
    /// the trainer knows about the row, which is looked at only if the row has no target.
    pub fn ground_truth(
        &self,
        place: u64,
        json: &str,
        extra: impl FnOnce() -> Option<String>,
    ) -> Result<Option<Puzzle>, Error> {
        let mut fields = json::fields(json).map_err(|cause| bad_row!("{cause}"))?;
        let nulls: Vec<_> = fields.extract_if(.., |(_, cell)| matches!(cell, Cell::Null)).collect();
        let hands = || fields.iter().filter(|(name, _)| is_hand(name));
        let is_nested = hands().all(|(_, cell)| cell.is_object());
        if is_nested && nulls.iter().any(|(name, _)| is_hand(name)) {
            return Ok(None);
        }
        let mut roles = Role::of_all(fields.iter().map(|(name, _)| name), &self.header.args);
        let is_no_list = |((_, cell), role): (&(String, Cell), &Role)| {
            role.holds_cards()
                && matches!(cell, Cell::Json(json) if !json.get().starts_with(['[', '{']))
        };
        if fields.iter().zip(&roles).any(is_no_list) {
            return Err(bad_row!("the cards must be one list in the row {json:.200}"));
        }
        if !roles.contains(&Role::Target) {
            let places = (0..fields.len()).filter(|&place| may_be_target(&fields[place]));
            if places.clone().count() > 1 {
                let names: Vec<&String> = places.map(|place| &fields[place].0).collect();
                return Err(bad_row!(
                    "the fields {names:?} may each hold the target; name one of them target"
                ));
            }
            places.for_each(|place| roles[place] = Role::Target);
        }

        let rules = self.rules();
        let (row, mut others) = row_of(fields, &roles, &self.header.args, rules);
        let row = row?;
        if row.target.is_none() {
            if row.has_target_field || nulls.iter().any(may_be_target) {
                return Err(bad_row!("the target is empty in the row {json:.200}"));
            }
            others.extend(extra().map(|json| ("extra_info".into(), Cell::Text(json))));
            if let Some((path, number)) = targets::hidden_target(&others, "") {
                return Err(bad_row!(
                    "the row has no target, but {path:?} holds {number}; \
                     put the target beside the cards, and name it target"
                ));
            }
            if let Some((name, _)) =
                doubts::unread_numbers(&others).find(|(_, number)| *number > 1.into())
            {
                self.remark(Remark::NotTheTarget { field: name.clone() });
            }
        }
        row.refuse_doubtful_cards()?;
        self.evaluation.note_target(place, &row);
        row.remarks(rules).for_each(|remark| self.remark(remark));
        self.evaluation.puzzles.of(&row).map(Some)
    }
}

fn role(name: &String) -> Role {
    Role::by_name([name].into_iter())[0]
}

fn is_hand(name: &String) -> bool {
    matches!(role(name), Role::Hand(_))
}

/// A goal may as well be an instruction.
fn may_be_target((name, cell): &(String, Cell)) -> bool {
    let text = cell.as_text();
    let is_numeric =
        !text.is_empty() && text.chars().all(|c| c.is_ascii_digit() || "-./ []".contains(c));
    names::is_like_a_target(name) && (is_numeric || name.to_lowercase().contains("target"))
}
