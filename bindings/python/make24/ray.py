"""Long searches on a Ray cluster. It needs the extra `ray`, on every node.

make24.gaps(range(1, 13), use="any", executor=make24.ray.RayExecutor())
"""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

import ray


class RayExecutor:
    """Runs each shard as a Ray task, which Ray runs again if its worker or its node is lost.

    It joins the cluster of `ray.init`, or starts a local one. Its keywords are the options of a
    task, such as `memory`, or `num_cpus` together with the search's `threads`.
    """

    def __init__(self, **options: Any) -> None:
        self._options = {"max_retries": 10, **options}
        if not ray.is_initialized():
            ray.init()

    @property
    def workers(self) -> int:
        """How many tasks the cluster can run at once."""
        return int(ray.cluster_resources().get("CPU", 1) / (self._options.get("num_cpus") or 1))

    def submit(self, function: Callable[..., Any], /, *arguments: Any) -> Future[Any]:
        """Starts a task. Cancelling its future cancels it too."""
        task = ray.remote(function).options(**self._options).remote(*arguments)
        future: Future[Any] = task.future()
        future.add_done_callback(lambda own: ray.cancel(task) if own.cancelled() else None)
        return future
