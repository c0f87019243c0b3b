"""The objects of a binary image: numbering, choosing, counting and outlining them."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_count, as_number
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError
from nntoolbox.core.messages import warn
from nntoolbox.core.struct import Struct
from nntoolbox.matlab.base.arguments import choice, split_flags, to_real
from nntoolbox.matlab.base.optional import finite_reals
from nntoolbox.matlab.imaging.pixels import CROSS, SQUARE, connectivity, numbers, to_mask
from nntoolbox.matlab.values import Matrix, cell_of, count_of, describe, first_outputs, normalized
from nntoolbox.plain.arrays.arguments import integer
from nntoolbox.plain.imaging import bwlabel_form
from nntoolbox.plain.seen import Held
from nntoolbox.plain.templates import nonzero, writes

_CLOCKWISE = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))


def labelled(image: Matrix, neighbours: Matrix = SQUARE) -> tuple[Matrix, int]:
    """MATLAB meets the objects down the columns, and SciPy along the rows."""
    from scipy import ndimage

    labels, count = ndimage.label(image.T, neighbours.T)
    return labels.T, int(count)


def pixel_lists(labels: Matrix) -> list[Matrix]:
    """The indices from 0, down the columns, of each label's pixels."""
    flat = labels.ravel("F")
    places = np.flatnonzero(flat)
    ends = np.bincount(flat[places], minlength=1).cumsum()
    return np.split(places[np.argsort(flat[places], kind="stable")], ends)[1:-1]


def to_labels(function: str, value: Any) -> Matrix:
    labels = finite_reals(value, f"{function}: the labels")
    if ((labels < 0) | (labels > 1e7)).any():
        raise ArgumentError(f"{function}: labels must lie from 0 to 10,000,000.")
    return labels.astype(int)


def components(function: str, CC: Any) -> tuple[tuple[int, int], list[Matrix]]:
    """The size and the pixel lists in what `bwconncomp` gave."""
    if not (isinstance(CC, Struct) and "ImageSize" in CC and "PixelIdxList" in CC):
        raise ArgumentTypeError(f"{function}: expected what bwconncomp gives, got {describe(CC)}.")
    rows, columns = map(int, numbers(CC["ImageSize"], f"{function}: ImageSize", 2))
    lists = [finite_reals(item, f"{function}: PixelIdxList").ravel().astype(int) - 1 for item in CC["PixelIdxList"]]
    if any(((places < 0) | (places >= rows * columns)).any() for places in lists):
        raise ArgumentError(f"{function}: PixelIdxList names a pixel outside the image.")
    return (rows, columns), lists


@base_function("L n", plain=bwlabel_form)
def bwlabel(BW: Any, conn: Any = 8, *, nargout: int = 1) -> Any:
    """The objects numbered from 1, as they are met down the columns, and their count."""
    labels, count = labelled(to_mask("bwlabel", BW), connectivity("bwlabel", conn))
    return first_outputs("bwlabel", nargout, labels.astype(float), float(count))


@base_function("CC")
def bwconncomp(BW: Any, conn: Any = 8) -> Struct:
    """The objects as lists of their pixels' indices."""
    labels, count = labelled(to_mask("bwconncomp", BW), neighbours := connectivity("bwconncomp", conn))
    lists = [normalized(places[:, np.newaxis] + 1.0) for places in pixel_lists(labels)]
    return Struct(
        Connectivity=float(neighbours.sum() - 1) if count_of(conn) == 1 else 1.0 * neighbours,
        ImageSize=np.array([labels.shape], float),
        NumObjects=float(count),
        PixelIdxList=cell_of(lists, (1, count)),
    )


@base_function("L")
def labelmatrix(CC: Any) -> Any:
    """The labels of what `bwconncomp` gave, in the smallest class that holds them."""
    shape, lists = components("labelmatrix", CC)
    labels = np.zeros(shape[0] * shape[1], np.min_scalar_type(len(lists)))
    for label, places in enumerate(lists, 1):
        labels[places] = label
    return normalized(labels.reshape(shape, order="F"))


