"""A board to complete."""

from collections.abc import Iterable
from typing import Any, Self

from . import _native, _show, _values
from ._values import Ints, Square, Squares


class Puzzle:
    """A board of side `n`, with any fixed queens, blocked squares and banned diagonals.

    A square is `(row, column)` or a chess name such as `"d4"`. Rising diagonal `k` is the squares
    whose row + column is `k`, and falling diagonal `k` those whose row - column + n - 1 is.
    The queens may attack each other, so a puzzle also stands for any board, valid or not.

    >>> Puzzle(8, queens=["d4"], blocks=[(0, 0)])
    Puzzle(8, queens=[(4, 3)], blocks=[(0, 0)])
    """

    __slots__ = ("_inner",)
    _inner: _native.Puzzle

    def __init__(
        self,
        n: int,
        queens: Squares = (),
        blocks: Squares = (),
        *,
        banned_rising: Iterable[int] = (),
        banned_falling: Iterable[int] = (),
    ) -> None:
        n = _values.size(n)
        self._inner = _native.Puzzle(
            n,
            _values.squares("queens", queens, n),
            _values.squares("blocks", blocks, n),
            [_values.whole("a diagonal", number) for number in banned_rising],
            [_values.whole("a diagonal", number) for number in banned_falling],
        )

    @classmethod
    def _of(cls, inner: _native.Puzzle) -> Self:
        puzzle = cls.__new__(cls)
        puzzle._inner = inner
        return puzzle

    @property
    def n(self) -> int:
        """The side of the board."""
        return self._inner.n

    @property
    def queens(self) -> list[Square]:
        """The fixed queens, in reading order."""
        return _pairs(self._inner.queens())

    @property
    def blocks(self) -> list[Square]:
        """The squares that were blocked one by one, in reading order."""
        return _pairs(self._inner.blocks())

    @property
    def banned_rising(self) -> list[int]:
        """The numbers of the rising diagonals that are blocked as a whole."""
        return self._inner.banned()[0]

    @property
    def banned_falling(self) -> list[int]:
        """The numbers of the falling diagonals that are blocked as a whole."""
        return self._inner.banned()[1]

    def __eq__(self, other: object) -> bool:
        return self._inner == other._inner if isinstance(other, Puzzle) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.n, self._inner.queens().tobytes(), self._inner.blocks().tobytes()))

    def __getstate__(self) -> dict[str, Any]:
        """The arguments that make it again."""
        return {
            "n": self.n,
            "queens": self.queens,
            "blocks": self.blocks,
            "banned_rising": self.banned_rising,
            "banned_falling": self.banned_falling,
        }

    def __setstate__(self, arguments: dict[str, Any]) -> None:
        self._inner = Puzzle(**arguments)._inner

    def __repr__(self) -> str:
        parts = [str(self.n)]
        for name, flat in ("queens", self._inner.queens()), ("blocks", self._inner.blocks()):
            if len(flat) > 0:
                first = _pairs(flat[: 2 * _show.MOST_SHOWN])
                parts.append(f"{name}={_show.abridged(first, len(flat) // 2)}")
        for way, numbers in zip(("rising", "falling"), self._inner.banned(), strict=True):
            if numbers:
                parts.append(f"banned_{way}={_show.abridged(numbers, len(numbers))}")
        return f"Puzzle({', '.join(parts)})"

    def __str__(self) -> str:
        return _show.text((self._inner, self._inner))

    def _repr_png_(self) -> bytes:
        return _show.png((self._inner, self._inner))


def _pairs(flat: Ints) -> list[Square]:
    return list(zip(flat[::2].tolist(), flat[1::2].tolist(), strict=True))
