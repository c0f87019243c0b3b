"""The one training loop: it records each epoch, validates, and decides when to stop and which weights to keep."""

import math
import sys
from collections.abc import Callable
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.core.arrays import Array
from nntoolbox.core.workspace import current
from nntoolbox.optimizers.objective import Epoch
from nntoolbox.training.algorithm import Algorithm
from nntoolbox.training.cutting import TrainingCut
from nntoolbox.training.interrupts import is_at_a_prompt
from nntoolbox.training.progress import Progress
from nntoolbox.training.subsets import Subsets

FLAT = "Minimum gradient reached."
INTERRUPTED = "User stop."
DIVERGED = "Performance is no longer finite; try a smaller learning rate."
_LOOK_AFTER_SECONDS, _SECONDS_BETWEEN_LOOKS = 1.0, 0.05


class TrainingEnd(NamedTuple):
    stop: str
    kept_epoch: int
    history: dict[str, Array]  # each state's value at every epoch


class TrainingLoop:
    """One call of `train`."""

    after_epoch: Callable[[], None] | None = None  # called after each but the last

    def __init__(self, trainer: Algorithm, subsets: Subsets, parameters: dict[str, Any]) -> None:
        _, objective, self._validation, self._test = subsets
        self._trainer, self._objective, self._parameters = trainer, objective, parameters
        self._progress = Progress(objective.net, parameters)
        self.is_shown = bool(parameters["showWindow"])
        self._states = ("epoch", "time", "perf", "vperf", "tperf", *trainer.states, "val_fail")
        self._rows: list[tuple[float, ...]] = []
        self._gradient_at = trainer.states.index("gradient") if "gradient" in trainer.states else None
        self._most_failures = parameters.get("max_fail", math.inf) + objective.release.spare_failures
        # With a max_fail of 0, validation data are only reported on.
        self._validates = bool(self._validation and self._most_failures)
        # The best by validation if there is any, and otherwise by training; and the last that was finite.
        self._best = self._last = 0, objective.weights()
        self._lowest, self._failures = math.inf, 0

    def run(self, look: Callable[[], bool] | None = None) -> TrainingEnd:
        """Train, and leave the weights to keep in the buffers. A long run calls `look` often, and stops if told to."""
        try:
            stop = self._run_epochs(look)
        except KeyboardInterrupt:
            if not (self._rows and is_at_a_prompt()):
                raise
            stop = INTERRUPTED
        finally:
            self._progress.close_bar()
        self._progress.print_stop(stop)
        by_merit = self._validates or (stop == INTERRUPTED and self._objective.loss)
        epoch, w = self._best if by_merit else self._last
        if stop == INTERRUPTED:
            print(f"train: interrupted; keeping the best network so far, from epoch {epoch}.", file=sys.stderr)
        self._objective.use(w.copy())
        return TrainingEnd(stop, epoch, self._history())

    def so_far(self) -> TrainingEnd:
        return TrainingEnd("", self._best[0], self._history())

    def _history(self) -> dict[str, Array]:
        return dict(zip(self._states, np.array(self._rows).T.copy(), strict=True))

    def _run_epochs(self, look: Callable[[], bool] | None) -> str:
        progress, started, next_look = self._progress, perf_counter(), _LOOK_AFTER_SECONDS
        self._epochs = min(self._parameters["epochs"], current()[TrainingCut].most_epochs)
        own = self._trainer.own_arguments(self._parameters)
        for number, epoch in enumerate(self._trainer.epochs(self._objective, self._last[1], **own)):
            seconds = perf_counter() - started
            finite = math.isfinite(epoch.perf if self._objective.loss else epoch.w.sum())
            self._note(number, seconds, epoch, finite)
            stop = self._reason_to_stop(number, seconds, epoch) if finite else DIVERGED
            if look and seconds > next_look and not stop:
                stop, next_look = INTERRUPTED if look() else "", seconds + _SECONDS_BETWEEN_LOOKS
            if progress.every and (stop or number % progress.every == 0):
                progress.print_line(dict(zip(self._states, self._rows[-1], strict=True)))
            if seconds > progress.bar_after:
                progress.update_bar(number, epoch.perf)
            if stop:
                return stop
            if self.after_epoch:
                self.after_epoch()
        raise AssertionError("A trainer yields epochs for as long as it is asked.")

    def _note(self, number: int, seconds: float, epoch: Epoch, finite: bool) -> None:
        self._objective.use(epoch.w)
        validation = self._validation.value() if self._validation else math.nan
        test = self._test.value() if self._test else math.nan
        merit = validation if self._validates else epoch.perf
        improved = merit < self._lowest
        if self._validates and merit != self._lowest:
            self._failures = 0 if improved else self._failures + 1
        self._rows.append((number, seconds, epoch.perf, validation, test, *epoch.states, self._failures))
        if improved:
            self._lowest, self._best = merit, (number, epoch.w)
        if finite:
            self._last = number, epoch.w

    def _reason_to_stop(self, number: int, seconds: float, epoch: Epoch) -> str:
        limits = self._parameters
        if epoch.perf <= limits.get("goal", -math.inf):
            return "Performance goal met."
        if number + 1 > self._epochs:
            return "Maximum epoch reached."
        if seconds >= limits["time"]:
            return "Maximum time elapsed."
        if self._gradient_at is not None and epoch.states[self._gradient_at] <= limits["min_grad"]:
            return FLAT
        if not epoch.stop and self._validates and self._failures >= self._most_failures:
            return "Validation stop."
        return epoch.stop
