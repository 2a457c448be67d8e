"""Reward functions for verl and TRL."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ._questions import check
from ._rows import card_field, reply_text, row_options
from ._types import Cards, Number, Options

__all__ = ["Rewards", "compute_score", "trl_reward"]

Completion = str | Sequence[Mapping[str, Any]]


@dataclass(frozen=True, kw_only=True)
class Rewards:
    """Scores and rules of your own. Pass on its `compute_score` or `trl_reward`."""

    correct: float = 1.0
    wrong: float = 0.1
    unreadable: float = 0.0
    rules: Any = "classic"
    use: Any = None
    steps: Any = None
    ops: str | None = None
    max_step: int | None = None
    in_order: bool | None = None
    join: bool | None = None
    faces: Any = None
    allow_negation: bool = False

    def score(
        self, reply: str | None, cards: Cards, target: Number = 24, rules: object = None
    ) -> float:
        """The score of one reply. A puzzle's own `rules` win over those of this object."""
        given = Options(
            rules=self.rules,
            use=self.use,
            steps=self.steps,
            ops=self.ops,
            max_step=self.max_step,
            in_order=self.in_order,
            join=self.join,
            faces=self.faces,
        )
        options = row_options(rules, given)
        verdict = check(reply, cards, target, allow_negation=self.allow_negation, **options)
        if verdict.correct:
            return float(self.correct)
        return float(self.unreadable if verdict.verdict == "unreadable" else self.wrong)

    def compute_score(
        self,
        data_source: object,
        solution_str: str | None,
        ground_truth: Mapping[str, Any] | str,
        extra_info: object = None,
        **keywords: Any,
    ) -> float:
        """verl's reward function. `ground_truth` holds `target`, `numbers` and perhaps `rules`.

        Keywords that are named like the fields of `Rewards` override them. Others are ignored.
        """
        own = {name: keywords[name] for name in keywords.keys() & self.__dataclass_fields__.keys()}
        truth = json.loads(ground_truth) if isinstance(ground_truth, str) else ground_truth
        return (replace(self, **own) if own else self).score(
            solution_str, truth[card_field(truth)], truth.get("target", 24), truth.get("rules")
        )

    def trl_reward(
        self, prompts: object, completions: Sequence[Completion], **columns: Any
    ) -> list[float]:
        """TRL's reward function. The columns are `nums` (or `cards`), `target` and `rules`."""
        hands, targets = (
            columns[card_field(columns)],
            columns.get("target", [24] * len(completions)),
        )
        rules = columns.get("rules", [None] * len(completions))
        rows = zip(completions, hands, targets, rules, strict=True)
        return [self.score(reply_text(completion), *puzzle) for completion, *puzzle in rows]


compute_score = Rewards().compute_score
trl_reward = Rewards().trl_reward
