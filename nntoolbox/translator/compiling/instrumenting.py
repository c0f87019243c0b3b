"""An exact form as code whose loops can be taken over while they run. Its lines keep their numbers."""

import ast
from collections.abc import Iterator
from types import CodeType
from typing import Any

from nntoolbox.core.workspace import current
from nntoolbox.translator.compiling.loops import Compiler, Loop
from nntoolbox.translator.compiling.sources import Source, assigned_names, own_statements, shape_of, work_of
from nntoolbox.translator.emit.module import Port


def code_of(port: Port, name: str) -> CodeType:
    """As Python's `compile`, which is all that it does unless the workspace compiles loops."""
    compiler = current()[Compiler]
    if compiler.mode == "never" or not (port.loops or "def " in port.source or "lambda" in port.source):
        return compile(port.source, name, "exec")
    source, tree = Source(port.source), ast.parse(port.source)
    compiler.loops.append([])
    compiler.visits.append(source.visits)
    _Instruments(port, source, compiler).module(tree)
    code = compile(tree, name, "exec")
    compiler.sources.update(dict.fromkeys(_functions_in(code), source))
    return code


def instruments(number: int) -> tuple[Compiler, list[Loop], list[int]]:
    """What the code of a source starts by asking for."""
    compiler = current()[Compiler]
    return compiler, compiler.loops[number], compiler.visits[number]


def _functions_in(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from _functions_in(constant)


def _parsed(text: str, place: ast.stmt) -> Any:
    statements = ast.parse(text).body
    for node in (node for statement in statements for node in ast.walk(statement)):
        ast.copy_location(node, place)
    return statements


class _Instruments:
    """Each loop asks a `Loop` for its turns, each function adds its work to the count, and each branch its visit."""

    def __init__(self, port: Port, source: Source, compiler: Compiler) -> None:
        self._port, self._source, self._loops = port, source, compiler.loops[-1]
        self._number = len(compiler.loops) - 1

    def module(self, tree: ast.Module) -> None:
        self._block(tree.body, store="None", is_repeated=False)
        opening = f"from {__name__} import instruments as _instruments\n"
        opening += f"_compiler, _loops{self._number}, _visits{self._number} = _instruments({self._number})"
        tree.body[1:1] = _parsed(opening, tree.body[0])

    def _block(self, block: list[ast.stmt], store: str, is_repeated: bool) -> None:
        for position, node in enumerate(block):
            match node:
                case ast.FunctionDef():
                    self._function(node)
                case ast.For() | ast.While() if node.lineno in self._port.loops:
                    block[position] = self._loop(node, store)
                case ast.If():
                    for branch in filter(None, (node.body, node.orelse)):
                        self._block(branch, store, is_repeated)
                        visit = f"_visits{self._number}[{branch[0].lineno}] += 1"
                        branch[:0] = _parsed(visit, branch[0]) if is_repeated else []
                case ast.Try():
                    for part in (node.body, *(handler.body for handler in node.handlers)):
                        self._block(part, store, is_repeated)

    def _function(self, node: ast.FunctionDef) -> None:
        opening = f"_compiler.work += {work_of(node.body)}"
        loops = [part for part in own_statements(node.body) if isinstance(part, ast.For | ast.While)]
        bound = {name.id for name in ast.walk(node) if isinstance(name, ast.Name) and isinstance(name.ctx, ast.Store)}
        names = sorted({name for loop in loops for name in assigned_names(loop)} & (bound | _parameters(node)))
        if names:
            opening += f"\ndef _store(_name, _value):\n    nonlocal {', '.join(names)}"
            opening += "".join(f"\n    if _name == {name!r}: {name} = _value" for name in names)
        self._block(node.body, "_store" if names else "None", is_repeated=True)
        node.body[:0] = _parsed(opening, node)

    def _loop(self, node: ast.For | ast.While, store: str) -> ast.For:
        turns = f"_loops{self._number}[{len(self._loops)}].turns(None, {store})"
        kinds = self._port.loops[node.lineno]
        self._loops.append(Loop(self._source, node.lineno, kinds, shape_of(node)))
        self._block(node.body, store, is_repeated=True)
        made: Any = _parsed(f"for _turn in {turns}:\n    if not None: break", node)[0]
        if isinstance(node, ast.For):
            made.target, made.iter.args[0], made.body = node.target, node.iter, node.body
        else:
            made.body[0].test.operand = node.test
            made.body += node.body
        loop: ast.For = made
        return loop


def _parameters(node: ast.FunctionDef) -> set[str]:
    return {parameter.arg for parameter in ast.walk(node.args) if isinstance(parameter, ast.arg)}
