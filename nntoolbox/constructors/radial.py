"""Radial basis networks. They are designed from their data in one go, and not trained."""

from __future__ import annotations

import math
from typing import Any, Literal, overload

import numpy as np

from nntoolbox.constructors.parts import Data, chain
from nntoolbox.core.arrays import (
    Array,
    as_number,
    check_samples,
    given,
    known_samples,
    outputs,
    row_ranges,
    unit_length,
)
from nntoolbox.core.declarations import constructor
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.sequences import joined
from nntoolbox.core.threads import even_parts, one_blas_thread, shared
from nntoolbox.core.workspace import current
from nntoolbox.functions.linear import BasicSolution, basic_solution
from nntoolbox.functions.transfer import radbas
from nntoolbox.functions.weighting import dist
from nntoolbox.model.network import Network
from nntoolbox.optimizers.selection import forward_selection
from nntoolbox.training.data_warnings import warn_of_class_numbers, warn_of_one_long_sample
from nntoolbox.training.record import TrainingRecord

# newrb and newrbe hold a matrix of every sample against every other: 3.2 GB at this limit.
MAX_CANDIDATES = 20_000
_PIECE = 250_000
_ALIKE_NEURONS = "Some neurons respond alike: the spread is wide for these samples, or some samples are repeated."


def _read(function: str, P: Any, T: Any, spread: Any) -> tuple[Array, Array, float]:
    """The data, and the bias at which a neuron gives 0.5 at the distance `spread`."""
    inputs, targets = joined(P, f"{function}: P"), joined(T, f"{function}: T")
    if not inputs.size * targets.size:
        raise SizeError(f"{function}: {'T' if inputs.size else 'P'} is empty; it needs at least one sample.")
    check_samples(function, inputs, targets)
    inputs, targets = known_samples(function, P=inputs, T=targets)
    warn_of_one_long_sample(inputs, targets, function)
    if not (width := as_number(spread, f"{function}: spread")) > 0:
        raise ArgumentError(f"{function}: spread must be above 0, got {width:g}.")
    return inputs, targets, math.sqrt(math.log(2)) / width


def _radial(name: str, P: Array, T: Array, centres: Array, bias: float, transfer: str, output_bias: bool) -> Network:
    net = chain([centres.shape[1], len(T)], ["radbas", transfer], [1, output_bias], name)
    net.layers[0].netInputFcn, net.inputWeights[0, 0].weightFcn = "netprod", "dist"
    net.input.range, net.output.range = row_ranges(P), row_ranges(T)
    net.IW[0, 0], net.b[0] = centres.T, np.full(centres.shape[1], bias)
    return net


