"""Performance functions: one number for how far the outputs are from the targets."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, Protocol, TypeAlias

import numpy as np

from nntoolbox.core.arrays import Array, as_number, is_skipped, row_ranges, shape_text
from nntoolbox.core.cell import brief
from nntoolbox.core.declarations import toolbox_function
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError, SizeError
from nntoolbox.core.kinds import REAL
from nntoolbox.core.messages import warn
from nntoolbox.core.registry import Parameter, Record
from nntoolbox.core.sequences import joined, signals_of
from nntoolbox.core.struct import Struct

# From the errors, outputs and targets, each element's loss, or the rate at which that falls as the output rises.
Elementwise: TypeAlias = Callable[[Array, Array, Array], Array]


class Scored(Protocol):
    """The little that a performance function asks of a network."""

    performParam: Struct

    def weight_vector(self) -> Array: ...

    def target_ranges(self) -> Array: ...

    def squared_weights(self) -> float: ...


class Sparsity(NamedTuple):
    """The penalties of `msesparse`."""

    decay: float  # on half the sum of the squared weights, without the biases
    strength: float  # on how far the hidden neurons' mean outputs are from `proportion`
    proportion: float


class Measure(NamedTuple):
    """A performance function with its parameters applied: (1 - r) errors + r weights."""

    function: "Performance"
    regularization: float
    error_scale: Array | None  # by row, where errors are normalised
    parameters: Struct
    sparsity: Sparsity | None = None

    def error_share(self, count: int) -> float:
        """What the summed losses are multiplied by."""
        return (1 - self.regularization) / (count if self.function.mean else 1) if count else np.nan

    def weight_share(self, count: int) -> float:
        return self.regularization / (max(count, 1) if self.function.mean else 1)

    def penalty(self, weights: Array) -> float:
        if not self.regularization:
            return 0.0
        return self.weight_share(weights.size) * float(self.function.on_weights.loss(weights, weights, weights).sum())

    def penalty_gradient(self, weights: Array) -> Array:
        return self.weight_share(weights.size) * self.function.on_weights.descent(weights, weights, weights)

    def row_weights(self) -> Array | None:
        """Normalisation as a weight on each row's losses."""
        return None if self.error_scale is None else self.error_scale ** (2 if self.function.squared else 1)


