"""Ticks for an axis of serial days, which count from the year 0."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib import dates
from matplotlib.ticker import Formatter, Locator

_EPOCH, _FOUR_CENTURIES, _LAST_DAY = 719529, 146097, 3_600_000


class DateLocator(Locator):
    """Ticks at round dates. Python has no year 0, so early days are moved by whole cycles of the calendar."""

    def __call__(self) -> Any:
        return self.tick_values(*sorted(self.axis.get_view_interval())) if self.axis else []

    def tick_values(self, vmin: float, vmax: float) -> Any:
        if not -_FOUR_CENTURIES / 2 < vmin < vmax < _LAST_DAY:
            return []
        shift = -_EPOCH + (5 * _FOUR_CENTURIES if vmin < _FOUR_CENTURIES else 0)
        calendar: Any = dates
        found = calendar.AutoDateLocator(minticks=3, maxticks=8).tick_values(
            *calendar.num2date([vmin + shift, vmax + shift])
        )
        return np.asarray(found) - shift


class LabelFormatter(Formatter):
    """Labels that depend on all the ticks together."""

    def __init__(self, labels: Callable[[Any], list[str]]) -> None:
        self.labels = labels

    def __call__(self, x: float, pos: int | None = None) -> str:
        return self.labels(np.array([x], float))[0]

    def format_ticks(self, values: Any) -> list[str]:
        return self.labels(np.array(values, float))
