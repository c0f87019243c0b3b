"""Performance functions: one number for how far the outputs are from the targets."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, Protocol, TypeAlias

import numpy as np

from nntoolbox.core.arrays import Array, as_number, is_skipped, row_ranges, shape_text
from nntoolbox.core.declarations import toolbox_function
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError, SizeError
from nntoolbox.core.kinds import REAL
from nntoolbox.core.registry import Record
from nntoolbox.core.sequences import joined, signals_of
from nntoolbox.core.struct import Struct

# From the errors and the outputs, each element's loss, or the rate at which that falls as the output rises.
Elementwise: TypeAlias = Callable[[Array, Array], Array]


class Scored(Protocol):
    """The little that a performance function asks of a network."""

    performParam: Struct

    def weight_vector(self) -> Array: ...

    def target_ranges(self) -> Array: ...


class Measure(NamedTuple):
    """A performance function with its parameters applied: (1 - r) errors + r weights."""

    function: "Performance"
    regularization: float
    error_scale: Array | None  # by row, where errors are normalised

    def error_share(self, count: int) -> float:
        """What the summed losses are multiplied by."""
        return (1 - self.regularization) / (count if self.function.mean else 1) if count else np.nan

    def weight_share(self, count: int) -> float:
        return self.regularization / (max(count, 1) if self.function.mean else 1)

    def penalty(self, weights: Array) -> float:
        if not self.regularization:
            return 0.0
        return self.weight_share(weights.size) * float(self.function.on_weights.loss(weights, weights).sum())

    def penalty_gradient(self, weights: Array) -> Array:
        return self.weight_share(weights.size) * self.function.on_weights.descent(weights, weights)

    def row_emphasis(self) -> Array | None:
        """Normalisation as a weight on each row's losses."""
        return None if self.error_scale is None else self.error_scale ** (2 if self.function.squared else 1)


class Performance(Record):
    """Called as ``f(e)``, ``f(t, y)`` or ``f(net, t, y, ew)``, on matrices or sequences. NaN elements are left out."""

    kind = "performance function"

    def __init__(self, loss: Elementwise, descent: Elementwise, mean: bool, defaults: Mapping[str, Any]) -> None:
        super().__init__(loss, defaults)
        self.loss, self.descent, self.mean = loss, descent, mean
        self.squared = descent is _twice
        self.needs_outputs = descent not in (_twice, _sign)

    @property
    def on_weights(self) -> "Performance":
        return mse if self.needs_outputs else self

    def measure(self, parameters: Struct, target_ranges: Callable[[], Array]) -> Measure:
        given = vars(parameters)
        if "ratio" in self.defaults:
            share = 1 - as_number(given.get("ratio", self.defaults["ratio"]), "performParam.ratio")
        else:
            share = as_number(given.get("regularization", 0), "performParam.regularization")
        if not 0 <= share <= 1:
            raise ArgumentError(f"{self.name}: the regularization, or ratio, must be from 0 to 1.")
        mode = given.get("normalization", "none")
        if mode not in ("none", "standard", "percent"):
            raise ArgumentError(f"{self.name}: normalization must be 'none', 'standard' or 'percent', got {mode!r}.")
        if mode == "none":
            return Measure(self, share, None)
        width = np.diff(target_ranges(), axis=1)
        width[~(np.isfinite(width) & (width > 0))] = 2 if mode == "standard" else 1
        return Measure(self, share, (2 if mode == "standard" else 1) / width)

    def __call__(self, *arguments: Any, **parameters: Any) -> float:
        if not arguments:
            raise ArgumentTypeError(f"{self.name}: expected (e), (t, y) or (net, t, y).")
        first, *rest = arguments
        if _is_network(first):
            return self._of_network(first, *rest, **parameters)
        if rest and not _is_network(rest[0]) and _same_size(first, rest[0]):
            return self._score(first, rest[0], None, self.merged(tuple(rest[1:]), parameters), None)
        if self.needs_outputs:
            raise ArgumentTypeError(f"{self.name} needs targets and outputs of one size: {self.name}(net, t, y).")
        return self._of_errors(first, rest, parameters)

    def _of_network(self, net: Scored, t: Any = None, y: Any = None, *rest: Any, **parameters: Any) -> float:
        if t is None or y is None:
            raise ArgumentTypeError(f"{self.name}(net, t, y) needs both the targets and the outputs.")
        ew = parameters.pop("ew", None)
        if rest and not isinstance(rest[0], str | Struct):
            ew, rest = rest[0], rest[1:]
        settings = self.merged((net.performParam,), self.changes(rest, parameters))
        return self._score(t, y, ew, settings, net)

    def _of_errors(self, e: Any, rest: list[Any], parameters: dict[str, Any]) -> float:
        """The old form, ``f(e, x, pp)``, in which x is a network or its weight vector."""
        structs = tuple(item for item in rest if isinstance(item, Struct | Mapping) and len(item))
        others = [item for item in rest if not is_skipped(item) and not isinstance(item, Struct | Mapping)]
        source = others[-1] if others else None
        if source is not None and _is_network(source):
            weights, structs = source.weight_vector(), structs or (source.performParam,)
        else:
            weights = np.empty(0) if source is None else joined(source, f"{self.name}: x")
            if source is not None and "ratio" not in self.defaults and not structs:
                _matched(self.name, joined(e, f"{self.name}: t"), weights)
        errors = joined(e, f"{self.name}: e")
        measure = self.measure(self.merged(structs[:1], parameters), lambda: np.zeros((len(errors), 2)))
        return self._total(measure, errors, errors, None) + measure.penalty(weights)

    def _score(self, t: Any, y: Any, ew: Any, settings: Struct, net: Scored | None) -> float:
        targets, actual = _matched(self.name, joined(t, f"{self.name}: t"), joined(y, f"{self.name}: y"))
        ranges = net.target_ranges if net else lambda: row_ranges(targets)
        measure = self.measure(settings, lambda: found if len(found := ranges()) else row_ranges(targets))
        emphasis = None if is_skipped(ew) else error_weights(ew, signals_of(t, f"{self.name}: t"), self.name)
        penalty = measure.penalty(net.weight_vector()) if net and measure.regularization else 0.0
        with np.errstate(invalid="ignore"):
            return self._total(measure, targets - actual, actual, emphasis) + penalty

    @np.errstate(all="ignore")
    def _total(self, measure: Measure, errors: Array, actual: Array, emphasis: Array | None) -> float:
        losses = self.loss(errors, actual)
        for factor in (emphasis, measure.row_emphasis()):
            if factor is not None:
                losses = losses * factor
        total, count = losses.sum(), losses.size
        if np.isnan(total):
            total, count = np.nansum(losses), int(np.count_nonzero(~np.isnan(losses)))
        return float(total * measure.error_share(count)) if count or self.mean else 0.0


