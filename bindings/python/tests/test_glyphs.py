import pickle
from fractions import Fraction

import make24
import pytest
from make24 import training
from make24.env import Env
from make24.rewards import Rewards


def test_the_options_reach_every_question():
    assert make24.solve([3], 720, unary="factorial") == "(3!)!"
    assert make24.solve([4, 4], 9, decimals="repeating") == "4 / .(4)"
    assert make24.reachable([4], unary=["sqrt", "negate"]) == [-4, -2, 2, 4]
    assert make24.reachable([4], rules="tchisla", unary=[]) == [4]
    assert make24.gaps([4, 4, 4, 4], rules="four-fours") == [113]
    assert make24.check("√4 + 4!", [4, 4], 26, rules="tchisla").correct
    assert Rewards(unary="sqrt").score("<answer>sqrt(4) * 12</answer>", [4, 12]) == 1
    with pytest.raises(ValueError, match="must be one of sqrt, factorial, double-factorial"):
        make24.solve([4], unary="cbrt")


def test_what_has_no_meaning_is_refused(tmp_path):
    for ask in [make24.rate, make24.solutions]:
        with pytest.raises(ValueError, match="not defined"):
            ask([4, 6], rules="tchisla")
    for write in [training.write_steps, training.write_traces]:
        with pytest.raises(ValueError, match="not defined"):
            write(tmp_path / "rows.parquet", 2, rules="tchisla", progress=False)


def test_fewest_takes_one_target_or_many():
    one = make24.fewest([4], 100, rules="tchisla")
    assert (one.status, one.count, one.at_least, one.expression.value) == ("solved", 3, 3, 100)
    for targets in [(1, 3), range(1, 4), [1, "2", Fraction(3)]]:
        assert [answer.count for answer in make24.fewest([1], targets)] == [1, 2, 3]
    never = make24.fewest([2], 7, ops="+")
    assert (never.status, never.expression, never.limit) == ("unsolvable", None, None)
    beyond = make24.fewest([2], 1000, ops="+")
    assert (beyond.status, beyond.expression, beyond.limit) == ("unknown", None, "cards")


def test_a_game_has_surds_on_its_table():
    game = make24.Game([2, 8, 5], 2, rules="four-fours")
    root = game.play("sqrt(2)")
    assert (root.op, str(root.result), round(float(root.result), 3)) == ("sqrt", "sqrt(2)", 1.414)
    assert game.numbers == game.hints().left == [root.result, 8, 5]
    assert game.play(".5").op == "decimal"
    assert pickle.loads(pickle.dumps((game, root))) == (game, root)
    while not game.is_won:
        game.play(game.hints().moves[0])
    assert make24.check(game.solution, [2, 8, 5], 2, rules="four-fours").correct


def test_the_environment_pays_nothing_for_going_round_in_circles():
    env = Env(deck="4,4,4", size=3, target=12, rules="four-fours", reward="steps")
    text, _ = env.reset(seed=1)
    assert "join 1 and 2" in text and "sqrt(9)" in text
    replies = ["-(4)", "-(-4)", "My move is .4.", r"\boxed{\sqrt{4}}", "4 / (2/5)", "10 + 2"]
    assert [env.step(reply)[1] for reply in replies] == pytest.approx([0, 0, 0, 0, 1 / 3, 2 / 3])


def test_the_digit_games_have_their_real_rules():
    assert make24.check("6!! + 2 + 2 + 0", [2, 0, 2, 6], 52, rules="year-game")
    assert make24.solve([0, 0], 1, ops="^", zero_power=True) == "0 ^ 0"
    assert make24.solve([98, 96], 9506, unary="factorial", max_digits=200) == "98! / 96!"
    assert make24.solve([98, 96], 9506, unary="factorial") is None
    assert "100 digits" in make24.bounds(unary="factorial")
    assert make24.bounds() is None


def test_fewest_proves_that_no_number_of_cards_will_do():
    answers = make24.fewest([2], (3, 4), ops="+-*", count=True)
    assert [(answer.status, answer.count, answer.expression) for answer in answers] == [
        ("unsolvable", None, None),
        ("solved", 2, None),
    ]
