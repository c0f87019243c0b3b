"""Timing two calls against each other."""

import contextlib
import gc
import io
import time
from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias


class Result(NamedTuple):
    ours: float
    theirs: float
    agree: bool


# Its argument scales the row's samples, steps or epochs.
Measure: TypeAlias = Callable[[float], Result]
Clock: TypeAlias = Callable[[], float]


class Row(NamedTuple):
    work: str
    peer: str
    target: float | None  # the least that the peer's time over ours may be
    measure: Measure
    scales: tuple[float, ...]
    has_threads: bool  # otherwise every library computes on one


SCALES = (1 / 3, 1, 3)
ROWS: list[Row] = []
_SECONDS_PER_RACE, _LEAST_ROUNDS = 1.5, 3


def row(
    work: str, peer: str, target: float | None, scales: tuple[float, ...] = SCALES, has_threads: bool = False
) -> Callable[[Measure], Measure]:
    def register(measure: Measure) -> Measure:
        ROWS.append(Row(work, peer, target, measure, scales, has_threads))
        return measure

    return register


def timed(call: Callable[[], Any], clock: Clock) -> tuple[float, Any]:
    start = clock()
    result = call()
    return clock() - start, result


def race(
    ours: Callable[[], Any],
    theirs: Callable[[], Any],
    agree: Callable[[Any, Any], Any],
    clock: Clock = time.process_time,
) -> Result:
    """The least time of each, taken in turns so that both meet the same conditions."""
    our_times, their_times = [], []
    gc.collect()
    with contextlib.redirect_stdout(io.StringIO()):
        while len(our_times) < _LEAST_ROUNDS or sum(our_times + their_times) < _SECONDS_PER_RACE:
            seconds, our_result = timed(ours, clock)
            our_times.append(seconds)
            # A peer's first run may load its code, so a slow one gets two, and only a very slow one is run once.
            if sum(their_times) < (_SECONDS_PER_RACE if len(their_times) > 1 else 4 * _SECONDS_PER_RACE):
                seconds, their_result = timed(theirs, clock)
                their_times.append(seconds)
    return Result(min(our_times), min(their_times), bool(agree(our_result, their_result)))
