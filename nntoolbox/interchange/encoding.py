"""From Python's values to the arrays that SciPy writes, each with a note of what MATLAB's types cannot say."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nntoolbox.core.arrays import as_array
from nntoolbox.core.cell import Cell
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError
from nntoolbox.core.struct import Struct, StructArray
from nntoolbox.interchange import records
from nntoolbox.interchange.limits import check_depth
from nntoolbox.interchange.network_writer import network_fields
from nntoolbox.interchange.notes import Note
from nntoolbox.interchange.unreadable import Unreadable
from nntoolbox.model.network import Network

Encoded: TypeAlias = tuple[Any, Note]

_NAME = re.compile(r"[A-Za-z]\w{0,62}", re.ASCII)
_EXACT_INTEGERS = 2**53


def check_name(name: Any, what: str) -> None:
    if not (isinstance(name, str) and _NAME.fullmatch(name)):
        raise ArgumentError(
            f"save: {name!r} cannot name {what}. A name is a Latin letter and up to 62 letters, digits or underscores."
        )


def encode(value: Any, place: str, depth: int = 0) -> Encoded:
    check_depth(depth)
    depth += 1
    if isinstance(value, str):
        # SciPy writes a space for each NUL.
        return np.array([value]), {"type": "text", "value": value} if "\0" in value else {}
    if isinstance(value, np.ndarray | np.generic):
        return _array(value, place, depth)
    if isinstance(value, bool | float | complex):
        return np.array([[value]]), {}
    if isinstance(value, int):
        return _whole_numbers(np.array([[value]]), place), {"type": "int"}
    if value is None:
        return np.empty((0, 0)), {"type": "none"}
    if isinstance(value, Unreadable):
        value.refuse()
    if isinstance(value, Network):
        return _network(value, place, depth)
    if isinstance(value, Struct | Mapping):
        return _struct(value, place, depth)
    if isinstance(value, Cell):
        return (_struct_array if isinstance(value, StructArray) else _cell)(value, place, depth)
    if isinstance(value, list | tuple):
        return _list(value, place, depth)
    return _other(value, place, depth)


def _other(value: Any, place: str, depth: int) -> Encoded:
    if isinstance(value, range):
        return np.array([value], dtype=float), {"type": "range", "value": [value.start, value.stop, value.step]}
    if hasattr(value, "tocsc") and value.ndim == 2:
        is_matrix = type(value).__name__.endswith("matrix")
        stored = value.astype({"b": bool, "c": complex}.get(value.dtype.kind, float))
        return stored, {"type": "sparse", "format": value.format, "matrix": is_matrix, "dtype": value.dtype.name}
    if hasattr(value, "__array__"):
        return _array(np.asarray(value), place, depth)
    if callable(value):
        name = getattr(value, "__name__", type(value).__name__)
        raise ArgumentTypeError(f"save: {place} is a function ({name}), and a MAT-file cannot hold code. Leave it out.")
    raise _unsupported(place, type(value).__name__)


def _unsupported(place: str, kind: str) -> ArgumentTypeError:
    return ArgumentTypeError(
        f"save: {place} is of type {kind}. A MAT-file holds numbers, text, cells, structs and networks."
    )


def _whole_numbers(array: NDArray[Any], place: str) -> NDArray[Any]:
    """Python's integers as the doubles that they would be in MATLAB, unless that would round them."""
    if array.dtype.kind == "O":
        raise ArgumentError(f"save: {place} is a whole number beyond 64 bits. Convert it with float().")
    return array.astype(float) if ((array >= -_EXACT_INTEGERS) & (array <= _EXACT_INTEGERS)).all() else array


def _layout(kind: str, array: NDArray[Any]) -> Note:
    return {"type": kind, "dtype": array.dtype.str, "shape": list(array.shape)}


