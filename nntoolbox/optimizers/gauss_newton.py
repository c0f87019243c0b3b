"""`Curvature`: the quadratic model on which Levenberg-Marquardt steps.

All its large products are SciPy's, like its solves, since NumPy's threads would fight with SciPy's.
"""

import math
from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.core.arrays import Array


@cache
def linalg() -> Any:
    import scipy.linalg

    return scipy.linalg


def gram(parts: Iterable[Array], size: int) -> Array:
    """The sum of part' part, in the lower triangle of a matrix in Fortran's order."""
    total, dsyrk = np.zeros((size, size), order="F"), linalg().blas.dsyrk
    for part in parts:
        # The numbers are BLAS's: add to the total, in place, in the lower triangle, transposing first or not.
        if size and part.flags.f_contiguous:
            dsyrk(1.0, part, 1.0, total, 1, 1, 1)
        elif size:
            dsyrk(1.0, part.T, 1.0, total, 0, 1, 1)
    return total


class Curvature(NamedTuple):
    """The performance as |e - J dw|² + decay |w + dw|², where J and e include the 1 / sqrt(N) of a mean.

    `matrix` is J'J, as `gram` gives it. With fewer targets than weights it is the smaller JJ', and J and e come too.
    """

    matrix: Array
    decay: float
    jacobian: Array | None = None
    errors: Array | None = None

    def _damped(self, damping: float) -> Array:
        result = self.matrix.copy("F")
        diagonal = result.ravel("F")[:: len(result) + 1]
        diagonal += damping
        return result

    def _solved(self, damping: float, vector: Array) -> Array:
        lapack = linalg().lapack
        _, solution, failed = lapack.dposv(self._damped(damping), vector, 1, 1)
        if failed:
            # Rounding has left the matrix indefinite.
            *_, solution, failed = lapack.dsysv(self._damped(damping), vector, lwork=64 * len(vector), lower=True)
        result: Array = vector * np.nan if failed else solution
        return result

    def step(self, w: Array, downhill: Array, damping: float, more_decay: float = 0.0) -> Array:
        """The dw that minimises the model plus damping |dw|², or NaN. `downhill` is minus half the gradient."""
        decay = self.decay + more_decay
        if self.jacobian is None:
            return self._solved(damping + decay, downhill - more_decay * w if more_decay else downhill)
        dgemv, shrinkage = linalg().blas.dgemv, decay / (damping + decay) * w
        by_target = self._solved(damping + decay, dgemv(1.0, self.jacobian.T, shrinkage, 1.0, self.errors, trans=True))
        step: Array = dgemv(1.0, self.jacobian.T, by_target) - shrinkage
        return step

    def effective_parameters(self, decay: float) -> float:
        """How many weights the data pin down against this decay: n - decay trace(inv(J'J + decay I))."""
        lapack = linalg().lapack
        factor, failed = lapack.dpotrf(self._damped(decay), lower=True, overwrite_a=True)
        if failed:
            return math.nan
        return float(len(factor) - decay * np.square(lapack.dtrtri(factor, lower=True, overwrite_c=True)[0]).sum())
