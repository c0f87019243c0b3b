"""Averages, spreads, correlations, scalings and counts."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.core import infer
from nntoolbox.core.arrays import as_count, as_number
from nntoolbox.core.declarations import alias, base_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.matlab.base import reductions
from nntoolbox.matlab.base.arguments import (
    along,
    choice,
    is_plain_vector,
    named_options,
    quiet,
    split_flags,
    to_floating,
    to_plane,
    to_vector,
)
from nntoolbox.matlab.base.reductions import CLASS_FLAGS, NAN_FLAGS, in_class, reduction
from nntoolbox.matlab.values import (
    Matrix,
    count_of,
    describe,
    first_outputs,
    is_empty,
    is_vector,
    normalized,
    to_numeric,
)


def _average(array: Matrix, axis: int, omit_nan: bool, weights: Any = None) -> Any:
    if not omit_nan and weights is None:
        return np.add.reduce(array, axis, keepdims=True) / array.shape[axis]
    shares = np.where(np.isnan(array) & omit_nan, 0, 1 if weights is None else weights).astype(array.real.dtype)
    return np.where(shares, array * shares, 0).sum(axis, keepdims=True) / shares.sum(axis, keepdims=True)


@base_function("y", infer.reduction_along)
@quiet
def mean(A: Any, *options: Any) -> Any:
    """The average, with the options of `sum`; ``"omitnan"`` leaves NaN out."""
    if not options and is_plain_vector(A):
        return float(np.add.reduce(A, None)) / A.size
    array, axis, flags = reduction("mean", to_numeric(A, "mean: A"), options, NAN_FLAGS + CLASS_FLAGS)
    average = _average(to_floating(array, "mean"), axis, "omitnan" in flags)
    return in_class(average, array, flags) if "native" in flags else normalized(average)


@base_function()
def rms(A: Any, *options: Any) -> Any:
    """The root of the mean square, with the options of `mean`."""
    return mean(np.abs(to_floating(A, "rms: A")) ** 2, *options) ** 0.5


def _quantiles(array: Matrix, axis: int, shares: Matrix) -> Any:
    """Quantiles that leave NaN out; of n sorted values, the k-th stands at the share (k - 0.5) / n."""
    ordered = np.sort(np.insert(array, 0, np.nan, axis), axis)
    last = np.maximum((~np.isnan(array)).sum(axis, keepdims=True) - 1, 0)
    place = np.clip(shares.reshape(-1, *[1] * (array.ndim - axis - 1)) * (last + 1) - 0.5, 0, last)
    low, high = (np.take_along_axis(ordered, end(place).astype(int), axis) for end in (np.floor, np.ceil))
    return np.where(low == high, low, low * (1 - place % 1) + high * (place % 1)).astype(array.dtype)


@base_function("y", infer.reduction)
@quiet
def median(A: Any, *options: Any) -> Any:
    """The middle value, with the options of `mean`."""
    array, axis, flags = reduction("median", to_numeric(A, "median: A"), options, NAN_FLAGS)
    middle = _quantiles(to_floating(array, "median"), axis, np.array([0.5]))
    if "omitnan" not in flags:
        middle[np.isnan(array).any(axis, keepdims=True)] = np.nan
    return in_class(middle, array, flags)


@base_function()
@quiet
def quantile(A: Any, shares: Any, *dim: Any) -> Any:
    """The values below which these shares of the data lie."""
    wanted = to_vector(shares, "quantile: the shares")
    if not ((wanted >= 0) & (wanted <= 1)).all():
        raise ArgumentError("quantile, prctile: shares go from 0 to 1, and percentages from 0 to 100.")
    array, axis, _ = reduction("quantile", to_floating(A, "quantile: A"), dim, ())
    found = _quantiles(array, axis, wanted)
    return normalized(found.reshape(to_numeric(shares).shape) if is_vector(A) and not dim else found)


@base_function()
def prctile(A: Any, percentages: Any, *dim: Any) -> Any:
    """As `quantile`, in percent."""
    return quantile(A, to_floating(percentages, "prctile: the percentages") / 100, *dim)


@base_function("M F")
def mode(A: Any, *dim: Any, nargout: int = 1) -> Any:
    """The most frequent value, the least of equals, and how often it occurs."""

    def commonest(values: Matrix) -> Matrix:
        distinct, counts = np.unique(values[~np.isnan(values)], return_counts=True)
        return np.array([distinct[counts.argmax()], counts.max()] if counts.size else [np.nan, 0], float)

    array, axis, flags = reduction("mode", to_numeric(A, "mode: A"), dim, ())
    value, count = np.split(np.apply_along_axis(commonest, axis, array), 2, axis)
    return first_outputs("mode", nargout, in_class(value, array, flags), count)


@quiet
def _variance(function: str, A: Any, args: Sequence[Any]) -> Any:
    weight, rest = (args[0], args[1:]) if args and not isinstance(args[0], str) else (0, args)
    array, axis, flags = reduction(function, to_floating(A, f"{function}: A"), rest, NAN_FLAGS)
    given, omit_nan = to_vector(0 if is_empty(weight) else weight, f"{function}: the weight"), "omitnan" in flags
    if given.tolist() not in ([0], [1]) and (given.size != array.shape[axis] or (given < 0).any()):
        raise ArgumentError(f"{function}: the second argument is 0, 1 or weights. The dimension comes third.")
    weights = given.reshape(-1, *[1] * (array.ndim - axis - 1)) if given.size > 1 else None
    squares = np.abs(array - _average(array, axis, omit_nan, weights)) ** 2
    if given.tolist() != [0]:
        return _average(squares, axis, omit_nan, weights)
    count = (~np.isnan(array)).sum(axis, keepdims=True, dtype=squares.dtype)
    total = np.where(np.isnan(array) & omit_nan, 0, squares).sum(axis, keepdims=True)
    return total / np.where(count > 1, count - 1, count)


@base_function("y", infer.reduction)
def var(A: Any, *options: Any) -> Any:
    """The variance: ``var(A, w, dim)`` divides by N - 1 for a `w` of 0 and by N for 1, or takes weights."""
    return normalized(_variance("var", A, options))


@base_function("y", infer.reduction)
def std(A: Any, *options: Any) -> Any:
    """The standard deviation, with the arguments of `var`."""
    return normalized(np.sqrt(_variance("std", A, options)))


@base_function()
def nanmean(A: Any, *dim: Any) -> Any:
    """The mean without NaN."""
    return mean(A, *dim, "omitnan")


@base_function()
def nansum(A: Any, *dim: Any) -> Any:
    """The sum without NaN."""
    return reductions.sum(A, *dim, "omitnan")


nanmax, nanmin = alias("nanmax", reductions.max), alias("nanmin", reductions.min)


@base_function()
def range(A: Any, *dim: Any) -> Any:
    """The greatest value less the least."""
    least, greatest = reductions.bounds(to_floating(A, "range: A"), *dim, nargout=2)
    return normalized(greatest - least)


@base_function()
def nanstd(A: Any, *options: Any) -> Any:
    """The standard deviation without NaN."""
    return std(A, *options, "omitnan")


def as_variables(function: str, X: Any, Y: Any) -> Matrix:
    """A column per variable: those of one matrix, or two arrays as one column each."""
    x = to_plane(X, f"{function}: the data")
    if Y is None:
        return x.reshape(-1, 1) if is_vector(x) or not x.size else x
    y = to_plane(Y, f"{function}: the data")
    if x.size != y.size:
        raise SizeError(f"{function}: X and Y need as many elements, got {describe(X)} and {describe(Y)}.")
    return np.column_stack([x.ravel(order="F"), y.ravel(order="F")])


@quiet
def _covariance(data: Matrix, biased: bool = False) -> Any:
    centred = data - _average(data, 0, False)
    return centred.conj().T @ centred / (len(data) - (len(data) > 1 and not biased))


@base_function()
def cov(X: Any, *args: Any) -> Any:
    """The covariance of columns, or of two arrays; a last argument of 1 divides by N in place of N - 1."""
    has_weight = bool(args) and count_of(args[-1]) == 1 and (len(args) == 2 or count_of(X) > 1)
    (Y,), _ = split_flags("cov", args[: len(args) - has_weight], ())
    return normalized(_covariance(as_variables("cov", X, Y), has_weight and bool(args[-1])))


@quiet
def _correlation(data: Matrix) -> tuple[Matrix, Matrix]:
    """The coefficients, and the squared t statistic of each."""
    covariance = _covariance(data)
    spread = np.sqrt(covariance.diagonal().real)
    r = (covariance / spread / spread[:, np.newaxis]).clip(-1, 1)
    np.fill_diagonal(r, np.sign(r.diagonal()))
    return r, r**2 * (len(data) - 2) / (1 - r**2)


def _p_values(t_squared: Matrix, samples: int) -> Any:
    from scipy.special import stdtr

    return 2 * stdtr(samples - 2, -np.sqrt(t_squared))


@base_function("R P")
def corrcoef(X: Any, Y: Any = None, *, nargout: int = 1) -> Any:
    """The matrix of correlations between columns, or between two arrays, and their p-values."""
    data = as_variables("corrcoef", X, Y)
    r, t_squared = _correlation(data)
    if nargout <= 1:
        return normalized(r)
    return first_outputs("corrcoef", nargout, r, _p_values(t_squared, len(data)) + np.eye(len(r)))


@base_function()
def corr(X: Any, Y: Any = None) -> Any:
    """Pearson's correlation of each column of `X` with each column of `Y`."""
    x, y = to_plane(X, "corr: X"), to_plane(X if Y is None else Y, "corr: Y")
    if len(x) != len(y):
        raise SizeError(f"corr: X and Y need as many rows, got {describe(X)} and {describe(Y)}.")
    return normalized(_correlation(np.hstack([x, y]))[0][: x.shape[1], x.shape[1] :].copy())