def _is_network(value: Any) -> bool:
    return hasattr(type(value), "weight_vector")


def _same_size(first: Any, second: Any) -> bool:
    if isinstance(second, Struct | Mapping | str) or is_skipped(second):
        return False
    return joined(first, "t").shape == joined(second, "y").shape


def _matched(function: str, t: Array, y: Array) -> tuple[Array, Array]:
    if t.shape != y.shape:
        fix = " Transpose one of them." if t.shape == y.shape[::-1] else ""
        raise SizeError(f"{function}: t is {shape_text(t.shape)} but y is {shape_text(y.shape)}.{fix}")
    return t, y


def error_weights(ew: Any, targets: list[Array], function: str) -> Array:
    """Error weights by output, element, step or sample, as a matrix shaped like the joined targets."""
    given = signals_of(ew, f"{function}: EW")
    try:
        pairs = zip(given * len(targets) if len(given) == 1 else given, targets, strict=True)
        matrix = np.vstack([np.broadcast_to(w, t.shape).reshape(len(t), -1) for w, t in pairs])
    except ValueError:
        raise SizeError(f"{function}: each dimension of EW must be 1 or that of the targets.") from None
    if not (np.isfinite(matrix) & (matrix >= 0)).all():
        raise ArgumentError(f"{function}: the error weights must be finite and not negative.")
    return matrix


def _twice(e: Array, y: Array) -> Array:
    return e + e


def _sign(e: Array, y: Array) -> Array:
    return np.sign(e)


def _performance(descent: Elementwise, mean: bool, **defaults: Any) -> Callable[[Elementwise], Performance]:
    return lambda loss: Performance(loss, descent, mean, defaults or {"regularization": 0, "normalization": "none"})


@toolbox_function("y", REAL)
@_performance(_twice, mean=True)
def mse(e: Array, y: Array) -> Array:
    """Mean squared error: ``mse(e)``, ``mse(t, y)`` or ``mse(net, t, y, ew)``.

    >>> mse([1, -3]), mse([1, 2], [1, 4])
    (5.0, 2.0)
    """
    return e * e


@toolbox_function("y", REAL)
@_performance(_twice, mean=False)
def sse(e: Array, y: Array) -> Array:
    """Sum of squared errors, with the arguments of `mse`.

    >>> sse([1, -3])
    10.0
    """
    return e * e


@toolbox_function("y", REAL)
@_performance(_sign, mean=True)
def mae(e: Array, y: Array) -> Array:
    """Mean absolute error, with the arguments of `mse`.

    >>> mae([1, -3])
    2.0
    """
    return np.abs(e)


@toolbox_function()
@_performance(_sign, mean=False)
def sae(e: Array, y: Array) -> Array:
    """Sum of absolute errors, with the arguments of `mse`.

    >>> sae([1, -3])
    4.0
    """
    return np.abs(e)


@toolbox_function()
@_performance(_twice, mean=True, ratio=0.9)
def msereg(e: Array, y: Array) -> Array:
    """ratio * the mean squared error + (1 - ratio) * the mean squared weight: ``msereg(e, net)``.

    >>> msereg([1, -3], [[2], [0], [1], [1]], Struct(ratio=0.5))
    3.25
    """
    return e * e


def _probability(y: Array) -> Array:
    epsilon = np.finfo(float).eps
    return np.minimum(np.maximum(y, epsilon), 1 - epsilon)


def _crossentropy_descent(e: Array, y: Array) -> Array:
    t, p = e + y, _probability(y)
    return t / p - (1 - t) / (1 - p) if len(e) == 1 else t / p


@toolbox_function()
@_performance(_crossentropy_descent, mean=True)
def crossentropy(e: Array, y: Array) -> Array:
    """The mean of -t log y, with -(1 - t) log(1 - y) added for a single row: ``crossentropy(net, t, y)``.

    >>> round(crossentropy([[1], [0]], [[0.5], [0.5]]), 4)
    0.3466
    """
    t, p = e + y, _probability(y)
    losses: Array = -t * np.log(p)
    return losses - (1 - t) * np.log1p(-p) if len(e) == 1 else losses
