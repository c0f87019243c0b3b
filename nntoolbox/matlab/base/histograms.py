"""Counting values in bins."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.core.arrays import as_count, as_number
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.matlab.base.arguments import along, choice, named_options, quiet, to_real, to_vector
from nntoolbox.matlab.values import Matrix, first_outputs, is_scalar
from nntoolbox.plain.arrays.counting import histc_form

BIN_OPTIONS = ("NumBins", "BinEdges", "BinWidth", "BinLimits", "BinMethod", "Normalization")
MAX_BINS = 65536
_WIDEST_INTEGER_RANGE = 50  # whole numbers that span no more get a bin each


class Histogram(NamedTuple):
    counts: Matrix
    heights: Matrix  # the counts, normalised
    edges: Matrix
    bins: Matrix  # the number of each value's bin, or 0


def _bin_numbers(values: Matrix, edges: Matrix) -> Matrix:
    """The number of each value's bin, or 0 outside; a value at the last edge has a bin of its own."""
    return np.where(values <= edges[-1], np.searchsorted(edges, values, side="right"), 0)


def _checked_edges(function: str, given: Any, least: int) -> Matrix:
    edges = to_vector(to_real(given, f"{function}: the edges"), f"{function}: the edges")
    if len(edges) < least or np.isnan(edges).any() or (edges[1:] < edges[:-1]).any():
        raise ArgumentError(f"{function}: the edges must be {least} or more numbers in increasing order.")
    return edges.copy()


@base_function("N bin", plain=histc_form)
def histc(X: Any, edges: Any, dim: Any = None, *, nargout: int = 1) -> Any:
    """How many values lie from each edge up to the next, along a dimension, and the bin of each value."""
    limits, array = _checked_edges("histc", edges, 1), to_real(X, "histc: X")
    array, axis = along("histc", array, 2 if dim is None and array.shape == (1, 1) else dim)
    bins = _bin_numbers(array, limits)
    lines = np.moveaxis(bins, axis, -1)
    counts = np.zeros((*lines.shape[:-1], len(limits)))
    for place in np.ndindex(lines.shape[:-1]):
        counts[place] = np.bincount(lines[place], minlength=len(limits) + 1)[1:]
    return first_outputs("histc", nargout, np.moveaxis(counts, -1, axis), bins)


def _power_of_ten(x: float) -> float:
    return 10.0 ** math.floor(math.log10(x))


def _steps(low: float, high: float, width: float, count: int = 0) -> Matrix:
    """Edges from a multiple of `width`, which reach from `low` to `high` in spite of round-off."""
    left = min(width * math.floor(low / width), low)
    edges = left + width * np.arange((count or max(math.ceil((high - left) / width), 1)) + 1)
    edges[-1] = max(edges[-1], high)
    return edges


def _is_constant(low: float, high: float) -> bool:
    return high - low <= math.sqrt(math.ulp(max(-low, high)))


def _around_constant(low: float, high: float, count: int) -> Matrix:
    return np.linspace(math.floor(2 * low - 0.5) / 2, math.ceil(2 * high + 0.5) / 2, count + 1)


def _edges_by_count(low: float, high: float, count: int) -> Matrix:
    """A round first edge, and the width of fewest digits at which the last bin still holds `high`."""
    if _is_constant(low, high):
        return _around_constant(low, high, count)
    unit = _power_of_ten((high - low) / count)
    left = _steps(low, high, unit * math.floor((high - low) / count / unit), 1)[0]
    narrowest = (high - left) / count
    if count == 1:
        return np.array([left, max(left + unit * math.floor((high - low) / unit), high)])
    unit = _power_of_ten((high - left) / (count - 1) - narrowest)
    edges: Matrix = left + unit * math.ceil(narrowest / unit) * np.arange(count + 1)
    edges[-1] = max(edges[-1], high)
    return edges


def _edges_near_width(low: float, high: float, width: float) -> Matrix:
    """The nearest width that is 1, 2, 3 or 5 times a power of ten."""
    if _is_constant(low, high):
        return _around_constant(low, high, 1)
    unit = _power_of_ten(width := max(width, (high - low) / MAX_BINS))
    return _steps(low, high, unit * min((10, 5, 3, 2, 1), key=lambda multiple: abs(multiple - width / unit)))


def _integer_edges(low: float, high: float, has_limits: bool) -> Matrix:
    if high - low > MAX_BINS:
        width = 10.0 ** math.ceil(math.log10((high - low) / MAX_BINS))
        return _steps(low + width / 2, high + width / 2, width) - width / 2
    if has_limits:
        return np.concatenate([[low], np.arange(math.ceil(low) + 0.5, math.floor(high)), [high]])
    return np.arange(math.floor(low + 0.5) - 0.5, math.floor(high + 0.5) + 1)


def _freedman_diaconis(values: Matrix, span: float) -> float:
    spread = np.ptp(np.quantile(values, [0.25, 0.75], method="hazen"))
    return float(2 * max(spread, np.ptp(values) / 10) / np.cbrt(len(values)))


