"""Values between known points."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_count, check_size
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.messages import warn
from nntoolbox.matlab.base.arguments import (
    before_text,
    choice,
    floating,
    to_finite,
    to_floating,
    to_plane,
    to_real,
    to_vector,
)
from nntoolbox.matlab.base.reductions import in_double
from nntoolbox.matlab.values import (
    Matrix,
    count_of,
    describe,
    expanded,
    first_outputs,
    is_empty,
    is_vector,
    normalized,
    shape_of,
    to_scalar,
    to_text,
)
from nntoolbox.plain.arrays.algebra import griddata_form, interp1_form, spline_form

_CUBICS = ("spline", "pchip", "cubic", "makima")
_STEPS = ("nearest", "previous", "next")


def cubic(x: Matrix) -> Any:
    """Keys's kernel with a = -1/2."""
    d = np.abs(x)
    return np.where(d <= 1, (1.5 * d - 2.5) * d**2 + 1, np.where(d <= 2, ((2.5 - 0.5 * d) * d - 4) * d + 2, 0))


def _cubic_curve(method: str, x: Matrix, y: Matrix, at: Matrix) -> Any:
    from scipy.interpolate import Akima1DInterpolator, CubicSpline, PchipInterpolator

    if y.dtype.kind == "c":
        return _cubic_curve(method, x, y.real, at) + 1j * _cubic_curve(method, x, y.imag, at)
    if not (is_known := ~np.isnan(y).any(axis=1)).all():
        warn(f"Points that hold NaN are left out of the {method!r} curve.", "MATLAB:chckxy:IgnoreNaN")
        x, y = x[is_known], y[is_known]
    if len(x) < 2 or np.isinf(y).any():
        raise ArgumentError(f"A {method!r} curve needs two or more points, and no infinite value.")
    if method == "makima" and len(x) > 2:
        return Akima1DInterpolator(x, y, method="makima", extrapolate=True)(at)
    return (CubicSpline if method == "spline" else PchipInterpolator)(x, y)(at)


def _curve(method: str, x: Matrix, y: Matrix, at: Matrix) -> Any:
    """The columns of `y`, known at the rising `x`, at other places."""
    if method in _CUBICS:
        return _cubic_curve(method, x, y, at)
    left = (np.searchsorted(x, at, side="right") - 1).clip(0, len(x) - 2)
    share = ((at - x[left]) / (x[left + 1] - x[left]))[:, np.newaxis]
    if method == "linear":
        between = y[left] + share * (y[left + 1] - y[left])
        return np.where(share == 0, y[left], np.where(share == 1, y[left + 1], between))
    takes_right = {"nearest": share >= 0.5, "previous": share >= 1, "next": share > 0}[method]
    has_none = {"nearest": False, "previous": share < 0, "next": share > 1}[method]
    return np.where(has_none, np.nan, np.where(takes_right, y[left + 1], y[left]))


def _sample_points(function: str, given: Any, count: int) -> Matrix:
    x = to_vector(to_real(given, f"{function}: the known places"), f"{function}: the known places")
    if len(x) != count or len(np.unique(x)) < max(count, 2) or not np.isfinite(x).all():
        raise SizeError(
            f"{function}: the known places must be two or more different numbers, one for each of {count} values."
        )
    return x


def _interpolated(function: str, x: Any, y: Matrix, places: Any, method: str, outside: Any = None) -> Matrix:
    """A row for each place, and a column for each column of `y`. With no value for `outside`, it extrapolates."""
    known, at = _sample_points(function, x, len(y)), to_real(places, f"{function}: the places").ravel(order="F")
    order = np.argsort(known)
    found = _curve(method, known[order], y[order], at)
    if outside is not None:
        found = np.where(((at < known.min()) | (at > known.max()))[:, np.newaxis], outside, found)
    return np.where(np.isnan(at)[:, np.newaxis], np.nan, found)


def _method(function: str, name: Any, known: Sequence[str]) -> str:
    """Old scripts mark a method with a star for evenly spaced points."""
    return "linear" if is_empty(name) else choice(function, to_text(name, f"{function}: the method").lstrip("*"), known)


