"""Generates and grades by shard on Ray Data, and shows that one process gives the same puzzles.

Needs `pip install "ray[data]"`. Without a cluster, Ray starts on this machine.
"""

from typing import Any

import make24
import pyarrow as pa
import ray
from make24.parquet import table

SHARDS = 8


def shard(index: int) -> list[make24.Puzzle]:
    # Ray runs a task on each core, so each task takes one thread.
    return make24.generate(
        5000, deck="1..100", target=(10, 99), seed=7, shard=(index, SHARDS), threads=1
    )


def generate(batch: dict[str, Any]) -> pa.Table:
    return table([puzzle for index in batch["id"] for puzzle in shard(int(index))])


def grade(batch: pa.Table) -> pa.Table:
    # A model's replies would take the place of the reference expressions.
    answers, hands, targets = (
        batch[name].to_pylist() for name in ("expression", "cards", "target")
    )
    verdicts = make24.check_many(answers, hands, targets, threads=1)
    return batch.append_column("correct", [[verdict.correct for verdict in verdicts]])


if __name__ == "__main__":
    ray.init(include_dashboard=False)
    puzzles = ray.data.range(SHARDS, override_num_blocks=SHARDS).map_batches(generate, batch_size=1)
    rows = puzzles.map_batches(grade, batch_format="pyarrow").take_all()

    on_ray = sorted((tuple(row["cards"]), row["target"]) for row in rows)
    here = sorted(
        (puzzle.cards, puzzle.target) for index in range(SHARDS) for puzzle in shard(index)
    )
    print(
        f"{len(set(on_ray))} distinct puzzles, {sum(row['correct'] for row in rows)} graded correct"
    )
    print("the same as in one process:", on_ray == here)
