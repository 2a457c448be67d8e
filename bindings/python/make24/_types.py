"""What goes into the package's functions, and what comes out."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, Literal, NamedTuple, SupportsIndex, TypedDict

if TYPE_CHECKING:
    from ._native import Move

Number = SupportsIndex | Fraction | Decimal | float | str
Cards = Iterable[Number] | str

Ratio = tuple[int, int]
RawStep = tuple[Ratio, str, Ratio, Ratio]
RawExpression = tuple[str, Ratio, list[RawStep]]


class Options(TypedDict, total=False):
    """The keyword options that every function takes."""

    rules: str | None
    use: Literal["all", "any"] | None
    steps: Literal["any", "integer", "whole", "natural"] | None
    ops: str | None
    max_step: int | None
    in_order: bool | None
    join: bool | None
    faces: Literal[10, "10", "rank"] | None
    unary: str | Iterable[str] | None
    decimals: Literal["none", "point", "repeating"] | None
    threads: int | None
    time_limit: float | None
    memory_limit: int | None


class LimitError(Exception):
    """A search stopped early, so its answer is unknown.

    `limit` is "time", "memory", "cards" or "disk". From `gaps`, it has the `gaps` that were found,
    which are all of them below the integer `unsettled`.
    """

    def __init__(self, message: str, limit: str) -> None:
        super().__init__(message, limit)
        self.limit = limit
        self.gaps: list[int] = []
        self.unsettled: int | None = None

    def __str__(self) -> str:
        return str(self.args[0])


class IllegalMove(ValueError):
    """A move cannot be made. `kind` is "unreadable", "wrong_cards", "illegal" or "miscalculated"."""

    def __init__(self, message: str, kind: str) -> None:
        super().__init__(message, kind)
        self.kind = kind

    def __str__(self) -> str:
        return str(self.args[0])


@dataclass(frozen=True, slots=True, repr=False)
class Step:
    """One operation on two numbers."""

    left: Fraction
    op: str
    right: Fraction
    result: Fraction

    def __str__(self) -> str:
        left, right = (str(n) if str(n).isdigit() else f"({n})" for n in (self.left, self.right))
        return f"{left} {self.op} {right} = {self.result}"

    def __repr__(self) -> str:
        return f"<Step {self}>"


def step_of(raw: RawStep) -> Step:
    left, op, right, result = raw
    return Step(Fraction(*left), op, Fraction(*right), Fraction(*result))


@dataclass(frozen=True, slots=True, repr=False)
class Surd:
    """A root that does not come out, on the table of a game. It has `str`, as "sqrt(2)", and `float`."""

    _text: str
    _near: float = field(compare=False)

    def __str__(self) -> str:
        return self._text

    def __float__(self) -> float:
        return self._near

    def __repr__(self) -> str:
        return f"<Surd {self}>"


class LabelledStep(NamedTuple):
    """A step as an answer has it, such as "4 * 5 = 21".

    Its label is "good", "fatal", "lost", "miscalculated", "illegal" or "wrong_cards".
    """

    step: str
    label: str


class Expression(str):
    """The text of an expression, which also knows its value and its steps."""

    _raw: RawExpression

    @property
    def value(self) -> Fraction:
        """The exact value."""
        return Fraction(*self._raw[1])

    @property
    def steps(self) -> list[Step]:
        """The operations on two rational numbers, each after those that it depends on."""
        return [step_of(step) for step in self._raw[2]]


def expression_of(raw: RawExpression) -> Expression:
    expression = Expression(raw[0])
    expression._raw = raw
    return expression


@dataclass(frozen=True, slots=True)
class Fewest:
    """How few cards make a target. It is proved that none has fewer than `at_least`.

    Where a `limit` such as "time" was reached, `expression` and `count` are the best so far, or None.
    """

    target: Fraction
    expression: Expression | None
    count: int | None
    at_least: int
    limit: str | None

    @property
    def status(self) -> Literal["solved", "unknown"]:
        """It is "solved" if no fewer cards will do."""
        return "solved" if self.limit is None else "unknown"


@dataclass(frozen=True, slots=True)
class Hints:
    """Where a game stands. `next` has every step that keeps it solvable, best first.

    `moves` has the same as moves on `left`, whose places say which of two equal numbers is meant.
    """

    left: list[Fraction | Surd]
    solvable: bool
    next: list[Step]
    fatal_step: int | None
    moves: list[Move] = field(default_factory=list, repr=False, compare=False)


def hints_of(
    raw: tuple[list[Fraction | Surd], bool, list[RawStep], int | None, list[Move]],
) -> Hints:
    left, solvable, steps, fatal_step, moves = raw
    return Hints(left, solvable, [step_of(step) for step in steps], fatal_step, moves)


@dataclass(frozen=True, slots=True)
class Estimate:
    """What a search is likely to take on one core."""

    seconds: float
    bytes: int
    _words: str = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self._words


@dataclass(frozen=True, slots=True)
class Census:
    """The solvable puzzles of a deck: in all, for each hand, and for each target."""

    hands: int
    puzzles: int
    solvable: int
    by_hand: dict[tuple[int, ...], int] = field(repr=False)
    by_target: dict[int, int] = field(repr=False)


@dataclass(slots=True)
class Puzzle:
    """A generated puzzle. Its numbers are plain integers, as data-set tools expect."""

    cards: tuple[int, ...]
    target: int
    solvable: bool
    expression: str | None
    difficulty: float | None

    if TYPE_CHECKING:
        rules: str | None = field(default=None, init=False)
    else:
        # No field, so that puzzles under the classic rules keep their five columns.
        rules = None


@dataclass(slots=True)
class PuzzleWithRules(Puzzle):
    """A puzzle generated under other rules than the classic ones.

    Pass `rules=puzzle.rules` to any function.
    """

    rules: str | None = None
