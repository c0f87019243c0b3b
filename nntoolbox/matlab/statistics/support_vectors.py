"""Support vector machines, on scikit-learn's LIBSVM."""

import itertools
import warnings
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_count, as_number
from nntoolbox.core.cell import duplicate
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.extras import library
from nntoolbox.core.messages import warn
from nntoolbox.core.struct import Struct
from nntoolbox.matlab.base.arguments import choice, named_options, to_switch
from nntoolbox.matlab.base.statistics import quantile
from nntoolbox.matlab.statistics.inputs import as_column
from nntoolbox.matlab.statistics.models import LEARNERS, Examples, Learner, Model, fitted, standardized, standardizing
from nntoolbox.matlab.statistics.objects import Result, as_result
from nntoolbox.matlab.values import Matrix, cell_of, empty, is_empty, normalized

_KERNELS = {"linear": "linear", "gaussian": "rbf", "rbf": "rbf", "polynomial": "poly"}
_NAMES = ("KernelFunction", "KernelScale", "PolynomialOrder", "BoxConstraint", "Standardize", "IterationLimit")


class Template(Result):
    __matlab_class__ = "FitTemplate"
    __hidden__ = _NAMES


def _defaults() -> dict[str, Any]:
    return dict(zip(_NAMES, ("linear", 1.0, empty(), empty(), False, 1e6), strict=True))


def _positive(value: Any, default: float, what: str) -> float:
    if not (number := default if is_empty(value) else as_number(value, what)) > 0:
        raise ArgumentError(f"{what} must be positive, got {number:g}.")
    return float(number)


