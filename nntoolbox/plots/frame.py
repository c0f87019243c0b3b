"""Flat axes that draw as MATLAB's do. This module loads matplotlib, so import it on use."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection


class Frame(Axes):
    """Axes whose edge does not cut a marker in half. Limits end on round numbers, and so does much data."""

    def draw(self, renderer: Any) -> None:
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
