"""Boards as text and pictures, and the 0-1 model as a file."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, Literal, TypeAlias, Unpack, overload

from . import _native, _values
from ._call import PathLike, call
from ._picture import Picture, printer_for
from ._puzzle import Puzzle, Rules
from ._read import PuzzleLike, WeightsLike, as_puzzle, as_puzzles, with_goal
from ._show import Scene
from ._solution import Solution
from ._trace import Step

Boards: TypeAlias = PuzzleLike | Step | Iterable[PuzzleLike | Step]
ModelFormat: TypeAlias = Literal["lp", "mps", "cnf", "mzn", "opb"]

_MOST_IN_A_GALLERY = 1000


class _Text(str):
    """Text that shows as itself, and in a notebook perhaps as a picture."""

    svg: str | None = None
    paint: Callable[[], bytes] | None = None

    def __repr__(self) -> str:
        return self.rstrip("\n")

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)

    def _repr_svg_(self) -> str | None:
        return self.svg

    def _repr_png_(self) -> bytes | None:
        return self.paint() if self.paint else None


class _Png(bytes):
    def __repr__(self) -> str:
        return f"<a PNG picture of {len(self)} bytes>"

    def __reduce__(self) -> tuple[type[bytes], tuple[bytes]]:
        return bytes, (bytes(self),)

    def _repr_png_(self) -> bytes:
        return bytes(self)


@overload
def draw(
    boards: Boards,
    file: PathLike,
    *,
    rules: Rules | None = None,
    format: str | None = None,
    puzzle: PuzzleLike | None = None,
    base: Literal[0, 1] = 0,
    **picture: Unpack[Picture],
) -> None: ...
@overload
def draw(  # type: ignore[overload-overlap]
    boards: Boards,
    file: None = None,
    *,
    rules: Rules | None = None,
    format: Literal["png", "pdf"],
    puzzle: PuzzleLike | None = None,
    base: Literal[0, 1] = 0,
    **picture: Unpack[Picture],
) -> bytes: ...
@overload
def draw(
    boards: Boards,
    file: None = None,
    *,
    rules: Rules | None = None,
    format: str | None = None,
    puzzle: PuzzleLike | None = None,
    base: Literal[0, 1] = 0,
    **picture: Unpack[Picture],
) -> str: ...
def draw(
    boards: Boards,
    file: PathLike | None = None,
    *,
    rules: Rules | None = None,
    format: str | None = None,
    puzzle: PuzzleLike | None = None,
    base: Literal[0, 1] = 0,
    **picture: Unpack[Picture],
) -> str | bytes | None:
    """Shows, converts or saves one board or several, valid or not.

    `format` is "vector", "tuple", "csv", "tsv", "ascii", "dots", "matrix", "chess", "fen", "board",
    "json", "regions", "svg", "png", "pdf" or "tikz"; by default, the one that the extension of
    `file` names. Without a file the result is returned, as bytes for "png" and "pdf" and otherwise
    as a string. Without either, that is chequered boards in text, which a notebook shows as a
    picture. `puzzle` marks fixed queens and blocked squares, and `base` is where labels and vectors
    start counting. A picture holds up to 1,000 boards, and takes these options:

    - `style`: "chess", "gray" or "print".
    - `width`: that of the whole picture, in pixels.
    - `attacks`: whether to shade the squares that a queen attacks.
    - `labels`: "numbers", "chess" or "none".
    - `per_row`, `numbered` and `title`: the boards in each row, their numbers, and a line on top.
    - `paper`: "a4" or "letter", for the pages of a PDF.

    >>> draw([1, 3, 0, 2], format="chess")
    b4 d3 a2 c1
    """
    if format is None and file is not None:
        format = _native.format_of(Path(file).suffix[1:])
    printer = printer_for(format or "board", base, picture)
    given = None if puzzle is None else as_puzzle(puzzle)
    # One more than a gallery holds, so that an endless listing is refused.
    most = _MOST_IN_A_GALLERY + 1 if printer.is_picture else None
    scenes = list(islice(_scenes(boards, None if given is None else given._under(rules)), most))
    if given is not None:
        scenes = [(board, given._inner) for board, _ in scenes]
    if rules is not None:
        scenes = [(board, background.with_rules(rules)) for board, background in scenes]
    if file is not None:
        printer.write(_native.Call(), scenes, Path(file))
        return None

    written = printer.write(_native.Call(), scenes, None)
    if format is not None and format.lower() == "png":
        return _Png(written)
    if format is not None and format.lower() == "pdf":
        return written
    text = _Text(written.decode())
    if format is not None and format.lower() == "svg":
        text.svg = str(text)
    elif format is None and len(scenes) <= _MOST_IN_A_GALLERY:
        painter = printer_for("png", base, picture)
        text.paint = lambda: painter.write(_native.Call(), scenes, None)
    return text


def _scenes(boards: Any, puzzle: Puzzle | None) -> Iterator[Scene]:
    if isinstance(boards, Solution | Step):
        yield boards._scene()
    elif isinstance(boards, Iterator | set | frozenset) or _holds_whole_boards(boards):
        for board in boards:
            if _values.is_number(board):
                raise TypeError("an iterator holds whole boards; pass columns as a list")
            yield from _scenes(board, puzzle)
    else:
        read = as_puzzles(boards, "draw", answering=puzzle)
        yield from ((board._inner, board._inner) for board in read)


def _holds_whole_boards(items: object) -> bool:
    if not isinstance(items, list | tuple):
        return False
    return any(isinstance(item, Solution | Step | Puzzle | Path) for item in items)


@overload
def export(
    puzzle: PuzzleLike | None = None,
    file: None = None,
    *,
    rules: Rules | None = None,
    format: ModelFormat | None = None,
    minimize: WeightsLike | None = None,
    maximize: WeightsLike | None = None,
    compact: bool = False,
    progress: bool = False,
) -> str: ...
@overload
def export(
    puzzle: PuzzleLike | None = None,
    file: PathLike = ...,
    *,
    rules: Rules | None = None,
    format: ModelFormat | None = None,
    minimize: WeightsLike | None = None,
    maximize: WeightsLike | None = None,
    compact: bool = False,
    progress: bool = False,
) -> None: ...
def export(
    puzzle: PuzzleLike | None = None,
    file: PathLike | None = None,
    *,
    rules: Rules | None = None,
    format: ModelFormat | None = None,
    minimize: WeightsLike | None = None,
    maximize: WeightsLike | None = None,
    compact: bool = False,
    progress: bool = False,
) -> str | None:
    """The 0-1 model for other solvers, saved in `file` or else returned.

    The format is by default the one that the file's extension names, or "lp". A `compact` model
    has only the open squares, so `check`, `draw` and `read` need the `puzzle` to read its answers.

    >>> "row_0: x_0_0 + x_0_1 + x_0_2 = 1" in export(3)
    True
    """
    puzzle, goal = with_goal(puzzle, minimize, maximize)
    puzzle = puzzle._under(rules)
    with call("exporting", progress=progress) as running:
        if file is None:
            text = _native.export(running, puzzle._inner, format or "lp", goal, bool(compact), None)
            return text.decode()
        chosen = format or _native.model_format_of(Path(file).suffix[1:])
        _native.export(running, puzzle._inner, chosen, goal, bool(compact), Path(file))
    return None
