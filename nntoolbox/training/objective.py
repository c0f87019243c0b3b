"""The training set's performance as a function of a flat vector, which is all that an optimizer sees."""

import math

import numpy as np

from nntoolbox.core.arrays import Array
from nntoolbox.engine.batches import Samples, Series
from nntoolbox.engine.scoring import Fit
from nntoolbox.functions.linear import compressed
from nntoolbox.functions.transfer import purelin
from nntoolbox.model.network import Network
from nntoolbox.optimizers.curvature import Curvature


class Pupil:
    """A network on its bench, with the data that it learns from. Without targets there is no `fit`."""

    def __init__(self, net: Network, batch: Samples, fit: Fit | None) -> None:
        self.net, self.batch, self.fit, self.release = net, batch, fit, net._release
        self.bench, self._learning = batch.bench, batch.bench.plan.learning
        self.count, self.share = (fit.count, fit.share) if fit else (0, math.nan)
        self._held: Array | None = None

    def weights(self) -> Array:
        """The weights that are on the bench, where learning rules change them in place."""
        self.bench.stamp += 1
        self._held = self.bench.weights[self._learning].copy()
        return self._held

    def use(self, w: Array) -> None:
        if w is not self._held:
            self.bench.weights[self._learning] = self._held = w
            self.bench.stamp += 1

    def _scored(self, w: Array) -> Fit:
        assert self.fit
        self.use(w)
        return self.fit

    def value(self, w: Array) -> float:
        return self._scored(w).value() if self.fit else math.nan

    def slope(self, w: Array) -> tuple[float, Array]:
        return self._scored(w).slope()

    def curvature(self, w: Array) -> Curvature:
        return self._scored(w).curvature()


def condensed(fit: Fit) -> Fit:
    """For a linear network with squared errors, a few samples that stand for many.

    Its performance and derivatives depend on the data's mean and scatter alone. Points that lie either side of the
    mean along each row of the scatter's QR factor have the same, once each counts for its share of the samples.
    """
    plan, batch = fit.plan, fit.batch
    rows = sum(feed.shape[0] * feed.shape[1] for feed in batch.feeds) + len(fit.targets)
    if (
        batch.columns < max(500, 8 * rows)
        or fit.emphasis is not None
        or not fit.function.squared
        or not all(stage.is_plain and stage.transfer is purelin for stage in plan.layers)
        or (isinstance(batch, Series) and batch.has_memory)
    ):
        return fit
    data = np.concatenate([*(delayed for feed in batch.feeds for delayed in feed), fit.targets])
    mean = data.mean(axis=1, keepdims=True)
    data -= mean
    spread = compressed(data) * math.sqrt(rows / batch.columns)
    points = np.hstack([mean + spread, mean - spread])
    *parts, targets = np.split(points, np.cumsum([feed.shape[0] * feed.shape[1] for feed in batch.feeds]))
    feeds = [part.reshape(*feed.shape[:2], 2 * rows) for part, feed in zip(parts, batch.feeds, strict=True)]
    emphasis = np.full(targets.shape, batch.columns / (2 * rows))
    return Fit(Samples(batch.bench, feeds, 2 * rows), targets, emphasis, fit.count, fit.measure)
