"""The process of a trial: ``python -m nntoolbox.porting.trial_process FOLDER`` runs the trial that lies there."""

import _thread
import builtins
import contextlib
import functools
import io
import os
import pickle
import signal
import sys
import threading
import time
import traceback
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path, PureWindowsPath
from typing import Any, NoReturn

import numpy as np

import nntoolbox.matlab
from nntoolbox.core.declarations import declared_in
from nntoolbox.core.workspace import current
from nntoolbox.matlab.commands.variables import load_into, variables_in
from nntoolbox.matlab.graphics.handles import Handle
from nntoolbox.matlab.language.exceptions import message_of
from nntoolbox.matlab.values import UNDEFINED, is_network
from nntoolbox.porting.drawn import Drawings
from nntoolbox.porting.observing import Observer, digest
from nntoolbox.porting.sandbox import Sandbox
from nntoolbox.porting.trial import Outcome, Trial
from nntoolbox.porting.watching import OBSERVER
from nntoolbox.porting.written_files import PICTURES, file_digest
from nntoolbox.training.cutting import TrainingCut
from nntoolbox.translator.running import SCRIPT_BUILTINS, new_matlab

_FILE = "<trial>"
_MOST_PRINTED = 100_000
_clock = time.perf_counter


class _AsksForInput(BaseException):
    """No ``catch`` may swallow it."""


def _ask(*prompt: object) -> NoReturn:
    raise _AsksForInput


def _stop_time() -> None:
    """Make the script and its port see the same clock and the same chance, and wait for nothing."""
    now = time.time() // 86400 * 86400
    for name, stopped in {"time": now, "perf_counter": 1.0, "process_time": 1.0, "sleep": None}.items():
        real = getattr(time, name)
        for module in (time, *(module for key, module in sys.modules.items() if key.startswith("nntoolbox."))):
            if vars(module).get(name) is real:
                setattr(module, name, lambda *_, answer=stopped: answer)
    urandom = os.urandom
    os.urandom = lambda size, /: b"seed" if size == 4 else urandom(size)  # rng("shuffle") takes four bytes.


class _Printed(io.StringIO):
    """What is printed: text as it is, and values by their numbers, since MATLAB and NumPy lay them out otherwise."""

    def __init__(self, outcome: Outcome) -> None:
        super().__init__()
        self._outcome = outcome

    def add(self, item: Any) -> None:
        frame = sys._getframe()
        while frame.f_back and frame.f_code.co_filename != _FILE:
            frame = frame.f_back
        if len(self._outcome.printed) < _MOST_PRINTED:
            self._outcome.printed.append((frame.f_lineno, item))
        else:
            self._outcome.printed_more = True

    def write(self, text: str, /) -> int:
        self.add(text)
        return len(text)

    def value(self, value: Any, label: str | None = None) -> None:
        if value is not None and value is not UNDEFINED:
            self.add(f"{value}\n" if isinstance(value, str) and label is None else digest(value))

    def print(self, *items: Any, end: str = "\n", **options: Any) -> None:
        """A port shows a value as ``print(value)`` or ``print("name =", value)``."""
        if options.get("file") is not None or (all(isinstance(item, str) for item in items) and len(items) != 2):
            builtins.print(*items, end=end, **options)
        else:
            self.value(items[-1], "")


@contextlib.contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A job in the background starts with it ignored.
    timer = threading.Timer(seconds, _thread.interrupt_main)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


def _execute(trial: Trial, namespace: dict[str, Any], outcome: Outcome) -> None:
    started = _clock()
    try:
        with _time_limit(trial.seconds), np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
            exec(compile(trial.source, _FILE, "exec"), namespace)
    except SystemExit:
        pass
    except (Exception, KeyboardInterrupt, _AsksForInput) as error:
        frames = traceback.extract_tb(error.__traceback__)
        outcome.lines = [frame.lineno for frame in frames if frame.filename == _FILE and frame.lineno]
        if isinstance(error, Exception):
            outcome.ending, outcome.error = "failed", message_of(error)
        else:
            outcome.ending = "asked for input" if isinstance(error, _AsksForInput) else "ran out of time"
    outcome.seconds = _clock() - started


