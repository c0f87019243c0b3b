"""MATLAB's uniform generators, and the ways in which it makes normal numbers from them."""

from __future__ import annotations

import copy
import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cache, cached_property
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


class Generator(ABC):
    """A stream of numbers. `state` is a vector that restores it exactly."""

    name: ClassVar[str]  # as rng calls it
    stream_name: ClassVar[str]  # as RandStream does
    normal_transform: ClassVar[str] = "Polar"

    def __init__(self, seed: int) -> None:
        self.seed = seed

    @abstractmethod
    def uniform(self, count: int) -> Array: ...

    @abstractmethod
    def get_state(self) -> Array: ...

    @abstractmethod
    def set_state(self, state: Array) -> None: ...

    def restart(self, seed: int) -> None:
        self.seed = seed
        self.set_state(type(self)(seed).get_state())

    def normal(self, count: int) -> Array:
        """Marsaglia's polar method, keeping the first of each pair."""
        found = [np.empty(0)]
        while count:
            tries = _polar(*self.uniform(2 * count).reshape(-1, 2).T)
            found.append(tries[~np.isnan(tries)])
            count -= len(found[-1])
        return np.concatenate(found)

    def normal_tries(self, count: int) -> tuple[Array, Array]:
        """For code that mixes `uniform` and `normal` by itself, and so cannot know where a try will start.

        At the place of each of the next uniform numbers: what a try for a normal number would give, which is NaN if it
        fails, and how many places it would use up. The stream is left anywhere.
        """
        numbers = self.uniform(count + 1)
        return _polar(numbers[:-1], numbers[1:]), np.full(count, 2.0)


def _polar(u: Array, v: Array) -> Array:
    first, second = 2 * u - 1, 2 * v - 1
    radius = first * first + second * second
    radius[radius >= 1] = np.nan
    tries: Array = first * np.sqrt(-2 * np.log(radius) / radius)
    return tries


class Twister(Generator):
    """The Mersenne Twister, with Marsaglia and Tsang's ziggurat for normal numbers."""

    name, stream_name, normal_transform = "twister", "mt19937ar", "Ziggurat"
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
        z, keep, second_try = self._first_tries(tries)
        position = 0
        for k in np.flatnonzero(~keep).tolist():
            if k >= position:
                z[k], position = second_try(k)
                keep[k], keep[k + 1 : position] = not math.isnan(z[k]), False
        accepted: Array = z[keep]
        return accepted

    def normal_tries(self, count: int) -> tuple[Array, Array]:
        (z, keep, second_try), spans = self._first_tries(count), np.ones(count)
        for k in np.flatnonzero(~keep).tolist():
            z[k], position = second_try(k)
            spans[k] = position - k
        return z, spans

    def _first_tries(self, tries: int) -> tuple[Array, NDArray[np.bool_], Callable[[int], tuple[float, int]]]:
        """A number from each pair of words, and whether it is surely under the curve.

        The function settles one that is not, from the pairs after it. It gives the number or NaN, and the next place.
        """
        a, b = self._source.randint(0, 2**32, (tries, 2), dtype=np.uint32).astype(np.int64).T
        edges, layer = _ziggurat_edges(), (b >> 24) + 1
        z = (((a >> 3) * 2**24 + (b & 0xFFFFFF)) * 2.0**-52 - 1) * edges[layer]
        position = 0

        def next_uniform() -> float:
            nonlocal position
            position += 1
            if position > tries:
                return float(self.uniform(1)[0])
            return ((int(a[position - 1]) >> 5) * 2**26 + (int(b[position - 1]) >> 6)) * 2.0**-53

        def second_try(k: int) -> tuple[float, int]:
            nonlocal position
            position = k + 1
            if layer[k] == 256:
                return math.copysign(_tail(self.TAIL_START, next_uniform), z[k]), position
            outer, inner = _bell(edges[layer[k]]), _bell(edges[layer[k] - 1])
            return z[k] if outer + next_uniform() * (inner - outer) < _bell(z[k]) else math.nan, position

        return z, np.abs(z) <= edges[layer - 1], second_try


def _bell(x: float) -> float:
    return math.exp(-x * x / 2)


def _tail(start: float, next_uniform: Callable[[], float]) -> float:
    """A normal number above `start`, by Marsaglia's method."""
    while True:
        beyond = math.log(next_uniform()) / start
        if -2 * math.log(next_uniform()) > beyond * beyond:
            return start - beyond