@base_function("vq", plain=interp1_form)
@floating
def interp1(*args: Any) -> Any:
    """``interp1(x, y, places, method, outside)``: values between known ones.

    Outside the known range they are NaN, a given number or ``"extrap"``; the cubic methods extrapolate by default.

    >>> interp1([1, 2], [10, 20], [1.5, 3])
    array([[15., nan]])
    """
    if len(args) == 2 or (len(args) > 2 and isinstance(args[2], str)):
        args = (np.arange(1.0, 1 + (count_of(args[0]) if is_vector(args[0]) else shape_of(args[0])[0])), *args)
    if not 3 <= len(args) <= 5:
        raise ArgumentError("interp1: expected interp1(x, y, places), and then a method and a value for outside.")
    y = to_plane(args[1], "interp1: y")
    method = _method("interp1", args[3] if args[3:] else None, ("linear", *_STEPS, *_CUBICS))
    outside = args[4] if args[4:] else "extrap" if method in _CUBICS else math.nan
    is_extrapolated = isinstance(outside, str) and choice("interp1", outside, ["extrap"])
    fill = None if is_extrapolated else to_scalar(outside, "interp1: the value outside")
    found = _interpolated("interp1", args[0], y.reshape(-1, 1) if is_vector(y) else y, args[2], method, fill)
    if is_vector(args[2]) and not is_vector(y):
        return normalized(found)
    return normalized(found.reshape(*shape_of(args[2]), found.shape[1], order="F"))


def _through(method: str, x: Any, y: Any, places: Any) -> Any:
    """A curve for a vector, or for each row of a matrix."""
    if places is None:
        raise ArgumentError(f"{method}: the piecewise form is not supported. Write {method}(x, y, places).")
    values = to_plane(y, f"{method}: y")
    columns = values.reshape(-1, 1) if is_vector(values) else values.T
    if method == "spline" and len(columns) == count_of(x) + 2:
        found = _clamped_spline(x, columns, places)
    else:
        found = _interpolated(method, x, columns, places, method)
    if is_vector(values):
        return normalized(found.reshape(shape_of(places), order="F"))
    return normalized(found.T if is_vector(places) else found.T.reshape(len(values), *shape_of(places), order="F"))


def _clamped_spline(x: Any, y: Matrix, places: Any) -> Matrix:
    """The first and last rows of `y` are the slopes at the ends."""
    from scipy.interpolate import CubicSpline

    known, values = _sample_points("spline", x, len(y) - 2), to_finite(y, "spline: y with end slopes")
    order = np.argsort(known)
    ends: Any = (1, values[0]), (1, values[-1])
    return CubicSpline(known[order], values[1:-1][order], bc_type=ends)(
        to_real(places, "spline: the places").ravel(order="F")
    )


@base_function("s", plain=spline_form)
@floating
def spline(x: Any, y: Any, places: Any = None) -> Any:
    """The not-a-knot cubic spline through points, at other places. Two more values, around `y`, are the end slopes."""
    return _through("spline", x, y, places)


@base_function("p")
@floating
def pchip(x: Any, y: Any, places: Any = None) -> Any:
    """The shape-preserving cubic through points, at other places."""
    return _through("pchip", x, y, places)


def _places(function: str, x: Any, y: Any) -> Any:
    return np.broadcast_arrays(*expanded(function, *(to_real(at, f"{function}: a place") for at in (x, y))))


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


def _grid_axis(given: Any, Z: Matrix, axis: int) -> Matrix:
    """The places of the rows or columns of `Z`, from a vector or from a matrix that `meshgrid` made."""
    places = to_plane(given, "interp2: the grid")
    if not is_vector(places):
        if places.shape != Z.shape or np.diff(places, axis=1 - axis).any():
            raise SizeError("interp2: X and Y must be vectors, or matrices of Z's size as meshgrid makes them.")
        places = places.take(0, 1 - axis)
    return _sample_points("interp2", places, Z.shape[axis])


def _on_grid(method: str, axes: Sequence[Matrix], Z: Matrix, y: Matrix, x: Matrix) -> Any:
    """Values at the places (x, y) on a grid whose rows and columns stand at the rising `axes`."""
    from scipy.interpolate import RectBivariateSpline, RegularGridInterpolator

    if Z.dtype.kind == "c":
        return _on_grid(method, axes, Z.real, y, x) + 1j * _on_grid(method, axes, Z.imag, y, x)
    pairs = list(zip(axes, (y, x), strict=True))
    if method == "cubic" and all(
        len(axis) > 2 and np.allclose(np.diff(axis), axis[1] - axis[0], atol=0) for axis in axes
    ):
        return _by_cubic_convolution(Z, *((at - axis[0]) / (axis[1] - axis[0]) for axis, at in pairs))
    if method in ("spline", "cubic"):
        box = [end([*axis, *at[np.isfinite(at)]]) for axis, at in pairs for end in (min, max)]
        row_degree, column_degree = (min(3, n - 1) for n in Z.shape)
        known = to_finite(Z, "interp2: for a spline Z")
        surface = RectBivariateSpline(axes[0], axes[1], known, box, kx=row_degree, ky=column_degree)
        return np.where(np.isfinite(x + y), surface.ev(y, x), np.nan)
    if method == "nearest":  # halfway between two points MATLAB takes the upper one, and SciPy the lower
        y, x = (_curve(method, axis, axis[:, np.newaxis], at.ravel()).reshape(at.shape) + 0 * at for axis, at in pairs)
    kind: Any = method
    return RegularGridInterpolator(tuple(axes), Z.astype(float), kind, bounds_error=False)((y, x))


