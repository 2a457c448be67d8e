//! What the replies of one model show about whether its prompts open the thinking.

use super::Style;
use super::sightings::Sightings;
use crate::files::reply::Reply;
use crate::{Puzzle, Thinking};

/// What one reply shows, where nothing else tells.
#[derive(Clone, Copy)]
pub enum ThinkingSign {
    /// It closes thinking that it never opened.
    LoneEnd,
    /// It has no mark of thinking, and nothing says why it ended.
    Unmarked { stops_in_a_sentence: bool },
    /// It has no mark either, and was cut off after a complete tag: a draft, or an answer after
    /// which a base model ran on.
    RunOn,
}

impl ThinkingSign {
    pub fn of(reply: &Reply, puzzle: &Puzzle, style: Style) -> Option<ThinkingSign> {
        match (Thinking::of(&reply.text), reply.origin.is_cut_off) {
            (Thinking::OpenedByPrompt, _) => Some(ThinkingSign::LoneEnd),
            (Thinking::Unmarked, None) if !reply.is_blank() => {
                let last = reply.text.trim_end().chars().next_back();
                let stops_in_a_sentence =
                    last.is_some_and(|c| c.is_alphabetic() || ",+-*/(=".contains(c));
                Some(ThinkingSign::Unmarked { stops_in_a_sentence })
            }
            (Thinking::Unmarked, Some(true)) => {
                let without_thinking = style.grader(reply).may_start_thinking(false);
                without_thinking.is_a_try(puzzle, &reply.text).then_some(ThinkingSign::RunOn)
            }
            _ => None,
        }
    }
}

#[derive(Default)]
pub struct ThinkingSigns {
    lone_ends: Sightings,
    unmarked: Sightings,
    stopped_in_a_sentence: u64,
    run_ons: Sightings,
}

/// One or two replies of a kind may be a model's slips, and show nothing about its prompts.
const MOST_SLIPS: u64 = 2;

impl ThinkingSigns {
    pub fn add(&mut self, place: u64, sign: ThinkingSign) {
        match sign {
            ThinkingSign::LoneEnd => self.lone_ends.add(place),
            ThinkingSign::Unmarked { stops_in_a_sentence } => {
                self.unmarked.add(place);
                self.stopped_in_a_sentence += u64::from(stops_in_a_sentence);
            }
            ThinkingSign::RunOn => self.run_ons.add(place),
        }
    }

    /// Why the replies cannot be graded without the user's word. `unit` is "line" or "row".
    pub fn doubt(&self, unit: &str) -> Option<String> {
        match (self.lone_ends.first, self.unmarked.first, self.run_ons.first) {
            (Some(lone_end), Some(unmarked), _) if !self.lone_ends_are_slips() => Some(format!(
                "a reply in {unit} {lone_end} closes thinking that its prompt must have opened, so \
                 one in {unit} {unmarked} may be thinking that was cut off"
            )),
            (None, _, Some(run_on)) if self.run_ons.count > MOST_SLIPS => Some(format!(
                "a reply in {unit} {run_on} was cut off after an answer, which may be a draft in \
                 thinking that its prompt opened"
            )),
            _ => None,
        }
    }

    /// They are, among many replies that read as if they were finished.
    fn lone_ends_are_slips(&self) -> bool {
        self.lone_ends.count <= MOST_SLIPS
            && self.unmarked.count > 10 * self.lone_ends.count
            && self.unmarked.count > 3 * self.stopped_in_a_sentence
    }
}