def _areas(labels: Matrix) -> Matrix:
    return np.bincount(labels.ravel(), minlength=1)[1:]


@base_function(
    "BW2",
    plain=writes("{morphology}.remove_small_objects({0:bare}, max_size={1} - 1, connectivity=2)", nonzero, integer),
)
def bwareaopen(BW: Any, P: Any, conn: Any = 8) -> Any:
    """An image without its objects of fewer than `P` pixels."""
    labels, _ = labelled(to_mask("bwareaopen", BW), connectivity("bwareaopen", conn))
    return normalized(np.append(False, _areas(labels) >= as_number(P, "bwareaopen: P"))[labels])


def chosen_objects(function: str, labels: Matrix, values: Matrix, wanted: Any, ends: set[str]) -> Any:
    """The objects whose values lie in a range, or are the so many largest or smallest."""
    if count_of(wanted) == 2 and not ends:
        low, high = (as_number(x, f"{function}: the range") for x in to_real(wanted, f"{function}: the range").flat)
        return normalized(np.append(False, (values >= low) & (values <= high))[labels])
    order = np.argsort(values if "smallest" in ends else -values, kind="stable")
    return normalized(np.isin(labels, order[: as_count(wanted, f"{function}: the number of objects")] + 1))


def labels_and_ends(function: str, BW: Any, args: Sequence[Any]) -> tuple[Matrix, set[str]]:
    (conn,), ends = split_flags(function, args, ("largest", "smallest"))
    return labelled(to_mask(function, BW), connectivity(function, 8 if conn is None else conn))[0], ends


@base_function("BW2")
def bwareafilt(BW: Any, wanted: Any, *args: Any) -> Any:
    """The objects with areas in ``[low high]``, or the n ``"largest"`` or ``"smallest"``; then the connectivity."""
    labels, ends = labels_and_ends("bwareafilt", BW, args)
    return chosen_objects("bwareafilt", labels, _areas(labels), wanted, ends)


@base_function("BW2 idx")
def bwselect(BW: Any, c: Any, r: Any, conn: Any = 8, *, nargout: int = 1) -> Any:
    """The objects that hold the pixels at columns `c` and rows `r`, and the indices of all their pixels."""
    labels, _ = labelled(to_mask("bwselect", BW), connectivity("bwselect", conn))
    columns, rows = (np.floor(finite_reals(x, "bwselect: a place").ravel() - 0.5) for x in (c, r))
    if len(rows) != len(columns):
        raise ArgumentError("bwselect: give as many rows as columns.")
    inside = (rows >= 0) & (rows < len(labels)) & (columns >= 0) & (columns < labels.shape[1])
    if not inside.all():
        warn("bwselect: the places outside the image are left out.")
    chosen = np.isin(labels, labels[rows[inside].astype(int), columns[inside].astype(int)]) & (labels > 0)
    return first_outputs("bwselect", nargout, chosen, np.flatnonzero(chosen.T)[:, np.newaxis] + 1.0)


def _quads(image: Matrix) -> Matrix:
    """How many 2 x 2 patches have 0 to 4 pixels set, with the diagonal pairs last and apart (Pratt's bit quads)."""
    wide = np.pad(image, 1).astype(np.uint8)
    counts = wide[:-1, :-1] + wide[1:, :-1] + wide[:-1, 1:] + wide[1:, 1:]
    counts[(counts == 2) & (wide[:-1, :-1] == wide[1:, 1:])] = 5
    return np.bincount(counts.ravel(), minlength=6)


def euler_number(image: Matrix, is_four: bool = False) -> float:
    return float(_quads(image) @ [0, 1, 0, -1, 0, 2 if is_four else -2] / 4)


@base_function("total")
def bwarea(BW: Any) -> float:
    """The area of the objects, estimated from 2 x 2 patches."""
    return float(_quads(to_mask("bwarea", BW)) @ [0, 1 / 4, 1 / 2, 7 / 8, 1, 3 / 4])


