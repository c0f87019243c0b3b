"""Networks whose neurons compete: competitive layers, self-organising maps and learning vector quantisation."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nntoolbox.constructors.parts import (
    Data,
    NamedFunction,
    chain,
    ranges_of,
    sample_data,
    set_learning,
    set_training,
    with_named_pairs,
)
from nntoolbox.core.arrays import as_array, as_count, as_counts, as_number, check_size, given, is_skipped
from nntoolbox.core.declarations import constructor
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.sequences import joined
from nntoolbox.core.struct import Struct
from nntoolbox.engine.configuration import configure
from nntoolbox.engine.initialisation import initialise
from nntoolbox.model.network import Network

_MAP_PLOTS = ("plotsomtop", "plotsomnc", "plotsomnd", "plotsomplanes", "plotsomhits", "plotsompos")


def _competing(name: str, size: Any, bias: bool, *later_sizes: int) -> Network:
    net = chain([size, *later_sizes], ["compet", *["purelin"] * len(later_sizes)], bias, name)
    net.inputWeights[0, 0].weightFcn = "negdist"
    return net


@constructor()
@with_named_pairs
def competlayer(numClasses: int = 5, kohonenLR: float = 0.01, conscienceLR: float = 0.001) -> Network:
    """A layer that sorts its inputs into clusters, without targets.

    The neuron nearest to an input wins, a = compet(-dist(IW, p) + b), and moves towards it. The biases favour neurons
    that seldom win, which keeps them all in use.

    Parameters
    ----------
    numClasses : int, default 5
        The number of neurons, one for each cluster.
    kohonenLR : float, default 0.01
        The rate at which the weights learn, by `learnk`.
    conscienceLR : float, default 0.001
        The rate at which the biases learn, by `learncon`.

    Returns
    -------
    net : Network
        It takes its input size from the data, in `train` or `configure`.

    Examples
    --------
    >>> classes = vec2ind(train(competlayer(2), [0, 1, 9, 10])([0, 1, 9, 10])).ravel()
    >>> bool(classes[0] == classes[1] != classes[2] == classes[3])
    True
    """
    net = _competing("Competitive Neural Layer", as_count(given(numClasses, 5), "The number of classes", 1), bias=True)
    set_learning(net.inputWeights, "midpoint", "learnk", lr=kohonenLR)
    set_learning(net.biases, "initcon", "learncon", lr=conscienceLR)
    set_training(net, "trainru")
    return net


@constructor()
def newc(PR: Data, S: int = 5, KLR: float = 0.01, CLR: float = 0.001) -> Network:
    """A competitive layer, whose neurons start at the centre of the inputs.

    It is `competlayer` for inputs of a known size, trained by `trainr`.

    Parameters
    ----------
    PR : R x 2 or R x Q matrix
        A [min, max] row for each input, or samples of the inputs.
    S : int, default 5
        The number of neurons.
    KLR, CLR : float, default 0.01 and 0.001
        The rates at which the weights and the biases learn.

    Returns
    -------
    net : Network
        It is initialised, and ready for `train` or `sim`.

    Examples
    --------
    >>> newc([[0, 1], [0, 4]], 2).IW[0, 0]
    array([[0.5, 2. ],
           [0.5, 2. ]])
    """
    net = competlayer(S, KLR, CLR)
    net.trainFcn, net.input.range = "trainr", ranges_of(PR, "newc: PR")
    return initialise(net)


def _map(function: str, dimensions: Any, topologyFcn: Any, distanceFcn: Any) -> Network:
    sizes = as_counts(dimensions, f"{function}: the dimensions", 1)
    check_size([*sizes, *sizes], f"{function}: the table of distances between the neurons")
    net = _competing("Self-Organizing Map", sizes, bias=False)
    net.layers[0].topologyFcn, net.layers[0].distanceFcn = given(topologyFcn, "hextop"), given(distanceFcn, "linkdist")
    return net


@constructor()
@with_named_pairs
def selforgmap(
    dimensions: ArrayLike = (8, 8),
    coverSteps: int = 100,
    initNeighbor: float = 3,
    topologyFcn: NamedFunction = "hextop",
    distanceFcn: NamedFunction = "linkdist",
) -> Network:
    """A self-organising map, trained in batches: neighbouring neurons come to stand for similar inputs.

    At each epoch, `learnsomb` moves every neuron to the mean of the inputs that it and its neighbours win.

    Parameters
    ----------
    dimensions : row of int, default [8, 8]
        The number of neurons along each side of the map.
    coverSteps : int, default 100
        The number of epochs over which the neighbourhood shrinks to a radius of 1.
    initNeighbor : float, default 3
        Its radius at the start.
    topologyFcn : topology function, default "hextop"
        How the neurons are arranged.
    distanceFcn : distance function, default "linkdist"
        How the distances between them are measured.

    Returns
    -------
    net : Network
        It takes its input size from the data, in `train` or `configure`.

    Examples
    --------
    >>> train(selforgmap([3, 2]), iris_dataset()).IW[0, 0].shape
    (6, 4)
    """
    net = _map("selforgmap", given(dimensions, (8, 8)), topologyFcn, distanceFcn)
    set_learning(net.inputWeights, "initsompc", "learnsomb", init_neighborhood=initNeighbor, steps=coverSteps)
    set_training(net, "trainbu", None, *_MAP_PLOTS)
    return net


@constructor()
def newsom(
    PR: Data,
    D: ArrayLike = (5, 8),
    TFCN: NamedFunction = "hextop",
    DFCN: NamedFunction = "linkdist",
    OLR: float | None = None,
    OSTEPS: float | None = None,
    TLR: float | None = None,
    TND: float | None = None,
) -> Network:
    """A self-organising map for inputs of a known size.

    Given ranges, it learns sample by sample, by `learnsom`. ``newsom(P, D, TFCN, DFCN, STEPS, IN)``, with samples or
    with a number of steps above 1, is `selforgmap` with that ``coverSteps`` and ``initNeighbor``.

    Parameters
    ----------
    PR : R x 2 or R x Q matrix
        A [min, max] row for each input, or samples of the inputs.
    D : row of int, default [5, 8]
        The number of neurons along each side of the map.
    TFCN, DFCN : functions, default "hextop" and "linkdist"
        The topology, and the distance between neurons.
    OLR, OSTEPS : float, optional
        The starting rate and the length of the ordering phase; by default 0.9 and 1000.
    TLR, TND : float, optional
        The rate and the radius of the neighbourhood in the tuning phase; by default 0.02 and 1.

    Returns
    -------
    net : Network
        It is initialised, and ready for `train` or `sim`.

    Examples
    --------
    >>> newsom([[0, 1], [0, 1]], [2, 3]).trainFcn, newsom(iris_dataset(), [2, 3]).trainFcn
    ('trainr', 'trainbu')
    """
    if is_skipped(OLR):
        in_batches = joined(PR, "newsom: PR").shape[1] != 2 and is_skipped(TLR) and is_skipped(TND)
    else:
        in_batches = as_number(OLR, "newsom: the fifth argument") > 1
    if in_batches:
        if not (is_skipped(TLR) and is_skipped(TND)):
            raise ArgumentError(
                "newsom: a fifth argument above 1 is the STEPS of a batch map, which has no TLR or TND. "
                "An ordering rate OLR must be at most 1."
            )
        net = selforgmap(given(D, (5, 8)), given(OLR, 100), given(OSTEPS, 3), TFCN, DFCN)
        return configure(net, sample_data(PR, "newsom: P"))
    net = _map("newsom", given(D, (5, 8)), TFCN, DFCN)
    set_learning(net.inputWeights, "midpoint", "learnsom", order_lr=OLR, order_steps=OSTEPS, tune_lr=TLR, tune_nd=TND)
    set_training(net, "trainr", None, *_MAP_PLOTS)
    net.input.range = ranges_of(PR, "newsom: PR")
    return initialise(net)


@constructor()
@with_named_pairs
def lvqnet(hiddenSize: int = 10, lvqLR: float = 0.01, lvqLF: NamedFunction = "learnlv1") -> Network:
    """A classifier by learning vector quantisation: competing prototypes, each of which belongs to one class.

    Its targets have a row per class, as `ind2vec` makes them. Each class gets prototypes by its share of them.

    Parameters
    ----------
    hiddenSize : int, default 10
        The number of prototypes.
    lvqLR : float, default 0.01
        The learning rate.
    lvqLF : learning function, default "learnlv1"
        Or `learnlv2`, to refine a network that `learnlv1` has trained.

    Returns
    -------
    net : Network
        It takes its input and output sizes from the data, in `train` or `configure`.

    Examples
    --------
    >>> net = lvqnet(2, 0.1)
    >>> net.trainParam.epochs = 20
    >>> vec2ind(train(net, [0, 1, 8, 9], ind2vec([1, 1, 2, 2]))([2, 7]))
    array([[1., 2.]])
    """
    hidden = as_count(given(hiddenSize, 10), "The number of hidden neurons", 1)
    net = _competing("Learning Vector Quantization Network", hidden, False, 0)
    net.output.processFcns = "lvqoutputs"
    set_learning([net.inputWeights[0, 0]], "midpoint", given(lvqLF, "learnlv1"), lr=lvqLR)
    set_learning([net.layerWeights[1, 0]], "initlvq", "")
    set_training(net, "trainr", None, "plotperform", "plottrainstate", "ploterrhist", "plotconfusion", "plotroc")
    return net


@constructor()
def newlvq(PR: Data, S1: int, PC: ArrayLike, LR: float = 0.01, LF: NamedFunction = "learnlv1") -> Network:
    """A classifier by learning vector quantisation, for inputs of a known size.

    It is `lvqnet`, with the classes' shares given in advance.

    Parameters
    ----------
    PR : R x 2 or R x Q matrix
        A [min, max] row for each input, or samples of the inputs.
    S1 : int
        The number of prototypes.
    PC : row
        The share of the prototypes that goes to each class. They sum to 1.
    LR : float, default 0.01
        The learning rate.
    LF : learning function, default "learnlv1"
        Or `learnlv2`.

    Returns
    -------
    net : Network
        It is initialised, and ready for `train` or `sim`.

    Examples
    --------
    >>> newlvq([[0, 1]], 4, [0.75, 0.25]).LW[1, 0]
    array([[1., 1., 1., 0.],
           [0., 0., 0., 1.]])
    """
    shares = as_array(PC, "newlvq: PC").reshape(-1, 1)
    if not (shares >= 0).all() or not np.isclose(shares.sum(), 1, atol=0.02):
        raise ArgumentError(f"newlvq: PC holds each class's share, and must sum to 1; it sums to {shares.sum():g}.")
    net = lvqnet(S1, LR, LF)
    net.input.range, net.output.range = ranges_of(PR, "newlvq: PR"), np.tile([0.0, 1.0], (len(shares), 1))
    net.layerWeights[1, 0].initSettings = Struct(classRatios=shares)
    return initialise(net)
