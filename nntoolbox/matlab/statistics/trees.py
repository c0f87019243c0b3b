"""Classification and regression trees."""

from typing import Any

import numpy as np

from nntoolbox.constructors import pruning
from nntoolbox.core.arrays import as_count, as_counts, as_number
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.messages import say
from nntoolbox.core.struct import Struct
from nntoolbox.drawing.canvas import next_axes
from nntoolbox.drawing.text import literal
from nntoolbox.matlab.base.arguments import choice, named_options, to_switch
from nntoolbox.matlab.graphics.windows import figure
from nntoolbox.matlab.statistics.cart import Tree, grown, packed, unpacked
from nntoolbox.matlab.statistics.groups import names_in
from nntoolbox.matlab.statistics.inputs import as_column, complete_rows
from nntoolbox.matlab.statistics.models import (
    LEARNERS,
    Examples,
    Learner,
    Model,
    class_numbers,
    cross_validated,
    errors_of,
    examples_of,
    fitted,
    tested_folds,
)
from nntoolbox.matlab.statistics.objects import as_result
from nntoolbox.matlab.statistics.partitions import PARTITIONING
from nntoolbox.matlab.statistics.sketches import draw_line
from nntoolbox.matlab.values import Matrix, cell_of, first_outputs, is_network, method, normalized

_CRITERIA = {"gdi": "gini", "deviance": "entropy"}
_GROWTH = {"MinLeafSize": 1.0, "MinParentSize": 10.0, "MaxNumSplits": np.inf, "MergeLeaves": "on", "Surrogate": "off"}


def least_size(value: Any, what: str) -> int:
    """It need not be whole, as when it comes from logspace."""
    return as_count(np.ceil(as_number(value, what) - 1e-9), what, 1)


def _properties(tree: Tree, examples: Examples) -> dict[str, Any]:
    prices, is_branch = tree.prices(), tree.is_branch
    steps = np.unique(np.append(0, prices))
    names = (examples.predictors[k] if splits else "" for k, splits in zip(tree.predictors, is_branch, strict=True))
    return {
        "NumNodes": float(len(prices)),
        "Children": np.where(tree.children, tree.children + 1.0, 0),
        "IsBranchNode": as_column(is_branch),
        "CutPredictor": cell_of(names, (-1, 1)),
        "CutPoint": as_column(np.where(is_branch, tree.cuts, np.nan)),
        "NodeSize": as_column(tree.sizes.astype(float)),
        "PruneAlpha": as_column(steps),
        "PruneList": as_column(np.searchsorted(steps, prices).astype(float)),
        "Nodes": packed(tree),
    }


def _fit(examples: Examples, settings: Struct) -> dict[str, Any]:
    function, classes = ("fitrtree", 0) if examples.classes is None else ("fitctree", examples.y.max() + 1)
    leaf, parent = (least_size(settings[name], f"{function}: {name}") for name in ("MinLeafSize", "MinParentSize"))
    rules: dict[str, Any] = {"min_samples_leaf": leaf, "min_samples_split": max(parent, 2), "random_state": 0}
    if classes:
        rules["criterion"] = _CRITERIA[choice(function, settings.SplitCriterion, _CRITERIA)]
    choice(f"{function}: Surrogate", settings.Surrogate, ["off"])
    what = f"{function}: MaxNumSplits"
    most = as_count(min(as_number(settings.MaxNumSplits, what), len(examples.y)), what)
    tree = grown(function, examples.X, examples.y, classes, **rules).first_splits(most)
    is_merged = to_switch(settings.MergeLeaves, f"{function}: MergeLeaves")
    return _properties(tree.keeping(tree.prices() > 0) if is_merged else tree, examples)


@base_function("tree", is_random=True)
def fitctree(X: Any, Y: Any, *options: Any) -> Any:
    """A classification tree, with the options of `fitrtree` and ``"SplitCriterion"``, gdi or deviance."""
    return fitted("fitctree", X, Y, options, True, **_GROWTH, SplitCriterion="gdi")


@base_function("tree", is_random=True)
def fitrtree(X: Any, Y: Any, *options: Any) -> Any:
    """A regression tree, with ``"MinLeafSize"``, ``"MinParentSize"``, ``"MaxNumSplits"`` and ``"MergeLeaves"``."""
    return fitted("fitrtree", X, Y, options, False, **_GROWTH)


def _as_tree(function: str, value: Any) -> tuple[Model, Tree]:
    if "Nodes" not in (model := as_result(value, Model, f"{function}: the tree")):
        raise ArgumentError(f"{function} takes a tree from fitctree or fitrtree.")
    return model, unpacked(model.Nodes)


def _pruned(model: Model, tree: Tree, price: float) -> Tree:
    """At the price 0 it stays whole."""
    return tree.keeping(np.ravel(model.PruneAlpha)[np.ravel(model.PruneList).astype(int)] > price) if price else tree


def _levels(function: str, model: Model, given: Any) -> Matrix:
    if (levels := as_counts(given, f"{function}: the level").ravel()).max(initial=0) >= np.size(model.PruneAlpha):
        raise ArgumentError(f"{function}: this tree's levels go from 0 to {np.size(model.PruneAlpha) - 1}.")
    return levels


@base_function("tree1 ...")
def prune(tree: Any, *options: Any, nargout: int = 1) -> Any:
    """A tree cut back to a ``"Level"`` of its ``PruneList``, or for the price ``"Alpha"`` of a leaf.

    A network loses its parts of size 0, as in `nntoolbox.prune`.
    """
    if is_network(tree):
        if options:
            raise ArgumentError("prune takes no options for a network.")
        return first_outputs("prune", nargout, *pruning.prune(tree, nargout=4))
    (model, nodes), chosen = _as_tree("prune", tree), named_options("prune", options, Level=0, Alpha=0)
    (level,) = _levels("prune", model, as_count(chosen["Level"], "prune: Level"))
    price = max(np.ravel(model.PruneAlpha)[level], as_number(chosen["Alpha"], "prune: Alpha"))
    changed = _properties(_pruned(model, nodes, price), examples_of(model))
    return first_outputs("prune", nargout, Model(model, **{name: normalized(value) for name, value in changed.items()}))


