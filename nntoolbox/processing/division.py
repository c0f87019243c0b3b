"""Dividing samples into training, validation and test sets. Indices count from 0."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

import numpy as np

from nntoolbox.core.arrays import (
    Indices,
    as_count,
    as_indices,
    as_matrix,
    as_number,
    check_samples,
    check_size,
    given,
    outputs,
)
from nntoolbox.core.cell import Cell
from nntoolbox.core.declarations import toolbox_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.messages import warn
from nntoolbox.core.random import permutation
from nntoolbox.core.registry import Record
from nntoolbox.core.struct import Parameters, Struct
from nntoolbox.processing.processes import _outputs_returned

Split: TypeAlias = tuple[Indices, Indices, Indices]

INDEX_FIELDS = frozenset({"trainInd", "valInd", "testInd"})


class _AnyCase(frozenset[str]):
    def __contains__(self, name: object) -> bool:
        return any(field.lower() == str(name).lower() for field in self)


class DivideParam(Parameters):
    """A division function's parameters."""

    __index_fields__ = _AnyCase(INDEX_FIELDS)


class Division(Record):
    """``f(Q, ...)`` gives the three sets of indices. ``f(data, ...)`` gives the three parts, and then the indices."""

    kind = "division function"
    parameters_type = DivideParam

    def __init__(self, split: Callable[..., Split], **defaults: Any) -> None:
        super().__init__(split, defaults)
        self._split = split

    def split(self, count: int, parameters: Struct) -> Split:
        return self._split(count, *(vars(parameters).get(name, value) for name, value in self.defaults.items()))

    def __call__(self, Q: Any, *arguments: Any, nargout: int | None = None, **parameters: Any) -> Any:
        settings, what = self.merged(arguments, parameters), f"{self.name}: Q"
        if not isinstance(Q, Cell) and as_matrix(Q, what).size == 1:
            check_size([count := as_count(Q, what)], what)
            return outputs(self.name, nargout or 3, *self.split(count, settings))
        sets = self.split(as_matrix(Q[0] if isinstance(Q, Cell) else Q, what).shape[1], settings)
        if isinstance(Q, Cell):
            parts: list[Any] = [Cell.from_signals([x[:, :, chosen] for x in Q.to_signals(what)]) for chosen in sets]
        else:
            parts = [as_matrix(Q, what)[:, chosen] for chosen in sets]
        return outputs(self.name, nargout or 6, *parts, *sets)


def _by_ratio(split: Callable[..., Split]) -> Division:
    return Division(split, trainRatio=0.7, valRatio=0.15, testRatio=0.15)


def _sizes(count: int, ratios: tuple[Any, ...]) -> tuple[int, int, int]:
    """Validation and test get their rounded shares, and training the rest."""
    shares = [as_number(ratio, "divideParam: a ratio") for ratio in ratios]
    if not (min(shares) >= 0 and 0 < sum(shares) < math.inf):
        raise ArgumentError(f"The ratios of a division must not be negative or all zero, got {shares}.")
    validation, test = (math.floor(count * (share / sum(shares)) + 0.5) for share in shares[1:])
    test = min(test, count - validation)
    return count - validation - test, validation, test


def _cut(order: Indices, ratios: tuple[Any, ...]) -> Split:
    training, validation, _ = _sizes(len(order), ratios)
    end = training + validation
    return np.sort(order[:training]), np.sort(order[training:end]), np.sort(order[end:])


@toolbox_function("y ps", returns=_outputs_returned)
@_by_ratio
def dividerand(count: int, *ratios: Any) -> Split:
    """Divide at random: ``dividerand(Q, trainRatio, valRatio, testRatio)``.

    >>> dividerand(6, 0.5, 0.25, 0.25)
    (array([2, 5]), array([0, 4]), array([1, 3]))
    """
    return _cut(permutation(count), ratios)


@toolbox_function("y ps", returns=_outputs_returned)
@_by_ratio
def divideblock(count: int, *ratios: Any) -> Split:
    """Divide into three blocks, in order.

    >>> divideblock(5, 0.6, 0.2, 0.2)
    (array([0, 1, 2]), array([3]), array([4]))
    """
    return _cut(np.arange(count), ratios)


@toolbox_function("y ps", returns=_outputs_returned)
@_by_ratio
def divideint(count: int, *ratios: Any) -> Split:
    """Divide by interleaving, so that each set is spread evenly over the samples.

    >>> divideint(8, 0.5, 0.25, 0.25)
    (array([0, 3, 4, 7]), array([1, 5]), array([2, 6]))
    """
    due = np.concatenate([(np.arange(size) + 0.5) / max(size, 1) for size in _sizes(count, ratios)])
    return _cut(np.argsort(np.argsort(due, kind="stable")), ratios)


@toolbox_function("y ps", returns=_outputs_returned)
@partial(Division, trainInd=(), valInd=(), testInd=())
def divideind(count: int, *sets: Any) -> Split:
    """Divide by the given indices, counting from 0: ``divideind(Q, trainInd, valInd, testInd)``.

    Indices beyond the data are dropped, as in MATLAB.

    >>> divideind(4, [0, 1], [2], [3])
    (array([0, 1]), array([2]), array([3]))
    """
    training, validation, test = (as_indices(indices, "divideind: the indices") for indices in sets)
    every = np.concatenate([training, validation, test])
    if every.size and every.min() == 1:
        warn("divideind: the indices start at 1 and leave sample 0 unused. Here they count from 0: subtract 1.")
    return training[training < count], validation[validation < count], test[test < count]


@toolbox_function("y ps", returns=_outputs_returned)
@Division
def dividetrain(count: int) -> Split:
    """Give every sample to training.

    >>> dividetrain(3)[0]
    array([0, 1, 2])
    """
    return np.arange(count), np.arange(0), np.arange(0)


@toolbox_function("train val test", returns=3)
def dividevec(p: Any, t: Any, valPercent: Any = 0, testPercent: Any = 0, *, nargout: int = 3) -> Any:
    """Divide at random into the structs that version 4's `train` takes, each with `P`, `T` and `indices` (from 1).

    >>> trainV, valV, testV = dividevec([1, 2, 3, 4], [2, 4, 6, 8], 0.25, 0.25)
    >>> trainV.P.shape
    (1, 2)
    """
    P, T = as_matrix(p, "dividevec: p"), as_matrix(t, "dividevec: t")
    check_samples("dividevec", P, T)
    shares = [as_number(given(share, 0), "dividevec: a share") for share in (valPercent, testPercent)]
    sets = _cut(permutation(P.shape[1]), (1 - sum(shares), *shares))
    return outputs("dividevec", nargout, *(Struct(P=P[:, k], T=T[:, k], indices=k[None] + 1.0) for k in sets))
