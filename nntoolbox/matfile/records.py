"""The structs that hold indices, which count from 1 in a file and from 0 in Python."""

from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_array, as_counts
from nntoolbox.core.cell import Cell
from nntoolbox.core.registry import registered
from nntoolbox.core.struct import Parameters, Struct
from nntoolbox.processing.division import DivideParam
from nntoolbox.processing.processes import Process, ProcessSettings
from nntoolbox.training.record import TrainingRecord

# The names under which files note these types. They are part of the saved format.
TYPES: dict[str, type[Struct]] = {
    "settings": ProcessSettings,
    "division": DivideParam,
    "record": TrainingRecord,
    "parameters": Parameters,
}
_SETTINGS_NAMES = {"keep_ind": "keep", "remove_ind": "remove"}
# Later versions list these in the field `states`.
_PER_EPOCH = ("epoch", "time", "perf", "vperf", "tperf", "gradient", "val_fail", "mu", "lr", "gamk", "ssX")


def type_name(struct: Struct) -> str:
    return next((name for name, kind in TYPES.items() if isinstance(struct, kind)), "struct")


def recognised(fields: dict[str, Any]) -> str:
    """The type of a struct that MATLAB saved, told from the fields that only the toolbox writes together."""
    name = fields.get("name")
    if isinstance(name, str) and name in registered(Process.kind) and {"xrows", "yrows"} <= fields.keys():
        return "settings"
    if {"epoch", "perf"} <= fields.keys() and not fields.keys().isdisjoint({"vperf", "trainFcn", "states"}):
        return "record"
    return "struct"


def from_file(struct: Struct, name: str) -> Struct:
    """A struct as the named type, with its indices counting from 0."""
    kind = TYPES.get(name, Struct)
    if isinstance(struct, kind):
        return struct
    fields = dict(vars(struct))
    if kind is ProcessSettings:
        fields = {_SETTINGS_NAMES.get(field, field): value for field, value in fields.items()}
    for field in kind.__index_fields__.intersection(fields):
        fields[field] = as_counts(fields[field], field, 1) - 1
    return kind(_as_record(fields) if kind is TrainingRecord else fields)


def _as_record(fields: dict[str, Any]) -> dict[str, Any]:
    states = fields.get("states")
    per_epoch = (
        [*_PER_EPOCH, *(name for name in states if isinstance(name, str))] if isinstance(states, Cell) else _PER_EPOCH
    )
    for name, value in fields.items():
        if name in per_epoch and isinstance(value, float | np.ndarray):
            fields[name] = np.ravel(value)
        elif name in ("num_epochs", "best_epoch") and isinstance(value, float) and value.is_integer():
            fields[name] = int(value)
        elif name == "divideParam" and isinstance(value, Struct):
            fields[name] = from_file(value, "division")
    return fields


def to_file(struct: Struct) -> dict[str, Any]:
    """A struct's fields, with its indices as rows that count from 1."""
    fields = dict(vars(struct))
    for field in type(struct).__index_fields__.intersection(fields):
        fields[field] = np.reshape(as_array(fields[field], field), (1, -1), order="F") + 1
    return fields
