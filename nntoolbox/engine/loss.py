"""`Loss`: a network's performance on one data set, with its gradient and curvature by the weights."""

from __future__ import annotations

import math
from collections.abc import Iterator

import numpy as np

from nntoolbox.core.arrays import Array, Indices
from nntoolbox.engine.batches import Samples, Series, summed_in_runs
from nntoolbox.engine.curvature import LayerJacobian, static_curvature, static_jacobians
from nntoolbox.engine.through_time import gradient_through_time, jacobians_through_time
from nntoolbox.functions.performance import Measure, Performance
from nntoolbox.optimizers.gauss_newton import Curvature, DenseJacobian, gram

# With fewer targets than this share of the weights, the equations of a step are solved by target and not by weight.
_FEW_TARGETS, _SMALL_NETWORK = 0.7, 150


class Loss:
    """Everything is for the weights now in the batch's buffers, and in the targets' own units.

    `error_weights` has one for each target; it is 0 for those that are left out, and `count` is how many are not.
    Without `through_time`, derivatives stop at the delays.
    """

    def __init__(
        self,
        batch: Samples,
        targets: Array,
        error_weights: Array | None,
        count: int,
        measure: Measure,
        through_time: bool = True,
    ) -> None:
        self.batch, self.targets, self.error_weights, self.count, self.measure = (
            batch,
            targets,
            error_weights,
            count,
            measure,
        )
        self.buffers, self.plan, self.function = batch.buffers, batch.buffers.plan, measure.function
        self.share = measure.error_share(count)
        # NumPy takes 0-d arrays faster than Python numbers.
        self._share, self._uphill_share = np.array(self.share), np.array(-self.share)
        self._series = batch if isinstance(batch, Series) and batch.has_memory else None
        self._through_time = self._series if through_time else None
        self._is_thread_safe = self.plan.is_thread_safe and type(self.function) is Performance

    def step_weights(self, width: int) -> Array:
        """What each target's loss counts for, if the performance is taken over each run of `width` columns alone."""
        rows = len(self.targets)
        if width == self.batch.columns and self.count:
            return np.array(self.share) if self.error_weights is None else self.share * self.error_weights
        if self.error_weights is None:
            return np.array(self.measure.error_share(rows * width))
        weights = self.measure.error_share(rows * width) * self.error_weights
        if self.function.mean and self.count < self.targets.size:
            scored = np.count_nonzero(self.error_weights.reshape(rows, -1, width), axis=(0, 2))
            weights *= np.repeat(rows * width / np.maximum(scored, 1), width)
        return weights

    def _errors(self, raw: Array, columns: slice) -> tuple[Array, Array, float]:
        """The errors, the outputs and the sum of their losses."""
        actual = self.plan.restored(raw) if self.plan.processes_outputs else raw
        errors = (targets := self.targets[:, columns]) - actual
        if self.error_weights is not None:
            losses = self.function.loss(errors, actual, targets)
            return errors, actual, float(np.vdot(losses, self.error_weights[:, columns]))
        if self.function.squared:
            return errors, actual, float((flat := errors.ravel()).dot(flat))
        return errors, actual, float(self.function.loss(errors, actual, targets).sum())

    def _descent(self, raw: Array, columns: slice) -> tuple[float, Array]:
        errors, actual, losses = self._errors(raw, columns)
        descent = self.function.descent(errors, actual, self.targets[:, columns])
        if self.error_weights is not None:
            descent *= self.error_weights[:, columns]
        return losses, self.plan.backward_through_outputs(descent) if self.plan.processes_outputs else descent

    def _performance(self, losses: float) -> float:
        penalty = self.measure.penalty(self.buffers.weights[self.plan.learning]) if self.measure.regularization else 0.0
        return losses * self.share + penalty

    def _losses(self, chunks: list[slice], lane: int) -> float:
        losses = 0.0
        for columns in chunks:
            losses += self._errors(self.batch.computed(columns, lane).output, columns)[2]
        return losses

    def value(self) -> float:
        if self._series:
            self._series.update_states()
        if len(chunks := self.batch.chunks) == 1:
            return self._performance(self._errors(self.batch.computed(chunks[0]).output, chunks[0])[2])
        return self._performance(summed_in_runs(self._losses, chunks, self._is_thread_safe))

    def _downhill(self, columns: slice, lane: int = 0) -> tuple[float, Array]:
        forward = self.batch.computed(columns, lane)
        backward = forward.backward(self.plan.outputs)
        losses, backward.seed[...] = self._descent(forward.output, columns)
        return losses, backward.summed()

    def _downhill_and_losses(self, chunks: list[slice], lane: int) -> Array:
        """As one vector, whose last element is the losses."""
        total = np.zeros(self.plan.size + 1)
        for columns in chunks:
            losses, downhill = self._downhill(columns, lane)
            total[:-1] += downhill
            total[-1] += losses
        return total

    def value_and_gradient(self) -> tuple[float, Array]:
        """The performance, and its gradient by the weights that learn."""
        chunks = self.batch.chunks
        if self._series:
            self._series.update_states()
        if self._through_time:
            parts = [self._descent(forward.output, columns) for forward, columns in self.batch.forward_passes()]
            losses = sum(part for part, _ in parts)
            downhill = gradient_through_time(self._through_time, np.hstack([descent for _, descent in parts]))
        elif len(chunks) == 1:
            losses, downhill = self._downhill(chunks[0])
        else:
            total = summed_in_runs(self._downhill_and_losses, chunks, self._is_thread_safe)
            losses, downhill = total.item(-1), total[:-1]
        gradient = downhill[self.plan.learning] * self._uphill_share
        if self.measure.regularization:
            gradient += self.measure.penalty_gradient(self.buffers.weights[self.plan.learning])
        return self._performance(losses), gradient

    def jacobians(self) -> Iterator[tuple[Array, slice | Indices]]:
        """Parts of the Jacobian of the weighted outputs, indexed (column, output, weight), with their columns."""
        if not self._through_time:
            yield from static_jacobians(self.batch, self.error_weights)
            return
        for jacobian, columns in jacobians_through_time(self._through_time):
            if self.error_weights is not None:
                jacobian *= np.sqrt(self.error_weights.T[columns, :, None])
            yield jacobian, columns

    def curvature(self) -> Curvature:
        """The Gauss-Newton model of a squared performance."""
        self.batch.update_states()
        learning, size = self.plan.learning, self.plan.size
        decay = self.measure.regularization and self.measure.weight_share(len(self.buffers.weights[learning]))
        if size > _SMALL_NETWORK and self.count < _FEW_TARGETS * size:
            return self._by_targets(decay)
        if self._through_time:
            matrix = gram((jacobian.reshape(-1, size) for jacobian, _ in self.jacobians()), size)
        else:
            matrix = static_curvature(self.batch, self.error_weights)
        if not isinstance(learning, slice):
            matrix = matrix.T[np.ix_(learning, learning)].T
        matrix *= self._share
        return Curvature(matrix, decay)

    def _by_targets(self, decay: float) -> Curvature:
        errors = np.vstack(
            [self._errors(forward.output, columns)[0].T for forward, columns in self.batch.forward_passes()]
        )
        error_weights = np.ones(errors.shape) if self.error_weights is None else self.error_weights.T
        errors *= np.sqrt(error_weights * self.share)
        if not self._through_time and LayerJacobian.suits(self.plan):
            factored = LayerJacobian(self.batch, error_weights.T * self.share)
            return Curvature(factored.gram(), decay, factored, errors[error_weights > 0])
        parts = [(part[counts := error_weights[at] > 0], errors[at][counts]) for part, at in self.jacobians()]
        jacobian, errors = (np.concatenate(pieces) for pieces in zip(*parts, strict=True))
        jacobian = np.ascontiguousarray(jacobian[:, self.plan.learning])
        jacobian *= math.sqrt(self.share)
        return Curvature(gram([jacobian.T], len(jacobian)), decay, DenseJacobian(jacobian), errors)
