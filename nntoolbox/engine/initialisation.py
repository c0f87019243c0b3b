"""Starting weights for a whole network: `init`, `revert`, and the initialisers that a network or a layer names."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from nntoolbox.core.arrays import Array, as_count, unit_length
from nntoolbox.core.declarations import toolbox_function
from nntoolbox.core.errors import ArgumentError, SubscriptError
from nntoolbox.core.kinds import NETWORK
from nntoolbox.core.messages import counted, subscripted
from nntoolbox.core.registry import Record
from nntoolbox.core.struct import Struct
from nntoolbox.engine.notices import warn_once
from nntoolbox.functions.initialisers import Initialiser, WeightSpec, symmetric_uniform
from nntoolbox.functions.weighting import SharedWeights
from nntoolbox.model.layers import Key
from nntoolbox.model.network import Network, as_network


class LayerInitialiser(Record):
    """A way to start all the weights and the bias of a layer, which its ``initFcn`` names."""

    kind = "layer initialiser"
    usage = """
    Name it as a layer's ``initFcn`` for `init` to use, or call it as ``{name}(net, i)``.

    Parameters
    ----------
    net : Network
        The network, which is left as it is.
    i : int
        The layer, counting from 0 (in a MATLAB script, from 1).

    Returns
    -------
    net : Network
        A copy, in which that layer has new weights and a new bias.
    """

    def __init__(self, fill: Callable[[Network, int], None]) -> None:
        super().__init__(fill)
        self.fill = fill

    def __call__(self, net: Network, i: int) -> Network:
        net, layer = as_network(net, self.name).copy(), as_count(i, f"{self.name}: i")
        if layer >= net.numLayers:
            raise SubscriptError(
                f"{self.name}: there is no layer {counted(layer)} among {net.numLayers}, counting from {counted(0)}."
            )
        self.fill(net, layer)
        return net


class NetworkInitialiser(Record):
    """A way to start a whole network, which ``net.initFcn`` names."""

    kind = "network initialiser"
    usage = """
    Name it as ``net.initFcn`` for `init` to use, or call it as ``{name}(net)``.

    Parameters
    ----------
    net : Network
        The network, which is left as it is.

    Returns
    -------
    net : Network
        A copy with new weights and biases.
    """

    def __init__(self, fill: Callable[[Network], None]) -> None:
        super().__init__(fill)
        self.fill = fill

    def __call__(self, net: Network) -> Network:
        net = as_network(net, self.name).copy()
        self.fill(net)
        return net


def _keys_into(net: Network, layer: int) -> list[Key]:
    return [key for key in net.links_by_key if key[1] == layer]


@toolbox_function("net", NETWORK, is_random=True)
@LayerInitialiser
def initwb(net: Network, layer: int) -> None:
    """Initialise a layer's bias and then its weights, each by its own ``initFcn``.

    Examples
    --------
    >>> net = newlin([[0, 1]], 1)
    >>> net.biases[0].initFcn = "rands"
    >>> initwb(net, 0).b[0].round(4)
    array([[0.6294]])
    """
    for key in _keys_into(net, layer):
        link = net.links_by_key[key]
        if link.initFcn and net.weights_by_key[key].size:
            settings, positions = vars(link).get("initSettings", Struct()), net.layer_list[layer].positions
            spec = WeightSpec(link.shape()[0], link.incoming_ranges(), settings, positions)
            net.weights_by_key[key] = np.ascontiguousarray(Initialiser.find(link.initFcn, "initFcn").make(spec))


def _spread_over(weights: Array, ranges: Array, active: tuple[float, float]) -> tuple[Array, Array]:
    """Nguyen and Widrow's rule: random directions, with the neurons' active regions spread over the inputs."""
    neurons, inputs = weights.shape
    magnitude = 0.7 * neurons ** (1 / inputs)
    weights = magnitude * unit_length(weights, axis=1)
    spacing = np.linspace(-1, 1, neurons) if neurons > 1 else np.zeros(1)
    bias = magnitude * spacing * np.sign(weights[:, 0])
    low, high = np.where(np.isfinite(ranges).all(axis=1, keepdims=True), ranges, [-1, 1]).T
    gain, reach, centre = 2 / (high - low), (active[1] - active[0]) / 2, (active[1] + active[0]) / 2
    return reach * weights * gain, (reach * (bias + weights @ (1 - high * gain)) + centre)[:, None]


def _nguyen_widrow(neurons: int, ranges: Array, active: tuple[float, float]) -> tuple[Array, Array]:
    """A layer's weights side by side, and its bias. A constant input gets zeros, and takes no draws."""
    varying = ranges[:, 0] != ranges[:, 1]
    weights, bias = np.zeros((neurons, len(ranges))), np.zeros((neurons, 1))
    drawn = symmetric_uniform(neurons, int(varying.sum()))
    if not np.isfinite(active).all():
        weights[:, varying], bias = drawn, symmetric_uniform(neurons, 1)
    elif drawn.size:
        # A step has no active range to spread, and is treated as if that were -1 to 1.
        weights[:, varying], bias = _spread_over(drawn, ranges[varying], active if active[0] < active[1] else (-1, 1))
    return weights, bias


