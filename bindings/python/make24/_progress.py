"""How far a long piece of work is, on standard error."""

from __future__ import annotations

import sys
import time
from collections.abc import Iterable, Iterator

from ._types import Puzzle

_FIRST_SECONDS, _MOST_SECONDS = 2.0, 30.0


class Lines:
    """Whole lines, at growing intervals, suit a log and a notebook as well as a terminal."""

    def __init__(self, shows: bool) -> None:
        self.shows = shows
        self._start, self._due = time.monotonic(), _FIRST_SECONDS

    def say(self, done: str, is_last: bool = False) -> None:
        seconds = time.monotonic() - self._start
        if self.shows and (seconds >= self._due or (is_last and self._due > _FIRST_SECONDS)):
            print(f"make24: {done} in {seconds:.0f} s", file=sys.stderr)
            self._due = seconds + min(seconds / 2 + 1, _MOST_SECONDS)

    def search(self, fraction: float | None, target: int | None) -> None:
        work = "searching" if target is None else f"settling {target}"
        self.say(f"{work}: {int(100 * (fraction or 0))}%")


def with_progress(batches: Iterable[list[Puzzle]], total: int, shows: bool) -> Iterator[Puzzle]:
    lines, done = Lines(shows), 0
    for batch in batches:
        done += len(batch)
        lines.say(f"{done:,} of {total:,} puzzles", done == total)
        yield from batch
