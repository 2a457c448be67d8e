//! The `<answer>` tag.

pub(super) const ANSWER: &str = "<answer>";
pub(super) const END_ANSWER: &str = "</answer>";

/// What follows a tag or a phrase at the start of a text, in any letter case.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn after<'t>(text: &'t str, tag: &str) -> Option<&'t str> {
    let (start, rest) = text.split_at_checked(tag.len())?;
    (start == tag || start.eq_ignore_ascii_case(tag)).then_some(rest)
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
    after(text, END_ANSWER).is_some()
}
