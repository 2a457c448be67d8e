"""No default deals or writes a puzzle of the test set."""

import copy
import hashlib
import json
import pickle

import gem
import make24
import make24.gem
import make24.gym
import pyarrow.parquet as pq
import pytest
import reasoning_gym
from make24 import training
from make24.env import Env


def puzzles_in(path):
    return [(tuple(row["nums"]), row["target"]) for row in pq.read_table(path).to_pylist()]


def dealt(env, count):
    infos = (env.reset()[1] for _ in range(count))
    return [(tuple(info["cards"]), info["target"]) for info in infos]


def digest(value):
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]


@pytest.fixture(scope="module")
def test_set(tmp_path_factory):
    """Every test puzzle of the usual deck."""
    folder = tmp_path_factory.mktemp("prompts")
    training.write_prompts(folder, 1225, 137, trainer="trl")
    puzzles = set(puzzles_in(folder / "test.parquet"))
    assert len(puzzles) == 137 and puzzles.isdisjoint(puzzles_in(folder / "train.parquet"))
    return puzzles


def test_generate_has_the_same_split(test_set):
    assert {(one.cards, one.target) for one in make24.generate(137, split="test")} == test_set


@pytest.mark.parametrize("write", [training.write_traces, training.write_steps])
def test_files_for_training_hold_no_test_puzzle(test_set, tmp_path, write):
    write(tmp_path / "train.parquet", 100)
    write(tmp_path / "test.parquet", 20, split="test")
    assert test_set.isdisjoint(puzzles_in(tmp_path / "train.parquet"))
    assert test_set.issuperset(puzzles_in(tmp_path / "test.parquet"))


@pytest.mark.parametrize("make", [Env, lambda **options: gem.make("game:Make24-v0", **options)])
def test_an_environment_deals_from_train(test_set, make):
    assert test_set.isdisjoint(dealt(make(), 300))
    assert test_set.issuperset(dealt(make(split="test"), 50))
    assert not test_set.isdisjoint(dealt(make(split=None, seed=1), 100))


def test_the_gym_deals_from_train(test_set):
    def puzzles(**options):
        items = reasoning_gym.create_dataset("make24", size=200, **options)
        return {(tuple(item["metadata"]["numbers"]), 24) for item in items}

    assert test_set.isdisjoint(puzzles()) and test_set.issuperset(puzzles(split="test"))


def test_a_set_that_is_too_large_is_told_the_size_of_its_split(tmp_path):
    with pytest.raises(ValueError, match="the test split has only 137"):
        training.write_prompts(tmp_path, 10, 200, trainer="trl")
    with pytest.raises(ValueError, match="in the test split; split=None"):
        Env(deck="3,3,8,8", split="test").reset()


def test_only_a_seed_repeats_the_puzzles():
    assert dealt(Env(), 10) != dealt(Env(), 10)
    assert dealt(Env(seed=3), 10) == dealt(Env(seed=3), 10)


@pytest.mark.parametrize(
    ("options", "pinned"),
    [
        ({"split": "test"}, "6fccd8590cce19f6"),
        ({"rules": "countdown", "deck": "1..30", "unsolvable": 0.2}, "9927a874987afcfd"),
        ({"split": None, "shard": (1, 3), "target": (10, 99)}, "6f5e98675a72b42e"),
    ],
)
def test_a_seed_deals_the_same_puzzles_in_every_release(options, pinned):
    assert digest(dealt(Env(seed=5, **options), 200)) == pinned


def test_a_seed_writes_the_same_puzzles_in_every_release(tmp_path):
    training.write_steps(tmp_path / "steps.parquet", 50, seed=1, split=None)
    puzzles = dict.fromkeys(puzzles_in(tmp_path / "steps.parquet"))
    assert digest([str((list(cards), target)) for cards, target in puzzles]) == "7b0ac51988fc3630"


def test_no_puzzle_is_answered_by_its_target():
    options = {"join": True, "deck": "1..9", "size": 2, "target": (10, 99)}
    for trivial in (False, True):
        puzzles = [
            (one.cards, one.target) for one in make24.generate(20, trivial=trivial, **options)
        ]
        for some in puzzles, dealt(Env(trivial=trivial, seed=1, **options), 40):
            echoes = (make24.check(str(target), cards, target, join=True) for cards, target in some)
            assert any(echoes) == trivial


@pytest.mark.parametrize("source", ["file", "iterator", "hands"])
@pytest.mark.parametrize(
    "copied",
    [
        copy.deepcopy,
        lambda env: pickle.loads(pickle.dumps(env)),
        lambda env: env.spawn(),
        lambda env: env.spawn(same_state=True),
    ],
)
def test_a_copy_keeps_out_what_was_excluded(tmp_path, source, copied):
    held, path = make24.generate(60, size=3), tmp_path / "held.txt"
    path.write_text("".join(" ".join(map(str, one.cards)) + "\n" for one in held))
    exclude = {"file": path, "iterator": iter(held), "hands": [iter(one.cards) for one in held]}
    env = gem.make("game:Make24-v0", size=3, exclude=exclude[source])
    path.unlink()
    assert {(one.cards, 24) for one in held}.isdisjoint(dealt(copied(env), 100))
