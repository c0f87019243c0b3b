"""`summary` of a table or a categorical array."""

from typing import Any

import numpy as np

from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentTypeError
from nntoolbox.core.messages import say
from nntoolbox.core.struct import Struct
from nntoolbox.matlab.tables.categories import categories, countcats
from nntoolbox.matlab.tables.missing import gaps_in
from nntoolbox.matlab.tables.parts import valid_name
from nntoolbox.matlab.values import (
    Categorical,
    Datetime,
    Duration,
    Table,
    about,
    applied,
    class_of,
    describe,
    empty,
    first_outputs,
    is_array,
    is_char,
    normalized,
    shape_of,
    size_text,
    to_array,
)
from nntoolbox.matlab.values.tables import column_lines


def _statistics(variable: Any) -> dict[str, Any]:
    """Each has a column for each of the variable's."""
    if isinstance(variable, Categorical):
        return {"Categories": categories(variable), "Counts": countcats(variable, 1), "NumMissing": _gaps(variable)}
    if class_of(variable) == "logical":
        return {"True": applied("sum", variable, 1), "False": applied("sum", ~to_array(variable), 1)}
    if not (isinstance(variable, Datetime | Duration) or (is_array(variable) and not is_char(variable))):
        return {}
    least, greatest = (applied(name, variable, empty(), 1) for name in ("min", "max"))
    return {
        "Min": least,
        "Median": applied("median", variable, 1, "omitnan"),
        "Max": greatest,
        "NumMissing": _gaps(variable),
    }


def _gaps(variable: Any) -> Any:
    return applied("sum", gaps_in(variable), 1)


def _value_lines(found: dict[str, Any], indent: int) -> list[str]:
    rows = {name: value for name, value in found.items() if name != "NumMissing" or np.any(value)}
    if "Categories" in rows:
        counts = dict(zip(rows.pop("Categories"), to_array(rows.pop("Counts"))[:, np.newaxis], strict=False))
        rows = counts | rows
    texts = {name: "".join(column_lines(normalized(value))) for name, value in rows.items()}
    left, right = (max(map(len, part), default=0) for part in (texts, texts.values()))
    return [f"{' ' * indent}{name:{left}}    {text:>{right}}" for name, text in texts.items()]


def _variable_lines(table: Table, name: str) -> list[str]:
    variable, facts = vars(table)[name], about(table)
    kind = "cell array of character vectors" if applied("iscellstr", variable) else class_of(variable)
    lines = [f"    {name}: {size_text(variable)} {'ordinal ' * getattr(variable, 'is_ordinal', False)}{kind}", ""]
    notes = {"Units": facts.units.get(name), "Description": facts.descriptions.get(name)}
    if any(notes.values()):
        lines += ["        Properties:", *(f"            {key}:  {text}" for key, text in notes.items() if text)]
    if found := _statistics(variable):
        lines += ["        Values:", "", *_value_lines(found, 12), ""]
    return lines


@base_function("s", returns=0)
def summary(A: Any, *, nargout: int = 0) -> Any:
    """Show a table's variables with their ranges or counts, or a categorical array's counts; or give a struct."""
    if not isinstance(A, Table | Categorical):
        raise ArgumentTypeError(f"summary: expected a table or a categorical array, got {describe(A)}.")
    if isinstance(A, Categorical):
        found = _statistics(A.with_numbers(A.numbers.T) if len(A.numbers) == 1 else A)
        return first_outputs("summary", nargout, Struct(found)) if nargout else say("\n".join(_value_lines(found, 5)))
    if not nargout:
        return say("\n".join(["", "Variables:", "", *(line for name in vars(A) for line in _variable_lines(A, name))]))
    described = Struct()
    for name, variable in vars(A).items():
        notes = {"Description": about(A).descriptions.get(name, ""), "Units": about(A).units.get(name, "")}
        described[valid_name(name)] = Struct(
            Size=to_array(shape_of(variable)), Type=class_of(variable), **notes, **_statistics(variable)
        )
    return first_outputs("summary", nargout, described)
