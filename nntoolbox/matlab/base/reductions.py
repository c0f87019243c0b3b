"""Sums and products along a dimension.

The functions here hide Python's `sum`, `any` and `all`.
"""

import functools
import math
import operator
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from nntoolbox.core import infer
from nntoolbox.core.arrays import FLOAT, as_count, as_counts
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.kinds import ANY, COUNT, LOGICALS, Kind
from nntoolbox.matlab.base.arguments import (
    along,
    floating,
    is_plain_vector,
    oriented,
    quiet,
    split_flags,
    to_floating,
    to_numbers,
)
from nntoolbox.matlab.values import (
    Matrix,
    cast_to,
    class_of,
    count_of,
    describe,
    is_empty,
    is_vector,
    method_for,
    normalized,
    padded,
    to_array,
)
from nntoolbox.plain.arrays.arguments import calling, one_dimensional
from nntoolbox.plain.arrays.reductions import cumulative, dot_form, nnz_form, summary
from nntoolbox.plain.expressions import Numbers

NAN_FLAGS = ("omitnan", "includenan")
CLASS_FLAGS = ("default", "double", "native")


def reduction(function: str, array: Matrix, args: Sequence[Any], known: Sequence[str]) -> tuple[Matrix, int, set[str]]:
    """The array, the one axis to reduce and the flags, from a dimension, several of them, or ``"all"``."""
    (dim,), flags = split_flags(function, args, ("all", *known)) if args else ([None], set())
    if "all" in flags and dim is not None:
        raise ArgumentError(f"{function}: give a dimension or 'all', not both.")
    if "all" in flags or (dim is None and array.shape == (0, 0)):
        return array.reshape(-1, 1, order="F"), 0, flags
    if dim is None or count_of(dim) == 1:
        return *along(function, array, dim), flags
    if is_empty(dim):
        raise ArgumentError(f"{function}: the dimension must be a positive whole number, got [].")
    axes = np.unique(as_counts(dim, f"{function}: the dimensions", 1) - 1).tolist()
    array = padded(array, axes[-1] + 1)
    shape = [1 if axis in axes else length for axis, length in enumerate(array.shape)]
    length = math.prod(array.shape[axis] for axis in axes)
    merged = np.moveaxis(array, axes, range(len(axes))).reshape(length, *shape, order="F")
    return merged.swapaxes(0, axes[0] + 1)[0], axes[0], flags


def _saturating(operation: np.ufunc, integers: Matrix, axis: int) -> Matrix:
    """Running sums or products in an integer class, in which every step saturates."""
    limits, rough = np.iinfo(integers.dtype), operation.accumulate(integers, axis, FLOAT)
    never_falls = integers.dtype.kind == "u" and operation is np.add
    is_in_class = never_falls or ((rough >= limits.min) & (rough <= limits.max)).all()
    if is_in_class and (np.abs(rough) < 2**53).all():
        return cast_to(rough, integers.dtype)
    exact = operator.add if operation is np.add else operator.mul
    step = np.frompyfunc(lambda a, b: min(max(exact(a, b), limits.min), limits.max), 2, 1)
    return cast_to(step.accumulate(integers.astype(object), axis), integers.dtype)


def _without_nan(array: Matrix, operation: np.ufunc, flags: set[str]) -> Matrix:
    return np.where(np.isnan(array), operation.identity, array) if "omitnan" in flags else array


def widened(array: Matrix) -> Matrix:
    """Integers in a type in which sums and differences neither wrap nor round; other numbers as they are."""
    return array.astype(object if array.itemsize == 8 else FLOAT) if array.dtype.kind in "iu" else array


def in_double(array: Matrix) -> Matrix:
    return array.astype(np.result_type(array, FLOAT), copy=False)


@quiet
def _total(function: str, operation: np.ufunc, A: Any, args: Sequence[Any]) -> Any:
    if not args and is_plain_vector(A):
        return float(operation.reduce(A, None))
    array, axis, flags = reduction(function, to_numbers(A, f"{function}: A"), args, NAN_FLAGS + CLASS_FLAGS)
    if "double" in flags or (array.dtype.kind in "iu" and "native" not in flags):
        array = in_double(array)
    if array.dtype.kind in "iu":
        steps = _saturating(operation, np.insert(array, 0, operation.identity, axis), axis)
        return normalized(cast_to(steps.take([-1], axis), array.dtype))
    total = operation.reduce(_without_nan(array, operation, flags), axis, keepdims=True)
    return normalized(total != 0 if "native" in flags and class_of(A) == "logical" else total)


