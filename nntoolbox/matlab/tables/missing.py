"""Missing values: finding, marking, removing and filling them, in arrays and in tables."""

import warnings
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from nntoolbox.core.arrays import as_count, as_counts
from nntoolbox.core.cell import duplicate
from nntoolbox.core.declarations import Literals, base_function
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError, SizeError
from nntoolbox.core.kinds import LOGICAL
from nntoolbox.core.sizes import size_from
from nntoolbox.matlab.base.arguments import along, before_text, choice, named_options
from nntoolbox.matlab.language.assignment import assign
from nntoolbox.matlab.language.subscripts import index
from nntoolbox.matlab.tables.parts import chosen_names, each_variable, is_text, names_in, with_variables
from nntoolbox.matlab.values import (
    Categorical,
    Coded,
    Matrix,
    Table,
    applied,
    cell_of,
    count_of,
    describe,
    elements_of,
    first_outputs,
    is_array,
    is_cell,
    is_char,
    is_string,
    like,
    missing_strings,
    normalized,
    shape_of,
    strings_of,
    to_array,
    to_strings,
)
from nntoolbox.matlab.values.coded import Missing, numbers_of
from nntoolbox.plain import frames

NEIGHBOURS = ("previous", "next", "nearest")
CURVES = ("linear", "spline", "pchip", "makima")
MOVING = ("movmean", "movmedian")
_AVERAGES = ("mean", "median", "mode")


@base_function("m")
def missing() -> Missing:
    """The missing value of any class: NaN among numbers, NaT among dates, and so on."""
    return Missing(np.full((1, 1), np.nan))


@base_function("str")
def strings(*size: Any) -> Any:
    """An array of empty strings."""
    shape = size_from("strings", size)
    return strings_of([""] * int(np.prod(shape)), shape)


def _texts_among(grid: Matrix, is_wanted: Callable[[str], bool]) -> Matrix:
    return np.array([isinstance(item, str) and is_wanted(item) for item in grid.flat], bool).reshape(grid.shape)


def _standard_gaps(A: Any) -> Matrix:
    if is_string(A):
        return missing_strings(elements_of(A))
    if is_cell(A):
        return _texts_among(elements_of(A), lambda text: not text)
    if is_char(A):
        return np.asarray(to_array(A) == " ")
    return np.isnan(numbers_of(A)) if is_array(A) or isinstance(A, Coded) else np.zeros(shape_of(A), bool)


def _marked(A: Any, mark: Any) -> Matrix:
    """Where an array holds an indicator. One of another class marks nothing."""
    if isinstance(mark, Missing) or (type(mark) is type(A) and isinstance(A, Coded) and np.isnan(mark.numbers).all()):
        return _standard_gaps(A)
    if is_text(mark) and (is_text(A) or isinstance(A, Categorical)):
        texts = to_strings(A) if isinstance(A, Categorical) else A
        grid = to_array(A) if is_char(A) and not is_string(A) else elements_of(texts)
        wanted = {text.rstrip() for text in names_in(mark, "The indicator") or [""]}
        return _texts_among(grid, lambda text: text.rstrip() in wanted)
    if (type(mark) is type(A) and isinstance(A, Coded)) or all(is_array(x) and not is_text(x) for x in (A, mark)):
        numbers, marks = numbers_of(A), numbers_of(mark)
        return np.asarray(np.isin(numbers, marks) | (np.isnan(numbers) & np.isnan(marks).any()))
    return np.zeros(shape_of(A), bool)


def by_rows(mask: Matrix) -> Matrix:
    return np.asarray(mask.any(axis=tuple(range(1, mask.ndim))))


def table_mask(table: Table, masks: dict[str, Matrix]) -> Matrix:
    """A column for each variable, which marks the rows in which its mask has any mark."""
    whole = np.zeros(shape_of(table), bool)
    for place, name in enumerate(vars(table)):
        whole[:, place] = by_rows(masks[name]) if name in masks else False
    return whole


def gaps_in(A: Any, indicator: Any = None) -> Matrix:
    if isinstance(A, Table):
        return table_mask(A, {name: gaps_in(variable, indicator) for name, variable in vars(A).items()})
    if indicator is None:
        return _standard_gaps(A)
    marks = [normalized(mark) for mark in elements_of(indicator).flat] if is_cell(indicator) else [indicator]
    return np.asarray(np.any([np.zeros(shape_of(A), bool), *(_marked(A, mark) for mark in marks)], axis=0))


