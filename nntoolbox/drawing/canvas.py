"""The current axes, with MATLAB's look and its rules for holding and replacing a plot.

The toolbox's plots and `nntoolbox.matlab` both draw through this module, so they can be mixed. It changes none of
matplotlib's global settings.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from nntoolbox.core.arrays import Array
from nntoolbox.core.errors import ArgumentError
from nntoolbox.drawing.colors import COLORS, default_colors
from nntoolbox.drawing.figures import save_before_erasing
from nntoolbox.drawing.state import Axes, pass_state, state_of
from nntoolbox.drawing.windows import FIGURE_INCHES, current_figure, fit_labels, make_current, open_figures

if TYPE_CHECKING:
    from matplotlib.figure import Figure


# matplotlib's tick arithmetic overflows on values near the largest float.
LARGEST_DRAWN = 1e200
# Everything lies at one depth, so that what is drawn later covers what was drawn before.
Z_ORDER = 2
_MAX_REFITTED = 20


def drawable(values: Any) -> Array:
    """The values, with NaN for those too large to draw."""
    return np.where(np.abs(values) < LARGEST_DRAWN, values, np.nan)


def color_table(ax: Axes) -> Array:
    """The colour map in force: that of the axes, or else that of their figure."""
    table = state_of(ax).properties.get("colormap", state_of(ax.figure).properties.get("colormap"))
    return default_colors() if table is None else table


def color_map(ax: Axes) -> Any:
    from matplotlib.colors import ListedColormap

    return ListedColormap(color_table(ax))


def add_colorbar(ax: Axes, mappable: Any, **style: Any) -> Any:
    """A colour scale beside the axes. It belongs to them, so it leaves the figure's grid alone."""
    remove_colorbar(ax)
    strip = state_of(ax).properties["colorbar"] = ax.inset_axes((1.12 if is_3d(ax) else 1.03, 0, 0.04, 1))
    strip.tick_params(labelsize=9)
    return ax.figure.colorbar(mappable, cax=strip, **style)


def remove_colorbar(ax: Axes) -> None:
    state_of(ax).properties.pop("bar scale", None)
    strip = state_of(ax).properties.pop("colorbar", None)
    if strip is not None:
        remove(strip)


def next_color(ax: Axes) -> Any:
    state = state_of(ax)
    order = state.properties.get("colororder", COLORS if state.color is None else [state.color, *COLORS[2:]])
    state.colors_used += 1
    return tuple(order[(state.colors_used - 1) % len(order)])


def toolbox_plot_in(figure: Figure) -> str:
    """The name of the plot that fills a figure, unless matplotlib has cleared that away."""
    return state_of(figure).toolbox_plot if any(hasattr(ax, "pending") for ax in figure.axes) else ""


def current_axes() -> Axes:
    figure = current_figure()
    return figure.gca() if figure.axes else add_axes(figure)


def select_axes(ax: Axes) -> None:
    if ax.figure in open_figures()[:-1]:
        make_current(ax.figure)
    ax.figure.sca(ax)


def figure_of(ax: Axes) -> Figure:
    figure: Figure = ax.figure
    return figure


def is_3d(ax: Axes) -> bool:
    return bool(ax.name == "3d")


def require_2d(function: str, ax: Axes) -> Axes:
    if is_3d(ax):
        raise ArgumentError(f"{function}: this cannot be added to three-dimensional axes. Use figure or clf first.")
    return ax


def add_2d_shapes(ax: Axes, shapes: Any) -> Any:
    """Add a collection of flat shapes. In 3-D axes they lie at height 0."""
    if is_3d(ax):
        ax.add_collection3d(shapes, zs=0)
    else:
        ax.add_collection(shapes)
    for name in "xy":
        if getattr(ax, f"get_{name}scale")() == "log":
            getattr(ax, f"set_{name}scale")("log", nonpositive="clip")
            set_scale(ax, name, "log")
    return shapes


def axis_names(ax: Axes) -> str:
    return "xyz" if is_3d(ax) else "xy"


def add_axes(figure: Figure, place: Any = None, three_d: bool = False) -> Axes:
    """New axes at a place in a grid, or in a rectangle given as fractions of the figure."""
    from matplotlib import rc_context

    from nntoolbox.drawing.axes_classes import MatlabAxes, MatlabAxes3D

    kind = (
        {"axes_class": MatlabAxes3D, "proj_type": "ortho", "computed_zorder": False}
        if three_d
        else {"axes_class": MatlabAxes}
    )
    add: Any = figure.add_axes if isinstance(place, tuple) else figure.add_subplot
    # 3-D axes take their grid's colour from the settings alone.
    with rc_context({"grid.color": "0.87"}):
        ax = add(111 if place is None else place, **kind)
    ax.set_axisbelow(True)
    ax.tick_params(labelsize=9)
    if three_d:
        # matplotlib widens automatic limits by this share, for which it has no setting.
        ax._view_margin = 0
        for name in "xyz":
            getattr(ax, f"{name}axis").set_pane_color("white")
        # This keeps the first labels of x and y apart at their corner.
        ax.xaxis.set_tick_params(pad=5)
        ax.yaxis.set_tick_params(pad=5)
        ax.xaxis.labelpad = ax.yaxis.labelpad = 7
    else:
        ax.tick_params(which="both", direction="in", top=True, right=True, grid_color="0.87")
    _reset_view(ax)
    return ax


