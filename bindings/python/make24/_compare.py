"""Enumeration, the plain DP and the tuned search, side by side."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from . import _native
from ._types import Cards, Expression, Number, Options

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, slots=True)
class Run:
    """What one `method` found for so many `cards`, and what that cost.

    `status` is "solved", "unsolvable", "counted", or "unknown" at a limit. `count` is the number of
    values, and `work` that of the pairs of values that were combined.
    """

    method: str
    cards: int
    status: str
    expression: Expression | None
    count: int | None
    work: int
    seconds: float


def compare(
    cards: Cards,
    target: Number = 24,
    values: bool = False,
    *,
    methods: str | Iterable[str] = ("enumerator", "plain", "tuned"),
    growth: bool = False,
    **options: Unpack[Options],
) -> list[Run]:
    """A run of each method for the target or, with `values`, for all the values.

    Each method has the whole time limit. `growth` adds the runs for the first 2 cards, the first 3
    and so on; a method that has reached a limit sits out the larger hands.
    """
    names = methods.split(",") if isinstance(methods, str) else list(methods)
    runs = _native.compare(cards, None if values else target, names, growth, options)
    return [Run(*fields) for fields in runs]
