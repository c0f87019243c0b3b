"""The command line of a demo."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from nntoolbox.core.errors import ToolboxError
from nntoolbox.core.workspace import current
from nntoolbox.drawing.figures import collected, is_blank
from nntoolbox.drawing.state import state_of
from nntoolbox.drawing.windows import latest_figure, open_figures, select_figure
from nntoolbox.matlab.commands.demos import Demos
from nntoolbox.translator.prompting import worded_warnings


@contextmanager
def demo(doc: str | None, **options: tuple[Any, str]) -> Iterator[argparse.Namespace]:
    """Read a demo's command line, print its explanation, and collect its figures.

    Parameters
    ----------
    doc : str
        The demo's docstring.
    **options : (default, help)
        Options beside ``--figures DIR``; each has the type of its default.
    """
    if current()[Demos].is_called:
        with _in_new_figures():
            print(doc)
            yield argparse.Namespace(**{option: default for option, (default, _) in options.items()})
        return
    name = Path(sys.argv[0]).stem
    parser = argparse.ArgumentParser(name, description=doc, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--figures", type=Path, metavar="DIR", help="save the figures in DIR as PNG files")
    for option, (default, text) in options.items():
        parser.add_argument(f"--{option}", type=type(default), default=default, help=f"{text} (default: {default})")
    chosen = parser.parse_args()
    try:
        with collected(chosen.figures, name), worded_warnings():
            print(doc)
            yield chosen
    except (ToolboxError, OSError) as error:
        parser.exit(1, f"{name}: {error}\n")


@contextmanager
def _in_new_figures() -> Iterator[None]:
    """The block draws over nothing of the caller's, and the caller's next plot replaces its whole figure."""
    earlier = [figure for figure in open_figures() if not is_blank(figure)]
    if latest_figure() in earlier:
        select_figure()
    yield
    for figure in set(open_figures()) - set(earlier):
        state_of(figure).toolbox_plot = state_of(figure).toolbox_plot or "demo"
        for ax in figure.axes:
            state_of(ax).is_held = False
