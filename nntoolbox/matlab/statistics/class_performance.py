"""A classifier's rates, gathered over several validations."""

from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_counts
from nntoolbox.core.cell import duplicate
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.struct import Struct
from nntoolbox.matlab.base.arguments import (
    before_text,
    named_options,
    quiet,
)
from nntoolbox.matlab.statistics.groups import groups_of, names_in
from nntoolbox.matlab.statistics.inputs import as_column, check_rows, rows_of
from nntoolbox.matlab.statistics.objects import Result
from nntoolbox.matlab.values import (
    Matrix,
    class_of,
    method,
    normalized,
    to_array,
    to_text,
)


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
    numbers = {name: k for k, name in enumerate(names_in(cp.ClassLabels, "classperf"))}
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
