"""Warnings about training that runs as it does in MATLAB, but is unlikely to be what was meant."""

import numpy as np

from nntoolbox.core.arrays import Array, row_ranges
from nntoolbox.core.messages import warn
from nntoolbox.engine.plan import plan_of
from nntoolbox.functions.transfer import NormalisedTransfer
from nntoolbox.model.layers import Layer
from nntoolbox.model.network import Network
from nntoolbox.processing.analysis import are_class_numbers
from nntoolbox.training.data_set import DataSet

_TINY_VARIANCE, _LONG_SAMPLE = 1e-4, 4


def warn_once(net: Network, topic: str, message: str) -> None:
    """The network that `train` returns remembers the topic, so a loop that trains it on stays quiet."""
    if topic not in net.warned_topics:
        net.note_warning(topic)
        warn(message)


def warn_of_data(net: Network, data_set: DataSet, function: str) -> None:
    if data_set.targets is not None and "targets" not in net.warned_topics:
        _warn_of_targets(net, data_set.targets, function)
    if "zeros" not in net.warned_topics:
        _warn_of_zero_weights(net, function)
    inputs, is_static = data_set.inputs, plan_of(net).is_static
    if inputs.is_sequence or inputs.samples == 1 or is_static:
        return
    if not any(history.any() for history in inputs.input_history + inputs.layer_history):
        warn_once(
            net,
            "matrix",
            f"{function}: a matrix holds separate samples, so this network's delays see only zeros. "
            "For a time series, pass con2seq(P) and con2seq(T).",
        )


def _warn_of_zero_weights(net: Network, function: str) -> None:
    for index, layer in enumerate(net.layer_list):
        hidden = index not in net.outputs_by_layer and layer.initFcn == "initnw" and layer.size > 1
        if hidden and not any(weights.any() for key, weights in net.weights_by_key.items() if key[1] == index):
            warn_once(
                net,
                "zeros",
                f"{function}: the weights of layer {index} are all 0, as they are after a change of size, so its "
                "neurons can never come to differ. Write net = init(net) first.",
            )


def warn_of_class_numbers(targets: Array, function: str) -> bool:
    if numbered := are_class_numbers(targets):
        warn(f"{function}: T holds class numbers, but this network needs a row for each class. Pass ind2vec(T).")
    return numbered


def warn_of_one_long_sample(P: Array, T: Array, function: str) -> None:
    if P.shape[1] == 1 and len(P) == len(T) > _LONG_SAMPLE:
        warn(f"{function}: P and T are one sample of {len(P)} elements. Samples are columns: pass P.T and T.T.")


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
            scaled = ", once scaled," * bool(net.outputs_by_layer[layer.layer_index].active_steps())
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
            "they were learned. Scale them first, as in Tn, ps = mapminmax(T).",
        )
