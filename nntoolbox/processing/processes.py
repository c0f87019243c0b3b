"""Processing functions: each is fitted to data once, and then applied to other data or reversed."""

from collections.abc import Callable
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import ArrayLike

from nntoolbox.core import infer
from nntoolbox.core.arrays import (
    Array,
    as_array,
    as_counts,
    as_indices,
    as_number,
    check_size,
    outputs,
    refuse_infinite,
    row_ranges,
    shape_text,
)
from nntoolbox.core.cell import Cell
from nntoolbox.core.declarations import toolbox_function
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError, SizeError, UnknownNameError
from nntoolbox.core.kinds import REALS, STRUCT, Kind
from nntoolbox.core.messages import counted, transposed, worded
from nntoolbox.core.registry import Parameter, Record
from nntoolbox.core.sequences import joined, map_matrices, map_stacked
from nntoolbox.core.struct import Parameters, Struct
from nntoolbox.processing.mappings import FlagUnknowns, Mapping, Project, Scale, Select


class ProcessSettings(Parameters):
    """What a processing function found in its data, or its parameters. Row indices count from 0."""

    __index_fields__ = frozenset({"keep", "remove", "ind"})


class Process(Record):
    """A function that finds settings in data, and the `Mapping` that those settings stand for."""

    kind = "processing function"
    parameters_type = ProcessSettings
    parameters_home = "processParams"
    usage = """
        Name it in an input's or output's ``processFcns``, or call it::

            y, ps = {name}(x)                # find the settings ps in x, and apply them
            y = {name}("apply", x, ps)       # treat other data in the same way
            x = {name}("reverse", y, ps)     # undo it
            d = {name}("dy_dx", x, y, ps)    # a Cell with the matrix dy/dx of each sample; y may be empty
            d = {name}("dx_dy", x, y, ps)    # the same for the reverse
            d = {name}("dx", x, y, ps)       # version 6: dy/dx as an array with a page per sample; "dy" is dx/dy

        Parameters
        ----------
        x : R x Q matrix or Cell of them
            The data, a column per sample. NaN stands for an unknown value.
        *arguments, **parameters
            The parameters below: in order, as names and values, as a `Struct`, or as keywords.

        Returns
        -------
        y : matrix or Cell, as x is
            The processed data. With ``nargout=1`` it comes alone.
        ps : Struct
            The settings. Keep them: new inputs need the same treatment as those that were trained on.
        """

    def __init__(
        self, find_settings: Callable[..., Struct], mapping: Callable[[Struct], Mapping], **parameters: Parameter
    ) -> None:
        super().__init__(find_settings, parameters)
        self._find_settings, self.mapping = find_settings, mapping

    def known_fields(self, struct: Any) -> dict[str, Any]:
        """Settings hold the parameters that they were made with, and may stand for them."""
        if "xrows" in struct:
            return {name: struct[name] for name in self.defaults if name in struct}
        return super().known_fields(struct)

    @np.errstate(all="ignore")
    def fit(self, x: Array, parameters: Struct) -> ProcessSettings:
        """The settings for this data."""
        given = vars(parameters)
        if given.keys() != self.defaults.keys():
            given = self.defaults | self.changes((parameters,), {})
        found = self._find_settings(x, **given)
        return ProcessSettings({"name": self.name, "xrows": len(x), "yrows": len(x), **vars(found)})

    @overload
    def __call__(self, x: Literal["apply", "reverse"], data: Cell, ps: Struct, /) -> Cell: ...
    @overload
    def __call__(self, x: Literal["apply", "reverse"], data: ArrayLike, ps: Struct, /) -> Array: ...
    @overload
    def __call__(self, x: Cell, *arguments: Any, nargout: Literal[2] = 2, **parameters: Any) -> tuple[Cell, Struct]: ...
    @overload
    def __call__(self, x: Cell, *arguments: Any, nargout: Literal[1], **parameters: Any) -> Cell: ...
    @overload
    def __call__(
        self, x: ArrayLike, *arguments: Any, nargout: Literal[2] = 2, **parameters: Any
    ) -> tuple[Array, Struct]: ...
    @overload
    def __call__(self, x: ArrayLike, *arguments: Any, nargout: Literal[1], **parameters: Any) -> Array: ...
    def __call__(self, x: Any, *arguments: Any, nargout: int | None = None, **parameters: Any) -> Any:
        if isinstance(x, str):
            return outputs(f"{self.name}({x!r}, ...)", nargout or 1, self._answer(x, *arguments, **parameters))
        what = f"{self.name}: x"
        settings = self.fit(refuse_infinite(joined(x, what), what), self.merged(arguments, parameters))
        return outputs(self.name, nargout or 2, self.apply(x, settings), settings)

    def _answer(self, request: str, data: Any = None, ps: Any = None, *more: Any) -> Any:
        if request in ("pdefaults", "defaultParam"):
            return self.parameters()
        if request in ("name", "pnames"):
            return self.name if request == "name" else Cell(list(self.defaults))
        if request in ("dy_dx", "dx_dy", "dx", "dy"):
            if len(more) != 1:
                raise ArgumentTypeError(f"{self.name}({request!r}, x, y, ps) needs x, y and the settings.")
            return self._derivatives(request, joined(data, f"{self.name}: x"), *more)
        if request.lower() not in ("apply", "reverse"):
            raise UnknownNameError(
                f"{self.name}: expected numbers, 'apply', 'reverse', 'dy_dx' or 'dx_dy', got {request!r}."
            )
        if more:
            raise ArgumentTypeError(f"{self.name}({request!r}, x, ps) takes nothing more: ps holds the parameters.")
        return self._use(request.lower(), data, ps)

    def _derivatives(self, request: str, x: Array, ps: Any) -> Array | Cell:
        check_size((len(self._use("apply", x, ps)), *x.shape), f"{self.name}: the derivatives")
        mapping, is_forward = self.mapping(ps), request in ("dy_dx", "dx")
        matrix = mapping.slopes(len(x)) if is_forward else mapping.backward(np.eye(len(x))).T
        pages = np.repeat(matrix[:, :, None], x.shape[1], axis=2)
        if isinstance(mapping, FlagUnknowns):  # An unknown value has no effect.
            pages *= ~np.isnan(x if is_forward else x[:, None])
        return pages if request in ("dx", "dy") else Cell.from_signals([pages.swapaxes(1, 2)])

    def apply(self, x: Any, ps: Any) -> Any:
        """The same as ``f("apply", x, ps)``."""
        return self._use("apply", x, ps)

    def reverse(self, y: Any, ps: Any) -> Any:
        """The same as ``f("reverse", y, ps)``."""
        return self._use("reverse", y, ps)

    def _use(self, direction: str, data: Any, ps: Any) -> Any:
        if not isinstance(ps, Struct) or vars(ps).get("name", self.name) != self.name:
            taken = worded("y, ps", "[y, ps]")
            raise ArgumentTypeError(f"{self.name}({direction!r}, x, ps) needs the ps of {taken} = {self.name}(x).")
        rows = vars(ps).get("xrows" if direction == "apply" else "yrows")
        mapping, what = self.mapping(ps), f"{self.name}: the data"

        def checked(matrix: Array) -> Array:
            # The settings of one row serve any number of rows, as they do in MATLAB.
            if rows is None or len(matrix) == rows or (rows == 1 and isinstance(mapping, Scale)):
                return mapping.apply(matrix) if direction == "apply" else mapping.reverse(matrix)
            if not isinstance(data, Cell) and np.ndim(data) == 1 and matrix.size == rows:
                return checked(matrix.T)
            fix = f" Samples are columns: pass {transposed('x')}." if matrix.shape[1] == rows else ""
            raise SizeError(f"{self.name}: the settings are for {rows:g} rows, got {shape_text(matrix.shape)}.{fix}")

        # Settings that were found in a cell array of several rows hold those rows one below the other.
        is_stacked = isinstance(data, Cell) and sum(map(len, data.to_signals(what))) == rows
        return map_stacked(checked, data, what) if is_stacked else map_matrices(checked, data, what)


