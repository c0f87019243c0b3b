"""Averages, spreads and quantiles."""

import builtins
import math
import operator
from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.core import infer
from nntoolbox.core.arrays import as_count, as_number, check_size
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.kinds import ANY, Kind
from nntoolbox.matlab.base import reductions
from nntoolbox.matlab.base.arguments import (
    along,
    choice,
    is_plain_vector,
    quiet,
    split_flags,
    take_option,
    to_floating,
    to_numbers,
    to_real,
    to_switch,
    to_vector,
)
from nntoolbox.matlab.base.extremes import bounds
from nntoolbox.matlab.base.reductions import CLASS_FLAGS, NAN_FLAGS, in_double, reduction, widened
from nntoolbox.matlab.values import (
    Matrix,
    cast_to,
    cell_of,
    class_of,
    describe,
    first_outputs,
    in_common_class,
    is_empty,
    is_vector,
    new_like,
    normalized,
    object_array,
    shape_of,
    to_array,
    to_numeric,
)
from nntoolbox.plain.arrays.probability import of_sample
from nntoolbox.plain.arrays.reductions import dispersion, mode_form, quantiles, rms_form, summary
from nntoolbox.plain.expressions import Numbers


def _average(array: Matrix, axis: int, omit_nan: bool, weights: Any = None) -> Any:
    if not omit_nan and weights is None:
        return np.add.reduce(array, axis, keepdims=True) / array.shape[axis]
    is_omitted = np.isnan(array) & omit_nan
    shares = np.where(is_omitted, 0, 1 if weights is None else weights).astype(array.real.dtype)
    return np.where(is_omitted, 0, array * shares).sum(axis, keepdims=True) / shares.sum(axis, keepdims=True)


