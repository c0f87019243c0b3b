"""One layer's arithmetic on fixed buffers, forwards and backwards.

`delta` is a derivative by the layer's net input, indexed (neuron, column), or (seed, neuron, column) for a Jacobian.
An `Op` is a call with its buffers already bound, so that a loop over samples spends its time in NumPy.
"""

from collections.abc import Callable
from functools import partial, reduce
from operator import setitem
from typing import Any, TypeAlias

import numpy as np

from nntoolbox.core.arrays import Array
from nntoolbox.engine.plan import LayerSpec, Tap
from nntoolbox.functions.transfer import compet, purelin
from nntoolbox.functions.weighting import SharedWeights, dist, negdist, squared_distances

Op: TypeAlias = Callable[[], Any]

# A column of radbas outputs that are all under this is about to lose digits to underflow.
FAINTEST_RESPONSE = 1e-150


def rescale_faint_columns(n: Array, a: Array) -> None:
    """Where a sample is far from every centre, give each radbas output as a multiple of the nearest centre's."""
    faint = np.maximum.reduce(a) < FAINTEST_RESPONSE
    if np.count_nonzero(faint):
        distances = np.abs(n[:, faint])
        nearest = distances.min(axis=0)
        a[:, faint] = np.exp((nearest - distances) * (nearest + distances))


def copy_op(source: Array, target: Array, add: bool = False) -> Op:
    if add:
        return partial(np.add, target, source, target)
    if source.size and source.flags.c_contiguous and target.flags.c_contiguous:
        # For a few numbers, a memoryview copies several times faster than NumPy does.
        return partial(setitem, target.data.cast("B"), slice(None), source.data.cast("B"))
    return partial(setitem, target, ..., source)


def _fill_start(block: Array, by_shared: Array) -> None:
    """Put the derivatives by shared weights where those lie, in a block indexed (stacked row, neuron, ...)."""
    block[...] = 0
    block[np.divmod(np.arange(len(by_shared)), block.shape[1])] = by_shared


class GeneralLayer:
    """A layer with any weight functions and any net input function."""

    def __init__(self, spec: LayerSpec, weights: Array, x: Array, a: Array) -> None:
        self.spec, self.w, self.x, self.a = spec, spec.matrix(weights), x, a
        self.n = a if spec.transfer is purelin else np.zeros(a.shape)
        self._operands = [(term, spec.weights(weights, term), x[term.rows]) for term in spec.terms]
        self._z: list[Array] = []

    def forward_ops(self, exact: bool) -> list[Op]:
        transfer = self.spec.transfer
        if transfer is purelin or not self.a.size:
            return self._net_input_ops()
        return [*self._net_input_ops(), partial(transfer.write if exact else transfer.quick, self.n, self.a)]

    def _net_input_ops(self) -> list[Op]:
        return [self._weigh]

    def _weigh(self) -> None:
        self._z = [w if term.key[0] == "b" else term.function.combine(w, x) for term, w, x in self._operands]
        self.n[...] = reduce(self.spec.net_input.fold, self._z) if self._z else 0

    def _term_derivatives(self, k: int, delta: Array) -> tuple[Array, Array, Array]:
        """The derivative by term k's weighted input, and that input's derivatives by the weights and by the rows."""
        term, w, x = self._operands[k]
        return delta * self.spec.net_input.derivative(self._z, k), *term.function.derivatives(w, x, self._z[k])

    def by_tap(self, tap: Tap, delta: Array) -> Array:
        """The derivative by a tap's rows of the stacked input."""
        k, term = next((k, term) for k, term in enumerate(self.spec.terms) if term.key == tap.key)
        by_term, _, by_input = self._term_derivatives(k, delta)
        rows = slice(tap.rows.start - term.rows.start, tap.rows.stop - term.rows.start)
        by_rows: Array = (by_term[..., None, :] * by_input[:, rows]).sum(axis=-3)
        return by_rows

    def by_tap_op(self, tap: Tap, delta: Array, out: Array) -> Op:
        return lambda: np.copyto(out, self.by_tap(tap, delta))

    def jacobian_op(self, delta: Array, out: Array) -> Op:
        """The derivatives by the weights, indexed (stacked row, neuron, seed, column)."""

        def write() -> None:
            for k, term in enumerate(self.spec.terms):
                by_term, by_weight, _ = self._term_derivatives(k, delta)
                if isinstance(term.function, SharedWeights):
                    _fill_start(out[term.rows], np.einsum("nwc,snc->wsc", by_weight, by_term))
                else:
                    np.multiply(by_weight.swapaxes(0, 1)[:, :, None], by_term.swapaxes(0, 1), out=out[term.rows])

        return write

    def gradient_op(self, delta: Array, out: Array) -> Op:
        """The derivatives by the weights, summed over the columns and indexed (stacked row, neuron)."""

        def write() -> None:
            for k, term in enumerate(self.spec.terms):
                by_term, by_weight, _ = self._term_derivatives(k, delta)
                if isinstance(term.function, SharedWeights):
                    _fill_start(out[term.rows], np.einsum("nwc,nc->w", by_weight, by_term))
                else:
                    out[term.rows] = (by_weight * by_term[:, None]).sum(axis=2).T

        return write