def _kernel(function: str, settings: Struct, points: Matrix) -> Struct:
    """The scale 'auto' is the median distance between rows, of up to 1000."""
    from scipy.spatial.distance import pdist

    scale = settings.KernelScale
    if isinstance(scale, str) and choice(function, scale, ["auto"]):
        scale = np.median(pdist(points[:: len(points) // 1001 + 1])) or 1.0
    order = 3 if is_empty(settings.PolynomialOrder) else settings.PolynomialOrder
    return Struct(
        Function=choice(function, settings.KernelFunction, _KERNELS).replace("rbf", "gaussian"),
        Scale=_positive(scale, 1, f"{function}: KernelScale"),
        Order=float(as_count(order, f"{function}: PolynomialOrder", 1)),
    )


def _in_libsvm(kernel: Struct) -> dict[str, Any]:
    return {"gamma": 1.0, "coef0": 1.0, "degree": int(kernel.Order)}


def _machine(function: str, X: Matrix, y: Matrix, settings: Struct, box: float = 1, **tube: float) -> dict[str, Any]:
    """It classifies `y` of -1 and 1, or with an ``epsilon`` it regresses."""
    scaling, svm = standardizing(X, settings.Standardize, function), library(function, "sklearn.svm", "scikit-learn")
    kernel = _kernel(function, settings, points := standardized(scaling, X))
    machine = (svm.SVR if tube else svm.SVC)(
        kernel=_KERNELS[kernel.Function],
        C=min(_positive(settings.BoxConstraint, box, f"{function}: BoxConstraint"), 1e10),
        max_iter=min(as_count(settings.IterationLimit, f"{function}: IterationLimit", 1), 2**31 - 1),
        tol=1e-4 * (y.std() or 1) if tube else 1e-4,
        **_in_libsvm(kernel),
        **tube,
    )
    with warnings.catch_warnings(action="ignore"):  # its advice is about its own arguments
        machine.fit(points / kernel.Scale, y)
    if machine.fit_status_:
        warn(f"{function} stopped at IterationLimit. 'Standardize', true often helps.")
    order = np.argsort(machine.support_)
    rows, weights = machine.support_[order], as_column(machine.dual_coef_[0, order])
    signs = {"Alpha": weights} if tube else {"Alpha": abs(weights), "SupportVectorLabels": np.sign(weights)}
    return scaling | signs | {
        "KernelParameters": kernel,
        "Bias": machine.intercept_,
        "Beta": points[rows].T @ weights / kernel.Scale if kernel.Function == "linear" else empty(),
        "SupportVectors": points[rows],
        "IsSupportVector": as_column(np.isin(np.arange(len(X)), rows)),
    }  # fmt: skip


def _outputs(machine: Struct, X: Matrix) -> Matrix:
    kernels = library("predict", "sklearn.metrics.pairwise", "scikit-learn").pairwise_kernels
    kernel, weights = machine.KernelParameters, as_column(machine.Alpha * vars(machine).get("SupportVectorLabels", 1))
    if not weights.size:
        return np.full((len(X), 1), machine.Bias)
    points = standardized(machine, X) / kernel.Scale, np.atleast_2d(machine.SupportVectors) / kernel.Scale
    similarity = kernels(*points, _KERNELS[kernel.Function], filter_params=True, **_in_libsvm(kernel))
    return np.asarray(similarity @ weights + machine.Bias)


def _two_classes(examples: Examples, settings: Struct) -> dict[str, Any]:
    if (count := examples.y.max() + 1) != 2:
        raise ArgumentError(f"fitcsvm: Y must have two classes, got {count}. fitcecoc takes more.")
    return _machine("fitcsvm", examples.X, 2 * examples.y - 1, settings)


@base_function("Mdl", is_random=True)
def fitcsvm(X: Any, Y: Any, *options: Any) -> Any:
    """A support vector machine for two classes, with the options of `templateSVM`."""
    return fitted("fitcsvm", X, Y, options, True, **_defaults())


def _regression(examples: Examples, settings: Struct) -> dict[str, Any]:
    spread = float(np.ptp(quantile(examples.y, [0.25, 0.75]))) / 1.349 or 1.0
    epsilon = spread / 10 if is_empty(settings.Epsilon) else as_number(settings.Epsilon, "fitrsvm: Epsilon")
    if not 0 <= epsilon < np.inf:
        raise ArgumentError(f"fitrsvm: Epsilon must be finite and not negative, got {epsilon:g}.")
    box = spread if _KERNELS[choice("fitrsvm", settings.KernelFunction, _KERNELS)] == "rbf" else 1
    return _machine("fitrsvm", examples.X, examples.y, settings, box, epsilon=epsilon) | {"Epsilon": epsilon}


@base_function("Mdl", is_random=True)
def fitrsvm(X: Any, Y: Any, *options: Any) -> Any:
    """Support vector regression, with the options of `templateSVM` and ``"Epsilon"``, by default iqr(Y) / 13.49."""
    return fitted("fitrsvm", X, Y, options, False, **_defaults(), Epsilon=empty())


@base_function("t")
def templateSVM(*options: Any) -> Template:
    """The settings of `fitcecoc`'s learners.

    They are ``"KernelFunction"``, ``"KernelScale"``, ``"PolynomialOrder"``, ``"BoxConstraint"``, ``"Standardize"`` and
    ``"IterationLimit"``.
    """
    chosen = named_options("templateSVM", options, **_defaults(), SaveSupportVectors=True)
    if not to_switch(chosen.pop("SaveSupportVectors"), "templateSVM: SaveSupportVectors"):
        raise ArgumentError("templateSVM: the support vectors are always saved.")
    return Template(duplicate(Struct(chosen)))


def _coded(examples: Examples, settings: Struct) -> dict[str, Any]:
    is_named = isinstance(settings.Learners, str) and choice("fitcecoc", settings.Learners, ["svm"])
    template = templateSVM() if is_named else as_result(settings.Learners, Template, "fitcecoc: Learners")
    if len(unit := np.eye(examples.y.max() + 1)) < 2:
        raise ArgumentError("fitcecoc: Y needs at least two classes.")
    if choice("fitcecoc", settings.Coding, ("onevsone", "onevsall")) == "onevsall" and len(unit) > 2:
        coding = 2 * unit - 1
    else:
        coding = np.column_stack([first - second for first, second in itertools.combinations(unit, 2)])
    machines = (_machine("fitcecoc", examples.X[y != 0], y[y != 0], template) for y in coding[examples.y].T)
    learners = (Struct({name: normalized(part) for name, part in machine.items()}) for machine in machines)
    return {"CodingMatrix": coding, "BinaryLearners": cell_of(learners, (-1, 1))}


def _negated_losses(model: Model, points: Matrix) -> Matrix:
    """Each class's mean hinge loss, with its sign turned."""
    scores = np.hstack([_outputs(machine, points) for machine in model.BinaryLearners])
    margins, weights = scores[:, np.newaxis] * model.CodingMatrix, np.abs(model.CodingMatrix)
    return np.asarray(-(weights * np.maximum(1 - margins, 0) / 2).sum(axis=2) / weights.sum(axis=1))


@base_function("Mdl", is_random=True)
def fitcecoc(X: Any, Y: Any, *options: Any) -> Any:
    """A classifier from several support vector machines: ``"Learners"``, and ``"Coding"`` onevsone or onevsall."""
    return fitted("fitcecoc", X, Y, options, True, Learners="svm", Coding="onevsone")


LEARNERS["fitcsvm"] = Learner("ClassificationSVM", _two_classes, lambda model, X: _outputs(model, X) * [-1, 1])
LEARNERS["fitrsvm"] = Learner("RegressionSVM", _regression, _outputs)
LEARNERS["fitcecoc"] = Learner("ClassificationECOC", _coded, _negated_losses)
