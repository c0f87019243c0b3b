"""`RuleUpdates`: each weight's and bias's own learning rule, bound to the buffers of one forward pass."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import pairwise

import numpy as np

from nntoolbox.core.arrays import Array
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.messages import counted
from nntoolbox.engine.batches import Samples
from nntoolbox.engine.layers import DistanceLayer, Op
from nntoolbox.engine.loss import Loss
from nntoolbox.engine.passes import ForwardPass
from nntoolbox.engine.stepping import step_through
from nntoolbox.functions.learning import Signals, learngd
from nntoolbox.functions.transfer import compet
from nntoolbox.model.network import Network
from nntoolbox.training.weight_groups import WeightGroup


class RuleUpdates:
    """`ops` change the weights from what the forward pass holds, once the slots in `needs` are filled for its columns.

    Gradients stop at the delays, unless `downhill` gives the true one.
    """

    def __init__(
        self, net: Network, groups: list[WeightGroup], batch: Samples, forward: ForwardPass, loss: Loss | None,
        downhill: Callable[[], Array] | None = None,
    ) -> None:  # fmt: skip
        self._net, self._forward, self._weights = net, forward, batch.buffers.weights
        reads = {name for group in groups for name in group.rule.reads}
        self.ops: list[Op] = []
        # Each slot that must be filled, and the matrix with a column per sample that fills it.
        self.needs: list[tuple[Array, Array]] = []
        if loss and "e" in reads:
            self._find_errors(loss)
        # Plain descent at one rate adds the gradient as it is, once the rate has gone into the errors.
        self._rate_in_errors = all(group.method == (learngd, groups[0].numbers) for group in groups) and not (
            downhill or (loss and loss.measure.regularization)
        )
        if loss and reads & {"gW", "gA"}:
            self._find_gradient(loss, reads, downhill, groups[0].numbers["lr"] if self._rate_in_errors else 1)
        if reads == {"gW"} and all(one.continues_with(other) for one, other in pairwise(groups)):
            # A rule that reads only the gradient can update every layer at once.
            self._bind(groups[0], self._flat_signals(slice(groups[0].span.start, groups[-1].span.stop)))
        else:
            for group in groups:
                self._bind(group, self._signals(group))

    def _slot(self, source: Array) -> Array:
        self.needs.append((slot := np.empty((len(source), self._forward.width)), source))
        return slot

    def _find_errors(self, loss: Loss) -> None:
        """In the layers' own units."""
        plan, raw = loss.plan, self._forward.output
        errors = np.empty(raw.shape)
        self._errors = {layer: errors[rows] for layer, rows in zip(plan.outputs, plan.raw_rows, strict=True)}
        self.ops.append(partial(np.subtract, self._slot(plan.in_layer_units(loss.targets)), raw, errors))
        if loss.error_weights is not None:
            error_weights = (
                loss.error_weights if plan.scales_outputs_alone else loss.error_weights.min(axis=0, keepdims=True)
            )
            self.ops.append(partial(np.multiply, errors, self._slot(error_weights), errors))

    def _find_gradient(self, loss: Loss, reads: set[str], downhill: Callable[[], Array] | None, rate: float) -> None:
        if type(loss) is not Loss:
            raise ArgumentError(f"Learning rules cannot follow {loss.function.name}. Train by trainscg or traingdx.")
        plan, raw, descent = loss.plan, self._forward.output, loss.function.descent
        self._backward = backward = self._forward.backward(plan.outputs, keep_outputs="gA" in reads)
        targets, shares = self._slot(loss.targets), rate * loss.step_weights(self._forward.width)
        shares = self._slot(shares) if shares.ndim else np.array(shares)

        def seed() -> None:
            actual = plan.restored(raw)
            backward.seed[...] = plan.backward_through_outputs(descent(targets - actual, actual, targets) * shares)

        def penalise() -> None:
            backward.gradient[plan.learning] -= loss.measure.penalty_gradient(self._weights[plan.learning])

        if loss.function.squared and not plan.processes_outputs and not shares.ndim:
            errors, twice = np.empty(raw.shape), np.full(raw.shape, 2 * shares)
            self.ops += [partial(np.subtract, targets, raw, errors), partial(np.multiply, errors, twice, backward.seed)]
        else:
            self.ops.append(seed)
        self.ops += backward.ops
        if downhill:
            self.ops.append(lambda: backward.gradient.__setitem__(plan.learning, downhill()))
        elif "gW" in reads:
            self.ops += backward.gradient_ops
            if loss.measure.regularization:
                self.ops.append(penalise)

    def _flat_signals(self, span: slice) -> Signals:
        signals = Signals()
        signals.w, signals.gW = self._weights[span], self._backward.gradient[span]
        return signals

    def _signals(self, group: WeightGroup) -> Signals:
        index, reads, signals = group.spec.layer, group.rule.reads, Signals()
        layer = self._forward.layers[index]
        signals.w, signals.p, signals.n, signals.a = layer.w[:, group.rows], layer.x[group.rows], layer.n, layer.a
        if self._forward.width == 1:
            signals.has_one_winner = group.spec.transfer is compet
            if isinstance(layer, DistanceLayer) and group.rows == group.spec.terms[-1].rows:
                signals.offsets = layer.offsets.T
        if "n" in reads and isinstance(layer, DistanceLayer) and layer.only_ranks:
            signals.n = np.empty(layer.n.shape)
            self.ops.append(lambda: np.negative(np.sqrt(-layer.n), signals.n))
        if "e" in reads:
            if index not in self._errors:
                raise ArgumentError(
                    f"{group.rule.name} needs errors, but layer {counted(index)} has no targets. Use learngd."
                )
            signals.e = self._errors[index]
        if "gW" in reads:
            signals.gW = group.spec.matrix(self._backward.gradient)[:, group.rows]
        if "gA" in reads:
            signals.gA = self._backward.by_output[index]
        if "d" in reads:
            signals.d = self._net.layer_list[index].distances
            if not signals.d.size:
                raise ArgumentError(
                    f"{group.rule.name} needs layer {counted(index)}'s topologyFcn and distanceFcn to be set."
                )
        return signals

    def _bind(self, group: WeightGroup, signals: Signals) -> None:
        change, numbers, weights, add = group.rule.change, tuple(group.numbers.values()), signals.w, np.add
        if self._rate_in_errors:
            self.ops.append(partial(add, weights, signals.gW, weights))
        else:
            self.ops.append(lambda: add(weights, change(signals, *numbers), weights))


def stepper(
    net: Network, groups: list[WeightGroup], batch: Samples, loss: Loss | None, kept: Iterable[int] = ()
) -> Callable[[Sequence[int]], None]:
    """A function that presents the batch's steps in a given order, and learns after each."""
    forward = batch.buffers.forward_pass(batch.step_width)
    updates = RuleUpdates(net, groups, batch, forward, loss)
    loads, stores = batch.transfers({*kept, *(batch.buffers.plan.states if batch.records else ())})
    loads += [batch.paired(slot, source) for slot, source in updates.needs]
    # Rules take the size of a gradient, not just its sign, so the last bit of a transfer function cannot matter.
    ops = forward.quick_ops + updates.ops

    def present(order: Sequence[int]) -> None:
        step_through(order, loads, ops, stores)
        forward.contents = None

    return present
