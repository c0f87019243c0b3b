"""Transfer functions. Each is one record: its formula, derivative and ranges.

The formula is a NumPy expression, from which `genFunction` writes the function in every language.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial
from operator import imul
from typing import Any, Literal, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike

from nntoolbox.core import infer
from nntoolbox.core.arrays import Array, as_array, as_column, as_matrix, is_skipped, shape_text
from nntoolbox.core.cell import Cell, same_value
from nntoolbox.core.declarations import python_only, toolbox_function
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError, SizeError, UnknownNameError
from nntoolbox.core.kinds import ANY, AS_ARRAY, REALS, Kind
from nntoolbox.core.registry import Record, registered
from nntoolbox.core.sequences import map_matrices
from nntoolbox.core.struct import Struct
from nntoolbox.functions.weighting import netsum
from nntoolbox.plain.arrays.toolbox import keeping_shape

Formula: TypeAlias = Callable[[Array], Any]  # the output, from the net input
Derivative: TypeAlias = Callable[[Array, Array], Any]  # da/dn, from the net input and the output
InPlace: TypeAlias = Callable[[Array, Array], Any]  # puts the output into its second argument
Interval: TypeAlias = tuple[float, float]

UNBOUNDED = (-math.inf, math.inf)
# NumPy takes 0-d arrays faster than Python numbers, which shows in sample-by-sample training.
_ZERO, _ONE, _TWO, _MINUS_TWO = np.array(0.0), np.array(1.0), np.array(2.0), np.array(-2.0)


def _elementwise_kind(given: list[Kind]) -> Kind:
    if len(given) != 1 or not given[0].is_real:
        return ANY
    made = REALS.sized(*given[0].shape)
    return made._replace(forms=made.forms | given[0].forms & AS_ARRAY)


class Transfer(Record):
    """A transfer function that acts on each element alone."""

    kind = "transfer function"
    output_kind = staticmethod(_elementwise_kind)
    usage = """
        Name it in a layer's ``transferFcn``, or call it::

            A = {name}(N)
            A = {name}(N, b)             # version 2: the bias column b is added first
            dA_dN = {name}("dn", N, A)   # the derivative
            {name}("output")             # the range of its output, as [low, high]
            {name}("active")             # the range of net inputs over which it is not flat

        Parameters
        ----------
        n : S x Q matrix or Cell of them, with no default
            The net inputs: a row per neuron and a column per sample.
        *more
            What the other calling forms take.

        Returns
        -------
        A : S x Q matrix or Cell of them
            The outputs.
        """
    _how_to_add = " Give it with its derivative: transfer_function(name, function, derivative)."

    def __init__(
        self, formula: Formula, da_dn: Derivative, output: Interval, active: Interval, in_place: InPlace | None = None
    ) -> None:
        super().__init__(formula)
        self.formula, self.da_dn = formula, da_dn
        self.output_range, self.active_range = output, active
        self.write: InPlace = in_place or self._write_formula
        self.quick = self.write  # the same to within rounding, for where the last bit cannot matter

    def _write_formula(self, n: Array, a: Array) -> None:
        a[...] = self.formula(n)

    @overload
    def __call__(self, n: Cell, *more: Any) -> Cell: ...
    @overload
    def __call__(self, n: float) -> float: ...
    @overload
    def __call__(self, n: Literal["name", "deriv"]) -> str: ...  # type: ignore[overload-overlap]
    @overload
    def __call__(self, n: ArrayLike, *more: Any) -> Array: ...
    def __call__(self, n: Any = None, *more: Any) -> Any:
        if n is None:
            raise ArgumentTypeError(f"{self.name} needs the net input. To name it for a layer, write '{self.name}'.")
        if isinstance(n, str):
            return self._answer(n, *more)
        if more:
            n = self._with_bias(n, *more)
        if isinstance(n, Cell):
            return map_matrices(self._value, n, f"{self.name}: N")
        return self._value(self._input(n))

    def _with_bias(self, n: Any, bias: Any, *more: Any) -> Any:
        if more:
            raise ArgumentTypeError(f"{self.name} takes the net input and, as in version 2, a bias to add to it.")
        if isinstance(bias, Struct):
            self.refuse_parameters(bias)
        return n if is_skipped(bias) else netsum(n, as_column(bias, f"{self.name}: the bias"))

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
        if question in ("dn", "da_dn") and more:
            self.refuse_parameters(*more[2:])
            return self.derivative(*more[:2])
        if question == "apply" and more:
            return self(*more)
        self.refuse_parameters(*more)
        match question:
            case "output" | "outputRange":
                return np.array([self.output_range], dtype=float)
            case "active" | "activeInputRange":
                return np.array([self.active_range], dtype=float)
            case "deriv":
                return f"d{self.name}"
            case "name":
                return self.name
            case "fullderiv":
                return float(isinstance(self, NormalisedTransfer))
            case "fpnames":
                return Cell()
            case "fpdefaults" | "defaultParam":
                return Struct()
        raise UnknownNameError(
            f"{self.name}: N must be numbers, or 'output', 'active', or 'dn' followed by N; got {question!r}."
        )

    @np.errstate(all="ignore")
    def derivative(self, N: Any, A: Any = None) -> Any:
        """The derivative da/dn at the net input `N`, whose output `A` is computed if it is not given."""
        n = self._input(A if is_skipped(N) and A is not None else N)
        a = np.asarray(self._value(n)) if is_skipped(A) else self._input(A)
        if a.size != n.size:
            raise SizeError(f"d{self.name}: N is {shape_text(n.shape)} but A is {shape_text(a.shape)}.")
        a = a.reshape(n.shape)
        return self._derivative_from_output(a) if is_skipped(N) else self._derivative(n, a)

    def _derivative_from_output(self, a: Array) -> Any:
        """Coursework passes [] for N where the derivative needs only A."""
        at_one, at_other = (self._derivative(np.full(a.shape, n), a) for n in (0.5, -3.0))
        if not same_value(at_one, at_other):
            raise ArgumentError(f"d{self.name}: the derivative needs the net input N, but that is empty.")
        return at_one

    def _derivative(self, n: Array, a: Array) -> Any:
        return np.zeros(n.shape) + self.da_dn(n, a)

    def backward(self, n: Array, a: Array, delta: Array) -> None:
        """Turn derivatives with respect to `a` into derivatives with respect to `n`, in place."""
        delta *= self.da_dn(n, a)

    def backward_calls(self, n: Array, a: Array, delta: Array) -> list[Callable[[], Any]]:
        """`backward`, bound to these buffers."""
        return [partial(self.backward, n, a, delta)]


class TanhTransfer(Transfer):
    """Nearly every hidden layer has this one, so its derivative allocates nothing."""

    def __init__(self, *definition: Any) -> None:
        super().__init__(*definition)
        self.quick = np.tanh

    def backward_calls(self, n: Array, a: Array, delta: Array) -> list[Callable[[], Any]]:
        da_dn = np.empty(a.shape)
        return [partial(np.square, a, da_dn), partial(np.subtract, _ONE, da_dn, da_dn), partial(imul, delta, da_dn)]


class ColumnTransfer(Transfer):
    """A transfer function that couples the neurons of a layer, so that a 1-D input is one neuron's row."""

    output_kind = staticmethod(infer.if_first_real(REALS))  # type: ignore[assignment]

    def _input(self, n: Any) -> Array:
        return as_matrix(n, f"{self.name}: N")


