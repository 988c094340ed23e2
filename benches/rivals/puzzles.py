"""Solves one CSPLib instance of blocked queens or excluded diagonals with a rival, on one thread.

usage: puzzles.py cadical|cpsat FILE [DIAGONALS]

Prints `ready` once the rival is imported and the file is read. Then prints the seconds from
building the model to the answer, and on a last line the board or `impossible`.
"""

import re
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from itertools import combinations, product
from pathlib import Path
from typing import NamedTuple

Square = tuple[int, int]


class Model(NamedTuple):
    """A variable for each open square, numbered from 1."""

    variables: int
    exactly_one: list[list[int]]
    at_most_one: list[list[int]]


# Returns the variables that are true, or None if there is no solution.
Solve = Callable[[Model], list[int] | None]


def read(path: Path, diagonals: int | None) -> tuple[int, list[Square]]:
    """The size, and the open squares in reading order."""
    text = path.read_text()
    n = int(re.findall(r"\bn\s*=\s*(\d+)", text)[0])
    pairs = [(int(a), int(b)) for a, b in re.findall(r"\[(\d+),\s*(\d+)\]", text)]
    listed = set(pairs[:diagonals])

    def is_closed(row: int, column: int) -> bool:
        if "blocks" in text:
            return (row + 1, column + 1) in listed
        return (row + column, 1) in listed or (row - column + n - 1, 0) in listed

    return n, [(r, c) for r, c in product(range(n), repeat=2) if not is_closed(r, c)]


def build(n: int, squares: list[Square]) -> Model:
    exact: list[list[int]] = [[] for _ in range(2 * n)]
    diagonals: defaultdict[tuple[str, int], list[int]] = defaultdict(list)
    for variable, (row, column) in enumerate(squares, 1):
        exact[row].append(variable)
        exact[n + column].append(variable)
        diagonals["rising", row + column].append(variable)
        diagonals["falling", row - column].append(variable)
    shared = [line for line in diagonals.values() if len(line) > 1]
    return Model(len(squares), exact, shared)


def load_cadical() -> Solve:
    from pysat import solvers  # type: ignore[import-not-found, import-untyped, unused-ignore]

    def solve(model: Model) -> list[int] | None:
        solver = solvers.Cadical195(bootstrap_with=model.exactly_one)
        # On these short lines, pairwise clauses beat a sequential counter.
        for line in model.exactly_one + model.at_most_one:
            for first, second in combinations(line, 2):
                solver.add_clause([-first, -second])
        if not solver.solve():
            return None
        return [literal for literal in solver.get_model() if literal > 0]

    return solve


def load_cpsat() -> Solve:
    from ortools.sat.python import cp_model  # type: ignore[import-not-found, unused-ignore]

    def solve(model: Model) -> list[int] | None:
        program = cp_model.CpModel()
        x = {i: program.new_bool_var("") for i in range(1, model.variables + 1)}
        for line in model.exactly_one:
            program.add_exactly_one(x[i] for i in line)
        for line in model.at_most_one:
            program.add_at_most_one(x[i] for i in line)
        solver = cp_model.CpSolver()
        solver.parameters.num_workers = 1
        if solver.solve(program) == cp_model.INFEASIBLE:
            return None
        return [i for i in x if solver.boolean_value(x[i])]

    return solve


def main() -> None:
    solve = {"cadical": load_cadical, "cpsat": load_cpsat}[sys.argv[1]]()
    n, squares = read(Path(sys.argv[2]), int(sys.argv[3]) if sys.argv[3:] else None)
    print("ready", flush=True)
    start = time.perf_counter()
    queens = solve(build(n, squares))
    print(time.perf_counter() - start)
    print(
        *(["impossible"] if queens is None else (squares[i - 1][1] for i in queens)),
        flush=True,
    )


if __name__ == "__main__":
    main()
