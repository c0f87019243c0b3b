"""Subscripts of tables: reading, assigning and deleting by parentheses, braces and dots."""

import itertools
from typing import Any

import numpy as np

from nntoolbox.core.arrays import check_size
from nntoolbox.core.cell import duplicate
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentTypeError, PropertyError, SizeError, SubscriptError
from nntoolbox.core.messages import warn
from nntoolbox.core.struct import Struct
from nntoolbox.matlab.base.classes import isa
from nntoolbox.matlab.language.assignment import assign, braces, parens, update
from nntoolbox.matlab.language.subscripts import index, is_colon, positions
from nntoolbox.matlab.tables.building import cell2table, joined_variables, padded_rows
from nntoolbox.matlab.tables.parts import (
    all_after_rows,
    chosen_names,
    default_names,
    is_text,
    names_in,
    table_of,
    taken_rows,
    unknown_variable,
    with_only,
    with_row_names,
)
from nntoolbox.matlab.tables.properties import properties_of, with_property
from nntoolbox.matlab.values import (
    UNDEFINED,
    About,
    Matrix,
    Table,
    about,
    cell_of,
    class_of,
    describe,
    is_array,
    is_cell,
    is_char,
    is_empty,
    is_scalar,
    is_string,
    method,
    shape_of,
    to_text,
)
from nntoolbox.matlab.values.categoricals import as_names


@base_function("S")
def vartype(kind: Any) -> Any:
    """A subscript for a table's variables of one class, or the ``"numeric"`` or ``"cellstr"`` ones."""
    name = to_text(kind, "vartype: the class")
    return lambda variable: (
        is_cell(variable) and all(map(is_char, variable)) if name == "cellstr" else isa(variable, name)
    )


def _two(subscripts: tuple[Any, ...]) -> tuple[Any, ...]:
    if len(subscripts) != 2:
        raise SubscriptError(
            "A table takes two subscripts, as in T(rows, vars) or T{rows, vars}. For a variable, use T.name."
        )
    return subscripts


def _row_places(table: Table, which: Any, may_grow: bool = False) -> tuple[Matrix, list[str]]:
    """The places of rows, from 0, and the names among the subscript that are new."""
    facts, new = about(table), []
    if is_text(which) and not is_colon(which):
        wanted, places = names_in(which, "The rows' names"), as_names(facts.row_names).places
        new = [name for name in dict.fromkeys(wanted) if name not in places]
        if new and not may_grow:
            raise SubscriptError(f"Unrecognized row name {new[0]!r}.")
        added = {name: k for k, name in enumerate(new, facts.height)}
        return np.array([places[name] if name in places else added[name] for name in wanted], int), new
    found = positions(which, facts.height).ravel(order="F")
    if found.max(initial=-1) >= facts.height and not may_grow:
        raise SubscriptError(f"Row index exceeds table dimensions: it is {found.max() + 1}, of {facts.height}.")
    return found, new


@method("index", Table)
def _part(_: str, table: Table, *subscripts: Any) -> Table:
    rows, variables = _two(subscripts)
    narrow = with_only(table, chosen_names(table, variables))
    return narrow if is_colon(rows) else taken_rows(narrow, _row_places(table, rows)[0])


@method("contents", Table)
def _contents(_: str, table: Table, *subscripts: Any) -> list[Any]:
    return [joined_variables(index(table, *subscripts))]


@method("field", Table)
def _variable(_: str, table: Table, name: Any) -> Any:
    name = to_text(name) if is_char(name) else _one_name(table, name)
    if name in vars(table):
        return vars(table)[name]
    if name == "Properties":
        return properties_of(table)
    if name not in about(table).dimension_names:
        raise PropertyError(unknown_variable(table, name))
    return properties_of(table).RowNames if name == about(table).dimension_names[0] else joined_variables(table)


def _one_name(table: Table, step: Any) -> str:
    if is_char(step):
        return str(to_text(step))
    if not is_scalar(step) or is_cell(step):
        raise SubscriptError(f"A table's variable is given by a name or by one number, got {describe(step)}.")
    return _target_names(table, step, [])[0]


