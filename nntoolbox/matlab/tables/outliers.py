"""Outliers: finding, removing and replacing them, in arrays and in tables."""

import warnings
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.core.arrays import as_count, as_number
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.matlab.base.arguments import along, choice, to_real
from nntoolbox.matlab.tables.missing import (
    CURVES,
    MOVING,
    NEIGHBOURS,
    data_variables,
    dim_and_options,
    filled,
    moving,
    table_mask,
    without_marked,
)
from nntoolbox.matlab.tables.parts import table_of, with_variables
from nntoolbox.matlab.values import Matrix, Table, first_outputs

# The median absolute deviation of a normal distribution is 1 / this of its standard deviation.
_MAD_SCALE = 1.482602218505602
# Each method's usual threshold factor.
_FACTORS = {
    "median": 3,
    "mean": 3,
    "quartiles": 1.5,
    "percentiles": 0,
    "grubbs": 0.05,
    "gesd": 0.05,
    "movmean": 3,
    "movmedian": 3,
}
_OPTIONS = ("ThresholdFactor", "DataVariables", "MaxNumOutliers")


class _Found(NamedTuple):
    marks: Matrix
    lower: Matrix
    upper: Matrix
    centre: Matrix


def _deviation(x: Matrix, axis: int) -> Matrix:
    return np.where((~np.isnan(x)).sum(axis) == 1, 0, np.nanstd(x, axis, ddof=1))


def _scaled_mad(x: Matrix, axis: int) -> Matrix:
    return np.asarray(_MAD_SCALE * np.nanmedian(np.abs(x - np.nanmedian(x, axis, keepdims=True)), axis))


def _tested(x: Matrix, level: float, most: int | None) -> tuple[float, float]:
    """The mean of what Grubbs's test leaves, and how far from it is too far. With `most`, it is Rosner's test."""
    from scipy.stats import t as student

    kept = x[~np.isnan(x)]
    steps: list[tuple[float, float, bool]] = []
    while len(kept) > 2 and len(steps) <= (len(x) if most is None else most):
        n, distances = len(kept), np.abs(kept - kept.mean())
        t = student.isf(level / (2 * n), n - 2)
        reach = kept.std(ddof=1) * (n - 1) * t / np.sqrt(n * (n - 2 + t**2))
        steps.append((kept.mean(), reach, distances.max() > reach))
        if most is None and not steps[-1][2]:
            break
        kept = np.delete(kept, distances.argmax())
    count = max((k + 1 for k, step in enumerate(steps[:most]) if step[2]), default=0)
    return steps[min(count, len(steps) - 1)][:2] if steps else (float(np.nanmean(x)), np.inf)


class _Search:
    """A method and its options, from the arguments that follow the data."""

    def __init__(self, function: str, A: Any, args: Sequence[Any], **others: Any) -> None:
        is_named = (
            bool(args) and isinstance(args[0], str) and args[0].lower() not in map(str.lower, (*_OPTIONS, *others))
        )
        self.function, self.way = function, choice(function, args[0], _FACTORS) if is_named else "median"
        count = is_named + (self.way in ("percentiles", *MOVING))
        if len(args) < count:
            raise ArgumentError(
                f"{function}: {self.way!r} needs its {'window' if self.way in MOVING else 'two limits'}."
            )
        self.setting = args[1] if count == 2 else None
        self.dim, self.options = dim_and_options(function, args[count:], **dict.fromkeys(_OPTIONS), **others)
        self.names = data_variables(function, A, self.options["DataVariables"])
        factor = self.options["ThresholdFactor"]
        self.factor = _FACTORS[self.way] if factor is None else as_number(factor, f"{function}: ThresholdFactor")
        if (factor is not None and self.way == "percentiles") or (
            self.options["MaxNumOutliers"] and self.way != "gesd"
        ):
            raise ArgumentError(
                f"{function}: ThresholdFactor is not for percentiles, and MaxNumOutliers only for gesd."
            )

    def _limits(self, x: Matrix) -> tuple[Any, Any, Any]:
        """The lower and upper limits and the centre, down the columns."""
        if self.way in ("quartiles", "percentiles"):
            shares = (
                [25, 75] if self.way == "quartiles" else to_real(self.setting, f"{self.function}: the limits").ravel()
            )
            if len(shares) != 2 or not 0 <= shares[0] <= shares[1] <= 100:
                raise ArgumentError(f"{self.function}: expected two rising percentiles from 0 to 100.")
            low, high = np.nanpercentile(x, shares, 0, method="hazen") if x.size else np.full((2, *x.shape[1:]), np.nan)
            return low - self.factor * (high - low), high + self.factor * (high - low), (low + high) / 2
        if self.way in ("grubbs", "gesd"):
            most = as_count(
                self.options["MaxNumOutliers"] or int(len(x) / 10 + 0.5), f"{self.function}: MaxNumOutliers"
            )
            centre, reach = np.apply_along_axis(_tested, 0, x, self.factor, most if self.way == "gesd" else None)
            return centre - reach, centre + reach, centre
        measures = (np.nanmean, _deviation) if self.way.endswith("mean") else (np.nanmedian, _scaled_mad)
        centre, spread = (
            moving(self.function, x, self.setting, f) if self.way in MOVING else f(x, axis=0) for f in measures
        )
        return centre - self.factor * spread, centre + self.factor * spread, centre

    def in_array(self, A: Any, dim: Any, what: str = "the data") -> _Found:
        array, axis = along(self.function, to_real(A, f"{self.function}: {what}"), dim)
        with warnings.catch_warnings(action="ignore"):  # of columns with nothing in them
            limits = [np.asarray(x) for x in self._limits(np.moveaxis(array, axis, 0))]
        lower, upper, centre = (np.moveaxis(x if x.ndim == array.ndim else x[np.newaxis], 0, axis) for x in limits)
        return _Found((array < lower) | (array > upper), lower, upper, centre)

    def in_variables(self, T: Table) -> dict[str, _Found]:
        advice = "(choose the numeric ones by DataVariables)"
        return {name: self.in_array(vars(T)[name], 1, f"the variable {name!r} {advice}") for name in self.names}

    def outputs(self, A: Any) -> tuple[Any, ...]:
        if not isinstance(A, Table):
            return self.in_array(A, self.dim)
        found = self.in_variables(A)
        marks = table_mask(A, {name: x.marks for name, x in found.items()})
        return marks, *(table_of(self.names, [x[k] for x in found.values()]) for k in (1, 2, 3))


