"""What the names in a port stand for."""

import ast
import importlib
import inspect

from nntoolbox.core.declarations import MATLAB, TOOLBOX, Declaration, declared_in

PYPLOT = "matplotlib.pyplot"


class ImportedNames:
    def __init__(self, module: ast.Module) -> None:
        self.functions = {x.name: x for x in module.body if isinstance(x, ast.FunctionDef)}
        self._imported: dict[str, str] = {}
        for node in ast.walk(module):
            if isinstance(node, ast.Import):
                self._imported |= {x.asname or x.name: x.name for x in node.names}
            elif isinstance(node, ast.ImportFrom):
                self._imported |= {x.asname or x.name: f"{node.module}.{x.name}" for x in node.names}

    def full_name(self, node: ast.expr) -> str:
        """Such as ``matplotlib.pyplot.plot`` for ``plt.plot``."""
        if isinstance(node, ast.Attribute):
            return f"{self.full_name(node.value)}.{node.attr}"
        return self._imported.get(node.id, node.id) if isinstance(node, ast.Name) else ""

    def is_imported(self, node: ast.expr) -> bool:
        if isinstance(node, ast.Attribute):
            return self.is_imported(node.value)
        return isinstance(node, ast.Name) and node.id in self._imported

    def declaration(self, node: ast.expr) -> Declaration | None:
        namespace, _, name = self.full_name(node).rpartition(".")
        if namespace not in (TOOLBOX, MATLAB):
            return None
        getattr(importlib.import_module(namespace), name, None)  # A function is declared when it is first used.
        return declared_in(namespace).get(name) or declared_in(TOOLBOX).get(name)

    def returns_nothing(self, node: ast.expr) -> bool:
        if not isinstance(node, ast.Call):
            return False
        if declaration := self.declaration(node.func):
            return result_type(declaration) == "None"
        return self.full_name(node.func) in ("print", f"{PYPLOT}.show")


def result_type(declaration: Declaration) -> str:
    return str(inspect.signature(declaration.function).return_annotation) if callable(declaration.function) else ""
