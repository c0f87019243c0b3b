"""Functions of cell arrays and structs, and those that apply a function to every element."""

import itertools
import math
from typing import Any

import numpy as np

from nntoolbox.core import sequences
from nntoolbox.core.arrays import as_count, as_counts
from nntoolbox.core.cell import Cell, duplicate
from nntoolbox.core.declarations import language_function
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError, PropertyError, SizeError
from nntoolbox.core.kinds import ANY, CELL, LOGICAL, REALS, SEQUENCE, STRUCT, TEXT
from nntoolbox.core.struct import Struct
from nntoolbox.matlab.language.assignment import parens, update
from nntoolbox.matlab.language.calls import as_function, call, results
from nntoolbox.matlab.language.concatenation import cat, horzcat, vertcat
from nntoolbox.matlab.language.operators import aligned
from nntoolbox.matlab.language.subscripts import field, index, valid_field
from nntoolbox.matlab.values import (
    MAX_DIMENSIONS,
    UNDEFINED,
    Matrix,
    boxed,
    class_of,
    count_of,
    describe,
    elements_of,
    field_names,
    in_field_order,
    is_cell,
    is_scalar,
    is_struct,
    like,
    new_like,
    no_structs,
    normalized,
    object_array,
    padded,
    shape_of,
    to_array,
    to_scalar,
    to_text,
)
from nntoolbox.plain.arrays.containers import (
    cell2mat_form,
    instance_of,
    isfield_form,
    mat2cell_form,
    num2cell_form,
    struct_form,
)
from nntoolbox.plain.arrays.mapping import arrayfun_form, cellfun_form
from nntoolbox.plain.arrays.maths import bsxfun_form


def _cell(items: list[Any], shape: tuple[int, ...]) -> Cell:
    made: Cell = like(Cell(), object_array(items, shape))
    return made


def _of_class(value: Any, name: str, what: str) -> Matrix:
    if class_of(value) != name and not (name == "struct" and is_struct(value)):
        raise ArgumentTypeError(f"{what} must be a {name}, got {describe(value)}.")
    return elements_of(value)


def _names(names: Any, what: str) -> list[str]:
    return [to_text(name, what) for name in (names if is_cell(names) else [names])]


@language_function("y", LOGICAL, plain=instance_of("nntoolbox.Cell"))
def iscell(value: Any) -> bool:
    """Whether a value is a cell array."""
    return is_cell(value)


@language_function("y", LOGICAL, plain=instance_of("nntoolbox.Struct", "StructArray"))
def isstruct(value: Any) -> bool:
    """Whether a value is a struct or an array of them."""
    return class_of(value) == "struct"


@language_function(
    "y",
    lambda given: STRUCT if len(given) != 1 and all(k.is_numeric or k == TEXT for k in given) else ANY,
    plain=struct_form,
)
def struct(*pairs: Any) -> Any:
    """A struct from names and values in turn. Values that are cell arrays make an array of structs.

    >>> struct("lr", 0.1, "name", "first")
    Struct(lr=0.1, name='first')
    """
    if len(pairs) == 1 and 0 in shape_of(pairs[0]):
        return like(Struct(), np.empty((0, 0), object))
    if len(pairs) % 2:
        raise ArgumentError("struct: field names and values must come in pairs.")
    names = [valid_field(to_text(name, "struct: a field's name")) for name in pairs[::2]]
    grids = [elements_of(value) if is_cell(value) else boxed(value) for value in pairs[1::2]]
    shapes = {grid.shape for grid in grids} - {(1, 1)}
    if len(shapes) > 1:
        raise SizeError("struct: the cell arrays of values must all have one size.")
    shape = shapes.pop() if shapes else (1, 1)
    if 0 in shape:
        return no_structs(names, shape)
    columns = {name: np.broadcast_to(grid, shape).ravel(order="F") for name, grid in zip(names, grids, strict=True)}
    items = [
        Struct({name: normalized(duplicate(column[k])) for name, column in columns.items()})
        for k in range(math.prod(shape))
    ]
    return like(Struct(), object_array(items, shape))


@language_function("y", CELL)
def fieldnames(s: Any) -> Cell:
    """The names of a struct's fields, as a column."""
    _of_class(s, "struct", "fieldnames: the argument")
    return _cell(names := field_names(s), (len(names), 1))


@language_function()
def orderfields(s: Any, order: Any = None) -> Any:
    """The struct with its fields sorted, or in the order of another struct, of their names or of their numbers."""
    structs, names = _of_class(s, "struct", "orderfields: the first argument"), field_names(s)
    if order is None:
        ordered = sorted(names)
    elif isstruct(order):
        ordered = field_names(order)
    else:
        ordered = _names(order if is_cell(order) else index(fieldnames(s), order), "orderfields: a name")
    if sorted(ordered) != sorted(names):
        raise ArgumentError("orderfields: the order must name each field once.")
    return new_like(s, in_field_order(structs, ordered)) if structs.size else no_structs(ordered, structs.shape)


