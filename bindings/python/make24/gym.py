"""A data set for reasoning-gym. Needs the extra: `pip install "make24[gym]"`.

Importing this module registers it, so that `reasoning_gym.create_dataset("make24")` finds it.
"""

from __future__ import annotations

from dataclasses import dataclass
from random import Random
from typing import Any

from ._decks import Targets, bounds, generate
from ._prompts import TASK, Prompter
from .rewards import Rewards

try:
    from reasoning_gym.dataset import ProceduralDataset
    from reasoning_gym.factory import register_dataset
except ImportError as missing:
    raise ImportError('make24.gym needs reasoning-gym: pip install "make24[gym]"') from missing

__all__ = ["Make24Config", "Make24Dataset"]

_NAME = "make24"


@dataclass
class Make24Config:
    """The options of `make24.generate`. Its `size` is `cards` here, and `size` counts the items."""

    deck: str | range = "1..13"
    cards: Targets = 4
    target: Targets = 24
    rules: str = "classic"
    unsolvable: float = 0.0
    difficulty: tuple[float, float] | None = None
    solutions: Targets | None = None
    # The gym's own tasks allow it.
    allow_negation: bool = True
    template: str = f'{TASK} Answer with only the expression, or with "no solution".'
    seed: int | None = None
    size: int = 500

    def validate(self) -> None:
        if not 0 <= self.unsolvable <= 1:
            raise ValueError(f"unsolvable must be from 0 to 1, not {self.unsolvable}")


class Make24Dataset(ProceduralDataset):  # type: ignore[misc]
    """As in the gym's own sets, each item is drawn by itself, so a puzzle may come twice."""

    def __init__(self, config: Make24Config) -> None:
        super().__init__(config=config, seed=config.seed, size=config.size)
        self._prompter = Prompter(config.template, {"rules": config.rules})
        self._rewards = Rewards(strict=True, allow_negation=config.allow_negation)

    def __getitem__(self, index: int) -> dict[str, Any]:
        config: Make24Config = self.config
        draw, (fewest, most) = Random(f"{self.seed} {index}").random, bounds(config.cards)
        [puzzle] = generate(
            1,
            deck=config.deck,
            size=fewest + int(draw() * (most - fewest + 1)),
            target=config.target,
            rules=config.rules,
            unsolvable=float(draw() < config.unsolvable),
            difficulty=config.difficulty,
            solutions=config.solutions,
            seed=int(draw() * 2**53),
            threads=1,
        )
        return {
            "question": self._prompter.prompt(puzzle),
            "answer": puzzle.expression or "no solution",
            "metadata": {
                "source_dataset": _NAME,
                "source_index": index,
                "numbers": list(puzzle.cards),
                "target": puzzle.target,
                "rules": self._prompter.rules,
                "solvable": puzzle.solvable,
                "rating": puzzle.difficulty,
            },
        }

    def score_answer(self, answer: str | None, entry: dict[str, Any]) -> float:
        """Its callers have taken the answer out of the reply."""
        puzzle, reply = entry["metadata"], f"<answer>{answer or ''}</answer>"
        return self._rewards.score(reply, puzzle["numbers"], puzzle["target"], puzzle["rules"])


register_dataset(_NAME, Make24Dataset, Make24Config)
