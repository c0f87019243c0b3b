"""A network's gradient and Jacobian, for those who write their own training."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from nntoolbox.core.arrays import Array, check_size
from nntoolbox.core.declarations import toolbox_function
from nntoolbox.core.errors import ArgumentError, UnknownNameError
from nntoolbox.core.kinds import REALS
from nntoolbox.core.registry import Record
from nntoolbox.engine.buffers import buffers_for
from nntoolbox.engine.loss import Loss
from nntoolbox.model.network import Network, as_network
from nntoolbox.training.data_set import read_data_set, targets_missing
from nntoolbox.training.masking import MaskedData

# Each step away from the weights, with its share of the derivative.
Stencil: TypeAlias = dict[float, float]


class Derivative(Record):
    """A way to find derivatives by the weights."""

    kind = "derivative function"
    usage = """
        Name it in ``net.derivFcn``, or call it::

            gwb = {name}("dperf_dwb", net, X, T, Xi, Ai, EW)   # the gradient
            jwb = {name}("de_dwb", net, X, T, Xi, Ai, EW)      # the Jacobian

        Parameters
        ----------
        wanted : "dperf_dwb" or "de_dwb"
            The derivative of the performance, or of each error t - y.
        net : Network
            A configured network. All the samples count, whatever its division.
        X, T : matrices, or Cells of them
            The inputs and the targets, as `train` takes them.
        Xi, Ai, EW : optional
            The delays' first contents, and the error weights. In the Jacobian, an error is scaled by the root of
            its weight and by any ``normalization``, and one that is NaN has zeros.

        Returns
        -------
        d : array
            A row for each element of `getwb`. The gradient is one column, and points uphill. The Jacobian has a column
            for each error: output by output, then sample by sample, then step by step.
        """

    def __init__(self, stencil: Callable[[], Stencil | None]) -> None:
        super().__init__(stencil)
        self.stencil = stencil()

    @np.errstate(all="ignore")
    def __call__(
        self, wanted: str, net: Network, X: Any, T: Any, Xi: Any = None, Ai: Any = None, EW: Any = None
    ) -> Array:
        if not isinstance(wanted, str) or wanted not in ("dperf_dwb", "de_dwb"):
            raise UnknownNameError(f"{self.name}: the first argument must be 'dperf_dwb' or 'de_dwb'.")
        net = as_network(net, self.name).copy()
        if 0 in net.input_sizes + net.output_sizes:
            raise ArgumentError(f"{self.name}: the network is not configured. Write net = configure(net, X, T).")
        net.derivFcn = self.name
        data_set = read_data_set(net, X, T, Xi, Ai, EW, self.name)
        if data_set.targets is None:
            raise targets_missing(self.name)
        with buffers_for(net) as buffers:
            loss = MaskedData(net, buffers, data_set, in_order=wanted == "de_dwb").loss(even_if_empty=True)
            assert loss
            if wanted == "de_dwb":
                check_size((buffers.plan.size, loss.targets.size), f"{self.name}: the Jacobian")
                return _by_differences(loss, _errors, self.stencil) if self.stencil else _jacobian(loss)
            if not loss.count:
                raise ArgumentError(f"{self.name}: every sample has a NaN target or input.")
            if self.stencil:
                return _by_differences(loss, type(loss).value, self.stencil)
            return loss.value_and_gradient()[1][:, None]


def _jacobian(loss: Loss) -> Array:
    loss.batch.update_states()
    by_column = np.empty((*loss.targets.T.shape, loss.plan.size))
    for part, columns in loss.jacobians():
        by_column[columns] = -part
    return by_column.reshape(-1, loss.plan.size).T[loss.plan.learning].copy()


def _errors(loss: Loss) -> Array:
    loss.batch.update_states()
    raw = np.hstack([forward.output.copy() for forward, _ in loss.batch.forward_passes()])
    errors = loss.targets - loss.plan.restored(raw)
    return (errors if loss.error_weights is None else errors * np.sqrt(loss.error_weights)).ravel(order="F")


def _by_differences(loss: Loss, measured: Callable[[Loss], Any], stencil: Stencil) -> Array:
    buffers = loss.buffers

    def moved(index: int, step: float) -> Any:
        before = buffers.weights[index]
        buffers.weights[index] += step
        buffers.version += 1
        result = measured(loss)
        buffers.weights[index] = before
        return result

    indices = np.arange(loss.plan.size)[loss.plan.learning]
    rows = [sum(share * moved(index, step) for step, share in stencil.items()) for index in indices]
    return np.array(rows).reshape(len(rows), np.size(measured(loss)))


@toolbox_function("d", REALS)
@Derivative
def defaultderiv() -> None:
    """The exact derivatives by a network's weights and biases, through time if it has delays.

    Examples
    --------
    >>> defaultderiv("dperf_dwb", newlin([[0, 1]], 1), [1, 2], [1, 1]).T
    array([[-2., -3.]])
    """


@toolbox_function("d", REALS)
@Derivative
def bttderiv() -> None:
    """Backpropagation through time, which gives the same exact derivatives as `defaultderiv`.

    Examples
    --------
    >>> bttderiv("de_dwb", newlin([[0, 1]], 1), [1, 2], [1, 1])
    array([[-1., -1.],
           [-1., -2.]])
    """


@toolbox_function("d", REALS)
@Derivative
def fpderiv() -> None:
    """Forward propagation through time, which gives the same exact derivatives as `defaultderiv`.

    Examples
    --------
    >>> fpderiv("dperf_dwb", newlin([[0, 1]], 1), [1, 2], [1, 1]).T
    array([[-2., -3.]])
    """


@toolbox_function("d", REALS)
@Derivative
def staticderiv() -> None:
    """Derivatives that stop at the delays between layers. They are exact for a network without those.

    Examples
    --------
    >>> staticderiv("dperf_dwb", newlin([[0, 1]], 1), [1, 2], [1, 1]).T
    array([[-2., -3.]])
    """


@toolbox_function("d", REALS)
@Derivative
def num2deriv() -> Stencil:
    """Derivatives from two points, (f(w + h) - f(w)) / h with h = 1e-7, to check others against.

    Examples
    --------
    >>> num2deriv("dperf_dwb", newlin([[0, 1]], 1), [1, 2], [1, 1]).T.round(5)
    array([[-2., -3.]])
    """
    return {1e-7: 1e7, 0: -1e7}


@toolbox_function("d", REALS)
@Derivative
def num5deriv() -> Stencil:
    """Derivatives by the five-point stencil with a step of 1e-4, to check others against.

    Examples
    --------
    >>> num5deriv("dperf_dwb", newlin([[0, 1]], 1), [1, 2], [1, 1]).T.round(9)
    array([[-2., -3.]])
    """
    return {steps * 1e-4: share / 12e-4 for steps, share in ((-2, 1), (-1, -8), (1, 8), (2, -1))}
