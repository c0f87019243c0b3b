"""Writing MAT 7.3 files: HDF5 in which attributes give MATLAB's classes, and every array is transposed."""

import io
import itertools
from pathlib import Path
from typing import Any

import h5py
import numpy as np
from numpy.typing import NDArray

from nntoolbox.core.errors import FileFormatError
from nntoolbox.matfile.notes import NOTES, header
from nntoolbox.matfile.readers import raw_value

_USER_BLOCK = 512
_WORTH_COMPRESSING = 4096
_CLASSES = {"float64": "double", "float32": "single"}


def hdf5_file(encoded: dict[str, bytes], old: Path | None, compress: bool) -> bytes:
    """A file with these MAT 5 elements for its variables, beside any others that `old` has."""
    image = io.BytesIO(old.read_bytes() if old else b"")
    with h5py.File(image, "r+") if old else h5py.File(image, "w", userblock_size=_USER_BLOCK) as file:
        for name in {*encoded, NOTES}.intersection(file):
            del file[name]
        writer = _Writer(file, compress)
        for name, data in encoded.items():
            writer.write(file, name, raw_value(data))
        count = sum(not name.startswith("#") for name in file)
    image.seek(0)
    image.write(header(count, is_hdf5=True))
    return image.getvalue()


class _Writer:
    """Takes values in the form in which SciPy reads them."""

    def __init__(self, file: Any, compress: bool) -> None:
        self._compress, self._file = compress, file
        taken = set(file.get("#refs#", ()))
        self._free_names = (name for name in map(str, itertools.count()) if name not in taken)

    def write(self, group: Any, name: str, raw: Any) -> Any:
        if hasattr(raw, "tocsc"):
            return self._sparse(group.create_group(name), raw.tocsc())
        if raw.dtype.kind == "U":
            return _labelled(self._array(group, name, _code_units(raw)), "char", int_decode=2)
        if raw.dtype.names or (raw.dtype.kind == "O" and raw.size and raw.flat[0] is None):
            return self._structs(group, name, raw)
        if raw.dtype.kind == "O":
            return _labelled(self._array(group, name, self._references(raw)), "cell")
        return _labelled_numbers(self._array(group, name, raw), raw.dtype)

    def _array(self, group: Any, name: str, array: NDArray[Any]) -> Any:
        if not array.size:
            return _shape_alone(group, name, array.shape)
        compression = "gzip" if self._compress and array.nbytes > _WORTH_COMPRESSING else None
        return group.create_dataset(name, data=_storable(array).T, compression=compression)

    def _references(self, items: NDArray[Any]) -> NDArray[Any]:
        group, references = self._file.require_group("#refs#"), np.empty(items.shape, h5py.ref_dtype)
        for index, item in np.ndenumerate(items):
            references[index] = self.write(group, next(self._free_names), item).ref
        return references

    def _structs(self, group: Any, name: str, raw: Any) -> Any:
        fields = raw.dtype.names or ()
        node = group.create_group(name) if raw.size and fields else _shape_alone(group, name, raw.shape)
        for field in fields:
            if raw.size == 1:
                self.write(node, field, np.asarray(raw)[field].item())
            elif raw.size:
                self._array(node, field, self._references(raw[field]))
        if fields:
            letters = np.fromiter((np.array(list(field), "S1") for field in fields), object)
            node.attrs.create("MATLAB_fields", letters, dtype=h5py.vlen_dtype(np.dtype("S1")))
        if class_name := getattr(raw, "classname", None):
            return _labelled(node, class_name, object_decode=2)
        return _labelled(node, "struct")

    def _sparse(self, node: Any, matrix: Any) -> Any:
        node.attrs["MATLAB_sparse"] = np.uint64(matrix.shape[0])
        self._array(node, "jc", matrix.indptr.astype(np.uint64))
        if matrix.nnz:
            self._array(node, "ir", matrix.indices.astype(np.uint64))
            self._array(node, "data", matrix.data)
        return _labelled_numbers(node, matrix.dtype)


def _shape_alone(group: Any, name: str, shape: tuple[int, ...]) -> Any:
    node = group.create_dataset(name, data=np.array(shape, np.uint64))
    node.attrs["MATLAB_empty"] = np.uint8(1)
    return node


def _storable(array: NDArray[Any]) -> NDArray[Any]:
    if array.dtype.kind == "c":
        return np.ascontiguousarray(array).view([("real", array.real.dtype), ("imag", array.real.dtype)])
    return array.astype(np.uint8) if array.dtype == bool else array


def _code_units(rows: NDArray[Any]) -> NDArray[Any]:
    if rows.ndim > 1:
        raise FileFormatError("text of more than two dimensions is not written in version 7.3. Leave out -v7.3")
    if rows.size == 1:
        return np.frombuffer(rows.item().encode("utf-16-le"), "<u2").reshape(*rows.shape, -1)
    codes = np.ascontiguousarray(rows).view(np.uint32)
    if codes.max(initial=0) > 0xFFFF:
        raise FileFormatError("version 7.3 cannot hold a character matrix with characters beyond 16 bits")
    return codes.astype(np.uint16).reshape(*rows.shape, -1 if rows.size else 0)


def _labelled_numbers(node: Any, dtype: np.dtype[Any]) -> Any:
    name = np.empty(0, dtype).real.dtype.name
    return _labelled(node, "logical", int_decode=1) if name == "bool" else _labelled(node, _CLASSES.get(name, name))


def _labelled(node: Any, matlab_class: str, **decoding: int) -> Any:
    node.attrs["MATLAB_class"] = np.bytes_(matlab_class)
    node.attrs.update({f"MATLAB_{name}": np.int32(value) for name, value in decoding.items()})
    return node
