"""Questions about whole decks."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import starmap
from operator import index
from typing import TYPE_CHECKING, Any, Literal, cast

from . import _native
from ._exclude import Excluded, exclusions
from ._long import LongOptions, estimate_of, prepared
from ._types import Census, Estimate, Options, Puzzle, PuzzleWithRules

if TYPE_CHECKING:
    from typing_extensions import Unpack

Targets = int | range | Sequence[int] | str
Split = Literal["train", "test"] | None

_FIELD_OPTIONS = ("cards_field", "target_field", "rows_field", "target_last")


class GenerateOptions(Options, total=False):
    """The keyword options of `generate`."""

    deck: str | range
    size: Targets
    target: Targets
    seed: int
    shard: tuple[int, int]
    split: Split
    trivial: bool
    unsolvable: float
    difficulty: Sequence[float] | None
    solutions: Targets | None
    rated: bool
    exclude: Excluded
    cards_field: str | None
    target_field: str | None
    rows_field: str | None
    target_last: bool


def census(
    deck: str | range = "1..13", size: int = 4, target: Targets = 24, **options: Unpack[LongOptions]
) -> Census:
    """Tries every hand of a deck against a target, a `range`, or an inclusive `(low, high)`.

    A deck is a `range`, "1..13" (inclusive, with repeats), "cards", "countdown", "krypto", or a
    list such as "1..9,10,10".
    """
    question = (_deck(deck), natural("size", size), bounds(target))
    with prepared(question, options) as native_options:
        return Census(*_native.census(*question, native_options))


def estimate_census(
    deck: str | range = "1..13", size: int = 4, target: Targets = 24, **options: Unpack[Options]
) -> Estimate:
    """What `census` would take, to a factor of ten or so. It searches nothing."""
    return estimate_of((_deck(deck), natural("size", size), bounds(target)), options)


def generate(count: int, **options: Unpack[GenerateOptions]) -> list[Puzzle]:
    """So many distinct puzzles, the same for the same options on every machine and in every release.

    deck, size, target: as for `census`. Sizes such as `(3, 4)` come in turn.
    seed: chooses the puzzles; 0 by default.
    shard: `(i, n)` takes part i of n parts that never overlap, counted from 0.
    split: "test" takes only a tenth of all puzzles, and "train" the others, whatever the seeds.
    trivial: True also takes the puzzles that need no step, as the target is a card or is spelled.
    unsolvable: the share of puzzles that have no solution.
    difficulty: `(low, high)` keeps only those that `rate` puts in this range; up to seven cards.
    solutions: a count, `(low, high)` or "5.." keeps only those with so many distinct solutions.
    rated: False leaves out the difficulty, which is faster.
    exclude: files, puzzles, rows or hands to leave out; a bare hand is left out for every target.
    cards_field, target_field: where those files and rows have them, such as "metadata.numbers".
    rows_field, target_last: as the command's --rows-field and --target-last, for those files.

    Asking for more than exist raises a ValueError that says how many there are.
    """
    puzzles = stream(count, options)
    _native.make_room_for_puzzles(count, {"memory_limit": options.get("memory_limit")})
    return [puzzle for batch in batches(puzzles) for puzzle in batch]


def stream(count: int, options: GenerateOptions) -> _native.Puzzles:
    return _native.Puzzles(*request_of(count, options))


def self_contained(options: GenerateOptions) -> GenerateOptions:
    """The same options, but with the puzzles of `exclude` in place of its files and iterators."""
    given: dict[str, Any] = dict(options)
    fields = {name: given.pop(name) for name in _FIELD_OPTIONS if name in given}
    limits_and_rules = {name: given[name] for name in given.keys() & Options.__annotations__}
    reader = _native.Reader(limits_and_rules, **fields)
    given["exclude"] = list(exclusions(given.get("exclude", ()), reader))
    return cast(GenerateOptions, given)


def request_of(count: int, options: GenerateOptions) -> tuple[dict[str, Any], dict[str, Any]]:
    """What the generator is asked for, and the options that are left for its solver."""
    rest: dict[str, Any] = dict(self_contained(options))
    solutions, difficulty = rest.pop("solutions", None), rest.pop("difficulty", None)
    request: dict[str, Any] = {
        "count": natural("count", count),
        "deck": _deck(rest.pop("deck", "1..13")),
        "sizes": tuple(natural("size", end) for end in bounds(rest.pop("size", 4))),
        "targets": bounds(rest.pop("target", 24)),
        "seed": natural("seed", rest.pop("seed", 0)),
        "shard": tuple(natural("shard", part) for part in rest.pop("shard", (0, 1))),
        "split": rest.pop("split", None),
        "trivial": rest.pop("trivial", False),
        "exclude": rest.pop("exclude"),
        "unsolvable": rest.pop("unsolvable", 0.0),
        "difficulty": None if difficulty is None else tuple(difficulty),
        "solutions": None if solutions is None else bounds(solutions),
        "rated": rest.pop("rated", True),
    }
    return request, rest


def batches(puzzles: _native.Puzzles) -> Iterator[list[Puzzle]]:
    kind = Puzzle if puzzles.rules is None else partial(PuzzleWithRules, rules=puzzles.rules)
    return iter(lambda: list(starmap(kind, puzzles.take(1 << 16))), [])


def bounds(values: Targets) -> tuple[int, int]:
    if isinstance(values, range):
        if values.step != 1:
            raise ValueError(f"a range must have a step of 1, not {values}")
        return values.start, values.stop - 1
    if isinstance(values, str):
        low, dots, high = values.partition("..")
        return int(low), int(high or sys.maxsize) if dots else int(low)
    if not isinstance(values, Sequence):
        return index(values), index(values)
    if len(values) != 2:
        raise ValueError(f"a range is a pair (low, high), not {values!r:.200}")
    return cast(tuple[int, int], tuple(values))


def natural(name: str, value: int) -> int:
    try:
        number = index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {value!r}") from None
    if number not in range(2**64):
        raise ValueError(f"{name} must be an integer from 0 to 2**64 - 1")
    return number


def _deck(deck: str | range) -> str:
    if isinstance(deck, list | set):
        raise TypeError('deck must be a range or a string, such as "1..13" or "1,1,2,3"')
    return deck if isinstance(deck, str) else "{}..{}".format(*bounds(deck))
