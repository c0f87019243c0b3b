"""What a fitted processing function does to data, in four kinds that cover them all.

Each can `apply` and `reverse`, and `backward` turns a derivative by x into one by y, through `reverse`.
`slopes` is the matrix dy/dx, for an x of that many rows.
"""

from typing import NamedTuple, TypeAlias

import numpy as np

from nntoolbox.core.arrays import Array, Indices


class Scale(NamedTuple):
    """y = (x - offset) * gain + shift, with a column of each."""

    offset: Array
    gain: Array
    shift: Array

    def apply(self, x: Array) -> Array:
        y = x - self.offset
        y *= self.gain
        y += self.shift
        return y

    def reverse(self, y: Array) -> Array:
        x = y - self.shift
        x /= self.gain
        x += self.offset
        return x

    def backward(self, by_x: Array) -> Array:
        return by_x / self.gain

    def slopes(self, rows: int) -> Array:
        return np.eye(rows) * self.gain


class Select(NamedTuple):
    """y = the rows `keep` of x. The others come back as they are in the column `filler`."""

    keep: Indices
    filler: Array

    def apply(self, x: Array) -> Array:
        return x[self.keep]

    def reverse(self, y: Array) -> Array:
        x = np.repeat(self.filler, y.shape[1], axis=1)
        x[self.keep] = y
        return x

    def backward(self, by_x: Array) -> Array:
        return self.apply(by_x)

    def slopes(self, rows: int) -> Array:
        return self.apply(np.eye(rows))


class Project(NamedTuple):
    """y = matrix x."""

    matrix: Array
    inverse: Array

    def apply(self, x: Array) -> Array:
        return self.matrix @ x

    def reverse(self, y: Array) -> Array:
        return self.inverse @ y

    def backward(self, by_x: Array) -> Array:
        return self.inverse.T @ by_x

    def slopes(self, rows: int) -> Array:
        return self.matrix


class FlagUnknowns(NamedTuple):
    """NaN in the rows `unknown` becomes the row's mean, and a row of 1 (known) or 0 follows each of them."""

    unknown: Indices
    means: Array

    def flag_rows(self) -> Indices:
        return self.unknown + np.arange(1, len(self.unknown) + 1)

    def apply(self, x: Array) -> Array:
        known = ~np.isnan(x[self.unknown])
        y = np.insert(x, self.unknown + 1, known, axis=0)
        y[self.flag_rows() - 1] = np.where(known, x[self.unknown], self.means[self.unknown])
        return y

    def reverse(self, y: Array) -> Array:
        x = np.delete(y, self.flag_rows(), axis=0)
        x[self.unknown] = np.where(y[self.flag_rows()] < 0.5, np.nan, x[self.unknown])
        return x

    def backward(self, by_x: Array) -> Array:
        return np.insert(by_x, self.unknown + 1, 0, axis=0)

    def slopes(self, rows: int) -> Array:
        return self.backward(np.eye(rows))


Mapping: TypeAlias = Scale | Select | Project | FlagUnknowns


def apply_all(mappings: tuple[Mapping, ...], x: Array) -> Array:
    for mapping in mappings:
        x = mapping.apply(x)
    return x


def backward_all(mappings: tuple[Mapping, ...], by_x: Array) -> Array:
    for mapping in mappings:
        by_x = mapping.backward(by_x)
    return by_x


def reverse_all(mappings: tuple[Mapping, ...], y: Array) -> Array:
    for mapping in mappings[::-1]:
        y = mapping.reverse(y)
    return y
