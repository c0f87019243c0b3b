"""Cropping and rotating images."""

import math
from typing import Any

import numpy as np

from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.extras import library
from nntoolbox.matlab.base.arguments import quiet, split_flags
from nntoolbox.matlab.imaging.pixels import in_class, numbers, to_image
from nntoolbox.matlab.values import Matrix, first_outputs, normalized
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


def _middle(image: Matrix, shape: tuple[int, ...]) -> Matrix:
    """Cut or padded to a size, about its centre."""
    starts = [new + old // 2 - new // 2 for old, new in zip(image.shape, shape, strict=True)]
    wide = np.pad(image, [(n, n) for n in shape])
    return wide[tuple(slice(start, start + n) for start, n in zip(starts, shape, strict=True))].copy()


@base_function("J", plain=imrotate_form)
@quiet
def imrotate(image: Any, angle: Any, *options: Any) -> Any:
    """Turn anticlockwise by degrees: ``"nearest"``, ``"bilinear"`` or ``"bicubic"``, and ``"loose"`` or ``"crop"``."""
    source, (degrees,) = to_image("imrotate", image), numbers(angle, "imrotate: the angle", 1)
    _, flags = split_flags("imrotate", options, (*_ORDERS, "loose", "crop"), most=0)
    if degrees % 90 == 0 or not source.size:
        turned = np.rot90(source, int(degrees // 90))
        return normalized(_middle(turned, source.shape) if "crop" in flags else turned.copy())
    return normalized(_turned(source, degrees, max(_ORDERS.get(flag, 0) for flag in {*flags, ""}), "crop" in flags))
