"""Groups of rows, and functions applied to each group or to each variable of a table."""

import itertools
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_count, as_counts
from nntoolbox.core.cell import duplicate
from nntoolbox.core.declarations import Literals, base_function
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError, SizeError
from nntoolbox.matlab.base.arguments import choice, named_options, to_real, to_switch
from nntoolbox.matlab.language.calls import as_function, call, results
from nntoolbox.matlab.language.concatenation import horzcat, vertcat
from nntoolbox.matlab.language.subscripts import index
from nntoolbox.matlab.tables.building import joined_variables
from nntoolbox.matlab.tables.categories import discretize
from nntoolbox.matlab.tables.durations import period_start
from nntoolbox.matlab.tables.missing import gaps_in
from nntoolbox.matlab.tables.ordering import group_numbers
from nntoolbox.matlab.tables.parts import (
    as_table,
    chosen_names,
    default_names,
    is_text,
    names_in,
    rows_of,
    sort_keys,
    table_of,
    taken_rows,
    unique_names,
    with_only,
    with_row_names,
)
from nntoolbox.matlab.values import (
    About,
    Categorical,
    Datetime,
    Matrix,
    Table,
    about,
    applied,
    cell_of,
    describe,
    empty,
    first_outputs,
    function_text,
    is_cell,
    is_cell_or_strings,
    is_empty,
    is_scalar,
    is_vector,
    normalized,
    shape_of,
)
from nntoolbox.matlab.values.coded import Missing
from nntoolbox.matlab.values.time_formats import MONTHS, WEEKDAYS

_STATISTICS: dict[str, Callable[[Any], Any]] = {
    "mean": lambda x: applied("mean", x, 1, "omitnan"),
    "sum": lambda x: applied("sum", x, 1, "omitnan"),
    "min": lambda x: applied("min", x, empty(), 1),
    "max": lambda x: applied("max", x, empty(), 1),
    "range": lambda x: applied("minus", _STATISTICS["max"](x), _STATISTICS["min"](x)),
    "median": lambda x: applied("median", x, 1, "omitnan"),
    "mode": lambda x: applied("mode", x, 1),
    "var": lambda x: applied("var", x, 0, 1, "omitnan"),
    "std": lambda x: applied("std", x, 0, 1, "omitnan"),
    "nummissing": lambda x: applied("sum", gaps_in(x), 1),
    "nnz": lambda x: applied("sum", (sort_keys(x) != 0) & ~gaps_in(x), 1),
    "numunique": lambda x: float(len(np.unique(sort_keys(x)[~gaps_in(x)]))),
}
_PERIODS = {"year": "uuuu", "quarter": "QQQ uuuu", "month": "MMM-uuuu", "day": "dd-MMM-uuuu"}
_PERIODS |= {"hour": "dd-MMM-uuuu HH:mm:ss", "minute": "dd-MMM-uuuu HH:mm:ss"}
# The function that gives each recurring part of a date, and the part's values.
_CYCLES: dict[str, tuple[str, str, Sequence[Any]]] = {
    "monthofyear": ("month", "monthofyear", range(1, 13)),
    "monthname": ("month", "name", MONTHS),
    "quarterofyear": ("quarter", "number", range(1, 5)),
    "weekofyear": ("week", "weekofyear", range(1, 55)),
    "dayofweek": ("day", "dayofweek", range(1, 8)),
    "dayname": ("day", "name", WEEKDAYS),
    "dayofmonth": ("day", "dayofmonth", range(1, 32)),
    "dayofyear": ("day", "dayofyear", range(1, 367)),
    "hourofday": ("hour", "hourofday", range(24)),
}


def _numbers(variables: Sequence[Any], height: int, with_missing: bool = False) -> Matrix:
    """The group of each row, from 0."""
    keys = [np.where(gaps_in(x), np.nan, sort_keys(x)) if is_cell(x) else sort_keys(x) for x in variables]
    if any(len(key) != height for key in keys):
        raise SizeError(f"Each grouping variable must have {height} elements.")
    return group_numbers(np.hstack([np.empty((height, 0)), *keys]), with_missing)


def _members(numbers: Matrix) -> list[Matrix]:
    """The rows of each group."""
    order = np.argsort(numbers, kind="stable")
    return np.split(order, np.searchsorted(numbers[order], np.arange(numbers.max(initial=-1) + 1)))[1:]


def _firsts(groups: list[Matrix]) -> Matrix:
    return np.array([rows[0] for rows in groups], int)


