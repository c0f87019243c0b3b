"""The normal distribution."""

import math
from typing import Any

import numpy as np

from nntoolbox.core.declarations import base_function
from nntoolbox.matlab.base.arguments import (
    floating,
    split_flags,
    to_real,
)
from nntoolbox.matlab.values import (
    Matrix,
    expanded,
    normalized,
)
from nntoolbox.plain.arrays.maths import normal_form


def _with_normal(function: str, *values: Any) -> list[Matrix]:
    x, centre, spread = expanded(function, *(to_real(value, f"{function}: an argument") for value in values))
    return [x, centre, np.where(spread >= 0, spread, np.nan)]


@base_function("y", plain=normal_form("pdf"))
@floating
def normpdf(x: Any, mean: Any = 0, deviation: Any = 1) -> Any:
    """The density of a normal distribution."""
    at, centre, spread = _with_normal("normpdf", x, mean, deviation)
    return normalized(np.exp(-0.5 * ((at - centre) / spread) ** 2) / (math.sqrt(2 * math.pi) * spread))


@base_function("p", plain=normal_form("cdf"))
@floating
def normcdf(x: Any, *args: Any) -> Any:
    """``normcdf(x, mean, deviation)``: the share of a normal distribution below `x`, or with ``"upper"`` above it."""
    from scipy.special import ndtr

    (mean, deviation), flags = split_flags("normcdf", args, ["upper"], most=2)
    at, centre, spread = _with_normal("normcdf", x, 0 if mean is None else mean, 1 if deviation is None else deviation)
    z = np.where((spread == 0) & (at == centre), np.inf, (at - centre) / spread)
    return normalized(ndtr(-z if flags else z))


@base_function("x", plain=normal_form("ppf"))
@floating
def norminv(share: Any, mean: Any = 0, deviation: Any = 1) -> Any:
    """The inverse of `normcdf`."""
    from scipy.special import ndtri

    p, centre, spread = _with_normal("norminv", share, mean, deviation)
    return normalized(centre + np.where(spread > 0, spread, np.nan) * ndtri(p))
