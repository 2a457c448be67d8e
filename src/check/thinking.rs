//! The parts of a reply that are never its answer: the model's thinking, and what a tool wrote.

use std::borrow::Cow;

use super::tags::after;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Think,
    EndThink,
    Tool,
    EndTool,
}

/// The mark at the start of a text, and what follows it.
fn mark(text: &str) -> Option<(Mark, &str)> {
    const TAGS: [(&str, Mark); 8] = [
        ("<think>", Mark::Think),
        ("<thinking>", Mark::Think),
        ("<|channel>thought", Mark::Think),
        ("</think>", Mark::EndThink),
        ("</thinking>", Mark::EndThink),
        ("<channel|>", Mark::EndThink),
        ("<tool_response>", Mark::Tool),
        ("</tool_response>", Mark::EndTool),
    ];
    /// Only in capitals, as `[Think]` is also a heading that nothing closes.
    const BRACKETS: [(&str, Mark); 2] = [("[THINK]", Mark::Think), ("[/THINK]", Mark::EndThink)];
    let tag = TAGS.iter().find_map(|&(tag, mark)| Some((mark, after(text, tag)?)));
    tag.or_else(|| BRACKETS.iter().find_map(|&(tag, mark)| Some((mark, text.strip_prefix(tag)?))))
}

/// Each mark, with the place where it starts and the place after it.
fn marks(reply: &str) -> impl Iterator<Item = (usize, Mark, usize)> {
    let openings = reply.bytes().enumerate().filter(|&(_, byte)| byte == b'<' || byte == b'[');
    openings.filter_map(|(at, _)| {
        mark(&reply[at..]).map(|(mark, rest)| (at, mark, reply.len() - rest.len()))
    })
}

/// A quick filter, without branches so that it runs on vectors: whether a reply has the `[` of a
/// mark, or a `<` that is not that of `<answer>` or `</answer>`.
#[inline]
fn may_have_marks(reply: &str) -> bool {
    let bytes = |skipped: usize| reply.as_bytes().get(skipped..).unwrap_or_default().iter();
    bytes(0).zip(bytes(1)).zip(bytes(2)).fold(false, |any, ((&first, &second), &third)| {
        any | (first == b'[') | ((first == b'<') & (second != b'a') & (third != b'a'))
    })
}

/// A reply without its thinking and its tools' text. Either lasts to the end if it is not closed, and
/// all that comes before a lone end of thinking was thinking.
#[inline]
pub(super) fn spoken(reply: &str, starts_thinking: bool) -> Cow<'_, str> {
    if !starts_thinking && !may_have_marks(reply) {
        return reply.into();
    }
    let (mut is_thinking, mut is_in_tool) = (starts_thinking, false);
    // The spoken text so far, but for the stretch that began at `from`.
    let (mut earlier, mut from) = (String::new(), 0);
    for (start, mark, end) in marks(reply) {
        let is_speaking = !is_thinking && !is_in_tool;
        match mark {
            // A tool's text may hold any mark, and the model wrote none of them.
            _ if is_in_tool => is_in_tool = mark != Mark::EndTool,
            Mark::EndTool => continue,
            Mark::Tool => is_in_tool = true,
            Mark::Think => is_thinking = true,
            Mark::EndThink => is_thinking = false,
        }
        match mark {
            Mark::EndThink if is_speaking => earlier.clear(),
            _ if is_speaking => earlier.extend([&reply[from..start], "\n"]),
            _ => {}
        }
        from = end;
    }
    let rest = if is_thinking || is_in_tool { "" } else { &reply[from..] };
    if earlier.is_empty() { rest.into() } else { (earlier + rest).into() }
}