@toolbox_function("net", NETWORK, is_random=True)
@LayerInitialiser
def initnw(net: Network, layer: int) -> None:
    """Nguyen-Widrow initialisation, which spreads the neurons' active regions evenly over the layer's inputs.

    For S neurons on R inputs, each neuron gets a random direction of length 0.7 S^(1/R), and the biases are evenly
    spaced over plus and minus that length. Both are then scaled from the inputs' ranges to the transfer function's
    active range. A layer with no bounded active range, such as `purelin`, gets `rands`, as does one whose
    neurons share weights. A constant input gets zeros.

    Examples
    --------
    >>> abs(initnw(newff([[-1, 1]], [3, 1]), 0).IW[0, 0]).T.round(1)
    array([[4.2, 4.2, 4.2]])
    """
    keys = [key for key in _keys_into(net, layer) if key[0] != "b"]
    if any(isinstance(net.links_by_key[key].weight_function, SharedWeights) for key in keys):
        shapes = {key: net.weights_by_key[key].shape for key in _keys_into(net, layer)}
        net.weights_by_key.update({key: symmetric_uniform(*shape).copy() for key, shape in shapes.items()})
        return
    ranges = np.vstack([np.empty((0, 2)), *(net.links_by_key[key].incoming_ranges() for key in keys)])
    neurons, active = net.layer_list[layer].size, net.layer_list[layer].transfer_record.active_range
    weights, bias = _nguyen_widrow(neurons, ranges, active)
    ends = np.cumsum([net.weights_by_key[key].shape[1] for key in keys], dtype=int)
    net.weights_by_key.update({key: part.copy() for key, part in zip(keys, np.hsplit(weights, ends), strict=False)})
    if ("b", layer, 0) in net.weights_by_key:
        net.weights_by_key["b", layer, 0] = bias.copy()


def _warn_of_overruled_initialisers(net: Network, layer: int) -> None:
    """`initzero` passes, since the linear constructors set it without being asked."""
    named = {net.links_by_key[key].initFcn for key in _keys_into(net, layer)} - {"", "initzero"}
    if named:
        own = f"{subscripted('net.layers', layer)}.initFcn"
        warn_once(
            net, own, f"init: {own} is initnw, which does not use the weights' own {min(named)}. Set it to 'initwb'."
        )


@toolbox_function("net", NETWORK, is_random=True)
@NetworkInitialiser
def initlay(net: Network) -> None:
    """Initialise each layer in turn by its own ``initFcn``.

    Examples
    --------
    >>> initlay(newlin([[0, 1]], 1)).IW[0, 0]
    array([[0.]])
    """
    for index, layer in enumerate(net.layer_list):
        if layer.initFcn == initnw.name:
            _warn_of_overruled_initialisers(net, index)
        if layer.initFcn:
            LayerInitialiser.find(layer.initFcn, "initFcn").fill(net, index)


def initialise(net: Network) -> Network:
    """`init`, in place."""
    if unused := vars(net).get("initParam"):
        raise ArgumentError(f"init: {net.initFcn} has no parameters, but net.initParam has {', '.join(unused)}.")
    if net.initFcn:
        NetworkInitialiser.find(net.initFcn, "net.initFcn").fill(net)
    net.remember_initial_weights()
    return net


@toolbox_function("net", NETWORK, is_method=True, is_random=True)
def init(net: Network) -> Network:
    """Draw new starting weights and biases, from the stream that `rng` seeds.

    ``net.initFcn`` says how. Use it to train again from another start.

    Parameters
    ----------
    net : Network
        The network, which is left as it is.

    Returns
    -------
    net : Network
        A copy with the new weights and biases.

    Examples
    --------
    >>> net = newff([[0, 1]], [3, 1])
    >>> bool((init(net).LW[1, 0] == net.LW[1, 0]).any())
    False
    """
    return initialise(as_network(net, "init").copy())


@toolbox_function("net", NETWORK, is_method=True)
def revert(net: Network) -> Network:
    """Go back to the weights and biases of the last `init`.

    Those that have changed size since become zeros.

    Parameters
    ----------
    net : Network
        The network, which is left as it is.

    Returns
    -------
    net : Network
        A copy with its starting weights and biases.

    Examples
    --------
    >>> revert(train(newlin([[0, 1]], 1), [0, 1], [1, 2])).b[0]
    array([[0.]])
    """
    net = as_network(net, "revert").copy()
    for key, value in net.weights_by_key.items():
        initial = net.initial_weights.get(key)
        value[...] = initial if initial is not None and initial.shape == value.shape else 0
    return net
