"""The stream behind `rand`, which also initialises networks and divides data, and its seeding."""

from __future__ import annotations

import math
import os
from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.core.arrays import Array, Indices, as_array, as_number
from nntoolbox.core.cell import Cell
from nntoolbox.core.declarations import toolbox_function
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError, UnknownNameError
from nntoolbox.core.generators import Generator, Lehmer, ShiftCongruential, SubtractWithBorrow, Twister
from nntoolbox.core.struct import Struct
from nntoolbox.core.workspace import Workspace, current

_KINDS: tuple[type[Generator], ...] = (Twister, Lehmer, SubtractWithBorrow, ShiftCongruential)
GENERATORS = {name: kind for kind in _KINDS for name in (kind.name, kind.stream_name)}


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
    if str(name).lower() not in GENERATORS:
        raise UnknownNameError(f"{function}: there is no generator {name!r} here. Choose from {', '.join(GENERATORS)}.")
    return GENERATORS[str(name).lower()]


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
