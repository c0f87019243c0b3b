"""Dilating, eroding, filling and thinning."""

import itertools
from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_count, as_number
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.extras import library
from nntoolbox.matlab.base.arguments import choice, quiet, split_flags
from nntoolbox.matlab.base.optional import finite_reals
from nntoolbox.matlab.imaging.elements import neighbourhood
from nntoolbox.matlab.imaging.pixels import (
    CROSS,
    black_and_white,
    centred,
    connectivity,
    in_class,
    same_size,
    to_grey,
    to_image,
    to_mask,
)
from nntoolbox.matlab.values import Matrix, normalized
from nntoolbox.plain.imaging import imclose_form, sliding_form
from nntoolbox.plain.templates import (
    either,
    footprint,
    grey_bytes,
    infinite,
    mask,
    nonzero,
    said,
    writes,
    written_number,
)


def _loser(image: Matrix, is_dilation: bool) -> float:
    lowest, highest = (-np.inf, np.inf) if image.dtype.kind == "f" else black_and_white(image)
    return lowest if is_dilation else highest


def _extreme(image: Matrix, element: Matrix, is_dilation: bool) -> Matrix:
    """The pixels beyond the border never win."""
    from scipy import ndimage

    outside = _loser(image, is_dilation)
    if not element.any():
        return np.full_like(image, outside)
    window = centred(element, image.ndim)
    if image.dtype == bool and not window.all():  # These stop at the first pixel that decides.
        binary = ndimage.binary_dilation if is_dilation else ndimage.binary_erosion
        return np.asarray(binary(image, window, border_value=int(outside)))
    pick = ndimage.grey_dilation if is_dilation else ndimage.grey_erosion
    return np.asarray(pick(image, footprint=window, mode="constant", cval=outside))