@language_function(plain=isfield_form)
def isfield(s: Any, name: Any) -> Any:
    """Whether a struct has a field, or each of a cell array of fields."""
    known = list(fieldnames(s)) if isstruct(s) else []
    if is_cell(name):
        return cellfun(lambda item: isinstance(item, str) and item in known, name)
    return isinstance(name, str) and name in known


@language_function()
def rmfield(s: Any, names: Any) -> Any:
    """The struct without a field, or without each of a cell array of fields."""
    old, dropped = _of_class(s, "struct", "rmfield: the first argument"), _names(names, "rmfield: a field's name")
    if missing := [name for name in dropped if not isfield(s, name)]:
        raise PropertyError(f"rmfield: there is no field {missing[0]!r}.")
    if not old.size:
        return no_structs((name for name in field_names(s) if name not in dropped), old.shape)
    items = [Struct({name: field(item, name) for name in item if name not in dropped}) for item in old.T.flat]
    return like(s, object_array(items, old.shape))


@language_function()
def getfield(s: Any, *path: Any) -> Any:
    """A field of a struct. Further names go deeper, and a cell array holds subscripts."""
    for step in path:
        s = index(s, *step) if is_cell(step) else field(s, step)
    return duplicate(s)


@language_function()
def setfield(s: Any, *path_and_value: Any) -> Any:
    """A copy of a struct with a field set; the path is as for `getfield`."""
    if len(path_and_value) < 2:
        raise ArgumentError("setfield: expected a struct, a field's name and a value.")
    *path, value = path_and_value
    return update(duplicate(s), *(parens(*step) if is_cell(step) else step for step in path), value=value)


@language_function()
def struct2cell(s: Any) -> Cell:
    """The values of a struct's fields, as a column; the dimensions of a struct array follow as further ones."""
    names, structs = list(fieldnames(s)), elements_of(s)
    return _cell(
        [duplicate(field(item, name)) for item in structs.T.flat for name in names], (len(names), *structs.shape)
    )


@language_function("C", CELL)
def namedargs2cell(s: Any) -> Cell:
    """A struct's names and values in turn, to pass on as name-value arguments."""
    if not isinstance(s, Struct):
        raise ArgumentTypeError(f"namedargs2cell: expected a single struct, got {describe(s)}.")
    return _cell([item for name in s for item in (name, duplicate(field(s, name)))], (1, 2 * len(s)))


@language_function()
def cell2struct(cells: Any, names: Any, dim: Any = 1) -> Any:
    """Structs whose fields take their values along a dimension of a cell array."""
    grid, names = _of_class(cells, "cell", "cell2struct: the first argument"), _names(names, "cell2struct: a name")
    axis = as_count(dim, "cell2struct: dim", 1) - 1
    if axis >= MAX_DIMENSIONS:
        raise SizeError(f"cell2struct: arrays have at most {MAX_DIMENSIONS} dimensions, got {axis + 1}.")
    grid = np.moveaxis(padded(grid, axis + 1), axis, -1)
    *shape, count = grid.shape
    if count != len(names):
        raise SizeError(f"cell2struct: there are {len(names)} names for {count} values.")
    rows = grid.reshape((math.prod(shape), count), order="F")
    items = [Struct(dict(zip(names, map(normalized, map(duplicate, row)), strict=True))) for row in rows]
    return like(no_structs(names, (0, 1)), object_array(items, (*shape, 1)))


@language_function("y", lambda given: REALS if given == [SEQUENCE] else ANY, plain=cell2mat_form)
def cell2mat(cells: Any) -> Any:
    """The contents of a cell array joined into one array of their class."""
    grid = _of_class(cells, "cell", "cell2mat: the argument")
    if any(map(is_cell, grid.flat)):
        raise ArgumentTypeError("cell2mat: the cells must not hold cell arrays.")
    return _joined_blocks(grid)


def _joined_blocks(grid: Matrix) -> Any:
    if grid.ndim > 2:
        return cat(grid.ndim, *map(_joined_blocks, np.moveaxis(grid, -1, 0)))
    return vertcat(*(horzcat(*row) for row in grid))


@language_function("C", CELL, plain=num2cell_form)
def num2cell(A: Any, dim: Any = None) -> Cell:
    """A cell per element or, with `dim`, per slice that runs along those dimensions.

    >>> num2cell([[1, 2], [3, 4]], 2)
    {[1 2]
     [3 4]}
    """
    shape = shape_of(A)
    kept = set(() if dim is None else as_counts(dim, "num2cell: dim", 1).tolist())
    if class_of(A) == "double" and len(shape) == 2 and np.isrealobj(A) and 0 not in shape and kept <= {1}:
        return sequences.num2cell(A, 1 if kept else None)
    return mat2cell(A, *(length if axis in kept else [1] * length for axis, length in enumerate(shape, 1)))