@base_function("eul", plain=writes("{measure}.euler_number({0:bare}, 2)", nonzero, gives=Held.NUMBER))
def bweuler(BW: Any, conn: Any = 8) -> float:
    """The number of objects less the number of their holes."""
    return euler_number(to_mask("bweuler", BW), not connectivity("bweuler", conn).all())


def outline(image: Matrix, stride: int = 1) -> Matrix:
    """The boundary of the first object, clockwise and closed, by Moore's tracing. A `stride` of 2 skips diagonals."""
    wide = np.pad(image, 1)
    column, row = divmod(int(wide.T.argmax()), len(wide))
    path, heading = [(row, column)], 2
    while True:
        turns = ((heading - 2 + turn) % 8 for turn in range(0, 8, stride))
        heading = next((k for k in turns if wide[row + _CLOCKWISE[k][0], column + _CLOCKWISE[k][1]]), -1)
        if heading < 0:
            return np.asarray(np.subtract(path * 2, 1))
        step = (row + _CLOCKWISE[heading][0], column + _CLOCKWISE[heading][1])
        if len(path) > 1 and [(row, column), step] == path[:2]:
            return np.asarray(np.subtract(path, 1))
        path.append(step)
        row, column = step


def _enclosures(labels: Matrix, count: int, outlines: list[Matrix]) -> Matrix:
    """To the left of a boundary's first pixel lies what encloses it."""
    found = np.zeros((len(outlines),) * 2, bool)
    for k, ((row, column), *_) in enumerate(outlines):
        if column and (outer := labels[row, column - 1]) and (outer > count) != (k >= count):
            found[k, outer - 1] = True
    return found


@base_function("B L n A")
def bwboundaries(BW: Any, *args: Any, nargout: int = 1) -> Any:
    """The [row column] outlines of objects and then, unless ``"noholes"``, of holes; the labels; the objects' count.

    ``A(i, j)`` says that boundary j encloses boundary i.
    """
    from scipy import ndimage

    (conn,), flags = split_flags("bwboundaries", args, ("holes", "noholes"))
    image, neighbours = to_mask("bwboundaries", BW), connectivity("bwboundaries", 8 if conn is None else conn)
    labels, count = labelled(image, neighbours)
    if "noholes" not in flags:
        between = CROSS if neighbours.all() else SQUARE
        holes, _ = labelled(ndimage.binary_fill_holes(image, between) & ~image, between)
        labels = np.where(holes, holes + count, labels)
    boxes = ndimage.find_objects(labels) if count else []
    outlines = [
        outline(labels[box] == label, 1 if neighbours.all() else 2) + np.array([box[0].start, box[1].start])
        for label, box in enumerate(boxes, 1)
    ]
    cells = cell_of([points + 1.0 for points in outlines], (len(outlines), 1))
    enclosed = _enclosures(labels, count, outlines) if nargout > 3 else None
    return first_outputs("bwboundaries", nargout, cells, labels.astype(float), float(count), enclosed)


@base_function("D idx")
def bwdist(BW: Any, method: Any = "euclidean", *, nargout: int = 1) -> Any:
    """The ``"euclidean"``, ``"cityblock"`` or ``"chessboard"`` distance to the nearest set pixel, and its index."""
    from scipy import ndimage

    image, metric = to_mask("bwdist", BW), choice("bwdist", method, ("euclidean", "cityblock", "chessboard"))
    if not image.any():
        return first_outputs("bwdist", nargout, np.full(image.shape, np.inf, "f"), np.zeros(image.shape, np.uint32))
    distances: Matrix
    if metric == "euclidean":
        distances, nearest = ndimage.distance_transform_edt(~image, return_indices=True)
    else:
        steps = CROSS if metric == "cityblock" else SQUARE
        distances, nearest = ndimage.distance_transform_cdt(~image, steps, return_indices=True)
    indices = nearest[0] + len(image) * nearest[1] + 1
    return first_outputs("bwdist", nargout, distances.astype(np.float32), indices.astype(np.uint32))
