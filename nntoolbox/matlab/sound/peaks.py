"""The peaks of a signal."""

import warnings
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_count, as_number
from nntoolbox.core.declarations import graphics_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.matlab.base.arguments import before_text, choice, named_options, oriented, quiet, to_real, to_vector
from nntoolbox.matlab.base.optional import positive, with_defaults
from nntoolbox.matlab.graphics.curves import plot
from nntoolbox.matlab.sound.samples import real_numbers
from nntoolbox.matlab.values import Matrix, count_of, first_outputs, is_empty, shape_of
from nntoolbox.plain.sound import findpeaks_form

_LIMITS = {
    "MinPeakHeight": -np.inf,
    "MinPeakProminence": 0,
    "Threshold": 0,
    "MinPeakDistance": 0,
    "MinPeakWidth": 0,
    "MaxPeakWidth": np.inf,
}


def _places(given: Any, count: int) -> Matrix:
    if count_of(given) < 2:
        return np.arange(1.0, count + 1) if given is None else np.arange(count) / positive(given, "findpeaks: the rate")
    places = real_numbers(given, "findpeaks: x")
    if len(places) != count or (np.diff(places) <= 0).any():
        raise ArgumentError("findpeaks: x must rise, and have a place for each sample.")
    return places


def _measured(y: Matrix, x: Matrix) -> tuple[Matrix, Matrix, Matrix]:
    """Every peak, with its width and prominence. A flat one is at its first sample."""
    from scipy.signal import find_peaks

    with warnings.catch_warnings(action="ignore"):
        _, found = find_peaks(y, plateau_size=1, prominence=0, width=(None, None))
    left, right = (np.interp(found[side], np.arange(len(x)), x) for side in ("left_ips", "right_ips"))
    return found["left_edges"], right - left, found["prominences"]


def _apart(places: Matrix, heights: Matrix, distance: float) -> Matrix:
    """From the highest down, each peak that is left removes those within the distance."""
    kept = np.ones(len(places), bool)
    starts, ends = np.searchsorted(places, places - distance), np.searchsorted(places, places + distance, "right")
    for k in np.argsort(-heights, kind="stable"):
        if kept[k]:
            kept[starts[k] : k] = kept[k + 1 : ends[k]] = False
    return kept


@graphics_function("pks locs w p", returns=0, plain=findpeaks_form)
@quiet
def findpeaks(data: Any, *args: Any, nargout: int = 0) -> Any:
    """``findpeaks(y, x or fs, ...)``: the local maxima, their places, widths and prominences; with no output, drawn.

    The options are ``"MinPeakHeight"``, ``"MinPeakProminence"``, ``"MinPeakDistance"``, ``"Threshold"``,
    ``"MinPeakWidth"``, ``"MaxPeakWidth"``, ``"SortStr"`` and ``"NPeaks"``.
    """
    y, (given, pairs) = to_vector(to_real(data, "findpeaks: the data"), "findpeaks: the data"), before_text(args)
    if len(y) < 3:
        raise SizeError(f"findpeaks: the data need at least 3 samples, got {len(y)}.")
    x = _places(with_defaults("findpeaks", given, None)[0], len(y))
    options = named_options("findpeaks", pairs, **_LIMITS, SortStr="none", NPeaks=None)
    height, prominence, step, distance, narrowest, widest = (as_number(options[k], f"findpeaks: {k}") for k in _LIMITS)
    at, widths, prominences = _measured(y, x)
    fits = (y[at] > height) & (prominences >= prominence) & (y[at] - np.maximum(y[at - 1], y[at + 1]) >= step)
    kept = np.flatnonzero(fits & ~(widths < narrowest) & ~(widths > widest))
    kept = kept[_apart(x[at[kept]], y[at[kept]], distance)]
    if (order := choice("findpeaks", options["SortStr"], ("none", "ascend", "descend"))) != "none":
        kept = kept[np.argsort(y[at[kept]] * (1 if order == "ascend" else -1), kind="stable")]
    kept = kept[: None if is_empty(options["NPeaks"]) else as_count(options["NPeaks"], "findpeaks: NPeaks", 1)]
    if not nargout:
        plot(x, y, "-", x[at[kept]], y[at[kept]], "v")
        return None
    found = (y[at], x[at], widths, prominences)
    return first_outputs("findpeaks", nargout, *(oriented(values[kept], shape_of(data)[0] == 1) for values in found))
