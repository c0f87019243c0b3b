"""``%%matlab``: notebook cells of MATLAB, whose variables are the notebook's."""

from __future__ import annotations

import atexit
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from IPython.core.error import UsageError
from IPython.core.magic import no_var_expand
from IPython.display import Image, display

from nntoolbox.cli.session import parsed, run_text
from nntoolbox.cli.sharing import SharedVariables
from nntoolbox.core.workspace import Workspace, current, entered
from nntoolbox.drawing.figures import handed_to, refresh
from nntoolbox.drawing.gallery import Gallery
from nntoolbox.drawing.windows import put_away, take_out
from nntoolbox.plots.training_window import training_window
from nntoolbox.translator.inference.usage import Usage
from nntoolbox.translator.prompting import Prompt, StatementError, reachable_files


class MatlabError(Exception):
    """A cell stopped. IPython shows the message, and no traceback of Python's."""

    def _render_traceback_(self) -> list[str]:
        return str(self).splitlines()


class Matlab:
    def __init__(self, shell: Any) -> None:
        self._workspace, self._variables = Workspace(is_script=True), SharedVariables(shell)
        self._workspace[Prompt].read = lambda prompt, _: input(prompt)
        self._is_inline = hasattr(shell, "kernel")
        self._gallery = Gallery(lambda picture, _: display(Image(picture)))  # type: ignore[no-untyped-call]
        self._figures: list[Any] = []
        atexit.register(self._workspace.close)

    @no_var_expand  # IPython would take the braces of net.IW{1} for its own.
    def __call__(self, line: str, cell: str | None = None) -> None:
        """Run MATLAB: a cell that starts with %%matlab, or one line after %matlab.

        The notebook's variables are at hand, and those that the cell sets are then Python's too.
        """
        if cell is not None and line.strip():
            raise UsageError("%%matlab takes no options. Variables pass both ways by themselves; start on a new line.")
        try:
            with self._entered(), self._showing_figures():
                self._run(line if cell is None else f"\n{cell}")  # The lines count as the editor shows them.
        except StatementError as error:
            raise MatlabError(str(error)) from None
        except KeyboardInterrupt:
            raise MatlabError("Interrupted.") from None
        except SystemExit:
            raise MatlabError("exit ends only this cell. To start afresh, restart the kernel.") from None

    def _run(self, text: str) -> None:
        usage = Usage.of(parsed(text).body, reachable_files())
        with self._variables.shared(usage):
            run_text(parsed(text))

    @contextmanager
    def _entered(self) -> Iterator[None]:
        """Both languages draw from one random stream, so that a cell gives the same numbers in either."""
        python, matlab = current(), self._workspace
        matlab.release, matlab.uniform, matlab.normal = python.release, python.uniform, python.normal
        try:
            with entered(matlab):
                yield
        finally:
            python.release, python.uniform, python.normal = matlab.release, matlab.uniform, matlab.normal

    @contextmanager
    def _showing_figures(self) -> Iterator[None]:
        """The figures outlast the cell, as MATLAB's do, though the notebook closes all that pyplot has."""
        if not self._is_inline:
            with training_window():
                yield
            refresh(seen=True)
            return
        take_out(self._figures)
        self._gallery.start_again()
        try:
            with handed_to(self._gallery.add), training_window():
                yield
        finally:
            self._gallery.add_open_figures()
            self._figures = put_away()


def load(shell: Any) -> None:
    shell.register_magic_function(Matlab(shell).__call__, "line_cell", "matlab")
