"""An `Expression` as the text of one language."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import ClassVar, TypeAlias

from nntoolbox.codegen.expression import Expression, repeated_parts

# How tightly an operator binds. Languages rank comparisons and logic differently, so those always get brackets.
RANKS = {"add": 1, "subtract": 1, "negative": 1, "multiply": 2, "divide": 2, "matmul": 2, "power": 3}
ATOM = 4

Text: TypeAlias = tuple[str, int]  # with the rank of its outermost operator


class Notation(ABC):
    """A language's spelling of each operation: an operator, or a template with operands {0} and {1}, or {all}."""

    operators: ClassVar[dict[str, str]]
    templates: ClassVar[dict[str, str]]

    @abstractmethod
    def number(self, value: float) -> str: ...

    def spelt(self, part: Expression, operands: list[Text]) -> Text:
        """A part, given the texts of its operands."""
        if part.operation == "variable":
            return part.value, ATOM
        if part.operation == "number":
            text = self.number(part.value)
            return text, RANKS["negative"] if text.startswith("-") else ATOM
        if template := self.templates.get(part.operation):
            return template.format(*(text for text, _ in operands), all=", ".join(text for text, _ in operands)), ATOM
        symbol, rank = self.operators[part.operation], RANKS.get(part.operation, 0)
        if len(operands) == 1:
            return symbol + self.bracketed(operands[0], rank + 1 if rank else ATOM), rank
        left = self.bracketed(operands[0], ATOM if part.operation == "power" else max(rank, 1))
        return f"{left}{self.spaced(symbol, rank)}{self.bracketed(operands[1], rank + 1)}", rank

    def spaced(self, symbol: str, rank: int) -> str:
        return f" {symbol} "

    def bracketed(self, text: Text, least: int) -> str:
        return text[0] if text[1] >= least else f"({text[0]})"

    def text(self, part: Expression, names: dict[int, str]) -> Text:
        """`names` stand for the parts with those ids."""
        if id(part) in names:
            return names[id(part)], ATOM
        return self.spelt(part, [self.text(operand, names) for operand in part.operands])

    def statements(self, whole: Expression) -> tuple[list[str], str]:
        """Assignments for the parts that are used twice, and the text of the whole in terms of those."""
        names: dict[int, str] = {}
        assignments = []
        for count, part in enumerate(repeated_parts(whole), 1):
            assignments.append(f"part{count} = {self.text(part, names)[0]}")
            names[id(part)] = f"part{count}"
        return assignments, self.text(whole, names)[0]


def indented(lines: Iterable[str], levels: int) -> str:
    """Lines for a place in a template that is already indented that far."""
    return "\n".join(lines).replace("\n", "\n" + "    " * levels)