def _array(value: Any, place: str, depth: int) -> Encoded:
    is_masked = type(value).__name__ == "MaskedArray"
    array = as_array(value, f"save: {place}") if is_masked else np.asarray(value)
    note, kind = _layout("scalar" if isinstance(value, np.generic) else "array", array), array.dtype.kind
    if kind in "biufc" and array.dtype.char not in "gG":
        plain = array.ndim >= 2 and array.size != 1 and array.dtype != np.float16
        return array if array.ndim >= 2 else array.reshape(1, -1), {} if plain else note
    if array.dtype == "U1" and array.ndim >= 2 and array.size and (array != "").all():
        rows = np.ascontiguousarray(array).view(f"U{array.shape[-1]}")[..., 0]
        return rows, {} if rows.size > 1 else note
    if kind not in "UO":
        raise _unsupported(place, f"{array.dtype} array")
    items, parts = _items(array.ravel().tolist(), place, depth)
    return items.reshape(1, -1), note | parts


def _list(value: list[Any] | tuple[Any, ...], place: str, depth: int) -> Encoded:
    """A list of numbers or of rows is a matrix, and any other is a cell."""
    kind = "list" if isinstance(value, list) else "tuple"
    rows = value if value and all(type(row) is list and len(row) == len(value[0]) for row in value) else [value]
    kinds = {type(item) for row in rows for item in row}
    if kinds <= {int, float, np.float64} or kinds in ({bool}, {complex}):
        array = np.array(value)
        if int not in kinds or (array.dtype.kind != "O" and array.tolist() == list(value)):
            matrix = np.atleast_2d(array) if value else np.empty((0, 0))
            return _whole_numbers(matrix, place) if array.dtype.kind in "iu" else matrix, _layout(kind, array)
    items, parts = _items(value, place, depth)
    return items.reshape(1, -1), _layout(kind, items) | parts


def _items(values: Iterable[Any], place: str, depth: int, in_cell: bool = False) -> tuple[NDArray[Any], Note]:
    encoded = [
        (item, {}) if in_cell and _is_matrix(item) else encode(item, f"{place}[{k}]", depth)
        for k, item in enumerate(values)
    ]
    items = np.fromiter((raw for raw, _ in encoded), dtype=object, count=len(encoded))
    return items, _parts({str(k): note for k, (_, note) in enumerate(encoded)})


def _is_matrix(item: Any) -> bool:
    return type(item) is np.ndarray and item.ndim == 2 and item.dtype == float


def _parts(notes: dict[str, Note]) -> Note:
    parts = {name: note for name, note in notes.items() if note}
    return {"parts": parts} if parts else {}


def _cell(cell: Cell, place: str, depth: int) -> Encoded:
    items, parts = _items(cell, place, depth, in_cell=True)
    return items.reshape(cell.shape, order="F"), parts


def _struct(value: Struct | Mapping[Any, Any], place: str, depth: int) -> Encoded:
    fields = records.to_file(value) if isinstance(value, Struct) else dict(value)
    for name in fields:
        check_name(name, f"a field of {place}")
    encoded = {name: encode(item, f"{place}.{name}", depth) for name, item in fields.items()}
    record = np.empty((1, 1), dtype=[(name, object) for name in fields])
    for name, (raw, _) in encoded.items():
        record[name][0, 0] = raw
    note = _parts({name: note for name, (_, note) in encoded.items()})
    kind = records.type_name(value) if isinstance(value, Struct) else "dict"
    # SciPy takes an empty dict for a struct without fields.
    return record if fields else {}, note if kind == records.recognised(fields) == "struct" else {"type": kind} | note


def _struct_array(structs: Cell, place: str, depth: int) -> Encoded:
    if not all(isinstance(item, Struct) and set(item) == set(structs[0]) for item in structs):
        raise ArgumentError(f"save: the structs of {place} do not all have the same fields.")
    items, parts = _items(structs, place, depth - 1)
    if not len(structs) or not len(structs[0]):
        return items.reshape(structs.shape, order="F"), {"type": "structs"}
    fields = list(items[0].dtype.names)
    joined = np.concatenate([item[fields].astype(items[0].dtype) for item in items]).reshape(structs.shape, order="F")
    return joined, parts if len(structs) > 1 else {"type": "structs"} | parts


def _network(net: Network, place: str, depth: int) -> Encoded:
    from scipy.io.matlab import MatlabObject

    record, note = _struct(network_fields(net, place), place, depth)
    return MatlabObject(record, "network"), note
