"""What categories, dates and durations share: subscripts, brackets, comparisons, order, sets and text."""

import functools
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from nntoolbox.core.errors import ArgumentError, ArgumentTypeError
from nntoolbox.matlab.base.text_arrays import text_array
from nntoolbox.matlab.language.assignment import assign, update
from nntoolbox.matlab.language.concatenation import cat
from nntoolbox.matlab.language.subscripts import index
from nntoolbox.matlab.tables.date_reading import dates_in, durations_in
from nntoolbox.matlab.tables.parts import is_text
from nntoolbox.matlab.values import (
    MISSING,
    UNDEFINED,
    CalendarDuration,
    Categorical,
    Coded,
    Datetime,
    Duration,
    String,
    applied,
    cell_of,
    char_matrix,
    describe,
    is_array,
    is_cell,
    is_empty,
    is_string,
    method,
    shape_of,
    to_numeric,
    to_strings,
)
from nntoolbox.matlab.values.categoricals import as_names
from nntoolbox.matlab.values.coded import Missing
from nntoolbox.matlab.values.time_formats import DAY

ORDERED = (Categorical, Datetime, Duration)
CODED = (*ORDERED, CalendarDuration, Missing)


def category_names(texts: Sequence[str]) -> list[str]:
    """Texts as categories, without blanks around them. What is undefined is empty."""
    return ["" if text is MISSING or text == "<undefined>" else text.strip() for text in texts]


def categorized(texts: Any) -> Categorical:
    grid = text_array(texts, "The texts of a categorical array")
    names = category_names(grid.ravel().tolist())
    codes = {name: float(k) for k, name in enumerate(sorted(set(names) - {""}), 1)}
    return Categorical(np.array([codes.get(name, np.nan) for name in names]).reshape(grid.shape), tuple(codes))


def _as_class_of(model: Coded, value: Any) -> Coded:
    if type(value) is type(model):
        return value
    if isinstance(value, Missing) or (is_array(value) and shape_of(value) == (0, 0) and not isinstance(value, str)):
        return model.with_numbers(np.full(shape_of(value), np.nan))
    if is_text(value) and isinstance(model, Categorical):
        return categorized(value)
    if is_text(value) and isinstance(model, Datetime | Duration):
        return dates_in(value, model) if isinstance(model, Datetime) else durations_in(value)
    if isinstance(model, Duration | CalendarDuration) and (isinstance(value, Duration) or is_array(value)):
        days = value.numbers / DAY if isinstance(value, Duration) else to_numeric(value)
        return model.with_numbers(days * (DAY if isinstance(model, Duration) else 1j))
    advice = {
        Categorical: " Give a category's name in quotes, or use double or categorical.",
        Datetime: " Use datetime or datenum.",
    }
    raise ArgumentTypeError(f"A {model.class_name} cannot be put with {describe(value)}.{advice.get(type(model), '')}")


def _shared_categories(values: Sequence[Any], arrays: list[Any], may_add: bool) -> list[Any]:
    own = [value for value in values if isinstance(value, Categorical)]
    model, names = own[0], as_names(own[0].categories)
    others = (name for array in arrays if array.categories is not names for name in array.categories)
    new = [name for name in dict.fromkeys(others) if name not in names.places]
    if any(x.is_ordinal for x in own) and any((x.categories, x.is_ordinal) != (model.categories, True) for x in own):
        raise ArgumentError("Ordinal categorical arrays go only with others that have the same categories and order.")
    if model.is_protected and not may_add and new:
        raise ArgumentError(f"{new[0]!r} is not a category of this ordinal or protected array. Add it with addcats.")
    names = as_names([*names, *new]) if new else names
    return [replace(model, numbers=x.recoded(names).numbers, categories=names) for x in arrays]


def in_one_class(values: Sequence[Any], may_add: bool = False) -> list[Coded]:
    """Values in the class of the first coded one, so that their numbers can be compared and joined."""
    coded = [value for value in values if isinstance(value, Coded)]
    model = min(coded, key=lambda value: isinstance(value, Missing) - isinstance(value, CalendarDuration))
    arrays = [_as_class_of(model, value) for value in values]
    if isinstance(model, Categorical):
        return _shared_categories(values, arrays, may_add)
    if len({bool(x.TimeZone) for x in arrays if isinstance(x, Datetime) and not np.isnan(x.numbers).all()}) > 1:
        raise ArgumentError("Dates with a time zone cannot be put with dates that have none.")
    return [model.with_numbers(array.numbers) for array in arrays]


def _without_missing(values: Sequence[Any]) -> list[Any] | None:
    """Where ``missing`` meets numbers or strings, the values with it as theirs."""
    if any(isinstance(value, CODED[:-1]) for value in values) or all(isinstance(x, Missing) for x in values):
        return None
    if any(map(is_cell, values)):
        return [cell_of([x]) if isinstance(x, Missing) else x for x in values]
    has_text = any(map(is_text, values))
    return [(to_strings(x) if has_text else x.numbers) if isinstance(x, Missing) else x for x in values]


@method("index", *CODED)
def _part(_: str, value: Coded, *subscripts: Any) -> Coded:
    return value.with_numbers(index(value.numbers, *subscripts))


