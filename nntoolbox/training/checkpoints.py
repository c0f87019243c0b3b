"""`Checkpoints`: a network in training, saved now and then so that a crash loses little."""

from __future__ import annotations

import math
import os
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_number, is_skipped, type_text
from nntoolbox.core.declarations import TOOLBOX, declared_in
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError
from nntoolbox.core.messages import say
from nntoolbox.core.struct import Struct
from nntoolbox.model.network import Network
from nntoolbox.training.record import TrainingRecord
from nntoolbox.training.watching import Training


def checkpoint_options() -> dict[str, Any]:
    return {"CheckpointFile": None, "CheckpointDelay": 60}


def checkpoints_for(options: dict[str, Any]) -> Checkpoints | None:
    file, seconds = options["CheckpointFile"], as_number(options["CheckpointDelay"], "train: CheckpointDelay")
    if not seconds >= 0:
        raise ArgumentError(f"train: CheckpointDelay must be at least 0 seconds, got {seconds:g}.")
    if is_skipped(file):
        return None
    if not isinstance(file, str | os.PathLike):
        raise ArgumentTypeError(f"train: CheckpointFile must be a file's name, got {type_text(file)}.")
    path = Path(file).expanduser().absolute()
    return Checkpoints(path if path.suffix.lower() == ".mat" else path.with_name(f"{path.name}.mat"), seconds)


class Checkpoints:
    def __init__(self, path: Path, seconds: float) -> None:
        self._path, self._seconds = path, seconds
        self._count, self._due = 0, -math.inf
        self._save = declared_in(TOOLBOX)["save"].function  # by name, because MAT-files are built on this part

    def write_if_due(self, so_far: Callable[[], Training]) -> None:
        if perf_counter() >= self._due:
            training = so_far()
            self.write(training.network(), training.record(), "Write" if self._count else "First")

    def write(self, net: Network, record: TrainingRecord, occasion: str) -> None:
        now, self._count = datetime.now(), self._count + 1
        clock = np.array([[*now.timetuple()[:5], now.second + now.microsecond / 1e6]])
        fields = Struct(file=str(self._path), time=clock, number=float(self._count), net=net, tr=record)
        self._save(self._path, checkpoint=fields)
        say(f"{now:%d-%b-%Y %H:%M:%S} {occasion} Checkpoint #{self._count}: {self._path}")
        self._due = perf_counter() + self._seconds
