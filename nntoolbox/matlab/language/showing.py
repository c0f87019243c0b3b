"""Showing a value, as MATLAB does when a semicolon is left off."""

from typing import Any

import numpy as np

from nntoolbox.core.cell import Cell
from nntoolbox.core.declarations import Role, language_function
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError
from nntoolbox.core.messages import say
from nntoolbox.core.struct import Struct, StructArray
from nntoolbox.core.workspace import current
from nntoolbox.matlab.language.members import HandleObject
from nntoolbox.matlab.values import (
    UNDEFINED,
    String,
    describe,
    elements_of,
    is_cell,
    is_vector,
    normalized,
    shape_of,
    size_text,
    to_text,
    type_of,
)
from nntoolbox.matlab.values.layout import Format
from nntoolbox.model.properties import Part
from nntoolbox.plain.console import disp_form, display_form
from nntoolbox.plain.forms import nothing


@language_function("", plain=nothing)
def format(*words: Any) -> None:
    """Choose how numbers are shown: ``short``, ``long``, each with ``e`` or ``g``, ``bank``, ``compact``, ``loose``."""
    style = current()[Format]
    choice = "".join(to_text(word, "format: the style") for word in words).lower()
    if choice in ("", "default"):
        vars(style).update(vars(Format()))
    elif choice in ("compact", "loose"):
        style.compact = choice == "compact"
    elif choice in ("short", "long", "bank"):
        style.digits, style.notation = choice, ""
    elif choice in ("shorte", "shortg", "longe", "longg"):
        style.digits, style.notation = choice[:-1], choice[-1]
    else:
        raise ArgumentError(f"format: {choice!r} is not supported. Use short, long, short g, long e, bank or compact.")


def _print(lines: list[str]) -> None:
    if shown := [line for line in lines if line or not current()[Format].compact]:
        say("\n".join(shown))


@language_function("", is_method=True, any_text=True, plain=disp_form)
def disp(value: Any) -> None:
    """Show a value without its name.

    >>> disp([1.5, 2])
        1.5000    2.0000
    """
    value = normalized(value)
    if isinstance(value, str):
        say(value)
    elif 0 not in shape_of(value) or isinstance(value, HandleObject):
        lines = _pages(value, "") if _has_pages(value) else type_of(value).lines(value)
        is_spaced = isinstance(value, Struct | Cell) or lines[0].startswith("  Column")
        _print([*lines, ""] if is_spaced else lines)


@language_function("", roles={0: Role.LABELLED}, plain=display_form)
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
    elif _has_pages(value):
        _print([*(["", f"  {size_text(value)} cell array"] if is_cell(value) else []), *_pages(value, name)])
    else:
        _print(
            [
                "",
                f"{name} = " if isinstance(value, Struct | StructArray | String | Part) else f"{name} =",
                "",
                *type_of(value).labelled_lines(value),
                "",
            ]
        )


@language_function("")
def celldisp(cells: Any, name: str = "ans") -> None:
    """Show the contents of every cell."""
    if not is_cell(cells):
        raise ArgumentTypeError(f"celldisp: expected a cell array, got {describe(cells)}.")
    grid = elements_of(cells)
    for count, (backwards, item) in enumerate(np.ndenumerate(grid.T), 1):
        place = count if is_vector(cells) else ",".join(str(k + 1) for k in reversed(backwards))
        (celldisp if is_cell(item) else display)(item, f"{name}{{{place}}}")


def _has_pages(value: Any) -> bool:
    """A struct array shows only the names of its fields."""
    return len(shape := shape_of(value)) > 2 and 0 not in shape and not isinstance(value, StructArray)


def _pages(value: Any, name: str) -> list[str]:
    lines, array = [], elements_of(value)
    for backwards in np.ndindex(array.shape[:1:-1]):
        page = backwards[::-1]
        heading = f"{name}(:,:,{','.join(str(k + 1) for k in page)}) ="
        lines += ["", heading, "", *type_of(array).lines(array[:, :, *page]), ""]
    return lines
