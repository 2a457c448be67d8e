"""The runtime of verifiers contacts outside hosts, so a stand-in has what we use of version 0.4."""

import asyncio
import importlib
import sys
from contextlib import asynccontextmanager
from itertools import islice
from types import SimpleNamespace

import make24
import pytest
from pydantic import BaseModel


class Generic:
    def __class_getitem__(cls, parameters):
        return cls


class Configured(Generic):
    def __init__(self, config):
        self.config = config


class Task(Generic):
    def __init__(self, data, config=None):
        self.data, self.config = data, config


class TaskData(BaseModel, frozen=True):
    name: str | None = None
    prompt: str | None = None


class Config(BaseModel):
    task: dict = {}


class AgentConfig(BaseModel):
    harness: dict
    runtime: dict


class Player:
    """An agent that follows the hints, and its interaction and trace."""

    def __init__(self):
        self.rewards, self.info, self.trace = {}, {}, self

    @asynccontextmanager
    async def interaction(self, task):
        self.game = make24.Game(task.data.info["cards"], task.data.info["target"])
        yield self

    async def turn(self, message=None):
        move = self.game.play(self.game.hints().moves[0])
        return SimpleNamespace(terminated=False, last_reply=f"I play {move}")

    def record_reward(self, name, value, weight=1.0):
        self.rewards[name] = value * weight


@pytest.fixture
def adapter(monkeypatch):
    v1 = SimpleNamespace(
        AgentConfig=AgentConfig,
        Env=Configured,
        EnvConfig=Config,
        State=object,
        Task=Task,
        TaskConfig=dict,
        TaskData=TaskData,
        Taskset=Configured,
        TasksetConfig=Config,
    )
    monkeypatch.setitem(sys.modules, "verifiers", SimpleNamespace(v1=v1))
    monkeypatch.setitem(sys.modules, "verifiers.v1", v1)
    monkeypatch.delitem(sys.modules, "make24_verifiers", raising=False)
    return importlib.import_module("make24_verifiers")


def tasks(adapter, count, **options):
    return list(islice(adapter.Make24Taskset(adapter.Make24Config(options=options)).load(), count))


def test_the_tasks_are_of_the_train_split(adapter):
    def hands(**options):
        return {tuple(task.data.info["cards"]) for task in tasks(adapter, 200, **options)}

    test_set = {puzzle.cards for puzzle in make24.generate(137, split="test")}
    assert test_set.isdisjoint(hands()) and test_set.issuperset(hands(split="test"))


def test_a_task_is_played_as_it_was_dealt(adapter):
    for task in tasks(adapter, 5, split="test", size=[3, 5], reward="steps"):
        # A task reaches its worker as JSON.
        task.data = adapter.Make24Data.model_validate_json(task.data.model_dump_json())
        player = Player()
        env = adapter.Make24Env(adapter.Make24EnvConfig())
        asyncio.run(env.run(task, SimpleNamespace(player=player)))
        assert player.rewards == {"make24": pytest.approx(1)}
        assert set(player.info["labels"]) == {"good"}
