"""Answers that go wrong at a known step."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from random import Random
from typing import TypeVar, cast

from ._game import Game
from ._types import IllegalMove, LabelledStep, Puzzle, Step

Labeller = Callable[[str | None, Puzzle], list[LabelledStep]]

_Item = TypeVar("_Item")
_GUESSES_PER_MISTAKE = 20
_FAULTS = {"illegal": 1, "wrong_cards": 2}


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
        is_as_written = [own.step for own in steps] == guess
        is_new = steps and is_as_written and steps[-1].label != "good" and tuple(steps) not in seen
        if is_new and not _has_a_rival(steps, puzzle, label):
            seen.add(tuple(steps))
            yield steps
        if len(seen) == mistakes:
            return


def _has_a_rival(steps: list[LabelledStep], puzzle: Puzzle, label: Labeller) -> bool:
    """Whether the last result, taken as a division, suits the cards better than the last step.

    That is so for `2 / 6 = 1/3` with the cards 1 and 3. A seed's rows leave out such guesses.
    """
    *start, last = steps
    a, _, b, _, result = last.step.split()
    if last.label not in _FAULTS or "/" in a + b or "/" not in result:
        return False
    rival = label("\n".join([*(own.step for own in start), f"{result} = {result}"]), puzzle)
    # A fraction that is on the table gives no step, and only beats numbers that are not there.
    worst = max((_FAULTS.get(own.label, 0) for own in rival[len(start) :]), default=1)
    return worst < _FAULTS[last.label]


def _guess(puzzle: Puzzle, solution: list[LabelledStep], random: Random) -> list[str]:
    """A start of the solution and one more step, in which a number may be a little off."""
    start = [own.step for own in solution[: pick(range(len(solution) or 1), random)]]
    # A seed's rows depend on the order of this list, which is not that of a game's table.
    left = [Fraction(card) for card in puzzle.cards]
    for step in start:
        a, _, b, _, result = step.replace("(", "").replace(")", "").split()
        for operand in map(Fraction, (a, b)):
            # Joined cards are not among them.
            if operand in left:
                left.remove(operand)
        left.append(Fraction(result))
    if len(left) < 2:
        return []
    first = left.pop(pick(range(len(left)), random))
    second, op = pick(left, random), pick("+-*/", random)
    slip, by = pick(["none", "none", "result", "card"], random), pick([-2, -1, 1, 2], random)
    second += by if slip == "card" else 0
    try:
        true = cast(Fraction, Game([first, second]).move_at(0, op, 1).result)
    except IllegalMove:
        return []
    stated = true + (by if slip == "result" else 0)
    return [*start, str(Step(first, op, second, stated))]


def pick(items: Sequence[_Item], random: Random) -> _Item:
    """Of `Random`'s methods, only `random` gives the same in every version of Python."""
    return items[int(random.random() * len(items))]
