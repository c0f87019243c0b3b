"""Counts and summaries by group."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_counts, check_size, is_skipped
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.messages import say
from nntoolbox.matlab.base import extremes, statistics
from nntoolbox.matlab.base.arguments import choice, named_options, quiet
from nntoolbox.matlab.base.distributions import chi2cdf, tinv
from nntoolbox.matlab.statistics import forms
from nntoolbox.matlab.statistics.groups import Groups, combined, groups_of, variables_in
from nntoolbox.matlab.statistics.inputs import as_column, check_rows, real_matrix, rows_of, significance
from nntoolbox.matlab.tables.parts import chosen_names, table_of, with_row_names
from nntoolbox.matlab.values import (
    Matrix,
    Table,
    cell_of,
    class_of,
    elements_of,
    empty,
    first_outputs,
    function_text,
    is_array,
    is_cell_or_strings,
    is_char,
    normalized,
    shape_of,
    to_numeric,
)


@base_function("g gN gL", plain=forms.grp2idx)
def grp2idx(s: Any, *, nargout: int = 1) -> Any:
    """Each observation's group as a number from 1, or NaN if it is missing; the groups' names; and their values."""
    groups = groups_of(s, "grp2idx: the groups")
    numbers = as_column(np.where(groups.codes < 0, np.nan, groups.codes + 1))
    return first_outputs("grp2idx", nargout, numbers, cell_of(groups.names, (-1, 1)), groups.levels)


def _is_numeric(groups: Groups) -> bool:
    return is_array(groups.levels) and not is_char(groups.levels) and class_of(groups.levels) != "logical"


def _from_one(groups: Groups, what: str) -> Groups:
    """Whole numbers from 1 to the greatest, whether or not each occurs."""
    numbers = as_counts(groups.levels, what, 1) if groups.names else np.zeros(0, int)
    check_size([len(groups.codes), most := int(numbers.max(initial=0))], what)
    codes = np.append(numbers - 1, -1)[groups.codes]
    return Groups(codes, [str(k + 1) for k in range(most)], as_column(np.arange(1.0, most + 1)))


@base_function("D", plain=forms.dummyvar)
def dummyvar(group: Any) -> Any:
    """A column of 0 and 1 for each group of each grouping variable. Numbers must be whole, from 1."""
    variables, blocks = variables_in(group, "dummyvar: the groups"), []
    check_rows("dummyvar", **{f"variable {k}": len(groups.codes) for k, groups in enumerate(variables, 1)})
    for found in variables:
        groups = _from_one(found, "dummyvar: the groups") if _is_numeric(found) else found
        check_size([len(groups.codes), len(groups.names)], "dummyvar: the result")
        codes = as_column(groups.codes)
        blocks.append(np.where(codes < 0, np.nan, codes == np.arange(len(groups.names))))
    return normalized(np.hstack(blocks))


@base_function("tbl", returns=0)
@quiet
def tabulate(x: Any, *, nargout: int = 0) -> Any:
    """Each value, its count and its percentage: a matrix for numbers and a cell array for names, or else printed."""
    groups = groups_of(x, "tabulate: x")
    if _is_numeric(groups) and ((levels := to_numeric(groups.levels)) >= 1).all() and not (levels % 1).any():
        groups = _from_one(groups, "tabulate: x")
    counts, shares = groups.sizes.astype(float), 100 * groups.sizes / groups.sizes.sum()
    if not nargout:
        width = max([7, *(len(name) + 2 for name in groups.names)])
        say(f"{'Value':>{width}}    Count   Percent")
        for name, count, share in zip(groups.names, counts, shares, strict=True):
            say(f"{name:>{width}}    {count:5.0f}    {share:6.2f}%")
        return None
    if _is_numeric(groups):
        return first_outputs("tabulate", nargout, np.column_stack([to_numeric(groups.levels).ravel(), counts, shares]))
    return first_outputs("tabulate", nargout, cell_of([*groups.names, *counts.tolist(), *shares.tolist()], (-1, 3)))


@base_function("tbl chi2 p labels", plain=forms.crosstab)
@quiet
def crosstab(x: Any, *others: Any, nargout: int = 1) -> Any:
    """The count of each combination of groups, the chi-square test of their independence, and the groups' names."""
    if any(isinstance(value, str) for value in others):
        raise ArgumentError("crosstab takes grouping variables, and no options.")
    variables = [groups_of(value, "crosstab: each variable") for value in (x, *others)]
    is_known = combined("crosstab", variables).codes >= 0
    check_size(shape := [len(groups.names) for groups in variables], "crosstab: the result")
    counts = np.zeros(shape)
    np.add.at(counts, tuple(groups.codes[is_known] for groups in variables), 1)
    margins = [np.bincount(groups.codes[is_known], minlength=len(groups.names)) for groups in variables]
    expected = functools.reduce(np.multiply.outer, [margin / counts.sum() for margin in margins]) * counts.sum()
    used = np.array([np.count_nonzero(margin) for margin in margins])
    freedom = used.prod() - 1 - (used - 1).sum()
    chi2 = ((counts - expected) ** 2 / expected)[expected > 0].sum() if freedom > 0 else np.nan
    names = [name for groups in variables for name in groups.names + [empty()] * (max(shape) - len(groups.names))]
    table, labels = counts if others else as_column(counts), cell_of(names, (max(shape), len(shape)))
    return first_outputs("crosstab", nargout, table, chi2, chi2cdf(chi2, freedom, "upper"), labels)


