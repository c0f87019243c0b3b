"""`Hyperparameter`: a field of ``net.trainParam`` or ``net.adaptParam``, with its default, meaning and limits."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from nntoolbox.core.arrays import as_number
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.registry import Parameter


class Limits(NamedTuple):
    allow: Callable[[float], bool]
    text: str


POSITIVE = Limits(lambda x: x > 0, "above 0")
NOT_NEGATIVE = Limits(lambda x: x >= 0, "at least 0")
FINITE_POSITIVE = Limits(lambda x: 0 < x < math.inf, "positive and finite")
ZERO_TO_ONE = Limits(lambda x: 0 <= x <= 1, "from 0 to 1")
PROPER_FRACTION = Limits(lambda x: 0 < x < 1, "between 0 and 1")
SHRINKING = Limits(lambda x: 0 < x <= 1, "above 0 and at most 1")
GROWING = Limits(lambda x: x > 1, "above 1")


class Hyperparameter(NamedTuple):
    default: Any  # a number, or a function's name
    meaning: str
    limits: Limits | None = None

    def with_default(self, default: Any) -> Hyperparameter:
        return self._replace(default=default)

    def checked(self, value: Any, what: str) -> Any:
        """The value, as a float if it is to be a number."""
        if isinstance(self.default, str):
            return value
        number = float(value) if type(value) in (float, int, bool) else as_number(value, what)
        if self.limits and not self.limits.allow(number):
            raise ArgumentError(f"{what} must be {self.limits.text}, got {number:g}.")
        return number


def described(hyperparameters: Mapping[str, Hyperparameter]) -> dict[str, Parameter]:
    """As a record's help lists them."""
    return {
        name: Parameter(default, f"{meaning} It must be {limits.text}." if limits else meaning)
        for name, (default, meaning, limits) in hyperparameters.items()
    }
