"""What an optimiser is given: the user's functions, and the region in which to search."""

import functools
import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from nntoolbox.core.arrays import Array, as_count
from nntoolbox.core.cell import duplicate
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError, SizeError
from nntoolbox.core.messages import warn
from nntoolbox.core.random import rng, uniform
from nntoolbox.core.struct import Struct
from nntoolbox.matlab.base.arguments import to_finite, to_floating, to_real
from nntoolbox.matlab.base.solving import bound
from nntoolbox.matlab.language.calls import as_function, takes_nargout
from nntoolbox.matlab.values import describe, empty, is_cell, is_empty, normalized

CONSTRAINTS = "Aineq bineq Aeq beq lb ub nonlcon"  # as the fields of a problem struct


def generator() -> np.random.Generator:
    """Random numbers of any distribution, seeded from MATLAB's stream."""
    return np.random.default_rng(int(uniform(1)[0] * 2**53))


def is_given(value: Any) -> bool:
    return value is not None and not is_empty(value)


def flat(value: Any, what: str) -> Array:
    return to_real(value, what).astype(float).ravel(order="F") if is_given(value) else np.empty(0)


def with_extras(what: str, given: Any) -> tuple[Callable[..., Any], list[Any]]:
    """A function and its further arguments, from ``@f``, ``'f'`` or ``{@f, a, b}``."""
    function, *extras = list(given) if isinstance(given, list) or (is_cell(given) and is_given(given)) else [given]
    return as_function(function, what), [normalized(extra) for extra in extras]


def hook(what: str, given: Any) -> Callable[..., Any]:
    return bound(what, *with_extras(what, given))


def arguments_of(solver: str, fields: str, args: Sequence[Any], extras: bool = False) -> list[Any]:
    """One argument for each field of a problem struct, which may be given in their place; then any `extras`."""
    names = fields.split()
    if len(args) == 1 and isinstance(problem := args[0], Struct):
        given = {name.lower(): value for name, value in vars(problem).items()}
        if is_given(state := given.get("rngstate")):
            rng(state)
        args = [given.get(name.lower()) for name in names]
    if len(args) < 2 or args[0] is None:
        raise ArgumentError(f"{solver} needs {names[0]} and {names[1]}, as arguments or in a problem struct.")
    if len(args) > len(names) and not extras:
        raise ArgumentError(f"{solver}: too many arguments. It takes {', '.join(names)}.")
    if 2 < len(args) < len(names) and isinstance(args[-1], Struct):  # options may follow the last constraint given
        args = [*args[:-1], *[None] * (len(names) - len(args)), args[-1]]
    return [*args, *[None] * (len(names) - len(args))]


def start_of(solver: str, x0: Any) -> Array:
    if not is_given(x0):
        raise SizeError(f"{solver}: the start must not be empty.")
    start = to_real(x0, f"{solver}: the start").astype(float)
    if not np.isfinite(start).all():
        raise ArgumentError(f"{solver}: the start must not hold NaN or Inf.")
    return start


def variable_count(solver: str, nvars: Any) -> int:
    return as_count(nvars, f"{solver}: the number of variables", 1)


