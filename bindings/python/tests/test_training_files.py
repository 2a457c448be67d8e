import make24
import pyarrow.parquet as pq
import pytest
from make24 import parquet, training
from make24.rewards import Rewards, verl_score


def rows(path):
    return pq.read_table(path).to_pylist()


def reference(facts):
    return f"<answer>{facts['expression'] or 'no solution'}</answer>"


def test_verl_scores_its_files(tmp_path):
    options = {"deck": "countdown", "target": (10, 999), "rules": "countdown", "unsolvable": 0.25}
    training.write_prompts(tmp_path / "new", 40, 8, trainer="verl", **options)
    train, test = rows(tmp_path / "new/train.parquet"), rows(tmp_path / "new/test.parquet")
    truths = [row["reward_model"]["ground_truth"] for row in train + test]
    assert (len(train), len(test), len(set(map(str, truths)))) == (40, 8, 48)
    assert sum(not row["extra_info"]["solvable"] for row in test) == 2
    for row, truth in zip(train + test, truths, strict=True):
        assert verl_score("", reference(row["extra_info"]), truth, strict=True)["acc"] == 1
        assert f"Make {truth['target']} " in row["prompt"][0]["content"]
        assert "at most once" in row["prompt"][0]["content"]

    training.write_prompts(tmp_path, 9, 8, trainer="verl", **options)
    assert rows(tmp_path / "test.parquet") == test


def test_trl_scores_its_files(tmp_path):
    template = r"{cards} -> {target} in \boxed{}"
    training.write_prompts(tmp_path, 5, 0, trainer="trl", template=template, chat=False, ops="+*")
    columns = pq.read_table(tmp_path / "train.parquet").to_pydict()
    replies = [f"<answer>{expression}</answer>" for expression in columns["expression"]]
    assert Rewards(strict=True).trl_reward([], replies, **columns) == [1.0] * 5
    assert columns["prompt"][0] == str(columns["nums"][0])[1:-1] + r" -> 24 in \boxed{}"


def test_a_failure_leaves_both_old_files(tmp_path):
    training.write_prompts(tmp_path, 2, 2, trainer="trl")
    before = {file.name: file.read_bytes() for file in tmp_path.iterdir()}
    with pytest.raises(ValueError, match="only 1225"):
        training.write_prompts(tmp_path, 2000, 2, trainer="trl", seed=1)
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == before


@pytest.mark.parametrize("rules", ["classic", "countdown", "in-order join", "ops=+-*^"])
def test_steps_are_good_up_to_a_mistake(tmp_path, rules):
    training.write_steps(tmp_path / "steps.parquet", 40, mistakes=2, rules=rules)
    written = rows(tmp_path / "steps.parquet")
    solutions = [row for row in written if all(row["labels"])]
    assert len(solutions) == 40 and len(written) == 120
    for row in written:
        answer, puzzle = "\n".join(row["completions"]), (row["nums"], row["target"])
        assert make24.check(answer, *puzzle, rules=rules).correct == (row in solutions)
        assert all(row["labels"][:-1])
        labelled = make24.label(answer, *puzzle, rules=rules)
        assert labelled == list(zip(row["completions"], row["label_names"], strict=True))
    assert {"fatal", "miscalculated", "wrong_cards"} < {row["label_names"][-1] for row in written}


@pytest.mark.filterwarnings("error")
def test_a_verl_file_is_graded_without_naming_a_field(tmp_path):
    options = {"deck": "countdown", "size": 6, "target": (100, 999), "rules": "countdown"}
    training.write_prompts(tmp_path, 50, 0, trainer="verl", rated=False, **options)
    path, table = tmp_path / "train.parquet", pq.read_table(tmp_path / "train.parquet")
    replies = [reference(facts) for facts in table["extra_info"].to_pylist()]
    pq.write_table(table.append_column("answer", [replies]), path)
    assert parquet.score(path)[-1].accuracy == 1
    assert parquet.grade(path, path) == {"correct": 50}
    options["split"] = "train"
    assert make24.generate(51, rated=False, **options)[50:] == make24.generate(
        1, rated=False, exclude=path, **options
    )


def test_slow_work_shows_its_progress(tmp_path, capsys, monkeypatch):
    training.write_prompts(tmp_path, 3, 1, trainer="trl")
    assert capsys.readouterr().err == ""
    monkeypatch.setattr("make24._progress._FIRST_SECONDS", 0)
    training.write_prompts(tmp_path, 3, 1, trainer="trl", progress=False)
    training.write_prompts(tmp_path, 3, 1, trainer="trl")
    assert capsys.readouterr().err.count("make24: 4 of 4 puzzles") == 1
