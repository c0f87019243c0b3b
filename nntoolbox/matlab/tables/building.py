"""Tables: making them, joining them with brackets, and converting them."""

import functools
from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_count, as_counts, check_size
from nntoolbox.core.cell import duplicate
from nntoolbox.core.declarations import Literals, Role, base_function
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError, SizeError
from nntoolbox.core.kinds import LOGICAL
from nntoolbox.core.struct import Struct
from nntoolbox.matlab.base.arguments import FLOATS, INTEGERS, choice, dtype_named, named_options, to_switch
from nntoolbox.matlab.language.concatenation import horzcat, vertcat
from nntoolbox.matlab.language.subscripts import index
from nntoolbox.matlab.tables.parts import (
    as_table,
    column_cells,
    default_names,
    names_in,
    rows_of,
    table_of,
    taken_rows,
    unique_names,
    valid_name,
    with_row_names,
)
from nntoolbox.matlab.tables.properties import with_property
from nntoolbox.matlab.values import (
    MISSING,
    About,
    CalendarDuration,
    Categorical,
    Coded,
    Datetime,
    Duration,
    Table,
    about,
    cell_of,
    class_of,
    describe,
    elements_of,
    empty,
    field_names,
    field_of,
    is_array,
    is_cell,
    is_char,
    is_empty,
    is_string,
    is_struct,
    like,
    method,
    no_structs,
    normalized,
    object_array,
    shape_of,
    strings_of,
    to_array,
    type_of,
)
from nntoolbox.plain import frames

_NAMING = {"VariableNames": None, "RowNames": None, "DimensionNames": None}
_CODED = {kind.class_name: kind for kind in (Categorical, Datetime, Duration, CalendarDuration)}
_TYPES = (*FLOATS, *INTEGERS, "logical", "doublenan", "singlenan", "string", "cell", "cellstr", "char", *_CODED)
NAMED = {0: Role.NAMED}


def is_characters(value: Any) -> bool:
    return is_char(value) and not is_string(value)


def _named(variables: Sequence[Any], names: Sequence[str], options: dict[str, Any], height: int = 0) -> Table:
    if options["VariableNames"] is not None:
        names = names_in(options["VariableNames"], "VariableNames")
    made = table_of(names, variables, About(height))
    for name in ("RowNames", "DimensionNames"):
        made = made if options[name] is None else with_property(made, (name,), options[name])
    return made


def blank_variable(kind: str, height: int) -> Any:
    """A column of a class's default values."""
    if kind in _CODED:
        return _CODED[kind](np.full((height, 1), _CODED[kind].filler))
    if kind == "string":
        return strings_of([MISSING] * height, (height, 1))
    if kind in ("cell", "cellstr", "char"):
        return cell_of([empty() if kind == "cell" else ""] * height, (height, 1))
    return np.full((height, 1), np.nan if kind.endswith("nan") else 0, dtype_named("table", kind.removesuffix("nan")))


def padded_rows(variable: Any, height: int) -> Any:
    """A variable with default values below it, up to a height."""
    rows, *others = shape_of(variable)
    if rows == height:
        return variable
    if isinstance(variable, Table):
        variables = {name: padded_rows(inner, height) for name, inner in vars(variable).items()}
        return Table(variables, about(variable)._replace(height=height))
    old = elements_of(variable)
    filler = (
        variable.filler if isinstance(variable, Coded) else type_of(variable).filler(old) if old.dtype == object else 0
    )
    grown = np.empty((height, *others), old.dtype)
    grown.fill(" " if old.dtype.kind == "U" else filler)
    grown[:rows] = old
    return like(variable, grown)


def _preallocated(options: dict[str, Any]) -> Table:
    size, kinds = (
        as_counts(options["Size"], "table: Size").tolist(),
        names_in(options["VariableTypes"], "VariableTypes"),
    )
    if len(size) != 2 or len(kinds) != size[1]:
        raise SizeError("table: Size is [rows variables], and VariableTypes needs a class for each variable.")
    check_size(size, "table: the table")
    variables = [blank_variable(choice("table", kind, _TYPES), size[0]) for kind in kinds]
    return _named(variables, default_names([], size[1]), options, size[0])


