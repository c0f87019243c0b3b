"""Each kind of fitted processing as an expression, forwards and in reverse."""

from typing import Any

import numpy as np

from nntoolbox.codegen.expression import Expression, constant
from nntoolbox.processing.mappings import FlagUnknowns, Mapping, Select


def processed(mapping: Mapping, x: Any, name: str, reverse: bool) -> Any:
    """`name` starts the names of its constants."""
    if not len(x):
        return constant(f"{name}_values", (mapping.reverse if reverse else mapping.apply)(np.zeros((0, 1))))
    if isinstance(mapping, FlagUnknowns):
        return (_unflagged if reverse else _flagged)(mapping, x, name)
    if isinstance(mapping, Select):
        return _restored(mapping, x, name) if reverse else mapping.apply(x)
    # The others' own code is a formula of their fields.
    kind: Any = type(mapping)
    symbolic = kind(*(constant(f"{name}_{field}", value) for field, value in mapping._asdict().items()))
    return symbolic.reverse(x) if reverse else symbolic.apply(x)


def _among(name: str, rows: Any, size: int) -> Any:
    return constant(name, np.isin(np.arange(size), rows)[:, None].astype(float)) == 1


def _restored(mapping: Select, y: Expression, name: str) -> Any:
    sources = np.zeros(len(mapping.filler), int)
    sources[mapping.keep] = np.arange(len(y))
    is_kept = _among(f"{name}_kept", mapping.keep, len(sources))
    return np.where(is_kept, y[sources], constant(f"{name}_filler", mapping.filler))


def _flagged(mapping: FlagUnknowns, x: Expression, name: str) -> Any:
    sources = np.insert(np.arange(len(x)), mapping.unknown + 1, mapping.unknown)
    flags, values = mapping.flag_rows(), x[sources]
    is_filled = _among(f"{name}_filled", flags - 1, len(sources)) & np.isnan(values)
    filled = np.where(is_filled, constant(f"{name}_means", mapping.means[sources]), values)
    return np.where(_among(f"{name}_flags", flags, len(sources)), np.where(np.isnan(values), 0, 1), filled)


def _unflagged(mapping: FlagUnknowns, y: Expression, name: str) -> Any:
    sources = np.delete(np.arange(len(y)), mapping.flag_rows())
    flags = sources.copy()
    flags[mapping.unknown] += 1
    return np.where(_among(f"{name}_flagged", mapping.unknown, len(sources)) & (y[flags] < 0.5), np.nan, y[sources])
