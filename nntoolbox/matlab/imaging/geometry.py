"""Cropping and rotating images, and working on them block by block."""

import math
from typing import Any

import numpy as np

from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError
from nntoolbox.core.extras import library
from nntoolbox.core.struct import Struct
from nntoolbox.matlab.base.arguments import named_options, quiet, split_flags, to_switch
from nntoolbox.matlab.imaging.filters import padarray
from nntoolbox.matlab.imaging.pixels import in_class, numbers, to_image, window_size
from nntoolbox.matlab.language.concatenation import horzcat, vertcat
from nntoolbox.matlab.values import Matrix, describe, first_outputs, normalized, to_array
from nntoolbox.plain.imaging import imcrop_form, imrotate_form

_ORDERS = {"nearest": 0, "bilinear": 1, "bicubic": 3}


@base_function("J rect", plain=imcrop_form)
def imcrop(image: Any, rect: Any = None, *, nargout: int = 1) -> Any:
    """The pixels that the rectangle ``[x y width height]`` touches, which for whole numbers is one more each way."""
    source = to_image("imcrop", image)
    if rect is None:
        raise ArgumentError("imcrop: picking with the mouse is not supported. Write imcrop(I, [x y width height]).")
    x, y, width, height = box = numbers(rect, "imcrop: the rectangle", 4)
    rows, columns = (
        slice(max(math.floor(start - 0.5), 0), max(math.floor(start + length + 0.5), 0))
        for start, length in ((y, height), (x, width))
    )
    part = source[rows, columns].copy()
    return first_outputs("imcrop", nargout, part if part.size else np.zeros((0, 0), part.dtype), np.array(box))


def _turned(image: Matrix, degrees: float, order: int, is_cropped: bool) -> Matrix:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    turn, old = np.array([[cos, -sin], [sin, cos]]), np.array([image.shape[1], len(image)])
    new = old if is_cropped else np.ceil(np.abs(turn) @ old).astype(int)
    back = np.vstack([np.column_stack([turn, (old - 1) / 2 - turn @ (new - 1) / 2]), [0, 0, 1]])
    warp = library("imrotate", "skimage.transform", "scikit-image").warp
    planes = np.moveaxis(image.reshape(*image.shape[:2], -1).astype(float), 2, 0)
    turned = np.dstack([warp(plane, back, output_shape=new[::-1], order=order, clip=False) for plane in planes])
    return in_class(turned.reshape(*new[::-1], *image.shape[2:]), image)


@base_function("J", plain=imrotate_form)
@quiet
def imrotate(image: Any, angle: Any, *options: Any) -> Any:
    """Turn anticlockwise by degrees: ``"nearest"``, ``"bilinear"`` or ``"bicubic"``, and ``"loose"`` or ``"crop"``."""
    source, (degrees,) = to_image("imrotate", image), numbers(angle, "imrotate: the angle", 1)
    _, flags = split_flags("imrotate", options, (*_ORDERS, "loose", "crop"), most=0)
    keeps_all = "crop" not in flags or degrees % 180 == 0 or len(source) == source.shape[1]
    if (degrees % 90 == 0 and keeps_all) or not source.size:
        return normalized(np.rot90(source, int(degrees // 90)).copy())
    return normalized(_turned(source, degrees, max(_ORDERS.get(flag, 0) for flag in {*flags, ""}), "crop" in flags))


@base_function("B", is_random=True)
def blockproc(A: Any, size: Any, fun: Any, *pairs: Any) -> Any:
    """Join what a function gives for each block. It gets a struct with ``data``, ``location`` and the sizes.

    The options are ``"BorderSize"``, ``"TrimBorder"``, ``"PadPartialBlocks"`` and ``"PadMethod"``.
    """
    image, (rows, columns) = to_image("blockproc", A), window_size(size, "blockproc: the block size")
    if not callable(fun):
        raise ArgumentTypeError(f"blockproc: expected a function handle, got {describe(fun)}.")
    options = named_options("blockproc", pairs, BorderSize=[0, 0], TrimBorder=True, PadPartialBlocks=False, PadMethod=0)
    v, h = map(int, numbers(options["BorderSize"], "blockproc: BorderSize", 2))
    trims = to_switch(options["TrimBorder"], "blockproc: TrimBorder")
    whole = to_switch(options["PadPartialBlocks"], "blockproc: PadPartialBlocks")
    wide = padarray(
        image, [-len(image) % rows * whole, -image.shape[1] % columns * whole], options["PadMethod"], "post"
    )
    wide = to_array(padarray(wide, [v, h], options["PadMethod"]))

    def processed(top: int, left: int) -> Any:
        data = wide[top : top + rows + 2 * v, left : left + columns + 2 * h].copy()
        sizes = {"border": (v, h), "blockSize": (len(data) - 2 * v, data.shape[1] - 2 * h), "imageSize": image.shape}
        fields = {name: np.array([value], float) for name, value in sizes.items()}
        made = to_array(fun(Struct(fields, data=normalized(data), location=np.array([[top + 1.0, left + 1]]))))
        return made[v : len(made) - v, h : made.shape[1] - h] if trims else made

    lefts = range(0, image.shape[1], columns)
    return vertcat(*(horzcat(*(processed(top, left) for left in lefts)) for top in range(0, len(image), rows)))
