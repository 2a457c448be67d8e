"""Long searches: checkpoints, and shards on an executor."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import Future, as_completed
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Protocol, cast, runtime_checkable

from . import _native
from ._progress import Lines
from ._types import Cards, Estimate, LimitError, Options

if TYPE_CHECKING:
    from _typeshed import StrPath

Question = tuple[object, ...]

_KEYWORDS = frozenset(["checkpoint", "executor", "shards", "progress"])
_SHARDS_PER_WORKER = 4


class Executor(Protocol):
    """Any executor of `concurrent.futures`, or `make24.ray.RayExecutor`."""

    def submit(self, function: Callable[..., Any], /, *arguments: Any) -> Future[Any]: ...


@runtime_checkable
class ReservingExecutor(Executor, Protocol):
    """One that spans machines, and so knows best how the memory limit is shared."""

    def sharing(self, memory_limit: int, shards: int) -> tuple[Executor, int]: ...


class LongOptions(Options, total=False):
    """The keyword options of `solve`, `gaps` and `census`."""

    checkpoint: StrPath | None
    executor: Executor | None
    shards: int | None
    progress: bool


def is_long(options: LongOptions) -> bool:
    return not _KEYWORDS.isdisjoint(options)


def kept(cards: Cards) -> Cards:
    """Cards that can be read again, and sent to a worker."""
    return cards if isinstance(cards, str | bytes) else list(cards)


def estimate_of(question: Question, options: Options) -> Estimate:
    return Estimate(*_native.estimate(question, options))


@contextmanager
def prepared(question: Question, given: LongOptions, in_rounds: bool = False) -> Iterator[Options]:
    """Runs the shards, and gives the options with which to ask the question itself."""
    options = cast(Options, {name: value for name, value in given.items() if name not in _KEYWORDS})
    folder, executor, shards = given.get("checkpoint"), given.get("executor"), given.get("shards")
    lines = Lines(given.get("progress", False))
    if shards is not None and shards < 1:
        raise ValueError(f"shards must be at least 1, not {shards}")
    if (shards is not None or executor is not None) and not hasattr(executor, "submit"):
        raise TypeError(f"expected an executor, such as a ProcessPoolExecutor, not {executor!r}")
    watched = {**options, "_report": lines.search if lines.shows else None}
    if folder is None and executor is None:
        yield cast(Options, watched)
        return
    checkpoint = _native.Checkpoint(question, folder, options)
    for message in checkpoint.ignored():
        warnings.warn(message, stacklevel=4)
    try:
        if executor is not None:
            count = shards or _SHARDS_PER_WORKER * _workers(executor)
            executor, memory = _sharing(executor, _native.memory_limit(options), count)
            of_shard: Options = {**options, "memory_limit": memory}
            _Cluster(executor, count, checkpoint, question, of_shard, lines).run(in_rounds)
        yield cast(Options, {**watched, "_checkpoint": checkpoint})
    except BaseException:
        # If the disk is full, this says so. An answer needs no checkpoint any more.
        checkpoint.save()
        raise


def _workers(executor: Executor) -> int:
    """The pools of `concurrent.futures` have no public name for their size."""
    known = getattr(executor, "workers", None) or getattr(executor, "_max_workers", None)
    return known or os.cpu_count() or 1


def _sharing(executor: Executor, memory_limit: int, shards: int) -> tuple[Executor, int]:
    """The executor for so many shards, and the bytes for each. Those that run at once share the limit."""
    if isinstance(executor, ReservingExecutor):
        return executor.sharing(memory_limit, shards)
    return executor, max(1, memory_limit // min(shards, _workers(executor)))


class _Cluster:
    """The shards of one question. Their parts come back as text, so no disk need be shared."""

    def __init__(
        self,
        executor: Executor,
        count: int,
        checkpoint: _native.Checkpoint,
        question: Question,
        options: Options,
        lines: Lines,
    ) -> None:
        self._executor, self._count, self._checkpoint = executor, count, checkpoint
        self._question, self._lines = question, lines
        self._options: Options = {**options, "threads": options.get("threads") or 1}

    def run(self, in_rounds: bool) -> None:
        """A round of `gaps` ends at a hard hole, so they go on until one finds nothing to do."""
        # For gaps, one shard covers the integers below the first hole, and spares the others that.
        stops, parts = self._round(range(1)) if in_rounds else [], -1
        while not stops and parts < self._checkpoint.parts():
            parts, stops = self._checkpoint.parts(), self._round(range(self._count))
            if not in_rounds:
                break
        if stops:
            warnings.warn(f"a shard left its rest to this process: {stops[0]}", stacklevel=5)

    def _round(self, indices: range) -> list[LimitError]:
        """Gathers the parts of some shards, and gives the limits that they reached."""
        task = (self._question, self._options, self._checkpoint.to_text())
        shards = [self._executor.submit(_run_shard, *task, index, self._count) for index in indices]
        try:
            for done, shard in enumerate(as_completed(shards), 1):
                # One that failed must not cost the parts of the others.
                if shard.exception() is None:
                    self._checkpoint.add_text(shard.result()[0])
                    self._checkpoint.save()
                self._lines.say(f"{done:,} of {len(shards):,} shards")
        finally:
            for shard in shards:
                shard.cancel()
        return [stop for _, stop in map(Future.result, shards) if stop]


def _run_shard(
    question: Question, options: Options, text: str, index: int, count: int
) -> tuple[str, LimitError | None]:
    """The finished parts, also those from before a limit."""
    checkpoint = _native.Checkpoint(question, None, options)
    checkpoint.add_text(text)
    try:
        checkpoint.run_shard(index, count, options)
    except LimitError as stop:
        return checkpoint.to_text(), stop
    return checkpoint.to_text(), None
