"""J'J for independent samples, where J is the Jacobian of the outputs by the weights.

Small networks form J a chunk at a time. In large ones, the derivative by a weight is x[row] delta[neuron], so the
block of J'J for two layers is a product of their pairs of x with their pairs of delta, and J is never formed.
"""

from collections.abc import Iterator
from itertools import combinations_with_replacement

import numpy as np

from nntoolbox.core.arrays import Array, Indices
from nntoolbox.core.threads import even_parts, shared
from nntoolbox.engine.batches import Samples, summed_in_runs
from nntoolbox.engine.passes import BackwardPass, ForwardPass
from nntoolbox.engine.plan import LayerSpec, Plan, consecutive
from nntoolbox.optimizers.gauss_newton import LARGE_MATRIX, gram

_CHUNK = 500_000  # numbers held at once beside J'J itself
_CACHED = 200_000
_LEAST_WIDTH = 128
# How many multiplications in a matrix product cost as much as one in an elementwise product.
_ELEMENTWISE_COST = 25
_SETTING_UP = 10_000_000  # the blocks, in the same unit


def _backpropagated(
    batch: Samples, error_weights: Array | None, chunks: list[slice], lane: int = 0
) -> Iterator[tuple[ForwardPass, BackwardPass, slice]]:
    """Each chunk, with a seed for every output backpropagated through it."""
    plan = batch.buffers.plan
    derivatives = plan.output_derivatives[:, :, None]
    for columns in chunks:
        forward = batch.computed(columns, lane)
        backward = forward.backward(plan.outputs, plan.output_rows)
        backward.seed[...] = (
            derivatives if error_weights is None else derivatives * np.sqrt(error_weights[:, None, columns])
        )
        backward.run()
        yield forward, backward, columns


def _chunks(batch: Samples, width: int) -> list[slice]:
    return even_parts(batch.columns, max(1, min(width, batch.buffers.plan.width)))


