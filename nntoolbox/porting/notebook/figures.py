"""Following a port's figures through its text, to find the sections that go on with the figure of an earlier one.

Where the text leaves it open, a section counts as going on: a long cell does less harm than half a figure.
"""

import ast
import math
import sys
from collections.abc import Iterable
from dataclasses import dataclass

from nntoolbox.core.declarations import MATLAB
from nntoolbox.porting.notebook.names import PYPLOT, ImportedNames, result_type

_SETTINGS = {"rc", "rc_context", "rcdefaults", "get_cmap", "ion", "ioff", "imread", "imsave", "pause", "Normalize"}
_NEW_AXES = {"subplot", "subplots", "axes", "nexttile"}
_PREPARATIONS = {"gcf", "gca", "hold", "set", "setp", "grid"}
_LIBRARIES = {*sys.stdlib_module_names, "numpy", "scipy", "pandas", "matplotlib", "mpl_toolkits", "PIL", "nntoolbox"}


@dataclass(eq=False)
class _Figure:
    section: int  # where its present drawing began
    number: object = None  # as the port gave it; None if it was left to choose
    awaits_plot: bool = True  # it is blank, or its current axes are


class Figures:
    def __init__(self, names: ImportedNames) -> None:
        self._names = names
        self._open: list[_Figure] = []
        self._current: list[_Figure] = []  # each that may be the current one
        self._highest_chosen: float = 0  # no figure that was left to choose its number has a higher one
        self._handles: dict[str, int] = {}  # variables that hold part of a figure, and its section
        self._calling: list[str] = []
        self._section = self._earliest = self._loops = 0

    def earliest_section_continued(self, section: int, statements: list[ast.stmt]) -> int:
        """Follow the next section. The result is its own number if it needs no figure of an earlier one."""
        self._section = self._earliest = section
        self._follow_all(statements)
        return self._earliest

    def _follow_all(self, nodes: Iterable[ast.AST]) -> bool:
        results = [self._follow(node) for node in nodes]
        return any(results)

    def _follow(self, node: ast.AST) -> bool:
        """Whether the node has to do with a figure."""
        match node:
            case ast.FunctionDef():
                return False
            case ast.Name(name, ast.Load()) if name in self._handles:
                self._continue(self._handles[name])
                return True
            case ast.Assign(targets, value):
                return self._assign(targets, self._follow(value))
            case ast.If():
                return self._follow_branches(node)
            case ast.For(target, items):
                self._assign([target], self._follow(items))
                return self._follow_loop([*node.body, *node.orelse])
            case ast.While() | ast.ListComp():
                return self._follow_loop(ast.iter_child_nodes(node))
            case ast.Call(function):
                is_given_handle = self._follow_all(ast.iter_child_nodes(node))
                if is_given_handle and isinstance(function, ast.Attribute) and function.attr == "append":
                    self._assign([function.value], True)
                return self._call(node) or is_given_handle
        return self._follow_all(ast.iter_child_nodes(node))

    def _follow_loop(self, nodes: Iterable[ast.AST]) -> bool:
        self._loops += 1
        result = self._follow_all(nodes)
        self._loops -= 1
        return result

    def _follow_branches(self, node: ast.If) -> bool:
        result = self._follow(node.test)
        before = self._open.copy(), self._current.copy(), self._handles.copy()
        result |= self._follow_all(node.body)
        opened, current, handles = self._open, self._current, self._handles
        self._open, self._current, self._handles = before
        result |= self._follow_all(node.orelse)
        self._open = list(dict.fromkeys(opened + self._open))
        self._current = list(dict.fromkeys(current + self._current))
        self._handles |= {name: min(x, self._handles.get(name, x)) for name, x in handles.items()}
        return result

    def _assign(self, targets: list[ast.expr], is_handle: bool) -> bool:
        for target in targets:
            if isinstance(target, ast.Tuple | ast.List):
                self._assign(target.elts, is_handle)
            elif isinstance(target, ast.Attribute | ast.Subscript):
                self._assign([target.value], self._follow(target.value) or is_handle)
            elif isinstance(target, ast.Name) and is_handle:
                self._handles[target.id] = self._section
            elif isinstance(target, ast.Name):
                self._handles.pop(target.id, None)
        return is_handle

    def _call(self, call: ast.Call) -> bool:
        full_name = self._names.full_name(call.func)
        module, _, name = full_name.rpartition(".")
        if full_name in self._names.functions:
            return self._call_own(full_name)
        if module == PYPLOT:
            return name not in _SETTINGS and self._command(name, call)
        if declaration := self._names.declaration(call.func):
            if declaration.namespace == MATLAB:
                return (declaration.draws or name == "close") and self._command(name, call)
            return declaration.draws and self._toolbox_plot(name, result_type(declaration), call)
        if self._names.is_imported(call.func) and full_name.partition(".")[0] not in _LIBRARIES:
            # It is in another file of the port, and may draw.
            self._continue(*(figure.section for figure in self._current))
        return False

    def _call_own(self, name: str) -> bool:
        if name in self._calling:
            return False
        self._calling.append(name)
        handles, self._handles = self._handles, {}
        draws = self._follow_all(self._names.functions[name].body)
        self._handles = handles
        self._calling.pop()
        return draws

    def _toolbox_plot(self, name: str, result: str, call: ast.Call) -> bool:
        if name in ("view", "gensim"):  # A diagram has a figure to itself, which never becomes the current one.
            return False
        if any(keyword.arg == "ax" for keyword in call.keywords):
            return True
        if result == "Figure" and not any(figure.awaits_plot for figure in self._current):
            self._new_figure()
        self._draw(name)
        return result == "Figure" or "Artists" in result

    def _command(self, name: str, call: ast.Call) -> bool:
        """Follow a function of pyplot's or MATLAB's, which agree on the names that matter here."""
        given = [*(call.args if name != "subplots" else ()), *(x.value for x in call.keywords if x.arg == "num")]
        first = given[0] if given else None
        is_named = isinstance(first, ast.Constant) and isinstance(first.value, str)
        if name in ("figure", "subplots"):
            # Text is the label of pyplot's figure, but the name of a property of MATLAB's.
            is_new = first is None or (is_named and len(call.args) > 1)
            if is_new:
                self._new_figure()
            else:
                self._select(first)
            if name == "subplots":
                self._draw(name)
        elif name == "show" or (name == "close" and isinstance(first, ast.Constant) and first.value == "all"):
            self._open, self._current, self._highest_chosen = [], [], 0
        elif name == "close":
            self._close(first)
        elif name == "clf" and first is None:
            self._clear()
        else:
            self._draw(name)
        return True

    def _new_figure(self, number: object = None) -> None:
        if number is None:
            taken = [x.number for x in self._open if isinstance(x.number, int)]
            self._highest_chosen = math.inf if self._loops else max([self._highest_chosen, *taken]) + 1
        self._current = [_Figure(self._section, number)]
        self._open = self._open + self._current

    def _select(self, number: ast.expr | None) -> None:
        if not isinstance(number, ast.Constant):
            self._continue(*(figure.section for figure in self._open))
            self._new_figure()
            self._highest_chosen = math.inf
        elif known := [figure for figure in self._open if figure.number == number.value]:
            self._current = known
        else:
            if isinstance(number.value, int) and number.value <= self._highest_chosen:
                # Each cell numbers its figures anew, so this is the same figure only in a cell that has them all.
                self._continue(*(figure.section for figure in self._open))
            self._new_figure(number.value)

    def _clear(self) -> None:
        """What is drawn from here on is another picture, and the earlier cell keeps its own."""
        cleared = self._current
        self._new_figure(cleared[0].number if len(cleared) == 1 else None)
        if len(cleared) == 1:
            self._open = [figure for figure in self._open if figure is not cleared[0]]

    def _close(self, number: ast.expr | None) -> None:
        if isinstance(number, ast.Constant):
            self._open = [figure for figure in self._open if figure.number != number.value]
        elif number is None and len(self._current) == 1:
            self._open = [figure for figure in self._open if figure is not self._current[0]]
        self._current = self._open.copy()

    def _draw(self, name: str) -> None:
        if not self._current:
            self._new_figure()
        for figure in self._current:
            self._continue(figure.section)
            figure.awaits_plot = name in _NEW_AXES or (figure.awaits_plot and name in _PREPARATIONS)

    def _continue(self, *sections: int) -> None:
        self._earliest = min([self._earliest, *sections])