@base_function()
def corr2(A: Any, B: Any) -> Any:
    """The correlation between the elements of two matrices."""
    return normalized(_correlation(as_variables("corr2", A, B))[0][0, 1])


@base_function("Z mu sigma")
@quiet
def zscore(X: Any, flag: Any = 0, dim: Any = None, *, nargout: int = 1) -> Any:
    """Data with mean 0 and standard deviation 1, then the mean and deviation that it had."""
    array, axis = along("zscore", to_floating(X, "zscore: X"), dim)
    centre, spread = _average(array, axis, False), np.sqrt(_variance("zscore", array, (flag, axis + 1)))
    return first_outputs("zscore", nargout, (array - centre) / np.where(spread == 0, 1, spread), centre, spread)


def _centre_and_scale(array: Matrix, axis: int, method: str, detail: Any) -> tuple[Any, Any]:
    if method == "range":
        low, high = to_vector([0, 1] if detail is None else detail, "normalize: the range")
        least, greatest = (pick.reduce(array, axis, keepdims=True) for pick in (np.fmin, np.fmax))
        scale = np.where(greatest == least, 1, (greatest - least) / (high - low))
        return least - low * scale, scale
    if method == "norm":
        power = 2 if detail is None else as_number(detail, "normalize: the norm")
        return 0.0, np.linalg.norm(np.where(np.isnan(array), 0, array), power, axis, keepdims=True)
    if detail is not None:
        choice("normalize", detail, ["mean" if method == "center" else "std"])
    centre = 0.0 if method == "scale" else _average(array, axis, True)
    return centre, 1.0 if method == "center" else np.sqrt(_variance("normalize", array, (0, axis + 1, "omitnan")))


