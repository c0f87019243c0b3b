"""Linear layers and perceptrons."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from nntoolbox.constructors.parts import (
    Data,
    NamedFunction,
    chain,
    ranges_of,
    set_learning,
    set_training,
    size_outputs,
    with_named_pairs,
)
from nntoolbox.core.arrays import Array, given, is_skipped
from nntoolbox.core.cell import Cell
from nntoolbox.core.declarations import constructor
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.sequences import joined
from nntoolbox.core.threads import one_blas_thread
from nntoolbox.engine.batches import Series
from nntoolbox.engine.buffers import buffers_for
from nntoolbox.engine.data import stacked
from nntoolbox.engine.initialisation import initialise
from nntoolbox.engine.plan import consecutive
from nntoolbox.functions.linear import DEPENDENT_INPUTS, basic_solution, maxlinlr
from nntoolbox.model.network import Network, network
from nntoolbox.training.data_set import read_data_set
from nntoolbox.training.data_warnings import warn_of_one_long_sample


@constructor()
@with_named_pairs
def linearlayer(inputDelays: ArrayLike = 0, widrowHoffLR: float = 0.01) -> Network:
    """A linear layer, which learns by the Widrow-Hoff rule.

    a = IW p + b, where p holds the input at each of its delays. The weights start at zero.

    Parameters
    ----------
    inputDelays : rising row of int, default 0
        How many steps back it sees the input; 0 is the present step.
    widrowHoffLR : float, default 0.01
        The learning rate. Above `maxlinlr`, training diverges.

    Returns
    -------
    net : Network
        It takes its input and output sizes from the data, in `train` or `configure`.

    Examples
    --------
    >>> net = linearlayer(0, 0.1)
    >>> train(net, [1, 2], [3, 5])([3]).round(2)
    array([[7.]])
    """
    net = chain([0], ["purelin"], name="Linear Neural Network")
    net.layers[0].name = "Linear"
    net.inputWeights[0, 0].delays = given(inputDelays, 0)
    set_learning(net.links_by_key.values(), "initzero", "learnwh", lr=widrowHoffLR)
    set_training(net, "trainb")
    return net


@constructor()
def newlin(PR: Data, S: Data = 1, ID: ArrayLike = 0, LR: Data = 0.01) -> Network:
    """A linear layer with zero weights, which learns by the Widrow-Hoff rule.

    a = IW p + b, where p holds the input at each of its delays.

    Parameters
    ----------
    PR : R x 2 or R x Q matrix
        A [min, max] row for each input, or samples of the inputs.
    S : int or S x Q matrix, default 1
        The number of neurons, or samples of the targets.
    ID : rising row of int, default 0
        The input delays; 0 is the present step.
    LR : float or R x Q matrix, default 0.01
        The learning rate, or inputs whose `maxlinlr` it is to be.

    Returns
    -------
    net : Network
        It is initialised, and ready for `train` or `sim`.

    Examples
    --------
    >>> net = newlin([[-1, 1], [-1, 1]], 1)
    >>> net.IW[0, 0], net.b[0] = [2, 3], -4
    >>> sim(net, [[5], [6]])
    array([[24.]])
    """
    rate = joined(given(LR, 0.01), "newlin: LR")
    net = linearlayer(ID, maxlinlr(rate, "bias") if rate.size > 1 else rate.item())
    net.inputs[0].range = ranges_of(PR, "newlin: PR")
    size_outputs(net, given(S, 1), "newlin: S")
    return initialise(net)


@constructor(is_random=False)
@one_blas_thread
def newlind(P: Data, T: Data, Pi: Data | None = None) -> Network:
    """The linear layer with the least sum of squared errors, solved for directly.

    [IW b] = T / [P; 1]. Where many fit equally well, it is the one that MATLAB's slash gives, with exact zeros for
    dependent inputs. If that is because a row of P is constant or a mix of the others, it warns.

    Parameters
    ----------
    P, T : R x Q and S x Q matrices, or sequences
        The inputs and the targets. Samples with a NaN are left out.
    Pi : Cell, optional
        The inputs before the first step. The layer gets the delays from 0 to their number.

    Returns
    -------
    net : Network
        One linear layer. It needs no training.

    Examples
    --------
    >>> net = newlind([1, -1.2], [0.5, 1])
    >>> round(net.IW[0, 0].item(), 5), round(net.b[0].item(), 5)
    (-0.22727, 0.72727)
    """
    if is_skipped(T):
        raise ArgumentError("newlind: T is empty; it needs a target for each sample.")
    inputs, layers = (data.shape[0] if isinstance(data, Cell) else 1 for data in (P, T))
    net = network(inputs, layers, 1, 1, 0, 1)
    net.name = "Linear Neural Network"
    for port in (*net.inputs, *net.outputs):
        port.size = 0
    for weight in net.inputWeights:
        weight.delays = range(1 + (Pi.shape[1] if isinstance(Pi, Cell) else not is_skipped(Pi)))
    data, targets, _ = read_data_set(net, P, T, Pi, None, None, "newlind")
    assert targets is not None
    warn_of_one_long_sample(stacked(data.signals), targets, "newlind")
    with buffers_for(net) as buffers:
        series = Series(buffers, data)
        feeds = series.feeds[: len(series.feeds) // layers]
        solution = _solved(
            np.vstack([*(delayed for feed in feeds for delayed in feed), np.ones(series.columns)]), targets
        )
        for spec, rows in zip(buffers.plan.layers, consecutive(buffers.plan.output_sizes), strict=True):
            # MATLAB solves with the bias last, which decides the zeros of a basic solution.
            spec.matrix(buffers.weights)[...] = np.roll(solution[rows], 1, axis=1)
        buffers.store(net)
    return net


def _solved(inputs: Array, targets: Array) -> Array:
    known = ~np.isnan(targets) & ~np.isnan(inputs).any(axis=0)
    if not known.any(axis=1).all():
        raise ArgumentError("newlind: every sample has a NaN input or target.")
    if known.all():
        solutions = [basic_solution(inputs, targets)]
    else:
        solutions = [basic_solution(inputs[:, own], row[None, own]) for row, own in zip(targets, known, strict=True)]
    min(solutions, key=lambda each: each.rank - each.full_rank).warn_if_deficient("newlind", DEPENDENT_INPUTS)
    return np.vstack([each.weights for each in solutions])


@constructor()
@with_named_pairs
def perceptron(hardlimitTF: NamedFunction = "hardlim", perceptronLF: NamedFunction = "learnp") -> Network:
    """A perceptron, which learns to separate classes by straight boundaries.

    a = hardlim(IW p + b). The weights start at zero, and `train` updates them after each sample.

    Parameters
    ----------
    hardlimitTF : transfer function, default "hardlim"
        Or `hardlims`, for targets of -1 and 1.
    perceptronLF : learning function, default "learnp"
        Or `learnpn`, which an outlier cannot dominate.

    Returns
    -------
    net : Network
        It takes its input and output sizes from the data, in `train` or `configure`.

    Examples
    --------
    >>> P = [[0, 0, 1, 1], [0, 1, 0, 1]]
    >>> train(perceptron(), P, [0, 1, 1, 1])(P)
    array([[0., 1., 1., 1.]])
    """
    net = chain([0], [given(hardlimitTF, "hardlim")], name="Perceptron")
    net.layers[0].name = "Hard Limit"
    set_learning(net.links_by_key.values(), "initzero", given(perceptronLF, "learnp"))
    set_training(net, "trainc", "mae", "plotperform", "plottrainstate", "plotconfusion")
    net.divideFcn = "dividetrain"
    return net


@constructor()
def newp(PR: Data, S: Data = 1, TF: NamedFunction = "hardlim", LF: NamedFunction = "learnp") -> Network:
    """A perceptron with zero weights, for inputs of a known size.

    a = hardlim(IW p + b). `train` updates the weights after each sample.

    Parameters
    ----------
    PR : R x 2 or R x Q matrix
        A [min, max] row for each input, or samples of the inputs.
    S : int or S x Q matrix, default 1
        The number of neurons, or samples of the targets.
    TF : transfer function, default "hardlim"
        Or `hardlims`, for targets of -1 and 1.
    LF : learning function, default "learnp"
        Or `learnpn`, which an outlier cannot dominate.

    Returns
    -------
    net : Network
        It is initialised, and ready for `train` or `sim`.

    Examples
    --------
    >>> net = train(newp([[0, 1], [-2, 2]], 1), [[0, 1, 0, 1], [0, 0, 1, 1]], [0, 0, 0, 1])
    >>> net.IW[0, 0], net.b[0]
    (array([[1., 2.]]), array([[-3.]]))
    """
    net = perceptron(TF, LF)
    net.divideFcn = ""
    net.inputs[0].range = ranges_of(PR, "newp: PR")
    size_outputs(net, given(S, 1), "newp: S")
    return initialise(net)
