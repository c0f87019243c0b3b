"""Dividing samples into training, validation and test sets. Indices count from 0."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial
from typing import Any, Literal, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike

from nntoolbox.core.arrays import (
    Array,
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
from nntoolbox.core.cell import Cell, brief
from nntoolbox.core.declarations import toolbox_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.messages import warn
from nntoolbox.core.random import permutation
from nntoolbox.core.registry import Parameter, Record
from nntoolbox.core.struct import Parameters, Struct
from nntoolbox.core.workspace import current

Split: TypeAlias = tuple[Indices, Indices, Indices]
DividedSet: TypeAlias = Indices | Array | Cell

_SETS = "trainInd valInd testInd ..."
INDEX_FIELDS = frozenset({"trainInd", "valInd", "testInd"})


class _AnyCase(frozenset[str]):
    def __contains__(self, name: object) -> bool:
        return any(field.lower() == str(name).lower() for field in self)


class DivideParam(Parameters):
    """A division function's parameters."""

    __index_fields__ = _AnyCase(INDEX_FIELDS)


class Division(Record):
    """A way to choose three sets of indices below a count."""

    kind = "division function"
    parameters_type = DivideParam
    parameters_home = "net.divideParam"
    usage = """
        Name it in ``net.divideFcn``, or call it::

            trainInd, valInd, testInd = {name}(Q)
            trainX, valX, testX, trainInd, valInd, testInd = {name}(X)

        Training fits the first set, stops when the validation set's error rises, and only measures the test set.

        Parameters
        ----------
        Q : int, or matrix or Cell with a column per sample
            The number of samples, or the data X themselves.
        *arguments, **parameters
            The parameters, if it has any: in order, as names and values, as a `Struct`, or as keywords.

        Returns
        -------
        trainInd, valInd, testInd : 1-D integer arrays
            The samples of each set, counting from 0 (from 1 in a MATLAB script). Given data, the three parts
            of those come first. ``nargout=n`` gives only the first n results.
        """

    def __init__(self, split: Callable[..., Split], **parameters: Parameter) -> None:
        super().__init__(split, parameters)
        self._split = split

    def split(self, count: int, parameters: Struct) -> Split:
        return self._split(count, *(vars(parameters).get(name, value) for name, value in self.defaults.items()))

    @overload
    def __call__(self, Q: int, *arguments: Any, nargout: Literal[3] = 3, **parameters: Any) -> Split: ...
    @overload
    def __call__(self, Q: ArrayLike | Cell, *arguments: Any, nargout: Literal[1], **parameters: Any) -> DividedSet: ...
    @overload
    def __call__(
        self, Q: ArrayLike | Cell, *arguments: Any, nargout: int = ..., **parameters: Any
    ) -> tuple[DividedSet, ...]: ...
    def __call__(self, Q: Any, *arguments: Any, nargout: int | None = None, **parameters: Any) -> Any:
        self.refuse_query(Q)
        settings, what = self.merged(arguments, parameters), f"{self.name}: Q"
        is_count = not isinstance(Q, Cell) and as_matrix(Q, what).size == 1
        if is_count and 0 < as_number(Q, what) < 1:
            warn(f"{what} is a fraction, and is divided as one sample. The number of samples goes before the ratios.")
        elif is_count:
            check_size([count := as_count(Q, what)], what)
            return outputs(self.name, nargout or 3, *self.split(count, settings))
        sets = self.split(as_matrix(Q[0] if isinstance(Q, Cell) else Q, what).shape[1], settings)
        if isinstance(Q, Cell):
            parts: list[Any] = [Cell.from_signals([x[:, :, chosen] for x in Q.to_signals(what)]) for chosen in sets]
        else:
            parts = [as_matrix(Q, what)[:, chosen] for chosen in sets]
        return outputs(self.name, nargout or 6, *parts, *sets)


def _by_ratio(split: Callable[..., Split]) -> Division:
    return Division(
        split,
        trainRatio=Parameter(0.7, "The share of the samples for training. The three are scaled to sum to 1."),
        valRatio=Parameter(0.15, "The share for validation."),
        testRatio=Parameter(0.15, "The share for testing."),
    )


def _sizes(count: int, ratios: tuple[Any, ...]) -> tuple[int, int, int]:
    """Validation and test get their rounded shares, and training the rest."""
    shares = [as_number(ratio, "divideParam: a ratio") for ratio in ratios]
    if not (min(shares) >= 0 and 0 < sum(shares) < math.inf):
        raise ArgumentError(
            f"The ratios of a division must not be negative or all zero, got {brief(np.array(shares))}."
        )
    validation, test = (math.floor(count * (share / sum(shares)) + 0.5) for share in shares[1:])
    test = min(test, count - validation)
    return count - validation - test, validation, test