@base_function("G ID ...", literals=Literals.ARRAYS)
def findgroups(first: Any, *others: Any, nargout: int = 1) -> Any:
    """The number of each element's group, by some vectors or a table; then the values that make each group.

    >>> findgroups(np.array([[30, 10, 30]]))
    array([[2., 1., 2.]])
    """
    is_table, given = isinstance(first, Table), (first, *others)
    if (is_table and others) or not (is_table or all(is_vector(x) or is_empty(x) for x in given)):
        raise SizeError("findgroups: expected vectors of one length, or a table.")
    columns = list(vars(first).values()) if is_table else [index(x, ":") for x in given]
    numbers = _numbers(columns, shape_of(first if is_table else columns[0])[0])
    firsts = _firsts(_members(numbers))
    names = [taken_rows(first, firsts)] if is_table else [duplicate(index(x, firsts + 1.0)) for x in given]
    found = np.where(numbers < 0, np.nan, numbers + 1).reshape((-1, 1) if is_table else shape_of(first))
    return first_outputs("findgroups", nargout, found, *names)


@base_function("Y ...", literals=Literals.ARRAYS)
def splitapply(function: Any, *data_and_groups: Any, nargout: int = 1) -> Any:
    """A function of each group's part of some arrays or tables. The last argument has the groups' numbers."""
    if len(data_and_groups) < 2 or not is_vector(data_and_groups[-1]):
        raise ArgumentError("splitapply: expected a function, its data, and a vector of group numbers.")
    function, numbers = as_function(function, "splitapply"), to_real(data_and_groups[-1], "splitapply: the groups")
    data = [
        x for given in data_and_groups[:-1] for x in (vars(given).values() if isinstance(given, Table) else [given])
    ]
    is_across, is_known = numbers.shape[1] > 1, ~np.isnan(numbers.ravel())
    used = np.unique(as_counts(numbers.ravel()[is_known], "splitapply: the groups", 1))
    if used.max(initial=0) != len(used) or any(shape_of(x)[is_across] != numbers.size for x in data):
        raise SizeError(
            "splitapply: the groups must be numbered from 1 without gaps, with a number for each row of data."
        )
    answers = []
    for rows in _members(np.where(is_known, numbers.ravel(), 0).astype(int) - 1):
        answer = call(
            function, *(index(x, ":", rows + 1.0) if is_across else rows_of(x, rows) for x in data), nargout=nargout
        )
        answers.append(answer if nargout > 1 else (answer,))
    if answers and answers[0][0] is None:
        return None
    if wrong := [x for answer in answers for x in answer if shape_of(x)[is_across] != 1]:
        raise SizeError(
            f"splitapply: the function gave {describe(wrong[0])} for a group. Put it in a cell, as in @(x){{x}}."
        )
    return results(
        nargout, *((horzcat if is_across else vertcat)(*(x[k] for x in answers)) for k in range(max(nargout, 1)))
    )


def _binned(function: str, variable: Any, bins: Any) -> tuple[str, Any]:
    """What starts the name of a variable in bins, and the bins as categories."""
    if not isinstance(bins, str):
        return "disc_", discretize(variable, bins, "categorical")
    if (unit := choice(function, bins, ("none", *_PERIODS, *_CYCLES))) == "none":
        return "", variable
    if not isinstance(variable, Datetime):
        raise ArgumentError(f"{function}: only dates can be grouped by {unit}, got {describe(variable)}.")
    if unit in _PERIODS:
        return f"{unit}_", applied("categorical", Datetime(period_start(variable.on_clock(), unit), _PERIODS[unit]))
    part, kind, values = _CYCLES[unit]
    return f"{unit}_", applied(
        "categorical", applied(part, variable, kind), cell_of(values) if kind == "name" else values
    )


def _is_statistic(value: Any) -> bool:
    if is_cell(value) or (is_text(value) and not isinstance(value, str)):
        return all(map(_is_statistic, value))
    return callable(value) or (isinstance(value, str) and value.lower() in (*_STATISTICS, "all"))


class _Grouping:
    """The groups of a table's rows, as `groupsummary` and `groupcounts` find them."""

    def __init__(self, function: str, table: Table, which: Any, args: Sequence[Any]) -> None:
        count = next(
            (k for k, x in enumerate(args) if isinstance(x, str) and x.lower().startswith("include")), len(args)
        )
        options = named_options(function, args[count:], IncludeMissingGroups=True, IncludeEmptyGroups=False)
        self.names, self.rest = chosen_names(table, which), list(args[:count])
        bins = self.rest.pop(0) if self.rest and not _is_statistic(self.rest[0]) else "none"
        each = list(map(normalized, bins)) if is_cell_or_strings(bins) else [bins]
        if len(each) not in (1, len(self.names)):
            raise SizeError(f"{function}: got {len(each)} sets of bins for {len(self.names)} variables.")
        found = [
            _binned(function, vars(table)[name], x) for name, x in zip(self.names, each * len(self.names), strict=False)
        ]
        keys = table_of(
            [start + name for (start, _), name in zip(found, self.names, strict=True)],
            [x for _, x in found],
            about(table),
        )
        keys, height = Table(vars(keys), About(about(table).height)), about(table).height
        if to_switch(options["IncludeEmptyGroups"], f"{function}: IncludeEmptyGroups") and found:
            keys = vertcat(keys, _all_combinations(keys))
        has_missing = to_switch(options["IncludeMissingGroups"], f"{function}: IncludeMissingGroups")
        members = _members(_numbers(list(vars(keys).values()), about(keys).height, has_missing))
        self.rows = [rows[rows < height] for rows in members]
        self.columns = {**vars(taken_rows(keys, _firsts(members))), "GroupCount": _counts(self.rows)}


