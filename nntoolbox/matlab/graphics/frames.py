"""Movies: frames of a figure, playing them, and the indexed colours that a GIF needs."""

from io import BytesIO
from time import monotonic
from typing import Any

import numpy as np

from nntoolbox.core.arrays import Array, as_count, as_number
from nntoolbox.core.declarations import base_function, graphics_function
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError
from nntoolbox.core.struct import Struct, StructArray
from nntoolbox.drawing.canvas import add_axes, current_axes, remove
from nntoolbox.drawing.figures import refresh, rendered
from nntoolbox.drawing.screen import keep_alive
from nntoolbox.drawing.state import state_of
from nntoolbox.matlab.graphics.arguments import as_color_table, check_count, take_words, vector
from nntoolbox.matlab.graphics.axes_properties import PIXELS_PER_INCH
from nntoolbox.matlab.graphics.tree import kind_of, resolve
from nntoolbox.matlab.values import first_outputs, is_empty, is_scalar, size_text, to_numeric

_MAX_COLORS = 65536


def _pixels_of(figure: Any) -> Any:
    from PIL import Image

    return np.array(Image.open(BytesIO(rendered(figure, "png", PIXELS_PER_INCH))).convert("RGB"))


def _figure_or_axes(function: str, h: Any) -> Any:
    found = [current_axes()] if h is None else resolve(h, f"{function}: h")
    if [kind_of(artist) for artist in found] not in (["axes"], ["figure"]):
        raise ArgumentError(f"{function}: h must be the handle of one figure or axes.")
    return found[0]


@graphics_function("F", shows=True)
def getframe(h: Any = None, rect: Any = None) -> Struct:
    """A picture of the current axes, or of the axes or figure `h`, perhaps only of ``[left bottom width height]``."""
    target = _figure_or_axes("getframe", h)
    pixels = _pixels_of(target.figure)
    refresh()
    size = np.array(pixels.shape[1::-1])
    box = np.r_[0, 0, size] if target is target.figure else target.get_position().bounds * np.tile(size, 2)
    if rect is not None:
        box = vector(rect, "getframe: rect", 4) + np.r_[box[:2], 0, 0]
    elif target is not target.figure:
        # Fitting the labels moves the axes a little from frame to frame, but a movie's frames need one size.
        target.figure.set_layout_engine("none")
    left, bottom, width, height = np.nan_to_num(box).round().astype(int)
    if min(left, bottom, width - 1, height - 1) < 0 or left + width > size[0] + 1 or bottom + height > size[1] + 1:
        raise ArgumentError(f"getframe: the rectangle must lie within the figure's {size[0]} x {size[1]} pixels.")
    return Struct(
        cdata=pixels[::-1][bottom : bottom + height, left : left + width][::-1].copy(), colormap=np.empty((0, 0))
    )


def _frames(value: Any, what: str) -> list[Struct]:
    frames = list(value) if isinstance(value, StructArray | list) else [value]
    if not all(isinstance(frame, Struct) and "cdata" in frame and "colormap" in frame for frame in frames):
        raise ArgumentTypeError(f"{what} must hold frames as getframe gives them, with the fields cdata and colormap.")
    return frames


@base_function("X map")
def frame2im(F: Any, *, nargout: int = 1) -> Any:
    """A frame's image, and its colour map, which is empty unless the image is indexed."""
    frames = _frames(F, "frame2im: F")
    if len(frames) != 1:
        raise ArgumentError(f"frame2im: expected one frame, got {len(frames)}.")
    return first_outputs("frame2im", nargout, np.array(frames[0].cdata), np.array(frames[0].colormap))


def _as_bytes(image: Any, what: str) -> Any:
    pixels = to_numeric(image, what)
    if pixels.ndim != 3 or pixels.shape[2] != 3 or not pixels.size or pixels.dtype.kind not in "uf":
        raise ArgumentError(f"{what} must be an m x n x 3 image of uint8, uint16 or double, got {size_text(image)}.")
    white = np.iinfo(pixels.dtype).max if pixels.dtype.kind == "u" else 1
    return pixels if white == 255 else (np.nan_to_num(pixels / white).clip(0, 1) * 255 + 0.5).astype(np.uint8)


@base_function("F")
def im2frame(X: Any, map: Any = None) -> Struct:
    """A movie's frame from an RGB image, or from an indexed one and its map."""
    if is_empty(map):
        return Struct(cdata=_as_bytes(X, "im2frame: without a map, X"), colormap=np.empty((0, 0)))
    indices, table = to_numeric(X, "im2frame: X"), as_color_table(map, "im2frame: the map")
    if indices.ndim != 2 or len(table) > 256:
        raise ArgumentError("im2frame: with a map, expected an m x n image and at most 256 colours.")
    return Struct(cdata=(indices - (indices.dtype.kind == "f")).clip(0, 255).astype(np.uint8), colormap=table.copy())


@base_function("M")
def moviein(n: Any) -> Any:
    """Room for `n` frames, as old scripts make it."""
    blank = [Struct(cdata=np.empty((0, 0)), colormap=np.empty((0, 0))) for _ in range(as_count(n, "moviein: n", 1))]
    return StructArray(blank) if len(blank) > 1 else blank[0]


def _playing_order(count: int, plays: Array) -> tuple[Any, int]:
    """The frames of one play, from 0, and how many plays there are. A negative number plays to and fro."""
    order = plays[1:] - 1 if len(plays) > 1 else np.arange(count)
    if not len(plays) or plays[0] % 1 or not np.isin(order, np.arange(count)).all():
        raise ArgumentError(f"movie: n must be how often to play, and then perhaps numbers of frames up to {count}.")
    return np.r_[order, order[-2::-1]] if plays[0] < 0 else order, int(abs(plays[0]))