class DistanceLayer(GeneralLayer):
    """A layer that measures its weights' distance from one source, and may have a bias. It allocates nothing itself."""

    def __init__(self, spec: LayerSpec, weights: Array, x: Array, a: Array) -> None:
        super().__init__(spec, weights, x, a)
        *biases, (_, w, _) = self._operands
        self._z = [bias for _, bias, _ in biases] + [np.zeros(a.shape) if biases else self.n]
        # For a single sample, the input less each neuron's weights. Learning rules move the weights along it.
        self.offsets = np.zeros(w.T.shape if a.shape[1] == 1 else 0)

    @property
    def only_ranks(self) -> bool:
        """Whether only the order of the net inputs matters, so that they are left as negative squares."""
        return self.spec.transfer is compet and [term.function for term in self.spec.terms] == [negdist]

    def _net_input_ops(self) -> list[Op]:
        (term, w, x), z = self._operands[-1], self._z[-1]
        negate: Op = partial(np.negative, z, z)
        if self.offsets.size:
            # Products with ones spread and sum faster than broadcasting and reducing do, on arrays this small.
            scratch, signs = np.zeros(self.offsets.shape), np.full((1, len(x)), -1.0 if self.only_ranks else 1.0)
            ops: list[Op] = [
                partial(x.dot, np.ones((1, len(w))), scratch),
                partial(np.subtract, scratch, w.T, self.offsets),
                partial(np.square, self.offsets, scratch),
                partial(signs.dot, scratch, z.T),
            ]
        else:
            ops = [partial(squared_distances, w, x, z)]
            if self.only_ranks:
                ops.append(negate)
        if not self.only_ranks:
            ops.append(partial(np.sqrt, z, z))
            if term.function is negdist:
                ops.append(negate)
        return ops if z is self.n else [*ops, partial(self.spec.net_input.fold, *self._z, self.n)]


class PlainLayer(GeneralLayer):
    """A layer whose net input is one matrix product."""

    def _net_input_ops(self) -> list[Op]:
        return [partial(self.w.dot, self.x, self.n)]

    def by_tap(self, tap: Tap, delta: Array) -> Array:
        return self.w[:, tap.rows].T @ delta

    def by_tap_op(self, tap: Tap, delta: Array, out: Array) -> Op:
        back = self.w[:, tap.rows].T
        if delta.ndim == 2 or len(delta) == 1:
            return partial(back.dot, delta.reshape(delta.shape[-2:]), out.reshape(out.shape[-2:]))
        return partial(np.multiply if self.spec.size == 1 else np.matmul, back, delta, out)

    def jacobian_op(self, delta: Array, out: Array) -> Op:
        return partial(np.multiply, self.x[:, None, None], delta.swapaxes(0, 1), out)

    def gradient_op(self, delta: Array, out: Array) -> Op:
        return partial(self.x.dot, delta.T, out)


def layer_for(spec: LayerSpec, weights: Array, x: Array, a: Array) -> GeneralLayer:
    functions = [term.function for term in spec.terms if term.key[0] != "b"]
    kind = PlainLayer if spec.is_plain else DistanceLayer if functions in ([dist], [negdist]) else GeneralLayer
    return kind(spec, weights, x, a)