def _refined_places(Z: Matrix, halvings: Any) -> list[Matrix]:
    parts = 2 ** min(as_count(halvings, "interp2: the number of halvings"), 64)
    check_size([max(n, 2) * parts for n in Z.shape], "interp2: the result")
    y, x = (1 + np.arange((n - 1) * parts + 1) / parts for n in Z.shape)
    return [x[np.newaxis], y[:, np.newaxis]]


@base_function("Vq")
@floating
def interp2(*args: Any) -> Any:
    """``interp2(X, Y, Z, x, y, method, outside)`` on a grid, or ``interp2(Z, k)`` with the steps halved `k` times.

    The methods are ``"linear"``, ``"nearest"``, ``"cubic"`` and ``"spline"``, which alone extrapolates.
    """
    arrays, rest = before_text(args)
    if len(arrays) not in (1, 2, 3, 5) or len(rest) > 2:
        raise ArgumentError("interp2: expected interp2(X, Y, Z, x, y) or interp2(Z, x, y), and then a method.")
    method = _method(
        "interp2", rest[0].lstrip("*").removeprefix("bi") if rest else None, ("linear", "nearest", "cubic", "spline")
    )
    Z = to_plane(arrays[2 if len(arrays) == 5 else 0], "interp2: Z")
    X, Y = arrays[:2] if len(arrays) == 5 else (np.arange(1.0, n + 1)[np.newaxis] for n in Z.shape[::-1])
    rows, columns = _grid_axis(Y, Z, 0), _grid_axis(X, Z, 1)
    x, y = _places("interp2", *(arrays[-2:] if len(arrays) > 2 else _refined_places(Z, arrays[1] if arrays[1:] else 1)))
    found = _on_grid(method, (np.sort(rows), np.sort(columns)), Z[np.ix_(rows.argsort(), columns.argsort())], y, x)
    if len(rest) < 2 and method == "spline":
        return normalized(found)
    is_outside = (x < columns.min()) | (x > columns.max()) | (y < rows.min()) | (y > rows.max())
    return normalized(
        np.where(is_outside, to_scalar(rest[1], "interp2: the value outside") if rest[1:] else np.nan, found)
    )


def _scattered(x: Any, y: Any, z: Any) -> tuple[Matrix, Matrix]:
    """The distinct points as complex numbers, and the mean of the values at each."""
    X, Y, values = to_real(x, "griddata: x"), to_real(y, "griddata: y"), to_floating(z, "griddata: z")
    if X.size != values.size and values.shape == (Y.size, X.size):
        X, Y = np.meshgrid(X, Y)
    if not X.size == Y.size == values.size > 0 or not (np.isfinite(X).all() and np.isfinite(Y).all()):
        raise SizeError(
            f"griddata: expected a finite x and y for each z, got {describe(x)}, {describe(y)} and {describe(z)}."
        )
    points, groups, counts = np.unique(X.ravel("F") + 1j * Y.ravel("F"), return_inverse=True, return_counts=True)
    if len(points) < values.size:
        warn("griddata: the values at repeated points were averaged.", "MATLAB:griddata:DuplicateDataPoints")
    totals = np.zeros(len(points), in_double(values).dtype)
    np.add.at(totals, groups, values.ravel("F"))
    return points, totals / counts


@base_function("Xq Yq Vq", plain=griddata_form)
@floating
def griddata(x: Any, y: Any, z: Any, at_x: Any, at_y: Any, method: Any = "linear", *, nargout: int = 1) -> Any:
    """Values between scattered points, by ``"linear"``, ``"nearest"``, ``"cubic"`` or ``"v4"`` (biharmonic)."""
    import scipy.interpolate
    from scipy.spatial import QhullError

    (points, values), (X, Y) = _scattered(x, y, z), _places("griddata", at_x, at_y)
    kind: Any = choice("griddata", method, ("linear", "nearest", "cubic", "v4"))
    is_finite = np.isfinite(X + Y)
    at = np.where(is_finite, X + 1j * Y, 0)
    if kind == "v4":
        Z = _green(at, points) @ np.linalg.pinv(_green(points, points)).dot(values)
    else:
        try:
            Z = scipy.interpolate.griddata((points.real, points.imag), values, (at.real, at.imag), kind)
        except QhullError:
            raise ArgumentError("griddata: it needs three or more points that are not on one line.") from None
    Z = np.where(is_finite, Z, np.nan)
    return normalized(Z) if nargout <= 1 else first_outputs("griddata", nargout, X.copy(), Y.copy(), Z)


def _green(places: Matrix, points: Matrix) -> Any:
    """Sandwell's Green function of the biharmonic equation in the plane."""
    distance = np.abs(places[..., np.newaxis] - points)
    return distance**2 * (np.log(distance + (distance == 0)) - 1)