@graphics_function("")
def movie(*arguments: Any) -> None:
    """Play frames: ``movie(M, n, fps)``, perhaps after a figure or axes. With no screen, only the last is drawn."""
    has_handle = bool(arguments) and not isinstance(arguments[0], Struct | StructArray | list)
    rest = arguments[has_handle:]
    check_count("movie", rest, (1, 2, 3), "the frames, and perhaps how often and how fast to play them")
    frames = [frame for frame in _frames(rest[0], "movie: M") if np.size(frame.cdata)]
    order, plays = _playing_order(len(frames), vector(rest[1] if len(rest) > 1 else 1, "movie: n"))
    rate = as_number(rest[2], "movie: fps") if len(rest) > 2 else 12
    if not (rate > 0 and frames):
        raise ArgumentError(
            "movie: expected at least one frame with a picture, and a positive number of them a second."
        )
    picture = _screen_in(_figure_or_axes("movie", arguments[0] if has_handle else None))
    for index in (int(k) for _ in range(plays) for k in order):
        start = monotonic()
        picture.set_data(_colors_of(frames[index]))
        if not refresh(surely=True):
            picture.set_data(_colors_of(frames[int(order[-1])]))
            return
        keep_alive(start + 1 / rate - monotonic())


def _screen_in(target: Any) -> Any:
    """An image that covers the axes or figure, until the next plot."""
    from matplotlib.image import AxesImage

    ax = target if kind_of(target) == "axes" else target.gca() if target.axes else add_axes(target)
    if earlier := state_of(ax).properties.get("movie"):
        remove(earlier)
    picture = state_of(ax).properties["movie"] = AxesImage(ax, extent=(0, 1, 0, 1), zorder=10, clip_on=False)
    picture.set(data=np.ones((1, 1, 3)), in_layout=False)
    picture.set_transform(ax.transAxes if ax is target else target.transFigure)
    return ax.add_image(picture)


def _colors_of(frame: Struct) -> Any:
    if is_empty(frame.colormap):
        return _as_bytes(frame.cdata, "movie: a frame's cdata")
    return np.take(frame.colormap, np.asarray(frame.cdata, int), axis=0, mode="clip")


def _nearest(colors: Array, table: Array) -> Any:
    from scipy.spatial import KDTree

    return KDTree(table).query(colors)[1]


def _distinct(pixels: Any) -> tuple[Array, Any]:
    """An image's colours from 0 to 1, and which of them each pixel has."""
    codes, places = np.unique(pixels.astype(np.int32) @ [1, 256, 65536], return_inverse=True)
    return (codes[:, None] >> [0, 8, 16] & 255) / 255, places.reshape(pixels.shape[:2])


def _chosen_colors(pixels: Any, wanted: float) -> Array:
    """At most so many colours for an image or, for a tolerance under 1, the corners of a grid that it needs."""
    from PIL import Image

    colors = _distinct(pixels)[0]
    if 0 < wanted < 1:
        steps = np.floor(1 / wanted)
        return np.asarray(np.unique(np.round(colors * steps), axis=0) / steps)
    count = as_count(wanted, "rgb2ind: the number of colours", 1)
    if len(colors) <= count:
        return colors
    if count > 256:
        raise ArgumentError(
            f"rgb2ind: at most 256 colours can be chosen from {len(colors)}. Give a tolerance or a map."
        )
    reduced = Image.fromarray(np.ascontiguousarray(pixels)).quantize(count, Image.Quantize.MEDIANCUT, kmeans=1)
    return _distinct(np.asarray(reduced.convert("RGB")))[0]


def _dithered(pixels: Any, table: Array) -> Any:
    from PIL import Image

    palette = Image.new("P", (1, 1))
    palette.putpalette((table * 255 + 0.5).astype(np.uint8).tobytes())
    return np.array(Image.fromarray(np.ascontiguousarray(pixels)).quantize(palette=palette))


@base_function("X map")
def rgb2ind(RGB: Any, *arguments: Any, nargout: int = 1) -> Any:
    """An indexed image from 0 and its map: ``rgb2ind(RGB, n)``, with a tolerance or a map for `n`, and "nodither"."""
    words, rest = take_words(arguments, ("dither", "nodither"))
    check_count("rgb2ind", rest, (1,), "a number of colours, a tolerance or a map after the image")
    pixels = _as_bytes(RGB, "rgb2ind: RGB")
    if is_scalar(rest[0]):
        table = _chosen_colors(pixels, as_number(rest[0], "rgb2ind: the number of colours"))
    else:
        table = as_color_table(rest[0], "rgb2ind: the map").copy()
    if len(table) > _MAX_COLORS:
        raise ArgumentError(f"rgb2ind: a map can have at most {_MAX_COLORS} colours, but this needs {len(table)}.")
    colors, places = _distinct(pixels)
    nearest = _nearest(colors, table)
    if "nodither" in words or np.allclose(table[nearest], colors, atol=0.5 / 255):
        indices = nearest[places]
    elif len(table) <= 256:
        indices = _dithered(pixels, table)
    else:
        raise ArgumentError(f"rgb2ind: dithering takes at most 256 colours, not {len(table)}. Add 'nodither'.")
    return first_outputs("rgb2ind", nargout, indices.astype(np.uint8 if len(table) <= 256 else np.uint16), table)