def _process(
    mapping: Callable[[Struct], Mapping], **parameters: Parameter
) -> Callable[[Callable[..., Struct]], Process]:
    return lambda find_settings: Process(find_settings, mapping, **parameters)


def _column(value: Any) -> Array:
    return as_array(value, "the settings").reshape(-1, 1)


def _scaling(offset: Array, gain: Array, shift: Any) -> Scale:
    """A row that had no finite spread is left alone."""
    alone = ~np.isfinite(gain) | (gain == 0) | ((gain == 1) & (offset == _column(shift)))
    return Scale(np.where(alone, 0.0, offset), np.where(alone, 1.0, gain), np.where(alone, 0.0, _column(shift)))


@np.errstate(all="ignore")
def _range_mapping(ps: Struct) -> Scale:
    if "gain" in ps:
        return _scaling(_column(ps.xoffset), _column(ps.gain), ps.ymin)
    return _scaling(_column(ps.xmin), (ps.ymax - ps.ymin) / (_column(ps.xmax) - _column(ps.xmin)), ps.ymin)


def _outputs_returned(given: list[Kind]) -> int:
    """The settings come too, unless the call is to "apply" or "reverse" them."""
    return 1 if given and given[0].family == "text" else 2


@toolbox_function("y ps", infer.if_numbers(REALS), infer.if_numbers(STRUCT), returns=_outputs_returned)
@_process(
    _range_mapping,
    ymin=Parameter(-1, "What each row's least value becomes."),
    ymax=Parameter(1, "What its greatest value becomes."),
)
def mapminmax(x: Array, ymin: Any, ymax: Any) -> Struct:
    """Map each row's range to [ymin, ymax]: y = (x - xmin) (ymax - ymin) / (xmax - xmin) + ymin.

    A constant row is left alone.

    Examples
    --------
    >>> y, ps = mapminmax([1, 2, 5])
    >>> y
    array([[-1. , -0.5,  1. ]])
    >>> mapminmax("reverse", [0], ps)
    array([[3.]])
    """
    ymin, ymax = as_number(ymin, "mapminmax: ymin"), as_number(ymax, "mapminmax: ymax")
    if not ymin < ymax:
        raise ArgumentError(f"mapminmax: ymin must be below ymax, got {ymin:g} and {ymax:g}.")
    xmin, xmax = np.hsplit(row_ranges(x), 2)
    gain = (ymax - ymin) / (xmax - xmin)
    scaled = np.isfinite(gain) & (gain > 0)
    return Struct(
        xmax=xmax.copy(), xmin=xmin.copy(), xrange=xmax - xmin, ymax=ymax, ymin=ymin, yrange=ymax - ymin,
        gain=np.where(scaled, gain, 1.0), xoffset=np.where(scaled, xmin, ymin), no_change=not scaled.any(),
    )  # fmt: skip


