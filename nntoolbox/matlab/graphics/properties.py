"""The properties of drawn objects: how each is written to matplotlib and read back."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from nntoolbox.core.arrays import Array
from nntoolbox.core.cell import Cell
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.drawing.canvas import add_depth, color_map, is_crowded, refit
from nntoolbox.drawing.state import state_of
from nntoolbox.drawing.text import choose_font, plain_dashes
from nntoolbox.matlab.graphics.arguments import as_color, is_on, numbers, row, texts, vector, word
from nntoolbox.matlab.graphics.color_scale import join_color_scale
from nntoolbox.matlab.graphics.tex import INTERPRETERS
from nntoolbox.matlab.values import is_char, to_text

Writer: TypeAlias = Callable[[Any, Any, str], object]


class Property(NamedTuple):
    """`write(artist, value, what)` applies a value. Without `read`, reading gives the last value or the default."""

    write: Writer | None
    read: Callable[[Any], Any] | None = None
    default: Any = ""


PropertyTable: TypeAlias = dict[str, Property]

MARKERS: dict[str, Any] = {
    **{marker: marker for marker in ".ox+v^<>_|"},
    "*": (8, 2, 0),
    "square": "s",
    "diamond": "d",
    "pentagram": "*",
    "hexagram": (6, 1, 0),
    "none": "none",
}
# MATLAB's dot is smaller than matplotlib's, and its stars are larger.
_MARKER_SCALES = {".": 2 / 3, "*": 1.4, MARKERS["hexagram"]: 1.4, MARKERS["*"]: 1.15}
_LINE_STYLES = {"-": "-", "--": (0, (6, 4)), ":": (0, (1, 2)), "-.": (0, (6, 3, 1, 3)), "none": "none"}


def stored(default: Any = "") -> Property:
    """A property that is only remembered, for the script or for another function to read."""
    return Property(lambda artist, value, what: None, default=default)


def fixed(**values: Any) -> PropertyTable:
    """Properties that can only be read."""
    return {name: Property(None, default=value) for name, value in values.items()}


def on_off(flag: Any) -> str:
    return "on" if flag else "off"


def size(value: Any, what: str) -> float:
    number = float(vector(value, what, 1)[0])
    if not 0 <= number <= 1000:
        raise ArgumentError(f"{what} must be from 0 to 1000, got {number:g}.")
    return number


def rgb(color: Any) -> Any:
    from matplotlib.colors import to_rgba_array

    colors = to_rgba_array(color)
    return colors[:1, :3].copy() if len(colors) and colors[0, 3] else "none"


def sized(name: str) -> Property:
    return Property(
        lambda artist, value, what: getattr(artist, f"set_{name}")(size(value, what)),
        lambda artist: float(np.ravel(getattr(artist, f"get_{name}")())[0]),
    )


def rgb_or_word(value: Any) -> Any:
    """A colour that was given by name as its three numbers. Words such as "auto" stay."""
    return value.lower() if _follows_data(value) else rgb(as_color(value, "The colour"))


def colored(name: str) -> Property:
    return Property(
        lambda artist, value, what: getattr(artist, f"set_{name}")(as_color(value, what)),
        lambda artist: rgb(getattr(artist, f"get_{name}")()),
    )


def chosen(name: str, choices: Mapping[str, Any], default: str) -> Property:
    def write(artist: Any, value: Any, what: str) -> None:
        getattr(artist, f"set_{name}")(choices[word(plain_dashes(to_text(value, what)), what, choices)])

    return Property(write, default=default)


def restyling(restyle: Callable[[Any, str], None], default: Any) -> Property:
    """One of several stored properties from which `restyle(artist, what)` works out the object's look."""
    return Property(lambda artist, value, what: restyle(artist, what), default=default)


def data_properties(redraw: Callable[[Any, str], None], **values: Any) -> PropertyTable:
    """A chart's data, from which `redraw` draws it again.

    A script changes them one at a time, so their sizes may differ for a while. Meanwhile nothing shows.
    """

    def write(artist: Any, value: Any, what: str) -> None:
        numbers(value, what)
        try:
            redraw(artist, what)
        except SizeError:
            _write_visible(artist, "off", what)
        else:
            for member in state_of(artist).properties.get("group", [artist]):
                _write_visible(member, state_of(member).properties.get("visible", "on"), what)

    return {name: Property(write, default=value) for name, value in values.items()}


