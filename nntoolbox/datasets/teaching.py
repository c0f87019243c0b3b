"""Letters and random clusters for teaching."""

from __future__ import annotations

from typing import Any, Literal, overload

import numpy as np
from numpy.typing import ArrayLike

from nntoolbox.core.arrays import Array, as_count, as_finite, as_number, check_size, outputs, shape_text
from nntoolbox.core.declarations import toolbox_function
from nntoolbox.core.errors import SizeError
from nntoolbox.core.random import uniform
from nntoolbox.functions.sampling import randn

_LETTERS = """
.###. ####. .#### ####. ##### ##### .###. #...# .###. ..### #...# #.... #...#
#...# #...# #.... #...# #.... #.... #...# #...# ..#.. ...#. #..#. #.... ##.##
#...# #...# #.... #...# #.... #.... #.... #...# ..#.. ...#. #.#.. #.... #.#.#
##### ####. #.... #...# ####. ####. #.### ##### ..#.. ...#. ##... #.... #.#.#
#...# #...# #.... #...# #.... #.... #...# #...# ..#.. ...#. #.#.. #.... #...#
#...# #...# #.... #...# #.... #.... #...# #...# ..#.. #..#. #..#. #.... #...#
#...# ####. .#### ####. ##### #.... .###. #...# .###. .##.. #...# ##### #...#

#...# .###. ####. .###. ####. .#### ##### #...# #...# #...# #...# #...# #####
##..# #...# #...# #...# #...# #.... ..#.. #...# #...# #...# #...# #...# ....#
##..# #...# #...# #...# #...# #.... ..#.. #...# #...# #...# .#.#. .#.#. ...#.
#.#.# #...# ####. #...# ####. .###. ..#.. #...# #...# #.#.# ..#.. ..#.. ..#..
#..## #...# #.... #.#.# #.#.. ....# ..#.. #...# .#.#. #.#.# .#.#. ..#.. .#...
#..## #...# #.... #..#. #..#. ....# ..#.. #...# .#.#. ##.## #...# ..#.. #....
#...# .###. #.... .##.# #...# ####. ..#.. .###. ..#.. #...# #...# ..#.. #####
"""


@overload
def prprob(*, nargout: Literal[1] = 1) -> Array: ...
@overload
def prprob(*, nargout: Literal[2]) -> tuple[Array, Array]: ...
@toolbox_function("alphabet targets")
def prprob(*, nargout: int = 1) -> Any:
    """The letters A to Z as pixels, for character recognition.

    The letters are this project's own drawing, so results differ from those on MATLAB's. `plotchar` draws one.

    Returns
    -------
    alphabet : 35 x 26 array
        A column for each letter, which is 5 pixels wide and 7 high, and is read row by row.
    targets : 26 x 26 array
        With ``nargout=2``, the identity matrix.

    Examples
    --------
    >>> prprob()[:5, 0]
    array([0., 1., 1., 1., 0.])
    """
    pixels = np.array([mark == "#" for mark in _LETTERS if mark in ".#"], dtype=float).reshape(2, 7, 13, 5)
    return outputs("prprob", nargout, pixels.transpose(1, 3, 0, 2).reshape(35, 26), np.eye(26))


@toolbox_function("P", is_random=True)
def nngenc(bounds: ArrayLike, clusters: int, points: int, std_dev: float = 1) -> Array:
    """Random points in round clusters.

    Parameters
    ----------
    bounds : R x 2 matrix
        The [min, max] rows within which the centres are uniform.
    clusters, points : int
        The number of clusters, and of points in each.
    std_dev : float, default 1
        The standard deviation of the points about their centre.

    Returns
    -------
    P : R x (clusters * points) array
        The points, which take the clusters in turn.

    Examples
    --------
    >>> nngenc([[0, 1], [0, 1]], 8, 10, 0.05).shape
    (2, 80)
    """
    ranges = as_finite(bounds, "nngenc: bounds")
    if ranges.shape[1] != 2:
        raise SizeError(f"nngenc: bounds needs a [min, max] row per element, got {shape_text(ranges.shape)}.")
    clusters, points = as_count(clusters, "nngenc: clusters"), as_count(points, "nngenc: points")
    check_size((len(ranges), clusters, points or 1), "nngenc: the result")
    centres = ranges[:, :1] + uniform(len(ranges), clusters) * np.diff(ranges)
    return np.tile(centres, points) + as_number(std_dev, "nngenc: std_dev") * randn(len(ranges), clusters * points)
