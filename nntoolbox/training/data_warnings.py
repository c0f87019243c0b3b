"""Warnings about training that runs as it does in MATLAB, but is unlikely to be what was meant."""

import numpy as np

from nntoolbox.core.arrays import Array, row_ranges
from nntoolbox.core.messages import counted, subscripted, transposed, warn, worded
from nntoolbox.engine.notices import warn_of_a_matrix_for_a_sequence, warn_once
from nntoolbox.engine.plan import plan_of
from nntoolbox.functions.transfer import NormalisedTransfer
from nntoolbox.model.layers import Layer
from nntoolbox.model.network import Network
from nntoolbox.model.ports import InputOrOutput
from nntoolbox.processing.analysis import are_class_numbers
from nntoolbox.training.data_set import DataSet

_TINY_VARIANCE, _LONG_SAMPLE = 1e-4, 4
_SCALING = ("mapminmax", "mapstd")


def warn_of_data(net: Network, data_set: DataSet, function: str) -> None:
    if data_set.targets is not None and "targets" not in net.warned_topics:
        _warn_of_targets(net, data_set.targets, function)
    if "zeros" not in net.warned_topics:
        _warn_of_zero_weights(net, function)
    if "unscaled" not in net.warned_topics:
        _warn_of_unscaled_data(net, data_set, function)
    warn_of_a_matrix_for_a_sequence(net, data_set.inputs, function)


def _was_never_scaled(port: InputOrOutput) -> bool:
    """Whether it has a size and a scaling step, but has seen no data to fit that step to."""
    for step in port.processing_steps:
        # Version 6 saves no such field.
        if step.process.name in _SCALING and vars(step.settings).get("no_change"):
            return not np.isfinite(port.range).any()
    return False


def _warn_of_unscaled_data(net: Network, data_set: DataSet, function: str) -> None:
    """Setting a size by hand counts as configuring, in MATLAB too, so the scaling is never fitted."""
    for index, port in enumerate(net.input_list):
        if _was_never_scaled(port) and (np.abs(data_set.inputs.signals[index]) > 1).any():
            _warn_of_sizing_by_hand(net, subscripted("net.inputs", index), "P", function)
    for layer, output in net.outputs_by_layer.items():
        if _was_never_scaled(output) and data_set.targets is not None and (np.abs(data_set.targets) > 1).any():
            _warn_of_sizing_by_hand(net, subscripted("net.outputs", layer), "T", function)


def _warn_of_sizing_by_hand(net: Network, part: str, data: str, function: str) -> None:
    warn_once(
        net,
        "unscaled",
        f"{function}: {part} was sized by hand, so its scaling was never fitted and {data} is used unscaled. "
        "Leave the size unset, or write net = configure(net, P, T) first.",
    )


def _warn_of_zero_weights(net: Network, function: str) -> None:
    for index, layer in enumerate(net.layer_list):
        hidden = index not in net.outputs_by_layer and layer.initFcn == "initnw" and layer.size > 1
        if hidden and not any(weights.any() for key, weights in net.weights_by_key.items() if key[1] == index):
            if not any(np.diff(port.processedRange).any() for port in net.input_list):
                return  # With constant inputs, init would leave them at 0.
            warn_once(
                net,
                "zeros",
                f"{function}: the weights of layer {counted(index)} are all 0, as they are after a change of size, "
                "so its neurons can never come to differ. Write net = init(net) first.",
            )


def warn_of_class_numbers(targets: Array, function: str) -> bool:
    if numbered := are_class_numbers(targets):
        warn(f"{function}: T holds class numbers, but this network needs a row for each class. Pass ind2vec(T).")
    return numbered


def warn_of_one_long_sample(P: Array, T: Array, function: str) -> None:
    if P.shape[1] == 1 and len(P) == len(T) > _LONG_SAMPLE:
        fix = f"pass {transposed('P')} and {transposed('T')}"
        warn(f"{function}: P and T are one sample of {len(P)} elements. Samples are columns: {fix}.")


def _warn_of_targets(net: Network, targets: Array, function: str) -> None:
    layers = [net.layer_list[index] for index in net.outputs_by_layer]
    classifies = net.performFcn == "crossentropy" or any(layer.transferFcn == "compet" for layer in net.layer_list)
    if classifies and warn_of_class_numbers(targets, function):
        net.note_warning("targets")
        return
    unnormalised = layers[0].size > 1 and not isinstance(layers[0].transfer_record, NormalisedTransfer)
    if net.performFcn == "crossentropy" and unnormalised:
        warn_once(
            net,
            "softmax",
            f"{function}: crossentropy only rewards large outputs, so it needs a softmax layer, "
            f"not {layers[0].transferFcn}. Use mse with that.",
        )
    if any(layer.transfer_record.output_range != (-np.inf, np.inf) for layer in layers):
        _warn_of_unreachable_targets(net, layers, targets, function)


def _warn_of_unreachable_targets(net: Network, layers: list[Layer], targets: Array, function: str) -> None:
    wanted = row_ranges(plan_of(net).in_layer_units(targets))
    for layer, rows in zip(layers, plan_of(net).raw_rows, strict=True):
        (low, high), own = layer.transfer_record.output_range, wanted[rows]
        if (own < low - 1e-9).any() or (own > high + 1e-9).any():
            scaled = ", once scaled," if net.outputs_by_layer[layer.layer_index].active_steps() else ""
            warn_once(
                net,
                "targets",
                f"{function}: the targets{scaled} run from {np.nanmin(own):.4g} to {np.nanmax(own):.4g}, but the "
                f"output layer's {layer.transferFcn} gives only {low:g} to {high:g}. "
                "Scale the targets, or use purelin there.",
            )


def warn_of_a_stop_for_tiny_targets(net: Network, targets: Array, perf: float) -> None:
    """The gradient is in the targets' units, so small enough targets are under min_grad before they are learned."""
    known = targets[:, ~np.isnan(targets).any(axis=0)]
    if known.size and 0 < (variance := known.var(axis=1).mean()) < _TINY_VARIANCE and perf > 0.01 * variance:
        warn_once(
            net,
            "tiny targets",
            f"train: the targets vary by only about {variance**0.5:.1g}, so the gradient fell below min_grad before "
            f"they were learned. Scale them first, as in {worded('Tn, ps', '[Tn, ps]')} = mapminmax(T).",
        )
