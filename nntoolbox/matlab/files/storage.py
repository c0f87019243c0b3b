"""`load` and `save`: variables in MAT-files, and matrices in plain text."""

import fnmatch
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

import nntoolbox.matfile
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, FileFormatError
from nntoolbox.core.kinds import ANY, REALS, Kind
from nntoolbox.core.messages import warn
from nntoolbox.core.struct import Struct, fields_of
from nntoolbox.datasets import iris_dataset
from nntoolbox.matlab.base.arguments import choice, to_plane
from nntoolbox.matlab.base.formatting import sprintf
from nntoolbox.matlab.files import paths
from nntoolbox.matlab.files.grids import WITH_DECIMAL_COMMAS, Grid, cells_of, lines_of
from nntoolbox.matlab.values import cell_of, class_of, normalized, to_text

_VERSIONS = ("-mat", "-v4", "-v6", "-v7", "-v7.3", "-nocompression")
_SAVE_FLAGS = ("-ascii", "-double", "-tabs", "-append", "-struct", "-regexp", *_VERSIONS)


def _words_and_flags(function: str, args: Sequence[Any], known: Sequence[str]) -> tuple[list[str], set[str]]:
    texts = [to_text(arg, f"{function}: each argument, such as a variable's name in quotes,") for arg in args]
    flags = {choice(function, text, known) for text in texts if text.startswith("-")}
    return [text for text in texts if not text.startswith("-")], flags


def _selected(variables: Mapping[str, Any], patterns: Sequence[str], flags: set[str]) -> tuple[list[str], list[str]]:
    """The names that fit the patterns, in their order, and the patterns that fit nothing."""
    expressions = {x: x if "-regexp" in flags else "^" + fnmatch.translate(x) for x in patterns}
    found = {x: [name for name in variables if re.search(expressions[x], name)] for x in patterns}
    names = [name for matches in found.values() for name in matches] if patterns else list(variables)
    return names, [pattern for pattern in patterns if not found[pattern]]


def _words(line: str) -> list[str]:
    """Blanks around a comma or semicolon belong to it, and two of those in a row enclose an empty cell."""
    return [word for cell in line.replace(";", ",").split(",") for word in cell.split() or [""]]


def _text_matrix(path: Path) -> Any:
    """Rows of equal length, separated by blanks, commas or semicolons; ``%`` starts a comment."""
    lines = {k: bare for k, line in enumerate(lines_of(path, "load"), 1) if (bare := line.split("%")[0].strip(" \t,;"))}
    for number, line in lines.items():
        if "," in line and WITH_DECIMAL_COMMAS.fullmatch(line):
            raise FileFormatError(
                f"load: line {number} of {path} seems to have decimal commas: {line[:40]!r}. "
                "Replace them by points, or use readmatrix(name, 'DecimalSeparator', ',')."
            )
    words = map(_words, lines.values())
    grid = Grid("load", path, list(map(cells_of, words)), list(lines))
    grid.refuse_text("Start a title line with %, or use readmatrix.")
    for k, row in enumerate(grid.rows):
        if "" in row:
            raise grid.fault(k, "has an empty cell. Write NaN there, or use readmatrix.")
        if len(row) != len(grid.rows[0]):
            raise grid.fault(k, f"has {len(row)} numbers, but the lines before it have {len(grid.rows[0])}.")
    return normalized(np.array(grid.rows).reshape(len(grid.rows), -1 if grid.rows else 0))


def _mat_variables(path: Path) -> dict[str, Any]:
    """A variable that cannot be read is a stand-in, which gives the reason when it is used."""
    return dict(nntoolbox.matfile.load(path, python_types=False).items())


def _iris_dataset() -> dict[str, Any]:
    return dict(zip(("irisInputs", "irisTargets"), iris_dataset(nargout=2), strict=True))


def _fisheriris() -> dict[str, Any]:
    species = (name for name in ("setosa", "versicolor", "virginica") for _ in range(50))
    return {"meas": iris_dataset().T.copy(), "species": cell_of(species, (-1, 1))}


_DATA_SETS = {"iris_dataset": _iris_dataset, "fisheriris": _fisheriris}


