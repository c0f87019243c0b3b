"""One sample's way through a network, laid out as a textbook works an example: formula, numbers, result."""

from collections.abc import Iterator
from typing import Any, ClassVar, TypeAlias

import numpy as np

from nntoolbox.codegen.description import Stage, describe, titled
from nntoolbox.codegen.evaluation import Evaluation, Values
from nntoolbox.codegen.expression import REDUCTIONS, Expression
from nntoolbox.codegen.mathematics import PlainText
from nntoolbox.codegen.notation import ATOM, Text
from nntoolbox.core.arrays import Array, shape_text
from nntoolbox.core.errors import SizeError
from nntoolbox.core.messages import worded
from nntoolbox.engine.data import read_inputs
from nntoolbox.engine.plan import plan_of
from nntoolbox.model.network import Network

Block: TypeAlias = list[str]  # lines of one width

_MOST_ROWS, _MOST_COLUMNS = 12, 8
_MARK = "\0"  # on both sides of a matrix's name


class _WithMatrices(PlainText):
    """It marks the names of matrices, so that their numbers can take their places."""

    operators: ClassVar = {
        **PlainText.operators, "add": "+", "subtract": "-", "matmul": "*",
        "multiply": ".*", "divide": "./", "power": ".^",
    }  # fmt: skip
    templates: ClassVar = {
        **PlainText.templates,
        **{name: f"{name.removeprefix('column_')}({{0}})" for name in (*REDUCTIONS, "column_cumsum")},
    }

    def __init__(self, digits: int, in_time: bool, run: Evaluation) -> None:
        super().__init__(digits, in_time)
        self.run = run
        self.matrices: dict[str, Array] = {}

    def spaced(self, symbol: str, rank: int) -> str:
        return f" {symbol} "

    def at(self, name: str, delays: tuple[int, ...] = (0,)) -> str:
        taps = [name + (f"(t-{delay})" if delay else "(t)" * self.in_time) for delay in delays]
        return taps[0] if len(taps) == 1 else f"[{'; '.join(taps)}]"

    def spelt(self, part: Expression, operands: list[Text]) -> Text:
        match part.operation:
            case "constant" | "signal":
                name = self.at(*part.value) if part.operation == "signal" else part.value.name
                name = name.rpartition("_")[2] if name[0].islower() else name  # a setting belongs to its stage
                self.matrices[name] = self.run.value(part, {})
                return f"{_MARK}{name}{_MARK}", ATOM
            case "spread":
                return operands[0]
            case "take":
                return f"rows({operands[0][0]}, [{' '.join(str(row + 1) for row in part.value)}])", ATOM
            case "per_neuron":
                return f"{part.value.name}({operands[0][0]}, {operands[1][0]})", ATOM
        return super().spelt(part, operands)

    def worked(self, stage: Stage) -> Iterator[str]:
        left, result = f"{self.at(stage.name)} = ", self.block(self.run.values[stage.name, 0])
        if stage.value.operation == "signal" or (stage.function and not self._is_arithmetic(stage)):
            sources = "".join({self.at(*read) for read in stage.reads()})
            way = "'reverse', " if stage.name[0] in "vy" else ""
            call = f"{stage.function}({way}{sources})" if stage.function else sources
            yield from _side_by_side([f"{left}{call} = "], result)
            return
        formula = self.text(stage.value, {})[0]
        pieces = [self.block(self.matrices[text]) if k % 2 else [text] for k, text in enumerate(formula.split(_MARK))]
        yield left + formula.replace(_MARK, "")
        yield from _side_by_side(["= ".rjust(len(left))], *pieces, [" = "], result)

    def _is_arithmetic(self, stage: Stage) -> bool:
        """Whether it is a scaling or a projection. Other functions are clearer by name."""
        operations = {part.operation for part in stage.value.walk(set())}
        return stage.name[0] != "a" and not operations & {"take", "spread"}

    def block(self, matrix: Array) -> Block:
        rows, columns = _shown(len(matrix), _MOST_ROWS), _shown(matrix.shape[1], _MOST_COLUMNS)
        cells = [["..." if None in (i, j) else self.number(float(matrix[i, j])) for j in columns] for i in rows]
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        return [f"[{'  '.join(map(str.rjust, row, widths))}]" for row in cells] or ["[]"]


def _shown(count: int, most: int) -> list[int | None]:
    return list(range(count)) if count <= most else [*range(most - 2), None, count - 1]


def _side_by_side(*blocks: Block) -> Iterator[str]:
    """Each block is centred on the line that has the signs."""
    middle = (max(map(len, blocks)) - 1) // 2
    for line in range(max(map(len, blocks))):
        places = ((block, line - middle + (len(block) - 1) // 2) for block in blocks)
        yield "".join(block[k] if 0 <= k < len(block) else " " * len(block[0]) for block, k in places).rstrip()


def worked_example(net: Network, x: Any, Xi: Any, Ai: Any, digits: int) -> tuple[str, dict[str, Array]]:
    """The text, and each signal's value by its name."""
    whole = describe(net, "explain")
    data = read_inputs(plan_of(net), x, Xi, Ai, "explain")
    if (data.steps, data.samples) != (1, 1):
        first = worded("x[:, :1]", "x(:, 1)")
        got = f"{data.steps} time steps" if data.steps != 1 else shape_text((sum(net.input_sizes), data.samples))
        raise SizeError(f"explain takes one sample at one time step, but x has {got}. Pass one column, as in {first}.")
    given: Values = {(port.name, 0): now[:, 0] for port, now in zip(whole.inputs, data.signals, strict=True)}
    histories = [
        *zip(whole.inputs, data.input_history, strict=False),
        *zip(whole.layers, data.layer_history, strict=False),
    ]
    for port, past in histories:
        given |= {(port.name, delay): past[:, -delay] for delay in range(1, past.shape[1] + 1)}
    run = Evaluation(whole, given, 1)
    notation = _WithMatrices(digits, bool(whole.memory()), run)
    paragraphs = []
    for port in (*whole.inputs, *whole.ports_after_inputs):
        lines: list[str] = []
        if port.name[0] == "x":
            lines += _side_by_side([f"{notation.at(port.name)} = "], notation.block(given[port.name, 0]))
        for stage in port.stages:
            lines += [*[""] * bool(lines), *[stage.note] * bool(stage.note), *notation.worked(stage)]
        paragraphs.append("\n".join([titled(port), *(f"  {line}".rstrip() for line in lines)]))
    values = {name: np.array(value, float) for (name, delay), value in run.values.items() if not delay}
    return "\n\n".join(paragraphs), values
