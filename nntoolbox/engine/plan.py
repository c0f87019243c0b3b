"""`Plan`: what the engine works out once about a network's structure."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from itertools import accumulate, groupby, pairwise
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from nntoolbox.core.arrays import Array, Indices
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.messages import counted, subscripted
from nntoolbox.functions.transfer import Transfer, UserTransfer, compet, radbas
from nntoolbox.functions.weighting import NetInput, SharedWeights, WeightFunction, dotprod, netsum, normprod
from nntoolbox.model.layers import Key
from nntoolbox.model.network import Network
from nntoolbox.model.wiring import weight_name
from nntoolbox.processing.mappings import Mapping, Scale, apply_all, backward_all, reverse_all

Direction: TypeAlias = Callable[[tuple[Mapping, ...], Array], Array]

# A pass's buffers should stay near the processor's cache, yet be wide enough for matrix products to run well, and for
# threads to spend little time handing over the interpreter's lock.
_CACHED_ELEMENTS, _LEAST_WIDTH, _MOST_ELEMENTS = 256_000, 1024, 1_000_000


class Tap(NamedTuple):
    """Consecutive delays of one input or layer, and the rows that they fill in a layer's stacked input."""

    key: Key
    delay: int
    length: int
    rows: slice

    @property
    def source(self) -> int:
        return self.key[2]

    @property
    def from_layer(self) -> bool:
        return self.key[0] == "LW"

    @property
    def is_direct(self) -> bool:
        """Whether it is another layer's output at the same step. Every other tap is fed from outside a pass."""
        return self.from_layer and not self.delay


class WeightTerm(NamedTuple):
    """A weight or bias, and the rows of the stacked input that it weighs."""

    key: Key
    rows: slice
    function: WeightFunction


class LayerSpec(NamedTuple):
    """A layer. Its bias and weights lie side by side as one matrix, over one stacked input that starts with a 1."""

    layer: int
    size: int
    rows: int
    span: slice  # of the flat weight vector
    terms: tuple[WeightTerm, ...]
    taps: tuple[Tap, ...]
    net_input: NetInput
    transfer: Transfer

    @property
    def is_plain(self) -> bool:
        """Whether the net input is one matrix product."""
        return self.net_input is netsum and all(term.function is dotprod for term in self.terms)

    def matrix(self, flat: Array) -> Array:
        """This layer's part of a flat vector, as a view."""
        return flat[self.span].reshape(self.rows, self.size).T

    def place(self, term: WeightTerm) -> slice:
        """Where a term's weights lie in a flat vector. Shared ones fill only the start of their columns."""
        start = self.span.start + term.rows.start * self.size
        return slice(start, start + math.prod(self.shape(term)))

    def shape(self, term: WeightTerm) -> tuple[int, int]:
        return term.function.weight_shape(self.size, term.rows.stop - term.rows.start)

    def weights(self, flat: Array, term: WeightTerm) -> Array:
        """A term's matrix in a flat vector, as a view."""
        return flat[self.place(term)].reshape(self.shape(term)[::-1]).T


def consecutive(sizes: Any) -> list[slice]:
    """The slices that hold parts of these sizes, one after the other."""
    return [slice(*ends) for ends in pairwise(accumulate(sizes, initial=0))]


def _taps(key: Key, delays: tuple[int, ...], rows: slice) -> list[Tap]:
    size = (rows.stop - rows.start) // len(delays)
    runs = groupby(range(len(delays)), lambda k: (delays[k] - k, key[0] == "LW" and not delays[k]))
    return [
        Tap(key, delays[run[0]], len(run), slice(rows.start + run[0] * size, rows.start + (run[-1] + 1) * size))
        for run in (list(positions) for _, positions in runs)
    ]


def _layer_spec(net: Network, index: int, start: int) -> LayerSpec:
    layer, keys = net.layer_list[index], [key for key in net.links_by_key if key[1] == index]
    terms = tuple(
        WeightTerm(key, rows, net.links_by_key[key].weight_function)
        for key, rows in zip(keys, consecutive(net.links_by_key[key].source_rows() for key in keys), strict=True)
    )
    for key, columns, function in terms:
        inputs = columns.stop - columns.start
        if isinstance(function, SharedWeights) and layer.size and inputs and not net.weights_by_key[key].size:
            raise SizeError(
                f"{weight_name(key)}: {function.name} cannot lead from {inputs} values to {layer.size} neurons. "
                f"It needs {'as many' if function.longest == 1 else 'at most as many'} neurons as values."
            )
    taps = tuple(
        tap for key, rows, _ in terms if key[0] != "b" for tap in _taps(key, net.links_by_key[key].tap_delays, rows)
    )
    rows = terms[-1].rows.stop if terms else 0
    span, net_input = slice(start, start + rows * layer.size), NetInput.find(layer.netInputFcn, "netInputFcn")
    return LayerSpec(index, layer.size, rows, span, terms, taps, net_input, layer.transfer_record)


def _in_order(specs: list[LayerSpec]) -> list[LayerSpec]:
    sources = {spec.layer: [tap.source for tap in spec.taps if tap.is_direct] for spec in specs}
    try:
        return [specs[index] for index in TopologicalSorter(sources).static_order()]
    except CycleError as error:
        source, reader = error.args[1][:2]
        raise ArgumentError(
            f"Layers {sorted({counted(layer) for layer in error.args[1]})} form a loop with no delay. "
            f"Give one of its connections a delay, as in {subscripted('net.layerWeights', reader, source)}.delays = 1."
        ) from None


