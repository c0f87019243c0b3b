"""A network's computation, described once. Every back end prints or evaluates this, and never sees the network.

It is a list of stages, each of which gives one signal its value. A signal's name is a letter and a number:

    x  an input        u  on its way through processing    p  processed
    n  a net input     a  a layer's output
    v  on its way back to the targets' units               y  an output

>>> from nntoolbox import newff
>>> whole = describe(newff([[0, 1]], [3, 1], ["tansig", "purelin"]), "genFunction")
>>> [(stage.name, stage.function) for stage in whole.stages_after_inputs]
[('n1', ''), ('a1', 'tansig'), ('n2', ''), ('a2', 'purelin'), ('y1', '')]
"""

import math
import re
from collections.abc import Callable, Iterator
from functools import partial, reduce
from itertools import count
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.codegen.expression import Expression, Signal, constant, per_neuron, signal, traced
from nntoolbox.codegen.processing import processed
from nntoolbox.core.arrays import Array
from nntoolbox.core.errors import ArgumentError
from nntoolbox.engine.layers import FAINTEST_RESPONSE
from nntoolbox.engine.plan import LayerSpec, WeightTerm, plan_of
from nntoolbox.functions.weighting import PerNeuron
from nntoolbox.model.network import Network
from nntoolbox.model.ports import InputOrOutput

# The square of a net input beyond which radbas is too faint: for `sim`, and for single precision (at 2e-22).
_FAR, _FAR_IN_SINGLE = round(-math.log(FAINTEST_RESPONSE)), 50
_ABOUT_FAR = "Only their ratios matter, so outputs that are all tiny are scaled up."


class Stage(NamedTuple):
    name: str
    value: Expression
    function: str = ""  # the processing or transfer function that it stands for, as a plain word
    note: str = ""  # where it departs from that function

    def reads(self) -> Iterator[Signal]:
        return (part.value for part in self.value.walk(set()) if part.operation == "signal")


class Port(NamedTuple):
    """An input and the stages that follow from it alone, or a layer or an output and the stages that give it."""

    name: str
    size: int
    stages: list[Stage]


class Computation(NamedTuple):
    inputs: list[Port]
    layers: list[Port]
    outputs: list[Port]
    order: list[int]  # in which the layers can be computed
    input_delays: int
    layer_delays: int

    @property
    def ports_after_inputs(self) -> list[Port]:
        return [*(self.layers[index] for index in self.order), *self.outputs]

    @property
    def stages_after_inputs(self) -> list[Stage]:
        return [stage for port in self.ports_after_inputs for stage in port.stages]

    def delays_of(self, port: Port) -> list[int]:
        """Those at which later stages read an input or a layer."""
        name = port.stages[-1].name if port.stages else None
        reads = (read for stage in self.stages_after_inputs for read in stage.reads())
        return sorted({delay for read in reads if read.name == name for delay in read.delays})

    def memory(self) -> list[tuple[Port, int]]:
        """The inputs and layers whose past is read, each with the number of steps to keep."""
        depths = [(port, max(self.delays_of(port), default=0)) for port in (*self.inputs, *self.layers)]
        return [(port, depth) for port, depth in depths if depth]

    def pruned(self) -> "Computation":
        """Without the stages on which no output depends."""
        stages = {stage.name: stage for port in (*self.inputs, *self.layers, *self.outputs) for stage in port.stages}
        needed, waiting = set(), names(self.outputs)
        while waiting:
            if (name := waiting.pop()) in stages and name not in needed:
                needed.add(name)
                waiting += [read.name for read in stages[name].reads()]

        def kept(ports: list[Port]) -> list[Port]:
            return [port._replace(stages=[stage for stage in port.stages if stage.name in needed]) for port in ports]

        return self._replace(inputs=kept(self.inputs), layers=kept(self.layers), outputs=kept(self.outputs))


def names(ports: list[Port]) -> list[str]:
    return [port.name for port in ports]


def sizes(ports: list[Port]) -> list[int]:
    return [port.size for port in ports]


def titled(port: Port) -> str:
    """A heading, such as "Layer 1: tansig"."""
    kind = {"x": "Input", "a": "Layer", "y": "Output"}[port.name[0]]
    way = " in reverse" if kind == "Output" else ""
    functions = ", then ".join(stage.function + way for stage in port.stages if stage.function)
    return f"{kind} {port.name[1:]}{': ' if functions else ''}{functions}"


def state_name(name: str, when: str) -> str:
    """MATLAB's name for a signal's initial ("i") or final ("f") delay states, such as xi1."""
    return f"{name[0]}{when}{name[1:]}"


def describe(net: Network, caller: str, first: int = 1, single: bool = False) -> Computation:
    """`first` is the number of the first input, layer and output."""
    if not net.numOutputs:
        raise ArgumentError(f"{caller}: the network has no output. Set net.outputConnect.")
    if 0 in net.input_sizes + net.output_sizes:
        raise ArgumentError(f"{caller}: the network is not configured. Train it, or use configure(net, P, T).")
    return _Describer(net, caller, first, single).computation()


