"""Asking for a value's class, and converting between classes."""

from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_counts, check_size
from nntoolbox.core.cell import Cell
from nntoolbox.core.declarations import Role, alias, base_function
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError, SizeError, ToolboxError, UnknownNameError
from nntoolbox.core.kinds import ANY, LOGICAL, Kind
from nntoolbox.core.sizes import size_from
from nntoolbox.matlab.base.arguments import (
    FLOATS,
    INTEGERS,
    dtype_named,
    quiet,
    text_rows,
    to_floating,
    to_real,
)
from nntoolbox.matlab.base.literals import str2double
from nntoolbox.matlab.base.text_arrays import blank_if_missing
from nntoolbox.matlab.language.members import method_of
from nntoolbox.matlab.language.subscripts import field
from nntoolbox.matlab.values import (
    MISSING,
    boxed,
    cast_to,
    cell_of,
    char_matrix,
    class_of,
    common_class,
    expanded,
    is_array,
    is_cell_or_strings,
    is_string,
    normalized,
    shape_of,
    to_array,
    to_chars,
    to_numeric,
    to_text,
)
from nntoolbox.plain.arrays.arguments import calling, numeric
from nntoolbox.plain.arrays.containers import instance_of, islogical_form, isnumeric_form
from nntoolbox.plain.arrays.images import uint8_form
from nntoolbox.plain.arrays.maths import double_form, logical_form, unchanged
from nntoolbox.plain.expressions import Numbers
from nntoolbox.plain.seen import Held
from nntoolbox.plain.strings import char_form

_CATEGORIES = {"numeric": FLOATS + INTEGERS, "float": FLOATS, "integer": INTEGERS}


@base_function("name")
def class_(x: Any) -> str:
    """The name of a value's class."""
    return class_of(x)


@base_function("tf", LOGICAL)
def isa(x: Any, name: Any) -> bool:
    """Whether a value has this class, or is ``"numeric"``, ``"float"`` or ``"integer"``."""
    wanted = to_text(name, "isa: the class")
    return class_of(x) in _CATEGORIES.get(wanted, (wanted,))


@base_function("tf", LOGICAL, plain=isnumeric_form)
def isnumeric(x: Any) -> bool:
    """Whether a value holds numbers, as opposed to logicals, text or anything else."""
    return isa(x, "numeric")


@base_function("tf")
def isobject(x: Any) -> bool:
    """Whether a value is an object, such as a network, a table or a map, and not of one of the basic classes."""
    return class_of(x) not in (*_CATEGORIES["numeric"], "logical", "char", "cell", "struct", "function_handle")


@base_function("tf")
def isprop(x: Any, name: Any) -> bool:
    """Whether an object has a property. A struct's fields are not properties."""
    name = to_text(name, "isprop: the name")
    if not (isobject(x) or isinstance(x, float)) or method_of(x, name):
        return False
    try:
        field(x, name)
    except ToolboxError:
        return False
    return True


@base_function("tf")
def isfloat(x: Any) -> bool:
    """Whether a value is double or single."""
    return isa(x, "float")


@base_function("tf")
def isinteger(x: Any) -> bool:
    """Whether a value has an integer class."""
    return isa(x, "integer")


@base_function("tf", LOGICAL, plain=islogical_form)
def islogical(x: Any) -> bool:
    """Whether a value is logical."""
    return isa(x, "logical")


@base_function("tf", LOGICAL, plain=instance_of("builtins.str", "2-D", "String"))
def ischar(x: Any) -> bool:
    """Whether a value is characters, as opposed to a string in double quotes."""
    return isa(x, "char")


isstr = alias("isstr", ischar)


@base_function("tf")
def isstring(x: Any) -> bool:
    """Whether a value is text in double quotes."""
    return isa(x, "string")


@base_function("tf")
def iscellstr(x: Any) -> bool:
    """Whether a value is a cell array that holds only text."""
    return isa(x, "cell") and all(map(ischar, x))


@base_function("tf", LOGICAL, plain=calling("np.isrealobj", numeric, gives=Held.NUMBER, numbers=Numbers.BOOL))
def isreal(x: Any) -> bool:
    """Whether a value is an array without an imaginary part."""
    return is_array(x) and not is_string(x) and to_array(x).dtype.kind != "c"


def _same_kind(given: list[Kind]) -> Kind:
    return given[0].sized(*given[0].shape) if len(given) == 1 else ANY


def _double_kind(given: list[Kind]) -> Kind:
    made = _same_kind(given)
    return made._replace(family="double") if made.is_numeric else ANY


def _converter(name: str) -> Callable[[Any], Any]:
    dtype = dtype_named(name, name)

    def convert(x: Any) -> Any:
        array = to_numeric(str2double(x) if is_string(x) else x, f"{name}: the argument")
        if dtype.kind in "iu" and array.dtype.kind == "c":
            raise ArgumentTypeError(f"{name}: complex integers are not supported.")
        if dtype.kind in "iu" and type(x) is int:  # It may have more digits than a double.
            array = boxed(x)
        return normalized(cast_to(array, dtype).copy())

    convert.__name__ = convert.__qualname__ = name
    rounding = " Halves round away from zero, and values saturate." if name in INTEGERS else ""
    convert.__doc__ = f"Convert to {name}.{rounding}"
    roles = {0: Role.EXACT} if name.endswith("int64") else {}
    kind, plain = (_double_kind, double_form) if name == "double" else (ANY, uint8_form if name == "uint8" else None)
    return base_function("y", kind, roles=roles, plain=plain)(convert)


