"""A game in progress."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING, Any

from . import _native
from ._native import Move
from ._types import Cards, Expression, Hints, Number, Options, Step, Surd

if TYPE_CHECKING:
    from typing_extensions import Unpack

_LIMITS = ("threads", "time_limit", "memory_limit")


class Game:
    """A puzzle that is being played, under any rules. `str` gives the numbers on the table.

    Only `is_solvable`, `numbers_needed`, `good_moves` and `hints` search.
    The game remembers what they find.
    """

    __slots__ = ("_game", "_limits")

    def __init__(self, cards: Cards, target: Number = 24, **options: Unpack[Options]) -> None:
        self._game = _native.Game(cards, target, options)
        self._limits = {name: value for name, value in options.items() if name in _LIMITS}

    @property
    def cards(self) -> list[Fraction]:
        """The cards that were dealt."""
        return self._game.cards()

    @property
    def target(self) -> Fraction:
        """The number to make."""
        return self._game.target()

    @property
    def rules(self) -> str:
        """The rules, as the option `rules` takes them."""
        return self._game.rules()

    @property
    def numbers(self) -> list[Fraction | Surd]:
        """What is on the table, in its order. A result takes the first of its move's places."""
        return self._game.numbers()

    @property
    def played(self) -> list[Move]:
        """The moves so far, without those that were undone."""
        return self._game.played()

    @property
    def is_won(self) -> bool:
        """Whether the target is on the table, and nothing else if every card must be used."""
        return self._game.is_won()

    @property
    def solution(self) -> Expression | None:
        """The moves that made the target as one expression, if the game is won."""
        return self._game.solution()

    def moves(self) -> list[Move]:
        """Every legal move. Of `a + b` and `b + a` it lists one, and both can be played."""
        return self._game.moves()

    def move_at(self, left: int, op: str, right: int) -> Move:
        """The move with an operator or "join" on two places, or an `IllegalMove` that says why not."""
        return self._game.move_at(left, op, right)

    def play(self, move: Move | Step | str) -> Move:
        """Makes a move, or one written as "8 / 3", "join 1 and 2", "sqrt(4)" or ".4", and returns it.

        Of equal numbers, a text takes the nearest pair from the left, unless it ends in a remark such
        as "(places 2 and 3)", counted from 1. An illegal move changes nothing, and raises
        `IllegalMove`, a ValueError that says why.
        """
        return self._game.play(str(move) if isinstance(move, Step) else move)

    def undo(self) -> Move | None:
        """Takes back the last move and returns it, or None at the start."""
        return self._game.undo()

    def is_solvable(self) -> bool:
        """Whether the game can still be won, or has been. False is a proof."""
        return self._game.is_solvable()

    def numbers_needed(self) -> int | None:
        """How few of the numbers on the table a win needs, or None if the game is lost."""
        return self._game.numbers_needed()

    def good_moves(self) -> list[Move]:
        """Those of `moves` after which the game is solvable."""
        return self._game.good_moves()

    def hints(self) -> Hints:
        """The good moves with the best first, or which move was fatal."""
        return Hints(*self._game.hints())

    def copy(self) -> Game:
        """A game that goes on by itself, and shares what the searches have found."""
        return _of(self._game.copy(), self._limits)

    __copy__ = copy

    def to_json(self) -> str:
        """The whole game, in the format that Rust's serde reads too."""
        return self._game.to_json()

    @staticmethod
    def from_json(text: str) -> Game:
        """The game that `to_json` saved."""
        return _of(_native.Game.from_json(text, {}), {})

    def __getstate__(self) -> tuple[str, dict[str, Any]]:
        return self.to_json(), self._limits

    def __setstate__(self, state: tuple[str, dict[str, Any]]) -> None:
        self._game, self._limits = _native.Game.from_json(*state), state[1]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._game == other._game

    def __str__(self) -> str:
        return str(self._game)

    def __repr__(self) -> str:
        return f"<Game {self} for {self.target}>"


def _of(native: _native.Game, limits: dict[str, Any]) -> Game:
    game = object.__new__(Game)
    game._game, game._limits = native, limits
    return game
