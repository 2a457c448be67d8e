"""Reward functions for verl, TinyZero and TRL."""

from __future__ import annotations

import difflib
import functools
import json
import re
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypedDict, TypeVar

from . import _native
from ._types import Cards, Number, Options

__all__ = ["Rewards", "VerlScore", "compute_score", "tinyzero_score", "trl_reward", "verl_score"]

Completion = str | Sequence[Mapping[str, Any]]
Truth = Mapping[str, Any] | str

_Result = TypeVar("_Result")
_SCORE_OF_A_MISS = 0.1


class VerlScore(TypedDict):
    """verl trains on `score` and logs `acc`, which is 1 for a correct answer and else 0."""

    score: float
    acc: float
    verdict: str


@dataclass(frozen=True, kw_only=True)
class Rewards:
    """Scores and rules of your own. Pass on its `verl_score`, `compute_score` or `trl_reward`.

    correct: the score of a right answer, or of a true claim of no solution.
    wrong: of a miss, which has the right cards and at least one step. By default it is 0.1, but 0
        in `compute_score`.
    unreadable: of all else.
    starts_thinking: whether the prompt opens the thinking. If that is not given, a reply that
        closes no thinking must end in its answer, as it may be thinking that was cut off.
    time_limit: for the search that settles a claim.
    """

    correct: float = 1.0
    wrong: float | None = None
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
    starts_thinking: bool | None = None
    time_limit: float | None = None
    unary: Any = None
    decimals: Any = None
    max_digits: int | None = None
    zero_power: bool | None = None

    def score(
        self, reply: str | None, cards: Cards, target: Number = 24, rules: object = None
    ) -> float:
        """The score of one reply. A puzzle's own `rules` win over those of this object."""
        truth = {"cards": cards, "target": target, "rules": rules}
        return self._grade(self._reader(), 0, reply, truth, None)["score"]

    def compute_score(
        self,
        data_source: object = None,
        solution_str: str | None = None,
        ground_truth: Truth | None = None,
        extra_info: object = None,
        **keywords: Any,
    ) -> Any:
        """As `verl_score`, but a bare float. verl logs that as the accuracy, so it is 1 or 0."""
        rewards = self._with(keywords)
        if rewards.wrong is None:
            rewards = replace(rewards, wrong=0.0)
        row = (solution_str, ground_truth, extra_info)
        return rewards._for_verl(row, keywords, lambda graded: graded["score"])

    def verl_score(
        self,
        data_source: object = None,
        solution_str: str | None = None,
        ground_truth: Truth | None = None,
        extra_info: object = None,
        **keywords: Any,
    ) -> VerlScore | list[VerlScore]:
        """verl's reward function. `ground_truth` holds `target`, `numbers` and perhaps `rules`.

        For the batch form, `solution_strs` and `ground_truths`, it gives a list. Keywords that are
        named like the fields of `Rewards` override them. Others are ignored, with a warning if they
        look like a misspelt field.
        """
        row = (solution_str, ground_truth, extra_info)
        return self._with(keywords)._for_verl(row, keywords, lambda graded: graded)

    def trl_reward(
        self, prompts: object, completions: Sequence[Completion], **keywords: Any
    ) -> list[float | None]:
        """TRL's reward function. The columns are `nums` (or `cards`), `target` and `rules`.

        A row whose cards are None is of another task, and gets None. A keyword that is no column,
        such as `strict=True`, overrides that field of `Rewards`.
        """
        options = {
            name: value for name, value in keywords.items() if isinstance(value, str | int | float)
        }
        for name in options.keys() - self.__dataclass_fields__.keys():
            if _native.may_be_read(name):
                raise TypeError(f"{name} must be a column, with a value for each completion")
        columns = {
            name: value
            for name, value in keywords.items()
            if name not in options and isinstance(value, Iterable)
        }
        rewards = self._with(options)
        reader = rewards._reader()
        names = reader.puzzle_fields(list(columns))
        prompt_at = dict(enumerate(prompts)) if isinstance(prompts, Iterable) else {}

        def reward(place: int, completion: Completion, *cells: object) -> float | None:
            row = dict(zip(names, cells, strict=True))
            checked = reader.check(place, completion, row, None, prompt_at.get(place))
            return None if checked is None else rewards._scored(*checked)["score"]

        rows = zip(completions, *(columns[name] for name in names), strict=True)
        scores = [reward(place, *row) for place, row in enumerate(rows)]
        reader.verify()
        return scores

    def _with(self, keywords: Mapping[str, Any]) -> Rewards:
        options = {name: keywords[name] for name in keywords.keys() & self.__dataclass_fields__}
        for name in keywords.keys() - options.keys():
            if meant := _field_near(name):
                warnings.warn(
                    f"the keyword {name!r} is ignored; did you mean {meant!r}?", stacklevel=3
                )
        return replace(self, **options) if options else self

    def _for_verl(
        self,
        row: tuple[str | None, Truth | None, object],
        keywords: Mapping[str, Any],
        result: Callable[[VerlScore], _Result],
    ) -> _Result | list[_Result]:
        """For one row of reply, ground truth and extra information, or else for the keywords' batch."""
        reader = self._reader()
        reply, truth, extra = row
        if truth is not None:
            return result(self._grade(reader, 0, reply, truth, extra))
        if not keywords.keys() >= {"solution_strs", "ground_truths"}:
            raise TypeError(
                "give solution_str and ground_truth, or solution_strs and ground_truths"
            )
        replies, extras = list(keywords["solution_strs"]), keywords.get("extra_infos")
        extras = [None] * len(replies) if extras is None else extras
        rows = zip(replies, keywords["ground_truths"], extras, strict=True)
        results = [result(self._grade(reader, place, *row)) for place, row in enumerate(rows)]
        reader.verify()
        return results

    def _grade(
        self, reader: _native.Reader, place: int, reply: str | None, truth: Truth, extra: object
    ) -> VerlScore:
        row = json.loads(truth) if isinstance(truth, str) and truth.lstrip()[:1] == "{" else truth
        checked = reader.check(place, reply, row, extra, None) if hasattr(row, "items") else None
        if checked is None:
            raise ValueError(f"a ground truth maps `numbers` and `target`, unlike {truth!r:.200}")
        return self._scored(*checked)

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
            max_digits=self.max_digits,
            zero_power=self.zero_power,
            time_limit=self.time_limit,
        )
        return _native.Reader(
            options, style=(self.allow_negation, self.strict, self.starts_thinking)
        )

    def _scored(self, verdict: _native.Verdict, is_miss: bool) -> VerlScore:
        wrong = _SCORE_OF_A_MISS if self.wrong is None else self.wrong
        score = self.correct if verdict else wrong if is_miss else self.unreadable
        return {"score": float(score), "acc": float(verdict.correct), "verdict": verdict.verdict}


