"""Performance functions that users write, in Python or as ``.m`` files.

==========  =========================================================================================================
version 4   ``f(e, x, pp)``, and ``f('deriv')``, which names the file ``df('e', e, x, perf, pp)``, also asked ``'x'``
version 6   ``f(e, y, x, fp)``, ``f('dy', e, y, x, perf, fp)`` and ``f('dx', ...)``
version 8   a folder ``+f`` with ``apply(t, y, e, param)``, ``backprop``, ``normalize`` and ``parameterInfo``
==========  =========================================================================================================
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

import numpy as np

from nntoolbox.core.arrays import Array, as_array, as_number, is_skipped, shape_text
from nntoolbox.core.cell import Cell
from nntoolbox.core.declarations import python_only
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError, SizeError
from nntoolbox.core.function_files import FunctionFiles, may_run_files
from nntoolbox.core.registry import Record, from_files, registered
from nntoolbox.core.sequences import joined, signals_of
from nntoolbox.core.struct import Struct
from nntoolbox.functions.performance import COMMON_PARAMETERS, Measure, Performance, Scored, error_weights, matched


def _for_each(e: Array, value: Any, what: str) -> Array:
    if (array := as_array(value.to_matrix() if isinstance(value, Cell) else value, what)).size != e.size:
        raise SizeError(f"{what} must have a number for each of {shape_text(e.shape)} elements, got {array.size}.")
    return array.reshape(e.shape).copy()


class OwnLoss(Performance):
    """A user's loss and its derivative by the output, each a function of (t, y, e), with the parameters applied.

    The loss may be any power of the error, so normalisation scales what goes into it, and cannot weight what comes out.
    """

    def __init__(self, measure: Measure, loss: Callable[..., Any], slope: Callable[..., Any], mean: bool) -> None:
        self.name, self.mean, self.squared, self.needs_outputs = measure.function.name, mean, False, True
        scale = 1.0 if measure.error_scale is None else measure.error_scale

        def called(function: Callable[..., Any], what: str, e: Array, y: Array, t: Array) -> Array:
            found = _for_each(e, function(t * scale, y * scale, e * scale), f"{self.name}'s {what}")
            return np.where(np.isnan(e), np.nan, found)

        self.loss = partial(called, loss, "loss")
        self.descent = lambda e, y, t: -scale * called(slope, "derivative", e, y, t)


def _with_own_loss(measure: Measure, loss: Callable[..., Any], slope: Callable[..., Any], mean: bool) -> Measure:
    return measure._replace(function=OwnLoss(measure, loss, slope, mean), error_scale=None)


class UserPerformance(Performance):
    """One that a user gave in Python, with its derivative."""

    def __init__(self, name: str, function: Callable[..., Any], derivative: Callable[..., Any], mean: bool) -> None:
        def loss(t: Array, y: Array, e: Array) -> Any:
            return function(t, y)

        loss.__name__, loss.__doc__ = name, function.__doc__
        Record.__init__(self, loss, COMMON_PARAMETERS)
        self.mean, self.squared, self.needs_outputs = mean, False, True
        self._own = loss, lambda t, y, e: derivative(t, y)
        self._definition = name, function, derivative, mean

    def measure(self, parameters: Struct, target_ranges: Callable[[], Array]) -> Measure:
        return _with_own_loss(super().measure(parameters, target_ranges), *self._own, self.mean)

    def __reduce__(self) -> tuple[Any, ...]:
        return UserPerformance, self._definition


@python_only()
def performance_function(
    name: str, function: Callable[[Array, Array], Any], derivative: Callable[[Array, Array], Any], mean: bool = True
) -> Performance:
    """Make a performance function of your own, for ``net.performFcn``.

    Any trainer that follows the gradient can lower it. `trainlm` and `trainbr` need squared errors.

    Parameters
    ----------
    name : str
        A word that the toolbox does not use.
    function : callable
        ``function(t, y)`` gives the loss of each element, from arrays of targets and outputs.
    derivative : callable
        ``derivative(t, y)`` gives the derivative of each loss by its output y.
    mean : bool, default True
        Whether the performance is the mean of the losses, or their sum.

    Returns
    -------
    f : performance function
        It is called as `crossentropy` is, and has the same parameters. Its ``normalization`` scales t and y.

    Examples
    --------
    >>> quartic = performance_function("quartic", lambda t, y: (y - t) ** 4, lambda t, y: 4 * (y - t) ** 3)
    >>> quartic([1, 2], [1, 4])
    8.0
    """
    if not (isinstance(name, str) and callable(function) and callable(derivative)):
        raise ArgumentTypeError("performance_function: expected a name, function(t, y) and derivative(t, y).")
    taken = registered(Performance.kind).get(name.lower())
    if not name.isidentifier() or (taken and not isinstance(taken, UserPerformance)):
        raise ArgumentError(
            f"performance_function: the name must be a word that the toolbox does not use, got {name!r}."
        )
    return UserPerformance(name, function, derivative, bool(mean))


class FilePerformance(Performance):
    """It runs its files only when a value or a parameter is wanted."""

    def __init__(self, files: FunctionFiles) -> None:
        self.files, self.meanings, self._docstring = files, {}, f"Your own, in {files.main}."
        self.name = self.__name__ = files.name
        self.mean, self.squared, self.needs_outputs = True, False, True

    @cached_property
    def _own_defaults(self) -> dict[str, Any]:
        return self.files.parameters()

    @property
    def defaults(self) -> dict[str, Any]:  # type: ignore[override]
        return self._own_defaults if may_run_files() else {}

    def settings_of(self, net: Scored) -> Struct:
        """A file may read any field, whether it declares it or not."""
        return Struct(self.defaults | vars(net.performParam))

    def help(self) -> str:
        return str(self._docstring)


class PackagePerformance(FilePerformance):
    """A loss on each element, as version 8 has them."""

    def measure(self, parameters: Struct, target_ranges: Callable[[], Array]) -> Measure:
        files = self.files
        return _with_own_loss(
            super().measure(parameters, target_ranges),
            lambda *data: files.call("apply", *data, parameters),
            lambda *data: files.call("backprop", *data, parameters),
            not files.has("normalize") or bool(files.call("normalize")),
        )


class WholePerformance(FilePerformance):
    """A single file, which takes all the errors and weights at once, and so need not be a sum over the elements."""

    @cached_property
    def _named_derivative(self) -> Callable[..., Any] | None:
        return self.files.named_derivative()

    def measure(self, parameters: Struct, target_ranges: Callable[[], Array]) -> Measure:
        return Measure(self, 0, None, parameters)

    def _data(self, e: Array, y: Array, x: Array) -> tuple[Any, ...]:
        return (Cell([e]), x) if self._named_derivative else (Cell([e]), Cell([y]), x)

    def value(self, e: Array, y: Array, x: Array, parameters: Struct) -> float:
        """From the errors, the outputs and the weights."""
        return as_number(self.files.call(self.name, *self._data(e, y, x), parameters), f"{self.name}'s result")

    def slopes(self, e: Array, y: Array, x: Array, parameters: Struct) -> tuple[Array, Array]:
        """The derivatives by the errors and by the weights."""
        derivative = self._named_derivative or partial(self.files.call, self.name)
        questions = ("e", "x") if self._named_derivative else ("dy", "dx")
        arguments = *self._data(e, y, x), self.value(e, y, x, parameters), parameters
        by_error, by_weight = (
            _for_each(like, derivative(question, *arguments), f"{self.name}'s derivative {question!r}")
            for like, question in zip((e, x), questions, strict=True)
        )
        return (
            _uphill(by_error, e, lambda step: self.value(e + step, y - step, x, parameters)),
            _uphill(by_weight, x, lambda step: self.value(e, y, x + step, parameters)),
        )

    def _score(self, t: Any, y: Any, ew: Any, settings: Struct, net: Scored | None) -> float:
        targets, actual = matched(self.name, joined(t, f"{self.name}: t"), joined(y, f"{self.name}: y"))
        errors = targets - actual
        if not is_skipped(ew):
            errors *= np.sqrt(error_weights(ew, signals_of(t, f"{self.name}: t"), self.name))
        known, weights = ~np.isnan(errors).all(axis=0), net.weight_vector() if net else np.empty(0)
        return self.value(np.nan_to_num(errors[:, known]), actual[:, known], weights[:, None], settings)


def _uphill(slopes: Array, at: Array, moved: Callable[[Array], float]) -> Array:
    """Versions differ in which way their derivatives point, and files follow the version that they were made for."""
    if not slopes.any():
        return slopes
    step = slopes * (1e-6 * (np.abs(at).max() or 1) / np.abs(slopes).max())
    return slopes if moved(step) >= moved(-step) else -slopes


@from_files(Performance.kind)
def _from_files(files: FunctionFiles) -> Performance:
    return PackagePerformance(files) if files.is_package else WholePerformance(files)
