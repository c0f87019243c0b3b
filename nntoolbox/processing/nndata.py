"""The four dimensions of a network's data: elements, samples, signals and time steps.

A matrix is one signal at one step. A `Cell` has a row for each signal and a column for each step.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import cycle
from typing import Any, Literal, NamedTuple, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike

from nntoolbox.core.arrays import (
    Array,
    Indices,
    as_count,
    as_counts,
    as_indices,
    as_matrix,
    as_number,
    check_size,
    given,
    is_skipped,
    outputs,
)
from nntoolbox.core.cell import Cell
from nntoolbox.core.declarations import Role, toolbox_function
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError, SizeError, SubscriptError
from nntoolbox.core.messages import counted
from nntoolbox.core.random import uniform
from nntoolbox.core.sequences import cell, joined, signals_of

Data: TypeAlias = ArrayLike | Cell


class Dimension(NamedTuple):
    name: str
    axis: int | None  # of a signal indexed (element, step, sample); None for the signals themselves
    meaning: str

    @property
    def is_of_cells(self) -> bool:
        return self.axis in (None, 1)


ELEMENTS = Dimension("elements", 0, "the rows of each matrix")
SAMPLES = Dimension("samples", 2, "the columns of each matrix")
SIGNALS = Dimension("signals", None, "the rows of a cell array")
STEPS = Dimension("timesteps", 1, "the columns of a cell array")


def _signals(data: Any, what: str) -> list[Array]:
    signals = signals_of(data, what)
    if len({signal.shape[2] for signal in signals}) > 1:
        raise SizeError(f"{what} must have the same number of samples (columns) in every cell.")
    return signals


def _steps(data: Any) -> int:
    return data.shape[1] if isinstance(data, Cell) else 1


def _series(signals: list[Array], steps: int) -> Cell:
    """Without signals, as the input of a closed loop is, it still has its steps."""
    return Cell.from_signals(signals) if signals else cell(0, steps)


def _packed(signals: list[Array], *models: Any) -> Array | Cell:
    """A matrix if the models are, and if that can hold the signals."""
    if any(isinstance(model, Cell) for model in models) or len(signals) != 1 or signals[0].shape[1] != 1:
        return _series(signals, max(map(_steps, models), default=0))
    return signals[0][:, 0]


def _within(chosen: Any, count: int, dimension: Dimension, function: str) -> Indices:
    indices = as_indices(chosen, f"{function}: the indices")
    if indices.size and indices.max() >= count:
        raise SubscriptError(
            f"{function}: there is no {dimension.name[:-1]} {counted(indices.max())} among {count}, "
            f"counting from {counted(0)}."
        )
    return indices


def _taken(function: str, dimension: Dimension, x: Any, chosen: Any) -> Array | Cell:
    signals, axis = _signals(x, f"{function}: x"), dimension.axis
    if axis is None:
        return _packed([signals[k].copy() for k in _within(chosen, len(signals), dimension, function)], x)
    if dimension is STEPS and not signals:
        return cell(0, len(_within(chosen, _steps(x), dimension, function)))
    return _packed([s.take(_within(chosen, s.shape[axis], dimension, function), axis) for s in signals], x)


def _replaced(function: str, dimension: Dimension, x: Any, chosen: Any, values: Any) -> Array | Cell:
    signals, new = [s.copy() for s in _signals(x, f"{function}: x")], _signals(values, f"{function}: v")
    axis = dimension.axis
    changed = _within(chosen, len(signals), dimension, function) if axis is None else range(len(signals))
    misfit = SizeError(f"{function}: v must have the size of the {dimension.name} that it replaces.")
    if len(new) not in (1, len(changed)):
        raise misfit
    place: tuple[Any, ...]
    for k, value in zip(changed, cycle(new), strict=False):
        if axis is None:  # A new signal has its own number of elements.
            signals[k], place = np.empty((len(value), *signals[k].shape[1:])), (slice(None),)
        else:
            place = (*[slice(None)] * axis, _within(chosen, signals[k].shape[axis], dimension, function))
        try:
            signals[k][place] = value
        except ValueError:
            raise misfit from None
    return _packed(signals, x)


def _extended(signal: Array, steps: int, value: float | None) -> Array:
    """Cut or lengthened to this many steps. Without a value, the new ones are random."""
    rows, present, samples = signal.shape
    check_size((rows, steps, samples), "The series")
    added = max(steps - present, 0)
    filling = uniform(rows, added * samples) if value is None else np.full((rows, added * samples), value)
    return np.concatenate([signal[:, :steps], filling.reshape(rows, added, samples)], axis=1)


def _joined(function: str, dimension: Dimension, parts: tuple[Any, ...]) -> Array | Cell:
    parts, padding = _without_padding(function, dimension, parts)
    each = [signals for part in parts if (signals := _signals(part, f"{function}: an argument"))]
    if not each:
        return cell(0, sum(map(_steps, parts)) if dimension is STEPS else max(map(_steps, parts), default=0))
    if padding is not None:
        steps = max(signals[0].shape[1] for signals in each)
        each = [[_extended(signal, steps, padding) for signal in signals] for signals in each]
    each = [signals for signals in each if signals[0].shape != (0, 1, 0)] or each[:1]
    misfit = SizeError(f"{function}: the arguments must agree in every dimension but their {dimension.name}.")
    if dimension.axis is None:
        if len({signals[0].shape[1:] for signals in each}) > 1:
            raise misfit
        return Cell.from_signals([signal.copy() for signals in each for signal in signals])
    try:
        result = [np.concatenate(row, dimension.axis) for row in zip(*each, strict=True)]
    except ValueError:
        raise misfit from None
    return Cell.from_signals(result) if dimension.is_of_cells else _packed(result, *parts)


def _without_padding(
    function: str, dimension: Dimension, parts: tuple[Any, ...]
) -> tuple[tuple[Any, ...], float | None]:
    start = next((k for k, part in enumerate(parts) if isinstance(part, str)), len(parts))
    if not (options := parts[start:]):
        return parts, None
    if dimension is not SAMPLES or options[0] != "pad" or len(options) > 2:
        raise ArgumentTypeError(
            f"{function}: expected data, got {options[0][:30]!r}. Only catsamples takes 'pad', last."
        )
    return parts[:start], as_number(options[1], f"{function}: the padding") if options[1:] else np.nan


def _declared(function: Callable[..., Any], verb: str, dimension: Dimension, example: str) -> None:
    function.__name__ = function.__qualname__ = name = verb + dimension.name
    function.__doc__ = (function.__doc__ or "").format(example=example.format(name=name), **dimension._asdict())
    toolbox_function()(function)


def _getter(dimension: Dimension, example: str) -> Callable[[Data, ArrayLike], Array | Cell]:
    def get(x: Data, ind: ArrayLike) -> Array | Cell:
        """Pick some of the data's {name}: {meaning}.

        Parameters
        ----------
        x : matrix or Cell of matrices
            The data.
        ind : int, row of int, or mask
            Which {name}, counting from 0 (in a MATLAB script, from 1).

        Returns
        -------
        y : matrix or Cell, as x is
            The data with only those.

        Examples
        --------
        >>> {example}
        """
        return _taken(get.__name__, dimension, x, ind)

    _declared(get, "get", dimension, example)
    return get


def _setter(dimension: Dimension, example: str) -> Callable[[Data, ArrayLike, Data], Array | Cell]:
    def put(x: Data, ind: ArrayLike, v: Data) -> Array | Cell:
        """Replace some of the data's {name}: {meaning}.

        Parameters
        ----------
        x : matrix or Cell of matrices
            The data, which are left as they are.
        ind : int, row of int, or mask
            Which {name}, counting from 0 (in a MATLAB script, from 1).
        v : matrix or Cell of matrices
            The new values. A dimension of 1 is repeated, except that a new signal keeps its number of elements.

        Returns
        -------
        y : matrix or Cell, as x is
            A copy with the new values.

        Examples
        --------
        >>> {example}
        """
        return _replaced(put.__name__, dimension, x, ind, v)

    _declared(put, "set", dimension, example)
    return put


def _joiner(dimension: Dimension, example: str) -> Callable[..., Array | Cell]:
    def cat(*x: Data | str) -> Array | Cell:
        """Join data along their {name}: {meaning}.

        Parameters
        ----------
        *x : matrices or Cells of matrices
            They agree in every other dimension. For `catsamples`, a last ``"pad"`` lengthens the shorter series
            with NaN, or with a value that follows it.

        Returns
        -------
        y : matrix or Cell
            A matrix if elements or samples of matrices were joined.

        Examples
        --------
        >>> {example}
        """
        return _joined(cat.__name__, dimension, x)

    _declared(cat, "cat", dimension, example)
    return cat


def _counter(dimension: Dimension, example: str) -> Callable[[Data], float | Array]:
    def count(x: Data) -> float | Array:
        """Count the data's {name}: {meaning}.

        Parameters
        ----------
        x : matrix or Cell of matrices
            The data.

        Returns
        -------
        y : float
            How many there are. The elements of several signals are counted in a column.

        Examples
        --------
        >>> {example}
        """
        return _sizes(x, count.__name__)[(ELEMENTS, SAMPLES, STEPS, SIGNALS).index(dimension)]

    _declared(count, "num", dimension, example)
    return count


def _sizes(x: Any, function: str) -> tuple[float | Array, float, float, float]:
    signals = _signals(x, f"{function}: x")
    rows = np.array([len(signal) for signal in signals], dtype=float)[:, None]
    steps, samples = signals[0].shape[1:] if signals else (x.shape[1], 0)
    return rows.item() if len(rows) == 1 else rows, float(samples), float(steps), float(len(signals))


_THEN = "\n        "
getelements = _getter(ELEMENTS, "{name}([[1, 2], [3, 4]], 1)" + _THEN + "array([[3., 4.]])")
getsamples = _getter(SAMPLES, "{name}([[5, 6, 7]], [0, 2])" + _THEN + "array([[5., 7.]])")
getsignals = _getter(SIGNALS, "{name}(Cell.from_rows([[1, 2], [3, 4]]), 1).to_matrix()" + _THEN + "array([[3., 4.]])")
gettimesteps = _getter(STEPS, "{name}(Cell([5, 6, 7]), [0, 2])" + _THEN + "{{[5]  [7]}}")
setelements = _setter(ELEMENTS, "{name}([[1], [2]], 1, 9).T" + _THEN + "array([[1., 9.]])")
setsamples = _setter(SAMPLES, "{name}([[5, 6, 7]], [0, 2], [1, 2])" + _THEN + "array([[1., 6., 2.]])")
setsignals = _setter(SIGNALS, "{name}(Cell([1, 2]), 0, Cell([3, 4]))" + _THEN + "{{[3]  [4]}}")
settimesteps = _setter(STEPS, "{name}(Cell([5, 6]), 1, Cell([0]))" + _THEN + "{{[5]  [0]}}")
catelements = _joiner(ELEMENTS, "{name}(Cell([1, 2]), Cell([3, 4]))" + _THEN + "{{[1; 3]  [2; 4]}}")
catsamples = _joiner(SAMPLES, '{name}(Cell([1, 2]), Cell([3]), "pad", 0)' + _THEN + "{{[1 3]  [2 0]}}")
catsignals = _joiner(SIGNALS, "{name}(Cell([1, 2]), Cell([3, 4])).shape" + _THEN + "(2, 2)")
cattimesteps = _joiner(STEPS, "{name}(Cell([1, 2]), Cell([3]))" + _THEN + "{{[1]  [2]  [3]}}")
numelements = _counter(ELEMENTS, "{name}([[1, 2, 3]])" + _THEN + "1.0")
numsamples = _counter(SAMPLES, "{name}([[1, 2, 3]])" + _THEN + "3.0")
numsignals = _counter(SIGNALS, "{name}(Cell([1, 2, 3]))" + _THEN + "1.0")
numtimesteps = _counter(STEPS, "{name}(Cell([1, 2, 3]))" + _THEN + "3.0")


@overload
def nnsize(x: Data, *, nargout: Literal[1] = 1) -> float | Array: ...
@overload
def nnsize(x: Data, *, nargout: Literal[2]) -> tuple[float | Array, float]: ...
@overload
def nnsize(x: Data, *, nargout: Literal[3, 4]) -> tuple[Any, ...]: ...
@toolbox_function("N Q TS M")
def nnsize(x: Data, *, nargout: int = 1) -> Any:
    """The numbers of elements, samples, time steps and signals in data.

    Parameters
    ----------
    x : matrix or Cell of matrices
        The data.

    Returns
    -------
    N : float, or M x 1
        The elements of each signal.
    Q, TS, M : float
        With `nargout`, the samples, the time steps and the signals.

    Examples
    --------
    >>> nnsize(nndata(2, 4, 5, 0), nargout=4)
    (2.0, 4.0, 5.0, 1.0)
    """
    return outputs("nnsize", nargout, *_sizes(x, "nnsize"))


@toolbox_function("x", is_random=True)
def nndata(N: ArrayLike, Q: int = 1, TS: int = 1, v: float | None = None) -> Cell:
    """Make data of a given size.

    Parameters
    ----------
    N : int or row of int
        The elements of each signal.
    Q, TS : int, default 1
        The samples and the time steps.
    v : float, optional
        The value of every element. Without it they are random, from 0 to 1.

    Returns
    -------
    x : len(N) x TS Cell
        An N[i] x Q matrix in each cell of row i.

    Examples
    --------
    >>> nndata(1, 2, 3, 0)
    {[0 0]  [0 0]  [0 0]}
    """
    samples, steps = as_count(given(Q, 1), "nndata: Q"), as_count(given(TS, 1), "nndata: TS")
    value, sizes = None if is_skipped(v) else as_number(v, "nndata: v"), as_counts(N, "nndata: N")
    check_size((sizes.sum(), steps, samples), "nndata: the data")
    return _series([_extended(np.empty((size, 0, samples)), steps, value) for size in sizes], steps)


@toolbox_function("c")
def cellmat(A: int = 0, B: int = 0, C: int = 0, D: int = 0, v: float = 0) -> Cell:
    """A cell array of equal matrices.

    Parameters
    ----------
    A, B : int, default 0
        The rows and columns of cells.
    C, D : int, default 0
        The rows and columns of each matrix.
    v : float, default 0
        The value of every element.

    Returns
    -------
    c : A x B Cell
        A C x D matrix in each cell.

    Examples
    --------
    >>> cellmat(1, 2, 1, 3, 7)
    {[7 7 7]  [7 7 7]}
    """
    rows, columns, *inner = (as_count(size, "cellmat: a size") for size in (A, B, C, D))
    check_size((rows, columns, *(max(size, 1) for size in inner)), "cellmat: the result")
    return _series(list(np.full((rows, inner[0], columns, inner[1]), as_number(v, "cellmat: v"))), columns)


@toolbox_function(is_random=True)
def extendts(x: Data, ts: int, v: float | None = None) -> Cell:
    """Lengthen or cut a time series to a number of steps.

    Parameters
    ----------
    x : Cell of matrices
        The series.
    ts : int
        The number of steps that it is to have.
    v : float, optional
        The value of the new steps' elements. Without it they are random, from 0 to 1.

    Returns
    -------
    y : Cell
        The series, with `ts` columns.

    Examples
    --------
    >>> extendts(Cell([1, 2]), 3, np.nan)
    {[1]  [2]  [nan]}
    """
    steps, value = as_count(ts, "extendts: ts"), None if is_skipped(v) else as_number(v, "extendts: v")
    return _series([_extended(signal, steps, value) for signal in _signals(x, "extendts: x")], steps)


@toolbox_function(roles={1: Role.INDEX, 2: Role.INDEX})
def tapdelay(x: Data, i: int, ts: int, delays: ArrayLike) -> Array:
    """What a delay line holds at one step: a signal's values at ts - delays, one below the other.

    Parameters
    ----------
    x : Cell of matrices
        The series.
    i, ts : int
        The signal and the step, counting from 0 (in a MATLAB script, from 1).
    delays : row of int
        How many steps back each tap lies.

    Returns
    -------
    y : matrix
        The rows of each tap in turn, and a column per sample.

    Examples
    --------
    >>> tapdelay(Cell([5, 6, 7]), 0, 2, [0, 2]).T
    array([[7., 5.]])
    """
    signals, step = _signals(x, "tapdelay: x"), as_count(ts, "tapdelay: ts")
    signal = signals[_within(as_count(i, "tapdelay: i"), len(signals), SIGNALS, "tapdelay")[0]]
    if (steps := step - as_counts(delays, "tapdelay: delays")).min(initial=0) < 0:
        raise ArgumentError(f"tapdelay: at step {counted(step)}, the longest delay that can be is {step}.")
    taps: Array = signal[:, _within(steps, signal.shape[1], STEPS, "tapdelay")].swapaxes(0, 1)
    return taps.reshape(len(steps) * len(signal), signal.shape[2])


@overload
def nncell2mat(x: Data, *, nargout: Literal[1] = 1) -> Array: ...
@overload
def nncell2mat(x: Data, *, nargout: Literal[2]) -> tuple[Array, Array]: ...
@overload
def nncell2mat(x: Data, *, nargout: Literal[3]) -> tuple[Array, Array, Array]: ...
@toolbox_function("y i j")
def nncell2mat(x: Data, *, nargout: int = 1) -> Any:
    """Join a cell array into one matrix, and give the sizes by which ``mat2cell`` splits it again.

    Parameters
    ----------
    x : Cell of matrices, or matrix
        The data.

    Returns
    -------
    y : matrix
        The matrices as their cells lie.
    i, j : rows
        With `nargout`, the height of each row of cells, and the width of each column.

    Examples
    --------
    >>> nncell2mat(Cell([1, 2]), nargout=3)
    (array([[1., 2.]]), array([[1.]]), array([[1., 1.]]))
    """
    cells = x if isinstance(x, Cell) else Cell([as_matrix(x, "nncell2mat: x")])
    edges = (cells[:, :1], cells[:1, :])
    sizes = ([[as_matrix(item, "nncell2mat: x").shape[axis] for item in edge]] for axis, edge in enumerate(edges))
    return outputs("nncell2mat", nargout, cells.to_matrix().copy(), *(np.array(row, dtype=float) for row in sizes))


@toolbox_function("n")
def numfinite(x: Data) -> float:
    """Count the values that are neither NaN nor infinite.

    Parameters
    ----------
    x : matrix or Cell of matrices
        The data.

    Returns
    -------
    n : float
        How many there are.

    Examples
    --------
    >>> numfinite([1, np.nan, np.inf])
    1.0
    """
    return float(np.isfinite(joined(x, "numfinite: x")).sum())


@toolbox_function("n")
def numnan(x: Data) -> float:
    """Count the values that are NaN.

    Parameters
    ----------
    x : matrix or Cell of matrices
        The data.

    Returns
    -------
    n : float
        How many there are.

    Examples
    --------
    >>> numnan(Cell([1, np.nan]))
    1.0
    """
    return float(np.isnan(joined(x, "numnan: x")).sum())


@toolbox_function("c")
@np.errstate(all="ignore")
def nncorr(a: Data, b: Data | None = None, maxlag: int | None = None, flag: str = "none") -> Array | Cell:
    """Cross-correlate time series: c(k) = sum over t of a(t + k) b(t), for k from -maxlag to maxlag.

    NaN counts as 0, and the samples of a sequence are summed over.

    Parameters
    ----------
    a, b : matrices with a column per step, or Cells; b is optional
        The series, with N and M elements. Without b, a is compared with itself.
    maxlag : int, optional
        By default, one less than the number of steps.
    flag : "none", "biased", "unbiased" or "coeff", default "none"
        Divide by nothing, by the number of steps, by the number of products, or so that a series has 1 with itself.

    Returns
    -------
    c : N x M Cell of rows
        For each element of a and each of b. For two single rows, it is that one row.

    Examples
    --------
    >>> nncorr([1, 2], [1, 3], 1)
    array([[3., 7., 2.]])
    """
    left, right = (_over_time(x) for x in (a, a if b is None or is_skipped(b) else b))
    if left.shape[1:] != right.shape[1:] or not left.size * right.size:
        raise SizeError("nncorr: a and b need the same numbers of steps and of samples, and at least one.")
    steps, samples = left.shape[1:]
    most = as_count(given(maxlag, steps - 1), "nncorr: maxlag")
    check_size((len(left), len(right), 2 * most + 1), "nncorr: the result")
    lags = np.arange(-most, most + 1)
    sums = np.zeros((len(left), len(right), len(lags)))
    for lag in range(-min(most, steps - 1), min(most, steps - 1) + 1):
        late, early = slice(max(lag, 0), steps + lag), slice(max(-lag, 0), steps - lag)
        sums[:, :, most + lag] = left[:, late].reshape(len(left), -1) @ right[:, early].reshape(len(right), -1).T
    lengths = [np.sqrt(np.square(x).sum(axis=(1, 2))) for x in (left, right)]
    divisors = {
        "none": 1,
        "biased": steps * samples,
        "unbiased": np.maximum(steps - np.abs(lags), 1) * samples,
        "coeff": np.outer(*lengths)[:, :, None],
    }
    if not isinstance(flag, str) or flag not in divisors:
        raise ArgumentError(f"nncorr: flag must be one of {', '.join(divisors)}.")
    sums /= divisors[flag]
    is_one_row = sums.shape[:2] == (1, 1) and not isinstance(a, Cell) and not isinstance(b, Cell)
    return sums[0] if is_one_row else Cell.from_signals(list(sums[:, None]))


def _over_time(x: Any) -> Array:
    """Indexed (element, step, sample), with 0 for NaN."""
    signals = _signals(x, "nncorr: a series") if isinstance(x, Cell) else [as_matrix(x, "nncorr: a series")[:, :, None]]
    whole = np.concatenate(signals or [np.empty((0, 0, 0))])
    return np.where(np.isnan(whole), 0, whole)
