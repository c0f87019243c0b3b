"""How well a fitted model predicts: on new rows, on its own, or on the folds that it has not seen."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.core.declarations import base_function
from nntoolbox.matlab.base.arguments import choice, named_options, quiet
from nntoolbox.matlab.statistics.inputs import as_column, check_rows, real_vector
from nntoolbox.matlab.statistics.models import (
    Model,
    PartitionedModel,
    class_numbers,
    errors_of,
    examples_of,
    predictions,
    predictors_in,
    scores_of,
    tested_folds,
)
from nntoolbox.matlab.statistics.objects import Result, as_result
from nntoolbox.matlab.tables.parts import chosen_names
from nntoolbox.matlab.values import Matrix, Table, first_outputs, normalized


def _options(function: str, model: Result, pairs: Sequence[Any], **others: Any) -> dict[str, Any]:
    """As every error costs the same, the two losses of a classifier are one."""
    losses = ("classiferror", "mincost") if "ClassNames" in model else ("mse",)
    options = named_options(function, pairs, LossFun=losses[0], **others)
    choice(function, options["LossFun"], losses)
    return options


def _mean(errors: Matrix) -> float:
    return float(np.nansum(errors) / np.sum(errors == errors))


@base_function("L")
@quiet
def loss(Mdl: Any, X: Any, *args: Any) -> float:
    """``loss(Mdl, X, Y)``: the mean squared error, or the share of wrong classes, each weighted by its ``Prior``."""
    model = as_result(Mdl, Model, "loss: the model")
    Y, *pairs = args if len(args) % 2 else (model.ResponseName, *args)
    Y = vars(X)[chosen_names(X, Y)[0]] if isinstance(X, Table) and isinstance(Y, str) else Y
    _options("loss", model, pairs)
    points, is_classifier = predictors_in("loss", X, list(model.PredictorNames)), "ClassNames" in model
    y = class_numbers(Y, model.ClassNames, "loss: Y") if is_classifier else real_vector(Y, "loss: Y")
    check_rows("loss", X=len(points), Y=len(y))
    errors = errors_of(model, scores_of(model, points), y)
    if not is_classifier:
        return _mean(errors)
    known = y[y >= 0]
    weights = np.ravel(model.Prior)[known] / np.bincount(known)[known]
    return float(weights @ errors[y >= 0] / weights.sum())


@base_function("L")
def resubLoss(Mdl: Any, *options: Any) -> float:
    """The `loss` on the rows that a model was fitted to."""
    model = as_result(Mdl, Model, "resubLoss: the model")
    return loss(model, model.X, model.Y, *options)


@base_function("label score")
def resubPredict(Mdl: Any, *, nargout: int = 1) -> Any:
    """What a model predicts for the rows that it was fitted to."""
    model = as_result(Mdl, Model, "resubPredict: the model")
    return first_outputs("resubPredict", nargout, *predictions(model, scores_of(model, examples_of(model).X)))


def _unseen_scores(model: PartitionedModel) -> Matrix:
    """NaN for a row in no test set. A class that a fold's model has not met gets -Inf."""
    X, _, classes, *_ = examples_of(model)
    scores = np.full((len(X), np.size(vars(model).get("Prior", 1))), np.nan)
    for fold, rows in tested_folds(model):
        columns = np.zeros(1, int) if classes is None else class_numbers(fold.ClassNames, classes, "The classes")
        scores[rows] = -np.inf
        scores[np.ix_(rows, columns)] = scores_of(fold, X[rows])
    return scores


@base_function("label score")
def kfoldPredict(CVMdl: Any, *, nargout: int = 1) -> Any:
    """What is predicted for each row by the model of the fold that did not see it."""
    model = as_result(CVMdl, PartitionedModel, "kfoldPredict: the model")
    return first_outputs("kfoldPredict", nargout, *predictions(model, _unseen_scores(model)))


@base_function("L")
@quiet
def kfoldLoss(CVMdl: Any, *options: Any) -> Any:
    """The loss of `kfoldPredict` over all test sets, or with ``"Mode", "individual"`` in each."""
    model = as_result(CVMdl, PartitionedModel, "kfoldLoss: the model")
    mode = choice("kfoldLoss", _options("kfoldLoss", model, options, Mode="average")["Mode"], ("average", "individual"))
    errors, sets = errors_of(model, _unseen_scores(model), examples_of(model).y), [x for _, x in tested_folds(model)]
    each = sets if mode == "individual" else [np.any(sets, axis=0)]
    return normalized(as_column([_mean(errors[rows]) for rows in each]))
