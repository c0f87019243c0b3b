"""Warnings about training that runs as it does in MATLAB, but is unlikely to be what was meant."""

import numpy as np

from nntoolbox.core.arrays import Array, row_ranges
from nntoolbox.core.errors import warn
from nntoolbox.engine.plan import consecutive, plan_of
from nntoolbox.model.network import Network
from nntoolbox.training.lesson import Lesson

_TINY_VARIANCE = 1e-4


def warn_once(net: Network, topic: str, message: str) -> None:
    """The network that `train` returns remembers the topic, so a loop that trains it on stays quiet."""
    if topic not in net._warned:
        net._warned = net._warned | {topic}
        warn(message)


def warn_of_data(net: Network, lesson: Lesson, function: str) -> None:
    if lesson.targets is not None and "targets" not in net._warned:
        _warn_of_unreachable_targets(net, lesson.targets, function)
    course = lesson.course
    concurrent = course.samples > 1 and not course.is_sequence
    if concurrent and plan_of(net).input_delay and not any(history.any() for history in course.input_history):
        warn_once(
            net,
            "matrix",
            f"{function}: a matrix holds separate samples, so this network's delays see only zeros. "
            "For a time series, pass con2seq(P) and con2seq(T).",
        )


def _warn_of_unreachable_targets(net: Network, targets: Array, function: str) -> None:
    layers = [net._layers[index] for index in net._outputs]
    if all(layer._transfer.output_range == (-np.inf, np.inf) for layer in layers):
        return
    wanted = row_ranges(plan_of(net).in_layer_units(targets))
    for layer, rows in zip(layers, consecutive(layer.size for layer in layers), strict=True):
        (low, high), own = layer._transfer.output_range, wanted[rows]
        if (own < low - 1e-9).any() or (own > high + 1e-9).any():
            scaled = ", once scaled," * bool(net._outputs[layer._index].active_steps())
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
