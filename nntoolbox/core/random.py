"""`rand`, `randn` and their seeding, on the stream that also initialises networks and divides data."""

from __future__ import annotations

import math
import os
from collections.abc import Sequence
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nntoolbox.core import infer
from nntoolbox.core.arrays import Array, Indices, as_array, as_number
from nntoolbox.core.cell import Cell
from nntoolbox.core.declarations import toolbox_function
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError, UnknownNameError
from nntoolbox.core.generators import Generator, Lehmer, ShiftCongruential, SubtractWithBorrow, Twister
from nntoolbox.core.kinds import Kind
from nntoolbox.core.sizes import size_from
from nntoolbox.core.struct import Struct
from nntoolbox.core.workspace import Workspace, current

_KINDS: tuple[type[Generator], ...] = (Twister, Lehmer, SubtractWithBorrow, ShiftCongruential)
_GENERATORS = {name: kind for kind in _KINDS for name in (kind.name, kind.stream_name)}
# What rand and randn select by the word before a seed.
_OLD_UNIFORM: dict[str, type[Generator]] = {"twister": Twister, "seed": Lehmer, "state": SubtractWithBorrow}
_OLD_NORMAL = _OLD_UNIFORM | {"state": ShiftCongruential}
_CLASS_WORDS = ("double", "single", "like")


class RandomSource:
    """Generators to draw from in place of the workspace's. `nntoolbox.matlab.RandStream` is one."""

    uniform: Generator
    normal: Generator


def split_stream(arguments: tuple[Any, ...]) -> tuple[RandomSource | Workspace, tuple[Any, ...]]:
    """What a call draws from, and its other arguments."""
    if arguments and isinstance(arguments[0], RandomSource):
        return arguments[0], arguments[1:]
    return current(), arguments


def uniform(*shape: int, source: RandomSource | Workspace | None = None) -> Array:
    """The next uniform numbers, filling an array by columns."""
    return (source or current()).uniform.uniform(math.prod(shape)).reshape(shape, order="F")


def permutation(count: int, source: RandomSource | Workspace | None = None) -> Indices:
    """MATLAB's ``randperm(count)``, counting from 0."""
    return np.argsort(uniform(count, source=source), kind="stable")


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


@overload
def rand(stream: RandomSource = ..., /) -> float: ...
@overload
def rand(generator: str, seed: ArrayLike, /) -> None: ...  # type: ignore[overload-overlap]
@overload
def rand(*arguments: RandomSource | ArrayLike) -> Array: ...
@toolbox_function("X", infer.random_numbers, shows=_draws_numbers, is_random=True, in_base=True)
def rand(*arguments: Any) -> Any:
    """Uniform random numbers between 0 and 1, filled by columns.

    ``rand()`` is one number, ``rand(n)`` is n x n and ``rand(m, n)`` is m x n. ``rand("twister", seed)``,
    ``rand("state", seed)`` and ``rand("seed", seed)`` select and seed a generator. Without the seed they return its
    state, which can later stand for the seed.

    Parameters
    ----------
    *arguments : sizes, optional
        The length of each dimension, apart or as one row. A `RandStream` to draw from may come first, and "single",
        "double" or ``"like", x`` last.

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
    if not arguments:
        return float(uniform(1)[0])
    if _names_generator(arguments):
        return _seed_the_old_way("rand", "uniform", _OLD_UNIFORM, *arguments)
    return _draw("rand", arguments)


@overload
def randn(stream: RandomSource = ..., /) -> float: ...
@overload
def randn(generator: str, seed: ArrayLike, /) -> None: ...  # type: ignore[overload-overlap]
@overload
def randn(*arguments: RandomSource | ArrayLike) -> Array: ...
@toolbox_function("X", infer.random_numbers, shows=_draws_numbers, is_random=True, in_base=True)
def randn(*arguments: Any) -> Any:
    """Normal random numbers with mean 0 and variance 1, filled by columns.

    ``randn()`` is one number, ``randn(n)`` is n x n and ``randn(m, n)`` is m x n. ``randn("state", seed)`` and
    ``randn("seed", seed)`` select and seed an old generator, which is apart from that of `rand`.

    Parameters
    ----------
    *arguments : sizes, optional
        The length of each dimension, apart or as one row. A `RandStream` to draw from may come first, and "single",
        "double" or ``"like", x`` last.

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
    if not arguments:
        return float(current().normal.normal(1)[0])
    if _names_generator(arguments):
        return _seed_the_old_way("randn", "normal", _OLD_NORMAL, *arguments)
    return _draw("randn", arguments)


