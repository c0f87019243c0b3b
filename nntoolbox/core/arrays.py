"""Turning what users pass into float64 matrices, numbers and counts, or saying why not.

Each check takes `what`, the start of its message, such as ``"train: P"``.
"""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nntoolbox.core.errors import ArgumentError, ArgumentTypeError, SizeError
from nntoolbox.core.messages import counted, transposed, warn, worded

Array: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]
Mask: TypeAlias = NDArray[np.bool_]

FLOAT = np.dtype(np.float64)
# In a script NumPy's default integer counts as a double, as Python's does. MATLAB's int64 is told from it by this mark.
INT64 = np.dtype(np.int64, metadata={"class": "int64"})
# 8 GB of numbers in one array: far above any coursework, and a typing slip is refused before it fills the memory.
MAX_ELEMENTS = 1_000_000_000

_IN_MATLAB = {
    "ndarray": "a matrix", "list": "a matrix", "range": "a matrix", "NoneType": "[]", "bool": "a logical",
    "int": "a number", "float": "a number", "complex": "a number", "number": "a number", "str": "text",
    "StringArray": "a string array", "StructArray": "a struct array", "Cell": "a cell array", "Network": "a network",
}  # fmt: skip


def shape_text(shape: Sequence[int]) -> str:
    return " x ".join(map(str, shape))


def type_text(value: Any) -> str:
    """What kind of thing a value is, in the user's language."""
    if hasattr(type(value), "__index_fields__"):
        in_matlab = "a struct"
    else:
        names = (_IN_MATLAB.get(kind.__name__) for kind in type(value).__mro__)
        in_matlab = next(filter(None, names), "a function" if callable(value) else "an object")
    return worded(type(value).__name__, in_matlab)


def is_skipped(value: Any) -> bool:
    """Whether an argument is one of the ways to leave it out: ``None``, ``[]``, ``{}`` or an empty array."""
    if value is None:
        return True
    if isinstance(value, np.ndarray):
        return value.size == 0
    return hasattr(kind := type(value), "__len__") and not hasattr(kind, "nnz") and len(value) == 0


def given(value: Any, default: Any) -> Any:
    """The argument, or its default where it was skipped."""
    return default if is_skipped(value) else value


def refuse_set(value: Any, what: str) -> None:
    if isinstance(value, set | frozenset):
        raise ArgumentTypeError(
            f"{what} is a Python set, which loses order and repeats. MATLAB's {{1 2 3}} is Cell([1, 2, 3]), "
            "and {'tansig', 'purelin'} is ['tansig', 'purelin']."
        )


def as_array(value: Any, what: str) -> Array:
    """Real numbers as a float64 array of the shape that they came in. It may share memory with `value`."""
    if type(value) is np.ndarray and value.dtype is FLOAT:
        return value
    if isinstance(value, int | float):
        return np.array(value, FLOAT)
    refuse_set(value, what)
    if hasattr(type(value), "to_matrix"):
        found = worded("a Cell", type_text(value))
        raise ArgumentTypeError(f"{what} must be a matrix, got {found}. Use cell2mat to join its steps.")
    if hasattr(type(value), "columns"):
        _refuse_named_columns(value.columns, what)
    if hasattr(type(value), "toarray"):
        value = value.toarray()
    elif isinstance(value, np.ma.MaskedArray):
        value = np.ma.filled(value.astype(FLOAT), np.nan)
    try:
        array = np.asarray(value)
    except ValueError:
        raise SizeError(f"{what} has rows of different lengths; every row needs one number per sample.") from None
    if array.dtype.kind not in "biuf":
        if hasattr(type(value), "__index_fields__"):  # NumPy took a struct for the list of its fields' names.
            raise ArgumentTypeError(f"{what} must be numbers, got {type_text(value)}.")
        _refuse_non_numbers(array, what)
    return array.astype(FLOAT, copy=False)


def _refuse_named_columns(labels: Any, what: str) -> None:
    """A data frame names its variables and has a row per sample. Its transpose has numbers or times for names."""
    if getattr(getattr(labels, "dtype", None), "kind", "O") != "O":
        return
    parts = (part for label in labels for part in (label if isinstance(label, tuple) else [label]))
    if (name := next((part for part in parts if isinstance(part, str)), None)) is not None:
        raise ArgumentError(
            f"{what} has named columns, but samples must be columns here: pass frame.T. If its rows have names too, "
            f"pass frame.to_numpy().T; if columns such as {name!r} are samples already, frame.to_numpy()."
        )


