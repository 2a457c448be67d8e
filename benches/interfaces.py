"""Times each question through the command and Python: `python benches/interfaces.py MAKE24`.

`cargo bench -- interface` times the same in Rust.
"""

import functools
import subprocess
import sys
import timeit
from collections.abc import Callable, Iterator

import make24

FOUR = "2 5 6 12"
SIX = "4 9 10 14 22 35"
SEVEN = "2 3 5 6 8 11 12"
NINE = "14 27 33 41 58 62 79 85 96"

Work = tuple[str, list[str], Callable[[], object]]


def values_to_one(cards: str) -> object:
    return list(make24.values(cards, min=0, max=1, threads=1))


def generated(count: int) -> object:
    return make24.generate(count, deck="1..30", size=5, threads=1)


def works() -> Iterator[Work]:
    """A name, the command's arguments, and the call."""
    call = functools.partial
    for cards, target in [(FOUR, "24"), (NINE, "987654321")]:
        yield "solve", [cards, "-t", target], call(make24.solve, cards, target, threads=1)
    for cards in [FOUR, SIX]:
        yield "reachable", ["values", cards], call(make24.reachable, cards, threads=1)
    for cards in [FOUR, SEVEN]:
        yield "values", ["values", cards, "--min=0", "--max=1"], call(values_to_one, cards)
    for cards, target in [(FOUR, "24"), (SEVEN, "100")]:
        arguments = [cards, "-t", target, "--all"]
        yield "solutions", arguments, call(make24.solutions, cards, target, threads=1)
    for cards, target in [(FOUR, "24"), (NINE, "1000")]:
        yield "hints", ["hint", cards, "-t", target], call(make24.hints, cards, target, threads=1)
    for tries in [0, 2000]:
        reply = "Try 12 + 6 + 5 + 2 = 25, no.\n" * tries + "So 12 / (5 / 2 - 6) = 24"
        yield "check", ["check", FOUR, "--answer", reply], call(make24.check, reply, FOUR)
    for count in [10, 5000]:
        arguments = ["generate", "--deck=1..30", "--size=5", f"--count={count}"]
        yield "generate", arguments, call(generated, count)


def milliseconds(work: Callable[[], object]) -> float:
    """The best of several rounds. The collector of cycles stays on, as it is for a user."""
    timer = timeit.Timer(work, setup="import gc; gc.enable()")
    runs, _ = timer.autorange()
    return 1000 * min(timer.repeat(3, runs)) / runs


for name, arguments, in_python in works():
    command = [sys.argv[1], *arguments, "--threads=1"]
    as_command = functools.partial(subprocess.run, command, stdout=subprocess.DEVNULL)
    print(f"{name:10} command {milliseconds(as_command):9.3f} ms", end="")
    print(f"   Python {milliseconds(in_python):9.4f} ms")
