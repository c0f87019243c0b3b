"""Warnings that a network gets once, from `sim`, `train` or `adapt`."""

from nntoolbox.core.messages import warn
from nntoolbox.engine.data import Inputs
from nntoolbox.model.network import Network


def warn_once(net: Network, topic: str, message: str) -> None:
    """The network and its later copies remember the topic, so a loop stays quiet."""
    if topic not in net.warned_topics:
        net.note_warning(topic)
        warn(message)


def warn_of_a_matrix_for_a_sequence(net: Network, inputs: Inputs, function: str) -> None:
    """A matrix is several sequences of one step, which is seldom what a network with delays is meant to get."""
    if inputs.is_sequence or inputs.samples < 2 or not inputs.signals or "matrix" in net.warned_topics:
        return
    history = inputs.input_history + inputs.layer_history
    if any(past.size for past in history) and not any(past.any() for past in history):
        fix = "con2seq(P)" if function == "sim" else "con2seq(P) and con2seq(T)"
        warn_once(
            net,
            "matrix",
            f"{function}: a matrix holds separate samples, so this network's delays see only zeros. "
            f"For a time series, pass {fix}.",
        )
