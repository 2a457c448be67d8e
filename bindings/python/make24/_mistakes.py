"""Answers that go wrong at a known step."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from random import Random
from typing import TypeVar, cast

from ._game import Game
from ._types import IllegalMove, LabelledStep, Puzzle

Labeller = Callable[[str | None, Puzzle], list[LabelledStep]]

_Item = TypeVar("_Item")
_GUESSES_PER_MISTAKE = 20


def labelled_answers(
    puzzle: Puzzle, mistakes: int, random: Random, label: Labeller
) -> Iterator[list[LabelledStep]]:
    """The puzzle's solution, and up to so many different answers whose last step is not good."""
    solution = label(puzzle.expression, puzzle)
    if solution:
        yield solution
    guesses = (_guess(puzzle, solution, random) for _ in range(mistakes * _GUESSES_PER_MISTAKE))
    seen: set[tuple[LabelledStep, ...]] = set()
    for guess in guesses:
        steps = label("\n".join(guess), puzzle)
        # A fraction that is not there reads as a division, which is another answer.
        is_as_written = [labelled.step for labelled in steps] == guess
        is_new = steps and is_as_written and steps[-1].label != "good" and tuple(steps) not in seen
        if is_new:
            seen.add(tuple(steps))
            yield steps
        if len(seen) == mistakes:
            return


def _guess(puzzle: Puzzle, solution: list[LabelledStep], random: Random) -> list[str]:
    """A start of the solution and one more step, in which a number may be a little off."""
    game = Game(puzzle.cards, ops="+-*/^")
    start: list[str] = []
    # A step on joined cards is no move of this game, and ends the start early.
    with suppress(IllegalMove):
        for step, _ in solution[: pick(range(len(solution) or 1), random)]:
            game.play(step)
            start.append(step)
    left = cast(list[Fraction], game.numbers)
    if len(left) < 2:
        return []
    first = left.pop(pick(range(len(left)), random))
    second = pick(left, random)
    slip = pick(["none", "none", "result", "card"], random)
    offset = pick([-2, -1, 1, 2], random)
    if slip == "card":
        second += offset
    try:
        move = Game([first, second]).move_at(0, pick("+-*/", random), 1)
    except IllegalMove:
        return []
    stated = cast(Fraction, move.result) + (offset if slip == "result" else 0)
    return [*start, f"{str(move).partition(' = ')[0]} = {stated}"]


def pick(items: Sequence[_Item], random: Random) -> _Item:
    """Of `Random`'s methods, only `random` gives the same in every version of Python."""
    return items[int(random.random() * len(items))]
