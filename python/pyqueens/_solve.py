"""One solution, or the reason that there is none."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, TypeAlias

from . import _native, _values
from ._call import PathLike, call
from ._errors import GaveUpError
from ._puzzle import Puzzle, Rules
from ._read import PuzzleLike, WeightsLike, as_puzzle, with_goal
from ._reason import Reason, reason_of
from ._solution import Solution

Method: TypeAlias = Literal["auto", "construct", "local", "search", "ilp"]
IlpSolver: TypeAlias = Literal["builtin", "highs", "cbc"]


@dataclass(frozen=True, kw_only=True)
class Report:
    """How an attempt to solve a puzzle ended. It is true if the status is "solved"."""

    status: Literal["solved", "impossible", "feasible", "unknown"]
    """With "feasible" the time ran out, and the solution is the best so far."""
    solution: Solution | None
    reason: str | None
    """Why the status is not "solved"."""
    method: str
    """The method that ran."""
    statistics: dict[str, int]
    """What the method counted. The names may change between releases."""
    why: Reason | None = field(default=None, compare=False, repr=False)
    """The reason as data."""
    seconds: float = field(default=0.0, compare=False)
    """How long the attempt took."""
    bound: float | None = None
    """With weights, a cost that no solution betters."""

    @property
    def cost(self) -> float | None:
        """That of the solution, if there is one and there were weights."""
        return None if self.solution is None else self.solution.cost

    def __bool__(self) -> bool:
        return self.status == "solved"


def solve(
    puzzle: PuzzleLike | None = None,
    *,
    rules: Rules | None = None,
    method: Method = "auto",
    seed: int | None = None,
    first: bool = False,
    minimize: WeightsLike | None = None,
    maximize: WeightsLike | None = None,
    solver: IlpSolver | None = None,
    proof: PathLike | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    simd: str | None = None,
    progress: bool = False,
) -> Solution | None:
    """One solution, or `None` if it is proven that there is none; `report` tells why.

    It is the same one every time, unless a `seed` asks for a random one; `sample` draws uniformly.
    `first` asks for the lexicographically smallest. `minimize` and `maximize` take an n x n table
    of weights, and ask for a proven best one; the size may then be left out. `solver` implies
    `method="ilp"`. If there is no solution, the file `proof` gets a proof of that, which VeriPB
    checks against `export(puzzle, format="opb")`. Giving up raises `GaveUpError`, whose `best` is
    the best solution so far.

    >>> solve(8, first=True)
    Solution([0, 4, 7, 5, 2, 6, 1, 3])
    >>> solve(minimize=[[3, 1, 4, 1], [5, 9, 2, 6], [5, 3, 5, 8], [9, 7, 9, 3]]).cost
    21.0
    """
    outcome = report(
        puzzle,
        rules=rules,
        method=method,
        seed=seed,
        first=first,
        minimize=minimize,
        maximize=maximize,
        solver=solver,
        proof=proof,
        time_limit=time_limit,
        threads=threads,
        simd=simd,
        progress=progress,
    )
    if outcome.status in ("solved", "impossible"):
        return outcome.solution
    error = GaveUpError(outcome.reason)
    error.best = outcome.solution
    raise error


def report(
    puzzle: PuzzleLike | None = None,
    *,
    rules: Rules | None = None,
    method: Method = "auto",
    seed: int | None = None,
    first: bool = False,
    minimize: WeightsLike | None = None,
    maximize: WeightsLike | None = None,
    solver: IlpSolver | None = None,
    proof: PathLike | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    simd: str | None = None,
    progress: bool = False,
) -> Report:
    """As `solve`, but it tells how the attempt ended, and giving up is no exception.

    >>> report(["Q...", "..Q.", "....", "...."]).reason
    'row 2 has no open square'
    """
    puzzle, goal = with_goal(puzzle, minimize, maximize)
    puzzle = puzzle._under(rules)
    native = _native.Solver(method, _values.whole_or_none("seed", seed), bool(first), solver, goal)
    with call("solving", time_limit, threads, simd, progress) as running:
        found = native.report(running, puzzle._inner, None if proof is None else Path(proof))
    columns = found["columns"]
    solution = None if columns is None else Solution._trusted(columns, puzzle, found["cost"])
    return Report(
        status=found["status"],
        solution=solution,
        reason=found["reason"],
        method=found["method"],
        statistics=found["statistics"],
        why=reason_of(found["why"]),
        seconds=found["seconds"],
        bound=found["bound"],
    )


@dataclass(frozen=True, kw_only=True)
class Core:
    """A part of a puzzle that is proven impossible."""

    puzzle: Puzzle
    minimal: bool
    """Whether it needs each of its queens, blocks and diagonals. It is false if the time ran out."""


def core(
    puzzle: PuzzleLike,
    *,
    rules: Rules | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    simd: str | None = None,
) -> Core | None:
    """A minimal part of an impossible puzzle that is impossible already, or `None` if it is solvable.

    If the time runs out once the puzzle is proven impossible, this gives the smallest part so far.

    >>> core(Puzzle(6, queens=[(0, 0)], blocks=[(3, 3)]))
    Core(puzzle=Puzzle(6, queens=[(0, 0)]), minimal=True)
    """
    with call("solving", time_limit, threads, simd) as running:
        found = _native.core(running, as_puzzle(puzzle)._under(rules)._inner)
    return None if found is None else Core(puzzle=Puzzle._of(found[0]), minimal=found[1])