@base_function("TF L U C", any_text=True)
def isoutlier(A: Any, *args: Any, nargout: int = 1) -> Any:
    """Which elements are outliers, then the lower and upper limits and the centre. A dimension may follow the method.

    The methods are ``"median"`` (over three scaled median absolute deviations away), ``"mean"``, ``"quartiles"``,
    ``"percentiles", [low high]``, ``"grubbs"``, ``"gesd"``, ``"movmedian", k`` and ``"movmean", k``. The options are
    ``ThresholdFactor``, ``MaxNumOutliers`` and ``DataVariables``.

    >>> isoutlier([57, 59, 60, 100, 59])
    array([[False, False, False,  True, False]])
    """
    return first_outputs("isoutlier", nargout, *_Search("isoutlier", A, args).outputs(A))


@base_function("B TFrm TF L U C", any_text=True)
def rmoutliers(A: Any, *args: Any, nargout: int = 1) -> Any:
    """Without the rows that have outliers, which those are, and what `isoutlier` gives. It takes ``MinNumOutliers``."""
    search = _Search("rmoutliers", A, args, MinNumOutliers=1)
    found = search.outputs(A)
    kept = without_marked("rmoutliers", A, found[0], search.dim, search.options["MinNumOutliers"])
    return first_outputs("rmoutliers", nargout, *kept, *found)


def _without_outliers(A: Any, found: _Found, fill: Any, dim: Any) -> Matrix:
    array = to_real(A, "filloutliers: the data").reshape(found.marks.shape)
    if not isinstance(fill, str):
        return np.where(found.marks, as_number(fill, "filloutliers: the value"), array)
    if (way := choice("filloutliers", fill, ("center", "clip", *NEIGHBOURS, *CURVES))) in ("center", "clip"):
        return np.where(found.marks, found.centre if way == "center" else array.clip(found.lower, found.upper), array)
    usual = {"EndValues": "extrap", "SamplePoints": None}
    values = to_real(
        filled("filloutliers", np.where(found.marks, np.nan, array), way, None, dim, usual), "filloutliers"
    )
    return np.where(found.marks & ~np.isnan(values), values, array)


@base_function("B TF L U C", any_text=True)
def filloutliers(A: Any, fill: Any, *args: Any, nargout: int = 1) -> Any:
    """With outliers replaced by a number, by ``"center"`` or ``"clip"``, or as `fillmissing` fills from neighbours.

    The other arguments and outputs are those of `isoutlier`.
    """
    search = _Search("filloutliers", A, args)
    made: Table | Matrix
    if isinstance(A, Table):
        found = search.in_variables(A)
        made = with_variables(A, {name: _without_outliers(vars(A)[name], x, fill, 1) for name, x in found.items()})
    else:
        made = _without_outliers(A, search.in_array(A, search.dim), fill, search.dim)
    return first_outputs("filloutliers", nargout, made, *(search.outputs(A) if nargout > 1 else [None] * 4))
