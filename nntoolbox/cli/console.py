"""``nntoolbox console``: MATLAB's ``>>`` prompt."""

from __future__ import annotations

import argparse
import contextlib
import gc
import io
import sys
from pathlib import Path

from nntoolbox.cli.run import add_source_options
from nntoolbox.cli.session import parsed, run_text
from nntoolbox.core.errors import UnknownNameError
from nntoolbox.core.extras import library
from nntoolbox.core.workspace import current
from nntoolbox.drawing.figures import collected, end_animations
from nntoolbox.drawing.screen import Screen, has_screen
from nntoolbox.drawing.windows import open_figures
from nntoolbox.matlab.base.console import is_attended
from nntoolbox.matlab.graphics.windows import close
from nntoolbox.plots.training_window import training_window
from nntoolbox.translator.prompting import Prompt, attempt, complain, read_statement
from nntoolbox.translator.running import new_matlab
from nntoolbox.translator.syntax.tree import Assign, called

_WELCOME = "nntoolbox: type MATLAB commands. help explains, and exit or Ctrl-D leaves.\n"
_NO_SCREEN = "There is no screen for figures. Save one with saveas(gcf, 'plot.png'), or start with --figures DIR."


def add_commands(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    description = "Run MATLAB commands as they are typed, or as they come through a pipe."
    parser = commands.add_parser("console", help="type MATLAB commands at a >> prompt", description=description)
    parser.add_argument("--figures", type=Path, metavar="DIR", help="save every figure in DIR as a PNG file")
    add_source_options(parser)
    parser.set_defaults(handler=_console)


def _console(arguments: argparse.Namespace) -> int:
    album = arguments.figures and arguments.figures.absolute()
    with new_matlab(arguments.release), collected(album, "console"), training_window(album, "console"):
        _read_in(arguments.encoding)
        try:
            return _at_terminal(album) if is_attended() else _from_pipe()
        except SystemExit as ending:
            return int(ending.code or 0)


def _read_in(encoding: str | None) -> None:
    """The encoding of files, and of what is piped in."""
    current()[Prompt].encoding = encoding
    if isinstance(sys.stdin, io.TextIOWrapper) and not sys.stdin.isatty():
        try:
            sys.stdin.reconfigure(encoding=encoding, errors="replace")
        except LookupError:
            raise UnknownNameError(f"There is no encoding {encoding!r}. Try utf-8, cp1251 or gbk.") from None


def _from_pipe() -> int:
    """As at the prompt, an error stops only its own statement. The status tells whether there was one."""
    status = 0
    with contextlib.suppress(EOFError):
        while True:
            status |= not attempt(_obey_next)
    return status


def _at_terminal(album: Path | None) -> int:
    library("The console", "prompt_toolkit")
    from nntoolbox.cli.line_editor import LineEditor

    current()[Prompt].read = LineEditor().read
    print(_WELCOME)
    has_drawn, modules = False, 0
    try:
        while True:
            with contextlib.suppress(KeyboardInterrupt):  # A second Ctrl-C may come while the first is reported.
                if modules != (modules := len(sys.modules)):
                    gc.freeze()  # Or the collector would now and then delay an answer, to look through all the imports.
                attempt(_obey_next)
                if not (has_drawn or album) and (has_drawn := bool(open_figures())) and not has_screen():
                    complain(_NO_SCREEN)
    except EOFError:
        return 0
    finally:
        if not album:  # Whoever leaves has seen the windows, and would not wait to close each.
            current()[Screen].catch_up = None
            current()[Screen].close()
            if open_figures():
                close("all")


def _obey_next() -> None:
    source = parsed(read_statement(">> ", current().variables))
    commands = [called(node.value)[0] for node in source.body if isinstance(node, Assign) and not node.targets]
    if is_attended() and {"clc", "home"} & {*commands}:
        library("The console", "prompt_toolkit.shortcuts").clear()
    end_animations()
    run_text(source)
