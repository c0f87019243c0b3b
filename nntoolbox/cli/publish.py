"""``nntoolbox publish``: a script with its text, output and figures, as one HTML file."""

from __future__ import annotations

import argparse
import contextlib
import io
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TextIO

from nntoolbox.cli.report import GENERATOR, Picture, Section, main_body, page, sections_of
from nntoolbox.cli.run import add_files, add_source_options
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.extras import library
from nntoolbox.core.replacing import replace_file
from nntoolbox.core.workspace import current
from nntoolbox.drawing.figures import handed_to
from nntoolbox.drawing.gallery import Gallery, picture_of
from nntoolbox.drawing.windows import put_away
from nntoolbox.plots.training_plots import training_plots
from nntoolbox.translator.emit.code import Line
from nntoolbox.translator.programs import opened, paths_of
from nntoolbox.translator.running import RunError, ScriptModule, execute, new_matlab
from nntoolbox.translator.syntax.files import Folder, SourceFile
from nntoolbox.translator.syntax.live_scripts import live_lines
from nntoolbox.translator.syntax.tree import Function, Remark, Statement


def add_commands(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    description = "Run a script, and write each section's text, code, output and figures into one HTML file."
    parser = commands.add_parser("publish", help="run a script and write a report", description=description)
    add_files(parser, "a script or Live Script (.mlx)")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE.html", help="the report (default: beside FILE.m)")
    parser.add_argument("--force", action="store_true", help="replace a file that is not an earlier report")
    add_source_options(parser)
    parser.set_defaults(handler=_publish)


class _Recorder(io.TextIOBase):
    """Takes what is printed and drawn into the section that is running."""

    def __init__(self, sections: list[Section], echo: TextIO | None) -> None:
        self.sections, self._echo = sections, echo
        self.running = len(sections) - 1  # Whatever comes before any statement follows all the code.
        self.gallery = Gallery(lambda picture, number: self.add(Picture(picture, f"Figure {number}")))

    def add(self, result: str | Picture) -> None:
        self.sections[self.running].results.append(result)

    def write(self, text: str) -> int:
        self.add(text)
        if self._echo:
            print(text, end="", file=self._echo, flush=True)
        return len(text)

    def start(self, section: int) -> None:
        self.gallery.add_open_figures()
        self.running = section


def _publish(arguments: argparse.Namespace) -> int:
    library("publish", "markdown_it", "markdown-it-py")
    files = paths_of([*arguments.first, arguments.file])
    source, folder = opened(files, arguments.encoding)
    report = _destination(arguments.output or files[-1].with_suffix(".html"), arguments.force)
    is_live = files[-1].suffix.lower() == ".mlx"
    sections = sections_of([line.text for line in live_lines(files[-1])] if is_live else source.lines)
    # Someone at the keyboard must see what the script asks.
    recorder = _Recorder(sections, sys.stdout if sys.stdin and sys.stdin.isatty() else None)
    with new_matlab(arguments.release):
        error = _run(source, folder, recorder)
        plots = [Picture(picture_of(figure), name) for name, figure in training_plots()]
        put_away()
    shown = sections[: recorder.running + 1] if error else sections
    replace_file(report, [page(files[-1].name, shown, plots, error).encode(errors="replace")])
    if error:
        print(error, file=sys.stderr)
    print(f"Wrote {report}{', up to the error' if error else ''}.")
    return int(bool(error))


def _destination(report: Path, force: bool) -> Path:
    """Checked before a script that may run for long."""
    if report.is_dir() or not report.absolute().parent.is_dir():
        raise ArgumentError(f"{report} is a folder." if report.is_dir() else f"There is no folder {report.parent}.")
    if report.suffix.lower() not in (".html", ".htm"):
        raise ArgumentError(f"The report is HTML, so its name must end in .html; got {report.name}.")
    if report.is_file() and not force:
        with report.open("rb") as old:
            if GENERATOR.encode() not in old.read(500):
                raise ArgumentError(f"{report} is not an earlier report. Choose another name with -o, or add --force.")
    return report


def _first_statements(source: SourceFile, sections: list[Section]) -> dict[Statement, int]:
    """The number of the section that each opens. Those for the files that were named first stand before all."""
    statements = [node for node in main_body(source) if not isinstance(node, Remark | Function)]
    numbers = [number for number, section in enumerate(sections) for _ in range(section.statements)]
    numbers[:0] = numbers[:1] * (len(statements) - len(numbers))
    return {statements[numbers.index(number)]: number for number in set(numbers)}


def _run(source: SourceFile, folder: Folder, recorder: _Recorder) -> str:
    """Run the script as `run` does, and return the message of its error if it has one."""
    starts = _first_statements(source, recorder.sections)

    class Sectioned(ScriptModule):
        def traced(
            self, node: Statement, lines: list[Line], spelling: Callable[[str], str], workspace: str
        ) -> list[Line]:
            return [Line(f"_start_section({starts[node]})", node.place), *lines] if node in starts else lines

    current().variables["_start_section"] = recorder.start
    try:
        with (
            contextlib.redirect_stdout(recorder),
            contextlib.redirect_stderr(recorder),
            handed_to(recorder.gallery.add),
        ):
            execute(source, folder, Sectioned)
    except RunError as error:
        return str(error)
    except SystemExit as ending:
        return f"The script ended with the status {ending.code}."
    finally:
        recorder.gallery.add_open_figures()
    return ""