_WIDTH_RULES: dict[str, Callable[[Matrix, float], float]] = {
    "scott": lambda values, span: 3.5 * (values / (span or 1)).std(ddof=1) / np.cbrt(len(values)) * span,
    "fd": _freedman_diaconis,
    "sturges": lambda values, span: span / math.ceil(math.log2(len(values)) + 1),
    "sqrt": lambda values, span: span / math.ceil(math.sqrt(len(values))),
}


def _edges_by_rule(values: Matrix, low: float, high: float, method: str, has_limits: bool) -> Matrix:
    if method == "auto":
        is_whole = len(values) > 0 and not (values % 1).any() and np.ptp(values) <= _WIDEST_INTEGER_RANGE
        method = "integers" if is_whole and max(-low, high) < 2**52 else "scott"
    if method == "integers":
        return _integer_edges(low, high, has_limits)
    width = (_WIDTH_RULES[method](values, high - low) if len(values) > 1 else 0) or high - low
    if has_limits:
        return np.linspace(low, high, min(math.ceil((high - low) / width), MAX_BINS) + 1 if width else 2)
    return _edges_near_width(low, high, width)


def _limits(function: str, given: Any) -> tuple[float, float]:
    limits = _checked_edges(function, given, 1)
    if len(limits) != 2 or not np.isfinite(limits).all():
        raise ArgumentError(f"{function}: BinLimits must be two finite numbers.")
    return float(limits[0]), float(limits[1])


def _chosen_edges(function: str, array: Matrix, options: dict[str, Any]) -> Matrix:
    given = [name for name in BIN_OPTIONS[:-1] if options[name] is not None]
    if len(given) > 1 and (len(given) > 2 or "BinLimits" not in given or "BinEdges" in given):
        raise ArgumentError(f"{function}: {' and '.join(given)} cannot be given together.")
    if "BinEdges" in given:
        return _checked_edges(function, options["BinEdges"], 2)
    values, has_limits = array[np.isfinite(array)].astype(float), "BinLimits" in given
    if has_limits:
        low, high = _limits(function, options["BinLimits"])
        values = values[(values >= low) & (values <= high)]
    else:
        low, high = (float(values.min()), float(values.max())) if len(values) else (0.0, 1.0)
    if high - low > 1e307:
        raise ArgumentError(f"{function}: the values are too far apart for bins to be chosen. Give the edges.")
    if "NumBins" in given:
        count = min(as_count(options["NumBins"], f"{function}: the number of bins", 1), MAX_BINS)
        if has_limits:
            return np.linspace(low, high, count + 1)
        return _edges_by_count(low, high, count) if len(values) else np.arange(count + 1.0)
    if "BinWidth" in given:
        width = as_number(options["BinWidth"], f"{function}: BinWidth")
        if not (high - low) / MAX_BINS < width < math.inf:
            raise ArgumentError(f"{function}: BinWidth must be positive and give at most {MAX_BINS} bins.")
        return np.append(_steps(0, high - low, width)[:-1] + low, high) if has_limits else _steps(low, high, width)
    method = options["BinMethod"] if "BinMethod" in given else "auto"
    return _edges_by_rule(values, low, high, choice(function, method, ("auto", "integers", *_WIDTH_RULES)), has_limits)


@quiet
def binned(function: str, X: Any, arguments: Sequence[Any]) -> Histogram:
    """The histogram for a number of bins or their edges, if any, and then pairs of `BIN_OPTIONS` and values."""
    if arguments and not isinstance(arguments[0], str):
        arguments = ["NumBins" if is_scalar(arguments[0]) else "BinEdges", *arguments]
    options = named_options(function, arguments, **dict.fromkeys(BIN_OPTIONS[:-1]), Normalization="count")
    values = to_real(X, f"{function}: the values")
    edges = _chosen_edges(function, values, options)
    bins = np.minimum(_bin_numbers(values, edges), len(edges) - 1)
    counts = np.bincount(bins.ravel(), minlength=len(edges))[1:].astype(float)
    heights = {
        "count": counts,
        "probability": counts / values.size,
        "percentage": 100 * counts / values.size,
        "countdensity": counts / np.diff(edges),
        "pdf": counts / values.size / np.diff(edges),
        "cumcount": counts.cumsum(),
        "cdf": counts.cumsum() / values.size,
    }
    return Histogram(counts, heights[choice(function, options["Normalization"], heights)], edges, bins)


@base_function("N edges bin")
def histcounts(X: Any, *options: Any, nargout: int = 1) -> Any:
    """How many values lie in each bin, then the edges, then the bin of each value.

    A number of bins or their edges may follow `X`, and then ``"BinWidth"``, ``"BinLimits"``, ``"BinMethod"`` and
    ``"Normalization"`` with their values.

    >>> histcounts([2, 3, 5, 7, 11, 13, 17, 19, 23, 29], 6)
    array([[2., 2., 2., 2., 1., 1.]])
    """
    return first_outputs("histcounts", nargout, *binned("histcounts", X, options)[1:])
