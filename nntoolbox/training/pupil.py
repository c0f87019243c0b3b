"""The training set's performance as a function of a flat vector, which is all that an optimizer sees."""

import math

from nntoolbox.core.arrays import Array
from nntoolbox.engine.batches import Samples
from nntoolbox.engine.scoring import Fit
from nntoolbox.model.network import Network
from nntoolbox.optimizers.gauss_newton import Curvature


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
        self.use(w)
        return self.fit.value() if self.fit else math.nan

    def slope(self, w: Array) -> tuple[float, Array]:
        return self._scored(w).slope()

    def curvature(self, w: Array) -> Curvature:
        return self._scored(w).curvature()
