//! The parts of a reply that are marked as its answer: by a tag, a box, a label or a JSON field.

use std::borrow::Cow;

use smallvec::{SmallVec, smallvec};

use super::tags;
use super::tries::Coverage;

/// Each marker may cover the rest of the reply, so a bound keeps the time linear.
const MOST_MARKERS: usize = 16;

/// A text that is the answer if it holds at least so much.
pub(super) struct Marked<'t> {
    pub text: Cow<'t, str>,
    pub needs: Coverage,
}

/// The texts that one marker may mean, the likeliest first.
type Parts<'t> = SmallVec<[Marked<'t>; 2]>;

pub(super) struct Marker<'t> {
    pub parts: Parts<'t>,
    /// Whether it has an end of its own, as a complete tag or box does.
    pub is_closed: bool,
    /// The rest of the reply: after that end, or else after the marker's start.
    pub after: &'t str,
}

impl<'t> Marker<'t> {
    fn closed(inside: &'t str, after: &'t str) -> Marker<'t> {
        Marker { parts: whatever(inside), is_closed: true, after }
    }

    fn open(parts: Parts<'t>, after: &'t str) -> Marker<'t> {
        Marker { parts, is_closed: false, after }
    }
}

/// The bytes at which [`marker`] may find one.
const MAY_MARK: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0;
    while byte < table.len() {
        table[byte] =
            matches!(byte as u8, b'<' | b'[' | b'\\' | b':' | b'w' | b'W' | b'x' | 0xE0..=0xEF);
        byte += 1;
    }
    table
};

/// From the last to the first.
#[inline]
pub(super) fn markers(reply: &str) -> impl Iterator<Item = Marker<'_>> {
    // The tag that most replies end in is no marker.
    let mut end = reply.strip_suffix(tags::END_ANSWER).unwrap_or(reply).len();
    let next = move || loop {
        end = reply.as_bytes()[..end].iter().rposition(|&byte| MAY_MARK[usize::from(byte)])?;
        if let Some(marker) = marker(reply, end) {
            return Some(marker);
        }
    };
    std::iter::from_fn(next).take(MOST_MARKERS)
}

#[inline]
fn marker(reply: &str, at: usize) -> Option<Marker<'_>> {
    let (before, rest) = reply.split_at(at);
    match rest.chars().next()? {
        '<' => tagged(rest).or_else(|| in_angles(rest)),
        '[' => in_square_tags(rest),
        '\\' => boxed(rest),
        ':' | '：' => labelled(before, rest).map(|parts| Marker::open(parts, rest)),
        'w' | 'W' => announced(before, "final ans", rest, "wer is"),
        'x' => final_expression(before, rest),
        '是' => announced(before, "最终答案", rest, "是"),
        '为' => announced(before, "最终答案", rest, "为"),
        _ => None,
    }
}

fn whatever<'t>(text: impl Into<Cow<'t, str>>) -> Parts<'t> {
    smallvec![Marked { text: text.into(), needs: Coverage::Step }]
}

fn tagged(text: &str) -> Option<Marker<'_>> {
    let rest = tags::after(text, tags::ANSWER)?;
    Some(match tags::up_to_close(rest) {
        Some(inside) => Marker::closed(inside, &rest[inside.len() + tags::END_ANSWER.len()..]),
        None => Marker::open(whatever(rest), rest),
    })
}

/// `<<<4 * 6>>>`, on one line and without a further `<`, which keeps the time linear.
fn in_angles(text: &str) -> Option<Marker<'_>> {
    let rest = text.strip_prefix("<<<")?;
    let (inside, rest) = rest.split_at(rest.find(['<', '>', '\n'])?);
    Some(Marker::closed(inside, rest.strip_prefix(">>>")?))
}

/// `[ANSWER]4 * 6[/ANSWER]`. Without its end, `[Answer]` is a mere heading.
fn in_square_tags(text: &str) -> Option<Marker<'_>> {
    let rest = tags::after(text, "[answer]")?;
    // Stopping at the next tag of either kind keeps the time linear.
    let is_tag =
        |at: &usize| ["[answer]", "[/"].iter().any(|tag| tags::after(&rest[*at..], tag).is_some());
    let (inside, rest) = rest.split_at(rest.match_indices('[').map(|(at, _)| at).find(is_tag)?);
    Some(Marker::closed(inside, tags::after(rest, "[/answer]")?))
}

fn within_tag(text: &str) -> &str {
    tags::up_to_close(text).unwrap_or(text)
}

fn boxed(text: &str) -> Option<Marker<'_>> {
    let rest = text.strip_prefix("\\boxed")?.trim_start().strip_prefix('{')?;
    let mut depth = 1usize;
    let close = within_tag(rest).bytes().position(|byte| {
        depth = depth + usize::from(byte == b'{') - usize::from(byte == b'}');
        depth == 0
    });
    Some(match close {
        Some(close) => Marker::closed(&rest[..close], &rest[close + 1..]),
        None => Marker::open(whatever(within_tag(rest)), rest),
    })
}

