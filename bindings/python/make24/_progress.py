"""How far a long piece of work is, on standard error."""

from __future__ import annotations

import sys
import time
from collections.abc import Iterable, Iterator

from ._types import Puzzle

_FIRST_SECONDS, _MOST_SECONDS = 2.0, 30.0


def with_progress(batches: Iterable[list[Puzzle]], total: int, shows: bool) -> Iterator[Puzzle]:
    """Whole lines, at growing intervals, suit a log and a notebook as well as a terminal."""
    start, done, due = time.monotonic(), 0, _FIRST_SECONDS
    for batch in batches:
        done, seconds = done + len(batch), time.monotonic() - start
        if shows and (seconds >= due or (done == total and due > _FIRST_SECONDS)):
            print(f"make24: {done:,} of {total:,} puzzles in {seconds:.0f} s", file=sys.stderr)
            due = seconds + min(seconds / 2 + 1, _MOST_SECONDS)
        yield from batch
