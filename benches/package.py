"""Times one use of the installed pyqueens, and prints its seconds and then its answer."""

import os
import sys
import time
from collections.abc import Callable
from typing import Any

import pyqueens as queens


def backtrack(n: int) -> list[tuple[int, ...]]:
    """Every solution by bitmask backtracking, as one would write it in Python."""
    found: list[tuple[int, ...]] = []
    everything, vector = (1 << n) - 1, [0] * n

    def place(row: int, columns: int, rising: int, falling: int) -> None:
        if row == n:
            found.append(tuple(vector))
        safe = everything & ~(columns | rising | falling)
        while safe:
            queen = safe & -safe
            safe ^= queen
            vector[row] = queen.bit_length() - 1
            place(row + 1, columns | queen, (rising | queen) >> 1, (falling | queen) << 1)

    place(0, 0, 0, 0)
    return found


def report(work: Callable[[], int]) -> None:
    began = time.perf_counter()
    answer = work()
    print(time.perf_counter() - began, answer)


def on_dask(n: int) -> None:
    import distributed

    dask: Any = distributed
    with dask.Client(n_workers=2, threads_per_worker=1, dashboard_address=None) as client:
        report(lambda: queens.count(n, executor=client))


def main(job: str, n: int) -> None:
    jobs: dict[str, Callable[[], int]] = {
        "count": lambda: queens.count(n, threads=2),
        "solve": lambda: len(queens.solve(n, seed=1) or ()),
        "write": lambda: queens.write_solutions(n, os.devnull),
        "array": lambda: len(queens.solutions_array(n)),
        "backtrack": lambda: len(backtrack(n)),
    }
    on_dask(n) if job == "dask" else report(jobs[job])


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
