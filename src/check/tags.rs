//! The tags of a reply: its thinking, which is never the answer, and `<answer>`.

use std::borrow::Cow;

pub(super) const ANSWER: &str = "<answer>";

/// What follows a tag or a phrase at the start of a text, in any letter case.
pub(super) fn after<'t>(text: &'t str, tag: &str) -> Option<&'t str> {
    let (start, rest) = text.split_at_checked(tag.len())?;
    start.eq_ignore_ascii_case(tag).then_some(rest)
}

/// Leaves out what is inside `<think>`, after one that is not closed, or before a lone `</think>`.
#[inline]
pub(super) fn without_thinking(reply: &str) -> Cow<'_, str> {
    let may_think = |at: usize| {
        matches!(reply.as_bytes()[at + 1..], [b't' | b'T', ..] | [b'/', b't' | b'T', ..])
    };
    if !reply.contains('<') || !openings(reply).any(may_think) {
        return reply.into();
    }
    // Where the spoken text that is not yet in `spoken` begins. `None` while it is thinking.
    let (mut spoken, mut from) = (String::new(), Some(0));
    for at in openings(reply) {
        let rest_after = |tags: [&str; 2]| tags.iter().find_map(|tag| after(&reply[at..], tag));
        if let Some(rest) = rest_after(["</think>", "</thinking>"]) {
            if from.replace(reply.len() - rest.len()).is_some() {
                spoken.clear();
            }
        } else if rest_after(["<think>", "<thinking>"]).is_some() {
            spoken.extend(from.take().map(|from| [&reply[from..at], "\n"]).into_iter().flatten());
        }
    }
    let rest = from.map_or("", |from| &reply[from..]);
    if spoken.is_empty() { rest.into() } else { (spoken + rest).into() }
}

/// The text up to the first `</answer>`, if there is one.
pub(super) fn up_to_close(text: &str) -> Option<&str> {
    let at = openings(text).find(|&at| closes(&text[at..]))?;
    Some(&text[..at])
}

/// What the last complete `<answer>` tag holds.
pub(super) fn last_answer(text: &str) -> Option<&str> {
    let close = openings(text).rfind(|&at| closes(&text[at..]))?;
    up_to_close(openings(&text[..close]).rev().find_map(|at| after(&text[at..], ANSWER))?)
}

/// Where a tag may start.
#[inline]
fn openings(text: &str) -> impl DoubleEndedIterator<Item = usize> {
    text.bytes().enumerate().filter(|&(_, byte)| byte == b'<').map(|(at, _)| at)
}

fn closes(text: &str) -> bool {
    after(text, "</answer>").is_some()
}
