import json
import math
import random
import subprocess
import sys
from collections import Counter, defaultdict
from dataclasses import asdict
from fractions import Fraction

import make24
import numpy as np
import pandas as pd
import pytest
from make24 import parquet


@pytest.fixture(scope="module")
def rows():
    draw, rows = random.Random(1), []
    for puzzle in make24.generate(60, size=(3, 5), target=(1, 99), unsolvable=0.2):
        right = make24.solutions(puzzle.cards, puzzle.target, limit=3) or ["No solution"]
        wrong = ["+".join(map(str, puzzle.cards)), "1+1", "Hm.", "It is impossible."]
        skill = draw.random()
        for _ in range(draw.randint(4, 7)):
            reply = draw.choice(right if draw.random() < skill else wrong)
            cards = draw.sample(puzzle.cards, len(puzzle.cards))
            rows.append({"nums": cards, "target": puzzle.target, "answer": str(reply)})
    draw.shuffle(rows)
    return rows


def test_the_score_agrees_with_a_direct_count(rows):
    scores = make24.score(rows, by="size", pass_at=[1, 4, 7], solutions=True)
    assert [score.group for score in scores] == [{"size": 3}, {"size": 4}, {"size": 5}, {}]
    for score in scores:
        samples, found = defaultdict(list), set()
        for row in rows:
            if score.group.get("size") in (None, len(row["nums"])):
                puzzle = tuple(sorted(row["nums"])), row["target"]
                samples[puzzle].append(make24.check(row["answer"], *puzzle))
                if solution := make24.which_solution(row["answer"], *puzzle):
                    found.add((puzzle, solution))
        counts = [(len(verdicts), sum(map(bool, verdicts))) for verdicts in samples.values()]
        chances = [1 - math.comb(n - c, 4) / math.comb(n, 4) for n, c in counts]
        assert (score.puzzles, score.replies) == (len(counts), sum(n for n, _ in counts))
        assert score.accuracy == pytest.approx(np.mean([c / n for n, c in counts]))
        assert score.pass_at == {1: score.accuracy, 4: pytest.approx(np.mean(chances)), 7: None}
        assert score.verdicts == Counter(
            v.verdict for verdicts in samples.values() for v in verdicts
        )
        assert score.solutions == len(found)
        assert score.interval[0] < score.accuracy < score.interval[1]


def test_a_list_a_parquet_file_and_the_command_agree(rows, tmp_path):
    frame = pd.DataFrame(rows).assign(tokens=[[1, 2]] * len(rows), length=range(len(rows)))
    frame.to_parquet(tmp_path / "replies.parquet")
    scores = make24.score(frame.to_dict("records"), by=["solvable", "length"])
    assert scores == parquet.score(tmp_path / "replies.parquet", by=["solvable", "length"])
    assert scores[-2].group == {"solvable": True, "length": "[200, 500)"}

    command = ["score", "--by", "solvable", "--by", "length", "--format", "json"]
    file = frame.to_json(orient="records", lines=True)
    out = subprocess.check_output([sys.executable, "-m", "make24", *command], input=file, text=True)
    printed = [json.loads(line) | {"solutions": None} for line in out.splitlines()]
    assert printed == json.loads(json.dumps([asdict(score) for score in scores]))


def test_rows_may_hold_what_python_has():
    truth = {"numbers": np.array([Fraction(1, 2), 48]), "target": np.float32(24)}
    rows = [{"truth": truth, "out": ("48 * 1/2", None), "ok": np.True_, "x": object()}]
    [score, _] = make24.score(iter(rows), answer="out", by=["ok", "x"])
    assert (score.group, score.accuracy) == ({"ok": True, "x": None}, 0.5)
    assert make24.score([])[0].accuracy is None


@pytest.mark.parametrize(
    ("rows", "options", "cause"),
    [
        ([{"cards": [4, 6], "answer": ""}, {"cards": [], "answer": ""}], {}, "row 1: no cards"),
        ([{"cards": [4, 6], "goal": 10, "answer": ""}], {}, "target_field"),
        ([{"cards": [4, 6], "reply": ""}], {}, "answer="),
        ([{"cards": [4, 6], "answer": ""}], {"by": "modle"}, "modle"),
        ([], {"pass_at": 0}, "pass_at"),
    ],
)
def test_faults_are_named(rows, options, cause):
    with pytest.raises(ValueError, match=cause):
        make24.score(rows, **options)
