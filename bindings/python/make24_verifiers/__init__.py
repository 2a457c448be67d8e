"""The environment for verifiers. Needs the extra: `pip install "make24[verifiers]"`.

Its taskset has the id `make24-verifiers`. It is a package of its own, as verifiers finds no others.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from typing import Any

from make24 import env

try:
    import verifiers.v1 as vf
    from pydantic import Field
except ImportError as missing:
    raise ImportError('this taskset needs verifiers: pip install "make24[verifiers]"') from missing

__all__ = ["Make24Config", "Make24Data", "Make24Env", "Make24EnvConfig", "Make24Taskset"]


class Make24Config(vf.TasksetConfig):  # type: ignore[misc]
    options: dict[str, Any] = Field(default_factory=dict)
    """Those of `make24.env.Env`."""


class Make24Data(vf.TaskData):  # type: ignore[misc]
    info: dict[str, Any]
    """The options and the seed, from which the episode is dealt again, and its puzzle."""


class Make24Task(vf.Task[Make24Data, vf.State, vf.TaskConfig]):  # type: ignore[misc]
    pass


class Make24Taskset(vf.Taskset[Make24Task, Make24Config]):  # type: ignore[misc]
    INFINITE = True

    def load(self) -> Iterator[Make24Task]:
        options = self.config.options
        dealer, first = env.Env(**options), options.get("seed", 0) << 32
        for seed in itertools.count(first):
            prompt, puzzle = dealer.reset(seed)
            info = {"options": options, "seed": seed, **puzzle}
            yield Make24Task(
                Make24Data(name=f"make24#{seed}", prompt=prompt, info=info), self.config.task
            )


class Make24EnvConfig(vf.EnvConfig):  # type: ignore[misc]
    # A player only chats, so it needs no tools and no sandbox.
    player: vf.AgentConfig = vf.AgentConfig(harness={"id": "null"}, runtime={"type": "subprocess"})


class Make24Env(vf.Env[Make24EnvConfig]):  # type: ignore[misc]
    async def run(self, task: Make24Task, agents: Any) -> None:
        episode, total, labels = env.Env(**task.data.info["options"]), 0.0, []
        episode.reset(task.data.info["seed"])
        async with agents.player.interaction(task) as interaction:
            turn = await interaction.turn()
            while not turn.terminated:
                text, reward, terminated, truncated, info = episode.step(turn.last_reply)
                total += reward
                labels.append(info["label"])
                if terminated or truncated:
                    break
                turn = await interaction.turn(text)
        interaction.trace.record_reward("make24", total, 1.0)
        interaction.trace.info["labels"] = labels
