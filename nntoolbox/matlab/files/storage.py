"""`load` and `save`: variables in MAT-files, and matrices in plain text."""

import fnmatch
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import nntoolbox.matfile
from nntoolbox.core.cell import Cell
from nntoolbox.core.declarations import base_function, find, port_helper
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError, FileFormatError, UnknownNameError
from nntoolbox.core.kinds import ANY, REALS, Kind
from nntoolbox.core.messages import warn
from nntoolbox.core.struct import Struct
from nntoolbox.exampledata import example_file
from nntoolbox.matfile.objects import saved_properties
from nntoolbox.matlab.base.arguments import choice, to_plane
from nntoolbox.matlab.base.formatting import sprintf
from nntoolbox.matlab.files import paths
from nntoolbox.matlab.files.decimal_commas import check_commas, is_column_with_decimal_commas
from nntoolbox.matlab.files.saved_objects import MAKERS
from nntoolbox.matlab.files.sources import source_of, text_source
from nntoolbox.matlab.files.splitting import (
    WITH_DECIMAL_COMMAS,
    Dialect,
    dialect_of,
    lines_of,
    read_table,
)
from nntoolbox.matlab.values import class_of, fields_in, is_array, is_network, normalized, to_text
from nntoolbox.plain.files import Source, reader_form

_VERSIONS = ("-v4", "-v6", "-v7", "-v7.3")
_TEXT_FLAGS, _MAT_FLAGS = ("-ascii", "-double", "-tabs"), ("-mat", "-nocompression", *_VERSIONS)
_LOAD_FLAGS = ("-ascii", "-mat", "-regexp")


class _Request(NamedTuple):
    """The arguments of `load` or `save`."""

    file: str
    flags: set[str]
    wildcards: list[str]
    expressions: list[str]  # those after -regexp
    struct: str  # the variable after -struct


def _request(function: str, args: Sequence[Any], known: Sequence[str]) -> _Request:
    what = f"{function}: each argument, such as a variable's name in quotes,"
    texts = iter([str(arg) if isinstance(arg, Path) else to_text(arg, what) for arg in args])
    flags, words, expressions, struct = set[str](), list[str](), list[str](), ""
    for text in texts:
        if not text.startswith("-"):
            (expressions if "-regexp" in flags and words else words).append(text)
            continue
        flags.add(flag := choice(function, text, known))
        struct = next(texts, "") if flag == "-struct" else struct
    name, *wildcards = words or ["matlab.mat"]
    if "-ascii" in flags and (others := flags.intersection(_MAT_FLAGS)):
        raise ArgumentError(f"{function}: -ascii cannot be combined with {min(others)}.")
    return _Request(name, flags, wildcards, expressions, struct)


def _selected(variables: Mapping[str, Any], request: _Request) -> tuple[list[str], list[str]]:
    """The names that are asked for, in that order, and the patterns that fit none."""
    patterns = {x: "^" + fnmatch.translate(x) for x in request.wildcards} | {x: x for x in request.expressions}
    try:
        found = {x: [name for name in variables if re.search(pattern, name)] for x, pattern in patterns.items()}
    except re.error as problem:
        raise ArgumentError(f"{problem.pattern!r} is not a regular expression: {problem.msg}.") from None
    names = [name for matches in found.values() for name in matches] if patterns else list(variables)
    return names, [pattern for pattern in patterns if not found[pattern]]


def _with_commas(path: Path, lines: list[str]) -> list[str]:
    """Lines in which commas stand for all the blanks, commas and semicolons between cells."""
    is_one_column = is_column_with_decimal_commas([line.strip() for line in lines if line])
    for number, line in enumerate(lines, 1):
        if "," in line and (is_one_column or WITH_DECIMAL_COMMAS.fullmatch(line.strip())):
            raise FileFormatError(
                f"load: line {number} of {path} seems to have decimal commas: {line[:40]!r}. "
                "Replace them by points, or use readmatrix(name, 'DecimalSeparator', ',')."
            )
    check_commas("load", path, lines)
    spaced = (" ".join(line.replace(";", ",").split()) for line in lines)
    return [line.replace(", ", ",").replace(" ,", ",").replace(" ", ",").rstrip(",") for line in spaced]


