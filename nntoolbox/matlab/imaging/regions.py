"""Measuring the regions of an image."""

import math
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.struct import Struct, StructArray
from nntoolbox.matlab.base.arguments import choice, quiet, text_rows
from nntoolbox.matlab.imaging.labels import (
    chosen_objects,
    components,
    euler_number,
    labelled,
    labels_and_ends,
    outline,
    pixel_lists,
    to_labels,
)
from nntoolbox.matlab.imaging.pixels import connectivity, to_grey, to_mask
from nntoolbox.matlab.tables.building import struct2table
from nntoolbox.matlab.values import Matrix, cell_of, is_array, is_char, no_structs, normalized


class Region:
    """Some pixels, with x across and y down, both from 1."""

    def __init__(self, places: Matrix, height: int, grey: Matrix | None = None) -> None:
        self.places, self.area = places, np.float64(len(places))
        self.points = np.column_stack(np.divmod(places, height)) + 1
        self.values = np.empty(0) if grey is None else grey[self.points[:, 1] - 1, self.points[:, 0] - 1]
        self.corner = self.points.min(axis=0) if len(places) else np.ones(2, int)
        self.size = self.points.max(axis=0, initial=0) - self.corner + 1

    @cached_property
    def image(self) -> Matrix:
        found = np.zeros(self.size[::-1], bool)
        found[tuple((self.points - self.corner).T[::-1])] = True
        return found

    @cached_property
    def filled(self) -> Matrix:
        from scipy import ndimage

        return np.asarray(ndimage.binary_fill_holes(self.image))

    @cached_property
    def ellipse(self) -> tuple[float, float, float, float]:
        """The axes, eccentricity and angle of the ellipse with the same second moments. A pixel is a unit square."""
        if not self.area:
            return 0.0, 0.0, 0.0, 0.0
        x, y = (self.points - self.points.mean(axis=0)).T
        xx, yy, xy = np.mean(x * x) + 1 / 12, np.mean(y * y) + 1 / 12, 0 - np.mean(x * y)
        gap = math.hypot(xx - yy, 2 * xy)
        major, minor = math.sqrt(8 * (xx + yy + gap)), math.sqrt(8 * (xx + yy - gap))
        return major, minor, 4 * math.sqrt(gap) / major, math.degrees(math.atan2(2 * xy, xx - yy) / 2)

    @cached_property
    def hull(self) -> Matrix:
        """Closed, around the middles of the pixels' sides."""
        from scipy.spatial import ConvexHull

        if not self.area:
            return np.empty((0, 2))
        sides = (self.points[:, np.newaxis] + np.array([[0.5, 0], [-0.5, 0], [0, 0.5], [0, -0.5]])).reshape(-1, 2)
        corners = ConvexHull(sides).vertices
        return np.asarray(sides[[*corners, corners[0]]])

    @cached_property
    def convex(self) -> Matrix:
        y, x = np.ogrid[: self.size[1], : self.size[0]]
        inside = np.ones_like(self.image)
        for (x0, y0), (dx, dy) in zip(self.hull - self.corner, np.diff(self.hull, axis=0), strict=False):
            inside &= dx * (y - y0) >= dy * (x - x0)
        return inside

    @cached_property
    def steps(self) -> Matrix:
        return np.abs(np.diff(outline(self.image), axis=0)) if self.area > 1 else np.zeros((0, 2))

    @cached_property
    def perimeter(self) -> Any:
        """With the weights of Vossepoel and Smeulders (1982) for straight steps, diagonal ones and corners."""
        diagonal, corners = self.steps.all(axis=1), (self.steps != np.roll(self.steps, 1, 0)).any(axis=1)
        return 0.980 * (~diagonal).sum() + 1.406 * diagonal.sum() - 0.091 * corners.sum()

    def circularity(self) -> Any:
        return np.minimum(4 * np.pi * self.area / (self.perimeter + np.pi) ** 2, 1)

    def extrema(self) -> Matrix:
        """Clockwise from the left end of the top."""
        if not self.area:
            return np.full((8, 2), 0.5)
        x, y = self.points.T
        (left, top), (right, bottom) = self.corner - 0.5, self.corner + self.size - 0.5
        sides = (x[y == y.min()], y[x == x.max()], x[y == y.max()], y[x == x.min()])
        (a, b), (c, d), (e, f), (g, h) = ((side.min() - 0.5, side.max() + 0.5) for side in sides)
        return np.array([[a, b, right, right, f, e, left, left], [top, top, c, d, bottom, bottom, h, g]]).T

    def ranges(self) -> Any:
        rows_and_columns = zip(self.corner[::-1], self.size[::-1], strict=True)
        return cell_of([normalized(np.arange(first, first + n)) for first, n in rows_and_columns], (1, 2))


