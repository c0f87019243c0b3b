"""Threads. BLAS is held to one, and large work is cut into parts that threads of our own share.

BLAS's own threads spin while they wait for each other, which makes a small product many times slower on a busy
machine, and they add up in an order that depends on their number. Here the parts depend on the sizes alone, and
whichever thread is free takes the next.
"""

import contextvars
import functools
import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar, cast

if TYPE_CHECKING:
    from concurrent.futures import ThreadPoolExecutor

Function = TypeVar("Function", bound=Callable[..., Any])
Part = TypeVar("Part")
Result = TypeVar("Result")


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
            if not self.holders:
                for library, count in self.found.items():
                    library.set_num_threads(count)
                self.found.clear()

    def limit(self) -> None:
        for library in (self._libraries or {}).values():
            if (count := library.get_num_threads() or 1) > 1:
                self.found.setdefault(library, count)
                library.set_num_threads(1)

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


@one_blas_thread
def shared(work: Callable[[Part, int], Result], parts: Sequence[Part]) -> list[Result]:
    """``work(part, lane)`` for each part, in as many threads as BLAS would have used.

    Calls that overlap have different lanes, so a lane can own buffers. The caller's is 0.
    """
    lanes = min(len(parts), min(_blas.found.values(), default=1))
    if lanes < 2:
        return [work(part, 0) for part in parts]
    waiting, results = deque(enumerate(parts)), {}

    @one_blas_thread
    def take_parts(lane: int) -> None:
        while True:
            try:
                place, part = waiting.popleft()
            except IndexError:
                return
            results[place] = work(part, lane)

    helping = []
    try:
        for lane in range(1, lanes):
            helping.append(_helpers().submit(contextvars.copy_context().run, take_parts, lane))
        take_parts(0)
    finally:
        waiting.clear()
        # A helper that a busy machine has not started yet is not waited for.
        errors = [helper.exception() for helper in helping if not helper.cancel()]
    if error := next(filter(None, errors), None):
        raise error
    return [results[place] for place in range(len(parts))]
