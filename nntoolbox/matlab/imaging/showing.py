"""Showing several images as one."""

from typing import Any

import numpy as np

from nntoolbox.core.declarations import base_function, graphics_function
from nntoolbox.core.errors import SizeError
from nntoolbox.matlab.base.arguments import choice
from nntoolbox.matlab.graphics.images import imshow
from nntoolbox.matlab.imaging.conversions import im2gray, im2uint8, mat2gray
from nntoolbox.matlab.imaging.pixels import to_image
from nntoolbox.matlab.values import Matrix, describe, normalized


def _on_canvas(image: Matrix, rows: int, columns: int, planes: int) -> Matrix:
    wide = np.pad(image, [(0, rows - len(image)), (0, columns - image.shape[1]), (0, 0)])
    return np.broadcast_to(wide, (rows, columns, planes))


def _stretched(function: str, image: Any, as_grey: bool) -> Matrix:
    """Bytes in one plane or three. A grey image runs from black to white."""
    source = to_image(function, image)
    if not source.size or source.shape[2:] not in ((), (3,)):
        raise SizeError(f"{function}: expected a grey or colour image, got {describe(image)}.")
    is_kept = source.ndim == 3 and not as_grey
    return np.atleast_3d(im2uint8(source if is_kept else mat2gray(im2gray(source))))


def _fused(function: str, A: Any, B: Any, method: Any) -> Any:
    way = choice(function, method, ("falsecolor", "blend", "diff", "montage"))
    pair = [_stretched(function, image, way in ("falsecolor", "diff")) for image in (A, B)]
    a, b = (_on_canvas(image, *np.maximum(pair[0].shape, pair[1].shape)) for image in pair)
    if way == "diff":
        return im2uint8(mat2gray(abs(a.astype(float) - b)))
    if way == "blend":
        return im2uint8((a.astype(float) + b) / 510)
    return normalized(np.hstack([a, b]) if way == "montage" else np.dstack([b, a, b]))


@base_function("C")
def imfuse(A: Any, B: Any, method: Any = "falsecolor") -> Any:
    """Two images in green and magenta (``"falsecolor"``), as a ``"blend"`` or ``"diff"``, or as a ``"montage"``."""
    return _fused("imfuse", A, B, method)


@graphics_function()
def imshowpair(A: Any, B: Any, method: Any = "falsecolor") -> Any:
    """Show what `imfuse` gives."""
    return imshow(_fused("imshowpair", A, B, method))
