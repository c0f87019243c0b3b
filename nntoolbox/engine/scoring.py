"""`Fit`: how well a network meets the targets of one data set, and how that changes with the weights."""

from __future__ import annotations

import numpy as np

from nntoolbox.core.arrays import Array, Indices
from nntoolbox.engine.batches import Samples, Series
from nntoolbox.engine.curvature import static_curvature
from nntoolbox.engine.sensitivity import gradient_through_time, jacobians_through_time
from nntoolbox.functions.performance import Measure


class Fit:
    """Everything is for the weights now on the batch's bench, and in the targets' own units.

    `emphasis` weighs each target; it is 0 for those that are left out, and `count` is how many are not.
    """

    def __init__(self, batch: Samples, targets: Array, emphasis: Array | None, count: int, measure: Measure) -> None:
        self.batch, self.targets, self.emphasis, self.count, self.measure = batch, targets, emphasis, count, measure
        self.bench, self.plan, self.function = batch.bench, batch.bench.plan, measure.function
        self.share = measure.error_share(count)
        self._series = batch if isinstance(batch, Series) and batch.has_memory else None
        self._loss = 0.0

    def shares(self, width: int) -> Array:
        """What each target's loss counts for, if the performance is taken over each run of `width` columns alone."""
        if width == self.batch.columns:
            share = self.share if self.count else 0.0
        else:
            share = self.measure.error_share(len(self.targets) * width)
        return np.array(share) if self.emphasis is None else share * self.emphasis

    def _errors(self, raw: Array, columns: slice | Indices) -> tuple[Array, Array]:
        """The errors and the outputs. Their losses are added to the running sum."""
        actual = self.plan.restored(raw)
        errors = self.targets[:, columns] - actual
        if self.emphasis is not None:
            self._loss += np.vdot(self.function.loss(errors, actual), self.emphasis[:, columns])
        else:
            self._loss += np.vdot(errors, errors) if self.function.squared else self.function.loss(errors, actual).sum()
        return errors, actual

    def _descent(self, raw: Array, columns: slice | Indices) -> Array:
        descent = self.function.descent(*self._errors(raw, columns))
        if self.emphasis is not None:
            descent *= self.emphasis[:, columns]
        return self.plan.pulled_through_outputs(descent)

    def _performance(self) -> float:
        penalty = self.measure.penalty(self.bench.weights[self.plan.learning]) if self.measure.regularization else 0.0
        return float(self._loss) * self.share + penalty

    def value(self) -> float:
        self._loss = 0.0
        self.batch.settle()
        for sweep, columns in self.batch.sweeps():
            self._errors(sweep.output, columns)
        return self._performance()

    def slope(self) -> tuple[float, Array]:
        """The performance, and its gradient by the weights that learn."""
        self._loss = 0.0
        self.batch.settle()
        if self._series:
            downhill = gradient_through_time(self._series, self._descent)
        else:
            downhill = np.zeros(self.plan.size)
            for sweep, columns in self.batch.sweeps():
                backward = sweep.backward(self.plan.outputs)
                backward.seed[...] = self._descent(sweep.output, columns)
                downhill += backward.summed()
        gradient = downhill[self.plan.learning] * -self.share
        if self.measure.regularization:
            gradient += self.measure.penalty_gradient(self.bench.weights[self.plan.learning])
        return self._performance(), gradient

    def curvature(self) -> Array:
        """Half the Gauss-Newton Hessian of a squared performance: J'J / N for `mse`."""
        self.batch.settle()
        if self._series:
            total = np.zeros((self.plan.size, self.plan.size))
            for jacobian, columns in jacobians_through_time(self._series):
                if self.emphasis is not None:
                    jacobian *= np.sqrt(self.emphasis.T[columns, :, None])
                rows = jacobian.reshape(-1, self.plan.size)
                total += rows.T @ rows
        else:
            total = static_curvature(self.batch, self.emphasis)
        if not isinstance(self.plan.learning, slice):
            total = total[np.ix_(self.plan.learning, self.plan.learning)]
        total *= self.share
        if self.measure.regularization:
            total.flat[:: len(total) + 1] += self.measure.weight_share(len(total))
        return total
