"""Dividing observations into training and test sets, and sampling them."""

import math
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_count, as_counts, as_number, check_size
from nntoolbox.core.cell import duplicate
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.messages import warn
from nntoolbox.core.random import permutation, split_stream, uniform
from nntoolbox.matlab.base.arguments import before_text, choice, named_options, take_option, to_switch
from nntoolbox.matlab.base.random import sample_places
from nntoolbox.matlab.language.members import with_methods
from nntoolbox.matlab.language.subscripts import index
from nntoolbox.matlab.statistics import forms
from nntoolbox.matlab.statistics.groups import groups_of, shared_groups
from nntoolbox.matlab.statistics.inputs import as_column, real_matrix, real_vector
from nntoolbox.matlab.statistics.objects import Result, Results, as_result
from nntoolbox.matlab.values import (
    Matrix,
    class_of,
    first_outputs,
    is_array,
    is_char,
    is_scalar,
    normalized,
    shape_of,
    to_array,
    value_type,
)

PARTITIONING = ("KFold", "Holdout", "Leaveout", "CVPartition")  # the options that choose a partition
_TITLES = {
    "kfold": "K-fold cross validation partition",
    "holdout": "Hold-out cross validation partition",
    "leaveout": "Leave-one-out cross validation partition",
    "resubstitution": "Resubstitution (no partition of data)",
}


@with_methods("test training repartition")
class Partition(Result):
    """`Folds` has the test set of each observation from 1, 0 if it only trains, or NaN if its class is missing."""

    __matlab_class__ = "cvpartition"
    __hidden__ = ("Folds", "Strata")


@value_type(Partition)
class Partitions(Results):
    def lines(self, value: Result) -> list[str]:
        lines = [_TITLES[value.Type]]
        for name in ("NumObservations", "NumTestSets", "TrainSize", "TestSize", "IsCustom"):
            numbers = np.ravel(value[name])
            lines.append(f"{name:>18}: " + "  ".join(f"{n:.0f}" for n in numbers[:10]) + " ..." * (len(numbers) > 10))
        return lines

    labelled_lines = lines


def _shuffled_by_class(strata: Matrix) -> Matrix:
    """The observations that have a class, class after class, and each class in random order."""
    order = permutation(len(strata))
    order = order[np.argsort(strata[order], kind="stable")]
    return order[strata[order] >= 0]


def _dealt(strata: Matrix, count: int) -> Matrix:
    """Deal like cards, so that the folds differ by at most one in size, and in each class."""
    order, folds = _shuffled_by_class(strata), np.full(len(strata), np.nan)
    folds[order] = np.arange(1, len(order) + 1) % count + 1
    return folds


def _chosen(strata: Matrix, counts: Matrix) -> Matrix:
    """A mask of so many random observations of each class."""
    order, is_chosen = _shuffled_by_class(strata), np.zeros(len(strata), bool)
    classes = strata[order]
    is_chosen[order] = np.arange(len(order)) - np.searchsorted(classes, classes) < counts[classes]
    return is_chosen


def _held_out(strata: Matrix, total: int) -> Matrix:
    """Each class gives its share, and the largest remainders make up the total."""
    sizes = np.bincount(strata[strata >= 0])
    counts, remainders = np.divmod(sizes * total, sizes.sum())
    counts[np.lexsort((uniform(len(sizes)), -remainders))[: total - counts.sum()]] += 1
    return np.where(strata < 0, np.nan, _chosen(strata, counts))


def _partition(kind: str, folds: Matrix, strata: Matrix, is_custom: bool = False) -> Partition:
    tested = np.bincount(folds[folds >= 0].astype(int))[np.newaxis, 1:].astype(float)
    trained = tested if kind == "resubstitution" else np.count_nonzero(folds >= 0) - tested
    return Partition(
        Type=kind,
        NumObservations=float(len(folds)),
        NumTestSets=float(tested.size),
        TrainSize=normalized(trained),
        TestSize=normalized(tested),
        IsCustom=is_custom,
        N=float(len(folds)),
        Folds=as_column(folds),
        Strata=as_column(strata.astype(float)),
    )


def _drawn(kind: str, strata: Matrix, amount: float) -> Partition:
    known = int(np.count_nonzero(strata >= 0))
    if known < 2:
        raise ArgumentError(f"cvpartition: expected at least 2 observations, got {known}.")
    if kind == "kfold":
        count = as_count(amount, "cvpartition: the number of folds", 2)
        if count > known:
            warn(f"cvpartition: {known} observations make only {known} folds, not {count}.")
        return _partition(kind, _dealt(strata, min(count, known)), strata)
    if kind == "holdout":
        total = math.floor(amount * known) if 0 < amount < 1 else as_count(amount, "cvpartition: Holdout")
        if not 0 < total < known:
            raise ArgumentError(f"cvpartition: Holdout {amount:g} of {known} leaves no test set or no training set.")
        return _partition(kind, _held_out(strata, total), strata)
    folds = np.cumsum(strata >= 0) if kind == "leaveout" else 1.0
    return _partition(kind, np.where(strata < 0, np.nan, folds), strata)