@base_function("T", roles=NAMED, literals=Literals.ARRAYS, plain=frames.table_form)
def table(*args: Any, names: Sequence[str] = ()) -> Table:
    """A table of some variables, and then ``VariableNames``, ``RowNames`` or ``DimensionNames``.

    ``table("Size", [m n], "VariableTypes", classes)`` has default values.

    >>> table([[38], [43]], [[True], [False]], "VariableNames", ["Age", "Smoker"])
      2×2 table
    <BLANKLINE>
        Age    Smoker
        ___    ______
    <BLANKLINE>
        38     true...
    """
    known = {**_NAMING, "Size": None, "VariableTypes": empty()}
    starts = (k for k, x in enumerate(args) if isinstance(x, str) and (x in known or (x and not is_string(x))))
    count = next(starts, len(args))
    if count < len(args) and not any(name.lower().startswith(args[count].lower()) for name in known):
        raise ArgumentError(f"table: {args[count]!r} is not an option. For text in a table, write {{'{args[count]}'}}.")
    options = named_options("table", args[count:], **known)
    if options["Size"] is None and is_empty(options["VariableTypes"]):
        variables = [cell_of(x) if is_cell(x) and isinstance(x, list) else x for x in args[:count]]
        return _named([_own(variable) for variable in variables], default_names(names, count), options)
    if count or options["Size"] is None:
        raise ArgumentError("table: Size and VariableTypes go together, and take the place of the variables.")
    return _preallocated(options)


def _own(value: Any) -> Any:
    return duplicate(to_array(value) if isinstance(value, list | tuple | range) else value)


@base_function("tf", LOGICAL)
def istable(x: Any) -> bool:
    """Whether a value is a table."""
    return isinstance(x, Table)


def _column_names(names: Sequence[str], count: int) -> list[str]:
    stem = next(iter(names), "")
    return [stem] if stem and count == 1 else [f"{stem or 'Var'}{k + 1}" for k in range(count)]


@base_function("T", roles=NAMED, plain=frames.array2table_form)
def array2table(A: Any, *options: Any, names: Sequence[str] = ()) -> Table:
    """A table with a variable for each column of a matrix. The options are those of `table`."""
    height, width, *pages = shape_of(A)
    if pages or isinstance(A, Table):
        raise SizeError(f"array2table: expected a matrix, got {describe(A)}.")
    columns = [duplicate(index(A, ":", k + 1)) for k in range(width)]
    return _named(columns, _column_names(names, width), named_options("array2table", options, **_NAMING), height)


def stacked(items: Sequence[Any]) -> Any:
    """Values as the rows of one variable, or in a column of cells if they are characters or do not fit together."""
    items = [normalized(item) for item in items]
    if not items:
        return np.empty((0, 1))
    kinds = {"number" if is_array(item) and not is_char(item) else class_of(item) for item in items} - {"missing"}
    shapes = set(map(shape_of, items))
    if kinds == {"string", "char"} and all(isinstance(item, str) for item in items):
        return strings_of(items, (-1, 1))
    if len(kinds) > 1 or kinds & {"char", "function_handle", "network"} or len(shapes) > 1 or shapes.pop()[0] != 1:
        return duplicate(column_cells(items))
    return vertcat(*items)


@base_function("T", roles=NAMED, literals=Literals.ARRAYS)
def cell2table(C: Any, *options: Any, names: Sequence[str] = ()) -> Table:
    """A table with a variable for each column of a cell array. The options are those of `table`."""
    if not is_cell(C):
        raise ArgumentTypeError(f"cell2table: expected a cell array, got {describe(C)}.")
    grid, given = elements_of(C), named_options("cell2table", options, **_NAMING)
    return _named([stacked(list(column)) for column in grid.T], _column_names(names, grid.shape[1]), given, len(grid))


