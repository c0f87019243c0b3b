"""``nntoolbox demo``."""

from __future__ import annotations

import argparse
import runpy
import sys

from nntoolbox.matlab.commands import demos


def _demo(arguments: argparse.Namespace) -> int:
    if arguments.name is None:
        demos.demo()
        return 0
    sys.argv = [str(demos.demo_file(arguments.name)), *arguments.options]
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