@base_function("TF", literals=Literals.ARRAYS, plain=frames.ismissing_form)
def ismissing(A: Any, indicator: Any = None) -> Any:
    """Which elements are NaN, NaT, undefined, missing strings or empty texts in cells; or else are some indicators."""
    return normalized(gaps_in(A, indicator))


@base_function("TF", LOGICAL)
def anymissing(A: Any) -> bool:
    """Whether any element is missing."""
    return bool(gaps_in(A).any())


def data_variables(function: str, A: Any, which: Any) -> list[str]:
    if which is not None and not isinstance(A, Table):
        raise ArgumentError(f"{function}: DataVariables is for tables.")
    return chosen_names(A, which) if isinstance(A, Table) else []


def replaced(A: Any, mask: Matrix, value: Any) -> Any:
    if not mask.any():
        return duplicate(A)
    return normalized(
        assign(duplicate(A), mask, value=cell_of([value]) if is_cell(A) and not is_cell(value) else value)
    )


@base_function("B", literals=Literals.ARRAYS, plain=frames.standardize_form)
def standardizeMissing(A: Any, indicator: Any, *options: Any) -> Any:
    """With some indicators, such as -99 or ``"N/A"``, made the standard missing value. ``DataVariables`` may follow."""
    which = named_options("standardizeMissing", options, DataVariables=None)["DataVariables"]
    if names := data_variables("standardizeMissing", A, which):
        return each_variable(A, lambda variable: standardizeMissing(variable, indicator), names)
    if is_array(A) and not is_char(A) and to_array(A).dtype.kind not in "fc":
        return duplicate(A)
    made = replaced(
        A, gaps_in(A, indicator), "" if is_cell(A) else " " if is_char(A) and not is_string(A) else missing()
    )
    if isinstance(A, Categorical):
        is_dropped = gaps_in(cell_of(A.categories), indicator).ravel()
        return made.recoded([name for name, drop in zip(A.categories, is_dropped, strict=True) if not drop])
    return made


def without_marked(function: str, A: Any, mask: Matrix, dim: Any, least: Any) -> tuple[Any, Matrix]:
    """Without the elements of a vector, or the rows or columns, that have some number of marks; and which those are."""
    is_row = len(mask) == 1 and not isinstance(A, Table)
    axis = int(is_row) if dim is None else as_count(dim, f"{function}: the dimension", 1) - 1
    if axis > 1 or mask.ndim > 2:
        raise SizeError(f"{function}: expected a vector, a matrix or a table, and the dimension 1 or 2.")
    dropped = mask.sum(axis=1 - axis, keepdims=True) >= as_count(least, f"{function}: the least number")
    kept = np.flatnonzero(~dropped) + 1.0
    return duplicate(index(A, ":", kept) if axis else index(A, kept, ":")), dropped


@base_function("R TF", plain=frames.rmmissing_form)
def rmmissing(A: Any, *args: Any, nargout: int = 1) -> Any:
    """Without the rows that have missing values, or with ``dim`` 2 the columns; and which those are.

    The options are ``MinNumMissing`` and ``DataVariables``.
    """
    dims, pairs = args[: len(args) % 2], args[len(args) % 2 :]
    options, mask = named_options("rmmissing", pairs, MinNumMissing=1, DataVariables=None), gaps_in(A)
    if names := data_variables("rmmissing", A, options["DataVariables"]):
        mask = mask & np.isin(list(vars(A)), names)
    kept = without_marked("rmmissing", A, mask, next(iter(dims), None), options["MinNumMissing"])
    return first_outputs("rmmissing", nargout, *kept)


