"""Ray asks outside hosts as it starts, so a stand-in has the calls of Ray 2.61 that we make."""

import importlib
import sys
from concurrent.futures import Future, ThreadPoolExecutor
from types import SimpleNamespace

import make24
import pytest

GB = 1 << 30
ONE_NODE = {"CPU": 8.0, "memory": 20.0 * GB, "node:10.0.0.1": 1.0, "node:__internal_head__": 1.0}
TWO_NODES = ONE_NODE | {"CPU": 16.0, "memory": 40.0 * GB, "node:10.0.0.2": 1.0}


class StandIn:
    """Runs each task at once, and notes what it reserved and what its search was allowed."""

    def __init__(self, resources):
        self.cluster_resources = lambda: resources
        self.is_initialized = lambda: True
        self.tasks = []

    def remote(self, function):
        def start(options, arguments):
            self.tasks.append((options["memory"], arguments[1]["memory_limit"]))
            future = Future()
            future.set_result(function(*arguments))
            return SimpleNamespace(future=lambda: future)

        def with_options(**options):
            return SimpleNamespace(remote=lambda *arguments: start(options, arguments))

        return SimpleNamespace(options=with_options)


@pytest.mark.parametrize(
    ("resources", "task", "search", "each"),
    [
        (ONE_NODE, {}, {"memory_limit": 8 * GB}, GB),
        (ONE_NODE, {}, {"memory_limit": 8 * GB, "shards": 2}, 4 * GB),
        (ONE_NODE, {"num_cpus": 4}, {"memory_limit": 8 * GB}, 4 * GB),
        (ONE_NODE, {"memory": 3 * GB}, {}, 3 * GB),
        (TWO_NODES, {}, {"memory_limit": 8 * GB}, GB),
        (TWO_NODES, {}, {"memory_limit": 100 * GB}, 2.5 * GB),
    ],
)
def test_each_task_reserves_its_part_of_the_limit(monkeypatch, resources, task, search, each):
    ray = StandIn(resources)
    monkeypatch.setitem(sys.modules, "ray", ray)
    monkeypatch.delitem(sys.modules, "make24.ray", raising=False)
    executor = importlib.import_module("make24.ray").RayExecutor(**task)
    assert make24.gaps(range(1, 8), use="any", executor=executor, **search) == [1413]
    assert set(ray.tasks) == {(each, each)}


def test_the_shards_of_a_pool_share_the_default_limit():
    limits = []

    class Pool(ThreadPoolExecutor):
        def submit(self, function, *arguments):
            limits.append(arguments[1]["memory_limit"])
            return super().submit(function, *arguments)

    with Pool(8) as pool:
        make24.census("1..9", 4, executor=pool)
    assert set(limits) == {make24._native.memory_limit({}) // 8}
