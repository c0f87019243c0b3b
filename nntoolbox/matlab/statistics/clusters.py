"""Clusters and nearest neighbours."""

from typing import Any, NamedTuple

import numpy as np

from nntoolbox.core.arrays import as_count, is_skipped
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.messages import say, warn
from nntoolbox.core.random import permutation, uniform
from nntoolbox.matlab.base.arguments import choice, named_options, quiet, to_real, to_switch
from nntoolbox.matlab.base.distances import distance_blocks
from nntoolbox.matlab.statistics import forms
from nntoolbox.matlab.statistics.inputs import among_missing, as_column, complete_rows, observations, real_matrix
from nntoolbox.matlab.statistics.options import settings
from nntoolbox.matlab.values import Matrix, cell_of, first_outputs, normalized


class _Clustering(NamedTuple):
    members: Matrix
    centres: Matrix
    distances: Matrix  # from each point to each centre
    iterations: int

    @property
    def own_distances(self) -> Matrix:
        return self.distances[np.arange(len(self.members)), self.members]


def _distances(points: Matrix, centres: Matrix, metric: str) -> Matrix:
    from scipy.spatial.distance import cdist

    found: Matrix = cdist(points, centres, metric)  # type: ignore[call-overload]
    return found


def _spread_start(points: Matrix, count: int, metric: str) -> Matrix:
    """k-means++: each further centre is drawn in proportion to its distance from those before."""
    chosen, nearest = [int(len(points) * uniform(1)[0])], np.full(len(points), np.inf)
    for draw in uniform(count - 1):
        nearest = np.minimum(nearest, _distances(points, points[chosen[-1:]], metric)[:, 0])
        edges = np.cumsum(nearest if nearest.any() else np.ones(len(points)))
        chosen.append(int(np.searchsorted(edges / edges[-1], draw, "right")))
    return points[chosen]


