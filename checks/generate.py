"""Write everything that follows from the functions' declarations: the type stubs, and the docs' tables of functions.

At run time the exports come from the declarations, which editors and type checkers cannot follow without the stubs.
"""

import inspect
import sys
from collections import defaultdict
from pathlib import Path

import function_table

import nntoolbox.matlab  # noqa: F401
from nntoolbox.core.declarations import MATLAB, TOOLBOX, Declaration, declared_in

ROOT = Path(__file__).parent.parent
START, END = "<!-- The table below is written by checks/generate.py. -->\n", "<!-- End of the table. -->\n"


def _home(declared: Declaration) -> str:
    """The module that defines a name: its own, or else the first that has it, which the others import it from."""
    modules = {name: vars(module) for name, module in sys.modules.items() if name.startswith("nntoolbox.")}
    function = inspect.unwrap(declared.function)
    homes = [
        name
        for name, names in modules.items()
        if name != MATLAB and inspect.unwrap(names.get(declared.name)) is function
    ]
    own = getattr(declared.function, "__module__", None)
    return own if own in homes else homes[0]


def stub(namespace: str) -> str:
    lines = (f"from {_home(found)} import {name} as {name}\n" for name, found in declared_in(namespace).items())
    return "# Written by checks/generate.py.\n" + "".join(sorted(lines))


def base_table() -> str:
    """Base MATLAB's functions, under the first line of their module's docstring."""
    by_module = defaultdict(list)
    for name, declared in declared_in(MATLAB).items():
        if declared.in_scripts and ".graphics." not in (home := _home(declared)):
            by_module[home].append(f"`{name}`")
    topics = {home: sys.modules[home].__doc__.split("\n")[0].split(". ")[0].rstrip(".") for home in by_module}
    rows = (f"| {topics[home].replace('``', '`')} | {' '.join(by_module[home])} |\n" for home in sorted(by_module))
    return "\n| topic | functions |\n|---|---|\n" + "".join(rows) + "\n"


def _with_table(page: str, table: str) -> tuple[Path, str]:
    text = (ROOT / page).read_text(encoding="utf-8")
    return ROOT / page, text[: text.index(START)] + START + table + text[text.index(END) :]


def generated() -> dict[Path, str]:
    stubs = {ROOT / namespace.replace(".", "/") / "__init__.pyi": stub(namespace) for namespace in (TOOLBOX, MATLAB)}
    return stubs | dict(
        [_with_table("COMPAT.md", function_table.table()), _with_table("docs/functions.md", base_table())]
    )


if __name__ == "__main__":
    for path, text in generated().items():
        path.write_text(text, encoding="utf-8")
