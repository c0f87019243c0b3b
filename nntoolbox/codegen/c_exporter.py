"""A network as one C99 file, which allocates nothing and needs only <math.h>."""

import math
import re
import textwrap
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import accumulate, count
from typing import Any, ClassVar

import numpy as np

from nntoolbox.codegen.c_names import C_NAMES
from nntoolbox.codegen.description import Computation, Port, Stage, sizes, state_name, titled
from nntoolbox.codegen.expression import (
    FUNCTIONS,
    REDUCTIONS,
    Expression,
    Signal,
    applied,
    neuron_of,
    repeated_parts,
    typed_operands,
    variable,
)
from nntoolbox.codegen.notation import ATOM, Notation, Text, indented

_MATH = {name: name for name in FUNCTIONS - {"sign"}}
_MATH |= {"absolute": "fabs", "arctan": "atan", "arcsinh": "asinh", "power": "pow"}
# Each helper's parameters and result. Unlike fmax and fmin, they pass NaN on.
_HELPERS = {
    "square": ("a", "a * a"),
    "maximum": ("a b", "a > b || isnan(a) ? a : b"),
    "minimum": ("a b", "a < b || isnan(a) ? a : b"),
    "sign": ("a", "a > 0 ? 1 : a < 0 ? -1 : a"),
    "heaviside": ("a b", "a > 0 ? 1 : a < 0 ? 0 : a == 0 ? b : a"),
}
_STARTS = {"add": 0.0, "maximum": -math.inf, "minimum": math.inf}
_WIDTH = 100

_FILE = """/* A neural network that needs only <math.h>. Written by nntoolbox's genFunction.
 *
 * {name} computes one {unit}. The scaling is inside, so x and y are in the data's own units.
 *     x  {inputs}
 *     y  {outputs}{about_state}
 *
 * As a header, this file gives only its declarations:
 *     #define {name}_DECLARATIONS_ONLY
 *     #include "{name}.c"
 */

#ifndef {name}_DECLARED
#define {name}_DECLARED

enum {{ {name}_inputs = {input_count}, {name}_outputs = {output_count} }};
{state}
{signature};

#endif
#ifndef {name}_DECLARATIONS_ONLY

#include <math.h>
{helpers}
{signature}
{{
    {body}
}}

#endif
"""
_ABOUT_STATE = """
 *
 * The state holds the past, and each call moves it on. Start it as zeros, as sim does, or fill in earlier values:
 *     static {name}_state state;
 *     {name}(&state, x, y);"""
_STATE = """
/* A row per earlier step, oldest first: xi for an input, in the data's units, and ai for a layer's output. */
typedef struct {name}_state {{
    {fields}
}} {name}_state;
"""

# The C for a value's element, given the C for its row.
Element = Callable[[str], str]


