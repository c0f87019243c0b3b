"""Networks with delays and feedback."""

from collections.abc import Sequence
from typing import Any

from nntoolbox.constructors.loops import closeloop
from nntoolbox.constructors.multilayer import hidden_layers
from nntoolbox.constructors.parts import set_learning, with_named_pairs
from nntoolbox.core.arrays import given
from nntoolbox.core.cell import Cell
from nntoolbox.core.declarations import constructor
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.engine.initialisation import initialise
from nntoolbox.model.network import Network


def set_delays(net: Network, delays: Sequence[Any]) -> Network:
    """Set the delays into the first layers of a chain, in place."""
    for layer, own in enumerate(delays):
        (net.layerWeights[layer, layer - 1] if layer else net.inputWeights[0, 0]).delays = own
    return net


def recur(net: Network, delays: Any) -> Network:
    """Let each hidden layer see its own past outputs, in place."""
    for layer in range(net.numLayers - 1):
        net.layerConnect[layer, layer] = True
        net.layerWeights[layer, layer].delays = delays
        set_learning([net.layerWeights[layer, layer]], "", net.biases[layer].learnFcn)
    return net


def feed_back(net: Network, delays: Any) -> Network:
    """Add an input that stands in for the output's past, in place."""
    net.output.name = "y"
    net.output.feedbackMode = "open"
    net.inputConnect[0, -1] = True
    net.inputWeights[0, -1].delays = delays
    set_learning([net.inputWeights[0, -1]], "", net.biases[0].learnFcn)
    return net


def _over_time(name: str, function: str, hiddenSizes: Any, trainFcn: Any) -> Network:
    net = hidden_layers(f"{name} Neural Network", function, hiddenSizes, trainFcn)
    net.divideMode, net.plotFcns = "time", [*net.plotFcns, "plotresponse", "ploterrcorr", "plotinerrcorr"]
    return net


@constructor()
@with_named_pairs
def timedelaynet(inputDelays: Any = (1, 2), hiddenSizes: Any = 10, trainFcn: Any = "trainlm") -> Network:
    """`feedforwardnet` on the past values of its input. Arrange its data with `preparets`.

    Examples
    --------
    >>> timedelaynet([1, 2, 3], 5).numInputDelays
    3
    """
    net = _over_time("Time Delay", "timedelaynet", hiddenSizes, trainFcn)
    return initialise(set_delays(net, [given(inputDelays, (1, 2))]))


@constructor()
@with_named_pairs
def distdelaynet(delays: Any = ((1, 2), (1, 2)), hiddenSizes: Any = 10, trainFcn: Any = "trainlm") -> Network:
    """A network with delays before every layer: `delays` has a list of them for each.

    Examples
    --------
    >>> distdelaynet([[0, 1], [0, 1, 2]], 5).LW[1, 0].shape
    (0, 15)
    """
    net = _over_time("Distributed Delay", "distdelaynet", hiddenSizes, trainFcn)
    lists = given(delays, [(1, 2)] * net.numLayers)
    if not isinstance(lists, Cell | list | tuple) or len(lists) != net.numLayers:
        raise SizeError(
            f"distdelaynet: delays needs a list for each of the {net.numLayers} layers, as [[0, 1], [0, 1]]."
        )
    return initialise(set_delays(net, list(lists)))


@constructor()
@with_named_pairs
def layrecnet(layerDelays: Any = (1, 2), hiddenSizes: Any = 10, trainFcn: Any = "trainlm") -> Network:
    """A network in which each hidden layer also sees its own past outputs.

    Examples
    --------
    >>> layrecnet([1, 2], 4).LW[0, 0].shape
    (4, 8)
    """
    net = _over_time("Layer Recurrent", "layrecnet", hiddenSizes, trainFcn)
    net.divideMode = "sample"
    return initialise(recur(net, given(layerDelays, (1, 2))))


@constructor()
@with_named_pairs
def elmannet(layerDelays: Any = (1, 2), hiddenSizes: Any = 10, trainFcn: Any = "traingdx") -> Network:
    """Elman's network: `layrecnet`, trained by `traingdx`.

    Examples
    --------
    >>> elmannet(1, 4).trainFcn
    'traingdx'
    """
    net = _over_time("Elman", "elmannet", hiddenSizes, given(trainFcn, "traingdx"))
    return initialise(recur(net, given(layerDelays, (1, 2))))


def _autoregressive(name: str, delays: tuple[Any, Any], hiddenSizes: Any, mode: Any, trainFcn: Any) -> Network:
    if callable(mode) or str(mode).startswith("train"):
        # Version 7 has no feedbackMode argument.
        mode, trainFcn = "open", mode
    if given(mode, "open") not in ("open", "closed"):
        raise ArgumentError(f"{name.lower()}net: feedbackMode must be 'open' or 'closed', got {mode!r}.")
    net = _over_time(name, f"{name.lower()}net", hiddenSizes, trainFcn)
    if delays[0] is None:
        net.numInputs = 0
    else:
        set_delays(net, delays[:1]).input.name = "x"
    initialise(feed_back(net, given(delays[1], (1, 2))))
    return closeloop(net) if given(mode, "open") == "closed" else net


@constructor()
@with_named_pairs
def narnet(
    feedbackDelays: Any = (1, 2), hiddenSizes: Any = 10, feedbackMode: Any = "open", trainFcn: Any = "trainlm"
) -> Network:
    """A network that predicts a series from its own past.

    Examples
    --------
    >>> net = narnet([1, 2], 3)
    >>> Xs, Xi, Ai, Ts = preparets(net, [], [], con2seq(np.sin(np.arange(60) / 3)))
    >>> net, tr = train(net, Xs, Ts, Xi, Ai)
    >>> tr.best_perf < 1e-6
    True
    """
    return _autoregressive("NAR", (None, feedbackDelays), hiddenSizes, feedbackMode, trainFcn)


@constructor()
@with_named_pairs
def narxnet(
    inputDelays: Any = (1, 2), feedbackDelays: Any = (1, 2), hiddenSizes: Any = 10, feedbackMode: Any = "open",
    trainFcn: Any = "trainlm",
) -> Network:  # fmt: skip
    """A network that predicts a series from its own past and that of an input.

    It is trained in open loop, on the true past values; `closeloop` then feeds it its own predictions.

    Examples
    --------
    >>> narxnet([1, 2], [1, 2], 5).numInputs
    2
    """
    return _autoregressive("NARX", (given(inputDelays, (1, 2)), feedbackDelays), hiddenSizes, feedbackMode, trainFcn)