def _in_shape(function: str, image: Any, SE: Any, shape: Any) -> Any:
    source, element, is_dilation = to_image(function, image), neighbourhood(SE), function == "imdilate"
    if choice(function, shape, ("same", "full")) == "full" and element.size:
        margins = [((n - 1) // 2, n // 2)[:: 1 if is_dilation else -1] for n in element.shape]
        source = np.pad(source, margins + [(0, 0)] * (source.ndim - 2), constant_values=_loser(source, is_dilation))
    return normalized(_extreme(source, element, is_dilation))


def _opened(image: Matrix, element: Matrix) -> Matrix:
    return _extreme(_extreme(image, element, False), element, True)


def _closed(image: Matrix, element: Matrix) -> Matrix:
    """On a black surround, so that what is near the border does not grow out to it."""
    (rows, columns), black = element.shape, np.fmin.reduce(image, None, initial=0)
    wide = np.pad(image, [(rows,) * 2, (columns,) * 2] + [(0, 0)] * (image.ndim - 2), constant_values=black)
    closed = _extreme(_extreme(wide, element, True), element, False)
    return closed[rows : rows + len(image), columns : columns + image.shape[1]].copy()


@quiet
def _less(first: Matrix, second: Matrix) -> Matrix:
    return in_class(first.astype(float) - second, first)


def _origin(image: Any, SE: Any, *_: Any) -> int | tuple[int, int]:
    """MATLAB's centre of an element, from SciPy's. Along an even side it is the pixel before."""
    down, across = (length % 2 - 1 for length in neighbourhood(SE).shape)
    return down if down == across else (down, across)


@base_function(
    "J",
    plain=sliding_form(
        "{ndimage}.binary_dilation({0:bare}, {1:bare}",
        '{ndimage}.grey_dilation({0:bare}, footprint={1:bare}, mode="constant"',
    ),
    study=_origin,
)
def imdilate(image: Any, SE: Any, shape: Any = "same") -> Any:
    """The brightest pixel under a structuring element at each place: ``"same"`` or ``"full"``."""
    return _in_shape("imdilate", image, SE, shape)


@base_function(
    "J",
    plain=sliding_form(
        "{ndimage}.binary_erosion({0:bare}, {1:bare}, border_value=1",
        '{ndimage}.grey_erosion({0:bare}, footprint={1:bare}, mode="constant", cval=255',
    ),
    study=_origin,
)
def imerode(image: Any, SE: Any, shape: Any = "same") -> Any:
    """The darkest pixel under a structuring element at each place: ``"same"`` or ``"full"``."""
    return _in_shape("imerode", image, SE, shape)


_OPENING = '{morphology}.opening({0:bare}, {1:bare}, mode="ignore")'


@base_function("J", plain=either(writes(_OPENING, mask, footprint), writes(_OPENING, grey_bytes, footprint)))
def imopen(image: Any, SE: Any) -> Any:
    """Erode and then dilate, which removes what is bright and smaller than the element."""
    return normalized(_opened(to_image("imopen", image), neighbourhood(SE)))


@base_function("J", plain=imclose_form)
def imclose(image: Any, SE: Any) -> Any:
    """Dilate and then erode, which fills what is dark and smaller than the element."""
    return normalized(_closed(to_image("imclose", image), neighbourhood(SE)))


@base_function("J", plain=writes('{morphology}.white_tophat({0:bare}, {1:bare}, mode="ignore")', grey_bytes, footprint))
def imtophat(image: Any, SE: Any) -> Any:
    """An image less its opening."""
    source = to_image("imtophat", image)
    return normalized(_less(source, _opened(source, neighbourhood(SE))))


@base_function("J")
def imbothat(image: Any, SE: Any) -> Any:
    """The closing of an image less the image."""
    source = to_image("imbothat", image)
    return normalized(_less(_closed(source, neighbourhood(SE)), source))


def reconstructed(function: str, marker: Matrix, limit: Matrix, neighbours: Matrix) -> Matrix:
    from scipy import ndimage

    if limit.dtype == bool or not limit.size:
        return np.asarray(ndimage.binary_propagation(np.logical_and(marker, limit), neighbours, limit))
    levels = finite_reals(limit, f"{function}: the image")
    if np.isnan(marker).any():
        raise ArgumentError(f"{function}: the marker must not hold NaN.")
    floor = marker.min() if np.isfinite(marker.min()) else levels.min()
    grow = library(function, "skimage.morphology", "scikit-image").reconstruction
    return np.asarray(grow(np.clip(marker, floor, levels), levels, footprint=neighbours))


def _from_border(function: str, image: Matrix, neighbours: Matrix) -> Matrix:
    """What can be reached from the border."""
    from scipy import ndimage

    is_inner = ndimage.binary_erosion(np.ones(image.shape, bool), neighbours)
    return reconstructed(function, np.where(is_inner, image.min(initial=0), image), image, neighbours)


@base_function("J")
def imreconstruct(marker: Any, limit: Any, conn: Any = 8) -> Any:
    """A marker dilated again and again, but never above a mask."""
    start, most = to_grey("imreconstruct", marker), to_grey("imreconstruct", limit)
    same_size("imreconstruct", start, most)
    return normalized(in_class(reconstructed("imreconstruct", start, most, connectivity("imreconstruct", conn)), most))


def _seeds(image: Matrix, places: Any) -> Matrix:
    given = finite_reals(places, "imfill: the locations") - 1
    limits = image.shape if given.shape[1] == 2 else image.size
    if given.shape[1] > 2 or ((given < 0) | (given >= limits) | (given % 1 != 0)).any():
        raise ArgumentError("imfill: the locations must be a column of indices, or rows of [row column], in the image.")
    seeds, whole = np.zeros(image.shape, bool), given.astype(int)
    seeds[tuple(whole.T) if given.shape[1] == 2 else np.unravel_index(whole.ravel(), image.shape, "F")] = True
    return seeds


@base_function("J", plain=writes("{ndimage}.binary_fill_holes({0:bare})", mask, said("holes")))
def imfill(image: Any, *args: Any) -> Any:
    """``imfill(I, conn, "holes")`` fills what the border cannot reach; ``imfill(BW, locations, conn)`` floods."""
    source = to_grey("imfill", image, may_be_empty=True)
    (first, second), holes = split_flags("imfill", args, ["holes"], most=2)
    is_logical = source.dtype == bool
    if is_logical and not holes:
        if first is None:
            raise ArgumentError("imfill: picking points with the mouse is not supported. Give them, or 'holes'.")
        neighbours = connectivity("imfill", 4 if second is None else second)
        return normalized(source | reconstructed("imfill", _seeds(source, first), ~source, neighbours))
    if second is not None:
        raise ArgumentError("imfill: only a logical image is filled from locations, and then without 'holes'.")
    neighbours = connectivity("imfill", 4 if first is None else first)
    if is_logical:
        return normalized(~_from_border("imfill", ~source, neighbours))
    return normalized(in_class(0 - 1.0 * _from_border("imfill", -source.astype(float), neighbours), source))


@base_function("J", plain=writes("{segmentation}.clear_border({0:bare})", mask))
def imclearborder(image: Any, conn: Any = 8) -> Any:
    """An image without what is bright and touches its border."""
    source = to_grey("imclearborder", image, may_be_empty=True)
    return normalized(_less(source, _from_border("imclearborder", source, connectivity("imclearborder", conn))))


@base_function("BW2", plain=writes("{0} & ~{ndimage}.binary_erosion({0})", nonzero))
def bwperim(BW: Any, conn: Any = 4) -> Any:
    """The pixels of objects that touch the background."""
    from scipy import ndimage

    image = to_mask("bwperim", BW)
    return normalized(image & ~ndimage.binary_erosion(image, connectivity("bwperim", conn)))


@base_function("BW2")
def bwhitmiss(BW: Any, hits: Any, misses: Any = None) -> Any:
    """Where one element fits the objects and another the background; or one matrix, of 1, -1 and 0 for either."""
    image = to_mask("bwhitmiss", BW)
    if misses is None:
        if not np.isin(interval := finite_reals(hits, "bwhitmiss: the interval"), (-1, 0, 1)).all():
            raise ArgumentError("bwhitmiss: the interval must hold only 1, 0 and -1.")
        hits, misses = interval == 1, interval == -1
    return normalized(_extreme(image, neighbourhood(hits), False) & _extreme(~image, neighbourhood(misses), False))


def _ring(image: Matrix) -> Matrix:
    """Each pixel's eight neighbours, clockwise from north."""
    wide, (rows, columns) = np.pad(image, 1), image.shape
    places = ((0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (1, 0), (0, 0))
    return np.array([wide[r : r + rows, c : c + columns] for r, c in places])


def _runs(ring: Matrix) -> Any:
    return (ring & ~np.roll(ring, 1, 0)).sum(axis=0)


def _bridged(image: Matrix) -> Any:
    ring = _ring(image)
    ring[1::2] |= ring[::2] & np.roll(ring[::2], -1, 0)  # Two sides touch across their corner.
    return image | (_runs(ring) > 1)


def _diagonals_filled(image: Matrix) -> Any:
    ring = _ring(image)
    return image | (ring[::2] & np.roll(ring[::2], -1, 0) & ~ring[1::2]).any(axis=0)


def _without_h(image: Matrix) -> Any:
    ring = _ring(image)
    return image & ~(ring[1::2].all(axis=0) & (ring[0] == ring[4]) & (ring[2] == ring[6]) & (ring[0] != ring[2]))


def _tips(image: Matrix) -> Any:
    """The pixels that hang by one side or one corner, as in Gonzalez and Woods's pruning. The border holds a pixel."""
    ring = ~_ring(~image)
    count, on_a_side = ring.sum(axis=0), 1 + ring[1::2].astype(np.uint8) + np.roll(ring[1::2], 1, 0)
    return image & ((count == 1) | (ring[::2] & (on_a_side == count)).any(axis=0))


def _pruned(image: Matrix) -> Matrix:
    """Tips that touch go in turn, so that the last pixel of a line stays."""
    tips, left = _tips(image), image.copy()
    for row, column in itertools.product((0, 1), repeat=2):
        left[row::2, column::2] &= ~(tips & _tips(left))[row::2, column::2]
    return left


def _eroded(image: Matrix) -> Any:
    return image & _ring(image).all(axis=0)


def _dilated(image: Matrix) -> Any:
    return image | _ring(image).any(axis=0)


_STEPS: dict[str, Callable[[Matrix], Any]] = {
    "bothat": lambda image: _eroded(_dilated(image)) & ~image,
    "branchpoints": lambda image: image & (_runs(_ring(image)) > 2),
    "bridge": _bridged,
    "clean": lambda image: image & _ring(image).any(axis=0),
    "close": lambda image: _eroded(_dilated(image)),
    "diag": _diagonals_filled,
    "dilate": _dilated,
    "endpoints": lambda image: image & (_runs(_ring(image)) < 2) & ~_eroded(image),
    "erode": _eroded,
    "fill": lambda image: image | _ring(image)[::2].all(axis=0),
    "hbreak": _without_h,
    "majority": lambda image: _ring(image).sum(axis=0) + image > 4,
    "open": lambda image: _dilated(_eroded(image)),
    "remove": lambda image: image & ~_extreme(np.pad(image, 1), CROSS, False)[1:-1, 1:-1],
    "spur": _pruned,
    "tophat": lambda image: image & ~_dilated(_eroded(image)),
}


@base_function(
    "BW2",
    plain=either(
        writes("{morphology}.thin({0:bare}, 1)", nonzero, said("thin")),
        writes("{morphology}.thin({0:bare}, {2:bare})", nonzero, said("thin"), written_number(lambda n: 0 < n < 1e9)),
        writes("{morphology}.thin({0:bare})", nonzero, said("thin"), infinite),
        writes("{morphology}.skeletonize({0:bare})", nonzero, said("skel", "skeleton"), infinite),
        writes("{0} & ~{ndimage}.binary_erosion({0})", nonzero, said("remove")),
    ),
)
def bwmorph(BW: Any, operation: Any, n: Any = 1) -> Any:
    """An operation on 3 x 3 neighbourhoods, such as ``"thin"`` or ``"clean"``, `n` times or until nothing changes."""
    image, name = to_mask("bwmorph", BW), choice("bwmorph", operation, [*_STEPS, "skeleton", "thin"])
    is_endless = n.lower() == "inf" if isinstance(n, str) else as_number(n, "bwmorph: n") == np.inf
    count = None if is_endless else as_count(n, "bwmorph: n")
    if count == 0 or not image.size:
        return normalized(image)
    if name == "skeleton" and count:
        raise ArgumentError("bwmorph: 'skel' is supported only with n = Inf. Use 'thin' for a few steps.")
    if name in ("thin", "skeleton"):
        morphology = library("bwmorph", "skimage.morphology", "scikit-image")
        return normalized(morphology.thin(image, count) if name == "thin" else morphology.skeletonize(image))
    earlier = image
    for _ in itertools.islice(itertools.count(), count):
        changed = _STEPS[name](image)
        if np.array_equal(changed, image) or (count is None and np.array_equal(changed, earlier)):
            break
        earlier, image = image, changed
    return normalized(image)
