import pickle
from fractions import Fraction

import make24
import numpy as np
import pandas as pd
import pytest

PRIMES = [3, 7, 11, 13, 17, 19, 23, 29]


def test_values_are_a_sequence():
    values, listed = make24.values([3, 3, 8, 8]), make24.reachable([3, 3, 8, 8])
    assert (len(values), list(values), list(reversed(values))) == (269, listed, listed[::-1])
    for index in [0, 7, -1, slice(3, 40, 5), slice(None, None, -7), slice(5, 5), slice(-3, None)]:
        assert values[index] == listed[index]
    assert values.index(24) == listed.index(24)
    assert all(value in values for value in listed)
    assert not any(value in values for value in [Fraction(1, 3), 1000, None])
    with pytest.raises(IndexError, match="only 269"):
        values[269]


def test_a_selection_holds_for_every_question():
    values = make24.values(iter([1, 2, 3, 4]), integers=True, min=20, max="Q", faces=10)
    assert list(values) == []
    values = make24.values([1, 2, 3, 4], integers=True, min=Fraction(49, 2), ops="+*")
    assert list(values) == [25, 26, 27, 28, 30, 32, 36]
    assert (values.expression(36).value, values.expression(24)) == (36, None)
    assert list(values.subset([2, 3, 4])) == []
    assert list(pickle.loads(pickle.dumps(values))) == list(values)
    with pytest.raises(ValueError, match="no 5 left"):
        values.subset([5])


def test_arrays():
    assert make24.values([1, 2]).to_numpy().tolist() == [-1, 0.5, 1, 2, 3]
    integers = make24.values([1, 2], integers=True).to_numpy()
    assert (integers.tolist(), integers.dtype.name) == ([-1, 1, 2, 3], "int64")
    with pytest.raises(ValueError, match="fits i64"):
        make24.values([10**30, 2], integers=True).to_numpy()


def test_exact_arrays():
    values = make24.values([3, 7, 11, 13, 17])
    numerators, denominators = values.to_arrays()
    assert numerators.dtype == denominators.dtype == np.int64
    assert list(zip(numerators, denominators, strict=True)) == [
        value.as_integer_ratio() for value in values
    ]
    assert [len(array) for array in make24.values([1, 2], min=9).to_arrays()] == [0, 0]
    assert make24.values([-(2**63)]).to_arrays()[0].tolist() == [-(2**63)]
    with pytest.raises(ValueError, match=f"value 1/{2**63} does not fit"):
        make24.values([2**63, 1], min=0).to_arrays()


def test_numpy_and_pandas_take_the_values():
    values = make24.values([1, 3])
    exact = [-2, Fraction(1, 3), 2, 3, 4]
    assert np.asarray(values).tolist() == exact
    assert np.asarray(values, dtype=float).tolist() == [-2, 1 / 3, 2, 3, 4]
    assert np.asarray(make24.values([1, 3], integers=True), dtype="int8").tolist() == [-2, 2, 3, 4]
    assert pd.DataFrame(values, columns=["value"])["value"].tolist() == exact
    assert pd.DataFrame({"value": values})["value"].tolist() == pd.Series(values).tolist() == exact
    assert pd.DataFrame(values, dtype=float)[0].tolist() == [-2, 1 / 3, 2, 3, 4]
    assert pd.DataFrame(make24.values([1, 3], min=9)).empty


def test_the_simplest_expression_is_the_first_solution():
    values = make24.values([2, 4, 8, 10], integers=True)
    for value in values:
        assert values.simplest(value) == make24.solutions([2, 4, 8, 10], value)[0]
    assert values.simplest(10**6) is None


def test_solvable():
    assert make24.solvable([3, 3, 8, 8]) is True
    assert make24.solvable([3, 3, 8, 8], steps="integer") is False
    with pytest.raises(make24.LimitError, match="one core"):
        make24.solvable(range(2, 40, 3), 10**15 + 37)


def test_a_range_needs_no_large_table():
    assert len(make24.values(PRIMES, integers=True, min=1, max=1000, memory_limit=30e6)) == 1000


def test_gaps():
    assert make24.gaps([1, 2, 3, 4], use="any") == [29]
    assert make24.gaps([1, 2, 3, 4], use="any", limit=3) == [29, 31, 33]
    assert make24.gaps([2, 3], min=-2, max=6) == [-2, 0, 2, 3, 4]
    with pytest.raises(ValueError, match="not an integer"):
        make24.gaps([2, 3], max=2.5)
    with pytest.raises(make24.LimitError):
        make24.gaps([2, 3], max=10**18, memory_limit=100_000)


def test_first_solutions_come_without_the_rest():
    assert [found.value for found in make24.solutions(range(1, 10), limit=3)] == [24] * 3