def _refuse_non_numbers(array: NDArray[Any], what: str) -> None:
    if array.dtype.kind == "c":
        raise ArgumentTypeError(f"{what} must be real numbers, got complex ones. Pass their real part or magnitude.")
    for item in array.flat:
        if isinstance(item, str | bytes):
            raise ArgumentTypeError(f"{what} must be numbers, got text ({str(item)[:30]!r}). Convert it first.")
        if not hasattr(item, "__float__") or np.ndim(item) or array.dtype.kind != "O":
            hint = ""
            if type(item).__name__ == "NAType":
                hint = " Pass frame.to_numpy(float, na_value=np.nan): NaN marks an unknown value."
            elif array.size > 1 and item is not None:
                hint = worded(" Unpack it first, as in y, ps = mapminmax(x).", "")
            raise ArgumentTypeError(f"{what} must be numbers, got {type_text(item)}.{hint}")


def as_matrix(value: Any, what: str) -> Array:
    """Real numbers as a 2-D float64 array; a 1-D input is a row."""
    if type(value) is np.ndarray and value.dtype is FLOAT and value.ndim == 2:
        return value
    if isinstance(value, tuple) and len(value) > 1 and type(value[0]) is np.ndarray and value[0].ndim == 2:
        raise ArgumentTypeError(
            f"{what} is a tuple of a function's {len(value)} outputs. Unpack it first, as in y, ps = mapminmax(x)."
        )
    array = as_array(value, what)
    if array.ndim == 2:
        return array
    if array.ndim > 2:
        raise SizeError(f"{what} must be a matrix with a column per sample, got shape {shape_text(array.shape)}.")
    return array.reshape(min(array.size, 1), array.size)


def as_column(value: Any, what: str) -> Array:
    """As `as_matrix`, but a 1-D input is a column."""
    array = as_array(value, what)
    return array.reshape(-1, 1) if array.ndim == 1 and array.size else as_matrix(array, what)


def refuse_infinite(matrix: Array, what: str) -> Array:
    """The matrix, unless it holds an infinity. NaN passes: it means "unknown"."""
    if np.count_nonzero(np.isinf(matrix)):
        row, column = np.argwhere(np.isinf(matrix))[0]
        raise ArgumentError(
            f"{what} holds an infinite value at row {counted(row)}, column {counted(column)}"
            f"{worded(' (counting from 0)', '')}. "
            "Remove that sample, or mark the value as unknown with NaN."
        )
    return matrix


def as_finite(value: Any, what: str) -> Array:
    """A matrix with at least one element, and neither NaN nor infinity."""
    matrix = refuse_infinite(as_matrix(value, what), what)
    if matrix.size == 0:
        raise SizeError(f"{what} is empty; it needs at least one sample.")
    if np.isnan(matrix).any():
        raise ArgumentError(f"{what} holds NaN, which cannot be used here. Remove those samples.")
    return np.ascontiguousarray(matrix)  # The last bits of a product depend on the order in memory.


def known_samples(function: str, **matrices: Array) -> list[Array]:
    """Matrices with a column per sample, without the samples that hold NaN in any of them. Those get a warning."""
    gaps = {name: np.isnan(matrix) for name, matrix in matrices.items()}
    unknown = np.vstack(list(gaps.values())).any(axis=0)
    if count := np.count_nonzero(unknown):
        name = max(gaps, key=lambda name: gaps[name].sum(axis=1).max(initial=0))
        by_row = gaps[name].sum(axis=1)
        worst = f"Row {counted(by_row.argmax())} of {name} has the most, {by_row.max()}"
        if count == unknown.size:
            raise ArgumentError(
                f"{function}: every sample holds NaN. {worst}; drop that row, or fill it by fixunknowns."
            )
        warn(f"{function}: {count} of the {unknown.size} samples hold NaN, and are left out. {worst}.")
        matrices = {name: matrix[:, ~unknown] for name, matrix in matrices.items()}
    return [as_finite(matrix, f"{function}: {name}") for name, matrix in matrices.items()]


