"""From the raw arrays of SciPy and mat-io to numbers, text, cells, structs and networks."""

import base64
import math
import warnings
from contextlib import suppress
from operator import attrgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.core.arrays import FLOAT, INT64
from nntoolbox.core.cell import Cell
from nntoolbox.core.errors import FileFormatError, ToolboxError
from nntoolbox.core.messages import subscripted
from nntoolbox.core.pages import of_any_size
from nntoolbox.core.struct import EmptyStructArray, Struct, StructArray, struct_named
from nntoolbox.matfile import records, simulations
from nntoolbox.matfile.checking import DamageError
from nntoolbox.matfile.limits import Budget, check_depth
from nntoolbox.matfile.network_reader import read_network
from nntoolbox.matfile.notes import Note, check_format, restored
from nntoolbox.matfile.objects import Makers
from nntoolbox.matfile.readers import INSTALL_HINT, raw_value, strings_in
from nntoolbox.matfile.unreadable import Unreadable

_PYTHON_DTYPES = frozenset(map(np.dtype, (float, bool, complex)))
# Version 7 keeps a network's parts as objects, and the fields of its parameters in their property `values`.
_PARTS = frozenset({"nnetInput", "nnetLayer", "nnetOutput", "nnetWeight", "nnetBias"})
_PARAMETERS = frozenset({"nnetParam", "nnetSetting"})
_dtype_and_shape = attrgetter("dtype", "shape")


