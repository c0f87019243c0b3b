"""Networks with delays and feedback."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from numpy.typing import ArrayLike

from nntoolbox.constructors.loops import closeloop
from nntoolbox.constructors.multilayer import hidden_layers
from nntoolbox.constructors.parts import NamedFunction, set_learning, with_named_pairs
from nntoolbox.core.arrays import given, is_skipped
from nntoolbox.core.cell import Cell, brief
from nntoolbox.core.declarations import constructor
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.messages import warn, worded
from nntoolbox.engine.initialisation import initialise
from nntoolbox.model.network import Network


def or_default(delays: Any, default: Any) -> Any:
    """Only None leaves delays at their default. As in MATLAB, an empty list is a delay line with no taps."""
    return default if delays is None else delays


def set_delays(net: Network, delays: Sequence[Any]) -> Network:
    """Set the delays into the first layers of a chain, in place. With none, there is no connection."""
    for layer, own in enumerate(delays):
        source = max(layer - 1, 0)
        if is_skipped(own):
            (net.layerConnect if layer else net.inputConnect)[layer, source] = False
        else:
            (net.layerWeights if layer else net.inputWeights)[layer, source].delays = own
    return net


def add_self_loops(net: Network, delays: Any) -> Network:
    """Let each hidden layer see its own past outputs, in place."""
    if is_skipped(delays):
        return net
    for layer in range(net.numLayers - 1):
        net.layerConnect[layer, layer] = True
        net.layerWeights[layer, layer].delays = delays
        set_learning([net.layerWeights[layer, layer]], "", net.biases[layer].learnFcn)
    return net


def add_feedback_input(net: Network, delays: Any) -> Network:
    """Add an input that stands in for the output's past, in place."""
    net.output.name = "y"
    net.output.feedbackMode = "open"
    if not is_skipped(delays):
        net.inputConnect[0, -1] = True
        net.inputWeights[0, -1].delays = delays
        set_learning([net.inputWeights[0, -1]], "", net.biases[0].learnFcn)
    return net


def warn_if_cut_off(net: Network, function: str) -> Network:
    """Empty delays are allowed, but are a slip where they leave a layer with nothing to work on."""
    fed = {layer for kind, layer, _ in net.links_by_key if kind != "b"}
    if len(fed) < net.numLayers:
        warn(f"{function}: empty delays leave a layer with no input, so the outputs are constant. Use 0 for no delay.")
    return net


def _over_time(name: str, function: str, hiddenSizes: Any, trainFcn: Any) -> Network:
    net = hidden_layers(f"{name} Neural Network", function, hiddenSizes, trainFcn)
    net.divideMode, net.plotFcns = "time", [*net.plotFcns, "plotresponse", "ploterrcorr", "plotinerrcorr"]
    return net


@constructor()
@with_named_pairs
def timedelaynet(
    inputDelays: ArrayLike = (1, 2), hiddenSizes: ArrayLike = 10, trainFcn: NamedFunction = "trainlm"
) -> Network:
    """A multilayer network on the past values of its input.

    y(t) = f(x(t - 1), x(t - 2), ...). Arrange its data with `preparets`.

    Parameters
    ----------
    inputDelays : rising row of int, default [1, 2]
        How many steps back the first layer sees the input; 0 is the present step. An empty row leaves that connection
        out.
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
    >>> timedelaynet([1, 2, 3], 5).numInputDelays
    3
    """
    net = _over_time("Time Delay", "timedelaynet", hiddenSizes, trainFcn)
    return initialise(warn_if_cut_off(set_delays(net, [or_default(inputDelays, (1, 2))]), "timedelaynet"))


@constructor()
@with_named_pairs
def distdelaynet(
    delays: Sequence[ArrayLike] | Cell | None = None, hiddenSizes: ArrayLike = 10, trainFcn: NamedFunction = "trainlm"
) -> Network:
    """A multilayer network with a delay line before every layer.

    Arrange its data with `preparets`.

    Parameters
    ----------
    delays : list or Cell of rows, optional
        The delays before each layer, the output layer included; by default [1, 2] for each.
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
    >>> distdelaynet([[0, 1], [0, 1, 2]], 5).LW[1, 0].shape
    (0, 15)
    """
    net = _over_time("Distributed Delay", "distdelaynet", hiddenSizes, trainFcn)
    lists = or_default(delays, [(1, 2)] * net.numLayers)
    if is_skipped(lists):
        lists = [()] * net.numLayers
    if not isinstance(lists, Cell | list | tuple) or len(lists) != net.numLayers:
        example = worded("[[0, 1], [0, 1]]", "{0:1, 0:1}")
        raise SizeError(f"distdelaynet: delays needs a row for each of the {net.numLayers} layers, as in {example}.")
    return initialise(warn_if_cut_off(set_delays(net, list(lists)), "distdelaynet"))


@constructor()
@with_named_pairs
def layrecnet(
    layerDelays: ArrayLike = (1, 2), hiddenSizes: ArrayLike = 10, trainFcn: NamedFunction = "trainlm"
) -> Network:
    """A recurrent network, in which each hidden layer also sees its own past outputs.

    a(t) = tansig(IW x(t) + LW [a(t - 1); a(t - 2); ...] + b). Arrange its data with `preparets`. It divides its data by
    sequence, so to validate on steps of a single one, set ``net.divideMode = "time"``.

    Parameters
    ----------
    layerDelays : rising row of int, default [1, 2]
        How many steps back each hidden layer sees its own outputs. An empty row leaves that connection out.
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
    >>> layrecnet([1, 2], 4).LW[0, 0].shape
    (4, 8)
    """
    net = _over_time("Layer Recurrent", "layrecnet", hiddenSizes, trainFcn)
    net.divideMode = "sample"
    return initialise(add_self_loops(net, or_default(layerDelays, (1, 2))))