class Performance(Record):
    """The sum or mean of a loss on each element."""

    kind = "performance function"
    parameters_home = "net.performParam"
    _how_to_add = " Give it with its derivative: performance_function(name, function, derivative)."
    usage = """
        Name it in ``net.performFcn``, or call it::

            perf = {name}(net, t, y, ew)   # with net.performParam; ew may be left out
            perf = {name}(t, y, ew)
            perf = {name}(e)               # the older forms, given the errors
            perf = {name}(e, net, pp)      # pp may be left out, and net may be its weight vector

        Elements that are NaN are left out. Parameters may follow as names and values, or as keywords.

        Parameters
        ----------
        net : Network
            It gives the parameters, the weights to regularise and the targets' ranges.
        t, y : S x Q matrices or Cells of them
            The targets and the outputs.
        e : S x Q matrix or Cell of them
            The errors t - y.
        ew : matrix or Cell, default 1
            Error weights, by which each element's loss is multiplied. Each dimension is 1 or that of t.
        pp : Struct, optional
            The parameters.

        Returns
        -------
        perf : float
            The performance. Lower is better.
        """

    def __init__(self, loss: Elementwise, descent: Elementwise, mean: bool, parameters: dict[str, Parameter]) -> None:
        super().__init__(loss, parameters)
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
        mode = given.get("normalization", self.defaults.get("normalization", "none"))
        if not isinstance(mode, str) or mode not in ("none", "standard", "percent"):
            raise ArgumentError(
                f"{self.name}: normalization must be 'none', 'standard' or 'percent', got {brief(mode)}."
            )
        if mode == "none":
            return Measure(self, share, None, parameters)
        width = np.diff(target_ranges(), axis=1)
        width[~(np.isfinite(width) & (width > 0))] = 2 if mode == "standard" else 1
        return Measure(self, share, (2 if mode == "standard" else 1) / width, parameters)

    def __call__(self, *arguments: Any, **parameters: Any) -> float:
        if not arguments:
            raise ArgumentTypeError(f"{self.name}: expected (e), (t, y) or (net, t, y).")
        first, *rest = arguments
        self.refuse_query(first)
        if _is_network(first):
            return self._of_outputs(first, *rest, **parameters)
        # msereg needs weights, so that a second array is those, whatever its size.
        if rest and "ratio" not in self.defaults and not _is_network(rest[0]) and _same_size(first, rest[0]):
            return self._of_outputs(None, *arguments, **parameters)
        if self.needs_outputs:
            raise ArgumentTypeError(f"{self.name} needs targets and outputs of one size: {self.name}(net, t, y).")
        return self._of_errors(first, rest, parameters)

    def _of_outputs(self, net: Scored | None, t: Any = None, y: Any = None, *rest: Any, **parameters: Any) -> float:
        if t is None or y is None:
            raise ArgumentTypeError(f"{self.name}(net, t, y) needs both the targets and the outputs.")
        ew = parameters.pop("ew", None)
        if rest and not isinstance(rest[0], str | Struct | dict):
            ew, rest = rest[0], rest[1:]
        return self._score(t, y, ew, self._settings(net, rest, parameters), net)

    def _settings(self, net: Scored | None, arguments: tuple[Any, ...], named: dict[str, Any]) -> Struct:
        """Those given, or else the network's."""
        settings = self.settings_of(net) if net else self.parameters()
        vars(settings).update(self.changes(arguments, named))
        return settings

    def settings_of(self, net: Scored) -> Struct:
        """Those of the network's parameters that apply. The rest may be meant for another performance function."""
        given = vars(net.performParam)
        return Struct({name: given.get(name, default) for name, default in vars(self.parameters()).items()})

    def _penalty(self, measure: Measure, weights: Array | None) -> float:
        if not measure.regularization:
            return 0.0
        if weights is None:
            raise ArgumentTypeError(f"{self.name}: regularisation needs the weights, as in {self.name}(net, t, y).")
        with np.errstate(over="ignore"):
            return measure.penalty(weights)

    def _of_errors(self, e: Any, rest: list[Any], parameters: dict[str, Any]) -> float:
        """The old form, ``f(e, x, pp)``, in which x is a network or its weight vector."""
        first_name = next((k for k, item in enumerate(rest) if isinstance(item, str)), len(rest))
        rest, named = rest[:first_name], self.changes(tuple(rest[first_name:]), parameters)
        structs = tuple(item for item in rest if isinstance(item, Struct | Mapping) and len(item))
        others = [item for item in rest if not is_skipped(item) and not isinstance(item, Struct | Mapping)]
        errors, source = joined(e, f"{self.name}: e"), others[-1] if others else None
        if net := source if _is_network(source) else None:
            weights = net.weight_vector()
        else:
            weights = None if source is None else joined(source, f"{self.name}: x")
            if weights is not None and "ratio" not in self.defaults and not structs:
                self._warn_of_unused_weights(errors, weights)
        measure = self.measure(self._settings(net, structs[:1], named), net.target_ranges if net else self._no_ranges)
        return self._total(measure, errors, np.zeros(errors.shape), None) + self._penalty(measure, weights)

    def _warn_of_unused_weights(self, errors: Array, weights: Array) -> None:
        """A second array can be the old form's column of weights, unless it is more like outputs of the wrong size."""
        if weights.shape[1] != 1 or weights.size == errors.size:
            matched(self.name, errors, weights)
        warn(
            f"{self.name}: the arrays are {shape_text(errors.shape)} and {shape_text(weights.shape)}, so they cannot "
            f"be targets and outputs. As in the old form {self.name}(e, x), the first is taken for the errors."
        )

    def _no_ranges(self) -> Array:
        raise ArgumentTypeError(f"{self.name}: normalization needs the targets, as in {self.name}(t, y).")

    def _score(self, t: Any, y: Any, ew: Any, settings: Struct, net: Scored | None) -> float:
        targets, actual = matched(self.name, joined(t, f"{self.name}: t"), joined(y, f"{self.name}: y"))
        ranges = net.target_ranges if net else lambda: row_ranges(targets)
        measure = self.measure(settings, lambda: found if len(found := ranges()) else row_ranges(targets))
        weighting = None if is_skipped(ew) else error_weights(ew, signals_of(t, f"{self.name}: t"), self.name)
        penalty = self._penalty(measure, net.weight_vector() if net and measure.regularization else None)
        return self._total(measure, targets, actual, weighting) + penalty

    @np.errstate(all="ignore")
    def _total(self, measure: Measure, targets: Array, actual: Array, weighting: Array | None) -> float:
        losses = measure.function.loss(targets - actual, actual, targets)
        for factor in (weighting, measure.row_weights()):
            if factor is not None:
                losses = losses * factor
        total, count = losses.sum(), losses.size
        if np.isnan(total):
            total, count = np.nansum(losses), int(np.count_nonzero(~np.isnan(losses)))
        return float(total * measure.error_share(count)) if count or measure.function.mean else 0.0


