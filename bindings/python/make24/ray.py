"""Long searches on a Ray cluster. It needs the extra `ray`, on every node.

make24.gaps(range(1, 13), use="any", executor=make24.ray.RayExecutor())
"""

from __future__ import annotations

import math
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

import ray


class RayExecutor:
    """Runs each shard as a Ray task, which Ray runs again if its worker or its node is lost.

    It joins the cluster of `ray.init`, or starts a local one. Its keywords are the options of a
    task, such as `num_cpus` together with the search's `threads`. The shards on one node share the
    search's memory limit, and each reserves its part. `memory` sets that part instead.
    """

    def __init__(self, **options: Any) -> None:
        self._options = {"max_retries": 10, **options}
        if not ray.is_initialized():
            ray.init()

    @property
    def workers(self) -> int:
        """How many tasks the cluster can run at once."""
        cpus = ray.cluster_resources().get("CPU", 1)
        return max(1, int(cpus / (self._options.get("num_cpus") or 1)))

    def sharing(self, memory_limit: int, shards: int) -> tuple[RayExecutor, int]:
        """An executor whose tasks reserve a shard's part of the memory, and that part in bytes."""
        resources = ray.cluster_resources()
        # Each node has a resource that is named after its address, and the head a second one.
        nodes = sum(name.startswith("node:") and "__" not in name for name in resources) or 1
        # Ray would wait for ever with a task that wants more than a node has.
        of_node = min(memory_limit, resources.get("memory", math.inf) / nodes)
        together = min(shards, math.ceil(self.workers / nodes))
        memory = self._options.get("memory") or max(1, int(of_node / together))
        return RayExecutor(**{**self._options, "memory": memory}), memory

    def submit(self, function: Callable[..., Any], /, *arguments: Any) -> Future[Any]:
        """Starts a task. Cancelling its future cancels it too."""
        task = ray.remote(function).options(**self._options).remote(*arguments)
        future: Future[Any] = task.future()
        future.add_done_callback(lambda done: ray.cancel(task) if done.cancelled() else None)
        return future