fn without_ending<'t>(text: &'t str, ending: &str) -> Option<&'t str> {
    let (start, end) = text.split_at_checked(text.len().checked_sub(ending.len())?)?;
    end.eq_ignore_ascii_case(ending).then_some(start)
}

/// `Answer:`, `Solution:` or `"answer":`, where `rest` starts with the colon.
fn labelled<'t>(before: &str, rest: &'t str) -> Option<Parts<'t>> {
    let label = before.trim_end_matches(['*', '_', ' ', '}', '"', '\'']);
    let answer = without_ending(label, "answer").or_else(|| label.strip_suffix("答案"));
    let lead = answer.or_else(|| without_ending(label, "solution"))?;
    if before.trim_end().ends_with(['"', '\''])
        && let Some(string) = rest.strip_prefix(':').and_then(json_string)
    {
        return Some(whatever(string));
    }
    let words = lead.trim_end_matches([' ', '_']);
    let word = words.rsplit(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or("");
    let is_title =
        ["", "final", "correct", "my"].iter().any(|title| title.eq_ignore_ascii_case(word));
    let rest = within_tag(rest);
    match (is_title && !lead.ends_with(['证', '查']), answer) {
        (true, Some(_)) => Some(answer_in(rest)),
        // A solution is often the heading of all the working.
        (true, None) => Some(line_or((rest, Coverage::Step), rest, Coverage::Whole)),
        // Within a sentence, "the answer:" may lead to a check, and "a solution:" to a guess.
        (false, Some(_)) => {
            Some(line_or((paragraph(rest), Coverage::Whole), rest, Coverage::Whole))
        }
        (false, None) => None,
    }
}

/// A phrase that is cut at its rarest letter, where the search stops.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn announced<'t>(before: &str, start: &str, rest: &'t str, end: &str) -> Option<Marker<'t>> {
    let after = tags::after(rest, end)?;
    without_ending(before, start).map(|_| Marker::open(answer_in(within_tag(after)), after))
}

/// With a stated result, "the final expression is" may lead to a mere check.
fn final_expression<'t>(before: &str, rest: &'t str) -> Option<Marker<'t>> {
    let after = tags::after(rest, "xpression is").or_else(|| tags::after(rest, "xpression:"))?;
    let rest = without_ending(before, "final e").map(|_| within_tag(after))?;
    let needs = if line(rest).contains('=') { Coverage::Whole } else { Coverage::Part };
    Some(Marker::open(line_or((paragraph(rest), Coverage::Whole), rest, needs), after))
}

/// The line, or if that has no more than a first step, the paragraph.
fn answer_in(rest: &str) -> Parts<'_> {
    if !rest.contains('\n') {
        return whatever(rest);
    }
    line_or((paragraph(rest), Coverage::Step), rest, Coverage::Part)
}

fn line_or<'t>(more: (&'t str, Coverage), rest: &'t str, needs: Coverage) -> Parts<'t> {
    let parts = [(line(rest), needs), more];
    parts.map(|(text, needs)| Marked { text: text.into(), needs }).into()
}

/// The first line, and those that its arithmetic runs on to.
fn line(text: &str) -> &str {
    const SIGNS: [char; 6] = ['+', '-', '*', '/', '×', '='];
    let lines = text.split_inclusive('\n');
    let goes_on = |(line, next): &(&str, &str)| {
        let ends_open = line.trim_end().ends_with(SIGNS) && !line.trim_end().ends_with("**");
        !next.contains(char::is_alphabetic) && (ends_open || next.trim_start().starts_with(SIGNS))
    };
    let more = lines.clone().zip(lines.clone().skip(1)).take_while(goes_on).count();
    &text[..lines.take(1 + more).map(str::len).sum()]
}

/// Up to the first empty line after some text.
fn paragraph(text: &str) -> &str {
    let mut has_begun = false;
    let lines = text.split_inclusive('\n').take_while(|line| {
        has_begun |= line.contains(char::is_alphanumeric) && !line.trim_start().starts_with("```");
        !(has_begun && line.trim().is_empty())
    });
    &text[..lines.map(str::len).sum()]
}

/// Models put bare LaTeX into JSON, so `\times` and `\frac` are no escapes here.
fn json_string(text: &str) -> Option<String> {
    let mut rest = text.trim_start().chars();
    let quote = rest.next().filter(|c| matches!(c, '"' | '\''))?;
    let mut string = String::new();
    while let Some(c) = rest.next().filter(|&c| c != quote) {
        let escape = if c == '\\' { rest.as_str() } else { "" };
        let code = || char::from_u32(u32::from_str_radix(escape.get(1..5)?, 16).ok()?);
        let (meant, length) = match escape.chars().next() {
            Some('u') => code().map_or((c, 0), |meant| (meant, 5)),
            Some('n') => ('\n', 1),
            Some(escaped @ ('\\' | '/' | '"' | '\'')) => (escaped, 1),
            _ => (c, 0),
        };
        string.push(meant);
        rest = rest.as_str()[length..].chars();
    }
    Some(string)
}
