"""The action in a player's reply, which may also hold thinking, prose, Markdown and LaTeX."""

from __future__ import annotations

import re

# Only the end of a reply is read, which keeps the time short.
_MOST_CHARACTERS = 2000
_END_OF_THINKING = re.compile(r"</think(?:ing)?>|\[/THINK\]|<channel\|>")
_THINKING = re.compile(r"<think(?:ing)?>|\[THINK\]|<\|channel>thought")
_MARKED = re.compile(r"<answer>([^<]*)</answer>|\\boxed\{((?:[^{}]|\{[^{}]*\})*)\}")
_LABEL = re.compile(r"^(?:[-*>] |\d+\. )?(?:[\w ]{1,30}: )?")
_PROSE = re.compile(r"^(?:(?!join\b|[AJQK] [-+*/^x×÷]|[AJQK] join)[a-z']+,? +)+", re.IGNORECASE)
_PLAIN = [
    (re.compile(r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}"), r"\1/\2"),
    (re.compile(r"\\times|\\cdot"), "*"),
    (re.compile(r"\\div"), "/"),
    (
        re.compile(
            r"\\text|\\left|\\right|\\[()\[\]]|[$`{}]|(?<!\S)\*\*(?=\S)|(?<=\S)\*\*(?![\w(])"
        ),
        "",
    ),
]


def action_in(reply: str) -> str:
    """What the last `<answer>` tag or `\\boxed{}` holds, or else the last line, as plain text."""
    spoken = _THINKING.split(_END_OF_THINKING.split(reply)[-1])[0][-_MOST_CHARACTERS:]
    marked = _MARKED.findall(spoken)
    action = "".join(marked[-1]) if marked else spoken.rstrip("`\n\r ").rpartition("\n")[2]
    for pattern, plain in _PLAIN:
        action = pattern.sub(plain, action)
    return _LABEL.sub("", action.partition(". Left: ")[0].strip()).strip("\"'!. \n")


def without_prose(action: str) -> str:
    """A move without the words before it, as in "I play 8 / 3"."""
    return _PROSE.sub("", action)
