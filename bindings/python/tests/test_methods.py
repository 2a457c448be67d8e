"""The ways to each value, and the three methods side by side."""

import gc
import pickle
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import make24
import pandas
import pytest


def test_ways_are_a_dictionary_in_the_order_of_the_values():
    ways = make24.ways([3, 7, 11, 13])
    assert list(ways) == make24.reachable([3, 7, 11, 13])
    assert sum(ways.values()) == 3240
    assert make24.ways([3, 3, 8, 8], integers=True, min=24, max=24) == {24: 4}


def test_ways_may_be_beyond_any_word():
    trees = 1
    for cards in range(2, 41):
        trees *= 2 * cards - 3
    assert make24.ways([1] * 40, ops="+") == {40: trees}


def test_ways_refuse_unary_steps():
    with pytest.raises(ValueError, match="sqrt"):
        make24.ways([4, 4], unary="sqrt")


def test_a_value_is_a_fraction_like_any_other():
    for value in make24.reachable([-3, "1/2", 10**30]):
        twin = Fraction(str(value))
        assert type(value) is Fraction
        assert (value, hash(value), repr(value)) == (twin, hash(twin), repr(twin))
        assert pickle.loads(pickle.dumps(value)) + 1 == twin + 1


def test_a_comparison_is_a_table():
    table = pandas.DataFrame(make24.compare([3, 3, 8, 8]))
    assert list(table.method) == ["enumerator", "plain", "tuned"]
    assert set(table.expression) == {"8 / (3 - 8 / 3)"}
    assert all(table.seconds > 0)


def test_two_cards_are_one_pair():
    assert {(run.work, run.count) for run in make24.compare([3, 7], values=True)} == {(1, 6)}


def test_a_method_at_its_limit_sits_out_the_larger_hands():
    cards = [3, 7, 11, 13, 17, 19, 23, 29]
    runs = make24.compare(cards, values=True, methods="plain", growth=True, memory_limit=8 << 20)
    assert [run.cards for run in runs] == [2, 3, 4, 5, 6]
    assert [run.status for run in runs] == ["counted"] * 4 + ["unknown"]


def test_an_unknown_method_is_named():
    with pytest.raises(ValueError, match="'quick'"):
        make24.compare([3, 7], methods=["quick"])


def test_the_example_draws_its_plots(tmp_path):
    example = Path(__file__).parents[1] / "examples" / "plot_methods.py"
    subprocess.run([sys.executable, example, tmp_path / "plots.svg"], check=True)
    assert "Ways to each integer" in (tmp_path / "plots.svg").read_text()


@pytest.mark.parametrize("switch", [gc.disable, gc.enable])
def test_a_long_list_leaves_the_collector_as_it_was(switch):
    switch()
    before = gc.isenabled()
    assert len(make24.reachable([3, 7, 11, 13, 17])) == 19_074
    assert gc.isenabled() == before
