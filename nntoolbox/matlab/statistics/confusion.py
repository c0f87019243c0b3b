"""Counts of known against predicted classes."""

from typing import Any

import numpy as np

from nntoolbox.core.arrays import check_size
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.matlab.base.arguments import named_options
from nntoolbox.matlab.statistics.groups import shared_groups
from nntoolbox.matlab.statistics.inputs import rows_of
from nntoolbox.matlab.values import char_matrix, describe, first_outputs, is_char
from nntoolbox.plain.arrays.counting import confusionmat_form


@base_function("C order", plain=confusionmat_form)
def confusionmat(known: Any, predicted: Any, *options: Any, nargout: int = 1) -> Any:
    """Counts with a row per known class and a column per predicted class, and the classes in their ``"Order"``.

    By default numbers are in increasing order, and names in the order in which they first appear.
    """
    order = named_options("confusionmat", options, Order=None)["Order"]
    groups, (rows, columns, *named) = shared_groups(
        "confusionmat", known, predicted, *([] if order is None else [order])
    )
    if len(rows) != len(columns):
        raise SizeError(f"confusionmat: the classes differ in number: {describe(known)} and {describe(predicted)}.")
    count = len(groups.names)
    places = named[0] if named else np.arange(count)
    if sorted(places) != list(range(count)):
        raise ArgumentError("confusionmat: Order must name every class once.")
    check_size([count, count], "confusionmat: the result")
    counts, is_counted = np.zeros((count, count)), (rows >= 0) & (columns >= 0)
    np.add.at(counts, (rows[is_counted], columns[is_counted]), 1)
    classes = char_matrix([groups.names[k] for k in places]) if is_char(known) else rows_of(groups.levels, places)
    return first_outputs("confusionmat", nargout, counts[np.ix_(places, places)], classes)
