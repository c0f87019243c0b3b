"""`rand`, `randn` and their seeding, on the stream that also initialises networks and divides data."""

import math
import os
from typing import Any

import numpy as np

from nntoolbox.core import infer
from nntoolbox.core.arrays import Array, Indices, as_array, as_number, as_shape
from nntoolbox.core.declarations import toolbox_function
from nntoolbox.core.errors import ArgumentError, UnknownNameError
from nntoolbox.core.generators import Generator, Lehmer, ShiftCongruential, SubtractWithBorrow, Twister
from nntoolbox.core.kinds import Kind
from nntoolbox.core.struct import Struct
from nntoolbox.core.workspace import current

_GENERATORS: dict[str, type[Generator]] = {
    "twister": Twister,
    "mt19937ar": Twister,
    "seed": Lehmer,
    "v4": Lehmer,
    "mcg16807": Lehmer,
    "state": SubtractWithBorrow,
    "v5uniform": SubtractWithBorrow,
    "v5normal": ShiftCongruential,
}


def uniform(*shape: int) -> Array:
    """The next uniform numbers, filling an array by columns."""
    return current().uniform.uniform(math.prod(shape)).reshape(shape, order="F")


def permutation(count: int) -> Indices:
    """MATLAB's ``randperm(count)``, counting from 0."""
    return np.argsort(uniform(count), kind="stable")


def _draws_numbers(given: list[Kind]) -> bool:
    """Whether a call draws, and does not seed a stream."""
    return len(given) != 2 or given[0].family != "text"


@toolbox_function("y", infer.random_numbers, shows=_draws_numbers, in_base=True)
def rand(*sizes: Any) -> Any:
    """Uniform random numbers between 0 and 1, filled by columns.

    ``rand()`` is a float, ``rand(n)`` is n x n and ``rand(m, n)`` is m x n. ``rand("twister", n)``,
    ``rand("state", n)`` and ``rand("seed", n)`` select and seed a generator.

    Examples
    --------
    >>> _ = rng(0)
    >>> rand(1, 3).round(4)
    array([[0.8147, 0.9058, 0.127 ]])
    """
    if not sizes:
        return float(uniform(1)[0])
    if isinstance(sizes[0], str):
        return _control("rand", "uniform", *sizes)
    return np.ascontiguousarray(uniform(*as_shape(sizes, "rand: the size")))


@toolbox_function("y", infer.random_numbers, shows=_draws_numbers, in_base=True)
def randn(*sizes: Any) -> Any:
    """Normal random numbers, with the arguments of `rand`.

    Examples
    --------
    >>> _ = rng(0)
    >>> randn(1, 3).round(4)
    array([[ 0.5377,  1.8339, -2.2588]])
    """
    if not sizes:
        return float(current().normal.normal(1)[0])
    if isinstance(sizes[0], str):
        return _control("randn", "normal", *sizes)
    shape = as_shape(sizes, "randn: the size")
    return np.ascontiguousarray(current().normal.normal(math.prod(shape)).reshape(shape, order="F"))


def _control(function: str, stream: str, kind: str, seed: Any = None) -> Array | None:
    """The old way to seed one stream, to read its state, or to restore a state read before."""
    state = current()
    generator_type = _generator_type(kind, function)
    if generator_type is SubtractWithBorrow and stream == "normal":
        generator_type = ShiftCongruential
    generator: Generator = getattr(state, stream)
    if seed is None:
        return (generator if type(generator) is generator_type else generator_type(0)).get_state().reshape(-1, 1)
    if np.size(seed) > 1:
        generator = _restored(generator_type, 0, seed, function)
    else:
        generator = generator_type(_seed(seed, function))
    if generator_type is Twister and state.normal is state.uniform:
        state.normal = state.uniform = generator
    setattr(state, stream, generator)
    return None


@toolbox_function(shows=False, in_base=True)
def rng(seed: Any = None, generator: str | None = None) -> Struct:
    """Seed the stream behind `rand`, `randn`, initialisation, division and sample order.

    Parameters
    ----------
    seed : int, "default", "shuffle", or settings that `rng` returned
    generator : "twister", "v4" or "v5uniform", optional
        By default the current type stays.

    Returns
    -------
    Struct
        The settings from before the call, which restore the stream when passed back.

    Examples
    --------
    >>> _ = rng(1)
    >>> round(rand(), 4)
    0.417
    """
    state = current()
    stream = state.uniform
    before = Struct(Type=stream.name, Seed=stream.seed, State=stream.get_state().reshape(-1, 1))
    kind = type(stream) if generator is None else _generator_type(generator, "rng")
    if isinstance(seed, Struct):
        stream = _restored(_generator_type(seed.Type, "rng"), _seed(seed.Seed, "rng"), seed.State, "rng")
    elif isinstance(seed, str) and seed.lower() == "shuffle":
        stream = kind(int.from_bytes(os.urandom(4)))
    elif isinstance(seed, str):
        stream = Twister(0) if seed.lower() == "default" else _generator_type(seed, "rng")(0)
    elif seed is None and generator is None:
        return before
    else:
        stream = kind(_seed(0 if seed is None else seed, "rng"))
    state.uniform = state.normal = stream
    return before


@toolbox_function("")
def setdemorandstream(seed: Any = 0) -> None:
    """Seed the generator that MATLAB's demos use.

    Examples
    --------
    >>> setdemorandstream(0)
    >>> round(rand(), 4)
    0.219
    """
    rng(as_number(seed, "setdemorandstream: the seed"), "v4")


def _generator_type(name: str, function: str) -> type[Generator]:
    if str(name).lower() not in _GENERATORS:
        raise UnknownNameError(f"{function}: no generator is called {name!r}. Choose from {', '.join(_GENERATORS)}.")
    return _GENERATORS[name.lower()]


def _seed(value: Any, function: str) -> int:
    number = as_number(value, f"{function}: the seed")
    if not 0 <= number < 2**32:
        raise ArgumentError(f"{function}: the seed must be from 0 to 2^32 - 1, got {number:g}.")
    return int(number)


def _restored(kind: type[Generator], seed: int, state: Any, function: str) -> Generator:
    generator, vector = kind(seed), as_array(state, f"{function}: the state").ravel()
    if vector.size != generator.get_state().size:
        raise ArgumentError(f"{function}: expected one seed or a state read earlier, got {vector.size} numbers.")
    generator.set_state(vector)
    return generator
