"""Tables as ordered rows and as sets of rows, and joins."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_count
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.extras import library
from nntoolbox.matlab.base.arguments import choice, named_options, take_option, to_switch
from nntoolbox.matlab.base.sorting import Ordering, row_order
from nntoolbox.matlab.language.assignment import assign
from nntoolbox.matlab.language.concatenation import vertcat
from nntoolbox.matlab.tables.building import NAMED, padded_rows
from nntoolbox.matlab.tables.missing import missing
from nntoolbox.matlab.tables.parts import (
    as_table,
    chosen_names,
    column_cells,
    is_text,
    names_in,
    rows_of,
    sort_keys,
    table_of,
    taken_rows,
    unique_names,
    with_only,
)
from nntoolbox.matlab.values import (
    Coded,
    Matrix,
    Table,
    about,
    applied,
    cell_of,
    class_of,
    first_outputs,
    is_cell,
    is_empty,
    method,
    shape_of,
    to_numeric,
)

_KEYS = dict.fromkeys(("Keys", "LeftKeys", "RightKeys", "LeftVariables", "RightVariables"))


def _key_variables(table: Table, which: Any) -> list[Any]:
    """Some variables, among which the row names count."""
    own = {"RowNames", about(table).dimension_names[0]} - vars(table).keys() if about(table).row_names else set()
    names = names_in(which, "The variables") if is_text(which) else chosen_names(table, which)
    return [column_cells(about(table).row_names) if x in own else vars(table)[chosen_names(table, x)[0]] for x in names]


def _row_order(function: str, table: Table, args: Sequence[Any], usual: str) -> Matrix:
    args, placement = take_option(args, "MissingPlacement", "auto" if usual == "ascend" else "last")
    args, comparison = take_option(args, "ComparisonMethod", "auto")
    if len(args) > 2:
        raise ArgumentError(f"{function}: expected variables, and then directions.")
    which, directions = args[0] if args and not is_empty(args[0]) else None, args[1] if args[1:] else usual
    is_numbered = which is not None and class_of(which) == "double"
    variables = _key_variables(table, np.abs(to_numeric(which)) if is_numbered else which)
    falls = [
        choice(function, word, ("ascend", "descend")) == "descend" for word in names_in(directions, "The directions")
    ]
    if len(falls) not in (1, len(variables)):
        raise SizeError(f"{function}: got {len(falls)} directions for {len(variables)} variables.")
    if is_numbered and not args[1:]:
        falls = [falls[0] != (number < 0) for number in to_numeric(which).flat]
    ordering = Ordering(
        choice(function, comparison, ("auto", "real", "abs")), choice(function, placement, ("auto", "first", "last"))
    )
    order: Matrix = np.arange(about(table).height)
    for variable, is_falling in reversed(list(zip(variables, falls * len(variables), strict=False))):
        keys = sort_keys(variable)[order]
        order = order[row_order(keys, [(column, is_falling) for column in range(keys.shape[1])], ordering)]
    return order


@method("sortrows", Table)
def _sorted(function: str, T: Any, *args: Any, nargout: int = 1) -> Any:
    order = _row_order(function, as_table(function, T), args, "ascend")
    return first_outputs(function, nargout, taken_rows(T, order), order.reshape(-1, 1) + 1.0)


@base_function("B I")
def topkrows(T: Any, k: Any, *args: Any, nargout: int = 1) -> Any:
    """The first `k` rows of a table, in falling order of all its variables or of some."""
    order = _row_order("topkrows", as_table("topkrows", T), args, "descend")[: as_count(k, "topkrows: k")]
    return first_outputs("topkrows", nargout, taken_rows(T, order), order.reshape(-1, 1) + 1.0)


def _places(numbers: Any) -> Matrix:
    return np.asarray(to_numeric(numbers).ravel() - 1, int)


@method("unique", Table)
def _distinct_rows(function: str, T: Any, *flags: Any, nargout: int = 1) -> Any:
    _, first, position = applied(function, sort_keys(as_table(function, T)), "rows", *flags, nargout=3)
    return first_outputs(function, nargout, taken_rows(T, _places(first)), first, position)


@method("ismember union intersect setdiff setxor", Table)
def _as_sets(function: str, A: Any, B: Any, *flags: Any, nargout: int = 1) -> Any:
    both = vertcat(*(Table(vars(x), about(as_table(function, x))._replace(row_names=())) for x in (A, B)))
    keys, split = sort_keys(both), about(A).height
    if function == "ismember":
        return applied(function, keys[:split], keys[split:], "rows", *flags, nargout=nargout)
    _, *origins = applied(function, keys[:split], keys[split:], "rows", *flags, nargout=2 + (function != "setdiff"))
    if function in ("intersect", "setdiff"):
        return first_outputs(function, nargout, taken_rows(A, _places(origins[0])), *origins)
    places = np.concatenate([_places(origins[0]), _places(origins[1]) + split])
    if "stable" not in flags:
        places = places[np.lexsort(keys[places].T[::-1])]
    return first_outputs(function, nargout, taken_rows(both, places), *origins)


def group_numbers(keys: Matrix, with_missing: bool = False) -> Matrix:
    """The rank of each row among the distinct rows, from 0. One with NaN has -1, unless NaN counts as the greatest."""
    numbers = np.zeros(len(keys), np.int64)
    for column in keys.T:
        ranks = np.unique(column, return_inverse=True)[1]
        numbers = np.unique(numbers * len(keys) + ranks, return_inverse=True)[1]
    if not with_missing:
        is_known = ~np.isnan(keys).any(axis=1)
        numbers[is_known], numbers[~is_known] = np.unique(numbers[is_known], return_inverse=True)[1], -1
    return numbers


class _Join:
    """Two tables, with their keys and their matching rows."""

    def __init__(self, function: str, left: Any, right: Any, options: dict[str, Any]) -> None:
        self.tables, self.options = (as_table(function, left), as_table(function, right)), options
        shared = [name for name in vars(left) if name in vars(right)] or ["Row"] * bool(about(left).row_names)
        usual = cell_of(shared) if options["Keys"] is None else options["Keys"]
        given = [usual if options[key] is None else options[key] for key in ("LeftKeys", "RightKeys")]
        self.keys = [
            names_in(x, "Keys") if is_text(x) else chosen_names(table, x)
            for table, x in zip(self.tables, given, strict=True)
        ]
        if not self.keys[0] or len(self.keys[0]) != len(self.keys[1]):
            raise ArgumentError(
                f"{function}: the tables need the same number of keys. Name them by Keys, or LeftKeys and RightKeys."
            )
        pairs = zip(
            *(_key_variables(table, cell_of(names)) for table, names in zip(self.tables, self.keys, strict=True)),
            strict=True,
        )
        self.values = [vertcat(*pair) for pair in pairs]  # of each key, the left's above the right's

    def rows(self, how: str) -> tuple[Matrix, Matrix]:
        """The rows of each table that meet, in the order of the keys; -1 where one has none. NaN matches nothing."""
        keys, split = np.hstack(list(map(sort_keys, self.values))), about(self.tables[0]).height
        ranks, places = group_numbers(keys, with_missing=True), np.arange(len(keys))
        marks = {
            "rank": ranks,
            "alone": np.where(np.isnan(keys).any(axis=1), places, -1),
            "row": places - split * (places >= split),
        }
        frame = library("A join", "pandas").DataFrame(marks)
        met = (
            frame[:split].merge(frame[split:], how, ["rank", "alone"]).sort_values(["rank", "alone", "row_x", "row_y"])
        )
        return met["row_x"].fillna(-1).to_numpy(int), met["row_y"].fillna(-1).to_numpy(int)

    def table(self, rows: Sequence[Matrix], names: Sequence[str], merges_keys: bool) -> Table:
        left, right = (
            chosen_names(x, self.options[f"{side}Variables"])
            for x, side in zip(self.tables, ("Left", "Right"), strict=True)
        )
        if merges_keys and self.options["RightVariables"] is None:
            right = [name for name in right if name not in self.keys[1]]
        variables = [
            _rows_or_gaps(vars(x)[name], at)
            for x, own, at in zip(self.tables, (left, right), rows, strict=True)
            for name in own
        ]
        ends = [name or side for name, side in zip([*names, "", ""], ("left", "right"), strict=False)]
        labels = [
            f"{x}_{end}" if x in other else x
            for own, other, end in ((left, right, ends[0]), (right, left, ends[1]))
            for x in own
        ]
        either = np.where(rows[0] < 0, rows[1] + about(self.tables[0]).height, rows[0])
        for key, other, values in zip(*self.keys, self.values, strict=True):
            if merges_keys and key in left and self.options.get("MergeKeys"):
                variables[left.index(key)] = rows_of(values, either)
                labels[left.index(key)] = key if key == other else f"{key}_{other}"
        return table_of(unique_names(labels), variables)


def _rows_or_gaps(variable: Any, places: Matrix) -> Any:
    """Some rows, and for -1 the class's missing value, or its default if it has none."""
    if (places >= 0).all():
        return rows_of(variable, places)
    height = shape_of(variable)[0]
    longer = padded_rows(variable, height + 1)
    if isinstance(longer, Coded) or class_of(longer) in ("double", "single"):
        longer = assign(longer, height + 1, ":", value=missing())
    elif is_cell(variable) and all(isinstance(item, str) for item in variable):
        longer = assign(longer, height + 1, ":", value=cell_of([""]))
    return rows_of(longer, np.where(places < 0, height, places))