double = _converter("double")
single = _converter("single")
int8 = _converter("int8")
int16 = _converter("int16")
int32 = _converter("int32")
int64 = _converter("int64")
uint8 = _converter("uint8")
uint16 = _converter("uint16")
uint32 = _converter("uint32")
uint64 = _converter("uint64")


@base_function("L", plain=logical_form)
def logical(x: Any) -> Any:
    """True where a number is not zero."""
    array = to_numeric(x, "logical: the argument")
    if is_string(x) or array.dtype.kind == "c":
        raise ArgumentTypeError("logical: strings and complex numbers are neither true nor false.")
    if np.isnan(array).any():
        raise ArgumentError("logical: NaN is neither true nor false. Test for it with isnan first.")
    return normalized(array != 0)


@base_function("B")
def cast(x: Any, *target: Any) -> Any:
    """Convert to a named class, or with ``cast(x, "like", y)`` to the class of `y`."""
    match target:
        case [str(name)]:
            pass
        case [str("like"), prototype]:
            name = class_of(prototype)
        case _:
            raise ArgumentError("cast: expected cast(x, 'class') or cast(x, 'like', y).")
    if name not in _CONVERTERS:
        raise UnknownNameError(f"cast: cannot convert to {name!r}. Choose from {', '.join(_CONVERTERS)}.")
    return _CONVERTERS[name](x)


@base_function("z")
def complex(real: Any, imaginary: Any = None) -> Any:
    """Complex numbers from their two parts. They count as complex even if the second is zero."""
    if isinteger(real) or isinteger(imaginary):
        raise ArgumentTypeError("complex: complex integers are not supported.")
    if imaginary is None and not isreal(real):
        return full(real)
    parts = (real, 0.0 if imaginary is None else imaginary)
    a, b = np.broadcast_arrays(*expanded("complex", *(to_real(part, "complex: a part") for part in parts)))
    made = np.empty(a.shape, np.result_type(common_class(a, b), np.complex64))
    made.real, made.imag = a, b
    return made.item() if made.size == 1 and class_of(made) == "double" else made


@base_function("C", plain=char_form)
def char(*values: Any) -> Any:
    """The characters with the given codes, or texts stacked as the padded rows of a matrix."""
    if len(values) == 1 and not is_cell_or_strings(values[0]) and values[0] is not MISSING:
        return normalized(to_chars(values[0], "char: the argument").copy())
    items = (item for value in values for item in (value if is_cell_or_strings(value) else [value]))
    parts = ["" if item is MISSING else item for item in items]
    return char_matrix([row for part in parts for row in text_rows(to_chars(part, "char: an argument"), "char")])


_CONVERTERS = {f.__name__: f for f in (double, single, int8, int16, int32, int64, uint8, uint16, uint32, uint64)}
_CONVERTERS |= {"logical": logical, "char": char}


@base_function("C")
def cellstr(text: Any) -> Cell:
    """The rows of a character matrix, without trailing blanks, as a column of cells."""
    rows = text_rows(text, "cellstr: the argument")
    if is_cell_or_strings(text) or is_string(text):
        return cell_of(map(blank_if_missing, rows), shape_of(text))
    return cell_of((row.rstrip() for row in rows), (-1, 1))


@base_function("A", _same_kind, plain=unchanged)
def full(S: Any) -> Any:
    """A matrix as an ordinary array. Sparse matrices are already held in full."""
    return normalized(to_array(S, "full: the argument").copy())


@base_function("tf", LOGICAL)
def issparse(x: Any) -> bool:
    """Whether a matrix is held as a sparse one. Only SciPy's are, since `sparse` gives a full matrix."""
    return hasattr(type(x), "toarray")


@base_function("S")
@quiet
def sparse(*args: Any) -> Any:
    """``sparse(A)``, ``sparse(m, n)`` or ``sparse(i, j, v, m, n)``, as a full matrix."""
    if len(args) == 1:
        return full(args[0])
    if len(args) == 2:
        return normalized(np.zeros(size_from("sparse", args)))
    if len(args) not in (3, 5, 6):
        raise ArgumentError("sparse: expected sparse(A), sparse(m, n) or sparse(i, j, v, m, n).")
    rows, columns = (as_counts(arg, "sparse: the subscripts", 1) for arg in args[:2])
    values = to_floating(args[2], "sparse: v").ravel(order="F")
    rows, columns, values = np.broadcast_arrays(*expanded("sparse", rows, columns, values))
    needed = int(rows.max(initial=0)), int(columns.max(initial=0))
    shape = size_from("sparse", args[3:5]) if args[3:] else needed
    if needed[0] > shape[0] or needed[1] > shape[1]:
        raise SizeError(f"sparse: a subscript lies outside the size {shape[0]} x {shape[1]}.")
    check_size(shape, "sparse: the matrix, which is held in full,")
    matrix = np.zeros(shape, values.dtype)
    np.add.at(matrix, (rows - 1, columns - 1), values)
    return normalized(matrix != 0 if islogical(args[2]) else matrix)
