"""Between version 2's bare weights and a `Network`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, cast

import numpy as np

from nntoolbox.constructors.parts import chain
from nntoolbox.core.arrays import (
    Array,
    as_array,
    as_count,
    as_matrix,
    is_skipped,
    outputs,
)
from nntoolbox.core.errors import ArgumentTypeError
from nntoolbox.engine.simulation import sim
from nntoolbox.functions.transfer import Transfer
from nntoolbox.model.network import Network
from nntoolbox.training.train import train

COMMON = {"show": 25, "epochs": 1000, "goal": 0.02}


def row_count(value: Any, what: str) -> int:
    """A count, or data with that many rows."""
    return as_count(value, what, 1) if np.size(value) == 1 else len(as_matrix(value, what))


def network_of(function: str, layers: Sequence[Any]) -> Network:
    if not layers or len(layers) % 3:
        raise ArgumentTypeError(f"{function}: each layer needs its weights, its biases and its transfer function.")
    weights = [as_matrix(W, f"{function}: W") for W in layers[::3]]
    net = chain([len(W) for W in weights], layers[2::3], [not is_skipped(B) for B in layers[1::3]])
    net.input.size = weights[0].shape[1]
    for index, (W, B) in enumerate(zip(weights, layers[1::3], strict=True)):
        (net.LW if index else net.IW)[index, max(index - 1, 0)], net.b[index] = W, B
    return net


def simulated(function: str, P: Any, layers: Sequence[Any]) -> Array:
    return cast(Array, sim(network_of(function, layers), P))


def weights_of(net: Network) -> list[Array]:
    """Each layer's weights side by side, and its biases."""
    layers = [
        [w for key, w in net.weights_by_key.items() if key[0] != "b" and key[1] == i] for i in range(net.numLayers)
    ]
    return [part for i, weights in enumerate(layers) for part in (np.hstack(weights), net.b[i])]


def read_parameters(function: str, TP: Any, **defaults: float) -> dict[str, float]:
    given = np.empty(0) if is_skipped(TP) else as_array(TP, f"{function}: TP").ravel()
    if len(given) > len(defaults):
        raise ArgumentTypeError(f"{function}: TP holds at most {len(defaults)} numbers: {', '.join(defaults)}.")
    return defaults | {name: float(value) for name, value in zip(defaults, given, strict=False) if not np.isnan(value)}


def shown_epochs(last: int, every: float) -> list[int]:
    return [*range(0, last, max(int(min(every, 2**62)), 1)), last]


def trained(
    function: str, net: Network, trainFcn: str, data: Sequence[Any], fields: dict[str, float], nargout: int
) -> Any:
    show = fields.pop("show")
    net.trainFcn, net.performFcn = trainFcn, "sse"
    net.trainParam = fields | {"show": np.nan}  # type: ignore[assignment]
    if trainFcn != "trainb" and "min_grad" not in fields:
        net.trainParam.min_grad = 0
    net, tr = train(net, *data)
    for epoch in shown_epochs(tr.num_epochs, show):
        print(f"{function.upper()}: {epoch}/{fields['epochs']:g} epochs, SSE = {tr.perf[epoch]:g}.")
    history = np.vstack([tr.perf, 2 * tr.lr]) if "lr" in tr else tr.perf[None]
    return outputs(function, nargout, *weights_of(net), tr.num_epochs, history)


def backpropagated(function: str, trainFcn: str, arguments: tuple[Any, ...], nargout: int, **own: float) -> Any:
    count = 3 * sum(isinstance(argument, str | Transfer) for argument in arguments)
    if not 2 <= len(arguments) - count <= 3:
        raise ArgumentTypeError(f"{function}: expected W, B and F for each layer, and then P, T and TP.")
    fields = read_parameters(function, arguments[count + 2] if len(arguments) > count + 2 else None, **COMMON, **own)
    if "lr" in fields:
        fields["lr"] /= 2  # Version 2 descends half the sum of squares.
    return trained(function, network_of(function, arguments[:count]), trainFcn, arguments[count:][:2], fields, nargout)
