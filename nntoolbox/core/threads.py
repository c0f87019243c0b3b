"""Threads. BLAS is held to one, and large work is cut into parts that threads of our own share.

BLAS's own threads spin while they wait for each other, which makes a small product many times slower on a busy
machine, and they add up in an order that depends on their number. Here the parts depend on the sizes alone, and
whichever thread is free takes the next.
"""

import contextlib
import contextvars
import functools
import math
import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar, cast

import numpy as np

if TYPE_CHECKING:
    from concurrent.futures import ThreadPoolExecutor

Function = TypeVar("Function", bound=Callable[..., Any])
Part = TypeVar("Part")
Result = TypeVar("Result")

# Counts of multiplications: for so few, BLAS wakes no thread; so many take about a millisecond.
SMALL_PRODUCT, LARGE_PRODUCT = 8_000, 40_000_000
_LEAST_ROWS = 384  # of a part of a product, each of which reads the whole other matrix


def _counts_by_thread(library: Any) -> bool:
    return library.internal_api == "mkl" or getattr(library, "threading_layer", "") == "openmp"


def _set_count(library: Any, count: int) -> None:
    library.set_num_threads(count)
    if library.internal_api == "openblas":
        library.clear_controlling_thread()  # or threadpoolctl would let no other thread set it back


class _Blas:
    """The process's BLAS libraries, which stay at one thread for as long as any of its threads holds them."""

    def __init__(self) -> None:
        self.holders: set[int] = set()
        self.found: dict[Any, int] = {}  # each held library's own number of threads
        self._libraries: dict[str, Any] | None = None
        self.lock = threading.RLock()

    def hold(self, thread: int) -> None:
        with self.lock:
            if self._libraries is None:
                sys.meta_path.insert(0, self)
                self._look_for_libraries()
            self.holders.add(thread)
            self.limit()

    def release(self, thread: int) -> None:
        with self.lock:
            self.holders.discard(thread)
            for library, count in self.found.items():
                if not self.holders or _counts_by_thread(library):
                    _set_count(library, count)
            if not self.holders:
                self.found.clear()

    def limit(self) -> None:
        for library in (self._libraries or {}).values():
            if (count := library.get_num_threads() or 1) > 1:
                self.found.setdefault(library, count)
                _set_count(library, 1)

    def _look_for_libraries(self) -> None:
        from threadpoolctl import ThreadpoolController

        loaded = ThreadpoolController().select(user_api="blas").lib_controllers
        self._libraries = {library.filepath: library for library in loaded} | (self._libraries or {})

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        """It finds no module, but hears of each import: SciPy brings a second BLAS, often in the middle of a run."""
        if name == "scipy.linalg.lapack":
            with self.lock:
                self._look_for_libraries()
                if self.holders:
                    self.limit()

    def after_fork(self) -> None:
        self.lock = threading.RLock()
        self.holders &= {threading.get_ident()}
        _helpers.cache_clear()


_blas = _Blas()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_blas.after_fork)


def one_blas_thread(function: Function) -> Function:
    """Hold BLAS to one thread during each call, and leave it as it was found, however the call ends."""

    @functools.wraps(function)
    def held(*arguments: Any, **named: Any) -> Any:
        if (thread := threading.get_ident()) in _blas.holders:
            return function(*arguments, **named)
        try:
            _blas.hold(thread)
            return function(*arguments, **named)
        finally:
            _blas.release(thread)

    return cast(Function, held)


@functools.cache
def _helpers() -> "ThreadPoolExecutor":
    from concurrent.futures import ThreadPoolExecutor

    return ThreadPoolExecutor(os.cpu_count(), "nntoolbox")


def even_parts(count: int, most: int) -> list[slice]:
    """Slices of nearly one length, at most `most`, that cover `count` items."""
    if count <= most:
        return [slice(0, count)] if count else []
    length = math.ceil(count / math.ceil(count / most))
    return [slice(start, min(start + length, count)) for start in range(0, count, length)]


class _Job:
    """Parts that threads take in turn, and the sum of their results so far."""

    def __init__(self, work: Callable[[Any, int], Any], parts: Sequence[Any]) -> None:
        self.work, self.waiting = work, deque(enumerate(parts))
        self.total: Any = None
        self._early: dict[int, Any] = {}  # results that wait for an earlier one
        self._added, self._lock = 0, threading.Lock()

    @one_blas_thread
    def take_parts(self, lane: int) -> None:
        try:
            for place, part in iter(self._next, None):
                self._early[place] = self.work(part, lane)
                self._add_ready()
        finally:
            self.waiting.clear()  # After an error, the other threads stop too.

    def _next(self) -> tuple[int, Any] | None:
        try:
            return self.waiting.popleft()
        except IndexError:
            return None

    def _add_ready(self) -> None:
        with self._lock:
            while self._added in self._early:
                result = self._early.pop(self._added)
                if self.total is None:
                    self.total = result
                else:
                    self.total += result
                self._added += 1


@one_blas_thread
def shared(work: Callable[[Part, int], Result], parts: Sequence[Part]) -> Result:
    """Call ``work(part, lane)`` for each part, in as many threads as BLAS would have used.

    The results, unless they are None, are added to the first in the order of the parts. Calls that overlap have
    different lanes, so a lane can own buffers. The caller's is 0.
    """
    job, helping = _Job(work, parts), []
    try:
        # No thread can start once the main one has ended, and then the caller does it all.
        with contextlib.suppress(RuntimeError):
            for lane in range(1, min(len(parts), min(_blas.found.values(), default=1))):
                helping.append(_helpers().submit(contextvars.copy_context().run, job.take_parts, lane))
        job.take_parts(0)
    finally:
        job.waiting.clear()
        # A helper that a busy machine has not started yet is not waited for.
        errors = [helper.exception() for helper in helping if not helper.cancel()]
    if error := next(filter(None, errors), None):
        raise error
    return cast(Result, job.total)


@one_blas_thread
def product(a: Any, b: Any) -> Any:
    """The product of two matrices. Threads share a large one, by its rows or its columns."""
    if a.size * b.shape[1] < LARGE_PRODUCT:
        return a.dot(b)
    result = np.empty((len(a), b.shape[1]), np.result_type(a, b))
    left, right, out = (a, b, result) if len(a) >= b.shape[1] else (b.T, a.T, result.T)

    def fill(rows: slice, lane: int) -> None:
        np.matmul(left[rows], right, out[rows])

    shared(fill, even_parts(len(left), max(_LEAST_ROWS, LARGE_PRODUCT // 2 // right.size)))
    return result
