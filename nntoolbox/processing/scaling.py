"""Version 4's scaling functions, which pass their settings as plain vectors."""

from typing import Any

import numpy as np

from nntoolbox.core import infer
from nntoolbox.core.arrays import Array, as_column, as_finite, as_matrix, outputs, refuse_infinite, shape_text
from nntoolbox.core.declarations import toolbox_function
from nntoolbox.core.errors import SizeError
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


def _scale(function: str, process: Process, data: Any, **vectors: Any) -> tuple[Scale, Array]:
    columns = {name: as_column(value, f"{function}: the settings") for name, value in vectors.items()}
    matrix = as_matrix(data, f"{function}: the data")
    for column in columns.values():
        if column.size not in (1, len(matrix)):
            raise SizeError(f"{function}: the settings are for {column.size} rows, got {shape_text(matrix.shape)}.")
    mapping = process.mapping(Struct(process.parameters(), **columns))
    assert isinstance(mapping, Scale)
    return mapping, matrix


@toolbox_function("pn minp maxp tn mint maxt", *[infer.if_real(REALS)] * 6, returns=lambda given: 3 * len(given))
def premnmx(p: Any, t: Any = None, *, nargout: int | None = None) -> Any:
    """Map each row to [-1, 1]. Returns ``pn, minp, maxp`` and, given targets, ``tn, mint, maxt`` too.

    >>> pn, minp, maxp = premnmx([0, 5, 10])
    >>> pn
    array([[-1.,  0.,  1.]])
    """
    return _fitted("premnmx", mapminmax, ("xmin", "xmax"), [p, t], nargout)


@toolbox_function("y", infer.if_numbers(REALS))
def tramnmx(p: Any, minp: Any, maxp: Any) -> Array:
    """Scale new data by the ranges that `premnmx` found.

    >>> tramnmx([5, 20], 0, 10)
    array([[0., 3.]])
    """
    mapping, data = _scale("tramnmx", mapminmax, p, xmin=minp, xmax=maxp)
    return mapping.apply(data)


@toolbox_function("p t", infer.if_numbers(REALS))
def postmnmx(pn: Any, minp: Any, maxp: Any, *targets: Any, nargout: int = 1) -> Any:
    """Undo `premnmx`. With ``tn, mint, maxt`` as well, the second output is the targets.

    >>> postmnmx([0, 3], 0, 10)
    array([[ 5., 20.]])
    """
    mapping, data = _scale("postmnmx", mapminmax, pn, xmin=minp, xmax=maxp)
    return outputs("postmnmx", nargout, mapping.reverse(data), *([postmnmx(*targets)] if targets else []))


@toolbox_function("pn meanp stdp tn meant stdt", *[infer.if_real(REALS)] * 6, returns=lambda given: 3 * len(given))
def prestd(p: Any, t: Any = None, *, nargout: int | None = None) -> Any:
    """Give each row mean 0 and deviation 1. Returns ``pn, meanp, stdp`` and, given targets, ``tn, meant, stdt``.

    >>> pn, meanp, stdp = prestd([1, 2, 3])
    >>> pn
    array([[-1.,  0.,  1.]])
    """
    return _fitted("prestd", mapstd, ("xmean", "xstd"), [p, t], nargout)


@toolbox_function("y", infer.if_numbers(REALS))
def trastd(p: Any, meanp: Any, stdp: Any) -> Array:
    """Scale new data by the means and deviations that `prestd` found.

    >>> trastd([4], 2, 0.5)
    array([[4.]])
    """
    mapping, data = _scale("trastd", mapstd, p, xmean=meanp, xstd=stdp)
    return mapping.apply(data)


@toolbox_function("p t", infer.if_numbers(REALS))
def poststd(pn: Any, meanp: Any, stdp: Any, *targets: Any, nargout: int = 1) -> Any:
    """Undo `prestd`. With ``tn, meant, stdt`` as well, the second output is the targets.

    >>> poststd([4], 2, 0.5)
    array([[4.]])
    """
    mapping, data = _scale("poststd", mapstd, pn, xmean=meanp, xstd=stdp)
    return outputs("poststd", nargout, mapping.reverse(data), *([poststd(*targets)] if targets else []))


@toolbox_function("ptrans transMat", returns=2)
def prepca(p: Any, min_frac: Any = 0, *, nargout: int = 2) -> Any:
    """Principal components that each hold at least `min_frac` of the variance. Returns ``ptrans, transMat``.

    >>> ptrans, transMat = prepca([[-1, 0, 1], [-2, 0, 2]], 0.01)
    >>> transMat.shape
    (1, 2)
    """
    y, ps = processpca(as_finite(p, "prepca: p"), min_frac)
    return outputs("prepca", nargout, y, np.ascontiguousarray(ps.transform))


@toolbox_function("y", REALS)
@np.errstate(all="ignore")
def trapca(p: Any, transMat: Any) -> Array:
    """Project new data on the components that `prepca` found.

    >>> trapca([[1], [2]], [[0.6, 0.8]])
    array([[2.2]])
    """
    matrix, data = as_matrix(transMat, "trapca: transMat"), as_matrix(p, "trapca: p")
    if matrix.shape[1] != len(data):
        raise SizeError(f"trapca: transMat is for {matrix.shape[1]} rows, but p is {shape_text(data.shape)}.")
    return matrix @ data
