"""The score of a whole evaluation."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, Any

from . import _native
from ._decks import natural
from ._types import Number, Options

if TYPE_CHECKING:
    from typing_extensions import Unpack

ROWS_PER_BATCH = 8192


class ScoreOptions(Options, total=False):
    """The keyword options of `score`."""

    by: str | Iterable[str]
    pass_at: int | Iterable[int]
    solutions: bool
    answer: str | None
    cards_field: str | None
    target_field: str | None
    rules_field: str | None
    target_last: bool
    target: Number | None
    allow_negation: bool
    strict: bool
    starts_thinking: bool | None


@dataclass(frozen=True, slots=True)
class Score:
    """The figures of one group of replies. The `group` of all the replies is empty."""

    group: dict[str, Any]
    puzzles: int
    replies: int
    accuracy: float | None
    interval: tuple[float, float] | None
    pass_at: dict[int, float | None]
    verdicts: dict[str, int]
    solutions: int | None = None


def score(rows: Iterable[Mapping[str, Any]], **options: Unpack[ScoreOptions]) -> list[Score]:
    """Grades rows as `make24 score` does. It gives a `Score` for each group, and last for all.

    by: the fields to group by, or "size", "solvable" or "difficulty".
    pass_at: the numbers of tries; by default 1, and the fewest replies that a puzzle has.
    solutions: True counts the distinct solutions found, with a search for each correct reply.
    answer: the field with the reply: a text, chat messages, or a list of either.
    cards_field, target_field, rules_field, target_last: as the command's options of those names.
    target: for the rows that have none.
    allow_negation, strict, starts_thinking: as for `check`. The last is by default as the rows show.

    A row that cannot be read, or whose target or reply is in doubt, raises a ValueError that says
    which it is.
    """
    if isinstance(rows, str | os.PathLike):
        raise TypeError("score takes rows; for a file, use make24.parquet.score or the command")
    if unknown := sorted(options.keys() - ScoreOptions.__annotations__.keys()):
        raise TypeError(f"score has no keyword {unknown[0]!r}; help(make24.score) lists them")
    rest: dict[str, Any] = dict(options)
    by, tries = names_of(rest.pop("by", ())), rest.pop("pass_at", ())
    tries = [natural("pass_at", k) for k in (tries if isinstance(tries, Iterable) else [tries])]
    if 0 in tries:
        raise ValueError("pass_at must be 1 or more")
    solutions = rest.pop("solutions", False)
    style = (
        rest.pop("allow_negation", False),
        rest.pop("strict", False),
        rest.pop("starts_thinking", None),
    )
    limits_and_rules = {name: rest.pop(name) for name in Options.__annotations__ if name in rest}
    reader, left = _native.Reader(limits_and_rules, style=style, **rest), map(_checked, rows)
    batches = iter(lambda: list(islice(left, ROWS_PER_BATCH)), [])
    table = reader.score(batches, by, tries, solutions)
    return [_score_of(json.loads(line)) for line in table.split("\n") if line]


def names_of(by: str | Iterable[str]) -> list[str]:
    return [by] if isinstance(by, str) else list(by)


def _checked(row: object) -> object:
    if not hasattr(row, "items"):
        raise TypeError(f'a row is a mapping, as in frame.to_dict("records"), unlike {row!r:.200}')
    return row


def _score_of(figures: dict[str, Any]) -> Score:
    figures["interval"] = figures["interval"] and tuple(figures["interval"])
    figures["pass_at"] = {int(k): chance for k, chance in figures["pass_at"].items()}
    return Score(**figures)
