"""Finding the elements that are not zero."""

from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_count, as_number
from nntoolbox.core.declarations import base_function
from nntoolbox.core.kinds import REALS
from nntoolbox.matlab.base.arguments import (
    choice,
    is_row,
    oriented,
)
from nntoolbox.matlab.values import (
    first_outputs,
    normalized,
    to_array,
)
from nntoolbox.plain.arrays.ordering import find_form


@base_function("row column value", REALS.within(1), plain=find_form)
def find(X: Any, count: Any = None, direction: str = "first", *, nargout: int = 1) -> Any:
    """The indices of the elements that are not zero; more outputs give rows, columns and values.

    >>> find([0, 5, 0, 7]), find([0, 5, 0, 7], 1, "last")
    (array([[2., 4.]]), 4.0)
    """
    array = to_array(X, "find: X")
    flat = array.ravel(order="F")
    index = flat.nonzero()[0]
    is_from_start = count is None or choice("find", direction, ("first", "last")) == "first"
    if count is not None and as_number(count, "find: the count") != np.inf:
        kept = as_count(count, "find: the count", 1)
        index = index[:kept] if is_from_start else index[-kept:]
    found = (
        index.reshape(0, 0) if array.shape in ((0, 0), (1, 1)) and not index.size else oriented(index, is_row(array))
    )
    if nargout <= 1:
        return normalized(found + 1.0)
    columns, rows = np.divmod(found, max(len(array), 1))
    return first_outputs("find", nargout, rows + 1.0, columns + 1.0, flat[found])


@base_function("v")
def nonzeros(A: Any) -> Any:
    """The elements that are not zero, as a column."""
    flat = to_array(A, "nonzeros: A").ravel(order="F")
    return normalized(oriented(flat[flat.nonzero()], False))
