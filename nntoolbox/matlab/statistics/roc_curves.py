"""ROC curves and their kin."""

from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.matlab.base.arguments import (
    choice,
    named_options,
    quiet,
)
from nntoolbox.matlab.statistics import forms
from nntoolbox.matlab.statistics.groups import groups_of, names_in
from nntoolbox.matlab.statistics.inputs import as_column, check_rows, real_matrix, real_vector
from nntoolbox.matlab.values import (
    Matrix,
    cell_of,
    first_outputs,
)

# Of the counts of true positives, false negatives, false positives and true negatives.
_CRITERIA: dict[str, Callable[..., Any]] = {
    "tp": lambda tp, fn, fp, tn: tp,
    "fn": lambda tp, fn, fp, tn: fn,
    "fp": lambda tp, fn, fp, tn: fp,
    "tn": lambda tp, fn, fp, tn: tn,
    "tp+fp": lambda tp, fn, fp, tn: tp + fp,
    "rpp": lambda tp, fn, fp, tn: (tp + fp) / (tp + fn + fp + tn),
    "rnp": lambda tp, fn, fp, tn: (tn + fn) / (tp + fn + fp + tn),
    "accu": lambda tp, fn, fp, tn: (tp + tn) / (tp + fn + fp + tn),
    **dict.fromkeys(("tpr", "sens", "reca"), lambda tp, fn, fp, tn: tp / (tp + fn)),
    **dict.fromkeys(("fnr", "miss"), lambda tp, fn, fp, tn: fn / (tp + fn)),
    **dict.fromkeys(("fpr", "fall"), lambda tp, fn, fp, tn: fp / (tn + fp)),
    **dict.fromkeys(("tnr", "spec"), lambda tp, fn, fp, tn: tn / (tn + fp)),
    **dict.fromkeys(("ppv", "prec"), lambda tp, fn, fp, tn: tp / (tp + fp)),
    "npv": lambda tp, fn, fp, tn: tn / (tn + fn),
    "f1score": lambda tp, fn, fp, tn: 2 * tp / (2 * tp + fp + fn),
}


def _counts_above(scores: Matrix, thresholds: Matrix, weights: Matrix) -> Matrix:
    """The weight of the scores that reach each threshold, after a first 0 for rejecting all."""
    order = np.argsort(-scores)
    totals = np.append(0, weights[order].cumsum())
    return np.append(0, totals[np.searchsorted(-scores[order], -thresholds, "right")])


def _classes(labels: Any, posclass: Any, negclass: Any) -> tuple[Matrix, int, list[int], list[str]]:
    """Each label's code, the positive class, the negative ones, and the names of all."""
    groups = groups_of(labels, "perfcurve: the labels")

    def codes_of(classes: Any) -> list[int]:
        names = [
            {"true": "1", "false": "0"}.get(n, n) if n not in groups.names else n
            for n in names_in(classes, "perfcurve: a class")
        ]
        if not names or set(names) - set(groups.names):
            raise ArgumentError(f"perfcurve: the class {', '.join(names)} is not among the labels.")
        return [groups.names.index(name) for name in names]

    positive, *more = codes_of(posclass)
    is_all = negclass is None or (isinstance(negclass, str) and negclass == "all")
    negatives = [k for k in np.flatnonzero(groups.sizes).tolist() if k != positive] if is_all else codes_of(negclass)
    if more or not negatives or positive in negatives:
        raise ArgumentError("perfcurve: expected one positive class, and labels of at least one other.")
    return groups.codes, positive, negatives, groups.names


@base_function("X Y T AUC OPTROCPT SUBY SUBYNAMES", plain=forms.perfcurve)
@quiet
def perfcurve(labels: Any, scores: Any, posclass: Any, *options: Any, nargout: int = 1) -> Any:
    """The ROC curve of scores for a class, its thresholds, its area, its best point, and Y for each negative class.

    The options are ``"XCrit"``, ``"YCrit"``, ``"NegClass"``, ``"Weights"``, ``"Cost"``, ``"Prior"`` and
    ``"ProcessNaN"``.
    """
    chosen = named_options(
        "perfcurve", options, XCrit="fpr", YCrit="tpr", NegClass=None, Weights=None, Cost=[[0, 1], [1, 0]],
        Prior="empirical", ProcessNaN="ignore",
    )  # fmt: skip
    codes, positive, negatives, names = _classes(labels, posclass, chosen["NegClass"])
    values, cost = real_vector(scores, "perfcurve: the scores"), real_matrix(chosen["Cost"], "perfcurve: Cost")
    weights = (
        np.ones(len(values)) if chosen["Weights"] is None else real_vector(chosen["Weights"], "perfcurve: Weights")
    )
    check_rows("perfcurve", labels=len(codes), scores=len(values), Weights=len(weights))
    is_scored = ~np.isnan(values) & np.isin(codes, [positive, *negatives])
    if cost.shape != (2, 2) or not is_scored.any() or not (weights >= 0).all():
        raise ArgumentError("perfcurve: expected scores other than NaN, weights from 0 up and a Cost of 2 x 2.")
    thresholds = np.unique(values[is_scored])[::-1]
    is_nan_wrong = choice("perfcurve", chosen["ProcessNaN"], ("ignore", "addtofalse")) == "addtofalse"

    def split(code: int) -> Matrix:
        """How much of a class is accepted at each threshold, and how much rejected."""
        own = (codes == code) & is_scored
        above, lost = _counts_above(values[own], thresholds, weights[own]), weights[(codes == code) & ~own].sum()
        counts = np.array([above, above[-1] - above])
        counts[int(code == positive)] += is_nan_wrong * lost
        return counts

    hits, alarms = split(positive), np.array([split(code) for code in negatives])
    totals = np.array([hits[:, 0].sum(), alarms.sum(axis=0)[:, 0].sum()])
    scale = _prior(chosen["Prior"], totals) / totals * totals.sum()
    x_name, y_name = (choice("perfcurve", chosen[name], _CRITERIA) for name in ("XCrit", "YCrit"))

    def curve(name: str, false: Matrix) -> Any:
        factors = (1, 1) if name in ("tp", "fn", "fp", "tn", "tp+fp") else scale
        return _CRITERIA[name](*(hits * factors[0]), *(false * factors[1]))

    x, y = curve(x_name, alarms.sum(axis=0)), curve(y_name, alarms.sum(axis=0))
    is_drawn, best = ~np.isnan(x + y), np.full(2, np.nan)
    if (_CRITERIA[x_name], _CRITERIA[y_name]) == (_CRITERIA["fpr"], _CRITERIA["tpr"]):
        slope = (cost[1, 0] - cost[1, 1]) / (cost[0, 1] - cost[0, 0]) * (scale * totals)[1] / (scale * totals)[0]
        best = np.array([x, y])[:, np.argmax(np.round(y - slope * x, 12))]
    area = abs(np.trapezoid(y[is_drawn], x[is_drawn]))
    each = np.column_stack([curve(y_name, false) for false in alarms])
    columns = map(as_column, (x, y, np.append(thresholds[0], thresholds)))
    return first_outputs("perfcurve", nargout, *columns, area, best, each, cell_of(names[k] for k in negatives))


def _prior(prior: Any, totals: Matrix) -> Any:
    if isinstance(prior, str):
        prior = totals if choice("perfcurve", prior, ("empirical", "uniform")) == "empirical" else [1, 1]
    if len(shares := real_vector(prior, "perfcurve: Prior")) != 2:
        raise SizeError("perfcurve: Prior needs two numbers, for the positive and the negative class.")
    return shares / shares.sum()