def _strata(value: Any, what: str) -> Matrix:
    """Each observation's class from 0. A count stands for so many of one class."""
    if not (is_scalar(value) and is_array(value) and not is_char(value)):
        return groups_of(value, f"{what}: the classes").codes
    check_size([count := as_count(value, f"{what}: the number of observations", 1)], what)
    return np.zeros(count, int)


def _custom(sets: Any) -> Partition:
    given = real_matrix(sets, "cvpartition: the test sets")
    if class_of(sets) == "logical" and min(given.shape) > 1:
        folds = np.where(given.sum(axis=1) == 1, given.argmax(axis=1) + 1.0, np.nan)
    else:
        folds = real_vector(sets, "cvpartition: the test sets")
    numbers, is_mask = np.unique(folds), class_of(sets) == "logical" and min(given.shape) == 1
    if len(numbers) < 2 or not np.array_equal(numbers, np.arange(len(numbers)) + (not is_mask)):
        raise ArgumentError("cvpartition: the test sets are a mask, or put each observation in one set from 1 to k.")
    kind = "holdout" if is_mask else "leaveout" if len(numbers) == len(folds) else "kfold"
    return _partition(kind, folds, np.zeros(len(folds)), True)


@base_function("c", is_random=True)
def cvpartition(data: Any, *options: Any) -> Partition:
    """Divide n observations, or those of a vector of classes in proportion to the classes.

    The kinds are ``"KFold", k``, ``"Holdout", p``, ``"Leaveout"`` and ``"Resubstitution"``, and ``"Stratify", false``
    may follow. ``cvpartition("CustomPartition", sets)`` takes the test sets as they are given.
    """
    if isinstance(data, str) and data.lower() == "custompartition" and len(options) == 1:
        return _custom(options[0])
    options, stratify = take_option(options, "Stratify", True)
    if not 1 <= len(options) <= 2:
        raise ArgumentError("cvpartition: expected one kind of partition, as in cvpartition(n, 'KFold', 5).")
    kind, strata = choice("cvpartition", options[0], _TITLES), _strata(data, "cvpartition")
    amount = (
        as_number(options[1], f"cvpartition: {kind}") if options[1:] else {"kfold": 10, "holdout": 0.1}.get(kind, 1)
    )
    if kind in ("leaveout", "resubstitution") and amount != 1:
        raise ArgumentError(f"cvpartition: {kind} takes no value.")
    return _drawn(kind, strata if to_switch(stratify, "cvpartition: Stratify") else np.minimum(strata, 0), amount)


def partition_for(function: str, data: Any, options: dict[str, Any]) -> Partition:
    """The partition that one of the options asks for, or ten folds. `data` is as for `cvpartition`."""
    asked = {name: options[name] for name in PARTITIONING if options[name] is not None}
    if isinstance(word := asked.get("Leaveout"), str):
        asked.pop("Leaveout")
        asked |= {"Leaveout": 1} if to_switch(word, f"{function}: Leaveout") else {}
    if len(asked) > 1:
        raise ArgumentError(f"{function}: give only one of KFold, Holdout, Leaveout and a partition.")
    if "CVPartition" in asked:
        return as_result(asked["CVPartition"], Partition, f"{function}: the partition")
    return cvpartition(data, *next(iter(asked.items()), ("KFold", 10)))


@base_function("cnew", is_random=True)
def repartition(c: Any) -> Partition:
    """A new random partition of the same kind."""
    old = as_result(c, Partition, "repartition: the argument")
    if old.IsCustom:
        raise ArgumentError("repartition: a custom partition cannot be drawn again.")
    amount = old.TestSize if old.Type == "holdout" else old.NumTestSets
    return _drawn(old.Type, np.ravel(old.Strata).astype(int), as_number(amount, "repartition: the size"))


def _in_test_sets(function: str, c: Any, which: Any) -> tuple[Partition, Matrix]:
    partition = as_result(c, Partition, f"{function}: the first argument")
    count = as_count(partition.NumTestSets, f"{function}: NumTestSets")
    if which is None and count > 1:
        raise ArgumentError(f"{function}: say which of the {count} sets, as in {function}(c, 1).")
    if which is None or (isinstance(which, str) and choice(function, which, ["all"])):
        which = np.arange(1, count + 1)
    if ((sets := as_counts(which, f"{function}: the set", 1)) > count).any():
        raise ArgumentError(f"{function}: there is no set {sets.max()}, as the partition has {count}.")
    return partition, partition.Folds == sets


