"""Prints the seconds that one item of a task takes in Python. `peers.rs` calls this."""

import re
import sys
import time
from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import combinations, combinations_with_replacement
from typing import Any

import make24

HANDS = list(combinations_with_replacement(range(1, 14), 4))


def grade_with_eval(reply: str, cards: tuple[int, ...], target: int) -> bool:
    """The usual grader. It only ever sees make24's own expressions here."""
    expression = re.findall(r"<answer>(.*?)</answer>", reply)[-1]
    if sorted(map(int, re.findall(r"\d+", expression))) != sorted(cards):
        return False
    return bool(
        re.fullmatch(r"[\d+\-*/(). ]+", expression) and abs(eval(expression) - target) < 1e-5
    )


def recursive(numbers: list[Fraction]) -> bool:
    if len(numbers) == 1:
        return numbers[0] == 24
    for i, j in combinations(range(len(numbers)), 2):
        a, b = numbers[i], numbers[j]
        rest = [number for k, number in enumerate(numbers) if k not in (i, j)]
        results = [a + b, a - b, b - a, a * b] + ([a / b] if b else []) + ([b / a] if a else [])
        if any(recursive([*rest, result]) for result in results):
            return True
    return False


def gym(name: str, size: int) -> Any:
    import reasoning_gym

    four = {"min_numbers": 4, "max_numbers": 4} if name == "countdown" else {}
    return reasoning_gym.create_dataset(name, size=size, seed=1, **four)


def per_item(work: Callable[[], Iterable[object]], rounds: int = 1) -> float:
    def once() -> float:
        start = time.perf_counter()
        return sum(1 for _ in work()) ** -1 * (time.perf_counter() - start)

    return min(once() for _ in range(rounds))


def measure(task: str) -> float:
    solved = [(hand, str(answer)) for hand in HANDS if (answer := make24.solve(hand))]
    tagged = [(hand, f"<answer>{answer}</answer>") for hand, answer in solved]
    if task == "gym_score":
        scorer = gym("countdown", 1)
        entries = [(text, {"metadata": {"numbers": hand, "target": 24}}) for hand, text in solved]
        return per_item(lambda: (scorer.score_answer(*entry) for entry in entries), 2)
    if task.startswith("gym_"):
        dataset = gym(task.removeprefix("gym_"), 100)
        return per_item(lambda: dataset)
    if task.startswith("generate_"):
        target = 24 if task == "generate_24" else (100, 999)
        return per_item(
            lambda: make24.generate(50_000, deck="1..100", target=target, rated=False, threads=1)
        )
    if task == "recursive":
        return per_item(lambda: (recursive(list(map(Fraction, hand))) for hand in HANDS))
    quick: dict[str, Callable[[], Iterable[object]]] = {
        "eval": lambda: (grade_with_eval(reply, hand, 24) for hand, reply in tagged),
        "check": lambda: (make24.check(reply, hand).correct for hand, reply in tagged),
        "label": lambda: (make24.label(reply, hand) for hand, reply in tagged),
        "solve": lambda: map(make24.solve, HANDS),
    }
    return per_item(quick[task], 20)


if __name__ == "__main__":
    print(measure(sys.argv[1]))
