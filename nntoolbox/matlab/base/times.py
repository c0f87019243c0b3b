"""Stopwatches."""

import time
from typing import Any

from nntoolbox.core.arrays import as_number
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.workspace import current
from nntoolbox.matlab.values import first_outputs
from nntoolbox.plain.console import cputime_form, tic_form, toc_form


class Stopwatch:
    started: float | None = None


@base_function("start", returns=0, plain=tic_form, family="stopwatch")
def tic(*, nargout: int = 0) -> Any:
    """Start the stopwatch, or with an output a separate one for ``toc(start)``."""
    if nargout:
        return first_outputs("tic", nargout, time.perf_counter())
    current()[Stopwatch].started = time.perf_counter()
    return None


@base_function("seconds", returns=0, plain=toc_form, family="stopwatch")
def toc(start: Any = None, *, nargout: int = 0) -> Any:
    """Print the seconds since `tic`, or with ``nargout=1`` return them."""
    started = current()[Stopwatch].started if start is None else as_number(start, "toc: the start")
    if started is None:
        raise ArgumentError("toc: the stopwatch is not running. Call tic first.")
    seconds = time.perf_counter() - started
    if nargout:
        return first_outputs("toc", nargout, seconds)
    print(f"Elapsed time is {seconds:.6f} seconds.")
    return None


@base_function("seconds", plain=cputime_form)
def cputime() -> float:
    """The processor time used so far, in seconds."""
    return time.process_time()
