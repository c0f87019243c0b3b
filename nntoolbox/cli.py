"""The command line: ``nntoolbox demo``, ``run``, ``port`` and ``show``."""

import argparse
import ast
import runpy
import sys
from collections.abc import Sequence
from pathlib import Path

from nntoolbox.core.errors import ToolboxError, UnknownNameError, suggestion
from nntoolbox.interchange import commands as file_commands
from nntoolbox.translator import commands as script_commands


def demo_files() -> dict[str, Path]:
    """The demos by name. They lie inside an installed package, and beside it in a checkout."""
    package = Path(__file__).parent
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


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="nntoolbox", description="MATLAB's classic Neural Network Toolbox.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    demo = commands.add_parser("demo", help="list the demos, or run one")
    demo.add_argument("--figures", metavar="DIR", help="save every figure in this folder")
    demo.add_argument("name", nargs="?", help="the demo to run")
    demo.add_argument("options", nargs=argparse.REMAINDER, help="the demo's own options")
    demo.set_defaults(handler=_demo)
    script_commands.add_commands(commands)
    file_commands.add_commands(commands)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    try:
        return int(arguments.handler(arguments))
    except (ToolboxError, OSError) as error:
        print(f"nntoolbox: {error}", file=sys.stderr)
        return 1
