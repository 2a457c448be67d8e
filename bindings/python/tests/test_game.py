import copy
import pickle
import random
from fractions import Fraction

import make24
import pyarrow.parquet as pq
import pytest
from make24 import training
from make24.env import Env

RULES = ["classic", "countdown", "in-order join", "ops=+-*^ max-step=99", "use=any in-order"]


def test_a_game_is_played_and_undone():
    game = make24.Game([3, 3, 8, 8], 24)
    move = game.play("8 / 3")
    assert (move.places, move.op, move.result) == ((2, 0), "/", Fraction(8, 3))
    assert game.numbers == [Fraction(8, 3), 3, 8]
    assert [str(move) for move in game.good_moves()] == ["3 - (8/3) = 1/3"]
    with pytest.raises(ValueError, match="there is no 5 among 8/3 3 8") as why:
        game.play("5 + 3")
    assert pickle.loads(pickle.dumps(why.value)).kind == "wrong_cards"
    game.play(game.move_at(1, "-", 0))
    game.play(game.hints().next[0])
    assert game.is_won and game.solution == "8 / (3 - 8 / 3)"
    assert [game.undo() for _ in range(4)][2:] == [move, None]


@pytest.mark.parametrize(
    "restored",
    [
        lambda game: pickle.loads(pickle.dumps(game)),
        lambda game: make24.Game.from_json(game.to_json()),
        copy.copy,
        copy.deepcopy,
    ],
)
def test_a_game_is_restored_whole(restored):
    game = make24.Game("1 2 3 4", 127, join=True, time_limit=5)
    game.play("join 1 and 2")
    other = restored(game)
    assert other == game and pickle.loads(pickle.dumps(other.played)) == game.played
    other.play("join 12 and 3")
    assert (str(other), str(game), other.is_solvable()) == ("123 4", "12 3 4", True)
    assert other.undo() and other.undo() and other.numbers == [1, 2, 3, 4]


def test_hints_say_which_of_equal_cards_they_mean():
    moves = make24.hints([2, 2, 2, 8], in_order=True).moves
    assert [move.places for move in moves if move.op == "+" and move.result == 4] == [(1, 2)]


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("reward", ["outcome", "steps"])
def test_a_good_player_earns_one(rules, reward):
    env = Env(size=(3, 5), target=(10, 60), rules=rules, unsolvable=0.2, reward=reward)
    for seed in range(15):
        text, info = env.reset(seed=seed)
        assert env.reset(seed=seed) == (text, info) and f"Make {info['target']} " in text
        rewards, terminated = [], False
        while not terminated:
            moves = env.game.hints().moves
            reply = f"Hm.\n\\boxed{{{moves[0]}}}" if moves else "No solution."
            _, earned, terminated, truncated, info = env.step(reply)
            assert info["label"] == ("good" if moves else "correct") and not truncated
            rewards.append(earned)
        assert sum(rewards) == pytest.approx(1)
        assert all(rewards) if reward == "steps" else not any(rewards[:-1])


def test_every_turn_has_a_label_and_redoing_earns_nothing():
    env = Env(deck="3,3,8,8", reward="steps", max_turns=11)
    env.reset()
    turns = [
        ("undo", "illegal", True, 0),
        ("I like trains.", "unreadable", True, 0),
        ("8 / 4", "wrong_cards", True, 0),
        ("8 / 3 = 2.67", "miscalculated", True, 0),
        ("<think>undo</think>My move: **8 ÷ 3**.", "good", True, 0.25),
        ("Undo", "undo", True, -0.25),
        ("<answer>$8 \\div 3$</answer>", "good", True, 0.25),
        ("Now I play 8 + 3. Left: 11.", "fatal", False, 0),
        ("11 * \\frac{8}{3}", "lost", False, 0),
        ("<think>undo", "unreadable", False, 0),
        ("undo", "undo", False, 0),
    ]
    for reply, label, solvable, reward in turns:
        text, earned, terminated, truncated, info = env.step(reply)
        assert (info, earned, terminated) == ({"label": label, "solvable": solvable}, reward, False)
    assert truncated and text == "Undone: 11 * (8/3) = 88/3. Left: 8/3 11. Target: 24."
    with pytest.raises(RuntimeError, match="call reset"):
        env.step("undo")
    env.reset()
    assert pickle.loads(pickle.dumps(env)).step("no solution")[1:3] == (0, True)


