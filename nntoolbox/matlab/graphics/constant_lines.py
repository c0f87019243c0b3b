"""Lines across the whole axes."""

from typing import Any

from nntoolbox.core.declarations import graphics_function
from nntoolbox.core.errors import SizeError
from nntoolbox.drawing.canvas import Z_ORDER, require_2d
from nntoolbox.drawing.scenes import scene
from nntoolbox.drawing.state import Axes, state_of
from nntoolbox.matlab.graphics.arguments import Arguments, as_pairs, check_count, take_spec, texts, vector
from nntoolbox.matlab.graphics.curves import LINE_WIDTH
from nntoolbox.matlab.graphics.forms import curves as forms
from nntoolbox.matlab.graphics.handles import set_properties, target_axes
from nntoolbox.matlab.graphics.properties import Property, fixed, write_opacity


def _write_label(line: Any, value: Any, what: str) -> None:
    set_properties(what, state_of(line).properties["parts"], [("string", value)])


def _add_constant_line(ax: Axes, place: float, upright: bool) -> Any:
    line = (ax.axvline if upright else ax.axhline)(place, color="0.15", linewidth=LINE_WIDTH, zorder=Z_ORDER)
    corner, turn, side = ((place, 0.98), 90, "top") if upright else ((0.98, place), 0, "bottom")
    label = ax.text(*corner, "", transform=line.get_transform(), rotation=turn, ha="right", va=side)
    state_of(line).properties.update(type="constantline", parts=[label])
    state_of(line).chart_properties = {
        "label": Property(_write_label),
        "alpha": Property(write_opacity, default=1.0),
        **fixed(value=float(place)),
    }
    return line


def _constant_lines(function: str, arguments: Arguments, named: dict[str, Any]) -> Any:
    ax, rest = target_axes(function, arguments, named)
    check_count(function, rest[:1], (1,), "the line's position")
    places, (spec, options) = vector(rest[0], f"{function}: the position"), take_spec(rest[1:])
    label, options = (options[0], options[1:]) if len(options) % 2 else ("", options)
    labels, pairs = texts(label, f"{function}: the label"), as_pairs(function, options, named)
    if len(places) > 1 and len(labels) not in (1, len(places)):
        raise SizeError(f"{function}: expected one label, or one for each of the {len(places)} lines.")
    lines = [_add_constant_line(require_2d(function, ax), place, function == "xline") for place in places]
    for index, line in enumerate(lines):
        set_properties(function, [line], [("label", labels[index] if len(labels) == len(lines) else label)])
    return set_properties(function, lines, [*spec.items(), *pairs])


@graphics_function(plain=forms.constant_line("axvline"), watch=scene)
def xline(*arguments: Any, **named: Any) -> Any:
    """Add a vertical line: ``xline(x, spec, label)``."""
    return _constant_lines("xline", arguments, named)


@graphics_function(plain=forms.constant_line("axhline"), watch=scene)
def yline(*arguments: Any, **named: Any) -> Any:
    """Add a horizontal line: ``yline(y, spec, label)``."""
    return _constant_lines("yline", arguments, named)
