"""The command line of a demo."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from nntoolbox.core.errors import ToolboxError
from nntoolbox.drawing.figures import collected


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
    name = Path(sys.argv[0]).stem
    parser = argparse.ArgumentParser(name, description=doc, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--figures", type=Path, metavar="DIR", help="save the figures in DIR as PNG files")
    for option, (default, text) in options.items():
        parser.add_argument(f"--{option}", type=type(default), default=default, help=f"{text} (default: {default})")
    chosen = parser.parse_args()
    try:
        with collected(chosen.figures, name):
            print(doc)
            yield chosen
    except (ToolboxError, OSError) as error:
        parser.exit(1, f"{name}: {error}\n")
