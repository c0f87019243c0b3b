"""The text of an exact form that is running, and how much work its parts are."""

import ast
from collections.abc import Iterator, Sequence
from functools import cached_property
from types import CodeType
from typing import NamedTuple

from nntoolbox.translator.compiling.values import ensure

# A unit of work is about a tenth of a microsecond of CPython's. `Program.weight` corrects these for the operands.
_WORK = {ast.Call: 8, ast.BinOp: 1, ast.Compare: 1, ast.UnaryOp: 1, ast.Subscript: 1, ast.Assign: 1}


class Source:
    def __init__(self, text: str) -> None:
        self._text = text
        self.visits: list[int] = [0] * (text.count("\n") + 2)  # of each branch, by the line that it starts on

    @cached_property
    def _nodes(self) -> list[ast.AST]:
        kinds = (ast.For, ast.While, ast.FunctionDef, ast.Lambda)
        return [node for node in ast.walk(ast.parse(self._text)) if isinstance(node, kinds)]

    def loop(self, line: int) -> ast.For | ast.While:
        return next(node for node in self._nodes if isinstance(node, ast.For | ast.While) and node.lineno == line)

    def function(self, code: CodeType) -> ast.FunctionDef | ast.Lambda:
        functions = [node for node in self._nodes if isinstance(node, ast.FunctionDef | ast.Lambda)]
        found = [node for node in functions if node.lineno == code.co_firstlineno]
        ensure(len(found) == 1, "one of several functions on a line")
        return found[0]


def own_statements(block: Sequence[ast.stmt]) -> Iterator[ast.stmt]:
    """The statements of a block and of its branches, but not those inside its loops and functions."""
    pending = list(block)
    while pending:
        yield (node := pending.pop())
        if isinstance(node, ast.If):
            pending += node.body + node.orelse
        elif isinstance(node, ast.Try):
            pending += node.body + [part for handler in node.handlers for part in handler.body]


def work_of(block: Sequence[ast.stmt]) -> int:
    """For one run through a block, less the turns of its loops and the insides of its functions."""
    return 1 + sum(map(_work, block))


def _work(node: ast.AST) -> int:
    match node:
        case ast.If(test, body, orelse):
            return _work(test) + work_of(body + orelse) // 2
        case ast.For(iter=head) | ast.While(test=head):
            return _work(head)
        case ast.Try(body):
            return work_of(body)
        case ast.FunctionDef():
            return 0
    return sum(_WORK.get(type(part), 0) for part in ast.walk(node))


class Shape(NamedTuple):
    """Of a loop."""

    work: int  # in one turn
    is_innermost: bool
    may_end: bool  # before its last value


def shape_of(loop: ast.For | ast.While) -> Shape:
    inside = {type(node) for statement in loop.body for node in ast.walk(statement)}
    breaks = isinstance(loop, ast.While) or any(isinstance(node, ast.Break) for node in own_statements(loop.body))
    is_innermost, leaves = inside.isdisjoint({ast.For, ast.While}), not inside.isdisjoint({ast.Return, ast.Raise})
    return Shape(work_of(loop.body), is_innermost, breaks or leaves)


def assigned_names(node: ast.AST) -> set[str]:
    """Those that are bound, or of which a part is set."""
    names = set()
    for target in ast.walk(node):
        if isinstance(getattr(target, "ctx", None), ast.Store):
            while isinstance(target, ast.Attribute | ast.Subscript):
                target = target.value
            if isinstance(target, ast.Name):
                names.add(target.id)
    return names
