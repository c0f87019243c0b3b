"""One pass through every layer for a fixed number of columns, and the pass back.

A pass knows nothing of time: inputs and delayed layer outputs are fed into its slots from outside.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property, partial
from typing import Literal

import numpy as np

from nntoolbox.core.arrays import Array
from nntoolbox.engine.layers import GeneralLayer, Op, copy_op, layer_for, rescale_faint_columns
from nntoolbox.engine.plan import Plan, consecutive
from nntoolbox.functions.transfer import purelin


class ForwardPass:
    """Every layer's input, net input and output for `width` columns, and the calls that compute them."""

    def __init__(self, plan: Plan, weights: Array, width: int) -> None:
        self.plan, self.width = plan, width
        stacks = [np.ones((spec.rows, width)) for spec in plan.layers]
        # A slot for each of the plan's feeds, indexed (delay, element, column).
        self.slots = [_by_delay(stacks[tap.key[1]][tap.rows], tap.length) for tap in plan.feeds]
        self.first_slot = self.slots[0].ravel() if self.slots else np.zeros(0)
        self.layers: dict[int, GeneralLayer] = {}
        self._follow_ups: dict[int, list[Op]] = {}
        direct = [tap for spec in plan.ordered_layers for tap in spec.taps if tap.is_direct]
        for spec in plan.ordered_layers:
            # A layer writes straight into the stacked input of the first layer that reads it.
            readers = [stacks[tap.key[1]][tap.rows] for tap in direct if tap.source == spec.layer]
            a = readers[0] if readers else np.zeros((spec.size, width))
            self.layers[spec.layer] = layer_for(spec, weights, stacks[spec.layer], a)
            self._follow_ups[spec.layer] = [copy_op(a, reader) for reader in readers[1:]]
            if spec.layer in plan.scale_free_layers:
                self._follow_ups[spec.layer].insert(0, partial(rescale_faint_columns, self.layers[spec.layer].n, a))
        self._stacking: list[Op] = []
        outputs = [self.layers[layer].a for layer in plan.outputs]
        self.output = outputs[0] if len(outputs) == 1 else np.zeros((sum(map(len, outputs)), width))
        if len(outputs) > 1:
            self._stacking.append(partial(np.concatenate, outputs, 0, self.output))
        # What the slots hold, and for which weights the layers were last computed.
        self.contents: object = None
        self.version = -1
        self._backwards: dict[object, BackwardPass] = {}

    def ops_for(self, layers: Iterable[int], exact: bool) -> list[Op]:
        chosen = [index for index in self.layers if index in layers]
        return [op for index in chosen for op in (*self.layers[index].forward_ops(exact), *self._follow_ups[index])]

    @cached_property
    def exact_ops(self) -> list[Op]:
        return self.ops_for(self.layers, exact=True) + self._stacking

    @cached_property
    def quick_ops(self) -> list[Op]:
        """The same to within rounding."""
        return self.ops_for(self.layers, exact=False) + self._stacking

    def backward(self, seeded: tuple[int, ...], seeds: int = 0, keep_outputs: bool = False) -> BackwardPass:
        if (key := (seeded, seeds, keep_outputs)) not in self._backwards:
            self._backwards[key] = BackwardPass(self, seeded, (seeds,) if seeds else (), keep_outputs)
        return self._backwards[key]


def _by_delay(rows: Array, delays: int) -> Array:
    return rows.reshape(delays, len(rows) // delays, rows.shape[1])


class BackwardPass:
    """Backpropagates derivatives from the outputs of the `seeded` layers. Write `seed` anew before each `run`."""

    def __init__(
        self, forward: ForwardPass, seeded: tuple[int, ...], lead: tuple[int, ...] = (), keep_outputs: bool = False,
        slopes: dict[int, Array] | None = None,
    ) -> None:  # fmt: skip
        """`slopes` are slots with the transfer functions' derivatives. Plain layers then need no forward pass."""
        self._layers, self._size = forward.layers, forward.plan.size
        self.deltas = {index: np.zeros((*lead, *layer.a.shape)) for index, layer in forward.layers.items()}
        self.by_output = {index: np.zeros(delta.shape) for index, delta in self.deltas.items() if keep_outputs}
        self.ops: list[Op] = []
        self._jacobians: dict[str, tuple[Array, list[Op]]] = {}
        reached = self._scatter_seed(seeded, lead, forward.width)
        for index, layer in reversed(forward.layers.items()):
            if index not in reached:
                continue
            delta = self.deltas[index]
            if keep_outputs:
                self.ops.append(copy_op(delta, self.by_output[index]))
            if slopes and index in slopes:
                self.ops.append(partial(np.multiply, delta, slopes[index], delta))
            elif layer.spec.transfer is not purelin:
                self.ops += layer.spec.transfer.backward_calls(layer.n, layer.a, delta[0] if lead == (1,) else delta)
            for tap in layer.spec.taps:
                if tap.is_direct:
                    total = self.deltas[tap.source]
                    if tap.source in reached:
                        share = np.empty(total.shape)
                        self.ops += [layer.by_tap_op(tap, delta, share), copy_op(share, total, add=True)]
                    else:
                        self.ops.append(layer.by_tap_op(tap, delta, total))
                    reached.add(tap.source)

    def _scatter_seed(self, seeded: tuple[int, ...], lead: tuple[int, ...], width: int) -> set[int]:
        if len(seeded) == 1:
            self.seed = self.deltas[seeded[0]]
            return set(seeded)
        sizes = [self._layers[index].spec.size for index in seeded]
        self.seed = np.zeros((*lead, sum(sizes), width))
        for k, (index, rows) in enumerate(zip(seeded, consecutive(sizes), strict=True)):
            if index in seeded[:k] or lead:
                self.ops.append(copy_op(self.seed[..., rows, :], self.deltas[index], add=index in seeded[:k]))
            else:
                self.deltas[index] = self.seed[rows]
        return set(seeded)

    def run(self) -> None:
        for op in self.ops:
            op()

    @cached_property
    def gradient(self) -> Array:
        """The flat vector that `gradient_ops` write."""
        return np.zeros(self._size)

    @cached_property
    def gradient_ops(self) -> list[Op]:
        return [
            layer.gradient_op(self.deltas[index], layer.spec.matrix(self.gradient).T)
            for index, layer in self._layers.items()
        ]

    def summed(self) -> Array:
        """Run, and give the derivatives by the weights, summed over the columns. The next run overwrites them."""
        for op in self.ops + self.gradient_ops:
            op()
        return self.gradient

    def jacobian(self, order: Literal["C", "F"] = "C") -> Array:
        """After a run, the derivatives indexed (weight, seed, column), in this order in memory, until the next."""
        if order not in self._jacobians:
            result, ops = np.empty((self._size, *self.seed.shape[::2]), order=order), []
            for index, layer in self._layers.items():
                own = result[layer.spec.span].reshape(layer.spec.rows, layer.spec.size, *result.shape[1:])
                ops.append(layer.jacobian_op(self.deltas[index], own))
            self._jacobians[order] = result, ops
        result, ops = self._jacobians[order]
        for op in ops:
            op()
        return result
