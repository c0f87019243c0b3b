"""Derivatives through time.

Once the states are known, every step is a static pass. One pass back through all the steps at once gives each step's
local derivatives, and only a small linear recurrence is left to run step by step: backwards for the gradient, and
forwards for the Jacobian. A window is the states of the last D steps, oldest first.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import repeat
from operator import iadd

import numpy as np
from numpy.lib.stride_tricks import as_strided

from nntoolbox.core.arrays import Array, Indices
from nntoolbox.core.threads import even_parts
from nntoolbox.engine.batches import Series
from nntoolbox.engine.passes import BackwardPass, ForwardPass
from nntoolbox.engine.plan import Plan
from nntoolbox.engine.stepping import step_through
from nntoolbox.functions.transfer import ColumnTransfer, purelin
from nntoolbox.optimizers.gauss_newton import linalg

_CHUNK = 500_000
# The local derivatives cost a pass for each element of the state, so a larger one is followed back directly.
_SMALL_STATE = 16


def _by_window(forward: ForwardPass, backward: BackwardPass, step_width: int) -> Array:
    """After a run, the derivatives by the window, indexed (step, sample, seed, element of the window)."""
    plan, seeds = forward.plan, len(backward.seed) if backward.seed.ndim == 3 else 1
    result = np.zeros((forward.width, seeds, plan.layer_delay, plan.state_size))
    for tap in plan.delayed:
        by_tap = forward.layers[tap.key[1]].by_tap(tap, backward.deltas[tap.key[1]])
        newest_first = result[:, :, ::-1, plan.state_rows[tap.source]][:, :, tap.delay - 1 :][:, :, : tap.length]
        newest_first += by_tap.reshape(seeds, tap.length, -1, forward.width).transpose(3, 0, 1, 2)
    return result.reshape(forward.width // step_width, step_width, seeds, -1)


def _windows(states: Array, plan: Plan) -> tuple[Array, Array]:
    """For each step, views of its window and of its own state, in an array indexed (sample, step and state, column)."""
    (samples, length, columns), size = states.shape, plan.state_size
    shape = length // size - plan.layer_delay, samples, (plan.layer_delay + 1) * size, columns
    both = as_strided(states, shape, (size * states.strides[1], *states.strides))
    return both[:, :, :-size], both[:, :, -size:]


def _accumulate(targets: Array, matrices: Array, sources: Array) -> None:
    """target += matrix @ source, step after step, where a step's source may be an earlier step's target."""
    product: Callable[[Array, Array], Array] = np.matmul
    if targets.shape[1] == 1:
        targets, matrices, sources, product = targets[:, 0], matrices[:, 0], sources[:, 0], np.ndarray.dot
    for target, matrix, source in zip(targets, matrices, sources, strict=True):
        target += product(matrix, source)


def _hand_back(by_state: Array, transitions: Array) -> None:
    """window += state @ transition, from the last step to the first: a banded triangular solve, in place."""
    _, size, span = transitions.shape
    band = np.zeros((len(by_state), span + size))
    row, item = band.strides
    as_strided(band[:, span:], transitions.shape, (size * row, item, row - item))[...] = -transitions
    linalg().blas.dtbsv(span + size - 1, band.T, by_state, lower=True, trans=True, diag=True, overwrite_x=True)


def _back_by_recurrence(series: Series, by_state: Array, by_output: Array) -> None:
    plan = series.buffers.plan
    size, delays = plan.state_size, plan.layer_delay
    by_step = np.zeros((delays + series.steps, size))
    for steps in even_parts(series.steps, max(1, min(plan.width, _CHUNK // (size * size * delays))))[::-1]:
        forward, span = series.computed(steps), by_step[steps.start : steps.stop + delays]
        of_states, of_outputs = forward.backward(plan.states, size), forward.backward(plan.outputs)
        of_states.seed[...], of_outputs.seed[...] = np.eye(size)[:, :, None], by_output[:, steps]
        of_states.run()
        of_outputs.run()
        direct = _by_window(forward, of_outputs, 1).reshape(-1, delays, size)
        for age in range(delays):
            span[age : age + len(direct)] += direct[:, age]
        _hand_back(span.reshape(-1), _by_window(forward, of_states, 1)[:, 0])
    by_state[...] = by_step.T


def _slopes(series: Series) -> dict[int, Array]:
    """The derivative of each layer's transfer function at every step, unless that is purelin."""
    layers = [spec for spec in series.buffers.plan.layers if spec.transfer is not purelin]
    slopes = {spec.layer: np.empty((series.columns, spec.size)).T for spec in layers}
    for forward, columns in series.forward_passes():
        for index, slope in slopes.items():
            layer = forward.layers[index]
            slope[:, columns] = layer.spec.transfer.da_dn(layer.n, layer.a)
    return slopes


