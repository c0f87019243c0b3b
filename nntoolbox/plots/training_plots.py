"""The plots of ``net.plotFcns`` for a training, with its samples parted into training, validation and test sets."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property
from inspect import signature
from typing import TYPE_CHECKING, Any

import numpy as np

from nntoolbox.core.arrays import Array
from nntoolbox.core.cell import Cell
from nntoolbox.core.errors import ArgumentError, ToolboxError, suggestion
from nntoolbox.core.messages import warn
from nntoolbox.core.workspace import current
from nntoolbox.drawing.canvas import add_axes, clear_figure
from nntoolbox.drawing.text import literal, show_message
from nntoolbox.drawing.windows import drawing_in, loose_figure
from nntoolbox.engine.data import stacked
from nntoolbox.model.network import Network
from nntoolbox.plots import classes, fits, maps, progress, series, weights
from nntoolbox.training.watching import Training, Trainings

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_SETS = {"Training": "trainMask", "Validation": "valMask", "Test": "testMask"}


class _Results:
    """A training, as the arguments of the plots."""

    def __init__(self, training: Training) -> None:
        self._training, self.tr = training, training.record()

    @cached_property
    def net(self) -> Network:
        return self._training.network()

    @cached_property
    def x(self) -> Array:
        if not self._training.inputs.signals:
            raise ArgumentError("The network has no inputs to plot.")
        return stacked(self._training.inputs.signals)

    @cached_property
    def t(self) -> Array:
        if self._training.targets is None:
            raise ArgumentError("This plot needs targets, and the training had none.")
        return self._training.targets

    @cached_property
    def y(self) -> Array:
        return self._training.outputs()

    def sets(self, with_all: bool = False) -> dict[str, Array]:
        """The targets of each set that has any, with NaN for those of the others."""
        masked = {name: self.t * self.tr[mask].to_matrix() for name, mask in _SETS.items()}
        found = {name: targets for name, targets in masked.items() if not np.isnan(targets).all()}
        return found | {"All": self.t} if with_all and len(found) > 1 else found

    def groups(self, with_all: bool, parts: Callable[[Array], tuple[Array, ...]]) -> tuple[Any, ...]:
        """For each set, the columns that it has of the `parts` of its targets, and then its name."""
        arguments: list[Any] = []
        for name, targets in self.sets(with_all).items():
            own = ~np.isnan(targets).all(axis=0)
            arguments += [*(part[:, own] for part in parts(targets)), name]
        return tuple(arguments)

    def compared(self) -> tuple[Any, ...]:
        return self.groups(True, lambda targets: (targets, self.y))

    def in_time(self, matrix: Array) -> Any:
        inputs = self._training.inputs
        return Cell.from_signals(inputs.split(matrix, [len(matrix)])) if inputs.steps > 1 else matrix

    def response(self) -> tuple[Any, ...]:
        named = (item for name, targets in self.sets().items() for item in (self.in_time(targets), name))
        return *named, self.in_time(self.y)


# Each plot's caption, the function that draws it, and its arguments.
PLOTS: dict[str, tuple[str, Callable[..., Figure], Callable[[_Results], tuple[Any, ...]]]] = {
    "plotperform": ("Performance", progress.plotperform, lambda r: (r.tr,)),
    "plotperf": ("Performance", progress.plotperf, lambda r: (r.tr,)),
    "plottrainstate": ("Training State", progress.plottrainstate, lambda r: (r.tr,)),
    "ploterrhist": ("Error Histogram", fits.error_panels, lambda r: r.groups(False, lambda t: (t - r.y,))),
    "plotregression": ("Regression", fits.plotregression, _Results.compared),
    "plotconfusion": ("Confusion", classes.plotconfusion, _Results.compared),
    "plotroc": ("ROC", classes.plotroc, _Results.compared),
    "plotfit": ("Fit", fits.plotfit, lambda r: (r.net, *r.groups(False, lambda t: (r.x, t)))),
    "plotresponse": ("Time-Series Response", series.plotresponse, _Results.response),
    "ploterrcorr": ("Error Autocorrelation", series.ploterrcorr, lambda r: (r.in_time(r.t - r.y),)),
    "plotinerrcorr": ("Input-Error Correlation", series.plotinerrcorr, lambda r: (*map(r.in_time, (r.x, r.t - r.y)),)),
    "plotwb": ("Weights and Biases", weights.plotwb, lambda r: (r.net,)),
    "plotsomtop": ("SOM Topology", maps.plotsomtop, lambda r: (r.net,)),
    "plotsomnc": ("SOM Connections", maps.plotsomnc, lambda r: (r.net,)),
    "plotsomnd": ("SOM Distances", maps.plotsomnd, lambda r: (r.net,)),
    "plotsomplanes": ("SOM Input Planes", maps.plotsomplanes, lambda r: (r.net,)),
    "plotsomhits": ("SOM Sample Hits", maps.plotsomhits, lambda r: (r.net, r.x)),
    "plotsompos": ("SOM Weight Positions", maps.plotsompos, lambda r: (r.net, r.x)),
}


def plot_names(training: Training) -> list[str]:
    return list(dict.fromkeys(training.returned.plotFcns))


def draw_plot(name: str, training: Training) -> Figure:
    """Draw one plot where a toolbox plot goes, with its options from ``net.plotParams``."""
    if name not in PLOTS:
        raise ArgumentError(f"{name!r} is not a plot of the training window.{suggestion(name, PLOTS)}")
    (_, plot, arguments), results = PLOTS[name], _Results(training)
    chosen = dict(zip(training.returned.plotFcns, training.returned.plotParams, strict=False)).get(name)
    options = dict(vars(chosen)) if hasattr(chosen, "__dict__") else {}
    for option in options.keys() - (signature(plot).parameters.keys() - {"ax"}):
        warn(f"{name} does not use the field {option} of net.plotParams.")
        del options[option]
    with np.errstate(all="ignore"):
        return plot(*arguments(results), **options)


def fill_window(figure: Figure, name: str, training: Training) -> None:
    """Draw one plot, or why there is none, in a figure that is not the user's."""
    with drawing_in(figure):
        clear_figure(figure)
        try:
            draw_plot(name, training)
        except ToolboxError as error:
            clear_figure(figure)
            show_message(add_axes(figure), literal(error))


def training_plots() -> Iterator[tuple[str, Figure]]:
    """The name and the figure of each of ``net.plotFcns`` that has something to show for the last training.

    pyplot and scripts know nothing of these figures, and they need no closing.
    """
    training = current()[Trainings].last
    if training is None:
        return
    for name in plot_names(training):
        figure = loose_figure()
        try:
            with drawing_in(figure):
                draw_plot(name, training)
        except ToolboxError as error:
            warn(f"The last training's {name} is left out. {error}")
        if any(np.isfinite(ax.dataLim.get_points()).all() for ax in figure.axes):
            yield name, figure
