"""Categorical arrays: making them, their categories, and one-hot codes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_count
from nntoolbox.core.cell import duplicate
from nntoolbox.core.declarations import Literals, base_function
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError, SizeError
from nntoolbox.core.kinds import LOGICAL
from nntoolbox.matlab.base.arguments import along, choice, named_options, take_option, to_real, to_switch
from nntoolbox.matlab.base.classes import cast
from nntoolbox.matlab.base.text_arrays import text_array
from nntoolbox.matlab.language.subscripts import index
from nntoolbox.matlab.tables.building import array2table
from nntoolbox.matlab.tables.coded import categorized, category_names
from nntoolbox.matlab.tables.parts import column_cells, is_text, names_in
from nntoolbox.matlab.values import (
    Categorical,
    Coded,
    Matrix,
    Table,
    applied,
    cell_of,
    class_of,
    count_of,
    describe,
    elements_of,
    first_outputs,
    is_empty,
    method,
    new_like,
    normalized,
    padded,
    short_number,
    to_array,
    to_numeric,
    to_strings,
    to_text,
)
from nntoolbox.matlab.values.coded import known, numbers_of
from nntoolbox.matlab.values.model import two_dimensional


def _value_names(values: Any) -> list[str]:
    if is_text(values):
        return category_names(text_array(values, "categorical: the values").ravel(order="F").tolist())
    if isinstance(values, Coded):
        return category_names(values.texts())
    numbers = to_array(values, "categorical: the values").ravel(order="F").tolist()
    return [str(x).lower() if isinstance(x, bool) else short_number(x) for x in numbers]


def _distinct(names: Sequence[str], function: str) -> tuple[str, ...]:
    if len(set(names)) < len(names) or not all(names):
        raise ArgumentError(
            f"{function}: the categories' names must differ and not be empty. Round the values, or name them."
        )
    return tuple(names)


def _among(A: Any, values: Any, names: Any) -> Categorical:
    own = _value_names(values)
    labels = own if names is None else category_names(names_in(names, "categorical: the names"))
    if len(labels) != len(own):
        raise SizeError(f"categorical: got {len(labels)} names for {len(own)} values.")
    if is_text(A) or isinstance(A, Categorical):
        coded = (A if isinstance(A, Categorical) else categorized(A)).recoded(_distinct(own, "categorical"))
    else:
        places = to_numeric(applied("ismember", A, values, nargout=2)[1])
        coded = Categorical(two_dimensional(np.where(places, places, np.nan)), tuple(own))
    merged = _distinct(labels if names is None else list(dict.fromkeys(labels)), "categorical")
    return coded.recoded(merged, labels)


def _categorical(A: Any, values: Any, names: Any) -> Categorical:
    if values is None and (is_text(A) or isinstance(A, Categorical)):
        return A if isinstance(A, Categorical) else categorized(A)
    if values is None:
        numbers = numbers_of(A, "categorical: the values")
        distinct = np.unique(numbers[~np.isnan(numbers)]).reshape(1, -1)
        values = A.with_numbers(distinct) if isinstance(A, Coded) else distinct
        values = np.array([[False, True]]) if class_of(A) == "logical" else values
    return _among(A, values, names)


@base_function("C", literals=Literals.ARRAYS)
def categorical(A: Any = None, *args: Any) -> Categorical:
    """``categorical(A, values, names)``; the last two are optional, and ``Ordinal`` or ``Protected`` may follow.

    >>> countcats(categorical(["b", "a", "b"]))
    array([[1., 2.]])
    """
    count = next(
        (k for k, x in enumerate(args) if isinstance(x, str) and x.lower() in ("ordinal", "protected")), len(args)
    )
    if count > 2 or any(type(x) is str for x in args[:count]):
        raise ArgumentError("categorical: expected values and names, as {'a','b'}, and then Ordinal or Protected.")
    made = _categorical(to_array(A) if A is None else A, *(*args[:count], None, None)[:2])
    options = named_options("categorical", args[count:], Ordinal=False, Protected=False)
    is_ordinal, is_protected = (to_switch(value, f"categorical: {name}") for name, value in options.items())
    return replace(made, is_ordinal=is_ordinal, is_protected=is_ordinal or is_protected)


def _labelled(A: Any, labels: Any, levels: Any) -> Categorical:
    made = _categorical(A, levels, None)
    return made if labels is None or is_empty(labels) else renamecats(made, labels)


@base_function("C", literals=Literals.ARRAYS)
def nominal(A: Any, labels: Any = None, levels: Any = None) -> Categorical:
    """The older form of `categorical`, which takes the names before the values."""
    return _labelled(A, labels, levels)


@base_function("C", literals=Literals.ARRAYS)
def ordinal(A: Any, labels: Any = None, levels: Any = None) -> Categorical:
    """As `nominal`, with an order."""
    return replace(_labelled(A, labels, levels), is_ordinal=True, is_protected=True)


def _checked(function: str, A: Any) -> Categorical:
    if not isinstance(A, Categorical):
        raise ArgumentTypeError(f"{function}: expected a categorical array, got {describe(A)}.")
    return A


def _existing(function: str, A: Any, given: Any) -> list[str]:
    names = names_in(given, f"{function}: the categories")
    if unknown := [name for name in names if name not in _checked(function, A).categories]:
        raise ArgumentError(f"{function}: {unknown[0]!r} is not a category.")
    return names


@base_function("tf", LOGICAL)
def iscategorical(A: Any) -> bool:
    """Whether a value is a categorical array."""
    return isinstance(A, Categorical)


@base_function("tf", LOGICAL)
def isordinal(A: Any) -> bool:
    """Whether the categories have an order."""
    return _checked("isordinal", A).is_ordinal


@base_function("tf", LOGICAL)
def isprotected(A: Any) -> bool:
    """Whether assignment cannot add categories."""
    return _checked("isprotected", A).is_protected


@base_function("tf")
def isundefined(A: Any) -> Any:
    """Which elements have no category."""
    return normalized(np.isnan(_checked("isundefined", A).numbers))


@base_function("C")
def categories(A: Any) -> Any:
    """The names of the categories, as a column of cells."""
    return column_cells(_checked("categories", A).categories)


@base_function("tf")
def iscategory(A: Any, names: Any) -> Any:
    """Which of some names are categories."""
    return applied("ismember", names, categories(_checked("iscategory", A)))


@base_function("B")
def countcats(A: Any, dim: Any = None) -> Any:
    """How many elements each category has, along a dimension."""
    codes, axis = along("countcats", known(_checked("countcats", A).numbers), dim)
    moved, size = np.moveaxis(codes, axis, -1), len(A.categories) + 1
    counts = np.zeros((*moved.shape[:-1], size))
    np.add.at(counts, (*np.indices(moved.shape, sparse=True)[:-1], moved), 1)
    return normalized(np.moveaxis(counts[..., 1:], -1, axis).copy())


@method("histcounts", Categorical)
def _counts(function: str, A: Any, names: Any = None, *, nargout: int = 1) -> Any:
    chosen = A if names is None else setcats(A, names)
    counts = countcats(chosen.with_numbers(chosen.numbers.reshape(1, -1)), 2)
    return first_outputs(function, nargout, counts, cell_of(chosen.categories))


@base_function("B")
def addcats(A: Any, names: Any, *place: Any) -> Categorical:
    """More categories, at the end or ``"Before"`` or ``"After"`` one."""
    old, options = list(_checked("addcats", A).categories), named_options("addcats", place, Before=None, After=None)
    new = [name for name in names_in(names, "addcats: the names") if name not in old]
    given = [old.index(x) + (key == "After") for key, at in options.items() for x in _existing("addcats", A, at)]
    if A.is_ordinal and not given:
        raise ArgumentError("addcats: an ordinal array needs 'Before' or 'After'.")
    at = next(iter(given), len(old))
    return _checked("addcats", A).recoded(_distinct([*old[:at], *new, *old[at:]], "addcats"))


@base_function("B")
def removecats(A: Any, names: Any = None) -> Categorical:
    """Without some categories, whose elements become undefined; by default, without the unused ones."""
    old = _checked("removecats", A)
    dropped = set(old.categories) - set(old.texts()) if names is None else set(names_in(names, "removecats: the names"))
    return old.recoded([name for name in old.categories if name not in dropped])


@base_function("B")
def setcats(A: Any, names: Any) -> Categorical:
    """With just these categories."""
    return _checked("setcats", A).recoded(_distinct(names_in(names, "setcats: the names"), "setcats"))


@base_function("B")
def renamecats(A: Any, names: Any, new_names: Any = None) -> Categorical:
    """With new names for all categories, or for some."""
    current = _checked("renamecats", A).categories
    old = current if new_names is None else _existing("renamecats", A, names)
    new = names_in(names if new_names is None else new_names, "renamecats: the names")
    if len(old) != len(new):
        raise SizeError(f"renamecats: got {len(new)} names for {len(old)} categories.")
    changes = dict(zip(old, new, strict=True))
    return replace(_checked("renamecats", A), categories=_distinct([changes.get(x, x) for x in current], "renamecats"))


@base_function("B")
def mergecats(A: Any, names: Any, new_name: Any = None) -> Categorical:
    """With some categories made one, which has the first's name or a new one."""
    old, merged = _checked("mergecats", A), _existing("mergecats", A, names)
    new = (merged if new_name is None else names_in(new_name, "mergecats: the name"))[:1]
    labels = [new[0] if name in merged and new else name for name in old.categories]
    return old.recoded(list(dict.fromkeys(labels)), labels)