@language_function("C", CELL, plain=mat2cell_form)
def mat2cell(A: Any, *sizes: Any) -> Cell:
    """An array cut into blocks, given their heights, their widths and so on. A dimension left out stays whole."""
    array = padded(elements_of(A), len(sizes))
    lengths = [as_counts(part, "mat2cell: a size") for part in (*sizes, *array.shape[len(sizes) :])]
    if not sizes or tuple(int(part.sum()) for part in lengths) != array.shape:
        raise SizeError(f"mat2cell: the heights and widths must add up to the size of {describe(A)}.")
    cuts = [[slice(stop - length, stop) for length, stop in zip(part, part.cumsum(), strict=True)] for part in lengths]
    blocks = [new_like(A, array[key[::-1]]) for key in itertools.product(*cuts[::-1])]
    return _cell(blocks, tuple(map(len, cuts)))


def _each(value: Any) -> list[Any]:
    flat = elements_of(value).reshape(-1, 1, 1, order="F")
    return [like(value, element.copy()) for element in flat]


def _options(name: str, arguments: tuple[Any, ...]) -> tuple[tuple[Any, ...], bool, Any]:
    """The arguments before the options, whether the output is uniform, and the error handler."""
    uniform, handler = True, None
    while len(arguments) > 2 and isinstance(arguments[-2], str) and len(option := arguments[-2].lower()) > 1:
        if "uniformoutput".startswith(option):
            uniform = bool(to_scalar(arguments[-1], f"{name}: UniformOutput"))
        elif option == "errorhandler":
            handler = arguments[-1]
        else:
            break
        arguments = arguments[:-2]
    if len({shape_of(argument) for argument in arguments}) != 1:
        raise SizeError(f"{name}: expected one or more arrays of the same size.")
    return arguments, uniform, handler


def _mapped(name: str, function: Any, arguments: tuple[Any, ...], split: Any, nargout: int) -> Any:
    function = as_function(function, name)
    arrays, uniform, handler = _options(name, arguments)
    answers = []
    for position, items in enumerate(zip(*map(split, arrays), strict=True), 1):
        try:
            answer = call(function, *items, nargout=nargout)
        except Exception as error:
            if handler is None:
                raise
            problem = Struct(message=str(error), identifier=getattr(error, "identifier", ""), index=position)
            answer = call(handler, problem, *items, nargout=nargout)
        answers.append(answer if nargout > 1 else (answer,))
    if any(row[0] is None or row[0] is UNDEFINED for row in answers[:1]):
        return None
    nargout = max(nargout, 1)
    shape = shape_of(arrays[0])
    return results(nargout, *(_gathered(name, [row[k] for row in answers], shape, uniform) for k in range(nargout)))


def _gathered(name: str, values: list[Any], shape: tuple[int, ...], uniform: bool) -> Any:
    if not uniform:
        return _cell([normalized(duplicate(value)) for value in values], shape)
    if wrong := [value for value in values if is_cell(value) or not is_scalar(value)]:
        raise SizeError(f"{name}: the function gave {describe(wrong[0])}, not a scalar. Set 'UniformOutput' to false.")
    row = horzcat(*values)
    return like(row, elements_of(row).reshape(shape, order="F"))


@language_function("A ...", plain=cellfun_form)
def cellfun(function: Any, *cells_and_options: Any, nargout: int = 1) -> Any:
    """A function applied to the contents of every cell.

    >>> cellfun(len, Cell(["a", "abc"]))
    array([[1., 3.]])
    """

    def split(cells: Any) -> list[Any]:
        return [normalized(item) for item in _of_class(cells, "cell", "cellfun: each array").T.flat]

    if isinstance(function, str) and function in ("size", "isclass") and len(cells_and_options) == 2:
        cells, second = cells_and_options  # These two names take one more argument, which is the same for every cell.
        measure = as_function("size" if function == "size" else "isa", "cellfun")
        return cellfun(lambda item: measure(item, second), cells)
    if isinstance(function, str) and function == "prodofsize":
        function = count_of
    return _mapped("cellfun", function, cells_and_options, split, nargout)


@language_function("A ...", plain=arrayfun_form)
def arrayfun(function: Any, *arrays_and_options: Any, nargout: int = 1) -> Any:
    """A function applied to every element."""
    return _mapped("arrayfun", function, arrays_and_options, _each, nargout)


@language_function("A ...")
def structfun(function: Any, s: Any, *options: Any, nargout: int = 1) -> Any:
    """A function applied to every field: a column of results, or a struct if 'UniformOutput' is false."""
    answers = cellfun(function, struct2cell(s), *options, nargout=nargout)
    if answers is None:
        return None
    columns = answers if isinstance(answers, tuple) else [answers]
    return results(nargout, *(cell2struct(column, fieldnames(s)) if is_cell(column) else column for column in columns))


@language_function(plain=bsxfun_form)
def bsxfun(function: Any, a: Any, b: Any) -> Any:
    """An elementwise function of two arrays, each repeated along its dimensions of length 1."""
    expanded = np.broadcast_arrays(*aligned("bsxfun", to_array(a), to_array(b)))
    return call(function, *(normalized(array.copy()) for array in expanded))
