"""What goes into the package's functions, and what comes out."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, SupportsIndex, TypedDict

from ._native import Move, Parsed, parse_step

Number = SupportsIndex | Fraction | Decimal | float | str
Cards = Iterable[Number] | str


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
    max_digits: int | None
    zero_power: bool | None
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


@dataclass(frozen=True, repr=False)
class Step:
    """What makes one number of others. `str` gives a text that `Game.play` and `hints` read.

    `op` is an operator such as "+", a unary step such as "sqrt", or else "join" or "decimal".
    """

    op: str
    operands: tuple[Fraction | Surd, ...]
    result: Fraction | Surd
    _text: str = field(compare=False)

    @property
    def left(self) -> Fraction | Surd:
        """The first operand."""
        return self.operands[0]

    @property
    def right(self) -> Fraction | Surd | None:
        """The second operand, if there is one."""
        return self.operands[1] if len(self.operands) > 1 else None

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<Step {self}>"

    def __setstate__(self, state: dict[str, Any] | list[Any]) -> None:
        # Version 0.1 pickled a list of the left operand, the operator, the right one and the result.
        fields = (
            vars(parse_step("({}) {} ({})".format(*state))) if isinstance(state, list) else state
        )
        vars(self).update(fields)


@dataclass(frozen=True, slots=True, repr=False)
class Surd:
    """A root that does not come out. It has `str`, as "sqrt(2)", and `float`."""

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


class Tree(TypedDict, total=False):
    """A node of an expression. Each has a `kind` and a `value`.

    A step has an `op` and its `parts`, and the others have their `cards`. A decimal also counts how many
    of those are `whole`, before the point, and how many are `repeating`.
    """

    kind: Literal["card", "joined", "decimal", "unary", "binary"]
    value: Fraction | Surd
    op: str
    parts: list[Tree]
    cards: list[Fraction]
    whole: int
    repeating: int


class Expression(str):
    """The text of an expression, which also knows its value, its steps and its tree."""

    # With braces around joined cards and decimals, where it has any.
    _exact: str | None = None

    @property
    def value(self) -> Fraction:
        """The exact value."""
        return self._parsed().value()

    @property
    def steps(self) -> list[Step]:
        """Each step after those that it depends on, so the last one makes the value."""
        return self._parsed().steps()

    @property
    def tree(self) -> Tree:
        """The expression as nested dictionaries."""
        return self._parsed().tree()

    @property
    def latex(self) -> str:
        """The text for LaTeX's math mode. A notebook shows the expression this way."""
        return self._parsed().latex()

    def _repr_latex_(self) -> str:
        return f"$\\displaystyle {self.latex}$"

    def _parsed(self) -> Parsed:
        return Parsed(self._exact or self)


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
    def status(self) -> Literal["solved", "unsolvable", "unknown"]:
        """It is "solved" if no fewer cards will do, and "unsolvable" if no number of them will."""
        if self.limit is not None:
            return "unknown"
        return "unsolvable" if self.count is None else "solved"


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
