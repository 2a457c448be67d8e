"""A data set for reasoning-gym. Needs the extra: `pip install "make24[gym]"`.

Importing this module registers it, so that `reasoning_gym.create_dataset("make24")` finds it.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from ._dealer import Dealer
from ._decks import GenerateOptions, Split, Targets, bounds
from ._prompts import TASK, Prompter
from ._questions import check
from ._types import Puzzle
from .rewards import Rewards

try:
    from reasoning_gym.coaching import BaseCurriculum, ScalarAttributeDefinition
    from reasoning_gym.dataset import ProceduralDataset
    from reasoning_gym.factory import register_dataset
except ImportError as missing:
    raise ImportError('make24.gym needs reasoning-gym: pip install "make24[gym]"') from missing

__all__ = ["Make24Config", "Make24Curriculum", "Make24Dataset"]

_NAME = "make24"


@dataclass
class Make24Config:
    """The options of `make24.generate`. Its `size` is `cards` here, and `size` counts the items.

    The `split` "test" has about a tenth of all puzzles, "train" the others, and None all. The cards
    and the target alone decide it, so the two share no puzzle under any seeds, levels or options.

    `allow_negation` is by default true under the classic rules, as in the gym's own tasks. Under
    others it is false, as a minus sign would then get round the rules that the question states.
    """

    deck: str | range | Sequence[int] = "1..13"
    cards: Targets = 4
    target: Targets = 24
    rules: str = "classic"
    unsolvable: float = 0.0
    difficulty: Sequence[float] | None = None
    solutions: Targets | None = None
    allow_negation: bool | None = None
    template: str = f'{TASK} Answer with only the expression, or with "no solution".'
    seed: int | None = None
    size: int = 500
    split: Split = "train"
    trivial: bool = False

    def validate(self) -> None:
        if not 0 <= self.unsolvable <= 1:
            raise ValueError(f"unsolvable must be from 0 to 1, not {self.unsolvable}")


class Make24Dataset(ProceduralDataset):  # type: ignore[misc]
    """As in the gym's own sets, each item is drawn by itself, so a puzzle may come twice."""

    def __init__(self, config: Make24Config) -> None:
        super().__init__(config=config, seed=config.seed, size=config.size)
        self._prompter = Prompter(config.template, {"rules": config.rules})
        deck = (
            config.deck if isinstance(config.deck, str) else "{}..{}".format(*bounds(config.deck))
        )
        options = GenerateOptions(
            deck=deck,
            size=config.cards,
            target=config.target,
            rules=config.rules,
            unsolvable=config.unsolvable,
            difficulty=config.difficulty,
            solutions=config.solutions,
            trivial=config.trivial,
        )
        self._dealer = Dealer(options, config.split)

    def __getitem__(self, index: int) -> dict[str, Any]:
        config: Make24Config = self.config
        puzzle = self._dealer.deal(Random(f"{self.seed} {index}").random, self._is_graded_as_dealt)
        return {
            "question": self._prompter.prompt(puzzle),
            "answer": puzzle.expression or "no solution",
            "metadata": {
                "source_dataset": _NAME,
                "source_index": index,
                "numbers": list(puzzle.cards),
                "target": puzzle.target,
                "rules": self._prompter.rules,
                "allow_negation": self._allows_negation(self._prompter.rules),
                "solvable": puzzle.solvable,
                "rating": puzzle.difficulty,
                # The gym's score board groups by these.
                "difficulty": {
                    "cards": bounds(config.cards),
                    "deck": str(config.deck),
                    "target": bounds(config.target),
                },
            },
        }

    def score_answer(self, answer: str | None, entry: dict[str, Any]) -> float:
        """Its callers have taken the answer out of the reply."""
        puzzle, reply = entry["metadata"], f"<answer>{answer or ''}</answer>"
        # The gym may ask another data set than the one that made the entry.
        allow_negation = puzzle.get("allow_negation", self._allows_negation(puzzle["rules"]))
        rewards = Rewards(strict=True, allow_negation=allow_negation)
        return rewards.score(reply, puzzle["numbers"], puzzle["target"], puzzle["rules"])

    def _allows_negation(self, rules: str) -> bool:
        chosen: bool | None = self.config.allow_negation
        return rules == "classic" if chosen is None else chosen

    def _is_graded_as_dealt(self, puzzle: Puzzle) -> bool:
        """Negation may solve a puzzle that has no solution without it."""
        rules = self._prompter.rules
        if puzzle.solvable or not self._allows_negation(rules):
            return True
        claim = check("no solution", puzzle.cards, puzzle.target, rules=rules, allow_negation=True)
        return claim.correct


class Make24Curriculum(BaseCurriculum):  # type: ignore[misc]
    """From three small cards that make 24 up to six large ones with a target of three digits."""

    def __init__(self) -> None:
        super().__init__(Make24Curriculum.__name__, Make24Config)
        levels = {
            "cards": [3, 4, 5, 6],
            "deck": ["1..13", "1..25", "1..50", "1..100"],
            "target": [24, (10, 99), (10, 499), (100, 999)],
        }
        for name, values in levels.items():
            self._define_attributes(
                ScalarAttributeDefinition(name=name, field_name=name, levels=values)
            )


register_dataset(_NAME, Make24Dataset, Make24Config, Make24Curriculum)