class NormalisedTransfer(ColumnTransfer):
    """a = f(n) / sum f(n), down each column. Its `da_dn` is the derivative of log f."""

    def _derivative(self, n: Array, a: Array) -> Cell:
        """A Jacobian matrix per sample."""
        jacobians = np.repeat(np.eye(len(n))[:, :, None], n.shape[1], axis=2)
        self.backward(n, a, jacobians)
        return Cell.from_signals([jacobians.transpose(0, 2, 1)])

    def backward(self, n: Array, a: Array, delta: Array) -> None:
        delta -= (delta * a).sum(axis=-2, keepdims=True)
        delta *= a * self.da_dn(n, a)


def transfer(
    derivative: Derivative,
    output_range: Interval = UNBOUNDED,
    active_range: Interval = UNBOUNDED,
    family: type[Transfer] = Transfer,
    in_place: InPlace | None = None,
) -> Callable[[Formula], Transfer]:
    """Declare and register a formula. `in_place` may compute the same without allocating, where speed matters."""

    def record(formula: Formula) -> Transfer:
        made = family(formula, derivative, output_range, active_range, in_place)
        plain = None if isinstance(made, ColumnTransfer) else keeping_shape(made.name)
        return toolbox_function("A", family.output_kind, plain=plain)(made)

    return record


