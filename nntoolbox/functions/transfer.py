"""Transfer functions. Each record holds a function's value, derivative and ranges.

The functions below write into `a`, so that training allocates nothing; called by name, they take `n` alone.
"""

import math
from collections.abc import Callable
from functools import partial
from operator import imul
from typing import Any, TypeAlias

import numpy as np

from nntoolbox.core import infer
from nntoolbox.core.arrays import Array, as_array, as_column, as_matrix, is_skipped, shape_text
from nntoolbox.core.cell import Cell
from nntoolbox.core.declarations import python_only, toolbox_function
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError, SizeError, UnknownNameError
from nntoolbox.core.kinds import ANY, AS_ARRAY, REALS, Kind
from nntoolbox.core.registry import Record, registered
from nntoolbox.core.sequences import map_matrices
from nntoolbox.functions.weighting import netsum

Writer: TypeAlias = Callable[[Array, Array], Any]
Slope: TypeAlias = Callable[[Array, Array], Any]
Range: TypeAlias = tuple[float, float]

UNBOUNDED = (-math.inf, math.inf)
# NumPy takes 0-d arrays faster than Python numbers, which shows in sample-by-sample training.
_ONE, _TWO, _MINUS_TWO = np.array(1.0), np.array(2.0), np.array(-2.0)


class Transfer(Record):
    """A transfer function that acts on each element alone."""

    kind = "transfer function"
    _how_to_add = " Give it with its derivative: transfer_function(name, function, derivative)."

    def __init__(self, write: Writer, slope: Slope, output: Range, active: Range, quick: Writer | None = None) -> None:
        super().__init__(write)
        self.write, self.slope = write, slope
        # The same to within rounding, for where the last bit cannot matter.
        self.quick = quick or write
        self.output_range, self.active_range = output, active

    def __call__(self, n: Any = None, *more: Any) -> Any:
        if n is None:
            raise ArgumentTypeError(f"{self.name} needs the net input, as in {self.name}(n).")
        if isinstance(n, str):
            return self._answer(n, *more)
        if len(more) > 1:
            raise ArgumentTypeError(f"{self.name} takes the net input and, as in version 2, a bias to add to it.")
        if more and not is_skipped(more[0]):
            n = netsum(n, as_column(more[0], f"{self.name}: the bias"))
        if isinstance(n, Cell):
            return map_matrices(self._value, n, f"{self.name}: N")
        return self._value(self._input(n))

    def _input(self, n: Any) -> Array:
        return as_array(n, f"{self.name}: N")

    @np.errstate(all="ignore")
    def _value(self, n: Array) -> Any:
        a = np.empty(n.shape)
        if a.size:
            self.write(n, a)
        return a if a.ndim else float(a)

    def _answer(self, question: str, *more: Any) -> Any:
        """MATLAB's queries by a text argument."""
        match question:
            case "dn" | "da_dn":
                return self.derivative(*more[:2])
            case "apply":
                return self(*more)
            case "output" | "outputRange":
                return np.array([self.output_range], dtype=float)
            case "active" | "activeInputRange":
                return np.array([self.active_range], dtype=float)
            case "deriv":
                return f"d{self.name}"
            case "name":
                return self.name
        raise UnknownNameError(f"{self.name}: N must be numbers, or 'dn', 'output' or 'active'; got {question!r}.")

    @np.errstate(all="ignore")
    def derivative(self, N: Any, A: Any = None) -> Any:
        """The derivative da/dn at the net input `N`, whose output `A` is computed if it is not given."""
        n = self._input(A if is_skipped(N) and A is not None else N)
        a = np.asarray(self._value(n)) if is_skipped(A) else self._input(A)
        if a.size != n.size:
            raise SizeError(f"d{self.name}: N is {shape_text(n.shape)} but A is {shape_text(a.shape)}.")
        return self._derivative(n, a.reshape(n.shape))

    def _derivative(self, n: Array, a: Array) -> Any:
        return np.zeros(n.shape) + self.slope(n, a)

    def pull(self, n: Array, a: Array, delta: Array) -> None:
        """Turn derivatives with respect to `a` into derivatives with respect to `n`, in place."""
        delta *= self.slope(n, a)

    def pull_calls(self, n: Array, a: Array, delta: Array) -> list[Callable[[], Any]]:
        """`pull`, bound to these buffers."""
        return [partial(self.pull, n, a, delta)]