def _summaries(alpha: float) -> dict[str, Callable[[Matrix], Any]]:
    """Each takes a group's rows, and leaves NaN out."""

    def count(x: Matrix) -> Any:
        return (x == x).sum(axis=0)

    def mean(x: Matrix) -> Any:
        return statistics.mean(x, 1, "omitnan")

    def std(x: Matrix) -> Any:
        return statistics.std(x, 0, 1, "omitnan")

    def interval(x: Matrix, more: int) -> Any:
        reach = tinv(1 - alpha / 2, count(x) - 1) * std(x) * np.sqrt(more + 1 / count(x))
        return np.dstack([mean(x) - reach, mean(x) + reach])

    return {
        "mean": mean,
        "sem": lambda x: std(x) / np.sqrt(count(x)),
        "numel": count,
        "std": std,
        "var": lambda x: statistics.var(x, 0, 1, "omitnan"),
        "min": lambda x: extremes.min(x, empty(), 1),
        "max": lambda x: extremes.max(x, empty(), 1),
        "range": lambda x: statistics.range(x, 1),
        "median": lambda x: statistics.median(x, 1, "omitnan"),
        "sum": lambda x: np.nansum(x, axis=0),
        "meanci": lambda x: interval(x, 0),
        "predci": lambda x: interval(x, 1),
    }


def _by_group(data: Matrix, groups: Groups, which: Any, alpha: float) -> Any:
    known = _summaries(alpha)
    if not callable(which) and (which := choice("grpstats", which, [*known, "gname"])) == "gname":
        return cell_of(
            [name for column in zip(*groups.levels, strict=True) for name in column], (len(groups.names), -1)
        )
    summary = (
        known[which] if isinstance(which, str) else lambda x: [to_numeric(which(as_column(c))).ravel() for c in x.T]
    )
    found = [np.reshape(summary(rows), (data.shape[1], -1)) for rows in groups.split(data)]
    if len({part.shape for part in found}) > 1:
        raise ArgumentError("grpstats: the function must give as many values for each group.")
    return normalized(np.array(found, float)[:, 0] if data.shape[1] == 1 else np.array(found, float))


def _each(whichstats: Any) -> list[Any]:
    return list(elements_of(whichstats).flat) if is_cell_or_strings(whichstats) else [whichstats]


def _table_by_group(table: Table, group: Any, whichstats: Any, pairs: Any) -> Table:
    options, variables = named_options("grpstats", pairs, DataVars=None, Alpha=0.05), vars(table)
    keys, alpha = [] if is_skipped(group) else chosen_names(table, group), significance("grpstats", options["Alpha"])
    by = [variables[key] for key in keys] or [np.ones(shape_of(table)[0])]
    groups = combined("grpstats", [groups_of(value, "grpstats: the groups") for value in by])
    firsts = np.array([rows[0] for rows in groups.split(np.arange(len(groups.codes)))], int)
    made = {key: rows_of(variables[key], firsts) for key in keys} | {"GroupCount": as_column(groups.sizes)}
    for name in (name for name in chosen_names(table, options["DataVars"]) if name not in keys):
        data = real_matrix(variables[name], f"grpstats: {name} (choose others with DataVars)")
        for k, which in enumerate(_each("mean" if is_skipped(whichstats) else whichstats), 1):
            label = function_text(which) if callable(which) else which
            made[f"{label if str(label).isidentifier() else f'Fun{k}'}_{name}"] = _by_group(data, groups, which, alpha)
    row_names = ["_".join(parts) if keys else "All" for parts in groups.levels]
    return with_row_names(table_of(list(made), list(made.values())), cell_of(row_names))


@base_function("means ...")
@quiet
def grpstats(X: Any, group: Any = None, whichstats: Any = None, *options: Any, nargout: int = 1) -> Any:
    """Statistics of each column, with a row for each group: by default ``mean``, ``sem``, ``numel`` and ``gname``.

    `whichstats` is a name, a function or a cell array of them, with an output for each. ``"Alpha"`` may follow.
    A table is grouped by the named variables, and gives a table with a variable for each of its ``"DataVars"``.
    """
    if isinstance(X, Table):
        return first_outputs("grpstats", nargout, _table_by_group(X, group, whichstats, options))
    if isinstance(group, str):
        raise ArgumentError("grpstats: the groups come second, with one for each row of X, or [] for none.")
    data = real_matrix(X, "grpstats: X")
    data = data.T if len(data) == 1 else data
    groups = combined("grpstats", variables_in(np.ones(len(data)) if is_skipped(group) else group, "grpstats: group"))
    check_rows("grpstats", X=len(data), group=len(groups.codes))
    if not data.size or not groups.names:
        raise ArgumentError("grpstats: there is no observation with a group.")
    alpha = significance("grpstats", named_options("grpstats", options, Alpha=0.05)["Alpha"])
    wanted = ["mean", "sem", "numel", "gname"] if is_skipped(whichstats) else whichstats
    return first_outputs("grpstats", nargout, *(_by_group(data, groups, which, alpha) for which in _each(wanted)))
