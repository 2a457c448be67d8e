import dataclasses
import json
import pickle
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import make24
import numpy as np
import pytest

CASES = Path(__file__).parents[3] / "tests" / "cases"


def cases(name):
    return [json.loads(line) for line in (CASES / name).read_text("utf-8").splitlines()]


def test_hands_that_solvers_get_wrong():
    for case in cases("hands.jsonl"):
        solution = make24.solve(case["cards"], case["target"])
        assert (solution is not None) == case["solvable"]
        assert (Fraction(case["target"]) in make24.reachable(case["cards"])) == case["solvable"]
        assert solution is None or solution.value == Fraction(case["target"])


def test_answers_that_graders_get_wrong():
    rows = cases("answers.jsonl")
    answers, hands, targets, expected = (
        [row[key] for row in rows] for key in ("answer", "cards", "target", "expected")
    )
    verdicts = make24.check_many(answers, hands, targets)
    assert [verdict.verdict for verdict in verdicts] == expected
    assert verdicts == list(map(make24.check, answers, hands, targets))


@pytest.mark.parametrize(
    "tenth", [0.1, "0.1", "1/10", Decimal("0.1"), Fraction(1, 10), np.float32(0.1)]
)
def test_numbers_are_exact(tenth):
    assert make24.reachable([tenth]) == [Fraction(1, 10)]


def test_numpy_and_long_integers():
    assert make24.solve(np.array([3, 3, 8, 8], dtype=np.uint8), np.int64(24)) == "8 / (3 - 8 / 3)"
    assert make24.reachable([10**999] * 5, integers=True)[-1] == 10**4995


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: make24.solve([]), ValueError, "no cards"),
        (lambda: make24.solve([float("nan")]), ValueError, "'nan' is not a number"),
        (lambda: make24.solve(range(10**9)), ValueError, "at most 64"),
        (lambda: make24.solve([1, None]), TypeError, "not NoneType"),
        (lambda: make24.solve([True]), TypeError, "not bool"),
        (lambda: make24.solve([1], rules="chess"), ValueError, "classic, countdown"),
        (lambda: make24.solve([1], timelimit=1), TypeError, "timelimit"),
        (lambda: make24.solve([1], time_limit=-1), ValueError, "positive"),
        (lambda: make24.solve_many([[1], [2]], [1]), ValueError, "shorter"),
        (lambda: make24.generate(2000), ValueError, "only 1362"),
        (lambda: make24.census(target=range(5, 5)), ValueError, "empty"),
        (lambda: make24.solve(range(1, 15), 10**9 + 7, ops="+-*"), make24.LimitError, "one core"),
        (lambda: make24.reachable(range(3, 13), time_limit=0.05), make24.LimitError, "time_limit"),
    ],
)
def test_errors_name_the_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


@pytest.mark.parametrize(
    "answer", [None, "", "\ud800", "\0", "(" * 10**6, "9**9**9**9", b"4*6", 24], ids=range(8)
)
def test_no_answer_raises(answer):
    assert make24.check(answer, [4, 6]).verdict == "unreadable"


def test_results_can_be_pickled():
    results = [
        make24.solve([3, 3, 8, 8]),
        make24.check("3+3", [3, 3]),
        make24.hints([3, 3, 8, 8]),
        make24.census("1..4"),
        make24.generate(2),
    ]
    copies = pickle.loads(pickle.dumps(results))
    assert copies == results and repr(copies) == repr(results)
    assert copies[0].steps == results[0].steps and copies[1].value == 6
    error = pickle.loads(pickle.dumps(make24.LimitError("late", "time")))
    assert (str(error), error.limit) == ("late", "time")


def test_generate_gives_what_the_command_does():
    puzzles = make24.generate(25, deck=range(1, 101), target=range(10, 100), seed=7, unsolvable=0.2)
    rows = json.loads(json.dumps([dataclasses.asdict(puzzle) for puzzle in puzzles]))
    stored = cases("generated-4.jsonl")
    assert [row | {"expression": None} for row in rows] == [
        row | {"expression": None} for row in stored
    ]
    assert all(make24.check(p.expression, p.cards, p.target).correct for p in puzzles if p.solvable)


def test_exclude_takes_puzzles_rows_and_hands():
    first, second, third, fourth = make24.generate(4)
    exclude = [first, {"nums": second.cards[::-1], "target": 24}, third.cards]
    assert make24.generate(1, exclude=exclude) == [fourth]


def test_the_command_is_installed():
    command = Path(sys.executable).with_name("make24")
    run = subprocess.run([command, "1", "1", "1", "1"], capture_output=True, text=True, check=False)
    assert (run.stdout, run.returncode) == ("no solution\n", 1)
