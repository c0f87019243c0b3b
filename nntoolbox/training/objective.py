"""The training set's performance as a function of a flat vector, which is all that an optimizer sees."""

import math

from nntoolbox.core.arrays import Array
from nntoolbox.engine.batches import Samples
from nntoolbox.engine.loss import Loss
from nntoolbox.model.network import Network
from nntoolbox.optimizers.gauss_newton import Curvature


class TrainingObjective:
    """A network's buffers, with the data that it learns from. Without targets there is no `loss`."""

    def __init__(self, net: Network, batch: Samples, loss: Loss | None) -> None:
        self.net, self.batch, self.loss, self.release = net, batch, loss, net.toolbox_release
        self.buffers, self._learning = batch.buffers, batch.buffers.plan.learning
        self.count, self.share = (loss.count, loss.share) if loss else (0, math.nan)
        self._held: Array | None = None

    def weights(self) -> Array:
        """The weights that are in the buffers, where learning rules change them in place."""
        self.buffers.version += 1
        self._held = self.buffers.weights[self._learning].copy()
        return self._held

    def use(self, w: Array) -> None:
        if w is not self._held:
            self.buffers.weights[self._learning] = self._held = w
            self.buffers.version += 1

    def _loss_at(self, w: Array) -> Loss:
        assert self.loss
        self.use(w)
        return self.loss

    def value(self, w: Array) -> float:
        self.use(w)
        return self.loss.value() if self.loss else math.nan

    def value_and_gradient(self, w: Array) -> tuple[float, Array]:
        return self._loss_at(w).value_and_gradient()

    def curvature(self, w: Array) -> Curvature:
        return self._loss_at(w).curvature()
