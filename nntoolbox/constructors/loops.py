"""Changing a dynamic network: opening and closing its loop, and shifting its delays."""

from __future__ import annotations

from functools import partial
from typing import Any, Literal, overload

import numpy as np

from nntoolbox.constructors.parts import Data
from nntoolbox.core.arrays import Array, as_count, given, is_skipped, outputs
from nntoolbox.core.cell import Cell
from nntoolbox.core.declarations import constructor
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.sequences import map_signal
from nntoolbox.engine.data import latest, read_history
from nntoolbox.model import feedback
from nntoolbox.model.network import Network, as_network
from nntoolbox.processing.mappings import apply_all, reverse_all

_CLOSED = " - Closed Loop"


def _switched(net: Network, Xi: Any, Ai: Any, old: str, new: str, function: str, nargout: int) -> Any:
    before, net = as_network(net, function), net.copy()
    switching = [layer for layer, port in net.outputs_by_layer.items() if port.feedbackMode == old]
    for layer in switching:
        net.outputs_by_layer[layer].feedbackMode = new
    if switching:
        net.name = net.name.removesuffix(_CLOSED)
        if new == "closed":
            net.name += _CLOSED
    if nargout == 1:
        return net
    return outputs(function, nargout, net, *_carried_over(before, net, Xi, Ai, function))


def _carried_over(before: Network, after: Network, Xi: Any, Ai: Any, function: str) -> tuple[Cell, Cell]:
    """The delay states for a network whose loop has been opened or closed."""
    cells = [states for states in (Xi, Ai) if isinstance(states, Cell) and not is_skipped(states)]
    samples = max((signal.shape[2] for cell in cells for signal in cell.to_signals(function)), default=1)
    inputs = read_history(Xi, before.input_sizes, before.numInputDelays, samples, f"{function}: Xi")
    layers = read_history(Ai, before.layer_sizes, before.numLayerDelays, samples, f"{function}: Ai")
    stand_ins = {}
    for layer, port in before.outputs_by_layer.items():
        if (index := feedback.input_of(before, layer)) is None:
            stand_ins[layer] = map_signal(partial(reverse_all, port.mappings()), layers[layer])
        else:
            stand_ins[layer] = inputs[index]
            layers[layer] = map_signal(partial(apply_all, port.mappings()), inputs[index])
    own = (signal for signal, port in zip(inputs, before.input_list, strict=True) if port.feedback_layer is None)
    inputs = [next(own) if port.feedback_layer is None else stand_ins[port.feedback_layer] for port in after.input_list]
    return _last_steps(inputs, after.numInputDelays), _last_steps(layers, after.numLayerDelays)


def _last_steps(signals: list[Array], steps: int) -> Cell:
    return Cell.from_signals([latest(np.zeros((len(x), steps, x.shape[2])), x) for x in signals])


@overload
def closeloop(net: Network, Xi: Data | None = None, Ai: Data | None = None, *, nargout: Literal[1] = 1) -> Network: ...
@overload
def closeloop(
    net: Network, Xi: Data | None = None, Ai: Data | None = None, *, nargout: Literal[2]
) -> tuple[Network, Cell]: ...
@overload
def closeloop(
    net: Network, Xi: Data | None = None, Ai: Data | None = None, *, nargout: Literal[3]
) -> tuple[Network, Cell, Cell]: ...
@constructor("net Xi Ai", is_random=False)
def closeloop(net: Network, Xi: Data | None = None, Ai: Data | None = None, *, nargout: int = 1) -> Any:
    """Feed a NAR or NARX network its own outputs, so that it predicts many steps ahead.

    The feedback input becomes a delayed connection from the output layer, with the same weights.

    Parameters
    ----------
    net : Network
        The network, which is left as it is.
    Xi, Ai : Cell, optional
        Its input and layer delay states, such as the `Pf` and `Af` of `sim`; by default zeros.

    Returns
    -------
    net : Network
        A copy with a closed loop.
    Xi, Ai : Cell
        With ``nargout=3``, the delay states with which that copy goes on from the same point.

    Examples
    --------
    >>> net = closeloop(narxnet())
    >>> net.numInputs, net.numLayerDelays
    (1, 2)
    """
    return _switched(net, Xi, Ai, "open", "closed", "closeloop", nargout)