def _write_purelin(n: Array, a: Array) -> None:
    a[...] = n


@transfer(lambda n, a: 1.0, in_place=_write_purelin)
def purelin(n: Array) -> Any:
    """Linear transfer function: a = n.

    Examples
    --------
    >>> purelin([-2, 3])
    array([-2.,  3.])
    """
    return n


def _write_logsig(n: Array, a: Array) -> None:
    np.exp(np.negative(n, a), a)
    np.divide(_ONE, np.add(a, _ONE, a), a)


@transfer(lambda n, a: a * (_ONE - a), (0, 1), (-4, 4), in_place=_write_logsig)
def logsig(n: Array) -> Any:
    """Logistic sigmoid: a = 1 / (1 + exp(-n)).

    Examples
    --------
    >>> logsig(0)
    0.5
    """
    return 1 / (1 + np.exp(-n))


def _write_tansig(n: Array, a: Array) -> None:
    # Not np.tanh: it saturates at other inputs, and trainrp follows even the faintest gradient.
    np.exp(np.multiply(n, _MINUS_TWO, a), a)
    np.divide(_TWO, np.add(a, _ONE, a), a)
    np.subtract(a, _ONE, a)


@transfer(lambda n, a: _ONE - a * a, (-1, 1), (-2, 2), TanhTransfer, _write_tansig)
def tansig(n: Array) -> Any:
    """Hyperbolic tangent sigmoid: a = 2 / (1 + exp(-2n)) - 1.

    Examples
    --------
    >>> round(tansig(1), 4)
    0.7616
    """
    return np.tanh(n)


@transfer(lambda n, a: 0.0, (0, 1), (0, 0), in_place=lambda n, a: np.heaviside(n, _ONE, a))
def hardlim(n: Array) -> Any:
    """Hard limit: a = 1 where n >= 0, otherwise 0.

    Examples
    --------
    >>> hardlim([-1, 0, 1])
    array([0., 1., 1.])
    """
    return np.heaviside(n, 1)


@transfer(lambda n, a: 0.0, (-1, 1), (0, 0))
def hardlims(n: Array) -> Any:
    """Symmetric hard limit: a = 1 where n >= 0, otherwise -1.

    Examples
    --------
    >>> hardlims([-1, 0, 1])
    array([-1.,  1.,  1.])
    """
    return _TWO * np.heaviside(n, _ONE) - _ONE


@transfer(lambda n, a: n >= 0, (0, math.inf), (0, math.inf), in_place=lambda n, a: np.maximum(n, _ZERO, out=a))
def poslin(n: Array) -> Any:
    """Positive linear: a = max(n, 0).

    Examples
    --------
    >>> poslin([-1, 2])
    array([0., 2.])
    """
    return np.maximum(n, 0)


@transfer(lambda n, a: (n >= 0) & (n <= 1), (0, 1), (0, 1))
def satlin(n: Array) -> Any:
    """Saturating linear: a = n, held between 0 and 1.

    Examples
    --------
    >>> satlin([-1, 0.5, 2])
    array([0. , 0.5, 1. ])
    """
    return np.minimum(np.maximum(n, _ZERO), _ONE)


