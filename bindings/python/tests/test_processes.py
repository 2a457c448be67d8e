import _thread
import multiprocessing
import signal
import threading

import make24
import pytest

PRIMES = [3, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41]


@pytest.fixture
def ctrl_c():
    """A script's background job starts with Ctrl-C ignored, and Python then leaves it so."""
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, earlier)


@pytest.mark.usefixtures("ctrl_c")
@pytest.mark.parametrize(
    "search",
    [
        lambda: make24.solve(PRIMES, 10**12 + 39),
        lambda: make24.solve_many([PRIMES] * 4, 10**12 + 39),
        lambda: make24.census("1..13", 7, (1, 1000), time_limit=10**6),
        lambda: make24.generate(10**6, deck="1..300", size=8, unsolvable=1),
    ],
)
def test_a_long_call_lets_another_thread_interrupt_it(search):
    threading.Timer(0.2, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        search()


def use_threads(_):
    return make24.solve_many([[1, 2, 3, 4], [1, 1, 1, 1]] * 50, threads=2), make24.generate(
        50, threads=2
    )


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
def test_a_forked_worker_works_after_its_parent():
    expected = use_threads(None)
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(use_threads, range(2)).get(timeout=120) == [expected] * 2
