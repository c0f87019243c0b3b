"""Structuring elements."""

import functools
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_count, check_size
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.struct import Struct, StructArray
from nntoolbox.matlab.base.arguments import choice, to_integer, to_plane
from nntoolbox.matlab.base.optional import positive
from nntoolbox.matlab.imaging.pixels import centred, numbers, window_size
from nntoolbox.matlab.values import Matrix, cast_to, elements_of, normalized, value_type
from nntoolbox.matlab.values.structs import Structs
from nntoolbox.plain.imaging import strel_form

# The directions of the periodic lines whose sum is nearly a disk (Adams, "Radial decomposition of discs", 1993).
_DIRECTIONS = {
    4: [(1, 0), (1, 1), (0, 1), (-1, 1)],
    6: [(1, 0), (1, 2), (2, 1), (0, 1), (-1, 2), (-2, 1)],
    8: [(1, 0), (2, 1), (1, 1), (1, 2), (0, 1), (-1, 2), (-1, 1), (-2, 1)],
}


class StructuringElement(Struct):
    """What `strel` gives. Its properties are read as a struct's fields are."""


@value_type(StructuringElement)
class StructuringElements(Structs):
    def class_name(self, value: Any) -> str:
        return "strel"


def _distances(radius: Any) -> tuple[Matrix, Matrix]:
    """From the centre of a square, down and across."""
    reach = as_count(radius, "strel: the radius")
    check_size([2 * reach + 1] * 2, "strel: the neighbourhood")
    steps = np.abs(np.arange(-reach, reach + 1))
    return steps[:, np.newaxis], steps


def _at_offsets(offsets: Matrix) -> Matrix:
    reach = np.abs(offsets).max(axis=0)
    check_size((2 * reach + 1).tolist(), "strel: the neighbourhood")
    found = np.zeros(2 * reach + 1, bool)
    found[tuple((offsets + reach).T)] = True
    return found


def _periodic_line(repeats: Any, step: Any) -> Matrix:
    count = as_count(repeats, "strel: the number of steps")
    move = [to_integer(x, "strel: the step") for x in numbers(step, "strel: the step", 2)]
    return _at_offsets(np.outer(np.arange(-count, count + 1), move))


def _sum(first: Matrix, second: Matrix) -> Matrix:
    """The element that does what the two do in turn."""
    from scipy.signal import convolve

    return np.asarray(convolve(1.0 * first, 1.0 * second) > 0.5)


def _disk(radius: Any, lines: Any = 4) -> Matrix:
    (down, across), count = _distances(radius), to_integer(lines, "strel: the number of lines")
    if count not in (0, *_DIRECTIONS):
        raise ArgumentError(f"strel: a disk is made of 0, 4, 6 or 8 lines, got {count}.")
    if (reach := int(across[0])) < 3 or not count:
        return np.asarray(down**2 + across**2 <= reach**2)
    side, found = 2 * reach * math.tan(math.pi / (4 * count)), np.ones((1, 1), bool)
    for step in _DIRECTIONS[count]:
        found = _sum(found, _periodic_line(side // math.hypot(*step), step))
    missing = max(2 * reach - len(found), 1)
    return _sum(found, np.ones((missing, missing)))


def _line(length: Any, degrees: Any) -> Matrix:
    angle = math.radians(numbers(degrees, "strel: the angle", 1)[0] % 180)
    half = max(positive(length, "strel: the length") - 1, 0) / 2
    end = cast_to(half * np.array([-math.sin(angle), math.cos(angle)]), np.int32)
    check_size((2.0 * np.abs(end) + 1).tolist(), "strel: the neighbourhood")
    steps = int(np.abs(end).max())
    return _at_offsets(cast_to(np.outer(np.arange(-steps, steps + 1), end) / max(steps, 1), np.int32))


def _diamond(radius: Any) -> Matrix:
    down, across = _distances(radius)
    return np.asarray(down + across <= across[0])


def _octagon(radius: Any) -> Matrix:
    down, across = _distances(radius)
    if across[0] % 3:
        raise ArgumentError(f"strel: an octagon's radius must be a multiple of 3, got {across[0]}.")
    return np.asarray(down + across <= 4 * across[0] // 3)


def _rectangle(size: Any) -> Matrix:
    return np.ones(window_size(size, "strel: the size"), bool)


def _arbitrary(pixels: Any) -> Matrix:
    given = to_plane(pixels, "strel: the neighbourhood")
    if not ((given == 0) | (given == 1)).all():
        raise ArgumentError("strel: a neighbourhood must hold only 0 and 1.")
    return np.asarray(given != 0)


# Each with the numbers of settings that it takes.
_SHAPES: dict[str, tuple[Callable[..., Matrix], tuple[int, ...]]] = {
    "arbitrary": (_arbitrary, (1,)),
    "diamond": (_diamond, (1,)),
    "disk": (_disk, (1, 2)),
    "line": (_line, (2,)),
    "octagon": (_octagon, (1,)),
    "periodicline": (_periodic_line, (2,)),
    "rectangle": (_rectangle, (1,)),
    "square": (_rectangle, (1,)),
}


def neighbourhood(element: Any) -> Matrix:
    """Of a structuring element, of an array of them, or of a matrix that stands for one."""
    if isinstance(element, StructArray) and (parts := elements_of(element).ravel()).size:
        return functools.reduce(_sum, (centred(neighbourhood(part)) for part in parts))
    is_element = isinstance(element, Struct) and "Neighborhood" in element
    return _arbitrary(element["Neighborhood"] if is_element else element)


def _outline(*args: Any) -> tuple[int, int] | None:
    """The straight side and the cut corner of an octagon that this element is, if it is one."""
    pixels = neighbourhood(strel(*args))
    side = int(pixels[0].sum())
    cut = (len(pixels) - side) // 2
    down, across = _distances(len(pixels) // 2)
    return (side, cut) if np.array_equal(pixels, down + across <= 2 * across[0] - cut) else None


@base_function("SE", plain=strel_form, study=_outline)
def strel(shape: Any, *settings: Any) -> StructuringElement:
    """A flat structuring element: a matrix of 0 and 1, or a shape and its size.

    The shapes are ``"disk"`` (radius, lines), ``"square"``, ``"rectangle"``, ``"line"`` (length, degrees),
    ``"diamond"``, ``"octagon"``, ``"periodicline"`` and ``"arbitrary"``.
    """
    if not isinstance(shape, str):
        shape, settings = "arbitrary", (shape, *settings)
    make, counts = _SHAPES[name := choice("strel", shape, _SHAPES)]
    if len(settings) not in counts:
        raise ArgumentError(f"strel: {name!r} takes {' or '.join(map(str, counts))} settings, got {len(settings)}.")
    return StructuringElement(Neighborhood=normalized(make(*settings)), Dimensionality=2.0)


@base_function("nhood")
def getnhood(SE: Any) -> Any:
    """The pixels of a structuring element."""
    return normalized(neighbourhood(SE))