@np.errstate(all="ignore")
def _responses(function: str, P: Array, bias: float) -> Array:
    """Each sample's neuron (rows) on each sample."""
    if (count := P.shape[1]) > MAX_CANDIDATES:
        raise SizeError(f"{function} is limited to {MAX_CANDIDATES:,} samples, got {count:,}. Use fitnet.")
    responses = np.empty((count, count))

    def fill(rows: slice, lane: int) -> None:
        responses[rows] = _responses_of(P[:, rows], P, bias)

    shared(fill, even_parts(count, _PIECE // count))
    return responses


def _responses_of(centres: Array, P: Array, bias: float) -> Array:
    responses = dist.combine(centres.T, P)
    radbas.write(np.multiply(responses, bias, responses), responses)
    return responses


def _output_layer(responses: Array, T: Array) -> tuple[BasicSolution, float]:
    """The weights, with the bias as the last column, and their sum of squared errors."""
    stacked = np.vstack([responses, np.ones(T.shape[1])])
    solution = basic_solution(stacked, T)
    return solution, float(np.square(T - solution.weights @ stacked).sum())


def _interpolating(name: str, P: Array, T: Array, centres: Array, bias: float, solution: BasicSolution) -> Network:
    net = _radial(name, P, T, centres, bias, "purelin", output_bias=True)
    net.LW[1, 0], net.b[1] = solution.weights[:, :-1], solution.weights[:, -1:]
    return net


@constructor(is_random=False)
@np.errstate(all="ignore")
@one_blas_thread
def newrbe(P: Data, T: Data, spread: float = 1) -> Network:
    """A radial basis network with a neuron on every sample, which meets the targets exactly.

    Each neuron responds with a = 0.5^((distance / spread)^2). A linear layer on those is solved by least squares. If
    the spread is so wide that neurons cannot be told apart, it warns.

    Parameters
    ----------
    P, T : R x Q and S x Q matrices
        The inputs and the targets, with a column per sample. Samples with a NaN are left out, with a warning.
    spread : float, default 1
        The distance from its centre at which a neuron's response has fallen to 0.5.

    Returns
    -------
    net : Network
        Q radial neurons and a linear output. It needs no training.

    Examples
    --------
    >>> newrbe([1, 2, 3], [2, 4.1, 5.9])([2]).round(6)
    array([[4.1]])
    """
    P, T, bias = _read("newrbe", P, T, given(spread, 1))
    solution, _ = _output_layer(_responses("newrbe", P, bias), T)
    solution.warn_if_deficient("newrbe", _ALIKE_NEURONS)
    return _interpolating("Radial Basis Network, Exact", P, T, P, bias, solution)


class _Residual:
    """What of the targets a bias and a growing set of neurons leave unexplained."""

    def __init__(self, T: Array, most: int) -> None:
        self._errors, self._basis, self._size = T.copy(), np.empty((most + 1, T.shape[1])), 0
        self.add(np.ones(T.shape[1]))

    def add(self, response: Array) -> float:
        """The sum of squared errors with one more neuron."""
        known, new = self._basis[: self._size], response
        for _ in range(2 if self._size else 0):
            new = new - (known @ new) @ known
        if (size := math.sqrt(np.square(new).sum())) > 1e-13 * math.sqrt(np.square(response).sum()):
            self._basis[self._size] = new = new / size
            self._size += 1
            self._errors -= (self._errors * new).sum(axis=1, keepdims=True) * new
        return float(np.square(self._errors).sum())


def _grow(
    P: Array, T: Array, bias: float, goal: float, most: float, every: float
) -> tuple[list[int], BasicSolution, list[float]]:
    """The samples that became centres, the output layer on them, and the error after each, with progress lines."""
    candidates, energies = _responses("newrb", P, bias), np.square(T).sum(axis=1)
    label, count = ("SSE", 1) if current().release.newrb_sums_squares else ("MSE", T.size)
    residual, next_solve = _Residual(T, int(most)), 0
    chosen: list[int] = []
    errors = [float(T.var(axis=1).sum()) * T.shape[1] / count]
    for pick in forward_selection(candidates, unit_length(T[energies > 0] if energies.any() else T, axis=1)):
        chosen.append(pick)
        estimate = residual.add(_responses_of(P[:, [pick]], P, bias)[0]) / count
        errors.append(errors[-1] if next_solve and estimate < goal else estimate)
        if 0 < every < math.inf and len(chosen) == 1:
            print(f"NEWRB, neurons = 0, {label} = {errors[1] if label == 'SSE' else errors[0]:g}")
        elif 0 < every < math.inf and len(chosen) % every == 0:
            print(f"NEWRB, neurons = {len(chosen)}, {label} = {errors[-1]:g}")
        # The running error is that of exact arithmetic, so the solved layer has the last word. Where rounding
        # makes the two differ, the layer is solved again only after it has grown by an eighth.
        if (full := len(chosen) + 1 > most) or (estimate < goal and len(chosen) >= next_solve):
            solution, total = _output_layer(_responses_of(P[:, chosen], P, bias), T)
            errors[-1], next_solve = total / count, len(chosen) * 9 // 8
            if full or errors[-1] < goal:
                break
    return chosen, solution, errors


@overload
def newrb(
    P: Data,
    T: Data,
    goal: float = 0,
    spread: float = 1,
    MN: float | None = None,
    DF: float = 25,
    *,
    nargout: Literal[1] = 1,
) -> Network: ...
@overload
def newrb(
    P: Data,
    T: Data,
    goal: float = 0,
    spread: float = 1,
    MN: float | None = None,
    DF: float = 25,
    *,
    nargout: Literal[2],
) -> tuple[Network, TrainingRecord]: ...
@constructor("net tr", is_random=False)
@np.errstate(all="ignore")
@one_blas_thread
def newrb(
    P: Data, T: Data, goal: float = 0, spread: float = 1, MN: float | None = None, DF: float = 25, *, nargout: int = 1
) -> Any:
    """A radial basis network that gains a neuron at a time, until its error is below `goal`.

    Each neuron responds with a = 0.5^((distance / spread)^2). The next one is put on the sample that lowers the error
    the most, and the linear output layer is solved by least squares.

    Parameters
    ----------
    P, T : R x Q and S x Q matrices
        The inputs and the targets, with a column per sample. Samples with a NaN are left out, with a warning.
    goal : float, default 0
        The mean squared error to reach; under R12 to R14, the sum of squared errors.
    spread : float, default 1
        The distance from its centre at which a neuron's response has fallen to 0.5.
    MN : int, optional
        The most neurons; by default Q.
    DF : int, default 25
        The number of neurons between progress lines; NaN or infinity for none.

    Returns
    -------
    net : Network
        The radial neurons and a linear output. It needs no training.
    tr : TrainingRecord
        With ``nargout=2``: ``tr.perf`` is the error with each number of neurons in ``tr.epoch``.

    Examples
    --------
    >>> newrb([1, 2, 3, 4], [0, 2, 0, 2], 1e-9)([2, 3]).round(6) + 0
    NEWRB, neurons = 0, MSE = 1
    array([[2., 0.]])
    """
    P, T, bias = _read("newrb", P, T, given(spread, 1))
    goal, every = as_number(given(goal, 0), "newrb: goal"), as_number(given(DF, 25), "newrb: DF")
    if not (most := min(as_number(given(MN, math.inf), "newrb: MN"), P.shape[1])) >= 1 or not goal >= 0:
        raise ArgumentError(f"newrb: MN must be at least 1 and goal at least 0, got {most:g} and {goal:g}.")
    chosen, solution, errors = _grow(P, T, bias, goal, most, every)
    solution.warn_if_deficient("newrb", _ALIKE_NEURONS)
    net = _interpolating("Radial Basis Network", P, T, P[:, chosen], bias, solution)
    record = TrainingRecord(epoch=np.arange(len(errors), dtype=float), perf=np.array(errors), goal=goal)
    return outputs("newrb", nargout, net, record)


@constructor(is_random=False)
def newgrnn(P: Data, T: Data, spread: float = 1) -> Network:
    """A generalised regression network: the mean of the targets, weighted by how near their samples are.

    y = T a / sum(a), where each sample's a = 0.5^((distance / spread)^2). A wider spread gives a smoother fit.

    Parameters
    ----------
    P, T : R x Q and S x Q matrices
        The inputs and the targets, with a column per sample. Samples with a NaN are left out, with a warning.
    spread : float, default 1
        The distance from its centre at which a neuron's response has fallen to 0.5.

    Returns
    -------
    net : Network
        A radial neuron on every sample. It needs no training.

    Examples
    --------
    >>> newgrnn([0, 2], [1, 5])([1])
    array([[3.]])
    """
    P, T, bias = _read("newgrnn", P, T, given(spread, 1))
    net = _radial("Generalized Regression Neural Network", P, T, P, bias, "purelin", output_bias=False)
    net.layerWeights[1, 0].weightFcn, net.LW[1, 0] = "normprod", T
    return net


@constructor(is_random=False)
def newpnn(P: Data, T: Data, spread: float = 0.1) -> Network:
    """A probabilistic network, which picks the class whose samples are nearest in sum.

    y = compet(T a), where each sample's a = 0.5^((distance / spread)^2).

    Parameters
    ----------
    P : R x Q matrix
        The inputs, with a column per sample. Samples with a NaN are left out, with a warning.
    T : S x Q matrix
        Their classes, as `ind2vec` codes them.
    spread : float, default 0.1
        The distance from its centre at which a neuron's response has fallen to 0.5.

    Returns
    -------
    net : Network
        A radial neuron on every sample. It needs no training.

    Examples
    --------
    >>> vec2ind(newpnn([1, 2, 7], ind2vec([1, 1, 2]), 1)([3, 6]))
    array([[1., 2.]])
    """
    P, T, bias = _read("newpnn", P, T, given(spread, 0.1))
    warn_of_class_numbers(T, "newpnn")
    net = _radial("Probabilistic Neural Network", P, T, P, bias, "compet", output_bias=False)
    net.LW[1, 0] = T
    return net
