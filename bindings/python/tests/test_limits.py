import subprocess
import sys

import make24
import pytest

SEVEN = [3, 7, 11, 13, 17, 19, 23]


def in_a_process(code):
    command = [sys.executable, "-c", f"import make24, os, signal, threading, time\n{code}"]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_list_too_long_for_the_memory_is_refused():
    out = in_a_process(f"""
try: make24.reachable({SEVEN}, memory_limit=200_000_000)
except make24.LimitError as error: print(error)
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])""")
    assert "make24.values" in out
    assert int(out.split()[-1]) < 240_000


@pytest.mark.parametrize(
    "call",
    [
        lambda **limit: make24.census("1..50", 4, **limit),
        lambda **limit: make24.generate(10**6, deck="1..1000", **limit),
        lambda **limit: make24.gaps([1, 2], max=10**9, **limit),
    ],
)
def test_every_list_counts_as_memory(call):
    with pytest.raises(make24.LimitError, match="too long for the memory limit"):
        call(memory_limit=40_000_000)


def test_a_list_of_solutions_counts_as_memory():
    # The search for them takes nearly as much.
    with pytest.raises(make24.LimitError, match="too long for the memory limit"):
        make24.solutions(range(1, 8), 0, distinct="formulas", threads=1, memory_limit=34_000_000)


def test_making_the_list_counts_as_time():
    # The search takes a part of this time, and the fractions many times as long.
    with pytest.raises(make24.LimitError, match="time limit"):
        make24.reachable(SEVEN, time_limit=0.5)


@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal")
def test_ctrl_c_stops_grading():
    out = in_a_process("""
signal.signal(signal.SIGINT, signal.default_int_handler)
replies = ["1 + 2 = 3, and " * 20_000] * 200_000
threading.Timer(1, os.kill, [os.getpid(), signal.SIGINT]).start()
start = time.time()
try: make24.check_many(replies, [[4, 6]] * len(replies), threads=1)
except KeyboardInterrupt: print(time.time() - start)""")
    assert float(out) < 10


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: make24.generate(1, seed=-1), "seed must be"),
        (lambda: make24.generate(-1), "count must be"),
        (lambda: make24.census(size=2.5), "size must be"),
        (lambda: make24.generate(1, deck=[1, 2, 3, 4]), "deck must be"),
        (lambda: make24.solve([10**5000, 1]), "card or a target has at most 1000 digits"),
    ],
)
def test_errors_name_the_argument(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()