def _is_network(value: Any) -> bool:
    return hasattr(type(value), "weight_vector")


def _same_size(first: Any, second: Any) -> bool:
    if isinstance(second, Struct | Mapping | str) or is_skipped(second):
        return False
    return joined(first, "t").shape == joined(second, "y").shape


def matched(function: str, t: Array, y: Array) -> tuple[Array, Array]:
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


def _twice(e: Array, y: Array, t: Array) -> Array:
    return e + e


def _sign(e: Array, y: Array, t: Array) -> Array:
    return np.sign(e)


COMMON_PARAMETERS = {
    "regularization": Parameter(
        0,
        "r, from 0 to 1, for (1 - r) times this measure of the errors plus r times that of the weights and biases "
        "(their mean square, for crossentropy). Small weights make a smoother network.",
    ),
    "normalization": Parameter(
        "none",
        "'standard' scales each row's errors as if its targets ran from -1 to 1, and 'percent' as if from 0 to 1, so "
        "that outputs of different sizes count alike.",
    ),
}


def _performance(descent: Elementwise, mean: bool, **parameters: Parameter) -> Callable[[Elementwise], Performance]:
    return lambda loss: Performance(loss, descent, mean, parameters or COMMON_PARAMETERS)


@toolbox_function("perf", REAL)
@_performance(_twice, mean=True)
def mse(e: Array, y: Array, t: Array) -> Array:
    """Mean squared error: perf = mean(ew e^2), over all elements of e = t - y.

    Examples
    --------
    >>> mse([1, -3]), mse([1, 2], [1, 4])
    (5.0, 2.0)
    """
    return e * e


@toolbox_function("perf", REAL)
@_performance(_twice, mean=False)
def sse(e: Array, y: Array, t: Array) -> Array:
    """Sum of squared errors: perf = sum(ew e^2), over all elements of e = t - y.

    Examples
    --------
    >>> sse([1, -3])
    10.0
    """
    return e * e


@toolbox_function("perf", REAL)
@_performance(_sign, mean=True)
def mae(e: Array, y: Array, t: Array) -> Array:
    """Mean absolute error: perf = mean(ew |e|), over all elements of e = t - y.

    Examples
    --------
    >>> mae([1, -3])
    2.0
    """
    return np.abs(e)


@toolbox_function("perf", REAL)
@_performance(_sign, mean=False)
def sae(e: Array, y: Array, t: Array) -> Array:
    """Sum of absolute errors: perf = sum(ew |e|), over all elements of e = t - y.

    Examples
    --------
    >>> sae([1, -3])
    4.0
    """
    return np.abs(e)


@toolbox_function("perf", REAL)
@_performance(
    _twice, mean=True, ratio=Parameter(0.9, "The share of the errors, from 0 to 1. The rest goes to the weights.")
)
def msereg(e: Array, y: Array, t: Array) -> Array:
    """Regularised mean squared error: perf = ratio mean(e^2) + (1 - ratio) mean(w^2).

    w is the weights and biases, so only the forms with `net` or its weight vector apply.

    Examples
    --------
    >>> msereg([1, -3], [[2], [0], [1], [1]], Struct(ratio=0.5))
    3.25
    """
    return e * e


