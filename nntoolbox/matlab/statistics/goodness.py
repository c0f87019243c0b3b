"""Tests of whether a sample comes from a distribution."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_count, as_number, check_size, is_skipped
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.messages import warn
from nntoolbox.core.struct import Struct
from nntoolbox.matlab.base.arguments import choice, named_options, quiet
from nntoolbox.matlab.base.distributions import chi2cdf, normcdf
from nntoolbox.matlab.language.calls import call
from nntoolbox.matlab.statistics import forms
from nntoolbox.matlab.statistics.inputs import (
    check_rows,
    old_or_named,
    real_matrix,
    real_vector,
    sample,
    significance,
    tail_of,
)
from nntoolbox.matlab.values import Matrix, elements_of, first_outputs, is_cell, normalized

_SIDES = ("unequal", "larger", "smaller")
_P_RANGE = (0.001, 0.5)  # as far as MATLAB's tables go


def _distance(shares: Matrix, tail: str = "both") -> Any:
    """How far the empirical distribution lies above or below the shares of the sorted values, along the last axis."""
    steps = np.arange(shares.shape[-1] + 1) / shares.shape[-1]
    above, below = (steps[1:] - shares).max(axis=-1), (shares - steps[:-1]).max(axis=-1)
    return above if tail == "right" else below if tail == "left" else np.maximum(above, below)


def _tabulated(values: Matrix, cdf: Any) -> Any:
    table = real_matrix(cdf, "kstest: CDF")
    if table.shape[1] != 2 or not table[:, 0].min() <= values[0] <= values[-1] <= table[:, 0].max():
        raise ArgumentError("kstest: CDF needs two columns, of values that span the sample and of their shares.")
    places, shares = table[np.argsort(table[:, 0])].T
    if not (np.diff(shares, prepend=0, append=1) >= 0).all():
        raise ArgumentError("kstest: the shares in CDF must rise from 0 to 1.")
    return np.interp(values, places, shares)


@base_function("h p ksstat cv", plain=forms.kstest)
@quiet
def kstest(x: Any, *args: Any, nargout: int = 1) -> Any:
    """Kolmogorov and Smirnov's test against the standard normal or a ``"CDF"``, with ``"Alpha"`` and ``"Tail"``."""
    from scipy.special import ndtr
    from scipy.stats import ksone, kstwo

    options, values = (
        old_or_named("kstest", args, CDF=None, Alpha=0.05, Tail="unequal"),
        np.sort(sample(x, "kstest: x")),
    )
    alpha, tail = significance("kstest", options["Alpha"]), tail_of("kstest", options["Tail"], _SIDES)
    distance = _distance(ndtr(values) if is_skipped(options["CDF"]) else _tabulated(values, options["CDF"]), tail)
    law, n = kstwo if tail == "both" else ksone, len(values)
    p = float(law.sf(distance, n))
    critical = float(law.isf(alpha, n)) if nargout > 3 else None
    return first_outputs("kstest", nargout, p < alpha, p, distance, critical)


@base_function("h p ks2stat")
@quiet
def kstest2(x1: Any, x2: Any, *args: Any, nargout: int = 1) -> Any:
    """Whether two samples come from one distribution, with Stephens's asymptotic p-value. ``"Alpha"``, ``"Tail"``."""
    from scipy.special import kolmogorov

    options = old_or_named("kstest2", args, Alpha=0.05, Tail="unequal")
    alpha, tail = significance("kstest2", options["Alpha"]), tail_of("kstest2", options["Tail"], _SIDES)
    samples = np.sort(sample(x1, "kstest2: x1")), np.sort(sample(x2, "kstest2: x2"))
    gaps = np.subtract(*(np.searchsorted(one, np.concatenate(samples), "right") / len(one) for one in samples))
    distance = {"both": np.abs(gaps), "right": gaps, "left": -gaps}[tail].max()
    root = (1 / len(samples[0]) + 1 / len(samples[1])) ** -0.5
    scaled = (root + 0.12 + 0.11 / root) * distance
    p = float(kolmogorov(scaled) if tail == "both" else np.exp(-2 * scaled**2))
    return first_outputs("kstest2", nargout, p <= alpha, p, distance)