@base_function("B")
def reordercats(A: Any, order: Any = None) -> Categorical:
    """With the categories in the order of their names or numbers given, or else sorted."""
    old = _checked("reordercats", A).categories
    given = order
    if isinstance(given, Categorical):
        given = cell_of(given.texts())
    names = (
        sorted(old)
        if given is None
        else names_in(given if is_text(given) else index(categories(A), given), "reordercats")
    )
    if sorted(names) != sorted(old):
        raise ArgumentError("reordercats: the order must name each category once.")
    return _checked("reordercats", A).recoded(names)


@base_function("B", any_text=True)
def onehotencode(A: Any, *args: Any) -> Any:
    """``onehotencode(A, dim, class)``: a 1 for each label's class, along a dimension. ``ClassNames`` may follow.

    A table of one variable gives a table with a variable for each class.
    """
    rest, classes = take_option(args, "ClassNames")
    if isinstance(A, Table) and len(vars(A)) == 1:
        labels = _categorical(next(iter(vars(A).values())), classes, None)
        return array2table(onehotencode(labels, 2, *rest), "VariableNames", categories(labels))
    if len(rest) not in (1, 2) or isinstance(A, Table) or not (isinstance(A, Categorical) or classes is not None):
        raise ArgumentError("onehotencode: expected a categorical array and a dimension, or a table of one variable.")
    labels, axis = _categorical(A, classes, None), as_count(rest[0], "onehotencode: the dimension", 1) - 1
    codes = padded(labels.numbers, axis + 1)
    if codes.shape[axis] != 1:
        raise SizeError(f"onehotencode: dimension {axis + 1} of the labels must have length 1, got {describe(A)}.")
    each = np.arange(1, len(labels.categories) + 1).reshape([-1 if k == axis else 1 for k in range(codes.ndim)])
    return cast(np.where(np.isnan(codes), np.nan, codes == each), rest[1] if rest[1:] else "double")