def _follows_data(color: Any) -> bool:
    return isinstance(color, str) and color.lower() in ("auto", "flat", "interp")


def _color_or(value: Any, what: str, automatic: Any) -> Any:
    return automatic if _follows_data(value) else as_color(value, what)


def _marker_name(artist: Any, default: str, what: str = "Marker") -> str:
    return word(state_of(artist).properties.get("marker", default), what, MARKERS)


def marker_of(artist: Any, what: str, default: str) -> Any:
    return MARKERS[_marker_name(artist, default, what)]


def _restyle_markers(line: Any, what: str) -> None:
    properties = state_of(line).properties
    marker = marker_of(line, what, "none") if "marker" in properties else line.get_marker()
    edge = _color_or(properties.get("markeredgecolor", "auto"), what, "auto")
    line.set_marker(marker)
    line.set_markeredgecolor(edge)
    line.set_markerfacecolor(
        edge if marker == "." else _color_or(properties.get("markerfacecolor", "none"), what, "auto")
    )
    line.set_markersize(size(properties.get("markersize", 6), what) * _MARKER_SCALES.get(marker, 1))


def _write_line_width(line: Any, value: Any, what: str) -> None:
    line.set_linewidth(size(value, what))
    line.set_markeredgewidth(line.get_linewidth())
    for part in state_of(line).properties.get("same look", ()):
        _write_line_width(part, value, what)


def _read_line_width(line: Any) -> float:
    return size(state_of(line).properties.get("linewidth", line.get_linewidth()), "LineWidth")


def _write_line_color(line: Any, value: Any, what: str) -> None:
    for part in (line, *state_of(line).properties.get("same look", ())):
        part.set_color(as_color(value, what))


def _coordinates(line: Any) -> list[Any]:
    return list(line.get_data_3d() if hasattr(line, "get_data_3d") else line.get_data())


def _line_data(index: int) -> Property:
    def read(line: Any) -> Any:
        data = state_of(line).properties.get("data") or _coordinates(line)
        return row(data[index]) if index < len(data) else np.empty((1, 0))

    def write(line: Any, value: Any, what: str) -> None:
        data = list(state_of(line).properties.get("data") or _coordinates(line))
        if index >= len(data):
            if not vector(value, what).size:
                return
            if "type" in state_of(line).properties:
                raise ArgumentError(f"{what} belongs to plain lines. Draw this one with plot3.")
            _lift(line)
            data.append(np.empty(0))
        data[index] = vector(value, what)
        state_of(line).properties["data"] = data
        if state_of(line).properties.get("counted") and index == 1:
            data[0] = np.arange(1.0, len(data[1]) + 1)
        state_of(line).properties["counted"] = state_of(line).properties.get("counted") and index != 0
        # A script changes one coordinate at a time, so their lengths may differ for a while. Meanwhile nothing shows.
        if len({len(coordinate) for coordinate in data}) == 1:
            _move_line(line, data)
        elif len(data) == 3:
            line.set_data_3d([], [], [])
        else:
            line.set_data([], [])

    return Property(write, read)


def _lift(line: Any) -> None:
    """Make a flat line one of three dimensions."""
    from mpl_toolkits.mplot3d.art3d import line_2d_to_3d

    add_depth(line.axes)
    if not hasattr(line, "get_data_3d"):
        line_2d_to_3d(line)


def _move_line(line: Any, data: list[Any]) -> None:
    ax = line.axes
    if len(data) == 3:
        line.set_data_3d(*data)
        ax.auto_scale_xyz(*data, had_data=True)
        return
    line.set_data(*state_of(line).properties.get("outline", lambda line, x, y: (x, y))(line, *data))
    if is_crowded(ax):
        ax.update_datalim(np.column_stack(data))
        ax.autoscale(None)
    else:
        refit(ax)