@base_function("S", infer.reduction_along, plain=summary("sum"))
def sum(A: Any, *options: Any) -> Any:
    """The sum along a dimension or ``"all"``, by default down the columns of a matrix and along a vector.

    ``"omitnan"`` leaves NaN out, and ``"double"`` or ``"native"`` chooses the class. Integers give a double by default.

    >>> sum([[1, 2], [3, 4]]), sum([1, 2, 3])
    (array([[4., 6.]]), 6.0)
    """
    if isinstance(A, float) and not options:
        return A
    if own := method_for("sum", A):
        return own(A, *options)
    return _total("sum", np.add, A, options)


@base_function("P", infer.reduction, plain=summary("prod"))
def prod(A: Any, *options: Any) -> Any:
    """The product, with the options of `sum`."""
    return _total("prod", np.multiply, A, options)


def running(function: str, array: Matrix, args: Sequence[Any], scan: Callable[[Matrix, int, set[str]], Matrix]) -> Any:
    """What `scan` makes of an array along the dimension, and in the direction, that the arguments give."""
    (dim,), flags = split_flags(function, args, ("forward", "reverse", *NAN_FLAGS))
    array, axis = along(function, array, dim)
    backwards = (axis,) if "reverse" in flags else ()
    return normalized(cast_to(np.flip(scan(np.flip(array, backwards), axis, flags), backwards), array.dtype))


@quiet
def _running_total(operation: np.ufunc, array: Matrix, axis: int, flags: set[str]) -> Matrix:
    if array.dtype.kind in "iu":
        return _saturating(operation, array, axis)
    return operation.accumulate(_without_nan(array, operation, flags), axis)


@base_function("B", infer.elementwise(lambda x: x.within()), plain=cumulative("np.cumsum"))
def cumsum(A: Any, *options: Any) -> Any:
    """The running sum along a dimension; ``"reverse"`` starts from the end, and ``"omitnan"`` skips NaN."""
    return running("cumsum", to_numbers(A, "cumsum: A"), options, functools.partial(_running_total, np.add))


@base_function("B", plain=cumulative("np.cumprod"))
def cumprod(A: Any, *options: Any) -> Any:
    """The running product, with the options of `cumsum`."""
    return running("cumprod", to_numbers(A, "cumprod: A"), options, functools.partial(_running_total, np.multiply))


def _verdict_kind(given: list[Kind]) -> Kind:
    made = infer.reduction(given)
    return LOGICALS.sized(*made.shape) if made.is_numeric else ANY


@base_function("tf", _verdict_kind, plain=summary("any", Numbers.BOOL))
def any(A: Any, *options: Any) -> Any:
    """Whether any element along a dimension is neither zero nor NaN."""
    array, axis, _ = reduction("any", to_numbers(A, "any: A"), options, ())
    return normalized(((array != 0) & (array == array)).any(axis, keepdims=True))


@base_function("tf", _verdict_kind, plain=summary("all", Numbers.BOOL))
def all(A: Any, *options: Any) -> Any:
    """Whether no element along a dimension is zero."""
    array, axis, _ = reduction("all", to_numbers(A, "all: A"), options, ())
    return normalized(array.all(axis, keepdims=True))


@base_function("N", COUNT, plain=nnz_form)
def nnz(A: Any) -> int:
    """The number of elements that are not zero."""
    return int(np.count_nonzero(to_array(A, "nnz: A")))


def _paired(function: str, A: Any, B: Any) -> tuple[Matrix, Matrix]:
    a, b = to_floating(A, f"{function}: A"), to_floating(B, f"{function}: B")
    if is_vector(a) and is_vector(b) and a.shape != b.shape:
        a, b = oriented(a, True), oriented(b, True)
    if a.shape != b.shape:
        raise SizeError(f"{function}: A and B must have the same size, got {describe(A)} and {describe(B)}.")
    return a, b


@base_function("C", plain=dot_form)
@floating
def dot(A: Any, B: Any, dim: Any = None) -> Any:
    """The scalar product of two vectors, or of matching columns."""
    a, b = _paired("dot", A, B)
    return sum(a.conj() * b) if dim is None else sum(a.conj() * b, as_count(dim, "dot: the dimension", 1))


@base_function("C", plain=calling("np.cross", one_dimensional, one_dimensional, numbers=None))
@floating
def cross(A: Any, B: Any, dim: Any = None) -> Any:
    """The vector product along `dim`, by default the first dimension of length 3."""
    a, b = _paired("cross", A, B)
    axis = a.shape.index(3) if dim is None and 3 in a.shape else along("cross", a, dim)[1]
    if a.shape[axis : axis + 1] != (3,):
        raise SizeError(f"cross: the vectors must have 3 elements, got {describe(A)}.")
    return normalized(np.cross(a, b, axis=axis))
