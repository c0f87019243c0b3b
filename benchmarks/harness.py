"""Timing two calls against each other."""

import contextlib
import gc
import io
import time
from collections.abc import Callable
from typing import Any, NamedTuple


class Result(NamedTuple):
    ours: float
    theirs: float
    agree: bool


class Row(NamedTuple):
    work: str
    peer: str
    target: float  # the least that the peer's time over ours may be
    measure: Callable[[], Result]


ROWS: list[Row] = []
_SECONDS_PER_ROW, _LEAST_ROUNDS = 4, 3


def row(work: str, peer: str, target: float) -> Callable[[Callable[[], Result]], Callable[[], Result]]:
    def register(measure: Callable[[], Result]) -> Callable[[], Result]:
        ROWS.append(Row(work, peer, target, measure))
        return measure

    return register


def _timed(call: Callable[[], Any]) -> tuple[float, Any]:
    gc.collect()
    start = time.perf_counter()
    result = call()
    return time.perf_counter() - start, result


def race(ours: Callable[[], Any], theirs: Callable[[], Any], agree: Callable[[Any, Any], Any]) -> Result:
    """The best time of each, taken in turns so that both meet the same conditions."""
    times, start = [], time.perf_counter()
    with contextlib.redirect_stdout(io.StringIO()):
        while len(times) < _LEAST_ROUNDS or time.perf_counter() - start < _SECONDS_PER_ROW:
            (our_time, our_result), (their_time, their_result) = _timed(ours), _timed(theirs)
            times.append((our_time, their_time))
    return Result(*map(min, zip(*times, strict=True)), bool(agree(our_result, their_result)))
