"""Whether a list of boards has every solution, for one student or for a class."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, TypeAlias

import numpy as np

from . import _native
from ._call import PathLike, call
from ._errors import GaveUpError
from ._puzzle import Puzzle, Rules
from ._read import (
    BoardLike,
    PuzzleLike,
    WeightsLike,
    _opened,
    as_puzzle,
    as_puzzles,
    with_goal,
)
from ._solution import Solution

Submission: TypeAlias = BoardLike | bytes | Iterable[BoardLike]


@dataclass(frozen=True, kw_only=True)
class RepeatedBoard:
    """A solution that the list has had already, or whose class it has."""

    line: int
    position: int
    """Which of the list's boards it is, from 1. In a list or an array, so is the line."""
    first_line: int
    columns: tuple[int, ...]


@dataclass(frozen=True, kw_only=True)
class InvalidBoard:
    """A board that does not solve the puzzle."""

    line: int
    position: int
    """Which of the list's boards it is, from 1. In a list or an array, so is the line."""
    reason: str


@dataclass(frozen=True, kw_only=True)
class Grade:
    """How one list compares with what was asked for. It is true if complete, or valid."""

    input: str | None = None
    """The name of the file."""
    status: Literal["complete", "incomplete", "valid", "invalid", "error", "unknown"]
    """With "error", the numbers cover what could be read. With "unknown" the time ran out."""
    summary: str
    n: int | None = None
    """The size that most of its boards have."""
    usual_n: int | None = None
    """The usual size in the class, if this list has another."""
    boards: int = 0
    expected: int | None = None
    found: int = 0
    """How many different solutions or classes it has."""
    missing_count: int = 0
    repeated: int = 0
    invalid: int = 0
    missing: list[tuple[int, ...]] = field(default_factory=list, repr=False)
    """The first 100, in the order of `solutions`. The next two hold the first 100 too."""
    repeated_boards: list[RepeatedBoard] = field(default_factory=list, repr=False)
    invalid_boards: list[InvalidBoard] = field(default_factory=list, repr=False)
    cost: float | None = None
    """The best cost of a valid board, if there were weights."""
    note: str | None = None
    """What the reader inferred."""

    @property
    def complete(self) -> bool:
        """Whether it has every solution once, and nothing else."""
        return self.status == "complete"

    def __bool__(self) -> bool:
        return self.status in ("complete", "valid")

    def __str__(self) -> str:
        """The command's line."""
        return "\t".join(part for part in (self.input, self.status, self.summary) if part)


def grade(
    boards: Submission,
    puzzle: PuzzleLike | None = None,
    *,
    rules: Rules | None = None,
    all: bool = True,
    unique: bool = False,
    minimize: WeightsLike | None = None,
    maximize: WeightsLike | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
) -> Grade:
    """Whether `boards` are all the solutions, and which are missing, repeated or invalid.

    `boards` is a file, a text, or a list, array or iterator of boards. Without a `puzzle`, it is
    held to the open board of its own size, up to 18. With `unique`, any member of a class stands
    for it. With `all=False`, any solution will do. `grade_files` takes a folder.

    >>> result = grade([[1, 3, 0, 2], [1, 3, 0, 2]])
    >>> result.summary, result.missing
    ('1 of 2: 1 missing, 1 repeated, 0 invalid', [(2, 0, 3, 1)])
    """
    if _is_folder(boards):
        raise ValueError(f"{boards!s} is a folder; grade_files grades each file in one")
    if isinstance(boards, Iterator | set | frozenset):
        boards = list(boards)
    first = boards[0] if isinstance(boards, list | tuple) and boards else boards
    if puzzle is None and isinstance(first, Solution) and first.puzzle != Puzzle(first.n):
        puzzle = first.puzzle
    grader = _grader(puzzle, rules, all, unique, minimize, maximize)
    with call("grading", time_limit, threads) as running:
        return _grade(grader, running, boards)


