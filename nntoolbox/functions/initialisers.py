"""Starting values for one weight matrix or bias."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.core import infer
from nntoolbox.core.arrays import Array, as_count, as_matrix, check_size, is_skipped, outputs, row_ranges, unit_length
from nntoolbox.core.declarations import toolbox_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.kinds import REALS
from nntoolbox.core.random import uniform
from nntoolbox.core.registry import Record
from nntoolbox.core.struct import Struct


class Site(NamedTuple):
    """What is known about the weights to be made."""

    rows: int
    ranges: Array  # of the incoming values, a row for each column of the weights
    settings: Struct = Struct()  # what the initialiser's `study` kept of the data
    positions: Array = np.empty((0, 0))  # of the neurons

    @property
    def shape(self) -> tuple[int, int]:
        return self.rows, len(self.ranges)


class Initialiser(Record):
    """Called as ``f(S, R)``, ``f(S, PR)`` with input ranges, or ``f(S)`` for a bias. A second output is a bias."""

    kind = "weight initialiser"

    def __init__(self, make: Callable[[Site], Array], study: Callable[[Array], Struct] | None = None) -> None:
        super().__init__(make)
        self.make, self.study = make, study

    def __call__(self, S: Any, PR: Any = None, *, nargout: int = 1) -> Any:
        rows = as_count(S, f"{self.name}: S")
        data = np.ones((1, 1)) if is_skipped(PR) else as_matrix(PR, f"{self.name}: PR")
        columns = as_count(data, f"{self.name}: R") if data.size == 1 else len(data)
        check_size((rows, columns), f"{self.name}: the result")
        ranges = np.tile([-1.0, 1.0], (columns, 1)) if data.size == 1 else row_ranges(data)
        site = Site(rows, ranges, self.study(data) if self.study else Struct(), np.arange(rows, dtype=float)[None])
        weights = np.ascontiguousarray(self.make(site))
        return weights if nargout == 1 else outputs(self.name, nargout, weights, self(rows))


def symmetric_uniform(rows: int, columns: int) -> Array:
    return 2 * uniform(rows, columns) - 1


@toolbox_function("W b")
@Initialiser
def initzero(site: Site) -> Array:
    """Zeros.

    >>> initzero(1, 2)
    array([[0., 0.]])
    """
    return np.zeros(site.shape)


@toolbox_function("W b", infer.random_numbers)
@Initialiser
def rands(site: Site) -> Array:
    """Uniform random values between -1 and 1: ``rands(S, R)`` is S x R and ``rands(S)`` is S x 1.

    >>> rands(1, 2).round(4)
    array([[0.6294, 0.8116]])
    """
    return symmetric_uniform(*site.shape)


@toolbox_function("W b", infer.if_first_real(REALS))
@Initialiser
def randsmall(site: Site) -> Array:
    """Uniform random values between -0.0001 and 0.0001.

    >>> bool(abs(randsmall(3, 2)).max() < 1e-4)
    True
    """
    return 1e-4 * rands.make(site)


@toolbox_function("W b", infer.if_first_real(REALS))
@Initialiser
def randnc(site: Site) -> Array:
    """Random columns of length 1.

    >>> (randnc(3, 2) ** 2).sum(axis=0)
    array([1., 1.])
    """
    return unit_length(rands.make(site), axis=0)


@toolbox_function("W b", infer.if_first_real(REALS))
@Initialiser
def randnr(site: Site) -> Array:
    """Random rows of length 1.

    >>> (randnr(2, 3) ** 2).sum(axis=1)
    array([1., 1.])
    """
    return unit_length(rands.make(site), axis=1)


@toolbox_function("W b", infer.if_first_real(REALS))
@Initialiser
def midpoint(site: Site) -> Array:
    """Every row at the centre of the input ranges.

    >>> midpoint(1, [[0, 1], [-2, 2]])
    array([[0.5, 0. ]])
    """
    centres = np.where(np.isfinite(site.ranges).all(axis=1, keepdims=True), site.ranges, 0).mean(axis=1)
    return np.tile(centres, (site.rows, 1))


@toolbox_function("W b")
@Initialiser
def initcon(site: Site) -> Array:
    """The "conscience" biases of a competitive layer whose neurons have won equally often: e S.

    >>> initcon(2).T.round(4)
    array([[5.4366, 5.4366]])
    """
    return np.full(site.shape, np.e * site.rows)


def _principal_axes(data: Array) -> Struct:
    known = data[:, np.isfinite(data).all(axis=0)]
    if not known.size:
        raise ArgumentError("initsompc: every sample holds NaN or an infinity.")
    mean = known.mean(axis=1, keepdims=True)
    # Decomposing the transpose gives the directions MATLAB's signs.
    _, spreads, directions = np.linalg.svd((known - mean).T, full_matrices=False)
    return Struct(posMean=mean, posBasis=2.5 * directions.T * spreads / np.sqrt(known.shape[1]))


@toolbox_function("W b")
@partial(Initialiser, study=_principal_axes)
def initsompc(site: Site) -> Array:
    """A map's weights laid out along the principal components of its inputs: ``initsompc(S, P)``.

    >>> initsompc(3, [[0, 2]]).ravel().round(1).tolist() in ([-1.5, 1, 3.5], [3.5, 1, -1.5])
    True
    """
    if "posBasis" not in site.settings or np.size(site.settings.posMean) != len(site.ranges):
        return midpoint.make(site)
    basis = np.atleast_2d(site.settings.posBasis)
    grid = -np.ones((basis.shape[1], site.rows))
    positions = site.positions[: len(grid)]
    low, width = positions.min(axis=1, keepdims=True), np.ptp(positions, axis=1, keepdims=True)
    grid[: len(positions)] = 2 * (positions - low) / np.where(width == 0, 1, width) - 1
    weights: Array = (site.settings.posMean + basis @ grid).T
    return weights


@toolbox_function("W b")
@Initialiser
def initlvq(site: Site) -> Array:
    """The fixed second layer of an LVQ network, which gives each class its share of the hidden neurons.

    >>> initlvq(2, 4)
    array([[1., 1., 0., 0.],
           [0., 0., 1., 1.]])
    """
    ratios = np.ravel(site.settings.classRatios) if "classRatios" in site.settings else np.ones(site.rows)
    hidden = len(site.ranges)
    ends = np.floor(np.cumsum(ratios) / (ratios.sum() or 1) * hidden + 1e-9)
    classes = np.searchsorted(ends, np.arange(hidden), side="right")
    weights: Array = np.equal.outer(np.arange(site.rows), classes).astype(float)
    return weights
