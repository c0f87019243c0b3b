"""The data behind one drawn thing, whether `nntoolbox.matlab` or pyplot drew it."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.core.arrays import Array
from nntoolbox.drawing.canvas import drawable
from nntoolbox.drawing.state import state_of

_MAX_SAMPLE, _CLOSE = 2000, 1e-7


class Mark(NamedTuple):
    kind: str
    size: int
    sample: Array
    total: float  # weighted by position, so that it changes with any element or their order
    text: str = ""


def _mark(kind: str, *arrays: Any, text: str = "") -> Mark:
    values = drawable(np.concatenate([np.ma.filled(np.ma.asarray(array, float), np.nan).ravel() for array in arrays]))
    total = float(np.nansum(values * np.linspace(1, 2, len(values))))
    return Mark(kind, len(values), values[:: len(values) // _MAX_SAMPLE + 1].copy(), total, text)


def same_marks(script: Mark, port: Mark) -> bool:
    scale = _CLOSE * np.nanmax(np.abs(script.sample), initial=1e-3)
    return (
        script[:2] == port[:2]
        and np.allclose(script.sample, port.sample, _CLOSE, scale, equal_nan=True)
        and bool(np.isclose(script.total, port.total, _CLOSE, scale * script.size))
    )


def _points(kind: str, x: Any, y: Any, z: Any = 0) -> Mark | None:
    """Flat points lie at height 0. One that cannot be drawn counts as left out."""
    points: Array = np.column_stack(
        [np.ma.filled(np.ma.asarray(values, float), np.nan) for values in (x, y, np.resize(z, len(x)))]
    )
    points = points[~np.isnan(drawable(points)).any(axis=1)]
    return _mark(kind, points) if len(points) else None


def _grid(kind: str, x: Any, y: Any, z: Any) -> Mark:
    across = np.reshape(x, (1, -1)) if np.size(x) != np.size(z) else x
    down = np.reshape(y, (-1, 1)) if np.size(y) != np.size(z) else y
    return _mark(kind, np.broadcast_to(across, np.shape(z)), np.broadcast_to(down, np.shape(z)), z)


def _centres(outlines: list[Array]) -> Mark | None:
    """Of bars and other shapes. How wide a bar is belongs to its look."""
    middles = [(outline.min(axis=0) + outline.max(axis=0)) / 2 for outline in outlines if len(outline)]
    return _points("shapes", *np.transpose(middles)) if middles else None


def _corners(patch: Any) -> Array:
    return np.asarray(patch.get_patch_transform().transform(patch.get_path().vertices))


def _contours(made: Any, *arguments: Any) -> Mark:
    return _grid("contours", *arguments[:3]) if len(arguments) > 2 else _mark("contours", arguments[0])


# matplotlib's charts that keep too little of their data, or spread it over many artists. Each is given its result.
CHARTS: dict[str, Callable[..., Any]] = {
    "bar": lambda bars, *_: _centres([_corners(bar) for bar in bars]),
    "stem": lambda stems, *_: _points("stems", *stems.markerline.get_data()),
    "errorbar": lambda bars, *_: _points("line", *bars.lines[0].get_data()),
    "contour": _contours,
    "contourf": _contours,
    "plot_surface": lambda _, *grid: _grid("surface", *grid[:3]),
    "plot_wireframe": lambda _, *grid: _grid("surface", *grid[:3]),
}


def mark_of(artist: Any) -> Mark | None:
    """None for what shows nothing."""
    properties = state_of(artist).properties
    if "boundary of" in properties:  # Its ends depend on the limits, which are the library's choice.
        weights, bias = properties["boundary of"]
        return _mark("boundary", np.trim_zeros(weights, "b"), bias)
    if properties.get("type") == "stem":
        return _points("stems", *properties["data"])
    if properties.get("type") == "surface" and "zdata" in properties:
        return _grid("surface", *(properties[f"{name}data"] for name in "xyz"))
    if hasattr(artist, "get_xydata"):
        return _points("line", *(artist.get_data_3d() if hasattr(artist, "get_data_3d") else artist.get_data()))
    if hasattr(artist, "get_text"):
        place = artist.get_position_3d()[:2] if hasattr(artist, "get_position_3d") else artist.get_position()
        return _mark("text", place, text=artist.get_text()) if artist.get_text().strip() else None
    if hasattr(artist, "get_interpolation"):
        pixels = artist.get_array()
        return _mark("image", pixels.shape, pixels / 255 if pixels.ndim == 3 and pixels.dtype == np.uint8 else pixels)
    if hasattr(artist, "get_patch_transform"):
        return _centres([_corners(artist)])
    return _collection(artist)


def _collection(shapes: Any) -> Mark | None:
    if hasattr(shapes, "_offsets3d"):
        return _points("points", *shapes._offsets3d)  # noqa: SLF001  # matplotlib has no getter.
    if hasattr(shapes, "get_sizes") and len(shapes.get_sizes()):
        return _points("points", *shapes.get_offsets().T)
    if "corners" in state_of(shapes).properties:
        return _mark("facets", state_of(shapes).properties["corners"])
    if hasattr(shapes, "do_3d_projection"):  # Its paths are those of the last time that it was rendered.
        return _mark("solid", [])
    if hasattr(shapes, "get_coordinates"):
        return _mark("cells", shapes.get_array())
    return _centres([np.asarray(path.vertices) for path in shapes.get_paths()])