def _counts(groups: Sequence[Matrix]) -> Matrix:
    return np.array([len(rows) for rows in groups], float).reshape(-1, 1)


def _all_combinations(keys: Table) -> Table:
    values = [
        x.with_numbers(np.arange(1.0, len(x.categories) + 1).reshape(-1, 1))
        if isinstance(x, Categorical)
        else applied("unique", x)
        for x in vars(keys).values()
    ]
    places = np.indices([shape_of(x)[0] for x in values]).reshape(len(values), -1)
    return table_of(list(vars(keys)), list(map(rows_of, values, places)))


def _statistics(given: Any) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for item in given if is_cell_or_strings(given) else [given]:
        if callable(item):
            found[f"fun{1 + sum(name.startswith('fun') for name in found)}"] = item
        else:
            name = choice("groupsummary", item, (*_STATISTICS, "all"))
            found |= _STATISTICS if name == "all" else {name: _STATISTICS[name]}
    return found


def _summarized(function: Any, variable: Any, groups: Sequence[Matrix]) -> Any:
    values = [call(function, rows_of(variable, rows)) for rows in groups]
    gap = np.full((1, shape_of(variable)[1]), np.nan)
    return vertcat(*(Missing(gap) if is_empty(x) else x for x in values)) if values else np.empty((0, 1))


def _with_groups(data: dict[str, Any], groups: Any) -> tuple[Table, Any]:
    """An array and the vectors that group it as a table, and the names of those vectors in it."""
    is_several = is_cell(groups) and not any(isinstance(x, str) for x in groups)
    columns = list(groups) if is_several else [index(groups, ":", k + 1) for k in range(shape_of(groups)[1])]
    names = default_names([], len(columns))
    return table_of([*names, *data], [*columns, *data.values()]), cell_of(names)


def _group_values(made: Table, count: int) -> Any:
    values = [duplicate(x) for x in list(vars(made).values())[:count]]
    return values[0] if count == 1 else cell_of(values)


@base_function("G BG BC", literals=Literals.ARRAYS)
def groupsummary(T: Any, groups: Any, *args: Any, nargout: int = 1) -> Any:
    """``groupsummary(T, groups, bins, methods, variables)``: a row for each group, with its count and statistics.

    The last three are optional, and ``IncludeMissingGroups`` and ``IncludeEmptyGroups`` may follow. An array and
    vectors that group it give the statistics, the groups and their counts.
    """
    if not isinstance(T, Table):
        table, names = _with_groups({"data": T}, groups)
        made = groupsummary(table, names, *args)
        if len(vars(made)) == len(names) + 1:
            raise ArgumentError("groupsummary: an array needs a method, such as 'mean'.")
        statistics = joined_variables(with_only(made, list(vars(made))[len(names) + 1 :]))
        return first_outputs(
            "groupsummary", nargout, statistics, _group_values(made, len(names)), duplicate(made.GroupCount)
        )
    found = _Grouping("groupsummary", T, groups, args)
    if len(found.rest) > 2:
        raise ArgumentError("groupsummary: expected bins, methods and variables, and then options.")
    names = chosen_names(T, found.rest[1]) if found.rest[1:] else [x for x in vars(T) if x not in found.names]
    for name, (label, function) in itertools.product(names, _statistics(found.rest[0]).items() if found.rest else ()):
        try:
            found.columns[f"{label}_{name}"] = _summarized(function, vars(T)[name], found.rows)
        except ArgumentTypeError as problem:
            raise ArgumentTypeError(f"groupsummary: cannot apply {label} to the variable {name!r}. {problem}") from None
    return first_outputs("groupsummary", nargout, table_of(list(found.columns), list(found.columns.values())))