@method("without", Table)
def _without(_: str, table: Table, *subscripts: Any) -> Table:
    rows, variables = _two(subscripts)
    if is_colon(variables):
        return taken_rows(table, np.delete(np.arange(about(table).height), _row_places(table, rows)[0]))
    if not is_colon(rows):
        raise SubscriptError("To delete rows or variables of a table, one subscript must be a colon.")
    dropped = set(chosen_names(table, variables))
    return with_only(table, [name for name in vars(table) if name not in dropped])


def _target_names(table: Table, which: Any, offered: list[str]) -> list[str]:
    """The variables that an assignment sets, which may be new. A table without any takes the `offered` ones."""
    names = list(vars(table))
    if is_colon(which) or callable(which):
        return chosen_names(table, which) if names else offered
    if is_text(which):
        return names_in(which, "The variables' names")
    places = positions(which, len(names)).ravel(order="F")
    added = len(set(places[places >= len(names)]))
    if places.max(initial=-1) >= len(names) + added:
        raise SubscriptError("A new variable must come just after the table's last.")
    names += default_names([], added, len(names), names)
    return [names[place] for place in places]


def _grown(table: Table, changed: dict[str, Any], new_rows: list[str]) -> Table:
    """The table with some variables changed in part, and all filled up to the longest."""
    facts, merged = about(table), {**vars(table), **changed}
    height = max([facts.height, *(shape_of(variable)[0] for variable in changed.values())])
    if height > facts.height and len(changed) < len(merged):
        message = (
            "The assignment added rows to the table, but not to all of its variables. The others got default values."
        )
        warn(message, "MATLAB:table:RowsAddedExistingVars")
    made = table_of(list(merged), [padded_rows(variable, height) for variable in merged.values()], facts)
    if height == facts.height or not (facts.row_names or new_rows):
        return made
    names = [*(facts.row_names or (f"Row{k + 1}" for k in range(facts.height))), *new_rows]
    return with_row_names(made, cell_of([*names, *(f"Row{k + 1}" for k in range(len(names), height))]))


def _placed(old: Any, places: Matrix, new: Any) -> Any:
    if is_cell(old) and not (is_cell(new) or is_string(new)):
        new = cell_of([index(new, k + 1, ":") for k in range(shape_of(new)[0])], (-1, 1))
    if old is not UNDEFINED and is_array(old) and not is_char(old) and is_empty(old):
        keeps_class = is_array(new) and not is_char(new) and shape_of(old)[1:] == shape_of(new)[1:]
        old = old if keeps_class else UNDEFINED
    if not is_scalar(new) and shape_of(new)[0] == 1 < len(places):
        new = index(new, np.ones(len(places)), ":")
    check_size((int(places.max(initial=0)),), "The table")
    step = parens(places + 1.0, *all_after_rows(new))
    return update(Struct() if old is UNDEFINED else Struct(variable=old), "variable", step, value=new).variable


def _with_block(table: Table, subscripts: tuple[Any, ...], source: Table) -> Table:
    """Each variable of the source put into the rows of one of the table's."""
    rows, which = _two(subscripts)
    names, values, count = (
        _target_names(table, which, list(vars(source))),
        list(vars(source).values()),
        about(source).height,
    )
    is_blank = shape_of(table) == (0, 0) and is_colon(rows)
    places, new_rows = (np.arange(count), []) if is_blank else _row_places(table, rows, may_grow=True)
    if len(values) not in (1, len(names)) or count not in (1, len(places)):
        sizes = f"the left side is {len(places)} x {len(names)} and the right is {count} x {len(values)}"
        raise SizeError(f"Assignment dimension mismatch in a table: {sizes}.")
    pairs = zip(names, values * len(names), strict=False) if places.size else ()
    return _grown(
        table, {name: _placed(vars(table).get(name, UNDEFINED), places, new) for name, new in pairs}, new_rows
    )


