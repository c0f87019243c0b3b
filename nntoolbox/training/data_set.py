"""`DataSet`: the arguments of `train` or `adapt`, checked and ready for the engine."""

from __future__ import annotations

from functools import partial
from typing import Any, NamedTuple

from nntoolbox.core.arrays import Array, is_skipped
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError, SizeError
from nntoolbox.core.messages import warn
from nntoolbox.core.sequences import map_signal
from nntoolbox.engine.configuration import fit_ports
from nntoolbox.engine.data import Inputs, read_inputs, read_signals, read_targets, stacked
from nntoolbox.engine.plan import plan_of
from nntoolbox.functions.performance import error_weights
from nntoolbox.model.network import Network
from nntoolbox.processing.mappings import apply_all


class DataSet(NamedTuple):
    """The matrices have a row per output element and the steps side by side."""

    inputs: Inputs
    targets: Array | None
    error_weights: Array | None


def targets_missing(function: str) -> ArgumentTypeError:
    return ArgumentTypeError(f"{function}: this network learns from targets, so it needs T: {function}(net, P, T).")


def _rescale_fed_back_history(net: Network, layer: int, inputs: Inputs, function: str) -> None:
    """Before a closed loop has its scaling, `preparets` can only give its delay states in the targets' own units."""
    port = net.outputs_by_layer[layer]
    if port.feedbackMode == "closed" and port.mappings() and inputs.layer_history and inputs.layer_history[layer].any():
        inputs.layer_history[layer] = map_signal(partial(apply_all, port.mappings()), inputs.layer_history[layer])
        warn(f"{function}: the closed loop now scales its targets, so call preparets again before you use Ai.")


def read_data_set(net: Network, P: Any, T: Any, Pi: Any, Ai: Any, EW: Any, function: str) -> DataSet:
    """Check the data against the network, which is configured in place if it needs to be."""
    if not net.outputs_by_layer:
        raise ArgumentError(f"{function}: the network has no output. Set net.outputConnect.")
    sizes = net.output_sizes
    signals, targets = None, None
    if net.input_list:
        if is_skipped(P):
            raise SizeError(f"{function}: P is empty; it needs at least one sample.")
        signals = read_signals(P, net.input_sizes, f"{function}: P", "input")
    if not is_skipped(T):
        if signals:
            layout = signals[0].shape[1:]
        else:
            free = read_inputs(plan_of(net), P, None, None, function)
            layout = free.steps, read_signals(T, sizes, f"{function}: T", "output")[0].shape[2]
        targets = read_targets(T, sizes, layout, function, len(signals[0]) if signals else 0)
    new_inputs = {j: signal for j, signal in enumerate(signals or []) if not net.input_list[j].size}
    new_targets = {i: t for i, t, size in zip(net.outputs_by_layer, targets or [], sizes, strict=False) if not size}
    if new_inputs or new_targets:
        fit_ports(net, new_inputs, new_targets, function)
        if not all(port.processedSize for port in net.input_list):
            warn(f"{function}: no row of P varies, so the network has nothing to learn from. Are the samples in rows?")
    inputs = read_inputs(plan_of(net), P, Pi, Ai, function, signals)
    for layer in new_targets:
        _rescale_fed_back_history(net, layer, inputs, function)
    if not inputs.steps * inputs.samples:
        raise SizeError(f"{function}: P is empty; it needs at least one sample.")
    if targets is None:
        if not is_skipped(EW):
            raise ArgumentError(f"{function}: EW weighs errors, but there are no targets.")
        return DataSet(inputs, None, None)
    return DataSet(inputs, stacked(targets), None if is_skipped(EW) else error_weights(EW, targets, function))