def _seed_the_old_way(
    function: str, stream: str, words: dict[str, type[Generator]], word: str, *seeds: Any
) -> Array | None:
    """Seed one stream, read its state, or restore a state read before."""
    workspace, kind = current(), (words | _GENERATORS).get(word.lower())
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


@toolbox_function("s", shows=False, is_random=True, in_base=True)
def rng(seed: float | str | Struct | None = None, generator: str | None = None) -> Struct:
    """Seed the stream behind `rand`, `randn`, initialisation, division and sample order.

    Parameters
    ----------
    seed : int, str or Struct, optional
        A number from 0 to 2^32 - 1; "default" for the stream of a new MATLAB; "shuffle" for an unforeseeable seed; or
        settings that `rng` returned. With no argument, nothing changes.
    generator : str, optional
        "twister", "v4", "v5uniform" or "v5normal". By default the current type stays.

    Returns
    -------
    s : Struct
        The settings from before the call, which restore the stream when passed back.

    Examples
    --------
    >>> _ = rng(1)
    >>> round(rand(), 4)
    0.417
    """
    workspace = current()
    before = _settings_of(workspace.uniform)
    if workspace.normal is not workspace.uniform:
        before = Struct(Type="Legacy", Seed="Not applicable", State=Cell([before, _settings_of(workspace.normal)]))
    if seed is not None or generator is not None:
        workspace.uniform, workspace.normal = _generators_for(seed, generator, type(workspace.uniform))
    return before


def _generators_for(seed: Any, name: str | None, kind: type[Generator]) -> tuple[Generator, Generator]:
    """Those of `rand` and `randn`, for the arguments of `rng`. `kind` is the type in use."""
    if not isinstance(seed, Struct | str) or str(seed).lower() == "shuffle":
        kind = kind if name is None else generator_named(name, "rng")
        generator = kind(as_seed(0 if seed is None else seed, "rng"))
    elif name is not None:
        raise ArgumentTypeError("rng: a generator can only follow a seed or 'shuffle'.")
    elif isinstance(seed, str):
        generator = Twister(0) if seed.lower() == "default" else generator_named(seed, "rng")(0)
    elif seed.Type == "Legacy":
        return _from_settings(seed.State[0]), _from_settings(seed.State[1])
    else:
        generator = _from_settings(seed)
    return generator, generator


def _settings_of(generator: Generator) -> Struct:
    return Struct(Type=generator.name, Seed=generator.seed, State=generator.get_state().reshape(-1, 1))


def _from_settings(settings: Struct) -> Generator:
    generator = generator_named(settings.Type, "rng")(as_seed(settings.Seed, "rng"))
    restore([generator], settings.State, "rng")
    return generator


@toolbox_function("", is_random=True)
def setdemorandstream(seed: float = 0) -> None:
    """Select and seed the generator that MATLAB's demos use.

    It is the same as ``rng(seed, "v4")``.

    Parameters
    ----------
    seed : int, default 0
        From 0 to 2^32 - 1.

    Examples
    --------
    >>> setdemorandstream(0)
    >>> round(rand(), 4)
    0.219
    """
    rng(as_number(seed, "setdemorandstream: the seed"), "v4")


def generator_named(name: str, function: str) -> type[Generator]:
    if str(name).lower() not in _GENERATORS:
        raise UnknownNameError(
            f"{function}: there is no generator {name!r} here. Choose from {', '.join(_GENERATORS)}."
        )
    return _GENERATORS[str(name).lower()]


def as_seed(value: Any, function: str) -> int:
    """A number, less any fraction such as ``sum(100*clock)`` has, or "shuffle" for a new one each time."""
    if isinstance(value, str) and value.lower() == "shuffle":
        return int.from_bytes(os.urandom(4))
    number = as_number(value, f"{function}: the seed")
    if not 0 <= number < 2**32:
        raise ArgumentError(f"{function}: the seed must be from 0 to 2^32 - 1, got {number:g}.")
    return int(number)


def restore(generators: Sequence[Generator], state: Any, function: str) -> None:
    """Give the generators the states that were read from them, one after the other."""
    vector = as_array(state, f"{function}: the state").ravel()
    ends = np.cumsum([generator.get_state().size for generator in generators])
    if vector.size != ends[-1] or not ((vector >= 0) & (vector < 2**53) & (vector == np.floor(vector))).all():
        raise ArgumentError(f"{function}: these {vector.size} numbers are not a state that was read earlier.")
    for generator, own in zip(generators, np.split(vector, ends[:-1]), strict=True):
        generator.set_state(own)