@functools.cache
def _field_near(keyword: str) -> str | None:
    """The field of `Rewards` that a keyword is nearly spelt like. Trainers pass many others."""
    near = difflib.get_close_matches(keyword.lower(), Rewards.__dataclass_fields__, 1, cutoff=0.8)
    return near[0] if near else None


compute_score = Rewards().compute_score
verl_score = Rewards().verl_score
trl_reward = Rewards().trl_reward

# TinyZero's text has the end of the prompt, and so any mark with which that opens the thinking.
_TINYZERO = Rewards(strict=True, allow_negation=True, starts_thinking=False)
_REPLY_STARTS = re.compile(r"Assistant:|<\|(?:im_start|start_header_id)\|>assistant")


def tinyzero_score(
    solution_str: str,
    ground_truth: Truth,
    method: str = "strict",
    format_score: float = 0.1,
    score: float = 1.0,
    **keywords: Any,
) -> float:
    """TinyZero's reward function, which gets prompt and reply together. Strict, with negation.

    Its scores are TinyZero's: `score` for a right answer, `format_score` for any other in a tag, and
    0 without a tag. As in TinyZero, `method` changes nothing.
    """
    start = _REPLY_STARTS.search(solution_str)
    if start is None:
        # The prompt holds an example, which must not pass for the answer.
        warnings.warn("the text has no start of a reply, such as 'Assistant:'", stacklevel=2)
    reply = solution_str[start.end() :] if start else ""
    rewards = _TINYZERO._with({"correct": score, "wrong": format_score, **keywords})
    if "</answer>" in _native.spoken(reply).partition("<answer>")[2]:
        rewards = replace(rewards, unreadable=rewards.wrong or 0.0)
    return float(rewards.compute_score(None, reply, ground_truth))
