"""Multilayer networks as version 7 and later make them: their sizes and scaling come from the data."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nntoolbox.constructors.parts import NamedFunction, chain, set_learning, set_training, with_named_pairs
from nntoolbox.core.arrays import as_counts, given
from nntoolbox.core.declarations import constructor
from nntoolbox.core.random import uniform
from nntoolbox.core.workspace import current
from nntoolbox.engine.initialisation import initialise
from nntoolbox.model.network import Network

SCALING = ("removeconstantrows", "mapminmax")
_PLOTS = ("plotperform", "plottrainstate", "ploterrhist")
# MATLAB's patternnet leaves the random stream this much further on, as its documented run on the irises shows.
_PATTERNNET_DRAWS = 21


def layered(sizes: Sequence[int], transfers: Sequence[Any], trainFcn: Any, learnFcn: Any, performFcn: Any) -> Network:
    """A chain of layers that starts by `initnw` and learns by backpropagation."""
    net = chain(sizes, transfers)
    for index, layer in enumerate(net.layers):
        layer.initFcn, layer.name = "initnw", "Hidden" if len(sizes) == 2 else f"Hidden {index + 1}"
    net.layers[-1].name = "Output"
    set_learning(net.links_by_key.values(), "", given(learnFcn, "learngdm"))
    set_training(net, given(trainFcn, "trainlm"), performFcn, *_PLOTS, "plotregression")
    return net


def cascade(net: Network) -> Network:
    """Connect every layer to the input and to all the layers before it, in place."""
    rule = net.biases[0].learnFcn
    net.inputConnect, net.layerConnect = 1, np.tri(net.numLayers, k=-1)
    set_learning(net.links_by_key.values(), "", rule)
    return net


def hidden_layers(name: str, function: str, hiddenSizes: Any, trainFcn: Any) -> Network:
    """`tansig` layers and a linear output, with scaling and a random division."""
    sizes = as_counts(10 if hiddenSizes is None else hiddenSizes, f"{function}: hiddenSizes", 1).tolist()
    net = layered([*sizes, 0], ["tansig"] * len(sizes) + ["purelin"], trainFcn, None, None)
    net.name, net.divideFcn = name, "dividerand"
    net.input.processFcns = net.output.processFcns = SCALING
    return net


@constructor()
@with_named_pairs
def feedforwardnet(hiddenSizes: ArrayLike = 10, trainFcn: NamedFunction = "trainlm") -> Network:
    """A multilayer network with `tansig` hidden layers and a linear output.

    With one hidden layer, y = LW tansig(IW p + b1) + b2. Inputs and targets are scaled by `mapminmax`, and `train`
    divides the samples 70:15:15 into training, validation and test sets, to stop before it overfits.

    Parameters
    ----------
    hiddenSizes : int or row of int, default 10
        The number of neurons in each hidden layer.
    trainFcn : training function, default "trainlm"
        The method that `train` uses.

    Returns
    -------
    net : Network
        It takes its input and output sizes from the data, in `train` or `configure`.

    Examples
    --------
    >>> x = np.linspace(-1, 1, 50)
    >>> train(feedforwardnet(5), x, x**2)([0.5]).round(2)
    array([[0.25]])
    """
    return initialise(hidden_layers("Feed-Forward Neural Network", "feedforwardnet", hiddenSizes, trainFcn))


@constructor()
@with_named_pairs
def fitnet(hiddenSizes: ArrayLike = 10, trainFcn: NamedFunction = "trainlm") -> Network:
    """A multilayer network for fitting functions.

    It is `feedforwardnet` under another name.

    Parameters
    ----------
    hiddenSizes : int or row of int, default 10
        The number of neurons in each hidden layer.
    trainFcn : training function, default "trainlm"
        The method that `train` uses.

    Returns
    -------
    net : Network
        It takes its input and output sizes from the data, in `train` or `configure`.

    Examples
    --------
    >>> fitnet([8, 4]).numLayers
    3
    """
    net = hidden_layers("Function Fitting Neural Network", "fitnet", hiddenSizes, trainFcn)
    net.plotFcns = [*net.plotFcns, "plotfit"]
    return initialise(net)


@constructor()
@with_named_pairs
def cascadeforwardnet(hiddenSizes: ArrayLike = 10, trainFcn: NamedFunction = "trainlm") -> Network:
    """A multilayer network in which each layer also sees the input and every earlier layer.

    Otherwise it is `feedforwardnet`.

    Parameters
    ----------
    hiddenSizes : int or row of int, default 10
        The number of neurons in each hidden layer.
    trainFcn : training function, default "trainlm"
        The method that `train` uses.

    Returns
    -------
    net : Network
        It takes its input and output sizes from the data, in `train` or `configure`.

    Examples
    --------
    >>> cascadeforwardnet(3).inputConnect.T
    array([[ True,  True]])
    """
    net = hidden_layers("Cascade-Forward Neural Network", "cascadeforwardnet", hiddenSizes, trainFcn)
    return initialise(cascade(net))


@constructor()
@with_named_pairs
def patternnet(
    hiddenSizes: ArrayLike = 10, trainFcn: NamedFunction = "trainscg", performFcn: NamedFunction | None = None
) -> Network:
    """A classifier: a multilayer network whose `softmax` output gives the probability of each class.

    Its targets have a row per class, as `ind2vec` makes them. With one row of targets, 0 or 1, the output is `logsig`.
    Under releases before R2012b the output is `tansig` and the performance `mse`.

    Parameters
    ----------
    hiddenSizes : int or row of int, default 10
        The number of neurons in each hidden layer.
    trainFcn : training function, default "trainscg"
        The method that `train` uses.
    performFcn : performance function, optional
        What training minimises; by default `crossentropy`.

    Returns
    -------
    net : Network
        It takes its input and output sizes from the data, in `train` or `configure`.

    Examples
    --------
    >>> x, t = iris_dataset(nargout=2)
    >>> vec2ind(train(patternnet(), x, t)(x[:, [0, 60, 120]]))
    array([[1., 2., 3.]])
    """
    net = hidden_layers("Pattern Recognition Neural Network", "patternnet", hiddenSizes, given(trainFcn, "trainscg"))
    if current().release.has_crossentropy:
        net.layers[-1].transferFcn, net.output.processFcns = "softmax", []
        net.performFcn = given(performFcn, "crossentropy")
    else:
        net.layers[-1].transferFcn, net.performFcn = "tansig", given(performFcn, "mse")
    net.plotFcns = (*_PLOTS, "plotconfusion", "plotroc")
    initialise(net)
    uniform(_PATTERNNET_DRAWS)
    return net
