"""Choosing the language, checking the request and writing the file."""

import re
from pathlib import Path
from typing import Any

from nntoolbox.codegen.matlab_program import MatlabProgram
from nntoolbox.codegen.program import Program
from nntoolbox.codegen.python_program import PythonProgram
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.replacing import replace_file
from nntoolbox.matfile.network_writer import refuse_own_functions
from nntoolbox.model.network import Network

_LANGUAGES: dict[str, type[Program]] = {".py": PythonProgram, ".m": MatlabProgram}
_PLACEHOLDER = "<name>"


def write_function(net: Network, file: Path, options: tuple[Any, ...]) -> Path:
    file = file if file.suffix else file.with_suffix(".py")
    if file.suffix.lower() not in _LANGUAGES:
        raise ArgumentError(f"genFunction: the file's name must end in .py or .m, got {file.name!r}.")
    refuse_own_functions(net, "genFunction: net")
    program = _LANGUAGES[file.suffix.lower()](net)
    if not net.numOutputs or 0 in program.input_sizes + program.output_sizes:
        raise ArgumentError("genFunction: the network is not configured. Train it, or use configure(net, P, T).")
    _check_options(options, program)
    source = program.source(_PLACEHOLDER)
    _check_name(file.stem, source, program)
    replace_file(file, [source.replace(_PLACEHOLDER, file.stem).encode()])
    return file


def _check_options(options: tuple[Any, ...], program: Program) -> None:
    words = [str(option).lower() for option in options]
    if len(words) % 2 or not set(words[::2]) <= {"matrixonly", "showlinks"} or not set(words[1::2]) <= {"yes", "no"}:
        raise ArgumentError(f"genFunction: the options are 'MatrixOnly' and 'ShowLinks', 'yes' or 'no'; got {options}.")
    plain = not program.dynamic and len(program.input_sizes) == len(program.output_sizes) == 1
    if ("matrixonly", "yes") in zip(words[::2], words[1::2], strict=True) and not plain:
        raise ArgumentError("genFunction: 'MatrixOnly' needs one input, one output and no delays. Leave it out.")


def _check_name(name: str, source: str, program: Program) -> None:
    if not re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII):
        raise ArgumentError(
            f"genFunction: the function is named after its file, so {name!r} must be a Latin letter followed by "
            "letters, digits or underscores."
        )
    if name in program.keywords or name in program.constants or re.search(rf"(?<![\w.]){name}\(", source):
        raise ArgumentError(f"genFunction: the code needs the name {name!r} itself. Give the file another name.")
