"""Data sets in Parquet. Needs the extra: `pip install "make24[parquet]"`."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ._decks import GenerateOptions, batches, card_field, row_options, stream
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
_WITH_RULES = _PUZZLES.append(pa.field("rules", pa.string()))
_GRADES = pa.schema(
    {"correct": pa.bool_(), "verdict": pa.string(), "value": pa.string(), "message": pa.string()}
)


def table(puzzles: list[Puzzle]) -> pa.Table:
    """Puzzles as an Arrow table, with the columns that `generate` writes."""
    schema = _WITH_RULES if any(puzzle.rules for puzzle in puzzles) else _PUZZLES
    return pa.table({name: [getattr(p, name) for p in puzzles] for name in schema.names}, schema)


def generate(path: str | os.PathLike[str], count: int, **options: Unpack[GenerateOptions]) -> None:
    """Writes the puzzles of `make24.generate` to a file, a batch at a time."""
    puzzles = stream(count, options)
    _write(path, _WITH_RULES if puzzles.rules else _PUZZLES, map(table, batches(puzzles)))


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
    that has the name of a new one is kept as `input_NAME`. A column `rules` wins over the options.
    """
    file, counts = pq.ParquetFile(source), Counter[str]()
    names = file.schema_arrow.names
    if answer not in names:
        raise ValueError(f"{source} has no column named {answer!r}; found {names}")
    by_lower = {name.lower(): name for name in reversed(names)}
    cards, target, rules = card_field(names), by_lower.get("target"), by_lower.get("rules")
    kept = [field.with_name(_free_name(field.name, names)) for field in file.schema_arrow]
    schema = pa.schema([*kept, *_GRADES])
    # Bad options must not pass for bad rows.
    check("", [1], allow_negation=allow_negation, **options)

    def grades(rows: list[tuple[Any, ...]]) -> list[tuple[Any, ...]]:
        """Grades rows that have the same rules."""
        answers, hands, targets, fields = zip(*rows, strict=True)
        try:
            own = row_options(fields[0], options)
            verdicts = check_many(answers, hands, targets, allow_negation=allow_negation, **own)
        except (TypeError, ValueError) as cause:
            if len(rows) == 1:
                return [(False, "error", None, str(cause))]
            return [grades([row])[0] for row in rows]
        return [
            (v.correct, v.verdict, None if v.value is None else str(v.value), v.message)
            for v in verdicts
        ]

    def graded() -> Iterator[pa.Table]:
        for batch in file.iter_batches(batch_size=8192):
            targets = batch[target].to_pylist() if target else [24] * len(batch)
            fields = batch[rules].to_pylist() if rules else [None] * len(batch)
            columns = batch[answer].to_pylist(), batch[cards].to_pylist(), targets, fields
            runs = groupby(zip(*columns, strict=True), key=lambda row: row[3])
            rows = [graded for _, run in runs for graded in grades(list(run))]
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
