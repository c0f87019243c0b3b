"""The support vector classifier, as a baseline for a network's classes, on scikit-learn."""

import itertools
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_count, as_number
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.extras import library
from nntoolbox.core.struct import Struct
from nntoolbox.matlab.base.arguments import choice, named_options, to_switch
from nntoolbox.matlab.language.members import with_methods
from nntoolbox.matlab.statistics.groups import groups_of
from nntoolbox.matlab.statistics.inputs import check_rows, complete_rows, observations, rows_of
from nntoolbox.matlab.statistics.objects import Result, as_result
from nntoolbox.matlab.values import Matrix, cell_of, normalized


class Template(Result):
    __matlab_class__ = "FitTemplate"


@with_methods("predict")
class CodedClassifier(Result):
    __matlab_class__ = "ClassificationECOC"
    __hidden__ = ("Template", "BinaryLearners")


@base_function("t")
def templateSVM(*options: Any) -> Template:
    """The settings of `fitcecoc`'s learners.

    They are ``"KernelFunction"``, ``"KernelScale"``, ``"PolynomialOrder"``, ``"BoxConstraint"`` and ``"Standardize"``.
    """
    chosen = named_options(
        "templateSVM", options, KernelFunction="linear", KernelScale=1, PolynomialOrder=3, BoxConstraint=1,
        Standardize=False,
    )  # fmt: skip
    sizes = {name: as_number(chosen[name], f"templateSVM: {name}") for name in ("KernelScale", "BoxConstraint")}
    if not all(0 < size < np.inf for size in sizes.values()):
        raise ArgumentError("templateSVM: KernelScale and BoxConstraint must be positive and finite.")
    return Template(
        sizes,
        KernelFunction=choice("templateSVM", chosen["KernelFunction"], ("linear", "gaussian", "rbf", "polynomial")),
        PolynomialOrder=float(as_count(chosen["PolynomialOrder"], "templateSVM: PolynomialOrder", 1)),
        Standardize=to_switch(chosen["Standardize"], "templateSVM: Standardize"),
    )


def _kernel(template: Template) -> dict[str, Any]:
    kernel = {"linear": "linear", "polynomial": "poly"}.get(template.KernelFunction, "rbf")
    return {"kernel": kernel, "gamma": 1.0, "coef0": 1.0, "degree": int(template.PolynomialOrder)}


def _learner(template: Template, points: Matrix, sides: Matrix) -> Struct:
    centre = points.mean(axis=0) * template.Standardize
    spread = np.where(template.Standardize & (np.ptp(points, axis=0) > 0), points.std(axis=0, ddof=1), 1)
    spread = spread * template.KernelScale
    machine = library("fitcecoc", "sklearn.svm", "scikit-learn").SVC(C=template.BoxConstraint, **_kernel(template))
    machine.fit((points - centre) / spread, sides)
    parts = {"SupportVectors": machine.support_vectors_, "Alpha": machine.dual_coef_.T, "Bias": machine.intercept_}
    return Struct({name: normalized(part) for name, part in (parts | {"Mu": centre, "Sigma": spread}).items()})


@base_function("Mdl")
def fitcecoc(X: Any, Y: Any, *options: Any) -> CodedClassifier:
    """A classifier of rows, from support vector machines: ``"Learners"``, and ``"Coding"`` onevsone or onevsall."""
    chosen = named_options("fitcecoc", options, Learners="svm", Coding="onevsone")
    is_named = isinstance(chosen["Learners"], str) and choice("fitcecoc", chosen["Learners"], ["svm"])
    template = templateSVM() if is_named else as_result(chosen["Learners"], Template, "fitcecoc: Learners")
    points, groups = observations(X, "fitcecoc: X"), groups_of(Y, "fitcecoc: Y")
    check_rows("fitcecoc", X=len(points), Y=len(groups.codes))
    is_used = complete_rows(points) & (groups.codes >= 0)
    present, codes = np.unique(groups.codes[is_used], return_inverse=True)
    if len(present) < 2:
        raise ArgumentError("fitcecoc: Y needs at least two classes.")
    unit = np.eye(len(present))
    if choice("fitcecoc", chosen["Coding"], ("onevsone", "onevsall")) == "onevsall" and len(present) > 2:
        coding = 2 * unit - 1
    else:
        coding = np.column_stack([first - second for first, second in itertools.combinations(unit, 2)])
    learners = (_learner(template, points[is_used][sides != 0], sides[sides != 0]) for sides in coding[codes].T)
    return CodedClassifier(
        ClassNames=rows_of(groups.levels, present),
        NumObservations=float(len(codes)),
        CodingMatrix=coding,
        Template=template,
        BinaryLearners=cell_of(learners, (-1, 1)),
    )


def classified(model: CodedClassifier, X: Any) -> tuple[Any, Matrix, Matrix]:
    """The class of least mean hinge loss, each class's loss with its sign turned, and each learner's score."""
    kernels = library("predict", "sklearn.metrics.pairwise", "scikit-learn").pairwise_kernels
    points, settings, scores = observations(X, "predict: X"), _kernel(model.Template), []
    if points.shape[1] != (width := np.size(model.BinaryLearners[0].Mu)) or np.isnan(points).any():
        raise SizeError(f"predict: X needs {width} columns, one for each predictor, and no NaN.")
    metric = settings.pop("kernel")
    for one in model.BinaryLearners:
        similarity = kernels((points - one.Mu) / one.Sigma, one.SupportVectors, metric, filter_params=True, **settings)
        scores.append(similarity @ one.Alpha + one.Bias)
    margins, weights = np.hstack(scores)[:, np.newaxis] * model.CodingMatrix, np.abs(model.CodingMatrix)
    losses = (weights * np.maximum(1 - margins, 0) / 2).sum(axis=2) / weights.sum(axis=1)
    return rows_of(model.ClassNames, losses.argmin(axis=1)), -losses, np.hstack(scores)
