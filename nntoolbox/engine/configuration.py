"""`configure`: sizing a network's inputs and outputs, and fitting their processing, from data."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from nntoolbox.core.arrays import Array, as_counts, is_skipped
from nntoolbox.core.cell import Cell
from nntoolbox.core.declarations import Role, toolbox_function
from nntoolbox.core.errors import ArgumentTypeError, SizeError, SubscriptError, UnknownNameError
from nntoolbox.core.kinds import NETWORK
from nntoolbox.core.sequences import side_by_side
from nntoolbox.core.struct import Struct
from nntoolbox.engine.data import read_signals, read_targets
from nntoolbox.engine.initialisation import initialise
from nntoolbox.functions.initialisers import Initialiser
from nntoolbox.model.network import Network, as_network
from nntoolbox.processing.mappings import apply_all


def _fit_input(net: Network, index: int, data: Array) -> None:
    port = net.input_list[index]
    port.fit(data)
    for key, link in net.links_by_key.items():
        if key[::2] == ("IW", index) and link.initFcn and (study := Initialiser.find(link.initFcn, "initFcn").study):
            link.initSettings = study(np.tile(apply_all(port.mappings(), data), (len(link.tap_delays), 1)))


def _fit_output(net: Network, layer: int, data: Array) -> None:
    port = net.outputs_by_layer[layer]
    if net.performFcn == "crossentropy" and "mapminmax" in (names := list(port.processFcns)):
        # The layer gives probabilities, which scaling from -1 to 1 would confine to the upper half of the targets.
        port.processParams[names.index("mapminmax")].ymin = 0
    port.fit(data)
    last = net.layer_list[layer]
    if last.transferFcn == "softmax" or last.stands_for_softmax:
        # One softmax neuron could only ever give 1.
        last.transferFcn = "logsig" if port.processedSize == 1 else "softmax"
        last.stands_for_softmax = port.processedSize == 1
    for ratios in (step.settings.classRatios for step in port.processing_steps if "classRatios" in step.settings):
        for key, link in net.links_by_key.items():
            if key[:2] == ("LW", layer):
                link.initSettings = Struct(classRatios=ratios)
    for twin in net.input_list:
        if twin.feedback_layer == layer:
            twin.share_processing(port)


def fit_ports(net: Network, inputs: Mapping[int, Array], targets: Mapping[int, Array], function: str) -> Network:
    """Configure, in place, from signals by input and by output layer."""
    for fit, name, signals in ((_fit_input, "P", inputs), (_fit_output, "T", targets)):
        for index, signal in signals.items():
            if not signal.size:
                raise SizeError(f"{function}: {name} is empty; it needs at least one sample.")
            fit(net, index, side_by_side(signal))
    return initialise(net)


def _any_sizes(sizes: list[int], data: Any) -> list[int]:
    """Data may resize any port, except that a matrix for several must be split by their present sizes."""
    return sizes if len(sizes) > 1 and not isinstance(data, Cell) else [0] * len(sizes)


@toolbox_function("net", NETWORK, is_method=True, roles={3: Role.INDEX})
def configure(net: Network, P: Any = None, T: Any = None, i: Any = None) -> Network:
    """Size a network for inputs `P` and targets `T`, fit its processing to them, and initialise it.

    `train` and `adapt` do this by themselves for a network that is not configured yet.
    ``configure(net, "inputs", P, i)`` and ``configure(net, "outputs", T, i)`` take one side alone; the optional
    `i` picks inputs or outputs, counting from 0.

    Examples
    --------
    >>> net = configure(feedforwardnet(5), [[0, 1, 2], [3, 5, 4]], [1, 0, 1])
    >>> net.IW[0, 0].shape
    (5, 2)
    """
    net = as_network(net, "configure").copy()
    if isinstance(P, str):
        return _configure_side(net, P.lower(), T, i)
    if not is_skipped(i):
        raise ArgumentTypeError("configure: the fourth argument goes with 'inputs' or 'outputs' as the second.")
    inputs = read_signals(P, _any_sizes(net.input_sizes, P), "configure: P", "input")
    targets = []
    if not is_skipped(T):
        sizes = _any_sizes(net.output_sizes, T)
        targets = read_targets(T, sizes, inputs[0].shape[1:], "configure", len(inputs[0]))
    return fit_ports(net, dict(enumerate(inputs)), dict(zip(net.outputs_by_layer, targets, strict=False)), "configure")


def _configure_side(net: Network, side: str, data: Any, chosen: Any) -> Network:
    if side not in ("input", "inputs", "output", "outputs"):
        raise UnknownNameError(f"configure: expected data, 'inputs' or 'outputs', got {side!r}.")
    part = side.removesuffix("s")
    ports = list(enumerate(net.input_list) if part == "input" else net.outputs_by_layer.items())
    if not is_skipped(chosen):
        numbers = as_counts(chosen, "configure: i")
        if numbers.max() >= len(ports):
            raise SubscriptError(
                f"configure: there is no {part} {numbers.max()} among {len(ports)}; they count from 0."
            )
        ports = [ports[k] for k in numbers]
    signals = read_signals(data, _any_sizes([port.size for _, port in ports], data), "configure: the data", part)
    given = {index: signal for (index, _), signal in zip(ports, signals, strict=True)}
    return fit_ports(net, given, {}, "configure") if part == "input" else fit_ports(net, {}, given, "configure")


@toolbox_function()
def isconfigured(net: Network) -> bool:
    """Whether every input and output has a size.

    Examples
    --------
    >>> isconfigured(feedforwardnet()), isconfigured(newlin([[0, 1]], 1))
    (False, True)
    """
    return all(port.size for port in (*as_network(net, "isconfigured").input_list, *net.outputs_by_layer.values()))


@toolbox_function("net", NETWORK)
def unconfigure(net: Network) -> Network:
    """The network with inputs and outputs of size 0, so that the next `train` sizes and scales them anew.

    Examples
    --------
    >>> isconfigured(unconfigure(newlin([[0, 1]], 1)))
    False
    """
    net = as_network(net, "unconfigure").copy()
    for port in (*net.input_list, *net.outputs_by_layer.values()):
        port.size = 0
    return net
