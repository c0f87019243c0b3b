"""Topologies: where the neurons of a map lie. The first dimension varies fastest."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from nntoolbox.core import infer
from nntoolbox.core.arrays import Array, as_counts, check_size
from nntoolbox.core.declarations import toolbox_function
from nntoolbox.core.errors import ArgumentTypeError
from nntoolbox.core.kinds import REALS
from nntoolbox.core.random import uniform
from nntoolbox.core.registry import Record


class Topology(Record):
    """An arrangement of a layer's neurons, which its ``topologyFcn`` names."""

    kind = "topology function"
    usage = """
    Call it as ``{name}(4, 3)`` or ``{name}([4, 3])``, or name it as a layer's ``topologyFcn``.

    Parameters
    ----------
    *dimensions : int
        The number of neurons along each of N dimensions, which makes S neurons in all.

    Returns
    -------
    pos : N x S array
        A column of coordinates for each neuron. The first dimension varies fastest.
    """

    def __init__(self, arrange: Callable[[Array], Array]) -> None:
        super().__init__(arrange)
        self.arrange = arrange

    def __call__(self, *dimensions: ArrayLike) -> Array:
        sizes = [int(n) for item in dimensions for n in as_counts(item, f"{self.name}: the dimensions")]
        if not sizes:
            raise ArgumentTypeError(f"{self.name} needs the size of each dimension, as in {self.name}(4, 3).")
        check_size([len(sizes), *sizes], f"{self.name}: the positions")
        return self.arrange(np.indices(sizes[::-1], dtype=float)[::-1].reshape(len(sizes), -1).copy())


@toolbox_function("pos")
@Topology
def gridtop(grid: Array) -> Array:
    """Positions on a rectangular grid.

    Examples
    --------
    >>> gridtop(2, 2)
    array([[0., 1., 0., 1.],
           [0., 0., 1., 1.]])
    """
    return grid


@toolbox_function("pos")
@Topology
def hextop(grid: Array) -> Array:
    """Positions in a hexagonal pattern, where each neuron has six neighbours at distance 1.

    Examples
    --------
    >>> hextop(2, 2).round(3)
    array([[0.   , 1.   , 0.5  , 1.5  ],
           [0.   , 0.   , 0.866, 0.866]])
    """
    # Every other sheet rests over the centre of a simplex of the sheet below.
    positions, centre = np.zeros_like(grid), np.zeros(len(grid))
    for axis, counts in enumerate(grid):
        height = np.sqrt(1 - centre @ centre)
        positions += np.outer(centre, counts % 2)
        positions[axis] += counts * height
        centre[axis] = height / (axis + 2)
    return positions


@toolbox_function("pos")
@Topology
def tritop(grid: Array) -> Array:
    """Positions at the centres of a triangular tiling, where each neuron has three neighbours at distance 1.

    Examples
    --------
    >>> tritop(3, 1).round(3)
    array([[0.   , 0.866, 1.732],
           [0.   , 0.5  , 0.   ]])
    """
    positions = grid.copy()
    if len(grid) > 1:
        positions[0] = grid[0] * np.sqrt(0.75)
        positions[1] = 1.5 * grid[1] + 0.5 * ((grid[0] + grid[1]) % 2)
    return positions


@toolbox_function("pos", infer.if_first_real(REALS), is_random=True)
@Topology
def randtop(grid: Array) -> Array:
    """Positions scattered at random about a hexagonal pattern.

    They are 0.75 `hextop` + 0.24 `rands`, moved so that each coordinate starts at 0.

    Examples
    --------
    >>> randtop(4, 3).shape
    (2, 12)
    """
    positions = 0.75 * hextop.arrange(grid) + 0.24 * (2 * uniform(*grid.shape) - 1)
    scattered: Array = positions - positions.min(axis=1, keepdims=True, initial=np.inf)
    return scattered