@method("assign", *CODED)
def _assigned(_: str, target: Any, subscripts: tuple[Any, ...], value: Any) -> Any:
    if target is UNDEFINED or (is_array(target) and is_empty(target)):
        target = value.with_numbers(np.empty((0, 0) if target is UNDEFINED else shape_of(target)))
    if is_string(target) or is_cell(target):
        return assign(target, *subscripts, value=to_strings(value) if is_string(target) else cell_of([value]))
    if plain := _without_missing([target, value]):
        return assign(plain[0].copy() if isinstance(target, Missing) else target, *subscripts, value=plain[1])
    if not isinstance(target, Coded):
        raise ArgumentTypeError(f"Cannot put {describe(value)} into {describe(target)}. Use {value.to_numbers}.")
    old, new = in_one_class([target, value])
    numbers = to_numeric(assign(old.numbers.copy(), *subscripts, value=new.numbers))
    if numbers.shape != old.numbers.shape:
        is_set = to_numeric(assign(np.ones(old.numbers.shape), *subscripts, value=np.ones(new.numbers.shape)))
        numbers = np.where(is_set, numbers, old.filler)
    return old.with_numbers(numbers)


@method("cat", *CODED)
def _concatenated(_: str, axis: int, *parts: Any) -> Any:
    if plain := _without_missing(parts):
        return cat(axis + 1, *plain)
    if any(map(is_cell, parts)) and not all(all(isinstance(x, str) for x in p) and len(p) for p in parts if is_cell(p)):
        return cat(axis + 1, *(cell_of([part]) if isinstance(part, Coded) else part for part in parts))
    arrays = in_one_class(parts)
    return arrays[0].with_numbers(cat(axis + 1, *(array.numbers for array in arrays)))


@method("transpose", *CODED)
def _transposed(_: str, value: Coded) -> Coded:
    return value.with_numbers(value.numbers.T)


def refuse_unordered(function: str, value: Coded) -> None:
    if not isinstance(value, ORDERED) or (isinstance(value, Categorical) and not value.is_ordinal):
        advice = " Make it with 'Ordinal', true." if isinstance(value, Categorical) else ""
        raise ArgumentTypeError(f"{function} needs an order, which this {value.class_name} array lacks.{advice}")


def compared(function: str, a: Any, b: Any) -> Any:
    if plain := _without_missing([a, b]):
        return applied(function, *plain)
    is_equality = function in ("eq", "ne")
    left, right = in_one_class([a, b], may_add=is_equality)
    if not is_equality:
        refuse_unordered("A comparison by < or >", left)
    return applied(function, left.numbers, right.numbers)


def _first_coded(model: Coded, result: Any) -> Any:
    return (model.with_numbers(result[0]), *result[1:]) if isinstance(result, tuple) else model.with_numbers(result)


def _subject(function: str, value: Any) -> Coded:
    if not isinstance(value, Coded):
        raise ArgumentTypeError(f"{function}: categories, dates and durations can only be the first argument.")
    return value


@method("sort sortrows unique mode", *ORDERED)
@method("mean median cummax cummin mink maxk", Datetime, Duration)
@method("sum cumsum abs std", Duration)
@method("repmat reshape repelem circshift flip flipud fliplr", *CODED)
def _on_numbers(function: str, value: Any, *options: Any, **named: Any) -> Any:
    return _first_coded(_subject(function, value), applied(function, value.numbers, *options, **named))


@method("median", Categorical)
def _middle_category(function: str, value: Any, *options: Any) -> Any:
    refuse_unordered(function, _subject(function, value))
    return value.with_numbers(np.ceil(applied(function, value.numbers, *options)))


@method("min max", *ORDERED)
def _extreme(function: str, value: Any, other: Any = None, *options: Any, **named: Any) -> Any:
    model, *others = in_one_class([value] if other is None or is_empty(other) else [value, other])
    refuse_unordered(function, model)
    rest = [others[0].numbers] if others else [] if other is None else [other]
    return _first_coded(model, applied(function, model.numbers, *rest, *options, **named))


@method("ismember union intersect setdiff setxor", *ORDERED)
def _as_sets(function: str, a: Any, b: Any, *options: Any, **named: Any) -> Any:
    left, right = in_one_class([a, b], may_add=function == "ismember")
    result = applied(function, left.numbers, right.numbers, *options, **named)
    return result if function == "ismember" else _first_coded(left, result)


@method("issorted", *ORDERED)
@method("isfinite isinf", Datetime, Duration)
@method("isnan", Duration, CalendarDuration, Missing)
@method("double single int8 int16 int32 int64 uint8 uint16 uint32 uint64", Categorical, Missing)
def _of_numbers(function: str, value: Any, *options: Any) -> Any:
    return applied(function, _subject(function, value).numbers, *options)


@method("char cellstr string", *CODED)
def _as_text(function: str, value: Any, *layout: Any) -> Any:
    value = functools.reduce(lambda old, new: update(old, "Format", value=new), layout, _subject(function, value))
    if function == "string":
        return to_strings(value)
    return char_matrix(value.texts()) if function == "char" else cell_of(value.texts(), shape_of(value))


@method("sprintf fprintf", *CODED)
def _printed(function: str, *arguments: Any, **named: Any) -> Any:
    texts = (map(String, x.texts()) if isinstance(x, Coded) else [x] for x in arguments)
    return applied(function, *(text for group in texts for text in group), **named)
