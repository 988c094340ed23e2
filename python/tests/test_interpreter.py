"""What a long or oversized call does to the process that makes it."""

import signal
import subprocess
import sys
import threading
import time

import pytest

import pyqueens as queens


def python(code):
    program = f"import numpy as np, pyqueens as queens\n{code}"
    return subprocess.Popen(
        [sys.executable, "-u", "-c", program], stdout=subprocess.PIPE, text=True
    )


def capped(megabytes):
    """Code that leaves the process this much more address space."""
    return f"""
import resource
used = int(open('/proc/self/statm').read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + {megabytes} * 10**6, resource.RLIM_INFINITY))
"""


@pytest.mark.parametrize(
    "call",
    [
        "queens.count(30)",
        "queens.count(28, checkpoint='q')",
        "queens.count(24, executor=__import__('concurrent.futures').futures.ThreadPoolExecutor(1))",
        "queens.estimate(28, time_limit=1e6)",
        "queens.solve(60, first=True)",
        "queens.solve(minimize=np.random.default_rng(1).random((200, 200)), method='ilp')",
        "list(queens.solutions(26, unique=True))",
        "queens.solutions_array(30, limit=1e7)",
        "queens.write_solutions(30, 'all.txt')",
    ],
)
def test_ctrl_c_stops_a_long_call(call, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    code = f"print()\ntry: {call}\nexcept KeyboardInterrupt: print(queens.count(8))"
    with python(code) as process:
        try:
            process.stdout.readline()
            time.sleep(0.5)
            process.send_signal(signal.SIGINT)
            assert process.communicate(timeout=60)[0] == "92\n"
        finally:
            process.kill()
    assert {path.name for path in tmp_path.iterdir()} <= {"q"}


def test_other_threads_run_during_a_call():
    ticks, stop = [], threading.Event()

    def tick():
        while not stop.wait(0.001):
            ticks.append(1)

    ticker = threading.Thread(target=tick)
    ticker.start()
    with pytest.raises(TimeoutError):
        queens.count(28, time_limit=1, threads=1)
    stop.set()
    ticker.join()
    # Waking up to handle signals would let about twenty through.
    assert len(ticks) > 50


@pytest.mark.parametrize("n", [22, 32, 1000])
def test_an_array_too_large_for_any_memory_raises(n):
    with pytest.raises(MemoryError):
        queens.solutions_array(n)


@pytest.mark.parametrize(
    "call",
    [
        "queens.solve(1e9)",
        "queens.solve(1e5).matrix()",
        "queens.solutions_array(17)",
        "queens.solutions_array(15, dtype=int, threads=1), queens.solutions_array(15, dtype=int)",
        "queens.export(2000, format='cnf')",
    ],
)
def test_running_out_of_memory_raises(call):
    code = f"""{capped(400)}
try: {call}
except MemoryError: print(queens.count(8))
"""
    with python(code) as process:
        assert process.communicate(timeout=120)[0] == "92\n"


@pytest.mark.parametrize("room", range(0, 400, 37))
def test_arrays_that_fill_the_memory_leave_room_for_the_workers(room):
    code = f"""{capped(room)}
arrays = []
try:
    while True: arrays.append(queens.solutions_array(14, dtype=int, threads=8))
except MemoryError: print("refused")
"""
    with python(code) as process:
        assert process.communicate(timeout=120)[0] == "refused\n"