@constructor()
@with_named_pairs
def elmannet(
    layerDelays: ArrayLike = (1, 2), hiddenSizes: ArrayLike = 10, trainFcn: NamedFunction = "traingdx"
) -> Network:
    """Elman's recurrent network: `layrecnet`, trained by `traingdx` and divided by time step.

    Arrange its data with `preparets`.

    Parameters
    ----------
    layerDelays : rising row of int, default [1, 2]
        How many steps back each hidden layer sees its own outputs. An empty row leaves that connection out.
    hiddenSizes : int or row of int, default 10
        The number of neurons in each hidden layer.
    trainFcn : training function, default "traingdx"
        The method that `train` uses.

    Returns
    -------
    net : Network
        It takes its input and output sizes from the data, in `train` or `configure`.

    Examples
    --------
    >>> elmannet(1, 4).trainFcn
    'traingdx'
    """
    net = _over_time("Elman", "elmannet", hiddenSizes, given(trainFcn, "traingdx"))
    return initialise(add_self_loops(net, or_default(layerDelays, (1, 2))))


def _autoregressive(
    name: str, input_delays: Any, feedback_delays: Any, hiddenSizes: Any, mode: Any, trainFcn: Any
) -> Network:
    """`input_delays` is None for a network with no external input."""
    function = f"{name.lower()}net"
    if callable(mode) or str(mode).startswith("train"):
        # Version 7 has no feedbackMode argument.
        mode, trainFcn = "open", mode
    if given(mode, "open") not in ("open", "closed"):
        raise ArgumentError(f"{function}: feedbackMode must be 'open' or 'closed', got {brief(mode)}.")
    net = _over_time(name, function, hiddenSizes, trainFcn)
    if input_delays is None:
        net.numInputs = 0
    else:
        set_delays(net, [input_delays]).input.name = "x"
    add_feedback_input(net, or_default(feedback_delays, (1, 2)))
    initialise(warn_if_cut_off(net, function))
    return closeloop(net) if given(mode, "open") == "closed" else net


@constructor()
@with_named_pairs
def narnet(
    feedbackDelays: ArrayLike = (1, 2),
    hiddenSizes: ArrayLike = 10,
    feedbackMode: str = "open",
    trainFcn: NamedFunction = "trainlm",
) -> Network:
    """A network that predicts a series from its own past.

    y(t) = f(y(t - 1), y(t - 2), ...). Arrange its data with `preparets`.

    Parameters
    ----------
    feedbackDelays : rising row of int, default [1, 2]
        How many steps back the first layer sees the output. An empty row leaves that connection out.
    hiddenSizes : int or row of int, default 10
        The number of neurons in each hidden layer.
    feedbackMode : "open" or "closed", default "open"
        Whether the past outputs are the true ones, given as an input, or the network's own.
    trainFcn : training function, default "trainlm"
        The method that `train` uses.

    Returns
    -------
    net : Network
        It takes its input and output sizes from the data, in `train` or `configure`.

    Examples
    --------
    >>> net = narnet([1, 2], 3)
    >>> Xs, Xi, Ai, Ts = preparets(net, [], [], con2seq(np.sin(np.arange(60) / 3)))
    >>> net, tr = train(net, Xs, Ts, Xi, Ai)
    >>> tr.best_perf < 1e-6
    True
    """
    return _autoregressive("NAR", None, feedbackDelays, hiddenSizes, feedbackMode, trainFcn)


@constructor()
@with_named_pairs
def narxnet(
    inputDelays: ArrayLike = (1, 2),
    feedbackDelays: ArrayLike = (1, 2),
    hiddenSizes: ArrayLike = 10,
    feedbackMode: str = "open",
    trainFcn: NamedFunction = "trainlm",
) -> Network:
    """A network that predicts a series from its own past and that of an input.

    y(t) = f(y(t - 1), ..., x(t - 1), ...). Train it in open loop, on the true past values; `closeloop` then feeds it
    its own predictions. Arrange its data with `preparets`.

    Parameters
    ----------
    inputDelays : rising row of int, default [1, 2]
        How many steps back the first layer sees the input; 0 is the present step. An empty row leaves that connection
        out.
    feedbackDelays : rising row of int, default [1, 2]
        How many steps back the first layer sees the output. An empty row leaves that connection out.
    hiddenSizes : int or row of int, default 10
        The number of neurons in each hidden layer.
    feedbackMode : "open" or "closed", default "open"
        Whether the past outputs are the true ones, given as an input, or the network's own.
    trainFcn : training function, default "trainlm"
        The method that `train` uses.

    Returns
    -------
    net : Network
        It takes its input and output sizes from the data, in `train` or `configure`.

    Examples
    --------
    >>> narxnet([1, 2], [1, 2], 5).numInputs
    2
    """
    return _autoregressive("NARX", or_default(inputDelays, (1, 2)), feedbackDelays, hiddenSizes, feedbackMode, trainFcn)