def _is_filled(shapes: Any) -> bool:
    return hasattr(shapes, "set_verts")


def _points_of(shapes: Any) -> Array:
    """The corners of a collection's shapes, or the centres of its markers."""
    if hasattr(shapes, "get_sizes") and len(shapes.get_sizes()):
        return np.asarray(shapes.get_offsets())
    return np.concatenate([np.empty((0, 2)), *(path.vertices for path in shapes.get_paths())])


def is_crowded(ax: Axes) -> bool:
    """Whether going through all that is drawn would slow a loop down."""
    return len(ax.lines) + len(ax.collections) > _MAX_REFITTED


def refit(ax: Axes) -> None:
    """Let the automatic limits of 2-D axes follow data that has changed."""
    if not is_3d(ax):
        ax.relim()
        for shapes in ax.collections:
            ax.update_datalim(_points_of(shapes))
    ax.autoscale(None)


def set_scale(ax: Axes, name: str, scale: str) -> None:
    from nntoolbox.drawing.ticks import automatic_ticks

    axis = getattr(ax, f"{name}axis")
    if axis.get_scale() != scale:
        if scale == "log" and min(axis.get_view_interval()) <= 0:
            getattr(ax, f"set_{name}lim")(1, 10, auto=True)
        # A line has a gap where it is not positive, but a bar that stands on 0 reaches down to the edge.
        nonpositive = "clip" if any(_is_filled(shapes) for shapes in ax.collections) else "mask"
        getattr(ax, f"set_{name}scale")(scale, **({"nonpositive": nonpositive} if scale == "log" else {}))
        ax.autoscale(None)
    automatic_ticks(axis)


def fit_tightly(ax: Axes, names: str = "xy", integer: bool = False, tight: bool = True) -> None:
    """Let automatic limits end at the data, or with `tight` false at the next tick again."""
    from nntoolbox.drawing.ticks import set_tight

    for name in names:
        set_tight(getattr(ax, f"{name}axis"), tight, integer)
    ax.autoscale(None)


def _reset_view(ax: Axes) -> None:
    for name in axis_names(ax):
        axis = getattr(ax, f"{name}axis")
        set_scale(ax, name, "linear")
        if axis.get_view_interval()[0] > axis.get_view_interval()[1]:
            axis.set_inverted(False)
        getattr(ax, f"set_{name}margin")(0)
    ax.set_autoscale_on(True)
    if is_3d(ax):
        set_view(ax, -37.5, 30)


def set_view(ax: Axes, azimuth: float, elevation: float) -> None:
    """Set the viewpoint, in MATLAB's angles. From straight above, 3-D axes fill their room as flat ones do."""
    ax.view_init(elevation, azimuth - 90)
    ax.set_box_aspect((4, 4, 3.2), zoom=1.2 if abs(elevation) == 90 else 0.95)
    # Seen end on, the z axis would pile its labels up in a corner.
    ax.zaxis.set_visible(abs(elevation) != 90)
    ax.zaxis.set_tick_params(label1On=abs(elevation) != 90, tick1On=abs(elevation) != 90)


def contents(ax: Axes) -> list[Any]:
    """What has been drawn in the axes, oldest first."""
    drawn = {*ax.lines, *ax.collections, *ax.patches, *ax.images, *ax.texts}
    return [artist for artist in ax.get_children() if artist in drawn]


def remove(artist: Any) -> None:
    """Take an object out of its figure, with the parts that belong to it. Removing it twice does no harm."""
    for part in state_of(artist).properties.pop("parts", ()):
        remove(part)
    if artist.figure is not None:
        artist.remove()


def empty_axes(ax: Axes) -> None:
    """Remove what was drawn, but leave the labels and limits."""
    if contents(ax):
        save_before_erasing(ax.figure, only_if_seen=True)
    remove_colorbar(ax)
    for artist in [*contents(ax), *filter(None, [ax.get_legend()])]:
        remove(artist)
    ax.relim()
    state_of(ax).colors_used = 0


def reset_axes(ax: Axes) -> None:
    """Make the axes as new. matplotlib's own `clear` rebuilds every tick, which is too slow for a loop."""
    empty_axes(ax)
    labels = ax.title, *(getattr(ax, f"{name}axis").label for name in axis_names(ax))
    for label in labels if state_of(ax).sides is None else ():
        label.set_text("")
        state_of(label).properties.clear()
    properties = state_of(ax).properties
    if properties.get("xgrid") == "on" or properties.get("ygrid") == "on":
        ax.grid(False, which="both")
    state_of(ax).properties = {name: properties[name] for name in ("tag", "units") if name in properties}
    state_of(ax).chart_properties = {}
    if not is_3d(ax):
        ax.set(aspect="auto", box_aspect=None)
    ax.set_axis_on()
    _reset_view(ax)


