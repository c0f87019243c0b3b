"""The toolbox's plots that take back what they drew, with handles in the place of matplotlib's artists."""

from functools import partial
from typing import Any

from nntoolbox.core.declarations import graphics_function
from nntoolbox.drawing.state import Artists
from nntoolbox.matlab.graphics.handles import handles_of
from nntoolbox.matlab.graphics.tree import look_up
from nntoolbox.plain.scenes import toolbox_call
from nntoolbox.plots import error_surface, vectors


def _still_drawn(H: Any, what: str) -> Artists:
    return Artists(filter(None, look_up(H, what)))


@graphics_function(plain=partial(toolbox_call, "plotpc"))
def plotpc(W: Any, B: Any = None, H: Any = None) -> Any:
    """As `nntoolbox.plotpc`, with handles."""
    return handles_of(vectors.plotpc(W, B, _still_drawn(H, "plotpc: H")))


@graphics_function(plain=partial(toolbox_call, "plotep"))
def plotep(W: Any, B: Any, E: Any, H: Any = None) -> Any:
    """As `nntoolbox.plotep`, with handles."""
    return handles_of(error_surface.plotep(W, B, E, _still_drawn(H, "plotep: H")))
