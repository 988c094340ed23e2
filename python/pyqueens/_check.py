"""Whether a board is a solution."""

from dataclasses import dataclass

from . import _native
from ._read import BoardLike, PuzzleLike, as_puzzle
from ._solution import Solution
from ._values import Square


@dataclass(frozen=True)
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


def check(board: BoardLike, puzzle: PuzzleLike | None = None) -> Verdict:
    """Whether `board` is a solution, and of `puzzle` if that is given.

    >>> print(check([1, 3, 2, 0]))
    invalid: the queens at 1,3 and 2,2 share a diagonal
    """
    if isinstance(board, Solution):
        queens, own = board._scene()
    else:
        queens = own = as_puzzle(board, "check")._inner
    reason, attacks = _native.check(_native.Call(), queens, own)
    if reason is None and puzzle is not None:
        reason, attacks = _native.check(_native.Call(), queens, as_puzzle(puzzle)._inner)
    return Verdict(reason is None, reason, attacks)
