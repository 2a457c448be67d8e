"""What a release has pickled opens in every later one. Never update the files in `stored`."""

import pickle
from fractions import Fraction
from pathlib import Path

import pytest


@pytest.fixture
def stored():
    return pickle.loads((Path(__file__).parent / "stored/0.1.0.pickle").read_bytes())


def test_an_episode_goes_on(stored):
    env = stored["env"]
    assert [env.step(move)[1] for move in ("3 - 8/3", "8 / (1/3)")] == [0.25, 0.5]
    assert env.reset()[1]["cards"] == [3, 3, 8, 8]


def test_rewards_keep_their_scores(stored):
    assert stored["rewards"].score("<answer>4 + 6</answer>", [4, 6]) == -1


def test_results_are_whole(stored):
    assert (stored["puzzle"].rules, stored["classic_puzzle"].rules) == ("classic ops=+*", None)
    assert (stored["expression"], stored["expression"].value) == ("8 / (3 - 8 / 3)", 24)
    assert stored["expression"].steps[0] == stored["step"]
    assert str(stored["step"]) == str(stored["move"]) == "8 / 3 = 8/3"
    assert stored["hints"].next[0].result == Fraction(1, 3)
    assert (stored["verdict"].verdict, stored["fewest"].count) == ("wrong_value", 4)
    assert (str(stored["game"]), str(stored["with_surd"])) == ("8/3 3 8", "sqrt(2) 8 3")
    assert stored["with_factorial"].steps[-1].result == stored["with_factorial"].value
    assert stored["step"].operands == (8, 3)
