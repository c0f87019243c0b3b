"""One trial run of a script's exact form or of its port, in a process of its own that changes no file."""

import contextlib
import os
import pickle
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

from nntoolbox.porting.observing import Digest, Observer

_SECONDS_TO_REPORT = 10  # for the process to start, and to hand over what it saw

Ending: TypeAlias = Literal["finished", "failed", "asked for input", "ran out of time"]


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
    printed: list[tuple[int, str | Digest]] = field(default_factory=list)  # each with the line that printed it
    drawn: list[object] = field(default_factory=list)
    files: dict[str, Digest | None] = field(default_factory=dict)  # None for one that was deleted


def run_trial(trial: Trial) -> Outcome:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "trial").write_bytes(pickle.dumps(trial))
        # -P keeps the script's folder, with whatever Python files it has, off the import path.
        command = [sys.executable, "-P", "-m", "nntoolbox.porting.trial_process", folder]
        with contextlib.suppress(subprocess.TimeoutExpired):
            subprocess.run(
                command, env={**os.environ, "MPLBACKEND": "Agg"}, timeout=trial.seconds + _SECONDS_TO_REPORT,
                stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, check=False,
            )  # fmt: skip
        if report := Path(folder, "outcome").read_bytes() if Path(folder, "outcome").exists() else b"":
            outcome: Outcome = pickle.loads(report)
            return outcome
    return Outcome("ran out of time", seconds=trial.seconds)