@method("assign", Table)
def _assigned(_: str, table: Any, subscripts: tuple[Any, ...], value: Any) -> Table:
    if table is UNDEFINED or (is_array(table) and is_empty(table)):
        table = Table({}, About())
    if not isinstance(table, Table):
        raise ArgumentTypeError(
            f"Cannot put a table into {describe(table)} with (). Use T{{rows, vars}} for its contents."
        )
    if not (isinstance(value, Table) or is_cell(value)):
        return _with_contents(table, subscripts, value)
    return _with_block(table, subscripts, value if isinstance(value, Table) else cell2table(value))


def _with_contents(table: Table, subscripts: tuple[Any, ...], value: Any) -> Table:
    """``T{rows, vars} = value``: each variable takes as many of the value's columns as it has."""
    names = _target_names(table, _two(subscripts)[1], default_names([], shape_of(value)[1]))
    if (
        is_char(value)
        and not is_string(value)
        and len(names) == 1
        and not is_char(old := vars(table).get(names[0], ""))
    ):
        value = cell_of([value]) if not is_array(old) or is_string(old) else value
    if len(names) == 1 or is_scalar(value):
        is_turned = len(names) == 1 and shape_of(value)[0] == 1 and shape_of(vars(table).get(names[0], 0.0))[1] == 1
        parts = [index(value, ":") if is_turned and _row_places(table, subscripts[0], True)[0].size > 1 else value]
        parts *= len(names)
    else:
        ends = np.cumsum([0, *(shape_of(vars(table).get(name, 0.0))[1] for name in names)])
        if ends[-1] != shape_of(value)[1]:
            raise SizeError(f"The value for those variables must have {ends[-1]} columns, got {describe(value)}.")
        parts = [index(value, ":", np.arange(start, stop) + 1.0) for start, stop in itertools.pairwise(ends)]
    return _with_block(table, subscripts, table_of(names, parts))


def _with_variable(table: Table, name: str, value: Any) -> Table:
    if class_of(value) == "double" and shape_of(value) == (0, 0) and name in vars(table):
        return with_only(table, [other for other in vars(table) if other != name])
    height, merged = about(table).height, {**vars(table), name: duplicate(value)}
    if shape_of(value)[0] != height and shape_of(table) != (0, 0):
        found = f"{name} is given {describe(value)}, and the table has {height} rows"
        raise SizeError(f"To assign to or create a variable in a table, the number of rows must match: {found}.")
    return table_of(list(merged), list(merged.values()), about(table))


def _with_part_of_variable(table: Table, name: str, path: tuple[Any, ...], value: Any) -> Table:
    step, old = path[0], vars(table).get(name)
    new_rows: list[str] = []
    if isinstance(step, parens) and step:
        rows, *others = step
        if is_text(rows) and (not is_colon(rows) or (old is None and about(table).height)):
            places, new_rows = _row_places(table, rows, may_grow=True)
            rows, others = places + 1.0, others or ([] if old is None else all_after_rows(old))
        is_column = not others and (old is None or shape_of(old)[1:] in ((0,), (1,)))
        path = (type(step)(rows, *([1] if is_column else others)), *path[1:])
    holder = Struct() if old is None else Struct(variable=old)
    return _grown(table, {name: update(holder, "variable", *path, value=value).variable}, new_rows)


@method("update", Table)
def _updated(_: str, table: Table, path: tuple[Any, ...], value: Any) -> Any:
    step, rest = path[0], path[1:]
    if isinstance(step, parens):
        if rest:
            part = index(table, *step)
            value = update(joined_variables(part) if isinstance(step, braces) else part, *rest, value=value)
        return _with_contents(table, step, value) if isinstance(step, braces) else assign(table, *step, value=value)
    name = _one_name(table, step)
    if name == "Properties":
        return with_property(table, rest, value)
    if name in about(table).dimension_names and name not in vars(table):
        if name == about(table).dimension_names[0]:
            return with_property(table, ("RowNames", *rest), value)
        return _with_contents(table, (":", ":"), update(joined_variables(table), *rest, value=value) if rest else value)
    return _with_part_of_variable(table, name, rest, value) if rest else _with_variable(table, name, value)


@method("transpose", Table)
def _transposed(_: str, table: Table) -> Any:
    raise ArgumentTypeError("A table cannot be transposed. Use table2array(T)' for its numbers, or rows2vars(T).")
