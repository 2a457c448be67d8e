"""Data sets in Parquet. Needs the extra: `pip install "make24[parquet]"`."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, islice
from typing import TYPE_CHECKING, Any

from ._arrow import pa, pq, write
from ._decks import GenerateOptions, batches, stream
from ._questions import check, check_many
from ._rows import at_path, card_field, field_of, is_named_like_a_target, reply_text, row_options
from ._types import Options, Puzzle

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["generate", "grade", "table"]

_Row = dict[Any, Any]
_Grade = tuple[bool, str, str | None, str]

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
    write(_WITH_RULES if puzzles.rules else _PUZZLES, {path: map(table, batches(puzzles))})


def grade(
    source: str | os.PathLike[str],
    path: str | os.PathLike[str],
    *,
    answer: str = "answer",
    cards_field: str | None = None,
    target_field: str | None = None,
    allow_negation: bool = False,
    strict: bool = False,
    starts_thinking: bool = False,
    **options: Unpack[Options],
) -> dict[str, int]:
    """Copies a file, adding `correct`, `verdict`, `value` and `message`. Counts the verdicts.

    `answer` names the column of replies, which are texts or chat messages. If it holds lists of
    replies, the new columns hold lists too. A dot in a name reaches into a struct.

    A row with bad cards gets the verdict "error". A column that has the name of a new one is kept
    as `input_NAME`. A column `rules` wins over the options.
    """
    file, counts = pq.ParquetFile(source), Counter[str]()
    names = file.schema_arrow.names
    cards, target = cards_field or card_field(names), target_field or _target_column(file)
    rules, needed = field_of(names, "rules"), set[str]()
    for wanted in filter(None, (answer, cards, target, rules)):
        if (name := field_of(names, wanted)) is None:
            raise ValueError(f"{source} has no column named {wanted!r}; found {names}")
        needed.add(name)
    has_lists = _holds_lists_of_replies(pa.struct(file.schema_arrow), answer)
    kept = [field.with_name(_free_name(field.name, names)) for field in file.schema_arrow]
    added = [field.with_type(pa.list_(field.type)) if has_lists else field for field in _GRADES]
    schema = pa.schema([*kept, *added])
    # Bad options must not pass for bad rows.
    check("", [1], allow_negation=allow_negation, **options)

    def grades(rows: list[_Row]) -> list[list[_Grade]]:
        """The grades of the replies in each of some rows that have the same rules."""
        try:
            cells = [at_path(row, answer) for row in rows]
            replies = [cell or [] for cell in cells] if has_lists else [[cell] for cell in cells]
            asked = [(reply, row) for own, row in zip(replies, rows, strict=True) for reply in own]
            verdicts = check_many(
                [reply_text(reply, answer) for reply, _ in asked],
                [at_path(row, cards) for _, row in asked],
                [at_path(row, target) for _, row in asked] if target else 24,
                allow_negation=allow_negation,
                strict=strict,
                starts_thinking=starts_thinking,
                **row_options(rows[0].get(rules), options),
            )
        except (TypeError, ValueError) as cause:
            if len(rows) == 1:
                return [[(False, "error", None, str(cause))]]
            return [grades([row])[0] for row in rows]
        flat = (
            (v.correct, v.verdict, None if v.value is None else str(v.value), v.message)
            for v in verdicts
        )
        return [list(islice(flat, len(own))) for own in replies]

    def graded() -> Iterator[pa.Table]:
        for batch in file.iter_batches(batch_size=8192):
            runs = groupby(batch.select(list(needed)).to_pylist(), key=lambda row: row.get(rules))
            rows = [own for _, run in runs for own in grades(list(run))]
            counts.update(grade[1] for row in rows for grade in row)
            columns = [
                [[grade[i] for grade in row] if has_lists else row[0][i] for row in rows]
                for i in range(len(_GRADES))
            ]
            yield pa.table([*batch.columns, *columns], schema=schema)

    write(schema, {path: graded()})
    return dict(counts)


def _target_column(file: pq.ParquetFile) -> str | None:
    """None if the target is 24. Refuses a file that seems to have its targets elsewhere."""
    if name := field_of(file.schema_arrow.names, "target"):
        return name
    for column in file.schema:
        is_number = column.physical_type in ("INT32", "INT64", "FLOAT", "DOUBLE")
        if is_number and is_named_like_a_target(column.name):
            values = file.read([column.path])
            while pa.types.is_struct(values.schema[0].type):
                values = values.flatten()
            if set(values[0].unique().to_pylist()) != {24}:
                raise ValueError(f"no column is named target; give target_field={column.path!r}")
    return None


def _holds_lists_of_replies(kind: pa.DataType, path: str) -> bool:
    """A list of structs is one chat, and a list of anything else is several replies."""
    is_list = pa.types.is_list(kind) or pa.types.is_large_list(kind)
    is_list = is_list or pa.types.is_fixed_size_list(kind)
    if not path:
        return is_list and not pa.types.is_struct(kind.value_type)
    if is_list:
        return _holds_lists_of_replies(kind.value_type, path.partition(".")[2])
    name = field_of([field.name for field in kind], path) if pa.types.is_struct(kind) else None
    return name is not None and _holds_lists_of_replies(kind[name].type, path[len(name) + 1 :])


def _free_name(name: str, taken: list[str]) -> str:
    if name in _GRADES.names:
        while name in taken:
            name = f"input_{name}"
    return name