@base_function("E SE Nleaf BestLevel", is_random=True)
def cvLoss(tree: Any, *options: Any, nargout: int = 1) -> Any:
    """The cross-validated loss of each of the ``"Subtrees"``, its standard error, their leaves, and the best level.

    That is the smallest tree within a standard error of the least loss, or with ``"TreeSize", "min"`` at it.
    """
    (model, nodes), chosen = (
        _as_tree("cvLoss", tree),
        named_options("cvLoss", options, Subtrees=0, TreeSize="se", KFold=10),
    )
    prices, examples, wanted = np.ravel(model.PruneAlpha), examples_of(model), chosen["Subtrees"]
    is_all = isinstance(wanted, str) and choice("cvLoss", wanted, ["all"])
    if not (levels := np.arange(len(prices)) if is_all else _levels("cvLoss", model, wanted)).size:
        raise ArgumentError("cvLoss: Subtrees must not be empty.")
    typical = np.append(np.sqrt(prices[:-1] * prices[1:]), np.inf if len(prices) > 1 else 0)[levels]
    X, y, *_ = examples = examples.only(complete_rows(examples.X))
    folds = dict.fromkeys(PARTITIONING) | {"KFold": chosen["KFold"]}
    errors = np.zeros((len(levels), len(y)))
    for fold, rows in tested_folds(cross_validated(model.FittedBy, examples, model.ModelParameters, folds)):
        whole = unpacked(fold.Nodes)
        own = y if examples.classes is None else class_numbers(examples.classes, fold.ClassNames, "cvLoss")[y]
        errors[:, rows] = [
            errors_of(fold, _pruned(fold, whole, price).outputs(X[rows]), own[rows]) for price in typical
        ]
    means, spreads = errors.mean(axis=1), errors.std(axis=1) / np.sqrt(len(y))
    slack = spreads[means.argmin()] * (choice("cvLoss", chosen["TreeSize"], ("se", "min")) == "se")
    leaves = [float((~_pruned(model, nodes, prices[level]).is_branch).sum()) for level in levels]
    best = float(levels[means <= means.min() + slack].max())
    return first_outputs("cvLoss", nargout, *map(as_column, (means, spreads, leaves)), best)


@base_function("imp")
def predictorImportance(tree: Any) -> Any:
    """What the splits on each predictor take from a tree's impurity, over the number of its branches."""
    model, nodes = _as_tree("predictorImportance", tree)
    gains = np.bincount(nodes.predictors, nodes.gains(nodes.impurities), len(model.PredictorNames))
    return normalized(gains / max(nodes.is_branch.sum(), 1))


def _draw(tree: Tree, labels: list[str]) -> None:
    """The leaves are evenly spaced, and a branch is above the middle of its own."""
    count, branches = len(labels), np.flatnonzero(tree.is_branch)
    leaves, first, y = np.ones(count), np.zeros(count), np.zeros(count)
    for node in branches[::-1]:
        leaves[node] = leaves[tree.children[node]].sum()
    for node, (left, right) in zip(branches, tree.children[branches], strict=True):
        first[[left, right]], y[[left, right]] = (first[node], first[node] + leaves[left]), y[node] - 1
    x, path = first + leaves / 2, np.column_stack([tree.children[branches, 0], branches, tree.children[branches, 1]])
    figure()
    ax = next_axes()
    across, down = (np.column_stack([along[path], np.full(len(path), np.nan)]).ravel() for along in (x, y))
    draw_line(ax, across, down, "b")
    for node in np.flatnonzero(leaves >= leaves[0] / 25):  # the others have no room
        ax.text(x[node], y[node], literal(labels[node]), ha="center", va="center", size=8, backgroundcolor="w")
    ax.set_axis_off()


@method("view", Model)
def _view(function: str, value: Any, *options: Any, nargout: int = 0) -> None:
    """A tree's rules, or with ``"Mode", "graph"`` a drawing."""
    model, tree = _as_tree(function, value)
    if is_classifier := "ClassNames" in model:
        ends = np.array(names_in(model.ClassNames, function))[tree.values.argmax(axis=1)].tolist()
    else:
        ends = [f"{mean:g}" for mean in tree.values[:, 0]]
    nodes = list(zip(model.CutPredictor, tree.cuts, tree.children + 1, ends, strict=True))
    if choice(function, named_options(function, options, Mode="text")["Mode"], ("text", "graph")) == "graph":
        _draw(tree, [f"{name} < {cut:g}" if name else end for name, cut, _, end in nodes])
        return
    say(f"Decision tree for {'classification' if is_classifier else 'regression'}")
    for k, (name, cut, (left, right), end) in enumerate(nodes, 1):
        rule = f"if {name}<{cut:g} then node {left} elseif {name}>={cut:g} then node {right} else"
        say(f"{k:{len(str(len(nodes)))}}  {rule if name else 'class =' if is_classifier else 'fit ='} {end}")


def _outputs(model: Model, points: Matrix) -> Matrix:
    return unpacked(model.Nodes).outputs(points)


LEARNERS["fitctree"] = Learner("ClassificationTree", _fit, _outputs, takes_nan=True)
LEARNERS["fitrtree"] = Learner("RegressionTree", _fit, _outputs, takes_nan=True)
