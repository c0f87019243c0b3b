"""Weight functions, distances and net input functions: how a layer combines its weights with its inputs."""

import operator
from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import Any, Literal, NamedTuple, TypeAlias, overload

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike

from nntoolbox.core import infer
from nntoolbox.core.arrays import Array, as_array, as_column, as_count, as_matrix, check_size, is_skipped, shape_text
from nntoolbox.core.cell import Cell
from nntoolbox.core.declarations import toolbox_function
from nntoolbox.core.errors import ArgumentTypeError, SizeError
from nntoolbox.core.kinds import REALS
from nntoolbox.core.registry import Record
from nntoolbox.core.sequences import as_cell
from nntoolbox.core.struct import Struct
from nntoolbox.core.threads import one_blas_thread

Combine: TypeAlias = Callable[[Array, Array], Array]
# dz/dw and dz/dp, each indexed (neuron, input element, sample) or broadcasting to that.
Derivatives: TypeAlias = Callable[[Array, Array, Array], tuple[Array, Array]]


class PerNeuron(NamedTuple):
    """One neuron's row of Z, from its weights as a column w and the inputs p."""

    formula: Callable[[Array, Array], Any]


# What is exported: Z as a NumPy expression of W and p, or a row of it. None is for what cannot weight an input.
WeightFormula: TypeAlias = Callable[[Array, Array], Any] | PerNeuron | None


class WeightFunction(Record):
    """z = f(W, P). Given positions alone, it measures them against each other."""

    kind = "weight function"
    usage = """
        Name it in a weight's ``weightFcn`` or a layer's ``distanceFcn``, or call it::

            Z = {name}(W, P)
            D = {name}(pos)              # between every two columns of pos
            {name}("size", S, R)         # the size of W, for S neurons on R inputs
            {name}("dp", W, P, Z)        # dz/dp: for dotprod W, otherwise a Cell with an S x R matrix per sample
            {name}("dw", W, P, Z)        # dz/dw: for dotprod P, otherwise a Cell with an R x Q matrix per neuron

        Parameters
        ----------
        W : S x R matrix
            The weights, a row per neuron. Given alone, it is `pos`: a column per position.
        P : R x Q matrix, optional
            The inputs, a column per sample.
        FP : empty, optional
            MATLAB's struct of function parameters. There are none.
        *more
            What the forms with text take.

        Returns
        -------
        Z : S x Q matrix
            The value for each neuron and sample, or for each two positions.
        """

    def __init__(self, combine: Combine, derivatives: Derivatives, formula: WeightFormula) -> None:
        super().__init__(combine)
        self.combine, self.derivatives, self.formula = combine, derivatives, formula

    def weight_shape(self, neurons: int, inputs: int) -> tuple[int, int]:
        return neurons, inputs

    @overload
    def __call__(
        self, W: Literal["dp", "dw", "dz_dp", "dz_dw"], P: ArrayLike, FP: ArrayLike, *more: Any
    ) -> Array | Cell: ...
    @overload
    def __call__(self, W: ArrayLike, P: ArrayLike | None = None, FP: Struct | int | None = None) -> Array: ...
    @np.errstate(all="ignore")
    def __call__(self, W: Any, P: Any = None, FP: Any = None, *more: Any) -> Any:
        if isinstance(W, str) and W in ("dp", "dw", "dz_dp", "dz_dw"):
            self.refuse_parameters(*more[1:])
            return self._derivative(W[-1], as_matrix(P, f"{self.name}: W"), as_matrix(FP, f"{self.name}: P"))
        self.refuse_parameters(*more)
        if isinstance(W, str) and W == "size":
            return np.array([self.weight_shape(as_count(P, f"{self.name}: S"), as_count(FP, f"{self.name}: R"))], float)
        self.refuse_query(W)
        self.refuse_parameters(FP)
        return self._weighed(W, P)

    def _derivative(self, by: str, W: Array, P: Array) -> Array | Cell:
        Z = self._weighed(W, P)
        if self is dotprod:
            return (P if by == "w" else W).copy()
        check_size((len(Z), *P.shape), f"{self.name}: the derivatives")
        found = self.derivatives(W, P, Z)[by == "p"]
        whole = np.broadcast_to(found, (len(Z), found.shape[1], Z.shape[1]))
        return Cell.from_signals([(whole.swapaxes(1, 2) if by == "p" else whole.swapaxes(0, 1)).copy()])

    def _weighed(self, W: ArrayLike, P: ArrayLike | None) -> Array:
        weights = as_matrix(W, f"{self.name}: W")
        if P is None or (isinstance(P, list | tuple | Struct) and not P):
            weights, inputs = weights.T, weights
        else:
            inputs = (as_column if as_array(P, f"{self.name}: P").ndim == 1 and weights.shape[1] > 1 else as_matrix)(
                P, f"{self.name}: P"
            )
        if weights.shape[1] != len(inputs):
            raise SizeError(
                f"{self.name}: W is {shape_text(weights.shape)} and P is {shape_text(inputs.shape)}, "
                "but W needs a column for each row of P."
            )
        check_size((len(weights), inputs.shape[1]), f"{self.name}: the result")
        return self.combine(weights, inputs)


