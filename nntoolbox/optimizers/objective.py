"""What a training algorithm is given, an `Objective`, and what it gives back, one `Epoch` at a time."""

import math
from collections.abc import Iterator
from typing import NamedTuple, Protocol, TypeAlias

from nntoolbox.core.arrays import Array
from nntoolbox.core.releases import Release
from nntoolbox.optimizers.gauss_newton import Curvature

STEP_TOO_SMALL = "Minimum step size reached."


class Objective(Protocol):
    """The performance on the training set, as a function of a flat vector of the weights."""

    release: Release
    count: int  # of the targets
    share: float  # what the summed losses are multiplied by: 1 / count for a mean

    def value(self, w: Array) -> float: ...

    def value_and_gradient(self, w: Array) -> tuple[float, Array]: ...

    def curvature(self, w: Array) -> Curvature: ...


class Epoch(NamedTuple):
    w: Array
    perf: float
    states: tuple[float, ...] = ()  # in the order of the trainer's `states`
    stop: str = ""  # why the trainer cannot go on


Epochs: TypeAlias = Iterator[Epoch]


def length(vector: Array) -> float:
    return math.sqrt(vector.dot(vector))
