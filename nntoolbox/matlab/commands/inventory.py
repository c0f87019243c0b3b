"""What ``whos`` tells of variables."""

from collections.abc import Collection
from typing import Any

import numpy as np

from nntoolbox.core.struct import Struct, StructArray
from nntoolbox.matlab.values import (
    class_of,
    count_of,
    elements_of,
    is_array,
    is_cell,
    is_char,
    is_network,
    like,
    no_structs,
    object_array,
    shape_of,
    type_of,
)

_FIELDS = ("name", "size", "bytes", "class", "global", "sparse", "complex")
# What MATLAB counts for each array inside a cell or a struct, and for a field's name.
_HEADER_BYTES, _NAME_BYTES = 104, 64


def _bytes(value: Any) -> int:
    """Exact for arrays, cells and structs. An object counts as the data that it holds."""
    if is_char(value):
        return 2 * count_of(value)
    if is_array(value):
        return int(elements_of(value).nbytes)
    if is_cell(value):
        return sum(_HEADER_BYTES + _bytes(item) for item in elements_of(value).flat)
    if isinstance(value, Struct | StructArray):
        structs = list(elements_of(value).flat)
        contents = sum(_HEADER_BYTES + _bytes(item) for struct in structs for item in vars(struct).values())
        return contents + _NAME_BYTES * len(structs[0] if structs else ())
    if is_network(value):
        return sum(weights.nbytes for weights in value.weights_by_key.values())
    parts = type_of(value).parts(value)
    return sum(map(_bytes, parts)) if parts else 8 * count_of(value)


def _is_complex(value: Any) -> bool:
    return is_array(value) and elements_of(value).dtype.kind == "c"


def as_structs(variables: dict[str, Any], shared: Collection[str]) -> Any:
    rows = [
        (name, np.array([shape_of(x)], float), float(_bytes(x)), class_of(x), name in shared, False, _is_complex(x))
        for name, x in variables.items()
    ]
    structs = object_array((Struct(dict(zip(_FIELDS, row, strict=True))) for row in rows), (len(rows), 1))
    return like(no_structs(_FIELDS, (0, 1)), structs)


def as_lines(variables: dict[str, Any], shared: Collection[str]) -> list[str]:
    """The sizes line up at their first x."""
    rows = []
    for name, value in variables.items():
        first, *others = map(str, shape_of(value))
        attributes = ", ".join(["global"] * (name in shared) + ["complex"] * _is_complex(value))
        rows.append((name, first, "x" + "x".join(others), str(_bytes(value)), class_of(value), attributes))
    least = (4, 1, 2, 5, 5, 10)
    widths = [max(floor, *map(len, column)) for floor, column in zip(least, zip(*rows, strict=True), strict=True)]
    layout = (
        f"  {{:{widths[0] + 6}}}{{:>{widths[1]}}}{{:{widths[2] + 13}}}{{:>{widths[3]}}}  {{:{widths[4] + 4}}}{{:10}}"
    )
    return [
        layout.format("Name", "S", "ize", "Bytes", "Class", "Attributes"),
        "",
        *(layout.format(*r) for r in rows),
        "",
    ]
