"""Ticks and automatic limits as MATLAB chooses them. This module loads matplotlib, so import it on use."""

import math
import re

from matplotlib.axis import Axis
from matplotlib.ticker import FixedLocator, LogFormatterSciNotation, LogLocator, MaxNLocator, ScalarFormatter

from nntoolbox.drawing.date_ticks import DateLocator


class RoundLocator(MaxNLocator):
    """Ticks at multiples of 1, 2 or 5, with limits that end on a tick unless they are to be tight."""

    def __init__(self, tight: bool = False, integer: bool = False) -> None:
        super().__init__("auto", steps=[1, 2, 5, 10], integer=integer, min_n_ticks=1 if integer else 3)
        self.tight = tight

    def nonsingular(self, v0: float, v1: float) -> tuple[float, float]:
        if not (math.isfinite(v0) and math.isfinite(v1)):
            return 0.0, 1.0
        if abs(v1 - v0) <= max(1e-13 * abs(v0), 1e-280):
            room = max(1.0, abs(v0) * 1e-6)
            return v0 - room, v1 + room
        return min(v0, v1), max(v0, v1)

    def view_limits(self, dmin: float, dmax: float) -> tuple[float, float]:
        low, high = self.nonsingular(dmin, dmax)
        if self.tight:
            return low, high
        # Rounding errors in the data must not cost a whole extra tick.
        slack = (high - low) * 1e-9
        ticks = self.tick_values(low + slack, high - slack)
        return float(ticks[0]), float(ticks[-1])


class DecadeLocator(LogLocator):
    """Logarithmic ticks, with limits that end on a power of ten unless they are to be tight."""

    def __init__(self, tight: bool = False) -> None:
        super().__init__()
        self.tight = tight

    def nonsingular(self, vmin: float, vmax: float) -> tuple[float, float]:
        return super().nonsingular(vmin, vmax) if max(vmin, vmax) > 0 else (1.0, 10.0)

    def view_limits(self, vmin: float, vmax: float) -> tuple[float, float]:
        low, high = self.nonsingular(vmin, vmax)
        if self.tight:
            return low, high
        first, last = math.floor(round(math.log10(low), 9)), math.ceil(round(math.log10(high), 9))
        return 10.0 ** max(first, -307), 10.0 ** max(last, first + 1)


class ShortFormatter(ScalarFormatter):
    """Labels without padding zeros: 0, 0.5 and 1."""

    def __call__(self, x: float, pos: int | None = None) -> str:
        return re.sub(r"(\.\d*[1-9])0+$|\.0+$", r"\1", super().__call__(x, pos))


def automatic_places(axis: Axis, tight: bool = False, integer: bool = False) -> None:
    axis.set_major_locator(DecadeLocator(tight) if axis.get_scale() == "log" else RoundLocator(tight, integer))


def automatic_labels(axis: Axis) -> None:
    if axis.get_scale() == "log":
        axis.set_major_formatter(LogFormatterSciNotation())
        return
    formatter = ShortFormatter(useOffset=False, useMathText=False)
    formatter.set_powerlimits((-4, 6))
    axis.set_major_formatter(formatter)


def automatic_ticks(axis: Axis, tight: bool = False, integer: bool = False) -> None:
    automatic_places(axis, tight, integer)
    automatic_labels(axis)


def set_tight(axis: Axis, tight: bool, integer: bool = False) -> None:
    """Ticks that were chosen stay where they are."""
    if not isinstance(axis.get_major_locator(), FixedLocator | DateLocator):
        automatic_places(axis, tight, integer)
    if isinstance(axis.get_major_formatter(), ScalarFormatter):
        automatic_labels(axis)
