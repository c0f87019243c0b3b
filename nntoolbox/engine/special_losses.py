"""Losses that are more than a sum over the targets."""

from __future__ import annotations

from functools import cached_property

import numpy as np

from nntoolbox.core.arrays import Array, Mask
from nntoolbox.core.errors import ArgumentError
from nntoolbox.engine.loss import Loss
from nntoolbox.functions.own_performance import WholePerformance
from nntoolbox.functions.performance import Measure, Sparsity

_EPSILON = np.finfo(float).eps


class SparseLoss(Loss):
    """`msesparse`: weight decay, and a cost on the mean output of each hidden neuron."""

    @cached_property
    def _sparsity(self) -> Sparsity:
        assert self.measure.sparsity
        return self.measure.sparsity

    @cached_property
    def _hidden(self) -> tuple[int, ...]:
        hidden = [spec for spec in self.plan.layers if spec.layer not in self.plan.outputs and self._sparsity.strength]
        if hidden and self.plan.layer_delay:
            raise ArgumentError("msesparse: sparsityRegularization is for networks without delays between layers.")
        for spec in hidden:
            if spec.transfer.output_range != (0, 1):
                raise ArgumentError(
                    f"msesparse: sparsity needs hidden outputs from 0 to 1, as logsig's are, not {spec.transfer.name}."
                )
        return tuple(spec.layer for spec in hidden)

    @cached_property
    def _decaying(self) -> Mask:
        learns, is_bias = np.zeros((2, self.plan.size), dtype=bool)
        learns[self.plan.learning] = True
        for spec in self.plan.layers:
            is_bias[spec.place(spec.terms[0]) if spec.terms and spec.terms[0].key[0] == "b" else []] = True
        decaying: Mask = learns & ~is_bias
        return decaying

    def _divergence(self) -> float:
        """The cost of the hidden neurons' means. It notes its slope by each of their outputs."""
        if not self._hidden:
            return 0.0
        sums = (
            np.concatenate([forward.layers[layer].a.sum(axis=1) for layer in self._hidden])
            for forward, _ in self.batch.forward_passes()
        )
        means = np.clip(sum(sums) / self.batch.columns, _EPSILON, 1 - _EPSILON)
        strength, wanted = self._sparsity.strength, np.clip(self._sparsity.proportion, _EPSILON, 1 - _EPSILON)
        self._slopes = strength * ((1 - wanted) / (1 - means) - wanted / means)[:, None] / self.batch.columns
        return strength * float(
            np.sum(wanted * np.log(wanted / means) + (1 - wanted) * np.log((1 - wanted) / (1 - means)))
        )

    def _penalties(self) -> tuple[float, Array]:
        """Their value, and the gradient of the decay."""
        weights = self.buffers.weights * self._decaying
        value = self._divergence() + self._sparsity.decay * weights.dot(weights) / 2
        return value, self._sparsity.decay * weights[self.plan.learning]

    def _downhill(self, columns: slice, lane: int = 0) -> tuple[float, Array]:
        if not self._hidden:
            return super()._downhill(columns, lane)
        forward = self.batch.computed(columns, lane)
        backward = forward.backward(self._hidden + self.plan.outputs)
        backward.seed[: len(self._slopes)] = self._slopes / -self.share
        losses, backward.seed[len(self._slopes) :] = self._descent(forward.output, columns)
        return losses, backward.summed()

    def value(self) -> float:
        return super().value() + self._penalties()[0]

    def value_and_gradient(self) -> tuple[float, Array]:
        penalty, decay = self._penalties()
        value, gradient = super().value_and_gradient()
        return value + penalty, gradient + decay


class WholeLoss(Loss):
    """For a function of all the errors at once. Each is scaled by the root of its weight."""

    function: WholePerformance

    @cached_property
    def _scale(self) -> Array:
        return np.ones(self.targets.shape) if self.error_weights is None else np.sqrt(self.error_weights)

    def _arguments(self) -> tuple[Array, Array, Array]:
        """The errors and outputs of the columns that are scored, and the weights."""
        self.batch.update_states()
        actual = self.plan.restored(np.hstack([forward.output.copy() for forward, _ in self.batch.forward_passes()]))
        scored, weights = self._scale.any(axis=0), self.buffers.weights[self.plan.learning]
        return ((self.targets - actual) * self._scale)[:, scored], actual[:, scored], weights[:, None].copy()

    def value(self) -> float:
        return self.function.value(*self._arguments(), self.measure.parameters)

    def _descent(self, raw: Array, columns: slice) -> tuple[float, Array]:
        return 0.0, self.plan.backward_through_outputs(self._by_error[:, columns] / self.share)

    def value_and_gradient(self) -> tuple[float, Array]:
        arguments = *self._arguments(), self.measure.parameters
        self._by_error = np.zeros(self.targets.shape)
        self._by_error[:, self._scale.any(axis=0)], by_weight = self.function.slopes(*arguments)
        self._by_error *= self._scale
        return self.function.value(*arguments), super().value_and_gradient()[1] + np.ravel(by_weight)


def loss_class(measure: Measure) -> type[Loss]:
    return SparseLoss if measure.sparsity else WholeLoss if isinstance(measure.function, WholePerformance) else Loss
