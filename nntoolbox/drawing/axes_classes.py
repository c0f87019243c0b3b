"""Axes that draw as MATLAB's do. This module loads matplotlib, so import it on use."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection, PolyCollection
from mpl_toolkits.mplot3d import Axes3D
from mpl_toolkits.mplot3d.art3d import Poly3DCollection

from nntoolbox.drawing.state import state_of


class HalfAutomatic:
    """Axes with limits such as ``[0, inf]``, of which one end stays and the other, kept as NaN, follows the data."""

    def autoscale_view(self: Any, *arguments: Any, **options: Any) -> None:
        super().autoscale_view(*arguments, **options)  # type: ignore[misc]
        for name in "xyz":
            ends = state_of(self).properties.get(f"{name} ends")
            if ends is not None and getattr(self, f"get_autoscale{name}_on")():
                least = 0 if getattr(self, f"get_{name}scale")() == "log" else -np.inf
                low, high = np.where(ends > least, ends, getattr(self, f"get_{name}bound")())
                if low < high:
                    getattr(self, f"set_{name}bound")(low, high)


class PendingWork:
    """Axes that can put off some work until they are next drawn."""

    pending: Callable[[Any], None] | None = None

    def finish_pending(self) -> None:
        work, self.pending = self.pending, None
        if work is not None:
            work(self)


class MatlabAxes(HalfAutomatic, PendingWork, Axes):
    """Axes whose edge does not cut a marker in half. Limits end on round numbers, and so does much data."""

    def draw(self, renderer: Any) -> None:
        self.finish_pending()
        whole = self._marked_within_limits()
        for artist in whole:
            artist.set_clip_on(False)
        super().draw(renderer)
        for artist in whole:
            artist.set_clip_on(True)

    def _marked_within_limits(self) -> list[Any]:
        points: dict[Any, Any] = {line: line.get_xydata() for line in self.lines if line.get_marker() != "None"}
        points |= {dots: dots.get_offsets() for dots in self.collections if isinstance(dots, PathCollection)}
        low, high = np.transpose([self.get_xbound(), self.get_ybound()])
        return [
            artist for artist, xy in points.items() if artist.get_clip_on() and not ((xy < low) | (xy > high)).any()
        ]


class MatlabAxes3D(HalfAutomatic, PendingWork, Axes3D):  # type: ignore[misc]
    """3-D axes in which surfaces cut through each other. matplotlib sorts facets by depth only within one surface."""

    def autoscale(self, *arguments: Any, **options: Any) -> None:
        """Unlike flat axes, these would give their old limits until they are next drawn."""
        super().autoscale(*arguments, **options)
        self.autoscale_view()

    def draw(self, renderer: Any) -> None:
        self.finish_pending()
        surfaces = [s for s in self.collections if s.get_visible() and len(state_of(s).properties.get("corners", ()))]
        if len(surfaces) < 2:
            super().draw(renderer)
            return
        together = self.add_collection(_merged(surfaces), autolim=False)
        for surface in surfaces:
            surface.set_visible(False)
        super().draw(renderer)
        together.remove()
        for surface in surfaces:
            surface.set_visible(True)


def _merged(surfaces: list[Any]) -> Any:
    corners = [state_of(surface).properties["corners"] for surface in surfaces]

    # The flat class's getters give the colours in the facets' own order, not sorted by depth.
    def for_each_facet(getter: Any) -> Any:
        colors = (getter(surface) if len(getter(surface)) else np.zeros(4) for surface in surfaces)
        return np.vstack([np.resize(own, (len(facets), 4)) for own, facets in zip(colors, corners, strict=True)])

    return Poly3DCollection(
        np.concatenate(corners),
        facecolors=for_each_facet(PolyCollection.get_facecolor),
        edgecolors=for_each_facet(PolyCollection.get_edgecolor),
        linewidths=max(surface.get_linewidth()[0] for surface in surfaces),
        zorder=surfaces[0].get_zorder(),
    )
