"""Polynomials and interpolation."""

import functools
import math
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_count, as_number
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.messages import warn
from nntoolbox.core.struct import Struct
from nntoolbox.matlab.base.arguments import choice, quiet, to_floating, to_plane, to_vector
from nntoolbox.matlab.base.images import cubic
from nntoolbox.matlab.values import Matrix, describe, expanded, first_outputs, is_empty, is_vector, normalized

_CURVES = ("linear", "nearest", "previous", "next", "spline", "pchip", "cubic")


@base_function("p S mu")
def polyfit(x: Any, y: Any, degree: Any, *, nargout: int = 1) -> Any:
    """The least-squares polynomial, highest power first; its error structure; and, if asked for, x's scaling.

    >>> polyfit([0, 1, 2], [1, 3, 5], 1).round(9)
    array([[2., 1.]])
    """
    from nntoolbox.matlab.language.operators import mldivide

    at, values = (to_floating(v, "polyfit: the data").ravel(order="F") for v in (x, y))
    if len(at) != len(values):
        raise SizeError(f"polyfit: x and y need as many elements, got {describe(x)} and {describe(y)}.")
    centre, scale = (at.mean(), at.std(ddof=1)) if nargout > 2 else (0.0, 1.0)
    powers = np.vander((at - centre) / scale, as_count(degree, "polyfit: the degree") + 1)
    if powers.shape[1] > len(at):
        warn("polyfit: the polynomial is not unique, because its degree is not below the number of points.")
    Q, R = np.linalg.qr(powers)
    p = np.ravel(mldivide(R, (Q.conj().T @ values).reshape(-1, 1)))
    errors = Struct(R=R, df=float(max(len(at) - len(p), 0)), normr=float(np.linalg.norm(values - powers @ p)))
    return first_outputs("polyfit", nargout, p, errors, np.array([[centre], [scale]]))


@base_function()
@quiet
def polyval(p: Any, x: Any, errors: Any = None, scaling: Any = None) -> Any:
    """The values of a polynomial, with the scaling that `polyfit` gave, if any."""
    centre, scale = (0.0, 1.0) if is_empty(scaling) else to_vector(scaling, "polyval: the scaling")
    at, coefficients = (to_floating(x, "polyval: x") - centre) / scale, to_vector(p, "polyval: p")
    first = np.full(at.shape, coefficients[0] if len(coefficients) else 0.0)
    return normalized(functools.reduce(lambda total, term: total * at + term, coefficients[1:], first))


@base_function()
def roots(p: Any) -> Any:
    """The roots of a polynomial, as a column."""
    return normalized(np.roots(to_vector(p, "roots: p")).reshape(-1, 1))


@base_function()
def poly(r: Any) -> Any:
    """The polynomial with these roots, or the characteristic polynomial of a matrix."""
    return normalized(
        np.asarray(np.poly(to_vector(r, "poly: r") if is_vector(r) or is_empty(r) else to_plane(r, "poly")))
    )


@base_function()
def polyder(p: Any) -> Any:
    """The derivative of a polynomial."""
    derivative = np.trim_zeros(np.polyder(to_vector(p, "polyder: p")), "f")
    return normalized(derivative) if len(derivative) else 0.0


@base_function()
def polyint(p: Any, constant: Any = 0) -> Any:
    """The integral of a polynomial."""
    return normalized(np.polyint(to_vector(p, "polyint: p"), k=as_number(constant, "polyint: the constant")))


def _curve(method: str, x: Matrix, y: Matrix, at: Matrix) -> Any:
    """The columns of `y`, known at the rising `x`, at other places."""
    if method in ("spline", "pchip", "cubic"):
        from scipy.interpolate import CubicSpline, PchipInterpolator

        return (CubicSpline if method == "spline" else PchipInterpolator)(x, y)(at)
    left = (np.searchsorted(x, at, side="right") - 1).clip(0, len(x) - 2)
    share = ((at - x[left]) / (x[left + 1] - x[left]))[:, np.newaxis]
    if method == "linear":
        between = y[left] + share * (y[left + 1] - y[left])
        return np.where(share == 0, y[left], np.where(share == 1, y[left + 1], between))
    return np.where({"nearest": share >= 0.5, "previous": share >= 1, "next": share > 0}[method], y[left + 1], y[left])


@base_function()
@quiet
def interp1(*args: Any) -> Any:
    """``interp1(x, y, places, method, outside)``: values between known ones.

    Outside the known range they are NaN, a given number or ``"extrap"``; the cubic methods always extrapolate.

    >>> interp1([1, 2], [10, 20], [1.5, 3])
    array([[15., nan]])
    """
    if len(args) == 2 or isinstance(args[2], str):
        args = (np.arange(1.0, 1 + (np.size(args[0]) if is_vector(args[0]) else len(args[0]))), *args)
    x, y, at = to_vector(args[0], "interp1: x"), to_plane(args[1], "interp1: y"), to_floating(args[2], "interp1")
    y = y.reshape(-1, 1) if is_vector(y) else y
    if len(x) != len(y) or len(np.unique(x)) < max(len(x), 2):
        raise SizeError("interp1: x must be two or more different numbers, one for each value or row of y.")
    method = choice("interp1", args[3].lstrip("*"), _CURVES) if args[3:] and not is_empty(args[3]) else "linear"
    outside = args[4] if args[4:] else "extrap" if method in _CURVES[4:] else math.nan
    order, places = np.argsort(x), at.ravel(order="F")
    found = _curve(method, x[order], y[order], places)
    if not (isinstance(outside, str) and choice("interp1", outside, ["extrap"])):
        found[(places < x.min()) | (places > x.max())] = as_number(outside, "interp1: the value outside")
    found[np.isnan(places)] = np.nan
    return normalized(found.reshape(at.shape, order="F") if y.shape[1] == 1 else found)


