"""Whether a board is a solution."""

from __future__ import annotations

from dataclasses import dataclass

from . import _native
from ._puzzle import Puzzle, Rules
from ._read import BoardLike, PuzzleLike, as_puzzle
from ._solution import Solution
from ._values import Square


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """What a check found. It is true if the board is valid, and prints as the command's answer."""

    valid: bool
    reason: str | None
    attacks: list[tuple[Square, Square]]
    """The first 100 pairs of queens that attack each other."""

    def __bool__(self) -> bool:
        return self.valid

    def __str__(self) -> str:
        return "valid" if self.valid else f"invalid: {self.reason}"


def check(
    board: BoardLike, puzzle: PuzzleLike | None = None, *, rules: Rules | None = None
) -> Verdict:
    """Whether `board` is a solution, and of `puzzle` if that is given.

    Without a puzzle or `rules`, a `Solution` or a `Puzzle` is held to its own rules.

    >>> print(check([1, 3, 2, 0]))
    invalid: the queens at 1,3 and 2,2 share a diagonal
    >>> print(check([1, 3, 0, 2], rules="super"))
    invalid: the queens at 0,1 and 1,3 are a knight's move apart
    """
    entry = as_puzzle(board, "check")
    if puzzle is None:
        puzzle = board.puzzle if isinstance(board, Solution) else Puzzle._of(entry._inner.cleared())
    wanted = as_puzzle(puzzle)._under(rules)
    reason, attacks = _native.check(_native.Call(), entry._inner, wanted._inner)
    return Verdict(valid=reason is None, reason=reason, attacks=attacks)
