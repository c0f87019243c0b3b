"""An `Expression` as the text of one language."""

from abc import ABC, abstractmethod
from typing import ClassVar

from nntoolbox.codegen.expression import Expression, repeated_parts

# How tightly an operator binds. Languages rank comparisons and logic differently, so those always get brackets.
_RANKS = {"add": 1, "subtract": 1, "negative": 1, "multiply": 2, "divide": 2, "matmul": 2, "power": 3}
_ATOM = 4


class Notation(ABC):
    """A language's spelling of every operation: as an operator, or else as a template in which {0} is an operand."""

    operators: ClassVar[dict[str, str]]
    templates: ClassVar[dict[str, str]]

    @abstractmethod
    def number(self, value: float) -> str: ...

    def template(self, part: Expression) -> str | None:
        return self.templates.get(part.operation)

    def statements(self, whole: Expression) -> tuple[list[str], str]:
        """Assignments for the parts that are used twice, and the text of the whole in terms of those."""
        names: dict[int, str] = {}
        assignments = []
        for count, part in enumerate(repeated_parts(whole), 1):
            assignments.append(f"part{count} = {self._text(part, names)[0]}")
            names[id(part)] = f"part{count}"
        return assignments, self._text(whole, names)[0]

    def _text(self, part: Expression, names: dict[int, str]) -> tuple[str, int]:
        """The text, and the rank of its outermost operator."""
        if id(part) in names:
            return names[id(part)], _ATOM
        if part.operation == "variable":
            return part.value, _ATOM
        if part.operation == "number":
            text = self.number(part.value)
            return text, _RANKS["negative"] if text.startswith("-") else _ATOM
        operands = [self._text(operand, names) for operand in part.operands]
        if template := self.template(part):
            return template.format(*(text for text, _ in operands)), _ATOM
        symbol, rank = self.operators[part.operation], _RANKS.get(part.operation, 0)
        right = _bracketed(*operands[-1], least=rank + 1)
        if len(operands) == 1:
            return symbol + (right if rank else _bracketed(*operands[0], least=_ATOM)), rank
        left = _bracketed(*operands[0], least=_ATOM if part.operation == "power" else max(rank, 1))
        return f"{left} {symbol} {right}", rank


def _bracketed(text: str, rank: int, least: int) -> str:
    return text if rank >= least else f"({text})"