def as_number(value: Any, what: str) -> float:
    if isinstance(value, int | float):
        return float(value)
    array = as_array(value, what)
    if array.size != 1:
        raise SizeError(f"{what} must be one number, got {array.size}.")
    return float(array.item())


def as_count(value: Any, what: str, least: int = 0) -> int:
    number = as_number(value, what)
    if not (number >= least and number.is_integer()):
        raise ArgumentError(f"{what} must be a whole number of at least {least}, got {number:g}.")
    return int(number)


def as_counts(value: Any, what: str, least: int = 0) -> Indices:
    """Whole numbers as a new 1-D integer array."""
    array = as_array(value, what).ravel(order="F")
    wrong = ~((array >= least) & (array < 2**53) & (array == np.floor(array)))
    if wrong.any():
        raise ArgumentError(f"{what} must be whole numbers of at least {least}, got {array[wrong][0]:g}.")
    return array.astype(np.intp)


def as_indices(value: Any, what: str) -> Indices:
    """Indices from 0, or the places at which a mask is true."""
    indices = as_counts(value, what)
    return np.flatnonzero(indices) if np.asarray(value).dtype == bool else indices


def as_shape(sizes: Sequence[Any], what: str) -> tuple[int, ...]:
    """MATLAB's size arguments: ``(n)`` is square, ``(m, n, ...)`` and ``([m, n, ...])`` are as written."""
    shape = [as_count(max(n, 0), what) for size in sizes for n in as_array(size, what).flat]
    if len(shape) < 2:
        shape = shape * 2 or [0, 0]
    check_size(shape, what)
    return tuple(shape)


def check_size(shape: Sequence[int], what: str) -> None:
    elements = 1
    for length in shape:
        elements *= int(length)
    if elements > MAX_ELEMENTS:
        raise SizeError(f"{what} would be {shape_text(shape)}, above the limit of {MAX_ELEMENTS:,} elements.")


def check_samples(function: str, P: Array, T: Array, names: tuple[str, str] = ("P", "T")) -> None:
    """Refuse inputs and targets whose numbers of columns differ."""
    check_columns(function, P.shape, T.shape, names)


def check_columns(function: str, P: Sequence[int], T: Sequence[int], names: tuple[str, str] = ("P", "T")) -> None:
    """As `check_samples`, given the shapes."""
    if P[1] == T[1]:
        return
    p, t = names
    if P[0] == T[0] > 1:
        fix = f" They look like samples in rows: pass {transposed(p)} and {transposed(t)}."
    elif P[1] == T[0] > 1:
        fix = f" {t} looks like samples in rows: pass {transposed(t)}."
    elif P[0] == T[1] > 1:
        fix = f" {p} looks like samples in rows: pass {transposed(p)}."
    else:
        fix = ""
    raise SizeError(
        f"{function}: {p} is {shape_text(P)} and {t} is {shape_text(T)}, but each needs one column per sample.{fix}"
    )


def row_ranges(matrix: Array) -> Array:
    """The least and greatest value of each row, NaN aside, as an R x 2 matrix."""
    ranges = np.full((len(matrix), 2), np.nan)
    if matrix.shape[1]:
        np.fmin.reduce(matrix, axis=1, out=ranges[:, 0])
        np.fmax.reduce(matrix, axis=1, out=ranges[:, 1])
    return ranges


@np.errstate(all="ignore")
def unit_length(matrix: Array, axis: int) -> Array:
    """Each column (axis 0) or row (axis 1) scaled to length 1; one of zeros gets equal elements."""
    largest = np.abs(matrix).max(axis=axis, keepdims=True, initial=0)
    scaled = np.divide(matrix, largest, out=np.ones(matrix.shape), where=largest != 0)
    result: Array = scaled / np.sqrt(np.square(scaled).sum(axis=axis, keepdims=True))
    return result


def read_only(array: NDArray[Any]) -> NDArray[Any]:
    array.flags.writeable = False
    return array


def outputs(function: str, nargout: int, *values: Any) -> Any:
    """A function's first `nargout` outputs: the bare value for one, a tuple for more."""
    if nargout == 1:
        return values[0]
    if not 1 <= nargout <= len(values):
        what = worded("nargout", "the number of outputs")
        raise ArgumentError(f"{function}: {what} must be from 1 to {len(values)}, got {nargout}.")
    return values[:nargout]
