"""Orthogonal least squares (Chen, Cowan and Grant), by which `newrb` picks its neurons."""

from collections.abc import Iterator

import numpy as np

from nntoolbox.core.arrays import Array
from nntoolbox.core.threads import product
from nntoolbox.optimizers.gauss_newton import linalg

_MOST_DEFERRED, _MANY_ROWS = 32, 300
# A square that has been lowered to this share of itself has lost four digits, and is worked out afresh.
_WORN = 1e-4


def forward_selection(candidates: Array, directions: Array) -> Iterator[int]:
    """The rows in the order in which they explain the most of some unit vectors. It overwrites `candidates`.

    Each pick is projected out of the others. As in LAPACK's pivoted QR, that is put off for some picks, while only the
    rows' lengths and their products with the directions are kept up.
    """
    order = np.arange(len(candidates))
    most = _MOST_DEFERRED if len(candidates) >= _MANY_ROWS else 1
    while len(order):
        left = candidates[: len(order)]
        squares, along = np.vecdot(left, left), left @ directions.T
        worn, is_free = _WORN * squares, np.ones(len(left), dtype=bool)
        # The rows as they would now be are left - shares' picked.
        picked, shares = np.zeros((most, left.shape[1])), np.zeros((most, len(left)))
        for count in range(most):
            scores = np.square(np.square(along) / np.where(squares > 0, squares, np.inf)[:, None]).sum(axis=1)
            equals = np.flatnonzero(is_free & (scores == scores[is_free].max()))
            best = equals[order[equals].argmin()]
            yield int(order[best])
            is_free[best] = False
            picked[count] = row = left[best] - shares[:count, best] @ picked[:count]
            if (square := row.dot(row)) > 0:
                products = product(left, row[:, None])[:, 0] - (picked[:count] @ row) @ shares[:count]
                shares[count] = products * (1 / square)
                squares -= shares[count] * products
                along -= np.outer(shares[count], directions @ row)
            if not is_free.any() or (squares < worn)[is_free].any():
                break
        linalg().blas.dgemm(-1.0, picked[: count + 1].T, shares[: count + 1], 1.0, left.T, overwrite_c=True)
        for place in np.flatnonzero(~is_free)[::-1]:
            left[place], order[place] = left[len(order) - 1], order[-1]
            order = order[:-1]
