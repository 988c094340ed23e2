"""Solves the 0-1 program of n queens with a rival, on one thread.

usage: ilp.py pulp|highs|cpsat N

Prints the seconds from building the model to the answer, then the board on a second line.
A run imports one rival only: highspy and ortools bring copies of HiGHS that clash.
"""

import sys
import time
from collections import defaultdict
from collections.abc import Callable

# Takes n, and returns the numbers (row * n + column) of the squares that hold a queen.
Solve = Callable[[int], list[int]]


def exact_lines(n: int) -> list[list[int]]:
    rows = [list(range(row * n, (row + 1) * n)) for row in range(n)]
    return rows + [list(range(column, n * n, n)) for column in range(n)]


def diagonals(n: int) -> list[list[int]]:
    lines: defaultdict[tuple[str, int], list[int]] = defaultdict(list)
    for square in range(n * n):
        row, column = divmod(square, n)
        lines["rising", row + column].append(square)
        lines["falling", row - column].append(square)
    return [line for line in lines.values() if len(line) > 1]


def load_pulp() -> Solve:
    import pulp  # type: ignore[import-not-found, import-untyped, unused-ignore]

    def solve(n: int) -> list[int]:
        problem = pulp.LpProblem("queens")
        x = [problem.add_variable(f"x_{i // n}_{i % n}", cat="Binary") for i in range(n * n)]
        for line in exact_lines(n):
            problem += pulp.lpSum(x[i] for i in line) == 1
        for line in diagonals(n):
            problem += pulp.lpSum(x[i] for i in line) <= 1
        # CBC is serial unless it is given a number of threads.
        problem.solve(pulp.PULP_CBC_CMD(msg=False))
        return [i for i in range(n * n) if x[i].value() > 0.5]

    return solve


def load_highs() -> Solve:
    import highspy  # type: ignore[import-not-found, import-untyped, unused-ignore]

    def solve(n: int) -> list[int]:
        highs = highspy.Highs()
        highs.setOptionValue("output_flag", False)
        highs.setOptionValue("threads", 1)
        size = n * n
        highs.addVars(size, [0] * size, [1] * size)
        highs.changeColsIntegrality(size, range(size), [highspy.HighsVarType.kInteger] * size)
        for least, lines in (1, exact_lines(n)), (-highspy.kHighsInf, diagonals(n)):
            for line in lines:
                highs.addRow(least, 1, len(line), line, [1] * len(line))
        highs.run()
        return [i for i, value in enumerate(highs.getSolution().col_value) if value > 0.5]

    return solve


def load_cpsat() -> Solve:
    from ortools.sat.python import cp_model  # type: ignore[import-not-found, unused-ignore]

    def solve(n: int) -> list[int]:
        model = cp_model.CpModel()
        x = [model.new_bool_var(f"x_{i // n}_{i % n}") for i in range(n * n)]
        for line in exact_lines(n):
            model.add_exactly_one(x[i] for i in line)
        for line in diagonals(n):
            model.add_at_most_one(x[i] for i in line)
        solver = cp_model.CpSolver()
        solver.parameters.num_workers = 1
        solver.solve(model)
        return [i for i in range(n * n) if solver.boolean_value(x[i])]

    return solve


def main() -> None:
    rival, n = sys.argv[1], int(sys.argv[2])
    solve = {"pulp": load_pulp, "highs": load_highs, "cpsat": load_cpsat}[rival]()
    start = time.perf_counter()
    queens = solve(n)
    print(time.perf_counter() - start)
    print(*(f"({square // n},{square % n})" for square in queens))


if __name__ == "__main__":
    main()