class UserFunction:
    """A function of the search's flat vectors, which the user's code gets as copies of the given shape."""

    def __init__(self, solver: str, given: Any, shape: tuple[int, ...], extras: Sequence[Any] = ()) -> None:
        self.solver, self.shape, self.count = solver, shape, 0
        self.is_vectorized = self.refuses_nan = False
        function, own = with_extras(solver, given)
        self.outputs = bound(solver, function, [*own, *extras])
        direct = functools.partial(function, nargout=1) if takes_nargout(function) else function
        self._first = self.outputs if own or extras else direct

    def shaped(self, x: Any) -> Any:
        """A point as the user holds it. Points of a custom type stay as they are."""
        if type(x) is not np.ndarray or not self.shape:
            return duplicate(x)
        return x.item() if x.size == 1 else x.reshape(self.shape, order="F").copy()

    def __call__(self, x: Any, nargout: int = 1) -> Any:
        self.count += 1
        return self._first(self.shaped(x)) if nargout == 1 else self.outputs(self.shaped(x), nargout=nargout)

    def numbers(self, result: Any) -> Array:
        """What the function gave, with Inf where it is undefined, so that such a point is never the best."""
        values = to_floating(result, f"{self.solver}: the objective's value")
        undefined = np.isnan(values) | (values.imag != 0)
        if self.refuses_nan and (undefined.any() or np.isinf(values).any()):
            raise ArgumentError(f"{self.solver}: the objective gave NaN, Inf or a complex number (FunValCheck).")
        return np.where(undefined, np.inf, values.real).astype(float)

    def number(self, result: Any) -> float:
        if type(result) is float and math.isfinite(result):
            return result
        if (values := self.numbers(result)).size != 1:
            raise SizeError(f"{self.solver}: the objective must give one number, got {describe(result)}.")
        return float(values.item())

    def value(self, x: Any) -> float:
        return self.number(self(x))

    def values(self, points: Array) -> Array:
        """One value for each row."""
        if not self.is_vectorized:
            return np.array([self.number(self(x)) for x in points], float)
        if (table := self.table(points)).shape[1] != 1:
            raise SizeError(f"{self.solver}: a vectorized objective must give one number for each point.")
        return table[:, 0]

    def table(self, points: Array) -> Array:
        """A row of values for each row."""
        if not self.is_vectorized:
            rows = [self.numbers(self(x)).ravel() for x in points]
            if len({row.size for row in rows}) != 1 or not rows[0].size:
                raise SizeError(f"{self.solver}: the objective must give as many numbers at every point.")
            return np.array(rows)
        self.count += len(points)
        values = self.numbers(self._first(self.batch(points)))
        if values.shape == (1, len(points)):
            return values.T
        if len(values) != len(points):
            raise SizeError(f"{self.solver}: a vectorized objective gave {describe(values)} for {len(points)} points.")
        return values

    def batch(self, points: Array) -> Any:
        return normalized((points.T if self.shape[0] > 1 else points).copy())


