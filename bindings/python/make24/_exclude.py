"""The puzzles that `generate` is to leave out."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from . import _native
from ._types import Cards, Puzzle

Item = os.PathLike[str] | Cards | Puzzle | Mapping[str, Any]
Excluded = os.PathLike[str] | str | Iterable[Item]

_SUFFIXES = (".parquet", ".jsonl", ".json", ".csv", ".tsv", ".txt", ".gz")


def excluded(items: Excluded, reader: _native.Reader) -> Iterator[tuple[object, object]]:
    """The cards of each, with its target or None."""
    for item in [items] if isinstance(items, str | os.PathLike) else items:
        if isinstance(item, os.PathLike) or (
            isinstance(item, str) and item.lower().endswith(_SUFFIXES)
        ):
            if _is_parquet(Path(item)):
                yield from map(reader.excluded_by_row, _parquet_rows(Path(item)))
            else:
                yield from reader.excluded_by_file(Path(item))
        elif isinstance(item, Puzzle):
            yield item.cards, item.target
        else:
            yield reader.excluded_by_row(item) if isinstance(item, Mapping) else (item, None)


def _is_parquet(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(4) == b"PAR1"


def _parquet_rows(path: Path) -> Iterator[Mapping[str, Any]]:
    # pyarrow is an extra.
    import pyarrow.parquet as pq

    for batch in pq.ParquetFile(path).iter_batches(batch_size=8192):
        yield from batch.to_pylist()
