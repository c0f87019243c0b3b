"""`Buffers`: the arrays in which one call computes, kept with the plan for the next call to reuse."""

from __future__ import annotations

import numpy as np

from nntoolbox.engine.passes import ForwardPass
from nntoolbox.engine.plan import Plan, plan_of
from nntoolbox.model.network import Network

_MOST_KEPT_PASSES = 6


class Buffers:
    """A flat copy of a network's weights and the passes that read it. Use it in a ``with`` block, to be reused."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.weights = plan, np.zeros(plan.size)
        self.version = 0  # changes whenever the weights do
        self._matrices = [spec.weights(self.weights, term) for spec in plan.layers for term in spec.terms]
        self._passes: dict[int | tuple[int, int], ForwardPass] = {}
        self._oversized = False

    def forward_pass(self, width: int, lane: int = 0) -> ForwardPass:
        """Each thread that shares a call's work has a lane, with passes of its own."""
        if (key := (width, lane) if lane else width) not in self._passes:
            self._passes[key] = ForwardPass(self.plan, self.weights, width)
            widths = [forward.width for forward in list(self._passes.values())]
            self._oversized |= sum(widths) > 2 * self.plan.width or len(widths) > _MOST_KEPT_PASSES
        return self._passes[key]

    def load(self, net: Network) -> None:
        values = iter(net.weights_by_key.values())
        for matrix in self._matrices:
            matrix[...] = next(values)
        self.version += 1

    def store(self, net: Network) -> None:
        weights = net.weights_by_key
        weights.update({key: matrix.copy() for key, matrix in zip(weights, self._matrices, strict=True)})

    def __enter__(self) -> Buffers:
        return self

    def put_back(self, *error: object) -> None:
        if not self._oversized:
            self.plan.spare_buffers.append(self)

    __exit__ = put_back


def buffers_for(net: Network) -> Buffers:
    """Buffers with the network's weights. Taking them off the list keeps two threads from sharing them."""
    plan = net.cached_plan or plan_of(net)
    try:
        buffers: Buffers = plan.spare_buffers.pop()
    except IndexError:
        buffers = Buffers(plan)
    buffers.load(net)
    return buffers