class CExporter(Notation):
    """A stage is a loop over its rows. Whatever needs a whole column, such as a sum, is computed before that loop."""

    keywords = C_NAMES
    operators: ClassVar = {
        "add": "+", "subtract": "-", "negative": "-", "multiply": "*", "divide": "/",
        "equal": "==", "not_equal": "!=", "less": "<", "less_equal": "<=", "greater": ">", "greater_equal": ">=",
        "bitwise_and": "&&", "bitwise_or": "||", "invert": "!",
    }  # fmt: skip
    templates: ClassVar = {"where": "(({0}) ? {1} : {2})", "isnan": "isnan({0})"}

    def __init__(self, computation: Computation, name: str, single: bool) -> None:
        self.computation, self.name = computation.pruned(), name
        self.real, self.suffix = ("float", "f") if single else ("double", "")
        self.memory = {port.name: depth for port, depth in self.computation.memory()}
        self.constants: dict[str, str] = {}
        self.helpers: dict[str, str] = {}
        self.lines: list[str] = []
        self.level, self.counters, self.numbers = 0, list("mlkji"), count(1)
        self.arrays: dict[tuple[str, int], str] = {}  # where each signal is, by its name and delay
        self.ready: dict[int, Element] = {}  # the parts that are computed already, by their ids

    def number(self, value: float) -> str:
        if math.isfinite(value):
            return f"{np.float32(value)!s}f" if self.suffix else repr(value)
        cast = "" if self.suffix else "(double)"  # math.h has these as floats
        return f"{cast}NAN" if math.isnan(value) else f"{'-' * (value < 0)}{cast}INFINITY"

    def spelt(self, part: Expression, operands: list[Text]) -> Text:
        operation, texts = part.operation, [text for text, _ in operands]
        if operation == "power" and part.operands[1].operation == "number" and part.operands[1].value == 2:
            operation, texts = "square", texts[:1]
        if operation in _MATH:
            return f"{_MATH[operation]}{self.suffix}({', '.join(texts)})", ATOM
        if operation not in _HELPERS:
            return super().spelt(part, operands)
        function, (parameters, result) = f"{self.name}_{operation}", _HELPERS[operation]
        declared = ", ".join(f"{self.real} {parameter}" for parameter in parameters.split())
        self.helpers[operation] = f"\nstatic {self.real} {function}({declared}) {{ return {result}; }}\n"
        return f"{function}({', '.join(texts)})", ATOM

    def source(self) -> str:
        whole, name = self.computation, self.name
        self._body()
        state = f"{name}_state *state, " if self.memory else ""
        fields = [f"{self.real} {state_name(port.name, 'i')}[{depth}][{port.size}];" for port, depth in whole.memory()]
        return _FILE.format(
            name=name,
            unit="time step" if self.memory else "sample",
            inputs=_layout(whole.inputs, "inputs"),
            outputs=_layout(whole.outputs, "outputs"),
            input_count=sum(sizes(whole.inputs)),
            output_count=sum(sizes(whole.outputs)),
            about_state=_ABOUT_STATE.format(name=name) if self.memory else "",
            state=_STATE.format(name=name, fields=indented(fields, 1)) if self.memory else "",
            signature=f"void {name}({state}const {self.real} *x, {self.real} *y)",
            helpers="".join(self.helpers.values()),
            body=re.sub(r"\n +\n", "\n\n", indented([*self.constants.values(), *self.lines], 1)),
        )

    def _body(self) -> None:
        whole = self.computation
        for port, depth in whole.memory():
            past = {(port.name, depth - k): f"state->{state_name(port.name, 'i')}[{k}]" for k in range(depth)}
            self.arrays |= past
        if not any(port.stages for port in whole.inputs):
            self._say("(void)x;")
        for port, start in _with_starts(whole.inputs):
            if port.stages:
                self._input(port, start)
        for port in whole.ports_after_inputs:
            if port.stages:
                self.lines += ["", f"/* {titled(port)} */"]
                self._stages(port.stages)
        self._say("")
        for port, depth in whole.memory():
            self._remember(port, depth)
        for port, start in _with_starts(whole.outputs):
            self._copy(port.size, "y", start, self.arrays[port.name, 0])

    def _input(self, port: Port, start: int) -> None:
        self.lines += ["", f"/* {titled(port)} */"]
        self._say(f"const {self.real} *{port.name} = {_plus('x', start)};")
        self.arrays[port.name, 0] = port.name
        if not (depth := self.memory.get(port.name)):
            self._stages(port.stages)
            return
        last = port.stages[-1]
        if not last.function:
            self.arrays |= {(last.name, delay): self.arrays[port.name, delay] for delay in range(depth + 1)}
            return
        self._say(f"{self.real} {last.name}[{depth + 1}][{last.value.rows}];")
        with self._loop(depth + 1, "delay") as delay:
            past = f"state->{state_name(port.name, 'i')}[{depth} - {delay}]"
            self._say(f"const {self.real} *then = {delay} ? {past} : {port.name};")
            self.arrays[port.name, 0] = "then"
            self._stages(port.stages[:-1])
            self._fill(f"{last.name}[{delay}]", last.value)
        self.arrays |= {(last.name, k): f"{last.name}[{k}]" for k in range(depth + 1)} | {(port.name, 0): port.name}

    def _stages(self, stages: list[Stage]) -> None:
        for name, value, *_ in stages:
            if value.operation == "signal" and len(value.value.delays) == 1:
                self.arrays[name, 0] = self._array(value.value, value.rows)
            else:
                self._say(f"{self.real} {name}[{value.rows}];")
                self._fill(name, value)
                self.arrays[name, 0] = name

    def _remember(self, port: Port, depth: int) -> None:
        past = f"state->{state_name(port.name, 'i')}"
        if depth > 1:
            with self._loop(depth - 1, "step") as step:
                self._copy(port.size, f"{past}[{step}]", 0, f"{past}[{_plus(step, 1)}]")
        self._copy(port.size, f"{past}[{depth - 1}]", 0, self.arrays[port.name, 0])

    def _say(self, line: str) -> None:
        self.lines.append("    " * self.level + line)

    @contextmanager
    def _loop(self, length: int, counter: str = "") -> Iterator[str]:
        if length == 1:
            yield "0"
            return
        i = counter or self.counters.pop()
        self._say(f"for (int {i} = 0; {i} < {length}; {i}++) {{")
        self.level += 1
        yield i
        self.level -= 1
        self._say("}")
        self.counters += [] if counter else [i]

    def _copy(self, rows: int, target: str, start: int, source: str) -> None:
        with self._loop(rows) as i:
            self._say(f"{target}[{_plus(i, start)}] = {source}[{i}];")

    def _fill(self, array: str, value: Expression) -> None:
        self._prepare(value)
        with self._loop(value.rows) as i:
            self._say(f"{array}[{i}] = {self._text(value, i)};")

    def _text(self, value: Expression, row: str) -> str:
        return self.text(self._element(value, row), {})[0]

    def _prepare(self, whole: Expression) -> None:
        """Compute the parts that span a column, and those that would otherwise be computed again and again."""
        parts = list(whole.walk(set(self.ready)))
        again = {id(part) for part in repeated_parts(whole, self.ready) if not part.is_logical}
        again |= {id(part.operands[1]) for part in parts if part.operation in ("matmul", "per_neuron")}
        for part in parts:
            if part.operation == "signal":
                self.ready[id(part)] = f"{self._array(part.value, part.rows)}[{{}}]".format
            elif part.operation.startswith("column_"):
                self.ready[id(part)] = self._down_column(part)
            elif id(part) in again:
                array = self._new_array("part", part.rows)
                with self._loop(part.rows) as i:
                    self._say(f"{array}[{i}] = {self._text(part, i)};")
                self.ready[id(part)] = f"{array}[{{}}]".format

    def _new_array(self, stem: str, rows: int) -> str:
        name = f"{stem}{next(self.numbers)}"
        self._say(f"{self.real} {name}[{rows}];")
        return name

    def _array(self, read: Signal, rows: int) -> str:
        arrays = [self.arrays[read.name, delay] for delay in read.delays]
        if len(arrays) == 1:
            return arrays[0]
        taps, size = self._new_array("taps", rows), rows // len(arrays)
        with self._loop(size) as i:
            for k, array in enumerate(arrays):
                self._say(f"{taps}[{_plus(i, k * size)}] = {array}[{i}];")
        return taps

    def _down_column(self, part: Expression) -> Element:
        fold, (operand,) = REDUCTIONS.get(part.operation, "add"), typed_operands(part)
        running = self._new_array("running", part.rows) if part.operation == "column_cumsum" else ""
        total = f"{part.operation.removeprefix('column_')}{next(self.numbers)}"
        self._say(f"{self.real} {total} = {self.number(_STARTS[fold])};")
        with self._loop(operand.rows) as i:
            if fold == "add":
                self._say(f"{total} += {self._text(operand, i)};")
            else:
                self._say(f"{total} = {self.text(applied(fold, variable(total), self._element(operand, i)), {})[0]};")
            if running:
                self._say(f"{running}[{i}] = {total};")
        return (f"{running}[{{}}]" if running else total).format

    def _element(self, part: Expression, row: str) -> Expression:
        """One row of a part, as a formula of plain numbers."""
        row = row if part.rows > 1 else "0"
        if id(part) in self.ready:
            return variable(self.ready[id(part)](row))
        match part.operation:
            case "number":
                return part
            case "constant":
                return variable(f"{self._table(part.value.name, part.value.array[:, 0])}[{row}]")
            case "spread":
                return self._element(part.operands[0], row)
            case "take":
                (source,) = part.operands
                return self._element(source, self._taken(part.value, row) if source.rows > 1 else "0")
            case "matmul" | "per_neuron":
                return self._neuron(part, row)
        return Expression(part.operation, [self._element(operand, row) for operand in typed_operands(part)])

    def _neuron(self, part: Expression, row: str) -> Expression:
        (_, w, p, body), (W, x), outside = neuron_of(part), part.operands, self.ready
        self.ready = {id(w): f"{self._table(*W.value)}[{row}][{{}}]".format, id(p): outside[id(x)]}
        self._prepare(body)
        element, self.ready = self._element(body, "0"), outside
        return element

    def _taken(self, rows: list[int], row: str) -> str:
        if rows == list(range(rows[0], rows[0] + len(rows))):
            return _plus(row, rows[0])
        return f"{self._table(f'rows{next(self.numbers)}', np.array(rows))}[{row}]"

    def _table(self, name: str, array: Any) -> str:
        kind, spell = ("int", str) if array.dtype.kind == "i" else (self.real, self.number)
        if array.ndim == 1:
            values = _braced(list(map(spell, array.tolist())))
        else:
            values = indented(["{", *(f"{_braced(list(map(spell, row)))}," for row in array.tolist())], 1) + "\n}"
        self.constants[name] = f"static const {kind} {name}{''.join(f'[{n}]' for n in array.shape)} = {values};"
        return name


def _braced(numbers: list[str]) -> str:
    lines = textwrap.wrap(", ".join(numbers), _WIDTH, break_on_hyphens=False)
    return f"{{{lines[0]}}}" if len(lines) == 1 else indented(["{", *lines], 1) + "\n}"


def _plus(text: str, start: int) -> str:
    return str(start) if text == "0" else f"{text} + {start}" if start else text


def _with_starts(ports: list[Port]) -> Iterator[tuple[Port, int]]:
    return zip(ports, accumulate(sizes(ports), initial=0), strict=False)


def _layout(ports: list[Port], what: str) -> str:
    total = sum(sizes(ports))
    if not total:
        return "is not read, and may be NULL"
    several = f": the {what} of sizes {', '.join(map(str, sizes(ports)))}, in that order" if len(ports) > 1 else ""
    return f"has {total} value{'s' * (total > 1)}{several}"
