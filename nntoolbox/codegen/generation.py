"""Choosing the language, checking the request and writing the file."""

import os
import re
from pathlib import Path
from typing import Any

from nntoolbox.codegen.exporter import Exporter
from nntoolbox.codegen.matlab_exporter import MatlabExporter
from nntoolbox.codegen.python_exporter import PythonExporter
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError
from nntoolbox.core.messages import say
from nntoolbox.core.replacing import replace_file
from nntoolbox.model.network import Network

_LANGUAGES: dict[str, type[Exporter]] = {".py": PythonExporter, ".m": MatlabExporter}
_OPTIONS = {"matrixonly", "showlinks"}
_PLACEHOLDER = "<name>"


def write_function(net: Network, path: Any, options: tuple[Any, ...], default_suffix: str) -> Path:
    if len(options) % 2 and str(path).lower() in _OPTIONS:
        path, options = "neural_function", (path, *options)
    file, chosen = _file(path, default_suffix), _chosen(options)
    if not net.numOutputs or 0 in net.input_sizes + net.output_sizes:
        raise ArgumentError("genFunction: the network is not configured. Train it, or use configure(net, P, T).")
    exporter = _LANGUAGES[file.suffix.lower()](net)
    source = exporter.source(_PLACEHOLDER, "matrixonly" in chosen)
    _check_name(file.stem, source, exporter)
    replace_file(file, [source.replace(_PLACEHOLDER, file.stem).encode()])
    if "showlinks" in chosen:
        say(f"Function generated: {file}")
    return file


def _file(path: Any, default_suffix: str) -> Path:
    if not isinstance(path, str | os.PathLike) or not Path(path).name:
        raise ArgumentTypeError("genFunction: the second argument must be the name of a file.")
    file = Path(path).expanduser()
    if file.suffix and file.suffix.lower() not in _LANGUAGES:
        raise ArgumentError(f"genFunction: the file's name must end in .py or .m, got {file.name!r}.")
    return file.with_suffix(file.suffix or default_suffix)


def _chosen(options: tuple[Any, ...]) -> set[str]:
    """The options that are set to 'yes'."""
    words = [str(option).lower() for option in options]
    if len(words) % 2 or not set(words[::2]) <= _OPTIONS or not set(words[1::2]) <= {"yes", "no"}:
        got = ", ".join(repr(str(option)) for option in options)
        raise ArgumentError(f"genFunction: the options are 'MatrixOnly' and 'ShowLinks', 'yes' or 'no'; got {got}.")
    return {name for name, value in zip(words[::2], words[1::2], strict=True) if value == "yes"}


def _check_name(name: str, source: str, exporter: Exporter) -> None:
    if not re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII):
        raise ArgumentError(
            f"genFunction: the function is named after its file, so {name!r} must be a Latin letter followed by "
            "letters, digits or underscores."
        )
    if name in exporter.keywords or name in exporter.constants or re.search(rf"@{name}\b|(?<![\w.]){name}\(", source):
        raise ArgumentError(f"genFunction: the code needs the name {name!r} itself. Give the file another name.")
