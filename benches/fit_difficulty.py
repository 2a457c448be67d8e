"""Fits the constants of src/rate.rs to people's solving times, and cross-validates them.

    python benches/fit_difficulty.py TIMES.csv

The file has the columns `cards` and `seconds`, for the target 24. Needs NumPy and SciPy.
"""

import csv
import math
import sys
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import combinations, product

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.stats import spearmanr

Hand = tuple[int, ...]
Way = tuple[Fraction, ...]
Vector = NDArray[np.float64]

TARGET = 24
HANDLING = 1.2
FOLDS = 10
NAMES = ["ONE", "DIVISOR_OF_TARGET", "FRACTION", "PER_BIT", "BASE", "PER_LOG_WEIGHT"]
NAMES += ["PER_REPEATED_CARD", "PER_CARD_THAT_IS_ONE"]


def splits(hand: Hand) -> set[tuple[Hand, ...]]:
    places = range(len(hand))
    parts = (part for size in range(1, len(hand)) for part in combinations(places, size))
    sides = ((part, [i for i in places if i not in part]) for part in parts)
    return {tuple(sorted(tuple(hand[i] for i in side) for side in both)) for both in sides}


def results(a: Fraction, b: Fraction, are_one_node: bool) -> Iterator[Fraction]:
    yield from (a + b, a * b)
    for left, right in [(a, b)] if are_one_node else [(a, b), (b, a)]:
        if left >= right:
            yield left - right
        if right:
            yield left / right


@cache
def ways(hand: Hand) -> list[tuple[Fraction, Way]]:
    """Each way without negative numbers: its value, and the result of each of its steps."""
    if len(hand) == 1:
        return [(Fraction(hand[0]), ())]
    return [
        (value, (*first, *second, value))
        for left, right in sorted(splits(hand))
        for (a, first), (b, second) in product(ways(left), ways(right))
        if left != right or a <= b
        for value in results(a, b, (left, a) == (right, b))
    ]


def features(way: Way) -> list[float]:
    steps = way[:-1]
    return [
        sum(step == 1 for step in steps),
        sum(step > 1 and step.denominator == 1 and TARGET % step == 0 for step in steps),
        sum(step.denominator > 1 for step in steps),
        sum(math.log2(1 + step) for step in steps),
    ]


class Model:
    def __init__(self, hands: list[Hand]) -> None:
        solutions = [
            (i, way) for i, hand in enumerate(hands) for v, way in ways(hand) if v == TARGET
        ]
        self.owners = np.array([owner for owner, _ in solutions])
        self.ways = np.array([features(way) for _, way in solutions])
        self.cards = np.array([[len(hand) - len(set(hand)), hand.count(1)] for hand in hands])

    def predict(self, weights: Vector) -> Vector:
        total = np.bincount(self.owners, np.exp(self.ways @ weights[:4]))
        return np.asarray(weights[4] + weights[5] * np.log(total) + self.cards @ weights[6:])

    def fit(self, log_times: Vector, training: NDArray[np.bool_]) -> Vector:
        def loss(weights: Vector) -> float:
            errors = (self.predict(weights) - log_times)[training]
            return float(errors @ errors + 0.01 * weights[:4] @ weights[:4])

        return np.asarray(minimize(loss, np.array([0, 0, 0, 0, 2, -0.2, 0, 0])).x)


def main(path: str) -> None:
    with open(path, newline="") as file:
        rows = list(csv.DictReader(file))
    model = Model([tuple(sorted(map(int, row["cards"].split()))) for row in rows])
    log_times = np.log([float(row["seconds"]) - HANDLING for row in rows])

    folds = np.random.RandomState(0).permutation(len(rows)) % FOLDS
    unseen = np.zeros(len(rows))
    for fold in range(FOLDS):
        unseen[folds == fold] = model.predict(model.fit(log_times, folds != fold))[folds == fold]

    for name, weight in zip(NAMES, model.fit(log_times, folds >= 0), strict=True):
        print(f"const {name}: f64 = {weight:.3f};")
    print(f"Spearman, {FOLDS}-fold cross-validation: {spearmanr(unseen, log_times)[0]:.3f}")
    print(
        f"Spearman, the number of ways alone: {-spearmanr(np.bincount(model.owners), log_times)[0]:.3f}"
    )


if __name__ == "__main__":
    main(sys.argv[1])
