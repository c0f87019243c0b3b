"""`sim` and `perform`."""

from __future__ import annotations

import math
from typing import Any, Literal, overload

import numpy as np

from nntoolbox.core import infer
from nntoolbox.core.arrays import Array, as_matrix, is_skipped, outputs, refuse_infinite
from nntoolbox.core.cell import Cell
from nntoolbox.core.declarations import Role, toolbox_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.threads import SMALL_PRODUCT, even_parts, one_blas_thread
from nntoolbox.engine.batches import Series, summed_in_runs
from nntoolbox.engine.buffers import Buffers, buffers_for
from nntoolbox.engine.data import (
    Inputs,
    latest,
    read_inputs,
    read_matrix,
    read_targets,
    stacked,
    wrong_rows,
)
from nntoolbox.engine.notices import warn_of_a_matrix_for_a_sequence
from nntoolbox.engine.options import without_options
from nntoolbox.engine.passes import ForwardPass
from nntoolbox.functions.performance import Performance
from nntoolbox.model.network import Network, as_network
from nntoolbox.processing.mappings import apply_all

# Long data passes through in pieces of about this many numbers, so that little memory is needed beyond it.
_PIECE = 400_000


@overload
def sim(
    net: Network, P: Cell, Pi: Any = None, Ai: Any = None, T: Any = None, *options: Any, nargout: Literal[1] = 1
) -> Cell: ...
@overload
def sim(
    net: Network, P: Any = None, Pi: Any = None, Ai: Any = None, T: Any = None, *options: Any, nargout: Literal[1] = 1
) -> Array: ...
@overload
def sim(
    net: Network, P: Cell, Pi: Cell | None = None, Ai: Cell | None = None, T: Any = None, *options: Any,
    nargout: Literal[3],
) -> tuple[Cell, Cell, Cell]: ...  # fmt: skip
@overload
def sim(
    net: Network, P: Any = None, Pi: Any = None, Ai: Any = None, T: Any = None, *options: Any,
    nargout: Literal[2, 3, 4, 5],
) -> tuple[Any, ...]: ...  # fmt: skip
@overload
def sim(
    net: Network, P: Any = None, Pi: Any = None, Ai: Any = None, T: Any = None, *options: Any, nargout: int
) -> Array | Cell | tuple[Any, ...]: ...
@toolbox_function("Y Pf Af E perf", lambda given: infer.simulated(given[1:]), is_method=True, roles={1: Role.INPUTS})
@np.errstate(all="ignore")
def sim(
    net: Network, P: Any = None, Pi: Any = None, Ai: Any = None, T: Any = None, *options: Any, nargout: int = 1
) -> Any:
    """Simulate a network: compute its outputs for some inputs.

    ``Y = sim(net, P)`` is the same as ``Y = net(P)``. For a network with delays,
    ``Y, Pf, Af = sim(net, P, Pi, Ai, nargout=3)`` also gives the states from which a later call can go on.

    Parameters
    ----------
    net : Network
        A configured network, with R input elements and S output elements.
    P : R x Q matrix, or Cell; optional for a network with no inputs
        A matrix holds Q separate samples as columns. A `Cell` is a time sequence, with a row for each input and an
        R x Q matrix for each of TS steps. A network with no inputs takes Q, ``Cell([Q, TS])`` or ``cell(0, TS)``.
    Pi, Ai : Cell, default zeros
        What the input delays and the layer delays hold at the start: a row for each input or layer, and a column
        for each delay, oldest first. `preparets` makes them.
    T : in the form of `Y`, optional
        Targets, for `E` and `perf`.
    *options
        MATLAB's choices of hardware, as `train` takes them.

    Returns
    -------
    Y : S x Q matrix, or Cell if `P` is one
        The outputs. `nargout` adds the following, in order.
    Pf, Af : in the form of `Pi` and `Ai`
        What the delays hold at the end.
    E : in the form of `Y`
        The errors, T - Y; empty without `T`.
    perf : float
        The performance, as `perform` gives it; NaN without `T`.

    Examples
    --------
    >>> net = newlin([[0, 9]], 1, [0, 1])
    >>> net.IW[0, 0] = [1, 2]
    >>> sim(net, Cell([1, 2, 3, 4]), nargout=2)
    ({[1]  [4]  [7]  [10]}, {[4]})
    """
    buffers = buffers_for(net if type(net) is Network else as_network(net, "sim"))
    plan = buffers.plan
    if plan.takes_one_matrix and nargout == 1 and Pi is Ai is T is None and not (options or isinstance(P, Cell)):
        result = _static_outputs(buffers, P)
        buffers.put_back()
        return result
    with buffers:
        Pi, Ai, T = without_options(net, "sim", (Pi, Ai, T), options)
        inputs = read_inputs(plan, P, Pi, Ai, "sim")
        warn_of_a_matrix_for_a_sequence(net, inputs, "sim")
        result, final = simulate(buffers, inputs, every_layer=nargout > 2)
    values = [inputs.formatted(inputs.split(result, plan.output_sizes))]
    if nargout > 1:
        values += [inputs.formatted(final.input_history, Pi), inputs.formatted(final.layer_history, Ai)]
    if not is_skipped(T):
        targets = stacked(read_targets(T, plan.output_sizes, (inputs.steps, inputs.samples), "sim"))
        values += [inputs.formatted(inputs.split(targets - result, plan.output_sizes)), perform(net, targets, result)]
    elif nargout > 3:
        values += [inputs.formatted([]), np.nan]
    return outputs("sim", nargout, *values)


