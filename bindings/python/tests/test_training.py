import json

import make24
import numpy as np
import pandas as pd
import pytest
from make24 import parquet
from make24.rewards import Rewards, compute_score, trl_reward

REPLIES = ["<answer>4 * 6</answer>", "<answer>4 + 6</answer>", "No idea."]


@pytest.mark.parametrize(
    "truth",
    [{"target": 24, "numbers": np.array([4, 6])}, json.dumps({"target": 24, "numbers": [4, 6]})],
)
def test_verl_calls_by_keyword(truth):
    scores = [
        compute_score(data_source="x", solution_str=r, ground_truth=truth, extra_info=None)
        for r in REPLIES
    ]
    assert scores == [1.0, 0.1, 0.0]


@pytest.mark.parametrize("column", ["nums", "cards", "numbers"])
@pytest.mark.parametrize(
    "shape",
    [
        str,
        lambda reply: [{"role": "assistant", "content": reply}, {"role": "tool", "content": "6*4"}],
        lambda reply: [{"role": "assistant", "content": [{"type": "text", "text": reply}]}],
    ],
)
def test_trl_passes_columns(column, shape):
    columns = {column: [[4, 6]] * 3, "target": [24] * 3, "trainer_state": object()}
    assert trl_reward(prompts=[""] * 3, completions=list(map(shape, REPLIES)), **columns) == [
        1.0,
        0.1,
        0.0,
    ]


def test_scores_and_rules_can_be_set():
    reward = Rewards(correct=2, wrong=-1, unreadable=-2, rules="countdown").trl_reward
    assert reward([], REPLIES, nums=[[4, 6, 9]] * 3) == [2.0, -1.0, -2.0]
    assert reward.__name__ == "trl_reward"


def test_parquet_round_trip(tmp_path):
    path = tmp_path / "puzzles.parquet"
    parquet.generate(path, 100, seed=3)
    frame = pd.read_parquet(path)
    assert list(map(tuple, frame.cards)) == [
        puzzle.cards for puzzle in make24.generate(100, seed=3)
    ]

    frame["answer"], frame["value"] = frame.expression, 7
    frame.at[0, "answer"], frame.at[1, "cards"] = None, []
    frame.to_parquet(path)
    assert parquet.grade(path, path) == {"unreadable": 1, "error": 1, "correct": 98}
    graded = pd.read_parquet(path)
    assert (graded.input_value[2], graded.value[2], graded.message[1]) == (
        7,
        "24",
        "no cards were given",
    )


def test_a_failure_leaves_the_old_file(tmp_path):
    path = tmp_path / "puzzles.parquet"
    path.write_text("old")
    with pytest.raises(ValueError, match="only 1362"):
        parquet.generate(path, 2000)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
