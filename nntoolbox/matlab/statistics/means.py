"""Tests of the means, medians and variances of one or two samples."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_number, is_skipped
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.struct import Struct
from nntoolbox.matlab.base.arguments import along, choice, quiet, to_real
from nntoolbox.matlab.base.ranks import midranks, tail_share, tie_sum
from nntoolbox.matlab.base.statistics import variance_and_mean
from nntoolbox.matlab.statistics import forms
from nntoolbox.matlab.statistics.inputs import old_or_named, real_vector, sample, significance, tail_of
from nntoolbox.matlab.values import Matrix, describe, first_outputs, is_scalar, is_vector, normalized, shape_of


def _options(function: str, args: Sequence[Any], **others: Any) -> tuple[float, str, dict[str, Any]]:
    options = old_or_named(function, args, Alpha=0.05, Tail="both", **others)
    return significance(function, options["Alpha"]), tail_of(function, options["Tail"]), options


def _moments(function: str, x: Any, dim: Any) -> tuple[Matrix, Matrix, Matrix, int]:
    """The count, the mean and the variance without NaN, and the axis that they are along."""
    array, axis = along(function, to_real(x, f"{function}: a sample").astype(float), dim)
    variance, mean = variance_and_mean(function, array, (0, axis + 1, "omitnan"))
    return (array == array).sum(axis, keepdims=True).astype(float), mean, variance, axis


def _two_samples(function: str, x: Any, y: Any, dim: Any) -> tuple[Any, ...]:
    if is_vector(x) and is_vector(y) and dim is None:
        dim = 2 if shape_of(x)[0] == 1 else 1
        y = real_vector(y, f"{function}: y").reshape((1, -1) if dim == 2 else (-1, 1))
    *first, axis = _moments(function, x, dim)
    *second, _ = _moments(function, y, axis + 1)
    if np.shape(first[0]) != np.shape(second[0]):
        raise SizeError(f"{function}: the samples do not match in size: {describe(x)} and {describe(y)}.")
    return first, second, axis


def _verdict(p: Any, alpha: float) -> Any:
    return np.where(np.isnan(p), np.nan, p <= alpha)


def _student(difference: Matrix, error: Matrix, df: Matrix, alpha: float, tail: str, axis: int) -> tuple[Any, ...]:
    """The verdict, the p-value, the interval of the difference, and t."""
    from scipy.special import stdtr, stdtrit

    t, reach = difference / error, error * stdtrit(df, 1 - alpha / (2 if tail == "both" else 1))
    p = tail_share(tail, stdtr(df, t), stdtr(df, -t))
    ends = np.where(tail == "left", -np.inf, difference - reach), np.where(tail == "right", np.inf, difference + reach)
    return _verdict(p, alpha), p, np.concatenate(ends, axis), normalized(t)


def _paired(function: str, x: Any, y: Any) -> Matrix:
    if not is_scalar(y) and shape_of(x) != shape_of(y):
        raise SizeError(f"{function}: paired samples must have one size, got {describe(x)} and {describe(y)}.")
    differences: Matrix = to_real(x, f"{function}: x").astype(float) - to_real(y, f"{function}: y")
    return differences


def _second(args: tuple[Any, ...]) -> tuple[Any, tuple[Any, ...]]:
    """The paired sample or the supposed centre, and the options."""
    if not args or isinstance(args[0], str):
        return 0.0, args
    return 0.0 if is_skipped(args[0]) else args[0], args[1:]


@base_function("h p ci stats", plain=forms.ttest)
@quiet
def ttest(x: Any, *args: Any, nargout: int = 1) -> Any:
    """Whether the mean differs from 0, a number or a paired sample's, with ``"Alpha"``, ``"Tail"`` and ``"Dim"``."""
    y, args = _second(args)
    alpha, tail, options = _options("ttest", args, Dim=None)
    n, mean, variance, axis = _moments("ttest", _paired("ttest", x, y), options["Dim"])
    df = np.maximum(n - 1, 0)
    h, p, interval, t = _student(mean, np.sqrt(variance / n), df, alpha, tail, axis)
    stats = Struct(tstat=t, df=normalized(df), sd=normalized(np.sqrt(variance)))
    return first_outputs("ttest", nargout, h, p, interval + (to_real(y, "ttest: m") if is_scalar(y) else 0), stats)


