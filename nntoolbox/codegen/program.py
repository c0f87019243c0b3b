"""A network's computation as formulas, spelled by one language or another."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, ClassVar

from nntoolbox.core.errors import ArgumentError
from nntoolbox.engine.plan import plan_of
from nntoolbox.model.layers import Key
from nntoolbox.model.network import Network
from nntoolbox.model.ports import Port
from nntoolbox.processing.mappings import FlagUnknowns, Project, Scale, Select

# The helpers that apply and reverse each kind of processing.
_PROCESSING = {
    Scale: ("scale", "unscale"),
    Select: ("keep_rows", "restore_rows"),
    Project: ("project", "unproject"),
    FlagUnknowns: ("flag_unknowns", "unflag_unknowns"),
}


class Program(ABC):
    """Builds the formulas, and gathers the constants and helper functions that they use.

    In the formulas x is an input, p that input processed, a a layer's output and y that output in the targets' units.
    """

    first: ClassVar[int]
    keywords: ClassVar[frozenset[str]]
    library: ClassVar[dict[str, str]]
    matrix_product: ClassVar[str]
    element_product: ClassVar[str]

    def __init__(self, net: Network) -> None:
        self.net = net
        self.input_sizes = [port.size for port in net._inputs]
        self.layer_sizes = [layer.size for layer in net._layers]
        self.output_sizes = [port.size for port in net._outputs.values()]
        self.dynamic = bool(net.numInputDelays or net.numLayerDelays or not net.numInputs)
        self.constants: dict[str, str] = {}
        self.helpers: dict[str, str] = {}

    @abstractmethod
    def source(self, name: str) -> str:
        """The whole file."""

    @abstractmethod
    def define(self, name: str, value: Any) -> str:
        """The statements that give a constant its matrix, or its dict of matrices."""

    @abstractmethod
    def at(self, signal: str, delays: tuple[int, ...] = (0,)) -> str:
        """A signal's values from so many steps ago, stacked."""

    @abstractmethod
    def for_each_sample(self, column: str) -> str:
        """A column, repeated for each sample."""

    def constant(self, name: str, value: Any) -> str:
        self.constants[name] = self.define(name, value)
        return name

    def call(self, function: str, *arguments: str) -> str:
        if function not in self.library:
            raise ArgumentError(f"genFunction: the network uses {function}, which cannot be written out.")
        self.helpers[function] = self.library[function]
        return f"{function}({', '.join(arguments)})"

    def signal(self, letter: str, index: int) -> str:
        return f"{letter}{index + self.first}"

    def input_formulas(self, sources: list[str]) -> list[str]:
        return [
            f"{self.at(self.signal('p', j))} = {self._processed(source, port, self.signal('x', j), reverse=False)}"
            for j, (source, port) in enumerate(zip(sources, self.net._inputs, strict=True))
        ]

    def layer_formulas(self) -> list[str]:
        formulas = []
        for i in (spec.layer for spec in plan_of(self.net).ordered_layers):
            transfer, net_input = self.net._layers[i].transferFcn, self._net_input(i)
            output = net_input if transfer == "purelin" else self.call(transfer, net_input)
            formulas.append(f"{self.at(self.signal('a', i))} = {output}")
        return formulas

    def output_values(self) -> list[str]:
        return [
            self._processed(self.at(self.signal("a", i)), port, self.signal("y", i), reverse=True)
            for i, port in self.net._outputs.items()
        ]

    def _processed(self, value: str, port: Port, name: str, reverse: bool) -> str:
        steps = list(enumerate(port.mappings(), self.first))
        for k, mapping in steps[::-1] if reverse else steps:
            settings = self.constant(f"{name}_step{k}", mapping._asdict())
            value = self.call(_PROCESSING[type(mapping)][reverse], value, settings)
        return value

    def _net_input(self, layer: int) -> str:
        terms = [self._weighted(key) for key in self.net._links if key[1] == layer and key[0] != "b"]
        if (bias := self.net._weights.get(("b", layer, 0))) is not None:
            column = self.constant(self.signal("b", layer), bias)
            terms.append(self.for_each_sample(column))
        if not terms:
            raise ArgumentError(f"genFunction: nothing is connected to net.layers[{layer}].")
        if self.net._layers[layer].netInputFcn == "netprod":
            return self.element_product.join(f"({term})" for term in terms)
        return " + ".join(terms)

    def _weighted(self, key: Key) -> str:
        kind, layer, source = key
        link = self.net._links[key]
        weights = self.constant(f"{self.signal(kind, layer)}_{source + self.first}", self.net._weights[key])
        signal = self.at(self.signal("p" if kind == "IW" else "a", source), link._delays)
        function = vars(link)["weightFcn"]
        return weights + self.matrix_product + signal if function == "dotprod" else self.call(function, weights, signal)


def indented(lines: Iterable[str], levels: int) -> str:
    """Lines for a place in a template that is already indented that far."""
    return "\n".join(lines).replace("\n", "\n" + "    " * levels)
