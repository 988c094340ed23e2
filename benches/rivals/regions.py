"""Solves every region puzzle in a file of JSON Lines with CP-SAT, on one thread.

usage: regions.py FILE

Prints the seconds from building the first model to the last answer, then the number solved.
"""

import json
import sys
import time
from collections import defaultdict
from itertools import product
from pathlib import Path

from ortools.sat.python import cp_model  # type: ignore[import-not-found, unused-ignore]


def is_solvable(regions: list[str]) -> bool:
    n, program = len(regions), cp_model.CpModel()
    x = {square: program.new_bool_var("") for square in product(range(n), repeat=2)}
    lines: defaultdict[tuple[str, int | str], list[tuple[int, int]]] = defaultdict(list)
    for row, column in x:
        for line in ("row", row), ("column", column), ("region", regions[row][column]):
            lines[line].append((row, column))
    for squares in lines.values():
        program.add_exactly_one(x[square] for square in squares)
    for row, column in product(range(n - 1), repeat=2):
        program.add_at_most_one(x[at] for at in product((row, row + 1), (column, column + 1)))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    return bool(solver.solve(program) == cp_model.OPTIMAL)


def main() -> None:
    puzzles = [json.loads(line)["regions"] for line in Path(sys.argv[1]).read_text().splitlines()]
    start = time.perf_counter()
    solved = sum(map(is_solvable, puzzles))
    print(time.perf_counter() - start, solved)


if __name__ == "__main__":
    main()
