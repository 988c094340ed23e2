"""How many solutions there are: exactly, roughly, and whether to believe a checkpoint."""

from __future__ import annotations

import math
import warnings
from concurrent.futures import Executor
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Literal, TypeAlias, overload

from . import _cluster, _native, _values
from ._call import PathLike, call
from ._cluster import DaskClient
from ._puzzle import Rules
from ._read import PuzzleLike, as_puzzle

Method: TypeAlias = Literal["auto", "backtrack", "split", "search"]


@overload
def count(
    puzzle: PuzzleLike,
    *,
    rules: Rules | None = None,
    unique: bool = False,
    method: Method = "auto",
    checkpoint: PathLike | None = None,
    shard: None = None,
    executor: Executor | DaskClient | None = None,
    device: str = "cpu",
    time_limit: float | None = None,
    threads: int | None = None,
    simd: str | None = None,
    progress: bool = False,
) -> int: ...
@overload
def count(
    puzzle: PuzzleLike,
    *,
    rules: Rules | None = None,
    unique: bool = False,
    method: Method = "auto",
    checkpoint: PathLike,
    shard: str | tuple[int, int],
    device: str = "cpu",
    time_limit: float | None = None,
    threads: int | None = None,
    simd: str | None = None,
    progress: bool = False,
) -> None: ...
def count(
    puzzle: PuzzleLike,
    *,
    rules: Rules | None = None,
    unique: bool = False,
    method: Method = "auto",
    checkpoint: PathLike | None = None,
    shard: str | tuple[int, int] | None = None,
    executor: Executor | DaskClient | None = None,
    device: str = "cpu",
    time_limit: float | None = None,
    threads: int | None = None,
    simd: str | None = None,
    progress: bool = False,
) -> int | None:
    """The number of solutions, or with `unique` of their classes. It is always computed.

    `checkpoint` is a folder that records the work, so that a count that was stopped goes on from
    there. It is the same one that the command writes and audits. `shard`, as `(3, 8)`, `"3/8"` or
    `"auto"`, counts just that share into it and returns `None`.

    `executor` is a Dask client or a `concurrent.futures` executor to count on. Its workers need
    this package, but no shared disk. Each task uses one thread, or `threads`.

    `device` is "cpu", "gpu" for every GPU, or "opencl:K" for one OpenCL device. With an executor
    it is the workers' device.

    >>> count(8), count(8, unique=True)
    (92, 12)
    """
    puzzle = as_puzzle(puzzle)._under(rules)
    counter = _native.Counter(puzzle._inner, method, bool(unique))
    if checkpoint == "":
        raise ValueError("checkpoint: give the name of a folder")
    folder = None if checkpoint is None else Path(checkpoint)
    own_device = device if executor is None else "cpu"
    with call("counting", time_limit, threads, simd, progress, own_device) as running:
        if shard is not None:
            if folder is None or executor is not None:
                raise ValueError("a shard needs a checkpoint, and takes no executor")
            share = "/".join(map(str, shard)) if isinstance(shard, tuple | list) else shard
            if share == "auto" and _native.is_alone_in_srun_shell():
                warnings.warn(
                    "this looks like a shell from `srun --pty`, so nobody counts the other "
                    "shards; leave out shard to count everything",
                    stacklevel=2,
                )
            counter.count_shard(running, folder, share)
            return None
        if executor is None:
            return counter.count(running, folder)
        job = _cluster.Job(_native.PLAN_VERSION, puzzle, int(threads or 1), simd, device)
        return _cluster.count(counter, running, folder, executor, job)


@dataclass(frozen=True, kw_only=True)
class Estimate:
    """What sampling says about a count."""

    estimate: float
    """The likeliest number of solutions. It is infinite if a float cannot hold it."""
    low: float
    """The lower end of an interval that holds the true number for about 95 seeds in 100."""
    high: float
    seconds: float
    """How long `count` would take on this machine, with the same threads and device.

    It is infinite where that cannot be told, or the count would be refused.
    """
    log10: float = field(default=math.nan, compare=False)
    """The common logarithm of `estimate`, at any size."""
    log10_low: float = field(default=math.nan, compare=False)
    log10_high: float = field(default=math.nan, compare=False)


def estimate(
    puzzle: PuzzleLike,
    *,
    rules: Rules | None = None,
    seed: int = 0,
    device: str = "cpu",
    time_limit: float = 10,
    threads: int | None = None,
    simd: str | None = None,
    progress: bool = False,
) -> Estimate:
    """Samples a puzzle with up to 2,000 open rows, for about `time_limit` seconds.

    If too few trials reach a solution, this raises `GaveUpError`, and does not say 0.
    """
    puzzle, sampling = as_puzzle(puzzle)._under(rules), _values.seconds("time_limit", time_limit)
    with call("sampling", None, threads, simd, progress, device) as running:
        figures = _native.estimate(running, puzzle._inner, _values.whole("seed", seed), sampling)
    return estimate_of(figures)


def estimate_of(figures: list[float]) -> Estimate:
    return Estimate(
        **{it.name: figure for it, figure in zip(fields(Estimate), figures, strict=True)}
    )


@dataclass(frozen=True, kw_only=True)
class Audit:
    """What an audit found. It is true if there is no fault."""

    n: int
    chunks: int
    """The number of chunks that the count is cut into."""
    done: int
    damaged: int
    """The damaged lines whose work is still to be counted again."""
    recounted: int
    faults: list[str]
    """What is wrong, and what to do."""
    count: int | None
    """The number of all solutions, if every chunk is done and nothing is wrong."""

    def __bool__(self) -> bool:
        return not self.faults


def audit(
    checkpoint: PathLike,
    *,
    sample: int | None = None,
    device: str = "cpu",
    time_limit: float | None = None,
    threads: int | None = None,
    progress: bool = False,
) -> Audit:
    """Checks every record of a checkpoint, and counts `sample` random chunks again another way.

    By default those are up to 32, as many as begin within ten seconds. It never writes.
    """
    sample = _values.whole_or_none("sample", sample)
    with call("auditing", time_limit, threads, None, progress, device) as running:
        return Audit(**_native.audit(running, Path(checkpoint), sample))
