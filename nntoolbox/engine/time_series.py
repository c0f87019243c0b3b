"""`preparets`: cutting time series into what a dynamic network's delays start with, and what it then runs on."""

from __future__ import annotations

from functools import partial
from typing import Any, Literal, overload

import numpy as np

from nntoolbox.core.arrays import Array, is_skipped, outputs, shape_text
from nntoolbox.core.cell import Cell
from nntoolbox.core.declarations import toolbox_function
from nntoolbox.core.errors import SizeError
from nntoolbox.core.kinds import SEQUENCE
from nntoolbox.core.sequences import map_signal, signals_of
from nntoolbox.model.network import Network, as_network
from nntoolbox.processing.mappings import apply_all

_FORMS = "preparets(net, X, T) is for a network without feedback, and preparets(net, X, [], T) for one with."


def _rows(data: Any, count: int, name: str, kind: str, optional: bool = False) -> list[Array]:
    signals = [] if is_skipped(data) else signals_of(data, f"preparets: {name}")
    if len(signals) != count and (signals or not optional):
        raise SizeError(f"preparets: the network has {count} {kind}, but {name} has {len(signals)} rows. {_FORMS}")
    return signals


def _ahead(signal: Array, start: int) -> Array:
    """The signal from step `start` on, with NaN for the steps that lie outside it."""
    result = np.full(signal.shape, np.nan)
    known = signal[:, max(start, 0) : signal.shape[1] + min(start, 0)]
    result[:, max(-start, 0) :][:, : known.shape[1]] = known
    return result


@overload
def preparets(
    net: Network, Xnf: Any = None, Tnf: Any = None, Tf: Any = None, EW: Any = None, *, nargout: Literal[4] = 4
) -> tuple[Cell, Cell, Cell, Cell]: ...
@overload
def preparets(
    net: Network, Xnf: Any = None, Tnf: Any = None, Tf: Any = None, EW: Any = None, *, nargout: Literal[1]
) -> Cell: ...
@overload
def preparets(
    net: Network, Xnf: Any = None, Tnf: Any = None, Tf: Any = None, EW: Any = None, *, nargout: Literal[2, 3, 5, 6]
) -> tuple[Cell, Cell, *tuple[Any, ...]]: ...
@toolbox_function("Xs Xi Ai Ts EWs shift", *[SEQUENCE] * 4, returns=4)
def preparets(
    net: Network, Xnf: Any = None, Tnf: Any = None, Tf: Any = None, EW: Any = None, *, nargout: int = 4
) -> Any:
    """Arrange time series for a dynamic network: the first steps fill its delays, and the rest are run.

    - ``Xs, Xi, Ai, Ts = preparets(net, X, T)`` for a network without feedback, such as `timedelaynet`.
    - ``Xs, Xi, Ai, Ts = preparets(net, X, [], T)`` for `narxnet`, and ``preparets(net, [], [], T)`` for `narnet`.

    The results go to ``train(net, Xs, Ts, Xi, Ai)`` and ``net(Xs, Xi, Ai)``.

    Parameters
    ----------
    net : Network
        Its longest delay decides how many steps are cut off. After `closeloop` or `removedelay`, call this again.
    Xnf : Cell of TS steps, optional
        The external inputs, a row for each.
    Tnf, Tf : Cells of TS steps, optional
        The targets of the outputs that are not fed back, and of those that are.
    EW : Cell of 1 or TS steps, default Cell([1])
        Error weights.

    Returns
    -------
    Xs, Ts : Cells of TS - shift steps
        The inputs, with the fed-back targets among them in an open loop, and the targets.
    Xi, Ai : Cells with a column for each delay
        What the input delays and the layer delays hold at the start.
    EWs : Cell
        With ``nargout=5``, the error weights for `Ts`.
    shift : int
        With ``nargout=6``, the number of steps that were cut off.

    Examples
    --------
    >>> Xs, Xi, Ai, Ts = preparets(timedelaynet([1, 2]), Cell([1, 2, 3, 4]), Cell([5, 6, 7, 8]))
    >>> Xs, Xi, Ts
    ({[3]  [4]}, {[1]  [2]}, {[7]  [8]})
    """
    ports = as_network(net, "preparets").outputs_by_layer
    fed_back = [layer for layer, port in ports.items() if port.feedbackMode != "none"]
    plain = [layer for layer in ports if layer not in fed_back]
    external = _rows(Xnf, sum(port.feedback_layer is None for port in net.input_list), "Xnf", "external inputs")
    targets = dict(zip(plain, _rows(Tnf, len(plain), "Tnf", "outputs without feedback", optional=True), strict=False))
    targets |= zip(fed_back, _rows(Tf, len(fed_back), "Tf", "outputs with feedback"), strict=True)
    shift = max(net.numInputDelays, net.numLayerDelays)
    steps, samples = _common_layout([*external, *targets.values()], shift)
    rest = iter(external)
    inputs = [next(rest) if port.feedback_layer is None else targets[port.feedback_layer] for port in net.input_list]
    Xs = [x[:, shift:].copy() for x in inputs]
    Ts = [_ahead(t, ports[layer].feedbackDelay)[:, shift:].copy() for layer, t in sorted(targets.items())]
    return outputs(
        "preparets",
        nargout,
        Cell.from_signals(Xs) if Xs else Cell.from_objects(np.empty((0, steps - shift), dtype=object)),
        Cell.from_signals([x[:, shift - net.numInputDelays : shift].copy() for x in inputs]),
        Cell.from_signals(_layer_history(net, {i: targets[i] for i in fed_back}, shift, samples)),
        Cell.from_signals(Ts),
        _shifted_error_weights(EW, steps, shift),
        shift,
    )


def _shifted_error_weights(EW: Any, steps: int, shift: int) -> Any:
    if is_skipped(EW):
        return Cell([1])
    if not isinstance(EW, Cell) or EW.shape[1] == 1:
        return EW
    if EW.shape[1] != steps:
        raise SizeError(f"preparets: EW has {EW.shape[1]} steps, but the series has {steps}.")
    return EW[:, shift:]


def _common_layout(signals: list[Array], shift: int) -> tuple[int, int]:
    layouts = {signal.shape[1:] for signal in signals}
    if len(layouts) != 1:
        found = " and ".join(map(shape_text, sorted(layouts))) or "no series"
        raise SizeError(f"preparets: the series must agree in their steps x samples, got {found}.")
    steps, samples = layouts.pop()
    if steps < shift:
        fix = " A matrix is one step: make a sequence with con2seq." if steps == 1 else ""
        raise SizeError(f"preparets: the delays need {shift} steps, but the series has {steps}.{fix}")
    return steps, samples


def _layer_history(net: Network, fed_back: dict[int, Array], shift: int, samples: int) -> list[Array]:
    """Zeros, except that a layer whose output is fed back starts with its targets, in its own units."""
    delays = net.numLayerDelays
    history = [np.zeros((layer.size, delays, samples)) for layer in net.layer_list]
    for layer, targets in fed_back.items():
        known = targets[:, shift - delays : shift].copy()
        history[layer] = map_signal(partial(apply_all, net.outputs_by_layer[layer].mappings()), known)
    return history