def _text_matrix(path: Path) -> Any:
    """Rows of equal length, separated by blanks, commas or semicolons; ``%`` starts a comment."""
    lines = [line.partition("%")[0] for line in lines_of(path, "load")]
    lines = [line if line.strip() else "" for line in lines]
    if any("," in line or ";" in line for line in lines):
        grid = read_table("load", path, _with_commas(path, lines), Dialect((",",), quotes=False))
    else:
        grid = read_table("load", path, lines, Dialect())
        # Tabs may line the numbers up, or may enclose an empty cell.
        if any("\t\t" in line or line[:1] == "\t" for line in lines) and dialect_of(lines).delimiters:
            by_tabs = read_table("load", path, lines, Dialect(("\t",))).without_empty_columns()
            grid = grid if by_tabs.is_text.any() else by_tabs
    grid = grid.without_blank_lines()
    grid.refuse_text("Start a title line with %, or use readmatrix.")
    counts = grid.is_number.sum(axis=1)
    for row in (counts < grid.widths).nonzero()[0]:
        raise grid.fault(row, "has an empty cell. Write NaN there, or use readmatrix.")
    for row in (counts != counts[:1]).nonzero()[0]:
        raise grid.fault(row, f"has {counts[row]} numbers, but the lines before it have {counts[0]}.")
    return normalized(grid.real_matrix())


def _mat_variables(path: Path, request: _Request) -> dict[str, Any]:
    """A variable that cannot be read is a stand-in, which gives the reason when it is used."""
    from nntoolbox.matfile.loading import read_variables

    names = () if request.expressions else tuple(request.wildcards)
    try:
        return dict(read_variables(path, names, False, MAKERS).items())
    except UnknownNameError:
        return dict(read_variables(path, (), False, MAKERS).items())


def _chosen(variables: dict[str, Any], request: _Request) -> dict[str, Any]:
    names, missing = _selected(variables, request)
    for pattern in missing:
        message = f"load: {request.file} has no variable {pattern!r}. It has {', '.join(variables) or 'none'}."
        warn(message, "MATLAB:load:variableNotFound")
    return {name: variables[name] for name in names}


def _file_for(request: _Request) -> Path | Callable[[], dict[str, Any]]:
    """The file, or else what makes the example data of its name."""
    name = request.file
    suffixes = ("", ".mat") if Path(name).suffix or "-ascii" in request.flags else (".mat", "")
    if example := example_file(name):
        return paths.search(name, "load", suffixes) or example
    return paths.to_read(name, "load", suffixes)


def _loaded(args: Sequence[Any]) -> tuple[dict[str, Any], bool]:
    """The variables, and whether they came from a MAT-file."""
    request = _request("load", args, _LOAD_FLAGS)
    name, flags, path = request.file, request.flags, _file_for(request)
    if not isinstance(path, Path):
        return _chosen(path(), request), not name.lower().endswith(".dat")
    start = paths.read_bytes(path, 128)
    # A MAT-file of version 4 has no signature, but it has zero bytes, which text saved under that name has not.
    is_binary = start.startswith(b"MATLAB ") or (b"\0\0" in start and path.suffix.lower() == ".mat")
    if "-mat" in flags or (is_binary and "-ascii" not in flags):
        return _chosen(_mat_variables(path, request), request), True
    stem = re.sub(r"\W", "_", Path(paths.spelling(name, "load")).stem, flags=re.ASCII)
    variable = stem if stem[:1].isalpha() else f"X{stem}"
    for pattern in _selected({variable: None}, request)[1]:
        warn(f"load: {path} is text, so it holds one matrix and no variable {pattern!r}.")
    return {variable: _text_matrix(path)}, False


@port_helper()
def load_variables(*args: Any) -> dict[str, Any]:
    """What ``load name ...`` puts into the workspace. A text file gives one variable, named after the file."""
    return _loaded(args)[0]


def _loaded_kind(given: list[Kind]) -> Kind:
    """A text file holds a matrix."""
    is_text = len(given) == 1 and (given[0].text or "").lower().endswith((".txt", ".dat", ".csv"))
    return REALS if is_text else ANY


def _holds_object(value: Any) -> bool:
    """Whether Python's `load` would give something else for it, such as a DataFrame for a table."""
    if isinstance(value, Struct):
        return any(map(_holds_object, vars(value).values()))
    if isinstance(value, Cell):
        return not value.packed_signals and any(map(_holds_object, value))
    return not isinstance(value, str) and saved_properties(value) is not None


