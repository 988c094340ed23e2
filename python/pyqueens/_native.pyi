from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, Self, TypeAlias, TypedDict, final, type_check_only

import numpy as np
from numpy.typing import NDArray

__all__ = [
    "PLAN_VERSION",
    "VERSION",
    "Call",
    "Checkpoint",
    "Counter",
    "Generator",
    "Grader",
    "HeatMap",
    "Journal",
    "Lister",
    "Listing",
    "Printer",
    "Puzzle",
    "Reader",
    "Solver",
    "Split",
    "Trace",
    "Weights",
    "audit",
    "check",
    "core",
    "estimate",
    "export",
    "folder_entries",
    "format_of",
    "hints",
    "is_alone_in_srun_shell",
    "model_format_of",
    "parse_size",
    "parse_square",
    "sample",
    "usual_size",
]

VERSION: str
PLAN_VERSION: int

_Ints: TypeAlias = NDArray[np.int32]
_Square: TypeAlias = tuple[int, int]
_Difficulty: TypeAlias = Literal["easy", "medium", "hard"]
_Goal: TypeAlias = tuple[Weights, bool] | None

@type_check_only
class _Reason(TypedDict):
    kind: str
    rows: list[int]
    columns: list[int]
    squares: list[_Square]
    region: str | None

@type_check_only
class _Verdict(TypedDict):
    reason: str | None
    why: _Reason | None
    attacks: list[tuple[_Square, _Square]]
    cost: float | None

@type_check_only
class _Report(TypedDict):
    status: Literal["solved", "impossible", "feasible", "unknown"]
    columns: _Ints | None
    reason: str | None
    why: _Reason | None
    method: str
    seconds: float
    cost: float | None
    bound: float | None
    statistics: dict[str, int]

@type_check_only
class _Audit(TypedDict):
    n: int
    chunks: int
    done: int
    damaged: int
    recounted: int
    faults: list[str]
    count: int | None

@type_check_only
class _Grade(TypedDict):
    status: Literal["complete", "incomplete", "valid", "invalid", "error"]
    summary: str
    n: int
    boards: int
    expected: int | None
    found: int
    missing: list[list[int]]
    missing_count: int
    repeated: int
    repeated_boards: list[tuple[int, int, int, list[int]]]
    invalid: int
    invalid_boards: list[tuple[int, int, str]]
    cost: float | None
    note: str | None

@type_check_only
class _Hint(TypedDict):
    technique: Literal["mistake", "single", "confined", "emptying", "subset", "chain", "search"]
    place: list[_Square]
    remove: list[_Square]
    because: list[_Square]
    text: str

@type_check_only
class _Hints(TypedDict):
    steps: list[_Hint]
    has_one_solution: bool
    difficulty: _Difficulty | None
    obstacle: str | None

@type_check_only
class _Step(TypedDict):
    number: int
    action: Literal["place", "remove", "move", "reject", "solution"]
    square: _Square | None
    origin: _Square | None
    attacker: _Square | None
    closed_row: int | None
    text: str

@final
class Call:
    def __new__(
        cls,
        threads: int = 0,
        simd: str | None = None,
        seconds: float | None = None,
        watch: Callable[[float | None, str | None], None] | None = None,
        device: str = "cpu",
    ) -> Self: ...
    def poll(self, done: float | None) -> None: ...

@final
class Puzzle:
    def __new__(
        cls, n: int, queens: _Ints, blocks: _Ints, rising: Sequence[int], falling: Sequence[int]
    ) -> Self: ...
    @staticmethod
    def from_columns(columns: _Ints) -> Puzzle: ...
    def with_rules(self, rules: str) -> Puzzle: ...
    def with_regions(self, n: int, rows: Iterator[list[str]]) -> Puzzle: ...
    def copies(self, puzzle: Puzzle) -> int: ...
    def cleared(self) -> Puzzle: ...
    @property
    def n(self) -> int: ...
    @property
    def rules(self) -> Literal["classic", "toroidal", "super", "regions"]: ...
    def regions(self) -> list[list[str]] | None: ...
    def queens(self) -> _Ints: ...
    def blocks(self) -> _Ints: ...
    def banned(self) -> tuple[list[int], list[int]]: ...

@final
class Weights:
    def __new__(cls, call: Call, n: int, values: NDArray[np.float64]) -> Self: ...
    @staticmethod
    def check_size(n: int) -> None: ...
    @property
    def n(self) -> int: ...

@final
class Reader:
    def __new__(
        cls,
        purpose: str,
        form: str | None = None,
        mark: str | None = None,
        base: int | None = None,
        size: int | None = None,
        diagonals: int | None = None,
    ) -> Self: ...
    def answering(self, puzzle: Puzzle) -> Reader: ...
    def read(
        self, call: Call, source: bytes | Path, most: int
    ) -> tuple[list[Puzzle], str | None]: ...
    def weights(self, call: Call, source: bytes | Path) -> tuple[Weights, str | None]: ...