class _Tansig(Transfer):
    """Nearly every hidden layer is this one, so its derivative allocates nothing."""

    def pull_calls(self, n: Array, a: Array, delta: Array) -> list[Callable[[], Any]]:
        slope = np.empty(a.shape)
        return [partial(np.square, a, slope), partial(np.subtract, _ONE, slope, slope), partial(imul, delta, slope)]


class ColumnTransfer(Transfer):
    """A transfer function that couples the neurons of a layer, so that a 1-D input is one neuron's row."""

    def _input(self, n: Any) -> Array:
        return as_matrix(n, f"{self.name}: N")


class NormalisedTransfer(ColumnTransfer):
    """a = f(n) / sum f(n), down each column. Its `slope` is that of log f."""

    def _derivative(self, n: Array, a: Array) -> Cell:
        """A Jacobian matrix per sample."""
        jacobians = np.repeat(np.eye(len(n))[:, :, None], n.shape[1], axis=2)
        self.pull(n, a, jacobians)
        return Cell.from_signals([jacobians.transpose(0, 2, 1)])

    def pull(self, n: Array, a: Array, delta: Array) -> None:
        delta -= (delta * a).sum(axis=-2, keepdims=True)
        delta *= a * self.slope(n, a)


def _transfer(
    slope: Slope, output: Range, active: Range, record: type[Transfer] = Transfer, quick: Writer | None = None
) -> Callable[[Writer], Transfer]:
    return lambda write: record(write, slope, output, active, quick)


def _elementwise_kind(given: list[Kind]) -> Kind:
    if len(given) != 1 or not given[0].is_real:
        return ANY
    made = REALS.sized(*given[0].shape)
    return made._replace(forms=made.forms | given[0].forms & AS_ARRAY)


@toolbox_function("y", _elementwise_kind)
@_transfer(lambda n, a: 1.0, UNBOUNDED, UNBOUNDED)
def purelin(n: Array, a: Array) -> None:
    """Linear transfer function: a = n.

    >>> purelin([-2, 3])
    array([-2.,  3.])
    """
    a[...] = n


@toolbox_function("y", _elementwise_kind)
@_transfer(lambda n, a: a * (_ONE - a), (0, 1), (-4, 4))
def logsig(n: Array, a: Array) -> None:
    """Logistic sigmoid: a = 1 / (1 + exp(-n)).

    >>> logsig(0)
    0.5
    """
    np.exp(np.negative(n, a), a)
    np.divide(_ONE, np.add(a, _ONE, a), a)


@toolbox_function("y", _elementwise_kind)
@_transfer(lambda n, a: _ONE - a * a, (-1, 1), (-2, 2), _Tansig, quick=np.tanh)
def tansig(n: Array, a: Array) -> None:
    """Hyperbolic tangent sigmoid: a = 2 / (1 + exp(-2n)) - 1.

    >>> round(tansig(1), 4)
    0.7616
    """
    # Not np.tanh: it saturates at other inputs, and trainrp follows even the faintest gradient.
    np.exp(np.multiply(n, _MINUS_TWO, a), a)
    np.divide(_TWO, np.add(a, _ONE, a), a)
    np.subtract(a, _ONE, a)


@toolbox_function("y", _elementwise_kind)
@_transfer(lambda n, a: 0.0, (0, 1), (0, 0))
def hardlim(n: Array, a: Array) -> None:
    """Hard limit: a = 1 where n >= 0, otherwise 0.

    >>> hardlim([-1, 0, 1])
    array([0., 1., 1.])
    """
    np.heaviside(n, _ONE, a)


