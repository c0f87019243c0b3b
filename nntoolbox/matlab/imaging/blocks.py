"""Working on an image block by block."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from nntoolbox.core.arrays import as_count, check_size
from nntoolbox.core.declarations import Role, base_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.struct import Struct
from nntoolbox.matlab.base.arguments import choice, named_options, to_switch
from nntoolbox.matlab.imaging.filters import padarray
from nntoolbox.matlab.imaging.pixels import numbers, to_grey, to_image, window_size
from nntoolbox.matlab.language.calls import as_function
from nntoolbox.matlab.language.concatenation import horzcat, vertcat
from nntoolbox.matlab.values import Matrix, count_of, is_array, is_char, normalized, to_array


def _border(value: Any, what: str) -> tuple[int, int]:
    down, across = numbers(value, what, 2)
    return as_count(down, what), as_count(across, what)


def _in_whole_blocks(image: Matrix, size: tuple[int, int], filler: Any = 0) -> Matrix:
    return to_array(padarray(image, [-len(image) % size[0], -image.shape[1] % size[1]], filler, "post"))


def _joined(
    image: Matrix, size: tuple[int, int], border: tuple[int, int], filler: Any, made: Callable[[Matrix, int, int], Any]
) -> Any:
    """`made` gets each block with its border, and the block's top and left."""
    (rows, columns), (v, h), wide = size, border, to_array(padarray(image, border, filler))

    def strip(top: int) -> Any:
        band, lefts = wide[top : top + rows + 2 * v], range(0, image.shape[1], columns)
        return horzcat(*(made(band[:, left : left + columns + 2 * h].copy(), top, left) for left in lefts))

    return vertcat(*map(strip, range(0, len(image), rows)))


@base_function("B", is_random=True)
def blockproc(A: Any, size: Any, fun: Any, *pairs: Any) -> Any:
    """Join what a function gives for each block. It gets a struct with ``data``, ``location`` and the sizes.

    The options are ``"BorderSize"``, ``"TrimBorder"``, ``"PadPartialBlocks"`` and ``"PadMethod"``.
    """
    image, block, fun = (
        to_image("blockproc", A),
        window_size(size, "blockproc: the size"),
        as_function(fun, "blockproc"),
    )
    options = named_options("blockproc", pairs, BorderSize=[0, 0], TrimBorder=True, PadPartialBlocks=False, PadMethod=0)
    v, h = _border(options["BorderSize"], "blockproc: BorderSize")
    trims, filler = to_switch(options["TrimBorder"], "blockproc: TrimBorder"), options["PadMethod"]
    is_padded = to_switch(options["PadPartialBlocks"], "blockproc: PadPartialBlocks")

    def processed(data: Matrix, top: int, left: int) -> Any:
        sizes = {"border": (v, h), "blockSize": (len(data) - 2 * v, data.shape[1] - 2 * h), "imageSize": image.shape}
        fields = {name: np.array([value], float) for name, value in sizes.items()}
        made = to_array(fun(Struct(fields, data=normalized(data), location=np.array([[top + 1.0, left + 1]]))))
        return made[v : len(made) - v, h : made.shape[1] - h] if trims else made

    return _joined(_in_whole_blocks(image, block, filler) if is_padded else image, block, (v, h), filler, processed)


@base_function("B", is_random=True, roles={2: Role.FORMULA, 3: Role.FORMULA})
def blkproc(A: Any, size: Any, *args: Any) -> Any:
    """``blkproc(A, size, border, fun, ...)``: the older `blockproc`. `fun` gets whole blocks, and what follows it."""
    image, block = to_grey("blkproc", A), window_size(size, "blkproc: the size")
    has_border = bool(args) and is_array(args[0]) and not is_char(args[0])
    border, *rest = args if has_border else ([0, 0], *args)
    if not rest:
        raise ArgumentError("blkproc: give a function after the sizes.")
    fun, margins = as_function(rest[0], "blkproc"), _border(border, "blkproc: the border")
    return _joined(_in_whole_blocks(image, block), block, margins, 0, lambda x, *_: fun(normalized(x), *rest[1:]))


@base_function("B", is_random=True, roles={2: Role.FORMULA})
def nlfilter(A: Any, size: Any, fun: Any) -> Any:
    """The number that a function gives for each pixel's ``[rows columns]`` neighbourhood, with zeros beyond."""
    image, window, fun = to_grey("nlfilter", A), window_size(size, "nlfilter: the size"), as_function(fun, "nlfilter")
    windows = sliding_window_view(np.pad(image, [((n - 1) // 2, n // 2) for n in window]), window)
    rows = [[fun(normalized(pixels.copy())) for pixels in row] for row in windows]
    if any(count_of(value) != 1 for row in rows for value in row):
        raise SizeError("nlfilter: the function must give one number for each neighbourhood.")
    return vertcat(*(horzcat(*row) for row in rows))


@base_function("B")
def im2col(A: Any, size: Any, kind: Any = "sliding") -> Any:
    """A column for each ``"sliding"`` or ``"distinct"`` block of ``[rows columns]``, down the image first."""
    image, block = to_grey("im2col", A), window_size(size, "im2col: the size")
    if choice("im2col", kind, ("sliding", "distinct")) == "distinct":
        blocks = sliding_window_view(_in_whole_blocks(image, block), block)[:: block[0], :: block[1]]
    elif np.less(image.shape, block).any():
        return np.zeros((block[0] * block[1], 0), image.dtype)
    else:
        blocks = sliding_window_view(image, block)
    check_size(blocks.shape, "im2col: the result")
    return normalized(blocks.transpose(3, 2, 1, 0).reshape(block[0] * block[1], -1).copy())