@base_function("A", literals=Literals.ARRAYS)
def onehotdecode(B: Any, classes: Any, dim: Any, kind: Any = "categorical") -> Any:
    """The class with the greatest score along a dimension: categorical, or as ``"string"`` or a numeric class."""
    (scores, axis), names = along("onehotdecode", to_real(B, "onehotdecode: the scores"), dim), _value_names(classes)
    if scores.shape[axis] != len(names) or not names:
        raise SizeError(f"onehotdecode: got {len(names)} classes for {scores.shape[axis]} scores.")
    best = np.where(np.isnan(scores).any(axis, keepdims=True), np.nan, scores.argmax(axis, keepdims=True) + 1.0)
    labels = Categorical(two_dimensional(best), _distinct(names, "onehotdecode"))
    if (wanted := to_text(kind, "onehotdecode: the class")) == "categorical":
        return labels
    return to_strings(labels) if wanted == "string" else cast(to_strings(labels), wanted)


def _bin_names(edges: Matrix, is_right: bool) -> list[str]:
    texts = [short_number(edge) for edge in edges.tolist()]
    opens = ["[" if not (is_right and k) else "(" for k in range(len(texts) - 1)]
    closes = ["]" if is_right or k == len(texts) - 2 else ")" for k in range(len(texts) - 1)]
    return [f"{opens[k]}{texts[k]}, {texts[k + 1]}{closes[k]}" for k in range(len(texts) - 1)]


@base_function("Y E", any_text=True)
def discretize(X: Any, edges: Any, *args: Any, nargout: int = 1) -> Any:
    """The bin of each element, among edges or a number of bins: its number, one of some values, or a category.

    Values, or ``"categorical"`` and perhaps names, may follow the edges, and then ``"IncludedEdge"``.
    """
    rest, side = take_option(args, "IncludedEdge", "left")
    is_right = choice("discretize", side, ("left", "right")) == "right"
    numbers = X.numbers if isinstance(X, Coded) else to_real(X, "discretize: X")
    if is_text(edges):
        raise ArgumentError("discretize: expected edges or a number of bins. For periods of time, use dateshift.")
    if count_of(edges) == 1 and not isinstance(edges, Coded):
        edges = applied("histcounts", numbers, edges, nargout=2)[1]
    limits = (edges.numbers if isinstance(edges, Coded) else to_real(edges, "discretize: the edges")).ravel()
    if len(limits) < 2 or not (limits[1:] >= limits[:-1]).all():
        raise ArgumentError("discretize: expected two or more edges that rise.")
    bins = np.searchsorted(limits, numbers, "left" if is_right else "right").clip(1, len(limits) - 1)
    bins = np.where((limits[0] <= numbers) & (numbers <= limits[-1]), bins, np.nan)
    return first_outputs("discretize", nargout, _binned(bins, _bin_names(limits, is_right), rest), duplicate(edges))


def _binned(bins: Matrix, names: list[str], rest: Sequence[Any]) -> Any:
    if not rest:
        return bins
    is_named = isinstance(rest[0], str) and bool(choice("discretize", rest[0], ["categorical"]))
    if len(rest) > 1 + is_named or (rest[is_named:] and count_of(rest[-1]) != len(names)):
        raise SizeError(f"discretize: expected a value or a name for each of the {len(names)} bins.")
    if is_named:
        return categorical(bins, np.arange(1.0, len(names) + 1), *(rest[1:] or [cell_of(names)]), "Ordinal", True)
    values = elements_of(rest[0]).ravel(order="F")[known(bins) - 1]
    if np.isnan(bins).any() and values.dtype.kind != "f":
        raise ArgumentError("discretize: some elements lie outside the edges, and the values have no NaN for them.")
    return new_like(rest[0], np.where(np.isnan(bins), np.nan, values) if values.dtype.kind == "f" else values)