def _ignores_scale(reader: LayerSpec, tap: Tap) -> bool:
    """Whether a layer's output stays the same when each column that it reads from the tap is scaled."""
    term = next(term for term in reader.terms if term.key == tap.key)
    if not tap.is_direct or term.rows != tap.rows:
        return False
    return term.function is normprod or (reader.transfer is compet and reader.is_plain and len(reader.terms) == 1)


def _scale_free_layers(specs: list[LayerSpec], outputs: tuple[int, ...]) -> frozenset[int]:
    """The radbas layers of which only the ratios within a column matter, as in `newpnn` and `newgrnn`."""
    radial = {spec.layer for spec in specs if spec.transfer is radbas and spec.size} - set(outputs)
    reads = [(spec, tap) for spec in specs for tap in spec.taps if tap.from_layer and tap.source in radial]
    return frozenset(radial - {tap.source for spec, tap in reads if not _ignores_scale(spec, tap)})


def _depth_in_time(specs: list[LayerSpec]) -> int | None:
    """The most delayed connections on any path between layers, or None if there is feedback."""
    taps = {spec.layer: [tap for tap in spec.taps if tap.from_layer] for spec in specs}
    depths: dict[int, int] = {}
    try:
        for layer in TopologicalSorter({i: [tap.source for tap in taps[i]] for i in taps}).static_order():
            depths[layer] = max((depths[tap.source] + bool(tap.delay) for tap in taps[layer]), default=0)
    except CycleError:
        return None
    return max(depths.values(), default=0)


class Plan:
    """The order of the layers, the layout of the weights and the processing. Copies of a network share it."""

    def __init__(self, net: Network) -> None:
        self.layers: list[LayerSpec] = []
        self.size = 0
        for index in range(net.numLayers):
            self.layers.append(_layer_spec(net, index, self.size))
            self.size = self.layers[-1].span.stop
        self.ordered_layers = _in_order(self.layers)
        learns = np.zeros(self.size, dtype=bool)
        for spec in self.layers:
            for term in spec.terms:
                learns[spec.place(term)] = net.links_by_key[term.key].learn
        self.learning: Indices | slice = slice(None) if learns.all() else np.flatnonzero(learns)

        self.input_sizes = net.input_sizes
        self.input_maps = [port.mappings() for port in net.input_list]
        self.outputs = tuple(net.outputs_by_layer)
        self.output_sizes = net.output_sizes
        self.output_rows = sum(self.output_sizes)
        self.output_maps = [port.mappings() for port in net.outputs_by_layer.values()]
        self._target_rows = consecutive(self.output_sizes)
        self.raw_rows = consecutive(self.layers[layer].size for layer in self.outputs)
        self.processes_outputs = any(self.output_maps)
        self.scales_outputs_alone = all(isinstance(m, Scale) for maps in self.output_maps for m in maps)

        # Users' own functions run only in the thread that called.
        self.is_thread_safe = not any(isinstance(spec.transfer, UserTransfer) for spec in self.layers)
        self.scale_free_layers = _scale_free_layers(self.layers, self.outputs)

        self.feeds = [tap for spec in self.ordered_layers for tap in spec.taps if not tap.is_direct]
        self.delayed = delayed = [tap for tap in self.feeds if tap.from_layer]
        self.input_delay, self.layer_delay = net.numInputDelays, net.numLayerDelays
        self.is_static = not (self.input_delay or self.layer_delay)
        self.has_closed_loop = any(port.feedbackMode == "closed" for port in net.outputs_by_layer.values())
        self.takes_one_matrix = self.is_static and len(self.input_sizes) == 1 and all(self.input_sizes)
        # The state is the layers whose past outputs are read.
        self.states = tuple(sorted({tap.source for tap in delayed}))
        sizes = [self.layers[layer].size for layer in self.states]
        self.state_size, self.state_rows = sum(sizes), dict(zip(self.states, consecutive(sizes), strict=True))
        self.shortest_state_delay = min((tap.delay for tap in delayed), default=np.inf)
        self.depth_in_time = _depth_in_time(self.layers)
        self.before_states = set(self.states)
        for spec in self.ordered_layers[::-1]:
            if spec.layer in self.before_states:
                self.before_states.update(tap.source for tap in spec.taps if tap.is_direct)

        height = max(1, sum(spec.rows + 2 * spec.size for spec in self.layers))
        self.width = max(1, _CACHED_ELEMENTS // height, min(_LEAST_WIDTH, _MOST_ELEMENTS // height))
        self.spare_buffers: list[Any] = []

    def _through_outputs(self, direction: Direction, stacked: Array, rows: list[slice]) -> Array:
        if not self.processes_outputs:
            return stacked
        if len(rows) == 1:
            return direction(self.output_maps[0], stacked)
        return np.vstack([direction(maps, stacked[own]) for maps, own in zip(self.output_maps, rows, strict=True)])

    def restored(self, raw: Array) -> Array:
        """The stacked outputs of the layers, in the targets' units. It may be `raw` itself."""
        return self._through_outputs(reverse_all, raw, self.raw_rows)

    def in_layer_units(self, targets: Array) -> Array:
        return self._through_outputs(apply_all, targets, self._target_rows)

    def backward_through_outputs(self, by_output: Array) -> Array:
        """Derivatives by the network's outputs, turned into derivatives by the layers' outputs."""
        return self._through_outputs(backward_all, by_output, self._target_rows)

    @cached_property
    def output_derivatives(self) -> Array:
        """The derivative of each output of the network (rows) by each output of the layers."""
        return self.backward_through_outputs(np.eye(self.output_rows)).T


def plan_of(net: Network) -> Plan:
    plan: Plan | None = net.cached_plan
    if plan is None:
        plan = net.cached_plan = Plan(net)
    return plan
