"""The toolbox's functions that take or give indices, with those counted from 1 as MATLAB code expects."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from nntoolbox.core import infer
from nntoolbox.core.arrays import as_count, as_counts
from nntoolbox.core.declarations import language_function, port_helper
from nntoolbox.core.kinds import NETWORK, REALS
from nntoolbox.core.struct import Struct
from nntoolbox.core.workspace import as_script
from nntoolbox.engine import initialisation
from nntoolbox.matlab.language.calls import results
from nntoolbox.matlab.values import normalized, retyped
from nntoolbox.model.network import Network
from nntoolbox.plain.arrays.toolbox import division_form
from nntoolbox.processing import division, processes


def _from_zero(arguments: tuple[Any, ...], what: str) -> list[Any]:
    """Arguments that are indices, names of parameters, or a struct of indices."""

    def converted(value: Any) -> Any:
        if isinstance(value, Struct):
            indices = type(value).__index_fields__
            return value if indices else Struct({name: converted(value[name]) for name in value})
        return value if isinstance(value, str) else as_counts(value, f"{what}: the indices", 1) - 1

    return [converted(argument) for argument in arguments]


def _counting_from_one(divide: division.Division) -> Callable[..., Any]:
    def function(Q: Any, *arguments: Any, nargout: int = 1) -> Any:
        if divide is division.divideind:
            arguments = tuple(_from_zero(arguments, divide.name))
        with as_script():
            *parts, training, validation, test = divide(Q, *arguments)
        sets = [normalized(np.reshape(indices + 1.0, (1, -1))) for indices in (training, validation, test)]
        return results(nargout, *parts, *sets)

    function.__name__ = function.__qualname__ = divide.name
    function.__doc__ = f"As `nntoolbox.{divide.name}`, with indices that count from 1."
    plain = division_form(divide.name, takes_indices=divide is division.divideind)
    kinds, is_random = [infer.if_numbers(REALS)] * 6, divide is division.dividerand
    return language_function("trainInd valInd testInd ...", *kinds, plain=plain, is_random=is_random)(function)


dividerand = _counting_from_one(division.dividerand)
divideblock = _counting_from_one(division.divideblock)
divideint = _counting_from_one(division.divideint)
divideind = _counting_from_one(division.divideind)
dividetrain = _counting_from_one(division.dividetrain)


@language_function("y ps")
def removerows(x: Any, *arguments: Any, nargout: int = 1) -> Any:
    """As `nntoolbox.removerows`, with rows that count from 1."""
    return _processed(
        processes.removerows, x, arguments if isinstance(x, str) else _from_zero(arguments, "removerows"), nargout
    )


@language_function("y ps")
def removeconstantrows(x: Any, *arguments: Any, nargout: int = 1) -> Any:
    """As `nntoolbox.removeconstantrows`, with settings whose rows count from 1."""
    return _processed(processes.removeconstantrows, x, arguments, nargout)


def _processed(process: Callable[..., Any], x: Any, arguments: Sequence[Any], nargout: int) -> Any:
    if isinstance(x, str):
        return process(x, *(retyped(argument, processes.ProcessSettings) for argument in arguments))
    return process(x, *arguments, nargout=nargout)


@language_function("net", NETWORK, is_random=True)
def initnw(net: Network, i: Any) -> Network:
    """As `nntoolbox.initnw`, with layers that count from 1."""
    return initialisation.initnw(net, as_count(i, "initnw: i", 1) - 1)


@language_function("net", NETWORK, is_random=True)
def initwb(net: Network, i: Any) -> Network:
    """As `nntoolbox.initwb`, with layers that count from 1."""
    return initialisation.initwb(net, as_count(i, "initwb: i", 1) - 1)


@port_helper()
def counting_from_one(function: Callable[..., Any], position: int) -> Callable[..., Any]:
    """A handle to a toolbox function whose argument at `position` is indices, for a script to give from 1."""

    @functools.wraps(function)
    def handle(*arguments: Any) -> Any:
        indices = _from_zero(arguments[position : position + 1], function.__name__)
        return function(*arguments[:position], *indices, *arguments[position + 1 :])

    return handle
