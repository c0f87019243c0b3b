"""A pass over a MAT 7.3 file before mat-io reads it: it must keep to the limits, and to its own bytes."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

import h5py

from nntoolbox.core.errors import FileFormatError
from nntoolbox.matfile.checking import DamageError
from nntoolbox.matfile.limits import Budget, check_depth

_ELSEWHERE = "it refers to data in another file, which no MAT-file does"


def check_hdf5(path: Path, wanted: Callable[[str], bool], budget: Budget) -> list[str]:
    """Check the wanted variables, and name them all."""
    try:
        file = h5py.File(path, "r")
    except OSError as error:
        raise (FileFormatError("it is cut short") if "truncated" in str(error) else DamageError(error)) from None
    with file:
        for name in file:
            _refuse_link(file, name)
            if name == "#subsystem#" or (name[0] != "#" and wanted(name)):
                _check(file[name], file, budget, 0)
        return [name for name in file if name[0] != "#"]


def _refuse_link(group: Any, name: str) -> None:
    if not isinstance(group.get(name, getlink=True), h5py.HardLink):
        raise FileFormatError(_ELSEWHERE)


def _check(node: Any, file: Any, budget: Budget, depth: int) -> None:
    check_depth(depth)
    if isinstance(node, h5py.Group):
        budget.spend(0, len(node))
        for name in node:
            _refuse_link(node, name)
            _check(node[name], file, budget, depth + 1)
        return
    if node.external or node.is_virtual:
        raise FileFormatError(_ELSEWHERE)
    budget.spend(node.nbytes)
    if node.attrs.get("MATLAB_empty", 0):
        shape = node[()].ravel().tolist()
        budget.spend(0, max(math.prod(shape), *shape))
    elif node.dtype.hasobject:
        budget.spend(0, node.size)
        for reference in node[()].flat:
            _check(file[reference], file, budget, depth + 1)
