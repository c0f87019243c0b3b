"""``nntoolbox demo``."""

from __future__ import annotations

import argparse
import ast
import runpy
import sys
from pathlib import Path

from nntoolbox.core.errors import UnknownNameError, suggestion


def demo_files() -> dict[str, Path]:
    """The demos by name. They lie inside an installed package, and beside it in a checkout."""
    package = Path(__file__).parent.parent
    folder = package / "demos" if (package / "demos").is_dir() else package.parent / "demos"
    return {path.stem: path for path in sorted(folder.glob("[a-z]*.py"))}


def _demo(arguments: argparse.Namespace) -> int:
    demos = demo_files()
    if arguments.name is None:
        for name, path in demos.items():
            summary = ast.get_docstring(ast.parse(path.read_bytes())) or ""
            print(f"{name:<{max(map(len, demos))}}  {summary.splitlines()[0]}")
        return 0
    name = arguments.name.lower().removesuffix(".py")
    if name not in demos:
        raise UnknownNameError(f"there is no demo {name!r}.{suggestion(name, demos)} 'nntoolbox demo' lists them.")
    sys.argv = [str(demos[name]), *arguments.options]
    if arguments.figures:
        sys.argv += ["--figures", arguments.figures]
    runpy.run_path(sys.argv[0], run_name="__main__")
    return 0


def add_commands(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    demo = commands.add_parser("demo", help="list the demos, or run one")
    demo.add_argument("--figures", metavar="DIR", help="save every figure in this folder")
    demo.add_argument("name", nargs="?", help="the demo to run")
    demo.add_argument("options", nargs=argparse.REMAINDER, help="the demo's own options")
    demo.set_defaults(handler=_demo)
