"""Sizes of values, comparisons of whole values, and the two ways to number an element."""

import math
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_counts, shape_text
from nntoolbox.core.declarations import alias, base_function
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError, SizeError, SubscriptError
from nntoolbox.core.kinds import ANY, COUNT, LOGICAL, MATRIX, REALS, Kind, count
from nntoolbox.core.struct import Struct
from nntoolbox.matlab.base.text_arrays import text_ranks
from nntoolbox.matlab.values import (
    Coded,
    Matrix,
    applied,
    count_of,
    elements_of,
    fields_in,
    first_outputs,
    is_array,
    is_cell,
    is_char,
    is_empty,
    is_string,
    is_struct,
    is_vector,
    normalized,
    shape_of,
    to_numeric,
    to_strings,
    type_of,
)
from nntoolbox.plain.arrays.sizes import (
    ind2sub_form,
    isempty_form,
    isequal_form,
    isscalar_form,
    isvector_form,
    length_along,
    length_form,
    ndims_form,
    numel_form,
    size_form,
    sub2ind_form,
)


def _folded(shape: tuple[int, ...], count: int) -> tuple[int, ...]:
    """A shape as `count` lengths: padded with ones, or with the last taking in all that follow."""
    full = shape + (1,) * count
    return (*full[: count - 1], math.prod(full[count - 1 :]))


def _size_kinds(given: list[Kind], wanted: int) -> list[Kind]:
    match given:
        case [subject] if wanted == 1:
            return [MATRIX._replace(rows=1, columns=2 if subject.is_numeric else None).within(0)]
        case [subject]:
            return [count(length) for length in subject.shape] if wanted == 2 else [COUNT] * wanted
        case [subject, dim] if wanted == 1:
            is_known = dim.is_int and dim.constant in (1, 2)
            return [count(subject.shape[int(dim.low) - 1]) if is_known else REALS.within(0)]
    return [ANY] * wanted


@base_function("sz ...", all_kinds=_size_kinds, plain=size_form)
def size(A: Any, *dims: Any, nargout: int = 1) -> Any:
    """The lengths of all dimensions or of those given, as a row or as separate outputs.

    >>> size([[1, 2, 3], [4, 5, 6]], nargout=2), size("text", 2)
    ((2, 3), 4)
    """
    shape = shape_of(A)
    if not dims:
        return _folded(shape, nargout) if nargout > 1 else np.array([shape], float)
    if len(dims) == 1 >= nargout and type(dims[0]) is int and 0 < dims[0] <= len(shape):
        return shape[dims[0] - 1]
    chosen = [k for dim in dims for k in as_counts(dim, "size: the dimensions", 1)]
    lengths = [shape[k - 1] if k <= len(shape) else 1 for k in chosen]
    if 1 < nargout != len(lengths):
        raise ArgumentError(f"size: {len(lengths)} dimensions cannot give {nargout} outputs.")
    return first_outputs("size", nargout, *lengths) if nargout > 1 or len(lengths) == 1 else np.array([lengths], float)


def _length_kind(given: list[Kind]) -> Kind:
    rows, columns = given[0].shape if given else ANY.shape
    return count(max(rows, columns) if rows and columns else None)


@base_function("L", _length_kind, plain=length_form)
def length(A: Any) -> int:
    """The length of the longest dimension, or 0 for an empty value."""
    shape = shape_of(A)
    return 0 if 0 in shape else max(shape)


def _numel_kind(given: list[Kind]) -> Kind:
    rows, columns = given[0].shape if given else ANY.shape
    return count(None if rows is None or columns is None else rows * columns)


@base_function("n", _numel_kind, plain=numel_form)
def numel(A: Any) -> int:
    """The number of elements."""
    return count_of(A)


@base_function("n", COUNT, plain=ndims_form)
def ndims(A: Any) -> int:
    """The number of dimensions, at least 2."""
    return len(shape_of(A))


@base_function("n", plain=length_along(0))
def height(A: Any) -> int:
    """The number of rows."""
    return shape_of(A)[0]


@base_function("n", plain=length_along(1))
def width(A: Any) -> int:
    """The number of columns."""
    return shape_of(A)[1]


@base_function("tf", LOGICAL, plain=isempty_form)
def isempty(A: Any) -> bool:
    """Whether there are no elements."""
    return is_empty(A)


@base_function("tf", LOGICAL, plain=isscalar_form)
def isscalar(A: Any) -> bool:
    """Whether the size is 1 x 1."""
    return count_of(A) == 1


@base_function("tf", LOGICAL, plain=isvector_form)
def isvector(A: Any) -> bool:
    """Whether the size is 1 x N or N x 1."""
    return is_vector(A)


@base_function("tf")
def isrow(A: Any) -> bool:
    """Whether the size is 1 x N."""
    return ismatrix(A) and height(A) == 1


@base_function("tf")
def iscolumn(A: Any) -> bool:
    """Whether the size is N x 1."""
    return ismatrix(A) and width(A) == 1


