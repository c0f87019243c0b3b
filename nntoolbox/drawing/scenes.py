"""What a drawing call finds, for the plain form of a watched run."""

from typing import Any

from nntoolbox.core.workspace import current
from nntoolbox.drawing.canvas import is_3d
from nntoolbox.drawing.state import Axes, state_of
from nntoolbox.drawing.windows import free_number, latest_figure, number_of, open_figures
from nntoolbox.plain.scenes import WHOLE_FIGURE, Extent, Fate, Scene


class _LastCall:
    fate: Fate | None = None  # of the axes that it may have opened
    clears: bool = False


def extent_of(place: Any) -> Extent:
    """That of a place in a grid."""
    rows, columns = place.get_geometry()[:2]
    across, down = place.colspan, place.rowspan
    return across.start / columns, down.start / rows, across.stop / columns, down.stop / rows


def _is_labelled(ax: Axes) -> bool:
    labels = ax.get_title(), ax.get_xlabel(), ax.get_ylabel()
    return any(labels) or not ax.get_autoscale_on()


def _new_fate() -> Fate:
    fate = current()[_LastCall].fate = Fate()
    return fate


def _fate_of(ax: Axes) -> Fate:
    state, opening = state_of(ax), current()[_LastCall]
    if state.fate is None or state.fate.becomes_3d:
        state.fate = opening.fate if state.fate is None and opening.fate else Fate()
    opening.fate = None
    return state.fate


def scene() -> Scene:
    figure = latest_figure()
    numbers = [number_of(other) for other in open_figures() if state_of(other).toolbox_plot != "view"]
    free, has_diagram = free_number(), len(numbers) < len(open_figures())
    opened = number_of(figure) if figure else free, free if free <= max(numbers, default=0) else 0
    was_cleared, current()[_LastCall].clears = current()[_LastCall].clears, False
    if figure is None or not figure.axes:
        return Scene(*opened, figure is not None, has_diagram, _new_fate())
    ax = figure.gca()
    state, fate = state_of(ax), _fate_of(ax)
    fate.is_drawn_over |= bool(ax.images) and (state.is_held or bool(ax.texts or ax.lines or ax.patches))
    fate.keeps_labels |= state.is_held and _is_labelled(ax) and not ax.has_data()
    table = state.properties.get("colormap", state_of(figure).properties.get("colormap"))
    places = (other.get_subplotspec() for other in figure.axes)
    return Scene(
        *opened,
        has_figure=True,
        has_diagram=has_diagram,
        fate=fate,
        panels=tuple(extent_of(place) if place else WHOLE_FIGURE for place in places),
        toolbox_plot=state_of(figure).toolbox_plot,
        is_held=state.is_held,
        is_used=bool(ax.has_data() or ax.texts or (_is_labelled(ax) and (state.is_held or not was_cleared))),
        is_labelled=_is_labelled(ax),
        has_grid=state.properties.get("xgrid") == "on",
        was_3d=is_3d(ax),
        has_legend=ax.get_legend() is not None,
        is_inverted=bool(ax.yaxis_inverted()),
        logarithmic="x" * (ax.get_xscale() == "log") + "y" * (ax.get_yscale() == "log"),
        has_color_map=table is not None,
        color_count=256 if table is None else len(table),
        first_index=state_of(ax.images[-1]).properties.get("first index") if ax.images else None,
        has_colors=bool(ax.images) or any("color range" in state_of(shapes).properties for shapes in ax.collections),
    )


def solid_scene() -> Scene:
    """Before a plot in three dimensions. Flat axes that it does not erase could have been solid from the start."""
    found = scene()
    if not found.was_3d and (found.is_held or not (found.is_used or found.toolbox_plot)):
        found.fate.becomes_3d = True
    return found


def clearing_scene() -> Scene:
    """Before ``cla``. The labels that it leaves give a plot that comes next no reason to clear the axes again."""
    found = scene()
    current()[_LastCall].clears = True
    return found


def opening_scene() -> Scene:
    """Before a call that goes to other axes, with their fate."""
    return scene()._replace(fate=_new_fate())
