"""Cross-validating a function of your own, and choosing features by it."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_count, as_number, is_skipped
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.messages import say
from nntoolbox.core.struct import Struct
from nntoolbox.matlab.base.arguments import before_text, choice, named_options, to_switch
from nntoolbox.matlab.language.calls import as_function, call
from nntoolbox.matlab.language.subscripts import index
from nntoolbox.matlab.statistics.groups import shared_groups
from nntoolbox.matlab.statistics.inputs import check_rows, height, mask_of, real_matrix, real_vector, rows_of
from nntoolbox.matlab.statistics.models import Model, cross_validated, examples_of
from nntoolbox.matlab.statistics.objects import as_result
from nntoolbox.matlab.statistics.options import settings
from nntoolbox.matlab.statistics.partitions import (
    PARTITIONING,
    Partition,
    cvpartition,
    partition_for,
    repartition,
    test,
    training,
)
from nntoolbox.matlab.values import Matrix, first_outputs, is_scalar, normalized, shape_of, to_array


def _repeated(function: str, partition: Partition, repetitions: Any, data: Sequence[Any]) -> list[Partition]:
    heights = {f"argument {k}": height(value) for k, value in enumerate(data, 1)}
    check_rows(function, **heights, **{"the partition": int(partition.NumObservations)})
    return [partition, *(repartition(partition) for _ in range(1, as_count(repetitions, f"{function}: MCReps", 1)))]


def _folds(partitions: list[Partition], data: Sequence[Any]) -> Any:
    """The training rows and the test rows of each array, for each test set in turn."""
    for partition in partitions:
        for k in range(1, int(partition.NumTestSets) + 1):
            yield [[rows_of(value, part(partition, k)) for value in data] for part in (training, test)]


def _losses(criterion: str, known: Any, predicted: Any) -> Any:
    if criterion == "mcr":
        _, (actual, guessed) = shared_groups("crossval", known, predicted)
    else:
        actual, guessed = (real_vector(value, "crossval: y and its prediction") for value in (known, predicted))
    if len(actual) != len(guessed):
        raise SizeError(f"crossval: Predfun gave {len(guessed)} predictions for {len(actual)} test observations.")
    return actual != guessed if criterion == "mcr" else (actual - guessed) ** 2


@base_function("values", is_random=True)
def crossval(fun: Any, *args: Any) -> Any:
    """``crossval(fun, X, y, ...)``: a row of ``fun(Xtrain, ytrain, Xtest, ytest)`` for each of ten folds.

    ``crossval("mse", X, y, "Predfun", f)`` or ``"mcr"`` is the mean loss of ``f(Xtrain, ytrain, Xtest)``. The options
    are ``"KFold"``, ``"Holdout"``, ``"Leaveout"``, ``"Partition"``, ``"Stratify"``, ``"MCReps"`` and ``"Options"``.
    ``crossval(Mdl)`` fits a model anew for each fold, for `kfoldLoss` and `kfoldPredict`.
    """
    if isinstance(fun, Struct):
        model = as_result(fun, Model, "crossval: the model")
        options = named_options("crossval", args, **dict.fromkeys(PARTITIONING))
        return cross_validated(model.FittedBy, examples_of(model), model.ModelParameters, options)
    data, pairs = before_text(args)
    names = ("KFold", "Holdout", "Leaveout", "Partition", "Stratify", "Predfun", "Options")
    options = named_options("crossval", pairs, **dict.fromkeys(names), MCReps=1)
    settings("crossval", options["Options"])
    if len(data) < 1 + isinstance(fun, str) or isinstance(fun, str) == (options["Predfun"] is None):
        raise ArgumentError("crossval: expected a function and data, or 'mse' or 'mcr' with X, y and 'Predfun'.")
    if options["Partition"] is not None and options["Stratify"] is not None:
        raise ArgumentError("crossval: give only one of Partition and Stratify.")
    strata = height(data[0]) if options["Stratify"] is None else options["Stratify"]
    partition = partition_for("crossval", strata, options | {"CVPartition": options["Partition"]})
    folds = _folds(_repeated("crossval", partition, options["MCReps"], data), data)
    if isinstance(fun, str):
        criterion, predict = choice("crossval", fun, ("mse", "mcr")), as_function(options["Predfun"], "crossval")
        losses = [_losses(criterion, tested[-1], call(predict, *trained, *tested[:-1])) for trained, tested in folds]
        return float(np.concatenate(losses).mean())
    function, what = as_function(fun, "crossval"), "crossval: the function's result"
    values = [real_matrix(call(function, *trained, *tested), what).ravel("F") for trained, tested in folds]
    if len({len(row) for row in values}) > 1:
        raise SizeError(f"{what} must have the same size for each fold.")
    return normalized(np.array(values))


def _criterion(fun: Any, data: Sequence[Any], cv: Any, repetitions: Any) -> Callable[[Matrix], float]:
    """The loss for each test observation, as a function of the columns that are in."""
    function, what = as_function(fun, "sequentialfs"), "sequentialfs: the function's result"
    if isinstance(cv, str) and choice("sequentialfs", cv, ("none", "resubstitution")) == "none":
        return lambda is_in: as_number(call(function, index(data[0], ":", to_array(is_in)), *data[1:]), what)
    if not isinstance(cv, Struct):
        cv = cvpartition(height(data[0]), *([cv] if isinstance(cv, str) else ["KFold", cv]))
    partitions = _repeated("sequentialfs", as_result(cv, Partition, "sequentialfs: CV"), repetitions, data)
    count = sum(np.sum(partition.TestSize) for partition in partitions)

    def loss(is_in: Matrix) -> float:
        folds = _folds(partitions, [index(data[0], ":", to_array(is_in)), *data[1:]])
        return float(sum(as_number(call(function, *trained, *tested), what) for trained, tested in folds) / count)

    return loss


def _listed(is_in: Matrix) -> str:
    return "all" if is_in.all() else " ".join(map(str, np.flatnonzero(is_in) + 1)) or "none"


@base_function("tf history", is_random=True)
def sequentialfs(fun: Any, X: Any, *args: Any, nargout: int = 1) -> Any:
    """The columns of `X` to keep, added one at a time while ``fun(Xtrain, ytrain, Xtest, ytest)``, a total loss, falls.

    The options are ``"CV"``, ``"MCReps"``, ``"Direction"``, ``"KeepIn"``, ``"KeepOut"``, ``"NFeatures"``,
    ``"NullModel"`` and ``"Options"``, with its ``Display``, ``TolFun`` and ``TolTypeFun``.
    """
    others, pairs = before_text(args)
    unset = dict.fromkeys(("KeepIn", "KeepOut", "NFeatures", "Options"))
    options = named_options("sequentialfs", pairs, CV=10, MCReps=1, Direction="forward", NullModel=False, **unset)
    is_forward = choice("sequentialfs", options["Direction"], ("forward", "backward")) == "forward"
    rules = settings("sequentialfs", options["Options"], Display="off", TolFun=1e-6 * is_forward, TolTypeFun="rel")
    display, width = choice("sequentialfs", rules["Display"], ("off", "final", "iter")), shape_of(X)[1]
    kept, barred = (mask_of(options[name], width, f"sequentialfs: {name}") for name in ("KeepIn", "KeepOut"))
    wanted = None if is_skipped(options["NFeatures"]) else as_count(options["NFeatures"], "sequentialfs: NFeatures", 1)
    if is_scalar(X) or (kept & barred).any() or (wanted and not kept.sum() <= wanted <= (~barred).sum()):
        raise ArgumentError(f"sequentialfs: KeepIn, KeepOut and NFeatures do not fit the {width} columns of X.")
    loss = _criterion(fun, [X, *others], options["CV"], options["MCReps"])
    least = int(not to_switch(options["NullModel"], "sequentialfs: NullModel"))
    tolerance = as_number(rules["TolFun"], "sequentialfs: TolFun")
    is_relative = choice("sequentialfs", rules["TolTypeFun"], ("rel", "abs")) == "rel"
    is_in = kept if is_forward else ~barred
    history = [(is_in, loss(is_in))] if is_in.sum() >= least else []
    if display != "off":
        say(f"Start {'forward' if is_forward else 'backward'} sequential feature selection:")
        say(f"Initial columns included:  {_listed(is_in)}")
    while (free := np.flatnonzero(~kept & ~barred & (is_in != is_forward))).size and is_in.sum() != wanted:
        if not is_forward and is_in.sum() == least:
            break
        losses = np.array([loss(is_in ^ (np.arange(width) == column)) for column in free])
        best = int(np.argsort(losses, kind="stable")[0])
        if history and not wanted:
            margin = tolerance * (abs(history[-1][1]) + np.sqrt(np.spacing(1)) if is_relative else 1)
            if not losses[best] <= history[-1][1] + (-margin if is_forward else margin):
                break
        is_in = is_in ^ (np.arange(width) == free[best])
        history.append((is_in, losses[best]))
        if display == "iter":
            verb = "added" if is_forward else "removed"
            say(f"Step {len(history)}, {verb} column {free[best] + 1}, criterion value {losses[best]:g}")
    if display != "off":
        say(f"Final columns included:  {_listed(is_in)}")
    steps = np.array([step for step, _ in history], bool).reshape(len(history), width)
    record = Struct(In=normalized(steps), Crit=normalized(np.array([value for _, value in history])))
    return first_outputs("sequentialfs", nargout, is_in.copy(), record)