@base_function("h p ci stats", plain=forms.ttest2)
@quiet
def ttest2(x: Any, y: Any, *args: Any, nargout: int = 1) -> Any:
    """Whether two independent samples differ in mean, with the options of `ttest` and ``"Vartype", "unequal"``."""
    alpha, tail, options = _options("ttest2", args, Vartype="equal", Dim=None)
    (m, mean_x, var_x), (n, mean_y, var_y), axis = _two_samples("ttest2", x, y, options["Dim"])
    if choice("ttest2", options["Vartype"], ("equal", "unequal")) == "equal":
        df = m + n - 2
        spread = np.sqrt(((m - 1) * var_x + (n - 1) * var_y) / df)
        error = spread * np.sqrt(1 / m + 1 / n)
    else:
        error, spread = np.sqrt(var_x / m + var_y / n), np.sqrt(np.concatenate([var_x, var_y], axis))
        df = np.where(error == 0, 1, error**4 / ((var_x / m) ** 2 / (m - 1) + (var_y / n) ** 2 / (n - 1)))
    *outputs, t = _student(mean_x - mean_y, error, df, alpha, tail, axis)
    return first_outputs("ttest2", nargout, *outputs, Struct(tstat=t, df=normalized(df), sd=normalized(spread)))


@base_function("h p ci stats", plain=forms.vartest2)
@quiet
def vartest2(x: Any, y: Any, *args: Any, nargout: int = 1) -> Any:
    """The F test of whether two samples differ in variance, with the options of `ttest`."""
    from scipy.special import fdtr, fdtrc, fdtri

    alpha, tail, options = _options("vartest2", args, Dim=None)
    (m, _, var_x), (n, _, var_y), axis = _two_samples("vartest2", x, y, options["Dim"])
    ratio, share = var_x / var_y, alpha / (2 if tail == "both" else 1)
    p = tail_share(tail, fdtr(m - 1, n - 1, ratio), fdtrc(m - 1, n - 1, ratio))
    low = np.where(tail == "left", 0, ratio * fdtri(n - 1, m - 1, share))
    high = np.where(tail == "right", np.inf, ratio / fdtri(m - 1, n - 1, share))
    stats = Struct(fstat=normalized(ratio), df1=normalized(m - 1), df2=normalized(n - 1))
    return first_outputs("vartest2", nargout, _verdict(p, alpha), p, np.concatenate([low, high], axis), stats)


def _is_exact(function: str, method: Any, by_default: bool, count: int) -> bool:
    is_exact = by_default if method is None else choice(function, method, ("exact", "approximate")) == "exact"
    if is_exact and count > 300:
        raise ArgumentError(f"{function}: the exact method takes at most 300 values, got {count}.")
    return is_exact


def _exact_tails(ranks: Matrix, total: float, size: int | None = None) -> tuple[float, float]:
    """The chances that a random subset of the ranks, perhaps of one size, sums to at most and at least so much."""
    steps = np.rint(2 * ranks).astype(int)
    ways = np.zeros((1 if size is None else size + 1, np.sort(steps)[::-1][:size].sum() + 1))
    ways[0, 0], more = 1, int(size is not None)
    for step in steps:
        ways[more:, step:] += ways[: len(ways) - more, :-step].copy()
    chances, place = ways[-1] / ways[-1].sum(), round(2 * total)
    return chances[: place + 1].sum(), chances[place:].sum()


def _normal_tail(excess: float, variance: float, tail: str, correction: float) -> tuple[Any, Any]:
    """The p-value and z. `correction` is for continuity in a two-sided test."""
    from scipy.special import ndtr

    z = (excess - {"both": correction * np.sign(excess), "right": 0.5, "left": -0.5}[tail]) / np.sqrt(variance)
    return tail_share(tail, ndtr(z), ndtr(-z)), float(z)


