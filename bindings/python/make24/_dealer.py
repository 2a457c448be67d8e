"""Puzzles that are drawn one at a time, for a data set or an environment without an end."""

from __future__ import annotations

from collections.abc import Callable
from hashlib import sha256
from typing import Literal

from . import _native
from ._decks import GenerateOptions, request_of
from ._types import Puzzle

Split = Literal["train", "test"] | None

_PUZZLES_PER_TEST_PUZZLE = 10
_MOST_DRAWS = 1000


class Dealer:
    """The cards and the target alone decide a puzzle's split and shard. So two of those share no
    puzzle, whatever the seeds and the other options are."""

    def __init__(self, options: GenerateOptions, split: Split) -> None:
        if split not in ("train", "test", None):
            raise ValueError(f'split must be "train", "test" or None, not {split!r}')
        request, limits_and_rules = request_of(1, options)
        # A stream of no puzzles has the generator find what is wrong with the options.
        _native.Puzzles(request | {"count": 0}, limits_and_rules)
        self._dealer = _native.Dealer(request | {"shard": (0, 1)}, limits_and_rules)
        self._sizes, self._unsolvable = request["sizes"], request["unsolvable"]
        self._shard, self._split, self._options = request["shard"], split, options

    def __reduce__(self) -> tuple[type[Dealer], tuple[GenerateOptions, Split]]:
        return Dealer, (self._options, self._split)

    def deal(
        self, draw: Callable[[], float], suits: Callable[[Puzzle], bool] = lambda _: True
    ) -> Puzzle:
        """`draw` gives random numbers from 0 to 1. Seeds depend on how many are drawn, and when."""
        fewest, most = self._sizes
        size, solvable = fewest + int(draw() * (most - fewest + 1)), draw() >= self._unsolvable
        for _ in range(_MOST_DRAWS * self._shard[1]):
            dealt = self._dealer.deal(int(draw() * 2**53), size, solvable)
            if dealt and self._is_own(puzzle := Puzzle(*dealt)) and suits(puzzle):
                return puzzle
        raise ValueError(f"these options, split and shard leave too few puzzles of {size} cards")

    def _is_own(self, puzzle: Puzzle) -> bool:
        index, shards = self._shard
        if self._split is None and shards == 1:
            return True
        digest = sha256(f"{sorted(puzzle.cards)} {puzzle.target}".encode()).digest()
        rest, place = divmod(int.from_bytes(digest, "big"), _PUZZLES_PER_TEST_PUZZLE)
        return self._split in (None, "train" if place else "test") and rest % shards == index
