"""Classes by the nearest neighbours, or by a normal distribution for each."""

from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_count, as_number
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.struct import Struct
from nntoolbox.matlab.base.arguments import choice, quiet
from nntoolbox.matlab.statistics.clusters import knnsearch
from nntoolbox.matlab.statistics.groups import groups_of
from nntoolbox.matlab.statistics.inputs import complete_rows
from nntoolbox.matlab.statistics.losses import resubLoss
from nntoolbox.matlab.statistics.models import (
    LEARNERS,
    Examples,
    Learner,
    Model,
    examples_of,
    fitted,
    standardized,
    standardizing,
)
from nntoolbox.matlab.statistics.prediction import predict
from nntoolbox.matlab.values import Matrix, cell_of, empty, first_outputs, is_empty, normalized

_POWERS = {"equal": 0, "inverse": 1, "squaredinverse": 2}
_DISCRIMINANTS = ("linear", "quadratic", "diagLinear", "diagQuadratic", "pseudoLinear", "pseudoQuadratic")


def _neighbours(examples: Examples, settings: Struct) -> dict[str, Any]:
    knnsearch(examples.X, examples.X[:1], *_metric(settings))  # so that a wrong distance is refused at once
    return standardizing(examples.X, settings.Standardize, "fitcknn") | {
        "NumNeighbors": float(as_count(settings.NumNeighbors, "fitcknn: NumNeighbors", 1)),
        "Distance": settings.Distance,
        "DistanceWeight": choice("fitcknn", settings.DistanceWeight, _POWERS),
    }


def _metric(settings: Struct) -> list[Any]:
    return ["Distance", settings.Distance, *([] if is_empty(settings.Exponent) else ["P", settings.Exponent])]


@quiet
def _votes(model: Model, points: Matrix) -> Matrix:
    X, y, *_ = (examples := examples_of(model)).only(complete_rows(examples.X))
    options = "K", model.NumNeighbors, *_metric(model.ModelParameters)
    found = knnsearch(standardized(model, X), standardized(model, points), *options, nargout=2)
    places, distances = map(np.atleast_2d, found)
    weights = np.where(distances == distances[:, :1], 1, distances[:, :1] / distances) ** _POWERS[model.DistanceWeight]
    votes = np.column_stack([(weights * (y[places.astype(int) - 1] == k)).sum(axis=1) for k in range(y.max() + 1)])
    return np.asarray(votes / votes.sum(axis=1, keepdims=True))


@base_function("Mdl", is_random=True)
def fitcknn(X: Any, Y: Any, *options: Any) -> Any:
    """A classifier by the votes of the ``"NumNeighbors"`` nearest rows.

    The other options are ``"Distance"``, ``"Exponent"``, ``"DistanceWeight"`` and ``"Standardize"``.
    """
    own = {"NumNeighbors": 1.0, "Distance": "euclidean", "Exponent": empty(), "DistanceWeight": "equal"}
    return fitted("fitcknn", X, Y, options, True, **own, Standardize=False)


def _normal_classes(function: str, examples: Examples, kind: str) -> dict[str, Any]:
    """Each class's mean, and the unbiased covariance: a pooled one, or a page for each class."""
    X, y, *_ = examples
    members = [X[y == k] for k in range(y.max() + 1)]
    centred = [(rows - rows.mean(axis=0)) * (np.ptp(rows, axis=0) > 0) for rows in members]
    if kind.lower().endswith("linear"):
        spreads = np.array([sum(rows.T @ rows for rows in centred) / max(len(X) - len(members), 1)])
    else:
        spreads = np.array([rows.T @ rows / max(len(rows) - 1, 1) for rows in centred])
    spreads = spreads * np.eye(X.shape[1]) if kind.startswith("diag") else spreads
    if not kind.startswith("pseudo") and any(_whitening(spread)[0].shape[1] < X.shape[1] for spread in spreads):
        hint = ", or choose the DiscrimType 'pseudoLinear'" * (function == "fitcdiscr")
        raise ArgumentError(f"{function}: in a class, a predictor is constant or redundant. Drop it{hint}.")
    return {"Mu": np.array([rows.mean(axis=0) for rows in members]), "Sigma": np.moveaxis(spreads, 0, 2)}


