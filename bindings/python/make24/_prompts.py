"""The text that puts a puzzle to a model."""

from __future__ import annotations

from collections.abc import Mapping
from typing import cast

from . import _native
from ._types import Options, Puzzle

TASK = "Make {target} from the numbers {cards}. {rules}"


class Prompter:
    """Fills `{cards}`, `{target}` and `{rules}`. Other braces stay, as LaTeX needs them."""

    def __init__(self, template: str, options: Mapping[str, object]) -> None:
        if "{cards}" not in template:
            raise ValueError("the template must hold {cards}, and may hold {target} and {rules}")
        rule_options = {name: options[name] for name in options.keys() & Options.__annotations__}
        self.options = cast(Options, rule_options)
        self.rules, in_words, self.extras = _native.rules_of(rule_options)
        self.has_glyphs = not {"join", "in-order"}.issuperset(self.extras)
        self._template = template.replace("{rules}", in_words)

    def prompt(self, puzzle: Puzzle) -> str:
        cards = ", ".join(map(str, puzzle.cards))
        return self._template.replace("{cards}", cards).replace("{target}", str(puzzle.target))
