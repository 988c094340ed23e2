"""The next step of a puzzle, as a person would reason it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, TypeAlias

from . import _native, _values
from ._call import call
from ._puzzle import Rules
from ._read import PuzzleLike, as_puzzle
from ._values import Square, Squares

Difficulty: TypeAlias = Literal["easy", "medium", "hard"]


@dataclass(frozen=True, kw_only=True)
class Hint:
    """One step towards a puzzle's solution. It prints as its sentence."""

    technique: Literal["mistake", "single", "confined", "emptying", "subset", "chain", "search"]
    place: list[Square]
    """The squares that hold a queen in every solution."""
    remove: list[Square]
    """The squares that hold a queen in no solution."""
    because: list[Square]
    """The squares to look at."""
    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, kw_only=True)
class Hints:
    """Every step of a puzzle, each of which takes those before it as followed."""

    steps: list[Hint]
    has_one_solution: bool
    """Whether the puzzle has exactly one solution."""
    difficulty: Difficulty | None
    """There is none unless the steps solve a puzzle with one solution, and need no search."""
    obstacle: str | None
    """Why the steps do not solve it: it has no solution, or several."""


def hint(
    puzzle: PuzzleLike,
    *,
    rules: Rules | None = None,
    placed: Squares = (),
    crossed: Squares = (),
    time_limit: float | None = None,
    threads: int | None = None,
) -> Hint | None:
    """The easiest next deduction, or `None` if every queen is placed.

    `placed` and `crossed` are a player's marks, and a wrong one is pointed out first. It is a
    `ValueError` if the puzzle has no solution, or has several and no deduction is left.

    >>> print(hint([1, None, None, None]))
    Row 1 has only one square left, so its queen goes on 1,3.
    """
    found = _hints(puzzle, rules, placed, crossed, time_limit, threads, every=False)
    if not found.steps and found.obstacle is not None:
        raise ValueError(found.obstacle)
    return next(iter(found.steps), None)


def hints(
    puzzle: PuzzleLike,
    *,
    rules: Rules | None = None,
    placed: Squares = (),
    crossed: Squares = (),
    time_limit: float | None = None,
    threads: int | None = None,
) -> Hints:
    """As `hint`, for every step to the end, with the puzzle's difficulty.

    >>> found = hints([1, None, None, None])
    >>> [step.place for step in found.steps], found.difficulty
    ([[(1, 3)], [(2, 0)], [(3, 2)]], 'easy')
    """
    return _hints(puzzle, rules, placed, crossed, time_limit, threads, every=True)


def _hints(
    puzzle: PuzzleLike,
    rules: Rules | None,
    placed: Squares,
    crossed: Squares,
    time_limit: float | None,
    threads: int | None,
    *,
    every: bool,
) -> Hints:
    puzzle = as_puzzle(puzzle)._under(rules)
    queens = _values.pairs(_values.squares("placed", placed, puzzle.n))
    crosses = _values.pairs(_values.squares("crossed", crossed, puzzle.n))
    with call("solving", time_limit, threads) as running:
        found = _native.hints(running, puzzle._inner, queens, crosses, every)
    return Hints(
        steps=[Hint(**step) for step in found["steps"]],
        has_one_solution=found["has_one_solution"],
        difficulty=found["difficulty"],
        obstacle=found["obstacle"],
    )