@transfer(lambda n, a: np.abs(n) <= 1, (-1, 1), (-1, 1))
def satlins(n: Array) -> Any:
    """Symmetric saturating linear: a = n, held between -1 and 1.

    Examples
    --------
    >>> satlins([-2, 0.5, 2])
    array([-1. ,  0.5,  1. ])
    """
    return np.minimum(np.maximum(n, -1.0), _ONE)


def _write_radbas(n: Array, a: Array) -> None:
    np.exp(np.negative(np.square(n, a), a), a)


@transfer(lambda n, a: _MINUS_TWO * n * a, (0, 1), (-2, 2), in_place=_write_radbas)
def radbas(n: Array) -> Any:
    """Radial basis: a = exp(-n^2).

    Examples
    --------
    >>> round(radbas(0.8326), 3)
    0.5
    """
    return np.exp(-np.square(n))


@transfer(lambda n, a: _MINUS_TWO * n, (0, 1), (-2, 2), NormalisedTransfer)
def radbasn(n: Array) -> Any:
    """Normalised radial basis: a = exp(-n^2), scaled so that each column sums to 1.

    Examples
    --------
    >>> radbasn([[1], [-1]]).T
    array([[0.5, 0.5]])
    """
    return softmax.formula(-np.square(n))


@transfer(lambda n, a: -np.sign(n) * (np.abs(n) <= 1), (0, 1), (-1, 1))
def tribas(n: Array) -> Any:
    """Triangular basis: a = max(1 - |n|, 0).

    Examples
    --------
    >>> tribas([-2, 0, 0.5])
    array([0. , 1. , 0.5])
    """
    return np.maximum(1 - np.abs(n), 0)


def _write_compet(n: Array, a: Array) -> None:
    if n.shape[1] == 1:
        a.fill(0.0)
        if not math.isnan(n.item(winner := n.argmax())):
            a[winner, 0] = 1.0
            return
    # Comparing with the largest is right unless there is a tie or NaN.
    elif (np.equal(n, n.max(axis=0), a).sum(axis=0) == 1).all():
        return
    a.fill(0.0)
    winners = n.argmax(axis=0), np.arange(n.shape[1])
    a[winners] = 1.0
    a[:, np.isnan(n[winners])] = np.nan


@transfer(lambda n, a: 0.0, (0, 1), family=ColumnTransfer, in_place=_write_compet)
def compet(n: Array) -> Any:
    """Competition: a = 1 for the largest element of each column (the first of equals), and 0 for the rest.

    Examples
    --------
    >>> compet([[0], [1], [-0.5]]).T
    array([[0., 1., 0.]])
    """
    largest = n.max(axis=0)
    is_largest = n == largest
    return np.where(np.isnan(largest), np.nan, is_largest & (is_largest.cumsum(axis=0) == 1))


def _write_softmax(n: Array, a: Array) -> None:
    np.exp(np.subtract(n, n.max(axis=0), a), a)
    a /= a.sum(axis=0)


@transfer(lambda n, a: 1.0, (0, 1), family=NormalisedTransfer, in_place=_write_softmax)
def softmax(n: Array) -> Any:
    """Soft maximum: a = exp(n), scaled so that each column sums to 1.

    Examples
    --------
    >>> softmax([[0], [1], [-0.5], [0.5]]).T.round(4)
    array([[0.1674, 0.4551, 0.1015, 0.276 ]])
    """
    powers = np.exp(n - n.max(axis=0))
    return powers / powers.sum(axis=0)


@transfer(lambda n, a: np.square(_ONE - np.abs(a)), (-1, 1), (-2, 2))
def elliotsig(n: Array) -> Any:
    """Elliot's sigmoid: a = n / (1 + |n|).

    Examples
    --------
    >>> elliotsig([-1, 3])
    array([-0.5 ,  0.75])
    """
    return n / (1 + np.abs(n))


