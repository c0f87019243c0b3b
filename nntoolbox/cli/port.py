"""The command ``nntoolbox port``."""

from __future__ import annotations

import argparse
import importlib.util
import os
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path

from nntoolbox import porting, translator
from nntoolbox.cli.run import add_files, add_source_options
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.replacing import replace_file
from nntoolbox.porting.module_names import module_name
from nntoolbox.porting.notebook import notebook
from nntoolbox.porting.pipeline import TIME_LIMIT
from nntoolbox.porting.project import sources_in
from nntoolbox.translator.advice import advice


def add_commands(commands: argparse._SubParsersAction[argparse.ArgumentParser]) -> None:
    parser = commands.add_parser(
        "port",
        help="turn a MATLAB script into Python",
        description="Write FILE.py for FILE.m. The script and its port are run and compared, and change no file.",
    )
    add_files(parser, "a script or Live Script (.mlx), or a folder to port every .m file in it")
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


def _port(arguments: argparse.Namespace) -> int:
    is_folder, prints = arguments.file.is_dir(), arguments.output == "-"
    if is_folder and arguments.first:
        raise ArgumentError("Files to load or run first go before one script, not before a folder.")
    paths = sources_in(arguments.file) if is_folder else [arguments.file]
    sources = {f"{module_name(path.with_suffix('.m') if path.suffix == '.mlx' else path)}.py": path for path in paths}
    if is_folder and arguments.output and _is_notebook(Path(arguments.output)):
        raise ArgumentError("A notebook holds one script. Name a .m file, not a folder.")
    _check_targets(sources, arguments)  # Before the runs, which take their time.
    ports = _ported(sources, arguments)
    _check_targets(ports, arguments)
    for name, made in ports.items():
        if prints:
            _print(made, name)
        else:
            _write(made, _target(name, arguments))
    problems = sorted({problem for made in ports.values() for problem in made.problems})
    sys.stdout.flush()
    for problem in problems:
        print(problem, file=sys.stderr)
    if hint := not is_folder and advice(
        "port", [*arguments.first, arguments.file], (problem.message for problem in problems), arguments.encoding
    ):
        print(hint.strip(), file=sys.stderr)
    return int(bool(problems))


def _target(name: str, arguments: argparse.Namespace) -> Path:
    if arguments.file.is_dir():
        return Path(arguments.output or arguments.file, name)
    if arguments.output is None:
        return Path(arguments.file.parent, name)
    output = Path(arguments.output)
    return output / name if output.is_dir() or arguments.output.endswith(("/", os.sep)) else output


def _check_targets(names: Iterable[str], arguments: argparse.Namespace) -> None:
    for target in [] if arguments.output == "-" else [_target(name, arguments) for name in names]:
        is_source = target.exists() and any(_is_source(target, path) for path in (*arguments.first, arguments.file))
        if is_source or (target.exists() and (target.is_dir() or target.suffix in (".m", ".mlx"))):
            raise ArgumentError(f"{target} exists and is no port. Name another place with -o.")
        if target.suffix.lower() in (".m", ".mlx"):
            raise ArgumentError(f"A port is Python, so {target.name} is no name for it. Try {target.stem}.py.")
        if target.exists() and not arguments.force:
            raise ArgumentError(f"{target} exists. Name another file with -o, or overwrite a port with --force.")
        if _is_notebook(target) and not importlib.util.find_spec("nbformat"):
            raise ArgumentError("Writing a notebook needs the notebook extra: pip install nbformat")


def _is_source(target: Path, source: Path) -> bool:
    return any(
        path.exists() and target.samefile(path) for path in (sources_in(source) if source.is_dir() else [source])
    )


def _is_notebook(target: Path) -> bool:
    return target.suffix.lower() == ".ipynb"


def _ported(sources: dict[str, Path], arguments: argparse.Namespace) -> Mapping[str, translator.Port]:
    options = {"release": arguments.release, "encoding": arguments.encoding}
    programs = {name: [*arguments.first, path] for name, path in sources.items()}
    if arguments.literal:
        return {name: translator.port(files, **options) for name, files in programs.items()}
    if arguments.file.is_dir():
        return porting.port_folder(arguments.file, time_limit=arguments.time_limit, **options)
    return {name: porting.port(files, time_limit=arguments.time_limit, **options) for name, files in programs.items()}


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
