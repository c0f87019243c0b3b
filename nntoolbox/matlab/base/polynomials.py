"""Polynomials, as rows of coefficients with the highest power first."""

import functools
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_count, as_number, check_size
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.messages import warn
from nntoolbox.core.struct import Struct
from nntoolbox.matlab.base.arguments import (
    floating,
    oriented,
    to_finite,
    to_floating,
    to_square,
    to_vector,
)
from nntoolbox.matlab.base.statistics import mean, std
from nntoolbox.matlab.language.operators import mldivide, mrdivide
from nntoolbox.matlab.values import (
    Matrix,
    count_of,
    describe,
    fields_in,
    first_outputs,
    is_empty,
    is_scalar,
    is_struct,
    is_vector,
    normalized,
    shape_of,
    to_numeric,
    to_scalar,
)
from nntoolbox.plain.arrays.algebra import polyval_form
from nntoolbox.plain.arrays.arguments import by_columns, calling, integer, one_dimensional
from nntoolbox.plain.seen import Held


@base_function("p S mu", plain=calling("np.polyfit", by_columns, by_columns, integer, gives=Held.ROW))
@floating
def polyfit(x: Any, y: Any, degree: Any, *, nargout: int = 1) -> Any:
    """The least-squares polynomial; the struct from which `polyval` estimates errors; and, if asked for, x's scaling.

    >>> polyfit([0, 1, 2], [1, 3, 5], 1).round(9)
    array([[2., 1.]])
    """
    at, values = (to_floating(v, "polyfit: the data").ravel(order="F") for v in (x, y))
    if len(at) != len(values):
        raise SizeError(f"polyfit: x and y need as many elements, got {describe(x)} and {describe(y)}.")
    centre, scale = (mean(at), std(at)) if nargout > 2 else (0.0, 1.0)
    check_size([len(at), count := as_count(degree, "polyfit: the degree") + 1], "polyfit: the matrix of powers")
    powers = np.vander(np.ravel((at - centre) / scale), count)
    Q, R = np.linalg.qr(powers)
    if count > len(at):
        message = "the polynomial is not unique, because its degree is not below the number of points."
        warn(f"polyfit: {message}", "MATLAB:polyfit:PolyNotUnique")
    elif np.isfinite(R).all() and np.linalg.cond(R, 1) > 1e10:
        message = "the polynomial is badly conditioned. Lower the degree, or centre and scale x with a third output."
        warn(f"polyfit: {message}", "MATLAB:polyfit:RepeatedPointsOrRescale")
    # The operator would repeat the warning of a bad condition.
    solve: Any = np.linalg.solve if count <= len(at) and R.diagonal().all() else mldivide
    p = np.ravel(solve(R, (Q.conj().T @ values).reshape(-1, 1)))
    errors = Struct(
        R=normalized(R), df=float(max(len(at) - count, 0)), normr=float(np.linalg.norm(values - powers @ p))
    )
    return first_outputs("polyfit", nargout, p, errors, np.vstack([centre, scale]))


def _prediction_errors(at: Matrix, count: int, errors: Any) -> Any:
    fields = dict(fields_in(errors)) if is_struct(errors) and is_scalar(errors) else {}
    if not {"R", "df", "normr"} <= set(fields):
        raise ArgumentError("polyval: the second output needs the struct S of [p, S] = polyfit(x, y, n).")
    freedom, residual = (as_number(fields[name], f"polyval: S.{name}") for name in ("df", "normr"))
    if not freedom:
        warn("polyval: with no degrees of freedom the errors are infinite.", "MATLAB:polyval:ZeroDOF")
        return np.full(at.shape, np.inf)
    leverage = np.abs(to_numeric(mrdivide(np.vander(at.ravel(), count), fields["R"]))) ** 2
    return (residual * np.sqrt((1 + leverage.sum(axis=1)) / freedom)).reshape(at.shape)


@base_function("y delta", plain=polyval_form)
@floating
def polyval(p: Any, x: Any, errors: Any = None, scaling: Any = None, *, nargout: int = 1) -> Any:
    """The values of a polynomial and their standard errors, with the struct and the scaling that `polyfit` gave."""
    at, coefficients = to_floating(x, "polyval: x"), to_vector(p, "polyval: p")
    if not (is_empty(errors) or is_struct(errors)) or count_of(scaling) not in (0, 2):
        raise ArgumentError("polyval: after x come the outputs S and mu of polyfit, or [] for S.")
    if not is_empty(scaling):
        centre, scale = to_vector(scaling, "polyval: the scaling")
        at = (at - centre) / scale
    first = np.full(at.shape, coefficients[0] if len(coefficients) else 0.0)
    y = functools.reduce(lambda total, term: total * at + term, coefficients[1:], first)
    return (
        normalized(y)
        if nargout <= 1
        else first_outputs("polyval", nargout, y, _prediction_errors(at, len(coefficients), errors))
    )


@base_function("r", plain=calling("np.roots", one_dimensional, gives=Held.COLUMN))
@floating
def roots(p: Any) -> Any:
    """The roots of a polynomial, as a column."""
    return normalized(np.roots(to_vector(to_finite(p, "roots: p"), "roots: p")).reshape(-1, 1))


@base_function("p")
@floating
def poly(r: Any) -> Any:
    """The polynomial with these roots, or the characteristic polynomial of a matrix."""
    if is_vector(r) or is_empty(r):
        zeros = to_vector(r, "poly: the roots")
    else:
        zeros = np.linalg.eigvals(to_square(to_finite(r, "poly: a matrix"), "poly: a matrix"))
    return normalized(np.asarray(np.poly(zeros[np.isfinite(zeros)])))


def _coefficients(function: str, p: Any) -> Matrix:
    return to_vector(0 if is_empty(p) else p, f"{function}: a polynomial")


def _trimmed(p: Any) -> Any:
    return np.trim_zeros(p, "f") if np.any(p) else 0.0


@base_function("q d", plain=calling("np.polyder", one_dimensional, gives=Held.ROW, numbers=None))
@floating
def polyder(a: Any, b: Any = None, *, nargout: int = 1) -> Any:
    """The derivative of a polynomial or of the product of two; with two outputs, that of a / b as q / d."""
    u, v = _coefficients("polyder", a), _coefficients("polyder", 1 if b is None else b)
    if nargout <= 1:
        return normalized(_trimmed(np.polyder(np.convolve(u, v))))
    du, dv = (np.polyder(np.insert(p, 0, 0)) for p in (u, v))
    return first_outputs(
        "polyder", nargout, _trimmed(np.convolve(du, v) - np.convolve(u, dv)), _trimmed(np.convolve(v, v))
    )


@base_function("q", plain=calling("np.polyint", one_dimensional, gives=Held.ROW))
@floating
def polyint(p: Any, constant: Any = 0) -> Any:
    """The integral of a polynomial."""
    return normalized(np.polyint(to_vector(p, "polyint: p"), k=to_scalar(constant, "polyint: the constant")))


@base_function("q r")
@floating
def deconv(u: Any, v: Any, *, nargout: int = 1) -> Any:
    """The quotient and remainder of two polynomials."""
    from scipy.signal import deconvolve

    dividend, divisor = _coefficients("deconv", u), _coefficients("deconv", v)
    if not divisor[0]:
        raise ArgumentError("deconv: the first coefficient of the divisor must not be zero.")
    quotient, rest = deconvolve(dividend, divisor) if len(dividend) >= len(divisor) else (np.zeros(1), dividend.copy())
    as_rows = shape_of(u)[0] <= 1
    return first_outputs("deconv", nargout, oriented(quotient, as_rows), oriented(rest, as_rows))
