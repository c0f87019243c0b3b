"""`Curvature`: the quadratic model on which Levenberg-Marquardt steps.

The products that threads share are NumPy's, because SciPy's keep the interpreter's lock.
"""

import math
from collections.abc import Iterable
from functools import cache, partial, reduce
from operator import iadd
from typing import Any, NamedTuple, Protocol

import numpy as np

from nntoolbox.core.arrays import Array
from nntoolbox.core.threads import even_parts, shared

# From this size on, threads share the work on a square matrix, in tiles.
LARGE_MATRIX = 2000
_TILE, _PANEL = 512, 192


@cache
def linalg() -> Any:
    import scipy.linalg

    return scipy.linalg


def gram(parts: Iterable[Array], size: int, is_shared: bool = False) -> Array:
    """The sum of part' part, in the lower triangle of a matrix in Fortran's order. Other threads may have a share."""
    if is_shared or not size:
        return reduce(iadd, (part.T.dot(part) for part in parts)).T  # type: ignore[no-any-return]
    total = np.zeros((size, size))
    for part in parts:
        if size >= LARGE_MATRIX:
            shared(partial(_add_rows, total, part), even_parts(size, _PANEL))
        else:
            is_upright = part.flags.f_contiguous  # The last three are: transposed, lower, and in place.
            linalg().blas.dsyrk(1.0, part if is_upright else part.T, 1.0, total.T, is_upright, True, True)
    return total.T


def _add_rows(total: Array, part: Array, rows: slice, lane: int) -> None:
    total[rows, rows.start :] += part[:, rows].T @ part[:, rows.start :]


def _cholesky(matrix: Array) -> tuple[Array, int]:
    """Factor the lower triangle of a matrix in Fortran's order, in place. The number is not 0 if that fails."""
    dpotrf, size = linalg().lapack.dpotrf, len(matrix)
    if size < LARGE_MATRIX:
        return dpotrf(matrix, 1, 0, 1)  # type: ignore[no-any-return]
    for panel in even_parts(size, _PANEL):
        rest, below = matrix[panel.start :], matrix[panel.stop :, panel]
        shared(partial(_subtract_earlier, rest, panel), even_parts(len(rest), _TILE))
        matrix[panel, panel], failed = dpotrf(matrix[panel, panel], lower=True)
        if failed:
            break
        if below.size:
            below[...] = linalg().blas.dtrsm(1.0, matrix[panel, panel], below, side=1, lower=True, trans_a=True)
    return matrix, failed


def _subtract_earlier(rest: Array, panel: slice, rows: slice, lane: int) -> None:
    """Take from some rows of a panel what the finished columns account for. `rest` starts at the panel's first row."""
    finished = rest[:, : panel.start]
    rest[rows, panel] -= (finished[: panel.stop - panel.start] @ finished[rows].T).T


class Jacobian(Protocol):
    def times(self, w: Array) -> Array: ...

    def transposed_times(self, e: Array) -> Array: ...


class DenseJacobian(NamedTuple):
    matrix: Array

    def times(self, w: Array) -> Array:
        return self.matrix @ w

    def transposed_times(self, e: Array) -> Array:
        return e @ self.matrix


class Curvature(NamedTuple):
    """The performance as |e - J dw|² + decay |w + dw|², where J and e include the 1 / sqrt(N) of a mean.

    `matrix` is J'J, as `gram` gives it. With fewer targets than weights it is the smaller JJ', and J and e come too.
    """

    matrix: Array
    decay: float
    jacobian: Jacobian | None = None
    errors: Array | float = 0.0

    def _damped(self, damping: float) -> Array:
        result = self.matrix.copy("F")
        diagonal = result.ravel("F")[:: len(result) + 1]
        diagonal += damping
        return result

    def _solved(self, damping: float, vector: Array) -> Array:
        lapack = linalg().lapack
        if len(vector) < LARGE_MATRIX:
            _, solution, failed = lapack.dposv(self._damped(damping), vector, 1, 1)
        else:
            factor, failed = _cholesky(self._damped(damping))
            solution, _ = lapack.dpotrs(factor, vector, 1)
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
        shrinkage = decay / (damping + decay) * w
        by_target = self._solved(damping + decay, self.jacobian.times(shrinkage) + self.errors)
        return self.jacobian.transposed_times(by_target) - shrinkage

    def effective_parameters(self, decay: float) -> float:
        """How many weights the data pin down against this decay: n - decay trace(inv(J'J + decay I))."""
        factor, failed = _cholesky(self._damped(decay))
        if failed:
            return math.nan
        inverse = np.triu(linalg().lapack.dtrtri(factor, lower=True, overwrite_c=True)[0].T)  # in memory's order
        return float(len(factor) - decay * np.vdot(inverse, inverse))
