"""The arithmetic of linear neurons: stable learning rates, error surfaces and least squares."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from nntoolbox.core import infer
from nntoolbox.core.arrays import (
    Array,
    as_array,
    as_finite,
    check_samples,
    check_size,
    given,
    is_skipped,
    known_samples,
    shape_text,
)
from nntoolbox.core.cell import Cell, brief
from nntoolbox.core.declarations import toolbox_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.kinds import REAL, REALS
from nntoolbox.core.messages import warn
from nntoolbox.core.sequences import joined
from nntoolbox.core.threads import one_blas_thread
from nntoolbox.functions.transfer import Transfer, purelin


@toolbox_function("lr", REAL)
@np.errstate(all="ignore")
@one_blas_thread
def maxlinlr(P: ArrayLike | Cell, bias: str | None = None) -> float:
    """The largest learning rate at which a linear layer still converges.

    lr = 0.9999 / the largest eigenvalue of P P'.

    Parameters
    ----------
    P : R x Q matrix or sequence
        The inputs, with a column per sample.
    bias : "bias", optional
        For a layer with a bias: P gains a row of ones.

    Returns
    -------
    lr : float
        The rate, for `learnwh`.

    Examples
    --------
    >>> round(maxlinlr([1, -1.2], "bias"), 4)
    0.3972
    """
    (inputs,) = known_samples("maxlinlr", P=joined(P, "maxlinlr: P"))
    if not is_skipped(bias):
        if str(bias).lower() != "bias":
            raise ArgumentError(f"maxlinlr: the second argument can only be 'bias', got {brief(bias)}.")
        inputs = np.vstack([inputs, np.ones(inputs.shape[1])])
    gram = inputs @ inputs.T if len(inputs) <= inputs.shape[1] else inputs.T @ inputs
    largest = np.linalg.eigvalsh(gram)[-1] if np.isfinite(gram).all() else np.inf
    return float(0.9999 / largest) if largest else np.inf


@toolbox_function("ES", infer.if_numbers(REALS))
@np.errstate(all="ignore")
def errsurf(P: ArrayLike, T: ArrayLike, WV: ArrayLike, BV: ArrayLike, F: Any = "purelin") -> Array:
    """The error of a one-input neuron over a grid of weights and biases, for `plotes` to draw.

    ES(i, j) = the sum over the samples of (t - F(WV(j) p + BV(i)))^2.

    Parameters
    ----------
    P, T : 1 x Q
        The inputs and the targets.
    WV, BV : rows
        The M weights and the N biases to try.
    F : transfer function, default "purelin"
        That of the neuron.

    Returns
    -------
    ES : N x M array
        The sums of squared errors, with a row per bias and a column per weight.

    Examples
    --------
    >>> errsurf([1, 2], [2, 4], [1, 2], [0], "purelin")
    array([[5., 0.]])
    """
    p, t = as_finite(P, "errsurf: P"), as_finite(T, "errsurf: T")
    check_samples("errsurf", p, t)
    if len(p) > 1 or len(t) > 1:
        raise SizeError(f"errsurf: P and T must be single rows, got {shape_text(p.shape)} and {shape_text(t.shape)}.")
    weights, biases = as_array(WV, "errsurf: WV").ravel(), as_array(BV, "errsurf: BV").ravel()
    check_size((len(biases), len(weights)), "errsurf: the surface")
    transfer = Transfer.find(given(F, purelin), "errsurf: F")
    data = np.vstack([p, np.ones_like(p), t])
    surface, values = np.zeros((2, len(biases), len(weights)))
    for x, one, target in (compressed(data) if transfer is purelin else data).T:
        # As one row, the grid is a single neuron even to a function that couples a layer's neurons.
        transfer.quick((x * weights + one * biases[:, None]).reshape(1, -1), values.reshape(1, -1))
        values -= target
        surface += np.square(values, out=values)
    result: Array = surface
    return result


def compressed(data: Array) -> Array:
    """At most as many columns as rows, with the same data @ data.T, and so the same sums of squared errors.

    QR keeps small errors accurate, where the Gram matrix would give noise and even negative sums.
    """
    rows, block = len(data), max(16 * len(data), 100_000 // len(data))
    while data.shape[1] > rows:
        data = np.vstack([_triangle(data[:, k : k + block].T) for k in range(0, data.shape[1], block)]).T
    return data


def _triangle(tall: Array) -> Array:
    """The R of a QR factorisation. LAPACK's recursive one is twice as fast, but worth loading only when large."""
    if tall.size < 50_000 or len(tall) < tall.shape[1]:
        return np.asarray(np.linalg.qr(tall, mode="r"), dtype=float)
    from scipy.linalg.lapack import dgeqrt

    triangle: Array = np.triu(dgeqrt(min(16, tall.shape[1]), tall)[0][: tall.shape[1]])
    return triangle


class BasicSolution(NamedTuple):
    """The least-squares W in W inputs = targets, with exact zeros for dependent rows, as MATLAB's slash gives."""

    weights: Array
    rank: int
    full_rank: int

    def warn_if_deficient(self, function: str, advice: str) -> None:
        if self.rank < self.full_rank:
            warn(
                f"{function}: the problem is rank deficient (rank {self.rank} of {self.full_rank}), so some weights "
                f"or biases were left at 0. {advice}",
                "MATLAB:rankDeficientMatrix",
            )


DEPENDENT_INPUTS = "A row of P is nearly constant, or a mix of the others: remove it, or scale P with mapminmax."


@one_blas_thread
def basic_solution(inputs: Array, targets: Array) -> BasicSolution:
    from scipy.linalg import qr_multiply, solve_triangular

    projected, triangle, order = qr_multiply(inputs.T, targets, mode="right", pivoting=True)
    pivots = np.abs(np.diag(triangle))
    rank = int(np.count_nonzero(pivots > max(inputs.shape) * np.spacing(pivots[0])))
    weights = np.zeros((len(targets), len(inputs)))
    weights[:, order[:rank]] = solve_triangular(triangle[:rank, :rank], projected[:, :rank].T).T
    return BasicSolution(weights, rank, len(pivots))
