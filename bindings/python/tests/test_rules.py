import dataclasses
import pickle
from fractions import Fraction

import make24
import pyarrow.parquet as pq
import pytest
from make24 import parquet
from make24.rewards import Rewards, compute_score, trl_reward


def test_every_rule_is_a_keyword():
    assert make24.solve([3, 8], ops="+-") is None
    assert make24.solve([5, 2, 1], ops="-^").steps[0].op == "^"
    assert make24.solve([6, 8, 2], max_step=23) is None
    assert make24.solve([1, 2, 2], join=True, in_order=True) == "12 * 2"
    assert make24.solve([1, 2, 2], rules="join", join=False) is None
    assert make24.reachable("K Q", faces=10, ops="+") == [Fraction(20)]
    assert make24.hints(["K", "Q", 4], after="K + Q", faces=10).left == [20, 4]
    assert make24.check("8*3", [3, 8], in_order=True).verdict == "illegal_step"
    assert make24.census("1..9", 4, 10, in_order=True).solvable == 4452


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"ops": ""}, "no operators"),
        ({"max_step": 0}, "at least 1"),
        ({"join": "maybe"}, "true or false"),
        ({"faces": 11}, "faces must be"),
    ],
)
def test_bad_rules_name_the_cause(options, cause):
    with pytest.raises(ValueError, match=cause):
        make24.solve([3, 8], **options)


def test_only_puzzles_under_the_further_rules_carry_them():
    basic, joined = (make24.generate(1, join=join)[0] for join in (False, True))
    assert (basic.rules, len(dataclasses.asdict(basic))) == (None, 5)
    assert dataclasses.asdict(joined)["rules"] == "classic join"
    assert [pickle.loads(pickle.dumps(puzzle)) for puzzle in (basic, joined)] == [basic, joined]


def test_sizes_and_solutions():
    puzzles = make24.generate(6, size=(3, 4), solutions=1)
    assert puzzles == make24.generate(6, size="3..4", solutions="1..1")
    assert len(make24.solutions(make24.generate(1, solutions="5..")[0].cards)) >= 5
    assert [len(puzzle.cards) for puzzle in puzzles] == [3, 4] * 3
    assert all(len(make24.solutions(puzzle.cards)) == 1 for puzzle in puzzles)


def test_a_parquet_file_is_graded_under_its_own_rules(tmp_path):
    source, graded = tmp_path / "puzzles.parquet", tmp_path / "graded.parquet"
    parquet.generate(source, 30, deck="1..9", target=(50, 99), ops="+^", join=True)
    assert set(pq.read_table(source)["rules"].to_pylist()) == {"classic ops=+^ join"}
    with pytest.warns(UserWarning, match="own rules"):
        assert parquet.grade(source, graded, answer="expression", ops="-") == {"correct": 30}


def test_rewards_obey_a_rows_rules():
    truth = {"numbers": [3, 8], "target": 24}
    assert Rewards(ops="+-").compute_score("", "3*8", truth) == 0
    assert compute_score("", "3*8", truth, ops="+-", router=None) == 0
    assert compute_score("", "3*8", {**truth, "rules": "classic ops=+-"}) == 0
    assert trl_reward([], ["8*3"] * 2, nums=[[3, 8]] * 2, rules=["in-order", None]) == [0.1, 1.0]
    with pytest.warns(UserWarning, match="no rules that make24 knows"):
        assert compute_score("", "3*8", {**truth, "rules": "be brief"}) == 1.0
