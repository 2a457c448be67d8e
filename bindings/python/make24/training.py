"""Files that a trainer loads as they are. Needs the extra: `pip install "make24[parquet]"`."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, Literal

from ._arrow import pa, write
from ._decks import GenerateOptions, batches, natural, self_contained, stream
from ._game import Game
from ._mistakes import labelled_answers
from ._progress import with_progress
from ._prompts import TASK, Prompter
from ._questions import check, label
from ._traces import trace
from ._types import LabelledStep, Puzzle

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["PROMPT", "STEPS_PROMPT", "write_prompts", "write_steps", "write_traces"]

PROMPT = (
    f"{TASK} Think it through, and end with only the expression in <answer></answer> tags. "
    "If there is none, end with <answer>no solution</answer>."
)
STEPS_PROMPT = f"{TASK} Write one step on each line."

_Row = dict[str, Any]
_ROWS_PER_TABLE = 1 << 14
_CARDS, _TEXT = pa.list_(pa.int64()), pa.string()
_MESSAGES = pa.list_(pa.struct({"role": _TEXT, "content": _TEXT}))
_PUZZLE = {"nums": _CARDS, "target": pa.int64(), "rules": _TEXT}
_FACTS = {"solvable": pa.bool_(), "expression": _TEXT, "difficulty": pa.float64()}
_TRUTH = pa.struct({"numbers": _CARDS, "target": pa.int64(), "rules": _TEXT})
_VERL = {
    "data_source": _TEXT,
    "ability": _TEXT,
    "reward_model": pa.struct({"style": _TEXT, "ground_truth": _TRUTH}),
    "extra_info": pa.struct({"split": _TEXT, "index": pa.int64(), **_FACTS}),
}
_STEPS = {
    "prompt": _TEXT,
    "completions": pa.list_(_TEXT),
    "labels": pa.list_(pa.bool_()),
    "label_names": pa.list_(_TEXT),
}


def write_prompts(
    folder: str | os.PathLike[str],
    train: int,
    test: int,
    *,
    trainer: Literal["verl", "trl"],
    template: str = PROMPT,
    chat: bool = True,
    progress: bool = True,
    **options: Unpack[GenerateOptions],
) -> None:
    """Writes train.parquet and test.parquet, with so many puzzles of each split.

    The template's `{cards}`, `{target}` and `{rules}` are filled in. A prompt is a user's message,
    or with `chat=False`, for a base model under TRL, a text. The options are those of `generate`.
    If the work takes some seconds, standard error shows how far it is, unless `progress` is False.
    """
    if trainer not in ("verl", "trl"):
        raise ValueError(f'trainer must be "verl" or "trl", not {trainer!r}')
    if trainer == "verl" and not chat:
        raise ValueError("verl takes only chat messages; leave out chat=False")
    if "split" in options:
        raise TypeError(
            "write_prompts writes both splits; for only one, give the other a count of 0"
        )
    prompter, options = Prompter(template, options), self_contained(options)
    counts = {"test": test, "train": train}
    total = sum(natural(split, count) for split, count in counts.items())
    streams = (
        stream(test, {**options, "split": "test"}),
        stream(train, {**options, "split": "train"}),
    )
    puzzles = with_progress(chain.from_iterable(map(batches, streams)), total, progress)

    def row(split: str, index: int, puzzle: Puzzle) -> _Row:
        text, facts = prompter.prompt(puzzle), {name: getattr(puzzle, name) for name in _FACTS}
        prompt = [{"role": "user", "content": text}] if chat else text
        truth = {"target": puzzle.target, "rules": prompter.rules}
        if trainer == "trl":
            return {"prompt": prompt, "nums": puzzle.cards, **truth, **facts}
        return {
            "prompt": prompt,
            "data_source": "make24",
            "ability": "math",
            "reward_model": {"style": "rule", "ground_truth": {"numbers": puzzle.cards, **truth}},
            "extra_info": {"split": split, "index": index, **facts},
        }

    def rows(split: str) -> Iterator[_Row]:
        return (row(split, *each) for each in enumerate(islice(puzzles, counts[split])))

    columns = _VERL if trainer == "verl" else _PUZZLE | _FACTS
    schema = pa.schema({"prompt": _MESSAGES if chat else _TEXT, **columns})
    Path(folder).mkdir(parents=True, exist_ok=True)
    write(
        schema, {Path(folder, f"{split}.parquet"): _tables(rows(split), schema) for split in counts}
    )


def write_steps(
    path: str | os.PathLike[str],
    count: int,
    *,
    mistakes: int = 1,
    template: str = STEPS_PROMPT,
    progress: bool = True,
    **options: Unpack[GenerateOptions],
) -> None:
    """Writes labelled steps for TRL's `PRMTrainer`, for so many puzzles of the train split.

    Each has a row with a solution, and up to `mistakes` rows that end at their first bad step.
    `labels` is true for a good step, and `label_names` has the names that `make24.label` gives.
    """
    options.setdefault("split", "train")
    prompter, seed = Prompter(template, options), options.get("seed", 0)
    puzzles, wanted = stream(count, options), natural("mistakes", mistakes)

    def labels(answer: str | None, puzzle: Puzzle) -> list[LabelledStep]:
        return label(answer, puzzle.cards, puzzle.target, **prompter.options)

    def rows(puzzle: Puzzle) -> Iterator[_Row]:
        random = Random(f"{seed} {puzzle.cards} {puzzle.target}")
        for steps in labelled_answers(puzzle, wanted, random, labels):
            yield {
                "prompt": prompter.prompt(puzzle),
                "completions": [labelled.step for labelled in steps],
                "labels": [labelled.label == "good" for labelled in steps],
                "label_names": [labelled.label for labelled in steps],
                "nums": puzzle.cards,
                "target": puzzle.target,
                "rules": prompter.rules,
            }

    schema = pa.schema(_STEPS | _PUZZLE)
    every_row = chain.from_iterable(map(rows, with_progress(batches(puzzles), count, progress)))
    write(schema, {path: _tables(every_row, schema)})


def write_traces(
    path: str | os.PathLike[str],
    count: int,
    *,
    wrong_turns: float = 0.3,
    template: str = PROMPT,
    progress: bool = True,
    **options: Unpack[GenerateOptions],
) -> None:
    """Writes a search for each of so many puzzles of the train split, as `prompt` and `completion`.

    `wrong_turns` is the share of the search's choices that are wrong, where there is a wrong one.
    It follows each to a dead end and backs up. The column `trace` has the search, which `check` and
    `label` read back, and `completion` adds the answer in its tag.
    """
    if not 0 <= wrong_turns < 1:
        raise ValueError(f"wrong_turns must be from 0 to less than 1, not {wrong_turns}")
    options.setdefault("split", "train")
    prompter, seed = Prompter(template, options), options.get("seed", 0)
    if prompter.has_glyphs:
        raise ValueError("traces are not defined under rules with unary steps or decimals")

    def row(puzzle: Puzzle) -> _Row:
        game = Game(puzzle.cards, puzzle.target, **prompter.options)

        def is_read_back(text: str) -> bool:
            steps = label(text, puzzle.cards, puzzle.target, **prompter.options)
            played = [
                str(move).partition(" (places")[0] for move in game.played if move.op != "join"
            ]
            is_correct = check(text, puzzle.cards, puzzle.target, **prompter.options).correct
            return is_correct and steps == [(step, "good") for step in played]

        text = trace(
            game, wrong_turns, Random(f"{seed} {puzzle.cards} {puzzle.target}"), is_read_back
        )
        return {
            "prompt": prompter.prompt(puzzle),
            "completion": f"{text}\n<answer>{game.solution or 'no solution'}</answer>",
            "trace": text,
            "nums": puzzle.cards,
            "target": puzzle.target,
            "rules": prompter.rules,
        }

    schema = pa.schema(dict.fromkeys(["prompt", "completion", "trace"], _TEXT) | _PUZZLE)
    puzzles = with_progress(batches(stream(count, options)), count, progress)
    write(schema, {path: _tables(map(row, puzzles), schema)})


def _tables(rows: Iterable[_Row], schema: pa.Schema) -> Iterator[pa.Table]:
    rest = iter(rows)
    while some := list(islice(rest, _ROWS_PER_TABLE)):
        yield pa.Table.from_pylist(some, schema)
