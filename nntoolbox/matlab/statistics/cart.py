"""A decision tree as arrays: grown by scikit-learn, and pruned by its errors as Breiman et al. (1984) do."""

import warnings
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.core.extras import library
from nntoolbox.core.struct import Struct
from nntoolbox.matlab.values import Matrix, normalized


class Tree(NamedTuple):
    """Each array has a row for each node. The nodes are in layers from the root."""

    children: Matrix  # from 0, with 0 at a leaf
    predictors: Matrix
    cuts: Matrix  # what is below goes left
    values: Matrix  # the share of each class, or the mean
    sizes: Matrix
    impurities: Matrix  # weighted by the node's share of the rows, as are the errors
    errors: Matrix

    @property
    def is_branch(self) -> Any:
        return self.children[:, 0] > 0

    def gains(self, risks: Matrix) -> Matrix:
        """What each split takes from the impurities or the errors."""
        return np.where(self.is_branch, risks - risks[self.children].sum(axis=1), 0)

    def layers(self, splits: Matrix) -> list[Matrix]:
        """The nodes at each depth, where only some split."""
        layers, splits = [np.zeros(1, int)], splits & self.is_branch
        while (below := self.children[layers[-1][splits[layers[-1]]]].ravel()).size:
            layers.append(below)
        return layers

    def keeping(self, splits: Matrix) -> "Tree":
        nodes, places = np.concatenate(self.layers(splits)), np.zeros(len(splits), int)
        places[nodes] = np.arange(len(nodes))
        return Tree(places[self.children[nodes]], *(part[nodes] for part in self[1:]))

    def first_splits(self, count: int) -> "Tree":
        """Layer by layer, and in the last layer those that gain most."""
        gains, layers = self.gains(self.impurities), self.layers(self.is_branch)
        order = np.concatenate([layer[np.argsort(-gains[layer], kind="stable")] for layer in layers])
        return self.keeping(np.isin(np.arange(len(gains)), order[self.is_branch[order]][:count]))

    def prices(self) -> Matrix:
        """For each split, the price of a leaf from which it no longer pays."""
        gains, prices = self.gains(self.errors).tolist(), np.zeros(len(self.sizes))
        below: list[list[tuple[float, float, int]]] = [[] for _ in gains]  # the price, gain and number of splits
        for node in np.flatnonzero(self.is_branch)[::-1]:
            (left, right), gain, count = self.children[node], gains[node], 1
            parts = sorted(below[left] + below[right])
            while parts and parts[-1][0] > gain / count:  # these last as long as the node does
                _, more, splits = parts.pop()
                gain, count = gain + more, count + splits
            below[node], below[left], below[right], prices[node] = (
                [*parts, (gain / count, gain, count)],
                [],
                [],
                gain / count,
            )
        for node in np.flatnonzero(self.is_branch):
            prices[self.children[node]] = np.minimum(prices[self.children[node]], prices[node])
        unit = self.errors[0] or 1
        return np.asarray(np.round(prices / unit, 12) * unit)  # so that round-off parts no equals

    def outputs(self, points: Matrix) -> Matrix:
        """A row stops at a node whose predictor it lacks."""
        nodes, rows, is_branch = np.zeros(len(points), int), np.arange(len(points)), self.is_branch
        while rows.size:
            here = nodes[rows]
            goes = is_branch[here] & ~np.isnan(values := points[rows, self.predictors[here]])
            rows = rows[goes]
            nodes[rows] = self.children[here, (values >= self.cuts[here]).astype(int)][goes]
        return np.asarray(self.values[nodes])


def packed(tree: Tree) -> Struct:
    """As doubles, for a MAT-file."""
    return Struct({name: normalized(part.astype(float)) for name, part in tree._asdict().items()})


def unpacked(nodes: Struct) -> Tree:
    children, predictors, cuts, values, *rest = (np.ravel(nodes[name]) for name in Tree._fields)
    return Tree(children.reshape(-1, 2).astype(int), predictors.astype(int), cuts, values.reshape(len(cuts), -1), *rest)


def _extents(X: Matrix, leaves: Matrix, children: Matrix) -> tuple[Matrix, Matrix]:
    """The least and the greatest value of each predictor in each node. `leaves` has the node of each row."""
    low, high = np.zeros((2, len(children), X.shape[1]))
    order = np.argsort(leaves)
    nodes, starts = np.unique(leaves[order], return_index=True)
    low[nodes], high[nodes] = np.minimum.reduceat(X[order], starts), np.maximum.reduceat(X[order], starts)
    for node, (left, right) in reversed(list(enumerate(children.tolist()))):
        if left:
            low[node], high[node] = np.minimum(low[left], low[right]), np.maximum(high[left], high[right])
    return low, high


def _splits(children: Matrix, low: Matrix, high: Matrix, predictors: Matrix | None) -> tuple[Matrix, Matrix, Matrix]:
    """The children, predictors and cuts. Unless given, a node's predictor is the first that parts its children."""
    left, right = children.T
    if predictors is None:
        predictors = ((high[left] < low[right]) | (high[right] < low[left])).argmax(axis=1)
    children = np.where((low[left, predictors] > low[right, predictors])[:, np.newaxis], children[:, ::-1], children)
    below, above = high[children[:, 0], predictors], low[children[:, 1], predictors]
    return children, predictors, np.maximum((below + above) / 2, np.nextafter(below, np.inf))


def grown(function: str, X: Matrix, y: Matrix, classes: int, **rules: Any) -> Tree:
    """`classes` is their number, or 0 for a regression. `rules` are scikit-learn's."""
    from scipy.stats import rankdata

    trees = library(function, "sklearn.tree", "scikit-learn")
    # It works in single precision and with fixed tolerances, so it gets ranks and a response of unit spread.
    ranks, (centre, unit) = rankdata(X, "dense", axis=0).astype(np.float32), (y.mean(), y.std() or 1)
    grower = (trees.DecisionTreeClassifier if classes else trees.DecisionTreeRegressor)(**rules)
    with warnings.catch_warnings(action="ignore"):  # that many classes may be a regression
        found = grower.fit(ranks, y if classes else (y - centre) / unit).tree_
    children = np.maximum(np.column_stack([found.children_left, found.children_right]), 0)
    shares = found.n_node_samples / len(y)
    if classes:
        values = found.value[:, 0] @ np.eye(classes)[grower.classes_]
        impurities, errors = shares * found.impurity, shares * (1 - values.max(axis=1))
    else:
        values, errors = centre + unit * found.value[:, 0], shares * found.impurity * unit**2
        impurities = errors
    sampled = np.maximum(found.feature, 0) if "max_features" in rules else None
    splits = _splits(children, *_extents(X, grower.apply(ranks), children), sampled)
    tree = Tree(*splits, values, found.n_node_samples, impurities, errors)
    return tree.keeping(tree.is_branch)
