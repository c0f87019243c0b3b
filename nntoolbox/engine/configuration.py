"""`configure`: sizing a network's inputs and outputs, and fitting their processing, from data."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import ArrayLike

from nntoolbox.core.arrays import Array, Mask, as_counts, is_skipped, outputs
from nntoolbox.core.cell import Cell
from nntoolbox.core.declarations import Role, toolbox_function
from nntoolbox.core.errors import ArgumentTypeError, SizeError, SubscriptError, UnknownNameError
from nntoolbox.core.kinds import NETWORK
from nntoolbox.core.messages import counted
from nntoolbox.core.sequences import side_by_side
from nntoolbox.core.struct import Struct
from nntoolbox.engine.data import read_signals, read_targets
from nntoolbox.engine.initialisation import initialise
from nntoolbox.functions.initialisers import Initialiser
from nntoolbox.model.network import Network, as_network
from nntoolbox.model.ports import InputOrOutput
from nntoolbox.processing.mappings import apply_all


def _fit_input(net: Network, index: int, data: Array) -> None:
    port = net.input_list[index]
    port.configure(data)
    for key, link in net.links_by_key.items():
        if key[::2] == ("IW", index) and link.initFcn and (fit := Initialiser.find(link.initFcn, "initFcn").fit):
            link.initSettings = fit(np.tile(apply_all(port.mappings(), data), (len(link.tap_delays), 1)))


def _fit_output(net: Network, layer: int, data: Array) -> None:
    port = net.outputs_by_layer[layer]
    if net.performFcn == "crossentropy" and "mapminmax" in (names := list(port.processFcns)):
        # The layer gives probabilities, which scaling from -1 to 1 would confine to the upper half of the targets.
        port.processParams[names.index("mapminmax")].ymin = 0
    port.configure(data)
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
            if not len(signal) and any(map(len, signals.values())):
                continue  # It keeps its size of 0, for prune to remove.
            if not signal.size:
                raise SizeError(f"{function}: {name} is empty; it needs at least one sample.")
            fit(net, index, side_by_side(signal))
    return initialise(net)


def _any_sizes(sizes: list[int], data: Any) -> list[int]:
    """Data may resize any port, except that a matrix for several must be split by their present sizes."""
    return sizes if len(sizes) > 1 and not isinstance(data, Cell) else [0] * len(sizes)


@toolbox_function("net", NETWORK, is_method=True, is_random=True, roles={3: Role.INDEX})
def configure(
    net: Network, P: ArrayLike | Cell | None = None, T: ArrayLike | Cell | None = None, i: ArrayLike | None = None
) -> Network:
    """Size a network for its data, fit its processing to them, and initialise it.

    `train` and `adapt` do this by themselves for a network that is not configured yet. ``configure(net, "inputs", P,
    i)`` and ``configure(net, "outputs", T, i)`` take one side alone. `removeconstantrows` and `fixunknowns` leave
    ``processFcns`` where they would change nothing, and come back if it is configured again for data that need them.

    Parameters
    ----------
    net : Network
        The network, which is left as it is.
    P : R x Q matrix or sequence, optional
        The inputs, with a column per sample.
    T : S x Q matrix or sequence, optional
        The targets. Without them, the outputs stay as they are.
    i : int or row of int, optional
        Which inputs or outputs, counting from 0 (in a MATLAB script, from 1); by default all.

    Returns
    -------
    net : Network
        A configured copy, with new starting weights.

    Examples
    --------
    >>> net = configure(feedforwardnet(5), [[0, 1, 2], [3, 5, 4]], [1, 0, 1])
    >>> net.IW[0, 0].shape
    (5, 2)
    """
    net = as_network(net, "configure").copy()
    if isinstance(P, str):
        return _configure_side(net, P, T, i)
    if not is_skipped(i):
        raise ArgumentTypeError("configure: the fourth argument goes with 'inputs' or 'outputs' as the second.")
    inputs, targets = [], []
    if net.numInputs or not is_skipped(P):
        inputs = read_signals(P, _any_sizes(net.input_sizes, P), "configure: P", "input")
    if not is_skipped(T):
        sizes = _any_sizes(net.output_sizes, T)
        if inputs:
            targets = read_targets(T, sizes, inputs[0].shape[1:], "configure", len(inputs[0]))
        else:
            targets = read_signals(T, sizes, "configure: T", "output")
    return fit_ports(net, dict(enumerate(inputs)), dict(zip(net.outputs_by_layer, targets, strict=False)), "configure")


def _chosen_ports(net: Network, side: Any, chosen: Any, function: str) -> tuple[str, dict[int, InputOrOutput]]:
    """The word "input" or "output", and the chosen ones of that side by their input or layer."""
    part = str(side).lower().removesuffix("s")
    if part not in ("input", "output"):
        raise UnknownNameError(f"{function}: expected 'inputs' or 'outputs', got {str(side)[:30]!r}.")
    ports: list[tuple[int, InputOrOutput]]
    ports = list(enumerate(net.input_list)) if part == "input" else list(net.outputs_by_layer.items())
    if is_skipped(chosen):
        return part, dict(ports)
    numbers = as_counts(chosen, f"{function}: i")
    if numbers.max() >= len(ports):
        raise SubscriptError(
            f"{function}: there is no {part} {counted(numbers.max())} among {len(ports)}, counting from {counted(0)}."
        )
    return part, dict(ports[k] for k in numbers)


def _configure_side(net: Network, side: str, data: Any, chosen: Any) -> Network:
    part, ports = _chosen_ports(net, side, chosen, "configure")
    sizes = _any_sizes([port.size for port in ports.values()], data)
    signals = dict(zip(ports, read_signals(data, sizes, "configure: the data", part), strict=True))
    return fit_ports(net, signals, {}, "configure") if part == "input" else fit_ports(net, {}, signals, "configure")


@overload
def isconfigured(net: Network, *, nargout: Literal[1] = 1) -> bool: ...
@overload
def isconfigured(net: Network, *, nargout: Literal[2]) -> tuple[bool, Mask]: ...
@overload
def isconfigured(net: Network, *, nargout: Literal[3]) -> tuple[bool, Mask, Mask]: ...
@toolbox_function("flag inputflags outputflags")
def isconfigured(net: Network, *, nargout: int = 1) -> Any:
    """Whether every input and output has a size.

    Parameters
    ----------
    net : Network
        The network.

    Returns
    -------
    flag : bool
        Whether all have.
    inputflags, outputflags : boolean column, boolean row
        With `nargout`, whether each input and each output has.

    Examples
    --------
    >>> isconfigured(feedforwardnet()), isconfigured(newlin([[0, 1]], 1))
    (False, True)
    """
    net = as_network(net, "isconfigured")
    inputs, targets = np.array([net.input_sizes]).T > 0, np.array([net.output_sizes]) > 0
    return outputs("isconfigured", nargout, bool(inputs.all() and targets.all()), inputs, targets)


@toolbox_function("net", NETWORK, roles={2: Role.INDEX})
def unconfigure(net: Network, side: str | None = None, i: ArrayLike | None = None) -> Network:
    """Take the sizes from a network, so that the next `train` sizes and scales it anew.

    Parameters
    ----------
    net : Network
        The network, which is left as it is.
    side : "inputs" or "outputs", optional
        By default both.
    i : int or row of int, optional
        Which inputs or outputs, counting from 0 (in a MATLAB script, from 1); by default all.

    Returns
    -------
    net : Network
        A copy in which those have size 0.

    Examples
    --------
    >>> isconfigured(unconfigure(newlin([[0, 1]], 1)))
    False
    """
    net = as_network(net, "unconfigure").copy()
    if is_skipped(side) and not is_skipped(i):
        raise ArgumentTypeError("unconfigure: the third argument goes with 'inputs' or 'outputs' as the second.")
    for each in ("inputs", "outputs") if is_skipped(side) else (side,):
        for port in _chosen_ports(net, each, i, "unconfigure")[1].values():
            port.size = 0
    return net
