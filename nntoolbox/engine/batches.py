"""Data on its way through a network: independent `Samples`, or a `Series` whose steps depend on each other."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Literal, TypeVar

import numpy as np
from numpy.lib.stride_tricks import as_strided

from nntoolbox.core.arrays import Array, Indices
from nntoolbox.core.sequences import side_by_side
from nntoolbox.core.threads import even_parts, shared
from nntoolbox.engine.buffers import Buffers
from nntoolbox.engine.data import Inputs
from nntoolbox.engine.layers import copy_op
from nntoolbox.engine.passes import ForwardPass
from nntoolbox.engine.plan import Tap
from nntoolbox.engine.stepping import Transfers, step_through
from nntoolbox.processing.mappings import apply_all

Result = TypeVar("Result")

# Fewer chunks are done before a second thread has made up for its waking.
_LEAST_SHARED_CHUNKS, _MOST_RUNS = 6, 64


def summed_in_runs(work: Callable[[list[slice], int], Result], chunks: list[slice], is_thread_safe: bool) -> Result:
    """The sum of ``work(run, lane)`` over runs of the chunks, which threads share if they are many."""
    if len(chunks) < _LEAST_SHARED_CHUNKS or not is_thread_safe:
        return work(chunks, 0)
    return shared(work, [chunks[run] for run in even_parts(len(chunks), 1 + len(chunks) // _MOST_RUNS)])


class Samples:
    """Columns that do not depend on each other. `feeds` are indexed (delay, element, column), one for each slot."""

    step_width = 1  # the columns that make one step

    def __init__(self, buffers: Buffers, feeds: list[Array], columns: int, exact: bool = True) -> None:
        self.buffers, self.feeds, self.columns, self.exact = buffers, feeds, columns, exact
        self.records: dict[int, Array] = {}  # the outputs of the layers that are kept, for every column
        self.chunks = even_parts(columns, buffers.plan.width)
        self._identity = object()

    def take(self, chosen: Indices) -> Samples:
        return Samples(self.buffers, [feed.take(chosen, axis=2) for feed in self.feeds], len(chosen))

    def computed(self, columns: slice, lane: int = 0) -> ForwardPass:
        """A forward pass that holds these columns under the present weights."""
        forward = self.buffers.forward_pass(columns.stop - columns.start, lane)
        if forward.contents != (contents := (self._identity, columns.start)):
            for slot, feed in zip(forward.slots, self.feeds, strict=False):
                slot[...] = feed[:, :, columns]
            forward.contents, forward.version = contents, -1
        if forward.version != self.buffers.version:
            for op in forward.exact_ops if self.exact else forward.quick_ops:
                op()
            forward.version = self.buffers.version
        return forward

    def forward_passes(self) -> Iterator[tuple[ForwardPass, slice]]:
        for columns in self.chunks:
            yield self.computed(columns), columns

    def update_states(self) -> None:
        """Bring the feeds in line with the present weights. Those of independent samples always are."""

    def paired(self, buffer: Array, columns: Array) -> tuple[Array, Array]:
        """A one-step buffer, and a view of `columns` with the steps first. Axes of length 1 go, for speed."""
        split = columns.reshape(*columns.shape[:-1], self.columns // self.step_width, self.step_width)
        by_step = split.transpose(split.ndim - 2, *range(split.ndim - 2), -1)
        buffer = buffer.squeeze()
        return buffer, by_step.reshape(len(by_step), *buffer.shape)

    def transfers(self, kept: Iterable[int]) -> tuple[Transfers, Transfers]:
        """The loads and stores with which `step_through` takes a pass of one step through this batch."""
        forward = self.buffers.forward_pass(self.step_width)
        forward.contents, self._identity = None, object()
        stores = [self.paired(forward.layers[layer].a, self.records[layer]) for layer in kept]
        return list(map(self.paired, forward.slots, self.feeds)), stores


class Series(Samples):
    """Sequences, with their steps side by side. The feeds are windows on signals that start with their history."""

    def __init__(self, buffers: Buffers, inputs: Inputs, kept: Iterable[int] = (), exact: bool = True) -> None:
        plan = buffers.plan
        super().__init__(buffers, [], inputs.steps * inputs.samples, exact)
        self.steps, self.step_width = inputs.steps, inputs.samples
        signals = inputs.signals
        if plan.input_delay:
            signals = [np.concatenate(parts, axis=1) for parts in zip(inputs.input_history, signals, strict=True)]
        self._inputs = [apply_all(maps, side_by_side(x)) for maps, x in zip(plan.input_maps, signals, strict=True)]
        self._layers: dict[int, Array] = {}
        order: Literal["C", "F"] = "F" if self.step_width == 1 else "C"  # so that each step lies together
        for layer in {*plan.states, *kept}:
            past = plan.layer_delay * self.step_width
            signal = self._layers[layer] = np.zeros((plan.layers[layer].size, past + self.columns), order=order)
            self.records[layer] = signal[:, past:]
            if past:
                signal[:, :past] = side_by_side(inputs.layer_history[layer])
        self._find_feeds()
        # Otherwise every delayed layer output comes from the history, and the columns are independent.
        self.has_memory = self.steps > plan.shortest_state_delay and plan.state_size > 0
        self._states_version = -1

    def independent(self) -> Samples:
        """The columns as single samples, which they are if the series has no memory."""
        return Samples(self.buffers, self.feeds, self.columns)

    def forget_unknowns(self) -> None:
        """Read NaN in the inputs and the history as 0."""
        self._inputs = [np.nan_to_num(signal) for signal in self._inputs]
        for signal in self._layers.values():
            np.nan_to_num(signal, copy=False)
        self._find_feeds()

    def _find_feeds(self) -> None:
        taps = self.buffers.plan.feeds
        self.feeds = [self.window((self._layers if tap.from_layer else self._inputs)[tap.source], tap) for tap in taps]

    def window(self, signal: Array, tap: Tap) -> Array:
        """A view of a signal that starts with its history, as the tap sees it."""
        start = signal.shape[1] - self.columns - tap.delay * self.step_width
        first = signal[:, start : start + self.columns]
        if tap.length == 1:
            return first[None]
        return as_strided(first, (tap.length, *first.shape), (-self.step_width * signal.strides[1], *signal.strides))

    def update_states(self) -> None:
        plan = self.buffers.plan
        if not self.has_memory or self._states_version == self.buffers.version:
            return
        if plan.depth_in_time is None:
            self._step_through_feedback()
        else:
            # Without feedback, each pass over all the steps gets one more delayed connection right.
            for _ in range(plan.depth_in_time):
                self._record(plan.states)
        self._states_version = self.buffers.version

    def _step_through_feedback(self) -> None:
        plan, forward = self.buffers.plan, self.buffers.forward_pass(self.step_width)
        every_load, stores = self.transfers(plan.states)
        ops, loads = forward.ops_for(plan.before_states, exact=False), []
        for tap, (slot, source) in zip(plan.feeds, every_load, strict=True):
            if tap.from_layer and tap.delay == tap.length == 1:
                # The step before is still in the layer's buffer.
                slot[...] = source[0]
                ops.append(copy_op(forward.layers[tap.source].a.squeeze(), slot))
            else:
                loads.append((slot, source))
        step_through(range(self.steps), loads, ops, stores)

    def _record(self, layers: Iterable[int]) -> None:
        self._identity = object()
        for forward, columns in self.forward_passes():
            for layer in layers:
                self.records[layer][:, columns] = forward.layers[layer].a
        self._identity = object()

    def run(self) -> None:
        """Fill the records."""
        self.update_states()
        stepped = self.buffers.plan.states if self.has_memory and self.buffers.plan.depth_in_time is None else ()
        if rest := self.records.keys() - stepped:
            self._record(rest)

    def outputs(self) -> Array:
        """The network's outputs, from the records of its output layers."""
        raw = [self.records[layer] for layer in self.buffers.plan.outputs]
        return self.buffers.plan.restored(np.concatenate(raw) if raw else np.empty((0, self.columns)))

    def final_history(self, before: list[Array]) -> list[Array]:
        """What the layer delays hold at the end. Layers that are not kept stay as they were."""
        return [
            self._layers[layer][:, self.columns :].reshape(old.shape).copy() if layer in self._layers else old
            for layer, old in enumerate(before)
        ]
