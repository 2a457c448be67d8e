"""Questions about hands."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from typing import TYPE_CHECKING, Literal

from . import _native
from ._long import LongOptions, estimate_of, is_long, kept, prepared
from ._native import Verdict
from ._types import (
    Cards,
    Estimate,
    Expression,
    Hints,
    LabelledStep,
    Number,
    Options,
    Step,
)

if TYPE_CHECKING:
    from typing_extensions import Unpack


def reachable(
    cards: Cards, *, integers: bool = False, **options: Unpack[Options]
) -> list[Fraction]:
    """Every value that the cards can make, ascending; with `integers`, only those."""
    return _native.reachable(cards, integers, options)


def solve(cards: Cards, target: Number = 24, **options: Unpack[LongOptions]) -> Expression | None:
    """An expression for the target, or None as a proof that there is none.

    Raises LimitError if the search had to stop, and ValueError for bad cards.
    """
    if is_long(options):
        cards = kept(cards)
        with prepared((cards, target), options) as native_options:
            return _native.solve(cards, target, False, native_options)
    return _native.solve(cards, target, False, options)


def bounds(**options: Unpack[Options]) -> str | None:
    """The bounds that "no solution", a fewest count and a list of values rest on, if any."""
    return _native.bounds(options)


def estimate(cards: Cards, target: Number = 24, **options: Unpack[Options]) -> Estimate:
    """What `solve` would take to prove that there is no solution. It searches nothing."""
    return estimate_of((cards, target), options)


def solvable(cards: Cards, target: Number = 24, **options: Unpack[Options]) -> bool:
    """Whether there is a solution, without the cost of a particular one. False is a proof."""
    return _native.solvable(cards, target, options)


def nearest(cards: Cards, target: Number = 24, **options: Unpack[Options]) -> Expression | None:
    """An expression for the value closest to the target, the lower one in a tie.

    None only if the rules let the cards make no value at all.
    """
    return _native.solve(cards, target, True, options)


def solutions(
    cards: Cards,
    target: Number = 24,
    *,
    distinct: Literal["ideas", "formulas"] = "ideas",
    limit: int | None = None,
    **options: Unpack[Options],
) -> list[Expression]:
    """The distinct solutions, simplest first: as people count them, or by the stricter formulas.

    With a `limit` and more than eight cards, they are the simplest of the first ones found.
    """
    return _native.solutions(cards, target, distinct, limit, options)


def check(
    answer: str | None,
    cards: Cards,
    target: Number = 24,
    *,
    allow_negation: bool = False,
    strict: bool = False,
    starts_thinking: bool = False,
    **options: Unpack[Options],
) -> Verdict:
    """Grades an expression, a series of steps or a whole reply. No answer makes it raise.

    With `strict`, only the last <answer> tag counts, and it holds one expression or "no solution".
    With `starts_thinking`, the prompt opened the thinking, and a reply must close it to answer.
    """
    return _native.check(answer, cards, target, (allow_negation, strict, starts_thinking), options)


def label(
    answer: str | None,
    cards: Cards,
    target: Number = 24,
    *,
    allow_negation: bool = False,
    strict: bool = False,
    starts_thinking: bool = False,
    **options: Unpack[Options],
) -> list[LabelledStep]:
    """A proved label for each operation of a whole or partial answer."""
    steps = _native.label(answer, cards, target, (allow_negation, strict, starts_thinking), options)
    return list(map(LabelledStep._make, steps))


def which_solution(
    answer: str | None,
    cards: Cards,
    target: Number = 24,
    *,
    allow_negation: bool = False,
    strict: bool = False,
    starts_thinking: bool = False,
    **options: Unpack[Options],
) -> Expression | None:
    """The entry of `solutions` that a correct answer counts as, or else None."""
    return _native.which_solution(
        answer, cards, target, (allow_negation, strict, starts_thinking), options
    )


def hints(
    cards: Cards,
    target: Number = 24,
    *,
    after: Iterable[Step | str] = (),
    **options: Unpack[Options],
) -> Hints:
    """Which next steps keep the puzzle solvable after some, such as "8 / 3", and which was fatal."""
    taken = [after] if isinstance(after, str) else [str(step) for step in after]
    return Hints(*_native.hints(cards, target, taken, options))


def rate(cards: Cards, target: Number = 24, **options: Unpack[Options]) -> float | None:
    """How hard people find the puzzle (about their seconds, at four cards), or None if unsolvable."""
    return _native.rate(cards, target, options)


def solve_many(
    hands: Iterable[Cards], target: Number | Iterable[Number] = 24, **options: Unpack[Options]
) -> list[Expression | None]:
    """`solve` for each hand, on all cores. Give one target, or one for each hand."""
    return _native.solve_many(_rows(target, hands), options)


def check_many(
    answers: Iterable[str | None],
    hands: Iterable[Cards],
    target: Number | Iterable[Number] = 24,
    *,
    allow_negation: bool = False,
    strict: bool = False,
    starts_thinking: bool = False,
    **options: Unpack[Options],
) -> list[Verdict]:
    """`check` for each answer and its hand, on all cores. Give one target, or one for each."""
    return _native.check_many(
        _rows(target, answers, hands), (allow_negation, strict, starts_thinking), options
    )


def _rows(
    target: Number | Iterable[Number], *columns: Iterable[object]
) -> list[tuple[object, ...]]:
    if isinstance(target, Iterable) and not isinstance(target, str):
        return list(zip(*columns, target, strict=True))
    return [(*row, target) for row in zip(*columns, strict=True)]
