"""Version 4's scaling functions, which pass their settings as plain vectors."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import ArrayLike

from nntoolbox.core import infer
from nntoolbox.core.arrays import Array, as_column, as_finite, as_matrix, outputs, refuse_infinite, shape_text
from nntoolbox.core.declarations import toolbox_function
from nntoolbox.core.errors import ArgumentTypeError, SizeError
from nntoolbox.core.kinds import REALS
from nntoolbox.core.struct import Struct
from nntoolbox.processing.mappings import Scale
from nntoolbox.processing.processes import Process, mapminmax, mapstd, processpca


def _fitted(function: str, process: Process, fields: tuple[str, str], given: list[Any], nargout: int | None) -> Any:
    results = []
    for data in given:
        if data is not None:
            y, ps = process(refuse_infinite(as_matrix(data, f"{function}: the data"), f"{function}: the data"))
            results += [y, ps[fields[0]], ps[fields[1]]]
    return outputs(function, nargout or len(results), *results)


def _second(function: Callable[..., Array], targets: tuple[Any, ...]) -> list[Array]:
    if len(targets) not in (0, 3):
        raise ArgumentTypeError(f"{function.__name__} takes three arguments for each matrix, got {3 + len(targets)}.")
    return [function(*targets)] if targets else []


def _scale(function: str, process: Process, data: Any, **vectors: Any) -> tuple[Scale, Array]:
    columns = {name: as_column(value, f"{function}: the settings") for name, value in vectors.items()}
    matrix = as_matrix(data, f"{function}: the data")
    for column in columns.values():
        if column.size not in (1, len(matrix)):
            raise SizeError(f"{function}: the settings are for {column.size} rows, got {shape_text(matrix.shape)}.")
    mapping = process.mapping(Struct(process.parameters(), **columns))
    assert isinstance(mapping, Scale)
    return mapping, matrix


@overload
def premnmx(p: ArrayLike, t: ArrayLike | None = None, *, nargout: Literal[1]) -> Array: ...  # type: ignore[overload-overlap]
@overload
def premnmx(p: ArrayLike, t: ArrayLike | None = None, *, nargout: int | None = None) -> tuple[Array, ...]: ...
@toolbox_function("pn minp maxp tn mint maxt", *[infer.if_real(REALS)] * 6, returns=lambda given: 3 * len(given))
def premnmx(p: ArrayLike, t: ArrayLike | None = None, *, nargout: int | None = None) -> Any:
    """Map each row to [-1, 1]: pn = 2 (p - minp) / (maxp - minp) - 1.

    A constant row is left alone. Scale later inputs with `tramnmx`, and turn outputs back with `postmnmx`.

    Parameters
    ----------
    p : R x Q matrix
        The inputs.
    t : S x Q matrix, optional
        The targets.

    Returns
    -------
    pn : R x Q matrix
        The scaled inputs.
    minp, maxp : R x 1 matrices
        Each row's least and greatest value.
    tn, mint, maxt : matrices
        The same for the targets, if they are given. ``nargout=n`` gives only the first n results.

    Examples
    --------
    >>> pn, minp, maxp = premnmx([0, 5, 10])
    >>> pn
    array([[-1.,  0.,  1.]])
    """
    return _fitted("premnmx", mapminmax, ("xmin", "xmax"), [p, t], nargout)


@toolbox_function("pn", infer.if_numbers(REALS))
def tramnmx(p: ArrayLike, minp: ArrayLike, maxp: ArrayLike) -> Array:
    """Scale new data as `premnmx` scaled the old: pn = 2 (p - minp) / (maxp - minp) - 1.

    Parameters
    ----------
    p : R x Q matrix
        The new data.
    minp, maxp : R x 1 matrices
        Each row's least and greatest value, from `premnmx`.

    Returns
    -------
    pn : R x Q matrix
        The scaled data.

    Examples
    --------
    >>> tramnmx([5, 20], 0, 10)
    array([[0., 3.]])
    """
    mapping, data = _scale("tramnmx", mapminmax, p, xmin=minp, xmax=maxp)
    return mapping.apply(data)


@overload
def postmnmx(
    pn: ArrayLike, minp: ArrayLike, maxp: ArrayLike, *targets: ArrayLike, nargout: Literal[1] = 1
) -> Array: ...
@overload
def postmnmx(
    pn: ArrayLike, minp: ArrayLike, maxp: ArrayLike, *targets: ArrayLike, nargout: Literal[2]
) -> tuple[Array, Array]: ...
@toolbox_function("p t", infer.if_numbers(REALS))
def postmnmx(pn: ArrayLike, minp: ArrayLike, maxp: ArrayLike, *targets: ArrayLike, nargout: int = 1) -> Any:
    """Undo `premnmx`: p = (pn + 1) (maxp - minp) / 2 + minp.

    Parameters
    ----------
    pn : R x Q matrix
        Scaled data, usually a network's outputs.
    minp, maxp : R x 1 matrices
        Each row's least and greatest value, from `premnmx`.
    *targets
        ``tn, mint, maxt``: the same three for a second matrix.

    Returns
    -------
    p : R x Q matrix
        The data in their own units.
    t : S x Q matrix
        With ``nargout=2``: the second matrix in its own units.

    Examples
    --------
    >>> postmnmx([0, 3], 0, 10)
    array([[ 5., 20.]])
    """
    mapping, data = _scale("postmnmx", mapminmax, pn, xmin=minp, xmax=maxp)
    return outputs("postmnmx", nargout, mapping.reverse(data), *_second(postmnmx, targets))


@overload
def prestd(p: ArrayLike, t: ArrayLike | None = None, *, nargout: Literal[1]) -> Array: ...  # type: ignore[overload-overlap]
@overload
def prestd(p: ArrayLike, t: ArrayLike | None = None, *, nargout: int | None = None) -> tuple[Array, ...]: ...
@toolbox_function("pn meanp stdp tn meant stdt", *[infer.if_real(REALS)] * 6, returns=lambda given: 3 * len(given))
def prestd(p: ArrayLike, t: ArrayLike | None = None, *, nargout: int | None = None) -> Any:
    """Give each row mean 0 and standard deviation 1: pn = (p - meanp) / stdp.

    A constant row is left alone. Scale later inputs with `trastd`, and turn outputs back with `poststd`.

    Parameters
    ----------
    p : R x Q matrix
        The inputs.
    t : S x Q matrix, optional
        The targets.

    Returns
    -------
    pn : R x Q matrix
        The scaled inputs.
    meanp, stdp : R x 1 matrices
        Each row's mean and standard deviation.
    tn, meant, stdt : matrices
        The same for the targets, if they are given. ``nargout=n`` gives only the first n results.

    Examples
    --------
    >>> pn, meanp, stdp = prestd([1, 2, 3])
    >>> pn
    array([[-1.,  0.,  1.]])
    """
    return _fitted("prestd", mapstd, ("xmean", "xstd"), [p, t], nargout)


@toolbox_function("pn", infer.if_numbers(REALS))
def trastd(p: ArrayLike, meanp: ArrayLike, stdp: ArrayLike) -> Array:
    """Scale new data as `prestd` scaled the old: pn = (p - meanp) / stdp.

    Parameters
    ----------
    p : R x Q matrix
        The new data.
    meanp, stdp : R x 1 matrices
        Each row's mean and standard deviation, from `prestd`.

    Returns
    -------
    pn : R x Q matrix
        The scaled data.

    Examples
    --------
    >>> trastd([4], 2, 0.5)
    array([[4.]])
    """
    mapping, data = _scale("trastd", mapstd, p, xmean=meanp, xstd=stdp)
    return mapping.apply(data)


@overload
def poststd(
    pn: ArrayLike, meanp: ArrayLike, stdp: ArrayLike, *targets: ArrayLike, nargout: Literal[1] = 1
) -> Array: ...
@overload
def poststd(
    pn: ArrayLike, meanp: ArrayLike, stdp: ArrayLike, *targets: ArrayLike, nargout: Literal[2]
) -> tuple[Array, Array]: ...
@toolbox_function("p t", infer.if_numbers(REALS))
def poststd(pn: ArrayLike, meanp: ArrayLike, stdp: ArrayLike, *targets: ArrayLike, nargout: int = 1) -> Any:
    """Undo `prestd`: p = pn stdp + meanp.

    Parameters
    ----------
    pn : R x Q matrix
        Scaled data, usually a network's outputs.
    meanp, stdp : R x 1 matrices
        Each row's mean and standard deviation, from `prestd`.
    *targets
        ``tn, meant, stdt``: the same three for a second matrix.

    Returns
    -------
    p : R x Q matrix
        The data in their own units.
    t : S x Q matrix
        With ``nargout=2``: the second matrix in its own units.

    Examples
    --------
    >>> poststd([4], 2, 0.5)
    array([[4.]])
    """
    mapping, data = _scale("poststd", mapstd, pn, xmean=meanp, xstd=stdp)
    return outputs("poststd", nargout, mapping.reverse(data), *_second(poststd, targets))


@overload
def prepca(p: ArrayLike, min_frac: float = 0, *, nargout: Literal[2] = 2) -> tuple[Array, Array]: ...
@overload
def prepca(p: ArrayLike, min_frac: float = 0, *, nargout: Literal[1]) -> Array: ...
@toolbox_function("ptrans transMat", returns=2)
def prepca(p: ArrayLike, min_frac: float = 0, *, nargout: int = 2) -> Any:
    """Rotate the data to their principal components, and drop the small ones: ptrans = transMat p.

    Parameters
    ----------
    p : R x Q matrix
        Inputs with mean 0, as `prestd` gives them.
    min_frac : float, default 0
        Components with less than this share of the total variance are dropped.

    Returns
    -------
    ptrans : K x Q matrix
        The components that are kept, largest first. With ``nargout=1`` it comes alone.
    transMat : K x R matrix
        The rotation, for `trapca`.

    Examples
    --------
    >>> ptrans, transMat = prepca([[-1, 0, 1], [-2, 0, 2]], 0.01)
    >>> transMat.shape
    (1, 2)
    """
    y, ps = processpca(as_finite(p, "prepca: p"), min_frac)
    return outputs("prepca", nargout, y, np.ascontiguousarray(ps.transform))


@toolbox_function("ptrans", REALS)
@np.errstate(all="ignore")
def trapca(p: ArrayLike, transMat: ArrayLike) -> Array:
    """Project new data on the components that `prepca` found: ptrans = transMat p.

    Parameters
    ----------
    p : R x Q matrix
        The new data, scaled as the old were.
    transMat : K x R matrix
        The rotation, from `prepca`.

    Returns
    -------
    ptrans : K x Q matrix
        The components.

    Examples
    --------
    >>> trapca([[1], [2]], [[0.6, 0.8]])
    array([[2.2]])
    """
    matrix, data = as_matrix(transMat, "trapca: transMat"), as_matrix(p, "trapca: p")
    if matrix.shape[1] != len(data):
        raise SizeError(f"trapca: transMat is for {matrix.shape[1]} rows, but p is {shape_text(data.shape)}.")
    return matrix @ data