def restyle_points(points: Any, what: str) -> None:
    """Colour the points of `scatter` from their own colours or values, and the marker properties."""
    from matplotlib.markers import MarkerStyle

    properties = state_of(points).properties
    own = points.to_rgba(properties["values"]) if "values" in properties else properties.get("colors", "k")
    style = MarkerStyle(marker_of(points, what, "o"))
    face = _color_or(properties.get("markerfacecolor", "none"), what, own)
    edge = _color_or(properties.get("markeredgecolor", "flat"), what, own)
    is_stroke = not style.is_filled() or style.get_marker() == MARKERS["*"]
    points.set_paths([style.get_path().transformed(style.get_transform())])
    points.set_facecolor(edge if style.get_marker() == "." and properties.get("markerfacecolor") is None else face)
    points.set_edgecolor(own if is_stroke else edge)


def repaint(surface: Any, what: str = "") -> None:
    """Colour the faces and edges of a surface or patch, where "flat" means by value or by its own colour."""
    properties = state_of(surface).properties
    own = surface.to_rgba(properties["values"]) if "values" in properties else properties.get("colors", "k")
    for part in ("facecolor", "edgecolor"):
        if part in properties:
            getattr(surface, f"set_{part}")(_color_or(properties[part], what, own))
    is_seamless = properties.get("shaded") and str(properties["edgecolor"]) == "none" and surface.get_alpha() is None
    if is_seamless or properties.get("linestyle", "-").lower() == "none":
        # Edges in the faces' own colours close the hairline gaps between facets.
        surface.set(linestyle="-", edgecolor=_color_or(properties.get("facecolor", "none"), what, own))


def _read_face_color(shapes: Any) -> Any:
    properties = state_of(shapes).properties
    chosen, own = properties.get("facecolor", "flat"), properties.get("colors", ())
    has_one_color = _follows_data(chosen) and "values" not in properties and len(own) == 1
    return rgb(own) if has_one_color else rgb_or_word(chosen)


def _write_edge_style(surface: Any, value: Any, what: str) -> None:
    if (style := word(plain_dashes(to_text(value, what)), what, _LINE_STYLES)) != "none":
        surface.set_linestyle(_LINE_STYLES[style])
    repaint(surface, what)


def color_by_value(shapes: Any, values: Array, restyle: Callable[[Any, str], None], data: Array | None = None) -> None:
    """Take the shapes' colours from the colour map, now and whenever the map or its limits change.

    There is one of `values` for each shape. The limits cover `data`, where that has more.
    """
    is_new, state_of(shapes).properties["values"] = "values" not in state_of(shapes).properties, values
    shapes.set_cmap(color_map(shapes.axes))
    join_color_scale(shapes, values if data is None else data)
    if is_new:
        shapes.callbacks.connect("changed", lambda *_: restyle(shapes, ""))
    restyle(shapes, "")


def write_opacity(artist: Any, value: Any, what: str) -> None:
    artist.set_alpha(min(1.0, size(value, what)))


def interpreted_lines(value: Any, interpreter: Any, what: str) -> list[str]:
    return [INTERPRETERS[word(interpreter, what, INTERPRETERS)](line) for line in texts(value, what)]


def _rewrite(text: Any, what: str) -> None:
    properties = state_of(text).properties
    string = properties.get("string", text.get_text())
    text.set_text("\n".join(interpreted_lines(string, properties.get("interpreter", "tex"), what)))
    choose_font(text)


def _read_string(text: Any) -> Any:
    string = state_of(text).properties.get("string", text.get_text())
    if is_char(string):
        return string
    lines = texts(string, "String")
    return Cell(lines).T if isinstance(string, Cell) or len(lines) > 1 else "".join(lines)


def _write_text_box(part: str) -> Property:
    def write(text: Any, value: Any, what: str) -> None:
        if text.get_bbox_patch() is None:
            text.set_bbox({"facecolor": "none", "edgecolor": "none"})
        text.get_bbox_patch().set(**{part: as_color(value, what)})

    return Property(write, default="none")


def _write_text_position(text: Any, value: Any, what: str) -> None:
    place = vector(value, what)
    text.set_position(vector(place[:2], what, 2))
    if len(place) > 2 and hasattr(text, "set_z"):
        text.set_z(place[2])


