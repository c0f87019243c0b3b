"""What a training function is: its parameters' defaults, and a generator of epochs over a flat weight vector.

The generator yields the starting point as epoch 0, and takes a step each time it is resumed. It never changes a
vector in place. The one training loop decides when to stop.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from typing import Any, ClassVar, NamedTuple, Protocol, TypeAlias

from nntoolbox.core.arrays import Array
from nntoolbox.core.registry import Record
from nntoolbox.core.releases import Release
from nntoolbox.core.struct import Struct
from nntoolbox.optimizers.gauss_newton import Curvature


class Objective(Protocol):
    """The performance on the training set, as a function of the weights."""

    release: Release
    count: int  # of the targets
    share: float  # what the summed losses are multiplied by: 1 / count for a mean

    def value(self, w: Array) -> float: ...

    def value_and_gradient(self, w: Array) -> tuple[float, Array]:
        """The value and the gradient."""

    def curvature(self, w: Array) -> Curvature: ...


class Epoch(NamedTuple):
    w: Array
    perf: float
    states: tuple[float, ...] = ()  # in the order of the trainer's `states`
    stop: str = ""  # why the trainer cannot go on


Epochs: TypeAlias = Iterator[Epoch]

# The parameters that the training loop reads, in MATLAB's order.
LOOP_DEFAULTS = {"showWindow": True, "showCommandLine": False, "show": 25, "epochs": 1000, "time": math.inf}


class Trainer(Record):
    """Name it in ``net.trainFcn``, or call it with the arguments of `train` to use it once."""

    kind = "training function"
    # The training part, which lies above this one, puts `train` here.
    driver: ClassVar[Callable[..., Any]]

    def __init__(
        self,
        epochs: Callable[..., Epochs],
        defaults: dict[str, Any],
        states: tuple[str, ...] = ("gradient",),
        *,
        needs_squares: bool = False,
        keeps_matrix: bool = False,
    ) -> None:
        super().__init__(epochs, LOOP_DEFAULTS | defaults)
        self.epochs, self.states = epochs, states
        self.needs_squares, self.keeps_matrix = needs_squares, keeps_matrix
        # The generator's arguments after the objective and the weights.
        self.own_parameters = epochs.__code__.co_varnames[2 : epochs.__code__.co_argcount]

    def __call__(self, net: Any, *arguments: Any, **named: Any) -> Any:
        if isinstance(net, str) and net in ("defaults", "pdefaults", "defaultParam"):
            return self.parameters()
        return Trainer.driver(self, net, *arguments, **named)


def trainer(
    states: str = "gradient", needs_squares: bool = False, keeps_matrix: bool = False, **defaults: Any
) -> Callable[[Callable[..., Epochs]], Trainer]:
    """Register a generator ``f(objective, w, ...)``, whose further arguments are fields of ``net.trainParam``."""
    parameters = {"goal": 0, "min_grad": 1e-5, "max_fail": 6} | vars(Struct(**defaults))
    return lambda epochs: Trainer(
        epochs, parameters, tuple(states.split()), needs_squares=needs_squares, keeps_matrix=keeps_matrix
    )


def length(vector: Array) -> float:
    return math.sqrt(vector.dot(vector))
