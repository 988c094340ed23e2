"""Puzzles, boards and weights from whatever users have: numbers, arrays, text and files."""

from __future__ import annotations

import errno
import json
import os
import re
import sys
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native, _values
from ._call import PathLike
from ._puzzle import Puzzle
from ._solution import Solution

Purpose: TypeAlias = Literal["solve", "check", "draw"]
BoardLike: TypeAlias = Puzzle | PathLike | Sequence[Any] | Mapping[str, Any] | NDArray[Any]
PuzzleLike: TypeAlias = int | float | np.integer[Any] | BoardLike
WeightsLike: TypeAlias = PathLike | ArrayLike

_SIZE = re.compile(r"\s*[-+]?\d[\d_.]*([eE][-+]?\d+)?\s*")
# A name with an extension, or from a root. No board is written on one line like this.
_FILE_NAME = re.compile(r"[^\n]*\w\.[A-Za-z]\w*|(~|\.\.?)?/[^\n]*")


def read(
    source: PathLike | bytes,
    *,
    form: Literal["vectors", "grid", "squares", "regions"] | None = None,
    mark: Literal["queen", "blocked", "empty"] | None = None,
    base: Literal[0, 1] | None = None,
    size: int | None = None,
    diagonals: int | None = None,
    purpose: Purpose = "solve",
    puzzle: PuzzleLike | None = None,
) -> list[Puzzle]:
    """Every board or puzzle in a file or a text, whose format is told from its content.

    A string is a path if there is such a file. The options are the command's `--as`, `--mark`,
    `--base`, `--size` and `--diagonals`, and `purpose` is the command whose rules settle a doubt.
    A solver's answer to a compact model needs the `puzzle` that was exported.

    >>> read("1 3 0 2\\n2 - - 1")[1]
    Puzzle(4, queens=[(0, 2), (3, 1)])
    """
    reader = _native.Reader(
        purpose,
        form,
        mark,
        _values.whole_or_none("base", base, 0, 1),
        None if size is None else _values.size(size),
        _values.whole_or_none("diagonals", diagonals),
    )
    if puzzle is not None:
        reader = reader.answering(as_puzzle(puzzle)._inner)
    return _read(reader, source, sys.maxsize)


def _read(reader: _native.Reader, source: PathLike | bytes, most: int) -> list[Puzzle]:
    with _opened(source) as text_or_path:
        puzzles, note = reader.read(_native.Call(), text_or_path, most)
    if note is not None:
        warnings.warn(note, stacklevel=3)
    return [Puzzle._of(puzzle) for puzzle in puzzles]


@contextmanager
def _opened(source: PathLike | bytes) -> Iterator[bytes | Path]:
    """Text or a path. An error about a file names it."""
    if isinstance(source, str) and not os.path.exists(source):
        if _FILE_NAME.fullmatch(source[:4096]) and "\n" not in source:
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), source)
        source = source.encode()
    if isinstance(source, bytes):
        yield source
        return
    path = Path(source)
    try:
        yield path
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
    except OSError:
        # Python's own error has the number and the name.
        path.open("rb").close()
        raise


