"""A network's computation as statements, which a subclass spells in its language."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from functools import reduce
from typing import Any, ClassVar, NamedTuple

import numpy as np

from nntoolbox.codegen.expression import Extent, traced, variable
from nntoolbox.codegen.notation import Notation
from nntoolbox.core.arrays import Array
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.messages import subscripted
from nntoolbox.engine.plan import LayerSpec, plan_of
from nntoolbox.functions.transfer import UserTransfer, purelin
from nntoolbox.functions.weighting import WeightFunction, dotprod
from nntoolbox.model.layers import Key
from nntoolbox.model.network import Network
from nntoolbox.model.ports import InputOrOutput
from nntoolbox.processing.mappings import FlagUnknowns, Mapping, Project, Scale, Select

# The helpers that apply and reverse each kind of processing.
_PROCESSING = {
    Scale: ("scale", "unscale"),
    Select: ("keep_rows", "restore_rows"),
    Project: ("project", "unproject"),
    FlagUnknowns: ("flag_unknowns", "unflag_unknowns"),
}
# The settings' shape, for the kinds whose own code is a formula. The others move rows, and are in each library.
_SETTINGS_EXTENT = {Scale: Extent.COLUMN, Project: Extent.MATRIX}


class MatrixForm(NamedTuple):
    """The arguments and results under 'MatrixOnly': a matrix per signal, in which a column is a sample or a step."""

    inputs: list[str]
    input_states: list[str]
    layer_states: list[str]
    outputs: list[str]

    @property
    def results(self) -> list[str]:
        return self.outputs + [name.replace("i", "f") for name in self.input_states + self.layer_states]


class Exporter(ABC):
    """Builds the statements, and gathers the constants and helper functions that they use.

    In them x is an input, p that input processed, a a layer's output and y that output in the targets' units.
    """

    first: ClassVar[int]  # what the language counts from
    keywords: ClassVar[frozenset[str]]
    notation: ClassVar[Notation]
    library: ClassVar[dict[str, str]]  # helpers for the processing that moves rows, and for operations, by name
    setting: ClassVar[str]  # how a helper reads a field of its settings

    def __init__(self, net: Network) -> None:
        self.net, self.plan = net, plan_of(net)
        self.is_dynamic = bool(net.numInputDelays or net.numLayerDelays or not net.numInputs)
        self.constants: dict[str, str] = {}
        self.helpers: dict[str, str] = {}

    @abstractmethod
    def source(self, name: str, matrix_only: bool) -> str:
        """The whole file."""

    @abstractmethod
    def define(self, name: str, value: Any) -> str:
        """The statements that give a constant its matrix, or its dict of matrices."""

    @abstractmethod
    def function(self, name: str, parameters: str, assignments: list[str], result: str) -> str:
        """A helper's definition."""

    @abstractmethod
    def neuron_by_neuron(self, name: str, assignments: list[str], row: str) -> str:
        """A helper of W and p, whose result has that `row` for each neuron's weights, the column w."""

    @abstractmethod
    def at(self, signal: str, delays: tuple[int, ...] = (0,)) -> str:
        """A signal's values from so many steps ago, stacked."""

    @abstractmethod
    def for_each_sample(self, column: str, is_alone: bool) -> str:
        """A bias, repeated for each sample. It may be its layer's only term."""

    def constant(self, name: str, value: Any) -> str:
        self.constants[name] = self.define(name, value)
        return name

    def signal(self, letter: str, index: int) -> str:
        return f"{letter}{index + self.first}"

    def matrix_form(self) -> MatrixForm:
        def names(letters: str, count: int) -> list[str]:
            return [self.signal(letters, index) for index in range(count)]

        net = self.net
        input_states = names("xi", net.numInputs) if net.numInputDelays else []
        layer_states = names("ai", net.numLayers) if net.numLayerDelays else []
        return MatrixForm(names("x", net.numInputs), input_states, layer_states, names("y", net.numOutputs))

    def input_statements(self, sources: list[str]) -> list[str]:
        return [
            f"{self.at(self.signal('p', j))} = {self._processed(source, each, self.signal('x', j), reverse=False)}"
            for j, (source, each) in enumerate(zip(sources, self.net.input_list, strict=True))
        ]

    def layer_statements(self) -> list[str]:
        return [f"{self.at(self.signal('a', spec.layer))} = {self._output(spec)}" for spec in self.plan.ordered_layers]

    def output_values(self) -> list[str]:
        return [
            self._processed(self.at(self.signal("a", i)), output, self.signal("y", i), reverse=True)
            for i, output in self.net.outputs_by_layer.items()
        ]

    def _spelt(self, name: str, formula: Callable[..., Any], *variables: Any) -> tuple[list[str], str]:
        try:
            whole = traced(formula, *variables)
        except (TypeError, AttributeError) as error:
            raise ArgumentError(f"genFunction: {name} is not a formula that can be exported: {error}.") from error
        for part in whole.walk(set()):
            if part.operation in self.library:
                self.helpers[part.operation] = self.library[part.operation]
        return self.notation.statements(whole)

    def _processed(self, value: str, end: InputOrOutput, name: str, reverse: bool) -> str:
        steps = list(enumerate(end.mappings(), self.first))
        for k, mapping in steps[::-1] if reverse else steps:
            helper = _PROCESSING[type(mapping)][reverse]
            self.helpers[helper] = self.library.get(helper) or self._processing_helper(helper, mapping, reverse)
            value = f"{helper}({value}, {self.constant(f'{name}_step{k}', mapping._asdict())})"
        return value

    def _processing_helper(self, name: str, mapping: Mapping, reverse: bool) -> str:
        kind: Any = type(mapping)
        symbolic = kind(*(variable(self.setting.format(field), _SETTINGS_EXTENT[kind]) for field in mapping._fields))
        formula = symbolic.reverse if reverse else symbolic.apply
        return self.function(name, "x, settings", *self._spelt(name, formula, variable("x")))

    def _output(self, spec: LayerSpec) -> str:
        transfer, net_input = spec.transfer, self._net_input(spec)
        if transfer is purelin:
            return net_input
        # A user's name may be one that the language needs, such as sin.
        name = f"{transfer.name}_transfer" if isinstance(transfer, UserTransfer) else transfer.name
        formula = transfer.formula
        if spec.layer in self.plan.scale_free_layers:
            name, formula = "relative_radbas", _relative_radbas
        self.helpers[name] = self.function(name, "n", *self._spelt(transfer.name, formula, variable("n")))
        return f"{name}({net_input})"

    def _net_input(self, spec: LayerSpec) -> str:
        terms = [self._weighted(term.key, term.function) for term in spec.terms if term.key[0] != "b"]
        if (bias := self.net.weights_by_key.get(("b", spec.layer, 0))) is not None:
            terms.append(variable(self.for_each_sample(self.constant(self.signal("b", spec.layer), bias), not terms)))
        if not terms:
            raise ArgumentError(f"genFunction: nothing is connected to {subscripted('net.layers', spec.layer)}.")
        return self.notation.statements(reduce(spec.net_input.fold, terms))[1]

    def _weighted(self, key: Key, function: WeightFunction) -> Any:
        kind, layer, source = key
        weights = self.constant(f"{self.signal(kind, layer)}_{source + self.first}", self.net.weights_by_key[key])
        signal = self.at(self.signal("p" if kind == "IW" else "a", source), self.net.links_by_key[key].tap_delays)
        if function is dotprod:
            return variable(weights) @ variable(signal)
        if function.formula is None:
            raise ArgumentError(f"genFunction: {function.name} measures positions, and cannot weight an input.")
        spelt = self._spelt(function.name, function.formula, variable("w", Extent.COLUMN), variable("p"))
        self.helpers[function.name] = self.neuron_by_neuron(function.name, *spelt)
        return variable(f"{function.name}({weights}, {signal})")


def _relative_radbas(n: Array) -> Any:
    """For a layer of which only the ratios matter. The nearest neuron gives 1, where radbas could give 0 for all."""
    squares = np.square(n)
    return np.exp(squares.min(axis=0) - squares)


def indented(lines: Iterable[str], levels: int) -> str:
    """Lines for a place in a template that is already indented that far."""
    return "\n".join(lines).replace("\n", "\n" + "    " * levels)
