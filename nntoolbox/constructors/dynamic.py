"""Networks with delays and feedback, and changing those in a network."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.constructors.multilayer import hidden_layers
from nntoolbox.constructors.parts import set_learning
from nntoolbox.core.arrays import Array, as_count, given, is_skipped, outputs
from nntoolbox.core.cell import Cell
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.sequences import side_by_side
from nntoolbox.engine.data import latest, read_history
from nntoolbox.model import feedback
from nntoolbox.model.network import Network, as_network
from nntoolbox.processing.mappings import apply_all, reverse_all

_CLOSED = " - Closed Loop"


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


def timedelaynet(inputDelays: Any = (1, 2), hiddenSizes: Any = 10, trainFcn: Any = "trainlm") -> Network:
    """`feedforwardnet` on the past values of its input. Arrange its data with `preparets`.

    Examples
    --------
    >>> timedelaynet([1, 2, 3], 5).numInputDelays
    3
    """
    return set_delays(_over_time("Time Delay", "timedelaynet", hiddenSizes, trainFcn), [given(inputDelays, (1, 2))])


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
    return set_delays(net, list(lists))


def layrecnet(layerDelays: Any = (1, 2), hiddenSizes: Any = 10, trainFcn: Any = "trainlm") -> Network:
    """A network in which each hidden layer also sees its own past outputs.

    Examples
    --------
    >>> layrecnet([1, 2], 4).LW[0, 0].shape
    (4, 8)
    """
    return recur(_over_time("Layer Recurrent", "layrecnet", hiddenSizes, trainFcn), given(layerDelays, (1, 2)))


def elmannet(layerDelays: Any = (1, 2), hiddenSizes: Any = 10, trainFcn: Any = "traingdx") -> Network:
    """Elman's network: `layrecnet`, trained by `traingdx`.

    Examples
    --------
    >>> elmannet(1, 4).trainFcn
    'traingdx'
    """
    return recur(_over_time("Elman", "elmannet", hiddenSizes, given(trainFcn, "traingdx")), given(layerDelays, (1, 2)))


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
    feed_back(net, given(delays[1], (1, 2)))
    return closeloop(net) if given(mode, "open") == "closed" else net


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


def _switched(net: Network, Xi: Any, Ai: Any, old: str, new: str, function: str, nargout: int) -> Any:
    before, net = as_network(net, function), net.copy()
    switching = [layer for layer, port in net._outputs.items() if port.feedbackMode == old]
    for layer in switching:
        net._outputs[layer].feedbackMode = new
    if switching:
        net.name = net.name.removesuffix(_CLOSED) + _CLOSED * (new == "closed")
    if nargout == 1:
        return net
    return outputs(function, nargout, net, *_carried_over(before, net, Xi, Ai, function))


def _carried_over(before: Network, after: Network, Xi: Any, Ai: Any, function: str) -> tuple[Cell, Cell]:
    """The delay states for a network whose loop has been opened or closed."""
    cells = [states for states in (Xi, Ai) if isinstance(states, Cell) and not is_skipped(states)]
    samples = max((signal.shape[2] for cell in cells for signal in cell.to_signals(function)), default=1)
    inputs = read_history(Xi, [port.size for port in before._inputs], before.numInputDelays, samples, f"{function}: Xi")
    layers = read_history(Ai, [part.size for part in before._layers], before.numLayerDelays, samples, f"{function}: Ai")
    stand_ins = {}
    for layer, port in before._outputs.items():
        if (index := feedback.input_of(before, layer)) is None:
            stand_ins[layer] = _mapped(reverse_all, port.mappings(), layers[layer])
        else:
            stand_ins[layer], layers[layer] = inputs[index], _mapped(apply_all, port.mappings(), inputs[index])
    own = (signal for signal, port in zip(inputs, before._inputs, strict=True) if port._feedback_from is None)
    inputs = [next(own) if port._feedback_from is None else stand_ins[port._feedback_from] for port in after._inputs]
    return _last_steps(inputs, after.numInputDelays), _last_steps(layers, after.numLayerDelays)


def _mapped(direction: Any, mappings: Any, signal: Array) -> Array:
    matrix: Array = direction(mappings, side_by_side(signal))
    return matrix.reshape(len(matrix), *signal.shape[1:])


def _last_steps(signals: list[Array], steps: int) -> Cell:
    return Cell.from_signals([latest(np.zeros((len(x), steps, x.shape[2])), x) for x in signals])


def closeloop(net: Network, Xi: Any = None, Ai: Any = None, *, nargout: int = 1) -> Any:
    """Feed a NAR or NARX network its own outputs, so that it predicts many steps ahead.

    With ``nargout=3`` it also converts the delay states, so that the closed loop goes on where the open one ended.

    Examples
    --------
    >>> net = closeloop(narxnet())
    >>> net.numInputs, net.numLayerDelays
    (1, 2)
    """
    return _switched(net, Xi, Ai, "open", "closed", "closeloop", nargout)


def openloop(net: Network, Xi: Any = None, Ai: Any = None, *, nargout: int = 1) -> Any:
    """Undo `closeloop`.

    Examples
    --------
    >>> openloop(closeloop(narxnet())).numInputs
    2
    """
    return _switched(net, Xi, Ai, "closed", "open", "openloop", nargout)


def _delayed(net: Network, change: int, function: str) -> Network:
    net = as_network(net, function).copy()
    for key, link in net._links.items():
        if key[0] == "IW":
            if link._delays[0] + change < 0:
                raise ArgumentError(f"{function}: an input has a delay of only {link._delays[0]}.")
            link.delays = [delay + change for delay in link._delays]
    for port in net._outputs.values():
        port.feedbackDelay -= change
    return net


def removedelay(net: Network, n: Any = 1) -> Network:
    """Shorten every input delay by `n`, so that the same outputs come `n` steps early.

    Examples
    --------
    >>> removedelay(timedelaynet([1, 2])).inputWeights[0, 0].delays
    array([[0., 1.]])
    """
    return _delayed(net, -as_count(n, "removedelay: n"), "removedelay")


def adddelay(net: Network, n: Any = 1) -> Network:
    """Lengthen every input delay by `n`, so that the same outputs come `n` steps late.

    Examples
    --------
    >>> adddelay(timedelaynet([1, 2])).inputWeights[0, 0].delays
    array([[2., 3.]])
    """
    return _delayed(net, as_count(n, "adddelay: n"), "adddelay")