def _chosen(variables: dict[str, Any], source: Any, patterns: Sequence[str], flags: set[str]) -> dict[str, Any]:
    names, missing = _selected(variables, patterns, flags)
    for pattern in missing:
        warn(f"load: {source} has no variable {pattern!r}. It has {', '.join(variables) or 'none'}.")
    return {name: variables[name] for name in names}


def _loaded(args: Sequence[Any]) -> tuple[dict[str, Any], bool]:
    """The variables, and whether they came from a MAT-file."""
    words, flags = _words_and_flags("load", args, ("-ascii", "-mat", "-regexp"))
    name, *patterns = words or ["matlab.mat"]
    suffixes = ("", ".mat") if Path(name).suffix or "-ascii" in flags else (".mat", "")
    if (data_set := _DATA_SETS.get(name.removesuffix(".mat"))) and not paths.search(name, "load", suffixes):
        return _chosen(data_set(), name, patterns, flags), True
    path = paths.to_read(name, "load", suffixes)
    with path.open("rb") as file:
        start = file.read(128)
    # A MAT-file of version 4 has no signature, but it has zero bytes, which text saved under that name has not.
    is_binary = start.startswith(b"MATLAB ") or (
        b"\0\0" in start and ("-mat" in flags or path.suffix.lower() == ".mat")
    )
    if "-ascii" in flags or not is_binary:
        stem = re.sub(r"\W", "_", Path(name.replace("\\", "/")).stem, flags=re.ASCII)
        return {stem if stem[:1].isalpha() else f"X{stem}": _text_matrix(path)}, False
    return _chosen(_mat_variables(path), path, patterns, flags), True


def load_variables(*args: Any) -> dict[str, Any]:
    """What ``load name ...`` puts into the workspace. A text file gives one variable, named after the file."""
    return _loaded(args)[0]


def _loaded_kind(given: list[Kind]) -> Kind:
    """A text file holds a matrix."""
    is_text = len(given) == 1 and (given[0].text or "").lower().endswith((".txt", ".dat", ".csv"))
    return REALS if is_text else ANY


@base_function("data", _loaded_kind, any_text=True)
def load(*args: Any) -> Any:
    """The variables of a MAT-file as a struct, or the matrix in a text file. Names of variables may follow."""
    variables, named = _loaded(args)
    return Struct(variables) if named else next(iter(variables.values()))


def _as_text(variables: Mapping[str, Any], flags: set[str]) -> str:
    field = ("%25.16e" if "-double" in flags else "%16.7e") + "\t" * ("-tabs" in flags)
    matrices = [to_plane(value, f"save: with -ascii, {name}") for name, value in variables.items()]
    return "".join(sprintf(field, row) + "\n" for matrix in matrices for row in matrix)


def _can_be_saved(name: str, value: Any) -> bool:
    if refused := class_of(value) == "function_handle":
        warn(f"save: {name} is left out, because a function cannot be saved.")
    return not refused


def save_variables(variables: Mapping[str, Any], *args: Any) -> None:
    """``save name ...`` on a workspace: all of its variables or those named, with MATLAB's flags."""
    words, flags = _words_and_flags("save", args, _SAVE_FLAGS)
    name, *patterns = words or ["matlab.mat"]
    if "-struct" in flags:
        holder = patterns.pop(0) if patterns else ""
        variables = fields_of(variables.get(holder), f"save: with -struct, the variable {holder!r}")
    names, missing = _selected(variables, patterns, flags)
    if missing:
        raise ArgumentError(f"save: there is no variable {missing[0]!r}.")
    chosen = {key: variables[key] for key in names if patterns or _can_be_saved(key, variables[key])}
    path = paths.to_write(name, "save", "" if "-ascii" in flags else ".mat")
    if "-ascii" in flags:
        paths.write(path, _as_text(chosen, flags).encode(), "-append" in flags)
    else:
        nntoolbox.matfile.save(path, **(_mat_variables(path) if "-append" in flags and path.exists() else {}) | chosen)


@base_function("")
def save(name: Any, /, *flags: Any, **variables: Any) -> None:
    """Write variables to a MAT-file, or with ``"-ascii"`` as text: ``save("results", net=net, P=P)``."""
    save_variables(variables, name, *flags)