@base_function("idx")
def test(c: Any, i: Any = None) -> Any:
    """A logical column of the observations in a partition's test set `i`; several sets or ``"all"`` give several."""
    return _in_test_sets("test", c, i)[1]


@base_function("idx")
def training(c: Any, i: Any = None) -> Any:
    """As `test`, for the training set."""
    partition, is_tested = _in_test_sets("training", c, i)
    return is_tested if partition.Type == "resubstitution" else ~is_tested & (partition.Folds >= 0)


def _only_classes(labels: Any, classes: Any) -> Matrix:
    _, (codes, wanted) = shared_groups("crossvalind", labels, classes)
    return np.where(np.isin(codes, wanted), codes, -1)


def _two_sets(method: str, strata: Matrix, amount: Any, least: int) -> tuple[Matrix, Matrix]:
    sizes, what = np.bincount(strata[strata >= 0]), f"crossvalind: the parameter of {method}"
    if method == "LeaveMOut":
        counts = np.full(len(sizes), as_count(1 if amount is None else amount, what, 1))
        is_tested = _chosen(strata, np.minimum(counts, np.maximum(sizes - least, 0)))
        return (strata >= 0) & ~is_tested, is_tested
    shares = real_vector({"HoldOut": 0.5}.get(method, [1, 1]) if amount is None else amount, what)
    if len(shares) != (1 if method == "HoldOut" else 2) or not ((shares > 0) & (shares <= 1)).all():
        raise ArgumentError(f"{what} must be {'a share' if method == 'HoldOut' else 'two shares'} from 0 to 1.")
    is_tested = _chosen(strata, np.minimum(np.floor(sizes * shares[0]), np.maximum(sizes - least, 0)))
    if method == "HoldOut":
        return (strata >= 0) & ~is_tested, is_tested
    # The two sets overlap as little as they can, so the training set takes the untested observations first.
    wanted, spare = np.floor(sizes * shares[1]), np.bincount(strata[(strata >= 0) & ~is_tested], minlength=len(sizes))
    fresh = _chosen(np.where(is_tested, -1, strata), wanted)
    return fresh | _chosen(np.where(is_tested, strata, -1), wanted - spare), is_tested


@base_function("train test", is_random=True)
def crossvalind(method: Any, N: Any, *args: Any, nargout: int = 1) -> Any:
    """``crossvalind("Kfold", N, k)``: the fold of each of N observations, or of each of a vector of classes.

    ``"HoldOut", N, P``, ``"LeaveMOut", N, M`` and ``"Resubstitution", N, [P Q]`` give a training and a test mask.
    ``"Classes"`` keeps to some classes, and ``"Min"`` is the least that each leaves for training.
    """
    method = choice("crossvalind", method, ("Kfold", "HoldOut", "LeaveMOut", "Resubstitution"))
    amounts, pairs = before_text(args)
    options = named_options("crossvalind", pairs, Classes=None, Min=0)
    strata = _strata(N, "crossvalind") if options["Classes"] is None else _only_classes(N, options["Classes"])
    least = as_count(options["Min"], "crossvalind: Min")
    if len(amounts) > 1 or (least and method not in ("HoldOut", "LeaveMOut")):
        raise ArgumentError("crossvalind: expected one parameter, and Min only with HoldOut or LeaveMOut.")
    if method == "Kfold":
        folds = _dealt(strata, as_count(amounts[0] if amounts else 5, "crossvalind: the number of folds", 1))
        return first_outputs("crossvalind", nargout, as_column(np.nan_to_num(folds)))
    masks = _two_sets(method, strata, next(iter(amounts), None), least)
    return first_outputs("crossvalind", nargout, *map(as_column, masks))


@base_function("y idx", is_random=True, plain=forms.datasample)
def datasample(*args: Any, nargout: int = 1) -> Any:
    """``datasample(data, k, dim)``: k random rows, or elements of a vector, and where they were.

    ``"Replace", false`` takes none twice, and ``"Weights"`` gives each its chance. A stream may come first.
    """
    source, args = split_stream(args)
    dims, pairs = before_text(args[2:])
    if len(args) < 2 or len(dims) > 1:
        raise ArgumentError("datasample: expected the data, a count, perhaps a dimension, and then named options.")
    data, shape, k = args[0], shape_of(args[0]), as_count(args[1], "datasample: k")
    axis = as_count(dims[0], "datasample: the dimension", 1) - 1 if dims else int(shape[0] == 1 < shape[1])
    if axis >= len(shape):
        raise ArgumentError(f"datasample: the data has no dimension {axis + 1}.")
    options = named_options("datasample", pairs, Replace=True, Weights=None)
    places = sample_places("datasample", shape[axis], k, source, options["Replace"], options["Weights"])
    numbers = to_array(places + 1.0).reshape(1, -1)
    picked = index(data, *(numbers if place == axis else ":" for place in range(len(shape))))
    return first_outputs("datasample", nargout, duplicate(picked), numbers)
