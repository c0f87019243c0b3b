"""The correlations of time series, by lag."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_count, as_number
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.matlab.base.arguments import choice, oriented, quiet
from nntoolbox.matlab.statistics import forms
from nntoolbox.matlab.statistics.inputs import height, old_or_named, real_vector
from nntoolbox.matlab.statistics.sketches import correlogram
from nntoolbox.matlab.values import Matrix, first_outputs


def _series(value: Any, what: str) -> Matrix:
    values = real_vector(value, what)
    if len(values) < 2 or not np.isfinite(values).all():
        raise ArgumentError(f"{what} must be at least 2 numbers, with no NaN or Inf.")
    return values


def _lag_count(function: str, options: dict[str, Any], most: int) -> int:
    count = min(20, most) if options["NumLags"] is None else as_count(options["NumLags"], f"{function}: NumLags", 1)
    if count > most:
        raise ArgumentError(f"{function}: the series is long enough for {most} lags, not {count}.")
    return count


def _correlations(x: Matrix, y: Matrix, lags: Sequence[int]) -> Matrix:
    """Of x at a time with y that many steps later."""
    from scipy.signal import correlate

    x, y = x - x.mean(), y - y.mean()
    found: Matrix = correlate(y, x)[np.add(lags, len(x) - 1)] / np.sqrt((x @ x) * (y @ y))
    return found


def _given_or_drawn(function: str, y: Any, found: Matrix, lags: range, error: float, width: Any, nargout: int) -> Any:
    bound = as_number(width, f"{function}: NumSTD") * error
    if not nargout:
        name = {"autocorr": "Autocorrelation", "parcorr": "Partial Autocorrelation"}.get(function, "Cross Correlation")
        return correlogram(f"Sample {name}", np.array(lags), found, bound)
    parts = (found, np.array(lags, float), np.array([bound, -bound]))
    return first_outputs(function, nargout, *(oriented(part, height(y) == 1) for part in parts))


@base_function("acf lags bounds", returns=0, draws=True, plain=forms.autocorr)
@quiet
def autocorr(y: Any, *args: Any, nargout: int = 0) -> Any:
    """The autocorrelation from lag 0 to ``"NumLags"``, and ``"NumSTD"`` standard errors beyond lag ``"NumMA"``.

    With no output it is drawn.
    """
    options = old_or_named("autocorr", args, NumLags=None, NumMA=0, NumSTD=2)
    values = _series(y, "autocorr: y")
    lags = range(_lag_count("autocorr", options, len(values) - 1) + 1)
    found, order = _correlations(values, values, lags), as_count(options["NumMA"], "autocorr: NumMA")
    error = np.sqrt((1 + 2 * (found[1 : order + 1] ** 2).sum()) / len(values))
    return _given_or_drawn("autocorr", y, found / found[0], lags, error, options["NumSTD"], nargout)


def _last_coefficient(values: Matrix, order: int) -> float:
    """Of the regression of a series on a constant and its own past."""
    past = np.lib.stride_tricks.sliding_window_view(values[:-1] - values.mean(), order)
    return float(np.linalg.lstsq(np.column_stack([past, np.ones(len(past))]), values[order:])[0][0])


@base_function("pacf lags bounds", returns=0, draws=True)
@quiet
def parcorr(y: Any, *args: Any, nargout: int = 0) -> Any:
    """As `autocorr`, for the partial autocorrelation, with ``"NumAR"``. ``"Method"`` is ols or yule-walker."""
    from scipy.linalg import toeplitz

    options = old_or_named("parcorr", args, NumLags=None, NumAR=0, NumSTD=2, Method="ols")
    values = _series(y, "parcorr: y")
    lags = range(_lag_count("parcorr", options, len(values) - 1) + 1)
    if choice("parcorr", options["Method"], ("ols", "yule-walker")) == "ols":
        found = [_last_coefficient(values, order) for order in lags[1:]]
    else:
        acf = np.nan_to_num(_correlations(values, values, lags))
        found = [np.linalg.lstsq(toeplitz(acf[:order]), acf[1 : order + 1])[0][-1] for order in lags[1:]]
    error = 1 / np.sqrt(len(values) - as_count(options["NumAR"], "parcorr: NumAR") - 1)
    return _given_or_drawn("parcorr", y, np.array([1, *found]), lags, error, options["NumSTD"], nargout)


@base_function("xcf lags bounds", returns=0, draws=True)
@quiet
def crosscorr(y1: Any, y2: Any, *args: Any, nargout: int = 0) -> Any:
    """As `autocorr`, for the correlation of `y1` with `y2` some steps later or earlier."""
    options = old_or_named("crosscorr", args, NumLags=None, NumSTD=2)
    first, second = _series(y1, "crosscorr: y1"), _series(y2, "crosscorr: y2")
    length = min(len(first), len(second))
    count = _lag_count("crosscorr", options, length - 1)
    lags = range(-count, count + 1)
    found = _correlations(first, second, lags)
    return _given_or_drawn("crosscorr", y1, found, lags, length**-0.5, options["NumSTD"], nargout)
