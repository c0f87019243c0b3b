"""`Learner`: each weight's and bias's own learning rule, bound to the buffers of one sweep."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import pairwise

import numpy as np

from nntoolbox.core.arrays import Array
from nntoolbox.core.errors import ArgumentError
from nntoolbox.engine.batches import Samples
from nntoolbox.engine.layers import DistanceLayer, Op
from nntoolbox.engine.scoring import Fit
from nntoolbox.engine.stepping import step_through
from nntoolbox.engine.sweep import Sweep
from nntoolbox.functions.learning import Signals, learngd
from nntoolbox.functions.transfer import compet
from nntoolbox.model.network import Network
from nntoolbox.training.patches import Patch


class Learner:
    """`ops` change the weights from what the sweep holds, once the slots in `needs` are filled for its columns.

    Gradients stop at the delays, unless `downhill` gives the true one.
    """

    def __init__(
        self, net: Network, patches: list[Patch], batch: Samples, sweep: Sweep, fit: Fit | None,
        downhill: Callable[[], Array] | None = None,
    ) -> None:  # fmt: skip
        self._net, self._sweep, self._weights = net, sweep, batch.bench.weights
        reads = {name for patch in patches for name in patch.rule.reads}
        self.ops: list[Op] = []
        # Each slot that must be filled, and the matrix with a column per sample that fills it.
        self.needs: list[tuple[Array, Array]] = []
        if fit and "e" in reads:
            self._find_errors(fit)
        # Plain descent at one rate adds the gradient as it is, once the rate has gone into the errors.
        self._rate_in_errors = all(patch.method == (learngd, patches[0].numbers) for patch in patches) and not (
            downhill or (fit and fit.measure.regularization)
        )
        if fit and reads & {"gW", "gA"}:
            self._find_gradient(fit, reads, downhill, patches[0].numbers["lr"] if self._rate_in_errors else 1)
        if reads == {"gW"} and all(one.continues_with(other) for one, other in pairwise(patches)):
            # A rule that reads only the gradient can update every layer at once.
            self._bind(patches[0], self._flat_signals(slice(patches[0].span.start, patches[-1].span.stop)))
        else:
            for patch in patches:
                self._bind(patch, self._signals(patch))

    def _slot(self, source: Array) -> Array:
        self.needs.append((slot := np.empty((len(source), self._sweep.width)), source))
        return slot

    def _find_errors(self, fit: Fit) -> None:
        """In the layers' own units."""
        plan, raw = fit.plan, self._sweep.output
        errors = np.empty(raw.shape)
        self._errors = {layer: errors[rows] for layer, rows in zip(plan.outputs, plan.raw_rows, strict=True)}
        self.ops.append(partial(np.subtract, self._slot(plan.in_layer_units(fit.targets)), raw, errors))
        if fit.emphasis is not None:
            emphasis = fit.emphasis if plan.scales_outputs_alone else fit.emphasis.min(axis=0, keepdims=True)
            self.ops.append(partial(np.multiply, errors, self._slot(emphasis), errors))

    def _find_gradient(self, fit: Fit, reads: set[str], downhill: Callable[[], Array] | None, rate: float) -> None:
        plan, raw, descent = fit.plan, self._sweep.output, fit.function.descent
        self._backward = backward = self._sweep.backward(plan.outputs, keep_outputs="gA" in reads)
        targets, shares = self._slot(fit.targets), rate * fit.step_weights(self._sweep.width)
        shares = self._slot(shares) if shares.ndim else np.array(shares)

        def seed() -> None:
            actual = plan.restored(raw)
            backward.seed[...] = plan.pulled_through_outputs(descent(targets - actual, actual) * shares)

        def penalise() -> None:
            backward.gradient[plan.learning] -= fit.measure.penalty_gradient(self._weights[plan.learning])

        if fit.function.squared and not plan.processes_outputs and not shares.ndim:
            errors, twice = np.empty(raw.shape), np.full(raw.shape, 2 * shares)
            self.ops += [partial(np.subtract, targets, raw, errors), partial(np.multiply, errors, twice, backward.seed)]
        else:
            self.ops.append(seed)
        self.ops += backward.ops
        if downhill:
            self.ops.append(lambda: backward.gradient.__setitem__(plan.learning, downhill()))
        elif "gW" in reads:
            self.ops += backward.gradient_ops + [penalise] * bool(fit.measure.regularization)

    def _flat_signals(self, span: slice) -> Signals:
        signals = Signals()
        signals.w, signals.gW = self._weights[span], self._backward.gradient[span]
        return signals

    def _signals(self, patch: Patch) -> Signals:
        index, reads, signals = patch.stage.layer, patch.rule.reads, Signals()
        layer = self._sweep.layers[index]
        signals.w, signals.p, signals.n, signals.a = layer.w[:, patch.rows], layer.x[patch.rows], layer.n, layer.a
        if self._sweep.width == 1:
            signals.has_one_winner = patch.stage.transfer is compet
            if isinstance(layer, DistanceLayer) and patch.rows == patch.stage.terms[-1].rows:
                signals.offsets = layer.offsets.T
        if "n" in reads and isinstance(layer, DistanceLayer) and layer.only_ranks:
            signals.n = np.empty(layer.n.shape)
            self.ops.append(lambda: np.negative(np.sqrt(-layer.n), signals.n))
        if "e" in reads:
            if index not in self._errors:
                raise ArgumentError(f"{patch.rule.name} needs errors, but layer {index} has no targets. Use learngd.")
            signals.e = self._errors[index]
        if "gW" in reads:
            signals.gW = patch.stage.matrix(self._backward.gradient)[:, patch.rows]
        if "gA" in reads:
            signals.gA = self._backward.by_output[index]
        if "d" in reads:
            signals.d = self._net._layers[index].distances
            if not signals.d.size:
                raise ArgumentError(f"{patch.rule.name} needs layer {index}'s topologyFcn and distanceFcn to be set.")
        return signals

    def _bind(self, patch: Patch, signals: Signals) -> None:
        change, numbers, weights, add = patch.rule.change, tuple(patch.numbers.values()), signals.w, np.add
        if self._rate_in_errors:
            self.ops.append(partial(add, weights, signals.gW, weights))
        else:
            self.ops.append(lambda: add(weights, change(signals, *numbers), weights))


def stepper(
    net: Network, patches: list[Patch], batch: Samples, fit: Fit | None, kept: Iterable[int] = ()
) -> Callable[[Sequence[int]], None]:
    """A function that presents the batch's steps in a given order, and learns after each."""
    sweep = batch.bench.sweep(batch.group)
    learner = Learner(net, patches, batch, sweep, fit)
    loads, stores = batch.transfers({*kept, *(batch.bench.plan.states if batch.records else ())})
    loads += [batch.paired(slot, source) for slot, source in learner.needs]
    # Rules take the size of a gradient, not just its sign, so the last bit of a transfer function cannot matter.
    ops = sweep.quick_ops + learner.ops

    def present(order: Sequence[int]) -> None:
        step_through(order, loads, ops, stores)
        sweep.contents = None

    return present
