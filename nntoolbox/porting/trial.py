"""One trial run of a script's exact form or of its port, in a process of its own that changes no file."""

import contextlib
import os
import pickle
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

from nntoolbox.porting.observing import Digest, Observer

_SECONDS_TO_REPORT = 10  # for the process to start, and to hand over what it saw
_SECONDS_TO_START = 1  # which it may take beyond a deadline

Ending: TypeAlias = Literal["finished", "failed", "asked for input", "ran out of time", "was lost"]


class Trial(NamedTuple):
    source: str
    folder: Path
    is_exact: bool
    seconds: float
    release: str | None = None
    most_epochs: float = float("inf")


@dataclass
class Outcome:
    ending: Ending = "finished"
    error: str = ""
    lines: list[int] = field(default_factory=list)  # of the source, at which it stopped, from the outermost call in
    seconds: float = 0
    observer: Observer = field(default_factory=Observer)
    variables: dict[str, Digest] = field(default_factory=dict)
    numeric: set[str] = field(
        default_factory=set
    )  # the variables that are numbers, arrays or lists of them, or networks
    handles: dict[str, float] = field(default_factory=dict)  # the variables that are handles, as numbers
    printed: list[tuple[int, str | Digest]] = field(default_factory=list)  # each with the line that printed it
    printed_more: bool = False  # than was kept
    drawn: list[object] = field(default_factory=list)
    files: dict[str, Digest | None] = field(default_factory=dict)  # None for one that was deleted
    figure_files: set[str] = field(default_factory=set)  # those files that are compared as the figures that they show


def run_trial(trial: Trial, deadline: float) -> Outcome:
    """`deadline` is on the clock of `time.monotonic`. A process that crashes or has to be killed "was lost"."""
    timeout = min(trial.seconds + _SECONDS_TO_REPORT, deadline + _SECONDS_TO_START - time.monotonic())
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "trial").write_bytes(pickle.dumps(trial))
        run_process(Path(folder), timeout)
        with contextlib.suppress(FileNotFoundError, EOFError, pickle.UnpicklingError):
            outcome: Outcome = pickle.loads(Path(folder, "outcome").read_bytes())
            return outcome
    return Outcome("was lost", seconds=trial.seconds)


def run_process(folder: Path, timeout: float) -> None:
    # -P keeps the script's folder, with whatever Python files it has, off the import path.
    command = [sys.executable, "-P", "-m", "nntoolbox.porting.trial_process", str(folder)]
    with contextlib.suppress(subprocess.TimeoutExpired):
        subprocess.run(
            command, env={**os.environ, "MPLBACKEND": "Agg"}, timeout=timeout,
            stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, check=False,
        )  # fmt: skip
