"""Tables from the DataFrames of pandas."""

from typing import Any

import numpy as np

from nntoolbox.core.declarations import port_helper
from nntoolbox.matlab.tables.parts import column_cells, table_of, with_row_names
from nntoolbox.matlab.values import (
    About,
    Categorical,
    Datetime,
    Duration,
    Table,
    about,
    class_of,
    is_cell,
    shape_of,
)


def is_data_frame(value: Any) -> bool:
    return type(value).__name__ == "DataFrame"


def _variable(series: Any) -> Any:
    kind = series.dtype.kind
    if series.dtype.name == "category":
        codes = np.where(series.isna(), np.nan, series.cat.codes + 1.0).reshape(-1, 1)
        return Categorical(codes, tuple(map(str, series.cat.categories)), series.cat.ordered, series.cat.ordered)
    if kind in "mM":
        ticks = series.to_numpy(f"{kind}8[us]").reshape(-1, 1)
        numbers = np.where(np.isnat(ticks), np.nan, ticks.astype(np.int64) / 1000)
        return Duration(numbers) if kind == "m" else Datetime(numbers, TimeZone=str(series.dt.tz or ""))
    if kind in "biufc":
        dtype = complex if kind == "c" else bool if kind == "b" and not series.hasnans else float
        return np.array(series.astype(dtype), dtype).reshape(-1, 1)
    return column_cells("" if is_missing else str(item) for item, is_missing in zip(series, series.isna(), strict=True))


@port_helper()
def from_pandas(frame: Any) -> Table:
    """A DataFrame as a table. Numbers become doubles, texts cells, and an index of distinct texts the row names."""
    variables = [_variable(series) for _, series in frame.items()]
    made = table_of(list(map(str, frame.columns)), variables, About(len(frame)))
    is_named = frame.index.inferred_type == "string" and frame.index.is_unique
    return with_row_names(made, column_cells(frame.index)) if is_named else made


def _is_kept(variable: Any) -> bool:
    if shape_of(variable)[1:] != (1,):
        return False
    if is_cell(variable):
        return all(type(item) is str for item in variable)
    return class_of(variable) in ("logical", "categorical", "datetime", "duration") or (
        class_of(variable) == "double" and np.isrealobj(variable)
    )


def fits_a_frame(value: Any) -> bool:
    """Whether a value is a table whose variables come back from a DataFrame as they were."""
    if not isinstance(value, Table):
        return False
    facts = about(value)
    has_notes = facts.row_names or facts.units or facts.description or facts.user_data is not None
    return not has_notes and all(map(_is_kept, vars(value).values()))
