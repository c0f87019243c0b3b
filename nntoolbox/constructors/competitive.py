"""Networks whose neurons compete: competitive layers, self-organising maps and learning vector quantisation."""

from typing import Any

import numpy as np

from nntoolbox.constructors.parts import chain, ranges_of, sample_data, set_learning, set_training, with_named_pairs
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
def competlayer(numClasses: Any = 5, kohonenLR: Any = 0.01, conscienceLR: Any = 0.001) -> Network:
    """A layer that sorts its inputs into clusters, without targets. Its biases keep every neuron in use.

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
def newc(PR: Any, S: Any = 5, KLR: Any = 0.01, CLR: Any = 0.001) -> Network:
    """`competlayer` for inputs with the ranges or samples `PR`, with `S` neurons that start at their centre.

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
    dimensions: Any = (8, 8), coverSteps: Any = 100, initNeighbor: Any = 3, topologyFcn: Any = "hextop",
    distanceFcn: Any = "linkdist",
) -> Network:  # fmt: skip
    """A self-organising map, trained in batches: neighbouring neurons come to stand for similar inputs.

    Its neighbourhood shrinks from `initNeighbor` over the first `coverSteps` epochs.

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
    PR: Any, D: Any = (5, 8), TFCN: Any = "hextop", DFCN: Any = "linkdist", OLR: Any = None, OSTEPS: Any = None,
    TLR: Any = None, TND: Any = None,
) -> Network:  # fmt: skip
    """A self-organising map with the dimensions `D`, the topology `TFCN` and the distance `DFCN`.

    Given ranges, it learns sample by sample by `learnsom`: `OLR` (0.9) and `OSTEPS` (1000) are the ordering phase's
    rate and length, and `TLR` (0.02) and `TND` (1) the tuning phase's rate and neighbourhood.
    ``newsom(P, D, TFCN, DFCN, STEPS, IN)``, with samples or with a number of steps above 1, is `selforgmap`.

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
        return configure(selforgmap(given(D, (5, 8)), OLR, OSTEPS, TFCN, DFCN), sample_data(PR, "newsom: P"))
    net = _map("newsom", given(D, (5, 8)), TFCN, DFCN)
    set_learning(net.inputWeights, "midpoint", "learnsom", order_lr=OLR, order_steps=OSTEPS, tune_lr=TLR, tune_nd=TND)
    set_training(net, "trainr", None, *_MAP_PLOTS)
    net.input.range = ranges_of(PR, "newsom: PR")
    return initialise(net)


@constructor()
@with_named_pairs
def lvqnet(hiddenSize: Any = 10, lvqLR: Any = 0.01, lvqLF: Any = "learnlv1") -> Network:
    """A classifier by learning vector quantisation: competing prototypes, each of which belongs to one class.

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
def newlvq(PR: Any, S1: Any, PC: Any, LR: Any = 0.01, LF: Any = "learnlv1") -> Network:
    """`lvqnet` for inputs with the ranges `PR`, whose `S1` prototypes go to the classes in the shares `PC`.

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
