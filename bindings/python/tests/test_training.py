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
    assert scores == [1.0, 0.0, 0.0]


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


def chat(reply):
    return [{"role": "user", "content": "like 4*6"}, {"role": "assistant", "content": reply}]


@pytest.mark.parametrize("shape", [str, chat])
def test_nested_fields_and_lists_of_replies(tmp_path, shape):
    source, path = tmp_path / "replies.parquet", tmp_path / "graded.parquet"
    truth = {"ground_truth": {"numbers": [4, 6], "target": 10}}
    replies = [[shape(reply) for reply in REPLIES], [], [shape("6 + 4")]]
    pd.DataFrame({"model": [truth] * 3, "replies": replies}).to_parquet(source)
    fields = {"cards_field": "model.ground_truth.numbers"}
    with pytest.raises(ValueError, match="target_field='model.ground_truth.target'"):
        parquet.grade(source, path, answer="replies", **fields)

    fields["target_field"] = "model.ground_truth.target"
    counts = parquet.grade(source, path, answer="replies", **fields)
    assert counts == {"wrong_value": 1, "correct": 2, "unreadable": 1}
    assert list(map(list, pd.read_parquet(path).correct)) == [[False, True, False], [], [True]]
    parquet.grade(source, path, answer="replies.0", **fields)
    assert list(pd.read_parquet(path).verdict) == ["wrong_value", "error", "correct"]


@pytest.mark.parametrize("name", ["held.parquet", "held.jsonl", "held.json.gz"])
@pytest.mark.parametrize("given", [str, lambda path: path, lambda path: [str(path)]])
def test_exclude_takes_files(tmp_path, name, given):
    first, path = make24.generate(6), tmp_path / name
    frame = pd.DataFrame({"m": [{"n": list(p.cards), "t": p.target} for p in first[:3]]})
    if name.endswith(".parquet"):
        frame.to_parquet(path)
    else:
        frame.to_json(path, orient="records", lines=name.endswith(".jsonl"))
    assert (
        make24.generate(3, exclude=given(path), cards_field="m.n", target_field="m.t") == first[3:]
    )
    with pytest.raises(ValueError, match="cards"):
        make24.generate(3, exclude=given(path))


def test_exclude_tells_how_it_read_a_file(tmp_path):
    path = tmp_path / "held.txt"
    path.write_text("1. 3 3 8 8\n2. 1 2 3 4\n")
    with pytest.warns(UserWarning, match="not read as a card") as said:
        make24.generate(1, exclude=path)
    assert len(said) == 1


def test_messages_with_other_keys_are_read_as_the_command_reads_them(tmp_path):
    path, turns = tmp_path / "chats.parquet", [("human", "like 4+6"), ("gpt", "4*6")]
    messages = [{"from": who, "value": text} for who, text in turns]
    pd.DataFrame({"cards": [[4, 6]], "answer": [messages], "target_length": [9]}).to_parquet(path)
    assert parquet.grade(path, path) == {"correct": 1}


@pytest.mark.parametrize(
    ("row", "options"),
    [
        ({"card2": 2, "card1": 10, "target": 8}, {"in_order": True}),
        ({"hand": "10 2", "Target": 8.0}, {}),
        ({"input": "10,2,8"}, {"cards_field": "input", "target_last": True}),
        ({"nums": [10, 2], "goal": 99}, {"target": 8}),
        ({"nums": [10, 2, 5], "target": 8, "game": "countdown"}, {"rules_field": "game"}),
        ({"nums": [10, 2], "target": 8, "Answer": "10 + 2"}, {"answer": "answer"}),
    ],
)
def test_parquet_files_are_read_as_the_command_reads_its_files(tmp_path, row, options):
    path = tmp_path / "row.parquet"
    pd.DataFrame([row | {"answer": "10 - 2"}]).to_parquet(path)
    assert parquet.score(path, **options)[0].accuracy == 1
    assert parquet.grade(path, path, **options) == {"correct": 1}


def test_a_parquet_file_without_cards_is_refused(tmp_path):
    path = tmp_path / "row.parquet"
    pd.DataFrame([{"input": [4, 6], "answer": "4 * 6"}]).to_parquet(path)
    with pytest.raises(ValueError, match="cards_field"):
        parquet.grade(path, path)


@pytest.mark.parametrize(
    ("rows", "cure"),
    [
        ([{"answer": "4*6", "response": "4+6"}], "answer='response'"),
        ([{"answer": "4*6", "responses": ["Hm.", "No."]}], "answer='responses'"),
        ([{"answer": "4*6", "samples": ["Hm.", "4+6"]}], "answer='samples'"),
        ([{"answer": "4*6", "samples": [chat("4+6")]}], "answer='samples'"),
        ([{"answer": "4*6", "label": [10]}], "target_field='label'"),
        ([{"answer": "Hm.</think>4*6"}, {"answer": "Maybe 4*6, or"}], "starts_thinking=True"),
    ],
)
def test_a_file_in_doubt_gets_no_figure(tmp_path, rows, cure):
    source, path = tmp_path / "replies.parquet", tmp_path / "graded.parquet"
    rows = [row | {"nums": [4, 6]} for row in rows]
    pd.DataFrame(rows).to_parquet(source)
    for call in (
        make24.score,
        lambda _: parquet.score(source),
        lambda _: parquet.grade(source, path),
    ):
        with pytest.raises(ValueError, match=cure):
            call(rows)
    assert not path.exists()


def test_the_reasons_beside_a_list_of_replies_are_obeyed(tmp_path):
    path = tmp_path / "replies.parquet"
    row = {"nums": [4, 6], "answer": ["Maybe 4*6", "So 4*6"], "finish_reasons": ["length", "stop"]}
    pd.DataFrame([row]).to_parquet(path)
    assert parquet.score(path)[0].accuracy == 0.5
    assert parquet.grade(path, path) == {"unreadable": 1, "correct": 1}