def _integer_mean(integers: Matrix, axis: int) -> Matrix:
    """The mean in the integers' own class, with no round-off on the way."""
    total, count = widened(integers).sum(axis, keepdims=True), max(integers.shape[axis], 1)
    return cast_to(np.sign(total) * ((2 * np.abs(total) + count) // (2 * count)), integers.dtype)


@base_function("M", infer.reduction_along, plain=summary("mean", Numbers.FLOAT))
@quiet
def mean(A: Any, *options: Any) -> Any:
    """The average, with the options of `sum`; ``"omitnan"`` leaves NaN out."""
    if not options and is_plain_vector(A):
        return float(np.add.reduce(A, None)) / A.size
    array, axis, flags = reduction("mean", to_numbers(A, "mean: A"), options, NAN_FLAGS + CLASS_FLAGS)
    if array.dtype.kind in "iu" and "native" in flags:
        return normalized(_integer_mean(array, axis))
    return normalized(
        _average(in_double(array) if "double" in flags else to_floating(array, "mean"), axis, "omitnan" in flags)
    )


@base_function("y", plain=rms_form)
@quiet
def rms(A: Any, *options: Any) -> Any:
    """The root of the mean square, along a dimension or ``"all"``."""
    array, axis, flags = reduction("rms", to_floating(A, "rms: A"), options, NAN_FLAGS)
    return normalized(np.sqrt(_average(np.abs(array) ** 2, axis, "omitnan" in flags)))


def _middle_pair(array: Matrix, axis: int) -> Matrix:
    """The two values nearest the middle of those that are not NaN. Complex numbers are in order of magnitude."""
    if array.dtype.kind == "c":
        ordered = np.take_along_axis(array, np.lexsort((np.angle(array), np.abs(array)), axis), axis)
    else:
        ordered = np.sort(array, axis)
    count = (array == array).sum(axis, keepdims=True)
    return np.take_along_axis(ordered, np.concatenate([(count - 1) // 2, count // 2], axis), axis)


def _median_kind(given: list[Kind]) -> Kind:
    return infer.reduction(given) if given and given[0].is_double else ANY


@base_function("M", _median_kind, plain=summary("median", Numbers.FLOAT))
@quiet
def median(A: Any, *options: Any) -> Any:
    """The middle value, along a dimension or ``"all"``; ``"omitnan"`` leaves NaN out."""
    array, axis, flags = reduction("median", to_numbers(A, "median: A"), options, NAN_FLAGS)
    pair = _middle_pair(array, axis) if array.shape[axis] else array
    if array.dtype.kind in "iu":
        return normalized(_integer_mean(pair, axis))
    middle = _average(pair, axis, False)
    middle = np.where(np.isinf(middle), 2 * _average(pair / 2, axis, False), middle)
    if "omitnan" not in flags:
        middle[np.isnan(array).any(axis, keepdims=True)] = np.nan
    return normalized(middle > 0 if class_of(A) == "logical" else middle)


def _quantiles(array: Matrix, axis: int, shares: Matrix) -> Any:
    """Quantiles that leave NaN out; of n sorted values, the k-th stands at the share (k - 0.5) / n."""
    is_void = np.isnan(array).all(axis, keepdims=True)
    if not array.size:
        return np.full((*array.shape[:axis], len(shares), *array.shape[axis + 1 :]), np.nan, array.dtype)

    find: Any = np.nanquantile if np.isnan(array).any() else np.quantile

    def of(values: Matrix) -> Any:
        return np.moveaxis(find(np.where(is_void, 0, values), shares, axis, method="hazen"), 0, axis)

    if not np.isinf(array).any():
        return np.where(is_void, np.nan, of(array)).astype(array.dtype)
    # Next to an infinity NumPy's interpolation gives NaN, so the places that touch one are found apart.
    finite = array[np.isfinite(array)]
    touched = of(np.where(np.isfinite(array), 0, np.sign(array)))
    found = np.where(touched, touched * np.inf, of(array.clip(finite.min(initial=0), finite.max(initial=0))))
    return np.where(is_void, np.nan, found).astype(array.dtype)


def _quantiles_along(function: str, A: Any, shares: Matrix, args: Sequence[Any]) -> Any:
    wanted = to_vector(shares, f"{function}: the second argument")
    if not (wanted.size and ((wanted >= 0) & (wanted <= 1)).all()):
        raise ArgumentError("quantile takes shares from 0 to 1, and prctile percentages from 0 to 100.")
    args, method = take_option(args, "Method", "exact")
    choice(function, method, ("exact", "midpoint"))
    array, axis, _ = reduction(function, to_real(A, f"{function}: A"), args, ())
    found = _quantiles(array, axis, wanted)
    return normalized(found.reshape(shares.shape) if (is_vector(A) or shape_of(A) == (0, 0)) and not args else found)


@base_function("Q", plain=quantiles("quantile"))
@quiet
def quantile(A: Any, shares: Any, *dim: Any) -> Any:
    """The values below which these shares of the data lie; a whole number over 1 asks for so many, evenly spaced."""
    wanted = to_real(shares, "quantile: the shares")
    if wanted.size == 1 and wanted.item() > 1 and wanted.item().is_integer():
        check_size([count := int(wanted.item())], "quantile: the result")
        wanted = np.arange(1, count + 1)[np.newaxis] / (count + 1)
    return _quantiles_along("quantile", A, wanted, dim)


@base_function("P", plain=quantiles("percentile"))
@quiet
def prctile(A: Any, percentages: Any, *dim: Any) -> Any:
    """As `quantile`, in percent."""
    return _quantiles_along("prctile", A, to_real(percentages, "prctile: the percentages") / 100, dim)


def _commonest(values: Matrix) -> tuple[Matrix, int]:
    """The most frequent values in increasing order, and their count."""
    distinct, counts = np.unique(values[values == values], return_counts=True)
    most = int(counts.max(initial=0))
    tied = distinct[counts == most]
    return tied[np.lexsort((np.angle(tied), np.abs(tied)))] if tied.dtype.kind == "c" else tied, most


@base_function("M F C", plain=mode_form)
def mode(A: Any, *dim: Any, nargout: int = 1) -> Any:
    """The most frequent value, which is the least of equals; how often it occurs; and a cell with all the equals."""
    array, axis, _ = reduction("mode", to_array(A, "mode: A"), dim, ())
    shape = (*array.shape[:axis], 1, *array.shape[axis + 1 :])
    lines = np.moveaxis(array, axis, 0).reshape(array.shape[axis], math.prod(shape), order="F")
    found = [_commonest(line) for line in lines.T]
    absent = np.nan if array.dtype.kind in "fc" else array.dtype.type()
    values = np.array([tied[0] if most else absent for tied, most in found], array.dtype).reshape(shape, order="F")
    outputs: list[Any] = [values, np.reshape([float(most) for _, most in found], shape, order="F")]
    if nargout > 2:
        ties = object_array((normalized(cast_to(tied, array.dtype).reshape(-1, 1)) for tied, _ in found), shape)
        outputs.append(new_like(cell_of([]), ties))
    return first_outputs("mode", nargout, *outputs)


@quiet
def variance_and_mean(function: str, A: Any, args: Sequence[Any]) -> tuple[Matrix, Matrix]:
    """For the arguments of `var`."""
    weight, rest = (args[0], args[1:]) if args and not isinstance(args[0], str) else (0, args)
    array, axis, flags = reduction(function, to_floating(A, f"{function}: A"), rest, NAN_FLAGS)
    what, omit_nan = f"{function}: the weight", "omitnan" in flags
    given = to_real(0 if is_empty(weight) else weight, what).ravel(order="F")
    if given.tolist() not in ([0], [1]) and (given.size != array.shape[axis] or not (given >= 0).all()):
        raise ArgumentError(f"{function}: the second argument is 0, 1 or weights. The dimension comes third.")
    weights = given.reshape(-1, *[1] * (array.ndim - axis - 1)) if given.size > 1 else None
    centre = _average(array, axis, omit_nan, weights)
    squares = np.abs(array - centre) ** 2
    if given.tolist() != [0]:
        return np.where(np.isinf(centre), np.nan, _average(squares, axis, omit_nan, weights)), centre
    count = (~np.isnan(array)).sum(axis, keepdims=True, dtype=squares.dtype)
    total = np.where(np.isnan(array) & omit_nan, 0, squares).sum(axis, keepdims=True)
    return total / np.where(count > 1, count - 1, count), centre


@base_function("V M", infer.reduction, plain=dispersion("var"))
def var(A: Any, *options: Any, nargout: int = 1) -> Any:
    """The variance and the mean. ``var(A, w, dim)`` divides by N - 1 if `w` is 0, by N if it is 1, or weighs."""
    return first_outputs("var", nargout, *variance_and_mean("var", A, options))


@base_function("S M", infer.reduction, plain=dispersion("std"))
def std(A: Any, *options: Any, nargout: int = 1) -> Any:
    """The standard deviation and the mean, with the arguments of `var`."""
    variance, centre = variance_and_mean("std", A, options)
    return first_outputs("std", nargout, np.sqrt(variance), centre)


@base_function("M", plain=summary("nanmean", Numbers.FLOAT))
def nanmean(A: Any, *dim: Any) -> Any:
    """The mean without NaN."""
    return mean(A, *dim, "omitnan")


@base_function("S", plain=summary("nansum"))
def nansum(A: Any, *dim: Any) -> Any:
    """The sum without NaN."""
    return reductions.sum(A, *dim, "omitnan")


@base_function("S", plain=dispersion("nanstd"))
def nanstd(A: Any, *options: Any) -> Any:
    """The standard deviation without NaN."""
    return std(A, *options, "omitnan")


@base_function("y", plain=summary("ptp"))
def range(A: Any, *dim: Any) -> Any:
    """The greatest value less the least."""
    least, greatest = map(to_numeric, bounds(to_numbers(A, "range: A"), *dim, nargout=2))
    return in_common_class(np.subtract, greatest, least, exact=operator.sub)


@base_function("V", plain=dispersion("nanvar"))
def nanvar(A: Any, *options: Any) -> Any:
    """The variance without NaN."""
    return var(A, *options, "omitnan")


@base_function("M", plain=summary("nanmedian", Numbers.FLOAT))
def nanmedian(A: Any, *dim: Any) -> Any:
    """The median without NaN."""
    return median(A, *dim, "omitnan")


@base_function("r", plain=of_sample("iqr", 'interpolation="hazen"'))
@quiet
def iqr(A: Any, *dim: Any) -> Any:
    """The upper quartile less the lower."""
    return normalized(to_array(quantile(A, 0.75, *dim)) - quantile(A, 0.25, *dim))


@base_function("y")
@quiet
def mad(A: Any, flag: Any = 0, *dim: Any) -> Any:
    """The mean distance from the mean or, if `flag` is 1, the median distance from the median. NaN is left out."""
    middle, array = nanmedian if not is_empty(flag) and to_switch(flag, "mad: flag") else nanmean, to_real(A, "mad: A")
    return middle(np.abs(array - middle(array, *dim)), *dim)


@base_function("m", plain=of_sample("gmean"))
@quiet
def geomean(A: Any, *options: Any) -> Any:
    """The geometric mean, with the options of `mean`."""
    if ((array := to_real(A, "geomean: A")) < 0).any():
        raise ArgumentError("geomean: A must not be negative.")
    return normalized(np.exp(mean(np.log(array), *options)))


def _standard_moment(function: str, A: Any, order: int, flag: Any, dim: Sequence[Any]) -> tuple[Matrix, Matrix | None]:
    """The moment without NaN, and the count if its bias is to be corrected."""
    array, axis, _ = reduction(function, to_real(A, f"{function}: A"), dim, ())
    centred, count = array - _average(array, axis, True), (array == array).sum(axis, keepdims=True, dtype=array.dtype)
    moment = _average(centred**order, axis, True) / _average(centred**2, axis, True) ** (order / 2)
    is_biased = is_empty(flag) or to_switch(flag, f"{function}: flag")
    return moment, None if is_biased else np.where(count < order, np.nan, count)


@base_function("y", plain=of_sample("skew"))
@quiet
def skewness(A: Any, flag: Any = 1, *dim: Any) -> Any:
    """The third standard moment. A `flag` of 0 corrects its bias."""
    moment, n = _standard_moment("skewness", A, 3, flag, dim)
    return normalized(moment if n is None else moment * np.sqrt(n * (n - 1)) / (n - 2))


@base_function("k", plain=of_sample("kurtosis", "fisher=False"))
@quiet
def kurtosis(A: Any, flag: Any = 1, *dim: Any) -> Any:
    """The fourth standard moment, which is 3 for a normal distribution. A `flag` of 0 corrects its bias."""
    moment, n = _standard_moment("kurtosis", A, 4, flag, dim)
    return normalized(moment if n is None else ((n + 1) * moment - 3 * (n - 1)) * (n - 1) / ((n - 2) * (n - 3)) + 3)


def _window(given: Any) -> tuple[int, int]:
    """How many elements a window has before its centre, and how many after."""
    lengths = to_vector(given, "movmean: the window").tolist()
    if len(lengths) == 1:
        length = as_count(lengths[0], "movmean: the window", 1)
        return length // 2, (length - 1) // 2
    if len(lengths) != 2:
        raise SizeError(f"movmean: the window is a length or [before after], got {describe(given)}.")
    return as_count(lengths[0], "movmean: the window"), as_count(lengths[1], "movmean: the window")


@base_function("M")
@quiet
def movmean(A: Any, window: Any, *options: Any) -> Any:
    """The mean over a sliding window, given as a length or as ``[before, after]``, along a dimension.

    ``"omitnan"`` leaves NaN out. ``"Endpoints"`` is ``"shrink"``, ``"discard"``, ``"fill"`` or a number to pad with.
    """
    options, ends = take_option(options, "Endpoints", "shrink")
    (dim,), flags = split_flags("movmean", options, NAN_FLAGS)
    (array, axis), (before, after) = along("movmean", to_floating(A, "movmean: A"), dim), _window(window)
    rule = choice("movmean", ends, ("shrink", "discard", "fill")) if isinstance(ends, str) else "pad"
    lines = np.moveaxis(array, axis, 0)
    if rule in ("fill", "pad"):
        check_size([before + after, *lines.shape[1:]], "movmean: the padding")
        padding = np.nan if rule == "fill" else as_number(ends, "movmean: Endpoints")
        lines = np.pad(lines, [(before, after)] + [(0, 0)] * (lines.ndim - 1), constant_values=padding)
    centres = builtins.range(len(lines)) if rule == "shrink" else builtins.range(before, len(lines) - after)
    means = [_average(lines[max(k - before, 0) : k + after + 1], 0, "omitnan" in flags) for k in centres]
    return normalized(np.moveaxis(np.concatenate([lines[:0], *means]), 0, axis))