def _weighting(derivatives: Derivatives, formula: WeightFormula) -> Callable[[Combine], WeightFunction]:
    return lambda combine: WeightFunction(combine, derivatives, formula)


def _by_difference(derivative: Callable[[Array, Array], Any]) -> Derivatives:
    """The derivatives of a distance, given as a function of w - p and of the distance."""

    def derivatives(W: Array, P: Array, Z: Array) -> tuple[Array, Array]:
        by_weight = derivative(W[:, :, None] - P, Z[:, None])
        return by_weight, -by_weight

    return derivatives


def _euclidean(w: Array, p: Array) -> Any:
    return np.sqrt(np.square(w - p).sum(axis=0))


_euclidean_derivatives = _by_difference(lambda difference, z: difference / np.where(z == 0, 1, z))


@toolbox_function("Z")
@_weighting(lambda W, P, Z: (P[None], W[:, :, None]), lambda W, p: W @ p)
def dotprod(W: Array, P: Array) -> Array:
    """Matrix product: Z = W P.

    Examples
    --------
    >>> dotprod([[1, 2]], [[3], [4]])
    array([[11.]])
    """
    return W @ P


def _column_sums(P: Array) -> Array:
    sums = np.abs(P).sum(axis=0)
    return np.where(sums == 0, 1, sums)


@toolbox_function("Z")
@_weighting(
    lambda W, P, Z: (P[None] / _column_sums(P), (W[:, :, None] - Z[:, None] * np.sign(P)) / _column_sums(P)),
    lambda W, p: W @ p / _column_sums(p),
)
def normprod(W: Array, P: Array) -> Array:
    """Normalised product: Z = W P, divided by the sum of the magnitudes in each column of P.

    Examples
    --------
    >>> normprod([[1, 3]], [[2], [2]])
    array([[2.]])
    """
    return W @ P / _column_sums(P)


def squared_distances(W: Array, P: Array, out: Array) -> Array:
    """From each row of W to each column of P, good to twelve digits even between near neighbours."""
    if W.size * P.shape[1] > 100_000 and P.shape[1] > 4 and len(P) > 1:
        return _distances_by_product(W, P, out)
    difference = W.T[:, :, None] - P[:, None]
    np.einsum("rsq,rsq->sq", difference, difference, out=out)
    return out


@one_blas_thread
def _distances_by_product(W: Array, P: Array, squares: Array) -> Array:
    # Centring on a row of W, not on a mean, keeps whole-numbered data and its ties exact.
    centre = W[0] if np.isfinite(W[0]).all() else np.zeros(len(P))
    near_W, near_P = W - centre, P - centre[:, None]
    of_W, of_P = np.einsum("sr,sr->s", near_W, near_W), np.einsum("rq,rq->q", near_P, near_P)
    left = np.column_stack([-2 * near_W, of_W, np.ones(len(W))])
    np.matmul(left, np.vstack([near_P, np.ones_like(of_P), of_P]), out=squares)
    # The product cancels where two points nearly coincide, so those pairs are measured directly.
    close = np.flatnonzero(squares < 1e-3 * of_P)
    for start in range(0, len(close), 4096):
        rows, columns = np.divmod(close[start : start + 4096], P.shape[1])
        squares[rows, columns] = np.square(W[rows] - P.T[columns]).sum(axis=1)
    return squares


@toolbox_function("Z", infer.if_first_real(REALS))
@_weighting(_euclidean_derivatives, PerNeuron(_euclidean))
def dist(W: Array, P: Array) -> Array:
    """Euclidean distance from each row of W to each column of P: z = sqrt(sum((w' - p)^2)).

    Examples
    --------
    >>> dist([[0, 0]], [[3], [4]])
    array([[5.]])
    """
    squares = squared_distances(W, P, np.empty((len(W), P.shape[1])))
    return np.sqrt(squares, out=squares)


@toolbox_function("Z")
@_weighting(_euclidean_derivatives, PerNeuron(lambda w, p: -_euclidean(w, p)))
def negdist(W: Array, P: Array) -> Array:
    """Negative Euclidean distance, which is largest for the nearest row of W: Z = -dist(W, P).

    Examples
    --------
    >>> negdist([[0, 0]], [[3], [4]])
    array([[-5.]])
    """
    distances = dist.combine(W, P)
    return np.negative(distances, out=distances)


