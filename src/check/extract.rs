//! Finds the part of a long reply that holds its final answer.

/// The last `<answer>` tag, else the last `\boxed{}`, else the last `Answer:` line, else it all.
/// A marked part may itself hold the marks that rank below it.
#[inline]
pub(super) fn final_part(reply: &str) -> &str {
    if !reply.bytes().any(|byte| matches!(byte, b'<' | b'\\' | b':')) {
        return reply;
    }
    let part = tagged(reply).unwrap_or(reply);
    let part = boxed(part).unwrap_or(part);
    labelled(part).unwrap_or(part)
}

fn starts_with(text: &str, word: &str) -> bool {
    text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
}

fn tagged(text: &str) -> Option<&str> {
    const OPEN: &str = "<answer>";
    let (open, _) = text.rmatch_indices('<').find(|&(at, _)| starts_with(&text[at..], OPEN))?;
    let inside = &text[open + OPEN.len()..];
    let close = inside.match_indices('<').find(|&(at, _)| starts_with(&inside[at..], "</answer>"));
    Some(close.map_or(inside, |(at, _)| &inside[..at]))
}

fn boxed(text: &str) -> Option<&str> {
    let inside = text.rsplit_once("\\boxed")?.1.trim_start().strip_prefix('{')?;
    let mut depth = 1usize;
    let close = inside.bytes().position(|byte| {
        depth = depth + usize::from(byte == b'{') - usize::from(byte == b'}');
        depth == 0
    });
    Some(&inside[..close.unwrap_or(inside.len())])
}

/// The rest of the line after the label. If that is empty, the paragraph that follows.
fn labelled(text: &str) -> Option<&str> {
    let is_label = |&(colon, _): &(usize, &str)| {
        let before = text[..colon].trim_end_matches(['*', '_', ' ', '}']).as_bytes();
        before.last_chunk::<6>().is_some_and(|word| word.eq_ignore_ascii_case(b"answer"))
    };
    let rest = &text[text.rmatch_indices(':').find(is_label)?.0 + 1..];
    let has_content = |line: &str| {
        line.contains(|c: char| c.is_alphanumeric()) && !line.trim_start().starts_with("```")
    };
    let mut lines = rest.split_inclusive('\n');
    let first = lines.next().unwrap_or("");
    if has_content(first) {
        return Some(first);
    }
    let start = first.len()
        + lines.clone().take_while(|line| !has_content(line)).map(str::len).sum::<usize>();
    let paragraph = rest[start..].split_inclusive('\n').take_while(|line| !line.trim().is_empty());
    Some(&rest[start..start + paragraph.map(str::len).sum::<usize>()])
}
