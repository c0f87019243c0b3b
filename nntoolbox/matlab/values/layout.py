"""Numbers laid out as MATLAB's command window shows them."""

import math
from dataclasses import dataclass

import numpy as np

from nntoolbox.matlab.values.model import Matrix

WINDOW_WIDTH = 80


@dataclass
class Format:
    """What the ``format`` command has chosen."""

    digits: str = "short"
    notation: str = ""
    compact: bool = False

    @property
    def decimals(self) -> int:
        return 15 if self.digits == "long" else 4


def _written(number: float, spec: str) -> str:
    if math.isfinite(number):
        return format(number, spec) if number else "0"
    return "NaN" if math.isnan(number) else "Inf" if number > 0 else "-Inf"


def number_text(number: complex, style: Format) -> str:
    """One number with no padding, as it appears inside a cell or a struct."""
    return "".join(matrix_lines(np.array([[number]]), style)).strip()


def _column_style(array: Matrix, style: Format) -> tuple[int, str, int]:
    """The width and format of a column of real numbers, and the power of ten that is taken out of them all."""
    finite = array[np.isfinite(array)].astype(float)
    largest = float(np.abs(finite).max(initial=0))
    decimals = 7 if array.dtype == np.float32 and style.digits == "long" else style.decimals
    if style.digits == "bank":
        return max(14, len(f"{largest:.2f}") + 3), ".2f", 0
    if largest < 1e9 and (finite == np.floor(finite)).all():
        return 6 if largest < 1000 else 12, ".0f", 0
    if style.notation == "g":
        return (26, ".15g", 0) if style.digits == "long" else (13, ".5g", 0)
    plain = 0.001 < largest < (100 if style.digits == "long" else 1000)
    if style.notation == "e" or (array.size == 1 and not plain):
        return decimals + (11 if style.digits == "long" else 9), f".{decimals}e", 0
    scale = 0 if plain else math.floor(math.log10(largest)) + (largest < 0.001)
    return decimals + (5 if style.digits == "long" else 6), f".{decimals}f", max(scale, -307)


def _entries(array: Matrix, style: Format) -> tuple[list[list[str]], int]:
    """The padded text of every element, and the power of ten that they share."""
    if array.dtype.kind in "biu":
        texts = [[str(int(number)) for number in row] for row in array.tolist()]
        width = max(len(text) for row in texts for text in row) + 3
        return [[text.rjust(width) for text in row] for row in texts], 0
    if array.dtype.kind == "c":
        return _complex_entries(array, style)
    width, spec, scale = _column_style(array, style)
    return [[_written(number / 10.0**scale, spec).rjust(width) for number in row] for row in array.tolist()], scale


def _complex_entries(array: Matrix, style: Format) -> tuple[list[list[str]], int]:
    sizes = np.maximum(np.abs(array.real), np.abs(array.imag))
    largest = float(sizes[np.isfinite(sizes)].max(initial=0))
    plain = largest == 0 or 0.001 < largest < 100
    scale = 0 if plain or array.size == 1 else math.floor(math.log10(largest))
    spec = f".{style.decimals}{'f' if plain or scale else 'e'}"

    def text(number: complex) -> str:
        real, imaginary = (_written(x, spec) if x else format(0, spec) for x in (number.real, abs(number.imag)))
        return f"{real:>{len(format(0, spec)) + 3}} {'-' if number.imag < 0 else '+'} {imaginary}i"

    return [[text(number / 10.0**scale if scale else number) for number in row] for row in array.tolist()], scale


def matrix_lines(array: Matrix, style: Format) -> list[str]:
    """A matrix that is not empty, under its scale factor if it needs one."""
    entries, scale = _entries(array, style)
    return ([f"   1.0e{scale:+03d} *", ""] if scale else []) + in_columns(entries)


def in_columns(entries: list[list[str]]) -> list[str]:
    """Rows of padded entries, split under "Columns 1 through 8" headings if they are wider than the window."""
    starts, used = [0], 0
    for column, text in enumerate(entries[0]):
        if used and used + len(text) > WINDOW_WIDTH:
            starts.append(column)
            used = 0
        used += len(text)
    if len(starts) == 1:
        return ["".join(row) for row in entries]
    lines = []
    for start, stop in zip(starts, [*starts[1:], len(entries[0])], strict=True):
        heading = f"  Column {stop}" if stop == start + 1 else f"  Columns {start + 1} through {stop}"
        lines += [heading, "", *("".join(row[start:stop]) for row in entries), ""]
    return lines[:-1]


def short_number(number: complex) -> str:
    """One number as ``num2str`` and ``string`` write it: a whole one in full, and any other to about four decimals."""
    if isinstance(number, int):
        return str(number)
    if isinstance(number, float) and 0 < abs(number) < 1e11 and number % 1:
        return f"{number:.{len(str(int(abs(number)))) + 4}g}"
    largest = max((abs(part) for part in (number.real, number.imag) if math.isfinite(part)), default=0)
    is_whole = largest < 1e15 and all(not math.isfinite(part) or part % 1 == 0 for part in (number.real, number.imag))
    digits = 15 if is_whole else min(max(math.floor(math.log10(largest)), 0) + 5, 16)
    real, imaginary = (_written(part, f".{digits}g") for part in (number.real, abs(number.imag)))
    return f"{real}{'-' if number.imag < 0 else '+'}{imaginary}i" if isinstance(number, complex) else real