def _load_source(*args: Any) -> Source:
    request = _request("load", args, _LOAD_FLAGS)
    path, (variables, is_named) = _file_for(request), _loaded(args)
    if not isinstance(path, Path):
        name = request.file.removesuffix(".mat")
        if find(name) and len(args) == 1 and len(variables) == 2:
            return Source(request.file, name, "data set")
        only = () if is_named else (("variable", next(iter(variables))),)
        return source_of(Path(name), request.file, args[1:], "load", only)
    if is_named:
        return source_of(path, request.file, args[1:], "" if any(map(_holds_object, variables.values())) else "load")
    return text_source(path, request.file, args[1:], *variables.values())


@base_function("data", _loaded_kind, any_text=True, plain=reader_form, study=_load_source)
def load(*args: Any) -> Any:
    """The variables of a MAT-file as a struct, or the matrix in a text file. Names of variables may follow."""
    variables, named = _loaded(args)
    return Struct(variables) if named else next(iter(variables.values()))


def _as_text(variables: Mapping[str, Any], flags: set[str]) -> str:
    field = "%25.16e" if "-double" in flags else "%16.7e"
    field += "\t" if "-tabs" in flags else ""
    matrices = {name: to_plane(value, f"save: with -ascii, {name}") for name, value in variables.items()}
    for name, matrix in matrices.items():
        if matrix.dtype.kind == "c":
            raise ArgumentError(f"save: with -ascii, {name} cannot be complex. Save real({name}) and imag({name}).")
    return "".join(sprintf(field, row) + "\n" for matrix in matrices.values() for row in matrix)


def _unsavable_class(value: Any) -> str | None:
    """The class of a function or an object in a value that no MAT-file holds."""
    from nntoolbox.matfile.encoding import Location, encode

    if isinstance(value, Struct | Cell) and not saved_properties(value):
        parts = vars(value).values() if isinstance(value, Struct) else () if value.packed_signals else value
        return next(filter(None, map(_unsavable_class, parts)), None)
    try:
        if not (is_array(value) or is_network(value)):
            encode(value, Location("", ""))
    except ArgumentTypeError:
        return class_of(value)
    return None


def _can_be_saved(name: str, value: Any) -> bool:
    if refused := _unsavable_class(value):
        warn(f"save: {name} is left out, because a value of class {refused} cannot be saved.")
    return not refused


def _fields(variables: Mapping[str, Any], name: str) -> dict[str, Any]:
    if not isinstance(struct := variables.get(name), Struct | dict):
        raise ArgumentTypeError(f"save: -struct must be followed by the name of a 1 x 1 struct, and {name!r} is none.")
    return fields_in(struct if isinstance(struct, Struct) else Struct(struct))


def save_variables(variables: Mapping[str, Any], *args: Any) -> None:
    """``save name ...`` on a workspace: all of its variables or those named, with MATLAB's flags."""
    request = _request("save", args, ("-append", "-struct", "-regexp", *_TEXT_FLAGS, *_MAT_FLAGS))
    flags, versions = request.flags, request.flags.intersection(_VERSIONS)
    if len(versions) > 1 or ("-ascii" not in flags and flags.intersection(_TEXT_FLAGS)):
        raise ArgumentError("save: choose one version, or -ascii; -double and -tabs go with -ascii.")
    variables = _fields(variables, request.struct) if "-struct" in flags else variables
    names, missing = _selected(variables, request)
    if missing and (not names or set(missing).intersection(request.wildcards)):
        raise ArgumentError(f"save: there is no variable {missing[0]!r}.")
    chosen = {key: variables[key] for key in names if key in request.wildcards or _can_be_saved(key, variables[key])}
    path = paths.to_write(request.file, "save", "" if "-ascii" in flags else ".mat", adding="-append" in flags)
    if "-ascii" in flags:
        in_order = chosen if request.wildcards or request.struct else dict(sorted(chosen.items()))
        paths.write(path, _as_text(in_order, flags).encode(), "-append" in flags)
        return
    version, compress = min(versions, default="-v7").removeprefix("-v"), "-nocompression" not in flags
    nntoolbox.matfile.save_as(path, chosen, version=version, append="-append" in flags, compress=compress)


@base_function("", writes=True)
def save(name: Any, /, *flags: Any, **variables: Any) -> None:
    """Write variables to a MAT-file, or with ``"-ascii"`` as text: ``save("results", net=net, P=P)``."""
    save_variables(variables, name, *flags)
