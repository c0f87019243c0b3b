"""What the functions of tables share: checking, choosing and naming variables, and taking rows."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from nntoolbox.core.errors import ArgumentError, ArgumentTypeError, SizeError, SubscriptError, suggestion
from nntoolbox.matlab.base.arguments import text_rows
from nntoolbox.matlab.base.text_arrays import text_array, text_ranks
from nntoolbox.matlab.language.calls import call
from nntoolbox.matlab.language.control import is_true
from nntoolbox.matlab.language.subscripts import index, is_colon, positions
from nntoolbox.matlab.values import (
    About,
    Coded,
    Matrix,
    Table,
    about,
    cell_of,
    describe,
    is_cell_or_strings,
    is_char,
    is_empty,
    is_string,
    shape_of,
    to_numeric,
)

_KEYWORDS = re.compile(
    "break|case|catch|classdef|continue|else|elseif|end|for|function|global|if|otherwise|parfor|persistent|return|spmd"
    "|switch|try|while"
)
LONGEST_NAME = 63


def is_text(value: Any) -> bool:
    return is_char(value) or is_cell_or_strings(value)


def names_in(value: Any, what: str) -> list[str]:
    return [] if is_empty(value) else [str(name) for name in text_rows(value, what)]


def as_table(function: str, value: Any) -> Table:
    if not isinstance(value, Table):
        raise ArgumentTypeError(f"{function}: expected a table, got {describe(value)}.")
    return value


def checked_names(names: Sequence[str], count: int, noun: str = "variable") -> list[str]:
    if len(names) != count:
        raise SizeError(f"The table needs one name for each {noun}: {count}, not {len(names)}.")
    if not all(names):
        raise ArgumentError(f"The name of a table's {noun} must not be empty.")
    if len(set(names)) < count:
        seen: set[str] = set()
        raise ArgumentError(f"Duplicate table {noun} name: {next(x for x in names if x in seen or seen.add(x))!r}.")  # type: ignore[func-returns-value]
    if noun == "variable" and (reserved := {"Properties", ":"} & set(names)):
        raise ArgumentError(f"{reserved.pop()!r} is reserved, and cannot name a table's variable.")
    return list(names)


def valid_name(text: str) -> str:
    """A name as ``matlab.lang.makeValidName`` mends it."""
    name = re.sub(r"\s+([a-z]?)", lambda gap: gap[1].upper() if gap.start() else gap[1], text)
    name = re.sub(r"[^A-Za-z0-9_]", "_", name)
    if _KEYWORDS.fullmatch(name):
        return f"x{name.title()}"
    return (name if name[:1].isalpha() else f"x{name}")[:LONGEST_NAME]


def unique_names(names: Sequence[str], taken: Iterable[str] = ()) -> list[str]:
    """Names of which each repeated one has _1, _2 and so on added."""
    used, given, made = set(taken), set(names), []
    for name in names:
        count, fresh = 0, name
        while fresh in used or (count and fresh in given):
            count += 1
            fresh = f"{name}_{count}"
        used.add(fresh)
        made.append(fresh)
    return made


def default_names(given: Sequence[str], count: int, start: int = 0, taken: Iterable[str] = ()) -> list[str]:
    """The names of the variables that some values came from, and for any other Var and its place."""
    padded = [*given, *[""] * count][:count]
    return unique_names([name or f"Var{k}" for k, name in enumerate(padded, start + 1)], taken)


def table_of(names: Sequence[str], variables: Sequence[Any], facts: About | None = None) -> Table:
    """A table that shares the variables. It has the height of `facts` only if there are none."""
    heights, facts = list(dict.fromkeys(shape_of(variable)[0] for variable in variables)), facts or About()
    if len(heights) > 1:
        raise SizeError(
            f"All variables of a table must have the same number of rows, got {heights[0]} and {heights[1]}."
        )
    named = dict(zip(checked_names(names, len(variables)), variables, strict=True))
    return Table(named, facts._replace(height=heights[0]) if heights else facts)


def with_variables(table: Table, variables: Mapping[str, Any]) -> Table:
    """The table with some variables replaced, or added at its end."""
    merged = {**vars(table), **variables}
    return table_of(list(merged), list(merged.values()), about(table))


def _described(facts: About, sources: Mapping[str, str]) -> About:
    """With the units and descriptions of some variables only, each under its new name."""
    units, descriptions = (
        {new: texts[old] for new, old in sources.items() if old in texts} for texts in (facts.units, facts.descriptions)
    )
    return facts._replace(units=units, descriptions=descriptions)


def with_only(table: Table, names: Sequence[str]) -> Table:
    kept, facts = dict(zip(unique_names(names), names, strict=True)), about(table)
    facts = _described(facts, kept) if facts.units or facts.descriptions else facts
    return Table({new: vars(table)[old] for new, old in kept.items()}, facts)


def renamed(table: Table, names: Sequence[str]) -> Table:
    sources = dict(zip(checked_names(names, len(vars(table))), vars(table), strict=True))
    return table_of(names, list(vars(table).values()), _described(about(table), sources))


def with_row_names(table: Table, given: Any) -> Table:
    names, facts = names_in(given, "RowNames"), about(table)
    height = facts.height if vars(table) else facts.height or len(names)
    checked = tuple(checked_names(names, height, "row")) if names else ()
    return Table(vars(table), facts._replace(height=height, row_names=checked))


def unknown_variable(table: Table, name: str) -> str:
    hint = suggestion(name, vars(table)) or f" The variables are {', '.join(list(vars(table))[:20]) or 'none'}."
    return f"Unrecognized table variable name {name!r}.{hint}"


def chosen_names(table: Table, which: Any) -> list[str]:
    """The variables meant by names, numbers, logicals, or a test such as ``@isnumeric`` or `vartype`."""
    names = list(vars(table))
    if which is None or is_colon(which):
        return names
    if is_text(which):
        wanted = names_in(which, "The variables' names")
        if unknown := [name for name in wanted if name not in vars(table)]:
            raise SubscriptError(unknown_variable(table, unknown[0]))
        return wanted
    if callable(which):
        return [name for name in names if is_true(call(which, vars(table)[name]))]
    places = positions(which, len(names)).ravel(order="F")
    if places.max(initial=-1) >= len(names):
        raise SubscriptError(f"Variable index exceeds table dimensions: it is {places.max() + 1}, of {len(names)}.")
    return [names[place] for place in places]


def all_after_rows(variable: Any) -> list[str]:
    return [":"] * (len(shape_of(variable)) - 1)


def rows_of(variable: Any, places: Matrix) -> Any:
    """Some rows of a variable, by places from 0."""
    return index(variable, places + 1.0, *all_after_rows(variable))


def taken_rows(table: Table, places: Matrix) -> Table:
    facts = about(table)
    names = unique_names([facts.row_names[place] for place in places]) if facts.row_names else ()
    variables = {name: rows_of(variable, places) for name, variable in vars(table).items()}
    return Table(variables, facts._replace(height=len(places), row_names=tuple(names)))


def each_variable(table: Table, change: Callable[[Any], Any], which: Any = None) -> Table:
    """The table with a change made to some variables. An error names the variable."""
    changed = {}
    for name in chosen_names(table, which):
        try:
            changed[name] = change(vars(table)[name])
        except ArgumentTypeError as problem:
            raise ArgumentTypeError(f"In the table's variable {name!r}: {problem}") from None
    return with_variables(table, changed)


def column_cells(texts: Iterable[str]) -> Any:
    return cell_of(texts, (-1, 1))


def sort_keys(variable: Any) -> Matrix:
    """A matrix of numbers whose rows are ordered and equal as the variable's are. NaN is what is missing."""
    if isinstance(variable, Table):
        return np.hstack([np.empty((about(variable).height, 0)), *map(sort_keys, vars(variable).values())])
    if isinstance(variable, Coded):
        return variable.numbers
    if is_cell_or_strings(variable) or is_string(variable):
        return text_ranks(text_array(variable, "A variable that is sorted or grouped"))
    numbers = to_numeric(variable, "A variable that is sorted or grouped")
    if numbers.dtype.kind in "iu" and numbers.itemsize == 8:  # As doubles, long numbers would be equal. Zero stays.
        ranks = np.unique(np.append(numbers, numbers.dtype.type(0)), return_inverse=True)[1]
        numbers = (ranks[:-1] - ranks[-1]).reshape(numbers.shape)
    return numbers.reshape(len(numbers), int(np.prod(numbers.shape[1:])))