def _static_outputs(buffers: Buffers, P: Any) -> Array:
    """The outputs of a network with one input and no delays."""
    plan = buffers.plan
    matrix, size = as_matrix(P, "sim: P"), plan.input_sizes[0]
    if len(matrix) != size and len(matrix := read_matrix(P, size, "sim: P")) != size:
        raise wrong_rows("sim: P", matrix.shape, size, "input")
    samples = matrix.shape[1]
    if not 0 < samples <= plan.width or samples * plan.size > SMALL_PRODUCT:
        return _in_chunks(buffers, matrix)
    result = _through(buffers.forward_pass(samples), matrix, matrix)
    return result if plan.processes_outputs else result.copy()  # or it would be the pass's own buffer


@one_blas_thread
def _in_chunks(buffers: Buffers, P: Array) -> Array:
    result = np.empty((buffers.plan.output_rows, P.shape[1]))

    def fill(chunks: list[slice], lane: int) -> None:
        for columns in chunks:
            result[:, columns] = _through(buffers.forward_pass(columns.stop - columns.start, lane), P[:, columns], P)

    summed_in_runs(fill, even_parts(P.shape[1], buffers.plan.width), buffers.plan.is_thread_safe)
    return result


def _through(forward: ForwardPass, chunk: Array, whole: Array) -> Array:
    plan = forward.plan
    inputs = apply_all(plan.input_maps[0], chunk) if plan.input_maps[0] else chunk
    for slot in forward.slots:
        slot[...] = inputs
    # Infinities are looked for while the chunk is in the cache.
    if not math.isfinite(forward.first_slot.dot(forward.first_slot)) and np.isinf(chunk).any():
        refuse_infinite(whole, "sim: P")
    for op in forward.quick_ops:
        op()
    return plan.restored(forward.output) if plan.processes_outputs else forward.output


@one_blas_thread
def simulate(buffers: Buffers, inputs: Inputs, every_layer: bool = False) -> tuple[Array, Inputs]:
    """The stacked outputs, and the inputs with the histories that follow it.

    Only with `every_layer` does the history cover the layers whose past no connection reads.
    """
    plan = buffers.plan
    kept = range(len(plan.layers)) if every_layer and plan.layer_delay else plan.outputs
    result = np.empty((plan.output_rows, inputs.steps, inputs.samples))
    input_history, layer_history = [x.copy() for x in inputs.input_history], [x.copy() for x in inputs.layer_history]
    columns = max(1, _PIECE // (1 + sum(plan.input_sizes) + sum(spec.size for spec in plan.layers)))
    for samples in even_parts(inputs.samples, min(columns, plan.width)):
        width = samples.stop - samples.start
        for steps in even_parts(inputs.steps, columns // width):
            piece = Inputs(
                [x[:, steps, samples] for x in inputs.signals],
                [x[:, :, samples] for x in input_history],
                [x[:, :, samples] for x in layer_history],
                steps.stop - steps.start, width, True,
            )  # fmt: skip
            series = Series(buffers, piece, kept, exact=False)
            series.run()
            result[:, steps, samples] = series.outputs().reshape(len(result), piece.steps, width)
            after = with_final_states(piece, series)
            for old, new in zip(
                piece.input_history + piece.layer_history, after.input_history + after.layer_history, strict=True
            ):
                old[...] = new
    flat = result.reshape(len(result), inputs.steps * inputs.samples)
    return flat, inputs._replace(input_history=input_history, layer_history=layer_history)


def with_final_states(inputs: Inputs, series: Series) -> Inputs:
    """The inputs with the histories that are left once the series has run through it."""
    return inputs._replace(
        input_history=[latest(*pair) for pair in zip(inputs.input_history, inputs.signals, strict=False)],
        layer_history=series.final_history(inputs.layer_history),
    )


@toolbox_function("perf", is_method=True)
def perform(net: Network, T: Any, Y: Any, EW: Any = None) -> float:
    """The network's own measure of performance, ``net.performFcn`` with ``net.performParam``.

    Parameters
    ----------
    net : Network
        It gives the measure, and the weights for any regularization.
    T, Y : S x Q matrices, or Cells of them
        The targets and the outputs. NaN targets are left out.
    EW : optional
        A weight for each error, as for `train`.

    Returns
    -------
    perf : float
        For the usual `mse`, the mean of (T - Y)^2.

    Examples
    --------
    >>> perform(newlin([[0, 1]], 1), [1, 2], [1, 4])
    2.0
    """
    if not as_network(net, "perform").performFcn:
        raise ArgumentError("perform: net.performFcn is empty. Set it, as in net.performFcn = 'mse'.")
    return Performance.find(net.performFcn, "net.performFcn")(net, T, Y, EW)
