"""Sums and means over all the finite elements of a matrix or a cell array."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import ArrayLike

from nntoolbox.core.arrays import Array, as_matrix, outputs
from nntoolbox.core.cell import Cell
from nntoolbox.core.declarations import toolbox_function
from nntoolbox.core.kinds import REAL


def _finite_values(x: Any, what: str) -> Array:
    parts = [as_matrix(item, what).ravel() for item in x] if isinstance(x, Cell) else [as_matrix(x, what).ravel()]
    return np.concatenate([np.empty(0), *(part[np.isfinite(part)] for part in parts)])


def _statistic(name: str, x: Any, size: Callable[[Array], Array], mean: bool, nargout: int) -> Any:
    values = _finite_values(x, f"{name}: x")
    with np.errstate(over="ignore"):
        total = float(size(values).sum())
    return outputs(name, nargout, total / max(values.size, 1) if mean else total, values.size)


@overload
def sumsqr(x: ArrayLike | Cell, *, nargout: Literal[1] = 1) -> float: ...
@overload
def sumsqr(x: ArrayLike | Cell, *, nargout: Literal[2]) -> tuple[float, int]: ...
@toolbox_function("s n", REAL)
def sumsqr(x: ArrayLike | Cell, *, nargout: int = 1) -> Any:
    """The sum of the squares of the finite elements.

    Parameters
    ----------
    x : matrix or Cell of matrices
        NaN and infinite elements are left out.

    Returns
    -------
    s : float
        The sum, or 0 if no element is finite.
    n : int
        With ``nargout=2``: the number of finite elements.

    Examples
    --------
    >>> sumsqr([[1, 2], [3, 4]])
    30.0
    """
    return _statistic("sumsqr", x, np.square, False, nargout)


@overload
def meansqr(x: ArrayLike | Cell, *, nargout: Literal[1] = 1) -> float: ...
@overload
def meansqr(x: ArrayLike | Cell, *, nargout: Literal[2]) -> tuple[float, int]: ...
@toolbox_function("m n")
def meansqr(x: ArrayLike | Cell, *, nargout: int = 1) -> Any:
    """The mean of the squares of the finite elements.

    Parameters
    ----------
    x : matrix or Cell of matrices
        NaN and infinite elements are left out.

    Returns
    -------
    m : float
        The mean, or 0 if no element is finite.
    n : int
        With ``nargout=2``: the number of finite elements.

    Examples
    --------
    >>> meansqr([[1, 2], [3, 4]])
    7.5
    """
    return _statistic("meansqr", x, np.square, True, nargout)


@overload
def sumabs(x: ArrayLike | Cell, *, nargout: Literal[1] = 1) -> float: ...
@overload
def sumabs(x: ArrayLike | Cell, *, nargout: Literal[2]) -> tuple[float, int]: ...
@toolbox_function("s n")
def sumabs(x: ArrayLike | Cell, *, nargout: int = 1) -> Any:
    """The sum of the absolute values of the finite elements.

    Parameters
    ----------
    x : matrix or Cell of matrices
        NaN and infinite elements are left out.

    Returns
    -------
    s : float
        The sum, or 0 if no element is finite.
    n : int
        With ``nargout=2``: the number of finite elements.

    Examples
    --------
    >>> sumabs([1, -2])
    3.0
    """
    return _statistic("sumabs", x, np.abs, False, nargout)


@overload
def meanabs(x: ArrayLike | Cell, *, nargout: Literal[1] = 1) -> float: ...
@overload
def meanabs(x: ArrayLike | Cell, *, nargout: Literal[2]) -> tuple[float, int]: ...
@toolbox_function("m n")
def meanabs(x: ArrayLike | Cell, *, nargout: int = 1) -> Any:
    """The mean of the absolute values of the finite elements.

    Parameters
    ----------
    x : matrix or Cell of matrices
        NaN and infinite elements are left out.

    Returns
    -------
    m : float
        The mean, or 0 if no element is finite.
    n : int
        With ``nargout=2``: the number of finite elements.

    Examples
    --------
    >>> meanabs([1, -2])
    1.5
    """
    return _statistic("meanabs", x, np.abs, True, nargout)