def _whitening(covariance: Matrix) -> tuple[Matrix, float]:
    """A matrix that makes the directions which vary uncorrelated, and half the log of the determinant."""
    units = np.sqrt(np.where(covariance.diagonal() > 0, covariance.diagonal(), 1))
    variances, directions = np.linalg.eigh(covariance / np.outer(units, units))
    varies = variances > 1e-13 * len(units)
    size = np.log(variances[varies]).sum() / 2 + np.log(units).sum()
    return directions[:, varies] / np.sqrt(variances[varies]) / units[:, np.newaxis], size


def _posteriors(model: Model, points: Matrix) -> Matrix:
    from scipy.special import softmax

    pages, logs = [_whitening(page) for page in np.moveaxis(np.atleast_3d(model.Sigma), 2, 0)], []
    for k, mean in enumerate(np.atleast_2d(model.Mu)):
        whitening, size = pages[k % len(pages)]
        logs.append(-(((points - mean) @ whitening) ** 2).sum(axis=1) / 2 - size)
    return np.asarray(softmax(np.column_stack(logs) + np.log(model.Prior), axis=1))


def _discriminant(examples: Examples, settings: Struct) -> dict[str, Any]:
    kind = choice("fitcdiscr", settings.DiscrimType, _DISCRIMINANTS)
    choice("fitcdiscr: FillCoeffs", settings.FillCoeffs, ["off"])
    if as_number(settings.Gamma, "fitcdiscr: Gamma"):
        raise ArgumentError("fitcdiscr: only a Gamma of 0 is supported. The DiscrimType 'diagLinear' is that of 1.")
    return {"DiscrimType": kind, **_normal_classes("fitcdiscr", examples, kind)}


@base_function("Mdl", is_random=True)
def fitcdiscr(X: Any, Y: Any, *options: Any) -> Any:
    """Discriminant analysis. ``"DiscrimType"`` is linear or quadratic, perhaps after diag or pseudo."""
    return fitted("fitcdiscr", X, Y, options, True, DiscrimType="linear", Gamma=0.0, FillCoeffs="off")


@base_function("class err posterior")
def classify(sample: Any, training: Any, group: Any = None, kind: Any = "linear", *, nargout: int = 1) -> Any:
    """The old form of `fitcdiscr` and `predict`, for which all classes are equally likely beforehand.

    `err` is the mean over the classes of the share of their training rows that is wrong.
    """
    if group is None:
        raise ArgumentError(
            "classify takes a sample, training rows and their classes. Deep networks are not supported."
        )
    order = groups_of(group, "classify: the classes").levels
    model = fitcdiscr(training, group, "DiscrimType", kind, "ClassNames", order)
    model = Model(model, Prior=np.full_like(model.Prior, 1 / np.size(model.Prior)))
    classes, posteriors = predict(model, sample, nargout=2)
    return first_outputs("classify", nargout, classes, resubLoss(model), posteriors)


def _naive_bayes(examples: Examples, settings: Struct) -> dict[str, Any]:
    choice("fitcnb", settings.DistributionNames, ["normal"])
    found = _normal_classes("fitcnb", examples, "diagQuadratic")
    pairs = np.column_stack([found["Mu"].ravel("F"), np.sqrt(found["Sigma"].diagonal()).ravel("F")])
    return found | {"DistributionParameters": cell_of(map(normalized, pairs[..., np.newaxis]), found["Mu"].shape)}


@base_function("Mdl", is_random=True)
def fitcnb(X: Any, Y: Any, *options: Any) -> Any:
    """A naive Bayes classifier, with a normal distribution for each class and predictor."""
    return fitted("fitcnb", X, Y, options, True, DistributionNames="normal")


LEARNERS["fitcknn"] = Learner("ClassificationKNN", _neighbours, _votes)
LEARNERS["fitcdiscr"] = Learner("ClassificationDiscriminant", _discriminant, _posteriors)
LEARNERS["fitcnb"] = Learner("ClassificationNaiveBayes", _naive_bayes, _posteriors)
