"""Data sets in Parquet. Needs the extra: `pip install "make24[parquet]"`."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TYPE_CHECKING, Any

from . import _native, _scores
from ._arrow import pa, pq, write
from ._decks import GenerateOptions, batches, stream
from ._scores import ROWS_PER_BATCH, Score, ScoreOptions, names_of
from ._types import Number, Options, Puzzle

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["generate", "grade", "score", "table"]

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
    answer: str | None = None,
    cards_field: str | None = None,
    target_field: str | None = None,
    rules_field: str | None = None,
    target_last: bool = False,
    target: Number | None = None,
    allow_negation: bool = False,
    strict: bool = False,
    starts_thinking: bool | None = None,
    **options: Unpack[Options],
) -> dict[str, int]:
    """Copies a file, adding `correct`, `verdict`, `value` and `message`. Counts the verdicts.

    `answer` names the column of replies, by default "answer", which are texts or chat messages. If it
    holds lists of replies, the new columns hold lists too. A dot in a name reaches into a struct.

    The cards, the target and the rules are found as the command finds them, and `target` is for a
    file that has none. A row with bad cards gets the verdict "error". A column that has the name of
    a new one is kept as `input_NAME`. A row's own rules win over the options. A file whose
    target or replies are in doubt raises a ValueError, and nothing is written.
    """
    file, counts = pq.ParquetFile(source), Counter[str]()
    replies = answer or "answer"
    names, paths = file.schema_arrow.names, [replies, cards_field, target_field, rules_field]
    reader = _native.Reader(
        options,
        answer=answer,
        cards_field=cards_field,
        target_field=target_field,
        rules_field=rules_field,
        target_last=target_last,
        target=target,
        style=(allow_negation, strict, starts_thinking),
    )
    needed = _needed_columns(file, source, paths)
    has_lists = _holds_lists_of_replies(pa.struct(file.schema_arrow), replies)
    kept = [field.with_name(_free_name(field.name, names)) for field in file.schema_arrow]
    added = [field.with_type(pa.list_(field.type)) if has_lists else field for field in _GRADES]
    schema = pa.schema([*kept, *added])

    def graded() -> Iterator[pa.Table]:
        done = 0
        for batch in file.iter_batches(ROWS_PER_BATCH):
            verdicts = reader.grade(done, batch.select(needed).to_pylist(), has_lists)
            done += len(verdicts)
            if (
                not counts
                and not cards_field
                and all(isinstance(verdict, str) for verdict in verdicts)
            ):
                _refuse_without_cards(reader, names, f"{source}: {verdicts[0]}")
            rows = list(map(_grades, verdicts))
            counts.update(grade[1] for row in rows for grade in row)
            columns = [
                [[grade[i] for grade in row] if has_lists else row[0][i] for row in rows]
                for i in range(len(_GRADES))
            ]
            yield pa.table([*batch.columns, *columns], schema=schema)
        reader.verify()

    write(schema, {path: graded()})
    return dict(counts)


def score(source: str | os.PathLike[str], **options: Unpack[ScoreOptions]) -> list[Score]:
    """`make24.score` for the rows of a file, which is read a batch at a time."""
    file, options["by"] = pq.ParquetFile(source), names_of(options.get("by", ()))
    paths = [options.get(name) for name in ("answer", "cards_field", "target_field", "rules_field")]
    needed = _needed_columns(file, source, paths, by=options["by"])
    rows = (batch.to_pylist() for batch in file.iter_batches(ROWS_PER_BATCH, columns=needed))
    return _scores.score(chain.from_iterable(rows), **options)


def _refuse_without_cards(reader: _native.Reader, names: list[str], cause: str) -> None:
    """Where no row can be read and no column is named for the cards, the file is at fault."""
    try:
        reader.puzzle_fields(names)
    except ValueError:
        raise ValueError(cause) from None


def _grades(verdicts: list[_native.Verdict] | str) -> list[_Grade]:
    if isinstance(verdicts, str):
        return [(False, "error", None, verdicts)]
    return [
        (
            verdict.correct,
            verdict.verdict,
            None if verdict.value is None else str(verdict.value),
            verdict.message,
        )
        for verdict in verdicts
    ]


def _needed_columns(
    file: pq.ParquetFile, source: object, paths: Iterable[Any], by: Iterable[str] = ()
) -> list[str]:
    """Those that a path leads into, and all that the reader may want: it looks for a puzzle in
    structs, and for a misplaced target or reply in the rest. That leaves out lists of numbers,
    such as `tokens`.

    Of two names that differ only in case, a path means the one that it spells.
    """
    names, named = file.schema_arrow.names, set[str]()
    for path in chain.from_iterable(listed.split(",") for listed in paths if listed):
        if (name := _field_of(names, path)) is None:
            raise ValueError(f"{source} has no column named {path!r}; found {names}")
        named.add(name)
    named.update(filter(None, (_field_of(names, path) for path in by)))
    twins = {name for name in names for given in named if name.lower() == given.lower()}
    lists = {field.name for field in file.schema_arrow if _is_list_of_numbers(field.type)}
    unread = twins | {name for name in lists if not _native.may_be_read(name)}
    return [name for name in names if name in named or name not in unread]


def _is_list(kind: pa.DataType) -> bool:
    kinds = pa.types.is_list, pa.types.is_large_list, pa.types.is_fixed_size_list
    return any(is_kind(kind) for is_kind in kinds)


def _is_list_of_numbers(kind: pa.DataType) -> bool:
    if not _is_list(kind):
        return False
    items = kind.value_type
    return pa.types.is_integer(items) or pa.types.is_floating(items) or _is_list_of_numbers(items)


def _field_of(names: Iterable[str], path: str) -> str | None:
    starts = [name for name in names if _native.rest_of_path(path, name) is not None]
    return max(starts, key=lambda name: (len(name), path.startswith(name)), default=None)


def _holds_lists_of_replies(kind: pa.DataType, path: str) -> bool:
    """A list of structs is one chat, and a list of anything else is several replies."""
    is_list = _is_list(kind)
    if not path:
        return is_list and not pa.types.is_struct(kind.value_type)
    if is_list:
        return _holds_lists_of_replies(kind.value_type, path.partition(".")[2])
    name = _field_of([field.name for field in kind], path) if pa.types.is_struct(kind) else None
    return name is not None and _holds_lists_of_replies(kind[name].type, path[len(name) + 1 :])


def _free_name(name: str, taken: list[str]) -> str:
    if name in _GRADES.names:
        while name in taken:
            name = f"input_{name}"
    return name
