"""Grouping variables: numbers, logicals, names or categories that say which group each observation is in."""

from typing import Any, NamedTuple

import numpy as np

from nntoolbox.core.errors import SizeError
from nntoolbox.matlab.base.arguments import text_rows
from nntoolbox.matlab.base.text_arrays import blank_if_missing
from nntoolbox.matlab.language.concatenation import vertcat
from nntoolbox.matlab.language.subscripts import index
from nntoolbox.matlab.statistics.inputs import as_column, check_rows, real_matrix, rows_of
from nntoolbox.matlab.values import (
    Categorical,
    Matrix,
    Table,
    cell_of,
    count_of,
    describe,
    elements_of,
    is_array,
    is_cell,
    is_cell_or_strings,
    is_char,
    is_empty,
    is_vector,
    normalized,
    to_array,
)


class Groups(NamedTuple):
    codes: Matrix  # each observation's group from 0, or -1 where it is missing
    names: list[str]
    levels: Any  # a row for each group, in the variable's own class

    @property
    def sizes(self) -> Matrix:
        return np.bincount(self.codes[self.codes >= 0], minlength=len(self.names))

    def split(self, values: Matrix) -> list[Matrix]:
        """The rows of each group."""
        order = np.argsort(self.codes, kind="stable")[np.count_nonzero(self.codes < 0) :]
        return np.split(values[order], self.sizes.cumsum()[:-1])[: len(self.names)]


def as_labels(value: Any, what: str) -> Any:
    """A variable as a column of its own class. The rows of a character matrix are its labels."""
    if is_char(value):
        return value
    if isinstance(value, Table) and len(vars(value)) == 1:
        return as_labels(next(iter(vars(value).values())), what)
    if isinstance(value, Table):
        raise SizeError(f"{what} must be one variable, as T.name is, got {describe(value)}.")
    if not is_empty(value) and not is_vector(value):
        raise SizeError(f"{what} must be a vector, got {describe(value)}. Use vec2ind on one-hot columns.")
    return index(value, ":")


def groups_of(value: Any, what: str) -> Groups:
    """Categories keep their order, numbers increase, and names are in the order in which they first appear."""
    labels = as_labels(value, what)
    if isinstance(labels, Categorical):
        every = labels.with_numbers(as_column(np.arange(1.0, len(labels.categories) + 1)))
        return Groups(np.nan_to_num(labels.numbers.ravel()).astype(int) - 1, list(labels.categories), every)
    if is_char(labels) or is_cell_or_strings(labels):
        texts = [blank_if_missing(text).strip() for text in text_rows(labels, what)]
        numbers = {name: k for k, name in enumerate(dict.fromkeys(filter(None, texts)))}
        codes, names = np.array([numbers.get(text, -1) for text in texts], int), list(numbers)
        found, firsts = np.unique(codes, return_index=True)
        return Groups(codes, names, rows_of(labels, firsts[found >= 0]))
    is_known = ~np.isnan(real_matrix(labels, what).ravel())
    levels, places = np.unique(to_array(labels).ravel()[is_known], return_inverse=True)
    codes = np.full(len(is_known), -1)
    codes[is_known] = places
    return Groups(codes, [f"{level.real:.15g}" for level in levels.tolist()], normalized(as_column(levels)))


def variables_in(value: Any, what: str) -> list[Groups]:
    """One grouping variable, a cell array of several, or a matrix with a column for each."""
    if isinstance(value, Table) and vars(value):
        return [groups_of(variable, what) for variable in vars(value).values()]
    if is_cell(value) and not all(isinstance(normalized(item), str) for item in elements_of(value).flat):
        return [groups_of(item, what) for item in elements_of(value).flat]
    if is_array(value) and not is_char(value) and not is_vector(value) and real_matrix(value, what).size:
        return [groups_of(column, what) for column in to_array(value).T]
    return [groups_of(value, what)]


def combined(function: str, variables: list[Groups]) -> Groups:
    """A group for each combination that occurs. Its levels are the variables' names for it."""
    check_rows(function, **{f"variable {k}": len(groups.codes) for k, groups in enumerate(variables, 1)})
    table = np.column_stack([groups.codes for groups in variables])
    is_known, codes = (table >= 0).all(axis=1), np.full(len(table), -1)
    found, codes[is_known] = np.unique(table[is_known], axis=0, return_inverse=True)
    parts = [[groups.names[k] for groups, k in zip(variables, row, strict=True)] for row in found]
    return Groups(codes, [",".join(names) for names in parts], parts)


def shared_groups(function: str, *values: Any) -> tuple[Groups, list[Matrix]]:
    """The groups of several variables together, such as known and predicted classes, and each variable's codes."""
    what = f"{function}: the classes"
    columns = [cell_of(text_rows(x, what), (-1, 1)) if is_char(x) else as_labels(x, what) for x in values]
    if len({is_array(column) and not is_char(column) for column in columns}) > 1:
        raise SizeError(f"{what} differ in kind: {' and '.join(map(describe, values))}.")
    groups = groups_of(vertcat(*columns), what)
    return groups, np.split(groups.codes, np.cumsum([count_of(column) for column in columns])[:-1])


def names_in(classes: Any, what: str) -> list[str]:
    """The name of each that is not missing."""
    groups = groups_of(classes, what)
    return [groups.names[code] for code in groups.codes if code >= 0]
