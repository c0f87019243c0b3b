"""How well outputs match targets: regression, confusion and receiver operating characteristics."""

from __future__ import annotations

from typing import Any, Literal, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike

from nntoolbox.core.arrays import Array, Indices, Mask, check_size, given, outputs, shape_text
from nntoolbox.core.cell import Cell, brief
from nntoolbox.core.declarations import toolbox_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.messages import transposed, warn
from nntoolbox.core.sequences import joined

MatrixOrCell: TypeAlias = ArrayLike | Cell
ByRow: TypeAlias = float | Array
Curves: TypeAlias = Array | Cell


def are_class_numbers(targets: Array) -> bool:
    """Whether the targets are one row of 1, 2, 3 and so on, which `ind2vec` has not coded yet."""
    if len(targets) != 1:
        return False
    known = targets[~np.isnan(targets)]
    return bool(known.size and known.min() >= 1 and 1 < known.max() < np.inf and (known == known.round()).all())


def _pair(function: str, targets: Any, actual: Any) -> tuple[Array, Array]:
    t, y = joined(targets, f"{function}: the targets"), joined(actual, f"{function}: the outputs")
    if t.shape != y.shape or not len(t):
        raise SizeError(
            f"{function}: the targets are {shape_text(t.shape)} and the outputs {shape_text(y.shape)}; "
            "they need one size, with at least one row."
        )
    return t, y


@overload
def regression(t: MatrixOrCell, y: MatrixOrCell, mode: str | None = None, *, nargout: Literal[1] = 1) -> ByRow: ...
@overload
def regression(
    t: MatrixOrCell, y: MatrixOrCell, mode: str | None = None, *, nargout: Literal[2]
) -> tuple[ByRow, ByRow]: ...
@overload
def regression(
    t: MatrixOrCell, y: MatrixOrCell, mode: str | None = None, *, nargout: Literal[3]
) -> tuple[ByRow, ByRow, ByRow]: ...
@toolbox_function("r m b")
@np.errstate(all="ignore")
def regression(t: MatrixOrCell, y: MatrixOrCell, mode: str | None = None, *, nargout: int = 1) -> Any:
    """Fit a line y = m t + b to the outputs against the targets, by least squares.

    A perfect network has r = 1, m = 1 and b = 0. Pairs that are not finite are left out.

    Parameters
    ----------
    t, y : S x Q matrices or Cells of them
        The targets and the outputs.
    mode : "one", optional
        Fit one line to all the rows together, instead of one to each.

    Returns
    -------
    r : float, or S x 1 matrix for several rows
        The correlation coefficient.
    m, b : as r
        With ``nargout=3``: the slope and the offset.

    Examples
    --------
    >>> regression([1, 2, 3], [3, 5, 7], nargout=3)
    (1.0, 2.0, 1.0)
    """
    targets, actual = _pair("regression", t, y)
    if given(mode, "one") != "one":
        raise ArgumentError(f"regression: the third argument can only be 'one', got {brief(mode)}.")
    if mode:
        targets, actual = targets.reshape(1, -1), actual.reshape(1, -1)
    known = np.isfinite(targets) & np.isfinite(actual)
    means = [np.where(known, x, 0).sum(axis=1) / known.sum(axis=1) for x in (targets, actual)]
    dt, dy = (np.where(known, x - mean[:, None], 0) for x, mean in zip((targets, actual), means, strict=True))
    both, of_t, of_y = (dt * dy).sum(axis=1), (dt * dt).sum(axis=1), (dy * dy).sum(axis=1)
    results = both / np.sqrt(of_t * of_y), both / of_t, means[1] - both / of_t * means[0]
    return outputs("regression", nargout, *(x.item() if x.size == 1 else x[:, None] for x in results))


def _check_classes(function: str, t: Array) -> None:
    """Refuse targets that are not a 1 for each sample's class and 0 for the others, more or less."""
    if t.shape[1] == 1 and len(t) > 1 and ((t >= 0.5).sum() > 1 or (t >= 1.5).any()):
        raise SizeError(
            f"{function}: the targets are one column, which is one sample of several classes at once. "
            f"Samples are columns: pass {transposed('t')} and {transposed('y')}."
        )
    if len(t) == 1 and (t >= 1.5).any():
        raise ArgumentError(
            f"{function}: one row of targets is read as 1 for a class and 0 for the rest, but these run from "
            f"{np.nanmin(t):g} to {np.nanmax(t):g}. Number the classes from 1, and code them with ind2vec."
        )


def _are_whole(numbers: Array) -> bool:
    return bool((np.isfinite(numbers) & (numbers == numbers.round())).all())


def _classes(t: Array, y: Array, known: Mask) -> tuple[int, Indices, Indices]:
    """The number of classes, and each sample's class by the targets and by the outputs, counting from 0."""
    if are_class_numbers(t) or ((t[:, known] == 1).all() and are_class_numbers(y)):
        # Outputs that are class numbers themselves may name a class that no target has. Others go to the nearest.
        named = y[0, known] if _are_whole(y[0, known]) else np.ones(1)
        if named.min(initial=1) < 1:
            raise ArgumentError(
                f"confusion: class numbers count from 1, as vec2ind gives them, but an output is {named.min():g}."
            )
        check_size([count := int(max(np.nanmax(t), named.max(initial=1)))] * 2, "confusion: the matrix")
        wanted, found = (np.nan_to_num(x[0]).round().clip(1, count).astype(np.intp) - 1 for x in (t, y))
        return count, wanted, found
    _check_classes("confusion", t)
    if len(t) > 1:
        return len(t), t.argmax(axis=0), y.argmax(axis=0)
    if (t <= -0.5).any() and ((y > 0) & (y < 0.5)).any():
        warn("confusion: one row is cut at 0.5, not at 0. For targets of -1 and 1, pass (t + 1) / 2 and (y + 1) / 2.")
    return 2, (t[0] >= 0.5).astype(np.intp), (y[0] >= 0.5).astype(np.intp)