def _over_elements(fold: np.ufunc, W: Array, P: Array) -> Array:
    differences = (np.abs(w[:, None] - p) for w, p in zip(W.T, P, strict=True))
    return reduce(fold, differences, np.zeros((len(W), P.shape[1])))


@toolbox_function("Z", infer.if_first_real(REALS))
@_weighting(
    _by_difference(lambda difference, z: np.sign(difference)), PerNeuron(lambda w, p: np.abs(w - p).sum(axis=0))
)
def mandist(W: Array, P: Array) -> Array:
    """Manhattan distance from each row of W to each column of P: z = sum(|w' - p|).

    Examples
    --------
    >>> mandist([[0, 0]], [[3], [4]])
    array([[7.]])
    """
    return _over_elements(np.add, W, P)


@toolbox_function("Z")
@_weighting(
    _by_difference(lambda difference, z: np.sign(difference) * (np.abs(difference) == z)),
    PerNeuron(lambda w, p: np.abs(w - p).max(axis=0)),
)
def boxdist(W: Array, P: Array) -> Array:
    """Box distance from each row of W to each column of P: z = max(|w' - p|).

    Examples
    --------
    >>> boxdist([[0, 0]], [[3], [4]])
    array([[4.]])
    """
    return _over_elements(np.maximum, W, P)


@toolbox_function("Z")
@_weighting(_by_difference(lambda difference, z: 0 * difference), None)
def linkdist(W: Array, P: Array) -> Array:
    """Link distance: the fewest steps of length at most 1 between two positions.

    Where there is no path, it is the number of positions. It has only the second calling form.

    Examples
    --------
    >>> linkdist([[0, 1, 2]])[0]
    array([0., 1., 2.])
    """
    if not np.array_equal(W.T, P):
        raise ArgumentTypeError("linkdist takes one argument, a matrix with a column per position.")
    linked = dist.combine(W, P) <= 1.00001
    steps = np.where(np.eye(len(W)), 0.0, len(W))
    # Each row lists a position's neighbours, padded with the position itself.
    order = np.argsort(~linked, axis=1, kind="stable")[:, : linked.sum(axis=1).max(initial=0)]
    neighbours = np.where(np.take_along_axis(linked, order, axis=1), order, np.arange(len(W))[:, None])
    reached = steps == 0
    for step in range(1, len(W)):
        found = reached[neighbours].any(axis=1) & ~reached
        if not found.any():
            break
        steps[found] = step
        reached |= found
    return steps


class SharedWeights(WeightFunction):
    """Every neuron applies one column of weights to its own window of the inputs."""

    usage = """
        Name it in a weight's ``weightFcn``, or call it::

            Z = {name}(W, P)
            {name}("size", S, R)   # the size of W, for S neurons on R inputs
            {name}("dp", W, P, Z)  # dz/dp, as a Cell with an S x R matrix per sample
            {name}("dw", W, P, Z)  # dz/dw, as a Cell with a K x Q matrix per neuron

        Parameters
        ----------
        W : K x 1 column
            The weights, which all the neurons share.
        P : R x Q matrix, with no default
            The inputs, a column per sample.
        FP : empty, optional
            MATLAB's struct of function parameters. There are none.
        *more
            What the forms with text take.

        Returns
        -------
        Z : (R - K + 1) x Q matrix
            The value for each neuron and sample.
        """

    def __init__(self, combine: Combine, formula: Combine, longest: float) -> None:
        super().__init__(combine, _window_derivatives, formula)
        self.longest = longest

    def weight_shape(self, neurons: int, inputs: int) -> tuple[int, int]:
        """There are no weights where the sizes do not fit."""
        length = inputs - neurons + 1
        return (length if neurons and 1 <= length <= self.longest else 0), 1

    def _weighed(self, W: ArrayLike, P: ArrayLike | None) -> Array:
        if P is None:
            raise ArgumentTypeError(f"{self.name} needs the weights and the inputs: {self.name}(W, P).")
        weights, inputs = as_column(W, f"{self.name}: W"), as_column(P, f"{self.name}: P")
        if weights.shape[1] != 1 or not 1 <= len(weights) <= min(self.longest, len(inputs)):
            wanted = "one number" if self.longest == 1 else "a column no longer than those of P"
            raise SizeError(
                f"{self.name}: W is {shape_text(weights.shape)} and P is {shape_text(inputs.shape)}, "
                f"but W must be {wanted}."
            )
        return self.combine(weights, inputs)


