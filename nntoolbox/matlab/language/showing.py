"""Showing a value, as MATLAB does when a semicolon is left off."""

from typing import Any

import numpy as np

from nntoolbox.core.cell import Cell
from nntoolbox.core.declarations import Role, language_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.struct import Struct, StructArray
from nntoolbox.matlab.language.calls import func2str
from nntoolbox.matlab.language.layout import Format, in_columns, matrix_lines, number_text
from nntoolbox.matlab.language.subscripts import elements_of, field, is_cell
from nntoolbox.matlab.values import (
    UNDEFINED,
    Matrix,
    String,
    class_of,
    is_array,
    normalized,
    shape_of,
    to_array,
    to_text,
)

_style = Format()


@language_function("")
def format(*words: Any) -> None:
    """Choose how numbers are shown: ``short``, ``long``, each with ``e`` or ``g``, ``bank``, ``compact``, ``loose``."""
    choice = "".join(to_text(word, "format: the style") for word in words).lower()
    if choice in ("", "default"):
        vars(_style).update(vars(Format()))
    elif choice in ("compact", "loose"):
        _style.compact = choice == "compact"
    elif choice in ("short", "long", "bank"):
        _style.digits, _style.notation = choice, ""
    elif choice in ("shorte", "shortg", "longe", "longg"):
        _style.digits, _style.notation = choice[:-1], choice[-1]
    else:
        raise ArgumentError(f"format: {choice!r} is not supported. Use short, long, short g, long e, bank or compact.")


def _print(lines: list[str]) -> None:
    if shown := [line for line in lines if line or not _style.compact]:
        print("\n".join(shown))


@language_function("", is_method=True, any_text=True)
def disp(value: Any) -> None:
    """Show a value without its name.

    >>> disp([1.5, 2])
        1.5000    2.0000
    """
    value = normalized(value)
    if isinstance(value, str):
        print(value)
    elif 0 not in shape_of(value):
        lines = _pages(to_array(value), "") if len(shape_of(value)) > 2 else _body(value)
        _print(lines + [""] * (isinstance(value, Struct | Cell) or lines[0].startswith("  Column")))


@language_function("", roles={0: Role.LABELLED})
def display(value: Any, name: str | None = None) -> None:
    """Show a value under its name, as leaving off the semicolon does.

    >>> display([1, 2, 3], "x")
    <BLANKLINE>
    x =
    <BLANKLINE>
         1     2     3
    <BLANKLINE>
    """
    if value is None or value is UNDEFINED:
        return
    value = normalized(value)
    if name is None:
        disp(value)
    elif len(shape_of(value)) > 2 and value.size:
        _print(_pages(value, name))
    else:
        _print(["", f"{name} =" + " " * isinstance(value, Struct | StructArray | String), "", *_described(value), ""])


@language_function("")
def celldisp(cells: Any, name: str = "ans") -> None:
    """Show the contents of every cell."""
    grid = elements_of(cells)
    for column, row in np.ndindex(grid.T.shape):
        label = f"{name}{{{row + column + 1 if 1 in grid.shape else f'{row + 1},{column + 1}'}}}"
        (celldisp if is_cell(grid[row, column]) else display)(grid[row, column], label)


def _size(value: Any) -> str:
    return "×".join(map(str, shape_of(value)))


def _pages(array: Matrix, name: str) -> list[str]:
    lines = []
    for backwards in np.ndindex(array.shape[:1:-1]):
        page = backwards[::-1]
        heading = f"{name}(:,:,{','.join(str(k + 1) for k in page)}) ="
        lines += ["", heading, "", *_body(array[:, :, *page]), ""]
    return lines


def _described(value: Any) -> list[str]:
    """The body, under the line that tells its class and size."""
    kind, shape = class_of(value), shape_of(value)
    if isinstance(value, str) and (value or isinstance(value, String)):
        return [f"    {_brief(value)}"]
    if 0 in shape:
        return ["     []" if kind == "double" and shape == (0, 0) else f"  {_size(value)} empty {_noun(kind, shape)}"]
    if kind == "struct":
        heading = "struct" if shape == (1, 1) else f"{_size(value)} struct array"
        return [f"  {heading} with fields:", "", *_body(value)] if len(value) else ["  struct with no fields."]
    if kind == "char":
        return [f"  {_size(value)} char array", "", *(f"    '{line}'" for line in _body(value))]
    if kind == "function_handle":
        return ["  function_handle with value:", "", *_body(value)]
    if kind == "double" or not (is_array(value) or kind in ("cell", "string")):
        return _body(value)
    heading = kind if shape == (1, 1) and kind != "cell" else f"{_size(value)} {_noun(kind, shape)}"
    return [f"  {heading}", "", *_body(value)]


def _noun(kind: str, shape: tuple[int, ...]) -> str:
    if kind in ("cell", "char", "logical", "struct", "string") or len(shape) > 2:
        return f"{kind} array"
    return f"{kind} {'row vector' if shape[0] == 1 else 'column vector' if shape[1] == 1 else 'matrix'}"


def _body(value: Any) -> list[str]:
    if isinstance(value, StructArray):
        return [f"    {name}" for name in value[0]]
    if isinstance(value, Struct):
        width = max(map(len, value), default=0) + 4
        return [f"{name:>{width}}: {_brief(field(value, name))}" for name in value] or [""]
    if isinstance(value, Cell) or is_cell(value):
        return _cell_lines(elements_of(value), braced=is_cell(value))
    if class_of(value) == "function_handle":
        return [f"    {_brief(value)}"]
    if not is_array(value):
        return str(value).splitlines() or [""]
    array = to_array(value)
    return [to_text(row) for row in array] if array.dtype.kind == "U" else matrix_lines(array, _style)


def _cell_lines(grid: Matrix, braced: bool) -> list[str]:
    columns = []
    for items in grid.T:
        texts = [_in_cell(normalized(item)) for item in items]
        width = max(map(len, texts))
        padded = [f"[{text[1:]:>{width - 1}}" if text[0] == "[" else text.ljust(width) for text in texts]
        columns.append([f"    {{{text}}}" if braced else f"    {text}" for text in padded])
    return in_columns([list(row) for row in zip(*columns, strict=True)])


def _in_cell(value: Any) -> str:
    if (isinstance(value, str) and value) or class_of(value) == "function_handle":
        return _brief(value)
    shape = shape_of(value)
    if (
        is_array(value)
        and class_of(value) != "char"
        and 0 < shape[0] * shape[1] <= 4
        and shape[0] == 1
        and len(shape) == 2
    ):
        return f"[{_numbers(value)}]"
    return f"{_size(value)} {class_of(value)}"


def _numbers(row: Any) -> str:
    return " ".join(number_text(number + 0.0, _style) for number in to_array(row).ravel().tolist())


def _brief(value: Any) -> str:
    """A value on one line, as a struct shows its fields."""
    kind, shape = class_of(value), shape_of(value)
    if isinstance(value, str):
        return f'"{value}"' if isinstance(value, String) else f"'{value}'"
    if kind == "function_handle":
        return "@" + func2str(value).removeprefix("@")
    is_short_row = shape == (1, shape[1]) and 0 < shape[1] <= 10
    if kind == "cell":
        items = "  ".join(_in_cell(normalized(item)) for item in value) if is_short_row else ""
        return f"{{{items if 0 < len(items) < 60 else _size(value) + ' cell'}}}"
    if is_array(value) and kind != "char" and is_short_row:
        return _numbers(value) if shape == (1, 1) else f"[{_numbers(value)}]"
    return "[]" if kind == "double" and shape == (0, 0) else f"[{_size(value)} {kind}]"