def grade_files(
    files: PathLike | Iterable[PathLike] | Mapping[str, Submission],
    puzzle: PuzzleLike | None = None,
    *,
    rules: Rules | None = None,
    all: bool = True,
    unique: bool = False,
    minimize: WeightsLike | None = None,
    maximize: WeightsLike | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
) -> list[Grade]:
    """A `grade` for each file of a folder, each of several paths, or each value of a dictionary.

    One that cannot be read has the status "error", and spoils no other. The time limit is for each.

    >>> files = {"a": "1 3 0 2\\n2 0 3 1", "b": "1 3 0 2", "c": "Segmentation fault"}
    >>> [it.status for it in grade_files(files)]
    ['complete', 'incomplete', 'error']
    """
    grader = _grader(puzzle, rules, all, unique, minimize, maximize)
    with call("counting", time_limit, threads) as running:
        grader.prepare(running)

    def attempt(name: str, submission: Submission, obstacle: str | None) -> Grade:
        if obstacle is not None:
            return Grade(input=name, status="error", summary=obstacle)
        try:
            with call("grading", time_limit, threads) as running:
                return replace(_grade(grader, running, submission), input=name)
        except GaveUpError as error:
            return Grade(input=name, status="unknown", summary=str(error))
        except (OSError, ValueError, TypeError, MemoryError) as error:
            words = getattr(error, "strerror", None) or str(error).removeprefix(f"{name}: ")
            return Grade(input=name, status="error", summary=words)

    grades = [attempt(*entry) for entry in _entries(files)]
    usual = _native.usual_size([it.n for it in grades if it.n is not None])
    return [it if it.n in (None, usual) else replace(it, usual_n=usual) for it in grades]


def _entries(
    files: PathLike | Iterable[PathLike] | Mapping[str, Submission],
) -> Iterator[tuple[str, Submission, str | None]]:
    """The name of each submission, the submission, and any reason not to read it."""
    if isinstance(files, Mapping):
        yield from ((str(name), submission, None) for name, submission in files.items())
        return
    for path in map(Path, [files] if isinstance(files, str | os.PathLike) else files):
        entries = _native.folder_entries(path) if path.is_dir() else [(path, None)]
        for file, obstacle in entries or [(path, "the folder holds no files")]:
            yield str(file), file, obstacle


def _is_folder(given: object) -> bool:
    return isinstance(given, str | os.PathLike) and os.path.isdir(given)


def _grader(
    puzzle: PuzzleLike | None,
    rules: Rules | None,
    all: bool,
    unique: bool,
    minimize: WeightsLike | None,
    maximize: WeightsLike | None,
) -> _native.Grader:
    if unique and not all:
        raise ValueError("unique asks for one solution of each class, so it needs all=True")
    named, goal = with_goal(0 if puzzle is None else puzzle, minimize, maximize)
    inner = None if puzzle is None else named._under(rules)._inner
    return _native.Grader(inner, rules, bool(all), bool(unique), goal)


def _grade(grader: _native.Grader, running: _native.Call, submission: Submission) -> Grade:
    name = None
    if isinstance(submission, str | bytes | os.PathLike):
        with _opened(submission) as source:
            name = str(source) if isinstance(source, Path) else None
            found = grader.grade(running, source)
    else:
        found = grader.grade(running, [board._inner for board in _boards(submission)])
    return Grade(
        input=name,
        status=found["status"],
        summary=found["summary"],
        n=found["n"],
        boards=found["boards"],
        expected=found["expected"],
        found=found["found"],
        missing_count=found["missing_count"],
        repeated=found["repeated"],
        invalid=found["invalid"],
        missing=[tuple(columns) for columns in found["missing"]],
        repeated_boards=[
            RepeatedBoard(line=line, position=position, first_line=first, columns=tuple(columns))
            for line, position, first, columns in found["repeated_boards"]
        ],
        invalid_boards=[
            InvalidBoard(line=line, position=position, reason=reason)
            for line, position, reason in found["invalid_boards"]
        ],
        cost=found["cost"],
        note=found["note"],
    )


def _boards(given: Any) -> list[Puzzle]:
    if isinstance(given, Solution | Puzzle | Mapping):
        return as_puzzles(given, "check")
    if not isinstance(given, Iterable):
        raise TypeError(
            f"boards are a file, a text, a list or an array, not {type(given).__name__}"
        )
    items = list(np.asarray(given) if hasattr(given, "__array__") else given)
    if items and not any(map(_is_whole_board, items)):
        return as_puzzles(items, "check")
    boards = []
    for position, item in enumerate(items, 1):
        try:
            boards.append(as_puzzle(item, "check"))
        except ValueError as error:
            raise ValueError(f"board {position}: {error}") from None
    return boards


def _is_whole_board(item: object) -> bool:
    """Whether an item is a board, and not a column or a row of one. Rows hold only 0 and 1."""
    if isinstance(item, list | tuple | np.ndarray):
        return any(isinstance(it, int | np.integer) and it > 1 for it in item)
    return isinstance(item, Solution | Puzzle | Mapping)
