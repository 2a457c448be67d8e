"""The action in a player's reply, which may also hold thinking, prose, Markdown and LaTeX."""

from __future__ import annotations

import re

from . import _native

NO_SOLUTION = "no solution"

# Only the end of a reply is read, which keeps the time short.
_MOST_CHARACTERS = 2000
_MARKED = re.compile(r"<answer>([^<]*)</answer>|\\boxed\{((?:[^{}]|\{[^{}]*\})*)\}")
# Any other words may change the meaning, as in "do not undo" and "twice 3 + 4".
_LEAD_IN = re.compile(
    r"(?:\* |\d+\. )?(?:(?:now|so|then|next),? )?"
    r"(?:(?:my |next |final )*(?:move|action|answer|step(?: \d+)?)(?::| is) "
    r"|(?:I|I will|I'll|let's) (?:play|try|choose|do) |I (?:will )?(?=undo|join))?",
    re.IGNORECASE,
)
# A point before a digit or a bracket starts a decimal.
_OPENING = re.compile(r"^(?:[\"' \n]|\.(?![\d(]))+")
_CLAIM = re.compile(
    r"(?:I think )?(?:(?:there is )?no solution(?: exists)?|(?:it is )?impossible)", re.IGNORECASE
)
_OTHER_REMARK = re.compile(r"\((?!place|left|sqrt)[a-z]{2}[^)]*\d", re.IGNORECASE)
_PLAIN = [
    (re.compile(r"\\[dt]?frac\{(-?\d+)\}\{(\d+)\}"), r"\1/\2"),
    (re.compile(r"\\times|\\cdot"), "*"),
    (re.compile(r"\\div"), "/"),
    (re.compile(r"\\sqrt\{([^{}]*)\}"), r"sqrt(\1)"),
    (re.compile(r"\\overline\{(\d+)\}"), r"(\1)"),
    (
        re.compile(
            r"\\text|\\left|\\right|\\[()\[\]]|[$`{}]|(?<!\S)\*\*(?=\S)|(?<=\S)\*\*(?![\w(])"
        ),
        "",
    ),
]


def action_in(reply: str) -> str:
    """What the last `<answer>` tag or `\\boxed{}` holds, or else the last line, as plain text."""
    spoken = _native.spoken(reply)[-_MOST_CHARACTERS:]
    marked = _MARKED.findall(spoken)
    action = "".join(marked[-1]) if marked else spoken.rstrip("`\n\r ").rpartition("\n")[2]
    for pattern, plain in _PLAIN:
        action = pattern.sub(plain, action)
    action = action.partition(". Left: ")[0].strip()
    action = _LEAD_IN.sub("", action, count=1).rstrip("\"'. \n")
    action = _OPENING.sub("", action)
    if _CLAIM.fullmatch(action.rstrip("!")):
        return NO_SOLUTION
    # A remark with numbers of its own may take the move back.
    return "" if _OTHER_REMARK.search(action) else action
