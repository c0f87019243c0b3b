"""What fitted models predict."""

from typing import Any

from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.matlab.statistics.linear_models import LinearModel, predicted
from nntoolbox.matlab.statistics.objects import as_result
from nntoolbox.matlab.statistics.support_vectors import CodedClassifier, classified
from nntoolbox.matlab.values import first_outputs, is_network


@base_function("ypred yci ...")
def predict(mdl: Any, Xnew: Any = None, *options: Any, nargout: int = 1) -> Any:
    """A fitted model's prediction for each row, and then a classifier's scores or a linear model's intervals.

    Those take ``"Alpha"``, ``"Prediction"`` (``"curve"`` or ``"observation"``) and ``"Simultaneous"``.
    """
    if is_network(mdl):
        raise ArgumentError("predict does not take this kind of network. Use net(X), with a sample in each column.")
    if not isinstance(mdl, CodedClassifier):
        model = as_result(mdl, LinearModel, "predict: the model")
        return first_outputs("predict", nargout, *predicted(model, Xnew, options))
    if options:
        raise ArgumentError("predict takes no options for a classifier.")
    return first_outputs("predict", nargout, *classified(mdl, Xnew))