@np.errstate(all="ignore")
def _spread_mapping(ps: Struct) -> Scale:
    if "gain" in ps:
        return _scaling(_column(ps.xoffset), _column(ps.gain), ps.ymean)
    return _scaling(_column(ps.xmean), ps.ystd / _column(ps.xstd), ps.ymean)


def _known_means(x: Array) -> Array:
    means: Array = np.nansum(x, axis=1, keepdims=True) / (~np.isnan(x)).sum(axis=1, keepdims=True)
    return means


@toolbox_function("y ps", infer.if_numbers(REALS), infer.if_numbers(STRUCT), returns=_outputs_returned)
@_process(
    _spread_mapping,
    ymean=Parameter(0, "The mean that each row gets."),
    ystd=Parameter(1, "The standard deviation that each row gets."),
)
def mapstd(x: Array, ymean: Any, ystd: Any) -> Struct:
    """Give each row a mean and a standard deviation: y = (x - xmean) ystd / xstd + ymean.

    A constant row is left alone.

    Examples
    --------
    >>> mapstd([1, 2, 3])[0]
    array([[-1.,  0.,  1.]])
    """
    ymean, ystd = as_number(ymean, "mapstd: ymean"), as_number(ystd, "mapstd: ystd")
    if not ystd > 0:
        raise ArgumentError(f"mapstd: ystd must be positive, got {ystd:g}.")
    xmean, counts = _known_means(x), (~np.isnan(x)).sum(axis=1, keepdims=True)
    xstd = np.sqrt(np.nansum(np.square(x - xmean), axis=1, keepdims=True) / np.maximum(counts - 1, 1))
    xstd[np.diff(row_ranges(x)) == 0] = 0
    scaled = np.isfinite(xstd) & (xstd > 0)
    return Struct(
        xmean=xmean, xstd=xstd, ymean=ymean, ystd=ystd,
        gain=np.where(scaled, ystd / xstd, 1.0), xoffset=np.where(scaled, xmean, ymean), no_change=not scaled.any(),
    )  # fmt: skip


def _projection(ps: Struct) -> Project:
    matrix = np.atleast_2d(ps.transform)
    return Project(matrix, np.atleast_2d(ps.inverseTransform) if "inverseTransform" in ps else np.linalg.pinv(matrix))


@toolbox_function("y ps", returns=_outputs_returned)
@_process(_projection, maxfrac=Parameter(0, "Components with less than this share of the total variance are dropped."))
def processpca(x: Array, maxfrac: Any) -> Struct:
    """Rotate the data to their principal components, which are uncorrelated: y = ps.transform x.

    The largest component comes first. The data are not centred, so apply `mapstd` first.

    Examples
    --------
    >>> y, ps = processpca([[-1, 0, 1], [-2, 0, 2]], 0.01)
    >>> y.shape
    (1, 3)
    """
    maxfrac = as_number(maxfrac, "processpca: maxfrac")
    if not 0 <= maxfrac <= 1:
        raise ArgumentError(f"processpca: the share of the variance must be from 0 to 1, got {maxfrac:g}.")
    known = x[:, np.isfinite(x).all(axis=0)]
    transform = np.eye(len(x))
    if known.any():
        directions, spreads, _ = np.linalg.svd(known, full_matrices=False)
        transform = directions[:, spreads**2 / (spreads @ spreads) >= maxfrac].T
    return Struct(
        yrows=len(transform),
        maxfrac=maxfrac,
        transform=transform,
        inverseTransform=transform.T,
        no_change=not known.any(),
    )