@base_function("N C S")
@quiet
def normalize(A: Any, *args: Any, nargout: int = 1) -> Any:
    """Data scaled along a dimension by ``"zscore"``, ``"range"``, ``"norm"``, ``"center"`` or ``"scale"``.

    The other outputs are the centre that was subtracted and the scale that was divided by.
    """
    dim, rest = (args[0], args[1:]) if args and not isinstance(args[0], str) else (None, args)
    if len(rest) > 2:
        raise ArgumentError("normalize: expected a dimension, a method and at most one setting for it.")
    array, axis = along("normalize", to_floating(A, "normalize: A"), dim)
    method = choice("normalize", rest[0] if rest else "zscore", ("zscore", "range", "norm", "center", "scale"))
    centre, scale = _centre_and_scale(array, axis, method, rest[1] if rest[1:] else None)
    return first_outputs("normalize", nargout, (array - centre) / scale, centre, scale)


@base_function()
@quiet
def rescale(A: Any, *args: Any) -> Any:
    """All elements mapped to [0, 1], or to ``low, high``; ``"InputMin"`` and ``"InputMax"`` set the source range."""
    array = to_floating(A, "rescale: A")
    (low, high), pairs = (args[:2], args[2:]) if args and not isinstance(args[0], str) else ((0, 1), args)
    least, greatest = (pick.reduce(array, axis=None, initial=np.nan) for pick in (np.fmin, np.fmax))
    least, greatest = named_options("rescale", pairs, InputMin=least, InputMax=greatest).values()
    share = (array.clip(least, greatest) - least) / np.where(greatest == least, 1, greatest - least)
    return normalized(low + share * (high - low))


@base_function()
@quiet
def movmean(A: Any, window: Any, dim: Any = None) -> Any:
    """The mean over a sliding window, given as a length or as ``[before, after]``, which shrinks at the ends."""
    array, axis = along("movmean", to_floating(A, "movmean: A"), dim)
    lengths = [as_count(k, "movmean: the window", int(count_of(window) == 1)) for k in to_vector(window, "movmean")]
    before, after = lengths if len(lengths) == 2 else (lengths[0] // 2, (lengths[0] - 1) // 2)
    lines = np.moveaxis(array, axis, 0)
    means = [lines[max(k - before, 0) : k + after + 1].mean(axis=0) for k in np.arange(len(lines))]
    return normalized(np.moveaxis(np.reshape(means, lines.shape), 0, axis))
