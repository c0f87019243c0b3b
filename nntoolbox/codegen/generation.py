"""Choosing the language, checking the request and writing the file."""

import os
import re
from collections.abc import Collection
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox.codegen.c_exporter import CExporter
from nntoolbox.codegen.description import Computation, describe
from nntoolbox.codegen.evaluation import Probe
from nntoolbox.codegen.exporter import Exporter
from nntoolbox.codegen.matlab_exporter import MatlabExporter
from nntoolbox.codegen.onnx_exporter import OnnxExporter
from nntoolbox.codegen.python_exporter import PythonExporter
from nntoolbox.core.arrays import given
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError
from nntoolbox.core.messages import say, warn
from nntoolbox.core.replacing import replace_file
from nntoolbox.model.network import Network

# Each option's values, the default first.
_OPTIONS = {"matrixonly": ("no", "yes"), "showlinks": ("no", "yes"), "precision": ("double", "single")}
_PLACEHOLDER = "<name>"
_NOTICEABLE = 1e-3  # an error of single precision, as a share of the output's scale


def write_function(
    net: Network, path: Any, options: tuple[Any, ...], default_suffix: str, caller: str = "genFunction"
) -> Path:
    if len(options) % 2 and str(path).lower() in _OPTIONS:
        path, options = None, (path, *options)
    file, chosen = _file(given(path, "neural_function"), default_suffix), _chosen(options)
    write, option = FORMATS[file.suffix.lower()]
    if "matrixonly" in chosen - {option}:
        raise ArgumentError(f"{caller}: 'MatrixOnly' is for .py and .m files. A {file.suffix} file has one form.")
    if "precision" in chosen - {option}:
        raise ArgumentError(f"{caller}: single precision is for .c and .onnx files, not for {file.suffix}.")
    replace_file(file, [write(net, file.stem, option in chosen, caller)])
    if "showlinks" in chosen:
        say(f"Function generated: {file}")
    return file


def _with_matrices(language: type[Exporter], net: Network, name: str, matrix_only: bool, caller: str) -> bytes:
    exporter = language(describe(net, caller, language.first))
    source = exporter.source(_PLACEHOLDER, matrix_only)
    called = re.findall(r"(?<=@)\w+|(?<![\w.])\w+(?=\()", source)
    _check_name(name, {*exporter.keywords, *exporter.constants, *called}, caller)
    return source.replace(_PLACEHOLDER, name).encode()


def _c(net: Network, name: str, single: bool, caller: str) -> bytes:
    _check_name(name, CExporter.keywords, caller)
    return CExporter(_in_precision(net, single, caller), name, single).source().encode()


def _onnx(net: Network, name: str, single: bool, caller: str) -> bytes:
    return OnnxExporter(_in_precision(net, single, caller), single).model(re.sub(r"\W", "_", name))


# What writes each kind of file, and the option that it takes.
FORMATS: dict[str, tuple[Any, str]] = {
    ".py": (partial(_with_matrices, PythonExporter), "matrixonly"),
    ".m": (partial(_with_matrices, MatlabExporter), "matrixonly"),
    ".c": (_c, "precision"),
    ".onnx": (_onnx, "precision"),
}


@np.errstate(over="ignore")
def _in_precision(net: Network, single: bool, caller: str) -> Computation:
    whole = describe(net, caller, single=single)
    if not single:
        return whole

    def rounded(numbers: Any) -> Any:
        result = np.asarray(numbers, np.float32)
        if (np.isinf(result) & np.isfinite(numbers)).any():
            raise ArgumentError(f"{caller}: the network has numbers that are too large for single precision.")
        return result

    if (error := Probe(net, whole, np.float32).error(rounded, least_scale=1)) > _NOTICEABLE:
        warn(f"{caller}: single precision changes this network's outputs by up to {error:.1g} of their scale.")
    return whole


def _file(path: Any, default_suffix: str) -> Path:
    if not isinstance(path, str | os.PathLike) or not Path(path).name:
        raise ArgumentTypeError("genFunction: the second argument must be the name of a file.")
    file = Path(path).expanduser()
    if file.suffix and file.suffix.lower() not in FORMATS:
        raise ArgumentError(f"genFunction: the file's name must end in one of {', '.join(FORMATS)}; got {file.name!r}.")
    return file.with_suffix(file.suffix or default_suffix)


def _chosen(options: tuple[Any, ...]) -> set[str]:
    """The options that are not at their defaults."""
    words = [str(option).lower() for option in options]
    values = dict(zip(words[::2], words[1::2], strict=False))
    if len(words) % 2 or any(value not in _OPTIONS.get(name, ()) for name, value in values.items()):
        raise ArgumentError(
            "genFunction: the options are 'MatrixOnly' and 'ShowLinks', 'yes' or 'no', and 'Precision', 'double' or "
            f"'single'; got {', '.join(repr(str(option)) for option in options)}."
        )
    return {name for name, value in values.items() if value != _OPTIONS[name][0]}


def _check_name(name: str, taken: Collection[str], caller: str) -> None:
    if not re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII):
        raise ArgumentError(
            f"{caller}: the function is named after its file, so {name!r} must be a Latin letter followed by "
            "letters, digits or underscores."
        )
    if name in taken:
        raise ArgumentError(f"{caller}: the code needs the name {name!r} itself. Give the file another name.")
