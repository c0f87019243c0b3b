"""Bessel functions and other special functions."""

from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_count
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.matlab.base.arguments import choice, floating, to_floating, to_real, to_switch
from nntoolbox.matlab.values import Matrix, expanded, first_outputs, normalized
from nntoolbox.plain.arrays.maths import of_each
from nntoolbox.plain.arrays.probability import reordered


def _scipy(name: str, *arguments: Any) -> Any:
    import scipy.special

    return getattr(scipy.special, name)(*arguments)


def _reals(function: str, *values: Any) -> list[Matrix]:
    return list(expanded(function, *(to_real(value, f"{function}: an argument") for value in values)))


def _bessel(name: str, in_scipy: str, kind: str) -> Callable[..., Any]:
    def function(nu: Any, Z: Any, scale: Any = 0) -> Any:
        order, z = expanded(name, to_real(nu, f"{name}: the order"), to_floating(Z, f"{name}: Z"))
        chosen = in_scipy + "e" * to_switch(scale, f"{name}: scale")
        found = _scipy(chosen, order, z)
        if (is_complex := np.isnan(found) & (z.real < 0)).any():  # SciPy keeps to real numbers if it is given them.
            found = np.where(is_complex, _scipy(chosen, order, z + 0j), found)
        return normalized(found)

    function.__name__ = function.__qualname__ = name
    function.__doc__ = f"The {kind} kind, of order `nu`. A `scale` of 1 takes its exponential growth or decay out."
    return base_function("y", plain=of_each(f"scipy.special.{in_scipy}", 2))(floating(function))


besselj = _bessel("besselj", "jv", "Bessel function of the first")
bessely = _bessel("bessely", "yv", "Bessel function of the second")
besseli = _bessel("besseli", "iv", "modified Bessel function of the first")
besselk = _bessel("besselk", "kv", "modified Bessel function of the second")


@base_function("H")
@floating
def besselh(nu: Any, K: Any, Z: Any = None, scale: Any = 0) -> Any:
    """``besselh(nu, K, Z)``: the Hankel function of kind 1 or 2. Without `K`, it is 1."""
    kind, place = (1, K) if Z is None else (as_count(K, "besselh: K", 1), Z)
    if kind > 2:
        raise ArgumentError(f"besselh: K must be 1 or 2, got {kind}.")
    order, z = expanded("besselh", to_real(nu, "besselh: the order"), to_floating(place, "besselh: Z"))
    return normalized(_scipy(f"hankel{kind}" + "e" * to_switch(scale, "besselh: scale"), order, z))


@base_function("W")
@floating
def airy(k: Any, Z: Any = None) -> Any:
    """``airy(k, Z)``: Ai, its derivative, Bi or its derivative, for `k` from 0 to 3. Without `k`, it is 0."""
    which, z = (0, k) if Z is None else (as_count(k, "airy: k"), Z)
    if which > 3:
        raise ArgumentError(f"airy: k must be from 0 to 3, got {which}.")
    return normalized(_scipy("airy", to_floating(z, "airy: Z"))[which])


def _real(name: str, in_scipy: str, count: int, text: str) -> Callable[..., Any]:
    def function(*values: Any) -> Any:
        if len(values) != count:
            raise ArgumentError(f"{name}: expected {count} arguments, got {len(values)}.")
        return normalized(_scipy(in_scipy, *_reals(name, *values)))

    function.__name__ = function.__qualname__ = name
    function.__doc__ = text
    return base_function("y", plain=of_each(f"scipy.special.{in_scipy}", count))(floating(function))


erfcinv = _real("erfcinv", "erfcinv", 1, "The inverse of `erfc`.")
erfcx = _real("erfcx", "erfcx", 1, "The scaled complementary error function, ``exp(x^2) erfc(x)``.")
beta = _real("beta", "beta", 2, "The beta function of two arguments.")
betaln = _real("betaln", "betaln", 2, "The logarithm of `beta`.")


def _incomplete(function: str, lower: str, upper: str, tail: Any, x: Any, *parameters: Any) -> Any:
    chosen = lower if choice(function, tail, ("lower", "upper")) == "lower" else upper
    return normalized(_scipy(chosen, *_reals(function, *parameters, x)))


@base_function("Y", plain=reordered("gammainc", 1, 0))
@floating
def gammainc(X: Any, A: Any, tail: Any = "lower") -> Any:
    """The regularised incomplete gamma function, up to `X` or with ``"upper"`` from it."""
    return _incomplete("gammainc", "gammainc", "gammaincc", tail, X, A)


@base_function("X", plain=reordered("gammaincinv", 1, 0))
@floating
def gammaincinv(Y: Any, A: Any, tail: Any = "lower") -> Any:
    """The inverse of `gammainc`."""
    return _incomplete("gammaincinv", "gammaincinv", "gammainccinv", tail, Y, A)


@base_function("I", plain=reordered("betainc", 1, 2, 0))
@floating
def betainc(X: Any, Z: Any, W: Any, tail: Any = "lower") -> Any:
    """The regularised incomplete beta function, up to `X` or with ``"upper"`` from it."""
    return _incomplete("betainc", "betainc", "betaincc", tail, X, Z, W)


@base_function("X", plain=reordered("betaincinv", 1, 2, 0))
@floating
def betaincinv(Y: Any, Z: Any, W: Any, tail: Any = "lower") -> Any:
    """The inverse of `betainc`."""
    return _incomplete("betaincinv", "betaincinv", "betainccinv", tail, Y, Z, W)


@base_function("Y", plain=of_each("scipy.special.psi"))
@floating
def psi(k: Any, X: Any = None) -> Any:
    """``psi(X)`` is the derivative of `gammaln`, and ``psi(k, X)`` the k-th derivative of that."""
    order, x = (0, k) if X is None else (as_count(k, "psi: k"), X)
    values = to_real(x, "psi: X")
    return normalized(np.where((values == 0) & (order == 0), -np.inf, _scipy("polygamma", order, values)))


@base_function("Y", plain=of_each("scipy.special.exp1"))
@floating
def expint(X: Any) -> Any:
    """The exponential integral E1."""
    return normalized(_scipy("exp1", to_floating(X, "expint: X") + 0j))


@base_function("K E", plain=of_each("scipy.special.ellipk"))
@floating
def ellipke(M: Any, *, nargout: int = 1) -> Any:
    """The complete elliptic integrals of the first and the second kind."""
    m = to_real(M, "ellipke: M")
    return first_outputs("ellipke", nargout, _scipy("ellipk", m), _scipy("ellipe", m))
