"""Which targets are for training, validation and testing, and a `Fit` for each set."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from nntoolbox.core.arrays import Array, Mask
from nntoolbox.core.errors import ArgumentError
from nntoolbox.engine.batches import Samples
from nntoolbox.engine.data import Course
from nntoolbox.engine.scoring import Fit
from nntoolbox.engine.sweep import Bench
from nntoolbox.functions.performance import Measure
from nntoolbox.model.network import Network
from nntoolbox.processing.division import Division, Split
from nntoolbox.training.lesson import Lesson, emphasis_of, known_targets, without_unknowns


class Shares(NamedTuple):
    """Each set's indices, and its mask over (element, column). `masks` is None if everything is for training."""

    indices: Split
    masks: tuple[Mask, ...] | None


def undivided(count: int) -> Shares:
    return Shares((np.arange(count), np.arange(0), np.arange(0)), None)


def divide(net: Network, course: Course, rows: int, validates: bool) -> Shares:
    """Divide as ``net.divideFcn`` and ``net.divideMode`` say. Unless it `validates`, that set is trained on too."""
    steps, samples = course.steps, course.samples
    shape = {
        "sample": (1, samples, 1),
        "none": (1, samples, 1),
        "time": (steps, 1, 1),
        "sampletime": (steps, samples, 1),
    }
    layout = shape.get(net.divideMode, (steps, samples, rows))
    count = layout[0] * layout[1] * layout[2]
    if net.divideFcn in ("", "dividetrain") or net.divideMode == "none":
        return undivided(count)
    training, validation, test = Division.find(net.divideFcn, "net.divideFcn").split(count, net.divideParam)
    if not validates:
        training, validation = np.union1d(training, validation), validation[:0]
    if not training.size:
        raise ArgumentError(f"train: {net.divideFcn} leaves nothing to train on. Check net.divideParam.")
    masks = []
    for chosen in (training, validation, test):
        mask = np.zeros(count, dtype=bool)
        mask[chosen] = True
        masks.append(np.broadcast_to(mask.reshape(layout), (steps, samples, layout[2])).reshape(-1, layout[2]).T)
    return Shares((training, validation, test), tuple(masks))


class Prepared:
    """A lesson on a bench, from which each set takes its part."""

    def __init__(
        self, bench: Bench, lesson: Lesson, measure: Measure, in_order: bool = False, kept: tuple[int, ...] = ()
    ) -> None:
        self.series, self.spoiled = without_unknowns(bench, lesson.course, kept)
        self._lesson, self._measure = lesson, measure
        # Steps that must stay together are masked, and not picked out.
        self._whole = in_order or self.series.has_memory
        if lesson.targets is not None:
            self._targets, self._known = known_targets(bench.plan, lesson.targets, self.spoiled)

    def inputs(self) -> Samples:
        """For training without targets."""
        if self.spoiled is None:
            return self.series if self._whole else self.series.independent()
        if self._whole or self.spoiled.all():
            raise ArgumentError("P holds NaN, which cannot be learned from without targets. Remove those samples.")
        return self.series.take(np.flatnonzero(~self.spoiled))

    def fit(self, mask: Mask | None = None, even_if_empty: bool = False) -> Fit | None:
        """For the targets under the mask, or None if none of them is known."""
        targets: Array = self._targets
        batch: Samples = self.series if self._whole else self.series.independent()
        weights, scored = self._lesson.error_weights, self._known
        if mask is not None:
            scored = np.broadcast_to(mask, targets.shape) if scored is None else scored & mask
        count = targets.size if scored is None else int(np.count_nonzero(scored))
        if not count and not even_if_empty:
            return None
        if scored is not None and not self._whole:
            columns = np.flatnonzero(scored.any(axis=0))
            batch, targets = batch.take(columns), targets.take(columns, axis=1)
            weights = None if weights is None else weights.take(columns, axis=1)
            scored = None if count == targets.size else scored.take(columns, axis=1)
        emphasis = emphasis_of(targets.shape, scored, weights, self._measure.row_emphasis())
        return Fit(batch, targets, emphasis, count, self._measure)


def masks_as_signals(shares: Shares, course: Course, rows: int) -> list[Array]:
    """For the record: each set's mask over the targets, as 1 and NaN."""
    shape = rows, course.steps * course.samples
    if shares.masks is None:
        return [np.ones(shape), np.full(shape, np.nan), np.full(shape, np.nan)]
    return [np.where(np.broadcast_to(mask, shape), 1.0, np.nan) for mask in shares.masks]
