"""Showing several images as one."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.core.arrays import check_size
from nntoolbox.core.cell import Cell
from nntoolbox.core.declarations import base_function, graphics_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.matlab.base.arguments import choice, named_options, quiet, to_real
from nntoolbox.matlab.files.images import imread
from nntoolbox.matlab.graphics.images import imshow
from nntoolbox.matlab.imaging.conversions import im2gray, im2uint8, ind2rgb, mat2gray
from nntoolbox.matlab.imaging.pixels import intensities, numbers, to_image
from nntoolbox.matlab.imaging.resizing import imresize
from nntoolbox.matlab.values import Matrix, describe, is_empty, normalized, padded, to_array

_METHODS = ("falsecolor", "blend", "diff", "montage", "checkerboard")
_CHANNELS = {"green-magenta": [2, 1, 2], "red-cyan": [1, 2, 2]}


def _picture(function: str, image: Any) -> Matrix:
    source = to_image(function, image)
    if not source.size or source.shape[2:] not in ((), (3,)):
        raise SizeError(f"{function}: expected a grey or colour image, got {describe(image)}.")
    return source


def _on_one_canvas(images: Sequence[Matrix]) -> list[Matrix]:
    """Each in the top left corner, with as many rows, columns and planes as the largest."""
    rows, columns, planes = np.max([np.atleast_3d(image).shape for image in images], axis=0)
    wide = (np.pad(np.atleast_3d(x), [(0, rows - len(x)), (0, columns - x.shape[1]), (0, 0)]) for x in images)
    return [np.broadcast_to(image, (rows, columns, planes)) for image in wide]


def _stretched(image: Matrix, models: Sequence[Matrix]) -> Any:
    """From black to white over the range of the `models`. Colours and logicals stay as they are."""
    if image.ndim > 2 or image.dtype == bool:
        return image
    low, high = (pick.reduce([pick.reduce(x, None) for x in models]) for pick in (np.fmin, np.fmax))
    return (image - float(low)) / (float(high) - float(low))


def _false_colours(function: str, a: Matrix, b: Matrix, given: Any) -> Matrix:
    what = f"{function}: ColorChannels"
    channels = _CHANNELS[choice(what, given, _CHANNELS)] if isinstance(given, str) else numbers(given, what, 3)
    if not {1, 2} <= set(channels) <= {0, 1, 2}:
        raise ArgumentError(f"{what} must give 1, 2 or 0 for each of red, green and blue, and use both images.")
    return np.dstack([(0 * a, a, b)[int(channel)] for channel in channels])


@quiet
def _fused(function: str, A: Any, B: Any, args: Sequence[Any]) -> Any:
    way = choice(function, args[0], _METHODS) if len(args) % 2 else "falsecolor"
    options = named_options(function, args[len(args) % 2 :], Scaling="independent", ColorChannels=None)
    if options["ColorChannels"] is not None and way != "falsecolor":
        raise ArgumentError(f"{function}: only 'falsecolor' takes ColorChannels.")
    pair = [_picture(function, image) for image in (A, B)]
    pair = [to_array(im2gray(image)) for image in pair] if way in ("falsecolor", "diff") else pair
    if (scaling := choice(function, options["Scaling"], ("independent", "joint", "none"))) != "none":
        pair = [_stretched(image, pair if scaling == "joint" else [image]) for image in pair]
    if way == "diff":
        a, b = _on_one_canvas([intensities(function, image) for image in pair])
        difference = abs(a - b)[..., 0]
        return im2uint8(_stretched(difference, [difference]))
    a, b = _on_one_canvas([to_array(im2uint8(image)) for image in pair])
    if way == "blend":
        return im2uint8((a.astype(float) + b) / 510)
    if way == "checkerboard":
        squares = imresize(np.indices((16, 16)).sum(axis=0) % 2.0, a.shape[:2], "nearest")
        return normalized(np.where(np.atleast_3d(squares), b, a))
    if way == "montage":
        return normalized(np.hstack([a, b]))
    given = options["ColorChannels"]
    return normalized(_false_colours(function, a, b, "green-magenta" if given is None else given))


@base_function("C")
def imfuse(A: Any, B: Any, *args: Any) -> Any:
    """Two images as one: ``"falsecolor"``, ``"blend"``, ``"diff"``, ``"montage"`` or ``"checkerboard"``.

    The options are ``"Scaling"`` and ``"ColorChannels"``.
    """
    return _fused("imfuse", A, B, args)


@graphics_function()
def imshowpair(A: Any, B: Any, *args: Any) -> Any:
    """Show what `imfuse` gives."""
    return imshow(_fused("imshowpair", A, B, args))


def _frames(images: Any) -> list[Any]:
    if isinstance(images, Cell | list):
        return [_file_frame(image) if isinstance(image, str) else image for image in images]
    stack = to_image("montage", images)
    return list(np.moveaxis(padded(stack, 3), -1, 0))


def _file_frame(name: str) -> Any:
    image, colours = imread(name, nargout=2)
    return image if is_empty(colours) else ind2rgb(image, colours)


def _grid(count: int, size: Any) -> tuple[int, int]:
    given = (
        np.array([np.nan, math.ceil(math.sqrt(count))]) if is_empty(size) else to_real(size, "montage: Size").ravel()
    )
    known = given[~np.isnan(given)]
    if len(given) != 2 or not len(known) or not (np.isfinite(known) & (known >= 1) & (known % 1 == 0)).all():
        raise ArgumentError("montage: Size must be [rows columns], of which one may be NaN.")
    rows, columns = np.where(np.isnan(given), np.ceil(count / known[0]), given)
    return int(rows), int(columns)


@graphics_function()
@quiet
def montage(images: Any, *pairs: Any) -> Any:
    """Show a stack of images, or a cell array of images or files, in rows: ``"Size"`` and ``"DisplayRange"``."""
    frames = [_picture("montage", normalized(frame)) for frame in _frames(images)]
    if not frames:
        raise SizeError("montage: there are no images.")
    options = named_options("montage", pairs, Size=None, DisplayRange=None)
    (rows, columns), limits = _grid(len(frames), options["Size"]), options["DisplayRange"]
    if limits is not None:
        limits = [min(map(np.nanmin, frames)), max(map(np.nanmax, frames))] if is_empty(limits) else limits
        frames = [frame if frame.ndim > 2 else to_array(mat2gray(frame, limits)) for frame in frames]
    tiles = _on_one_canvas([intensities("montage", frame) for frame in frames])
    check_size([rows, columns, *tiles[0].shape], "montage: the picture")
    tiles += [0 * tiles[0]] * (rows * columns - len(tiles))
    return imshow(normalized(np.vstack([np.hstack(tiles[k * columns : (k + 1) * columns]) for k in range(rows)])))