class Decoder:
    """Converts one file's variables. `python_types` turns on the notes that `save` leaves of lists and the like.

    A script has `makers` for its own types. Python gets what mat-io makes of them.
    """

    def __init__(self, file: str, budget: Budget, python_types: bool, makers: Makers) -> None:
        self._file, self._budget, self._python_types, self._makers = file, budget, python_types, makers

    def variable(self, raw: Any, note: Note, name: str) -> Any:
        # NumPy warns of the odd casts that a damaged file leads to.
        with warnings.catch_warnings(action="ignore"):
            return self._value(raw, note, name, 0)

    def _value(self, raw: Any, note: Note, place: str, depth: int) -> Any:
        """The value, or its stand-in if it cannot be loaded."""
        try:
            check_depth(depth)
            value = self._converted(raw, note, place, depth + 1)
            is_string = type(raw) is np.ndarray and raw.dtype.kind == "T"
            if make := self._makers.get("string" if is_string else note.get("type", "")):
                return make(value)
            return restored(value, note) if note and self._python_types else value
        except ToolboxError as error:
            return Unreadable(self._file, place, str(error))
        except MemoryError:
            return Unreadable(self._file, place, "there is not enough memory for it")
        # Any part of a file can have any type, which no list of checks would cover.
        except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError) as error:
            return Unreadable(self._file, place, str(DamageError(error)))

    def _converted(self, raw: Any, note: Note, place: str, depth: int) -> Any:
        if type(raw) is not np.ndarray:
            return self._special(raw, note, place, depth)
        kind = raw.dtype.kind
        if kind in "fbciu":
            array = _numbers(raw)
            if array.dtype == np.int64 and not self._python_types:
                return array.view(INT64)
            return array.item() if array.size == 1 and array.dtype in _PYTHON_DTYPES else array
        if kind == "U":
            return _text(raw)
        if kind == "T":
            return raw.item() if raw.size == 1 else of_any_size(Cell, np.atleast_2d(raw).astype(object))
        if kind == "V" or note.get("type") == "structs" or (kind == "O" and raw.size and raw.flat[0] is None):
            return self._structs(raw, note, place, depth)
        return self._cell(raw, note, place, depth) if kind == "O" else raw

    def _special(self, raw: Any, note: Note, place: str, depth: int) -> Any:
        kind, matlab_class = type(raw).__name__, getattr(raw, "classname", "")
        if isinstance(raw, MemoryError | ToolboxError):
            raise raw
        # Both readers put a message in the place of a variable that they gave up on.
        if isinstance(raw, Exception | str):
            raise DamageError(raw)
        if hasattr(raw, "tocsc"):
            return self._sparse(raw, note)
        if kind == "MatlabCanonicalEmpty":
            return np.empty((0, 0))
        if kind == "EmptyMatStruct":
            return self._structs(np.asarray(raw), note, place, depth)
        if kind == "MatlabFunction":
            raise FileFormatError("it is a function handle, and code in a file is never run")
        if kind == "MatlabOpaque" and isinstance(raw, np.ndarray):
            raise FileFormatError(f"it is a MATLAB object, which {INSTALL_HINT}")
        if matlab_class == "network":
            return self._network(raw, note, place, depth)
        if matlab_class in _PARTS:
            return Struct(self._fields(raw.properties, note, place, depth))
        if matlab_class in _PARAMETERS:
            return self._converted(raw.properties["values"], note, place, depth)
        if matlab_class == "string":
            return self._value(strings_in(raw), {}, place, depth)
        if matlab_class in self._makers:
            return self._makers[matlab_class](Struct(self._fields(raw.properties, note, place, depth)))
        if matlab_class in simulations.READERS:
            return Struct(self._fields(simulations.READERS[matlab_class](raw.properties), note, place, depth))
        if kind.startswith("Matlab"):
            raise FileFormatError(f"it is a MATLAB object of the class {matlab_class}")
        return raw  # a table or the like, as mat-io converted it

    def _sparse(self, raw: Any, note: Note) -> Any:
        import scipy.sparse

        if raw.format == "csc":
            raw.check_format()
        if note.get("type") == "sparse" and self._python_types:
            matrix = scipy.sparse.coo_matrix if note["matrix"] else scipy.sparse.coo_array
            self._budget.spend(8 * sum(raw.shape))
            return matrix(raw).astype(note["dtype"]).asformat(note["format"])
        self._budget.spend(8 * int(raw.shape[0]) * int(raw.shape[1]))
        return raw.toarray() if raw.dtype.kind in "bc" else raw.astype(float).toarray()

    def _cell(self, raw: NDArray[Any], note: Note, place: str, depth: int) -> Cell:
        raw, parts = np.atleast_2d(raw), note.get("parts", {})
        # The items of a list are values like any other, whereas a cell holds even a single number as a matrix.
        keeps_matrices = not (self._python_types and "dtype" in note)
        if keeps_matrices and not parts and (sequence := _sequence(raw)):
            return sequence
        items = np.empty(raw.size, dtype=object)
        for k, item in enumerate(raw.ravel(order="F")):
            if keeps_matrices and type(item) is np.ndarray and item.dtype in _PYTHON_DTYPES and str(k) not in parts:
                items[k] = _numbers(item)
            else:
                items[k] = self._value(item, parts.get(str(k), {}), subscripted(place, k), depth)
        return of_any_size(Cell, items.reshape(raw.shape, order="F"))

    def _structs(self, raw: NDArray[Any], note: Note, place: str, depth: int) -> Any:
        if raw.size == 1 and note.get("type") != "structs":
            return self._struct(raw.flat[0], note, place, depth)
        raw, parts = np.atleast_2d(raw), note.get("parts", {})
        if not raw.size and (names := raw.dtype.names or note.get("fields")):
            return EmptyStructArray.with_names(map(str, names), np.empty((len(raw), math.prod(raw.shape[1:])), object))
        structs = (
            self._struct(item, parts.get(str(k), {}), struct_named(place, k), depth)
            for k, item in enumerate(raw.ravel(order="F"))
        )
        return of_any_size(StructArray, np.fromiter(structs, object, raw.size).reshape(raw.shape, order="F"))

    def _struct(self, raw: Any, note: Note, place: str, depth: int) -> Struct:
        struct = Struct(self._fields(_by_name(raw), note, place, depth))
        if isinstance(vars(struct).get("showWindow"), Unreadable):
            struct.showWindow = True  # Recent releases keep the training window itself here.
        # A struct that only resembles one of the toolbox's stays as it is.
        with suppress(ToolboxError):
            return records.from_file(struct, note.get("type") or records.recognised(vars(struct)))
        return struct

    def _fields(self, raw: dict[str, Any], note: Note, place: str, depth: int) -> dict[str, Any]:
        self._budget.spend(0, 1)
        parts = note.get("parts", {})
        return {name: self._value(item, parts.get(name, {}), f"{place}.{name}", depth) for name, item in raw.items()}

    def _network(self, raw: Any, note: Note, place: str, depth: int) -> Any:
        # In version 9 the other properties describe an empty network.
        struct = raw if isinstance(raw, np.ndarray) else raw.properties["any"]
        if struct.size != 1:
            raise FileFormatError("it is an array of networks")
        fields = {name: item for name, item in _by_name(struct.flat[0]).items() if name != "hint"}
        saved = Struct(self._fields(fields, note, place, depth))
        # Format 1 has in a field what later ones have in the note.
        if "nntoolbox" in saved:
            check_format(saved.nntoolbox.format)
            saved.version, saved.initParam = saved.nntoolbox.version, saved.nntoolbox.initParam
        elif note.get("type") == "network":
            saved.version = note["version"]
        if noted := note.get("initParam"):
            parameters = raw_value(base64.b64decode(noted["element"]), self._budget)
            saved.initParam = self._value(parameters, noted["note"], f"{place}.initParam", depth)
        return read_network(saved)


def _by_name(record: Any) -> dict[str, Any]:
    return {} if record is None else dict(zip(record.dtype.names, record.item(), strict=True))


def _numbers(raw: NDArray[Any]) -> NDArray[Any]:
    """With NumPy's own dtype object, by which the quick ways of subscripts and operators know a double."""
    return np.require(raw, raw.dtype.char, ["C", "W"]).view(raw.dtype.char)


def _text(raw: NDArray[Any]) -> Any:
    """The readers give a string for each row."""
    if raw.size <= 1:
        return str(raw.item()) if raw.size else ""
    return np.ascontiguousarray(raw).view("U1").reshape(*raw.shape, -1)


def _sequence(raw: NDArray[Any]) -> Cell | None:
    """A cell whose rows each hold matrices of one size, packed as one array per row."""
    rows = raw.tolist() if raw.ndim == 2 and raw.shape[1] > 1 else []
    if not rows or any(set(map(type, row)) != {np.ndarray} or row[0].ndim != 2 for row in rows):
        return None
    if any(set(map(_dtype_and_shape, row)) != {(FLOAT, row[0].shape)} for row in rows):
        return None
    return Cell.from_signals([np.ascontiguousarray(np.array(row).swapaxes(0, 1)) for row in rows])
