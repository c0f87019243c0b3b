"""Settings that are given by their place: their defaults, and the numbers that they may be."""

from collections.abc import Sequence
from typing import Any

from nntoolbox.core.arrays import as_number
from nntoolbox.core.errors import ArgumentError
from nntoolbox.matlab.base.arguments import to_finite, to_real
from nntoolbox.matlab.values import Matrix, is_empty


def with_defaults(function: str, args: Sequence[Any], *defaults: Any) -> list[Any]:
    """Arguments of which the last may be left out, and any may be skipped with ``[]``."""
    if len(args) > len(defaults):
        raise ArgumentError(f"{function}: too many arguments.")
    given = [usual if is_empty(arg) else arg for arg, usual in zip(args, defaults, strict=False)]
    return [*given, *defaults[len(args) :]]


def positive(value: Any, what: str) -> float:
    if not 0 < (number := as_number(value, what)) < float("inf"):
        raise ArgumentError(f"{what} must be positive and finite, got {number:g}.")
    return number


def finite_reals(value: Any, what: str) -> Matrix:
    return to_finite(to_real(value, what), what)
