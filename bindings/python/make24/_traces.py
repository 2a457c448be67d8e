"""A search written out: it tries, fails, backs up and succeeds, and every step in it is true."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from random import Random

from ._game import Game
from ._mistakes import pick
from ._native import Move

_MOST_DRAFTS = 20


def trace(
    game: Game, wrong_turns: float, random: Random, is_read_back: Callable[[str], bool]
) -> str:
    """Plays the game to its end. A wrong turn may happen to make a number that a later step uses, and
    then no reader can tell where that came from. Such a draft is dropped."""
    for draft in range(_MOST_DRAFTS + 1):
        while game.undo():
            pass
        text = "\n".join(_lines(game, wrong_turns if draft < _MOST_DRAFTS else 0, random))
        if is_read_back(text):
            break
    return text


def _lines(game: Game, wrong_turns: float, random: Random) -> Iterator[str]:
    while not game.is_won:
        good = game.good_moves()
        # Equal cards give moves that read the same.
        bad = list({str(move): move for move in game.moves() if move not in good}.values())
        while bad and random.random() < wrong_turns:
            bad.remove(first := pick(bad, random))
            yield from _dead_end(game, first, random)
        if not good:
            yield "There is no solution."
            return
        yield _line(game, game.hints().moves[0])
    if all(move.op == "join" for move in game.played):
        yield f"Answer: {game.solution}"


def _dead_end(game: Game, first: Move, random: Random) -> Iterator[str]:
    lines = [_line(game, first)]
    while moves := game.moves():
        lines.append(_line(game, pick(moves, random)))
    for _ in lines:
        game.undo()
    yield from [*lines[:-1], f"{lines[-1]} ❌", f"Back to {game}."]


def _line(game: Game, move: Move) -> str:
    game.play(move)
    return f"{move} (left: {game})"
