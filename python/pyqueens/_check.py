"""Whether a board is a solution."""

from __future__ import annotations

from dataclasses import dataclass, field

from . import _native
from ._puzzle import Puzzle, Rules
from ._read import BoardLike, PuzzleLike, WeightsLike, as_puzzle, with_goal
from ._reason import Reason, reason_of
from ._solution import Solution
from ._values import Square


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """What a check found. It is true if the board is valid, and prints as the command's answer."""

    valid: bool
    reason: str | None
    attacks: list[tuple[Square, Square]]
    """The first 100 pairs of queens that attack each other."""
    cost: float | None = None
    """The sum of the weights under the queens, valid or not, if there were weights."""
    why: Reason | None = field(default=None, compare=False, repr=False)
    """The reason as data."""

    def __bool__(self) -> bool:
        return self.valid

    def __str__(self) -> str:
        if self.cost is None:
            return "valid" if self.valid else f"invalid: {self.reason}"
        cost = f"cost {self.cost!r}".removesuffix(".0")
        return f"valid: {cost}" if self.valid else f"invalid: {self.reason}; {cost}"


def check(
    board: BoardLike,
    puzzle: PuzzleLike | None = None,
    *,
    rules: Rules | None = None,
    minimize: WeightsLike | None = None,
    maximize: WeightsLike | None = None,
) -> Verdict:
    """Whether `board` is a solution, and of `puzzle` if that is given.

    Without a puzzle or `rules`, a `Solution` or a `Puzzle` is held to its own rules. `minimize`
    and `maximize` take an n x n table of weights, and either adds the board's cost.

    >>> print(check([1, 3, 2, 0]))
    invalid: the queens at 1,3 and 2,2 share a diagonal
    >>> print(check([1, 3, 0, 2], rules="super"))
    invalid: the queens at 0,1 and 1,3 are a knight's move apart
    """
    puzzle = None if puzzle is None else as_puzzle(puzzle)._under(rules)
    entry = as_puzzle(board, "check", puzzle)
    if puzzle is None:
        puzzle = board.puzzle if isinstance(board, Solution) else Puzzle._of(entry._inner.cleared())
    wanted, goal = with_goal(puzzle, minimize, maximize)
    weights = None if goal is None else goal[0]
    found = _native.check(_native.Call(), entry._inner, wanted._under(rules)._inner, weights)
    return Verdict(
        valid=found["reason"] is None,
        reason=found["reason"],
        attacks=found["attacks"],
        cost=found["cost"],
        why=reason_of(found["why"]),
    )
