"""From Python's values to MATLAB's, each with a note of what MATLAB's types cannot say."""

import base64
import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nntoolbox.core.arrays import as_array
from nntoolbox.core.cell import Cell
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError
from nntoolbox.core.messages import subscripted
from nntoolbox.core.struct import EmptyStructArray, Struct, StructArray, struct_named
from nntoolbox.matfile import elements, records
from nntoolbox.matfile.limits import check_depth
from nntoolbox.matfile.network_writer import network_fields
from nntoolbox.matfile.notes import Note
from nntoolbox.matfile.objects import saved_properties
from nntoolbox.matfile.unreadable import Unreadable
from nntoolbox.model.network import Network

Encoded: TypeAlias = tuple[bytes, Note]

_NAME = re.compile(r"[A-Za-z]\w{0,62}", re.ASCII)
_EXACT_INTEGERS = 2**53


class Location(NamedTuple):
    """Where a value lies, such as ``results.nets[2]``. Only a whole variable has a `name`."""

    path: str
    name: str = ""
    depth: int = 0
    has_unicode: bool = True  # files before version 7 store text as 16-bit numbers

    def within(self, step: str) -> "Location":
        check_depth(self.depth + 1)
        return Location(self.path + step, "", self.depth + 1, self.has_unicode)


def check_name(name: Any, what: str) -> None:
    if not (isinstance(name, str) and _NAME.fullmatch(name)):
        raise ArgumentError(
            f"save: {name!r} cannot name {what}. A name is a Latin letter and up to 62 letters, digits or underscores."
        )


def encode(value: Any, location: Location) -> Encoded:
    if not (stand_in := saved_properties(value)):
        return _by_type(value, location)
    data, note = _by_type(stand_in[1], location)
    return data, note | {"type": stand_in[0]}


def _by_type(value: Any, location: Location) -> Encoded:
    if isinstance(value, str):
        # NumPy, and so every reader, drops NULs from the end of a text, and mat-io a byte order mark from its start.
        is_fragile = value.endswith("\0") or value.startswith(("\ufeff", "\ufffe"))
        note = {"type": "text", "value": value} if is_fragile else {}
        return elements.characters(value, (min(len(value), 1), len(value)), location.name, location.has_unicode), note
    if isinstance(value, np.ndarray | np.generic):
        return _array(value, location)
    if isinstance(value, bool | float | complex):
        return elements.numbers(np.array([[value]]), location.name), {}
    if isinstance(value, int):
        return _python_numbers(np.array([[value]]), location), {"type": "int"}
    if isinstance(value, Unreadable):
        value.refuse()
    if isinstance(value, Network):
        return _network(value, location)
    if isinstance(value, Struct | Mapping):
        return _struct(value, location)
    if isinstance(value, Cell):
        return (_struct_array if isinstance(value, StructArray) else _cell)(value, location)
    return _list(value, location) if isinstance(value, list | tuple) else _other(value, location)


def _other(value: Any, location: Location) -> Encoded:
    if value is None:
        return elements.numbers(np.empty((0, 0)), location.name), {"type": "none"}
    if isinstance(value, range):
        ends = [value.start, value.stop, value.step]
        return elements.numbers(np.arange(*ends, dtype=float)[None], location.name), {"type": "range", "value": ends}
    if hasattr(value, "tocsc") and value.ndim == 2:
        is_matrix = type(value).__name__.endswith("matrix")
        note = {"type": "sparse", "format": value.format, "matrix": is_matrix, "dtype": value.dtype.name}
        return elements.sparse(value, location.name), note
    if hasattr(value, "__array__"):
        return _array(np.asarray(value), location)
    if callable(value):
        name = getattr(value, "__name__", type(value).__name__)
        raise ArgumentTypeError(f"save: {location.path} is a function ({name}), and a MAT-file cannot hold code.")
    raise _unsupported(location, type(value).__name__)


def _unsupported(location: Location, kind: str) -> ArgumentTypeError:
    return ArgumentTypeError(
        f"save: {location.path} is of type {kind}. A MAT-file holds numbers, text, cells, structs and networks."
    )


def _python_numbers(array: NDArray[Any], location: Location) -> bytes:
    """Python's integers become the doubles that they would be in MATLAB, unless that would round them."""
    if array.dtype.kind == "O":
        raise ArgumentError(f"save: {location.path} is a whole number beyond 64 bits. Convert it with float().")
    if array.dtype.kind in "iu" and ((array >= -_EXACT_INTEGERS) & (array <= _EXACT_INTEGERS)).all():
        array = array.astype(float)
    return elements.numbers(array, location.name)


def _layout(kind: str, array: NDArray[Any]) -> Note:
    return {"type": kind, "dtype": array.dtype.str, "shape": list(array.shape)}


