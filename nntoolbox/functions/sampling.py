"""Random numbers and orders, from MATLAB's stream."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nntoolbox.core import infer
from nntoolbox.core.arrays import Array, Indices, as_array, as_count, check_size
from nntoolbox.core.declarations import toolbox_function
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError, UnknownNameError
from nntoolbox.core.generators import Generator, Lehmer, ShiftCongruential, SubtractWithBorrow, Twister
from nntoolbox.core.kinds import Kind
from nntoolbox.core.random import GENERATORS, RandomSource, as_seed, permutation, restore, split_stream, uniform
from nntoolbox.core.sizes import size_from
from nntoolbox.core.workspace import Workspace, current
from nntoolbox.plain.arrays.creation import random_form

# What rand and randn select by the word before a seed.
_OLD_UNIFORM: dict[str, type[Generator]] = {"twister": Twister, "seed": Lehmer, "state": SubtractWithBorrow}
_OLD_NORMAL = _OLD_UNIFORM | {"state": ShiftCongruential}
_CLASS_WORDS = ("double", "single", "like")


def _draws_numbers(given: list[Kind]) -> bool:
    """Whether a call draws, and does not seed a stream."""
    return len(given) != 2 or given[0].family != "text"


def _names_generator(arguments: Sequence[Any]) -> bool:
    return isinstance(arguments[0], str) and arguments[0].lower() not in _CLASS_WORDS


def _split_class(function: str, arguments: tuple[Any, ...]) -> tuple[tuple[Any, ...], bool]:
    """The sizes before a closing class name or ``"like", x``, and whether that class is single."""
    if len(arguments) > 1 and isinstance(arguments[-2], str) and arguments[-2].lower() == "like":
        prototype = np.asarray(arguments[-1]).dtype
        sizes, name = arguments[:-2], {"float32": "single", "float64": "double"}.get(prototype.name, prototype.name)
    elif arguments and isinstance(arguments[-1], str):
        sizes, name = arguments[:-1], arguments[-1].lower()
    else:
        return arguments, False
    if name not in ("double", "single"):
        raise ArgumentError(f"{function}: the class must be real 'double' or 'single', got {name!r}.")
    return sizes, name == "single"


def _draw(function: str, arguments: tuple[Any, ...]) -> Any:
    source, arguments = split_stream(arguments)
    sizes, is_single = _split_class(function, arguments)
    shape = size_from(function, sizes)
    draw = source.uniform.uniform if function == "rand" else source.normal.normal
    values: NDArray[Any] = draw(math.prod(shape))
    if is_single:
        values = values.astype(np.float32)
        if function == "rand":
            values = np.minimum(values, np.nextafter(np.float32(1), np.float32(0)))  # rounding may have reached 1
    if not sizes:
        return values[0] if is_single else float(values[0])
    return np.ascontiguousarray(values.reshape(shape, order="F"))


def _draw_vector(function: str, arguments: tuple[Any, ...], size: float) -> Any:
    if arguments or np.ndim(size):
        raise ArgumentTypeError(f"{function}: size is one length, given alone. For a matrix, write {function}(m, n).")
    return _draw(function, (1, size)).ravel()


@overload
def rand(*, size: float) -> Array: ...
@overload
def rand(stream: RandomSource = ..., /) -> float: ...
@overload
def rand(generator: str, seed: ArrayLike, /) -> None: ...  # type: ignore[overload-overlap]
@overload
def rand(*arguments: RandomSource | ArrayLike) -> Array: ...
@toolbox_function(
    "X", infer.random_numbers, shows=_draws_numbers, is_random=True, in_base=True, plain=random_form("rand")
)
def rand(*arguments: Any, size: float | None = None) -> Any:
    """Uniform random numbers between 0 and 1, filled by columns.

    ``rand()`` is one number, ``rand(n)`` is n x n and ``rand(m, n)`` is m x n. ``rand("twister", seed)``,
    ``rand("state", seed)`` and ``rand("seed", seed)`` select and seed a generator. Without the seed they return its
    state, which can later stand for the seed.

    Parameters
    ----------
    *arguments : sizes, optional
        The length of each dimension, apart or as one row. A `RandStream` to draw from may come first, and "single",
        "double" or ``"like", x`` last.
    size : int, optional
        The length of a 1-D array to draw, in the place of the other arguments.

    Returns
    -------
    X : float or array
        A float if no size is given.

    Examples
    --------
    >>> _ = rng(0)
    >>> rand(1, 3).round(4)
    array([[0.8147, 0.9058, 0.127 ]])
    """
    if size is not None:
        return _draw_vector("rand", arguments, size)
    if not arguments:
        return float(uniform(1)[0])
    if _names_generator(arguments):
        return _seed_the_old_way("rand", "uniform", _OLD_UNIFORM, *arguments)
    return _draw("rand", arguments)


@overload
def randn(*, size: float) -> Array: ...
@overload
def randn(stream: RandomSource = ..., /) -> float: ...
@overload
def randn(generator: str, seed: ArrayLike, /) -> None: ...  # type: ignore[overload-overlap]
@overload
def randn(*arguments: RandomSource | ArrayLike) -> Array: ...
@toolbox_function(
    "X", infer.random_numbers, shows=_draws_numbers, is_random=True, in_base=True, plain=random_form("randn")
)
def randn(*arguments: Any, size: float | None = None) -> Any:
    """Normal random numbers with mean 0 and variance 1, filled by columns.

    ``randn()`` is one number, ``randn(n)`` is n x n and ``randn(m, n)`` is m x n. ``randn("state", seed)`` and
    ``randn("seed", seed)`` select and seed an old generator, which is apart from that of `rand`.

    Parameters
    ----------
    *arguments : sizes, optional
        The length of each dimension, apart or as one row. A `RandStream` to draw from may come first, and "single",
        "double" or ``"like", x`` last.
    size : int, optional
        The length of a 1-D array to draw, in the place of the other arguments.

    Returns
    -------
    X : float or array
        A float if no size is given.

    Examples
    --------
    >>> _ = rng(0)
    >>> randn(1, 3).round(4)
    array([[ 0.5377,  1.8339, -2.2588]])
    """
    if size is not None:
        return _draw_vector("randn", arguments, size)
    if not arguments:
        return float(current().normal.normal(1)[0])
    if _names_generator(arguments):
        return _seed_the_old_way("randn", "normal", _OLD_NORMAL, *arguments)
    return _draw("randn", arguments)


def _seed_the_old_way(
    function: str, stream: str, words: dict[str, type[Generator]], word: str, *seeds: Any
) -> Array | None:
    """Seed one stream, read its state, or restore a state read before."""
    workspace, kind = current(), (words | GENERATORS).get(word.lower())
    if kind is None:
        raise UnknownNameError(f"{function}: expected sizes, or one of {', '.join(words)}; got {word!r}.")
    if len(seeds) > 1:
        raise ArgumentTypeError(f"{function}({word!r}, seed) takes nothing after the seed.")
    if not seeds:
        generator: Generator = getattr(workspace, stream)
        return (generator if type(generator) is kind else kind(0)).get_state().reshape(-1, 1)
    if np.size(seeds[0]) > 1:
        restore([generator := kind(0)], seeds[0], function)
    else:
        generator = kind(as_seed(seeds[0], function))
    if kind is Twister and workspace.normal is workspace.uniform:
        workspace.normal = workspace.uniform = generator
    setattr(workspace, stream, generator)
    return None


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