def _jacobian_chunks(batch: Samples) -> list[slice]:
    plan = batch.buffers.plan
    return _chunks(batch, max(_CACHED // plan.size, 2 * _LEAST_WIDTH) // plan.output_rows)


def static_jacobians(batch: Samples, error_weights: Array | None) -> Iterator[tuple[Array, slice]]:
    """The Jacobian in parts indexed (column, output, weight), each with its columns."""
    for _, backward, columns in _backpropagated(batch, error_weights, _jacobian_chunks(batch)):
        yield backward.jacobian().T, columns


def _by_jacobian(batch: Samples, error_weights: Array | None) -> Array:
    plan, chunks = batch.buffers.plan, _jacobian_chunks(batch)

    def of_run(run: list[slice], lane: int) -> Array:
        passes = _backpropagated(batch, error_weights, run, lane)
        parts = (backward.jacobian().reshape(plan.size, -1).T for _, backward, _ in passes)
        return gram(parts, plan.size, is_shared=len(run) < len(chunks))

    return of_run(chunks, 0) if plan.size >= LARGE_MATRIX else summed_in_runs(of_run, chunks, plan.is_thread_safe)


def _pairs(left: Array, right: Array) -> Array:
    """Every row of `left` times every row of `right`, summed over the first axis; each pair once, if they are one."""
    if left is not right:
        products: Array = np.einsum("kic,kjc->ijc", left, right)
        return products.reshape(-1, left.shape[2])
    size = left.shape[1]
    pairs, start = np.empty((size * (size + 1) // 2, left.shape[2])), 0
    for row in range(size):
        out = pairs[start : (start := start + size - row)]
        if len(left) == 1:
            np.multiply(left[0, row], left[0, row:], out=out)
        else:
            np.einsum("kc,kjc->jc", left[:, row], left[:, row:], out=out)
    return pairs


def _pair_places(size: int) -> Indices:
    """Where `_pairs` put each pair of rows of one array."""
    places = np.empty((size, size), dtype=np.intp)
    first, second = np.triu_indices(size)
    places[first, second] = places[second, first] = np.arange(len(first))
    return places


def _pair_counts(one: LayerSpec, other: LayerSpec) -> tuple[int, int]:
    if one is other:
        return one.rows * (one.rows + 1) // 2, one.size * (one.size + 1) // 2
    return one.rows * other.rows, one.size * other.size


def _by_blocks(batch: Samples, error_weights: Array | None) -> Array:
    plan = batch.buffers.plan
    couples = list(combinations_with_replacement(plan.layers, 2))
    shapes = [_pair_counts(*couple) for couple in couples]
    spans = consecutive(rows * columns for rows, columns in shapes)

    def blocks_of(flat: Array) -> list[Array]:
        return [flat[span].reshape(shape) for span, shape in zip(spans, shapes, strict=True)]

    def of_chunk(columns: slice, lane: int) -> Array:
        ((forward, backward, _),) = _backpropagated(batch, error_weights, [columns], lane)
        x, deltas = {index: layer.x[None] for index, layer in forward.layers.items()}, backward.deltas
        flat = np.empty(spans[-1].stop)
        for (one, other), block in zip(couples, blocks_of(flat), strict=True):
            np.dot(_pairs(x[one.layer], x[other.layer]), _pairs(deltas[one.layer], deltas[other.layer]).T, block)
        return flat

    sums = blocks_of(shared(of_chunk, _chunks(batch, max(_CHUNK // max(map(sum, shapes)), _LEAST_WIDTH))))
    total = np.zeros((plan.size, plan.size))
    for (one, other), block in zip(couples, sums, strict=True):
        target = total[one.span, other.span].reshape(one.rows, one.size, other.rows, other.size)
        if one is other:
            by_neurons = block.take(_pair_places(one.size), axis=1)
            for row, places in enumerate(_pair_places(one.rows)):
                target[row] = by_neurons[places].swapaxes(0, 1)
        else:
            target[...] = block.reshape(one.rows, other.rows, one.size, other.size).swapaxes(1, 2)
    return total.T


def _blocks_are_cheaper(plan: Plan, columns: int) -> bool:
    if (
        plan.size < 60
        or not plan.is_thread_safe
        or not all(spec.is_plain and spec.size and spec.rows for spec in plan.layers)
    ):
        return False
    counts = [_pair_counts(*couple) for couple in combinations_with_replacement(plan.layers, 2)]
    if max(map(sum, counts)) * _LEAST_WIDTH > 8 * _CHUNK:
        return False
    by_blocks = sum(xs * deltas + _ELEMENTWISE_COST * (xs + plan.output_rows * deltas) for xs, deltas in counts)
    by_jacobian = plan.output_rows * plan.size * (plan.size / 2 + _ELEMENTWISE_COST)
    return (by_jacobian - by_blocks) * columns > 2 * _ELEMENTWISE_COST * plan.size**2 + _SETTING_UP


def static_curvature(batch: Samples, error_weights: Array | None) -> Array:
    method = _by_blocks if _blocks_are_cheaper(batch.buffers.plan, batch.columns) else _by_jacobian
    return method(batch, error_weights)


class LayerJacobian:
    """J for the targets whose weight is over 0, sample by sample, kept as each layer's x and delta."""

    @staticmethod
    def suits(plan: Plan) -> bool:
        return isinstance(plan.learning, slice) and all(spec.is_plain for spec in plan.layers)

    def __init__(self, batch: Samples, error_weights: Array) -> None:
        plan, parts = batch.buffers.plan, []
        for forward, backward, columns in _backpropagated(batch, error_weights, batch.chunks):
            samples, outputs = np.nonzero(error_weights[:, columns].T > 0)
            parts.append(
                [
                    (forward.layers[i].x.T[samples], backward.deltas[i][outputs, :, samples])
                    for i in range(len(plan.layers))
                ]
            )
        self._specs = plan.layers
        self._layers: list[tuple[Array, ...]] = [
            tuple(map(np.concatenate, zip(*pieces, strict=True))) for pieces in zip(*parts, strict=True)
        ]

    def gram(self) -> Array:
        """JJ', which is the sum over the layers of xx' times delta delta', element by element."""
        count = len(self._layers[0][1])
        total = np.zeros((count, count))

        def fill(rows: slice, lane: int) -> None:
            for x, delta in self._layers:
                products = x[rows] @ x[rows.start :].T
                products *= delta[rows] @ delta[rows.start :].T
                total[rows, rows.start :] += products

        shared(fill, even_parts(count, max(_CACHED // count, 32)))
        return total.T

    def times(self, w: Array) -> Array:
        layers = zip(self._specs, self._layers, strict=True)
        return np.asarray(sum(np.vecdot(x @ spec.matrix(w).T, delta) for spec, (x, delta) in layers))

    def transposed_times(self, e: Array) -> Array:
        return np.concatenate([(x.T @ (delta * e[:, None])).ravel() for x, delta in self._layers])