def _study_calls(observer: Observer) -> None:
    for module in (nntoolbox, nntoolbox.matlab):
        for name, declared in declared_in(module.__name__).items():
            if declared.study:
                setattr(module, name, observer.studied(name, declared.function))
    vars(nntoolbox.matlab).update(load_into=observer.studied("load", load_into, skipped=1))


def _noted_images() -> set[str]:
    """The names, without folder, of the files that `imwrite` writes from now on."""
    names: set[str] = set()
    imwrite = nntoolbox.matlab.imwrite

    @functools.wraps(imwrite)
    def noted(*arguments: Any) -> None:
        names.update(PureWindowsPath(text).name.lower() for text in arguments if isinstance(text, str))
        imwrite(*arguments)

    vars(nntoolbox.matlab).update(imwrite=noted)
    return names


def _is_numeric(value: Any) -> bool:
    if not isinstance(value, int | float | complex | np.generic | np.ndarray | list):
        return is_network(value)
    try:
        return np.asarray(value).dtype.kind in "biufc"
    except (ValueError, TypeError):
        return False


def _run(trial: Trial, sandbox: Sandbox) -> Outcome:
    outcome = Outcome()
    printed, drawings = _Printed(outcome), Drawings()
    stand_ins: dict[str, Callable[..., None]] = {
        "display": lambda value, name=None: printed.value(value, name),
        "disp": lambda value: printed.value(value),
        "whos": lambda *names, workspace=None: None,  # A port has other variables.
    }
    for name, stand_in in stand_ins.items():
        setattr(nntoolbox.matlab, name, functools.wraps(getattr(nntoolbox.matlab, name))(stand_in))
    if trial.is_exact:
        _study_calls(outcome.observer)
    builtins.input, images = _ask, _noted_images()
    names: dict[str, Callable[..., Any]] = (
        SCRIPT_BUILTINS if trial.is_exact else {**vars(builtins), "print": printed.print}
    )
    namespace = {"__name__": "__main__", "__builtins__": {**names, OBSERVER: outcome.observer}}
    os.chdir(trial.folder)
    with contextlib.ExitStack() as stack:
        if trial.is_exact:
            stack.enter_context(new_matlab(trial.release))
        current()[TrainingCut].most_epochs = trial.most_epochs
        stack.enter_context(contextlib.redirect_stdout(printed))
        stack.enter_context(contextlib.redirect_stderr(io.StringIO()))
        _execute(trial, namespace, outcome)
        variables = {name.rstrip("_"): value for name, value in variables_in(namespace).items()}
        outcome.variables = {name: digest(value) for name, value in variables.items()}
        outcome.numeric = {name for name, value in variables.items() if _is_numeric(value)}
        outcome.handles = {name: float(value) for name, value in variables.items() if isinstance(value, Handle)}
        outcome.drawn = drawings.finished()
    for value in variables.values():
        if isinstance(value, io.TextIOWrapper):
            value.close()  # as Python does at its exit, with a file that the script left open
    outcome.files = {name: file_digest(path, name) for name, path in sandbox.changes().items()}
    pictures = {name for name in outcome.files if name.lower().endswith(PICTURES)}
    outcome.figure_files = {name for name in pictures if Path(name).name.lower() not in images}
    return outcome


def main(folder: Path) -> None:
    trial = pickle.loads((folder / "trial").read_bytes())
    (folder / "scratch").mkdir()
    with (folder / "outcome").open("wb") as report:
        sandbox = Sandbox(folder / "scratch")
        sandbox.enter()
        _stop_time()
        report.write(pickle.dumps(_run(trial, sandbox)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