@base_function("G BG BP", literals=Literals.ARRAYS)
def groupcounts(T: Any, *args: Any, nargout: int = 1) -> Any:
    """The count and percentage of each group of a table's rows; or of vectors, the counts, groups and percentages."""
    if not isinstance(T, Table):
        table, names = _with_groups({}, T)
        made = groupcounts(table, names, *args)
        return first_outputs(
            "groupcounts", nargout, duplicate(made.GroupCount), _group_values(made, len(names)), duplicate(made.Percent)
        )
    if not args or (found := _Grouping("groupcounts", T, args[0], args[1:])).rest:
        raise ArgumentError("groupcounts: expected a table, the variables that group it, and perhaps their bins.")
    counts = _counts(found.rows)
    return first_outputs(
        "groupcounts",
        nargout,
        table_of([*found.columns, "Percent"], [*found.columns.values(), 100 * counts / max(counts.sum(), 1)]),
    )


def _inputs_and_groups(table: Table, options: dict[str, Any]) -> tuple[list[str], list[str], list[Matrix]]:
    keys = [] if options["GroupingVariables"] is None else chosen_names(table, options["GroupingVariables"])
    which = options["InputVariables"]
    names = [name for name in vars(table) if name not in keys] if which is None else chosen_names(table, which)
    height = about(table).height
    return names, keys, _members(_numbers([vars(table)[key] for key in keys], height)) if keys else [np.arange(height)]


def _gathered(
    function: str,
    table: Table,
    keys: list[str],
    groups: list[Matrix],
    answers: list[list[Any]],
    names: list[str],
    form: Any,
) -> Any:
    """What a function gave for each group or row, as a table, an array or cells."""
    if (wanted := choice(function, form, ("table", "uniform", "cell"))) == "cell":
        return cell_of((x for column in zip(*answers, strict=True) for x in column), (len(answers), len(names)))
    if wanted == "uniform":
        if wrong := [x for row in answers for x in row if not is_scalar(x)]:
            raise SizeError(
                f"{function}: the function gave {describe(wrong[0])}, not a scalar. Set 'OutputFormat' to 'cell'."
            )
        return vertcat(*(horzcat(*row) for row in answers))
    columns = [vertcat(*(row[k] for row in answers)) for k in range(len(names))]
    if not keys:
        return table_of(names, columns)
    repeats = [shape_of(row[0])[0] if row else 1 for row in answers]
    first = vars(taken_rows(with_only(table, keys), np.repeat(_firsts(groups), repeats)))
    return table_of(
        unique_names([*first, "GroupCount", *names]),
        [*first.values(), np.repeat(_counts(groups), repeats, 0), *columns],
    )


@base_function("B")
def varfun(function: Any, T: Any, *options: Any) -> Any:
    """A function of each variable. The options are ``InputVariables``, ``GroupingVariables`` and ``OutputFormat``."""
    given = named_options("varfun", options, InputVariables=None, GroupingVariables=None, OutputFormat="table")
    (names, keys, groups), function = _inputs_and_groups(as_table("varfun", T), given), as_function(function, "varfun")
    answers = [[call(function, rows_of(vars(T)[name], rows)) for name in names] for rows in groups]
    label = "Fun" if (text := function_text(function)).startswith("@") else text
    return _gathered("varfun", T, keys, groups, answers, [f"{label}_{name}" for name in names], given["OutputFormat"])


@base_function("B")
def rowfun(function: Any, T: Any, *options: Any) -> Any:
    """A function of each row, or of each group of rows, which gets an argument for each variable.

    Beside those of `varfun`, the options are ``OutputVariableNames``, ``NumOutputs``, ``SeparateInputs`` and
    ``ExtractCellContents``.
    """
    known = dict.fromkeys(("InputVariables", "GroupingVariables", "OutputVariableNames", "NumOutputs"))
    given = named_options(
        "rowfun", options, **known, OutputFormat="table", SeparateInputs=True, ExtractCellContents=False
    )
    (names, keys, groups), labels = (
        _inputs_and_groups(as_table("rowfun", T), given),
        names_in(given["OutputVariableNames"], "rowfun"),
    )
    count, answers = as_count(given["NumOutputs"] or len(labels) or 1, "rowfun: NumOutputs", 1), []
    for rows in groups if keys else np.arange(about(T).height).reshape(-1, 1):
        inputs = [rows_of(vars(T)[name], rows) for name in names]
        if to_switch(given["ExtractCellContents"], "rowfun: ExtractCellContents"):
            inputs = [vertcat(*x) if is_cell(x) else x for x in inputs]
        answer = call(
            function,
            *(inputs if to_switch(given["SeparateInputs"], "SeparateInputs") else [horzcat(*inputs)]),
            nargout=count,
        )
        answers.append(list(answer) if count > 1 else [answer])
    labels = labels or default_names([], count, len(keys) + bool(keys))
    made = _gathered("rowfun", T, keys, groups, answers, labels, given["OutputFormat"])
    return with_row_names(made, cell_of(about(T).row_names)) if isinstance(made, Table) and not keys else made