def _with_origins(function: str, nargout: int, made: Table, rows: Sequence[Matrix]) -> Any:
    return first_outputs(function, nargout, made, *(places.reshape(-1, 1) + 1.0 for places in rows))


@base_function("T ileft iright", roles=NAMED)
def innerjoin(left: Any, right: Any, *options: Any, names: Sequence[str] = (), nargout: int = 1) -> Any:
    """The pairs of rows whose keys match, which by default are the variables that both tables have.

    The options are ``Keys``, ``LeftKeys``, ``RightKeys``, ``LeftVariables`` and ``RightVariables``.
    """
    both = _Join("innerjoin", left, right, named_options("innerjoin", options, **_KEYS))
    rows = both.rows("inner")
    return _with_origins("innerjoin", nargout, both.table(rows, names, merges_keys=True), rows)


@base_function("T ileft iright", roles=NAMED)
def outerjoin(left: Any, right: Any, *options: Any, names: Sequence[str] = (), nargout: int = 1) -> Any:
    """As `innerjoin`, with the rows that match none too. It also takes ``MergeKeys`` and ``Type``."""
    given = named_options("outerjoin", options, **_KEYS, MergeKeys=False, Type="full")
    both, kind = _Join("outerjoin", left, right, given), choice("outerjoin", given["Type"], ("full", "left", "right"))
    rows = both.rows("outer" if kind == "full" else kind)
    return _with_origins(
        "outerjoin", nargout, both.table(rows, names, to_switch(given["MergeKeys"], "MergeKeys")), rows
    )


@method("join", Table)
def _looked_up(function: str, left: Any, right: Any, *options: Any, names: Sequence[str] = (), nargout: int = 1) -> Any:
    given = named_options(function, options, **_KEYS, KeepOneCopy=cell_of([]))
    dropped = names_in(given["KeepOneCopy"], "KeepOneCopy")
    both = _Join(
        function, left, with_only(right, [x for x in vars(as_table(function, right)) if x not in dropped]), given
    )
    ours, theirs = both.rows("left")
    if len(ours) > about(left).height or (theirs < 0).any():
        raise ArgumentError("join: the right table must have each of the left's keys once. Use innerjoin or outerjoin.")
    rows = np.sort(ours), theirs[np.argsort(ours)]
    made = both.table(rows, names, merges_keys=True)
    return _with_origins(function, nargout, Table(vars(made), about(left)), rows[1:])
