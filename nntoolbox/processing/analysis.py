"""How well outputs match targets: regression, confusion and receiver operating characteristics."""

from typing import Any

import numpy as np

from nntoolbox.core.arrays import Array, check_size, given, outputs, shape_text
from nntoolbox.core.cell import Cell
from nntoolbox.core.declarations import toolbox_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.sequences import joined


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


@toolbox_function("r m b")
@np.errstate(all="ignore")
def regression(t: Any, y: Any, mode: str | None = None, *, nargout: int = 1) -> Any:
    """Fit y = m t + b to each row, or with ``"one"`` to all of them together.

    Returns ``r, m, b``: the correlation, slope and offset, as floats for one row and as columns for several.

    >>> regression([1, 2, 3], [3, 5, 7], nargout=3)
    (1.0, 2.0, 1.0)
    """
    targets, actual = _pair("regression", t, y)
    if given(mode, "one") != "one":
        raise ArgumentError(f"regression: the third argument can only be 'one', got {mode!r}.")
    if mode:
        targets, actual = targets.reshape(1, -1), actual.reshape(1, -1)
    known = np.isfinite(targets) & np.isfinite(actual)
    means = [np.where(known, x, 0).sum(axis=1) / known.sum(axis=1) for x in (targets, actual)]
    dt, dy = (np.where(known, x - mean[:, None], 0) for x, mean in zip((targets, actual), means, strict=True))
    both, of_t, of_y = (dt * dy).sum(axis=1), (dt * dt).sum(axis=1), (dy * dy).sum(axis=1)
    results = both / np.sqrt(of_t * of_y), both / of_t, means[1] - both / of_t * means[0]
    return outputs("regression", nargout, *(x.item() if x.size == 1 else x[:, None] for x in results))


@toolbox_function("c cm ind per")
@np.errstate(all="ignore")
def confusion(targets: Any, actual: Any, *, nargout: int = 1) -> Any:
    """Compare classes, given as columns with a largest element, as one row that is cut at 0.5, or as class numbers.

    Returns
    -------
    c : float
        The fraction of samples that are misclassified.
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
    known = ~np.isnan(t + y).any(axis=0)
    if are_class_numbers(t):
        check_size([count := int(np.nanmax(t))] * 2, "confusion: the matrix")
        wanted, found = (np.nan_to_num(x[0]).round().clip(1, count).astype(int) - 1 for x in (t, y))
    else:
        count = max(len(t), 2)
        wanted, found = ((x[0] >= 0.5).astype(int) if len(x) == 1 else x.argmax(axis=0) for x in (t, y))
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


@toolbox_function("tpr fpr thresholds")
def roc(targets: Any, actual: Any, *, nargout: int = 1) -> Any:
    """The true and false positive rates as the threshold falls: ``tpr, fpr, thresholds``.

    Each is a row for one class, and a `Cell` of rows for several.

    >>> roc([0, 1], [0.2, 0.8], nargout=2)
    (array([[0., 0., 1., 1., 1.]]), array([[0., 0., 0., 1., 1.]]))
    """
    curves = [_curve(t, y) for t, y in zip(*_pair("roc", targets, actual), strict=True)]
    return outputs("roc", nargout, *(curves[0] if len(curves) == 1 else map(Cell, zip(*curves, strict=True))))
