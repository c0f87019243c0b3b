"""How good predictions are: errors, ROC curves and a classifier's rates."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_counts
from nntoolbox.core.cell import duplicate
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.struct import Struct
from nntoolbox.matlab.base.arguments import (
    before_text,
    choice,
    floating,
    named_options,
    quiet,
    take_option,
    to_floating,
)
from nntoolbox.matlab.base.statistics import mean
from nntoolbox.matlab.statistics import forms
from nntoolbox.matlab.statistics.groups import groups_of
from nntoolbox.matlab.statistics.inputs import as_column, check_rows, real_matrix, real_vector, rows_of
from nntoolbox.matlab.statistics.objects import Result
from nntoolbox.matlab.values import (
    Matrix,
    cell_of,
    class_of,
    describe,
    expanded,
    first_outputs,
    method,
    normalized,
    shape_of,
    to_array,
    to_text,
)


def _mean_error(function: str, errors: Matrix, args: Sequence[Any]) -> Matrix:
    args, weights = take_option(args, "Weights")
    if weights is None:
        return to_array(mean(errors, *args))
    shares = real_matrix(weights, f"{function}: Weights")
    if not (shares >= 0).all():
        raise ArgumentError(f"{function}: Weights must not be negative.")
    errors, shares = np.broadcast_arrays(*expanded(function, errors, shares))
    return to_array(mean(errors * shares, *args)) / mean(np.where(np.isnan(errors), np.nan, shares), *args)


def _pair(function: str, F: Any, A: Any) -> Any:
    return expanded(function, to_floating(F, f"{function}: F"), to_floating(A, f"{function}: A"))


@base_function("E", plain=forms.mean_error("np.sqrt(np.mean(({difference}) ** 2{axis}))"))
@floating
def rmse(F: Any, A: Any, *options: Any) -> Any:
    """The root of the mean squared error of forecasts `F`, with the options of `mean` and ``"Weights"``."""
    forecast, actual = _pair("rmse", F, A)
    return normalized(np.sqrt(_mean_error("rmse", np.abs(forecast - actual) ** 2, options)))


@base_function("E", plain=forms.mean_error("100 * np.mean(np.abs(({difference}) / {actual}){axis})"))
@floating
def mape(F: Any, A: Any, *options: Any) -> Any:
    """The mean error of forecasts `F` in percent of `A`, with the options of `rmse` and ``"omitzero"``."""
    forecast, actual = _pair("mape", F, A)
    errors = np.abs((forecast - actual) / actual)
    flags = [arg.lower() for arg in options if isinstance(arg, str)]
    rest = [arg for arg in options if not (isinstance(arg, str) and arg.lower() in ("omitzero", "includezero"))]
    if "omitzero" not in flags:
        return normalized(100 * _mean_error("mape", errors, rest))
    is_kept = np.isfinite(errors) | np.isnan(forecast - actual)
    kept = np.where(np.isnan(forecast - actual), np.nan, is_kept)
    return normalized(100 * _mean_error("mape", np.where(is_kept, errors, 0), rest) / _mean_error("mape", kept, rest))


@base_function("err", plain=forms.mean_error("np.mean(({difference}) ** 2)"))
@floating
def immse(X: Any, Y: Any) -> Any:
    """The mean squared difference of two arrays of one size and class."""
    if shape_of(X) != shape_of(Y) or class_of(X) != class_of(Y):
        raise SizeError(f"immse: X and Y must have the same size and class, got {describe(X)} and {describe(Y)}.")
    return mean(np.abs(np.subtract(*_pair("immse", X, Y))) ** 2, "all")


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
        names = [{"true": "1", "false": "0"}.get(n, n) if n not in groups.names else n for n in _named(classes)]
        if not names or set(names) - set(groups.names):
            raise ArgumentError(f"perfcurve: the class {', '.join(names)} is not among the labels.")
        return [groups.names.index(name) for name in names]

    positive, *more = codes_of(posclass)
    is_all = negclass is None or (isinstance(negclass, str) and negclass == "all")
    negatives = [k for k in np.flatnonzero(groups.sizes).tolist() if k != positive] if is_all else codes_of(negclass)
    if more or not negatives or positive in negatives:
        raise ArgumentError("perfcurve: expected one positive class, and labels of at least one other.")
    return groups.codes, positive, negatives, groups.names


def _named(classes: Any) -> list[str]:
    groups = groups_of(classes, "perfcurve: a class")
    return [groups.names[code] for code in groups.codes if code >= 0]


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
        return np.array([above, above[-1] - above]) + is_nan_wrong * lost * as_column(
            [code != positive, code == positive]
        )

    hits, alarms = split(positive), [split(code) for code in negatives]
    totals = np.array([hits[:, 0].sum(), sum(alarms)[:, 0].sum()])
    scale = _prior(chosen["Prior"], totals) / totals * totals.sum()
    x_name, y_name = (choice("perfcurve", chosen[name], _CRITERIA) for name in ("XCrit", "YCrit"))

    def curve(name: str, false: Matrix) -> Any:
        factors = (1, 1) if name in ("tp", "fn", "fp", "tn", "tp+fp") else scale
        return _CRITERIA[name](*(hits * factors[0]), *(false * factors[1]))

    x, y = curve(x_name, sum(alarms)), curve(y_name, sum(alarms))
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


class Performance(Result):
    """A handle, as in MATLAB: `classperf` adds each validation to the same object."""

    __matlab_class__ = "biolearning.classperformance"
    __hidden__ = ("CountingMatrix", "SampleDistribution", "ErrorDistribution")

    def __setitem__(self, name: str, value: Any) -> None:
        (vars(self).__setitem__ if name in ("Label", "Description") else super().__setitem__)(name, value)


@method("get", Performance)
def _get(function: str, cp: Performance, name: Any = None) -> Any:
    return duplicate(Struct(cp) if name is None else cp[to_text(name, "get: the name")])


def _rates(counts: Matrix, last: Matrix, targets: Matrix, controls: Matrix) -> dict[str, Any]:
    """`counts` has a column for each true class, and a row for each answer; the last row is the inconclusive."""
    answered, right = counts[:-1].sum(), np.trace(counts)
    (tp, fp), (fn, tn) = table = np.array([
        [counts[np.ix_(targets, targets)].sum(), counts[:, controls].sum() - counts[np.ix_(controls, controls)].sum()],
        [counts[:, targets].sum() - counts[np.ix_(targets, targets)].sum(), counts[np.ix_(controls, controls)].sum()],
    ])  # fmt: skip
    sensitivity, specificity = tp / (tp + fn), tn / (tn + fp)
    return {
        "CorrectRate": right / answered,
        "ErrorRate": (answered - right) / answered,
        "LastCorrectRate": np.trace(last) / last[:-1].sum(),
        "LastErrorRate": (last[:-1].sum() - np.trace(last)) / last[:-1].sum(),
        "InconclusiveRate": counts[-1].sum() / counts.sum(),
        "ClassifiedRate": answered / counts.sum(),
        "Sensitivity": sensitivity,
        "Specificity": specificity,
        "PositivePredictiveValue": tp / (tp + fp),
        "NegativePredictiveValue": tn / (tn + fn),
        "PositiveLikelihood": sensitivity / (1 - specificity),
        "NegativeLikelihood": (1 - sensitivity) / specificity,
        "Prevalence": (tp + fn) / table.sum(),
        "DiagnosticTable": table,
        "CountingMatrix": counts,
        "SampleDistributionByClass": as_column(counts.sum(axis=0)),
        "ErrorDistributionByClass": as_column(counts[:-1].sum(axis=0) - counts.diagonal()),
    }


def _class_numbers(cp: Performance, labels: Any) -> Matrix:
    """From 0. What is not one of the classes comes after them."""
    numbers = {name: k for k, name in enumerate(_named(cp.ClassLabels))}
    groups = groups_of(labels, "classperf: the classes")
    return np.array([numbers.get(name, len(numbers)) for name in groups.names] + [len(numbers)])[groups.codes]


def _record(cp: Performance, answers: Matrix, places: Matrix, validations: int) -> None:
    truth, last = np.ravel(cp.GroundTruth).astype(int)[places] - 1, np.zeros_like(cp.CountingMatrix)
    check_rows("classperf", **{"the output": len(answers), "the test set": len(places)})
    np.add.at(last, (answers, truth), 1)
    is_wrong, count = (answers != truth) & (answers < len(last) - 1), int(cp.NumberOfObservations)
    classes = (np.ravel(cp[name]).astype(int) - 1 for name in ("TargetClasses", "ControlClasses"))
    changed = _rates(cp.CountingMatrix + last, last, *classes) | {
        "ValidationCounter": cp.ValidationCounter + validations,
        "SampleDistribution": cp.SampleDistribution + as_column(np.bincount(places, minlength=count)),
        "ErrorDistribution": cp.ErrorDistribution + as_column(np.bincount(places[is_wrong], minlength=count)),
    }
    vars(cp).update({name: normalized(value) for name, value in changed.items()})


def _new_performance(truth: Any, positive: Any, negative: Any) -> Performance:
    groups = groups_of(truth, "classperf: the true classes")
    count, size = len(groups.names), len(groups.codes)
    if count < 2 or (groups.codes < 0).any():
        raise ArgumentError("classperf: the true classes must be at least two, and none may be missing.")
    cp = Performance(Label="", Description="", ClassLabels=groups.levels, GroundTruth=as_column(groups.codes + 1.0))
    targets, controls = (None if labels is None else _class_numbers(cp, labels) for labels in (positive, negative))
    if targets is None:
        targets = np.zeros(1, int) if controls is None else np.setdiff1d(np.arange(count), controls)
    controls = np.setdiff1d(np.arange(count), targets) if controls is None else controls
    if count in (*targets, *controls) or set(targets) & set(controls):
        raise ArgumentError("classperf: Positive and Negative must be different classes among the true ones.")
    vars(cp).update(
        NumberOfObservations=float(size), ControlClasses=normalized(as_column(controls + 1.0)),
        TargetClasses=normalized(as_column(targets + 1.0)), ValidationCounter=0.0, SampleDistribution=0.0,
        ErrorDistribution=0.0, CountingMatrix=np.zeros((count + 1, count)),
    )  # fmt: skip
    _record(cp, np.zeros(0, int), np.zeros(0, int), 0)
    return cp


@base_function("cp")
@quiet
def classperf(truth: Any, *args: Any) -> Performance:
    """``cp = classperf(truth)`` keeps a classifier's rates, and ``classperf(cp, output, tested)`` adds a validation.

    ``classperf(truth, output)`` does both. ``"Positive"`` and ``"Negative"`` name the target and control classes.
    """
    given, pairs = before_text(args)
    options = named_options("classperf", pairs, Positive=None, Negative=None)
    if len(given) > 2 or (pairs and isinstance(truth, Performance)):
        raise ArgumentError(
            "classperf: expected the output and its test set. Classes are named only in the first call."
        )
    cp = truth if isinstance(truth, Performance) else _new_performance(truth, *options.values())
    if given:
        places = np.arange(int(cp.NumberOfObservations))
        if given[1:]:
            places = np.ravel(to_array(rows_of(as_column(places), _as_places(given[1])))).astype(int)
        _record(cp, _class_numbers(cp, given[0]), places, 1)
    return cp


def _as_places(tested: Any) -> Matrix:
    return (
        to_array(tested).ravel()
        if class_of(tested) == "logical"
        else as_counts(tested, "classperf: the test set", 1) - 1
    )
