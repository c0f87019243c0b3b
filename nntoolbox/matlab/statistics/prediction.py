"""What fitted models predict."""

from typing import Any

import numpy as np

from nntoolbox.constructors import autoencoders
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.struct import Struct
from nntoolbox.drawing.canvas import next_axes
from nntoolbox.drawing.text import set_labels
from nntoolbox.matlab.graphics.handles import handles_of
from nntoolbox.matlab.graphics.labels import legend
from nntoolbox.matlab.statistics.inputs import as_column, real_vector
from nntoolbox.matlab.statistics.linear_models import LinearModel, predicted
from nntoolbox.matlab.statistics.models import Model, PartitionedModel, predictions, predictors_in, scores_of
from nntoolbox.matlab.statistics.objects import as_result
from nntoolbox.matlab.statistics.sketches import draw_line
from nntoolbox.matlab.values import first_outputs, is_network, method


@base_function("ypred yci ...")
def predict(mdl: Any, Xnew: Any = None, *options: Any, nargout: int = 1) -> Any:
    """A fitted model's prediction for each row, and then a classifier's scores or a linear model's intervals.

    Those take ``"Alpha"``, ``"Prediction"`` (``"curve"`` or ``"observation"``) and ``"Simultaneous"``.
    An autoencoder gives its reconstruction of each column, as `nntoolbox.predict` does.
    """
    if is_network(mdl):
        if options:
            raise ArgumentError("predict takes no options for an autoencoder.")
        return first_outputs("predict", nargout, autoencoders.predict(mdl, Xnew))
    if isinstance(mdl, PartitionedModel):
        raise ArgumentError("predict does not take a cross-validated model. Use kfoldPredict, or one of its Trained.")
    if not (isinstance(mdl, Struct) and "FittedBy" in mdl):
        model = as_result(mdl, LinearModel, "predict: the model")
        return first_outputs("predict", nargout, *predicted(model, Xnew, options))
    if options:
        raise ArgumentError("predict takes options only for a linear model.")
    learnt = as_result(mdl, Model, "predict: the model")
    points = predictors_in("predict", Xnew, list(learnt.PredictorNames))
    return first_outputs("predict", nargout, *predictions(learnt, scores_of(learnt, points)))


@method("plot", LinearModel)
def _plot(function: str, model: Any, *others: Any) -> Any:
    """The data, the fitted curve and its confidence bounds."""
    if others or model.NumPredictors != 1 or len(model.Levels[0]):
        raise ArgumentError("plot takes a linear model alone, and only one with a single numeric predictor.")
    name = model.PredictorNames[0]
    x, y = (real_vector(vars(model.Variables)[own], "plot: a variable") for own in (name, model.ResponseName))
    places = np.linspace(np.nanmin(x), np.nanmax(x), 100)
    curve, bounds = predicted(model, as_column(places), ())
    ax = next_axes()
    lines = [draw_line(ax, x, y, "b", marker="x"), draw_line(ax, places, curve.ravel(), "r")]
    lines += [draw_line(ax, places, bound, "r", linestyle=":") for bound in bounds.T]
    legend(lines[:3], "Data", "Fit", "Confidence bounds")
    set_labels(ax, f"{model.ResponseName} vs. {name}", name, model.ResponseName)
    return handles_of(lines)
