"""What the exporters to Python and MATLAB share: both have matrices, so that a stage is one statement."""

from abc import abstractmethod
from typing import ClassVar, NamedTuple

from nntoolbox.codegen.description import Computation, Port, Stage, names, state_name
from nntoolbox.codegen.expression import Expression, Neuron
from nntoolbox.codegen.notation import ATOM, Notation, Text
from nntoolbox.core.arrays import Array


class MatrixForm(NamedTuple):
    """The arguments and results under 'MatrixOnly': a matrix per signal, in which a column is a sample or a step."""

    inputs: list[str]
    input_states: list[str]
    layer_states: list[str]
    outputs: list[str]

    @property
    def results(self) -> list[str]:
        return self.outputs + [name.replace("i", "f") for name in self.input_states + self.layer_states]


class Exporter(Notation):
    """Prints the stages, and gathers the constants and helper functions that they use."""

    first: ClassVar[int]  # what the language counts from
    keywords: ClassVar[frozenset[str]]
    comment: ClassVar[str]  # what ends a statement and starts a comment
    library: ClassVar[dict[str, str]] = {}  # helper functions, by the operation that needs them

    def __init__(self, computation: Computation) -> None:
        self.computation = computation
        self.is_dynamic = bool(computation.input_delays or computation.layer_delays or not computation.inputs)
        self.constants: dict[str, str] = {}
        self.helpers: dict[str, str] = {}

    @abstractmethod
    def source(self, name: str, matrix_only: bool) -> str:
        """The whole file."""

    @abstractmethod
    def define(self, name: str, array: Array) -> str:
        """The statement that gives a constant its value."""

    @abstractmethod
    def neuron_by_neuron(self, name: str, assignments: list[str], row: str) -> str:
        """A helper of W and p, whose result has that `row` for each neuron's weights, the column w."""

    @abstractmethod
    def at(self, signal: str, delays: tuple[int, ...] = (0,)) -> str:
        """The values of a processed input or a layer's output from so many steps ago, stacked."""

    @abstractmethod
    def rows_of(self, matrix: str, rows: list[int]) -> str: ...

    def spelt(self, part: Expression, operands: list[Text]) -> Text:
        if part.operation in self.library:
            self.helpers[part.operation] = self.library[part.operation]
        match part.operation:
            case "constant":
                self.constants[part.value.name] = self.define(*part.value)
                return part.value.name, ATOM
            case "signal":
                return self._place(*part.value), ATOM
            case "take":
                return self.rows_of(self.bracketed(operands[0], ATOM), part.value), ATOM
            case "per_neuron":
                neuron: Neuron = part.value
                self.helpers[neuron.name] = self.neuron_by_neuron(neuron.name, *self.statements(neuron.body))
                return f"{neuron.name}({operands[0][0]}, {operands[1][0]})", ATOM
        return super().spelt(part, operands)

    def _place(self, name: str, delays: tuple[int, ...] = (0,)) -> str:
        return self.at(name, delays) if name[0] in "pa" else name

    def assignments(self, stages: list[Stage]) -> list[str]:
        lines = []
        for stage in stages:
            parts, value = self.statements(stage.value)
            last = f"{self._place(stage.name)} = {value}"
            lines += [*map(self.ended, parts), self.ended(last, stage.function)]
        return lines

    def ended(self, statement: str, remark: str = "") -> str:
        return statement + (f"{self.comment} {remark}" if remark else self.comment[:-1].rstrip())

    def input_statements(self, sources: list[str]) -> list[str]:
        return [
            line
            for port, source in zip(self.computation.inputs, sources, strict=True)
            for line in (self.ended(f"{port.name} = {source}"), *self.assignments(port.stages))
        ]

    def layer_and_output_statements(self) -> list[str]:
        return self.assignments(self.computation.stages_after_inputs)

    def matrix_form(self) -> MatrixForm:
        def states(ports: list[Port], delays: int) -> list[str]:
            return [state_name(port.name, "i") for port in ports] if delays else []

        whole = self.computation
        input_states, layer_states = states(whole.inputs, whole.input_delays), states(whole.layers, whole.layer_delays)
        return MatrixForm(names(whole.inputs), input_states, layer_states, names(whole.outputs))