@final
class Solver:
    def __new__(
        cls, method: str, seed: int | None, first: bool, solver: str | None, goal: _Goal
    ) -> Self: ...
    def report(self, call: Call, puzzle: Puzzle, proof: Path | None) -> _Report: ...

@final
class Grader:
    def __new__(
        cls, puzzle: Puzzle | None, rules: str | None, all: bool, unique: bool, goal: _Goal
    ) -> Self: ...
    def prepare(self, call: Call) -> None: ...
    def grade(self, call: Call, submission: bytes | Path | Sequence[Puzzle]) -> _Grade: ...

@final
class Lister:
    def __new__(cls, puzzle: Puzzle, method: str, unique: bool, limit: int | None) -> Self: ...
    def start(self, call: Call) -> Listing: ...
    def array(self, call: Call, bytes: int) -> tuple[NDArray[np.signedinteger[Any]], int]: ...
    def write(self, call: Call, printer: Printer, path: Path) -> int: ...

@final
class Listing:
    def take(self, call: Call, most: int) -> tuple[_Ints, int]: ...

@final
class Counter:
    def __new__(cls, puzzle: Puzzle, method: str, unique: bool) -> Self: ...
    def count(self, call: Call, folder: Path | None) -> int: ...
    def count_shard(self, call: Call, folder: Path, shard: str) -> None: ...
    def open(self, call: Call, folder: Path) -> Checkpoint: ...

@final
class Checkpoint:
    @property
    def chunks(self) -> int: ...
    @property
    def done(self) -> int: ...
    def missing_from(self, first: int, most: int) -> list[int]: ...
    def journal(self) -> Journal: ...

@final
class Journal:
    def record(self, values: Sequence[tuple[int, int]]) -> None: ...
    def sync(self) -> None: ...

@final
class Split:
    def __new__(cls, puzzle: Puzzle) -> Self: ...
    def count(self, call: Call, chunks: Sequence[int]) -> list[tuple[int, int]]: ...

@final
class Printer:
    def __new__(
        cls, format: str, base: int = 0, picture: Mapping[str, object] | None = None
    ) -> Self: ...
    @property
    def is_picture(self) -> bool: ...
    def write(
        self, call: Call, boards: Sequence[tuple[Puzzle, Puzzle]], path: Path | None
    ) -> bytes: ...

@final
class Generator:
    def __new__(cls, call: Call, n: int, seed: int, recipe: Mapping[str, object]) -> Self: ...
    def make(self, call: Call) -> tuple[Puzzle, list[int] | None, _Difficulty | None]: ...

@final
class Trace:
    def __new__(
        cls, call: Call, puzzle: Puzzle, method: str, all: bool, limit: int | None, seed: int | None
    ) -> Self: ...
    def step(self) -> _Step | None: ...
    def board(self) -> Puzzle: ...
    def statistics(self) -> list[tuple[str, int]]: ...

@final
class HeatMap:
    @staticmethod
    def count(call: Call, puzzle: Puzzle) -> tuple[HeatMap, int]: ...
    @staticmethod
    def estimate(
        call: Call, puzzle: Puzzle, seed: int, seconds: float
    ) -> tuple[HeatMap, list[float]]: ...
    def values(self) -> NDArray[np.float64]: ...
    def draw(self, call: Call, printer: Printer, puzzle: Puzzle, path: Path | None) -> bytes: ...

def sample(
    call: Call, puzzle: Puzzle, method: str, seed: int, limit: int
) -> tuple[_Ints, int, bool]: ...
def core(call: Call, puzzle: Puzzle) -> tuple[Puzzle, bool] | None: ...
def hints(
    call: Call, puzzle: Puzzle, placed: Sequence[_Square], crossed: Sequence[_Square], all: bool
) -> _Hints: ...
def parse_size(text: str) -> int: ...
def parse_square(text: str, n: int) -> _Square: ...
def format_of(extension: str) -> str | None: ...
def model_format_of(extension: str) -> str: ...
def check(
    call: Call, board: Puzzle, puzzle: Puzzle, weights: Weights | None = None
) -> _Verdict: ...
def folder_entries(folder: Path) -> list[tuple[Path, str | None]]: ...
def is_alone_in_srun_shell() -> bool: ...
def usual_size(sizes: Sequence[int]) -> int | None: ...
def estimate(call: Call, puzzle: Puzzle, seed: int, seconds: float) -> list[float]: ...
def audit(call: Call, folder: Path, sample: int | None) -> _Audit: ...
def export(
    call: Call, puzzle: Puzzle, format: str, goal: _Goal, compact: bool, path: Path | None
) -> bytes: ...