def moving(function: str, numbers: Matrix, window: Any, measure: Any) -> Matrix:
    """A measure of the window around each row, which is a length or ``[before after]``."""
    sizes = as_counts(window, f"{function}: the window").clip(max=2 * len(numbers) + 1).tolist()
    if len(sizes) not in (1, 2) or sizes == [0]:
        raise ArgumentError(f"{function}: the window is a length, or [before after].")
    before, after = sizes if len(sizes) == 2 else (sizes[0] // 2, (sizes[0] - 1) // 2)
    wide = np.pad(numbers.astype(float), [(before, after + 1)] + [(0, 0)] * (numbers.ndim - 1), constant_values=np.nan)
    with warnings.catch_warnings(action="ignore"):  # of windows with nothing in them
        return np.asarray(measure(sliding_window_view(wide, before + after + 1, axis=0)[:-1], axis=-1))


def _sources(way: str, gaps: Matrix, points: Matrix) -> Matrix:
    """The place of the neighbour that fills each element, or its own if there is none."""
    places = np.arange(len(gaps))
    before = np.maximum.accumulate(np.where(gaps, -1, places))
    after = np.minimum.accumulate(np.where(gaps, len(gaps), places)[::-1])[::-1]
    wide = np.concatenate([points, [np.inf, -np.inf]])
    chosen = {"previous": before, "next": after}.get(
        way, np.where(points - wide[before] < wide[after] - points, before, after)
    )
    return np.asarray(np.where((chosen >= 0) & (chosen < len(gaps)), chosen, places))


def _filled_column(function: str, column: Matrix, gaps: Matrix, way: str, setting: Any, points: Matrix) -> Matrix:
    if way in NEIGHBOURS:
        return np.asarray(column[_sources(way, gaps, points)])
    if way in MOVING:
        return np.where(
            gaps, moving(function, column, setting, np.nanmean if way == "movmean" else np.nanmedian), column
        )
    if way in _AVERAGES:
        return column if gaps.all() else np.where(gaps, applied(way, column[~gaps]), column)
    made = column.copy()
    if gaps.any() and (~gaps).sum() > 1:
        made[gaps] = np.ravel(applied("interp1", points[~gaps], column[~gaps], points[gaps], way, "extrap"))
    return made


def _with_ends(function: str, made: Matrix, column: Matrix, gaps: Matrix, ends: Any, points: Matrix) -> Matrix:
    is_end = np.logical_and.accumulate(gaps) | np.logical_and.accumulate(gaps[::-1])[::-1]
    if not isinstance(ends, str):
        return np.where(is_end, numbers_of(ends, f"{function}: EndValues").ravel()[:1], made)
    way = choice(function, ends, ("extrap", "none", *NEIGHBOURS))
    return (
        made
        if way == "extrap"
        else np.where(is_end, column if way == "none" else column[_sources(way, gaps, points)], made)
    )


def _in_long_gaps(gaps: Matrix, points: Matrix, longest: Any) -> Matrix:
    """A gap reaches from the known point before it to the one after it, or else to the end."""
    if longest is None:
        return np.zeros_like(gaps)
    is_inner = np.concatenate([[False], gaps[1:-1], [False]])[: len(gaps)]
    sizes = points[_sources("next", is_inner, points)] - points[_sources("previous", is_inner, points)]
    sizes[[0, -1]] = [points[gaps.argmin()] - points[0], points[-1] - points[::-1][gaps[::-1].argmin()]]
    return np.asarray(gaps & (sizes > numbers_of(longest, "MaxGap").item()))


def filled(function: str, A: Any, way: str, setting: Any, dim: Any, options: dict[str, Any]) -> Any:
    """An array with its gaps filled from the other elements along a dimension."""
    has_numbers = (is_array(A) and not is_text(A)) or (isinstance(A, Coded) and not isinstance(A, Categorical))
    if not (has_numbers or (way in NEIGHBOURS and (is_text(A) or isinstance(A, Categorical)))):
        raise ArgumentTypeError(f"{function}: {way!r} cannot fill {describe(A)}. In a table, choose DataVariables.")
    array, axis = along(function, A.numbers if isinstance(A, Coded) else elements_of(A), dim)
    made, gaps = array.copy(), np.moveaxis(gaps_in(A).reshape(array.shape), axis, -1)
    given = options["SamplePoints"]
    points = np.arange(float(array.shape[axis])) if given is None else numbers_of(given, "SamplePoints").ravel()
    if len(points) != array.shape[axis] or not (np.diff(points) > 0).all() or (given is not None and way in MOVING):
        raise ArgumentError(
            f"{function}: SamplePoints must rise, one for each element, and are not for moving windows."
        )
    columns = np.moveaxis(made, axis, -1)
    for key in (key for key in np.ndindex(gaps.shape[:-1]) if gaps[key].any()):
        column = _filled_column(function, columns[key], gaps[key], way, setting, points)
        column = _with_ends(function, column, columns[key], gaps[key], options["EndValues"], points)
        columns[key] = np.where(_in_long_gaps(gaps[key], points, options.get("MaxGap")), columns[key], column)
    return A.with_numbers(made) if isinstance(A, Coded) else like(A, made)


def _with_constant(A: Any, value: Any, dim: Any) -> Any:
    gaps = gaps_in(A)
    if gaps.any() and not isinstance(A, Coded) and is_text(A) != is_text(value):
        raise ArgumentTypeError(
            f"fillmissing: {describe(value)} cannot fill {describe(A)}. In a table, choose DataVariables."
        )
    if isinstance(value, str) or count_of(value) == 1:
        return replaced(A, gaps, value)
    shape = list(gaps.shape)
    shape[along("fillmissing", gaps, dim)[1] % gaps.ndim] = 1
    if count_of(value) != np.prod(shape):
        raise SizeError(f"fillmissing: expected one constant, or one for each of the {np.prod(shape)} columns.")
    places = np.broadcast_to(np.arange(1.0, count_of(value) + 1).reshape(shape, order="F"), gaps.shape)
    return replaced(A, gaps, index(value, places.T[gaps.T]))


def _constants(value: Any, count: int) -> list[Any]:
    """A constant for each of a table's variables."""
    if isinstance(value, str) or count_of(value) == 1:
        return [normalized(value[0]) if is_cell(value) else value] * count
    if count_of(value) != count:
        raise SizeError(f"fillmissing: expected one constant, or one for each of the {count} variables.")
    return [normalized(item) for item in value] if is_cell(value) else [index(value, k + 1) for k in range(count)]


def dim_and_options(function: str, args: Sequence[Any], **defaults: Any) -> tuple[Any, dict[str, Any]]:
    dims, pairs = before_text(args)
    if len(dims) > 1:
        raise ArgumentError(f"{function}: too many arguments.")
    return next(iter(dims), None), named_options(function, pairs, **defaults)


@base_function("F TF", literals=Literals.ARRAYS, plain=frames.fillmissing_form)
def fillmissing(A: Any, method: Any, *args: Any, nargout: int = 1) -> Any:
    """With missing values filled in, and which were. A dimension and options may follow the method.

    The methods are ``"constant", v``; ``"previous"``, ``"next"`` and ``"nearest"``; ``"linear"``, ``"spline"``,
    ``"pchip"`` and ``"makima"``; ``"mean"``, ``"median"`` and ``"mode"``; and ``"movmean", k`` and
    ``"movmedian", k``. The options are ``EndValues``, ``MaxGap``, ``SamplePoints`` and ``DataVariables``.

    >>> fillmissing([1, np.nan, 4], "linear")
    array([[1. , 2.5, 4. ]])
    """
    way = choice("fillmissing", method, ("constant", *NEIGHBOURS, *CURVES, *MOVING, *_AVERAGES))
    count = way in ("constant", *MOVING)
    if len(args) < count:
        raise ArgumentError(f"fillmissing: {way!r} needs its {'value' if way == 'constant' else 'window'} after it.")
    known: dict[str, Any] = {"DataVariables": None}
    known |= {} if way == "constant" else {"EndValues": "extrap", "SamplePoints": None, "MaxGap": None}
    dim, options = dim_and_options("fillmissing", args[count:], **known)
    names, setting = data_variables("fillmissing", A, options["DataVariables"]), args[0] if count else None
    if isinstance(A, Table) and isinstance(options.get("SamplePoints"), str):
        options["SamplePoints"] = vars(A)[chosen_names(A, options["SamplePoints"])[0]]
    if not isinstance(A, Table):
        made = (
            _with_constant(A, setting, dim)
            if way == "constant"
            else filled("fillmissing", A, way, setting, dim, options)
        )
    elif dim is not None:
        raise ArgumentError("fillmissing: a table's variables are filled down their rows, and take no dimension.")
    elif way == "constant":
        pairs = zip(names, _constants(setting, len(names)), strict=True)
        made = with_variables(A, {name: _with_constant(vars(A)[name], value, 1) for name, value in pairs})
    else:
        made = each_variable(A, lambda x: filled("fillmissing", x, way, setting, 1, options), names)
    return first_outputs("fillmissing", nargout, made, gaps_in(A) & ~gaps_in(made) if nargout > 1 else None)