_STANDARD = COMMON_PARAMETERS["normalization"].with_default("standard")


@toolbox_function("perf", REAL)
@_performance(_twice, mean=True, normalization=_STANDARD)
def msne(e: Array, y: Array, t: Array) -> Array:
    """Mean squared normalised error: `mse`, with each row's errors scaled as if its targets ran from -1 to 1.

    Examples
    --------
    >>> round(msne([0, 20], [10, 20]), 6)
    0.5
    """
    return e * e


class SparsePerformance(Performance):
    """Half the squared errors of a sample, with the penalties that make an autoencoder sparse."""

    def __init__(self, loss: Elementwise) -> None:
        own = {
            "L2WeightRegularization": Parameter(0, "lambda, the cost of large weights."),
            "sparsityRegularization": Parameter(0, "beta, the cost of hidden neurons that stray from `sparsity`."),
            "sparsity": Parameter(0.05, "rho, from 0 to 1: the mean output that each hidden neuron should have."),
        }
        super().__init__(loss, lambda e, y, t: e * len(e), True, COMMON_PARAMETERS | own)
        self.needs_outputs = False

    @property
    def on_weights(self) -> Performance:
        return mse

    def measure(self, parameters: Struct, target_ranges: Callable[[], Array]) -> Measure:
        given = self.defaults | vars(parameters)
        names = ("L2WeightRegularization", "sparsityRegularization", "sparsity")
        sparsity = Sparsity(*(as_number(given[name], f"performParam.{name}") for name in names))
        if not (0 <= sparsity.decay < np.inf and 0 <= sparsity.strength < np.inf and 0 <= sparsity.proportion <= 1):
            raise ArgumentError(f"{self.name}: the regularizations must be at least 0, and the sparsity from 0 to 1.")
        return super().measure(parameters, target_ranges)._replace(sparsity=sparsity)

    def _score(self, t: Any, y: Any, ew: Any, settings: Struct, net: Scored | None) -> float:
        errors = super()._score(t, y, ew, settings, net)
        if not (decay := as_number(settings.L2WeightRegularization, "L2WeightRegularization")):
            return errors
        if net is None:
            raise ArgumentTypeError(f"{self.name}: regularisation needs the weights, as in {self.name}(net, t, y).")
        return errors + decay * net.squared_weights() / 2


@toolbox_function("perf", REAL)
@SparsePerformance
def msesparse(e: Array, y: Array, t: Array) -> Array:
    """An autoencoder's loss: perf = sum(e^2) / (2 Q) + lambda sum(w^2) / 2 + beta sum(KL(rho, mean(a))).

    Q is the number of samples, w the weights without the biases, and a the outputs of each hidden neuron.
    KL(p, q) = p log(p / q) + (1 - p) log((1 - p) / (1 - q)). Only training has the last term, since the targets and
    outputs do not tell what the hidden neurons did.

    Examples
    --------
    >>> msesparse([[1, 2], [3, 4]], [[1, 0], [3, 0]])
    5.0
    """
    return e * e * (len(e) / 2)


def _probability(y: Array) -> Array:
    epsilon = np.finfo(float).eps
    return np.minimum(np.maximum(y, epsilon), 1 - epsilon)


def _crossentropy_descent(e: Array, y: Array, t: Array) -> Array:
    p = _probability(y)
    return t / p - (1 - t) / (1 - p) if len(e) == 1 else t / p


@toolbox_function("perf", REAL)
@_performance(_crossentropy_descent, mean=True)
def crossentropy(e: Array, y: Array, t: Array) -> Array:
    """Cross-entropy, for outputs that are probabilities: perf = mean(-ew t log y), over all elements.

    For a single row, -(1 - t) log(1 - y) is added. It needs t and y, so the older forms do not apply.

    Examples
    --------
    >>> round(crossentropy([[1], [0]], [[0.5], [0.5]]), 4)
    0.3466
    """
    p = _probability(y)
    losses: Array = -t * np.log(p)
    return losses - (1 - t) * np.log1p(-p) if len(e) == 1 else losses
