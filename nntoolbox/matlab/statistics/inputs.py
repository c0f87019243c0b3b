"""The arguments that statistical functions share: samples, observations in rows, levels and tails."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_counts, as_number, is_skipped
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.matlab.base.arguments import choice, named_options, to_plane, to_real, to_vector
from nntoolbox.matlab.language.subscripts import index
from nntoolbox.matlab.values import Matrix, class_of, normalized, shape_of

TAILS = ("both", "right", "left")


def real_matrix(value: Any, what: str) -> Matrix:
    return to_plane(to_real(value, what), what).astype(float)


def real_vector(value: Any, what: str) -> Matrix:
    return to_vector(real_matrix(value, what), what)


def observations(value: Any, what: str) -> Matrix:
    """A row for each observation. NaN marks what is missing."""
    data = real_matrix(value, what)
    if not data.size or np.isinf(data).any():
        raise ArgumentError(f"{what} must not be empty or hold Inf.")
    return data


def sample(value: Any, what: str, least: int = 1) -> Matrix:
    """A vector without its NaN."""
    values = real_vector(value, what)
    values = values[~np.isnan(values)]
    if len(values) < least:
        raise ArgumentError(f"{what} needs at least {least} values that are not NaN, got {len(values)}.")
    return values


def complete_rows(*data: Matrix) -> Any:
    return ~np.isnan(np.column_stack(data)).any(axis=1)


def among_missing(values: Matrix, is_used: Matrix) -> Matrix:
    """A result for the rows that were used, with NaN for the others. A vector becomes a column."""
    columns = values if values.ndim > 1 else values[:, np.newaxis]
    whole = np.full((len(is_used), columns.shape[1]), np.nan)
    whole[is_used] = columns
    return whole


def check_rows(function: str, **counts: int) -> None:
    if len(set(counts.values())) > 1:
        found = " and ".join(f"{name} has {count}" for name, count in counts.items())
        raise SizeError(f"{function}: each observation is a row, but {found}. A network's samples need transposing.")


def height(value: Any) -> int:
    return shape_of(value)[0]


def rows_of(value: Any, chosen: Matrix) -> Any:
    """Some rows of a value of any class, by a mask or by indices from 0."""
    return index(value, as_column(chosen if chosen.dtype == bool else chosen + 1.0), ":")


def as_column(values: Any) -> Matrix:
    return np.reshape(values, (-1, 1))


def significance(function: str, alpha: Any) -> float:
    if not 0 < (level := as_number(alpha, f"{function}: Alpha")) < 1:
        raise ArgumentError(f"{function}: Alpha must lie between 0 and 1, got {level:g}.")
    return level


def tail_of(function: str, tail: Any, names: Sequence[str] = TAILS) -> str:
    """One of `TAILS`, from the function's own three names for them, or from the old 0, 1 and -1."""
    if isinstance(tail, str):
        return TAILS[names.index(choice(function, tail, names))]
    if (number := as_number(tail, f"{function}: Tail")) not in (0, 1, -1):
        raise ArgumentError(f"{function}: Tail must be one of {', '.join(names)}.")
    return TAILS[int(number)]


def old_or_named(function: str, args: Sequence[Any], **defaults: Any) -> dict[str, Any]:
    """Options by name or, as older releases took them, in the order of their defaults."""
    if not args or isinstance(args[0], str):
        return named_options(function, args, **defaults)
    if len(args) > len(defaults):
        raise ArgumentError(f"{function}: too many arguments.")
    return defaults | {name: normalized(arg) for name, arg in zip(defaults, args, strict=False) if not is_skipped(arg)}


def mask_of(value: Any, count: int, what: str) -> Matrix:
    """A mask, from a mask or from places that count from 1."""
    numbers = np.zeros(0) if is_skipped(value) else real_vector(value, what)
    numbers = np.flatnonzero(numbers) + 1 if class_of(value) == "logical" else numbers
    if len(numbers) and as_counts(numbers, what, 1).max() > count:
        raise ArgumentError(f"{what} names a place beyond the {count} that there are.")
    return np.isin(np.arange(1, count + 1), numbers)
