"""An exact engine for the 24 game, Countdown and their relatives.

    >>> import make24
    >>> make24.solve([3, 3, 8, 8])
    '8 / (3 - 8 / 3)'

Numbers come in as int, Fraction, Decimal, str, float (read as it prints) or NumPy integers, and go
out as Fraction. Every function takes these keyword options:

rules: "classic" (every card, any step) or "countdown" (any cards, positive whole steps).
use: "all" or "any" overrides which cards a solution uses.
steps: "any", "integer", "whole" (from 0) or "natural" (from 1) overrides what a step may make.
threads, time_limit (seconds), memory_limit (bytes): all cores, 60 and half the memory by default.

`make24.rewards` has reward functions for training, and `make24.parquet` reads and writes data sets.
"""

from . import rewards
from ._decks import census, generate
from ._native import VERSION, Verdict
from ._questions import (
    check,
    check_many,
    hints,
    nearest,
    rate,
    reachable,
    solutions,
    solve,
    solve_many,
)
from ._types import Census, Expression, Hints, LimitError, Puzzle, Step

__version__ = VERSION

__all__ = [
    "Census",
    "Expression",
    "Hints",
    "LimitError",
    "Puzzle",
    "Step",
    "Verdict",
    "census",
    "check",
    "check_many",
    "generate",
    "hints",
    "nearest",
    "rate",
    "reachable",
    "rewards",
    "solutions",
    "solve",
    "solve_many",
]
