//! The parts of a reply that are never its answer: the model's thinking, and what a tool wrote.

use std::borrow::Cow;

use super::tags::after;

/// What the marks in a reply show about where its thinking began.
///
/// ```
/// use make24::Thinking;
///
/// assert_eq!(Thinking::of("Easy.</think>4 * 6"), Thinking::OpenedByPrompt);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Thinking {
    /// The reply has no mark. It may have no thinking, or be nothing else.
    Unmarked,
    /// The first mark opens the thinking, as `<think>` does.
    OpenedByReply,
    /// The first mark closes the thinking, as `</think>` does.
    OpenedByPrompt,
}

impl Thinking {
    /// Reads the first mark of thinking that no tool wrote.
    pub fn of(reply: &str) -> Thinking {
        let mut searched = 0;
        let mut is_in_tool = false;
        while let Some((_, mark, end)) = next_mark(reply, searched) {
            match mark {
                Mark::Tool | Mark::EndTool => is_in_tool = mark == Mark::Tool,
                _ if is_in_tool => {}
                Mark::Think => return Thinking::OpenedByReply,
                Mark::EndThink => return Thinking::OpenedByPrompt,
            }
            searched = end;
        }
        Thinking::Unmarked
    }

    /// Whether a prompt ends in a mark that opens the thinking.
    pub fn is_opened_by(prompt: &str) -> bool {
        let prompt = prompt.trim_end();
        let last_mark = prompt.rfind(['<', '[']).and_then(|start| mark(&prompt[start..]));
        last_mark == Some((Mark::Think, ""))
    }
}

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

/// The next mark from some place on, with the place where it starts and the place after it.
#[inline]
fn next_mark(reply: &str, mut from: usize) -> Option<(usize, Mark, usize)> {
    const CHUNK: usize = 64;
    let bytes = reply.as_bytes();
    while from < bytes.len() {
        if may_have_marks(&bytes[from..bytes.len().min(from + CHUNK + 2)]) {
            for at in from..bytes.len().min(from + CHUNK) {
                if matches!(bytes[at], b'<' | b'[')
                    && let Some((mark, rest)) = mark(&reply[at..])
                {
                    return Some((at, mark, reply.len() - rest.len()));
                }
            }
        }
        from += CHUNK;
    }
    None
}

/// A quick filter, without branches so that it runs on vectors: whether some bytes have the `[` of a
/// mark, or a `<` that is not that of `<answer>` or `</answer>`.
#[inline]
fn may_have_marks(bytes: &[u8]) -> bool {
    /// A vector of places, and the two bytes after them.
    const WINDOW: usize = 16 + 2;
    let is_suspect = |window: &[u8; WINDOW]| {
        (0..WINDOW - 2).fold(false, |any, at| {
            let first = window[at];
            let second = window[at + 1];
            let third = window[at + 2];
            let is_bracket = (first == b'[') & ((second == b'T') | (third == b'T'));
            any | is_bracket | ((first == b'<') & (second != b'a') & (third != b'a'))
        })
    };
    // The last window overlaps the one before, so that no byte is left for a slow loop.
    let Some(last) = bytes.last_chunk() else {
        return bytes.iter().any(|byte| b"<[".contains(byte));
    };
    let windows = (0..bytes.len()).step_by(WINDOW - 2).map_while(|at| bytes[at..].first_chunk());
    windows.chain([last]).any(is_suspect)
}

/// A reply without its thinking and its tools' text. Either lasts to the end if it is not closed, and
/// all that comes before a lone end of thinking was thinking.
#[inline]
pub(super) fn spoken(reply: &str, starts_thinking: bool) -> Cow<'_, str> {
    if !starts_thinking && !may_have_marks(reply.as_bytes()) {
        return reply.into();
    }
    let mut is_thinking = starts_thinking;
    let mut is_in_tool = false;
    // The spoken text so far, but for the stretch that began at `from`.
    let mut earlier = String::new();
    let mut from = 0;
    let mut searched = 0;
    while let Some((start, mark, end)) = next_mark(reply, searched) {
        searched = end;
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
            _ if is_speaking && from < start => earlier.extend([&reply[from..start], "\n"]),
            _ => {}
        }
        from = end;
    }
    let rest = if is_thinking || is_in_tool { "" } else { &reply[from..] };
    if earlier.is_empty() { rest.into() } else { (earlier + rest).into() }
}
