"""`Lesson`: the arguments of `train` or `adapt`, checked and ready for the engine."""

from __future__ import annotations

from functools import partial
from typing import Any, NamedTuple

from nntoolbox.core.arrays import Array, is_skipped
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError, SizeError
from nntoolbox.core.messages import warn
from nntoolbox.core.sequences import map_signal
from nntoolbox.engine.configuration import fit_ports
from nntoolbox.engine.data import Course, read_course, read_signals, read_targets, stacked
from nntoolbox.engine.plan import plan_of
from nntoolbox.functions.performance import error_weights
from nntoolbox.model.network import Network
from nntoolbox.processing.mappings import apply_all


class Lesson(NamedTuple):
    """The matrices have a row per output element and the steps side by side."""

    course: Course
    targets: Array | None
    error_weights: Array | None


def targets_missing(function: str) -> ArgumentTypeError:
    return ArgumentTypeError(f"{function}: this network learns from targets, so it needs T: {function}(net, P, T).")


def _rescale_fed_back_history(net: Network, layer: int, course: Course, function: str) -> None:
    """Before a closed loop has its scaling, `preparets` can only give its delay states in the targets' own units."""
    port = net._outputs[layer]
    if port.feedbackMode == "closed" and port.mappings() and course.layer_history and course.layer_history[layer].any():
        course.layer_history[layer] = map_signal(partial(apply_all, port.mappings()), course.layer_history[layer])
        warn(f"{function}: the closed loop now scales its targets, so call preparets again before you use Ai.")


def read_lesson(net: Network, P: Any, T: Any, Pi: Any, Ai: Any, EW: Any, function: str) -> Lesson:
    """Check the data against the network, which is configured in place if it needs to be."""
    if not net._outputs:
        raise ArgumentError(f"{function}: the network has no output. Set net.outputConnect.")
    sizes = [port.size for port in net._outputs.values()]
    inputs, targets = None, None
    if net._inputs:
        if is_skipped(P):
            raise SizeError(f"{function}: P is empty; it needs at least one sample.")
        inputs = read_signals(P, [port.size for port in net._inputs], f"{function}: P", "input")
    if not is_skipped(T):
        if inputs:
            layout = inputs[0].shape[1:]
        else:
            free = read_course(plan_of(net), P, None, None, function)
            layout = free.steps, read_signals(T, sizes, f"{function}: T", "output")[0].shape[2]
        targets = read_targets(T, sizes, layout, function, len(inputs[0]) if inputs else 0)
    new_inputs = {j: signal for j, signal in enumerate(inputs or []) if not net._inputs[j].size}
    new_targets = {i: t for i, t, size in zip(net._outputs, targets or [], sizes, strict=False) if not size}
    if new_inputs or new_targets:
        fit_ports(net, new_inputs, new_targets, function)
        if not all(port.processedSize for port in net._inputs):
            warn(f"{function}: no row of P varies, so the network has nothing to learn from. Are the samples in rows?")
    course = read_course(plan_of(net), P, Pi, Ai, function, inputs)
    for layer in new_targets:
        _rescale_fed_back_history(net, layer, course, function)
    if not course.steps * course.samples:
        raise SizeError(f"{function}: P is empty; it needs at least one sample.")
    if targets is None:
        return Lesson(course, None, None)
    return Lesson(course, stacked(targets), None if is_skipped(EW) else error_weights(EW, targets, function))