@base_function("tf")
def ismatrix(A: Any) -> bool:
    """Whether there are two dimensions."""
    return ndims(A) == 2


def _equal_numbers(a: Matrix, b: Matrix, equal_nan: bool) -> bool:
    if a.dtype != b.dtype and any(x.dtype.kind in "iu" and x.itemsize == 8 for x in (a, b)):
        return bool(a.tolist() == b.tolist())  # NumPy would round the integers to doubles.
    return np.array_equal(a, b, equal_nan=equal_nan)


def _is_text(value: Any) -> bool:
    return is_string(value) or is_char(value) or (is_cell(value) and all(map(is_char, elements_of(value).flat)))


def _equal_strings(a: Any, b: Any, equal_nan: bool) -> bool:
    if shape_of(a) != shape_of(b):
        return False
    left, right = text_ranks(np.stack([elements_of(a), elements_of(b)]))
    return np.array_equal(left, right, equal_nan=equal_nan)


def _is_spelt(coded: Coded, texts: Any) -> bool:
    """Whether texts name these categories or dates."""
    try:
        return shape_of(coded) == shape_of(to_strings(texts)) and bool(np.all(applied("eq", coded, texts)))
    except (ArgumentError, ArgumentTypeError):  # They are no dates.
        return False


def _equal(a: Any, b: Any, equal_nan: bool) -> bool:
    if (isinstance(a, Coded) and _is_text(b)) or (isinstance(b, Coded) and _is_text(a)):
        return _is_spelt(a, b) if isinstance(a, Coded) else _is_spelt(b, a)
    if is_string(a) or is_string(b):
        return _is_text(a) and _is_text(b) and _equal_strings(to_strings(a), to_strings(b), equal_nan)
    if shape_of(a) != shape_of(b):
        return False
    if is_array(a) and is_array(b):
        return _equal_numbers(to_numeric(a), to_numeric(b), equal_nan)
    if isinstance(a, Struct) and isinstance(b, Struct):
        left, right = fields_in(a), fields_in(b)
        return set(left) == set(right) and all(_equal(left[name], right[name], equal_nan) for name in left)
    if (is_cell(a) and is_cell(b)) or (is_struct(a) and is_struct(b)):
        return all(_equal(x, y, equal_nan) for x, y in zip(elements_of(a).flat, elements_of(b).flat, strict=True))
    if type(a) is type(b) and (ours := type_of(a).parts(a)) and (theirs := type_of(b).parts(b)):
        return all(_equal(x, y, equal_nan) for x, y in zip(ours, theirs, strict=True))
    return type(a) is type(b) and bool(a == b)


@base_function("tf", LOGICAL, plain=isequal_form)
def isequal(A: Any, B: Any, *more: Any) -> bool:
    """Whether values have the same size and contents, whatever their numeric class."""
    return all(_equal(A, other, False) for other in (B, *more))


@base_function("tf")
def isequaln(A: Any, B: Any, *more: Any) -> bool:
    """As `isequal`, but NaN equals NaN."""
    return all(_equal(A, other, True) for other in (B, *more))


isequalwithequalnans = alias("isequalwithequalnans", isequaln)


@base_function("ind", plain=sub2ind_form)
def sub2ind(sizes: Any, *subscripts: Any) -> Any:
    """The linear indices of the elements with these subscripts."""
    if not subscripts:
        raise ArgumentError("sub2ind: expected a size and then one subscript per dimension.")
    shape = _folded(tuple(as_counts(sizes, "sub2ind: the size").tolist()), len(subscripts))
    arrays = [to_numeric(subscript, "sub2ind: a subscript") for subscript in subscripts]
    if len({array.shape for array in arrays} - {(1, 1)}) > 1:
        raise SizeError("sub2ind: the subscripts must all have the same size.")
    places = np.broadcast_arrays(*arrays)
    flat = [as_counts(place, "sub2ind: the subscripts", 1) - 1 for place in places]
    if any((place >= limit).any() for place, limit in zip(flat, shape, strict=True)):
        raise SubscriptError(f"sub2ind: a subscript lies outside the size {shape_text(shape)}.")
    return normalized(np.ravel_multi_index(flat, shape, order="F").reshape(places[0].shape, order="F") + 1.0)


@base_function("row ...", plain=ind2sub_form)
def ind2sub(sizes: Any, indices: Any, *, nargout: int = 1) -> Any:
    """The subscripts of the elements with these linear indices, one output per dimension."""
    shape = _folded(tuple(as_counts(sizes, "ind2sub: the size", 1).tolist()), max(nargout, 1))
    rest = as_counts(indices, "ind2sub: the indices", 1).reshape(shape_of(indices), order="F") - 1
    subscripts = []
    for limit in shape[:-1]:
        rest, place = np.divmod(rest, limit)
        subscripts.append(place + 1.0)
    return first_outputs("ind2sub", nargout, *subscripts, rest + 1.0)
