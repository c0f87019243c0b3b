"""Checks of arguments: the ``mustBe`` functions, `validateattributes` and `validatestring`."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError
from nntoolbox.matlab.base.classes import isa, isnumeric
from nntoolbox.matlab.language.calls import call
from nntoolbox.matlab.language.exceptions import ScriptError
from nntoolbox.matlab.values import (
    Matrix,
    class_of,
    count_of,
    describe,
    elements_of,
    is_cell,
    is_cell_or_strings,
    is_empty,
    is_string,
    is_vector,
    normalized,
    shape_of,
    to_numeric,
    to_scalar,
    to_text,
)


class _Rule(NamedTuple):
    wording: str  # of what a value must be
    holds: Callable[[Any], Any]


def _is_number(value: Any) -> bool:
    return isnumeric(value) or class_of(value) == "logical"


def _each(test: Callable[[Matrix], Any], real: bool = True) -> Callable[[Any], bool]:
    return lambda x: _is_number(x) and not (real and np.iscomplexobj(x)) and bool(np.all(test(to_numeric(x))))


def _steps(test: Callable[[Matrix, Matrix], Any]) -> Callable[[Any], bool]:
    """Along a vector, or down each column."""
    return _each(lambda x: test(x.T[:-1], x.T[1:]) if len(x) == 1 else test(x[:-1], x[1:]))


def _is_whole(x: Matrix) -> Any:
    return np.isfinite(x) & (x == np.floor(x))


def _is_text(value: Any) -> bool:
    if is_cell(value):
        return all(class_of(item) == "char" for item in elements_of(value).flat)
    return isinstance(value, str) or is_string(value)


def _has_length(value: Any) -> bool:
    return _is_text(value) and all(map(len, _texts(value)))


def _texts(value: Any) -> list[str]:
    return [to_text(item) for item in (elements_of(value).T.flat if is_cell_or_strings(value) else [value])]


_RULES = {
    "positive": _Rule("positive", _each(lambda x: x > 0)),
    "negative": _Rule("negative", _each(lambda x: x < 0)),
    "nonnegative": _Rule("nonnegative", _each(lambda x: x >= 0)),
    "nonpositive": _Rule("nonpositive", _each(lambda x: x <= 0)),
    "nonzero": _Rule("nonzero", _each(lambda x: x != 0, real=False)),
    "finite": _Rule("finite", _each(np.isfinite, real=False)),
    "nonnan": _Rule("non-NaN", _each(lambda x: ~np.isnan(x), real=False)),
    "integer": _Rule("integer", _each(_is_whole)),
    "real": _Rule("real", lambda x: (_is_number(x) or class_of(x) == "char") and not np.iscomplexobj(x)),
    "nonempty": _Rule("nonempty", lambda x: not is_empty(x)),
    "nonsparse": _Rule("nonsparse", lambda x: not hasattr(x, "toarray")),
    "vector": _Rule("a vector", is_vector),
    "row": _Rule("a row vector", lambda x: is_vector(x) and shape_of(x)[0] == 1),
    "column": _Rule("a column vector", lambda x: is_vector(x) and shape_of(x)[1] == 1),
    "scalar": _Rule("a scalar", lambda x: count_of(x) == 1),
    "scalartext": _Rule("a text scalar", lambda x: isinstance(x, str)),
    "2d": _Rule("two-dimensional", lambda x: len(shape_of(x)) == 2),
    "3d": _Rule("three-dimensional", lambda x: len(shape_of(x)) <= 3),
    "square": _Rule("square", lambda x: len(shape := shape_of(x)) == 2 and shape[0] == shape[1]),
    "diag": _Rule("diagonal", _each(lambda x: x.ndim == 2 and np.array_equal(x, np.tril(np.triu(x))), real=False)),
    "binary": _Rule("binary", _each(lambda x: (x == 0) | (x == 1))),
    "even": _Rule("even", _each(lambda x: _is_whole(x).all() and x % 2 == 0)),
    "odd": _Rule("odd", _each(lambda x: _is_whole(x).all() and x % 2 == 1)),
    "increasing": _Rule("increasing", _steps(np.less)),
    "decreasing": _Rule("decreasing", _steps(np.greater)),
    "nondecreasing": _Rule("nondecreasing", _steps(np.less_equal)),
    "nonincreasing": _Rule("nonincreasing", _steps(np.greater_equal)),
}
_COMPARISONS = {
    ">": ("greater than", np.greater),
    ">=": ("greater than or equal to", np.greater_equal),
    "<": ("less than", np.less),
    "<=": ("less than or equal to", np.less_equal),
}


def _bounded(symbol: str, limit: Any) -> _Rule:
    (words, test), bound = _COMPARISONS[symbol], to_scalar(limit, "The limit").real
    return _Rule(f"{words} {bound:g}", _each(lambda x: test(x, bound)))


def _require(name: str, rule: _Rule, value: Any) -> None:
    if not rule.holds(value):
        raise ScriptError(f"Value must be {rule.wording}.", f"MATLAB:validators:{name}")


def _validator(name: str, rule: _Rule) -> Callable[[Any], None]:
    def validator(value: Any) -> None:
        _require(name, rule, value)

    validator.__name__ = validator.__qualname__ = name
    validator.__doc__ = f"Raise an error unless a value is {rule.wording}."
    return base_function("")(validator)


def _limiter(name: str, symbol: str) -> Callable[[Any, Any], None]:
    def validator(value: Any, limit: Any) -> None:
        _require(name, _bounded(symbol, limit), value)

    validator.__name__ = validator.__qualname__ = name
    validator.__doc__ = f"Raise an error unless every element is {_COMPARISONS[symbol][0]} a limit."
    return base_function("")(validator)


mustBePositive = _validator("mustBePositive", _RULES["positive"])
mustBeNegative = _validator("mustBeNegative", _RULES["negative"])
mustBeNonnegative = _validator("mustBeNonnegative", _RULES["nonnegative"])
mustBeNonpositive = _validator("mustBeNonpositive", _RULES["nonpositive"])
mustBeNonzero = _validator("mustBeNonzero", _RULES["nonzero"])
mustBeFinite = _validator("mustBeFinite", _RULES["finite"])
mustBeNonNan = _validator("mustBeNonNan", _RULES["nonnan"])
mustBeInteger = _validator("mustBeInteger", _RULES["integer"])
mustBeReal = _validator("mustBeReal", _RULES["real"])
mustBeNonempty = _validator("mustBeNonempty", _RULES["nonempty"])
mustBeNonsparse = _validator("mustBeNonsparse", _RULES["nonsparse"])
mustBeRow = _validator("mustBeRow", _RULES["row"])
mustBeColumn = _validator("mustBeColumn", _RULES["column"])
mustBeMatrix = _validator("mustBeMatrix", _RULES["2d"])
mustBeTextScalar = _validator("mustBeTextScalar", _RULES["scalartext"])
mustBeText = _validator("mustBeText", _Rule("text", _is_text))
mustBeNonzeroLengthText = _validator("mustBeNonzeroLengthText", _Rule("text with one or more characters", _has_length))
mustBeNumeric = _validator("mustBeNumeric", _Rule("numeric", isnumeric))
mustBeNumericOrLogical = _validator("mustBeNumericOrLogical", _Rule("numeric or logical", _is_number))
mustBeFloat = _validator("mustBeFloat", _Rule("floating-point", lambda x: isa(x, "float")))
mustBeScalarOrEmpty = _validator("mustBeScalarOrEmpty", _Rule("a scalar or empty", lambda x: count_of(x) <= 1))
mustBeFile = _validator("mustBeFile", _Rule("a file's name", lambda x: all(call("isfile", t) for t in _texts(x))))
mustBeFolder = _validator(
    "mustBeFolder", _Rule("a folder's name", lambda x: all(call("isfolder", t) for t in _texts(x)))
)
mustBeGreaterThan = _limiter("mustBeGreaterThan", ">")
mustBeGreaterThanOrEqual = _limiter("mustBeGreaterThanOrEqual", ">=")
mustBeLessThan = _limiter("mustBeLessThan", "<")
mustBeLessThanOrEqual = _limiter("mustBeLessThanOrEqual", "<=")


@base_function("")
def mustBeVector(value: Any, flag: Any = None) -> None:
    """Raise an error unless a value is a vector or, with ``"allow-all-empties"``, empty."""
    if flag is not None and to_text(flag, "mustBeVector: the flag") != "allow-all-empties":
        raise ArgumentError("mustBeVector: the only flag is 'allow-all-empties'.")
    if flag is None or not is_empty(value):
        _require("mustBeVector", _RULES["vector"], value)


@base_function("")
def mustBeInRange(value: Any, lower: Any, upper: Any, flag: Any = "inclusive", other: Any = "inclusive") -> None:
    """Raise an error unless every element is in a range. Flags: exclusive, exclude-lower and exclude-upper."""
    flags = {to_text(word, "mustBeInRange: a flag") for word in (flag, other)}
    if not flags <= {"inclusive", "exclusive", "exclude-lower", "exclude-upper"}:
        raise ArgumentError("mustBeInRange: the flags are inclusive, exclusive, exclude-lower and exclude-upper.")
    low = _bounded(">" if flags & {"exclusive", "exclude-lower"} else ">=", lower)
    high = _bounded("<" if flags & {"exclusive", "exclude-upper"} else "<=", upper)
    _require(
        "mustBeInRange", _Rule(f"{low.wording}, and {high.wording}", lambda x: low.holds(x) and high.holds(x)), value
    )


@base_function("")
def mustBeMember(value: Any, members: Any) -> None:
    """Raise an error unless every element, or the text, is among the members."""
    if _is_text(members):
        known = _texts(members)
        rule = _Rule(", ".join(map(repr, map(str, known))), lambda x: _is_text(x) and {*_texts(x)} <= {*known})
    else:
        numbers = to_numeric(members, "mustBeMember: the members").real
        rule = _Rule(", ".join(f"{number:g}" for number in numbers.T.flat), _each(lambda x: np.isin(x, numbers)))
    _require("mustBeMember", rule._replace(wording=f"a member of this set: {rule.wording}"), value)


def _of_class(classes: Any) -> _Rule:
    names = _texts(classes)
    return _Rule(f"one of these types: {', '.join(names)}", lambda x: not names or any(isa(x, name) for name in names))


@base_function("")
def mustBeA(value: Any, classes: Any) -> None:
    """Raise an error unless a value has one of these classes."""
    _require("mustBeA", _of_class(classes), value)


def _measured(name: str, wanted: Any) -> _Rule:
    if name in _COMPARISONS:
        return _bounded(name, wanted)
    if name == "size":
        lengths = to_numeric(wanted, "validateattributes: the size").real.ravel()
        return _Rule(f"of size {'x'.join(f'{n:g}' for n in lengths).replace('nan', 'N')}", lambda x: _fits(x, lengths))
    count = to_scalar(wanted, f"validateattributes: {name}").real
    measure, words = _MEASURES[name]
    return _Rule(f"an array with {count:g} {words}", lambda x: measure(shape_of(x)) == count)


_MEASURES: dict[str, tuple[Callable[[tuple[int, ...]], Any], str]] = {
    "numel": (np.prod, "elements"),
    "nrows": (lambda shape: shape[0], "rows"),
    "ncols": (lambda shape: shape[1], "columns"),
    "ndims": (len, "dimensions"),
}


def _fits(value: Any, lengths: Matrix) -> bool:
    shape = shape_of(value) + (1,) * (len(lengths) - len(shape_of(value)))
    return len(shape) == len(lengths) and bool(np.all(np.isnan(lengths) | (lengths == shape)))


def _subject(function: str, words: tuple[Any, ...]) -> tuple[str, str]:
    """From a function's name, a variable's name and a position: how an identifier starts, and what is checked."""
    names = [str(word) for word in words if isinstance(word, str)]
    positions = [f"number {to_scalar(word, f'{function}: the position').real:g}" for word in words[len(names) :]]
    if len(names) > 2 or len(positions) > 1:
        raise ArgumentError(f"{function}: expected at most a function's name, a variable's name and a position.")
    start = ":".join(["MATLAB", *filter(None, names[:1])])
    if names[1:] and positions:
        return start, f"input {positions[0]}, {names[1]},"
    return start, names[1] if names[1:] else " ".join(["input", *positions])


@base_function("")
def validateattributes(A: Any, classes: Any, attributes: Any, *naming: Any) -> None:
    """Raise an error unless a value has one of some classes and all the attributes, such as ``{'>', 0, 'scalar'}``."""
    if not is_cell_or_strings(attributes):
        raise ArgumentTypeError(f"validateattributes: the attributes must be a cell array, got {describe(attributes)}.")
    (start, subject), rules = _subject("validateattributes", naming), {"invalidType": _of_class(classes)}
    items = map(normalized, elements_of(attributes).T.flat)
    for name in (to_text(item, "validateattributes: an attribute").lower() for item in items):
        if name in _RULES:
            rules[f"expected{name.title().replace('Nonnan', 'NonNaN')}"] = _RULES[name]
        elif name in (*_COMPARISONS, *_MEASURES, "size") and (wanted := next(items, None)) is not None:
            rules[_FAULTS.get(name, f"incorrect{name.title()}")] = _measured(name, wanted)
        else:
            raise ArgumentError(f"validateattributes: {name!r} is not an attribute, or lacks its value.")
    for fault, rule in rules.items():
        if not rule.holds(A):
            raise ScriptError(f"Expected {subject} to be {rule.wording}.", f"{start}:{fault}")


_FAULTS = {">": "notGreater", ">=": "notGreaterEqual", "<": "notLess", "<=": "notLessEqual"}


@base_function("match")
def validatestring(text: Any, choices: Any, *naming: Any) -> Any:
    """The one choice that starts with some text, in any letter case; of several that start alike, the shortest."""
    (start, subject), word = _subject("validatestring", naming), to_text(text, "validatestring: the text").lower()
    known = _texts(choices)
    matches = sorted((choice for choice in known if word and choice.lower().startswith(word)), key=len)
    if matches and all(choice.lower().startswith(matches[0].lower()) for choice in matches):
        return matches[0]
    fault = "ambiguousStringChoice" if matches else "unrecognizedStringChoice"
    listed = ", ".join(f"'{choice}'" for choice in known)
    raise ScriptError(f"Expected {subject} to match one of these values: {listed}. It is '{text}'.", f"{start}:{fault}")
