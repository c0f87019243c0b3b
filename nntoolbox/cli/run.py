"""The command ``nntoolbox run``."""

from __future__ import annotations

import argparse
import sys
import traceback
from pathlib import Path

from nntoolbox.translator.running import RunError, run


def add_commands(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    parser = commands.add_parser("run", help="run a MATLAB script", description="Run a MATLAB script as it is.")
    add_files(parser, "a script or Live Script (.mlx)")
    parser.add_argument("--figures", type=Path, metavar="DIR", help="save every figure in DIR as a PNG file")
    parser.add_argument("--traceback", action="store_true", help="show Python's traceback after an error")
    add_source_options(parser)
    parser.set_defaults(handler=_run)


def add_files(parser: argparse.ArgumentParser, help: str) -> None:
    parser.add_argument(
        "first", type=Path, nargs="*", metavar="FIRST", help="MAT-files to load and scripts to run first"
    )
    parser.add_argument("file", type=Path, metavar="FILE.m", help=help)


def add_source_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--release", help="behave as this MATLAB release, such as R13 or R2011b")
    parser.add_argument("--encoding", help="the encoding of the .m files, such as cp1251 (default: detected)")


def _run(arguments: argparse.Namespace) -> int:
    files = [*arguments.first, arguments.file]
    try:
        run(files, release=arguments.release, figures=arguments.figures, encoding=arguments.encoding)
    except RunError as error:
        sys.stdout.flush()
        if arguments.traceback and error.__cause__:
            traceback.print_exception(error.__cause__)
        print(error, file=sys.stderr)
        return 1
    return 0
