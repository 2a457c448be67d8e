//! The tags of a reply: its thinking, which is never the answer, and `<answer>`.

use std::borrow::Cow;

pub(super) const ANSWER: &str = "<answer>";

/// What follows a tag at the start of a text, in any letter case.
pub(super) fn after<'t>(text: &'t str, tag: &str) -> Option<&'t str> {
    let (start, rest) = text.split_at_checked(tag.len())?;
    start.eq_ignore_ascii_case(tag).then_some(rest)
}

/// Leaves out what is inside `<think>`, after one that is not closed, or before a lone `</think>`.
#[inline]
pub(super) fn without_thinking(reply: &str) -> Cow<'_, str> {
    if !reply.contains('<') {
        return reply.into();
    }
    // Where the spoken text that is not yet in `spoken` begins. `None` while it is thinking.
    let (mut spoken, mut from) = (String::new(), Some(0));
    for (at, _) in reply.match_indices('<') {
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
    let (at, _) = text.match_indices('<').find(|&(at, _)| closes(&text[at..]))?;
    Some(&text[..at])
}

/// What the last complete `<answer>` tag holds.
pub(super) fn last_answer(text: &str) -> Option<&str> {
    let (close, _) = text.rmatch_indices('<').find(|&(at, _)| closes(&text[at..]))?;
    up_to_close(text[..close].rmatch_indices('<').find_map(|(at, _)| after(&text[at..], ANSWER))?)
}

fn closes(text: &str) -> bool {
    after(text, "</answer>").is_some()
}
