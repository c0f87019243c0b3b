"""The module-level names of a port. The script's variables keep theirs, and an import that would clash gives way."""

import keyword
from collections import defaultdict

from nntoolbox.translator.emit.code import Line

BUILTINS = ("Exception", "SystemExit", "float", "globals", "locals", "range", "vars")
_CORE = frozenset({"Cell", "Struct", "release"})


class Names:
    def __init__(self, reserved: set[str]) -> None:
        self.reserved = reserved
        self._given: dict[tuple[str, str], str] = {}

    def own(self, name: str, owner: str = "") -> str:
        """A name for something that the port itself defines; `owner` tells apart those of one name."""
        if (owner, name) not in self._given:
            free = name
            while free in self.reserved or free in self._given.values() or keyword.iskeyword(free):
                free += "_"
            self._given[owner, name] = free
        return self._given[owner, name]

    def imported(self, module: str, name: str) -> str:
        return self.own(name, f"from {module}")

    def spelling_of(self, module: str, name: str) -> str | None:
        """What `imported` gave for it, if it is imported."""
        return self._given.get((f"from {module}", name))

    def helper(self, name: str) -> str:
        """Something of the run-time."""
        return self.imported("nntoolbox" if name in _CORE else "nntoolbox.matlab", name)

    def builtin(self, name: str) -> str:
        assert name in BUILTINS
        return self.imported("builtins", name)

    def numpy(self, name: str) -> str:
        return f"{self.module('numpy', 'np')}.{name}"

    def module(self, module: str, name: str) -> str:
        return self.own(name, f"import {module}")

    def imports(self, used: set[str]) -> list[Line]:
        """The import statements for those names that the finished port uses."""
        whole, parts = [], defaultdict(list)
        for (owner, name), given in sorted(self._given.items()):
            if given not in used or (owner, given) == ("from builtins", name):
                continue
            if owner.startswith("import "):
                whole.append(Line(f"{owner} as {given}"))
            elif owner.startswith("from "):
                parts[owner].append(name if given == name else f"{name} as {given}")
        return [*whole, Line(""), *(Line(f"{owner} import {', '.join(names)}") for owner, names in parts.items())]