class Region:
    """The points with A x <= b, Aeq x = beq, lb <= x <= ub, and c <= 0 and ceq = 0 for ``[c, ceq] = nonlcon(x)``."""

    def __init__(
        self, solver: str, shape: tuple[int, ...], given: Sequence[Any] = (), extras: Sequence[Any] = ()
    ) -> None:
        A, b, Aeq, beq, lb, ub, nonlcon = given or [None] * 7
        self.solver, self.size = solver, math.prod(shape)
        self.A, self.b = self._linear(A, b, "A", "b")
        self.Aeq, self.beq = self._linear(Aeq, beq, "Aeq", "beq")
        self.lb, self.ub = self._bounds(lb, "lb", -np.inf), self._bounds(ub, "ub", np.inf)
        self.nonlcon = UserFunction(solver, nonlcon, shape, extras) if is_given(nonlcon) else None
        self.has_linear = bool(self.b.size or self.beq.size)
        self.has_bounds = bool(np.isfinite([self.lb, self.ub]).any())

    def _linear(self, matrix: Any, limits: Any, name: str, other: str) -> tuple[Array, Array]:
        what, right = f"{self.solver}: {name}", flat(limits, f"{self.solver}: {other}")
        left = to_real(to_finite(matrix, what), what).astype(float) if is_given(matrix) else np.empty((0, self.size))
        if left.shape != (right.size, self.size):
            needed = (
                f"a column for each of the {self.size} variables and a row for each of {other}'s {right.size} elements"
            )
            raise SizeError(f"{what} must have {needed}, got {describe(left)}.")
        if not ((right > -np.inf) if name == "A" else np.isfinite(right)).all():
            raise ArgumentError(f"{self.solver}: {other} must not hold NaN or Inf.")
        return left, np.minimum(right, 1e20)

    def _bounds(self, given: Any, name: str, filler: float) -> Array:
        limits = flat(given, f"{self.solver}: {name}")
        if np.isnan(limits).any() or -filler in limits:
            raise ArgumentError(f"{self.solver}: {name} must not hold NaN or {'Inf' if filler < 0 else '-Inf'}.")
        if limits.size not in (0, self.size):
            outcome = "The other variables are unbounded" if limits.size < self.size else "The last are not used"
            warn(f"{self.solver}: the length of {name} is {limits.size}, for {self.size} variables. {outcome}.")
        return np.concatenate([limits, np.full(self.size, filler)])[: self.size]

    def kind(self) -> str:
        kinds = {
            "nonlinearconstr": self.nonlcon,
            "linearconstraints": self.has_linear,
            "boundconstraints": self.has_bounds,
        }
        return next((name for name, has in kinds.items() if has), "unconstrained")

    def as_arguments(self) -> list[Any]:
        """The constraints as another solver takes them."""
        bounds = [self.lb, self.ub] if self.has_bounds else [None, None]
        return [self.A, self.b, self.Aeq, self.beq, *bounds, self.nonlcon and self.nonlcon.outputs]

    def nonlinear(self, x: Array) -> tuple[Array, Array]:
        if not self.nonlcon:
            return np.empty(0), np.empty(0)
        c, ceq = (self.nonlcon.numbers(empty() if part is None else part) for part in self.nonlcon(x, 2))
        return c.ravel(order="F"), ceq.ravel(order="F")

    def linear_excess(self, points: Array) -> Array:
        """By how much each row breaks the linear constraints and bounds."""
        parts = [points @ self.A.T - self.b, abs(points @ self.Aeq.T - self.beq), self.lb - points, points - self.ub]
        return np.asarray(np.hstack(parts).max(axis=1, initial=0))

    def excess(self, x: Array) -> float:
        c, ceq = self.nonlinear(x)
        return float(np.concatenate([self.linear_excess(x[np.newaxis]), c, abs(ceq)]).max())

    @functools.cached_property
    def half_spaces(self) -> tuple[Array, Array]:
        """All that is linear, as G x <= h with rows of length 1."""
        identity = np.eye(self.size)
        G = np.vstack([self.A, self.Aeq, -self.Aeq, -identity, identity])
        h = np.concatenate([self.b, self.beq, -self.beq, -self.lb, self.ub])
        lengths, kept = np.maximum(np.linalg.norm(G, axis=1), 1e-300), h < 1e20
        return G[kept] / lengths[kept, np.newaxis], h[kept] / lengths[kept]

    def nearest(self, points: Array) -> Array:
        """For each row the nearest point within the linear constraints and bounds."""
        if self.has_linear:
            points = points.copy()
            for k in np.flatnonzero(self.linear_excess(points) > 1e-10):
                points[k] += self._shortest_way(points[k])
        return np.clip(points, self.lb, self.ub) if self.has_bounds else points

    def _shortest_way(self, x: Array) -> Array:
        """Lawson and Hanson's least distance programming."""
        from scipy.optimize import nnls

        G, h = self.half_spaces
        scale = max((excess := G @ x - h).max(), 1e-12)
        E, target = np.vstack([-G.T, excess / scale - 1e-12]), np.eye(1, self.size + 1, self.size)[0]
        residual = E @ nnls(E, target, maxiter=30 * len(h))[0] - target
        return np.asarray(-scale * residual[:-1] / residual[-1] if residual[-1] < -1e-14 else 0 * x)

    def is_void(self) -> bool:
        """Whether no point meets the linear constraints and bounds."""
        return bool((self.lb > self.ub).any() or self.linear_excess(self.nearest(np.zeros((1, self.size))))[0] > 1e-6)

    def start_box(self, span: Any) -> tuple[Array, Array]:
        """The bounds, where a side that has none is `span` from the other, or half of it from 0."""
        low = np.where(np.isfinite(self.lb), self.lb, np.where(np.isfinite(self.ub), self.ub - span, -span / 2))
        return low, np.where(np.isfinite(self.ub), self.ub, low + span)


def per_variable(value: Any, size: int, what: str) -> Array:
    if (numbers := flat(value, what)).size not in (1, size):
        raise SizeError(f"{what} must be one number, or one for each of the {size} variables, got {describe(value)}.")
    return np.resize(numbers, size)


def rows_of(value: Any, size: int, what: str) -> Array:
    """Points, one in each row."""
    points = to_real(to_finite(value, what), what).astype(float) if is_given(value) else np.empty((0, size))
    if points.shape[1] != size:
        raise SizeError(f"{what} must have a column for each of the {size} variables, got {describe(value)}.")
    return points


def field(struct: Any, name: str, function: str) -> Any:
    if not isinstance(struct, Struct):
        raise ArgumentTypeError(f"{function} needs a struct with the field {name}, got {describe(struct)}.")
    return struct[name]