def earnings(env, action):
    """The mean sum of rewards, for a player that is given the game and some random numbers."""
    total, draw = 0, random.Random(1)
    for seed in range(60):
        env.reset(seed)
        is_over = False
        while not is_over:
            _, reward, terminated, truncated, _ = env.step(str(action(env.game, draw)))
            total, is_over = total + reward, terminated or truncated
    return total / 60


@pytest.mark.parametrize(
    "options", [{}, {"rules": "countdown", "deck": "countdown", "size": 6, "target": (100, 999)}]
)
def test_aimless_play_earns_less_than_trying(options):
    def fidget(game, draw):
        return "undo" if game.played else draw.choice(game.moves())

    def wander(game, draw):
        return draw.choice(game.moves() or ["pass"])

    def slip_at_the_second_move(game, draw):
        return wander(game, draw) if game.played else game.hints().moves[0]

    env = Env(reward="steps", **options)
    earned = [earnings(env, player) for player in (fidget, wander, slip_at_the_second_move)]
    assert earned[0] == pytest.approx(0) and 0 < earned[1] < earned[2] / 2


def test_a_false_claim_forfeits_what_was_paid():
    env = Env(deck="3,3,8,8", reward="steps")
    env.reset()
    assert [env.step(reply)[1] for reply in ("8 / 3", "no solution")] == [0.25, -0.25]


@pytest.mark.parametrize("parts", [{"split": ["train", "test"]}, {"shard": [(0, 2), (1, 2)]}])
def test_splits_and_shards_share_no_puzzle(parts):
    [(name, values)] = parts.items()
    envs = [Env(size=3, seed=seed, **{name: value}) for seed, value in enumerate(values)]
    first, second = ({tuple(env.reset()[1]["cards"]) for _ in range(300)} for env in envs)
    assert len(first) > 3 and len(second) > 3 and not first & second


@pytest.mark.parametrize("options", [{"unsolvable": 2}, {"split": "dev"}, {"reward": "dense"}])
def test_bad_options_are_refused_at_once(options):
    with pytest.raises(ValueError):
        Env(**options)


@pytest.mark.parametrize("rules", RULES)
def test_traces_are_true_and_read_back(tmp_path, rules):
    options = {"rules": rules, "target": (1, 60), "size": (2, 5), "unsolvable": 0.1, "seed": 1}
    paths = [tmp_path / name for name in ("first", "again", "straight")]
    for path, share in zip(paths, [0.5, 0.5, 0], strict=True):
        training.write_traces(path, 80, wrong_turns=share, **options)
    rows, again, straight = (pq.read_table(path).to_pylist() for path in paths)
    assert rows == again and not any("Back to" in row["trace"] for row in straight)
    assert sum("Back to" in row["trace"] for row in rows) > 25
    for row in rows:
        puzzle = row["nums"], row["target"]
        assert make24.check(row["trace"], *puzzle, rules=rules), row["trace"]
        assert make24.check(row["completion"], *puzzle, rules=rules, strict=True)
        assert {step.label for step in make24.label(row["trace"], *puzzle, rules=rules)} <= {"good"}
        game = make24.Game(*puzzle, rules=rules)
        for line in row["trace"].splitlines():
            while line.startswith("Back to") and line != f"Back to {game}.":
                assert game.undo()
            if "(left" in line:
                game.play(line.removesuffix(" ❌"))
        assert game.is_won != row["trace"].endswith("no solution.")


@pytest.mark.parametrize(
    ("reply", "label"),
    [
        ("I will play 8 / 3.", "good"),
        ([{"role": "assistant", "content": "Step 1: 8 / 3 = 8/3 (left: 8/3 3 8)"}], "good"),
        ("I think there is no solution.", "wrong_claim"),
        (r"\boxed{\frac{8+3}{3}}", "unreadable"),
        ("twice 8 / 3", "unreadable"),
        ("8 / 3!", "unreadable"),
        ("I won't play 8 / 3", "unreadable"),
        ("8 / 3 (no wait, 8 * 3)", "unreadable"),
        ("Do not undo", "unreadable"),
        ("Not true: no solution", "unreadable"),
        ("<tool_response><answer>8 / 3</answer></tool_response>", "unreadable"),
        (None, "unreadable"),
    ],
)
def test_no_reply_is_taken_for_another_move(reply, label):
    env = Env(deck="3,3,8,8")
    env.reset()
    assert env.step(reply)[4]["label"] == label
