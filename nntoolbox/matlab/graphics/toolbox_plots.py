"""The toolbox's plots that take back what they drew, with handles in the place of matplotlib's artists."""

from typing import Any

from nntoolbox import plots
from nntoolbox.core.declarations import graphics_function
from nntoolbox.drawing.canvas import Drawn
from nntoolbox.matlab.graphics.handles import handles_of, look_up


def _still_drawn(H: Any, what: str) -> Drawn:
    return Drawn(filter(None, look_up(H, what)))


@graphics_function()
def plotpc(W: Any, B: Any = None, H: Any = None) -> Any:
    """As `nntoolbox.plotpc`, with handles."""
    return handles_of(plots.plotpc(W, B, _still_drawn(H, "plotpc: H")))


@graphics_function()
def plotep(W: Any, B: Any, E: Any, H: Any = None) -> Any:
    """As `nntoolbox.plotep`, with handles."""
    return handles_of(plots.plotep(W, B, E, _still_drawn(H, "plotep: H")))
