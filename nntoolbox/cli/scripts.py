"""The commands ``nntoolbox run`` and ``nntoolbox port``."""

from __future__ import annotations

import argparse
import functools
import importlib.metadata
import sys
import traceback
from pathlib import Path

from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.replacing import replace_file
from nntoolbox.translator.running import RunError, port, run


def add_commands(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    runner = commands.add_parser("run", help="run a MATLAB script", description="Run a MATLAB script as it is.")
    runner.add_argument("file", type=Path, metavar="FILE.m")
    runner.add_argument("--figures", type=Path, metavar="DIR", help="save every figure in DIR as a PNG file")
    runner.add_argument("--traceback", action="store_true", help="show Python's traceback after an error")
    runner.set_defaults(handler=_run)
    porter = commands.add_parser(
        "port", help="turn a MATLAB script into Python", description="Write FILE.py for FILE.m."
    )
    porter.add_argument("file", type=Path, metavar="FILE.m", help="a file, or a folder to port every file in it")
    porter.add_argument("-o", "--output", metavar="PATH", help="the file or folder to write; - prints the port")
    porter.add_argument("--force", action="store_true", help="overwrite an existing file")
    porter.set_defaults(handler=_port)
    for parser in (runner, porter):
        parser.add_argument("--release", help="behave as this MATLAB release, such as R13 or R2011b")
        parser.add_argument("--encoding", help="the encoding of the .m files, such as cp1251 (default: detected)")


def _run(arguments: argparse.Namespace) -> int:
    try:
        run(arguments.file, release=arguments.release, figures=arguments.figures, encoding=arguments.encoding)
    except RunError as error:
        sys.stdout.flush()
        if arguments.traceback and error.__cause__:
            traceback.print_exception(error.__cause__)
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        return 130
    return 0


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
        if target.exists() and not prints and (not arguments.force or target.samefile(source)):
            raise ArgumentError(f"{target} exists. Name another file with -o, or overwrite a port with --force.")
    ports = {source: port(source, release=arguments.release, encoding=arguments.encoding) for source in targets}
    for source, made in ports.items():
        if prints:
            sys.stdout.flush()
            sys.stdout.buffer.write(
                made.source.encode()
            )  # Python reads its source as UTF-8, whatever the console shows.
        else:
            targets[source].parent.mkdir(parents=True, exist_ok=True)
            replace_file(targets[source], [made.source.encode()])
            print(f"Wrote {targets[source]}")
    problems = sorted({problem for made in ports.values() for problem in made.problems})
    sys.stdout.flush()
    for problem in problems:
        print(problem, file=sys.stderr)
    return int(bool(problems))
