"""Differences and integrals of sampled values."""

import functools
from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.core import infer
from nntoolbox.core.arrays import as_count
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.kinds import REALS
from nntoolbox.matlab.base.arguments import (
    along,
    floating,
    is_row,
    quiet,
    to_floating,
    to_numbers,
    to_vector,
)
from nntoolbox.matlab.base.reductions import widened
from nntoolbox.matlab.values import (
    Matrix,
    cast_to,
    count_of,
    describe,
    first_outputs,
    is_empty,
    is_scalar,
    is_vector,
    normalized,
)
from nntoolbox.plain.arrays.arguments import calling, one_dimensional, scalar
from nntoolbox.plain.arrays.reductions import diff_form, trapz_form


@base_function("Y", infer.if_real(REALS), plain=diff_form)
@quiet
def diff(A: Any, order: Any = None, dim: Any = None) -> Any:
    """The differences between neighbours along a dimension, taken `order` times."""
    array = to_numbers(A, "diff: A")
    count = 1 if is_empty(order) else as_count(order, "diff: the order", 1)
    for _ in range(min(count, sum(array.shape) + 1)):
        if dim is None and array.shape in ((0, 0), (1, 1)):
            return normalized(np.empty((0, 0), array.dtype))
        array, axis = along("diff", array, dim)
        array = cast_to(np.diff(widened(array), axis=axis), array.dtype)
    return normalized(array)


def _trapezoids(function: str, args: Sequence[Any]) -> tuple[Matrix, Matrix, int]:
    """The areas for ``(y)``, ``(x, y)``, ``(y, dim)`` or ``(x, y, dim)``, then y and the axis."""
    if not 1 <= len(args) <= 3:
        raise ArgumentError(f"{function}: expected {function}(y), {function}(x, y) or {function}(x, y, dim).")
    if len(args) == 1 or (len(args) == 2 and count_of(args[1]) == 1):
        args = (1.0, *args)
    x = to_floating(args[0], f"{function}: x")
    y, axis = along(function, to_floating(args[1], f"{function}: y"), *args[2:])
    lines = np.moveaxis(y, axis, -1)
    if x.size == 1:
        widths = x.item()
    elif is_vector(x) and x.size == y.shape[axis]:
        widths = np.diff(x.ravel())
    elif x.shape == y.shape:
        widths = np.diff(np.moveaxis(x, axis, -1))
    else:
        raise SizeError(f"{function}: x is {describe(x)}, but y has {y.shape[axis]} elements along that dimension.")
    return np.moveaxis(widths * (lines[..., 1:] + lines[..., :-1]) / 2, -1, axis), y, axis


@base_function("Q", plain=trapz_form)
@floating
def trapz(*args: Any) -> Any:
    """The integral by the trapezoidal rule: ``trapz(y)``, ``trapz(x, y)`` or ``trapz(x, y, dim)``."""
    areas, y, axis = _trapezoids("trapz", args)
    has_dim = len(args) == 3 or (len(args) == 2 and is_scalar(args[1]))
    return 0.0 if y.shape == (0, 0) and not has_dim else normalized(areas.sum(axis, keepdims=True))


@base_function("Q")
@floating
def cumtrapz(*args: Any) -> Any:
    """The running integral, with the arguments of `trapz`."""
    areas, y, axis = _trapezoids("cumtrapz", args)
    return normalized(np.insert(areas.cumsum(axis), 0, 0, axis) if y.shape[axis] else areas)


def _derivative(array: Matrix, axis: int, spacing: Any) -> Any:
    x = to_vector(spacing, "gradient: a spacing")
    if x.size not in (1, array.shape[axis]):
        raise SizeError(f"gradient: expected one step or {array.shape[axis]} coordinates, got {describe(spacing)}.")
    if array.shape[axis] < 2:
        return np.zeros_like(array)
    width = x.item() if x.size == 1 else np.gradient(x).reshape(-1, *[1] * (array.ndim - axis - 1))
    return np.gradient(array, axis=axis) / width


@base_function("FX ...", plain=calling("np.gradient", one_dimensional, scalar, optional=1))
@floating
def gradient(F: Any, *spacings: Any, nargout: int = 1) -> Any:
    """Central differences along a vector, or along x (the rows) and y (the columns) of a matrix."""
    array = to_floating(F, "gradient: F")
    axes = [int(is_row(array))] if is_vector(array) else [1, 0, *range(2, array.ndim)]
    steps = spacings if len(spacings) > 1 else (spacings or (1.0,)) * len(axes)
    if len(steps) != len(axes):
        raise ArgumentError(f"gradient: expected one spacing or {len(axes)}, got {len(steps)}.")
    return first_outputs("gradient", nargout, *map(functools.partial(_derivative, array), axes, steps))