# In the order of MATLAB's fields.
_SHAPE: dict[str, Callable[[Region], Any]] = {
    "Area": lambda r: r.area,
    "Centroid": lambda r: r.points.sum(axis=0) / r.area,
    "BoundingBox": lambda r: np.append(r.corner - 0.5, r.size),
    "SubarrayIdx": Region.ranges,
    "MajorAxisLength": lambda r: r.ellipse[0],
    "MinorAxisLength": lambda r: r.ellipse[1],
    "Eccentricity": lambda r: r.ellipse[2],
    "Orientation": lambda r: r.ellipse[3],
    "ConvexHull": lambda r: r.hull,
    "ConvexImage": lambda r: r.convex,
    "ConvexArea": lambda r: r.convex.sum(),
    "Circularity": Region.circularity,
    "Image": lambda r: r.image,
    "FilledImage": lambda r: r.filled,
    "FilledArea": lambda r: r.filled.sum(),
    "EulerNumber": lambda r: euler_number(r.image),
    "Extrema": Region.extrema,
    "EquivDiameter": lambda r: np.sqrt(4 * r.area / np.pi),
    "Solidity": lambda r: r.area / r.convex.sum(),
    "Extent": lambda r: r.area / r.size.prod(),
    "PixelIdxList": lambda r: r.places[:, np.newaxis] + 1,
    "PixelList": lambda r: r.points,
    "Perimeter": lambda r: r.perimeter,
    "PerimeterOld": lambda r: np.hypot(*r.steps.T).sum(),
}
_BRIGHTNESS: dict[str, Callable[[Region], Any]] = {
    "PixelValues": lambda r: r.values[:, np.newaxis],
    "WeightedCentroid": lambda r: r.values.astype(float) @ r.points / r.values.sum(dtype=float),
    "MeanIntensity": lambda r: r.values.sum(dtype=float) / r.area,
    "MinIntensity": lambda r: r.values.min() if r.area else r.values,
    "MaxIntensity": lambda r: r.values.max() if r.area else r.values,
}
_MEASURES = _SHAPE | _BRIGHTNESS
_OF_ONE_NUMBER = (  # noqa: SIM905
    "Area Circularity ConvexArea Eccentricity EquivDiameter EulerNumber Extent FilledArea MajorAxisLength "
    "MinorAxisLength Orientation Perimeter Solidity"
).split()


def _names(args: Sequence[Any], has_grey: bool) -> list[str]:
    words = [word for arg in args for word in text_rows(arg, "regionprops: a property")] or ["basic"]
    wanted = {choice("regionprops", word, [*_MEASURES, "all", "basic"]) for word in words}
    if not has_grey and (needy := sorted(wanted & set(_BRIGHTNESS))):
        raise ArgumentError(f"regionprops: {needy[0]} needs a grey image, as in regionprops(BW, I, '{needy[0]}').")
    wanted |= {"Area", "Centroid", "BoundingBox"} if "basic" in wanted else set()
    return [name for name in (_MEASURES if has_grey else _SHAPE) if wanted & {name, "all"}]


def _pixels(regions: Any) -> tuple[tuple[int, ...], list[Matrix]]:
    if isinstance(regions, Struct):
        return components("regionprops", regions)
    image = to_grey("regionprops", regions, may_be_empty=True)
    return image.shape, pixel_lists(labelled(image)[0] if image.dtype == bool else to_labels("regionprops", image))


@base_function("stats")
@quiet
def regionprops(regions: Any, *args: Any) -> Any:
    """``regionprops(BW, I, names)``: a struct of measures for each object, label, or component of `bwconncomp`.

    The names are MATLAB's, or ``"all"`` or ``"basic"``. A first argument ``"table"`` gives a table.
    """
    if isinstance(regions, str) and args:
        as_table = choice("regionprops", regions, ("struct", "table")) == "table"
        return struct2table(regionprops(*args), "AsArray", True) if as_table else regionprops(*args)
    (shape, lists), grey = _pixels(regions), None
    if args and is_array(args[0]) and not is_char(args[0]):
        grey, args = to_grey("regionprops", args[0]), args[1:]
        if grey.shape != shape:
            raise SizeError("regionprops: the grey image must have the size of the labelled one.")
    names = _names(args, grey is not None)
    found = [
        Struct({name: normalized(_MEASURES[name](region)) for name in names})
        for region in (Region(places, shape[0], grey) for places in lists)
    ]
    if len(found) < 2:
        return found[0] if found else no_structs(names, (0, 1))
    return StructArray.from_objects(cell_of(found, (len(found), 1)).to_objects())


@base_function("BW2")
@quiet
def bwpropfilt(BW: Any, name: Any, wanted: Any, *args: Any) -> Any:
    """As `bwareafilt`, by any measure of shape that is one number."""
    labels, ends = labels_and_ends("bwpropfilt", BW, args)
    measure = _SHAPE[choice("bwpropfilt", name, _OF_ONE_NUMBER)]
    values = np.array([measure(Region(places, len(labels))) for places in pixel_lists(labels)], float)
    return chosen_objects("bwpropfilt", labels, values, wanted, ends)


@base_function("CH")
def bwconvhull(BW: Any, method: Any = "union", conn: Any = 8) -> Any:
    """The convex hull of all the objects together (``"union"``), or of each of the ``"objects"``."""
    image = to_mask("bwconvhull", BW)
    labels = labelled(image, connectivity("bwconvhull", conn))[0]
    is_union, hulls = choice("bwconvhull", method, ("union", "objects")) == "union", np.zeros_like(image)
    for places in pixel_lists(image.astype(int) if is_union else labels):
        region = Region(places, len(image))
        (left, top), (width, height) = region.corner - 1, region.size
        hulls[top : top + height, left : left + width] |= region.convex
    return normalized(hulls)
