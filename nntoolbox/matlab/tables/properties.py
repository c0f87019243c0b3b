"""``T.Properties``: the names of a table's variables and rows, and what describes them."""

from collections.abc import Mapping
from typing import Any

from nntoolbox.core.cell import Cell, duplicate
from nntoolbox.core.errors import ArgumentTypeError, SizeError
from nntoolbox.core.struct import Struct
from nntoolbox.matlab.base.arguments import choice
from nntoolbox.matlab.language.assignment import parens, update
from nntoolbox.matlab.language.subscripts import is_colon
from nntoolbox.matlab.tables.parts import (
    checked_names,
    chosen_names,
    is_text,
    names_in,
    renamed,
    with_row_names,
)
from nntoolbox.matlab.values import Table, about, cell_of, describe, empty, is_cell, to_array, to_text
from nntoolbox.matlab.values.categoricals import as_names
from nntoolbox.matlab.values.tables import TableProperties

_BY_VARIABLE = {"VariableUnits": "units", "VariableDescriptions": "descriptions"}


def _in_order(table: Table, texts: Mapping[str, str]) -> Cell:
    return cell_of(texts.get(name, "") for name in vars(table)) if texts else Cell()


def properties_of(table: Table) -> TableProperties:
    facts = about(table)
    return TableProperties(
        Description=facts.description,
        UserData=empty() if facts.user_data is None else facts.user_data,
        DimensionNames=cell_of(facts.dimension_names),
        VariableNames=cell_of(vars(table)),
        VariableDescriptions=_in_order(table, facts.descriptions),
        VariableUnits=_in_order(table, facts.units),
        RowNames=as_names(facts.row_names).cells if facts.row_names else Cell(),
    )


def _set(table: Table, name: str, value: Any) -> Table:
    if name == "VariableNames":
        return renamed(table, names_in(value, name))
    if name == "RowNames":
        return with_row_names(table, value)
    change: dict[str, Any]
    if name in _BY_VARIABLE:
        if len(texts := names_in(value, name)) not in (0, len(vars(table))):
            raise SizeError(f"{name} needs a text for each of the {len(vars(table))} variables, got {len(texts)}.")
        change = {_BY_VARIABLE[name]: dict(zip(vars(table), texts, strict=False))}
    elif name == "DimensionNames":
        change = {"dimension_names": tuple(checked_names(names_in(value, name), 2, "dimension"))}
    else:
        change = {"user_data": duplicate(value)} if name == "UserData" else {"description": str(to_text(value, name))}
    return Table(vars(table), about(table)._replace(**change))


def with_property(table: Table, path: tuple[Any, ...], value: Any) -> Table:
    """``T.Properties.path = value``. What has an entry for each variable may be subscripted by a variable's name."""
    old = properties_of(table)
    if not path:
        if not isinstance(value, Struct):
            raise ArgumentTypeError(f"Properties must be set to those of a table, got {describe(value)}.")
        for name in value:
            table = with_property(table, (name,), value[name])
        return table
    name, rest = choice("Properties", path[0], list(old)), list(path[1:])
    if rest and isinstance(step := rest[0], parens) and name != "UserData":
        if name in _BY_VARIABLE and not len(old[name]):
            old[name] = cell_of([""] * len(vars(table)))
        if name.startswith("Variable") and len(step) == 1 and is_text(step[0]) and not is_colon(step[0]):
            rest[0] = type(step)(to_array([list(vars(table)).index(x) + 1 for x in chosen_names(table, step[0])]))
        if type(step) is parens and is_cell(old[name]) and is_text(value):
            value = cell_of(names_in(value, name))
    return _set(table, name, update(old, name, *rest, value=value)[name] if rest else value)
