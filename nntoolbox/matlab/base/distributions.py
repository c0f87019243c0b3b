"""Probability distributions."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.functions.sampling import rand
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
from nntoolbox.plain.arrays.probability import distribution_form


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


class _Family(NamedTuple):
    title: str
    name: str  # in scipy.stats
    keywords: tuple[str, ...]  # SciPy's names for MATLAB's parameters
    defaults: tuple[float, ...] = ()  # of the last parameters
    converted: Callable[..., tuple[Any, ...]] | None = None  # where SciPy's parameters are other numbers

    def parameters(self, function: str, given: Sequence[Any]) -> list[Matrix]:
        missing = len(self.keywords) - len(given)
        if not 0 <= missing <= len(self.defaults):
            raise ArgumentError(f"{function}: expected {len(self.keywords)} parameters, got {len(given)}.")
        values = [*given, *self.defaults[len(self.defaults) - missing :]]
        return [to_real(value, f"{function}: a parameter") for value in values]

    def apply(self, function: str, method: str, x: Any, given: Sequence[Any]) -> Any:
        import scipy.stats

        at, *values = expanded(function, to_real(x, f"{function}: x"), *self.parameters(function, given))
        named = dict(zip(self.keywords, self.converted(*values) if self.converted else values, strict=True))
        law = getattr(scipy.stats, self.name)
        is_discrete = isinstance(law, scipy.stats.rv_discrete)
        if is_discrete:  # SciPy's search for a quantile has no end at an infinite parameter.
            named = {name: np.where(np.isinf(value), np.nan, value) for name, value in named.items()}
        found = getattr(law, "pmf" if is_discrete and method == "pdf" else method)(at, **named)
        return normalized(np.maximum(found, 0) if is_discrete else found)


def _functions(prefix: str, family: _Family) -> tuple[Callable[..., Any], ...]:
    """The density, the distribution function, its inverse and random numbers."""

    def pdf(x: Any, *parameters: Any) -> Any:
        return family.apply(f"{prefix}pdf", "pdf", x, parameters)

    def cdf(x: Any, *args: Any) -> Any:
        parameters, flags = split_flags(f"{prefix}cdf", args, ["upper"], most=len(family.keywords))
        return family.apply(f"{prefix}cdf", "sf" if flags else "cdf", x, [p for p in parameters if p is not None])

    def inv(share: Any, *parameters: Any) -> Any:
        return family.apply(f"{prefix}inv", "ppf", share, parameters)

    def rnd(*args: Any) -> Any:
        given, sizes = args[: len(family.keywords)], args[len(family.keywords) :]
        shape = np.broadcast(*expanded(f"{prefix}rnd", *family.parameters(f"{prefix}rnd", given))).shape
        return family.apply(f"{prefix}rnd", "ppf", rand(*(sizes or shape)), given)

    def declared(function: Callable[..., Any], method: str, text: str) -> Callable[..., Any]:
        function.__name__ = function.__qualname__ = prefix + function.__name__
        function.__doc__ = text.format(f"the {family.title} distribution")
        form = distribution_form(family.name, method, family.keywords) if method and not family.converted else None
        return base_function("y", plain=form, is_random=not method)(floating(function))

    made = (
        declared(pdf, "pmf" if family.name in ("binom", "poisson") else "pdf", "The density of {}."),
        declared(cdf, "cdf", 'The share of {} up to `x`, or with ``"upper"`` above it.'),
        declared(inv, "ppf", "The quantiles of {}."),
    )
    return (
        made if prefix in ("exp", "unif") else (*made, declared(rnd, "", "Random numbers from {}; sizes may follow."))
    )


tpdf, tcdf, tinv, trnd = _functions("t", _Family("Student's t", "t", ("df",)))
chi2pdf, chi2cdf, chi2inv, chi2rnd = _functions("chi2", _Family("chi-square", "chi2", ("df",)))
fpdf, fcdf, finv, frnd = _functions("f", _Family("F", "f", ("dfn", "dfd")))
gampdf, gamcdf, gaminv, gamrnd = _functions("gam", _Family("gamma", "gamma", ("a", "scale"), (1,)))
betapdf, betacdf, betainv, betarnd = _functions("beta", _Family("beta", "beta", ("a", "b")))
binopdf, binocdf, binoinv, binornd = _functions("bino", _Family("binomial", "binom", ("n", "p")))
poisspdf, poisscdf, poissinv, poissrnd = _functions("poiss", _Family("Poisson", "poisson", ("mu",)))
wblpdf, wblcdf, wblinv, wblrnd = _functions("wbl", _Family("Weibull", "weibull_min", ("scale", "c"), (1, 1)))
lognpdf, logncdf, logninv, lognrnd = _functions(
    "logn", _Family("lognormal", "lognorm", ("scale", "s"), (0, 1), lambda mu, sigma: (np.exp(mu), sigma))
)
exppdf, expcdf, expinv = _functions("exp", _Family("exponential", "expon", ("scale",), (1,)))
unifpdf, unifcdf, unifinv = _functions(
    "unif", _Family("uniform", "uniform", ("loc", "scale"), (0, 1), lambda low, high: (low, high - low))
)