def as_puzzles(
    given: object, purpose: Purpose, most: int = sys.maxsize, answering: Puzzle | None = None
) -> list[Puzzle]:
    """Up to `most` of the boards in `given`, which may be a solver's text `answering` a puzzle."""
    if isinstance(given, Puzzle):
        return [given]
    if isinstance(given, Solution):
        return [Puzzle._of(given._scene()[0])]
    if _values.is_number(given) or (isinstance(given, str) and _SIZE.fullmatch(given)):
        if purpose != "check":
            return [Puzzle(_values.size(given))]
        given = str(given)
    if isinstance(given, str | bytes | os.PathLike):
        reader = _native.Reader(purpose)
        reader = reader if answering is None else reader.answering(answering._inner)
        return _read(reader, given, most)
    if np.ma.is_masked(given):
        raise TypeError("a masked array is no board; fill its open rows with -1")
    if hasattr(given, "__array__"):
        given = np.asarray(given)
        if given.ndim == 0:
            return as_puzzles(given.item(), purpose, most)
        if given.ndim > 1 and len(given) == 0:
            return []
        if _is_matrix(given):
            return [Puzzle(len(given), np.argwhere(given))]
    if not isinstance(given, Sequence | Mapping | np.ndarray):
        raise TypeError(
            "a puzzle or board is a size, a Puzzle, a list, an array, a path or text, "
            f"not {type(given).__name__}"
        )
    if isinstance(given, Mapping):
        return _read(_native.Reader(purpose), json.dumps(_plain(given)).encode(), most)
    if _is_vector(given):
        return [Puzzle._of(_native.Puzzle.from_columns(_values.columns(given)))]
    # A row at a time, so that Ctrl-C is seen, and an error's line is the row's number from 1.
    rows = ",\n".join(json.dumps(_plain(row)) for row in given)
    try:
        return _read(_native.Reader(purpose), f"[{rows}]".encode(), most)
    except ValueError as error:
        error.add_note("For a list of squares, pass Puzzle(n, queens=squares).")
        raise


def _is_matrix(array: NDArray[Any]) -> bool:
    """Smaller ones could be vectors too, which the reader decides."""
    is_square = array.ndim == 2 and array.shape[0] == array.shape[1] > 2
    return is_square and array.dtype.kind in "biuf" and bool(((array == 0) | (array == 1)).all())


def _is_vector(items: Sequence[Any] | NDArray[Any]) -> bool:
    return len(items) == 0 or not isinstance(items[0], Iterable)


def _plain(value: Any) -> Any:
    """Nested lists, which the reader takes as it does JSON: grids, or several boards."""
    if isinstance(value, np.ndarray | np.generic):
        if value.dtype.kind in "iuf":
            return value.tolist()
        value = value.tolist()
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, Iterable) and not isinstance(value, str):
        return [_plain(item) for item in value]
    return int(value) if isinstance(value, bool) else value


def as_puzzle(given: object, purpose: Purpose = "solve", answering: Puzzle | None = None) -> Puzzle:
    puzzles = as_puzzles(given, purpose, 2, answering)
    if not puzzles:
        raise ValueError("found no board: the array is empty")
    if len(puzzles) > 1:
        name = given if isinstance(given, str | os.PathLike) and os.path.exists(given) else "this"
        raise ValueError(f"{name} holds more than one puzzle; one is needed, and read gives each")
    return puzzles[0]


def with_goal(
    puzzle: PuzzleLike | None, minimize: WeightsLike | None, maximize: WeightsLike | None
) -> tuple[Puzzle, tuple[_native.Weights, bool] | None]:
    """The puzzle, which weights can stand for, and any weights with whether to maximise them."""
    if minimize is not None and maximize is not None:
        raise ValueError("ask to minimize or to maximize, not both")
    given = minimize if maximize is None else maximize
    if given is None:
        if puzzle is None:
            raise TypeError("give a puzzle, such as the size 8, or weights")
        return as_puzzle(puzzle), None
    weights = _weights(given)
    return as_puzzle(weights.n if puzzle is None else puzzle), (weights, maximize is not None)


def _weights(given: WeightsLike) -> _native.Weights:
    if isinstance(given, str | bytes | os.PathLike):
        with _opened(given) as source:
            weights, note = _native.Reader("solve").weights(_native.Call(), source)
        if note is not None:
            warnings.warn(note, stacklevel=4)
        return weights
    if np.ma.is_masked(given) or np.iscomplexobj(given):
        raise TypeError("weights are real numbers, one for every square")
    if isinstance(given, np.ndarray) and given.ndim == 2:
        _native.Weights.check_size(len(given))
    table = np.asarray(given, np.float64)
    if table.ndim != 2 or table.shape[0] != table.shape[1]:
        raise ValueError(f"weights are an n x n table, not one of shape {table.shape}")
    return _native.Weights(_native.Call(), len(table), np.require(table, None, ["C", "A"]).ravel())