@transfer(lambda n, a: 2 * np.abs(n) / np.square(1 + n * n), (-1, 1), (-2, 2))
def elliot2sig(n: Array) -> Any:
    """Elliot's second sigmoid: a = sign(n) n^2 / (1 + n^2).

    Examples
    --------
    >>> elliot2sig([-1, 3])
    array([-0.5,  0.9])
    """
    return n * np.abs(n) / (1 + n * n)


@transfer(lambda n, a: -a * a)
def netinv(n: Array) -> Any:
    """Inverse: a = 1 / n.

    Examples
    --------
    >>> netinv(4)
    0.25
    """
    return 1 / n


class UserTransfer(Transfer):
    """A transfer function that a user gave, with its derivative."""

    def __init__(self, name: str, function: Formula, da_dn: Derivative, output: Interval, active: Interval) -> None:
        def formula(n: Array) -> Any:
            return function(n)

        formula.__name__, formula.__doc__ = name, function.__doc__
        super().__init__(formula, da_dn, output, active)
        self._definition = (name, function, da_dn, output, active)

    def __reduce__(self) -> tuple[Any, ...]:
        return UserTransfer, self._definition


@python_only()
def transfer_function(
    name: str,
    function: Formula,
    derivative: Derivative,
    output_range: Interval = UNBOUNDED,
    active_range: Interval = UNBOUNDED,
) -> Transfer:
    """Make a transfer function of your own, for use in any layer by its name or as the result.

    Parameters
    ----------
    name : str
        A word that the toolbox does not use.
    function : callable
        ``function(n)`` gives the output for each element of an array. If it is a NumPy expression,
        `genFunction` can export it.
    derivative : callable
        ``derivative(n, a)`` gives da/dn, from the net input or the output, whichever is handier.
    output_range, active_range : (low, high), default unbounded
        What it can output, and the inputs over which it is not flat. `initnw` spreads the neurons over the latter.

    Returns
    -------
    f : transfer function
        It is called as `tansig` is.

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


_DERIVATIVE_HELP = """The derivative of a transfer function with respect to its net input.

    ``d{name}(N, A)`` is ``{name}("dn", N, A)``, under the name that it had up to version 4.

    Parameters
    ----------
    N : S x Q matrix
        The net inputs.
    A : S x Q matrix, optional
        ``{name}(N)``, if it is at hand.

    Returns
    -------
    dA_dN : {shape}
        {meaning}

    Examples
    --------
    >>> N = [[0.5], [-2.0]]
    >>> d{name}(N, {name}(N)).shape
    {example}
    """


def _derivative_of(function: Transfer, name: str = "") -> Callable[..., Array | Cell]:
    def derivative(N: ArrayLike, A: ArrayLike | None = None) -> Array | Cell:
        result: Array | Cell = function.derivative(N, A)
        return result

    if isinstance(function, NormalisedTransfer):
        texts = {"shape": "1 x Q Cell", "meaning": "An S x S Jacobian matrix per sample.", "example": (1, 1)}
    else:
        texts = {"shape": "S x Q matrix", "meaning": "Each output's derivative by its net input.", "example": (2, 1)}
    derivative.__name__ = derivative.__qualname__ = name or f"d{function.name}"
    derivative.__doc__ = _DERIVATIVE_HELP.format(name=function.name, **texts)
    return toolbox_function("dA_dN")(derivative)


dpurelin, dlogsig, dtansig, dhardlim, dhardlims = map(_derivative_of, (purelin, logsig, tansig, hardlim, hardlims))
dposlin, dsatlin, dsatlins, dradbas, dradbasn = map(_derivative_of, (poslin, satlin, satlins, radbas, radbasn))
dtribas, dcompet, dsoftmax, delliotsig, dnetinv = map(_derivative_of, (tribas, compet, softmax, elliotsig, netinv))
dhardlms = _derivative_of(hardlims, "dhardlms")
