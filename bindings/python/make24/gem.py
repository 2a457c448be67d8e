"""The environment for GEM. Needs the extra: `pip install "make24[gem]"`.

Importing this module registers it, so that `gem.make("game:Make24-v0")` finds it.
"""

from __future__ import annotations

import copy
import random
from typing import Any, cast

from . import env
from ._decks import GenerateOptions, self_contained

try:
    import gem
    from gem.core import Env
except ImportError as missing:
    raise ImportError('make24.gem needs GEM: pip install "make24[gem]"') from missing

__all__ = ["Make24Env"]

_SUFFIX = "Put your next move in \\boxed{}."


class Make24Env(Env):  # type: ignore[misc]
    """It takes the options of `make24.env.Env`."""

    def __init__(self, **options: Any) -> None:
        super().__init__()
        # What is spawned must keep out the same puzzles, without the files or iterators.
        self._options: dict[str, Any] = dict(self_contained(cast(GenerateOptions, options)))
        self._env = env.Env(**self._options)

    def reset(self, seed: int | None = None) -> tuple[str, dict[str, Any]]:
        super().reset(seed)
        text, info = self._env.reset(seed)
        # GEM's wrappers end each prompt with the suffix, and leave it out of the history.
        return text, info | {"suffix": _SUFFIX}

    def step(self, action: str) -> tuple[str, float, bool, bool, dict[str, Any]]:
        text, reward, terminated, truncated, info = self._env.step(action)
        return text, reward, terminated, truncated, info | {"suffix": _SUFFIX}

    def sample_random_action(self) -> str:
        return f"\\boxed{{{random.choice([*self._env.game.moves(), 'undo'])}}}"

    def spawn(self, same_state: bool = False, **options: Any) -> Make24Env:
        return copy.deepcopy(self) if same_state else Make24Env(**self._options | options)


gem.register("game:Make24-v0", Make24Env)
