"""A pandas DataFrame as a table."""

from typing import Any

import numpy as np

from nntoolbox.matlab.tables.parts import table_of, with_row_names
from nntoolbox.matlab.values import Categorical, Datetime, Duration, Table, cell_of, normalized


def table_of_frame(frame: Any) -> Table:
    """Text becomes cell arrays, and an index of distinct texts the rows' names."""
    table = table_of([str(name) for name in frame], [_variable(column) for _, column in frame.items()])
    is_named = len(frame) and frame.index.is_unique and all(isinstance(name, str) for name in frame.index)
    return with_row_names(table, list(frame.index)) if is_named else table


def _variable(column: Any) -> Any:
    if column.dtype == "category":
        codes = column.cat.codes.to_numpy(float)[:, None]
        names = tuple(map(str, column.cat.categories))
        return Categorical(np.where(codes < 0, np.nan, codes + 1), names, bool(column.cat.ordered))
    if (kind := column.dtype.kind) in "mM":
        ticks = (column.dt.tz_localize(None) if kind == "M" else column).to_numpy()[:, None]
        milliseconds = (ticks - np.zeros((), ticks.dtype)) / np.timedelta64(1, "ms")
        return Datetime(milliseconds) if kind == "M" else Duration(milliseconds)
    if kind == "b" and not column.hasnans:
        return normalized(column.to_numpy(bool, copy=True)[:, None])
    if kind in "biufc":
        return normalized(column.to_numpy(complex if kind == "c" else float, copy=True, na_value=np.nan)[:, None])
    return cell_of(
        ("" if gap else str(item) for item, gap in zip(column, column.isna(), strict=True)), (len(column), 1)
    )
