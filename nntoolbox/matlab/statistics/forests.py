"""Random forests."""

from collections import deque
from collections.abc import Iterator
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_count
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.random import permutation, uniform
from nntoolbox.core.struct import Struct
from nntoolbox.matlab.base.arguments import choice, named_options, quiet, take_option, to_switch
from nntoolbox.matlab.statistics.cart import Tree, grown, packed, unpacked
from nntoolbox.matlab.statistics.groups import names_in
from nntoolbox.matlab.statistics.inputs import among_missing, as_column, complete_rows
from nntoolbox.matlab.statistics.models import (
    LEARNERS,
    Examples,
    Learner,
    Model,
    errors_of,
    examples_of,
    fitted,
    predictions,
)
from nntoolbox.matlab.statistics.objects import as_result
from nntoolbox.matlab.statistics.trees import least_size
from nntoolbox.matlab.values import Matrix, cell_of, empty, first_outputs, is_empty, normalized

_OLD_NAMES = {
    "oobpred": "OOBPrediction",
    "oobvarimp": "OOBPredictorImportance",
    "nvartosample": "NumPredictorsToSample",
}


def _sampled_predictors(given: Any, width: int, is_classifier: bool) -> int:
    if is_empty(given):
        return int(np.ceil(np.sqrt(width) if is_classifier else width / 3))
    is_all = isinstance(given, str) and choice("TreeBagger", given, ["all"])
    return width if is_all else min(as_count(given, "TreeBagger: NumPredictorsToSample", 1), width)


def _rises(tree: Tree, X: Matrix, y: Matrix, is_classifier: bool) -> Matrix:
    """How much a tree's error grows when each predictor in turn is shuffled."""

    def error(points: Matrix) -> float:
        found = tree.outputs(points)
        return float(np.mean(found.argmax(axis=1) != y if is_classifier else (found[:, 0] - y) ** 2))

    columns = np.eye(X.shape[1], dtype=bool)
    return np.asarray(np.subtract([error(np.where(column, X[permutation(len(X))], X)) for column in columns], error(X)))


@quiet
def _forest(examples: Examples, settings: Struct) -> dict[str, Any]:
    X, y, *_ = examples
    classes, count = 0 if examples.classes is None else y.max() + 1, int(settings.NumTrees)
    rules = {
        "min_samples_leaf": least_size(settings.MinLeafSize, "TreeBagger: MinLeafSize"),
        "max_features": _sampled_predictors(settings.NumPredictorsToSample, X.shape[1], bool(classes)),
    }
    trees, is_out = [], np.ones((len(y), count), bool)
    for k in range(count):
        rows = (len(y) * uniform(len(y))).astype(int)
        trees.append(grown("TreeBagger", X[rows], y[rows], classes, **rules, random_state=int(uniform(1)[0] * 2**32)))
        is_out[rows, k] = False
    own: dict[str, Any] = {"NumTrees": float(count), "NTrees": float(count), "Trees": cell_of(map(packed, trees))}
    own |= {"MinLeafSize": float(rules["min_samples_leaf"]), "NumPredictorsToSample": float(rules["max_features"])}
    is_ranked = to_switch(settings.OOBPredictorImportance, "TreeBagger: OOBPredictorImportance")
    if to_switch(settings.OOBPrediction, "TreeBagger: OOBPrediction") or is_ranked:
        own["OOBIndices"] = is_out
    if is_ranked:
        rises = np.array(
            [_rises(t, X[out], y[out], bool(classes)) for t, out in zip(trees, is_out.T, strict=True) if out.any()]
        )
        importance = np.nan_to_num(rises.mean(axis=0) / rises.std(axis=0, ddof=1))
        own |= dict.fromkeys(("OOBPermutedPredictorDeltaError", "OOBPermutedVarDeltaError"), importance)
    if classes:  # whatever their class was
        own["ClassNames"] = cell_of(names_in(examples.classes, "TreeBagger: Y"), (-1, 1))
    return own


@base_function("B", is_random=True)
def TreeBagger(NumTrees: Any, X: Any, Y: Any, *options: Any) -> Any:
    """A random forest. Its ``"Method"`` is classification, whose classes it gives as text, or regression.

    The other options are ``"MinLeafSize"``, ``"NumPredictorsToSample"``, ``"OOBPrediction"`` and
    ``"OOBPredictorImportance"``.
    """
    options = tuple(_OLD_NAMES.get(x.lower(), x) if isinstance(x, str) else x for x in options)
    options, kind = take_option(options, "Method", "classification")
    is_classifier = choice("TreeBagger", kind, ("classification", "regression")) == "classification"
    return fitted(
        "TreeBagger", X, Y, options, is_classifier, NumTrees=float(as_count(NumTrees, "TreeBagger: NumTrees", 1)),
        MinLeafSize=1.0 if is_classifier else 5.0, NumPredictorsToSample=empty(), OOBPrediction="off",
        OOBPredictorImportance="off",
    )  # fmt: skip


def _mean_outputs(model: Model, points: Matrix) -> Matrix:
    return np.asarray(sum(unpacked(tree).outputs(points) for tree in model.Trees) / model.NumTrees)


def _out_of_bag(function: str, forest: Any) -> Iterator[tuple[Model, Matrix]]:
    """After each tree, the mean scores that each row has from those which did not see it, or NaN."""
    if "OOBIndices" not in (model := as_result(forest, Model, f"{function}: the forest")):
        raise ArgumentError(f"{function} takes a forest from TreeBagger with 'OOBPrediction', 'on'.")
    is_used = complete_rows(X := examples_of(model).X)
    totals: Any = 0
    counts: Any = 0
    for tree, is_out in zip(model.Trees, model.OOBIndices.T[..., np.newaxis], strict=True):
        totals, counts = totals + is_out * unpacked(tree).outputs(X[is_used]), counts + is_out
        yield model, among_missing(totals / counts, is_used)


@base_function("Y scores")
@quiet
def oobPredict(B: Any, *, nargout: int = 1) -> Any:
    """What a forest predicts for each of its rows, by the trees that did not see it."""
    ((model, scores),) = deque(_out_of_bag("oobPredict", B), 1)
    return first_outputs("oobPredict", nargout, *predictions(model, scores))


@base_function("err")
@quiet
def oobError(B: Any, *options: Any) -> Any:
    """The loss of `oobPredict` after each tree, or with ``"Mode", "ensemble"`` after the last."""
    mode = choice("oobError", named_options("oobError", options, Mode="cumulative")["Mode"], ("cumulative", "ensemble"))
    losses = []
    for model, scores in _out_of_bag("oobError", B):
        is_scored = complete_rows(scores)
        losses.append(errors_of(model, scores, np.ravel(model.Responses))[is_scored].sum() / is_scored.sum())
    return normalized(as_column(losses if mode == "cumulative" else losses[-1]))


LEARNERS["TreeBagger"] = Learner("TreeBagger", _forest, _mean_outputs, takes_nan=True)