def show_grid(ax: Axes, on: bool = True) -> None:
    ax.grid(on)
    state_of(ax).properties.update(dict.fromkeys(("xgrid", "ygrid"), "on" if on else "off"))


def clear_figure(figure: Figure) -> None:
    save_before_erasing(figure)
    # Axes that are detached first are spared a slow reset on their way out.
    for ax in figure.axes:
        figure.delaxes(ax)
    figure.clear()
    if state_of(figure).toolbox_plot:
        figure.set_size_inches(FIGURE_INCHES)
    state_of(figure).toolbox_plot = ""
    fit_labels(figure)


def replace_axes(old: Axes, three_d: bool) -> Axes:
    """Other axes in the same place, under the same handle: matplotlib's are flat or solid for life."""
    figure, place = old.figure, old.get_subplotspec() if old.get_in_layout() else None
    figure.delaxes(old)
    ax = add_axes(figure, old.get_position().bounds if place is None else place, three_d)
    pass_state(old, ax)
    ax.pending = getattr(old, "pending", None)
    return ax


def _move_to_3d(artist: Any, flat: Axes, ax: Axes) -> None:
    from matplotlib.collections import Collection, PathCollection, PolyCollection
    from matplotlib.lines import Line2D
    from matplotlib.text import Text
    from mpl_toolkits.mplot3d import art3d

    had_data, is_in_data_units = ax.has_data(), artist.get_transform() is flat.transData
    artist.remove()
    artist.set_clip_path(None)
    if isinstance(artist, PathCollection):
        artist.set_offset_transform(ax.transData)
    else:
        artist.set_transform(ax.transData if is_in_data_units else ax.transAxes)
    if isinstance(artist, Text):
        ax.add_artist(artist)
        if is_in_data_units:
            art3d.text_2d_to_3d(artist, zdir=None)
    elif isinstance(artist, Line2D):
        ax.add_line(artist)
        ax.auto_scale_xyz(*artist.get_data(), [0], had_data)
        art3d.line_2d_to_3d(artist)
    elif isinstance(artist, Collection):
        ax.auto_scale_xyz(*_points_of(artist).T, [0], had_data)
        if isinstance(artist, PathCollection):
            art3d.patch_collection_2d_to_3d(artist, np.zeros(len(_points_of(artist))), depthshade=False)
        elif isinstance(artist, PolyCollection):
            art3d.poly_collection_2d_to_3d(artist)
        else:
            art3d.collection_2d_to_3d(artist)
        ax.add_collection(artist, autolim=False)
    else:
        ax.add_patch(artist)
        art3d.patch_2d_to_3d(artist)


def make_3d(flat: Axes) -> Axes:
    """Three-dimensional axes with the labels and chosen limits of these, and their contents at height 0."""
    if is_3d(flat):
        return flat
    if flat.images:
        raise ArgumentError("An image cannot be shown in three-dimensional axes. Use surf or pcolor in its place.")
    drawn = contents(flat)
    ax = replace_axes(flat, three_d=True)
    for artist in drawn:
        _move_to_3d(artist, flat, ax)
    for old, new in ((flat.title, ax.title), (flat.xaxis.label, ax.xaxis.label), (flat.yaxis.label, ax.yaxis.label)):
        new.set(text=old.get_text(), fontproperties=old.get_fontproperties())
    limits = {
        name: getattr(flat, f"get_{name}lim")() for name in "xy" if not getattr(flat, f"get_autoscale{name}_on")()
    }
    if "zlim" in state_of(ax).properties and np.isfinite(state_of(ax).properties["zlim"]).all():
        limits["z"] = np.ravel(state_of(ax).properties["zlim"])
    ax.set(**{f"{name}lim": pair for name, pair in limits.items()})
    return ax


def add_depth(ax: Axes) -> Axes:
    """Axes that can hold a 3-D object. As in MATLAB, flat ones are still seen from above until `view` turns them."""
    if not is_3d(ax):
        set_view(ax := make_3d(ax), 0, 90)
    return ax


def next_axes(three_d: bool = False, ax: Axes = None) -> Axes:
    """The axes for a new plot: the current ones unless others are named, reset unless they are held."""
    if ax is None:
        ax = current_axes()
        if toolbox_plot_in(ax.figure) and not state_of(ax).is_held:
            clear_figure(ax.figure)
            return add_axes(ax.figure, three_d=three_d)
    if state_of(ax).is_held:
        return add_depth(ax) if three_d else ax
    if state_of(ax).properties.get("keeps settings"):
        empty_axes(ax)
        return add_depth(ax) if three_d else ax
    reset_axes(ax)
    return ax if three_d == is_3d(ax) else replace_axes(ax, three_d)
