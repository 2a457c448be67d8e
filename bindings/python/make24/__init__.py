"""An exact engine for the 24 game, Countdown and their relatives.

    >>> import make24
    >>> make24.solve([3, 3, 8, 8])
    '8 / (3 - 8 / 3)'

Numbers come in as int, Fraction, Decimal, str, float (read as it prints) or NumPy integers, and go
out as Fraction. Every function takes these keyword options:

rules: "classic" (every card, any step), "countdown" (any cards, positive whole steps),
    "tchisla", "four-fours", "year-game", or the `rules` of a generated puzzle.
use: "all" or "any" overrides which cards a solution uses.
steps: "any", "integer", "whole" (from 0) or "natural" (from 1) overrides what a step may make.
ops: the operators that may be used, among "+-*/^".
max_step: no step's result is above this in absolute value.
in_order: True keeps the cards from left to right in the order given.
join: True lets cards be written side by side, so that 1 and 2 make 12.
faces: 10 makes J, Q and K count 10.
unary: steps that use no card, among "sqrt", "factorial", "double-factorial" and "negate", in a
    list or with commas.
decimals: "point" allows .4, and "repeating" also .(4) for 4/9.
max_digits: the most digits of a power, a factorial or the number under a root; 100 by default.
zero_power: True makes 0 ^ 0 count as 1.
threads, time_limit (seconds), memory_limit (bytes): all cores, 60 and half the memory by default.

`solve`, `gaps` and `census` take these too, for long searches:

checkpoint: a folder that keeps the finished parts, so that the same call goes on from there.
executor, shards: an executor of `concurrent.futures` or of `make24.ray`, and how many tasks it gets.
progress: True prints a line now and then.

For training, `make24.rewards` has reward functions, `make24.training` writes prompts and labelled
steps, `make24.env` plays over many turns, and `make24.gym` is a data set for reasoning-gym.
`make24.parquet` writes, grades and scores files.
"""

from . import rewards
from ._compare import Run, compare
from ._decks import census, estimate_census, generate
from ._fewest import fewest
from ._game import Game
from ._native import VERSION, Move, Verdict
from ._questions import (
    bounds,
    check,
    check_many,
    estimate,
    hints,
    label,
    nearest,
    rate,
    reachable,
    solutions,
    solvable,
    solve,
    solve_many,
    which_solution,
)
from ._ranges import Values, estimate_gaps, gaps, values, ways
from ._scores import Score, score
from ._types import (
    Census,
    Estimate,
    Expression,
    Fewest,
    Hints,
    IllegalMove,
    LabelledStep,
    LimitError,
    Puzzle,
    Step,
    Surd,
    Tree,
)

__version__ = VERSION

__all__ = [
    "Census",
    "Estimate",
    "Expression",
    "Fewest",
    "Game",
    "Hints",
    "IllegalMove",
    "LabelledStep",
    "LimitError",
    "Move",
    "Puzzle",
    "Run",
    "Score",
    "Step",
    "Surd",
    "Tree",
    "Values",
    "Verdict",
    "bounds",
    "census",
    "check",
    "check_many",
    "compare",
    "estimate",
    "estimate_census",
    "estimate_gaps",
    "fewest",
    "gaps",
    "generate",
    "hints",
    "label",
    "nearest",
    "rate",
    "reachable",
    "rewards",
    "score",
    "solutions",
    "solvable",
    "solve",
    "solve_many",
    "values",
    "ways",
    "which_solution",
]
