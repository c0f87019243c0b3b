"""Starting values for one weight matrix or bias."""

from collections.abc import Callable
from functools import partial
from typing import Any, Literal, NamedTuple, overload

import numpy as np
from numpy.typing import ArrayLike

from nntoolbox.core import infer
from nntoolbox.core.arrays import (
    Array,
    as_count,
    as_counts,
    as_finite,
    as_matrix,
    check_size,
    given,
    is_skipped,
    outputs,
    row_ranges,
    unit_length,
)
from nntoolbox.core.declarations import toolbox_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.kinds import REALS
from nntoolbox.core.random import uniform
from nntoolbox.core.registry import Record, or_older_form
from nntoolbox.core.struct import Struct
from nntoolbox.functions.topology import Topology, hextop


class WeightSpec(NamedTuple):
    """What is known about the weights to be made."""

    rows: int
    ranges: Array  # of the incoming values, a row for each column of the weights
    settings: Struct = Struct()  # what the initialiser's `fit` kept of the data
    positions: Array = np.empty((0, 0))  # of the neurons; empty for a layer with no topology

    @property
    def shape(self) -> tuple[int, int]:
        return self.rows, len(self.ranges)


class Initialiser(Record):
    """A way to start one weight matrix or bias, which its ``initFcn`` names."""

    kind = "weight initialiser"
    usage = """
    Call it as ``{name}(S, R)``, as ``{name}(S, PR)``, or as ``{name}(S)`` for a bias. In a network, name it as the
    ``initFcn`` of a weight or a bias, in a layer whose own ``initFcn`` is `initwb`.

    Parameters
    ----------
    S : int
        The number of neurons.
    PR : int, or R x 2 or R x Q matrix, optional
        The number R of inputs, which then range from -1 to 1; their [min, max] rows; or samples. By default R is 1.

    Returns
    -------
    W : S x R array
        The weights.
    b : S x 1 array
        With ``nargout=2``, a bias that is made in the same way.
    """

    def __init__(self, make: Callable[[WeightSpec], Array], fit: Callable[[Array], Struct] | None = None) -> None:
        """`fit` takes from the inputs what `make` needs beyond their ranges."""
        super().__init__(make)
        self.make, self.fit = make, fit

    @overload
    def __call__(self, S: ArrayLike, PR: ArrayLike | None = None, *, nargout: Literal[1] = 1) -> Array: ...
    @overload
    def __call__(self, S: ArrayLike, PR: ArrayLike | None = None, *, nargout: Literal[2]) -> tuple[Array, Array]: ...
    @or_older_form
    def __call__(self, S: ArrayLike, PR: ArrayLike | None = None, *, nargout: int = 1) -> Any:
        return self._made_for(S, PR, nargout)

    def _made_for(self, S: Any, PR: Any, nargout: int, positions: Array | None = None) -> Any:
        rows = as_count(S, f"{self.name}: S")
        data = np.ones((1, 1)) if is_skipped(PR) else as_matrix(PR, f"{self.name}: PR")
        columns = as_count(data, f"{self.name}: R") if data.size == 1 else len(data)
        check_size((rows, columns), f"{self.name}: the result")
        ranges = np.tile([-1.0, 1.0], (columns, 1)) if data.size == 1 else row_ranges(data)
        spec = WeightSpec(rows, ranges, self.fit(data) if self.fit else Struct(), given(positions, np.empty((0, 0))))
        weights = np.ascontiguousarray(self.make(spec))
        return weights if nargout == 1 else outputs(self.name, nargout, weights, self._made_for(rows, None, 1))


class MapInitialiser(Initialiser):
    """An initialiser that also needs to know where the neurons lie."""

    usage = """
    Call it as ``{name}(P, dimensions, positions)``, or as ``{name}(S, P)`` for S neurons in a row.

    Parameters
    ----------
    P : R x Q matrix
        Samples of the inputs.
    dimensions : row of int
        The size of the map, which has S neurons in all.
    positions : N x S matrix, or topology function, optional
        Where the neurons lie; by default as `hextop` puts them.

    Returns
    -------
    W : S x R array
        The weights.
    b : S x 1 array
        With ``nargout=2``, zeros for a bias.
    """

    @overload  # type: ignore[override]
    def __call__(self, P: ArrayLike, dimensions: Any, positions: Any = None, *, nargout: Literal[1] = 1) -> Array: ...
    @overload
    def __call__(
        self, P: ArrayLike, dimensions: Any, positions: Any = None, *, nargout: Literal[2]
    ) -> tuple[Array, Array]: ...
    def __call__(self, P: ArrayLike, dimensions: Any, positions: Any = None, *, nargout: int = 1) -> Any:
        if np.size(P) == 1 and is_skipped(positions):
            P, dimensions = dimensions, P
        sizes = as_counts(dimensions, f"{self.name}: the dimensions")
        if isinstance(positions := given(positions, hextop), str | Topology):
            positions = Topology.find(positions, f"{self.name}: the topology")(sizes)
        places = as_finite(positions, f"{self.name}: the positions")
        if places.shape[1] != sizes.prod():
            raise SizeError(f"{self.name}: the map has {sizes.prod()} neurons, but {places.shape[1]} positions.")
        weights = self._made_for(places.shape[1], P, 1, places)
        return outputs(self.name, nargout, weights, np.zeros((len(weights), 1)))


