"""Write the stubs that tell editors and type checkers what `nntoolbox` and `nntoolbox.matlab` export.

At run time the exports come from the functions' declarations, which static tools cannot follow.
"""

import sys
from pathlib import Path

import nntoolbox.matlab  # noqa: F401
from nntoolbox.core.declarations import MATLAB, TOOLBOX, declared_in

ROOT = Path(__file__).parent.parent


def _home(name: str, function: object) -> str:
    """The module that defines a name: its own, or else the first that has it, which the others import it from."""
    homes = [key for key, module in sys.modules.items() if key.startswith("nntoolbox.") and key != MATLAB
             and vars(module).get(name) is function]  # fmt: skip
    own = getattr(function, "__module__", None)
    return own if own in homes else homes[0]


def stub(namespace: str) -> str:
    lines = sorted(
        f"from {_home(name, found.function)} import {name} as {name}\n"
        for name, found in declared_in(namespace).items()
    )
    return "# Written by checks/stubs.py.\n" + "".join(lines)


def stubs() -> dict[Path, str]:
    return {ROOT / namespace.replace(".", "/") / "__init__.pyi": stub(namespace) for namespace in (TOOLBOX, MATLAB)}


if __name__ == "__main__":
    for path, text in stubs().items():
        path.write_text(text, encoding="utf-8")
