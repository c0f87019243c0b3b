"""Values gathered by their subscripts."""

import math
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_counts, check_size, shape_text
from nntoolbox.core.declarations import Role, base_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.sizes import size_from
from nntoolbox.matlab.base import reductions
from nntoolbox.matlab.base.arguments import (
    quiet,
    to_plane,
    to_switch,
)
from nntoolbox.matlab.language.calls import as_function
from nntoolbox.matlab.values import (
    Matrix,
    cast_to,
    class_of,
    describe,
    elements_of,
    is_cell,
    is_empty,
    is_scalar,
    new_like,
    normalized,
    object_array,
    to_array,
    to_numeric,
)


def _subscripts(subs: Any) -> Matrix:
    """A row of subscripts from 0 for each value."""
    if is_cell(subs):
        columns = [as_counts(column, "accumarray: the subscripts", 1) for column in elements_of(subs).flat]
        if len(set(map(len, columns))) != 1:
            raise SizeError("accumarray: the vectors of subscripts must have one length.")
        return np.column_stack(columns) - 1
    table = to_plane(subs, "accumarray: the subscripts")
    return as_counts(table, "accumarray: the subscripts", 1).reshape(table.shape, order="F") - 1


def _cells_and_shape(places: Matrix, size: Any) -> tuple[Matrix, tuple[int, ...]]:
    """The linear index for each row of subscripts, and the size of the result."""
    asked = tuple(as_counts([] if is_empty(size) else size, "accumarray: the size").tolist())
    if not places.size:
        return np.zeros(0, int), size_from("accumarray", [asked or (0, places.shape[1] == 1)])
    if places.shape[1] == 1:
        is_row_wanted = len(asked) == 2 and asked[0] == 1 != asked[1]
        places = np.insert(places, 0 if is_row_wanted else 1, 0, axis=1)
    needed = tuple((places.max(axis=0) + 1).tolist())
    shape = asked or needed
    if len(shape) != len(needed) or np.less(shape, needed).any():
        raise SizeError(
            f"accumarray: the subscripts need a size of at least {shape_text(needed)}, got {shape_text(shape)}."
        )
    check_size(shape, "accumarray: the result")
    return np.ravel_multi_index(tuple(places.T), shape, order="F"), shape


def _joined(results: list[Any]) -> Matrix:
    if not all(map(is_scalar, results)) or len(set(map(class_of, results))) > 1:
        raise ArgumentError("accumarray: the function must give scalars of one class. For more, write @(x) {x}.")
    return np.concatenate([elements_of(result).ravel() for result in results])


@base_function("B", roles={3: Role.FORMULA})
@quiet
def accumarray(subs: Any, values: Any, size: Any = None, fun: Any = None, fill: Any = None, sparse: Any = False) -> Any:
    """The sum, or another function, of the values that share a row of subscripts; elsewhere `fill`.

    The result has the class of the function's values, and is a cell array for ``@(x) {x}``.

    >>> accumarray([[1], [3], [1]], [10, 20, 30]).T
    array([[40.,  0., 20.]])
    """
    to_switch(sparse, "accumarray: issparse")  # sparse matrices are held in full
    cells, shape = _cells_and_shape(_subscripts(subs), size)
    data = to_array(values, "accumarray: the values").ravel(order="F")
    if data.size not in (1, len(cells)):
        raise SizeError(f"accumarray: expected one value or {len(cells)}, one per row of subscripts, got {data.size}.")
    function = reductions.sum if is_empty(fun) else as_function(fun, "accumarray")
    order = np.argsort(cells, kind="stable")
    filled, starts = np.unique(cells[order], return_index=True)
    data = np.broadcast_to(data, len(cells))[order]
    if not len(cells) or (is_empty(fun) and data.dtype.kind in "fcb"):
        found = np.add.reduceat(to_numeric(data).ravel(), starts)
        model = normalized(found)
    else:
        results = [function(normalized(group.reshape(-1, 1))) for group in np.split(data, starts[1:])]
        model, found = results[0], _joined(results)
    result = np.repeat(_filler(fill, model, found), math.prod(shape))
    result[filled] = found
    result = result.reshape(shape, order="F")
    return new_like(model, cast_to(result, np.int64) if class_of(model) == "int64" else result)


def _filler(fill: Any, model: Any, found: Matrix) -> Matrix:
    if is_empty(fill):
        return object_array([np.empty((0, 0))]) if is_cell(model) else np.zeros(1, found.dtype)
    if not is_scalar(fill) or class_of(fill) != class_of(model):
        raise ArgumentError(
            f"accumarray: the fill value must be one value of the results' class, got {describe(fill)}."
        )
    return elements_of(fill).astype(np.result_type(elements_of(fill), found))