def _write_text_units(text: Any, value: Any, what: str) -> None:
    if text.axes is not None:
        normalized = word(value, what, ("data", "normalized")) == "normalized"
        text.set_transform(text.axes.transAxes if normalized else text.axes.transData)


def _write_visible(artist: Any, value: Any, what: str) -> None:
    for part in (artist, *state_of(artist).properties.get("parts", ())):
        part.set_visible(is_on(value, what))


def _write_contour_color(contours: Any, value: Any, what: str) -> None:
    color = _color_or(value, what, None)
    contours.set_edgecolor(color)
    if color is not None and not contours.filled:
        join_color_scale(contours, np.empty(0))


COMMON: PropertyTable = {
    "tag": stored(),
    "userdata": stored(np.empty((0, 0))),
    "handlevisibility": stored("on"),
    "displayname": stored(),
    "visible": Property(_write_visible, lambda artist: on_off(artist.get_visible())),
    # Old scripts set it to animate faster; every frame is drawn afresh here.
    "erasemode": stored("normal"),
}
_STROKE: PropertyTable = {"linewidth": sized("linewidth"), "linestyle": chosen("linestyle", _LINE_STYLES, "-")}
LINE: PropertyTable = _STROKE | {
    "color": Property(_write_line_color, colored("color").read),
    "linewidth": Property(_write_line_width, _read_line_width),
    "marker": restyling(_restyle_markers, "none")._replace(read=lambda line: _marker_name(line, "none")),
    "markersize": restyling(_restyle_markers, 6.0),
    "markerfacecolor": restyling(_restyle_markers, "none"),
    "markeredgecolor": restyling(_restyle_markers, "auto"),
    "markerindices": Property(lambda line, value, what: line.set_markevery(list(vector(value, what).astype(int) - 1))),
    **{f"{name}data": _line_data(index) for index, name in enumerate("xyz")},
}
SCATTER: PropertyTable = {
    "linewidth": sized("linewidth"),
    "marker": restyling(restyle_points, "o")._replace(read=lambda points: _marker_name(points, "o")),
    "markerfacecolor": restyling(restyle_points, "none"),
    "markeredgecolor": restyling(restyle_points, "flat"),
    "markerfacealpha": Property(write_opacity, default=1.0),
}
PATCH: PropertyTable = _STROKE | {
    "linestyle": Property(_write_edge_style, default="-"),
    "facecolor": restyling(repaint, "flat")._replace(read=_read_face_color),
    "edgecolor": restyling(repaint, np.zeros((1, 3))),
    "facealpha": Property(write_opacity, default=1.0),
    **dict.fromkeys(("xdata", "ydata", "zdata", "cdata"), Property(None, default=np.empty((0, 0)))),
}
CONTOUR: PropertyTable = _STROKE | {
    **dict.fromkeys(("color", "linecolor", "edgecolor"), Property(_write_contour_color, default="flat")),
}
IMAGE: PropertyTable = {
    "alphadata": Property(write_opacity, default=1.0),
}
TEXT: PropertyTable = {
    "string": Property(lambda text, value, what: _rewrite(text, what), _read_string),
    "interpreter": restyling(_rewrite, "tex"),
    "color": colored("color"),
    "fontsize": sized("fontsize"),
    "fontweight": chosen(
        "fontweight", {"normal": "normal", "bold": "bold", "light": "normal", "demi": "bold"}, "normal"
    ),
    "fontangle": chosen("fontstyle", {"normal": "normal", "italic": "italic", "oblique": "italic"}, "normal"),
    "horizontalalignment": chosen("horizontalalignment", {side: side for side in ("left", "center", "right")}, "left"),
    "verticalalignment": chosen(
        "verticalalignment",
        {"top": "top", "cap": "top", "middle": "center", "baseline": "baseline", "bottom": "bottom"},
        "middle",
    ),
    "rotation": Property(lambda text, value, what: text.set_rotation(vector(value, what, 1)[0]), default=0.0),
    "position": Property(
        _write_text_position,
        lambda text: row(text.get_position_3d() if hasattr(text, "get_position_3d") else [*text.get_position(), 0]),
    ),
    "units": Property(_write_text_units, default="data"),
    "backgroundcolor": _write_text_box("facecolor"),
    "edgecolor": _write_text_box("edgecolor"),
}