@toolbox_function("y", _elementwise_kind)
@_transfer(lambda n, a: 0.0, (-1, 1), (0, 0))
def hardlims(n: Array, a: Array) -> None:
    """Symmetric hard limit: a = 1 where n >= 0, otherwise -1.

    >>> hardlims([-1, 0, 1])
    array([-1.,  1.,  1.])
    """
    np.subtract(np.heaviside(n, _ONE) * _TWO, _ONE, a)


@toolbox_function("y", _elementwise_kind)
@_transfer(lambda n, a: n >= 0, (0, math.inf), (0, math.inf))
def poslin(n: Array, a: Array) -> None:
    """Positive linear: a = max(n, 0).

    >>> poslin([-1, 2])
    array([0., 2.])
    """
    np.maximum(n, 0.0, out=a)


@toolbox_function("y", _elementwise_kind)
@_transfer(lambda n, a: (n >= 0) & (n <= 1), (0, 1), (0, 1))
def satlin(n: Array, a: Array) -> None:
    """Saturating linear: n, held between 0 and 1.

    >>> satlin([-1, 0.5, 2])
    array([0. , 0.5, 1. ])
    """
    np.minimum(np.maximum(n, 0.0), _ONE, out=a)


@toolbox_function("y", _elementwise_kind)
@_transfer(lambda n, a: np.abs(n) <= 1, (-1, 1), (-1, 1))
def satlins(n: Array, a: Array) -> None:
    """Symmetric saturating linear: n, held between -1 and 1.

    >>> satlins([-2, 0.5, 2])
    array([-1. ,  0.5,  1. ])
    """
    np.minimum(np.maximum(n, -1.0), _ONE, out=a)


@toolbox_function("y", _elementwise_kind)
@_transfer(lambda n, a: _MINUS_TWO * n * a, (0, 1), (-2, 2))
def radbas(n: Array, a: Array) -> None:
    """Radial basis: a = exp(-n^2).

    >>> round(radbas(0.8326), 3)
    0.5
    """
    np.exp(np.negative(np.square(n, a), a), a)


@toolbox_function()
@_transfer(lambda n, a: _MINUS_TWO * n, (0, 1), (-2, 2), NormalisedTransfer)
def radbasn(n: Array, a: Array) -> None:
    """Normalised radial basis: exp(-n^2), scaled so that each column sums to 1.

    >>> radbasn([[1], [-1]]).T
    array([[0.5, 0.5]])
    """
    softmax.write(-n * n, a)


@toolbox_function()
@_transfer(lambda n, a: -np.sign(n) * (np.abs(n) <= 1), (0, 1), (-1, 1))
def tribas(n: Array, a: Array) -> None:
    """Triangular basis: a = max(1 - |n|, 0).

    >>> tribas([-2, 0, 0.5])
    array([0. , 1. , 0.5])
    """
    np.maximum(_ONE - np.abs(n), 0.0, out=a)


@toolbox_function("y", infer.if_first_real(REALS))
@_transfer(lambda n, a: 0.0, (0, 1), UNBOUNDED, ColumnTransfer)
def compet(n: Array, a: Array) -> None:
    """Competition: 1 for the largest element of each column (the first of equals), 0 for the rest.

    >>> compet([[0], [1], [-0.5]]).T
    array([[0., 1., 0.]])
    """
    if n.shape[1] == 1:
        a.fill(0.0)
        if not math.isnan(n.item(winner := n.argmax())):
            a[winner, 0] = 1.0
            return
    # Comparing with the largest is quicker than finding its place, and is right unless there is a tie or NaN.
    elif (np.equal(n, n.max(axis=0), a).sum(axis=0) == 1).all():
        return
    a.fill(0.0)
    winners = n.argmax(axis=0), np.arange(n.shape[1])
    a[winners] = 1.0
    a[:, np.isnan(n[winners])] = np.nan