def _through(method: str, x: Any, y: Any, places: Any) -> Any:
    if is_vector(y):
        return interp1(x, y, places, method)
    return normalized(np.atleast_2d(interp1(x, to_plane(y, f"{method}: y").T, places, method)).T)


@base_function()
def spline(x: Any, y: Any, places: Any) -> Any:
    """The not-a-knot cubic spline through points, at other places."""
    return _through("spline", x, y, places)


@base_function()
def pchip(x: Any, y: Any, places: Any) -> Any:
    """The shape-preserving cubic through points, at other places."""
    return _through("pchip", x, y, places)


def _places(function: str, x: Any, y: Any) -> Any:
    return np.broadcast_arrays(
        *expanded(function, to_plane(x, f"{function}: a place"), to_plane(y, f"{function}: a place"))
    )


def _by_cubic_convolution(Z: Matrix, rows: Matrix, columns: Matrix) -> Any:
    """Keys's interpolation at places counted from 0, with his parabolic continuation beyond the edges."""
    inside = (rows >= -1e-9) & (rows <= len(Z) - 1 + 1e-9) & (columns >= -1e-9) & (columns <= Z.shape[1] - 1 + 1e-9)
    top, left = (
        np.where(inside, x, 0).astype(int).clip(0, n - 2) for x, n in zip((rows, columns), Z.shape, strict=True)
    )
    for _ in range(2):
        Z = np.vstack([3 * Z[0] - 3 * Z[1] + Z[2], Z, 3 * Z[-1] - 3 * Z[-2] + Z[-3]]).T
    terms = (
        Z[top + i, left + j] * cubic(rows - top - i + 1) * cubic(columns - left - j + 1) for i, j in np.ndindex(4, 4)
    )
    return np.where(inside, sum(terms), np.nan)


@base_function()
def interp2(*args: Any) -> Any:
    """``interp2(X, Y, Z, x, y, method)`` on a grid, by ``"linear"``, ``"nearest"``, ``"cubic"`` or ``"spline"``."""
    from scipy.interpolate import RectBivariateSpline, RegularGridInterpolator

    arrays = [to_plane(arg, "interp2: an argument") for arg in args if not isinstance(arg, str)]
    named = args[-1].lstrip("*").removeprefix("bi") if isinstance(args[-1], str) else "linear"
    method = choice("interp2", named, ("linear", "nearest", "cubic", "spline"))
    if len(arrays) not in (3, 5):
        raise ArgumentError("interp2: expected interp2(X, Y, Z, x, y) or interp2(Z, x, y), and then a method.")
    Z, (x, y) = arrays[-3], _places("interp2", *arrays[-2:])
    X, Y = arrays[:2] if len(arrays) == 5 else (np.arange(1.0, n + 1)[np.newaxis] for n in Z.shape[::-1])
    axes = Y.ravel() if is_vector(Y) else Y[:, 0], X.ravel() if is_vector(X) else X[0]
    if method == "cubic" and all(len(axis) > 2 and np.allclose(np.diff(axis), axis[1] - axis[0]) for axis in axes):
        return normalized(
            _by_cubic_convolution(
                Z, *((at - axis[0]) / (axis[1] - axis[0]) for axis, at in zip(axes, (y, x), strict=True))
            )
        )
    if method in ("spline", "cubic"):
        box = [end([*axis, *at.flat]) for axis, at in zip(axes, (y, x), strict=True) for end in (min, max)]
        return normalized(RectBivariateSpline(*axes, Z, box, *(min(3, n - 1) for n in Z.shape)).ev(y, x))
    # Halfway between two points MATLAB takes the upper one, and SciPy the lower.
    if method == "nearest":
        y, x = (interp1(axis, axis, at, "nearest") for axis, at in zip(axes, (y, x), strict=True))
    return normalized(RegularGridInterpolator(axes, Z, bounds_error=False)((y, x)))


@base_function("Xq Yq Vq")
def griddata(x: Any, y: Any, z: Any, at_x: Any, at_y: Any, method: Any = "linear", *, nargout: int = 1) -> Any:
    """Values between scattered points, by ``"linear"``, ``"nearest"``, ``"cubic"`` or ``"v4"`` (biharmonic)."""
    import scipy.interpolate

    known = np.column_stack([to_floating(v, "griddata: the points").ravel(order="F") for v in (x, y, z)])
    X, Y = _places("griddata", at_x, at_y)
    kind: Any = choice("griddata", method, ("linear", "nearest", "cubic", "v4"))
    if kind == "v4":
        points = known[:, 0] + 1j * known[:, 1]
        Z = _green(X + 1j * Y, points) @ np.linalg.lstsq(_green(points, points), known[:, 2])[0]
    else:
        Z = scipy.interpolate.griddata(known[:, :2], known[:, 2], (X, Y), kind)
    return normalized(Z) if nargout <= 1 else first_outputs("griddata", nargout, X.copy(), Y.copy(), Z)


def _green(places: Matrix, points: Matrix) -> Any:
    """Sandwell's Green function of the biharmonic equation in the plane."""
    distance = np.abs(places[..., np.newaxis] - points)
    return distance**2 * (np.log(distance + (distance == 0)) - 1)