@cache
def _ziggurat_edges() -> Array:
    edges = np.zeros(257)
    edges[255], edges[256] = Twister.TAIL_START, Twister.LAYER_AREA / _bell(Twister.TAIL_START)
    for i in range(254, 0, -1):
        edges[i] = math.sqrt(-2 * math.log(Twister.LAYER_AREA / edges[i + 1] + _bell(edges[i + 1])))
    return edges


class Lehmer(Generator):
    """Park and Miller's x <- 16807 x mod (2^31 - 1): MATLAB 4's generator."""

    name, stream_name = "v4", "mcg16807"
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

    name, stream_name = "v5uniform", "swb2712"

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


class ShiftCongruential(Generator):
    """A congruential generator plus a xorshift, with Marsaglia and Tsang's ziggurat of 1984: ``randn('state', n)``."""

    name, stream_name, normal_transform = "v5normal", "shr3cong", "Ziggurat"
    TAIL_START = 2.776994
    # The edges of the 64 layers, from the paper's RNOR.
    EDGES = (
        0.3409450, 0.4573146, 0.5397793, 0.6062427, 0.6631691, 0.7136975, 0.7596125, 0.8020356, 0.8417227, 0.8792102,
        0.9148948, 0.9490791, 0.9820005, 1.0138492, 1.0447810, 1.0749254, 1.1043917, 1.1332738, 1.1616530, 1.1896010,
        1.2171815, 1.2444516, 1.2714635, 1.2982650, 1.3249008, 1.3514125, 1.3778399, 1.4042211, 1.4305929, 1.4569915,
        1.4834527, 1.5100122, 1.5367061, 1.5635712, 1.5906454, 1.6179680, 1.6455802, 1.6735255, 1.7018503, 1.7306045,
        1.7598422, 1.7896223, 1.8200099, 1.8510770, 1.8829044, 1.9155831, 1.9492166, 1.9839239, 2.0198431, 2.0571356,
        2.0959930, 2.1366450, 2.1793713, 2.2245175, 2.2725186, 2.3239338, 2.3795008, 2.4402218, 2.5075117, 2.5834658,
        2.6713916, 2.7769942, 2.7769942, 2.7769942, 2.7769942,
    )  # fmt: skip

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._congruential, self._shift = 362436069, seed or 521288629

    def uniform(self, count: int) -> Array:
        return np.array([self._next_uniform() for _ in range(count)], dtype=float)

    def normal(self, count: int) -> Array:
        return np.array([self._next_normal() for _ in range(count)], dtype=float)

    def normal_tries(self, count: int) -> tuple[Array, Array]:
        normals, spans = np.empty(count), np.ones(count)
        for k in range(count):
            ahead = copy.copy(self)
            normals[k] = ahead._next_normal()  # noqa: SLF001
            self._next_signed_word()
            behind = copy.copy(self)
            while vars(behind) != vars(ahead):
                behind.uniform(1)
                spans[k] += 1
        return normals, spans

    def get_state(self) -> Array:
        return np.array([self._congruential, self._shift], dtype=float)

    def set_state(self, state: Array) -> None:
        self._congruential, self._shift = map(int, state)

    def _next_signed_word(self) -> int:
        self._congruential = (69069 * self._congruential + 1234567) & 0xFFFFFFFF
        self._shift = _xorshift(self._shift)
        return (self._congruential + self._shift + 2**31) % 2**32 - 2**31

    def _next_uniform(self) -> float:
        # The least word would give 0, which has no logarithm.
        return 0.5 + self._next_signed_word() / 2**32 or 2.0**-33

    def _next_normal(self) -> float:
        word = self._next_signed_word()
        inner, outer = self.EDGES[word & 63], self.EDGES[(word & 63) + 1]
        z = word / 2**31 * outer
        return z if abs(z) <= inner else math.copysign(self._beyond_rectangle(abs(z), inner, outer), z)

    def _beyond_rectangle(self, z: float, inner: float, outer: float) -> float:
        """A point at a layer's end is under the curve, or else it stands for one of the cap or of the tail."""
        x, y = (z - inner) / (outer - inner), self._next_uniform()
        cap = 0.4878992 * (1 - x)
        if x + y <= 0.9689279:
            return z
        if x + y > 1.301198 or y > 12.67706 - 12.37586 * _bell(cap):
            return cap
        if _bell(outer) + y * 0.01958303 / outer <= _bell(z):
            return z
        return _tail(self.TAIL_START, self._next_uniform)
