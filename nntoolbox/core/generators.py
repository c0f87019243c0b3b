"""MATLAB's uniform generators, and the two ways in which it makes normal numbers from them."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from functools import cache, cached_property
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


class Generator(ABC):
    """A stream of numbers. `state` is a vector that restores it exactly."""

    name: ClassVar[str]

    def __init__(self, seed: int) -> None:
        self.seed = seed

    @abstractmethod
    def uniform(self, count: int) -> Array: ...

    @abstractmethod
    def get_state(self) -> Array: ...

    @abstractmethod
    def set_state(self, state: Array) -> None: ...

    def normal(self, count: int) -> Array:
        """Marsaglia's polar method, keeping the first of each pair."""
        found = [np.empty(0)]
        while count:
            first, second = (2 * self.uniform(2 * count) - 1).reshape(-1, 2).T
            radius = first * first + second * second
            inside = radius < 1
            found.append(first[inside] * np.sqrt(-2 * np.log(radius[inside]) / radius[inside]))
            count -= len(found[-1])
        return np.concatenate(found)


class Twister(Generator):
    """The Mersenne Twister, with Marsaglia and Tsang's ziggurat for normal numbers."""

    name = "twister"
    TAIL_START = 3.6541528853610088
    LAYER_AREA = 0.00492867323399

    @cached_property
    def _source(self) -> np.random.RandomState:
        return np.random.RandomState(self.seed or 5489)

    def uniform(self, count: int) -> Array:
        return self._source.random_sample(count)

    def get_state(self) -> Array:
        state: Any = self._source.get_state()
        return np.array([*state[1].tolist(), state[2]], dtype=float)

    def set_state(self, state: Array) -> None:
        self._source.set_state(("MT19937", state[:-1].astype(np.uint32), int(state[-1]), 0, 0.0))

    def normal(self, count: int) -> Array:
        found = [np.empty(0)]
        while count:
            found.append(self._ziggurat(min(count, 1 << 18)))
            count -= len(found[-1])
        return np.concatenate(found)

    def _ziggurat(self, tries: int) -> Array:
        """The numbers that the next `tries` pairs of words yield; a few pairs go to the slow branches."""
        a, b = self._source.randint(0, 2**32, (tries, 2), dtype=np.uint32).astype(np.int64).T
        edges, layer = _ziggurat_edges(), (b >> 24) + 1
        z = (((a >> 3) * 2**24 + (b & 0xFFFFFF)) * 2.0**-52 - 1) * edges[layer]
        keep = np.abs(z) <= edges[layer - 1]
        position = 0

        def next_uniform() -> float:
            nonlocal position
            position += 1
            if position > tries:
                return float(self.uniform(1)[0])
            keep[position - 1] = False
            return ((int(a[position - 1]) >> 5) * 2**26 + (int(b[position - 1]) >> 6)) * 2.0**-53

        for k in np.flatnonzero(~keep).tolist():
            if k < position:
                continue
            position = k + 1
            if layer[k] < 256:
                outer, inner = _bell(edges[layer[k]]), _bell(edges[layer[k] - 1])
                keep[k] = outer + next_uniform() * (inner - outer) < _bell(z[k])
                continue
            while True:
                beyond = math.log(next_uniform()) / self.TAIL_START
                if -2 * math.log(next_uniform()) > beyond * beyond:
                    break
            z[k], keep[k] = math.copysign(self.TAIL_START - beyond, z[k]), True
        accepted: Array = z[keep]
        return accepted


def _bell(x: float) -> float:
    return math.exp(-x * x / 2)


@cache
def _ziggurat_edges() -> Array:
    edges = np.zeros(257)
    edges[255], edges[256] = Twister.TAIL_START, Twister.LAYER_AREA / _bell(Twister.TAIL_START)
    for i in range(254, 0, -1):
        edges[i] = math.sqrt(-2 * math.log(Twister.LAYER_AREA / edges[i + 1] + _bell(edges[i + 1])))
    return edges


class Lehmer(Generator):
    """Park and Miller's x <- 16807 x mod (2^31 - 1): MATLAB 4's generator."""

    name = "v4"
    MODULUS = 2**31 - 1

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        swapped = ((seed & 0xFFFF) << 16 | seed >> 16) & self.MODULUS
        self._x = swapped % self.MODULUS or 1144108930

    def uniform(self, count: int) -> Array:
        powers, result = _lehmer_powers(), np.empty(count)
        for start in range(0, count, len(powers)):
            block = self._x * powers[: count - start] % self.MODULUS
            result[start : start + len(block)], self._x = block / self.MODULUS, int(block[-1])
        return result

    def get_state(self) -> Array:
        return np.array([self._x, 0.0])

    def set_state(self, state: Array) -> None:
        self._x = int(state[0])


@cache
def _lehmer_powers() -> NDArray[np.int64]:
    powers = np.array([16807], dtype=np.int64)
    while len(powers) < 4096:
        powers = np.append(powers, powers * powers[-1] % Lehmer.MODULUS)
    return powers


class SubtractWithBorrow(Generator):
    """Marsaglia's lagged generator, scrambled by a xorshift: MATLAB 5's ``rand('state', n)``."""

    name = "v5uniform"

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._shift = j = seed or 2**31
        self._words, self._borrow, self._position = [0] * 32, 0, 0
        for bit in range(32 * 53):
            j = _xorshift(j)
            self._words[bit // 53] = self._words[bit // 53] << 1 | j >> 19 & 1

    def uniform(self, count: int) -> Array:
        words, borrow, i, j = self._words, self._borrow, self._position, self._shift
        drawn, masks = [], []
        for _ in range(count):
            word = words[(i + 20) & 31] - words[(i + 5) & 31] - borrow
            borrow = int(word < 0)
            words[i] = word = word % 2**53
            i, old, j = (i + 1) & 31, j, _xorshift(j)
            drawn.append(word)
            masks.append((j & 0xFFFFF) << 32 | old)
        self._borrow, self._position, self._shift = borrow, i, j
        fractions: Array = np.array(drawn, dtype=float) * 2.0**-53
        bits = fractions.view(np.uint64)
        bits ^= np.array(masks, dtype=np.uint64)
        return fractions

    def get_state(self) -> Array:
        return np.array([*self._words, self._borrow, self._position, self._shift], dtype=float)

    def set_state(self, state: Array) -> None:
        *self._words, self._borrow, self._position, self._shift = map(int, state)


def _xorshift(j: int) -> int:
    j ^= j << 13 & 0xFFFFFFFF
    j ^= j >> 17
    return j ^ j << 5 & 0xFFFFFFFF