@overload
def confusion(targets: MatrixOrCell, actual: MatrixOrCell, *, nargout: Literal[1] = 1) -> float: ...
@overload
def confusion(targets: MatrixOrCell, actual: MatrixOrCell, *, nargout: Literal[2]) -> tuple[float, Array]: ...
@overload
def confusion(targets: MatrixOrCell, actual: MatrixOrCell, *, nargout: Literal[3]) -> tuple[float, Array, Cell]: ...
@overload
def confusion(
    targets: MatrixOrCell, actual: MatrixOrCell, *, nargout: Literal[4]
) -> tuple[float, Array, Cell, Array]: ...
@toolbox_function("c cm ind per")
@np.errstate(all="ignore")
def confusion(targets: MatrixOrCell, actual: MatrixOrCell, *, nargout: int = 1) -> Any:
    """Count how the samples of each class were classified.

    Parameters
    ----------
    targets, actual : S x Q matrices or Cells of them
        The targets and the outputs. A sample's class is the row of its largest element. A single row is two
        classes, cut at 0.5, unless it holds class numbers 1, 2, 3 and so on. Samples with NaN are left out.

    Returns
    -------
    c : float
        The fraction of samples that are misclassified. Pass ``nargout=2``, 3 or 4 for the others.
    cm : S x S matrix
        ``cm[i, j]`` counts the samples of class i that were put in class j.
    ind : S x S Cell
        The numbers of those samples, counting from 1 as MATLAB's do.
    per : S x 4 matrix
        For each class: the false negatives among the negative outputs, the false positives and the true
        positives among the positive outputs, and the true negatives among the negative outputs.

    Examples
    --------
    >>> confusion([1, 1, 0, 0], [0.9, 0.2, 0.1, 0.3], nargout=2)
    (0.25, array([[2., 0.],
           [1., 1.]]))
    """
    t, y = _pair("confusion", targets, actual)
    known = np.asarray(~np.isnan(t + y).any(axis=0))
    count, wanted, found = _classes(t, y, known)
    pairs = np.where(known, wanted * count + found, -1)
    cm = np.bincount(pairs[known], minlength=count * count).reshape(count, count).astype(float)
    wrong = float(1 - np.trace(cm) / cm.sum())
    if nargout <= 2:
        return outputs("confusion", nargout, wrong, cm)
    ind = Cell.from_rows([np.flatnonzero(pairs == i * count + j)[None] + 1 for j in range(count)] for i in range(count))
    hits, positive = np.diag(cm), cm.sum(axis=0)
    missed, negative = cm.sum(axis=1) - hits, cm.sum() - positive
    per = np.column_stack([missed / negative, 1 - hits / positive, hits / positive, 1 - missed / negative])
    return outputs("confusion", nargout, wrong, cm, ind, np.nan_to_num(per))


def _curve(t: Array, y: Array) -> tuple[Array, Array, Array]:
    known = ~np.isnan(t + y)
    positive, scores = t[known] > 0.5, y[known]
    thresholds = np.unique(np.concatenate([scores, [0.0, 1.0]]))[::-1]

    def share_above(members: Array) -> Array:
        above = len(members) - np.searchsorted(np.sort(members), thresholds, side="right")
        shares: Array = np.array([[*above, len(members)]], dtype=float) / max(len(members), 1)
        return shares

    return share_above(scores[positive]), share_above(scores[~positive]), np.append(thresholds, thresholds[-1])[None]


@overload
def roc(targets: MatrixOrCell, actual: MatrixOrCell, *, nargout: Literal[1] = 1) -> Curves: ...
@overload
def roc(targets: MatrixOrCell, actual: MatrixOrCell, *, nargout: Literal[2]) -> tuple[Curves, Curves]: ...
@overload
def roc(targets: MatrixOrCell, actual: MatrixOrCell, *, nargout: Literal[3]) -> tuple[Curves, Curves, Curves]: ...
@toolbox_function("tpr fpr thresholds")
def roc(targets: MatrixOrCell, actual: MatrixOrCell, *, nargout: int = 1) -> Any:
    """The receiver operating characteristic: what each class gains and risks as its threshold falls.

    Parameters
    ----------
    targets : S x Q matrix or Cell of them
        1 for a sample's class and 0 for the others.
    actual : S x Q matrix or Cell of them
        The outputs. A sample is put in a class where its output is above the threshold.

    Returns
    -------
    tpr : row, or 1 x S Cell of rows for several classes
        The true positive rates: the share of a class's samples that are put in it.
    fpr, thresholds : as tpr
        With ``nargout=3``: the share of the other samples that are put in it, and the thresholds.

    Examples
    --------
    >>> roc([0, 1], [0.2, 0.8], nargout=2)
    (array([[0., 0., 1., 1., 1.]]), array([[0., 0., 0., 1., 1.]]))
    """
    t, y = _pair("roc", targets, actual)
    _check_classes("roc", t)
    curves = list(map(_curve, t, y))
    return outputs("roc", nargout, *(curves[0] if len(curves) == 1 else map(Cell, zip(*curves, strict=True))))
