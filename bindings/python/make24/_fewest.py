"""The fewest cards that make a target."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, overload

from . import _native
from ._types import Cards, Fewest, Number, Options

if TYPE_CHECKING:
    from typing_extensions import Unpack

Targets = range | tuple[int, int] | list[Number]


@overload
def fewest(
    cards: Cards, target: Targets, *, count: bool = False, **options: Unpack[Options]
) -> list[Fewest]: ...
@overload
def fewest(
    cards: Cards, target: Number = 24, *, count: bool = False, **options: Unpack[Options]
) -> Fewest: ...
def fewest(
    cards: Cards, target: Number | Targets = 24, *, count: bool = False, **options: Unpack[Options]
) -> Fewest | list[Fewest]:
    """How few of the cards make a target, if each may be used any number of times.

    For a `range`, a list, or a pair of the first and the last integer, it gives a list. The time limit
    holds for all of them together. A limit raises nothing: the answers say what is known.
    With `count`, they have no expressions, which may take far less time.
    """
    if isinstance(target, tuple):
        first, last = target
        target = range(first, last + 1)
    if isinstance(target, str) or not isinstance(target, Iterable):
        return fewest(cards, [target], count=count, **options)[0]
    if (
        isinstance(target, range)
        and target.step == 1
        and max(abs(target.start), abs(target.stop)) < 2**63
    ):
        answers = _native.fewest_in(cards, (target.start, target.stop - 1), count, options)
    else:
        answers = _native.fewest(cards, target, count, options)
    return [Fewest(*fields) for fields in answers]