def _window_derivatives(W: Array, P: Array, Z: Array) -> tuple[Array, Array]:
    """dz/dw is indexed (neuron, weight, sample) here."""
    by_input, neurons = np.zeros((len(Z), len(P))), np.arange(len(Z))[:, None]
    by_input[neurons, neurons + np.arange(len(W))] = W.T
    return sliding_window_view(P, len(W), axis=0).swapaxes(1, 2), by_input[:, :, None]


def _shifted_sum(W: Array, P: Array) -> Array:
    """The convolution, summed in pairs so that a long one is a shallow formula."""
    terms = [W[k : k + 1] * P[k : k + len(P) - len(W) + 1] for k in range(len(W))]
    while len(terms) > 1:
        terms = [reduce(operator.add, terms[k : k + 2]) for k in range(0, len(terms), 2)]
    return terms[0]


@toolbox_function("Z")
@partial(SharedWeights, formula=_shifted_sum, longest=np.inf)
def convwf(W: Array, P: Array) -> Array:
    """Convolution: z(i) = sum over k of w(k) p(i + k - 1), so that S neurons on R inputs share R - S + 1 weights.

    Examples
    --------
    >>> convwf([[1], [10]], [[1], [2], [3]]).T
    array([[21., 32.]])
    """
    return W[:, 0] @ sliding_window_view(P, len(W), axis=0).swapaxes(1, 2)


@toolbox_function("Z")
@partial(SharedWeights, formula=operator.mul, longest=1)
def scalprod(W: Array, P: Array) -> Array:
    """Scalar product: Z = w P, with one weight for a layer that has a neuron for each input.

    Examples
    --------
    >>> scalprod(2, [[1], [3]]).T
    array([[2., 6.]])
    """
    return W * P


class NetInput(Record):
    """How a layer's weighted inputs and bias become its net input."""

    kind = "net input function"

    usage = """
        Name it in a layer's ``netInputFcn``, or call it as ``{name}(Z1, Z2, ...)`` or with one `Cell` of them.
        ``{name}("dz", j, Z, N)`` is the derivative by cell j of Z, which counts from 1.

        Parameters
        ----------
        *Z : S x Q matrices
            The weighted inputs. An S x 1 column, such as a bias, is repeated for each sample.

        Returns
        -------
        N : S x Q matrix
            The net input.
        """

    def __init__(self, derivative: Callable[[Sequence[Array], int], Any], fold: np.ufunc) -> None:
        super().__init__(derivative)
        self.derivative, self.fold = derivative, fold

    @np.errstate(all="ignore")
    def __call__(self, *Z: ArrayLike | Cell | Struct) -> Array:
        if len(Z) > 2 and isinstance(Z[0], str) and Z[0] in ("dz", "dn_dzj"):
            self.refuse_parameters(*Z[4:])
            return self._derivative_by(as_count(Z[1], f"{self.name}: j", 1), as_cell(Z[2], f"{self.name}: Z"))
        self.refuse_query(Z[0] if Z else None)
        self.refuse_parameters(*(z for z in Z if isinstance(z, Struct)))
        given = [term for z in Z for term in (z if isinstance(z, Cell) else [z])]
        terms = [as_matrix(z, f"{self.name}: a weighted input") for z in given if not is_skipped(z)]
        if len({len(z) for z in terms}) != 1 or len({z.shape[1] for z in terms} - {1}) > 1:
            sizes = " and ".join(shape_text(z.shape) for z in terms) or "none"
            raise SizeError(f"{self.name}: expected matrices of one size, got {sizes}.")
        return np.array(reduce(self.fold, terms))

    def _derivative_by(self, number: int, Z: Cell) -> Array:
        if number > len(Z):
            raise SizeError(f"{self.name}: j is {number}, but Z has {len(Z)} cells.")
        result: Array = np.zeros(self(Z).shape) + self.derivative([as_matrix(z, self.name) for z in Z], number - 1)
        return result


def _net_input(fold: np.ufunc) -> Callable[[Callable[[Sequence[Array], int], Any]], NetInput]:
    """The decorated function is the derivative with respect to term `k`."""
    return lambda derivative: NetInput(derivative, fold)


@toolbox_function("N")
@_net_input(np.add)
def netsum(terms: Sequence[Array], k: int) -> Any:
    """The sum of the weighted inputs: N = Z1 + Z2 + ...

    Examples
    --------
    >>> netsum([[1, 2]], [[3, 4]])
    array([[4., 6.]])
    """
    return 1.0


@toolbox_function("N")
@_net_input(np.multiply)
def netprod(terms: Sequence[Array], k: int) -> Any:
    """The elementwise product of the weighted inputs: N = Z1 * Z2 * ...

    Examples
    --------
    >>> netprod([[1, 2]], [[3, 4]])
    array([[3., 8.]])
    """
    return reduce(np.multiply, [*terms[:k], *terms[k + 1 :]], np.array(1.0))
