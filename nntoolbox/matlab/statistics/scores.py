"""The mean errors of predictions."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.matlab.base.arguments import (
    floating,
    take_option,
    to_floating,
)
from nntoolbox.matlab.base.statistics import mean
from nntoolbox.matlab.statistics import forms
from nntoolbox.matlab.statistics.inputs import real_matrix
from nntoolbox.matlab.values import (
    Matrix,
    class_of,
    describe,
    expanded,
    normalized,
    shape_of,
    to_array,
)


def _mean_error(function: str, errors: Matrix, args: Sequence[Any]) -> Matrix:
    args, weights = take_option(args, "Weights")
    if weights is None:
        return to_array(mean(errors, *args))
    shares = real_matrix(weights, f"{function}: Weights")
    if not (shares >= 0).all():
        raise ArgumentError(f"{function}: Weights must not be negative.")
    errors, shares = np.broadcast_arrays(*expanded(function, errors, shares))
    return to_array(to_array(mean(errors * shares, *args)) / mean(np.where(np.isnan(errors), np.nan, shares), *args))


def _pair(function: str, F: Any, A: Any) -> Any:
    return expanded(function, to_floating(F, f"{function}: F"), to_floating(A, f"{function}: A"))


@base_function("E", plain=forms.mean_error("np.sqrt(np.mean(({difference}) ** 2{axis}))"))
@floating
def rmse(F: Any, A: Any, *options: Any) -> Any:
    """The root of the mean squared error of forecasts `F`, with the options of `mean` and ``"Weights"``."""
    forecast, actual = _pair("rmse", F, A)
    return normalized(np.sqrt(_mean_error("rmse", np.abs(forecast - actual) ** 2, options)))


@base_function("E", plain=forms.mean_error("100 * np.mean(np.abs(({difference}) / {actual}){axis})"))
@floating
def mape(F: Any, A: Any, *options: Any) -> Any:
    """The mean error of forecasts `F` in percent of `A`, with the options of `rmse` and ``"omitzero"``."""
    forecast, actual = _pair("mape", F, A)
    errors = np.abs((forecast - actual) / actual)
    flags = [arg.lower() for arg in options if isinstance(arg, str)]
    rest = [arg for arg in options if not (isinstance(arg, str) and arg.lower() in ("omitzero", "includezero"))]
    if "omitzero" not in flags:
        return normalized(100 * _mean_error("mape", errors, rest))
    is_kept = np.isfinite(errors) | np.isnan(forecast - actual)
    kept = np.where(np.isnan(forecast - actual), np.nan, is_kept)
    return normalized(100 * _mean_error("mape", np.where(is_kept, errors, 0), rest) / _mean_error("mape", kept, rest))


@base_function("err", plain=forms.mean_error("np.mean(({difference}) ** 2)"))
@floating
def immse(X: Any, Y: Any) -> Any:
    """The mean squared difference of two arrays of one size and class."""
    if shape_of(X) != shape_of(Y) or class_of(X) != class_of(Y):
        raise SizeError(f"immse: X and Y must have the same size and class, got {describe(X)} and {describe(Y)}.")
    return mean(np.abs(np.subtract(*_pair("immse", X, Y))) ** 2, "all")
