"""A description written out element by element, with the numbers in place and whatever they decide worked out."""

from collections.abc import Iterator
from itertools import accumulate, compress, count
from typing import NamedTuple

import numpy as np

from nntoolbox.codegen.description import Computation, Port, Stage, titled
from nntoolbox.codegen.expression import REDUCTIONS, Expression, neuron_of, number, repeated_parts

# A longer sum or list within a formula gets an equation of its own, which can be broken over lines.
TERMS_IN_A_LINE = 4
_LOGICAL = {"bitwise_and": "logical_and", "bitwise_or": "logical_or", "invert": "logical_not"}


class Symbol(NamedTuple):
    """One element of a signal. `signal` is its number, if the letter needs one."""

    letter: str
    signal: str
    row: int
    delay: int = 0


class Section(NamedTuple):
    title: str
    notes: list[str | tuple[Symbol, str]]  # sentences, which may start with a symbol
    equations: list[tuple[Symbol, Expression]]


def _symbol(symbol: Symbol) -> Expression:
    return Expression("symbol", (), symbol)


def _is(part: Expression, value: float) -> bool:
    return part.operation == "number" and part.value == value


def _total(terms: list[Expression]) -> Expression:
    flat = [each for term in terms for each in (term.operands if term.operation == "total" else [term])]
    flat = [term for term in flat if not _is(term, 0)] or [number(0)]
    return flat[0] if len(flat) == 1 else Expression("total", flat)


def _negative(part: Expression) -> Expression:
    if part.operation == "number":
        return number(-part.value)
    return part.operands[0] if part.operation == "negative" else Expression("negative", [part])


def _product(left: Expression, right: Expression) -> Expression:
    factor, other = (right, left) if right.operation == "number" else (left, right)
    if factor.operation != "number":
        return Expression("multiply", [left, right])
    if factor.value < 0:
        return _negative(_product(number(-factor.value), other))
    return factor if factor.value == 0 else other if factor.value == 1 else Expression("multiply", [factor, other])


def _simplified(operation: str, operands: list[Expression]) -> Expression:
    first, last = operands[0], operands[-1]
    if operation in ("maximum", "minimum") and len(operands) != 2:
        return Expression(operation, operands) if operands[1:] else first
    if operation == "add":
        return _total(operands)
    if operation == "where" and first.operation == "number":
        return operands[1] if first.value else last
    if all(operand.operation == "number" for operand in operands):
        return number(getattr(np, _LOGICAL.get(operation, operation))(*(operand.value for operand in operands)))
    match operation:
        case "subtract":
            return _total([first, _negative(last)])
        case "negative":
            return _negative(first)
        case "multiply":
            return _product(first, last)
        case "divide" if _is(last, 1):
            return first
        case "bitwise_and" if first.operation == "number":
            return last if first.value else first
    return Expression(operation, operands)


class _Expander:
    def __init__(self, whole: Computation) -> None:
        self.whole, self.parts = whole, count(1)
        self.signals: dict[str, list[Symbol]] = {}
        self.is_alone = dict.fromkeys("xp", len(whole.inputs) == 1) | {"y": len(whole.outputs) == 1}

    def sections(self) -> Iterator[Section]:
        for port in (*self.whole.inputs, *self.whole.ports_after_inputs):
            section = Section(titled(port), [], [])
            for stage in port.stages:
                self._write(stage, port, section)
            if port.name[0] == "x" and not port.stages[-1].function:
                section.notes.append("It is not scaled.")
            yield section

    def _symbols(self, name: str, rows: int) -> list[Symbol]:
        return [Symbol(name[0], "" if self.is_alone.get(name[0]) else name[1:], row + 1) for row in range(rows)]

    def _write(self, stage: Stage, port: Port, section: Section) -> None:
        values = self._winner(stage) if stage.function == "compet" else self._elements(stage.value, {})
        section.notes.extend([stage.note] if stage.note else [])
        if port.name[0] == "x" and stage.value.operation == "take":
            before = self._elements(stage.value.operands[0], {})
            dropped = sorted(set(range(len(before))) - set(stage.value.value))
            section.notes.extend((before[row].value, f"is dropped by {stage.function}.") for row in dropped)
        symbols = self._symbols(stage.name, len(values))
        # What processing merely passes on keeps its name.
        is_new = [value.operation != "symbol" or stage.name[0] not in "upv" for value in values]
        self.signals[stage.name] = [
            symbol if new else value.value for symbol, value, new in zip(symbols, values, is_new, strict=True)
        ]
        section.equations.extend((Symbol("s", "", next(self.parts)), part) for part in _worth_a_name(values))
        section.equations.extend(compress(zip(symbols, values, strict=True), is_new))

    def _winner(self, stage: Stage) -> list[Expression]:
        """Counting down a column suits a program, but a reader wants the number of the winner."""
        winner = Expression("argmax", list(map(_symbol, self.signals[next(stage.reads()).name])))
        return [Expression("equal", [winner, number(row + 1)]) for row in range(stage.value.rows)]

    def _elements(self, whole: Expression, known: dict[int, list[Expression]]) -> list[Expression]:
        for part in whole.walk(set(known)):
            known[id(part)] = self._expanded(part, [known[id(operand)] for operand in part.operands])
        return known[id(whole)]

    def _expanded(self, part: Expression, operands: list[list[Expression]]) -> list[Expression]:
        match part.operation:
            case "number":
                return [part]
            case "constant":
                return list(map(number, part.value.array[:, 0]))
            case "signal":
                symbols = self._present(part.value.name, part.rows // len(part.value.delays))
                return [_symbol(symbol._replace(delay=delay)) for delay in part.value.delays for symbol in symbols]
            case "spread":
                return operands[0]
            case "take":
                return [operands[0][row] for row in part.value]
            case "matmul" | "per_neuron":
                (_, w, p, body), W = neuron_of(part), part.operands[0].value.array
                rows = ({id(w): list(map(number, row)), id(p): operands[1]} for row in W.tolist())
                return [self._elements(body, bound)[0] for bound in rows]
            case "column_cumsum":
                return list(accumulate(operands[0], lambda total, term: Expression("total", [total, term])))
        if part.operation in REDUCTIONS:
            return [_simplified(REDUCTIONS[part.operation], operands[0])]
        columns = [operand * part.rows if len(operand) == 1 else operand for operand in operands]
        return [_simplified(part.operation, list(row)) for row in zip(*columns, strict=True)]

    def _present(self, name: str, rows: int) -> list[Symbol]:
        """A layer's past may be read before the layer is written."""
        return self.signals.get(name) or self._symbols(name, rows)


def _worth_a_name(values: list[Expression]) -> list[Expression]:
    """The parts that are used twice, and the long sums and lists within formulas."""
    together = Expression("together", values)
    repeated, wholes = set(map(id, repeated_parts(together))), set(map(id, values))
    return [
        part
        for part in together.walk(set())
        if part is not together
        and id(part) not in wholes
        and (id(part) in repeated or len(part.operands) > TERMS_IN_A_LINE)
    ]


@np.errstate(all="ignore")
def sections(whole: Computation) -> list[Section]:
    """A section for each input, layer and output, in an order in which they can be worked through."""
    return list(_Expander(whole).sections())
