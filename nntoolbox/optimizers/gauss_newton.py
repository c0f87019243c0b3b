"""`Curvature`: the quadratic model on which Levenberg-Marquardt steps."""

import math
from typing import NamedTuple, cast

import numpy as np

from nntoolbox.core.arrays import Array


class Curvature(NamedTuple):
    """The performance as |e - J dw|² + decay |w + dw|², where J and e include the 1 / sqrt(N) of a mean.

    `matrix` is J'J. Where there are fewer targets than weights it is the smaller JJ', and J and e come with it.
    """

    matrix: Array
    decay: float
    jacobian: Array | None = None
    errors: Array | None = None

    def _damped(self, damping: float) -> Array:
        result = self.matrix.copy()
        result.ravel()[:: len(result) + 1] += damping
        # The transpose of a symmetric matrix is the same, and is already in LAPACK's order.
        return result.T

    def step(self, w: Array, downhill: Array, damping: float, more_decay: float = 0.0) -> Array:
        """The dw that minimises the model plus damping |dw|², or NaN. `downhill` is minus half the gradient."""
        decay = self.decay + more_decay
        try:
            # NumPy's LU is quicker than its Cholesky, and SciPy's threads would fight with those of the products.
            if self.jacobian is None or self.errors is None:
                pull = downhill - more_decay * w if more_decay else downhill
                return cast(Array, np.linalg.solve(self._damped(damping + decay), pull))
            shrinkage = decay / (damping + decay) * w
            by_target = np.linalg.solve(self._damped(damping + decay), self.errors + self.jacobian @ shrinkage)
            return cast(Array, by_target @ self.jacobian - shrinkage)
        except np.linalg.LinAlgError:
            return np.full(len(w), np.nan)

    def effective_parameters(self, decay: float) -> float:
        """How many weights the data pin down against this decay: n - decay trace(inv(J'J + decay I))."""
        try:
            return float(len(self.matrix) - decay * np.linalg.inv(self._damped(decay)).trace())
        except np.linalg.LinAlgError:
            return math.nan