@base_function("p h stats", plain=forms.ranksum)
@quiet
def ranksum(x: Any, y: Any, *args: Any, nargout: int = 1) -> Any:
    """Wilcoxon's rank sum (Mann-Whitney) test of two samples. ``"Alpha"``, ``"Tail"`` and ``"Method"`` may follow."""
    alpha, tail, options = _options("ranksum", args, Method=None)
    first, second = sample(x, "ranksum: x"), sample(y, "ranksum: y")
    ranks, m, n = midranks(np.concatenate([first, second])), len(first), len(second)
    total = float(ranks[:m].sum())
    if _is_exact("ranksum", options["Method"], min(m, n) < 10 and m + n < 20, m + n):
        tails = _exact_tails(ranks, total, m) if m <= n else _exact_tails(ranks, ranks[m:].sum(), n)[::-1]
        p, stats = tail_share(tail, *tails), Struct(ranksum=total)
    else:
        variance = m * n * (m + n + 1 - tie_sum(ranks) / ((m + n) * (m + n - 1))) / 12
        p, z = _normal_tail(total - m * (m + n + 1) / 2, variance, tail, 0.5)
        stats = Struct(zval=z, ranksum=total)
    return first_outputs("ranksum", nargout, p, p <= alpha, stats)


def _signed_ranks(x: Any, y: Any) -> Matrix:
    """Differences that only round-off parts from 0, or from each other, count as equal."""
    first, second = real_vector(x, "signrank: x"), real_vector(y, "signrank: y")
    differences = _paired("signrank", first, second).ravel()
    if np.isnan(differences).all():
        raise ArgumentError("signrank: there is no pair without NaN.")
    noise = np.nan_to_num(np.spacing(np.abs(first)) + np.spacing(np.abs(second)))
    kept = np.flatnonzero(np.abs(differences) > noise)
    kept = kept[np.argsort(np.abs(differences[kept]))]
    is_new = np.diff(np.abs(differences[kept]), prepend=0) > noise[kept] + np.append(0, noise[kept])[:-1]
    signed: Matrix = np.sign(differences[kept]) * midranks(is_new.cumsum().astype(float))
    return signed


@base_function("p h stats", plain=forms.signrank)
@quiet
def signrank(x: Any, *args: Any, nargout: int = 1) -> Any:
    """Wilcoxon's signed rank test of a median against 0, a number or a paired sample, with the options of `ranksum`."""
    y, args = _second(args)
    alpha, tail, options = _options("signrank", args, Method=None)
    signed = _signed_ranks(x, y)
    ranks, n, total = np.abs(signed), len(signed), float(signed[signed > 0].sum())
    if _is_exact("signrank", options["Method"], n <= 15, n) or not n:
        p, stats = tail_share(tail, *_exact_tails(ranks, total)), Struct(signedrank=total)
    else:
        p, z = _normal_tail(total - n * (n + 1) / 4, (n * (n + 1) * (2 * n + 1) - tie_sum(ranks) / 2) / 24, tail, 0)
        stats = Struct(zval=z, signedrank=total)
    return first_outputs("signrank", nargout, p, p <= alpha, stats)


@base_function("p h stats")
@quiet
def signtest(x: Any, *args: Any, nargout: int = 1) -> Any:
    """The sign test, with the arguments of `signrank`. By default it is exact below 100 differences."""
    from scipy.stats import binom

    y, args = _second(args)
    alpha, tail, options = _options("signtest", args, Method=None)
    differences = sample(
        _paired("signtest", real_vector(x, "signtest: x"), real_vector(y, "signtest: y")), "signtest: x"
    )
    n, above = np.count_nonzero(differences), float((differences > 0).sum())
    if _is_exact("signtest", options["Method"], bool(n < 100), 0) or not n:
        p, z = tail_share(tail, binom.cdf(above, n, 0.5), binom.sf(above - 1, n, 0.5)), np.nan
    else:
        p, z = _normal_tail(above - n / 2, n / 4, tail, 0.5)
    return first_outputs("signtest", nargout, p, p <= alpha, Struct(zval=z, sign=above))


@base_function("h p ci zval")
@quiet
def ztest(x: Any, m: Any, sigma: Any, *args: Any, nargout: int = 1) -> Any:
    """Whether the mean differs from `m`, where the standard deviation is known, with the options of `ttest`."""
    alpha, tail, options = _options("ztest", args, Dim=None)
    (n, mean, _, axis), centre = _moments("ztest", x, options["Dim"]), as_number(m, "ztest: m")
    if not (spread := as_number(sigma, "ztest: sigma")) > 0:
        raise ArgumentError(f"ztest: sigma must be positive, got {spread:g}.")
    h, p, interval, z = _student(mean - centre, spread / np.sqrt(n), np.array(np.inf), alpha, tail, axis)
    return first_outputs("ztest", nargout, h, p, interval + centre, z)