@toolbox_function("y", infer.if_first_real(REALS))
@_transfer(lambda n, a: 1.0, (0, 1), UNBOUNDED, NormalisedTransfer)
def softmax(n: Array, a: Array) -> None:
    """Soft maximum: exp(n), scaled so that each column sums to 1.

    >>> softmax([[0], [1], [-0.5], [0.5]]).T.round(4)
    array([[0.1674, 0.4551, 0.1015, 0.276 ]])
    """
    np.exp(np.subtract(n, n.max(axis=0), a), a)
    a /= a.sum(axis=0)


@toolbox_function()
@_transfer(lambda n, a: np.square(_ONE - np.abs(a)), (-1, 1), (-2, 2))
def elliotsig(n: Array, a: Array) -> None:
    """Elliot's sigmoid: a = n / (1 + |n|).

    >>> elliotsig([-1, 3])
    array([-0.5 ,  0.75])
    """
    np.divide(n, _ONE + np.abs(n), a)


@toolbox_function()
@_transfer(lambda n, a: -a * a, UNBOUNDED, UNBOUNDED)
def netinv(n: Array, a: Array) -> None:
    """Inverse: a = 1 / n.

    >>> netinv(4)
    0.25
    """
    np.divide(_ONE, n, a)


class UserTransfer(Transfer):
    """A transfer function that a user gave, with its derivative."""

    def __init__(self, name: str, function: Callable[[Array], Any], slope: Slope, output: Range, active: Range) -> None:
        def write(n: Array, a: Array) -> None:
            a[...] = function(n)

        write.__name__, write.__doc__ = name, function.__doc__
        super().__init__(write, slope, output, active)
        self._definition = (name, function, slope, output, active)

    def __reduce__(self) -> tuple[Any, ...]:
        return UserTransfer, self._definition


@python_only()
def transfer_function(
    name: str,
    function: Callable[[Array], Any],
    derivative: Slope,
    output_range: Range = UNBOUNDED,
    active_range: Range = UNBOUNDED,
) -> Transfer:
    """Make a transfer function of your own, for use in any layer by its name or as the result.

    Parameters
    ----------
    function : callable
        ``function(n)`` gives the output for each element of an array.
    derivative : callable
        ``derivative(n, a)`` gives da/dn, from the net input or the output, whichever is handier.
    output_range, active_range : (low, high)
        What it can output, and the inputs over which it is not flat. `initnw` spreads the neurons over the latter.

    Examples
    --------
    A sigmoid with a slope of 2:

    >>> steep = transfer_function(
    ...     "steep", lambda n: 1 / (1 + np.exp(-2 * n)), lambda n, a: 2 * a * (1 - a), (0, 1), (-2, 2)
    ... )
    >>> net = newff([[0, 1]], [3, 1], [steep, "purelin"])
    >>> net.layers[0].transferFcn, steep(0)
    ('steep', 0.5)
    """
    if not (isinstance(name, str) and callable(function) and callable(derivative)):
        raise ArgumentTypeError("transfer_function: expected a name, function(n) and derivative(n, a).")
    taken = registered(Transfer.kind).get(name.lower())
    if not name.isidentifier() or (taken and not isinstance(taken, UserTransfer)):
        raise ArgumentError(f"transfer_function: the name must be a word that the toolbox does not use, got {name!r}.")
    return UserTransfer(name, function, derivative, output_range, active_range)


def _derivative_of(transfer: Transfer, name: str = "") -> Callable[..., Any]:
    return toolbox_function("dA_dN", name=name or f"d{transfer.name}")(transfer.derivative)


dpurelin, dlogsig, dtansig, dhardlim, dhardlims = map(_derivative_of, (purelin, logsig, tansig, hardlim, hardlims))
dposlin, dsatlin, dsatlins, dradbas, dradbasn = map(_derivative_of, (poslin, satlin, satlins, radbas, radbasn))
dtribas, dcompet, dsoftmax, delliotsig, dnetinv = map(_derivative_of, (tribas, compet, softmax, elliotsig, netinv))
dhardlms = _derivative_of(hardlims, "dhardlms")
