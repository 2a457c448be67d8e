import pickle
from fractions import Fraction

import make24


def test_the_steps_end_at_the_target():
    solution = make24.solve([1, 1, 1, 1], 24, unary="factorial")
    last = solution.steps[-1]
    assert (last.op, last.operands, last.right, last.result) == ("factorial", (4,), None, 24)
    assert str(last) == "4! = 24"


def test_the_tree_keeps_joined_cards_through_a_pickle():
    solution = pickle.loads(pickle.dumps(make24.solve([1, 2, 5], 24, join=True, ops="-")))
    assert solution == "25 - 1"
    assert solution.tree == {
        "kind": "binary",
        "value": 24,
        "op": "-",
        "parts": [
            {"kind": "joined", "value": 25, "cards": [2, 5]},
            {"kind": "card", "value": 1, "cards": [1]},
        ],
    }
    assert pickle.loads(pickle.dumps(solution.steps)) == solution.steps


def test_a_tree_holds_surds_and_decimals():
    root = make24.Expression("sqrt(2) * sqrt(8)")
    assert float(root.tree["parts"][0]["value"]) % 1 > 0
    assert make24.solve([4], "4/9", decimals="repeating").tree == {
        "kind": "decimal",
        "value": Fraction(4, 9),
        "cards": [4],
        "whole": 0,
        "repeating": 1,
    }


def test_a_notebook_shows_latex_that_is_graded_as_correct():
    solution = make24.solve([3, 3, 8, 8])
    assert solution.latex == r"\frac{8}{3 - \frac{8}{3}}"
    assert make24.check(solution._repr_latex_(), [3, 3, 8, 8]).correct


def test_hints_obey_places_and_keep_roots():
    def solvable(step):
        return make24.hints([2, 2, 2, 8], after=[step], in_order=True).solvable

    assert not solvable("2 + 2 (places 1 and 2)")
    assert solvable("2 + 2 (places 2 and 3)")
    hints = make24.hints([2, 8, 6], after=["sqrt(2)"], unary="sqrt")
    assert [str(number) for number in hints.left] == ["sqrt(2)", "8", "6"]
