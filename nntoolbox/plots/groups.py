"""Reading the arguments of a plot that compares named groups of data, such as training and test samples."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.core.arrays import Array, as_count, shape_text
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError, SizeError
from nntoolbox.core.sequences import joined
from nntoolbox.drawing.canvas import drawable
from nntoolbox.drawing.text import literal


class DataGroup(NamedTuple):
    name: str
    data: tuple[Array, ...]

    def titled(self, title: str, separator: str = ": ") -> str:
        return f"{self.name}{separator}{title}" if self.name else title


def as_data(value: Any, what: str) -> Array:
    """A matrix or a sequence as one matrix, with NaN for what cannot be drawn."""
    return drawable(joined(value, what))


def read_groups(function: str, arguments: tuple[Any, ...], parts: tuple[str, ...]) -> list[DataGroup]:
    """Each group is one array for each of the `parts`, and then perhaps its name."""
    groups: list[DataGroup] = []
    while arguments or not groups:
        values, arguments = arguments[: len(parts)], arguments[len(parts) :]
        if len(values) < len(parts) or any(isinstance(value, str) for value in values):
            raise ArgumentTypeError(f"{function}: expected the {' and the '.join(parts)}, and then perhaps a name.")
        data = tuple(as_data(value, f"{function}: the {part}") for value, part in zip(values, parts, strict=True))
        is_named = bool(arguments) and isinstance(arguments[0], str)
        groups.append(DataGroup(literal(arguments[0]) if is_named else "", data))
        if is_named:
            arguments = arguments[1:]
    return groups


def check_alike(function: str, targets: Array, outputs: Array) -> None:
    if targets.shape != outputs.shape and (targets.size or outputs.size):
        fix = " Transpose the one that has its samples in rows." if targets.shape == outputs.shape[::-1] else ""
        raise SizeError(
            f"{function}: the targets are {shape_text(targets.shape)} and the outputs {shape_text(outputs.shape)}, "
            f"but they need one size.{fix}"
        )


def read_results(function: str, arguments: tuple[Any, ...]) -> list[DataGroup]:
    """Groups of targets and outputs."""
    groups = read_groups(function, arguments, ("targets", "outputs"))
    for group in groups:
        check_alike(function, *group.data)
    return groups


def take_options(arguments: tuple[Any, ...], options: Mapping[str, Any]) -> tuple[tuple[Any, ...], dict[str, Any]]:
    """The arguments before MATLAB's closing name-value pairs, and each option's value, from its pair or as given."""
    names, chosen = {name.lower(): name for name in options}, dict(options)
    while len(arguments) >= 2 and isinstance(arguments[-2], str) and arguments[-2].lower() in names:
        chosen[names[arguments[-2].lower()]], arguments = arguments[-1], arguments[:-2]
    return arguments, chosen


def only_options(function: str, pairs: tuple[Any, ...], options: Mapping[str, Any]) -> dict[str, Any]:
    """As `take_options`, where there may be nothing but the pairs."""
    rest, chosen = take_options(pairs, options)
    if rest:
        raise ArgumentError(f"{function}: after the data, expected only {' or '.join(map(repr, options))} and a value.")
    return chosen


def as_numbers_from_1(function: str, options: Mapping[str, Any]) -> list[int]:
    return [as_count(value, f"{function}: {name}", 1) for name, value in options.items()]


def chosen_row(matrix: Array, number: int, what: str) -> Array:
    """The row that an option names, counting from 1."""
    if number > len(matrix):
        raise ArgumentError(f"{what} counts from 1 to {len(matrix)}, got {number}.")
    return np.asarray(matrix[number - 1])
