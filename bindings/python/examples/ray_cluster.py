"""Proves on a local Ray cluster that eleven cards miss a target, and kills a worker on the way.

As it starts, Ray asks which cloud it is on, even with its usage statistics off. To keep it to this
machine, run this in a network namespace that has only the loopback interface.
"""

import os
import signal
import threading
import time
from typing import Any

os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
# With this, Ray takes 127.0.0.1 for this machine's address.
os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"

import make24
import ray
from make24.ray import RayExecutor
from ray.cluster_utils import Cluster

CARDS, TARGET = [3, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41], 100_000_000_003
NODE: dict[str, Any] = {
    "num_cpus": 1,
    "node_ip_address": "127.0.0.1",
    "object_store_memory": 100 << 20,
}


def prove(title: str) -> None:
    start = time.monotonic()
    solution = make24.solve(CARDS, TARGET, executor=RayExecutor(), shards=8)
    print(f"{title}: {solution or 'no solution'} in {time.monotonic() - start:.1f} s")


def worker() -> int:
    """Starts a worker, or finds an idle one, and gives its process."""
    time.sleep(1)
    return os.getpid()


cluster: Any = Cluster(initialize_head=True, head_node_args={**NODE, "include_dashboard": False})
try:
    ray.init(address=cluster.address, _node_ip_address="127.0.0.1")
    RayExecutor().submit(worker).result()
    prove("one node")

    cluster.add_node(**NODE)
    cluster.wait_for_nodes()
    workers = [task.result() for task in [RayExecutor().submit(worker) for _ in range(2)]]
    prove("two nodes")

    threading.Timer(3, os.kill, [workers[0], signal.SIGKILL]).start()
    prove("two nodes, and a worker killed")
finally:
    ray.shutdown()
    cluster.shutdown()