def _array(value: Any, location: Location) -> Encoded:
    is_masked = type(value).__name__ == "MaskedArray"
    array = as_array(value, f"save: {location.path}") if is_masked else np.asarray(value)
    note, kind = _layout("scalar" if isinstance(value, np.generic) else "array", array), array.dtype.kind
    if kind in "biufc" and array.dtype.char not in "gG":
        # From version 7.3, a complex array comes back in double precision, and an empty one real.
        loses_type = array.dtype in (np.float16, np.complex64) or (kind == "c" and not array.size)
        plain = array.ndim >= 2 and array.size != 1 and not loses_type
        return elements.numbers(np.atleast_2d(array), location.name), {} if plain else note
    if array.dtype == "U1" and array.ndim >= 2 and array.size and (array != "").all():
        text = "".join(map(str, array.ravel(order="F")))
        data = elements.characters(text, array.shape, location.name, location.has_unicode)
        return data, {} if array.size > array.shape[-1] else note
    if kind not in "UO":
        raise _unsupported(location, f"{array.dtype} array")
    items, parts = _items(array.ravel().tolist(), location)
    return elements.cells(items, (1, len(items)), location.name), note | parts


def _list(value: list[Any] | tuple[Any, ...], location: Location) -> Encoded:
    """A list of numbers or of rows is a matrix, and any other is a cell."""
    kind = "list" if isinstance(value, list) else "tuple"
    rows = value if value and all(type(row) is list and len(row) == len(value[0]) for row in value) else [value]
    kinds = {type(item) for row in rows for item in row}
    if kinds <= {int, float, np.float64} or kinds in ({bool}, {complex}):
        array = np.array(value)
        if int not in kinds or (array.dtype.kind != "O" and array.tolist() == list(value)):
            return _python_numbers(np.atleast_2d(array) if value else np.empty((0, 0)), location), _layout(kind, array)
    items, parts = _items(value, location)
    return elements.cells(items, (1, len(items)), location.name), _layout(kind, np.empty(len(items), object)) | parts


def _items(values: Iterable[Any], location: Location, in_cell: bool = False) -> tuple[list[bytes], Note]:
    encoded = [
        (elements.numbers(item), {})
        if in_cell and _is_matrix(item)
        else encode(item, location.within(subscripted("", k)))
        for k, item in enumerate(values)
    ]
    return [data for data, _ in encoded], _parts(enumerate(note for _, note in encoded))


def _is_matrix(item: Any) -> bool:
    return type(item) is np.ndarray and item.ndim == 2 and item.dtype == float


def _parts(notes: Iterable[tuple[Any, Note]]) -> Note:
    parts = {str(key): note for key, note in notes if note}
    return {"parts": parts} if parts else {}


def _cell(cell: Cell, location: Location) -> Encoded:
    signals = cell.packed_signals
    if signals and all(signal.size and signal.dtype == float for signal in signals):
        return elements.sequence(signals, location.name), {}
    items, parts = _items(cell, location, in_cell=True)
    return elements.cells(items, cell.to_objects().shape, location.name), parts


def _fields(value: Struct | Mapping[Any, Any], location: Location) -> tuple[dict[str, bytes], Note]:
    fields = records.to_file(value) if isinstance(value, Struct) else dict(value)
    for name in fields:
        check_name(name, f"a field of {location.path}")
    encoded = {name: encode(item, location.within(f".{name}")) for name, item in fields.items()}
    note = _parts((name, note) for name, (_, note) in encoded.items())
    kind = records.type_name(value) if isinstance(value, Struct) else "dict"
    if kind != "struct" or records.recognised(fields) != "struct":
        note = {"type": kind} | note
    return {name: data for name, (data, _) in encoded.items()}, note


def _struct(value: Struct | Mapping[Any, Any], location: Location, class_name: str = "") -> Encoded:
    fields, note = _fields(value, location)
    return elements.structs(list(fields), list(fields.values()), (1, 1), location.name, class_name), note


def _network(net: Network, location: Location) -> Encoded:
    """MATLAB takes only its own fields, so the version that the network follows and `initParam` go in the note."""
    data, note = _struct(network_fields(net, location.path), location, "network")
    note |= {"type": "network", "version": net.version}
    if parameters := vars(net).get("initParam"):
        element, parts = encode(parameters, location.within(".initParam"))
        note["initParam"] = {"element": base64.b64encode(element).decode(), "note": parts}
    return data, note


def _struct_array(structs: Cell, location: Location) -> Encoded:
    if not all(isinstance(item, Struct) and set(item) == set(structs[0]) for item in structs):
        raise ArgumentError(f"save: the structs of {location.path} do not all have the same fields.")
    encoded = [_fields(item, location._replace(path=struct_named(location.path, k))) for k, item in enumerate(structs)]
    names = structs.names if isinstance(structs, EmptyStructArray) else list(encoded[0][0]) if encoded else []
    values = [fields[name] for fields, _ in encoded for name in names]
    note = ({} if len(structs) > 1 else {"type": "structs"}) | _parts(enumerate(note for _, note in encoded))
    if names and not encoded:
        note["fields"] = names  # mat-io does not read them from a file of version 7.3.
    return elements.structs(names, values, structs.to_objects().shape, location.name), note
