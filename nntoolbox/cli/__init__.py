"""The command line: ``nntoolbox console``, ``demo``, ``run``, ``publish``, ``port``, ``show`` and ``export``."""

import argparse
import io
import os
import sys
from collections.abc import Sequence

from nntoolbox.cli import console, demo, export, port, publish, run, show
from nntoolbox.core.errors import ToolboxError
from nntoolbox.matlab.base.console import is_attended


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="nntoolbox", description="MATLAB's classic Neural Network Toolbox.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for group in (console, demo, run, publish, port, show, export):
        group.add_commands(commands)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Names and text may be in any alphabet, and the console may not.
    words = sys.argv[1:] if argv is None else argv
    arguments = _parser().parse_args(words or (["console"] if is_attended() else []))
    try:
        status = int(arguments.handler(arguments))
        sys.stdout.flush()
        return status
    except BrokenPipeError:
        # The reader has had enough, as head does. Python would fail again as it flushes at its exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (ToolboxError, OSError) as error:
        print(f"nntoolbox: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        return 130
