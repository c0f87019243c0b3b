"""Opening and closing a feedback loop: trading an input for a delayed connection from an output, and back."""

from __future__ import annotations

from typing import TYPE_CHECKING

from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.messages import counted

if TYPE_CHECKING:
    from nntoolbox.model.layers import Key
    from nntoolbox.model.network import Network


def input_of(net: Network, layer: int) -> int | None:
    """The input that stands in for a layer's output while the loop is open."""
    return next((j for j, port in enumerate(net._inputs) if port._feedback_from == layer), None)


def switch(net: Network, layer: int, mode: str) -> None:
    index = input_of(net, layer)
    if mode == "open" and index is None:
        _open(net, layer)
    elif mode != "open" and index is not None:
        if mode == "closed":
            _close(net, layer, index)
        _remove_input(net, index)


def _open(net: Network, layer: int) -> None:
    output, index = net._outputs[layer], net.numInputs
    net.numInputs += 1
    port = net._inputs[index]
    port._feedback_from, port.name = layer, output.name
    port.share_processing(output)
    if output.feedbackMode == "closed":
        for (kind, target, source), link in list(net._links.items()):
            if kind == "LW" and source == layer and min(link._delays) > 0:
                _move(net, (kind, target, source), ("IW", target, index), 0)
    net._restructure()


def _close(net: Network, layer: int, index: int) -> None:
    output = net._outputs[layer]
    keys = [key for key in net._links if key[::2] == ("IW", index)]
    for key in keys:
        if ("LW", key[1], layer) in net._links:
            raise ArgumentError(
                f"closeloop: layer {counted(key[1])} already has a connection from layer {counted(layer)}."
            )
        if min(net._links[key]._delays) + output.feedbackDelay < 1:
            raise ArgumentError("closeloop: the feedback needs a delay of at least 1 to be closed.")
    for key in keys:
        _move(net, key, ("LW", key[1], layer), output.feedbackDelay)
    output.feedbackDelay = 0


def _remove_input(net: Network, index: int) -> None:
    for key in sorted(key for key in net._links if key[0] == "IW" and key[2] >= index):
        if key[2] == index:
            del net._links[key]
        else:
            _move(net, key, ("IW", key[1], key[2] - 1), 0)
    del net._inputs[index]
    net._restructure()


def _move(net: Network, old: Key, new: Key, later: int) -> None:
    link = net._links[new] = net._links.pop(old)
    link._key, link._delays = new, tuple(delay + later for delay in link._delays)
    net._weights[new] = net._weights.pop(old)
    if old in net._initial:
        net._initial = {new if key == old else key: value for key, value in net._initial.items()}