@base_function("T")
def struct2table(S: Any, *options: Any) -> Table:
    """A table of a struct's fields, or with a row for each struct of an array or under ``"AsArray"``."""
    if not is_struct(S):
        raise ArgumentTypeError(f"struct2table: expected a struct, got {describe(S)}.")
    given, names = named_options("struct2table", options, **_NAMING, AsArray=not isinstance(S, Struct)), field_names(S)
    columns = [[field_of(item, name) for item in elements_of(S).T.flat] for name in names]
    if to_switch(given["AsArray"], "struct2table: AsArray") or not isinstance(S, Struct):
        return _named([stacked(column) for column in columns], names, given)
    if len({shape_of(value)[0] for (value,) in columns}) > 1:
        raise SizeError("struct2table: the fields have different numbers of rows. For one row, set 'AsArray' to true.")
    return _named([duplicate(value) for (value,) in columns], names, given)


def joined_variables(T: Table) -> Any:
    """``T{:, :}``."""
    cells = [name for name, variable in vars(T).items() if is_cell(variable)]
    others = [name for name, x in vars(T).items() if not (is_cell(x) or is_string(x) or isinstance(x, Categorical))]
    if cells and others:
        classes = f"{others[0]!r} is {class_of(vars(T)[others[0]])} and {cells[0]!r} is cell"
        raise ArgumentTypeError(
            f"Unable to concatenate the table's variables: {classes}. Choose some, as in T{{:,1:4}}."
        )
    return horzcat(*vars(T).values()) if vars(T) else np.empty(shape_of(T))


@base_function("A", plain=frames.table2array_form)
def table2array(T: Any) -> Any:
    """A table's variables side by side in one array."""
    return joined_variables(as_table("table2array", T))


def row_values(variable: Any) -> list[Any]:
    """Each row of a variable as a value of its own, and of a column of cells their contents."""
    height, *others = shape_of(variable)
    if others == [1] and (is_cell(variable) or is_string(variable)):
        return [duplicate(item) for item in elements_of(variable).flat]
    if others == [1] and class_of(variable) in ("double", "logical"):
        return list(to_array(variable).ravel().tolist())
    return [duplicate(rows_of(variable, np.array([k]))) for k in range(height)]


@base_function("C")
def table2cell(T: Any) -> Any:
    """A cell for each row of each variable."""
    variables = vars(as_table("table2cell", T)).values()
    return cell_of((item for variable in variables for item in row_values(variable)), shape_of(T))


@base_function("S")
def table2struct(T: Any, *options: Any) -> Any:
    """A struct for each row of a table, or under ``"ToScalar"`` one that holds the whole variables."""
    variables = vars(as_table("table2struct", T))
    names = unique_names([valid_name(name) for name in variables])
    if to_switch(named_options("table2struct", options, ToScalar=False)["ToScalar"], "table2struct: ToScalar"):
        return Struct(dict(zip(names, map(duplicate, variables.values()), strict=True)))
    rows = [
        Struct(dict(zip(names, row, strict=True))) for row in zip(*map(row_values, variables.values()), strict=True)
    ]
    return like(no_structs(names, (0, 1)), object_array(rows, (len(rows), 1)))


def _one_under_another(name: str, variables: list[Any]) -> Any:
    filled = [variable for variable in variables if shape_of(variable)[0] or not is_array(variable)] or variables[:1]
    if any(is_cell(x) and not is_empty(x) for x in filled) and any(is_array(x) and not is_string(x) for x in filled):
        raise ArgumentTypeError(f"Cannot concatenate the table variable {name!r}: it is a cell in only some tables.")
    if any(is_array(x) and not is_string(x) for x in filled):
        filled = [variable for variable in filled if not (is_cell(variable) and is_empty(variable))]
    return vertcat(*filled)


