"""Derivatives through time.

Once the states are known, every step is a static sweep. One pass back through all the steps at once gives each step's
local derivatives, and only a small linear recurrence is left to run step by step: backwards for the gradient, and
forwards for the Jacobian. A window is the states of the last D steps, oldest first.
"""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from nntoolbox.core.arrays import Array, Indices
from nntoolbox.engine.batches import Samples, Series, even_parts
from nntoolbox.engine.plan import Plan, consecutive
from nntoolbox.engine.sweep import Backward, Sweep

_CHUNK = 1_000_000


def _state_size(plan: Plan) -> int:
    return sum(plan.layers[layer].size for layer in plan.states)


def _pieces(series: Series, per_column: int) -> Iterator[tuple[Samples, int, Indices, list[slice]]]:
    """Groups of whole sequences, each with its size, its columns in the series, and spans of its steps."""
    columns = max(1, _CHUNK // per_column)
    grid = np.arange(series.columns).reshape(series.steps, series.group)
    for samples in even_parts(series.group, max(1, columns // (series.bench.plan.layer_delay + 1))):
        chosen, group = grid[:, samples].ravel(), samples.stop - samples.start
        batch = series if group == series.group else series.take(chosen)
        yield batch, group, chosen, even_parts(series.steps, max(1, min(columns, series.bench.plan.width) // group))


def _by_window(sweep: Sweep, backward: Backward, group: int) -> Array:
    """After a run, the derivatives by the window, indexed (step, sample, seed, state in the window)."""
    plan, delays = sweep.plan, sweep.plan.layer_delay
    rows = dict(zip(plan.states, consecutive(plan.layers[layer].size for layer in plan.states), strict=True))
    seeds = len(backward.seed) if backward.seed.ndim == 3 else 1
    result = np.zeros((sweep.width, seeds, delays, _state_size(plan)))
    for tap in plan.feeds:
        if tap.from_layer:
            by_tap = sweep.layers[tap.key[1]].by_tap(tap, backward.deltas[tap.key[1]])
            newest_first = result[:, :, ::-1, rows[tap.source]][:, :, tap.delay - 1 : tap.delay - 1 + tap.length]
            newest_first += by_tap.reshape(seeds, tap.length, -1, sweep.width).transpose(3, 0, 1, 2)
    return result.reshape(sweep.width // group, group, seeds, -1)


def _windows(states: Array, size: int, delays: int) -> tuple[Array, Array]:
    """For each step, views of its window and of its own state, in an array indexed (sample, step and state, column)."""
    both = sliding_window_view(states, (delays + 1) * size, axis=1, writeable=True)[:, ::size].transpose(1, 0, 3, 2)
    return both[:, :, :-size], both[:, :, -size:]


def _accumulate(targets: Array, matrices: Array, sources: Array) -> None:
    """target += matrix @ source, step after step, where a step's source may be an earlier step's target."""
    product: Callable[[Array, Array], Array] = np.matmul
    if targets.shape[1] == 1:
        targets, matrices, sources, product = targets[:, 0], matrices[:, 0], sources[:, 0], np.ndarray.dot
    for target, matrix, source in zip(targets, matrices, sources, strict=True):
        target += product(matrix, source)


def gradient_through_time(series: Series, descent: Callable[[Array, Indices], Array]) -> Array:
    """The derivative by the weights, given that by the output layers: ``descent(raw outputs, columns)``."""
    plan = series.bench.plan
    size, delays, total = _state_size(plan), plan.layer_delay, np.zeros(plan.size)
    per_column = size * (size * delays + sum(stage.size for stage in plan.layers))
    for batch, group, chosen, spans in _pieces(series, per_column):
        by_state = np.zeros((group, delays + series.steps, size))
        for steps in spans[::-1]:
            columns = slice(steps.start * group, steps.stop * group)
            sweep = batch.computed(columns)
            of_states, of_loss = sweep.backward(plan.states, size), sweep.backward(plan.states + plan.outputs)
            of_states.seed[...] = np.eye(size)[:, :, None]
            of_states.run()
            of_loss.seed[:size], of_loss.seed[size:] = 0, descent(sweep.output, chosen[columns])
            of_loss.run()
            direct = _by_window(sweep, of_loss, group).reshape(-1, group, delays, size).swapaxes(0, 1)
            for age in range(delays):
                by_state[:, steps.start + age : steps.stop + age] += direct[:, :, age]
            transitions = _by_window(sweep, of_states, group)
            span = by_state[:, steps.start : steps.stop + delays].reshape(group, -1, 1)
            windows, currents = _windows(span, size, delays)
            _accumulate(windows[::-1], transitions[::-1].swapaxes(2, 3), currents[::-1])
            of_loss.seed[:size] = by_state[:, steps.start + delays : steps.stop + delays].T.reshape(size, -1)
            total += of_loss.summed()
    return total


def jacobians_through_time(series: Series) -> Iterator[tuple[Array, Indices]]:
    """The Jacobian in parts indexed (column, output, weight), each with its columns."""
    plan = series.bench.plan
    size, slopes = _state_size(plan), plan.output_slopes
    span = plan.layer_delay * size
    seeds = np.block([[np.eye(size), np.zeros((size, slopes.shape[1]))], [np.zeros((len(slopes), size)), slopes]])
    for batch, group, chosen, spans in _pieces(series, len(seeds) * (plan.size + span)):
        states = np.zeros((group, span, plan.size))
        for steps in spans:
            columns = slice(steps.start * group, steps.stop * group)
            sweep = batch.computed(columns)
            backward = sweep.backward(plan.states + plan.outputs, len(seeds))
            backward.seed[...] = seeds[:, :, None]
            backward.run()
            local = backward.jacobian().T.reshape(-1, group, len(seeds), plan.size)
            transitions = _by_window(sweep, backward, group)
            own = local[:, :, :size].swapaxes(0, 1).reshape(group, -1, plan.size)
            states = np.concatenate([states[:, -span:], own], axis=1)
            windows, currents = _windows(states, size, plan.layer_delay)
            _accumulate(currents, transitions[:, :, :size], windows)
            jacobian = local[:, :, size:] + transitions[:, :, size:] @ windows
            yield jacobian.reshape(-1, len(slopes), plan.size), chosen[columns]
