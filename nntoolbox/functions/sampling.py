"""Random whole numbers and orders, on the stream of `rand`."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nntoolbox.core.arrays import Array, Indices, as_array, as_count, check_size
from nntoolbox.core.declarations import toolbox_function
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError
from nntoolbox.core.random import RandomSource, permutation, split_stream, uniform
from nntoolbox.core.sizes import size_from
from nntoolbox.core.workspace import Workspace


def after_stream(function: str, args: tuple[Any, ...], least: int, most: float) -> tuple[RandomSource | Workspace, Any]:
    source, rest = split_stream(args)
    if not least <= len(rest) <= most:
        raise ArgumentTypeError(f"{function}: too {'few' if len(rest) < least else 'many'} arguments.")
    return source, rest


def integer_range(limits: ArrayLike) -> tuple[float, float]:
    bounds = as_array(limits, "randi: the range").ravel().tolist()
    low, high = [1.0, *bounds][-2:] if 1 <= len(bounds) <= 2 else (1.0, 0.0)
    if not (low <= high and low.is_integer() and high.is_integer()):
        raise ArgumentError(f"randi: expected a positive whole number or a range [low high] of them, got {bounds}.")
    if max(-low, high) > 2**53:
        raise ArgumentError(f"randi: the range must lie within 2^53 of zero, got {low:g} to {high:g}.")
    return low, high


def whole_numbers(low: float, high: float, sizes: Sequence[Any], source: RandomSource | Workspace) -> Array:
    return np.ascontiguousarray(low + np.floor((high - low + 1) * uniform(*size_from("randi", sizes), source=source)))


@overload
def randi(imax: ArrayLike, /) -> int: ...  # type: ignore[overload-overlap]
@overload
def randi(stream: RandomSource, imax: ArrayLike, /) -> int: ...  # type: ignore[overload-overlap]
@overload
def randi(*arguments: RandomSource | ArrayLike) -> NDArray[np.int64]: ...
@toolbox_function("X", is_random=True)
def randi(*arguments: Any) -> Any:
    """Random whole numbers from 1 to a limit, or between two limits, filled by columns.

    ``randi(imax)`` is one number, ``randi(imax, n)`` is n x n and ``randi(imax, m, n)`` is m x n. They are MATLAB's
    numbers, so subtract 1 to use one as an index.

    Parameters
    ----------
    imax : int or [imin, imax]
        The largest number, or the smallest and the largest. Both can occur. A `RandStream` to draw from may come first.
    *arguments : sizes, optional
        The length of each dimension, apart or as one row.

    Returns
    -------
    X : int or array of integers
        An int if no size is given.

    Examples
    --------
    >>> _ = rng(0)
    >>> randi(10, 1, 3)
    array([[ 9, 10,  2]])
    >>> randi([-1, 1])
    1
    """
    source, (limits, *sizes) = after_stream("randi", arguments, 1, math.inf)
    drawn = whole_numbers(*integer_range(limits), sizes, source).astype(np.int64)
    return drawn if sizes else drawn.item()


@toolbox_function("p", is_random=True)
def randperm(*arguments: RandomSource | float) -> Indices:
    """The numbers 1 to n in random order, or k of them.

    ``randperm(n)`` has them all, and ``randperm(n, k)`` k different ones. They are MATLAB's numbers, so subtract 1 to
    use them as indices.

    Parameters
    ----------
    n : int
        The largest number. A `RandStream` to draw from may come first.
    k : int, default n
        How many to pick.

    Returns
    -------
    p : 1-D array of k integers
        No number occurs twice.

    Examples
    --------
    >>> _ = rng(0)
    >>> randperm(6)
    array([6, 3, 5, 1, 2, 4])
    """
    source, (n, *k) = after_stream("randperm", arguments, 1, 2)
    count = as_count(n, "randperm: n")
    kept = as_count(k[0], "randperm: k") if k else count
    check_size([1, kept], "randperm: the result")
    if kept > count:
        raise ArgumentError(f"randperm: cannot pick {kept} different numbers out of {count}.")
    order = _selection(count, uniform(2, kept, source=source)) if k else permutation(count, source)
    return np.array(order, np.intp) + 1


def _selection(count: int, draws: Array) -> list[int]:
    """A different number below `count` for each pair of draws. They come in rising order, and are shuffled in."""
    chosen: list[int] = []
    start, kept = 0, draws.shape[1]
    for found, (for_gap, for_place) in enumerate(draws.T.tolist()):
        start += _gap(count - start, kept - found, for_gap) + 1
        place = int(for_place * (found + 1))
        chosen.append(start - 1)
        chosen[found], chosen[place] = chosen[place], chosen[found]
    return chosen


def _gap(left: int, wanted: int, u: float) -> int:
    """How many of `left` items come before the first of `wanted` random ones: the quantile `u` of that number."""
    if left > 100 * wanted * wanted:
        # The gap is long, so bisection is quicker than stepping.
        return bisect_left(
            range(left - wanted), u, key=lambda gap: 1 - math.prod(1 - (gap + 1) / (left - i) for i in range(wanted))
        )
    gap, probability = 0, wanted / left
    while u > probability:
        gap += 1
        probability += (1 - probability) * wanted / (left - gap)
    return gap