def symmetric_uniform(rows: int, columns: int) -> Array:
    return 2 * uniform(rows, columns) - 1


@toolbox_function("W b")
@Initialiser
def initzero(spec: WeightSpec) -> Array:
    """Weights that are all zero.

    Examples
    --------
    >>> initzero(1, 2)
    array([[0., 0.]])
    """
    return np.zeros(spec.shape)


@toolbox_function("W b", infer.random_numbers, is_random=True)
@Initialiser
def rands(spec: WeightSpec) -> Array:
    """Uniform random values between -1 and 1.

    Examples
    --------
    >>> rands(1, 2).round(4)
    array([[0.6294, 0.8116]])
    """
    return symmetric_uniform(*spec.shape)


@toolbox_function("W b", infer.if_first_real(REALS), is_random=True)
@Initialiser
def randsmall(spec: WeightSpec) -> Array:
    """Uniform random values between -0.0001 and 0.0001.

    Examples
    --------
    >>> bool(abs(randsmall(3, 2)).max() < 1e-4)
    True
    """
    return 1e-4 * rands.make(spec)


@toolbox_function("W b", infer.if_first_real(REALS), is_random=True)
@Initialiser
def randnc(spec: WeightSpec) -> Array:
    """Random weights whose columns have length 1.

    Examples
    --------
    >>> (randnc(3, 2) ** 2).sum(axis=0)
    array([1., 1.])
    """
    return unit_length(rands.make(spec), axis=0)


@toolbox_function("W b", infer.if_first_real(REALS), is_random=True)
@Initialiser
def randnr(spec: WeightSpec) -> Array:
    """Random weights whose rows have length 1.

    Examples
    --------
    >>> (randnr(2, 3) ** 2).sum(axis=1)
    array([1., 1.])
    """
    return unit_length(rands.make(spec), axis=1)


@toolbox_function("W b", infer.if_first_real(REALS))
@Initialiser
def midpoint(spec: WeightSpec) -> Array:
    """Every neuron at the centre of the input ranges.

    Each row is (min + max)' / 2, with 0 for an input whose range is not finite.

    Examples
    --------
    >>> midpoint(1, [[0, 1], [-2, 2]])
    array([[0.5, 0. ]])
    """
    centres = np.where(np.isfinite(spec.ranges).all(axis=1, keepdims=True), spec.ranges, 0).mean(axis=1)
    return np.tile(centres, (spec.rows, 1))


@toolbox_function("W b")
@Initialiser
def initcon(spec: WeightSpec) -> Array:
    """The "conscience" biases of a competitive layer whose neurons have won equally often.

    Each is e S, where e is 2.718... `learncon` then changes them.

    Examples
    --------
    >>> initcon(2).T.round(4)
    array([[5.4366, 5.4366]])
    """
    return np.full(spec.shape, np.e * spec.rows)


def _principal_axes(data: Array) -> Struct:
    known = data[:, np.isfinite(data).all(axis=0)]
    if not known.size:
        raise ArgumentError("initsompc: every sample holds NaN or an infinity.")
    mean = known.mean(axis=1, keepdims=True)
    # Decomposing the transpose gives the directions MATLAB's signs.
    _, spreads, directions = np.linalg.svd((known - mean).T, full_matrices=False)
    return Struct(posMean=mean, posBasis=2.5 * directions.T * spreads / np.sqrt(known.shape[1]))


@toolbox_function("W b")
@partial(MapInitialiser, fit=_principal_axes)
def initsompc(spec: WeightSpec) -> Array:
    """A map's weights, laid out along the principal components of its inputs.

    W' = mean + 2.5 U D G, where U holds the principal directions, D their standard deviations, and G the neurons'
    positions scaled to run from -1 to 1.

    Examples
    --------
    >>> np.sort(initsompc([[0, 2]], 3).T)
    array([[-1.5,  1. ,  3.5]])
    """
    if "posBasis" not in spec.settings or np.size(spec.settings.posMean) != len(spec.ranges):
        return midpoint.make(spec)
    basis = np.atleast_2d(spec.settings.posBasis)
    grid = -np.ones((basis.shape[1], spec.rows))
    positions = given(spec.positions, np.arange(float(spec.rows))[None])[: len(grid)]
    low, width = positions.min(axis=1, keepdims=True), np.ptp(positions, axis=1, keepdims=True)
    grid[: len(positions)] = 2 * (positions - low) / np.where(width == 0, 1, width) - 1
    weights: Array = (spec.settings.posMean + basis @ grid).T
    return weights


@toolbox_function("W b")
@Initialiser
def initlvq(spec: WeightSpec) -> Array:
    """The fixed second layer of an LVQ network, which gives each class its share of the hidden neurons.

    There are S classes and R hidden neurons. In a network the shares are those of the targets; otherwise they are
    equal.

    Examples
    --------
    >>> initlvq(2, 4)
    array([[1., 1., 0., 0.],
           [0., 0., 1., 1.]])
    """
    ratios = np.ravel(spec.settings.classRatios) if "classRatios" in spec.settings else np.ones(spec.rows)
    hidden = len(spec.ranges)
    ends = np.floor(np.cumsum(ratios) / (ratios.sum() or 1) * hidden + 1e-9)
    classes = np.searchsorted(ends, np.arange(hidden), side="right")
    weights: Array = np.equal.outer(np.arange(spec.rows), classes).astype(float)
    return weights
