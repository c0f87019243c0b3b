"""`genFunction`."""

import os
import re
from pathlib import Path
from typing import Any

from nntoolbox.core.errors import ArgumentError
from nntoolbox.interchange.export.matlab_program import MatlabProgram
from nntoolbox.interchange.export.program import Program
from nntoolbox.interchange.export.python_program import PythonProgram
from nntoolbox.interchange.loading import as_path
from nntoolbox.interchange.network_writer import refuse_own_functions
from nntoolbox.interchange.replacing import replace_file
from nntoolbox.model.network import Network, as_network

_LANGUAGES: dict[str, type[Program]] = {".py": PythonProgram, ".m": MatlabProgram}
_PLACEHOLDER = "<name>"


def genFunction(net: Network, path: str | os.PathLike[str] = "neural_function", *options: Any) -> Path:
    """Write a network as a stand-alone function, with its scaling and delays, named after the file.

    Parameters
    ----------
    path : str or path
        A ``.py`` file (the default) needs only NumPy. A ``.m`` file runs in MATLAB or Octave without a toolbox.
    *options
        MATLAB's ``"MatrixOnly", "yes"`` is accepted where it changes nothing: for one input, one output and
        no delays. So is ``"ShowLinks"``.

    Returns
    -------
    Path
        The file that was written.

    Examples
    --------
    >>> import runpy, tempfile
    >>> net = newlin([-1, 1], 1)
    >>> net.IW[0, 0], net.b[0] = 2, 1
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     line = runpy.run_path(str(genFunction(net, f"{folder}/line.py")))["line"]
    >>> line([0, 1, 2])
    array([[1., 3., 5.]])
    """
    net, file = as_network(net, "genFunction"), as_path(path, "genFunction")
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