@overload
def openloop(net: Network, Xi: Data | None = None, Ai: Data | None = None, *, nargout: Literal[1] = 1) -> Network: ...
@overload
def openloop(
    net: Network, Xi: Data | None = None, Ai: Data | None = None, *, nargout: Literal[2]
) -> tuple[Network, Cell]: ...
@overload
def openloop(
    net: Network, Xi: Data | None = None, Ai: Data | None = None, *, nargout: Literal[3]
) -> tuple[Network, Cell, Cell]: ...
@constructor("net Xi Ai", is_random=False)
def openloop(net: Network, Xi: Data | None = None, Ai: Data | None = None, *, nargout: int = 1) -> Any:
    """Feed a NAR or NARX network the true past outputs, as an input: the reverse of `closeloop`.

    Parameters
    ----------
    net : Network
        The network, which is left as it is.
    Xi, Ai : Cell, optional
        Its input and layer delay states, such as the `Pf` and `Af` of `sim`; by default zeros.

    Returns
    -------
    net : Network
        A copy with an open loop.
    Xi, Ai : Cell
        With ``nargout=3``, the delay states with which that copy goes on from the same point.

    Examples
    --------
    >>> openloop(closeloop(narxnet())).numInputs
    2
    """
    return _switched(net, Xi, Ai, "closed", "open", "openloop", nargout)


@constructor(is_random=False)
def noloop(net: Network) -> Network:
    """Make every output that is fed back an ordinary one.

    An open loop loses the input that stood for the output. A closed one keeps its connections.

    Parameters
    ----------
    net : Network
        It is left as it is.

    Returns
    -------
    net : Network
        A copy in which every ``feedbackMode`` is "none".

    Examples
    --------
    >>> noloop(narxnet()).output.feedbackMode
    'none'
    """
    net = as_network(net, "noloop").copy()
    for port in net.outputs_by_layer.values():
        port.feedbackMode = "none"
    return net


def _delayed(net: Network, change: int, function: str) -> Network:
    net = as_network(net, function).copy()
    for key, link in net.links_by_key.items():
        if key[0] == "IW":
            if link.tap_delays[0] + change < 0:
                raise ArgumentError(f"{function}: an input has a delay of only {link.tap_delays[0]}.")
            link.delays = [delay + change for delay in link.tap_delays]
    for port in net.outputs_by_layer.values():
        port.feedbackDelay -= change
    return net


@constructor(is_random=False)
def removedelay(net: Network, n: int = 1) -> Network:
    """Shorten every input delay by `n`, so that the same outputs come `n` steps early.

    A network that gave y(t) from x(t - 1) then gives y(t + 1) from x(t).

    Parameters
    ----------
    net : Network
        The network, which is left as it is.
    n : int, default 1
        The number of steps.

    Returns
    -------
    net : Network
        A copy with the shorter delays.

    Examples
    --------
    >>> removedelay(timedelaynet([1, 2])).inputWeights[0, 0].delays
    array([[0., 1.]])
    """
    return _delayed(net, -as_count(given(n, 1), "removedelay: n"), "removedelay")


@constructor(is_random=False)
def adddelay(net: Network, n: int = 1) -> Network:
    """Lengthen every input delay by `n`, so that the same outputs come `n` steps late.

    Parameters
    ----------
    net : Network
        The network, which is left as it is.
    n : int, default 1
        The number of steps.

    Returns
    -------
    net : Network
        A copy with the longer delays.

    Examples
    --------
    >>> adddelay(timedelaynet([1, 2])).inputWeights[0, 0].delays
    array([[2., 3.]])
    """
    return _delayed(net, as_count(given(n, 1), "adddelay: n"), "adddelay")
