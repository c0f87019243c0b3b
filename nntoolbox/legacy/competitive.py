"""Version 2's competitive layers, maps and learning vector quantisation."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import ArrayLike

from nntoolbox.constructors.competitive import newlvq
from nntoolbox.constructors.parts import ranges_of
from nntoolbox.core.arrays import (
    Array,
    as_count,
    as_counts,
    as_finite,
    as_matrix,
    as_number,
    check_samples,
    check_size,
    given,
    known_samples,
    outputs,
    shape_text,
)
from nntoolbox.core.declarations import alias, toolbox_function
from nntoolbox.core.errors import SizeError
from nntoolbox.core.random import uniform
from nntoolbox.core.registry import OlderForm
from nntoolbox.functions.initialisers import initlvq, midpoint
from nntoolbox.functions.learning import (
    learnis,
)
from nntoolbox.functions.topology import gridtop
from nntoolbox.functions.transfer import compet
from nntoolbox.functions.weighting import WeightFunction, boxdist, dist, dotprod, mandist, negdist, netprod
from nntoolbox.legacy.bare_weights import (
    read_parameters,
    shown_epochs,
)
from nntoolbox.training.trainers.by_rules import trainc


@toolbox_function("W")
def initc(P: ArrayLike, S: int) -> Array:
    """Starting weights for a competitive layer or a map: every neuron at the centre of the inputs (version 2).

    `initsm` is the same.

    Parameters
    ----------
    P : R x 2 or R x Q matrix
        A [min, max] row for each input, or samples of the inputs.
    S : int
        The number of neurons.

    Returns
    -------
    W : S x R array
        The weights.

    Examples
    --------
    >>> initc([[0, 4]], 2).T
    array([[2., 2.]])
    """
    return midpoint(as_count(S, "initc: S", 1), ranges_of(P, "initc: P"))


initsm = alias("initsm", initc)


def _initlvq(P: ArrayLike, S1: int, T: ArrayLike, *, nargout: int = 1) -> Any:
    """In version 2, ``W1, W2 = initlvq(P, S1, T)`` shares S1 neurons among the classes of T, or among T classes."""
    counts = np.ones(as_count(T, "initlvq: T", 1)) if np.size(T) == 1 else as_finite(T, "initlvq: T").sum(axis=1)
    net = newlvq(P, S1, counts / (counts.sum() or 1))
    return outputs("initlvq", nargout, net.IW[0, 0], net.LW[1, 0])


initlvq.older_form = OlderForm(lambda arguments: len(arguments) == 3, _initlvq)


def _neighbours(distance: WeightFunction, sizes: tuple[int, ...]) -> Array:
    dimensions = np.concatenate([as_counts(size, "The size of the map", 1) for size in sizes or ((),)])
    return distance(gridtop(dimensions))


@toolbox_function("M")
def nbdist(*sizes: int) -> Array:
    """The distances between the neurons of a grid, in a straight line (version 2).

    Parameters
    ----------
    *sizes : int
        The number of neurons along each dimension. The first varies fastest.

    Returns
    -------
    M : S x S array
        For `trainsm` and `simusm`.

    Examples
    --------
    >>> nbdist(2, 2)[0].round(2)
    array([0.  , 1.  , 1.  , 1.41])
    """
    return _neighbours(dist, sizes)


@toolbox_function("M")
def nbgrid(*sizes: int) -> Array:
    """The distances between the neurons of a grid, in which a diagonal step counts as one (version 2).

    Parameters
    ----------
    *sizes : int
        The number of neurons along each dimension. The first varies fastest.

    Returns
    -------
    M : S x S array
        For `trainsm` and `simusm`.

    Examples
    --------
    >>> nbgrid(2, 2)[0].round(2)
    array([0., 1., 1., 1.])
    """
    return _neighbours(boxdist, sizes)


@toolbox_function("M")
def nbman(*sizes: int) -> Array:
    """The distances between the neurons of a grid, along its rows and columns (version 2).

    Parameters
    ----------
    *sizes : int
        The number of neurons along each dimension. The first varies fastest.

    Returns
    -------
    M : S x S array
        For `trainsm` and `simusm`.

    Examples
    --------
    >>> nbman(2, 2)[0].round(2)
    array([0., 1., 1., 2.])
    """
    return _neighbours(mandist, sizes)


@toolbox_function("A")
def simuc(P: ArrayLike, W: ArrayLike, B: ArrayLike | None = None) -> Array:
    """The output of a competitive layer, A = compet(B - dist(W, P)) (version 2).

    Parameters
    ----------
    P : R x Q matrix
        The inputs, with a column per sample.
    W : S x R matrix
        The weights.
    B : S x 1 column, optional
        The biases.

    Returns
    -------
    A : S x Q array
        A 1 for each sample's winner.

    Examples
    --------
    >>> simuc([0, 3], [[1], [4]])
    array([[1., 0.],
           [0., 1.]])
    """
    return compet(negdist(W, as_matrix(P, "simuc: P")), B)


def _distances(function: str, M: ArrayLike, neurons: int) -> Array:
    if (distances := as_finite(M, f"{function}: M")).shape != (neurons, neurons):
        raise SizeError(f"{function}: M must be {neurons} x {neurons}, got {shape_text(distances.shape)}.")
    return distances


def _around(distances: Array, radius: float) -> Array:
    """1 for the winner, and 0.5 for its neighbours."""
    shares: Array = np.mean([distances == 0, distances <= radius], axis=0)
    return shares


@toolbox_function("A")
def simusm(P: ArrayLike, W: ArrayLike, M: ArrayLike, n: float = 1) -> Array:
    """The output of a self-organising map: 1 for the winner, and 0.5 for its neighbours (version 2).

    Parameters
    ----------
    P : R x Q matrix
        The inputs, with a column per sample.
    W, M : S x R and S x S matrices
        The weights, and the distances between the neurons, as `nbman` gives them.
    n : float, default 1
        The radius of the neighbourhood.

    Returns
    -------
    A : S x Q array
        The outputs.

    Examples
    --------
    >>> simusm(0, [[0], [1], [2]], nbman(3)).T
    array([[1. , 0.5, 0. ]])
    """
    winners = simuc(P, W)
    return _around(_distances("simusm", M, len(winners)), as_number(given(n, 1), "simusm: n")) @ winners


@overload
def simulvq(P: ArrayLike, W1: ArrayLike, W2: ArrayLike, *, nargout: Literal[1] = 1) -> Array: ...
@overload
def simulvq(P: ArrayLike, W1: ArrayLike, W2: ArrayLike, *, nargout: Literal[2]) -> tuple[Array, Array]: ...
@toolbox_function("A1 A2")
def simulvq(P: ArrayLike, W1: ArrayLike, W2: ArrayLike, *, nargout: int = 1) -> Any:
    """The output of a network for learning vector quantisation (version 2).

    Parameters
    ----------
    P : R x Q matrix
        The inputs, with a column per sample.
    W1, W2 : S1 x R and S2 x S1 matrices
        The prototypes, and the class of each.

    Returns
    -------
    A1, A2 : arrays with Q columns
        The classes alone or, with ``nargout=2``, the winners and then the classes.

    Examples
    --------
    >>> simulvq(3, [[1], [4]], np.eye(2)).T
    array([[0., 1.]])
    """
    classes = dotprod(W2, winners := simuc(P, W1))
    return classes if nargout == 1 else outputs("simulvq", nargout, winners, classes)


@np.errstate(all="ignore")
def _presented(function: str, W: ArrayLike, P: Array, fields: dict[str, float], pull: Callable[..., Array]) -> Array:
    """``pull(winner, sample, done)`` is how far each neuron moves towards a sample, when that share is done."""
    weights, count = as_finite(W, f"{function}: W").copy(), as_count(fields["epochs"], f"{function}: the cycles")
    if weights.shape[1] != len(P):
        raise SizeError(
            f"{function}: W is {shape_text(weights.shape)}, but needs a column for each of P's {len(P)} rows."
        )
    check_size([count], f"{function}: the cycles")
    for cycle, sample in enumerate((uniform(1, count).ravel() * P.shape[1]).astype(int)):
        offsets = P[:, sample] - weights
        weights += pull(np.vecdot(offsets, offsets).argmin(), sample, cycle / count)[:, None] * offsets
    for cycle in shown_epochs(count, fields["show"]):
        print(f"{function.upper()}: {cycle}/{count} epochs.")
    return weights


def _trainc(W: ArrayLike, P: ArrayLike, TP: ArrayLike | None = None, *, nargout: int = 1) -> Any:
    """In version 2, ``W = trainc(W, P, TP)`` trains a competitive layer: each winner moves towards its sample.

    TP holds the cycles between progress lines (25), the number of samples to present (100) and the rate (0.01).
    """
    fields = read_parameters("trainc", TP, show=25, epochs=100, lr=0.01)
    (inputs,), neurons = known_samples("trainc", P=as_matrix(P, "trainc: P")), np.arange(len(as_matrix(W, "trainc: W")))
    weights = _presented("trainc", W, inputs, fields, lambda winner, *_: fields["lr"] * (neurons == winner))
    return outputs("trainc", nargout, weights)


trainc.older_form = OlderForm(
    lambda arguments: isinstance(arguments[0], np.ndarray | list) and 1 < len(arguments) < 4, _trainc
)


@toolbox_function("W", is_random=True)
def trainsm(W: ArrayLike, M: ArrayLike, P: ArrayLike, TP: ArrayLike | None = None) -> Array:
    """Train a self-organising map (version 2).

    The winner moves towards each sample, and its neighbours half as far. The rate falls geometrically to a hundredth,
    and the neighbourhood from the whole map to a radius of 1.

    Parameters
    ----------
    W, M : S x R and S x S matrices
        The starting weights, and the distances between the neurons, as `nbman` gives them.
    P : R x Q matrix
        The inputs, with a column per sample.
    TP : row, optional
        The cycles between progress lines (25), the number of samples to present (100) and the first rate (1). NaN or a
        shorter row leaves the rest at their defaults.

    Returns
    -------
    W : S x R array
        The trained weights.

    Examples
    --------
    >>> trainsm([[0], [0]], nbman(2), [4], [1, 1]).T
    TRAINSM: 0/1 epochs.
    TRAINSM: 1/1 epochs.
    array([[4., 2.]])
    """
    fields = read_parameters("trainsm", TP, show=25, epochs=100, lr=1)
    distances = _distances("trainsm", M, len(as_matrix(W, "trainsm: W")))
    (inputs,), widest = known_samples("trainsm", P=as_matrix(P, "trainsm: P")), max(distances.max(), 1)

    def pull(winner: int, sample: int, done: float) -> Array:
        rate: float = fields["lr"] * 0.01**done
        return rate * _around(distances[winner], widest ** max(1 - 2 * done, 0))

    return _presented("trainsm", W, inputs, fields, pull)


@overload
def trainlvq(
    W1: ArrayLike, W2: ArrayLike, P: ArrayLike, T: ArrayLike, TP: ArrayLike | None = None, *, nargout: Literal[1] = 1
) -> Array: ...
@overload
def trainlvq(
    W1: ArrayLike, W2: ArrayLike, P: ArrayLike, T: ArrayLike, TP: ArrayLike | None = None, *, nargout: Literal[2]
) -> tuple[Array, Array]: ...
@toolbox_function("W1 W2", is_random=True)
def trainlvq(
    W1: ArrayLike, W2: ArrayLike, P: ArrayLike, T: ArrayLike, TP: ArrayLike | None = None, *, nargout: int = 1
) -> Any:
    """Train by learning vector quantisation (version 2).

    The winner moves towards a sample of its own class, and away from any other.

    Parameters
    ----------
    W1, W2 : S1 x R and S2 x S1 matrices
        The starting prototypes, and the class of each.
    P, T : R x Q and S2 x Q matrices
        The inputs, and their classes as `ind2vec` codes them.
    TP : row, optional
        The cycles between progress lines (25), the number of samples to present (100) and the rate (0.01). NaN or a
        shorter row leaves the rest at their defaults.

    Returns
    -------
    W1, W2 : arrays
        The trained prototypes and, with ``nargout=2``, their classes as they were.

    Examples
    --------
    >>> trainlvq([[0], [9]], np.eye(2), 4, [[1], [0]], [1, 1, 0.5]).T
    TRAINLVQ: 0/1 epochs.
    TRAINLVQ: 1/1 epochs.
    array([[2., 9.]])
    """
    fields, classes = read_parameters("trainlvq", TP, show=25, epochs=100, lr=0.01), as_finite(W2, "trainlvq: W2")
    inputs, targets = as_matrix(P, "trainlvq: P"), as_matrix(T, "trainlvq: T")
    check_samples("trainlvq", inputs, targets)
    inputs, targets = known_samples("trainlvq", P=inputs, T=targets)
    if classes.shape != (wanted := (len(targets), len(as_matrix(W1, "trainlvq: W1")))):
        raise SizeError(f"trainlvq: W2 must be {shape_text(wanted)}, got {shape_text(classes.shape)}.")
    rates, neurons = np.where(targets.T @ classes > 0, fields["lr"], -fields["lr"]), np.arange(wanted[1])
    weights = _presented("trainlvq", W1, inputs, fields, lambda winner, sample, _: rates[sample] * (neurons == winner))
    return outputs("trainlvq", nargout, weights, classes.copy())


@toolbox_function("dW")
@np.errstate(all="ignore")
def learnlvq(W: ArrayLike, P: ArrayLike, A: ArrayLike, T: ArrayLike, lr: float) -> Array:
    """The change that learning vector quantisation makes, dW = lr A (2 T - 1) (P' - W) (version 2).

    Parameters
    ----------
    W, P : S x R and R x Q matrices
        The prototypes and the inputs.
    A, T : S x Q matrices
        A 1 for each sample's winner, and for each prototype of the sample's class.
    lr : float
        The learning rate.

    Returns
    -------
    dW : S x R array
        The change.

    Examples
    --------
    >>> learnlvq(1, 3, 1, 0, 0.5)
    array([[-1.]])
    """
    return learnis(w=W, p=P, a=netprod(A, 2 * as_matrix(T, "learnlvq: T") - 1), lr=lr)
