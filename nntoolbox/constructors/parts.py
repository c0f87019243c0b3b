"""The steps that the constructors share."""

from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from inspect import signature
from typing import Any, Never, ParamSpec, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from nntoolbox.core.arrays import Array, as_array, as_count, as_number, given, is_skipped, refuse_infinite, row_ranges
from nntoolbox.core.cell import Cell
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError, SizeError
from nntoolbox.core.sequences import joined
from nntoolbox.model.layers import Link
from nntoolbox.model.network import Network, network

Arguments = ParamSpec("Arguments")
Data: TypeAlias = ArrayLike | Cell  # a matrix or a sequence
NamedFunction: TypeAlias = (
    str | Callable[..., object] | Sequence[Never]
)  # a name, the function itself, or [] to skip it


def with_named_pairs(constructor: Callable[Arguments, Network]) -> Callable[Arguments, Network]:
    """Let MATLAB's name and value pairs follow the arguments in order: ``selforgmap([8, 5], "topologyFcn", ...)``."""
    names = {name.lower(): name for name in signature(constructor).parameters}

    @wraps(constructor)
    def construct(*arguments: Any, **named: Any) -> Network:
        while len(arguments) > 1 and isinstance(arguments[-2], str) and arguments[-2].lower() in names:
            if (name := names[arguments[-2].lower()]) in named:
                raise ArgumentTypeError(f"{constructor.__name__}: {name} is given twice.")
            named[name], arguments = arguments[-1], arguments[:-2]
        return constructor(*arguments, **named)

    return construct


def chain(sizes: Sequence[Any], transfers: Sequence[Any], biases: Any = 1, name: str = "") -> Network:
    """Layers in a row, from one input that is not configured yet to one output."""
    count = len(sizes)
    net = network(1, count, biases, np.eye(count, 1), np.eye(count, k=-1), np.eye(1, count, count - 1))
    net.inputs[0].size = 0
    for layer, size, transfer in zip(net.layers, sizes, transfers, strict=True):
        layer.transferFcn = transfer
        if np.size(size) > 1:
            layer.dimensions = size
        else:
            layer.size = size
    if name:
        net.name = name
    return net


def set_learning(links: Iterable[Link], initFcn: str, learnFcn: Any, **parameters: Any) -> None:
    """Parameters that were skipped keep the rule's defaults."""
    for link in links:
        link.initFcn, link.learnFcn = initFcn, learnFcn
        for name, value in parameters.items():
            if not is_skipped(value):
                link.learnParam[name] = as_number(value, f"The learning parameter {name}")
                if not link.learnParam[name] >= 0:
                    raise ArgumentError(f"The learning parameter {name} must be at least 0, got {value}.")


def set_training(net: Network, trainFcn: Any, performFcn: Any = None, *plots: str) -> None:
    net.adaptFcn, net.trainFcn, net.performFcn = net.toolbox_release.adapt_function, trainFcn, given(performFcn, "mse")
    net.plotFcns = plots or ("plotperform", "plottrainstate")


def sample_data(data: Any, what: str) -> Array:
    """Ranges or samples, as a matrix with a row per element."""
    matrix = refuse_infinite(joined(data, what), what)
    if not matrix.size:
        raise SizeError(f"{what} is empty; it needs a [min, max] row, or samples, for each element.")
    return matrix


def ranges_of(data: Any, what: str) -> Array:
    """The range of each row. Unlike samples, ranges may be infinite."""
    matrix = joined(data, what)
    return row_ranges(matrix if matrix.shape[1] == 2 else sample_data(matrix, what))


def size_outputs(net: Network, S: Any, what: str) -> None:
    """A single number is how many neurons the last layer has; anything else is sample targets."""
    if not isinstance(S, Cell) and as_array(S, what).size == 1:
        net.layers[-1].size = as_count(S, f"{what}, the number of neurons,", 1)
    else:
        net.output.range = ranges_of(S, what)
