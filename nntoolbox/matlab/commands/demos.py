"""The demos."""

import ast
import runpy
from collections.abc import Callable
from pathlib import Path
from typing import Any

from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import UnknownNameError, suggestion
from nntoolbox.core.releases import find_release
from nntoolbox.core.workspace import current, entered
from nntoolbox.matlab.values import to_text


class Demos:
    """A demo that is called by name has no command line, and leaves its figures to the caller."""

    is_called = False


def demo_files() -> dict[str, Path]:
    """The demos by name. They lie inside an installed package, and beside it in a checkout."""
    package = Path(__file__).parents[2]
    folder = package / "demos" if (package / "demos").is_dir() else package.parent / "demos"
    return {path.stem: path for path in sorted(folder.glob("[a-z]*.py"))}


def demo_file(name: str) -> Path:
    demos, name = demo_files(), name.lower().removesuffix(".py").removesuffix(".m")
    if name not in demos:
        raise UnknownNameError(f"there is no demo {name!r}.{suggestion(name, demos)} 'demo' with no name lists them.")
    return demos[name]


def _list_demos() -> None:
    demos = demo_files()
    for name, path in demos.items():
        summary = ast.get_docstring(ast.parse(path.read_bytes())) or ""
        print(f"{name:<{max(map(len, demos))}}  {summary.splitlines()[0]}")


@base_function("", draws=True)
def demo(name: Any = None) -> None:
    """List the demos, or run one: ``demo backprop``. The caller's variables and random stream stay as they are."""
    if name is None:
        return _list_demos()
    path, demos = demo_file(to_text(name, "demo: the name")), current()[Demos]
    workspace = current().with_own_stream(0)
    workspace.restart(find_release("default"))
    was_called, demos.is_called = demos.is_called, True
    try:
        with entered(workspace):
            runpy.run_path(str(path))
    finally:
        demos.is_called = was_called
    return None


def _command(name: str) -> Callable[[], None]:
    def run() -> None:
        demo(name)

    run.__name__ = run.__qualname__ = name
    run.__doc__ = f"Run the demo {name}. ``demo`` lists what each one teaches."
    return base_function("", draws=True)(run)


# Only MATLAB's own names are commands: a script that calls backprop or hopfield means a file of its author's.
appcr1, appelm1 = map(_command, ("appcr1", "appelm1"))
applin1, applin2, applin3, applin4 = (_command(f"applin{number}") for number in "1234")
democ1, demogrn1, demolvq1, demopnn1 = map(_command, ("democ1", "demogrn1", "demolvq1", "demopnn1"))
demohop1, demohop2, demohop3, demohop4 = (_command(f"demohop{number}") for number in "1234")
demolin1, demolin2, demolin4, demolin5, demolin6, demolin7, demolin8 = (_command(f"demolin{n}") for n in "1245678")
demop1, demop4, demop5, demop6 = (_command(f"demop{number}") for number in "1456")
demorb1, demorb3, demorb4 = (_command(f"demorb{number}") for number in "134")
demosm1, demosm2 = map(_command, ("demosm1", "demosm2"))
