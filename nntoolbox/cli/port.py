"""The command ``nntoolbox port``."""

from __future__ import annotations

import argparse
import functools
import importlib.metadata
import importlib.util
import sys
from pathlib import Path

from nntoolbox import porting, translator
from nntoolbox.cli.run import add_source_options
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.replacing import replace_file
from nntoolbox.porting.notebook import notebook
from nntoolbox.porting.pipeline import TIME_LIMIT


def add_commands(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    parser = commands.add_parser(
        "port",
        help="turn a MATLAB script into Python",
        description="Write FILE.py for FILE.m. The script and its port are run and compared, and change no file.",
    )
    parser.add_argument("file", type=Path, metavar="FILE.m", help="a file, or a folder to port every file in it")
    parser.add_argument(
        "-o", "--output", metavar="PATH", help="the file or folder to write; NAME.ipynb is a notebook, and - prints"
    )
    parser.add_argument("--force", action="store_true", help="overwrite an existing file")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--literal", action="store_true", help="write the exact form, and run nothing")
    form.add_argument(
        "--time-limit", type=_seconds, default=TIME_LIMIT, metavar="SECONDS",
        help="the time that the trial runs of each script share (default: %(default)g)",
    )  # fmt: skip
    add_source_options(parser)
    parser.set_defaults(handler=_port)


def _seconds(text: str) -> float:
    try:
        if 0 < (seconds := float(text)) <= 1e6:
            return seconds
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"give a number of seconds above 0 and up to a million, not {text!r}")


def _port_name(source: Path) -> str:
    """A port is not named like a Python module, which it would hide from every port beside it: not ``random.py``."""
    stem = source.name.removesuffix(".m")
    while stem in _module_names() or (
        stem != source.name.removesuffix(".m") and source.with_name(f"{stem}.m").exists()
    ):
        stem += "_"
    return f"{stem}.py"


@functools.cache
def _module_names() -> set[str]:
    return {*sys.stdlib_module_names, *importlib.metadata.packages_distributions(), "nntoolbox"}


def _targets(source: Path, output: str | None) -> dict[Path, Path]:
    """The file to write for each file to port."""
    if not source.is_dir():
        name = _port_name(source)
        target = Path(output) if output else source.with_name(name)
        return {source: target / name if target.is_dir() else target}
    files = sorted(path for path in source.glob("*.m") if path.is_file())
    if not files:
        raise ArgumentError(f"There are no .m files in {source}.")
    return {path: Path(output or source, _port_name(path)) for path in files}


def _port(arguments: argparse.Namespace) -> int:
    targets, prints = _targets(arguments.file, arguments.output), arguments.output == "-"
    for source, target in targets.items():
        if not prints:
            _check_target(source, target, arguments.force)
    ports = {source: _ported(source, arguments) for source in targets}
    for source, made in ports.items():
        if prints:
            _print(made, _port_name(source))
        else:
            _write(made, targets[source])
    problems = sorted({problem for made in ports.values() for problem in made.problems})
    sys.stdout.flush()
    for problem in problems:
        print(problem, file=sys.stderr)
    return int(bool(problems))


def _check_target(source: Path, target: Path, force: bool) -> None:
    if target.exists() and (not force or target.samefile(source)):
        raise ArgumentError(f"{target} exists. Name another file with -o, or overwrite a port with --force.")
    if _is_notebook(target) and not importlib.util.find_spec("nbformat"):
        raise ArgumentError("Writing a notebook needs the notebook extra: pip install nbformat")


def _is_notebook(target: Path) -> bool:
    return target.suffix.lower() == ".ipynb"


def _ported(source: Path, arguments: argparse.Namespace) -> translator.Port:
    if arguments.literal:
        return translator.port(source, release=arguments.release, encoding=arguments.encoding)
    return porting.port(source, release=arguments.release, encoding=arguments.encoding, time_limit=arguments.time_limit)


def _print(made: translator.Port, name: str) -> None:
    sys.stdout.flush()
    sys.stdout.buffer.write(made.source.encode())  # Python reads its source as UTF-8, whatever the console shows.
    sys.stdout.flush()
    if isinstance(made, porting.CheckedPort):
        print(f"{name}: {made.report}", file=sys.stderr)


def _write(made: translator.Port, target: Path) -> None:
    text = notebook(made.source) if _is_notebook(target) else made.source
    target.parent.mkdir(parents=True, exist_ok=True)
    replace_file(target, [text.encode()])
    print(f"{target}: {made.report}" if isinstance(made, porting.CheckedPort) else f"Wrote {target}")