def _as_rows_of(model: Table, cells: Any) -> Table:
    if shape_of(cells)[1] != len(vars(model)):
        raise SizeError(f"A cell array under a table needs its {len(vars(model))} columns, got {describe(cells)}.")
    pairs = zip(vars(model).values(), elements_of(cells).T, strict=True)
    columns = [
        duplicate(column_cells(new)) if is_cell(old) and len(old) and not all(map(is_cell, new)) else stacked(list(new))
        for old, new in pairs
    ]
    return table_of(list(vars(model)), columns)


def _stacked_tables(parts: list[Any]) -> Table:
    first = next((part for part in parts if isinstance(part, Table)), None) or cell2table(parts[0])
    tables = [part if isinstance(part, Table) else _as_rows_of(first, part) for part in parts]
    for other in tables:
        if odd := sorted(vars(other).keys() ^ vars(first).keys()):
            raise ArgumentError(
                f"Tables joined by rows must have the same variable names, but only one has {odd[0]!r}."
            )
    variables = [_one_under_another(name, [vars(other)[name] for other in tables]) for name in vars(first)]
    made = table_of(list(vars(first)), variables, about(first)._replace(row_names=()))
    if not any(about(other).row_names for other in tables):
        return made
    names = [name for other in tables for name in about(other).row_names or [""] * about(other).height]
    return with_row_names(made, cell_of(name or f"Row{k}" for k, name in enumerate(names, 1)))


def _in_order_of(row_names: tuple[str, ...], other: Table) -> Table:
    if about(other).row_names in ((), row_names):
        return other
    if set(about(other).row_names) != set(row_names):
        raise ArgumentError("Tables joined side by side must have the same row names.")
    return index(other, cell_of(row_names), ":")  # type: ignore[no-any-return]


def side_by_side(parts: Sequence[Any]) -> Table:
    tables = [part for part in parts if isinstance(part, Table)]
    row_names = next((about(other).row_names for other in tables if about(other).row_names), ())
    names: list[str] = []
    variables: list[Any] = []
    for part in parts:
        other = _in_order_of(row_names, part) if isinstance(part, Table) else cell2table(part)
        names += vars(other) if isinstance(part, Table) else default_names([], len(vars(other)), len(names), names)
        variables += vars(other).values()
    merged = functools.partial(functools.reduce, lambda old, new: {**old, **new})
    units, descriptions = (merged([getattr(about(x), name) for x in tables], {}) for name in ("units", "descriptions"))
    facts = about(tables[0]) if tables else About()
    return table_of(names, variables, facts._replace(row_names=row_names, units=units, descriptions=descriptions))


@method("cat", Table)
def _concatenated(_: str, axis: int, *parts: Any) -> Table:
    present = [part for part in parts if shape_of(part) != (0, 0)]
    if wrong := [part for part in present if not (isinstance(part, Table) or is_cell(part))]:
        raise ArgumentTypeError(f"A table can be joined only with tables and cell arrays, got {describe(wrong[0])}.")
    if axis > 1:
        raise SizeError("Tables have two dimensions.")
    return _stacked_tables(present) if present and not axis else side_by_side(present)


@method("repmat", Table)
def _repeated(_: str, T: Table, *counts: Any) -> Table:
    times = [count for part in counts for count in as_counts(part, "repmat: the counts").tolist()]
    if len(times) not in (1, 2):
        raise SizeError("repmat: tables have two dimensions.")
    check_size((about(T).height, len(vars(T)), times[0], times[-1]), "repmat: the table")
    tall = taken_rows(T, np.tile(np.arange(about(T).height), times[0]))
    return table_of(unique_names(list(vars(T)) * times[-1]), list(vars(tall).values()) * times[-1], about(tall))


@method("flip flipud fliplr", Table)
def _flipped(name: str, T: Table, dim: Any = 1) -> Any:
    is_across = name == "fliplr" or as_count(dim, f"{name}: the dimension", 1) == 2
    backwards = np.arange(shape_of(T)[is_across], 0, -1.0)
    return index(T, ":", backwards) if is_across else index(T, backwards, ":")
