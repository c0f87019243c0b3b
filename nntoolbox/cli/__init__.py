"""The command line: ``nntoolbox console``, ``demo``, ``run``, ``publish``, ``port``, ``show`` and ``export``."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from nntoolbox.core.errors import ToolboxError

_COMMANDS = ("console", "demo", "run", "publish", "port", "show", "export")  # each in the module of its name


def _parser(first_word: str = "") -> argparse.ArgumentParser:
    """Only the command that is named loads, so that it starts sooner."""
    parser = argparse.ArgumentParser(prog="nntoolbox", description="MATLAB's classic Neural Network Toolbox.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name in [first_word] if first_word in _COMMANDS else _COMMANDS:
        import_module(f"nntoolbox.cli.{name}").add_commands(commands)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Names and text may be in any alphabet, and the console may not.
    words = sys.argv[1:] if argv is None else argv
    # Python's fullest collections would take a tenth of starting, and a third of a script that draws point by point.
    gc.set_threshold(*gc.get_threshold()[:2], 100)
    from nntoolbox.matlab.base.console import is_attended

    arguments = _parser(*words[:1]).parse_args(words or (["console"] if is_attended() else []))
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
