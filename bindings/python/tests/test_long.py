"""Checkpoints, executors and estimates."""

import pickle
import subprocess
import sys
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import make24
import pytest

PRIMES = [3, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43]
CARDS = [3, 3, 3, 7, 7, 7, 11, 11, 11, 13]
NONE, PLANTED = 10_000_019, ((3 * 7 + 11) * 11 * 7 - 3) * (13 * 3 * 7 + 11)
QUESTIONS = [
    lambda **options: make24.solve(iter(CARDS), NONE, **options),
    lambda **options: make24.solve(CARDS, PLANTED, **options),
    lambda **options: make24.gaps(range(1, 9), use="any", limit=5, **options),
    lambda **options: make24.census("1..9", 4, (1, 30), **options),
]


class Counting:
    """Runs each task at once, and may lose the result of one."""

    def __init__(self, lost=None):
        self.tasks, self.lost = 0, lost

    def submit(self, function, *arguments):
        future, self.tasks = Future(), self.tasks + 1
        text, stop = function(*arguments)
        future.set_result((arguments[2] if self.tasks == self.lost else text, stop))
        return future


@pytest.mark.parametrize("ask", QUESTIONS)
def test_every_executor_gives_the_answer_of_a_plain_call(ask, tmp_path):
    expected, counting = ask(), Counting(lost=2)
    with ThreadPoolExecutor(2) as threads:
        assert ask(executor=threads, shards=3, checkpoint=tmp_path) == expected
    assert ask(executor=counting, shards=4) == expected
    assert counting.tasks >= 4
    assert ask(checkpoint=tmp_path) == expected


def test_processes_do_the_work(tmp_path):
    with ProcessPoolExecutor(2, get_context("spawn")) as processes:
        assert make24.solve(CARDS, NONE, executor=processes, checkpoint=tmp_path) is None
    files = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert b"probe" in b"".join(files.values())
    # The command finds every part there, and so adds none.
    command = [*map(str, CARDS), "-t", str(NONE), "--checkpoint", str(tmp_path)]
    assert subprocess.run([sys.executable, "-m", "make24", *command], check=False).returncode == 1
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == files


def test_a_folder_is_for_one_question(tmp_path):
    make24.solve(CARDS, NONE, checkpoint=tmp_path)
    with pytest.raises(ValueError, match="another question"):
        make24.solve(CARDS, PLANTED, checkpoint=tmp_path)
    (tmp_path / "job.log").write_text("started")
    with pytest.warns(UserWarning, match="job.log is no checkpoint"):
        assert make24.solve(CARDS, NONE, checkpoint=tmp_path) is None


def test_a_limit_in_a_shard_is_raised_and_its_parts_are_kept(tmp_path):
    options = {"executor": Counting(), "shards": 1, "checkpoint": tmp_path, "time_limit": 3}
    with pytest.warns(match="a shard left"), pytest.raises(make24.LimitError, match="time limit"):
        make24.solve(PRIMES, 10_000_000_000_037, **options)
    assert " of 3 7 11 " in next(tmp_path.iterdir()).read_text()


@pytest.mark.filterwarnings("ignore:a shard left")
@pytest.mark.parametrize("executor", [None, Counting()])
def test_a_limit_keeps_the_gaps_so_far(executor):
    # All these gaps take a hundred times as long as the first, so the limit falls between them
    # on a fast machine and on a slow one.
    cards = PRIMES[:8]
    options = {"use": "any", "min": 1_000_003, "threads": 1}
    with pytest.raises(make24.LimitError) as stop:
        make24.gaps(cards, limit=10**6, time_limit=1.5, executor=executor, **options)
    error = pickle.loads(pickle.dumps(stop.value))
    assert error.gaps == make24.gaps(cards, max=error.unsettled - 1, **options) != []


def test_options_that_make_no_sense_are_refused():
    with pytest.raises(TypeError, match="expected an executor"):
        make24.solve(CARDS, shards=3)
    with pytest.raises(TypeError, match="checkpoint"):
        make24.solutions([1, 2, 3, 4], checkpoint="parts")


def test_estimates_grow_with_the_question():
    hands = [range(1, size + 1) for size in (9, 11, 13)]
    for costs in (
        [make24.estimate(hand, 10**6 + 3) for hand in hands],
        [make24.estimate_gaps(hand, use="any") for hand in hands],
        [make24.estimate_census("1..13", size) for size in (4, 6, 8)],
    ):
        assert costs[0].seconds < costs[1].seconds / 10 < costs[2].seconds / 100
        assert costs[0].bytes < costs[2].bytes
        assert "of one core" in str(costs[0])


def test_progress_is_printed(capsys, monkeypatch):
    monkeypatch.setattr(make24._progress, "_FIRST_SECONDS", 0)
    with pytest.raises(make24.LimitError):
        make24.gaps(range(1, 13), use="any", time_limit=1, progress=True)
    assert "make24: settling " in capsys.readouterr().err
