"""What `train` leaves in the workspace for the training window, which `plots/` draws."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

import numpy as np

from nntoolbox.core.arrays import Array
from nntoolbox.core.errors import ArgumentError
from nntoolbox.engine.buffers import Buffers
from nntoolbox.engine.data import Inputs
from nntoolbox.engine.plan import Plan
from nntoolbox.engine.simulation import simulate
from nntoolbox.model.network import Network
from nntoolbox.training.data_set import DataSet
from nntoolbox.training.record import TrainingRecord


class Training(NamedTuple):
    """One call of `train`, finished or not. What the caller does with its data and results later leaves it as it is."""

    returned: Network
    plan: Plan  # with the weights, it stands in for a copy of the network, which would slow short trainings
    weights: Array
    signals: list[Array]
    given: Inputs  # whose own signals may have changed since
    targets: Array | None
    fields: dict[str, Any]  # of the record; `stop` is empty while training goes on

    @property
    def inputs(self) -> Inputs:
        return self.given._replace(signals=self.signals)

    def record(self) -> TrainingRecord:
        return TrainingRecord(self.fields)

    def _buffers(self) -> Buffers:
        buffers = Buffers(self.plan)
        buffers.weights[...] = self.weights
        return buffers

    def network(self) -> Network:
        if self.returned.cached_plan is not self.plan:
            raise ArgumentError("This plot needs the network, whose structure has been changed since it was trained.")
        net = self.returned.copy()
        self._buffers().store(net)
        return net

    def outputs(self) -> Array:
        """In the form of `targets`: a row per output element, and the steps side by side."""
        return simulate(self._buffers(), self.inputs)[0]


def snapshot(net: Network, buffers: Buffers, data_set: DataSet, record: TrainingRecord) -> Training:
    inputs, targets, _ = data_set
    if not buffers.plan.is_static:
        before = [x.copy() for x in inputs.input_history], [x.copy() for x in inputs.layer_history]
        inputs = inputs._replace(input_history=before[0], layer_history=before[1])
    signals, targets = [*map(np.ndarray.copy, inputs.signals)], None if targets is None else targets.copy()
    return Training(net, buffers.plan, buffers.weights.copy(), signals, inputs, targets, vars(record).copy())


class Watcher(Protocol):
    def look(self, so_far: Callable[[], Training]) -> bool:
        """Called many times a second during a long training. True stops it."""

    def note_end(self) -> None:
        """Called after each training, even one that failed."""

    def close(self) -> None:
        """Called when it is to follow no more trainings."""


class Trainings:
    """A workspace's last training with ``showWindow`` on, and the window that follows its trainings, if one does."""

    last: Training | None = None
    watcher: Watcher | None = None

    def close(self) -> None:
        if self.watcher:
            self.watcher.close()
        self.watcher = None