class _Describer:
    def __init__(self, net: Network, caller: str, first: int, single: bool) -> None:
        self.net, self.plan, self.caller, self.first = net, plan_of(net), caller, first
        self.relative_radbas = partial(_radbas_near_and_far, _FAR_IN_SINGLE if single else _FAR)
        self.between = {letter: map(f"{letter}{{}}".format, count(first)) for letter in "uv"}

    def computation(self) -> Computation:
        net = self.net
        inputs = [self._input(j, port) for j, port in enumerate(net.input_list)]
        layers = [self._layer(spec, inputs) for spec in self.plan.layers]
        outputs = [self._output(k, layers[i], port) for k, (i, port) in enumerate(net.outputs_by_layer.items())]
        order = [spec.layer for spec in self.plan.ordered_layers]
        return Computation(inputs, layers, outputs, order, net.numInputDelays, net.numLayerDelays)

    def _name(self, letters: str, index: int) -> str:
        return f"{letters}{index + self.first}"

    def _traced(self, function: str, formula: Callable[..., Any], *arguments: Any) -> Expression:
        try:
            return traced(formula, *arguments)
        except (TypeError, AttributeError, ValueError, IndexError) as error:
            raise ArgumentError(f"{self.caller}: {function} is not a formula that can be exported: {error}.") from error

    def _input(self, index: int, port: InputOrOutput) -> Port:
        name = self._name("x", index)
        return Port(name, port.size, self._processing(signal(name, port.size), port, self._name("p", index), False))

    def _output(self, index: int, layer: Port, port: InputOrOutput) -> Port:
        name = self._name("y", index)
        return Port(name, port.size, self._processing(signal(layer.name, layer.size), port, name, True))

    def _processing(self, value: Expression, port: InputOrOutput, last: str, reverse: bool) -> list[Stage]:
        steps = list(zip(port.active_steps(), port.mappings(), strict=True))
        stages = []
        for k, (step, mapping) in enumerate(steps[::-1] if reverse else steps, 1):
            name = last if k == len(steps) else next(self.between["v" if reverse else "u"])
            result = self._traced(step.process.name, processed, mapping, value, name, reverse)
            stages.append(_stage(name, result, step.process.name))
            value = signal(name, result.rows)
        return stages or [Stage(last, value)]

    def _layer(self, spec: LayerSpec, inputs: list[Port]) -> Port:
        n, a = self._name("n", spec.layer), self._name("a", spec.layer)
        if not spec.size:
            return Port(a, 0, [_stage(a, constant(f"{a}_empty", np.zeros((0, 1))))])
        # The bias comes last, as it does in the textbook.
        terms = [self._term(term, inputs) for term in sorted(spec.terms, key=lambda term: term.key[0] == "b")]
        terms = terms or [constant(f"{n}_zero", np.zeros((spec.size, 1)))]
        net_input = self._traced(spec.net_input.name, reduce, spec.net_input.fold, terms)
        is_relative = spec.layer in self.plan.scale_free_layers
        formula, note = (self.relative_radbas, _ABOUT_FAR) if is_relative else (spec.transfer.formula, "")
        output = self._traced(spec.transfer.name, formula, signal(n, spec.size))
        if output.rows not in (1, spec.size):
            raise ArgumentError(
                f"{self.caller}: {spec.transfer.name} gives {output.rows} rows for {spec.size} neurons."
            )
        if output.rows != spec.size:
            output = output[[0] * spec.size]
        return Port(a, spec.size, [_stage(n, net_input), _stage(a, output, spec.transfer.name)._replace(note=note)])

    def _term(self, term: WeightTerm, inputs: list[Port]) -> Expression:
        (kind, layer, source), function, weights = term.key, term.function, self.net.weights_by_key[term.key]
        if kind == "b":
            return constant(self._name("b", layer), weights)
        if (formula := function.formula) is None:
            raise ArgumentError(f"{self.caller}: {function.name} measures positions, and cannot weight an input.")
        name = f"{self._name(kind, layer)}_{source + self.first}"
        rows = inputs[source].stages[-1].value.rows if kind == "IW" else self.plan.layers[source].size
        if not rows:
            return constant(name, function.combine(weights, np.zeros((0, 1))))
        delays = self.net.links_by_key[term.key].tap_delays
        arguments = constant(name, weights), signal(self._name("p" if kind == "IW" else "a", source), rows, delays)
        if isinstance(formula, PerNeuron):
            return self._traced(function.name, per_neuron, function.name, formula.formula, *arguments)
        return self._traced(function.name, formula, *arguments)


def _stage(name: str, value: Expression, function: str = "") -> Stage:
    whole = value if value.varies else Expression("spread", (value,), None, value.rows)
    return Stage(name, whole, re.sub(r"\W", "_", function, flags=re.ASCII))


def _radbas_near_and_far(far: float, n: Array) -> Any:
    """For a layer of which only the ratios matter. Far away, where radbas gives 0, the nearest neuron gives 1."""
    squares = np.square(n)
    nearest = squares.min(axis=0)
    return np.exp(np.where(nearest > far, nearest, 0) - squares)
