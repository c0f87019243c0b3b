"""A table's variables: adding, removing, renaming, moving and converting them, and computing with them."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_count
from nntoolbox.core.cell import duplicate
from nntoolbox.core.declarations import Literals, base_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.matlab.base.arguments import named_options, take_option
from nntoolbox.matlab.base.sizes import isequal
from nntoolbox.matlab.language.assignment import without
from nntoolbox.matlab.language.calls import as_function, call
from nntoolbox.matlab.language.subscripts import index
from nntoolbox.matlab.tables.building import NAMED, cell2table, joined_variables, side_by_side, table2cell
from nntoolbox.matlab.tables.parts import (
    as_table,
    chosen_names,
    column_cells,
    default_names,
    each_variable,
    names_in,
    renamed,
    table_of,
    unique_names,
    valid_name,
    with_only,
)
from nntoolbox.matlab.values import (
    About,
    Table,
    about,
    applied,
    cell_of,
    describe,
    empty,
    first_outputs,
    is_empty,
    method,
    shape_of,
    to_strings,
)
from nntoolbox.matlab.values.tables import single_columns
from nntoolbox.plain import frames

_OPERATORS = {"+": "plus", "-": "minus", "*": "times", ".*": "times", "./": "rdivide", ".^": "power"}
_OPERATORS |= {"==": "eq", "~=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge"}


@base_function("B", plain=frames.head_form("head"))
def head(A: Any, k: Any = 8) -> Any:
    """The first rows of a table or an array."""
    rows = np.arange(1.0, shape_of(A)[0] + 1)
    return duplicate(index(A, rows[: as_count(k, "head: the number of rows")], ":"))


@base_function("B", plain=frames.head_form("tail"))
def tail(A: Any, k: Any = 8) -> Any:
    """The last rows of a table or an array."""
    rows = np.arange(1.0, shape_of(A)[0] + 1)
    return duplicate(index(A, rows[max(len(rows) - as_count(k, "tail: the number of rows"), 0) :], ":"))


def _moved(function: str, table: Table, moved: list[str], options: dict[str, Any], order: list[str]) -> Table:
    """The table with some variables at the end, or before or after one of those in `order`."""
    given = [(key, options[key]) for key in ("Before", "After") if options[key] is not None]
    places = [order.index(x) + (key == "After") for key, at in given for x in chosen_names(with_only(table, order), at)]
    if len(places) > 1:
        raise ArgumentError(f"{function}: give one variable, as either Before or After.")
    at = next(iter(places), len(order))
    before, after = ([name for name in part if name not in moved] for part in (order[:at], order[at:]))
    return with_only(table, [*before, *moved, *after])


@base_function("T2", roles=NAMED, literals=Literals.ARRAYS)
def addvars(T: Any, *args: Any, names: Sequence[str] = ()) -> Table:
    """A table with more variables. The options are ``Before``, ``After`` and ``NewVariableNames``."""
    old, known = list(vars(as_table("addvars", T))), dict.fromkeys(("Before", "After", "NewVariableNames"))
    count = next((k for k, x in enumerate(args) if type(x) is str or (isinstance(x, str) and x in known)), len(args))
    options = named_options("addvars", args[count:], **known)
    given = options["NewVariableNames"]
    new = default_names(names[1:], count, len(old), old) if given is None else names_in(given, "NewVariableNames")
    added = table_of(new, [duplicate(value) for value in args[:count]])
    return _moved("addvars", side_by_side([T, added]), new, options, old)


@base_function("T2", plain=frames.removevars_form)
def removevars(T: Any, variables: Any) -> Any:
    """A table without some variables."""
    return without(as_table("removevars", T), ":", variables)


@base_function("T2")
def movevars(T: Any, variables: Any, *place: Any) -> Table:
    """A table with some variables moved to its end, or ``"Before"`` or ``"After"`` one."""
    moved, options = (
        chosen_names(as_table("movevars", T), variables),
        named_options("movevars", place, Before=None, After=None),
    )
    return _moved("movevars", T, moved, options, list(vars(T)))


@base_function("T2", plain=frames.renamevars_form)
def renamevars(T: Any, variables: Any, new_names: Any) -> Table:
    """A table with new names for some variables."""
    old, new = chosen_names(as_table("renamevars", T), variables), names_in(new_names, "renamevars: the new names")
    if len(old) != len(new):
        raise SizeError(f"renamevars: got {len(new)} names for {len(old)} variables.")
    changes = dict(zip(old, new, strict=True))
    return renamed(T, [changes.get(name, name) for name in vars(T)])


@base_function("T2")
def convertvars(T: Any, variables: Any, kind: Any) -> Table:
    """A table with some variables converted to a named class, or by a function."""
    table = as_table("convertvars", T)
    return each_variable(table, lambda variable: call(as_function(kind, "convertvars"), variable), variables)


@base_function("T2")
def mergevars(T: Any, variables: Any, *options: Any) -> Table:
    """A table in which some variables are one, with several columns. ``NewVariableName`` may follow."""
    merged, order = chosen_names(as_table("mergevars", T), variables), list(vars(T))
    at, kept = min(map(order.index, merged), default=0), [name for name in order if name not in merged]
    name = named_options("mergevars", options, NewVariableName=default_names([], 1, at, kept)[0])["NewVariableName"]
    new = table_of(names_in(name, "NewVariableName"), [joined_variables(with_only(T, merged))])
    return side_by_side([with_only(T, kept[:at]), new, with_only(T, kept[at:])])


@base_function("T2")
def splitvars(T: Any, *args: Any) -> Table:
    """A table with a variable for each column of all its variables, or of some. ``NewVariableNames`` may follow."""
    rest, given = take_option(args, "NewVariableNames")
    if len(rest) > 1:
        raise ArgumentError("splitvars: expected some variables, and then NewVariableNames.")
    wanted, fresh = chosen_names(as_table("splitvars", T), next(iter(rest), None)), names_in(given, "NewVariableNames")
    pairs = []
    for name, variable in vars(T).items():
        if name not in wanted or shape_of(variable)[1:] == (1,):
            pairs.append((name, variable))
            continue
        inner = vars(variable).items() if isinstance(variable, Table) else single_columns(with_only(T, [name]))
        pairs += [(fresh.pop(0) if fresh else own, column) for own, column in inner]
    if fresh:
        raise SizeError("splitvars: there are more names than new variables.")
    return table_of(unique_names([name for name, _ in pairs]), [column for _, column in pairs], about(T))


@base_function("T2")
def rows2vars(T: Any, *options: Any) -> Table:
    """A table turned round. ``VariableNamesSource`` names the variable whose values name the new ones."""
    table, source = as_table("rows2vars", T), named_options("rows2vars", options, VariableNamesSource=None)
    names = list(about(table).row_names)
    if (which := source["VariableNamesSource"]) is not None:
        names = names_in(to_strings(joined_variables(index(table, ":", which))), "rows2vars: the names")
        table = without(table, ":", which)
    names = default_names([valid_name(name) for name in names], about(table).height)
    turned = cell2table(table2cell(table).T, "VariableNames", cell_of(names))
    return side_by_side([table_of(["OriginalVariableNames"], [column_cells(vars(table))]), turned])


@method("fieldnames", Table)
def _field_names(_: str, T: Table) -> Any:
    return column_cells([*vars(T), "Properties", *about(T).dimension_names])


def _operand(table: Table, value: Any, name: str) -> Any:
    """The part of an operand that meets one variable."""
    if isinstance(value, Table) and vars(value).keys() == vars(table).keys():
        return vars(value)[name]
    if isinstance(value, Table) or shape_of(value)[1] not in (1, len(vars(table))):
        raise SizeError(f"Arithmetic on a table needs the same variables, or a column for each, got {describe(value)}.")
    return value if shape_of(value)[1] == 1 else index(value, ":", list(vars(table)).index(name) + 1)


@method("operator", Table)
def _operated(_: str, symbol: str, a: Any, b: Any) -> Table:
    table = max((x for x in (a, b) if isinstance(x, Table)), key=shape_of)
    results = [applied(_OPERATORS[symbol], _operand(table, a, name), _operand(table, b, name)) for name in vars(table)]
    return table_of(list(vars(table)), results, about(table))


@method("sum mean median mode std var min max cumsum", Table)
def _down_each_variable(function: str, T: Any, *options: Any, nargout: int = 1) -> Table:
    flags = [x for x in options if isinstance(x, str) and x != "all"]
    usual: list[Any] = [0, 1] if function in ("std", "var") else [empty(), 1] if function in ("min", "max") else [1]
    given = options[: len(options) - len(flags)]
    pairs = zip(given, usual, strict=False)
    is_usual = len(given) <= len(usual) and all(is_empty(x) or isequal(x, y) for x, y in pairs)
    if not (isinstance(T, Table) and is_usual) or nargout > 1:
        raise ArgumentError(
            f"{function} of a table works down each variable. For more, use table2array(T) or T{{:,:}}."
        )
    facts = about(T) if function == "cumsum" else About()
    return each_variable(Table(vars(T), facts), lambda variable: applied(function, variable, *usual, *flags))


@method("normalize", Table)
def _normalized(function: str, T: Any, *args: Any, nargout: int = 1) -> Any:
    if not isinstance(T, Table):
        return applied(
            function, T, *(joined_variables(x) if isinstance(x, Table) else x for x in args), nargout=nargout
        )
    rest, which = take_option(args, "DataVariables")
    names = chosen_names(T, which)
    results: list[tuple[Any, ...]] = []

    def scaled(variable: Any) -> Any:
        name = names[len(results)]
        settings = (joined_variables(index(x, ":", name)) if isinstance(x, Table) else x for x in rest)
        results.append(applied(function, variable, 1, *settings, nargout=3))
        return results[-1][0]

    made = each_variable(T, scaled, names)
    return first_outputs(function, nargout, made, *(table_of(names, [result[k] for result in results]) for k in (1, 2)))
