"""How many solutions, or what share of them, have a queen on each square."""

from __future__ import annotations

from pathlib import Path
from typing import Any, Literal, Unpack

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _native, _values
from ._call import PathLike, call
from ._count import Estimate, estimate_of
from ._picture import Picture, printer_for
from ._puzzle import Puzzle, Rules
from ._read import PuzzleLike, as_puzzle


class HeatMap:
    """A figure for each square. NumPy takes it as an n x n array, and a notebook shows it shaded."""

    def __init__(self, inner: _native.HeatMap, puzzle: Puzzle, total: int | Estimate) -> None:
        self._inner, self._puzzle = inner, puzzle
        self.count = total if isinstance(total, int) else None
        """From `count_by_square`, the number of solutions."""
        self.estimate = total if isinstance(total, Estimate) else None
        """From `estimate_by_square`, about how many solutions there are."""
        kind = np.float64 if self.count is None else np.int64
        self.squares: NDArray[Any] = inner.values().reshape(puzzle.n, puzzle.n).astype(kind)
        """The figures: `int64` counts, or `float64` shares."""

    def draw(
        self,
        file: PathLike | None = None,
        *,
        format: str | None = None,
        base: Literal[0, 1] = 0,
        **picture: Unpack[Picture],
    ) -> str | bytes | None:
        """As `pyqueens.draw`. "text", "csv" and "tsv" are tables; "board" and pictures are shaded."""
        if format is None and file is not None:
            format = _native.format_of(Path(file).suffix[1:]) or "text"
        # The plain table is laid out as vectors are.
        printer = printer_for("vector" if format == "text" else format or "board", base, picture)
        path = None if file is None else Path(file)
        written = self._inner.draw(_native.Call(), printer, self._puzzle._inner, path)
        if file is not None:
            return None
        return written if (format or "").lower() in ("png", "pdf") else written.decode()

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.squares, dtype, copy=copy)

    def __getitem__(self, square: Any) -> Any:
        return self.squares[square]

    def __repr__(self) -> str:
        return f"HeatMap({np.array2string(self.squares, separator=', ', prefix='HeatMap(')})"

    def _repr_png_(self) -> str | bytes | None:
        return self.draw(format="png", width=560)


def count_by_square(
    puzzle: PuzzleLike,
    *,
    rules: Rules | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    simd: str | None = None,
    progress: bool = False,
) -> HeatMap:
    """The exact number of solutions that have a queen on each square.

    >>> count_by_square(8).squares[0].tolist()
    [4, 8, 16, 18, 18, 16, 8, 4]
    """
    puzzle = as_puzzle(puzzle)._under(rules)
    with call("counting", time_limit, threads, simd, progress) as running:
        counts, total = _native.HeatMap.count(running, puzzle._inner)
    return HeatMap(counts, puzzle, total)


def estimate_by_square(
    puzzle: PuzzleLike,
    *,
    rules: Rules | None = None,
    seed: int = 0,
    time_limit: float = 10,
    threads: int | None = None,
) -> HeatMap:
    """About what share of the solutions have a queen on each square, in `time_limit` seconds."""
    puzzle, sampling = as_puzzle(puzzle)._under(rules), _values.seconds("time_limit", time_limit)
    with call("sampling", None, threads) as running:
        seed = _values.whole("seed", seed)
        shares, figures = _native.HeatMap.estimate(running, puzzle._inner, seed, sampling)
    return HeatMap(shares, puzzle, estimate_of(figures))