def _standard(samples: Matrix) -> Any:
    return (samples - samples.mean(axis=-1, keepdims=True)) / samples.std(axis=-1, ddof=1, keepdims=True)


def _jarque_bera(samples: Matrix) -> Any:
    n, z = samples.shape[-1], _standard(samples)
    squares = z * z * (n / (n - 1))
    skewness, kurtosis = (squares * z).mean(axis=-1) * np.sqrt(n / (n - 1)), (squares * squares).mean(axis=-1)
    return n / 6 * (skewness**2 + (kurtosis - 3) ** 2 / 4)


def _lilliefors(samples: Matrix) -> Any:
    from scipy.special import ndtr

    return _distance(ndtr(np.sort(_standard(samples))))


def _lilliefors_exponential(samples: Matrix) -> Any:
    return _distance(-np.expm1(-np.sort(samples) / samples.mean(axis=-1, keepdims=True)))


@functools.lru_cache(maxsize=16)
def _null_values(statistic: Callable[[Matrix], Any], n: int) -> Matrix:
    """The statistic of many samples for which the hypothesis holds. It stands for a table, so it has its own seed."""
    source = np.random.default_rng(0)
    draw = source.standard_exponential if statistic is _lilliefors_exponential else source.standard_normal
    return np.concatenate([statistic(draw((1000, n))) for _ in range(min(100, 10_000 // n))])


def _by_simulation(function: str, found: float, null: Matrix, alpha: Any, nargout: int) -> Any:
    critical, p = np.quantile(null, 1 - significance(function, alpha)), float((null >= found).mean())
    if np.isnan(found):
        raise ArgumentError(f"{function}: the values must be finite, and not all equal.")
    if nargout > 1 and not _P_RANGE[0] <= p <= _P_RANGE[1]:
        side, name = ("less", "Low") if p < _P_RANGE[0] else ("greater", "High")
        limit = np.clip(p, *_P_RANGE)
        warn(f"{function}: p is {side} than {limit:g}, which is returned.", f"stats:{function}:OutOfRangeP{name}")
    return first_outputs(function, nargout, float(found > critical), np.clip(p, *_P_RANGE), found, critical)


@base_function("h p jbstat critval")
@quiet
def jbtest(x: Any, alpha: Any = 0.05, *, nargout: int = 1) -> Any:
    """Jarque and Bera's test of normality. As in MATLAB, `p` is kept between 0.001 and 0.5."""
    values = sample(x, "jbtest: x", 3)
    return _by_simulation(
        "jbtest", _jarque_bera(values), _null_values(_jarque_bera, min(len(values), 1000)), alpha, nargout
    )


@base_function("h p kstat critval")
@quiet
def lillietest(x: Any, *args: Any, nargout: int = 1) -> Any:
    """Lilliefors's test that a sample is normal, or with ``"Distribution"`` exponential. `p` is as for `jbtest`."""
    options, values = old_or_named("lillietest", args, Alpha=0.05, Distribution="normal"), sample(x, "lillietest: x", 4)
    is_normal = choice("lillietest", options["Distribution"], ("normal", "exponential")) == "normal"
    statistic, n = _lilliefors if is_normal else _lilliefors_exponential, min(len(values), 200)
    null = _null_values(statistic, n) * (n / len(values)) ** 0.49  # Dallal and Wilkinson (1986)
    return _by_simulation("lillietest", statistic(values), null, options["Alpha"], nargout)


def _bin_edges(values: Matrix, options: dict[str, Any]) -> Matrix:
    if sum(options[name] is not None for name in ("NBins", "Ctrs", "Edges")) > 1:
        raise ArgumentError("chi2gof: give only one of NBins, Ctrs and Edges.")
    if options["Ctrs"] is None and options["Edges"] is None:
        usual = 10 if options["Expected"] is None else len(real_vector(options["Expected"], "chi2gof: Expected"))
        check_size([count := as_count(options["NBins"] or usual, "chi2gof: NBins", 1)], "chi2gof: the bins")
        return np.histogram_bin_edges(values, count)
    marks = real_vector(options["Edges"] if options["Ctrs"] is None else options["Ctrs"], "chi2gof: the bins")
    if len(marks) < 2 or not (np.diff(marks) > 0).all():
        raise ArgumentError("chi2gof: the bins must be at least two increasing numbers.")
    middles = (marks[1:] + marks[:-1]) / 2
    ends = 2 * marks[0] - middles[0], 2 * marks[-1] - middles[-1]
    return marks if options["Ctrs"] is None else np.array([ends[0], *middles, ends[1]])


def _expected(values: Matrix, counts: Matrix, edges: Matrix, options: dict[str, Any]) -> tuple[Matrix, int]:
    """The count that each bin should have, and how many parameters were estimated for that."""
    if options["Expected"] is not None:
        if options["CDF"] is not None or len(expected := real_vector(options["Expected"], "chi2gof")) != len(edges) - 1:
            raise SizeError("chi2gof: Expected needs a count for each bin, and cannot be given with CDF.")
        return expected, 0
    mean = counts @ values / counts.sum()
    fitted = [normcdf, mean, np.sqrt(counts @ (values - mean) ** 2 / (counts.sum() - 1))]
    cdf = options["CDF"]
    function, *parameters = fitted if cdf is None else list(elements_of(cdf).flat) if is_cell(cdf) else [cdf]
    shares = real_vector(call(function, normalized(edges[1:-1]), *parameters), "chi2gof: the result of CDF")
    return counts.sum() * np.diff(shares, prepend=0, append=1), len(parameters)


def _pooled_starts(expected: Matrix, least: float) -> Any:
    """Where each bin starts, once those at the ends are joined until they expect enough."""
    first, last = 0, len(expected) - 1
    while first < last - 1 and min(low := expected[: first + 1].sum(), high := expected[last:].sum()) < least:
        first, last = (first + 1, last) if low < high else (first, last - 1)
    return np.array([0, *range(first + 1, last + 1)])


@base_function("h p stats")
@quiet
def chi2gof(x: Any, *args: Any, nargout: int = 1) -> Any:
    """The chi-square test of fit to a normal distribution, a ``"CDF"`` or ``"Expected"`` counts.

    The other options are ``"NBins"``, ``"Ctrs"``, ``"Edges"``, ``"Frequency"``, ``"NParams"``, ``"EMin"``, ``"Alpha"``.
    """
    unset = dict.fromkeys(("NBins", "Ctrs", "Edges", "CDF", "Expected", "NParams", "Frequency"))
    options, values = named_options("chi2gof", args, **unset, EMin=5, Alpha=0.05), real_vector(x, "chi2gof: x")
    counts = np.ones(len(values)) if options["Frequency"] is None else real_vector(options["Frequency"], "chi2gof")
    check_rows("chi2gof", x=len(values), Frequency=len(counts))
    values, counts = values[is_known := ~np.isnan(values + counts)], counts[is_known]
    if not len(values) or np.isinf(values).any():
        raise ArgumentError("chi2gof: x needs values other than NaN, and no Inf.")
    edges = _bin_edges(values, options)
    side: Any = "left" if options["Edges"] is None else "right"
    observed = np.bincount(np.searchsorted(edges[1:-1], values, side), counts, len(edges) - 1)
    expected, estimated = _expected(values, counts, edges, options)
    starts = _pooled_starts(expected, as_number(options["EMin"], "chi2gof: EMin"))
    observed, expected = np.add.reduceat(observed, starts), np.add.reduceat(expected, starts)
    df = max(len(starts) - 1 - as_count(estimated if options["NParams"] is None else options["NParams"], "chi2gof"), 0)
    p = chi2cdf(chi2 := float(((observed - expected) ** 2 / expected).sum()), df, "upper")
    parts = {"edges": np.append(edges[starts], edges[-1]), "O": observed, "E": expected}
    stats = Struct(chi2stat=chi2, df=float(df), **{name: normalized(part) for name, part in parts.items()})
    return first_outputs("chi2gof", nargout, float(p <= significance("chi2gof", options["Alpha"])), p, stats)
