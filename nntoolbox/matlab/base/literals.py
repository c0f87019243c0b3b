"""Text as numbers."""

import math
import re
from typing import Any

import numpy as np

from nntoolbox.core.declarations import base_function
from nntoolbox.matlab.base.arguments import text_rows
from nntoolbox.matlab.values import elements_of, is_cell_or_strings, is_char, normalized, to_text
from nntoolbox.plain.strings import number_in_text_form

UNSIGNED = r"(?:(?:\d+\.?\d*|\.\d+)(?:[eEdD][-+]?\d+)?|(?i:inf|nan))"
NUMBER = rf"[-+]?{UNSIGNED}"

_REAL = re.compile(NUMBER, re.ASCII)
_IMAGINARY = rf"(?P<sign>[-+]?)(?:(?P<size>{UNSIGNED})\*?)?[ij]"
_COMPLEX = [
    re.compile(rf"(?:(?P<real>{NUMBER})(?=[-+]))?{_IMAGINARY}", re.ASCII),
    re.compile(rf"{_IMAGINARY}(?P<real>[-+]{UNSIGNED})", re.ASCII),
]
_HEX_OR_BINARY = re.compile(r"0x[0-9a-f]+|0b[01]+", re.IGNORECASE)


def parsed_number(text: str) -> float | None:
    """The real number that a text spells, if it does."""
    try:
        return float(text) if "_" not in text else None
    except ValueError:
        return float(re.sub("[dD]", "e", text)) if _REAL.fullmatch(text.strip()) else None


def _double(text: str) -> complex:
    bare = re.sub(r"\s*([-+*])\s*", r"\1", text.strip()).replace(",", "")
    if (number := parsed_number(bare)) is not None:
        return number
    if match := next(filter(None, (form.fullmatch(bare) for form in _COMPLEX)), None):
        return complex(_double(match["real"] or "0"), _double(match["sign"] + (match["size"] or "1")))
    return float(int(bare, 0)) if _HEX_OR_BINARY.fullmatch(bare) else math.nan


@base_function("X", plain=number_in_text_form)
def str2double(text: Any) -> Any:
    """The number in a text, or in each text of a cell array; NaN where there is none.

    >>> str2double("1.5e3"), str2double(["2", "two"])
    (1500.0, array([[ 2., nan]]))
    """
    if is_cell_or_strings(text):
        numbers = [_double(to_text(item)) if is_char(item) else math.nan for item in text]
        return normalized(np.reshape(numbers, elements_of(text).shape, order="F"))
    if not is_char(text):
        return math.nan
    return normalized(np.array([[_double(row)] for row in text_rows(text, "str2double: the text")]))
