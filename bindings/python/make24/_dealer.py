"""Puzzles that are drawn one at a time, for a data set or an environment without an end."""

from __future__ import annotations

from collections.abc import Callable

from . import _native
from ._decks import GenerateOptions, Split, request_of, self_contained
from ._types import Puzzle

_MOST_DRAWS = 1000


class Dealer:
    """The cards and the target alone decide a puzzle's split and shard. So two of those share no
    puzzle, whatever the seeds and the other options are."""

    def __init__(self, options: GenerateOptions, split: Split) -> None:
        self.options = self_contained(options)
        """The options with what `exclude` held, so that a copy needs no file and no iterator."""
        request, limits_and_rules = request_of(0, {**self.options, "split": split})
        # A stream of no puzzles has the generator find what is wrong with the options.
        _native.Puzzles(request, limits_and_rules)
        self._dealer = _native.Dealer(request, limits_and_rules)
        self._sizes, self._unsolvable = request["sizes"], request["unsolvable"]
        self._shards = request["shard"][1]
        self._split = split

    def __reduce__(self) -> tuple[type[Dealer], tuple[GenerateOptions, Split]]:
        return Dealer, (self.options, self._split)

    def deal(
        self, draw: Callable[[], float], suits: Callable[[Puzzle], bool] = lambda _: True
    ) -> Puzzle:
        """`draw` gives random numbers from 0 to 1. Seeds depend on how many are drawn, and when."""
        fewest, most = self._sizes
        size = fewest + int(draw() * (most - fewest + 1))
        solvable = draw() >= self._unsolvable
        for _ in range(_MOST_DRAWS * self._shards):
            dealt = self._dealer.deal(int(draw() * 2**53), size, solvable)
            if dealt and suits(puzzle := Puzzle(*dealt)):
                return puzzle
        kind = "solvable" if solvable else "unsolvable"
        where = f" in the {self._split} split; split=None deals from all" if self._split else ""
        raise ValueError(f"these options leave too few {kind} puzzles of {size} cards{where}")