def _back_by_steps(series: Series, seeds: Array) -> None:
    plan, forward = series.buffers.plan, series.buffers.forward_pass(series.step_width)
    if all(spec.is_plain and not isinstance(spec.transfer, ColumnTransfer) for spec in plan.layers):
        slopes = _slopes(series)
        slots = {index: np.empty(forward.layers[index].a.shape) for index in slopes}
        backward = BackwardPass(forward, plan.states + plan.outputs, slopes=slots)
        loads, ops = [series.paired(slots[index], slopes[index]) for index in slopes], list(backward.ops)
    else:
        backward = forward.backward(plan.states + plan.outputs)
        loads, ops = series.transfers(())[0], forward.quick_ops + backward.ops
    loads.append(series.paired(backward.seed, seeds[:, -series.columns :]))
    for tap in plan.delayed:
        by_tap = np.empty_like(forward.slots[plan.feeds.index(tap)])
        share, windows = series.paired(by_tap, series.window(seeds[plan.state_rows[tap.source]], tap))
        layer, delta = forward.layers[tap.key[1]], backward.deltas[tap.key[1]]
        if not share.ndim:
            share, windows = share[None], windows[:, None]
        ops.append(layer.by_tap_op(tap, delta, by_tap.reshape(-1, series.step_width)))
        ops.append(partial(next, map(iadd, windows[::-1], repeat(share))))
    step_through(range(series.steps)[::-1], loads, ops, [])


def gradient_through_time(series: Series, by_output: Array) -> Array:
    """The derivative by the weights, given that by the output layers at every step."""
    plan, size = series.buffers.plan, series.buffers.plan.state_size
    shape = size + len(by_output), plan.layer_delay * series.step_width + series.columns
    seeds = np.zeros(shape, order="F" if series.step_width == 1 else "C")  # so that each step lies together
    present = seeds[:, -series.columns :]
    present[size:] = by_output
    if series.step_width == 1 and size <= _SMALL_STATE:
        _back_by_recurrence(series, seeds[:size], by_output)
    else:
        _back_by_steps(series, seeds)
    total = np.zeros(plan.size)
    for forward, columns in series.forward_passes():
        backward = forward.backward(plan.states + plan.outputs)
        backward.seed[...] = present[:, columns]
        total += backward.summed()
    return total


def jacobians_through_time(series: Series) -> Iterator[tuple[Array, Indices]]:
    """The Jacobian in parts indexed (column, output, weight), each with its columns."""
    plan = series.buffers.plan
    size, derivatives, span = plan.state_size, plan.output_derivatives, plan.layer_delay * plan.state_size
    seeds = np.zeros((size + len(derivatives), size + derivatives.shape[1], 1))
    seeds[:size, :size, 0], seeds[size:, size:, 0] = np.eye(size), derivatives
    most = max(1, min(plan.width, _CHUNK // (len(seeds) * (plan.size + span))))
    grid = np.arange(series.columns).reshape(series.steps, series.step_width)
    for samples in even_parts(series.step_width, max(1, most // (plan.layer_delay + 1))):
        chosen, step_width = grid[:, samples].ravel(), samples.stop - samples.start
        batch = series if step_width == series.step_width else series.take(chosen)
        states = np.zeros((step_width, span, plan.size))
        for steps in even_parts(series.steps, most // step_width):
            forward = batch.computed(columns := slice(steps.start * step_width, steps.stop * step_width))
            backward = forward.backward(plan.states + plan.outputs, len(seeds))
            backward.seed[...] = seeds
            backward.run()
            local = backward.jacobian("F").T.reshape(-1, step_width, len(seeds), plan.size)
            transitions = _by_window(forward, backward, step_width)
            past, states = states[:, -span:], np.empty((step_width, span + len(local) * size, plan.size))
            windows, currents = _windows(states, plan)
            states[:, :span], currents[...] = past, local[:, :, :size]
            _accumulate(currents, transitions[:, :, :size], windows)
            jacobian = local[:, :, size:] + transitions[:, :, size:] @ windows
            yield jacobian.reshape(-1, len(derivatives), plan.size), chosen[columns]
