"""The puzzles that `generate` is to leave out."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from . import _native
from ._long import kept
from ._types import Cards, Puzzle


class Exclusion(NamedTuple):
    """A hand that is left out for one target, or with None for every target."""

    cards: Any
    target: Any


Item = os.PathLike[str] | Cards | Puzzle | Mapping[str, Any] | Exclusion
Excluded = os.PathLike[str] | str | Iterable[Item]

_SUFFIXES = (".parquet", ".jsonl", ".json", ".csv", ".tsv", ".txt", ".gz")


def exclusions(items: Excluded, reader: _native.Reader) -> Iterator[Exclusion]:
    for item in [items] if isinstance(items, str | os.PathLike) else items:
        if isinstance(item, os.PathLike) or (
            isinstance(item, str) and item.lower().endswith(_SUFFIXES)
        ):
            yield from map(Exclusion._make, _in_file(Path(item), reader))
        elif isinstance(item, Exclusion):
            yield item
        elif isinstance(item, Puzzle):
            yield Exclusion(item.cards, item.target)
        elif isinstance(item, Mapping):
            yield Exclusion(*reader.excluded_by_row(item))
        else:
            yield Exclusion(kept(item), None)


def _in_file(path: Path, reader: _native.Reader) -> Iterable[tuple[str, str | None]]:
    if _is_parquet(path):
        return map(reader.excluded_by_row, _parquet_rows(path))
    return reader.excluded_by_file(path)


def _is_parquet(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) == b"PAR1"


def _parquet_rows(path: Path) -> Iterator[Mapping[str, Any]]:
    # pyarrow is an extra.
    import pyarrow.parquet as pq

    for batch in pq.ParquetFile(path).iter_batches(batch_size=8192):
        yield from batch.to_pylist()