def _cut(order: Indices, ratios: tuple[Any, ...]) -> Split:
    training, validation, _ = _sizes(len(order), ratios)
    end = training + validation
    return np.sort(order[:training]), np.sort(order[training:end]), np.sort(order[end:])


@toolbox_function(_SETS, returns=3, is_random=True)
@_by_ratio
def dividerand(count: int, *ratios: Any) -> Split:
    """Divide the samples at random into training, validation and test sets.

    Examples
    --------
    >>> dividerand(6, 0.5, 0.25, 0.25)
    (array([2, 5]), array([0, 4]), array([1, 3]))
    """
    return _cut(permutation(count), ratios)


@toolbox_function(_SETS, returns=3)
@_by_ratio
def divideblock(count: int, *ratios: Any) -> Split:
    """Divide the samples into three blocks, in order: training, validation and test.

    Examples
    --------
    >>> divideblock(5, 0.6, 0.2, 0.2)
    (array([0, 1, 2]), array([3]), array([4]))
    """
    return _cut(np.arange(count), ratios)


@toolbox_function(_SETS, returns=3)
@_by_ratio
def divideint(count: int, *ratios: Any) -> Split:
    """Divide by interleaving, so that each set is spread evenly over the samples.

    Examples
    --------
    >>> divideint(8, 0.5, 0.25, 0.25)
    (array([0, 3, 4, 7]), array([1, 5]), array([2, 6]))
    """
    due = np.concatenate([(np.arange(size) + 0.5) / max(size, 1) for size in _sizes(count, ratios)])
    return _cut(np.argsort(np.argsort(due, kind="stable")), ratios)


@toolbox_function(_SETS, returns=3)
@partial(
    Division,
    trainInd=Parameter((), "The samples for training, counting from 0 (from 1 in a MATLAB script), or a mask."),
    valInd=Parameter((), "Those for validation."),
    testInd=Parameter((), "Those for testing."),
)
def divideind(count: int, *sets: Any) -> Split:
    """Divide the samples by the given indices.

    Indices beyond the data are dropped, as in MATLAB.

    Examples
    --------
    >>> divideind(4, [0, 1], [2], [3])
    (array([0, 1]), array([2]), array([3]))
    """
    training, validation, test = (as_indices(indices, "divideind: the indices") for indices in sets)
    every = np.concatenate([training, validation, test])
    if every.size and every.min() == 1 and not current().is_script:
        warn("divideind: the indices start at 1 and leave sample 0 unused. Here they count from 0: subtract 1.")
    return training[training < count], validation[validation < count], test[test < count]


@toolbox_function(_SETS, returns=3)
@Division
def dividetrain(count: int) -> Split:
    """Give every sample to training.

    Examples
    --------
    >>> dividetrain(3)[0]
    array([0, 1, 2])
    """
    return np.arange(count), np.arange(0), np.arange(0)


@overload
def dividevec(
    p: ArrayLike, t: ArrayLike, valPercent: float = 0, testPercent: float = 0, *, nargout: Literal[3] = 3
) -> tuple[Struct, Struct, Struct]: ...
@overload
def dividevec(
    p: ArrayLike, t: ArrayLike, valPercent: float = 0, testPercent: float = 0, *, nargout: Literal[1]
) -> Struct: ...
@overload
def dividevec(
    p: ArrayLike, t: ArrayLike, valPercent: float = 0, testPercent: float = 0, *, nargout: Literal[2]
) -> tuple[Struct, Struct]: ...
@toolbox_function("trainV valV testV", returns=3, is_random=True)
def dividevec(p: ArrayLike, t: ArrayLike, valPercent: float = 0, testPercent: float = 0, *, nargout: int = 3) -> Any:
    """Divide samples at random into the structs that version 4's `train` takes for validation and test.

    Parameters
    ----------
    p, t : R x Q and S x Q matrices
        The inputs and the targets.
    valPercent, testPercent : float, default 0
        The shares for validation and test, from 0 to 1 in spite of their names.

    Returns
    -------
    trainV, valV, testV : Struct
        Each set's `P`, `T` and `indices`, which count from 1. ``nargout=n`` gives only the first n.

    Examples
    --------
    >>> trainV, valV, testV = dividevec([1, 2, 3, 4], [2, 4, 6, 8], 0.25, 0.25)
    >>> trainV.P.shape
    (1, 2)
    """
    P, T = as_matrix(p, "dividevec: p"), as_matrix(t, "dividevec: t")
    check_samples("dividevec", P, T)
    shares = [as_number(given(share, 0), "dividevec: a share") for share in (valPercent, testPercent)]
    if sum(shares) > 1:
        raise ArgumentError("dividevec: the shares are fractions, such as 0.2 for 20%, and must sum to at most 1.")
    sets = _cut(permutation(P.shape[1]), (1 - sum(shares), *shares))
    return outputs("dividevec", nargout, *(Struct(P=P[:, k], T=T[:, k], indices=k[None] + 1.0) for k in sets))