def _start(points: Matrix, count: int, metric: str, method: str) -> Matrix:
    if method == "plus":
        return _spread_start(points, count, metric)
    if method == "uniform":
        spread: Matrix = points.min(axis=0) + np.ptp(points, axis=0) * uniform(count, points.shape[1])
        return spread
    shuffled = points[permutation(len(points))]
    if method == "sample":
        return shuffled[:count]
    return _lloyd(shuffled[: max(len(points) // 10, count)], shuffled[:count], metric, 100, "singleton").centres


def _centres(points: Matrix, members: Matrix, count: int, metric: str) -> Matrix:
    middle: Any = np.median if metric in ("cityblock", "hamming") else np.mean
    nowhere = np.full(points.shape[1], np.nan)
    centres = np.array([middle(own, axis=0) if len(own := points[members == k]) else nowhere for k in range(count)])
    return centres.round() if metric == "hamming" else centres


def _fill_empty(members: Matrix, distances: Matrix, action: str) -> None:
    """An empty cluster takes the point that is farthest from its centre."""
    count = distances.shape[1]
    for cluster in np.flatnonzero(np.bincount(members, minlength=count) == 0) if action != "drop" else ():
        if action == "error":
            raise ArgumentError("kmeans: a cluster lost all its points, and EmptyAction is 'error'.")
        own, is_alone = distances[np.arange(len(members)), members], np.bincount(members)[members] == 1
        members[np.argmax(np.where(is_alone, -1, own))] = cluster


def _lloyd(points: Matrix, centres: Matrix, metric: str, most: int, if_empty: str) -> _Clustering:
    distances, rows = _distances(points, centres, metric), np.arange(len(points))
    members = np.nan_to_num(distances, nan=np.inf).argmin(axis=1)
    for iteration in range(1, most + 1):
        _fill_empty(members, distances, if_empty)
        centres = _centres(points, members, len(centres), metric)
        distances = _distances(points, centres, metric)
        nearest = np.nan_to_num(distances, nan=np.inf).argmin(axis=1)
        moves = distances[rows, nearest] < distances[rows, members]
        if not moves.any() or iteration == most:
            break
        members = np.where(moves, nearest, members)
    if moves.any():
        warn(f"kmeans: failed to converge in {most} iterations.", "stats:kmeans:FailedToConverge")
    return _Clustering(members, centres, distances, iteration)


def _moved_singly(points: Matrix, found: _Clustering) -> _Clustering:
    """Hartigan's refinement: move one point at a time while that lowers the sum of squares."""
    members, rows, count = found.members.copy(), np.arange(len(points)), len(found.centres)
    while True:
        sizes, centres = np.bincount(members, minlength=count), _centres(points, members, count, "sqeuclidean")
        distances = _distances(points, centres, "sqeuclidean")
        saved = distances[rows, members] * sizes[members] / (sizes[members] - 1)
        gains = np.nan_to_num(as_column(saved * (1 - 1e-12)) - distances * sizes / (sizes + 1), posinf=0)
        gains[rows, members] = 0
        if gains.max() <= 0:
            return _Clustering(members, centres, distances, found.iterations)
        point, members[point] = np.unravel_index(gains.argmax(), gains.shape)


def _prepared(points: Matrix, metric: str) -> Matrix:
    """For an angle only the directions count, and the centres are means of those."""
    if metric == "hamming" and not np.isin(points, (0, 1)).all():
        raise ArgumentError("kmeans: the hamming distance needs data of 0 and 1.")
    if metric not in ("cosine", "correlation"):
        return points
    points = points - points.mean(axis=1, keepdims=True) * (metric == "correlation")
    if not (lengths := np.linalg.norm(points, axis=1, keepdims=True)).all():
        raise ArgumentError(f"kmeans: the {metric} distance has no meaning for a row that is all zero or constant.")
    directions: Matrix = points / lengths
    return directions


def _starts(points: Matrix, k: Any, metric: str, start: Any, replicates: Any) -> Any:
    """The first centres of each replicate."""
    given = None if isinstance(start, str) else np.atleast_3d(to_real(start, "kmeans: Start").astype(float))
    count = len(given) if given is not None and is_skipped(k) else as_count(k, "kmeans: k", 1)
    if count > len(points):
        raise SizeError(f"kmeans: X has {len(points)} rows, too few for {count} clusters. Each observation is a row.")
    times = None if replicates is None else as_count(replicates, "kmeans: Replicates", 1)
    if given is None:
        method = choice("kmeans", start, ("plus", "sample", "uniform", "cluster"))
        return (_start(points, count, metric, method) for _ in range(times or 1))
    if given.shape != (count, points.shape[1], times or given.shape[2]) or not np.isfinite(given).all():
        raise SizeError(f"kmeans: Start must be {count} x {points.shape[1]} numbers, with a page for each replicate.")
    return np.moveaxis(given, 2, 0)


@base_function("idx C sumd D", is_random=True)
@quiet
def kmeans(X: Any, k: Any, *options: Any, nargout: int = 1) -> Any:
    """The cluster of each row, the centres, each cluster's sum of distances, and the distances to all centres.

    Lloyd's algorithm from a k-means++ start. The options are ``"Distance"``, ``"Start"``, ``"Replicates"``,
    ``"MaxIter"``, ``"EmptyAction"``, ``"OnlinePhase"``, ``"Display"`` and ``"Options"``.
    """
    chosen = named_options(
        "kmeans", options, Distance="sqeuclidean", Start="plus", Replicates=None, MaxIter=None, Display=None,
        EmptyAction="singleton", OnlinePhase="off", Options=None,
    )  # fmt: skip
    rules = settings("kmeans", chosen["Options"], MaxIter=100, Display="off")
    rules |= {name: chosen[name] for name in ("MaxIter", "Display") if chosen[name] is not None}
    metric = choice("kmeans", chosen["Distance"], ("sqeuclidean", "cityblock", "cosine", "correlation", "hamming"))
    if_empty = choice("kmeans", chosen["EmptyAction"], ("singleton", "error", "drop"))
    is_shown = choice("kmeans", rules["Display"], ("off", "final", "iter")) != "off"
    if (is_online := to_switch(chosen["OnlinePhase"], "kmeans: OnlinePhase")) and metric != "sqeuclidean":
        raise ArgumentError("kmeans: OnlinePhase is supported only for the distance 'sqeuclidean'.")
    data = observations(X, "kmeans: X")
    data = data.T if len(data) == 1 else data
    if not (is_used := complete_rows(data)).all():
        warn("kmeans: rows of X with missing data are left out.", "stats:kmeans:MissingDataRemoved")
    points, best = _prepared(data[is_used], metric), None
    for number, centres in enumerate(_starts(points, k, metric, chosen["Start"], chosen["Replicates"]), 1):
        found = _lloyd(points, centres, metric, as_count(rules["MaxIter"], "kmeans: MaxIter", 1), if_empty)
        found = _moved_singly(points, found) if is_online else found
        total = found.own_distances.sum()
        best = found if best is None or total < best.own_distances.sum() else best
        if is_shown:
            say(f"Replicate {number}, {found.iterations} iterations, total sum of distances = {total:g}.")
    assert best is not None
    if is_shown:
        say(f"Best total sum of distances = {best.own_distances.sum():g}")
    sums = as_column(np.bincount(best.members, best.own_distances, len(best.centres)))
    members, distances = among_missing(best.members + 1.0, is_used), among_missing(best.distances, is_used)
    return first_outputs("kmeans", nargout, members, best.centres, sums, distances)


@base_function("Idx D", plain=forms.knnsearch)
@quiet
def knnsearch(X: Any, Y: Any, *options: Any, nargout: int = 1) -> Any:
    """For each row of `Y`, the ``"K"`` nearest rows of `X` and their distances. Of equals, the first comes first.

    ``"Distance"`` is a metric of `pdist2`, with its ``"P"``, ``"Scale"`` or ``"Cov"``. ``"IncludeTies"`` gives cells.
    """
    chosen = named_options(
        "knnsearch", options, K=1, Distance="euclidean", P=None, Scale=None, Cov=None, IncludeTies=False,
        NSMethod="exhaustive",
    )  # fmt: skip
    choice("knnsearch", chosen["NSMethod"], ("exhaustive", "kdtree"))  # They find the same neighbours.
    known, wanted = observations(X, "knnsearch: X"), real_matrix(Y, "knnsearch: Y")
    count = min(as_count(chosen["K"], "knnsearch: K", 1), len(known))
    metric = [chosen["Distance"], *(chosen[name] for name in ("P", "Scale", "Cov") if chosen[name] is not None)]
    has_ties, places, distances = to_switch(chosen["IncludeTies"], "knnsearch: IncludeTies"), [], []
    for block in distance_blocks("knnsearch", known, wanted, metric):
        for row in np.ascontiguousarray(block.T):
            near = np.flatnonzero(~(row > np.partition(row, count - 1)[count - 1]))
            near = near[np.argsort(row[near], kind="stable")][: None if has_ties else count]
            places.append(near + 1.0)
            distances.append(row[near])
    if has_ties:
        return first_outputs("knnsearch", nargout, *(cell_of(map(normalized, x), (-1, 1)) for x in (places, distances)))
    return first_outputs("knnsearch", nargout, *(np.reshape(rows, (-1, count)) for rows in (places, distances)))
