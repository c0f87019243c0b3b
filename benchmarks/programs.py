"""Whole programs: the default threads, starting up, and coursework."""

import contextlib
import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from harness import Result, Row, row, timed
from problems import regression
from threadpoolctl import threadpool_limits

from nntoolbox import getwb, newrb, sim, train
from nntoolbox.translator import run

_CHECKOUT = Path(__file__).parents[1]
_TIME_LIMIT = 90
OLDER = "the older checkout"


@contextlib.contextmanager
def _busy(processes: int) -> Iterator[None]:
    others = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(processes)]
    try:
        yield
    finally:
        for other in others:
            other.kill()
            other.wait()


def _training(sizes: list[int], samples: int, trainFcn: str, epochs: int, scale: float) -> Callable[[], Any]:
    net, P, T = regression(sizes, round(samples * scale), trainFcn, epochs)
    return lambda: getwb(train(net, P, T))


def _simulation(scale: float) -> Callable[[], Any]:
    net, P, _ = regression([13, 20, 1], round(1_000_000 * scale))
    return lambda: sim(net, P)


def _design(scale: float) -> Callable[[], Any]:
    _, P, T = regression([3, 1, 1], round(1000 * scale))
    return lambda: getwb(newrb(P, T, 0, 0.4, 30, np.inf))


def _script(scale: float) -> Callable[[], Any]:
    source = f"""A = rand(200) + 200 * eye(200); B = rand(1000); x = ones(200, 1);
    for k = 1:{round(6 * scale)}, x = A \\ (A * A * x); x = x / norm(x); end
    for k = 1:{round(3 * scale)}, B = B * B / 500; end"""

    def variables() -> Any:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "matrices.m").write_text(source)
            found = run(Path(folder, "matrices.m"))
        return np.r_[found["x"].ravel(), found["B"].ravel()]

    return variables


def _threads(make: Callable[[float], Callable[[], Any]], others: int, scale: float) -> Result:
    """The median time on the clock, since waiting is what is measured. The digits must be the same."""
    call, rounds = make(scale), []
    call()
    with _busy(others):
        end = time.perf_counter() + 1
        while len(rounds) < 5 or time.perf_counter() < end:
            by_default, ours = timed(call, time.perf_counter)
            with threadpool_limits(1):
                on_one, theirs = timed(call, time.perf_counter)
            rounds.append((by_default, on_one))
    return Result(*map(statistics.median, zip(*rounds, strict=True)), np.array_equal(ours, theirs))


_THREADED = {
    "`trainlm`, 13-20-1, 500": partial(_training, [13, 20, 1], 500, "trainlm", 20),
    "`trainlm`, 20-30-30-3, 5,000": partial(_training, [20, 30, 30, 3], 5000, "trainlm", 1),
    "`traingdm`, 3-10-2, 245,000": partial(_training, [3, 10, 2], 245_000, "traingdm", 5),
    "`traingdm`, 64-100-10, 10,000": partial(_training, [64, 100, 10], 10_000, "traingdm", 8),
    "`sim`, 13-20-1, 1,000,000": _simulation,
    "`newrb`, 1,000 samples": _design,
    "a script's products and solves": _script,
}
# When it is busy, there are two processes to each core, ours included.
for machine, others in {"idle": 0, "busy": 2 * (os.cpu_count() or 1) - 1}.items():
    for work, make in _THREADED.items():
        register = row(f"default threads, {machine}: {work}", "one thread", 1 / 1.1, has_threads=True)
        register(partial(_threads, make, others))


def _import_seconds(module: str) -> float:
    code = f"import time; start = time.process_time(); import {module}; print(time.process_time() - start)"
    return float(subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout)


@row("`import nntoolbox`", "`import numpy`", 1 / 1.5, scales=(1,))
def _import(scale: float) -> Result:
    times = [(_import_seconds("nntoolbox"), _import_seconds("numpy")) for _ in range(10)]
    return Result(*map(min, zip(*times, strict=True)), agree=True)


def _children_seconds() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def _run_in_a_copy(script: Path, checkout: Path) -> tuple[float, bool]:
    """The processor time, which stops at the limit, and whether the script met no error."""
    with tempfile.TemporaryDirectory() as top:
        folder = shutil.copytree(script.parent, Path(top, "copy"))
        command = partial(
            subprocess.run,
            [sys.executable, "-m", "nntoolbox", "run", script.name],
            cwd=folder,
            env=os.environ | {"PYTHONPATH": str(checkout.resolve()), "MPLBACKEND": "Agg"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (_TIME_LIMIT, _TIME_LIMIT)),
        )
        seconds, done = timed(command, _children_seconds)
    return seconds, done.returncode == 0 or seconds > _TIME_LIMIT - 1


def _coursework(script: Path, older: Path, scale: float) -> Result:
    (ours, we_end), (theirs, they_end) = (_run_in_a_copy(script, checkout) for checkout in (_CHECKOUT, older))
    return Result(ours, theirs, we_end and they_end)


def add_coursework(scripts: Path, older: Path) -> None:
    for script in map(Path, filter(None, scripts.read_text(encoding="utf-8").splitlines())):
        row(f"coursework: `{script.name}`", OLDER, None, scales=(1,))(partial(_coursework, script, older))


def geometric_mean(results: list[Result]) -> Result:
    ours, theirs, agree = zip(*results, strict=True)
    return Result(statistics.geometric_mean(ours), statistics.geometric_mean(theirs), all(agree))


COURSEWORK = Row("coursework, the geometric mean", OLDER, 2, NotImplemented, (1,), False)
