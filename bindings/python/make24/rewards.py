"""Reward functions for verl, TinyZero and TRL. For training, grade with `strict=True`."""

from __future__ import annotations

import difflib
import functools
import json
import re
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypedDict, TypeVar

from . import _native
from ._replies import text_of
from ._types import Cards, Number, Options

__all__ = ["Rewards", "VerlScore", "compute_score", "tinyzero_score", "trl_reward", "verl_score"]

Completion = str | Sequence[Mapping[str, Any]]
Truth = Mapping[str, Any] | str

_Result = TypeVar("_Result")
_REPLY_STARTS = re.compile(r"Assistant:|<\|(?:im_start|start_header_id)\|>assistant")


class VerlScore(TypedDict):
    """verl trains on `score` and logs `acc`, which is 1 for a correct answer and else 0."""

    score: float
    acc: float
    verdict: str


@dataclass(frozen=True, kw_only=True)
class Rewards:
    """Scores and rules of your own. Pass on its `verl_score`, `compute_score` or `trl_reward`.

    A claim of no solution that is false, or that `time_limit` leaves open, scores as `unreadable`.
    """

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
    strict: bool = False
    starts_thinking: bool = False
    time_limit: float | None = None
    unary: Any = None
    decimals: Any = None

    def score(
        self, reply: str | None, cards: Cards, target: Number = 24, rules: object = None
    ) -> float:
        """The score of one reply. A puzzle's own `rules` win over those of this object."""
        return self._grade(reply, {"cards": cards, "target": target, "rules": rules})["score"]

    def compute_score(
        self,
        data_source: object = None,
        solution_str: str | None = None,
        ground_truth: Truth | None = None,
        extra_info: object = None,
        **keywords: Any,
    ) -> Any:
        """verl's reward function. `ground_truth` holds `target`, `numbers` and perhaps `rules`.

        It gives a float, or for the batch form, `solution_strs` and `ground_truths`, a list of them.
        Keywords that are named like the fields of `Rewards` override them. Others are ignored,
        with a warning if they look like a misspelt field.
        """
        return self._for_verl(solution_str, ground_truth, keywords, lambda own: own["score"])

    def verl_score(
        self,
        data_source: object = None,
        solution_str: str | None = None,
        ground_truth: Truth | None = None,
        extra_info: object = None,
        **keywords: Any,
    ) -> VerlScore | list[VerlScore]:
        """As `compute_score`, but verl does not take this score for the accuracy."""
        return self._for_verl(solution_str, ground_truth, keywords, lambda own: own)

    def trl_reward(
        self, prompts: object, completions: Sequence[Completion], **columns: Any
    ) -> list[float | None]:
        """TRL's reward function. The columns are `nums` (or `cards`), `target` and `rules`.

        A row whose cards are None is of another task, and gets None. A keyword that is no column,
        such as `strict=True`, overrides that field of `Rewards`.
        """
        options = {name: own for name, own in columns.items() if isinstance(own, str | int | float)}
        rewards = self._with(options)
        reader = rewards._reader()
        names = reader.puzzle_fields(
            [name for name in columns if name != "rules" or name not in options]
        )

        def reward(completion: Completion, *cells: object) -> float | None:
            row = dict(zip(names, cells, strict=True))
            verdict = reader.check(text_of(completion), row, rewards._style())
            return None if verdict is None else rewards._scored(verdict)["score"]

        rows = zip(completions, *(columns[name] for name in names), strict=True)
        return [reward(*row) for row in rows]

    def _with(self, keywords: Mapping[str, Any]) -> Rewards:
        options = {name: keywords[name] for name in keywords.keys() & self.__dataclass_fields__}
        for name in keywords.keys() - options.keys():
            if meant := _field_near(name):
                warnings.warn(
                    f"the keyword {name!r} is ignored; did you mean {meant!r}?", stacklevel=4
                )
        return replace(self, **options) if options else self

    def _for_verl(
        self,
        reply: str | None,
        truth: Truth | None,
        keywords: Mapping[str, Any],
        result: Callable[[VerlScore], _Result],
    ) -> _Result | list[_Result]:
        grade = self._with(keywords)._grade
        if truth is not None:
            return result(grade(reply, truth))
        if not keywords.keys() >= {"solution_strs", "ground_truths"}:
            raise TypeError(
                "give solution_str and ground_truth, or solution_strs and ground_truths"
            )
        rows = zip(keywords["solution_strs"], keywords["ground_truths"], strict=True)
        return [result(grade(*row)) for row in rows]

    def _grade(self, reply: str | None, truth: Truth) -> VerlScore:
        row = json.loads(truth) if isinstance(truth, str) and truth.lstrip()[:1] == "{" else truth
        verdict = self._reader().check(reply, row, self._style()) if hasattr(row, "items") else None
        if verdict is None:
            raise ValueError(f"a ground truth maps `numbers` and `target`, unlike {truth!r:.200}")
        return self._scored(verdict)

    def _reader(self) -> _native.Reader:
        options = Options(
            rules=self.rules,
            use=self.use,
            steps=self.steps,
            ops=self.ops,
            max_step=self.max_step,
            in_order=self.in_order,
            join=self.join,
            faces=self.faces,
            unary=self.unary,
            decimals=self.decimals,
            time_limit=self.time_limit,
        )
        return _native.Reader(options)

    def _style(self) -> tuple[bool, bool, bool]:
        return self.allow_negation, self.strict, self.starts_thinking

    def _scored(self, verdict: _native.Verdict) -> VerlScore:
        earns_nothing = verdict.verdict in ("unreadable", "wrong_claim", "unknown")
        score = self.correct if verdict else self.unreadable if earns_nothing else self.wrong
        return {"score": float(score), "acc": float(verdict.correct), "verdict": verdict.verdict}


@functools.cache
def _field_near(keyword: str) -> str | None:
    """The field of `Rewards` that a keyword is nearly spelt like. Trainers pass many others."""
    near = difflib.get_close_matches(keyword.lower(), Rewards.__dataclass_fields__, 1, cutoff=0.8)
    return near[0] if near else None


compute_score = Rewards().compute_score
verl_score = Rewards().verl_score
trl_reward = Rewards().trl_reward

_TINYZERO = Rewards(strict=True, allow_negation=True)


def tinyzero_score(solution_str: str, ground_truth: Truth, **keywords: Any) -> float:
    """TinyZero's reward function, which gets prompt and reply together. Strict, with negation."""
    start = _REPLY_STARTS.search(solution_str)
    if start is None:
        # The prompt holds an example, which must not pass for the answer.
        warnings.warn("the text has no start of a reply, such as 'Assistant:'", stacklevel=2)
    reply = start and solution_str[start.end() :]
    return float(_TINYZERO.compute_score(None, reply, ground_truth, **keywords))
