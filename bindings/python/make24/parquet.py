"""Data sets in Parquet. Needs the extra: `pip install "make24[parquet]"`."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ._decks import GenerateOptions, batches, card_field
from ._questions import check, check_many
from ._types import Options, Puzzle

try:
    import pyarrow as pa
    import pyarrow.parquet as pq
except ImportError as missing:
    raise ImportError('make24.parquet needs pyarrow: pip install "make24[parquet]"') from missing

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["generate", "grade", "table"]

_PUZZLES = pa.schema(
    {
        "cards": pa.list_(pa.int64()),
        "target": pa.int64(),
        "solvable": pa.bool_(),
        "expression": pa.string(),
        "difficulty": pa.float64(),
    }
)
_GRADES = pa.schema(
    {"correct": pa.bool_(), "verdict": pa.string(), "value": pa.string(), "message": pa.string()}
)


def table(puzzles: list[Puzzle]) -> pa.Table:
    """Puzzles as an Arrow table, with the columns that `generate` writes."""
    return pa.table(
        {name: [getattr(p, name) for p in puzzles] for name in _PUZZLES.names}, _PUZZLES
    )


def generate(path: str | os.PathLike[str], count: int, **options: Unpack[GenerateOptions]) -> None:
    """Writes the puzzles of `make24.generate` to a file, a batch at a time."""
    _write(path, _PUZZLES, map(table, batches(count, options)))


def grade(
    source: str | os.PathLike[str],
    path: str | os.PathLike[str],
    *,
    answer: str = "answer",
    allow_negation: bool = False,
    **options: Unpack[Options],
) -> dict[str, int]:
    """Copies a file, adding `correct`, `verdict`, `value` and `message`. Counts the verdicts.

    `answer` names the column of replies. A row with bad cards gets the verdict "error". A column
    that has the name of a new one is kept as `input_NAME`.
    """
    file, counts = pq.ParquetFile(source), Counter[str]()
    names = file.schema_arrow.names
    if answer not in names:
        raise ValueError(f"{source} has no column named {answer!r}; found {names}")
    cards, target = card_field(names), next((n for n in names if n.lower() == "target"), None)
    kept = [field.with_name(_free_name(field.name, names)) for field in file.schema_arrow]
    schema = pa.schema([*kept, *_GRADES])
    # Bad options must not pass for bad rows.
    check("", [1], allow_negation=allow_negation, **options)

    def grades(answers: list[Any], hands: list[Any], targets: list[Any]) -> list[tuple[Any, ...]]:
        try:
            verdicts = check_many(answers, hands, targets, allow_negation=allow_negation, **options)
        except (TypeError, ValueError) as cause:
            if len(answers) == 1:
                return [(False, "error", None, str(cause))]
            rows = zip(answers, hands, targets, strict=True)
            return [grades([a], [h], [t])[0] for a, h, t in rows]
        return [
            (v.correct, v.verdict, None if v.value is None else str(v.value), v.message)
            for v in verdicts
        ]

    def graded() -> Iterator[pa.Table]:
        for batch in file.iter_batches(batch_size=8192):
            targets = batch[target].to_pylist() if target else [24] * len(batch)
            rows = grades(batch[answer].to_pylist(), batch[cards].to_pylist(), targets)
            counts.update(row[1] for row in rows)
            yield pa.table([*batch.columns, *map(list, zip(*rows, strict=True))], schema=schema)

    _write(path, schema, graded())
    return dict(counts)


def _free_name(name: str, taken: list[str]) -> str:
    if name in _GRADES.names:
        while name in taken:
            name = f"input_{name}"
    return name


def _write(path: str | os.PathLike[str], schema: pa.Schema, tables: Iterable[pa.Table]) -> None:
    """A file that is already there is replaced only by a whole new one."""
    unfinished = Path(f"{os.fspath(path)}.{os.getpid()}.part")
    try:
        with pq.ParquetWriter(unfinished, schema) as writer:
            for part in tables:
                writer.write_table(part)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