def _unknown_mapping(ps: Struct) -> FlagUnknowns:
    return FlagUnknowns(as_counts(ps.unknown, "fixunknowns: ps.unknown", 1) - 1, _column(ps.xmeans))


@toolbox_function("y ps", returns=_outputs_returned)
@_process(_unknown_mapping)
def fixunknowns(x: Array) -> Struct:
    """Replace NaN by the row's mean, and add a row below that is 0 there and 1 elsewhere.

    The settings `known` and `unknown` hold row numbers from 1, as MATLAB saves them.

    Examples
    --------
    >>> fixunknowns([1, np.nan, 3])[0]
    array([[1., 2., 3.],
           [1., 0., 1.]])
    """
    gaps, numbers = np.isnan(x).any(axis=1), np.arange(1.0, len(x) + 1)[None]
    return Struct(
        yrows=len(x) + int(gaps.sum()), unknown=numbers[:, gaps], known=numbers[:, ~gaps],
        shift=(np.cumsum(gaps) - gaps)[None].astype(float), xmeans=np.nan_to_num(_known_means(x)),
        no_change=not gaps.any(),
    )  # fmt: skip


def _selection(ps: Struct) -> Select:
    filler = np.full((int(ps.xrows), 1), np.nan)
    if np.size(values := vars(ps).get("constants", vars(ps).get("value", []))):
        filler[as_counts(ps.remove, "ps.remove")] = _column(values)
    return Select(as_counts(ps.keep, "ps.keep"), filler)


@toolbox_function("y ps", returns=_outputs_returned)
@_process(_selection, max_range=Parameter(0, "A row is dropped if its values differ by no more than this."))
def removeconstantrows(x: Array, max_range: Any) -> Struct:
    """Drop the rows whose range is at most `max_range`. Reversing puts their values back.

    Examples
    --------
    >>> y, ps = removeconstantrows([[1, 2], [7, 7]])
    >>> y, ps.remove
    (array([[1., 2.]]), array([1]))
    """
    max_range = as_number(max_range, "removeconstantrows: max_range")
    constant = np.diff(row_ranges(x)).ravel() <= max_range
    values = row_ranges(x[constant]).mean(axis=1, keepdims=True)
    return Struct(
        yrows=int((~constant).sum()), max_range=max_range, keep=np.flatnonzero(~constant),
        remove=np.flatnonzero(constant), value=values, constants=values, no_change=not constant.any(),
    )  # fmt: skip


@toolbox_function("y ps", returns=_outputs_returned)
@_process(_selection, ind=Parameter((), "The rows to drop, counting from 0 (from 1 in a MATLAB script)."))
def removerows(x: Array, ind: Any) -> Struct:
    """Drop chosen rows. Reversing gives NaN for them.

    Examples
    --------
    >>> removerows([[1, 2], [3, 4]], [0])[0]
    array([[3., 4.]])
    """
    remove = np.unique(as_indices(ind, "removerows: ind"))
    if remove.size and len(x) and remove[-1] >= len(x):
        raise ArgumentError(
            f"removerows: there is no row {counted(remove[-1])}; the last is row {counted(len(x) - 1)}."
        )
    keep = np.setdiff1d(np.arange(len(x)), remove)
    return Struct(yrows=len(keep), keep=keep, remove=remove, no_change=not remove.size)


@toolbox_function("y ps", returns=_outputs_returned)
@_process(lambda ps: _scaling(np.zeros((1, 1)), np.ones((1, 1)), 0))
def lvqoutputs(x: Array) -> Struct:
    """Leave targets as they are, but note each class's share of them for `initlvq`.

    Examples
    --------
    >>> lvqoutputs([[1, 1, 1, 0], [0, 0, 0, 1]])[1].classRatios.T
    array([[0.75, 0.25]])
    """
    wins = np.bincount(x.argmax(axis=0), minlength=len(x)) if x.size and np.isfinite(x).all() else np.ones(len(x))
    return Struct(no_change=True, classRatios=(wins / wins.sum())[:, None])
