"""Data centred and scaled."""

from typing import Any

import numpy as np

from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.matlab.base.algebra import vecnorm
from nntoolbox.matlab.base.arguments import (
    along,
    before_text,
    choice,
    floating,
    named_options,
    quiet,
    to_floating,
    to_real,
    to_switch,
)
from nntoolbox.matlab.base.statistics import mean, median, quantile, std, variance_and_mean
from nntoolbox.matlab.values import (
    Matrix,
    expanded,
    first_outputs,
    is_empty,
    normalized,
    padded,
    to_numeric,
)
from nntoolbox.plain.arrays.reductions import normalize_form, rescale_form, zscore_form


@base_function("Z mu sigma", plain=zscore_form)
@quiet
def zscore(X: Any, flag: Any = 0, dim: Any = None, *, nargout: int = 1) -> Any:
    """Data with mean 0 and standard deviation 1, then the mean and deviation that it had."""
    array = to_floating(X, "zscore: X")
    if not is_empty(flag):
        to_switch(flag, "zscore: the second argument")
    variance, centre = variance_and_mean("zscore", array, (flag,) if dim is None else (flag, dim))
    array, centre, spread = expanded("zscore", array, centre, np.sqrt(variance))
    return first_outputs("zscore", nargout, (array - centre) / np.where(spread == 0, 1, spread), centre, spread)


def _statistic(name: str, array: Matrix, axis: int) -> Matrix:
    """A centre or a spread that leaves NaN out."""
    if name == "first":
        return array.take(np.arange(min(array.shape[axis], 1)), axis)
    if name == "iqr":
        found = np.diff(padded(to_numeric(quantile(array, [0.25, 0.75], axis + 1)), array.ndim), axis=axis)
    elif name == "mad":
        found = _statistic("median", np.abs(array - _statistic("median", array, axis)), axis)
    elif name == "std":
        found = std(array, 0, axis + 1, "omitnan")
    else:
        found = (mean if name == "mean" else median)(array, axis + 1, "omitnan")
    return padded(to_numeric(found), array.ndim)


def _interval(given: Any) -> tuple[float, float]:
    ends = to_real(given, "normalize: the range").ravel()
    if len(ends) != 2 or not ends[0] <= ends[1]:
        raise ArgumentError("normalize: the range must be two numbers in increasing order.")
    return float(ends[0]), float(ends[1])


def _centre_and_scale(array: Matrix, axis: int, method: str, setting: Any) -> tuple[Any, Any]:
    if method == "range":
        low, high = _interval([0, 1] if setting is None else setting)
        least, greatest = (pick.reduce(array, axis, keepdims=True, initial=np.nan) for pick in (np.fmin, np.fmax))
        scale = np.where(greatest == least, 1, (greatest - least) / (high - low))
        return least - low * scale, scale
    if method == "norm":
        return 0.0, vecnorm(np.where(np.isnan(array), 0, array), 2 if setting is None else setting, axis + 1)
    if method == "medianiqr" and setting is None:
        return _statistic("median", array, axis), _statistic("iqr", array, axis)
    names = _SETTINGS[method]
    if method in ("center", "scale") and not (setting is None or isinstance(setting, str)):
        found = to_floating(setting, f"normalize: the {method}").copy()
        return (found, 1.0) if method == "center" else (0.0, found)
    name = names[0] if setting is None else choice("normalize", setting, names)
    if method == "zscore":
        centre, spread = ("mean", "std") if name == "std" else ("median", "mad")
        return _statistic(centre, array, axis), _statistic(spread, array, axis)
    return (_statistic(name, array, axis), 1.0) if method == "center" else (0.0, _statistic(name, array, axis))


# The words that may follow each method of `normalize`, the default first.
_SETTINGS: dict[str, tuple[str, ...]] = {
    "zscore": ("std", "robust"),
    "center": ("mean", "median"),
    "scale": ("std", "mad", "first", "iqr"),
    "range": (),
    "norm": (),
    "medianiqr": (),
}


@base_function("N C S", plain=normalize_form)
@floating
def normalize(A: Any, *args: Any, nargout: int = 1) -> Any:
    """Data scaled along a dimension by a method and its setting, then the centre and the scale that were used.

    The methods are ``"zscore"``, ``"range"``, ``"norm"``, ``"center"``, ``"scale"`` and ``"medianiqr"``.
    ``normalize(B, "center", C, "scale", S)`` treats other data alike.
    """
    dim, rest = (args[0], args[1:]) if args and not isinstance(args[0], str) else (None, args)
    array, axis = along("normalize", to_floating(A, "normalize: A"), dim)
    if len(rest) > 2:
        settings = named_options("normalize", rest, center=None, scale=None)
        centre = _centre_and_scale(array, axis, "center", settings["center"])[0]
        scale = _centre_and_scale(array, axis, "scale", settings["scale"])[1]
    else:
        method = choice("normalize", rest[0] if rest else "zscore", _SETTINGS)
        centre, scale = _centre_and_scale(array, axis, method, rest[1] if rest[1:] else None)
    array, centre, scale = expanded("normalize", array, to_numeric(centre), to_numeric(scale))
    return first_outputs("normalize", nargout, (array - centre) / scale, centre, scale)


@base_function("R", plain=rescale_form)
@floating
def rescale(A: Any, *args: Any) -> Any:
    """All elements mapped to [0, 1], or to ``low, high``; ``"InputMin"`` and ``"InputMax"`` set the source range."""
    array, (ends, pairs) = to_real(A, "rescale: A"), before_text(args)
    if len(ends) not in (0, 2):
        raise ArgumentError("rescale: expected rescale(A) or rescale(A, low, high), and then named options.")
    least, greatest = (pick.reduce(array, axis=None, initial=np.nan) for pick in (np.fmin, np.fmax))
    limits = *(ends or (0, 1)), *named_options("rescale", pairs, InputMin=least, InputMax=greatest).values()
    array, low, high, least, greatest = expanded("rescale", array, *(to_real(x, "rescale: a limit") for x in limits))
    if (low > high).any() or (least > greatest).any():
        raise ArgumentError("rescale: a lower limit is above its upper limit.")
    share = (array.clip(least, greatest) - least) / np.where(greatest == least, 1, greatest - least)
    return normalized(low + share * (high - low))
